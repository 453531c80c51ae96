//! Boards as a picture. Each kind of square has its own shape, so colour is never the only clue.
//!
//! A square is one unit wide. No text of the user's goes into the picture, so nothing is escaped.

use std::collections::BTreeSet;

use nqueens::Square;

use crate::failure::Failure;
use crate::faults::{Fault, attackers, faults};
use crate::notation::write_file;
use crate::position::Position;

/// The most boards in a picture. Its size stands at the top of the file, so they wait in memory.
const MAX_BOARDS: usize = 1000;

/// No board is added to a picture that is this long already.
const MAX_BYTES: usize = 16 << 20;

/// The most clashes that get a line, and the most rows of a board that gets labels.
const MAX_LINES: usize = 1000;
const MAX_LABELLED_SIZE: u32 = 64;

/// Pixels for a square, until the picture's longer side reaches `MAX_PIXELS`.
const SQUARE_PIXELS: f64 = 40.0;
const MAX_PIXELS: f64 = 4000.0;

/// The pixels, at 96 an inch, that fit both A4 and US Letter inside margins of half an inch, below
/// a caption.
const PAGE_PIXELS: [f64; 2] = [690.0, 920.0];
const CAPTION_PIXELS: f64 = 30.0;

const RULE: &str = "Give each row a queen. No two may share a row, column or diagonal.";
const RULE_WITH_BLOCKS: &str =
    "Give each row a queen, but not on a cross. No two may share a row, column or diagonal.";

/// A sheet of several boards is no larger than a page, unless its squares would then be smaller
/// than this. A browser shrinks a larger one to the page that it prints on.
const LEAST_SQUARE_PIXELS: f64 = 10.0;
const PRINT_STYLE: &str = "<style>@media print{:root{max-width:100%;max-height:100%}}</style>\n";

const DEFINITIONS: &str = r##"<defs>
<path id="crown" d="M.25 .7L.14 .3L.36 .5L.5 .17L.64 .5L.86 .3L.75 .7zM.25 .76h.5v.08h-.5z" stroke-linejoin="round"/>
<g id="queen"><use href="#crown" fill="#fff" stroke="#1d2433" stroke-width=".045"/></g>
<g id="placed"><use href="#crown" fill="#1d2433" stroke="#1d2433" stroke-width=".045"/></g>
<g id="blocked"><rect width="1" height="1" fill="#5d6470"/><path d="M.28 .28l.44 .44m0 -.44l-.44 .44" stroke="#d9dce1" stroke-width=".07" stroke-linecap="round"/></g>
<circle id="hint" cx=".5" cy=".5" r=".17" fill="#16794c"/>
<circle id="clash" cx=".5" cy=".5" r=".45" fill="#ffd9d4" stroke="#c81e1e" stroke-width=".07"/>
</defs>
"##;

