//! Values and distances, put together from the solver's yes-or-no answers.

use super::{Answer, ProofMode, Query, Solver};
use crate::engine::Budget;
use crate::rules::{Cell, Mark, Outcome, Position};

/// The result with best play, for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    /// The opponent can force a win.
    Loss,
    /// Neither side can.
    Draw,
    /// The side to move can.
    Win,
}

impl Value {
    /// The same result for the other side.
    #[must_use]
    pub fn flipped(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }

    /// The name in JSON and in the benchmarks.
    pub fn id(value: Option<Self>) -> &'static str {
        value.map_or("unknown", |value| ["loss", "draw", "win"][value as usize])
    }
}

/// A proven value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The value for the side to move.
    pub value: Value,
    /// A move that keeps the value; none when the game is over.
    pub best: Option<Cell>,
}

/// A forced win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    /// The winner needs no more moves than this, the last included; none if time ran out first.
    pub moves: Option<usize>,
    /// The winner's first move, or the loser's most stubborn one.
    pub cell: Option<Cell>,
}

/// Whether one side can force a win, if that is known, and the proof modes that could still settle it.
struct Inquiry {
    attacker: Mark,
    modes: Vec<ProofMode>,
    answer: Option<Answer>,
}

impl Solver {
    /// Proves the value of a position, unless the budget runs out first.
    pub fn solve(&mut self, position: &Position, budget: &Budget) -> Option<Solution> {
        self.solve_within(position, budget, self.nodes(), u64::MAX)
    }

    /// As [`Self::solve`], under a budget begun at the count `begun`, in turns of at most `longest_turn` nodes.
    fn solve_within(
        &mut self,
        position: &Position,
        budget: &Budget,
        begun: u64,
        longest_turn: u64,
    ) -> Option<Solution> {
        if let Some(outcome) = position.outcome() {
            return Some(Solution {
                value: if outcome == Outcome::Draw {
                    Value::Draw
                } else {
                    Value::Loss
                },
                best: None,
            });
        }
        let mover = position.to_move();
        let mut inquiries = [mover, mover.other()].map(|attacker| Inquiry {
            attacker,
            modes: vec![ProofMode::Threats, ProofMode::Blocking, ProofMode::Full],
            answer: None,
        });
        // There is no telling which proof mode will answer soonest, so they take ever longer turns.
        let mut allowance = longest_turn.min(512);
        loop {
            for inquiry in &mut inquiries {
                self.pursue(position, inquiry, budget, begun, allowance);
                if let Some(Answer { wins: true, cell }) = inquiry.answer {
                    let value = if inquiry.attacker == mover {
                        Value::Win
                    } else {
                        Value::Loss
                    };
                    return Some(Solution {
                        value,
                        best: cell.or_else(|| natural_move(position)),
                    });
                }
            }
            if let [Some(_), Some(defence)] = inquiries.each_ref().map(|inquiry| inquiry.answer) {
                return Some(Solution {
                    value: Value::Draw,
                    best: defence.cell.or_else(|| natural_move(position)),
                });
            }
            if allowance >= longest_turn || budget.is_spent(self.nodes() - begun) {
                return None;
            }
            allowance *= 2;
        }
    }

    fn pursue(
        &mut self,
        position: &Position,
        inquiry: &mut Inquiry,
        budget: &Budget,
        begun: u64,
        allowance: u64,
    ) {
        let Inquiry {
            attacker,
            modes,
            answer,
        } = inquiry;
        let mut is_first = true;
        modes.retain(|&mode| {
            if answer.is_some() {
                return false;
            }
            // The first mode still open is the simplest and the likeliest to finish, so it gets the most nodes.
            let allowance = if is_first { allowance } else { allowance / 8 };
            let query = Query {
                attacker: *attacker,
                mode,
                within: None,
            };
            let found = self.ask_within(position, query, budget, begun, allowance);
            *answer = found.filter(|found| {
                mode == ProofMode::Full || found.wins == (mode == ProofMode::Threats)
            });
            is_first &= found.is_some();
            found.is_none()
        });
    }

    /// Proves the value of a position and of playing each cell, as far as the budget allows.
    pub(crate) fn solve_with_moves(
        &mut self,
        position: &Position,
        budget: &Budget,
    ) -> (Option<Solution>, Vec<(Cell, Option<Value>)>) {
        let mut values: Vec<_> = position.legal_moves().map(|cell| (cell, None)).collect();
        let mut solution = None;
        let begun = self.nodes();
        // In passes, so that no hard question uses up the time of the easy ones.
        let mut turn: u64 = 16;
        loop {
            let mut open = 0;
            for (cell, value) in values.iter_mut().filter(|(_, value)| value.is_none()) {
                let found = self.solve_within(&position.after(*cell), budget, begun, turn);
                *value = found.map(|found| found.value.flipped());
                open += u64::from(value.is_none());
            }
            // The position itself gets as much work as all its open moves together.
            let own_turn = turn.saturating_mul(open.max(1));
            solution = solution
                .or_else(|| best_of(&values))
                .or_else(|| self.solve_within(position, budget, begun, own_turn));
            if (open == 0 && solution.is_some()) || budget.is_spent(self.nodes() - begun) {
                return (solution, values);
            }
            turn = turn.saturating_mul(4);
        }
    }

    /// The quickest win of `attacker` in this proof mode that the budget finds.
    pub(crate) fn quickest_win(
        &mut self,
        position: &Position,
        attacker: Mark,
        mode: ProofMode,
        budget: &Budget,
    ) -> Option<Win> {
        let begun = self.nodes();
        let ask = |solver: &mut Self, within| {
            solver.ask_within(
                position,
                Query {
                    attacker,
                    mode,
                    within,
                },
                budget,
                begun,
                u64::MAX,
            )
        };
        let first = ask(self, None).filter(|answer| answer.wins)?;
        let mut win = Win {
            moves: None,
            cell: first.cell,
        };
        for moves in 0..=position.empty_count() {
            let Some(answer) = ask(self, Some(moves)) else {
                break;
            };
            // Only an answer that suits the side to move names a cell.
            win.cell = answer.cell.or(win.cell);
            if answer.wins {
                win.moves = Some(moves);
                break;
            }
        }
        Some(Win {
            cell: win.cell.or_else(|| natural_move(position)),
            ..win
        })
    }
}

/// What the values of its moves prove of a position, unless it is a loss, where the most stubborn
/// move is still to be found.
fn best_of(values: &[(Cell, Option<Value>)]) -> Option<Solution> {
    let &(cell, value) = values
        .iter()
        .min_by_key(|&&(_, value)| std::cmp::Reverse(value))?;
    let is_settled = match value? {
        Value::Win => true,
        Value::Draw => values.iter().all(|(_, value)| value.is_some()),
        Value::Loss => false,
    };
    is_settled.then_some(Solution {
        value: value?,
        best: Some(cell),
    })
}

/// For when every move has the same value: a block if there is one, else the most central cell.
pub fn natural_move(position: &Position) -> Option<Cell> {
    let central = || {
        position
            .legal_moves()
            .min_by_key(|cell| cell.distance(position.rules().grid().centre()))
    };
    position.blocks().next().or_else(central)
}
