//! Five in a row on a large board, where only a win by threats is likely to have a proof.

use super::Exact;
use crate::ai::{Attempt, ProvedPlay, Prover, Reach};
use crate::engine::evaluation::{Assessment, Evaluation};
use crate::engine::solver::{Answer, ProofMode, Query, Solution};
use crate::engine::vct::{Attack, ThreatWin, Turns, VctSolver};
use crate::engine::{Budget, Engine, Limit, Value};
use crate::rules::{Cell, Mark, Position};

/// A verdict's tree may grow to this, so that for its first seconds it is never cut back, which
/// would send the search another way than that of `solve`.
const VERDICT_BYTES: usize = 256 << 20;
/// Enough to find a win by fours again, or a win that is remembered, when no time is left.
const GLANCE_NODES: u64 = 200;
/// Enough to find a win of a few moves.
const SHORT_WIN_NODES: u64 = 5000;

pub struct Threats<'a>(pub &'a Position);

impl Threats<'_> {
    fn value(&self, win: ThreatWin) -> Value {
        if win.winner == self.0.to_move() {
            Value::Win
        } else {
            Value::Loss
        }
    }

    fn assessment(&self, win: ThreatWin) -> Assessment {
        Assessment {
            evaluation: Evaluation::decided(self.value(win), win.moves),
            best: Some(win.cell),
        }
    }

    /// Reads the line of a win from its proof, which only this solver has.
    fn attempt(&self, solver: &mut VctSolver, attack: Attack, budget: &Budget) -> Attempt {
        match attack {
            Attack::Wins(win) => Attempt::Proves(ProvedPlay {
                assessment: self.assessment(win),
                line: solver.line(self.0, win, budget.memory),
            }),
            Attack::Fails => Attempt::Fails,
            Attack::Unsettled => Attempt::Unsettled,
        }
    }

    /// The same for the shortest win that is found. Only the time can cut that short.
    fn shortened(&self, solver: &mut VctSolver, attack: Attack, budget: &Budget) -> Attempt {
        let unlimited = budget.by_stop().with_limit(Limit::None);
        let shorter = attack
            .win()
            .map(|win| solver.shorten(self.0, win, &unlimited));
        self.attempt(solver, shorter.map_or(attack, Attack::Wins), budget)
    }

    /// A win that is remembered, or quickly found again, even when no time is left.
    fn at_a_glance(&self, solver: &mut VctSolver, budget: &Budget) -> Attack {
        let glance = Budget {
            memory: budget.memory,
            ..Budget::new(Limit::Nodes(GLANCE_NODES))
        };
        solver
            .remembered(self.0, &glance)
            .map_or_else(|| solver.decide(self.0, &glance), Attack::Wins)
    }

    /// The first move of the mover's own win.
    pub fn winning_move(&self, engine: &mut Engine, budget: &Budget) -> Option<Cell> {
        let win = engine
            .vct
            .attack(self.0, self.0.to_move(), None, budget)
            .win()?;
        Some(engine.vct.shorten(self.0, win, budget).cell)
    }

    /// In renju, tries the VCT solver first: the exact solver is slow there, since it must try every defence.
    fn short_win(&self, engine: &mut Engine, query: Query, budget: &Budget) -> Option<Answer> {
        let is_suited = self.0.rules().is_renju() && query.mode == ProofMode::Full;
        if !is_suited {
            return None;
        }
        let within = query.within?;
        let budget = budget.by_stop().with_limit(Limit::Nodes(SHORT_WIN_NODES));
        let win = engine
            .vct
            .attack(self.0, query.attacker, Some(within), &budget)
            .win()?;
        Some(Answer {
            wins: true,
            cell: (win.winner == self.0.to_move()).then_some(win.cell),
        })
    }
}

impl Prover for Threats<'_> {
    fn reach(&self) -> Reach {
        Reach::Open
    }

    fn follows_threats(&self) -> bool {
        true
    }

    fn prove(&self, engine: &mut Engine, budget: &Budget) -> Option<Assessment> {
        let win = engine.vct.decide(self.0, budget).win()?;
        Some(self.assessment(engine.vct.shorten(self.0, win, budget)))
    }

    /// The exact solver has its turns too, since it alone can prove a draw.
    fn solve(&self, engine: &mut Engine, budget: &Budget) -> Option<Solution> {
        let mut turns = Turns::of_both(self.0);
        [(0.3, 0.03), (1.0, 1.0)]
            .into_iter()
            .find_map(|(for_threats, for_exact)| {
                let pause = budget.share(for_threats);
                match engine.vct.in_turns(self.0, &mut turns, &pause, budget) {
                    Attack::Wins(win) => Some(Solution {
                        value: self.value(win),
                        best: Some(win.cell),
                    }),
                    Attack::Fails => Exact(self.0).solve(engine, budget),
                    Attack::Unsettled => Exact(self.0).solve(engine, &budget.share(for_exact)),
                }
            })
    }

    fn ask(
        &self,
        engine: &mut Engine,
        to_move: Mark,
        query: Query,
        budget: &Budget,
    ) -> Option<Answer> {
        self.short_win(engine, query, budget)
            .or_else(|| Exact(self.0).ask(engine, to_move, query, budget))
    }

    fn verdict(&self, engine: &mut Engine, budget: &Budget) -> Attempt {
        let budget = Budget {
            memory: budget.memory.max(VERDICT_BYTES),
            ..budget.clone()
        };
        engine.vct.afresh(|solver| {
            let attack = solver.decide(self.0, &budget);
            self.shortened(solver, attack, &budget)
        })
    }

    fn pursue(
        &self,
        engine: &mut Engine,
        attacker: Mark,
        expected: &[Cell],
        budget: &Budget,
    ) -> Attempt {
        let attack = engine.vct.pursue(self.0, attacker, expected, budget);
        self.attempt(&mut engine.vct, attack, budget)
    }

    fn line_of_proof(&self, engine: &mut Engine, budget: &Budget) -> Option<Vec<Cell>> {
        let solver = &mut engine.vct;
        let win = (self.at_a_glance(solver, budget).win())
            .or_else(|| solver.decide(self.0, budget).win());
        Some(win.map_or_else(Vec::new, |win| solver.line(self.0, win, budget.memory)))
    }

    fn short_line_of_proof(&self, engine: &mut Engine, budget: &Budget) -> Option<Vec<Cell>> {
        let attack = self.at_a_glance(&mut engine.vct, budget);
        Some(
            self.shortened(&mut engine.vct, attack, budget)
                .proved()?
                .line,
        )
    }

    fn proof_nodes(&self, search_nodes: u64) -> u64 {
        search_nodes / 6
    }
}
