//! The rules as a player reads them, on lists of squares. It shares nothing with the library.

use nqueens::Puzzle;
use nqueens::play::Grade;

/// A row and a column.
pub type Square = (usize, usize);

pub fn attack(a: Square, b: Square) -> bool {
    a != b && (a.0 == b.0 || a.1 == b.1 || a.0.abs_diff(b.0) == a.1.abs_diff(b.1))
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub n: usize,
    pub queens: Vec<Square>,
    pub blocked: Vec<Square>,
}

impl Position {
    pub fn empty(n: usize) -> Self {
        Self { n, queens: vec![], blocked: vec![] }
    }

    pub fn of<const N: usize>(puzzle: &Puzzle<N>) -> Self {
        let empty = Self::empty(puzzle.n());
        let marked = |masks: &[u64]| {
            empty.squares().filter(|&(row, column)| masks[row] >> column & 1 == 1).collect()
        };
        Self { n: puzzle.n(), queens: marked(puzzle.queens()), blocked: marked(puzzle.blocked()) }
    }

    pub fn puzzle(&self) -> Puzzle<32> {
        let mut puzzle = Puzzle::new(self.n).unwrap();
        self.queens.iter().for_each(|&queen| puzzle.place(theirs(queen)).unwrap());
        self.blocked.iter().for_each(|&square| puzzle.block(theirs(square)).unwrap());
        puzzle
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let n = self.n;
        (0..n * n).map(move |index| (index / n, index % n))
    }

    pub fn with(&self, queens: &[Square]) -> Self {
        Self { queens: [&self.queens, queens].concat(), ..self.clone() }
    }

    /// The position without the clue on this square.
    pub fn without(&self, clue: Square) -> Self {
        let others = |list: &[Square]| list.iter().copied().filter(|&own| own != clue).collect();
        Self { n: self.n, queens: others(&self.queens), blocked: others(&self.blocked) }
    }

    /// The squares that are neither blocked nor attacked, with those of safe queens.
    pub fn open(&self) -> Vec<Square> {
        let is_safe = |&square: &Square| self.queens.iter().all(|&queen| !attack(queen, square));
        self.squares().filter(is_safe).filter(|square| !self.blocked.contains(square)).collect()
    }

    /// The first two solutions, or as many as there are.
    pub fn solutions(&self) -> Vec<Vec<Square>> {
        fn extend(n: usize, open: &[Square], queens: &[Square], found: &mut Vec<Vec<Square>>) {
            if queens.len() == n {
                found.push(queens.to_vec());
            }
            for &queen in open.iter().filter(|square| square.0 == queens.len()) {
                if found.len() < 2 {
                    extend(n, &safe_from(queen, open), &[queens, &[queen]].concat(), found);
                }
            }
        }
        let mut found = Vec::new();
        extend(self.n, &self.open(), &[], &mut found);
        found
    }

    /// The squares without a queen that are alone in their row or their column.
    pub fn forced(&self) -> Vec<Square> {
        let open = self.open();
        let is_alone =
            |square: &Square| alone_in_row(*square, &open) || alone_in_column(*square, &open);
        open.iter().copied().filter(is_alone).filter(|own| !self.queens.contains(own)).collect()
    }

    /// The position with every square blocked that striking reaches.
    pub fn struck(&self) -> Self {
        let mut position = self.clone();
        loop {
            let open = position.open();
            let starves_a_line = |&queen: &Square| {
                let left = safe_from(queen, &open);
                (0..self.n).any(|line| {
                    left.iter().all(|own| own.0 != line) || left.iter().all(|own| own.1 != line)
                })
            };
            let struck: Vec<_> = open.iter().copied().filter(starves_a_line).collect();
            if struck.is_empty() {
                return position;
            }
            position.blocked.extend(struck);
        }
    }

    fn is_finished(&self, may_strike: bool) -> bool {
        let mut position = self.clone();
        while position.queens.len() < self.n {
            if may_strike && position.forced().is_empty() {
                position = position.struck();
            }
            let Some(&queen) = position.forced().first() else { return false };
            position.queens.push(queen);
        }
        true
    }

    /// The grade, if there is just one solution.
    pub fn grade(&self) -> Option<Grade> {
        (self.solutions().len() == 1).then(|| match () {
            () if self.is_finished(false) => Grade::Easy,
            () if self.is_finished(true) => Grade::Medium,
            () => Grade::Hard,
        })
    }

    /// Whether it has one solution and this grade, and no clue that could go.
    pub fn is_puzzle(&self, grade: Grade) -> bool {
        let mut clues = self.queens.iter().chain(&self.blocked);
        self.grade() == Some(grade) && clues.all(|&clue| self.without(clue).grade() != Some(grade))
    }
}

pub fn safe_from(queen: Square, open: &[Square]) -> Vec<Square> {
    open.iter().copied().filter(|&square| !attack(queen, square)).collect()
}

pub fn alone_in_row(square: Square, open: &[Square]) -> bool {
    open.iter().filter(|other| other.0 == square.0).eq([&square])
}

pub fn alone_in_column(square: Square, open: &[Square]) -> bool {
    open.iter().filter(|other| other.1 == square.1).eq([&square])
}

pub fn ours(square: nqueens::Square) -> Square {
    (square.row as usize, square.column as usize)
}

pub fn theirs((row, column): Square) -> nqueens::Square {
    nqueens::Square::new(row as u32, column as u32)
}
