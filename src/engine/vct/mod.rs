//! Wins by continuous threats (VCT) in five in a row.
//!
//! A threat is any move after which the attacker would win by fours, so quiet moves count. The
//! evaluation only steers the search: a win that it finds is proved.

mod priors;
mod search;
#[cfg(test)]
mod tests;
mod tree;
mod vcf;
#[cfg(any(test, feature = "internals"))]
pub mod verifier;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use self::search::{Finding, Search};
use self::tree::{ByKey, Numbers, Tree};
use self::vcf::{UNLIMITED, VcfSearch};
use super::board::{Board, Evaluator, Side};
use super::solver::natural_move;
use super::{Budget, Limit, PROVABLE_CELLS};
use crate::rules::{Cell, Mark, Position};

/// The two sides' attacks are searched in turns, of at first and at most so many nodes.
const TURN_NODES: [u64; 2] = [2048, 1 << 15];
/// Each try for a shorter win has so many nodes for each position in the tree, so that an easy
/// problem gets its whole answer at once; but no fewer and no more than the two after that.
const SHORTENING_NODES_PER_POSITION: u64 = 2;
const SHORTENING_NODES: [u64; 2] = [300, 10_000];
/// A five on the move is always seen first, so a win in two has no shorter one.
const UNSHORTENABLE: usize = 2;
/// A line is read from its proof, but its last fours are found again.
const NODES_PER_STEP: u64 = 5000;

/// A proved win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThreatWin {
    pub winner: Mark,
    /// The winner needs no more moves than this, the last included.
    pub moves: usize,
    /// The winner's first move, or the loser's most stubborn one.
    pub cell: Cell,
}

/// Whether a side wins by threats.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attack {
    Wins(ThreatWin),
    /// Every threat that was seen fails. This proves nothing of the real game.
    Fails,
    /// The budget ended first.
    Unsettled,
}

impl Attack {
    pub fn win(self) -> Option<ThreatWin> {
        match self {
            Self::Wins(win) => Some(win),
            Self::Fails | Self::Unsettled => None,
        }
    }
}

/// The attacks that are still open, which are searched in turns.
pub struct Turns {
    attackers: Vec<Mark>,
    /// The length of the next turn.
    nodes: u64,
}

impl Turns {
    fn of(attackers: Vec<Mark>) -> Self {
        Self {
            attackers,
            nodes: TURN_NODES[0],
        }
    }

    pub fn of_both(position: &Position) -> Self {
        Self::of(vec![position.to_move().other(), position.to_move()])
    }
}

/// Remembers its work from one position to the next, and takes no memory until it is used.
#[derive(Default)]
pub struct VctSolver {
    evaluator: Option<Box<Evaluator>>,
    fours: Option<VcfSearch>,
    tree: Tree,
    /// The attacker's moves in a win that is known from a position like the next one.
    expected: Vec<u16>,
    nodes: Arc<AtomicU64>,
}

impl VctSolver {
    /// Whether this is five in a row with too much room for the exact solver.
    pub fn suits(position: &Position) -> bool {
        position.rules().win() == 5
            && position.empty_count() > PROVABLE_CELLS
            && position.outcome().is_none()
    }

    /// One that adds its work to this count.
    pub fn counting_in(nodes: Arc<AtomicU64>) -> Self {
        Self {
            nodes,
            ..Self::default()
        }
    }

    /// The work done so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Gives back the memory of its positions.
    pub fn forget(&mut self) {
        self.fours = None;
        self.tree = Tree::default();
    }

