//! Iterative deepening over the moves of the position itself.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::move_picker::Move;
use super::thread::{Node, NodeContext, ONE_PLY, Thread};
use super::{Shared, tactics};
use crate::engine::board::{Board, Cells, SLOTS, Threat};
use crate::engine::lock;
use crate::engine::score::{DECISIVE, INFINITE, WIN};

/// The score of a move that is only known to be worse than the leaders.
pub const UNRANKED: i32 = -INFINITE;

/// Before this iteration, the scores swing too much for an aspiration window.
const MIN_ASPIRATION_DEPTH: u32 = 4;

/// The root's moves with their scores, best first, after some depth.
#[derive(Clone)]
pub struct RootMoves {
    pub moves: Vec<(usize, i32)>,
    pub depth: u32,
}

impl RootMoves {
    /// The moves worth searching, by their policy scores; none if all are among `without`.
    pub fn by_policy(board: &mut Board, without: Cells) -> Option<Self> {
        let wins = board.cells_with(board.side(), Threat::Five).collect();
        let sensible = [
            wins,
            tactics::sensible_moves(board),
            board.fours(board.side() ^ 1),
            board.candidates(),
            board.empty(),
        ];
        let is_allowed = |&cell: &usize| !board.is_forbidden(board.side(), cell);
        let cells = sensible
            .into_iter()
            .map(|cells| cells.iter().filter(is_allowed).collect::<Cells>())
            .find(|cells| !cells.is_empty())?;
        let ranked = board.ranked(cells & !without).into_iter();
        let mut moves: Vec<_> = ranked.map(|(cell, _)| (cell, UNRANKED)).collect();
        let decided = if without.is_empty() {
            tactics::decided(board, 0)
        } else {
            None
        };
        moves.first_mut()?.1 = decided.unwrap_or_else(|| board.evaluate());
        Some(Self { moves, depth: 0 })
    }

    /// Whether more depth can no longer change the result.
    pub fn is_final(&self, lines: usize) -> bool {
        let mut leaders = self.moves.iter().take(lines);
        leaders.all(|&(_, score)| score.abs() > DECISIVE && WIN - score.abs() <= self.depth as i32)
    }
}

/// Deepens the shared ranking until the budget ends. All threads work on the same iteration.
pub fn deepen(thread: &mut Thread, shared: &Shared) {
    let lock = || lock(&shared.ranking);
    let cells = lock().moves.iter().map(|&(cell, _)| cell).collect();
    let mut policies = [0; SLOTS];
    for (cell, policy) in thread.board.ranked(cells) {
        policies[cell] = policy;
    }
    loop {
        let mut ranking = lock().clone();
        thread.iteration = ranking.depth + 1;
        thread.poll_limits();
        if ranking.depth >= shared.goal.depth
            || ranking.is_final(shared.goal.multi_pv)
            || shared.is_spent()
        {
            return;
        }
        let lines = shared.goal.multi_pv.min(ranking.moves.len());
        for line in 0..lines {
            aspiration_search(thread, &mut ranking.moves[line..], &policies);
        }
        let mut published = lock();
        if published.depth >= thread.iteration {
            continue;
        }
        if !thread.stopped {
            ranking.moves[..lines].sort_by_key(|&(_, score)| Reverse(score));
            ranking.depth = thread.iteration;
            shared.completed.store(ranking.depth, Relaxed);
            *published = ranking;
        } else if lines == 1 && ranking.moves[0].0 != published.moves[0].0 {
            // The unfinished iteration had already found a better move.
            published.moves = ranking.moves;
        }
    }
}

/// Brings the best of `moves` to the front, searching in a window round the last score.
fn aspiration_search(thread: &mut Thread, moves: &mut [(usize, i32)], policies: &[i32; SLOTS]) {
    let expected = moves[0].1;
    let mut margin = if thread.iteration < MIN_ASPIRATION_DEPTH || expected.abs() > DECISIVE {
        2 * INFINITE
    } else {
        thread.tuning.aspiration_window
    };
    let mut alpha = expected - margin;
    let mut beta = expected + margin;
    while !thread.stopped {
        let depth = thread.iteration as i32 * ONE_PLY;
        let score = search_root(
            thread,
            moves,
            policies,
            Node {
                depth,
                ply: 0,
                is_cut_node: false,
                alpha: alpha.max(-INFINITE),
                beta: beta.min(INFINITE),
            },
        );
        margin = if score.abs() > DECISIVE {
            2 * INFINITE
        } else {
            margin * 2
        };
        if score <= alpha {
            alpha = score - margin;
        } else if score >= beta {
            beta = score + margin;
        } else {
            return;
        }
    }
}

fn search_root(
    thread: &mut Thread,
    moves: &mut [(usize, i32)],
    policies: &[i32; SLOTS],
    mut node: Node,
) -> i32 {
    let best_policy = policies[moves[0].0];
    let queued = |(rank, &(cell, _))| {
        (
            Move {
                cell,
                rank,
                shortfall: (best_policy - policies[cell]).max(0),
            },
            true,
        )
    };
    let mut queue: std::collections::VecDeque<_> = moves.iter().enumerate().map(queued).collect();
    let mut best = -INFINITE;
    while best < node.beta
        && let Some((next, may_defer)) = queue.pop_front()
    {
        let wins = thread.board.threat(thread.board.side(), next.cell) == Threat::Five;
        let Some(score) = (if wins {
            Some(WIN - 1)
        } else {
            thread.try_move(next, node, NodeContext::default(), may_defer)
        }) else {
            queue.push_back((next, false));
            continue;
        };
        if thread.stopped {
            break;
        }
        best = best.max(score);
        if score > node.alpha {
            node.alpha = score;
            let index = moves
                .iter()
                .position(|&(cell, _)| cell == next.cell)
                .unwrap_or(0);
            moves[..=index].rotate_right(1);
            moves[0].1 = score;
        }
    }
    best
}
