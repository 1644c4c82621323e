//! The statistics file: totals only, so that its size does not grow with the games played.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::lock::Lock;
use super::players::is_same_name;
use super::{Problem, disk};
use crate::coach;
use crate::engine::{Level, Strength};
use crate::formats::{BoardChoice, Cause, ReadError};
use crate::game::{Game, Seats};
use crate::rules::{Choice, GameKind, Outcome, Ruleset, Variant};

const VERSION: u64 = 4;
/// How many counted games are remembered by name, besides any that a crash has left unfiled.
const REMEMBERED: usize = 64;
/// How many scores of two players at one keyboard are kept.
const MAX_PAIRS: usize = 200;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Tally {
    /// Counts a game for the player of `own`.
    pub fn add(&mut self, outcome: Outcome, own: crate::rules::Mark) {
        let count = match outcome {
            Outcome::Win(winner) if winner == own => &mut self.wins,
            Outcome::Win(_) => &mut self.losses,
            Outcome::Draw => &mut self.draws,
        };
        *count = count.saturating_add(1);
    }

    pub fn counts(self) -> [u64; 3] {
        [self.wins, self.draws, self.losses].map(u64::from)
    }
}

/// The score of two players at one keyboard in one game, as the first of them sees it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pair {
    pub game: GameKind,
    pub names: [String; 2],
    pub tally: Tally,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPair {
    game: String,
    names: [String; 2],
    score: Tally,
}

impl Pair {
    /// Its score as the first of these names sees it, if they are its players in this game.
    fn tally_of(&self, game: GameKind, [first, second]: &[String; 2]) -> Option<Tally> {
        let are = |a, b| {
            self.game == game && is_same_name(&self.names[0], a) && is_same_name(&self.names[1], b)
        };
        let Tally {
            wins,
            draws,
            losses,
        } = self.tally;
        if are(first, second) {
            Some(self.tally)
        } else {
            are(second, first).then_some(Tally {
                wins: losses,
                draws,
                losses: wins,
            })
        }
    }
}

/// The results on one board at one level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatsRow {
    pub game: GameKind,
    pub strength: Strength,
    pub unaided: Tally,
    /// Games with hints or undo.
    pub aided: Tally,
    /// Unaided wins in a row, now and at best.
    pub streak: u32,
    pub best_streak: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// The rows, in order of board and then level.
    pub rows: Vec<StatsRow>,
    pub puzzles_solved: u32,
    /// The last to play first.
    pub pairs: Vec<Pair>,
    counted: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRow {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
    rows: usize,
    cols: usize,
    win: usize,
    exact: bool,
    /// The named level at or below the strength.
    level: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    strength: Option<u8>,
    unaided: Tally,
    aided: Tally,
    streak: u32,
    best_streak: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u64,
    puzzles_solved: u32,
    results: Vec<StoredRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pairs: Vec<StoredPair>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    counted: Vec<String>,
}

impl Stats {
    /// Counts a finished game against the computer, once however often it is offered. A game
    /// that `may_return` is not forgotten, however many are counted after it.
    pub(super) fn count(&mut self, name: &str, game: &Game, may_return: impl Fn(&str) -> bool) {
        if self.counted.iter().any(|counted| counted == name) || !self.add(game) {
            return;
        }
        self.counted.insert(0, name.to_owned());
        let older = self.counted.split_off(self.counted.len().min(REMEMBERED));
        self.counted
            .extend(older.into_iter().filter(|name| may_return(name)));
    }

    /// Adds a game to its row. Returns whether it is a finished game against the computer.
    pub fn add(&mut self, game: &Game) -> bool {
        let (Seats::Computer { human, .. }, Some(strength), Some(outcome)) =
            (game.seats, game.counted_level(), game.outcome())
        else {
            return false;
        };
        let kind = game.kind();
        let index = self
            .rows
            .binary_search_by_key(&(kind, strength), |row| (row.game, row.strength))
            .unwrap_or_else(|index| {
                let nothing = Tally::default();
                self.rows.insert(
                    index,
                    StatsRow {
                        game: kind,
                        strength,
                        unaided: nothing,
                        aided: nothing,
                        streak: 0,
                        best_streak: 0,
                    },
                );
                index
            });
        let row = &mut self.rows[index];
        let aided = game.scoring.is_aided();
        if aided {
            &mut row.aided
        } else {
            &mut row.unaided
        }
        .add(outcome, human);
        row.streak = if outcome == Outcome::Win(human) {
            row.streak.saturating_add(u32::from(!aided))
        } else {
            0
        };
        row.best_streak = row.best_streak.max(row.streak);
        true
    }

    pub fn score_of(&self, game: GameKind, names: &[String; 2]) -> Tally {
        self.pairs
            .iter()
            .find_map(|pair| pair.tally_of(game, names))
            .unwrap_or_default()
    }

    /// Adds some results of two players to their score.
    pub fn add_pair(&mut self, mut pair: Pair) {
        let Tally {
            wins,
            draws,
            losses,
        } = self.score_of(pair.game, &pair.names);
        pair.tally = Tally {
            wins: wins.saturating_add(pair.tally.wins),
            draws: draws.saturating_add(pair.tally.draws),
            losses: losses.saturating_add(pair.tally.losses),
        };
        self.pairs
            .retain(|other| other.tally_of(pair.game, &pair.names).is_none());
        self.pairs.insert(0, pair);
        self.pairs.truncate(MAX_PAIRS);
    }

