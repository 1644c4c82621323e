//! The slow work that sessions ask for.

use std::time::{Duration, Instant};

use rand::SeedableRng;

use crate::ai::{self, MASTER_TIME, Reach, swap2};
use crate::coach::puzzle::mistakes::{self, Entry, FiledGame};
use crate::coach::puzzle::{Puzzle, PuzzleRequest, Response};
use crate::coach::{self, Analysis, Effort, Hint, MoveValues, Review, Variation};
use crate::engine::{Budget, Engine, Limit, Rng, Stop, Strength, Value, all_cores};
use crate::game::Game;
use crate::game::swap2::Decision;
use crate::rules::{Cell, GameKind, Mark, Ruleset, State};

/// Enough for nine cells. The solver's table would otherwise grow with every question asked.
const INSTANT_MEMORY: usize = 64 << 10;
/// The work, in nodes of the search, for saying who wins a game with perfect play. It is not a
/// time, so that every machine says the same.
const PERFECT_PLAY_NODES: u64 = 300_000;
/// How long a forced win is looked for.
const WIN_SEARCH_TIME: Duration = Duration::from_secs(10);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Job {
    Move {
        position: State,
        strength: Strength,
        seed: u64,
        /// What the clock allows.
        time: Option<Duration>,
    },
    /// The first marks of swap2.
    Opening {
        rules: Ruleset,
        seed: u64,
        time: Option<Duration>,
    },
    /// The side to take in swap2.
    Side {
        position: State,
        time: Option<Duration>,
    },
    /// Against this level, or a person.
    Hint(State, Option<Strength>),
    Values(State),
    /// What perfect play gives X.
    PerfectPlay(GameKind),
    Review(Review),
    /// Analyses a position until it is stopped.
    Analysis(State),
    Win(State),
    MakePuzzle(PuzzleRequest),
    /// Readies a puzzle that is already made.
    Pose(Puzzle),
    Response {
        puzzle: Puzzle,
        cell: Cell,
        seed: u64,
    },
    Solution(Puzzle),
    Mistakes(Vec<FiledGame>),
}

/// What the computer does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ComputerAction {
    Moves(Cell),
    /// The three marks that open swap2: X, O and X.
    Opens([Cell; 3]),
    Takes(Mark),
}

impl ComputerAction {
    /// None if it does not fit the game.
    pub(super) fn carry_out(self, game: &mut Game) -> Option<()> {
        match self {
            Self::Moves(cell) => game.play(cell).ok(),
            Self::Opens(cells) => {
                game.cut_to(0);
                cells.into_iter().try_for_each(|cell| game.play(cell).ok())
            }
            Self::Takes(mark) => game.decide(Decision::Take(mark)).ok(),
        }
    }
}

/// Each is named after the job that it answers.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "only a few exist at a time")]
pub enum Reply {
    /// It also answers the jobs of swap2.
    Move(ComputerAction),
    Solution(Cell),
    Hint(Hint),
    Values(MoveValues),
    /// No better values will follow.
    ValuesSettled,
    /// What perfect play gives X; none if a little work did not prove it.
    PerfectPlay(GameKind, Option<Value>),
    Review(Review),
    Analysis(Analysis),
    Win(Option<Variation>),
    /// A puzzle, and where its cursor starts.
    Puzzle(Box<Puzzle>, Option<Cell>),
    Response(Response),
    Mistakes(Entry),
}

impl Job {
    /// The job that answers the computer's turn. With the number of the move, `game_seed` fixes the
    /// answer however often it is asked.
    pub(super) fn computer_turn(
        game: &Game,
        strength: Strength,
        game_seed: u64,
        time: Option<Duration>,
    ) -> Self {
        let position = game.position().clone();
        let seed = game_seed.wrapping_add((game.played().len() as u64) << 32);
        match game.stage() {
            None => Self::Move {
                position,
                strength,
                seed,
                time,
            },
            Some(stage) if stage.decisions().is_empty() => Self::Opening {
                rules: game.kind().ruleset().unwrap_or_default(),
                seed,
                time,
            },
            Some(_) => Self::Side { position, time },
        }
    }

