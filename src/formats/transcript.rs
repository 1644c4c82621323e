//! A game as other programs list it: moves by turns, with rows counted from the bottom.

use super::board_choice::{Rule, Stated};
use super::{BoardChoice, Cause, Reading, Title, move_list};
use crate::game::study::{ROOT, Study};
use crate::game::{Ending, How};
use crate::rules::{Outcome, RowsFrom, State, notation};

/// Renju's opening rules, and swap2 at its longest, govern so many moves.
pub const OPENING_RULE_MOVES: usize = 5;

pub struct Transcript {
    pub stated: Result<Stated, Cause>,
    /// The rule of this format's games, where neither the record nor a flag names one.
    pub usual: Rule,
    /// X's and O's.
    pub players: [String; 2],
    pub outcome: Option<Outcome>,
    /// The cells' names, with spaces between.
    pub moves: String,
    /// How many of them were made under an opening rule.
    pub opening_length: usize,
}

impl Transcript {
    pub fn title(self) -> Title {
        Title {
            moves: self.moves.split_whitespace().count(),
            players: self.players,
            outcome: self.outcome,
        }
    }

    pub fn read(self, flags: BoardChoice) -> Result<Reading, Cause> {
        let mut warnings = Vec::new();
        let kind = flags.settle(self.stated?, self.usual, &mut warnings)?;
        let mut study = Study::new(State::new(kind));
        study.set_opening_length = self.opening_length;
        let mut place = study.place(ROOT);
        let moves = notation::normalise(&self.moves);
        warnings.extend(move_list::replay(
            &mut study,
            &mut place,
            &moves,
            RowsFrom::Bottom,
        )?);
        for (side, name) in self.players.iter().enumerate() {
            study.name_player(side, name);
        }
        let ending = self.outcome.map(|outcome| Ending {
            outcome,
            how: How::Declared,
        });
        Ok(Reading::new(study, ending, warnings))
    }
}
