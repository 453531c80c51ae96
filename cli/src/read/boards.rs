//! Where every parser sends its boards.

use super::list::List;
use super::options::{Format, Options, Result};
use super::words::Entry;
use crate::position::Position;

/// The most skipped lines that are remembered.
pub const MAX_NOTED: usize = 6;

/// A board, or the words that say what stands in the place of a missing one.
pub type Answer = Result<Position, String>;

/// Hands each board on, and keeps a tally.
pub struct Boards<'a> {
    visit: &'a mut dyn FnMut(Answer) -> Result,
    /// The boards so far, with the missing ones.
    pub count: u64,
    /// The least size and the greatest.
    pub sizes: Option<(u32, u32)>,
    /// The first few lines that `--skip-text` has passed over.
    pub skipped: Vec<u64>,
}

impl<'a> Boards<'a> {
    /// An error from `visit` ends the reading.
    pub fn new(visit: &'a mut dyn FnMut(Answer) -> Result) -> Self {
        Self { visit, count: 0, sizes: None, skipped: Vec::new() }
    }

    pub(super) fn add(&mut self, format: Format, board: Position, options: &Options) -> Result {
        if !options.allows(format) {
            return Err("this board is not in the format that --input names".into());
        } else if let Some(name) = options.field {
            return Err(format!("this board is in no field named `{name}`"));
        }
        let (least, greatest) = self.sizes.unwrap_or((u32::MAX, 0));
        self.sizes = Some((least.min(board.n()), greatest.max(board.n())));
        self.count += 1;
        (self.visit)(Ok(board))
    }

    /// Adds the board of a list. A list of nothing but `null` is that many missing answers.
    pub(super) fn add_list(&mut self, list: List, options: &Options) -> Result {
        if list.entries().all(Entry::is_null) {
            return list.entries().try_for_each(|_| self.add_missing("`null`"));
        }
        let (format, board) = list.finish(options)?;
        self.add(format, board, options)
    }

    /// Adds a size with no board after it: the empty board as a puzzle, but no answer.
    pub(super) fn add_size(&mut self, n: u32, options: &Options) -> Result {
        if options.are_answers {
            self.add_missing(&format!("only the size {n}"))
        } else if options.has_words {
            Err(format!("no board follows the size {n}, and the words above may describe one"))
        } else {
            self.add(options.format.unwrap_or(Format::Grid), Position::new(n), options)
        }
    }

    pub(super) fn add_missing(&mut self, found: &str) -> Result {
        self.count += 1;
        (self.visit)(Err(format!("the input has {found} in its place")))
    }

    pub(super) fn skip(&mut self, line: u64) {
        self.skipped.extend((self.skipped.len() < MAX_NOTED).then_some(line));
    }
}
