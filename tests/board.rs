//! Checking, writing, reading and turning one board.

mod common;

use std::collections::BTreeSet;

use common::{oracle, published};
use nqueens::{Board, Clash, Error, Fundamental, Square, Step, Symmetry};

fn board(columns: &[u8]) -> Board<64> {
    Board::from_columns(columns).unwrap()
}

fn clash(first: (u32, u32), second: (u32, u32)) -> Error {
    let [first, second] = [first, second].map(|(row, column)| Square::new(row, column));
    Error::Clash(Clash { first, second })
}

/// All nⁿ ways to put a queen in each row.
fn placements(n: u32) -> impl Iterator<Item = Vec<u8>> {
    (0..n.pow(n)).map(move |code| (0..n).map(|row| (code / n.pow(row) % n) as u8).collect())
}

#[test]
fn check_agrees_with_the_pairwise_check_on_every_placement() {
    for columns in (1..=6).flat_map(placements) {
        assert_eq!(board(&columns).check().is_ok(), oracle::is_solution(&columns), "{columns:?}");
    }
}

#[test]
fn check_names_the_first_attacked_queen_and_its_first_attacker() {
    assert_eq!(nqueens::check(&[0, 0]), Err(clash((0, 0), (1, 0))));
    assert_eq!(nqueens::check(&[0, 3, 2, 0]), Err(clash((0, 0), (2, 2))));
    assert_eq!(nqueens::check(&[0, 2, 1, 3]), Err(clash((1, 2), (2, 1))));
}

#[test]
fn what_is_no_board_is_refused_everywhere() {
    let cases = [
        (&[][..], Error::Size { n: 0, max: 64 }),
        (&[0; 65], Error::Size { n: 65, max: 64 }),
        (&[0, 3, 1], Error::OffBoard(Square::new(1, 3))),
    ];
    for (columns, error) in cases {
        assert_eq!(Board::<64>::from_columns(columns), Err(error));
        assert_eq!(nqueens::check(columns), Err(error));
        assert_eq!(nqueens::is_fundamental(columns), Err(error));
        assert_eq!(nqueens::render(columns, &mut [0; 5000]), Err(error));
    }
    assert_eq!(Board::<2>::from_columns(&[0, 1, 2]), Err(Error::Size { n: 3, max: 2 }));
}

#[test]
fn errors_name_their_cause() {
    let messages = [
        (
            clash((0, 1), (2, 3)),
            "the queens at row 0, column 1 and row 2, column 3 attack each other",
        ),
        (Error::OffBoard(Square::new(1, 9)), "row 1, column 9 is off the board"),
        (Error::Buffer { needed: 20 }, "the buffer must hold 20 elements"),
    ];
    for (error, message) in messages {
        assert_eq!(error.to_string(), message);
    }
    assert_eq!(format!("{:?}", board(&[1, 0])), "Board([1, 0])");
}

#[test]
fn every_way_of_writing_a_grid_agrees_and_reads_back() {
    for columns in (1..=4).flat_map(placements).chain([(0..64).rev().collect()]) {
        let (board, rows) = (board(&columns), oracle::rows(&columns));
        let grid = rows.join("\n") + "\n";
        assert!(board.rows().map(|row| row.to_string()).eq(rows));
        assert_eq!(board.to_string(), grid);
        assert_eq!(board.render::<4160>().unwrap(), grid.as_str());
        assert_eq!(grid.parse(), Ok(board));

        let mut text = vec![b'?'; nqueens::render_size(columns.len()) + 1];
        assert_eq!(nqueens::render(&columns, &mut text), Ok(grid.len()));
        assert_eq!(text, (grid + "?").as_bytes());
    }
}

#[test]
fn a_short_buffer_is_left_alone() {
    let mut text = [0; 5];
    assert_eq!(nqueens::render(&[1, 0], &mut text), Err(Error::Buffer { needed: 6 }));
    assert_eq!(text, [0; 5]);
    assert_eq!(board(&[1, 0]).render::<5>(), Err(Error::Buffer { needed: 6 }));
}

#[test]
fn parsing_takes_any_line_ends_and_names_a_bad_row() {
    let parse = str::parse::<Board<3>>;
    assert_eq!(parse("\u{feff} .Q\r\n\r\nQ.\r\n").unwrap().columns(), [1, 0]);
    for bad in ["..", "QQ", "Q", "Q..", "..Q", "Qx", "q.", "Q·"] {
        assert_eq!(parse(&format!("Q.\n{bad}")), Err(Error::Grid { row: 1 }), "{bad}");
    }
    assert_eq!(parse(" \n"), Err(Error::Size { n: 0, max: 3 }));
    assert_eq!(parse("Q Q Q Q"), Err(Error::Size { n: 4, max: 3 }));
}

#[test]
fn each_symmetry_moves_every_square_as_its_name_says() {
    let columns = [0, 4, 7, 5, 2, 6, 1, 3];
    for symmetry in Symmetry::ALL {
        let image = board(&columns).transform(symmetry).unwrap();
        for (row, column) in (0..).zip(columns) {
            let (row, column) = match symmetry {
                Symmetry::Identity => (row, column),
                Symmetry::FlipColumns => (row, 7 - column),
                Symmetry::FlipRows => (7 - row, column),
                Symmetry::Rotate90 => (column, 7 - row),
                Symmetry::Rotate180 => (7 - row, 7 - column),
                Symmetry::Rotate270 => (7 - column, row),
                Symmetry::Transpose => (column, row),
                Symmetry::AntiTranspose => (7 - column, 7 - row),
            };
            assert_eq!(image.columns()[usize::from(row)], column, "{symmetry:?}");
        }
    }
}

#[test]
fn a_repeated_column_cannot_be_turned() {
    assert_eq!(board(&[1, 0, 1]).transform(Symmetry::Rotate90), Err(clash((0, 1), (2, 1))));
    assert_eq!(nqueens::is_fundamental(&[1, 0, 1]), Err(clash((0, 1), (2, 1))));
}

#[test]
fn fundamental_solutions_are_the_least_of_each_class() {
    for n in 1..=9 {
        let least = |columns: &Vec<u8>| {
            let images = Symmetry::ALL.map(|symmetry| board(columns).transform(symmetry).unwrap());
            let least = images.into_iter().min().unwrap();
            assert_eq!(nqueens::is_fundamental(columns), Ok(least.columns() == columns));
            least
        };
        let expected: BTreeSet<_> = oracle::solutions(n).iter().map(least).collect();
        let found = Fundamental::<9>::new(n).unwrap().map(|found| board(found.columns()));
        assert!(found.eq(expected), "n = {n}");
    }
}

#[test]
fn fundamental_solutions_are_as_many_as_published() {
    for n in 1..=12 {
        assert_eq!(Fundamental::<12>::new(n).unwrap().count() as u64, published::FUNDAMENTAL[n]);
    }
}

#[test]
fn a_fundamental_search_pauses_and_refuses_bad_sizes() {
    assert_eq!(Fundamental::<32>::new(32).unwrap().step(&mut 100), Step::Paused);
    for n in [0, 9] {
        assert_eq!(Fundamental::<8>::new(n).unwrap_err(), Error::Size { n, max: 8 });
    }
}
