//! Exact answers by searching to the end of the game, which alone can prove a draw.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::search::for_each_move;
use super::{board_hash, boards_hash, position_hash};
use crate::engine::transposition::{Bound, TranspositionTable, TtEntry};
use crate::engine::{Budget, Value};
use crate::rules::three_by_three::{self as set, FULL};
use crate::rules::{Cell, Mark, Play, Spot, Ultimate};

const NODES_BETWEEN_CHECKS: u64 = 1024;
/// Down to this depth each thread starts on a different move.
const SHARED_PLIES: usize = 4;

/// Proves values, and remembers its work from one to the next. It takes no memory until used.
#[derive(Default)]
pub struct Prover {
    table: TranspositionTable,
}

impl Prover {
    /// The value and a move that keeps it; none if the budget runs out or the game is over. The
    /// work is added to `nodes`.
    pub fn solve(
        &mut self,
        position: &Ultimate,
        budget: &Budget,
        nodes: &AtomicU64,
    ) -> Option<(Value, Cell)> {
        let any = position.spots().next()?;
        self.table
            .prepare(budget, 1 << open_cells(position).clamp(12, 30));
        let begun = nodes.load(Relaxed);
        let ask = |attacker| {
            let threads = AtomicUsize::new(0);
            let over = AtomicBool::new(false);
            let answers = crate::engine::on_threads(budget.threads, || {
                let number = threads.fetch_add(1, Relaxed);
                let mut thread = ProofThread {
                    table: &self.table,
                    budget,
                    nodes,
                    begun,
                    over: &over,
                    attacker,
                    number,
                    own_nodes: 0,
                };
                let answer = thread.successful_move(position, boards_hash(position), 0);
                nodes.fetch_add(thread.own_nodes % NODES_BETWEEN_CHECKS, Relaxed);
                over.store(true, Relaxed);
                answer
            });
            answers.into_iter().flatten().next()
        };
        let own = position.to_move();
        let Some(holding) = ask(own.other())? else {
            return Some((Value::Loss, any.cell()));
        };
        Some(match ask(own)? {
            Some(winning) => (Value::Win, winning.cell()),
            None => (Value::Draw, holding.cell()),
        })
    }
}

/// The empty cells of the boards that are still open.
pub fn open_cells(position: &Ultimate) -> u32 {
    set::members(FULL & !position.closed())
        .map(|board| position.free(board).count_ones())
        .sum()
}

/// One thread's search for whether `attacker` can force a win.
struct ProofThread<'a> {
    table: &'a TranspositionTable,
    budget: &'a Budget,
    nodes: &'a AtomicU64,
    begun: u64,
    over: &'a AtomicBool,
    attacker: Mark,
    number: usize,
    own_nodes: u64,
}

impl ProofThread<'_> {
    /// A move with which the side to move gets its way, if any does; none if the search was ended.
    fn successful_move(
        &mut self,
        position: &Ultimate,
        boards: u64,
        ply: usize,
    ) -> Option<Option<Spot>> {
        let mut moves = [(0, Spot::default()); 81];
        let mut count = 0;
        for_each_move(position, |spot, priority| {
            moves[count] = (-priority as i16, spot);
            count += 1;
        });
        let moves = &mut moves[..count];
        moves.sort_unstable_by_key(|&(order, _)| order);
        if ply < SHARED_PLIES {
            moves.rotate_left(self.number % count);
        }
        for &(_, spot) in &*moves {
            let next = position.after(spot);
            let board = spot.board.into();
            if !self.succeeds(
                &next,
                boards ^ board_hash(position, board) ^ board_hash(&next, board),
                ply + 1,
            )? {
                return Some(Some(spot));
            }
        }
        Some(None)
    }

    /// Whether the side to move gets its way: the attacker a win, the defender anything else.
    fn succeeds(&mut self, position: &Ultimate, boards: u64, ply: usize) -> Option<bool> {
        self.own_nodes += 1;
        if self.own_nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            let total = self.nodes.fetch_add(NODES_BETWEEN_CHECKS, Relaxed) + NODES_BETWEEN_CHECKS;
            if self.over.load(Relaxed) || self.budget.is_spent(total - self.begun) {
                return None;
            }
        }
        let attacker_moves = position.to_move() == self.attacker;
        if position.outcome().is_some() || !has_chances(position, self.attacker) {
            return Some(set::has_line(position.won(self.attacker)) == attacker_moves);
        }
        if position.winning_spot().is_some() {
            return Some(true);
        }
        let key = position_hash(position, boards) ^ (self.attacker as u64) << 63;
        if let Some(entry) = self.table.probe(key) {
            return Some(entry.score != 0);
        }
        let before = self.own_nodes;
        let succeeds = self.successful_move(position, boards, ply)?.is_some();
        // The table keeps its deepest entries, so the work behind this one stands for its depth.
        let depth = (self.own_nodes - before).ilog2() as i32;
        self.table.store(
            key,
            TtEntry {
                static_eval: 0,
                cell: 0,
                score: succeeds.into(),
                depth,
                bound: Bound::Exact,
            },
        );
        Some(succeeds)
    }
}

/// Whether a line of boards is left that `mark` has won or could still win.
fn has_chances(position: &Ultimate, mark: Mark) -> bool {
    let mut boards = position.won(mark);
    for board in set::members(FULL & !position.closed()) {
        boards |= u16::from(set::has_line(!position.marks(mark.other(), board))) << board;
    }
    set::has_line(boards)
}
