//! Boards as text, a vector at a time.
//!
//! A *stencil* has three entries for each byte of a board's text: its row, its column, and what it
//! shows on an empty board. A vector of text is then three instructions: look up the queen of each
//! byte's row, compare that with the byte's column, and put `Q` where they agree.
//!
//! One look-up serves only 16 rows, a *band*. So a larger board is written as two bands.

use super::QUEEN;
use super::layout::{Layout, fill, put};
use crate::simd::text::{BAND, Piece, Stamp};
use crate::simd::{self, count::isolated};
use crate::slot::Slot;
use crate::{Kernel, MAX_SEARCH_SIZE};

/// The most bytes of a board's text, with its parting. It holds 32 rows of JSON. Longer rows have
/// so few queens that a stencil gains little.
const MOST_BYTES: usize = 1152;

/// The widest vector. A stencil runs on by that much, so that a vector can start at any byte.
const MARGIN: usize = 64;

/// Fewer boards than this do not pay for making a stencil.
const FEWEST_BOARDS: usize = 8;

/// The column of punctuation, which no queen has.
const NO_COLUMN: u8 = u8::MAX;

/// A table that starts on a cache line.
#[repr(align(64))]
struct Table([u8; MOST_BYTES + MARGIN]);

struct Stencil {
    /// Counted from the first row of the byte's band.
    rows: Table,
    columns: Table,
    blank: Table,
    n: usize,
    /// The bytes of a board with its parting.
    size: usize,
    /// Where the second band of rows starts, or `size` if there is only one.
    second_band: usize,
}

/// Writes the first boards, each with its parting, and returns the other boards and the rest of the
/// text. It leaves the last few, where a vector would pass the end of either.
#[inline(always)]
pub(super) fn stamp<'b, 't, S: Slot<u8>>(
    layout: &Layout,
    boards: &'b [u8],
    n: usize,
    kernel: Kernel,
    text: &'t mut [S],
) -> (&'b [u8], &'t mut [S]) {
    let mut rest = (boards, text);
    if n <= MAX_SEARCH_SIZE && boards.len() >= FEWEST_BOARDS * n {
        let _ = stamp_by(kernel, layout, n, &mut rest);
    }
    rest
}

/// `None` means that it wrote nothing.
fn stamp_by<S: Slot<u8>>(
    kernel: Kernel,
    layout: &Layout,
    n: usize,
    rest: &mut (&[u8], &mut [S]),
) -> Option<()> {
    match kernel.resolve() {
        #[cfg(x86_vectors)]
        Kernel::Avx512 => stamp_on(simd::Avx512::detect()?, layout, n, rest),
        #[cfg(x86_vectors)]
        Kernel::Avx2 => stamp_on(simd::Avx2::detect()?, layout, n, rest),
        #[cfg(neon_vectors)]
        Kernel::Neon => stamp_on(simd::Neon, layout, n, rest),
        _ => None,
    }
}

#[inline(always)]
fn stamp_on<const WIDTH: usize, S: Slot<u8>>(
    v: impl Stamp<WIDTH>,
    layout: &Layout,
    n: usize,
    rest: &mut (&[u8], &mut [S]),
) -> Option<()> {
    let mut stencil = Stencil::BLANK;
    stencil.cut(layout, n)?;
    if n <= BAND {
        isolated!(v, stencil.stamp::<WIDTH, 1, S>(v, rest))
    } else {
        isolated!(v, stencil.stamp::<WIDTH, 2, S>(v, rest))
    }
}

impl Stencil {
    const BLANK: Self = Self {
        rows: Table([0; _]),
        columns: Table([0; _]),
        blank: Table([0; _]),
        n: 0,
        size: 0,
        second_band: 0,
    };

    /// Fills the tables of a blank stencil, unless the text of a board is too long for them.
    fn cut(&mut self, layout: &Layout, n: usize) -> Option<()> {
        let size = layout.size(n, 1).checked_add(layout.parting.len())?;
        let blank = self.blank.0[..MOST_BYTES].get_mut(..size)?;
        self.columns.0.get_mut(..size + MARGIN)?.fill(NO_COLUMN);
        fill(blank);
        put(layout.parting, layout.mark_board([NO_COLUMN; MAX_SEARCH_SIZE].get(..n)?, blank));

        let start = |row: usize| layout.before.len() + row * (n + layout.between.len());
        // Each row is written at the greatest length, and the next row overwrites the excess.
        let columns: [u8; MAX_SEARCH_SIZE] =
            core::array::from_fn(|column| if column < n { column as u8 } else { NO_COLUMN });
        for row in 0..n {
            *self.rows.0.get_mut(start(row)..)?.first_chunk_mut()? =
                [(row % BAND) as u8; MAX_SEARCH_SIZE];
            *self.columns.0.get_mut(start(row)..)?.first_chunk_mut()? = columns;
        }
        (self.n, self.size) = (n, size);
        self.second_band = if n > BAND { start(BAND) } else { size };
        Some(())
    }

    /// Writes boards from the start of both slices for as long as it safely can, and moves the
    /// slices past them. The last vector of a band spills over, and the next band overwrites that.
    #[inline(always)]
    fn stamp<const WIDTH: usize, const BANDS: usize, S: Slot<u8>>(
        &self,
        v: impl Stamp<WIDTH>,
        rest: &mut (&[u8], &mut [S]),
    ) -> Option<()> {
        let bounds = [0, self.second_band, self.size];
        let mut bands = [(0, [&[][..]; 3]); BANDS];
        for (index, (start, tables)) in bands.iter_mut().enumerate() {
            *start = *bounds.get(index)?;
            let vectors = bounds.get(index + 1)?.checked_sub(*start)?.div_ceil(WIDTH);
            for (vectors_of_band, table) in
                tables.iter_mut().zip([&self.rows, &self.columns, &self.blank])
            {
                *vectors_of_band = table.0.get(*start..)?.as_chunks::<WIDTH>().0.get(..vectors)?;
            }
        }
        let (mut boards, mut text) = (rest.0, core::mem::take(&mut rest.1));
        while let Some(queens) = boards.as_chunks::<BAND>().0.first_chunk::<BANDS>()
            && let Some(room) = text.get_mut(..self.size + WIDTH)
        {
            for (queens, (start, [rows, columns, blank])) in queens.iter().zip(bands) {
                let room = room.get_mut(start..).unwrap_or_default().as_chunks_mut().0;
                for (((rows, columns), blank), room) in
                    rows.iter().zip(columns).zip(blank).zip(room)
                {
                    v.stamp(queens, Piece { rows, columns, blank }, QUEEN, room);
                }
            }
            boards = boards.get(self.n..).unwrap_or_default();
            text = text.get_mut(self.size..).unwrap_or_default();
        }
        *rest = (boards, text);
        Some(())
    }
}
