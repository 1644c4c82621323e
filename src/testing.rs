//! Helpers for the unit tests, and the naive search that the engine is checked against.

use std::collections::{HashMap, HashSet};

use rand::{SeedableRng, seq::IteratorRandom};

use crate::engine::{Rng, Value};
use crate::game::{Game, Seats};
use crate::rules::{Cell, GameKind, Outcome, Position, Ruleset, State};

pub fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

pub fn board(rows: usize, cols: usize, win: usize) -> Ruleset {
    Ruleset::new(rows, cols, win).unwrap()
}

pub fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

pub fn cells(names: &str) -> Vec<Cell> {
    names.split_whitespace().map(cell).collect()
}

pub fn position(rules: Ruleset, moves: &str) -> Position {
    Position::from_moves(rules, &cells(moves)).unwrap()
}

pub fn random_move(position: &Position, rng: &mut Rng) -> Cell {
    position.legal_moves().choose(rng).unwrap()
}

/// A game still going on, in which neither side can win at once, with `empty` cells left.
pub fn random_quiet_position(rules: Ruleset, empty: usize, rng: &mut Rng) -> Position {
    let mut position = Position::new(rules);
    while position.empty_count() > empty {
        let quiet = |next: &Position| {
            next.outcome().is_none() && next.winning_cells(next.to_move()).next().is_none()
        };
        let next = (0..30)
            .map(|_| position.after(random_move(&position, rng)))
            .find(quiet);
        position = next.unwrap_or_else(|| Position::new(rules));
    }
    position
}

pub fn all_positions(rules: Ruleset) -> Vec<Position> {
    reachable(Position::new(rules), code, |position| {
        position
            .legal_moves()
            .map(|cell| position.after(cell))
            .collect()
    })
}

/// Every position of a game on 3×3, by the shortest way to it.
pub fn all_states(kind: GameKind) -> Vec<State> {
    let key = |state: &State| match state {
        State::ThreeMarks(game) => format!("{:?}", game.queues()),
        _ => kind
            .grid()
            .cells()
            .map(|cell| state.mark_at(cell).map_or(".", |mark| mark.id()))
            .collect(),
    };
    reachable(State::new(kind), key, |state| {
        state.legal_moves().map(|cell| state.after(cell)).collect()
    })
}

/// A breadth-first walk, in which positions with the same key count once.
fn reachable<T, K: Eq + std::hash::Hash>(
    start: T,
    key: impl Fn(&T) -> K,
    children: impl Fn(&T) -> Vec<T>,
) -> Vec<T> {
    let mut all = vec![start];
    let mut seen = HashSet::new();
    let mut next = 0;
    while let Some(found) = all.get(next).map(&children) {
        all.extend(found.into_iter().filter(|child| seen.insert(key(child))));
        next += 1;
    }
    all
}

pub fn random_state_move(state: &State, rng: &mut Rng) -> Cell {
    state.legal_moves().choose(rng).unwrap()
}

/// A game of ultimate that is still going on, with at most this many cells left to play.
pub fn ultimate_endgame(open: u32, rng: &mut Rng) -> State {
    let mut state = State::new(GameKind::Ultimate);
    while matches!(&state, State::Ultimate(game) if crate::engine::ultimate::open_cells(game) > open)
    {
        state = state.after(random_state_move(&state, rng));
        if state.outcome().is_some() {
            state = State::new(GameKind::Ultimate);
        }
    }
    state
}

fn code(position: &Position) -> [u128; 2] {
    let mut code = [0; 2];
    for (cell, mark) in position.marks() {
        code[mark as usize] |= 1 << position.rules().index(cell);
    }
    code
}

/// Plain minimax with a memo and no pruning, for one board of at most 128 cells.
#[derive(Default)]
pub struct Naive(HashMap<[u128; 2], i32>);

impl Naive {
    /// For the side to move: 0 for a draw, else ±(1000 − the number of marks still to be placed).
    pub fn score(&mut self, position: &Position) -> i32 {
        self.score_by(position, code(position))
    }

    /// The code is handed down, since working it out at each node took most of the time.
    fn score_by(&mut self, position: &Position, code: [u128; 2]) -> i32 {
        match position.outcome() {
            Some(Outcome::Draw) => return 0,
            Some(Outcome::Win(_)) => return -1000,
            None => {}
        }
        if let Some(&score) = self.0.get(&code) {
            return score;
        }
        let score = position
            .legal_moves()
            .map(|cell| {
                let mut next = code;
                next[position.to_move() as usize] |= 1 << position.rules().index(cell);
                let reply = self.score_by(&position.after(cell), next);
                reply.signum() - reply
            })
            .max()
            .unwrap();
        self.0.insert(code, score);
        score
    }

    pub fn move_score(&mut self, position: &Position, cell: Cell) -> i32 {
        let reply = self.score(&position.after(cell));
        reply.signum() - reply
    }

    pub fn value(&mut self, position: &Position) -> Value {
        value_of(self.score(position))
    }

    pub fn move_value(&mut self, position: &Position, cell: Cell) -> Value {
        value_of(self.move_score(position, cell))
    }
}

pub fn value_of(score: i32) -> Value {
    [Value::Loss, Value::Draw, Value::Win][(score.signum() + 1) as usize]
}

/// How many moves the winner makes in a game with this [`Naive::score`].
pub fn winner_moves(score: i32) -> usize {
    (1000 - score.unsigned_abs() as usize).div_ceil(2)
}

/// A classic game after these moves.
pub fn game(seats: Seats, moves: &str) -> Game {
    let mut game = Game::new(GameKind::CLASSIC, seats);
    for cell in cells(moves) {
        game.play(cell).unwrap();
    }
    game
}

/// Settings under which a property test tries the same cases every time.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// A game as X against the computer, whose result was declared.
pub fn declared(
    kind: GameKind,
    strength: crate::engine::Strength,
    outcome: crate::rules::Outcome,
    is_aided: bool,
) -> Game {
    let human = crate::rules::Mark::X;
    let mut game = Game::new(kind, Seats::Computer { human, strength });
    game.scoring.used_hints = is_aided;
    let how = crate::game::How::Declared;
    game.end(crate::game::Ending { outcome, how });
    game
}

/// The settings of a home that has this file.
pub fn settings(file: &str) -> crate::store::Settings {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings.toml"), file).unwrap();
    let folders = crate::store::Folders::under(home.path());
    crate::store::Store::new(Some(folders)).settings().unwrap()
}
