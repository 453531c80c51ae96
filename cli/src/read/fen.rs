//! Forsyth-Edwards Notation and EPD, for any size: `1Q2/3Q/Q3/2Q1 w - - 0 1`.

use nqueens::Square;

use super::input::Input;
use super::word::Kind;
use super::{Error, Options, Result};
use crate::position::{MAX_LISTED, Position};

pub fn claims(input: &Input) -> bool {
    match input.head().entries() {
        // These tiny boards could be fractions or words, so they count only at the start.
        [first, ..] if first.is_any(&["2/2", "3/3/3"]) => input.head().label.is_empty(),
        [first, side, ..] if first.is_any(&["q", "1"]) && side.is_any(&["w", "b"]) => {
            !side.starts_cell()
        }
        words => words.iter().any(|word| word.kind == Kind::Fen),
    }
}

/// Reads a FEN of any length. The words around it are its wrapper and its other fields.
pub fn read(input: &mut Input, options: &Options) -> Result<Position> {
    let (line, words) = (input.head().line, &input.head().words);
    let fen = words.iter().find(|word| word.kind == Kind::Fen).or(input.head().entries().first());
    let (first, quoted) = fen.map_or((Kind::Blank, false), |word| (word.kind, word.quoted));
    // Words after the ranks that do not start with the side to move are no fields of the FEN.
    let side = words.iter().skip_while(|word| word.kind != Kind::Fen).nth(1);
    if side.is_some_and(|side| !side.is_punctuation() && !side.is_any(&["w", "b"])) {
        input.pass_over(line)?;
    }
    // A long FEN arrives as several words, each of which but the last ends in `/`.
    let (mut ranks, mut is_cut) = (Ranks::default(), false);
    input.take_words(|word| {
        if is_cut || ranks.count == 0 && word.kind == first {
            let field = word.text.split(' ').next().unwrap_or_default();
            is_cut = field.ends_with('/');
            let mut parts =
                field.as_bytes()[..field.len() - usize::from(is_cut)].split(|&b| b == b'/');
            parts.try_for_each(|rank| ranks.push(rank, options))
        } else if (word.kind == Kind::Fen || word.text.starts_with('/')) && (quoted || !word.quoted)
        {
            Err(word.is_not("an operand in quotes; give one FEN a line"))
        } else {
            Ok(())
        }
    })?;
    ranks.finish().map_err(|cause| Error::at(line, cause))
}

/// The board so far. Its first rank gives its size.
#[derive(Default)]
struct Ranks {
    n: u32,
    count: u32,
    queens: Vec<Square>,
}

impl Ranks {
    fn push(&mut self, rank: &[u8], options: &Options) -> Result<(), String> {
        let text = |start: usize| String::from_utf8_lossy(&rank[start..]);
        if self.count == self.n && self.n > 0 {
            return Err(format!("`/{:.40}` follows the last of {} ranks", text(0), self.n));
        }
        let (mut width, mut gap) = (0, 0);
        for (index, &symbol) in rank.iter().enumerate() {
            match symbol {
                b'0'..=b'9' => gap = 10 * gap + u64::from(symbol - b'0'),
                b'Q' | b'q' => {
                    self.queens.push(Square::new(self.count, (width + gap) as u32));
                    (width, gap) = (width + gap + 1, 0);
                }
                _ => return Err(format!("the FEN holds '{:.1}', which is no queen", text(index))),
            }
            if width + gap > options.limit.max.into() {
                return Err(options.limit.refusal("more"));
            }
        }
        let width = width + gap;
        if self.queens.len() > self.count as usize + MAX_LISTED {
            return Err(format!("at most {MAX_LISTED} queens may share a row"));
        } else if self.count == 0 {
            self.n = options.admit(width)?;
        } else if width != u64::from(self.n) {
            let (rank, n) = (self.n - self.count, self.n);
            return Err(format!("rank {rank} has {width} squares, but the first has {n}"));
        }
        self.count += 1;
        Ok(())
    }

    fn finish(self) -> Result<Position, String> {
        if self.count < self.n.max(1) {
            return Err(format!("the FEN ends after {} ranks of {} squares", self.count, self.n));
        }
        let mut position = Position::new(self.n);
        self.queens.into_iter().try_for_each(|queen| position.place(queen)).map(|()| position)
    }
}
