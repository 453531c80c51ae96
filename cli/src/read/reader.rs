//! Picks a format for each board, and deals with the sizes, headings and prose between boards.

use std::collections::BTreeSet;
use std::io::{self, Read};

use clap::ValueEnum;

use super::input::{Input, MAX_SKIPPED};
use super::label::{BLOCKS, DENIALS, Label, has_name};
use super::record::{Place, Record, Role};
use super::word::{Kind, Word};
use super::{Error, Format, Options, Result};
use super::{columns, drawing, fen, grid, row, shape, size, squares, statements};
use crate::position::Position;

impl Format {
    fn claims(self, input: &Input) -> bool {
        match self {
            Self::Csplib => statements::claims(input.head()),
            Self::Fen => fen::claims(input),
            Self::Pairs => squares::claims_pairs(input),
            Self::Grid => grid::claims(input) || drawing::claims(input),
            Self::Algebraic => squares::claims_algebraic(input),
            Self::Columns | Self::Columns1 => columns::claims(input),
        }
    }

    /// Takes at least one record. There is no board if a drawing turns out to be decoration.
    fn read(self, input: &mut Input, options: &Options) -> Result<Option<Position>> {
        let board = match self {
            Self::Csplib => statements::read(input, options),
            Self::Fen => fen::read(input, options),
            Self::Pairs => squares::read_pairs(input, options),
            Self::Grid if input.head().depth > 0 || grid::claims(input) => {
                grid::read(input, options)
            }
            Self::Grid => return drawing::read(input, options),
            Self::Algebraic => squares::read_algebraic(input, options),
            Self::Columns | Self::Columns1 => columns::read(input, options),
        };
        board.map(Some)
    }
}

/// Reads one board after another, and holds only the current one.
pub struct Reader<'a> {
    input: Input<'a>,
    /// The user's options, without what the input has added.
    given: Options,
    /// Whether a size with no board after it is an empty board, even among others.
    takes_bare_sizes: bool,
    so_far: Context,
}

/// What the earlier input means for the next board.
#[derive(Default)]
struct Context {
    /// The line of the latest record, and whether there has been a board, or a list of none.
    line: u64,
    had_content: bool,
    /// The latest board's format, size and first record, and the brackets open ever since.
    board: Option<(Format, u32, Record)>,
    shared_depth: usize,
    /// The latest size and its record, until a board follows it.
    bare_size: Option<(u32, Record)>,
    /// The error to give if no board follows. It quotes the first prose since the latest size.
    title: Option<Error>,
    /// The latest prose since the latest board, and the latest that stood right above a board.
    heading: Label,
    header: Label,
}

impl<'a> Reader<'a> {
    /// A reader at the start of `bytes`.
    pub fn new(bytes: impl Read + 'a, mut given: Options) -> io::Result<Self> {
        if given.format == Some(Format::Columns1) {
            given.first_column.get_or_insert(1);
        }
        let input = Input::new(bytes, given.clone())?;
        Ok(Self { input, takes_bare_sizes: !given.finished, given, so_far: Context::default() })
    }

    /// The first few lines on which text was passed over.
    pub fn skipped(&self) -> &BTreeSet<u64> {
        &self.input.skipped
    }

    /// The board of an input that must hold exactly one.
    pub fn only_board(&mut self) -> Result<Position> {
        self.takes_bare_sizes = false;
        let board = self.next_board()?.ok_or(Error("the list is empty".into()))?;
        let (first, advice) = (self.so_far.line, "check, show and --each take several");
        let cause = format!("a second board follows that of line {first}; {advice}");
        self.next_board()?.map_or(Ok(board), |_| Err(Error::at(self.so_far.line, cause)))
    }

    /// The next board, or `None` after the last.
    pub fn next_board(&mut self) -> Result<Option<Position>> {
        self.input.lines.board_bytes = 0;
        for _ in 0..MAX_SKIPPED {
            if self.input.is_at_end()? {
                return self.end();
            }
            // If an error in the input cut the board short, that error is the one to report.
            let board = self.step();
            if let Some(board) = self.input.is_at_end().and(board)? {
                self.so_far.had_content = true;
                return Ok(Some(board));
            }
        }
        let cause = format!("no board within {MAX_SKIPPED} lines");
        Err(self.so_far.title.take().unwrap_or(Error::at(self.so_far.line, cause)))
    }

    /// An input that states a size and nothing else is the empty board.
    fn end(&mut self) -> Result<Option<Position>> {
        if std::mem::replace(&mut self.so_far.had_content, true) {
            return self.unused_size();
        }
        self.so_far.title.take().map_or(Ok(()), Err)?;
        let empty = Error("the input is empty, or holds nothing but comments and frames".into());
        self.so_far.bare_size.take().map(|(n, _)| Some(Position::new(n))).ok_or(empty)
    }

