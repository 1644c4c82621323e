//! The player's own mistakes as puzzles: finding them in a game, and when each is asked again.

use chrono::{Days, NaiveDate};

use super::{Puzzle, PuzzleKey, Task};
use crate::ai::{self, Reach};
use crate::engine::solver::{ProofMode, Query};
use crate::engine::{Budget, Engine, Limit, Stop};
use crate::game::{Game, Seats};
use crate::rules::{Cell, Setup, State};

/// The days until a mistake returns after each right answer. After the last it retires.
const GAPS: [u64; 4] = [1, 3, 7, 21];
/// A long game can repeat one oversight for many moves.
const MAX_PER_GAME: usize = 3;
const MAX_KEPT: usize = 300;
/// A position that takes more work than this to settle is passed over.
const NODES_PER_QUESTION: u64 = 3000;
/// The same for each move of a position that can be solved to the end.
const NODES_PER_SOLUTION: u64 = 20_000;
/// On a large board, only a win this short can be judged for every move at once.
const MAX_WIN: usize = 4;
/// A defence that more moves make is no puzzle.
const MAX_DEFENCES: usize = 12;

/// A position in which the player threw away a win or a draw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub puzzle: Puzzle,
    /// The day of the game.
    pub day: NaiveDate,
    /// How often running it has been answered rightly.
    pub rights: usize,
    /// When it is next asked; none once it has retired.
    pub due: Option<NaiveDate>,
}

/// A past game that has not been searched for mistakes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FiledGame {
    pub name: String,
    pub day: NaiveDate,
    pub game: Game,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The names of some games, and the mistakes in them.
    Searched(Vec<String>, Vec<Mistake>),
    Answered {
        key: PuzzleKey,
        is_right: bool,
        day: NaiveDate,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notebook {
    /// The latest game's first.
    pub mistakes: Vec<Mistake>,
    pub searched: Vec<String>,
}

impl Notebook {
    pub fn add(&mut self, entry: &Entry) {
        match entry {
            Entry::Searched(names, found) => {
                self.searched.extend_from_slice(names);
                for mistake in found {
                    self.note(mistake);
                }
                // Those that have retired are forgotten first.
                self.mistakes
                    .sort_by_key(|mistake| (mistake.due.is_none(), std::cmp::Reverse(mistake.day)));
                self.mistakes.truncate(MAX_KEPT);
            }
            &Entry::Answered { key, is_right, day } => {
                if let Some(mistake) = self
                    .mistakes
                    .iter_mut()
                    .find(|mistake| mistake.puzzle.key() == key)
                {
                    mistake.answer(is_right, day);
                }
            }
        }
    }

    /// A mistake that is made again on a later day starts again.
    fn note(&mut self, mistake: &Mistake) {
        let key = mistake.puzzle.key();
        match self
            .mistakes
            .iter_mut()
            .find(|known| known.puzzle.key() == key)
        {
            Some(known) if known.day < mistake.day => known.clone_from(mistake),
            Some(_) => {}
            None => self.mistakes.push(mistake.clone()),
        }
    }

    pub fn due(&self, today: NaiveDate) -> impl Iterator<Item = &Mistake> {
        self.mistakes
            .iter()
            .filter(move |mistake| mistake.due.is_some_and(|due| due <= today))
    }

    /// The first day on which any is asked.
    pub fn next_due(&self) -> Option<NaiveDate> {
        self.mistakes.iter().filter_map(|mistake| mistake.due).min()
    }
}

impl Mistake {
    pub fn answer(&mut self, is_right: bool, day: NaiveDate) {
        let gap = GAPS.get(if is_right { self.rights } else { 0 });
        self.rights = if is_right {
            self.rights.saturating_add(1)
        } else {
            0
        };
        self.due = gap.and_then(|&gap| day.checked_add_days(Days::new(gap)));
    }
}

/// Searches some games; none if it was stopped. Work is counted in nodes, so the result repeats.
pub fn search(games: &[FiledGame], stop: &Stop) -> Option<Entry> {
    let budget = Budget {
        stop: stop.clone(),
        ..Budget::new(Limit::Nodes(NODES_PER_QUESTION))
    };
    let mut engine = Engine::default();
    let mut found = Vec::new();
    for FiledGame { day, game, .. } in games {
        // At one keyboard there is no telling which of the two is practising.
        let own = (0..game.played().len())
            .filter(|&index| game.seats != Seats::TwoPlayers && game.is_human(game.mover(index)));
        let puzzles = own.rev().filter_map(|index| {
            let reached = game.start().after_all(&game.played()[..index]);
            // A puzzle has no history, which in three marks can change the value.
            let position = Setup::of(&reached).state().ok()?;
            let task = task_missed(&position, game.played()[index], &mut engine, &budget)?;
            Some(Puzzle { position, task })
        });
        found.extend(puzzles.take(MAX_PER_GAME).map(|puzzle| Mistake {
            puzzle,
            day: *day,
            rights: 0,
            due: Some(*day),
        }));
    }
    let names = games.iter().map(|filed| filed.name.clone()).collect();
    (!stop.is_raised()).then_some(Entry::Searched(names, found))
}

/// The task that a move is proved to have failed, if every other move can be judged too.
fn task_missed(
    position: &State,
    played: Cell,
    engine: &mut Engine,
    budget: &Budget,
) -> Option<Task> {
    let after = position.after(played);
    let reach = ai::prover(position).reach();
    if reach != Reach::Open {
        let limit = if reach == Reach::Instant {
            Limit::None
        } else {
            Limit::Nodes(NODES_PER_SOLUTION)
        };
        let solving = budget.with_limit(limit);
        let mut value = |state: &State| ai::solve(engine, state, &solving).map(|found| found.value);
        if let Some((had, has)) =
            value(position).and_then(|had| Some((had, value(&after)?.flipped())))
        {
            if has >= had {
                return None;
            }
            if position
                .legal_moves()
                .all(|cell| value(&position.after(cell)).is_some())
            {
                return Some(Task::Keep(had));
            }
        }
    }
    let own = position.to_move();
    let mut forces = |state: &State, attacker, mode, within| {
        let query = Query {
            attacker,
            mode,
            within,
        };
        ai::ask(engine, state, query, budget).map(|answer| answer.wins)
    };
    if forces(position, own, ProofMode::Threats, Some(MAX_WIN))? {
        if forces(&after, own, ProofMode::Threats, None)? {
            return None;
        }
        for moves in 1..=MAX_WIN {
            if forces(position, own, ProofMode::Full, Some(moves))? {
                return Some(Task::WinIn(moves));
            }
        }
        return None;
    }
    if !forces(&after, own.other(), ProofMode::Threats, Some(MAX_WIN))? {
        return None;
    }
    let mut defences = 0;
    for cell in position.legal_moves() {
        defences += usize::from(!forces(
            &position.after(cell),
            own.other(),
            ProofMode::Threats,
            None,
        )?);
        if defences > MAX_DEFENCES {
            return None;
        }
    }
    (defences > 0).then_some(Task::Defend)
}
