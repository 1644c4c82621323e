//! What a player overlooked in a game against the computer, and the lessons that teach it.

use super::Victory;
use super::puzzle::Rule;
use super::puzzle::course::Topic;
use super::victory::fours_running;
use crate::engine::Strength;
use crate::game::{Game, Seats};
use crate::rules::{Cell, GameKind, Line, Mark, Outcome, Pattern, State};

/// A win by so many fours running is what the lesson on chains teaches.
const LONG_CHAIN: usize = 3;

/// A line that one move would have made, or stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Oversight {
    /// Whether it was the player's own line, and not the opponent's.
    pub is_win: bool,
    /// Of the move, among both sides'.
    pub index: usize,
    pub cell: Cell,
    pub lines: Vec<Line>,
}

/// A side's moves, each with the position before it.
fn moves_of(game: &Game, mark: Mark) -> Vec<(State, Cell)> {
    let mut position = game.start().clone();
    let mut moves = Vec::new();
    for &cell in game.played() {
        let next = position.after(cell);
        let before = std::mem::replace(&mut position, next);
        if before.to_move() == mark {
            moves.push((before, cell));
        }
    }
    moves
}

/// The person who has failed to beat the computer on the board.
fn learner(game: &Game) -> Option<Mark> {
    match (game.seats, game.position().outcome()?) {
        (Seats::Computer { human, .. }, outcome) if outcome != Outcome::Win(human) => Some(human),
        _ => None,
    }
}

fn missed_win(before: &State) -> Option<Cell> {
    match before {
        State::Line(position) => position.winning_cells(position.to_move()).next(),
        _ => before.winning_moves().next(),
    }
}

/// The one cell at which the opponent would win, if the player could have taken it and did not.
fn missed_block(before: &State, played: Cell) -> Option<Cell> {
    let block = match before {
        State::Line(position) => position.winning_cells(position.to_move().other()).next()?,
        State::ThreeMarks(_) => before.after(played).winning_moves().next()?,
        State::Misere(_) | State::Ultimate(_) => return None,
    };
    let was_possible = block != played && before.check(block).is_ok();
    (was_possible && missed_win(&before.after(block)).is_none()).then_some(block)
}

impl Oversight {
    /// The last win that the player missed, and then the last block.
    fn all(game: &Game) -> impl Iterator<Item = Self> {
        let moves = learner(game).map_or_else(Vec::new, |mark| moves_of(game, mark));
        let last = |is_win: bool| {
            let mut numbered = moves.iter().enumerate().rev();
            numbered.find_map(|(index, (before, played))| {
                let own = before.to_move();
                let (cell, mark) = if is_win {
                    (missed_win(before)?, own)
                } else {
                    (missed_block(before, *played)?, own.other())
                };
                Some(Self {
                    is_win,
                    index: 2 * index + usize::from(game.start().to_move() != own),
                    cell,
                    lines: before.lines_completed(cell, mark),
                })
            })
        };
        [last(true), last(false)].into_iter().flatten()
    }

    /// The most basic, in a game that was lost or drawn.
    pub fn of(game: &Game) -> Option<Self> {
        Self::all(game).next()
    }
}

/// The lessons that a game calls for, the most basic first.
pub fn lessons_after(game: &Game) -> Vec<Topic> {
    let Some(mark) = learner(game) else {
        return Vec::new();
    };
    let is_lost = game.outcome() != Some(Outcome::Draw);
    let mut lessons: Vec<Topic> = Oversight::all(game)
        .map(|oversight| match game.kind() {
            GameKind::Ultimate => Topic::BoardsInARow,
            GameKind::ThreeMarks => Topic::OldestGoes,
            _ if oversight.is_win => Topic::ThreeInARow,
            kind => lesson_on_blocking(kind),
        })
        .collect();
    if game.kind() == GameKind::CLASSIC {
        // The last rule that was broken is the nearest to the loss.
        let broken = moves_of(game, mark)
            .into_iter()
            .rev()
            .filter_map(broken_rule);
        let matters = |&rule: &Rule| rule != Rule::Block && (is_lost || rule == Rule::Fork);
        lessons.extend(broken.filter(matters).map(Topic::teaching));
        lessons.extend(could_have_tricked_hard(game).then_some(Topic::OppositeCorners));
    } else if is_lost {
        lessons.extend(lesson_on_the_victory(game));
    }
    lessons
}

/// Whether it is a classic draw with hard, which X beats only by the trap of opposite corners.
pub fn could_have_tricked_hard(game: &Game) -> bool {
    let against_hard = Seats::Computer {
        human: Mark::X,
        strength: Strength::HARD,
    };
    (game.kind(), game.seats, game.outcome())
        == (GameKind::CLASSIC, against_hard, Some(Outcome::Draw))
}

fn broken_rule((before, played): (State, Cell)) -> Option<Rule> {
    let State::Line(position) = before else {
        return None;
    };
    let (rule, moves) = Rule::first(&position)?;
    (!moves.contains(&played)).then_some(rule)
}

fn lesson_on_blocking(kind: GameKind) -> Topic {
    match kind.line_length() {
        ..=3 => Topic::Block,
        4 => Topic::FourInARow,
        _ => Topic::OpenThree,
    }
}

fn lesson_on_the_victory(game: &Game) -> Option<Topic> {
    Some(match (game.kind(), Victory::of(game)) {
        (GameKind::Misere, _) => Topic::Misere,
        (GameKind::ThreeMarks, Some(Victory::Freed(_))) => Topic::OldestGoes,
        (GameKind::Ultimate, _) => Topic::Sending,
        (kind, Some(Victory::Unblocked(_))) => lesson_on_blocking(kind),
        (_, Some(Victory::Fork(_, Some(_)))) if fours_running(game) > LONG_CHAIN => {
            Topic::ChainOfFours
        }
        (_, Some(Victory::Fork(_, Some(Pattern::FourThree | Pattern::DoubleFour)))) => {
            Topic::FourThree
        }
        (_, Some(Victory::Fork(_, Some(_)))) => Topic::OpenThree,
        (kind, Some(Victory::Fork(..))) if kind.line_length() == 4 => Topic::FourInARow,
        (_, Some(Victory::Fork(..))) => Topic::StopFork,
        _ => return None,
    })
}