    /// Whether the job takes so little time that it is better waited for than shown as under way.
    pub fn is_instant(&self) -> bool {
        let is_instant = |position: &State| ai::prover(position).reach() == Reach::Instant;
        match self {
            Self::Move { strength, .. } if *strength <= Strength::HARD => true,
            Self::Opening { .. } | Self::Side { .. } | Self::Mistakes(_) => false,
            Self::Move { position, .. }
            | Self::Hint(position, _)
            | Self::Values(position)
            | Self::Analysis(position)
            | Self::Win(position) => is_instant(position),
            Self::Response { puzzle, .. } | Self::Solution(puzzle) | Self::Pose(puzzle) => {
                is_instant(&puzzle.position)
            }
            Self::Review(review) => is_instant(&review.record().start),
            Self::PerfectPlay(kind) => is_instant(&State::new(*kind)),
            Self::MakePuzzle(request) => request
                .choices
                .iter()
                .all(|choice| is_instant(&State::new(choice.game))),
        }
    }

    /// What the clock allows for it.
    fn time(&self) -> Option<Duration> {
        match self {
            Self::Move { time, .. } | Self::Opening { time, .. } | Self::Side { time, .. } => *time,
            _ => None,
        }
    }

    /// Does the work, replying as results come. A stopped job may not reply at all.
    pub fn run(self, engine: &mut Engine, stop: Stop, reply: &mut dyn FnMut(Reply)) {
        let threads = if self.is_instant() { 1 } else { all_cores() };
        let mut timed = Budget {
            threads,
            stop: stop.or_at(self.time().map(|time| Instant::now() + time)),
            ..Budget::new(Limit::time(
                self.time()
                    .map_or(MASTER_TIME, |time| time.min(MASTER_TIME)),
            ))
        };
        if self.is_instant() && !matches!(self, Self::Move { .. }) {
            timed.memory = INSTANT_MEMORY;
        }
        let untimed = timed.with_limit(Limit::None);
        let last = match self {
            Self::Move {
                position,
                strength,
                seed,
                ..
            } => ai::choose_move(
                engine,
                &position,
                strength,
                &mut Rng::seed_from_u64(seed),
                &timed,
            )
            .map(|cell| Reply::Move(ComputerAction::Moves(cell))),
            Self::Opening { rules, seed, .. } => {
                let cells = swap2::level_opening(rules, &mut Rng::seed_from_u64(seed), &timed);
                Some(Reply::Move(ComputerAction::Opens(cells)))
            }
            Self::Side { position, .. } => match position {
                State::Line(position) => Some(Reply::Move(ComputerAction::Takes(
                    swap2::better_side(&position, &timed),
                ))),
                _ => None,
            },
            Self::Hint(position, strength) => {
                coach::hint(engine, &position, strength, &timed).map(Reply::Hint)
            }
            Self::Values(position) => {
                coach::move_values(engine, &position, &untimed, &mut |values| {
                    reply(Reply::Values(values))
                });
                Some(Reply::ValuesSettled)
            }
            Self::PerfectPlay(kind) => {
                let start = State::new(kind);
                let nodes = ai::prover(&start).proof_nodes(PERFECT_PLAY_NODES);
                // Five in a row on a large board takes far more to prove than any player would wait.
                let is_hopeless = kind.has_strengths() && kind.line_length() >= 5;
                let budget = timed.with_limit(Limit::Nodes(nodes));
                let found = (!is_hopeless)
                    .then(|| ai::solve(engine, &start, &budget))
                    .flatten();
                Some(Reply::PerfectPlay(kind, found.map(|found| found.value)))
            }
            Self::Review(mut review) => {
                review.complete(engine, &untimed, Effort::default(), &mut |review| {
                    reply(Reply::Review(review.clone()))
                });
                None
            }
            Self::Analysis(position) => {
                coach::think(engine, &position, &untimed, &mut |analysis| {
                    reply(Reply::Analysis(analysis))
                });
                None
            }
            Self::Win(position) => Some(Reply::Win(coach::forced_win(
                engine,
                &position,
                &timed.with_limit(Limit::time(WIN_SEARCH_TIME)),
            ))),
            Self::MakePuzzle(request) => request
                .fill(&timed.stop)
                .map(|puzzle| posed(puzzle, engine, &untimed)),
            Self::Pose(puzzle) => Some(posed(puzzle, engine, &untimed)),
            Self::Response { puzzle, cell, seed } => puzzle
                .respond(cell, engine, &mut Rng::seed_from_u64(seed), &untimed)
                .map(Reply::Response),
            Self::Mistakes(games) => mistakes::search(&games, &timed.stop).map(Reply::Mistakes),
            Self::Solution(puzzle) => puzzle.solution(engine, &untimed).map(Reply::Solution),
        };
        if let Some(last) = last {
            reply(last);
        }
    }
}

fn posed(puzzle: Puzzle, engine: &mut Engine, budget: &Budget) -> Reply {
    let cursor = puzzle.first_cursor(engine, &budget.with_threads(1));
    Reply::Puzzle(Box::new(puzzle), cursor)
}
