//! The player's own keys. The screens know each job by its usual key, and a [`Keymap`] translates
//! on the way in and on the way out.

use toml_edit::{Item, TableLike};
use unicode_width::UnicodeWidthChar;

use crate::formats::Cause;
use crate::rules::notation;

pub const TABLE: &str = "keys";
const CELLS: &str = "cells";
/// Each job of the table, and its usual keys. `cells` is nine jobs in one.
#[rustfmt::skip]
const JOBS: [(&str, &str); 32] = [
    ("up", "k"), ("down", "j"), ("left", "h"), ("right", "l"), (CELLS, "123456789"), ("type", "/"),
    ("level", "d"), ("stronger", "+"), ("weaker", "-"), ("hint", "t"), ("values", "v"),
    ("undo", "u"), ("redo", "y"), ("restart", "r"), ("resign", "x"), ("review", "w"),
    ("next", "n"), ("previous", "b"), ("show", "p"), ("play_on", "g"), ("details", "i"),
    ("analyse", "a"), ("find", "f"), ("edit", "e"), ("erase", "."), ("numbers", "#"),
    ("open", "o"), ("save", "s"), ("copy", "c"), ("more", "m"), ("help", "?"), ("quit", "q"),
];
const COUNT: usize = JOBS.len() + 8;
/// For a job that has lost its key, when no other job has given one up.
const SPARE_KEYS: &str = "z;,'[]\\`";

fn usual_keys() -> impl Iterator<Item = char> + Clone {
    JOBS.iter().flat_map(|(_, keys)| keys.chars())
}

/// What a key is whatever Caps Lock and an input method have made of it.
pub fn plain_key(key: char) -> char {
    notation::narrow(key).to_lowercase().next().unwrap_or(key)
}

/// The first key of each job, which is the one that is named on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyNames([char; COUNT]);

impl KeyNames {
    /// The key that does what this one usually does.
    pub fn of(&self, usual: char) -> char {
        usual_keys()
            .position(|key| key == usual)
            .map_or(usual, |index| self.0[index])
    }
}

/// Each key that does a job other than by default, with that job's usual key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keymap(Vec<(char, char)>);

impl Keymap {
    /// The usual key of the job that a key does; none if its job has moved away.
    pub fn meaning(&self, key: char) -> Option<char> {
        match self.0.iter().find(|&&(own, _)| own == key) {
            Some(&(_, usual)) => Some(usual),
            None => (!self.has_moved(key)).then_some(key),
        }
    }

    fn has_moved(&self, usual: char) -> bool {
        self.0.iter().any(|&(_, job)| job == usual)
    }

    fn is_given(&self, key: char) -> bool {
        self.0.iter().any(|&(own, _)| own == key)
    }

    /// None if all are the usual ones.
    pub fn names(&self) -> Option<KeyNames> {
        let mut names = KeyNames([' '; COUNT]);
        for (name, usual) in names.0.iter_mut().zip(usual_keys()) {
            *name = self
                .0
                .iter()
                .find(|&&(_, job)| job == usual)
                .map_or(usual, |&(key, _)| key);
        }
        (!self.0.is_empty()).then_some(names)
    }

    /// An error comes with the line of the table that is at fault.
    pub(super) fn parse(table: &dyn TableLike) -> Result<Self, (Cause, &Item)> {
        let (mut keymap, mut lines) = (Self::default(), Vec::new());
        for (job, item) in table.iter() {
            for (key, usual) in pairs(job, item).map_err(|cause| (cause, item))? {
                match keymap.meaning(key).filter(|_| keymap.is_given(key)) {
                    Some(other) if other != usual => return Err((clash(key, other), item)),
                    _ => keymap.0.push((key, usual)),
                }
                lines.push(item);
            }
        }
        // A job whose key has been taken gets one that was given up, the taker's if it can.
        for (index, item) in lines.into_iter().enumerate() {
            let (taken, taker) = keymap.0[index];
            if usual_keys().any(|usual| usual == taken) && !keymap.has_moved(taken) {
                let given_up = [taker]
                    .into_iter()
                    .chain(usual_keys())
                    .filter(|&key| keymap.has_moved(key));
                let free = given_up
                    .chain(SPARE_KEYS.chars())
                    .find(|&key| !keymap.is_given(key));
                keymap
                    .0
                    .push((free.ok_or((clash(taken, taken), item))?, taken));
            }
        }
        Ok(keymap)
    }
}

fn clash(key: char, usual: char) -> Cause {
    let job = JOBS.iter().find(|(_, keys)| keys.contains(usual));
    Cause::KeyClash(key, job.map_or("", |(job, _)| job))
}

/// The keys on one line, each with the usual key of its job.
fn pairs(job: &str, item: &Item) -> Result<Vec<(char, char)>, Cause> {
    let is_job = |(name, _): &&(&str, &str)| name.eq_ignore_ascii_case(&job.replace('-', "_"));
    let &(name, usual) = JOBS
        .iter()
        .find(is_job)
        .ok_or_else(|| Cause::UnknownField(job.into()))?;
    let words: Option<Vec<&str>> = match item.as_array() {
        Some(words) => words.iter().map(|word| word.as_str()).collect(),
        None => item.as_str().map(|word| vec![word]),
    };
    let words = words.unwrap_or_default();
    let keys: Vec<char> = words.concat().chars().map(plain_key).collect();
    let is_key = |key: &char| {
        !key.is_whitespace() && key.width() > Some(0) && !notation::steers_a_terminal(*key)
    };
    let is_count_right = match name {
        CELLS => keys.len() == usual.len(),
        _ => !keys.is_empty() && words.iter().all(|word| word.chars().count() == 1),
    };
    if !is_count_right || !keys.iter().all(is_key) {
        return Err(Cause::NotKeys(name, usual.len()));
    }
    Ok(keys.into_iter().zip(usual.chars().cycle()).collect())
}
