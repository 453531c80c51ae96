//! The placements inside one of the four classes, and a walk that lists them.

use super::split::{Axis, EVEN_COLUMNS, Split};

/// No split that is needed has more queens in a class, up to n = 28.
pub(super) const MAX_QUEENS: usize = 11;

/// The number of diagonals near the centre that a signature records.
pub(super) const SIGNATURE_BITS: u32 = 10;

/// A placement, in two words. From the lowest bit: 11 nibbles, the columns from the last row
/// up; a 10-bit signature, the central diagonals in use; and its group, the column set.
pub(super) type Entry = [u32; 2];

const SIGNATURE_SHIFT: u32 = 12;
const GROUP_SHIFT: u32 = SIGNATURE_SHIFT + SIGNATURE_BITS;

#[inline(always)]
pub(super) fn columns(entry: Entry) -> u64 {
    u64::from(entry[0]) | u64::from(entry[1]) << 32
}

pub(super) fn signature(entry: Entry) -> u32 {
    entry[1] >> SIGNATURE_SHIFT & ((1 << SIGNATURE_BITS) - 1)
}

/// The entry with zeros after its last nibble, as the kernel's tables need.
pub(super) fn without_signature(entry: Entry) -> Entry {
    [entry[0], entry[1] ^ signature(entry) << SIGNATURE_SHIFT]
}

#[inline(always)]
pub(super) fn group(entry: Entry) -> u32 {
    entry[1] >> GROUP_SHIFT
}

/// One row of a class. Its square j lies on the diagonals `rising + j` and `falling + j`,
/// numbered from 0 to n - 1 within the colour.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    pub rising: u8,
    pub falling: u8,
    allowed: u16,
}

/// The squares of one colour in a set of rows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Class {
    /// In the order of an entry's nibbles.
    rows: [Row; MAX_QUEENS],
    queens: u8,
    colour: u8,
    column_parity: u8,
}

impl Class {
    /// The class of this colour, when the set `light` of the axis `rows` holds the light queens.
    pub(super) fn new(split: &Split, allowed: &[u32], colour: u32, rows: Axis, light: u32) -> Self {
        let row_parity = rows as u32 & 1;
        let column_parity = row_parity ^ colour;
        let mut class =
            Self { colour: colour as u8, column_parity: column_parity as u8, ..Self::default() };
        let set = split.lines_of(colour, rows, light);
        for (row, allowed) in (0..split.n()).zip(allowed) {
            if row & 1 == row_parity
                && set >> (row / 2) & 1 == 1
                && let Some(slot) = class.rows.get_mut(usize::from(class.queens))
            {
                *slot = Row {
                    rising: ((row + column_parity) / 2) as u8,
                    falling: ((split.n() - 1 - row + column_parity) / 2) as u8,
                    allowed: (allowed >> (16 * (column_parity & 1))) as u16,
                };
                class.queens += 1;
            }
        }
        class
    }

    pub(super) fn rows(&self) -> &[Row] {
        self.rows.get(..usize::from(self.queens)).unwrap_or_default()
    }

    /// The axis that the class's columns lie on.
    pub(super) fn columns(&self) -> Axis {
        EVEN_COLUMNS + usize::from(self.column_parity & 1)
    }
}

/// Why [`Walk::run`] returned.
#[derive(PartialEq, Eq)]
pub(super) enum Stop {
    Paused,
    Full,
    Done,
}

/// Backtracking over a class, one column set after another. It needs no stack: going back a
/// row reads that row's column from `columns`. The default value starts at the first set.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Walk {
    columns: u64,
    group: u32,
    /// The number of queens placed, from the class's last row backwards.
    placed: u32,
    taken: u32,
    rising: u32,
    falling: u32,
    /// The columns of the current row that have been tried.
    tried: u32,
}

impl Walk {
    /// The most moves in one run, which bounds the time of a step.
    const MOVES: u32 = 512;

    pub(super) fn is_at_start(&self) -> bool {
        self.group | self.placed == 0
    }

    /// Appends placements to `entries[*len..]`. Group g uses the light columns `sets[g]`.
    pub(super) fn run(
        &mut self,
        split: &Split,
        class: &Class,
        sets: &[u32],
        entries: &mut [Entry],
        len: &mut u32,
    ) -> Stop {
        let rows = class.rows();
        let flip = split.lines_of(class.colour.into(), class.columns(), 0);
        let centre = split.n().saturating_sub(4) / 2;
        let mut walk = *self;
        let mut stop = Stop::Paused;
        for _ in 0..Self::MOVES {
            let Some(set) = sets.get(walk.group as usize) else {
                stop = Stop::Done;
                break;
            };
            let unplaced = rows.len().wrapping_sub(walk.placed as usize);
            if let Some(row) = rows.get(unplaced.wrapping_sub(1)) {
                let attacked = walk.rising.wrapping_shr(row.rising.into())
                    | walk.falling.wrapping_shr(row.falling.into());
                let open = (set ^ flip) & u32::from(row.allowed);
                let open = open & !(walk.taken | attacked | walk.tried);
                if open != 0 {
                    let column = open.trailing_zeros();
                    walk.toggle(row, column);
                    walk.columns = walk.columns << 4 | u64::from(column);
                    walk.placed = walk.placed.wrapping_add(1);
                    walk.tried = 0;
                    continue;
                }
            } else {
                let Some(slot) = entries.get_mut(*len as usize) else {
                    stop = Stop::Full;
                    break;
                };
                *slot = walk.entry(centre);
                *len += 1;
            }
            walk.retreat(rows.get(unplaced));
        }
        *self = walk;
        stop
    }

    fn toggle(&mut self, row: &Row, column: u32) {
        let queen = 1u32 << column;
        self.taken ^= queen;
        self.rising ^= queen.wrapping_shl(row.rising.into());
        self.falling ^= queen.wrapping_shl(row.falling.into());
    }

    /// Lifts the last queen off `row`, or with none placed, moves on to the next group.
    fn retreat(&mut self, row: Option<&Row>) {
        let Some(row) = row else {
            *self = Self { group: self.group + 1, ..Self::default() };
            return;
        };
        let column = self.columns as u32 & 15;
        self.toggle(row, column);
        self.columns >>= 4;
        self.placed = self.placed.wrapping_sub(1);
        self.tried = (2 << column) - 1;
    }

    fn entry(&self, centre: u32) -> Entry {
        let window = |diagonals: u32| u32::from(BY_TRAFFIC[(diagonals >> centre) as usize & 31]);
        let signature = window(self.rising) << 1 | window(self.falling);
        let tags = self.group << GROUP_SHIFT | signature << SIGNATURE_SHIFT;
        [self.columns as u32, (self.columns >> 32) as u32 | tags]
    }
}

/// Spreads five neighbouring diagonals over every other bit, the longest and busiest highest.
const BY_TRAFFIC: [u16; 32] = {
    let mut table = [0; 32];
    let mut window = 0;
    while window < 32 {
        let bits = window as u16;
        table[window] =
            (bits & 4) << 6 | (bits & 2) << 5 | (bits & 8) << 1 | (bits & 1) << 2 | bits >> 4;
        window += 1;
    }
    table
};
