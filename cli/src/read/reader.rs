//! The grammar of a file: boards, with only blank lines, frames, sizes and titles between them.

use super::boards::{Answer, Boards};
use super::form::{self, Form};
use super::options::{Format, Options, Result, Text};
use super::words::{
    Entry, is_blank, is_digit_list, is_digits, is_entry, is_number, is_square, lone_word, quote,
    words,
};
use super::{csplib, grid, input::Input, list::is_permutation, sheet::Sheet, title, value::Value};

const COLUMNS: &str = "if not, give --input columns";
const SKIP: &str = "--skip-text passes over it";

/// Gives `visit` each board, and `skip` the number of each line that `--skip-text` passes over. An
/// error, which may be from `visit`, names its line and its cause.
pub fn read<'a>(
    bytes: impl std::io::Read + 'a,
    mut options: Options<'a>,
    visit: &'a mut dyn FnMut(Answer) -> Result,
    skip: &'a mut dyn FnMut(u64),
) -> Result {
    if options.format == Some(Format::Columns1) {
        options.format = Some(Format::Columns);
        options.first_column.get_or_insert(1);
    }
    let (latest, list, grid, may_be_list, fact, field) = Default::default();
    let boards = Boards { visit, latest, list, grid, options, may_be_list, fact, field };
    let (input, given) = (Input::new(bytes)?, options);
    let mut reader = Reader { input, boards, skip, given, options, seen: Seen::default() };
    reader.read_all().map_err(|cause| format!("line {}: {cause}", reader.input.lines_above + 1))
}

struct Reader<'a> {
    input: Input<'a>,
    boards: Boards<'a>,
    skip: &'a mut dyn FnMut(u64),
    /// The user's options, and the same with what the input has said.
    given: Options<'a>,
    options: Options<'a>,
    seen: Seen,
}

#[derive(Default)]
struct Seen {
    has_board: bool,
    /// The patterns of the first board's titles and label.
    patterns: Vec<String>,
    /// The titles, and the line with a size, that no board has followed yet.
    titles: Vec<String>,
    size: Option<String>,
    /// The latest row of a drawn grid.
    row: String,
}

