//! The people who share a home, in the plain mode.

use std::io;

use super::words::Word;
use super::{Mode, Plain};
use crate::session::{Launch, Playing};
use crate::store::{PlayerChange, Problem, Request};

impl Plain<'_> {
    /// `name` is as it was typed, since it keeps its capitals.
    pub(super) fn obey_on_players(&mut self, word: Word, name: &str) -> io::Result<()> {
        let text = self.text();
        let own = self.store.players().name().map(String::from);
        let change = match (word, own) {
            (Word::Player, _) if name.is_empty() => return self.list_players(),
            (Word::Player, _) => text.choosing(name),
            (_, None) => return self.say(text.how_to_add_a_player()),
            (Word::Rename, Some(old)) => PlayerChange::Rename {
                old,
                new: name.into(),
            },
            (_, Some(_)) => PlayerChange::Remove(name.into()),
        };
        match (self.store.players().check(&change), &change) {
            (Err(error), _) => self.say(&text.name_error(&error)),
            (Ok(()), PlayerChange::Remove(_)) => {
                self.mode = Mode::Removing(change);
                Ok(())
            }
            (Ok(()), _) => self.change_players(&change),
        }
    }

    fn list_players(&self) -> io::Result<()> {
        let (text, players) = (self.text(), self.store.players());
        if let Some(name) = players.name() {
            self.say(&text.all_players(&Vec::from_iter(players.names()).join(text.list_gap())))?;
            self.say(&text.playing_as(name))?;
        }
        self.say(text.how_to_add_a_player())
    }

    pub(super) fn change_players(&mut self, change: &PlayerChange) -> io::Result<()> {
        (self.mode, self.menu_title) = (Mode::Menu, None);
        self.save();
        match self.store.after(change, false) {
            Ok(store) => self.store = store,
            Err(Problem::Name(error)) => return self.say(&self.text().name_error(&error)),
            Err(problem) => {
                self.warn(&problem);
                return Ok(());
            }
        }
        let launch = Launch::new(self.store.open(), self.language, self.next_seed());
        for problem in &launch.problems {
            self.warn(problem);
        }
        let warns_of_help = self.playing.warns_of_help;
        self.playing = Playing::new(launch.saved_games, launch.standing, launch.seed);
        self.playing.warns_of_help = warns_of_help;
        self.settings = self.settings.clone().with_own(launch.settings);
        (self.level, self.reviewed, self.practising) = (None, None, None);
        self.tell_store(Request::LoadProgress);
        self.tell_store(Request::LoadDueDate);
        Ok(())
    }
}
