//! The time, memory, threads and rule that a manager sets with `INFO`.

use std::time::{Duration, Instant};

use crate::engine::{Budget, Limit, Stop};
use crate::rules::Ruleset;

/// Kept back from each move for the reply to reach the manager, beside a part of the time itself.
const RESERVE_MS: i64 = 12;
/// A move may take this part of the time left in the game.
const MOVES_TO_PLAN_FOR: i64 = 15;
/// What the program takes beside its two tables.
const FIXED_BYTES: i64 = 12 << 20;
const MAX_TABLE_BYTES: i64 = 128 << 20;
const MAX_THREADS: i64 = 256;
/// The bits of `INFO rule`.
const EXACT: i64 = 1;
const RENJU: i64 = 4;

pub struct MatchInfo {
    turn_ms: i64,
    match_ms: i64,
    left_ms: Option<i64>,
    memory: i64,
    threads: usize,
    rule: i64,
    max_nodes: i64,
    max_depth: Option<u32>,
    /// A bad value, kept until a move is asked for because `INFO` has no reply.
    complaint: Option<String>,
}

impl MatchInfo {
    pub fn new(threads: usize, rules: Ruleset) -> Self {
        Self {
            turn_ms: 1000,
            match_ms: 0,
            left_ms: None,
            memory: 0,
            threads,
            rule: if rules.is_renju() {
                RENJU
            } else {
                rules.is_exact().into()
            },
            max_nodes: 0,
            max_depth: None,
            complaint: None,
        }
    }

    pub fn set(&mut self, key: &str, value: &str) {
        match (key, whole_number(value)) {
            ("timeout_turn", Some(ms)) => self.turn_ms = ms,
            ("timeout_match", Some(ms)) => self.match_ms = ms,
            ("time_left", Some(ms)) => self.left_ms = Some(ms),
            ("max_memory", Some(bytes)) => self.memory = bytes,
            ("thread_num", Some(threads)) => self.threads = threads.clamp(1, MAX_THREADS) as usize,
            ("rule", Some(rule)) => self.rule = rule,
            ("max_depth", Some(depth)) => {
                self.max_depth = u32::try_from(depth).ok().filter(|&depth| depth > 0)
            }
            ("max_node", Some(nodes)) => self.max_nodes = nodes,
            (
                "timeout_turn" | "timeout_match" | "time_left" | "max_memory" | "thread_num"
                | "rule",
                None,
            ) => {
                self.complaint = Some(format!("INFO {key} needs a number"));
            }
            _ => {}
        }
    }

    /// The manager's rule on a board of this size and win length.
    pub fn rules(&self, board: Ruleset) -> Ruleset {
        if self.rule & RENJU != 0 && board == Ruleset::GOMOKU {
            Ruleset::RENJU
        } else {
            board.with_exact(self.rule & EXACT != 0)
        }
    }

    /// Why no move can be made on these terms, if none can.
    pub fn check(&mut self, rules: Ruleset) -> Result<(), String> {
        match self.complaint.take() {
            Some(complaint) => Err(complaint),
            None if matches!(self.rule, 0 | EXACT) => Ok(()),
            None if self.rule & !EXACT == RENJU && rules.is_renju() => Ok(()),
            None if self.rule & !EXACT == RENJU => {
                Err("renju is five in a row on 15x15 only".into())
            }
            None => Err(format!(
                "rule {} is not supported: only 0 (five or more), 1 (exactly five) and 4 (renju) are",
                self.rule
            )),
        }
    }

    pub fn new_game(&mut self) {
        self.left_ms = None;
    }

    fn time_left(&self) -> Option<i64> {
        self.left_ms
            .or((self.match_ms > 0).then_some(self.match_ms))
    }

    /// Runs the game's clock down, for managers that do not send `time_left`.
    pub fn charge(&mut self, spent: Duration) {
        self.left_ms = self
            .time_left()
            .map(|left| left.saturating_sub(spent.as_millis() as i64 + 1));
    }

    /// The budget of a move asked for at `asked`.
    pub fn budget(&self, asked: Instant, stop: &Stop) -> Budget {
        let allowed = self
            .turn_ms
            .min(
                self.time_left()
                    .map_or(i64::MAX, |left| left / MOVES_TO_PLAN_FOR),
            )
            .clamp(0, i32::MAX.into());
        let thinking = (allowed - allowed / 16 - RESERVE_MS).max(0);
        // Each of the two tables gets a third, because the solver's holds its old and new storage at once as it grows.
        let granted = if self.memory > 0 {
            (self.memory - FIXED_BYTES) / 3
        } else {
            MAX_TABLE_BYTES
        };

        let deadline = asked + Duration::from_millis(thinking as u64);
        let (limit, stop) = match self.max_nodes {
            ..=0 => (Limit::Until(deadline), stop.clone()),
            nodes => (Limit::Nodes(nodes as u64), stop.or_at(Some(deadline))),
        };
        Budget {
            limit,
            threads: self.threads,
            max_depth: self.max_depth,
            memory: granted.clamp(1 << 16, MAX_TABLE_BYTES) as usize,
            stop,
        }
    }
}

/// A fraction is rounded down, and a number too large to hold is simply very large.
pub fn whole_number(text: &str) -> Option<i64> {
    let number: f64 = text.parse().ok()?;
    number.is_finite().then_some(number as i64)
}
