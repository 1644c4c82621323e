//! Checks a win by threats against every legal reply, with the rules alone.
//!
//! The solver only suggests the attacker's moves, so a fault in it can fail a check but not pass one.

use std::collections::HashSet;

use super::VctSolver;
use crate::engine::{Budget, Limit};
use crate::rules::{Cell, Mark, Outcome, Position};

struct Verifier<'a> {
    solver: &'a mut VctSolver,
    attacker: Mark,
    /// The marks of each position that has passed, with the attacker to move.
    passed: HashSet<Vec<(Cell, u8)>>,
    /// The attacker's moves in the wins by fours that served last. Most replies leave one standing.
    fours: Vec<Vec<Cell>>,
    replies: u64,
}

/// Returns how many replies were tried, or none if the attacker was not shown to win.
pub fn verify(solver: &mut VctSolver, position: &Position, attacker: Mark) -> Option<u64> {
    let mut verifier = Verifier {
        solver,
        attacker,
        passed: HashSet::new(),
        fours: Vec::new(),
        replies: 0,
    };
    let wins = if position.to_move() == attacker {
        verifier.wins(position)
    } else {
        verifier.beats_every_reply(position)
    };
    wins.then_some(verifier.replies)
}

/// The cells in line with a mark at which its side could legally win now.
fn fives_through(position: &Position, cell: Cell, mark: Mark) -> Vec<Cell> {
    let rules = position.rules();
    let around = (0..4).flat_map(|direction| {
        (-4..=4).filter_map(move |steps| rules.grid().step(cell, direction, steps))
    });
    around
        .filter(|&other| {
            position.mark_at(other).is_none()
                && position.lines_completed(other, mark).next().is_some()
        })
        .collect()
}

/// Whether these fours win for the side to move, whose opponent threatens five at `threats`.
fn fours_win(position: &Position, mut threats: Vec<Cell>, fours: &[Cell]) -> bool {
    let attacker = position.to_move();
    let mut position = position.clone();
    for &cell in fours {
        if position.play(cell).is_err() {
            return false;
        }
        if position.outcome().is_some() || threats.iter().any(|&threat| threat != cell) {
            return position.outcome() == Some(Outcome::Win(attacker));
        }
        match fives_through(&position, cell, attacker)[..] {
            [] => return false,
            [block] if position.play(block).is_ok() => {
                threats = fives_through(&position, block, attacker.other())
            }
            // There are two fives, or the block is forbidden.
            _ => return true,
        }
    }
    false
}

impl Verifier<'_> {
    /// With the defender to move.
    fn beats_every_reply(&mut self, position: &Position) -> bool {
        if position.outcome().is_some() {
            return position.outcome() == Some(Outcome::Win(self.attacker));
        }
        if position
            .winning_cells(self.attacker.other())
            .next()
            .is_some()
        {
            return false;
        }
        position.legal_moves().all(|reply| {
            self.replies += 1;
            let next = position.after(reply);
            let threats = fives_through(&next, reply, self.attacker.other());
            let known = self
                .fours
                .iter()
                .rposition(|fours| fours_win(&next, threats.clone(), fours));
            known
                .map(|index| self.fours[index..].rotate_left(1))
                .is_some()
                || self.wins(&next)
        })
    }

    /// With the attacker to move.
    fn wins(&mut self, position: &Position) -> bool {
        let marks: Vec<_> = position
            .marks()
            .map(|(cell, mark)| (cell, mark as u8))
            .collect();
        if self.passed.contains(&marks) {
            return true;
        }
        let budget = Budget {
            memory: usize::MAX,
            ..Budget::new(Limit::Nodes(1_000_000))
        };
        let suggestion = position.outcome().is_none().then(|| {
            self.solver
                .attack(position, self.attacker, None, &budget)
                .win()
        });
        let Some(Some(win)) = suggestion else {
            return false;
        };
        let own_moves: Vec<Cell> = self
            .solver
            .line(position, win, budget.memory)
            .into_iter()
            .step_by(2)
            .collect();
        if fours_win(
            position,
            position.winning_cells(self.attacker.other()).collect(),
            &own_moves,
        ) {
            self.fours.drain(..self.fours.len().saturating_sub(5));
            self.fours.push(own_moves);
            return true;
        }
        let mut next = position.clone();
        next.play(win.cell).is_ok() && self.beats_every_reply(&next) && self.passed.insert(marks)
    }
}
