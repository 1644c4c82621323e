//! The solution of three marks, worked out backwards from the ends when it is first needed.

use std::sync::LazyLock;

use super::Value;
use super::evaluation::Evaluation;
use crate::rules::three_by_three::{self as set, FULL};
use crate::rules::three_marks::{Queue, Queues};

const UNREACHED: u8 = 0;
const DRAWN: u8 = 1;
/// A lost game that is over. Each ply further from the end adds one, so that wins are odd.
const OVER: u8 = 2;

static SOLUTION: LazyLock<Vec<u8>> = LazyLock::new(solve);

fn index([own, other]: Queues) -> usize {
    own.code() * Queue::CODES + other.code()
}

fn successors([own, other]: Queues) -> impl Iterator<Item = Queues> {
    set::members(FULL & !(own.cells() | other.cells())).map(move |cell| [other, own.with(cell)])
}

fn solve() -> Vec<u8> {
    let mut table = vec![UNREACHED; Queue::CODES * Queue::CODES];
    let mut open = vec![Queues::default()];
    table[index(open[0])] = DRAWN;
    let mut listed = 0;
    while let Some(&position) = open.get(listed) {
        listed += 1;
        for next in successors(position) {
            let entry = &mut table[index(next)];
            if *entry == UNREACHED && set::has_line(next[1].cells()) {
                *entry = OVER;
            } else if *entry == UNREACHED {
                *entry = DRAWN;
                open.push(next);
            }
        }
    }
    // Each round settles the positions one ply further out. What is never settled is drawn.
    for entry in OVER + 1.. {
        let before = open.len();
        open.retain(|&position| {
            let mut entries = successors(position).map(|next| table[index(next)]);
            let is_settled = if entry % 2 == 1 {
                entries.any(|next| next == entry - 1)
            } else {
                entries.all(|next| next > OVER && next % 2 == 1)
            };
            if is_settled {
                table[index(position)] = entry;
            }
            !is_settled
        });
        if open.len() == before {
            break;
        }
    }
    table
}

/// The exact result for the side to move.
pub fn evaluation(position: Queues) -> Evaluation {
    // A position that was set up may have marks that turns cannot give. A few moves mend that.
    if SOLUTION[index(position)] == UNREACHED {
        if set::has_line(position[1].cells()) {
            return Evaluation::decided(Value::Loss, 0);
        }
        let moves = successors(position).map(|next| evaluation(next).for_last_mover());
        return moves
            .max_by_key(|evaluation| evaluation.rank())
            .unwrap_or(Evaluation::DRAWN);
    }
    let Some(plies) = SOLUTION[index(position)].checked_sub(OVER) else {
        return Evaluation::DRAWN;
    };
    let value = if plies % 2 == 1 {
        Value::Win
    } else {
        Value::Loss
    };
    Evaluation::decided(value, usize::from(plies).div_ceil(2))
}