impl Reader<'_> {
    fn read_all(&mut self) -> Result {
        // The program writes `[]` for no boards at all.
        let is_none = self.input.line().trim() == "[]" && self.input.below().next().is_none();
        if is_none && !self.given.are_answers {
            return Ok(());
        }
        while self.read_line()? {}
        let titles = &self.seen.titles;
        ensure!(titles.is_empty(), "no board follows {}; {SKIP}", quote(&titles[0]));
        self.end()?;
        self.boards.latest.map(drop).ok_or("the input is empty, or holds no board".into())
    }

    /// Reads on from the cursor, and tells whether there is more.
    fn read_line(&mut self) -> Result<bool> {
        let (line, options) = (self.input.line(), self.options);
        let is_essence = || self.input.below().any(|line| line.starts_with("letting "));
        let is_remark = line.starts_with('$') || line.starts_with("language ");
        ensure!(self.seen.has_board || !line.contains('\0'), "this is not text; save it as UTF-8");
        if let Some(entry) = self.next_entry() {
            self.boards.push_entry(entry, options)?;
            self.begin_board();
        } else if line.trim_matches(' ').is_empty() || is_remark && is_essence() {
            self.boards.part(true)?;
        } else if grid::is_frame(line, &options) || self.is_column_labels() {
            self.boards.part(!self.boards.grid.rows.is_empty())?;
        } else if let Some(size) = title::lone_size(line).or_else(|| self.bare_size()) {
            let (n, line) = (self.admit(size, false)?, line.trim().to_owned());
            self.end()?;
            (self.options.size, self.seen.size) = (Some(n), Some(line));
        } else if let Some((name, _)) = csplib::statement(line.trim_start())
            && (name != "n" || line.contains("letting"))
        {
            let size = self.seen.size.take_if(|_| name != "n").and(options.size);
            let size = Vec::from_iter(size.map(|n| ("n".into(), Value::Number(n))));
            self.end()?;
            let board = csplib::read(&mut self.input, size, &self.given)?;
            self.begin_board();
            return self.boards.add(Format::Csplib, board, &options).and(Ok(true));
        } else if !self.seen.has_board
            && matches!(form::of(line, &options), None | Some(Form::List | Form::Word(_)))
            && let Some(sheet) = Sheet::start(&self.input, &options)
        {
            self.read_sheet(sheet)?;
        } else {
            self.read_board()?;
        }
        self.input.next_line()
    }

    fn read_sheet(&mut self, mut sheet: Sheet) -> Result {
        self.begin_board();
        while self.input.next_line()? {
            let (line, is_log) = (self.input.line(), self.options.text == Text::Skip);
            let is_rule = line.len() > 2 && line.trim_matches('-').is_empty();
            if is_blank(line) && line != "\"\"" || line == sheet.header {
                self.boards.part(true)?;
            } else if is_log && title::is_title(line) && !line.contains(sheet.delimiter) {
                (self.skip)(self.input.lines_above + 1);
            } else if !grid::is_frame(line, &self.options) && !is_rule {
                self.boards.push(sheet.read_row(&mut self.input)?, self.options)?;
            }
        }
        Ok(())
    }

    /// Reads a line that is part of a board, perhaps after a label, or else is text.
    fn read_board(&mut self) -> Result {
        let (line, options) = (self.input.line(), self.options);
        let labelled = |label: &str| {
            let rest = &line[label.len()..];
            // `steps: 12`, `nodes: 1000` and `done: 100%` are measurements, and no answers.
            let is_board = |form: &Form| match form {
                Form::Row(_) => !rest.contains(['0', '1']) || rest.contains(['Q', '|']),
                Form::Word(word) => is_digit_list(word) || word.len() <= 3 && is_square(word),
                _ => words(rest).count() > 2 || !words(rest).all(is_number),
            };
            Some((label.to_owned(), form::of(rest, &options).filter(is_board)?))
        };
        // `#` and `#1` could be rows, but above a board they are titles.
        let is_title = line.len() < 4 && line.trim_end_matches(['0', '1']) == "#";
        let is_title = is_title && self.input.below().any(|line| line.len() > 3);
        let form = form::of(line, &options).filter(|_| !is_title);
        let may_have_label = matches!(form, None | Some(Form::List)) && !words(line).all(is_number);
        let with_label = || title::labels(line, options.text == Text::Skip).find_map(labelled);
        let found = may_have_label.then(with_label).flatten().or(form.map(|own| ("".into(), own)));
        let Some((label, form)) = found else { return self.read_text() };
        if !label.is_empty() {
            self.take_words(&label)?;
            self.input.advance(label.len())?;
        }
        self.refuse_doubt(&form)?;
        let is_filler = matches!(form, Form::Filler(_));
        if matches!(form, Form::Row(_)) {
            self.input.line().clone_into(&mut self.seen.row);
        }
        self.boards.read(form, &mut self.input, self.options)?;
        if !is_filler || self.boards.grid.has_board() {
            self.begin_board();
        }
        Ok(())
    }

    fn begin_board(&mut self) {
        (self.seen.has_board, self.seen.size, self.seen.titles) = (true, None, Vec::new());
    }

    fn read_text(&mut self) -> Result {
        let line = &self.input.line().to_owned();
        if is_blank(line) {
            return self.boards.part(false);
        } else if self.options.text == Text::Skip {
            (self.skip)(self.input.lines_above + 1);
            return self.bind_sizes(if title::is_title(line) { line } else { "" });
        }
        self.boards.end()?;
        ensure!(title::is_title(line), "{} is no board or title; {SKIP}", quote(line));
        self.take_words(line)
    }

    /// Takes a title or a label. `Run 1: failed` is not the title of the board after `Run 2:`.
    fn take_words(&mut self, text: &str) -> Result {
        let (pattern, shown) = (title::pattern(text), quote(text));
        let stem = |text: &str| title::pattern(text.split([':', '=']).next().unwrap_or(text));
        let is_twice = self.seen.titles.iter().any(|title| stem(title) == stem(text));
        if !self.seen.has_board && self.seen.patterns.len() < 100 {
            self.seen.patterns.push(pattern.clone());
        }
        let is_known = self.seen.patterns.contains(&pattern) || self.options.text == Text::Skip;
        ensure!(self.options.text != Text::Refuse, "--strict takes no text such as {shown}");
        ensure!(is_known, "{shown} is neither a board nor the first board's title; {SKIP}");
        ensure!(!is_twice || text == "#", "{shown} repeats a title that had no board; {SKIP}");
        self.bind_sizes(text)?;
        self.seen.titles.push(text.into());
        self.options.has_words = true;
        Ok(())
    }

    /// Ends the board so far. The next must have any size that the text states.
    fn bind_sizes(&mut self, text: &str) -> Result {
        for size in title::sizes(text) {
            self.options.size = Some(self.admit(size, self.seen.size.is_some())?);
        }
        self.boards.end()
    }

    /// A size must agree with one that is stated for the same board.
    fn admit(&self, size: &str, is_stated: bool) -> Result<u32> {
        let is_titled = self.seen.titles.iter().any(|title| !title::sizes(title).is_empty());
        let options = if is_stated || is_titled { self.options } else { self.given };
        options.admit(options.limit.parse(size)?.into())
    }

    /// The next entry of a list with one a line. A long one may start with a number such as 2413.
    fn next_entry(&self) -> Option<Entry> {
        let word = lone_word(self.input.line())?;
        let is_column = |word: &str| is_number(word) && !is_digits(word);
        let is_first = || self.input.below().next().and_then(lone_word).is_some_and(is_column);
        let list = &self.boards.list;
        let has_begun = !list.is_null() && list.format != Some(Format::Pairs);
        Entry::parse(word).filter(|_| has_begun || is_digits(word) && is_first())
    }

    /// A number alone is a size too, unless it is a board of digits, a row, or in a list.
    fn bare_size(&self) -> Option<&str> {
        let word = lone_word(self.input.line()).filter(|word| !word.starts_with('0'))?;
        let n = word.parse().ok().filter(|&n: &usize| n > 1 && self.boards.grid.rows.is_empty())?;
        let next = self.input.below().find(|line| !is_blank(line)).unwrap_or_default();
        let is_column = lone_word(next).is_some_and(|next| is_entry(next) && !is_square(next));
        let has_size = words(next).count() == n || n > 3 && next.trim().len() == n;
        (has_size || !is_column && !is_digits(word)).then_some(word)
    }

    /// Letters may label the columns above or below a grid, and numbers right above it.
    fn is_column_labels(&self) -> bool {
        let Some(count) = grid::column_labels(self.input.line()) else { return false };
        let below = self.input.below().filter(|line| !grid::is_frame(line, &self.options));
        let rows = below.take(2).filter_map(|line| grid::row(line, &self.options));
        let is_above = rows.filter(|row| (count..count + 3).contains(&row.len())).count() == 2;
        let is_drawn = !self.seen.row.is_empty() || self.input.line().starts_with(' ');
        let has_grid =
            is_drawn && self.boards.latest == Some(count as u32) || self.boards.grid.has_board();
        is_above || has_grid && !self.input.line().contains(char::is_numeric)
    }

    /// Refuses a line that could well be a board cut short, or a list with something else in it.
    fn refuse_doubt(&self, form: &Form) -> Result {
        let (line, row) = (self.input.line(), &self.seen.row);
        let is_drawn = line.len() < row.len() && line.chars().all(|symbol| row.contains(symbol));
        let is_dashed = matches!(form, Form::Filler(_)) && line.contains(['-', '_']);
        let is_start = line == "a1" || is_drawn && (line == "Q" || is_dashed);
        let is_after = self.boards.latest > Some(1) && !self.boards.grid.has_board();
        ensure!(!(is_start && is_after && self.input.is_cut()), "this may be a board cut short");
        if !matches!(form, Form::List) || self.options.format.is_some() {
            return Ok(());
        }
        let is_bullet = line.starts_with("- ") && words(line).skip(1).all(|word| word != "-");
        ensure!(!is_bullet || self.options.size.is_some(), "the `-` may be a bullet; {COLUMNS}");
        let numbers = |line| words(line).map_while(|word| word.parse().ok()).collect::<Vec<u32>>();
        if !self.seen.has_board
            && let (first, Some(next)) = (numbers(line), self.input.below().next().map(numbers))
            && first.len().min(next.len()) > 3
        {
            let is_header = first.iter().copied().eq(0..first.len() as u32) && !line.contains(' ');
            ensure!(!is_header, "this may be a header; {COLUMNS}");
            let are_boards = |from| is_permutation(&first[from..]) && is_permutation(&next[from..]);
            let is_numbered = first[0] <= 1 && next[0] == first[0] + 1 && are_boards(1);
            ensure!(!is_numbered || are_boards(0), "the lines may be numbered; {COLUMNS}");
        }
        Ok(())
    }

    /// Ends the board so far, or deals with a size that no board has followed.
    fn end(&mut self) -> Result {
        self.boards.end()?;
        let Some(size) = self.seen.size.take() else { return Ok(()) };
        let is_doubtful = is_number(&size) && (self.seen.has_board || size.len() > 3);
        ensure!(!is_doubtful, "`{size}` alone is no board; for a size, write `n = {size}`");
        self.boards.add_size(&self.options)
    }
}
