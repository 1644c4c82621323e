//! A game as other programs list it: moves by turns, with rows counted from the bottom.

use super::board_choice::Stated;
use super::{BoardChoice, Cause, Reading, Warning, move_list, sgf};
use crate::game::Ending;
use crate::game::study::{ROOT, Study};
use crate::rules::{GameKind, RowsFrom, State, notation};

pub struct Transcript {
    pub stated: Result<Stated, Cause>,
    /// The rule of this format's games, where neither the record nor a flag names one.
    pub usual: GameKind,
    /// X's and O's.
    pub players: [String; 2],
    pub result: Result<Option<Ending>, Warning>,
    pub date: String,
    pub event: String,
    pub comment: String,
    /// The cells' names, with spaces between.
    pub moves: String,
    /// How many of them were made under an opening rule.
    pub opening_length: usize,
}

impl Transcript {
    /// One of which nothing is known yet.
    pub fn new(usual: GameKind, opening_length: usize) -> Self {
        Self {
            stated: Ok(Stated::default()),
            usual,
            players: Default::default(),
            result: Ok(None),
            date: String::new(),
            event: String::new(),
            comment: String::new(),
            moves: String::new(),
            opening_length,
        }
    }

    pub fn read(self, flags: BoardChoice) -> Result<Reading, Cause> {
        let mut warnings = Vec::new();
        let (kind, source) = flags.settle(self.stated?, self.usual, &mut warnings)?;
        let mut study = Study::new(State::new(kind));
        study.about.rule_source = source;
        study.about.set_opening_length = self.opening_length;
        study.about.counts_from_the_bottom = true;
        let mut place = study.place(ROOT);
        let moves = notation::normalise(&self.moves);
        move_list::replay(&mut study, &mut place, &moves, RowsFrom::Bottom)?;
        for (side, name) in self.players.iter().enumerate() {
            study.name_player(side, name);
        }
        let unread = match &self.result {
            Err(Warning::UnknownResult(written)) => written,
            _ => "",
        };
        let fields = [("DT", &*self.date), ("EV", &self.event), ("RE", unread)];
        study.keep_properties(
            ROOT,
            fields
                .map(|(name, value)| sgf::spell(name, value.trim()))
                .concat(),
        );
        study.add_comment(ROOT, self.comment);
        let ending = self.result.map_err(|warning| warnings.push(warning));
        Ok(Reading::new(study, ending.unwrap_or_default(), warnings))
    }
}