/// What is drawn on a position.
pub enum Marks<'a> {
    /// Nothing more.
    None,
    /// The queens of a solution.
    Solution(&'a [Square]),
    /// The squares that some solution uses.
    Hints(&'a [Square]),
    /// The queens at fault.
    Faults,
}

/// Boards in reading order. If there are several, they are numbered and fill an upright page.
///
/// A sheet that holds only puzzles has the rule on top.
#[derive(Default)]
pub struct Sheet {
    boards: Vec<String>,
    bytes: usize,
    sizes: BTreeSet<u32>,
    has_others_than_puzzles: bool,
    has_blocked_squares: bool,
    /// What the caption says of the puzzles besides their size.
    pub details: Vec<String>,
}

impl Sheet {
    /// Draws a board, or gives up if the picture is full.
    pub fn add(&mut self, position: &Position, marks: Marks) -> Result<(), Failure> {
        if self.boards.len() == MAX_BOARDS || self.bytes > MAX_BYTES {
            return Err(Failure::GaveUp(format!(
                "the picture is full with the first {} boards; --format columns has no such limit",
                self.boards.len()
            )));
        }
        let is_puzzle = matches!(marks, Marks::None) && position.open_rows().next().is_some();
        self.has_others_than_puzzles |= !is_puzzle;
        self.has_blocked_squares |= !position.blocked().is_empty();
        let board = draw(position, marks);
        self.bytes += board.len();
        self.sizes.insert(position.n());
        self.boards.push(board);
        Ok(())
    }

    /// The whole document.
    pub fn finish(self) -> String {
        let largest = self.sizes.last().copied().unwrap_or(0);
        let mut layout = Layout::best(self.boards.len(), largest);
        let scale = layout.scale();
        let caption = self.caption().map(|line| caption(&line, scale, &mut layout));
        let [width, height] = layout.size;
        let [across_pixels, down_pixels] = layout.size.map(|side| (side * scale).round());
        let style = if layout.is_numbered() { PRINT_STYLE } else { "" };
        let mut text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across_pixels}\" \
             height=\"{down_pixels}\" viewBox=\"0 0 {width} {height}\">\n\
             <title>N-Queens</title>\n{style}{DEFINITIONS}\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
        );
        text.extend(caption);
        for (index, board) in self.boards.iter().enumerate() {
            let [x, y] = layout.corner(index);
            text += &format!("<g transform=\"translate({x} {y})\">\n");
            text.extend(layout.is_numbered().then(|| number(index + 1, layout.heading)));
            text += &format!("{board}</g>\n");
        }
        text + "</svg>\n"
    }

    fn caption(&self) -> Option<String> {
        let n = self.sizes.first().filter(|_| !self.has_others_than_puzzles)?;
        let size = (self.sizes.len() == 1).then(|| format!("{n}×{n}"));
        let known: Vec<_> = size.into_iter().chain(self.details.iter().cloned()).collect();
        let rule = if self.has_blocked_squares { RULE_WITH_BLOCKS } else { RULE };
        Some(if known.is_empty() { rule.into() } else { format!("{rule} ({})", known.join(", ")) })
    }
}

/// Where the boards of a sheet stand, in squares.
struct Layout {
    across: usize,
    /// The room above each board for its number; none for a single board.
    heading: f64,
    /// From one board to the next, across and down.
    pitch: [f64; 2],
    /// The top left corner of the first board's room.
    origin: [f64; 2],
    size: [f64; 2],
}

impl Layout {
    /// The layout whose squares come out largest on a page.
    fn best(count: usize, n: u32) -> Self {
        let layouts = (1..=count).map(|across| Self::new(count, n, across));
        let best = layouts.max_by(|one, other| one.page_scale().total_cmp(&other.page_scale()));
        best.unwrap_or(Self::new(1, n, 1))
    }

    fn new(count: usize, n: u32, across: usize) -> Self {
        let heading = if count > 1 { f64::from(n.div_ceil(10)) } else { 0.0 };
        let pitch = [heading / 2.0, heading].map(|gap| f64::from(n) + 1.0 + gap);
        let width = across as f64 * pitch[0] + 1.0 - heading / 2.0;
        let height = count.div_ceil(across) as f64 * pitch[1] + 1.0;
        Self { across, heading, pitch, origin: [1.0, 1.0], size: [width, height] }
    }

    fn is_numbered(&self) -> bool {
        self.heading > 0.0
    }

    fn corner(&self, index: usize) -> [f64; 2] {
        let (column, row) = ((index % self.across) as f64, (index / self.across) as f64);
        let [x, y] = self.origin;
        [x + column * self.pitch[0], y + row * self.pitch[1] + self.heading]
    }

    fn page_scale(&self) -> f64 {
        SQUARE_PIXELS.min(PAGE_PIXELS[0] / self.size[0]).min(PAGE_PIXELS[1] / self.size[1])
    }

    /// The pixels for a square.
    fn scale(&self) -> f64 {
        let wanted = match self.is_numbered() {
            true => self.page_scale().max(LEAST_SQUARE_PIXELS),
            false => SQUARE_PIXELS,
        };
        wanted.min(MAX_PIXELS / self.size[0].max(self.size[1]))
    }
}

/// One line across the top. The layout grows to make room for it, to at least the width of a page.
fn caption(line: &str, scale: f64, layout: &mut Layout) -> String {
    // Halves of a square are added, so that the numbers in the file stay short.
    let squares = |pixels: f64| (pixels / scale * 2.0).floor() / 2.0;
    let wider = (squares(PAGE_PIXELS[0]) - layout.size[0]).max(0.0);
    let taller = squares(CAPTION_PIXELS);
    layout.origin = [layout.origin[0] + wider / 2.0, layout.origin[1] + taller];
    layout.size = [layout.size[0] + wider, layout.size[1] + taller];
    // A letter of a wide sans-serif face takes a little over half of the font's size.
    let font_size = (1.75 * PAGE_PIXELS[0] / line.chars().count() as f64).floor().min(16.0);
    format!(
        "<text transform=\"scale({:.5})\" x=\"{:.0}\" y=\"24\" font-family=\"sans-serif\" \
         font-size=\"{font_size}\" text-anchor=\"middle\" fill=\"#1d2433\" \
         class=\"caption\">{line}</text>\n",
        1.0 / scale,
        layout.size[0] * scale / 2.0
    )
}

