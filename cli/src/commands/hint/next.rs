//! `hint --next`: one move and its reason, in words.

use nqueens::complete::min_words;
use nqueens::play::{Coach, ExactCoach, Line, Move, Reason, Trial};

use super::Game;
use crate::attempts::Clues;
use crate::deadline::Deadline;
use crate::failure::Failure;
use crate::faults::attackers;
use crate::notation::{Algebraic, write_file};
use crate::position::Position;

/// The line for the next move, after one for each strike if `explain` is set.
pub fn lines(game: &Game, explain: bool, deadline: Deadline) -> Result<String, Failure> {
    let position = game.position()?;
    let coach = match advised_coach(game, deadline)? {
        None if is_lost_game(game, deadline)? => {
            let clues = Clues { queens: Vec::new(), ..game.clues.clone() };
            advised_coach(&Game::new(clues, position.queens().collect()), deadline)?
        }
        coach => coach,
    };
    let mut job = coach.ok_or_else(|| Failure::unsolvable(&position))?.explain()?.with_trials();
    let mut trials = Vec::new();
    while let Some(trial) = deadline.run(&mut job)? {
        trials.push(trial);
    }
    let Some(next) = job.conclusion() else {
        return Ok("solved: the board is a solution\n".into());
    };
    let mut text = String::new();
    if explain && !next.reason.removes() {
        text.extend(trials.iter().map(|trial| describe_strike(trial, position.n())));
    }
    Ok(text + &describe_move(next, &trials, &position))
}

/// A coach that has found the next move, unless the clues leave no solution.
fn advised_coach(game: &Game, deadline: Deadline) -> Result<Option<ExactCoach<Vec<u64>>>, Failure> {
    let puzzle = game.clues.with([])?.puzzle()?;
    if puzzle.clash().is_some() {
        return Ok(None);
    }
    let workspace = vec![0; min_words(puzzle.n())];
    let mut coach = ExactCoach::new(Coach::new(&puzzle, &game.played)?, workspace)?;
    Ok(deadline.run(&mut coach)?.map(|_| coach))
}

/// For clues that leave no solution: whether they are a saved game's, so that any of its queens may
/// be the player's. They are not if the fault lies with `--block`.
fn is_lost_game(game: &Game, deadline: Deadline) -> Result<bool, Failure> {
    let Some(file) = game.file.as_ref().filter(|file| !file.queens.is_empty()) else {
        return Ok(false);
    };
    Ok(file.blocked == game.clues.blocked
        || advised_coach(&Game::new(file.clone(), Vec::new()), deadline)?.is_none())
}

fn describe_strike(trial: &Trial, n: u32) -> String {
    format!("strike {}: {}\n", Algebraic::of(trial.strike.square, n), describe_trial(trial, n))
}

fn describe_trial(Trial { strike, forced }: &Trial, n: u32) -> String {
    let line = match strike.empties {
        Line::Row(row) => format!("rank {}", n - row),
        Line::Column(column) => {
            let mut file = Vec::new();
            write_file(column, &mut file);
            format!("file {}", String::from_utf8_lossy(&file))
        }
    };
    let names: Vec<_> = forced.iter().map(|&queen| Algebraic::of(queen, n).to_string()).collect();
    match names.is_empty() {
        true => format!("a queen there leaves {line} empty"),
        false => format!("a queen there forces {} and leaves {line} empty", names.join(", ")),
    }
}

fn describe_move(Move { square, reason }: Move, trials: &[Trial], position: &Position) -> String {
    let name = |square| Algebraic::of(square, position.n());
    let has_chain = trials.iter().any(|trial| !trial.forced.is_empty());
    let why = match (reason, trials) {
        (Reason::DeadEnd, [trial]) => describe_trial(trial, position.n()),
        (Reason::StruckRow | Reason::StruckColumn, _) if has_chain => format!(
            "it is the last square in its {} once you strike each square whose queen would force \
             others until a row or column is empty",
            if reason == Reason::StruckRow { "row" } else { "column" }
        ),
        (Reason::Clash, _) => match attackers(position, square).next() {
            Some(other) => format!("the queen on {} attacks it", name(other)),
            None => "its square is blocked".into(),
        },
        _ => reason.to_string(),
    };
    format!("{} {}: {why}\n", if reason.removes() { "remove" } else { "place" }, name(square))
}
