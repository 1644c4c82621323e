//! The computer player, and what is known of a position. Each game has an [`Opponent`], which
//! chooses its moves, a [`Prover`], which says what is certain, and an [`Analyst`], which guesses
//! and explains.

mod analyst;
pub(crate) mod line;
mod misere;
mod opponent;
mod prover;
mod reasons;
mod solved;
#[cfg(test)]
mod tests;
mod three_marks;
mod ultimate;

pub use self::analyst::{Analyst, analyst, assess};
pub use self::line::{double_threat, fork, forks, swap2};
pub use self::opponent::{MASTER_TIME, Opponent, choose_move, natural_move, opponent};
pub use self::prover::{
    Attempt, ProvedPlay, Prover, Reach, ask, best_line, prove, prove_move, prover, solve,
    solve_with_moves, winning_line,
};
pub use self::reasons::{Fault, Reason};
