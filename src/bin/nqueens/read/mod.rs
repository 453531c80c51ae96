//! Boards from text: plain grids, with a blank line between them.
#![allow(dead_code)] // A plain grid needs only some of the options.

use std::io::{BufRead, BufReader, Lines, Read};

use nqueens::Square;

use crate::position::{Limit, Position};

pub type Error = String;

pub struct Symbols;

impl Symbols {
    pub fn new(_: &[char], _: &[char], _: &[char]) -> Result<Self, String> {
        Ok(Self)
    }
}

pub struct Options {
    pub limit: Limit,
    pub size: Option<u32>,
    pub first_column: Option<u32>,
    pub finished: bool,
    pub symbols: Symbols,
}

pub struct Reader<'a>(Lines<BufReader<Box<dyn Read + 'a>>>, Options);

impl<'a> Reader<'a> {
    pub fn new(input: Box<dyn Read + 'a>, options: Options) -> Self {
        Self(BufReader::new(input).lines(), options)
    }

    pub fn only_board(mut self) -> Result<Position, Error> {
        self.next_board()?.ok_or("the input is empty".into())
    }

    pub fn next_board(&mut self) -> Result<Option<Position>, Error> {
        let lines = self.0.by_ref().map_while(Result::ok);
        let rows: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        if rows.is_empty() {
            return Ok(None);
        }
        let mut position = Position::new(self.1.limit.admit(rows.len() as u64)?);
        for (text, row) in rows.iter().zip(0..) {
            for (symbol, column) in text.chars().zip(0..) {
                match symbol {
                    'Q' => position.place(Square::new(row, column))?,
                    '#' => position.block(Square::new(row, column))?,
                    '.' if text.len() == rows.len() => {}
                    _ => return Err(format!("line {}: not a row of the grid", row + 1)),
                }
            }
        }
        Ok(Some(position))
    }
}
