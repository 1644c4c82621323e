//! The people who share a home. Each has a folder that is named by a number, so a name is never a path.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::lock::Lock;
use super::{Folders, Problem, disk};
use crate::formats::{Cause, ReadError};
use crate::rules::notation;

const VERSION: u64 = 1;
/// Two names and the score then fit the status bar.
pub const MAX_NAME_LENGTH: usize = 12;
/// The player whose files are the home's own.
pub const FIRST: u32 = 0;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Player {
    folder: u32,
    name: String,
    /// Their files are kept, and come back with their name.
    removed: bool,
}

/// Empty until a second player is added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Players {
    players: Vec<Player>,
    playing: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u64,
    playing: u32,
    players: Vec<Player>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PlayerChange {
    /// Makes this the player, and adds them if they are new. Whoever has played alone is then called `first`.
    Choose {
        name: String,
        first: String,
    },
    Rename {
        old: String,
        new: String,
    },
    Remove(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NameError {
    /// It is empty or too long, or has a control character.
    Unfit,
    Taken(String),
    Unknown(String),
    LastPlayer,
}

/// Whether two names are one person's, however they were typed.
pub fn is_same_name(a: &str, b: &str) -> bool {
    let folded = |name: &str| {
        let letters: String = name
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .chars()
            .map(notation::narrow)
            .collect();
        letters.to_uppercase()
    };
    folded(a) == folded(b)
}

fn tidy(name: &str) -> Result<String, NameError> {
    let name = name.trim();
    let is_fit = (1..=MAX_NAME_LENGTH).contains(&name.chars().count())
        && !name.chars().any(notation::steers_a_terminal);
    is_fit.then(|| name.into()).ok_or(NameError::Unfit)
}

impl Players {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.present().map(|player| player.name.as_str())
    }

    fn present(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| !player.removed)
    }

    /// Who is playing; none for someone who plays alone.
    pub fn name(&self) -> Option<&str> {
        let player = self
            .present()
            .find(|player| player.folder == self.playing)?;
        (self.names().count() > 1).then_some(&player.name)
    }

    pub(super) fn playing(&self) -> u32 {
        self.playing
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.players
            .iter()
            .position(|player| is_same_name(&player.name, name))
    }

    fn index_of_present(&self, name: &str) -> Result<usize, NameError> {
        let index = self
            .index_of(name)
            .filter(|&index| !self.players[index].removed);
        index.ok_or_else(|| NameError::Unknown(name.into()))
    }

    /// Makes a player who is there already the one for this run.
    pub fn play_as(&mut self, name: &str) -> Result<(), NameError> {
        self.playing = self.players[self.index_of_present(name)?].folder;
        Ok(())
    }

    /// Whether the change could be made.
    pub fn check(&self, change: &PlayerChange) -> Result<(), NameError> {
        self.clone().apply(change, |_| true)
    }

    fn apply(
        &mut self,
        change: &PlayerChange,
        is_free: impl Fn(u32) -> bool,
    ) -> Result<(), NameError> {
        match change {
            PlayerChange::Choose { name, first } => {
                let name = tidy(name)?;
                if self.players.is_empty() {
                    self.add(FIRST, first.clone());
                }
                if self.index_of(&name).is_none() {
                    let is_new = |&folder: &u32| {
                        is_free(folder) && self.players.iter().all(|player| player.folder != folder)
                    };
                    self.add((FIRST + 1..).find(is_new).unwrap_or(u32::MAX), name.clone());
                }
                if let Some(index) = self.index_of(&name) {
                    self.players[index].removed = false;
                }
                self.play_as(&name)?;
            }
            PlayerChange::Rename { old, new } => {
                let (index, new) = (self.index_of_present(old)?, tidy(new)?);
                if self.index_of(&new).is_some_and(|other| other != index) {
                    return Err(NameError::Taken(new));
                }
                self.players[index].name = new;
            }
            PlayerChange::Remove(name) => {
                let index = self.index_of_present(name)?;
                if self.names().count() == 1 {
                    return Err(NameError::LastPlayer);
                }
                self.players[index].removed = true;
            }
        }
        self.settle_on(self.playing);
        Ok(())
    }

    fn add(&mut self, folder: u32, name: String) {
        let removed = false;
        self.players.push(Player {
            folder,
            name,
            removed,
        });
    }

    /// Makes this the player, or if they are gone the first who is left.
    fn settle_on(&mut self, folder: u32) {
        let folders = self.present().map(|player| player.folder);
        self.playing = folders
            .min_by_key(|&other| other != folder)
            .unwrap_or(FIRST);
    }

    pub(super) fn parse(text: &str) -> Result<Self, ReadError> {
        let stored: Stored = super::parse_json(text, VERSION)?;
        let mut players = Self::default();
        for player in stored.players {
            let is_repeated = players.index_of(&player.name).is_some()
                || players
                    .players
                    .iter()
                    .any(|other| other.folder == player.folder);
            if is_repeated || tidy(&player.name).is_err() {
                return Err(Cause::bad_value("name", &player.name).into());
            }
            players.players.push(player);
        }
        players.settle_on(stored.playing);
        Ok(players)
    }

    pub fn load(folders: &Folders) -> Result<Self, Problem> {
        disk::read(&path(folders), disk::SMALL, Self::parse).map(Option::unwrap_or_default)
    }

    /// Makes a change in the file, under its lock, and then here. Only with `is_lasting` is the
    /// chosen player also the one with whom the next run starts.
    pub fn change(
        &mut self,
        folders: &Folders,
        change: &PlayerChange,
        is_lasting: bool,
    ) -> Result<(), Problem> {
        let _lock = Lock::take(&path(folders))?;
        let mut players = Self::load(folders)?;
        let last_chosen = players.playing;
        // A folder that no name leads to may still hold someone's games.
        let is_free = |folder| !folder_of(folders, folder).exists();
        players.apply(change, is_free).map_err(Problem::Name)?;
        let is_choice = matches!(change, PlayerChange::Choose { .. });
        let playing = if is_choice {
            players.playing
        } else {
            self.playing
        };
        if !is_lasting {
            players.settle_on(last_chosen);
        }
        let stored = Stored {
            version: VERSION,
            playing: players.playing,
            players: players.players.clone(),
        };
        super::write_json(&path(folders), &stored)?;
        players.settle_on(playing);
        *self = players;
        Ok(())
    }
}

fn path(folders: &Folders) -> PathBuf {
    folders.data.join("players.json")
}

pub(super) fn folder_of(folders: &Folders, player: u32) -> PathBuf {
    match player {
        FIRST => folders.data.clone(),
        _ => folders.data.join("players").join(player.to_string()),
    }
}