    /// The empty board, if wanted, for a size with no board. A bare number may be a list cut short.
    fn unused_size(&mut self) -> Result<Option<Position>> {
        let Some((n, record)) = self.so_far.bare_size.take() else { return Ok(None) };
        match (record.lone_entry().and_then(Word::number), &self.so_far.board) {
            (Some(_), &Some((Format::Columns, size, _))) if n < size => {
                return Err(record.refusal("may be a list cut short; for a size, write `n = …`"));
            }
            (Some(_), Some(_)) if !self.takes_bare_sizes => self.input.pass_over(record.line)?,
            _ => {}
        }
        Ok(self.takes_bare_sizes.then(|| Position::new(n)))
    }

    /// Takes at least one record, and gives the board if it began one.
    fn step(&mut self) -> Result<Option<Position>> {
        let (input, head, so_far) = (&self.input, self.input.head(), &mut self.so_far);
        let (line, symbols) = (head.line, &self.given.symbols);
        (so_far.line, so_far.shared_depth) = (line, so_far.shared_depth.min(head.shared_depth));
        let is_beside_board = (1..=so_far.shared_depth).contains(&head.depth);
        let formats =
            self.given.format.as_ref().map_or(Format::value_variants(), std::slice::from_ref);
        let neighbour = so_far.board.as_ref().map_or(input.second(), |(.., board)| board);
        let admit = |n| self.given.admit(n).map_err(|cause| Error::at(line, cause));
        if let role @ (Role::Header | Role::Unread) = head.role {
            let header = Label::new(&head.words);
            header.apply(&mut self.input.options, &self.given)?;
            if role == Role::Unread {
                self.input.pass_over(line)?;
            } else if header.is_heading() {
                so_far.heading = header;
            }
        } else if let Some(n) = size::named(head, is_beside_board) {
            so_far.title.get_or_insert_with(|| head.refusal("is no board, and none follows"));
            match so_far.board {
                // The size may come after its own board, and then it says nothing of the next.
                Some((_, size, _)) if n == u64::from(size) => {}
                _ if is_beside_board => return Err(head.refusal("is not its board's size")),
                _ => self.input.options.size = Some(admit(n)?),
            }
        } else if let Some(n) = size::stated(input) {
            let (size, record) = (admit(n)?, head.sample());
            // One size may be stated twice, in two ways.
            so_far.bare_size.take_if(|(n, other)| *n == size && other.quote() != record.quote());
            let unused = self.unused_size();
            (self.so_far.bare_size, self.so_far.title) = (Some((size, record)), None);
            self.input.options.size = Some(size);
            self.input.skip();
            return unused;
        } else if head.place == Place::List && head.words.is_empty() && !statements::claims(head) {
            self.empty_list()?;
        } else if head.is_placeholder(neighbour) && !self.given.strict {
            so_far.title.get_or_insert_with(|| head.refusal("is no board, and none follows"));
        } else if let Some(&format) = formats.iter().find(|format| format.claims(input)) {
            return self.read(format);
        } else if head.is_prose(symbols) {
            self.prose()?;
        } else if !row::is_decoration(head, symbols) {
            // The grid's reader says how to explain symbols that it does not know.
            let is_drawn = !head.words.iter().any(|word| word.text.contains(char::is_numeric));
            let refusal = head.refusal("is in no format that is recognised; name one with --input");
            let format = self.given.format.or(is_drawn.then_some(Format::Grid));
            return self.read(format.ok_or(refusal)?);
        }
        self.input.skip();
        Ok(None)
    }

    /// Passes over prose, unless it is written like the board before it.
    fn prose(&mut self) -> Result<()> {
        let (head, so_far) = (self.input.head(), &mut self.so_far);
        // `Blocked squares:` is a heading for what follows, but `Blocked squares: 0` is not.
        so_far.heading = Label::new(if head.words.is_empty() { &head.label } else { &head.words });
        // A repeated header is no damaged board, though it has a board's separators.
        if let Some((format, n, board)) = &so_far.board
            && so_far.heading.text != so_far.header.text
            && shape::is_alike(head, board, *n)
        {
            let cause = format!("looks like the board on line {}, but is no whole one", board.line);
            let word = head.entries().iter().find(|word| !word.is_entry());
            let word = word.filter(|word| *format == Format::Columns && !word.is_punctuation());
            let blame = |word: &Word| Error::at(word.line, word.is_not("the number of a column"));
            return Err(word.map_or(head.refusal(&cause), blame));
        }
        so_far.title.get_or_insert_with(|| head.refusal("is no board, and none follows"));
        Label::new(&[&*head.label, &head.words].concat())
            .apply(&mut self.input.options, &self.given)?;
        self.input.pass_over(so_far.line)
    }

