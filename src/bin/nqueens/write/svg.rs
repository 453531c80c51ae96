//! Boards as a picture. Each kind of square has its own shape, so colour is never the only clue.
//!
//! A square is one unit wide. The picture holds no text of the user's.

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

/// The pixels, at 96 an inch, that fit both A4 and US Letter inside margins of half an inch.
const PAGE_PIXELS: [f64; 2] = [690.0, 950.0];

/// A sheet of several boards is no larger than a page, unless its squares would then be smaller
/// than this. A browser shrinks a larger one to the page that it prints on.
const LEAST_SQUARE_PIXELS: f64 = 10.0;
const PRINT_STYLE: &str = "<style>@media print{:root{max-width:100%;max-height:100%}}</style>\n";

const DEFINITIONS: &str = r##"<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse"><rect width="2" height="2" fill="#f3e9d2"/><path d="M1 0h1v1H0v1h1z" fill="#d3bc94"/></pattern>
<path id="crown" d="M.25 .7L.14 .3L.36 .5L.5 .17L.64 .5L.86 .3L.75 .7zM.25 .76h.5v.08h-.5z" stroke-linejoin="round"/>
<g id="queen"><use href="#crown" fill="#fff" stroke="#1d2433" stroke-width=".045"/></g>
<g id="placed"><use href="#crown" fill="#1d2433" stroke="#1d2433" stroke-width=".045"/></g>
<g id="blocked"><rect width="1" height="1" fill="#5d6470"/><path d="M.28 .28l.44 .44m0 -.44l-.44 .44" stroke="#d9dce1" stroke-width=".07" stroke-linecap="round"/></g>
<circle id="hint" cx=".5" cy=".5" r=".17" fill="#16794c"/>
<circle id="clash" cx=".5" cy=".5" r=".45" fill="#ffd9d4" stroke="#c81e1e" stroke-width=".07"/>
</defs>
"##;

/// What is drawn on a position.
pub enum Marks {
    /// Nothing more.
    None,
    /// The queens of a solution, as each row's column.
    Solution(Vec<u32>),
    /// The squares that some solution uses.
    Hints(Vec<Square>),
    /// The queens at fault.
    Faults,
}

/// Boards in reading order. If there are several, they are numbered and fill an upright page.
#[derive(Default)]
pub struct Sheet {
    boards: Vec<String>,
    bytes: usize,
    largest: u32,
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
        let board = draw(position, marks);
        self.bytes += board.len();
        self.largest = self.largest.max(position.n());
        self.boards.push(board);
        Ok(())
    }

    /// The whole document.
    pub fn finish(self) -> String {
        let layout = Layout::best(self.boards.len().max(1), self.largest);
        let [width, height] = layout.size;
        let [across_pixels, down_pixels] = layout.size.map(|side| (side * layout.scale()).ceil());
        let style = if layout.is_numbered() { PRINT_STYLE } else { "" };
        let mut text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{across_pixels}\" \
             height=\"{down_pixels}\" viewBox=\"0 0 {width} {height}\">\n\
             <title>N-Queens</title>\n{style}{DEFINITIONS}\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n"
        );
        for (index, board) in self.boards.iter().enumerate() {
            let [x, y] = layout.corner(index);
            let number = if layout.is_numbered() {
                number(index + 1, layout.heading)
            } else {
                String::new()
            };
            text += &format!("<g transform=\"translate({x} {y})\">\n{number}{board}</g>\n");
        }
        text + "</svg>\n"
    }
}

/// Where the boards of a sheet stand, in squares.
struct Layout {
    across: usize,
    /// The room above each board for its number; none for a single board.
    heading: f64,
    /// From one board to the next, across and down.
    pitch: [f64; 2],
    size: [f64; 2],
}

impl Layout {
    /// The layout whose squares come out largest on a page.
    fn best(count: usize, n: u32) -> Self {
        let wider = (2..=count).map(|across| Self::new(count, n, across));
        let is_better = |best: &Self, other: &Self| other.page_scale() >= best.page_scale();
        wider.fold(
            Self::new(count, n, 1),
            |best, other| if is_better(&best, &other) { other } else { best },
        )
    }

    fn new(count: usize, n: u32, across: usize) -> Self {
        let heading = if count > 1 { f64::from(n.div_ceil(10)) } else { 0.0 };
        let pitch = [heading / 2.0, heading].map(|gap| f64::from(n) + 1.0 + gap);
        let width = across as f64 * pitch[0] + 1.0 - heading / 2.0;
        let height = count.div_ceil(across) as f64 * pitch[1] + 1.0;
        Self { across, heading, pitch, size: [width, height] }
    }

    fn is_numbered(&self) -> bool {
        self.heading > 0.0
    }

    fn corner(&self, index: usize) -> [f64; 2] {
        let (column, row) = ((index % self.across) as f64, (index / self.across) as f64);
        [column * self.pitch[0] + 1.0, row * self.pitch[1] + 1.0 + self.heading]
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

/// A board's number, in the room above it. It is laid out large, as the labels are.
fn number(number: usize, heading: f64) -> String {
    format!(
        "<text transform=\"scale({})\" y=\"-10\" font-family=\"sans-serif\" font-size=\"30\" \
         font-weight=\"bold\" fill=\"#1d2433\" class=\"number\">{number}</text>\n",
        heading / 40.0
    )
}

fn draw(position: &Position, marks: Marks) -> String {
    let n = position.n();
    let mut text = format!(
        "<rect width=\"{n}\" height=\"{n}\" fill=\"url(#squares)\" stroke=\"#1d2433\" \
         stroke-width=\".06\"/>\n"
    );
    if n <= MAX_LABELLED_SIZE {
        text += &labels(n);
    }
    text.extend(position.blocked().iter().map(|&square| shape("blocked", square)));
    match marks {
        Marks::None => {}
        Marks::Solution(columns) => {
            let queens = columns.into_iter().zip(0..).map(|(column, row)| Square::new(row, column));
            let added = queens.filter(|&queen| !position.has_queen(queen));
            text.extend(added.map(|queen| shape("queen", queen)));
        }
        Marks::Hints(squares) => {
            let open = squares.into_iter().filter(|&square| !position.has_queen(square));
            text.extend(open.map(|square| shape("hint", square)));
        }
        Marks::Faults => text += &clashes(position),
    }
    text.extend(position.queens().map(|queen| shape("placed", queen)));
    text
}

/// A ring around each queen at fault, and a line to each from its first attacker.
fn clashes(position: &Position) -> String {
    let mut text = String::new();
    let mut rings = std::collections::BTreeSet::new();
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
