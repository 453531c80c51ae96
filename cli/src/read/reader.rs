//! The grammar of a file: boards, with only blank lines, frames, sizes and titles between them.

use std::io::Read;

use super::boards::Boards;
use super::drawing::{self, Style};
use super::input::Input;
use super::options::{Format, Options, Result, Text};
use super::words::{Entry, is_blank, is_digits, is_entry, is_number, quote, words};
use super::{brackets, csplib, fen, lines, sheet, title};

/// The most lines of title above the first board.
const MAX_TITLES: usize = 100;

/// Sends each board of the input to `boards`. An error names its line and its cause.
pub fn read(bytes: impl Read, mut given: Options, boards: &mut Boards) -> Result {
    if given.format == Some(Format::Columns1) {
        given.format = Some(Format::Columns);
        given.first_column.get_or_insert(1);
    }
    let (input, options) = (Input::new(bytes)?, given);
    let (heading, first_titles, grid_style, has_content) = Default::default();
    let mut reader =
        Reader { input, boards, given, options, heading, first_titles, grid_style, has_content };
    reader.read_all().map_err(|cause| format!("line {}: {cause}", reader.input.number))
}

/// What stands between the latest board and the next.
#[derive(Default)]
struct Heading {
    /// A size on a line of its own, and that line.
    size: Option<(u32, String)>,
    /// The size that a title has stated.
    title_size: Option<u32>,
    /// The number and the text of each title's line.
    titles: Vec<(u64, String)>,
}

struct Reader<'a, 'b> {
    input: Input<'a>,
    boards: &'a mut Boards<'b>,
    /// The user's options, and the same with what the input has said so far.
    given: Options<'a>,
    options: Options<'a>,
    heading: Heading,
    /// The [patterns](title::pattern) of the first board's titles and label.
    first_titles: Vec<String>,
    grid_style: Option<Style>,
    /// Whether there has been a list of boards, which may be empty.
    has_content: bool,
}

/// The parsers of boards that may have a label.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Missing,
    Brackets,
    Fen,
    List,
}

impl Reader<'_, '_> {
    fn read_all(&mut self) -> Result {
        loop {
            let before = self.boards.count;
            let is_read = self.read_line()?;
            if self.boards.count > before {
                let line = self.input.line().trim();
                let size = self.heading.size.take().filter(|(_, text)| text == line);
                self.heading = Heading { size, ..Heading::default() };
            }
            if is_read && !self.input.next_line()? {
                break;
            }
        }
        if let Some((line, text)) = self.heading.titles.first() {
            self.input.number = *line;
            return Err(format!("no board follows {}; --skip-text passes over it", quote(text)));
        }
        self.end_size()?;
        let is_empty = self.boards.count == 0 && !self.has_content;
        if is_empty { Err("the input is empty, or holds no board".into()) } else { Ok(()) }
    }

    /// Reads what starts on the cursor's line, and tells whether it has read the line that it
    /// ends on.
    fn read_line(&mut self) -> Result<bool> {
        let (input, options) = (&self.input, self.options);
        let line = input.line();
        let is_essence = || input.below().find(|l| !is_blank(l) && !csplib::is_comment(l));
        if line.trim_matches(' ').is_empty()
            || drawing::is_frame(line, &options)
            || csplib::is_comment(line) && is_essence().is_some_and(csplib::claims)
        {
            Ok(true)
        } else if csplib::claims(line) {
            self.read_statements()
        } else if let Some(size) = title::lone_size(line).or_else(|| self.bare_size()) {
            self.state_size(self.admit(size)?).map(|()| true)
        } else if drawing::claims(input, &options) {
            drawing::read(&mut self.input, &mut self.grid_style, self.boards, &options)
        } else if self.boards.count == 0
            && !line.trim_start().starts_with(['[', '(', '{'])
            && let Some(header) = sheet::header(input, &options)
        {
            sheet::read(&header, &mut self.input, self.boards, options).map(|()| true)
        } else if let Some(form) = self.form(line).filter(|&form| form != Form::List) {
            self.read_form(form)
        } else if let Some((label, form)) = self.label() {
            let label = label.to_owned();
            self.take_words(&label)?;
            self.options.has_words = true;
            self.input.advance(label.len())?;
            match form {
                Some(form) => self.read_form(form),
                None => {
                    drawing::read(&mut self.input, &mut self.grid_style, self.boards, &self.options)
                }
            }
        } else if lines::claims(line) {
            self.read_form(Form::List)
        } else if is_blank(line) {
            Ok(true)
        } else {
            self.read_text().map(|()| true)
        }
    }

    fn form(&self, text: &str) -> Option<Form> {
        match text {
            _ if title::is_missing(text) => Some(Form::Missing),
            _ if brackets::claims(text, &self.options) => Some(Form::Brackets),
            _ if fen::claims(text) => Some(Form::Fen),
            _ => words(text).take(4).all(is_entry).then_some(Form::List),
        }
    }

    fn read_form(&mut self, form: Form) -> Result<bool> {
        let (input, boards, options) = (&mut self.input, &mut *self.boards, &self.options);
        self.has_content = true;
        match form {
            Form::Missing => boards.add_missing(&quote(input.line())),
            Form::Brackets => brackets::read(input, boards, *options),
            Form::Fen => fen::read(input, boards, options),
            Form::List => lines::read(input, boards, options),
        }
        .map(|()| true)
    }