    /// `[]` is a list of no boards, unless it stands where one board should.
    fn empty_list(&mut self) -> Result<()> {
        let (head, label) = (self.input.head(), Label::new(&self.input.head().label));
        let is_board = label.names_queens() && !label.has(&["answers boards results solutions"]);
        let is_unsolvable = matches!(self.input.options.size, Some(2 | 3));
        if head.depth > 1 && head.label.is_empty() || is_board && !is_unsolvable {
            return Err(Error::at(head.line, "this board is an empty list"));
        } else if self.so_far.had_content || self.input.second().place != Place::Nowhere {
            self.input.pass_over(head.line)?;
        }
        (self.so_far.had_content, self.so_far.bare_size) = (true, None);
        Ok(())
    }

    /// Reads a board with the size and base that its label states. A board in doubt is refused.
    fn read(&mut self, format: Format) -> Result<Option<Position>> {
        let (head, mut options) = (self.input.head().sample(), self.input.options.clone());
        let (label, heading, line) = (Label::new(&head.label), &self.so_far.heading, head.line);
        label.apply(&mut options, &self.given)?;
        // In `answer: 1111, expected: 1 3 0 2`, the label holds a value that is not read.
        let mut values = head.label.iter().skip_while(|word| word.kind != Kind::Assign);
        if let Some(n) = label.size().filter(|_| format != Format::Csplib) {
            options.size = Some(self.given.admit(n).map_err(|cause| Error::at(line, cause))?);
        } else if values.any(Word::is_entry) {
            self.input.pass_over(line)?;
        }
        let lists_squares = matches!(format, Format::Pairs | Format::Algebraic);
        let is_list = format != Format::Csplib && head.entries().iter().all(Word::is_entry);
        if is_list && label.has(&[BLOCKS]) && (lists_squares || !label.names_queens()) {
            return Err(label.doubt());
        } else if is_list && heading.says_blocks() {
            return Err(heading.doubt());
        }
        let is_call = squares::is_call(&self.input);
        let board = format.read(&mut self.input, &options);
        let is_open = |board: &Position| board.open_rows().next().is_some();
        let is_plausible =
            |board: &Position| board.n() > 2 && (label.says_queens() || !is_open(board));
        if is_call && !matches!(&board, Ok(Some(board)) if is_plausible(board)) {
            // Calls such as `solve(8, 0)` that make no board are a program's trace.
            self.so_far.title.get_or_insert(board.err().unwrap_or(label.doubt()));
            return self.input.pass_over_lines(line).map(|()| None);
        }
        let Some(board) = board? else {
            if let Some((_, n, board)) = &self.so_far.board
                && shape::could_be_empty(&head, board, *n, self.input.is_at_end()?)
            {
                self.input.pass_over(line)?;
            }
            return Ok(None);
        };
        // An unfinished list is queens only if its label, or else its heading, says so.
        let is_labelled = has_name(&head.label);
        let above = if is_labelled { &label } else { heading };
        if is_list
            && (is_labelled || heading.is_heading())
            && !above.says_queens()
            && is_open(&board)
        {
            // Squares may be blocked ones. Columns are most likely queens, so they get only a note.
            if lists_squares || label.has(&[BLOCKS, DENIALS]) {
                return Err(above.doubt());
            }
            self.input.pass_over(above.line)?;
        } else if board.n() == 1
            && options.size.is_none()
            && self.is_fragment(format, &head, &label)
        {
            return Err(head.refusal("alone is no board; for one of 1×1, give --size 1"));
        }
        let so_far = std::mem::take(&mut self.so_far);
        self.so_far.header = if so_far.heading.line > 0 { so_far.heading } else { so_far.header };
        (self.so_far.line, self.so_far.shared_depth) = (line, usize::MAX);
        self.so_far.board = Some((format, board.n(), head));
        Ok(Some(board))
    }

    /// Whether a 1×1 board that has just been read could as well be a fragment of something else.
    fn is_fragment(&self, format: Format, record: &Record, label: &Label) -> bool {
        let (next, so_far) = (self.input.head(), &self.so_far);
        let Some(first) = record.entries().first() else { return false };
        let is_named = record.depth > 1 || label.names_queens() || so_far.heading.names_queens();
        let is_after_larger = so_far.board.as_ref().is_some_and(|&(_, n, _)| n > 1);
        let is_continued = next.line == record.line || next.lone_entry().is_some();
        match format {
            Format::Grid => record.depth == 0 && (first.before == b' ' || first.is_any(&["true"])),
            Format::Csplib | Format::Fen | Format::Algebraic => false,
            _ if first.text.contains(char::is_alphabetic) => true,
            _ if record.depth > 0 && is_named || self.given.format.is_some() => false,
            Format::Pairs => is_after_larger || next.place != Place::Nowhere,
            _ if record.depth > 0 => first.text != "0" && (is_after_larger || is_continued),
            // A bare 1 may also number the board below it.
            _ if first.text != "0" && next.place != Place::Nowhere => true,
            _ => is_after_larger || is_continued,
        }
    }
}
