//! Five in a row on a large board, where only a win by threats is likely to have a proof.

use super::Exact;
use crate::ai::{Analyst, Fault, Reach, Reason};
use crate::engine::evaluation::{Assessment, Evaluation};
use crate::engine::search::{Goal, SearchResult};
use crate::engine::solver::{Answer, ProofMode, Query, Solution};
use crate::engine::vct::{Attack, ThreatWin, VctSolver};
use crate::engine::{Budget, Engine, Level, Limit, Value};
use crate::rules::{Cell, Line, Mark, Position, State};

/// Enough to find a win by fours again, or a win that is remembered, when no time is left.
const GLANCE_NODES: u64 = 200;
/// Enough to find a win of a few moves.
const SHORT_WIN_NODES: u64 = 5000;

/// Proves with the solver of wins by threats, and plays and explains as [`Exact`] does.
pub struct Threats<'a>(pub &'a Position);

impl<'a> Threats<'a> {
    /// None unless this is the position's analyst.
    pub fn of(state: &'a State) -> Option<Self> {
        match state {
            State::Line(position) if VctSolver::suits(position) => Some(Self(position)),
            _ => None,
        }
    }

    fn value(&self, win: ThreatWin) -> Value {
        if win.winner == self.0.to_move() {
            Value::Win
        } else {
            Value::Loss
        }
    }

    pub fn assessment(&self, win: ThreatWin) -> Assessment {
        Assessment {
            evaluation: Evaluation::decided(self.value(win), win.moves),
            best: Some(win.cell),
        }
    }

    /// The moves to the end of either side's win, read from its proof.
    pub fn whole_win(&self, engine: &mut Engine, budget: &Budget) -> Option<Vec<Cell>> {
        let glance = Budget {
            memory: budget.memory,
            ..Budget::new(Limit::Nodes(GLANCE_NODES))
        };
        let win = [&glance, budget]
            .into_iter()
            .find_map(|budget| engine.vct.decide(self.0, budget).win())?;
        Some(engine.vct.line(self.0, win, budget.memory))
    }

    /// The same for a win that has just been proved. It is first shortened with as much work as the
    /// proof took, so that an easy problem gets its whole answer at once.
    pub fn short_whole_win(&self, engine: &mut Engine, budget: &Budget) -> Option<Vec<Cell>> {
        let nodes = engine.vct.nodes().max(GLANCE_NODES);
        self.prove(engine, &budget.by_stop().with_limit(Limit::Nodes(nodes)));
        self.whole_win(engine, budget)
            .filter(|line| !line.is_empty())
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

impl Analyst for Threats<'_> {
    fn reach(&self) -> Reach {
        Reach::Open
    }

    fn prove(&self, engine: &mut Engine, budget: &Budget) -> Option<Assessment> {
        let win = engine.vct.decide(self.0, budget).win()?;
        Some(self.assessment(engine.vct.shorten(self.0, win, budget)))
    }

    /// The exact solver has its turns too, since it alone can prove a draw.
    fn solve(&self, engine: &mut Engine, budget: &Budget) -> Option<Solution> {
        [(0.3, 0.03), (1.0, 1.0)]
            .into_iter()
            .find_map(|(for_threats, for_exact)| {
                match engine.vct.decide(self.0, &budget.share(for_threats)) {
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

    fn proof_nodes(&self, search_nodes: u64) -> u64 {
        search_nodes / 6
    }

    fn candidates(&self, engine: &mut Engine, level: Level, budget: &Budget) -> Vec<Cell> {
        Exact(self.0).candidates(engine, level, budget)
    }

    fn search(&self, engine: &mut Engine, goal: Goal, budget: &Budget) -> SearchResult {
        Exact(self.0).search(engine, goal, budget)
    }

    fn principal_variation(&self, engine: &Engine, first: Cell) -> Vec<Cell> {
        Exact(self.0).principal_variation(engine, first)
    }

    fn explain(&self, cell: Cell, evaluation: Evaluation) -> (Reason, Vec<Line>) {
        Exact(self.0).explain(cell, evaluation)
    }

    fn fault(&self, played: Cell) -> Option<Fault> {
        Exact(self.0).fault(played)
    }
}