    /// The label that starts the line, and the form of the board after it. `None` is a drawing.
    fn label(&self) -> Option<(&str, Option<Form>)> {
        let line = self.input.line();
        title::labels(line).find_map(|label| {
            let rest = &line[label.len()..];
            let is_label = title::is_title(label)
                || title::is_line_number(label)
                || self.options.text == Text::Skip && !lines::claims(label) && !is_blank(label);
            // `n = 4 1 3 0 2` starts with a size, and `steps: 12` is a measurement.
            let ends_in_size =
                || !title::sizes_in(&format!("{label}1")).last().is_none_or(|n| *n != "1");
            let is_list = || match lines::lone_word(rest).map(|word| (word, Entry::parse(word))) {
                Some((_, Some(Entry::Square(square)))) => square.file < 26,
                Some((word, entry)) => {
                    is_digits(word) || self.boards.count > 0 && entry.is_some_and(Entry::is_null)
                }
                None => words(rest).nth(2).is_some() || words(rest).any(|word| !is_number(word)),
            };
            let lines = [rest].into_iter().chain(self.input.below());
            match self.form(rest) {
                _ if !is_label || is_blank(rest) || ends_in_size() => None,
                _ if rest.trim().len() > 3 && drawing::starts(lines, &self.options) => {
                    Some((label, None))
                }
                Some(Form::List) if !is_list() => None,
                form => form.map(|form| (label, Some(form))),
            }
        })
    }

    /// A number alone is a size, unless it is a board of digits, a row, or the top of a list.
    fn bare_size(&self) -> Option<&str> {
        let word = lines::lone_word(self.input.line()).filter(|word| is_number(word))?;
        let next = self.input.below().find(|line| !is_blank(line)).and_then(lines::lone_word);
        let is_column = |next: &str| {
            matches!(Entry::parse(next), Some(Entry::Number(_) | Entry::Open(_)))
                && (next.len() < 4 || word.parse() != Ok(next.len()))
        };
        let is_size = word != "1" && !word.starts_with('0') && !is_digits(word);
        (is_size && !next.is_some_and(is_column) && !drawing::claims(&self.input, &self.options))
            .then_some(word)
    }

    fn admit(&self, size: &str) -> Result<u32> {
        self.given.admit(self.given.limit.parse(size)?.into())
    }

    fn state_size(&mut self, n: u32) -> Result {
        let line = self.input.line().trim().to_owned();
        // One size may be stated twice, in two ways.
        self.heading.size.take_if(|(size, text)| *size == n && *text != line);
        self.end_size()?;
        if self.heading.title_size.is_some_and(|size| size != n) {
            return Err("this size is not the one in the title".into());
        }
        (self.options.size, self.heading.size) = (Some(n), Some((n, line)));
        Ok(())
    }

    /// Deals with a size that no board has followed.
    fn end_size(&mut self) -> Result {
        let Some((n, text)) = self.heading.size.take() else { return Ok(()) };
        if words(&text).all(is_number) && (self.boards.count > 0 || n >= 1000) {
            return Err(format!("`{text}` alone is no board; for a size, write `n = {n}`"));
        }
        self.boards.add_size(n, &self.options)
    }

    fn read_statements(&mut self) -> Result<bool> {
        if title::lone_size(&self.input.line().replace("letting", "").replace(" be ", "="))
            .is_some()
        {
            self.end_size()?;
        }
        let size = self.heading.size.take().map(|(n, _)| n);
        let (board, is_read) = csplib::read(&mut self.input, size, &self.given)?;
        self.boards.add(Format::Csplib, board, &self.options).map(|()| is_read)
    }

    /// Reads a line that is no part of a board.
    fn read_text(&mut self) -> Result {
        let line = self.input.line().to_owned();
        if line.contains('\0') {
            Err("this is not text; save it as UTF-8, or as UTF-16 with a byte-order mark".into())
        } else if self.options.text == Text::Skip {
            self.boards.skip(self.input.number);
            self.take_words(&line)
        } else if title::is_title(&line) {
            self.options.has_words = true;
            self.take_words(&line)
        } else {
            Err(format!("{} is no board or title; --skip-text passes over it", quote(&line)))
        }
    }

    /// Takes a title or a label, which binds its size.
    fn take_words(&mut self, text: &str) -> Result {
        let is_skipped = self.options.text == Text::Skip;
        for size in title::sizes_in(text).into_iter().filter(|_| title::is_title(text)) {
            let n = self.admit(size)?;
            let stated = self.heading.size.as_ref().map(|size| size.0).or(self.heading.title_size);
            if stated.is_some_and(|stated| stated != n) {
                return Err(format!("the size {n} follows another, with no board between them"));
            }
            (self.options.size, self.heading.title_size) = (Some(n), Some(n));
        }
        if is_skipped {
            return Ok(());
        }
        // `Run 1: failed` is not the title of the board after `Run 2:`.
        let pattern = title::pattern(text);
        let stem = |pattern: &str| pattern.split([':', '=']).next().unwrap_or_default().to_owned();
        let is_twice = |(_, earlier): &&(u64, String)| {
            stem(&title::pattern(earlier)) == stem(&pattern)
                && pattern.contains(char::is_alphanumeric)
        };
        if self.options.text == Text::Refuse {
            return Err(format!("{} is no part of a board, and --strict takes none", quote(text)));
        } else if let Some((line, earlier)) = self.heading.titles.iter().find(is_twice) {
            self.input.number = *line;
            return Err(format!("no board follows {}; --skip-text passes over it", quote(earlier)));
        } else if self.boards.count == 0 && self.first_titles.len() < MAX_TITLES {
            self.first_titles.push(pattern);
        } else if !self.first_titles.contains(&pattern) {
            let cause = "is neither a board nor the first board's title";
            return Err(format!("{} {cause}; --skip-text passes over it", quote(text)));
        }
        self.heading.titles.push((self.input.number, text.into()));
        Ok(())
    }
}