    pub fn unaided(&self, kind: GameKind, strength: Strength) -> Tally {
        let row = self
            .rows
            .iter()
            .find(|row| (row.game, row.strength) == (kind, strength));
        row.map(|row| row.unaided).unwrap_or_default()
    }

    /// The run of wins that a game would add to.
    fn streak_mut(&mut self, game: &Game) -> Option<&mut u32> {
        let key = (game.kind(), game.counted_level()?);
        let row = self
            .rows
            .iter_mut()
            .find(|row| (row.game, row.strength) == key)?;
        Some(&mut row.streak)
    }

    /// The games that have a result, each once.
    pub fn games(&self) -> impl Iterator<Item = GameKind> {
        self.rows
            .chunk_by(|a, b| a.game == b.game)
            .map(|rows| rows[0].game)
    }

    pub(super) fn parse(text: &str) -> Result<Self, ReadError> {
        let stored: Stored = super::parse_json(text, VERSION)?;
        let check = |row: StoredRow| -> Result<StatsRow, Cause> {
            let board = Ruleset::new(row.rows, row.cols, row.win)
                .map_err(Cause::Board)?
                .with_exact(row.exact);
            let level =
                Level::from_id(&row.level).ok_or_else(|| Cause::bad_value("level", &row.level))?;
            let strength = match row.strength {
                Some(strength) => Strength::new(strength)
                    .ok_or_else(|| Cause::bad_value("strength", &strength.to_string()))?,
                None => level.into(),
            };
            let variant = match &row.variant {
                Some(name) => {
                    Variant::from_id(name).ok_or_else(|| Cause::bad_value("variant", name))?
                }
                None => Variant::Standard,
            };
            Ok(StatsRow {
                game: variant.on(board),
                strength,
                unaided: row.unaided,
                aided: row.aided,
                streak: row.streak,
                best_streak: row.best_streak,
            })
        };
        let mut rows: Vec<StatsRow> = stored
            .results
            .into_iter()
            .map(check)
            .collect::<Result<_, _>>()?;
        rows.sort_unstable_by_key(|row| (row.game, row.strength));
        let pair = |pair: StoredPair| -> Result<Pair, Cause> {
            Ok(Pair {
                game: BoardChoice::game_of_key(&pair.game)
                    .ok_or_else(|| Cause::bad_value("game", &pair.game))?,
                names: pair.names,
                tally: pair.score,
            })
        };
        Ok(Self {
            rows,
            pairs: stored
                .pairs
                .into_iter()
                .map(pair)
                .collect::<Result<_, _>>()?,
            puzzles_solved: stored.puzzles_solved,
            counted: stored.counted,
        })
    }

    fn stored(&self) -> Stored {
        let store = |row: &StatsRow| StoredRow {
            variant: row
                .game
                .board()
                .is_none()
                .then(|| row.game.variant().id().into()),
            rows: row.game.grid().rows(),
            cols: row.game.grid().cols(),
            win: row.game.line_length(),
            exact: row.game.is_exact(),
            level: row.strength.level().id().into(),
            strength: (!row.strength.is_named()).then(|| row.strength.number()),
            unaided: row.unaided,
            aided: row.aided,
            streak: row.streak,
            best_streak: row.best_streak,
        };
        let pair = |pair: &Pair| StoredPair {
            game: pair.game.key(),
            names: pair.names.clone(),
            score: pair.tally,
        };
        Stored {
            version: VERSION,
            pairs: self.pairs.iter().map(pair).collect(),
            puzzles_solved: self.puzzles_solved,
            results: self.rows.iter().map(store).collect(),
            counted: self.counted.clone(),
        }
    }

    /// What `noughts stats --json` prints.
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({ "puzzles_solved": self.puzzles_solved, "results": self.stored().results })
    }
}

/// Changes the file under its lock, unless it is damaged or too new.
pub fn update(path: &Path, change: impl FnOnce(&mut Stats)) -> Result<Stats, Problem> {
    let _lock = Lock::take(path)?;
    let mut stats = disk::read(path, disk::SMALL, Stats::parse)?.unwrap_or_default();
    change(&mut stats);
    super::write_json(path, &stats.stored()).map(|()| stats)
}

/// A game that is given up has no result, but if it was lost it ends a run of wins. Returns whether it did.
pub fn end_run_if_lost(path: &Path, game: &Game) -> Result<bool, Problem> {
    let Seats::Computer { human, .. } = game.seats else {
        return Ok(false);
    };
    let mut stats = disk::read(path, disk::SMALL, Stats::parse)?.unwrap_or_default();
    let ends_a_run = game.scoring.counts()
        && stats.streak_mut(game).is_some_and(|streak| *streak > 0)
        && coach::is_lost(game.position(), human);
    if ends_a_run {
        update(path, |stats| {
            if let Some(streak) = stats.streak_mut(game) {
                *streak = 0;
            }
        })?;
    }
    Ok(ends_a_run)
}
