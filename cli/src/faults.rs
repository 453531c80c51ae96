//! What is wrong with the queens of a position, found in linear time.

use nqueens::{Clash, Square, large};

use crate::failure::Failure;
use crate::notation::{describe, describe_clash};
use crate::position::Position;

/// A reason why no solution holds all the placed queens.
#[derive(Clone, Copy)]
pub enum Fault {
    /// An earlier queen attacks this one.
    Attacked(Square),
    /// This queen stands on a blocked square.
    Blocked(Square),
}

impl Fault {
    /// The fault in words. Naming the attacker takes a pass over the queens.
    pub fn describe(self, position: &Position) -> String {
        let n = position.n();
        match self {
            Self::Attacked(queen) => {
                let other = attackers(position, queen).next().unwrap_or(queen);
                describe_clash(Clash { first: other.min(queen), second: other.max(queen) }, n)
            }
            Self::Blocked(queen) => {
                format!("the queen on {} stands on a blocked square", describe(queen, n))
            }
        }
    }
}

/// The other queens that attack this one.
pub fn attackers(position: &Position, queen: Square) -> impl Iterator<Item = Square> {
    position.queens().filter(move |&other| other != queen && other.attacks(queen))
}

/// Every fault of the position.
pub fn faults(position: &Position) -> impl Iterator<Item = Fault> {
    let n = position.n() as usize;
    // An empty board needs no memory, and may be larger than the library takes.
    let attacked = position.queens().next().into_iter().flat_map(move |_| {
        large::attacked_queens(n, position.queens(), vec![0; large::check_words(n)])
            .expect("a position with a queen has a size that can be checked")
    });
    let blocked = position.blocked().iter().copied().filter(|&square| position.has_queen(square));
    attacked.map(Fault::Attacked).chain(blocked.map(Fault::Blocked))
}

/// The first fault in words, if there is one.
pub fn first_fault(position: &Position) -> Option<String> {
    faults(position).next().map(|fault| fault.describe(position))
}

/// Fails with the first fault as the proof that there is no solution.
pub fn require_faultless(position: &Position) -> Result<(), Failure> {
    first_fault(position).map_or(Ok(()), |fault| Err(Failure::NoSolution(fault)))
}