/// A board's number, in the room above it. Like the labels, it is set large and scaled down.
fn number(number: usize, heading: f64) -> String {
    format!(
        "<text transform=\"scale({})\" y=\"-10\" font-family=\"sans-serif\" font-size=\"30\" \
         font-weight=\"bold\" fill=\"#1d2433\" class=\"number\">{number}</text>\n",
        heading / 40.0
    )
}

fn draw(position: &Position, marks: Marks) -> String {
    let n = position.n();
    let mut text = squares(n);
    if n <= MAX_LABELLED_SIZE {
        text += &labels(n);
    }
    text.extend(position.blocked().iter().map(|&square| shape("blocked", square)));
    let on_empty = |name, squares: &[Square]| -> String {
        let empty = squares.iter().filter(|&&square| !position.has_queen(square));
        empty.map(|&square| shape(name, square)).collect()
    };
    text += &match marks {
        Marks::None => String::new(),
        Marks::Solution(queens) => on_empty("queen", queens),
        Marks::Hints(squares) => on_empty("hint", squares),
        Marks::Faults => clashes(position),
    };
    text.extend(position.queens().map(|queen| shape("placed", queen)));
    text
}

/// The light and dark squares, in plain shapes: several converters cannot draw a `<pattern>`.
///
/// Every other row and every other column is a dark bar, and where two cross they cancel.
fn squares(n: u32) -> String {
    let bar = |line| format!("M0 {line}h{n}v1h-{n}zM{line} 0v{n}h1v-{n}z");
    let bars: String = (1..n).step_by(2).map(bar).collect();
    format!(
        "<rect width=\"{n}\" height=\"{n}\" fill=\"#f3e9d2\"/>\n\
         <path d=\"M0 0{bars}\" fill=\"#d3bc94\" fill-rule=\"evenodd\"/>\n\
         <rect width=\"{n}\" height=\"{n}\" fill=\"none\" stroke=\"#1d2433\" stroke-width=\".06\"/>\n"
    )
}

/// A ring around each queen at fault, and a line to each from its first attacker.
fn clashes(position: &Position) -> String {
    let mut text = String::new();
    let mut rings = BTreeSet::new();
    for fault in faults(position).take(MAX_LINES) {
        match fault {
            Fault::Blocked(queen) => rings.extend([queen]),
            Fault::Attacked(queen) => {
                let other = attackers(position, queen).next().unwrap_or(queen);
                text += &format!(
                    "<path d=\"M{}.5 {}.5L{}.5 {}.5\" stroke=\"#c81e1e\" stroke-width=\".09\"/>\n",
                    other.column, other.row, queen.column, queen.row
                );
                rings.extend([queen, other]);
            }
        }
    }
    text.extend(rings.into_iter().map(|queen| shape("clash", queen)));
    text
}

fn shape(name: &str, Square { row, column }: Square) -> String {
    format!("<use href=\"#{name}\" x=\"{column}\" y=\"{row}\"/>\n")
}

/// Ranks and files. They are laid out at 40 times the size, as renderers garble tiny fonts.
fn labels(n: u32) -> String {
    let mut text = String::from(
        "<g transform=\"scale(.025)\" font-family=\"sans-serif\" font-size=\"14\" \
         text-anchor=\"middle\" fill=\"#5d6470\">",
    );
    for line in 0..n {
        let mut file = Vec::new();
        write_file(line, &mut file);
        let (file, rank) = (String::from_utf8_lossy(&file), n - line);
        let (middle, below) = (40 * line + 20, 40 * n + 17);
        text += &format!("<text x=\"-12\" y=\"{}\">{rank}</text>", middle + 5);
        text += &format!("<text x=\"{middle}\" y=\"{below}\">{file}</text>");
    }
    text + "</g>\n"
}
