//! A record that has been read.

use super::{Warning, evidence};
use crate::game::study::{ROOT, Study};
use crate::game::{Ending, Game};

/// Renju's opening rules, and swap2 at its longest, govern so many moves.
pub const OPENING_RULE_MOVES: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub study: Study,
    /// The main line with its seats and scoring, in our own record of a game that can be played.
    pub game: Option<Game>,
    pub warnings: Vec<Warning>,
}

impl Reading {
    /// Settles any open rule, and keeps the result that the record states, whatever the board shows.
    pub(super) fn new(
        mut study: Study,
        stated: Option<Ending>,
        mut warnings: Vec<Warning>,
    ) -> Self {
        study.current = study.end_from(ROOT);
        evidence::settle_rule(
            &mut study,
            stated.map(|ending| ending.outcome),
            &mut warnings,
        );
        if let Some(stated) = stated {
            let shown = study.position_at(study.current).outcome();
            let differs = shown != Some(stated.outcome);
            // While the rule is open the stated result is stored too, since a change of rule could change the board's.
            study.about.ending = (differs || study.is_rule_open()).then_some(stated);
            warnings.extend((differs && shown.is_some()).then_some(Warning::OtherResult));
        }
        Self {
            study,
            game: None,
            warnings,
        }
    }
}