    /// Does `work` with nothing remembered, so that its answer depends on the position alone.
    pub fn afresh<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let remembered = (std::mem::take(&mut self.tree), self.fours.take());
        let rules = self.evaluator.as_ref().map(|known| known.layout.rules);
        let answer = work(self);
        if rules == self.evaluator.as_ref().map(|known| known.layout.rules) {
            (self.tree, self.fours) = remembered;
        } else {
            self.forget();
        }
        answer
    }

    /// Whether the attacker wins, whoever is to move, and if `within` is given in so many moves.
    pub fn attack(
        &mut self,
        position: &Position,
        attacker: Mark,
        within: Option<usize>,
        budget: &Budget,
    ) -> Attack {
        let rules = position.rules();
        if self
            .evaluator
            .take_if(|evaluator| evaluator.layout.rules != rules)
            .is_some()
        {
            self.forget();
        }
        self.tree.keep_within(budget.memory);
        let evaluator = self
            .evaluator
            .get_or_insert_with(|| Box::new(Evaluator::shipped(rules)));
        let fours = self.fours.get_or_insert_default();
        let mut board = Board::new(evaluator, position);
        let side = attacker as Side;
        let (finding, nodes) = match within {
            None => Search::new(
                &mut board,
                side,
                &mut self.tree,
                &ByKey::default(),
                fours,
                budget,
            )
            .expecting(&self.expected)
            .run(UNLIMITED),
            // Proof numbers depend on the move limit, so this search gets a fresh tree. Its proofs are kept
            // only if it wins, since otherwise they could make a stored line shorter than its stated length.
            Some(moves) => {
                let mut tree = Tree::default();
                let search = Search::new(
                    &mut board,
                    side,
                    &mut tree,
                    &self.tree.proofs,
                    fours,
                    budget,
                );
                let (finding, nodes) = search.run(moves.min(UNLIMITED.into()) as u8);
                if matches!(finding, Finding::Win(_)) {
                    self.tree.proofs.extend(tree.proofs);
                }
                (finding, nodes)
            }
        };
        self.nodes.fetch_add(nodes, Relaxed);
        match finding {
            Finding::Win(proof) => {
                let five = || vcf::five_of(&board, board.side());
                let cell = proof
                    .cell
                    .map(usize::from)
                    .or_else(five)
                    .map(|cell| rules.cell(cell));
                let win = |cell| ThreatWin {
                    winner: attacker,
                    moves: proof.moves.into(),
                    cell,
                };
                cell.or_else(|| natural_move(position))
                    .map(win)
                    .map_or(Attack::Fails, Attack::Wins)
            }
            Finding::Open(Numbers::SUCCESS | Numbers::FAILURE) => Attack::Fails,
            Finding::Open(_) => Attack::Unsettled,
        }
    }

    /// Either side's win, if it is proved already. Nothing is searched.
    pub fn remembered(&mut self, position: &Position, budget: &Budget) -> Option<ThreatWin> {
        let evaluator = self.evaluator.as_ref()?;
        (evaluator.layout.rules == position.rules()).then_some(())?;
        let board = Board::new(evaluator, position);
        let is_proved = |&mark: &Mark| {
            self.tree
                .proofs
                .contains_key(&search::key(&board, mark as Side))
        };
        let winner = [Mark::X, Mark::O].into_iter().find(is_proved)?;
        self.attack(position, winner, None, budget).win()
    }

    /// Whether either side wins.
    pub fn decide(&mut self, position: &Position, budget: &Budget) -> Attack {
        self.in_turns(position, &mut Turns::of_both(position), budget, budget)
    }

    /// Whether one side wins, trying first the moves with which it won a position like this one.
    pub fn pursue(
        &mut self,
        position: &Position,
        attacker: Mark,
        expected: &[Cell],
        budget: &Budget,
    ) -> Attack {
        let index = |&cell| position.rules().index(cell) as u16;
        self.expected = expected.iter().map(index).collect();
        let attack = self.in_turns(position, &mut Turns::of(vec![attacker]), budget, budget);
        self.expected.clear();
        attack
    }

    /// Ends with the `budget`, or between two turns once `pause` is spent. A search that is taken up
    /// after a pause goes exactly as if it had made none.
    pub fn in_turns(
        &mut self,
        position: &Position,
        turns: &mut Turns,
        pause: &Budget,
        budget: &Budget,
    ) -> Attack {
        let begun = self.nodes();
        loop {
            let (attackers, turn) = (&turns.attackers, turns.nodes);
            let mut open = Vec::new();
            for (index, &attacker) in attackers.iter().enumerate() {
                let nodes =
                    turn.min(self.nodes_left(budget, begun) / (attackers.len() - index) as u64);
                match self.attack(
                    position,
                    attacker,
                    None,
                    &budget.by_stop().with_limit(Limit::Nodes(nodes)),
                ) {
                    Attack::Wins(win) => return Attack::Wins(win),
                    Attack::Fails => {}
                    Attack::Unsettled => open.push(attacker),
                }
            }
            turns.attackers = open;
            turns.nodes = (2 * turn).min(TURN_NODES[1]);
            if turns.attackers.is_empty() {
                return Attack::Fails;
            }
            let spent = self.nodes() - begun;
            if pause.is_spent(spent) || budget.is_spent(spent) {
                return Attack::Unsettled;
            }
        }
    }

    fn nodes_left(&self, budget: &Budget, begun: u64) -> u64 {
        match budget.limit {
            Limit::Nodes(nodes) => nodes.saturating_sub(self.nodes() - begun),
            Limit::Until(_) | Limit::None => u64::MAX,
        }
    }

    /// The first win found often wanders. This is the shortest that a little more work finds.
    pub fn shorten(
        &mut self,
        position: &Position,
        mut win: ThreatWin,
        budget: &Budget,
    ) -> ThreatWin {
        let begun = self.nodes();
        // The result must not depend on what was searched between the proof and now.
        self.fours = None;
        let positions = (self.tree.nodes.len() + self.tree.proofs.len()) as u64;
        let [least, most] = SHORTENING_NODES;
        let mut allowance = (SHORTENING_NODES_PER_POSITION * positions).clamp(least, most);
        while win.moves > UNSHORTENABLE {
            let nodes = allowance.min(self.nodes_left(budget, begun));
            let budget = budget.by_stop().with_limit(Limit::Nodes(nodes));
            match self.attack(position, win.winner, Some(win.moves - 1), &budget) {
                Attack::Wins(shorter) => win = shorter,
                Attack::Fails | Attack::Unsettled => break,
            }
            // A win that could be shortened once is likely to wander more.
            allowance = (2 * allowance).min(most);
        }
        win
    }

    /// A win that has just been proved, played to its five against the most stubborn defence.
    pub fn line(&mut self, position: &Position, mut win: ThreatWin, memory: usize) -> Vec<Cell> {
        let budget = Budget {
            memory,
            ..Budget::new(Limit::Nodes(NODES_PER_STEP))
        };
        let mut position = position.clone();
        let mut line = Vec::new();
        loop {
            let left = win.moves - usize::from(position.to_move() == win.winner);
            position = position.after(win.cell);
            line.push(win.cell);
            let limits: &[_] = if position.outcome().is_none() {
                &[Some(left), None]
            } else {
                &[]
            };
            match limits
                .iter()
                .map(|&within| self.attack(&position, win.winner, within, &budget))
                .find_map(Attack::win)
            {
                Some(rest) => win = rest,
                None => return line,
            }
        }
    }
}
