//! Each game's level in the settings file.
//!
//! `level` and `strength` belong to the game that the file chooses. The table `[levels]` has those of
//! the other games, each under its name or as `"6x7 4"`.

use std::collections::BTreeMap;

use toml_edit::{DocumentMut, Item, Value};

use super::put;
use crate::engine::Strength;
use crate::formats::BoardChoice;
use crate::rules::{Choice, GameKind};

pub const TABLE: &str = "levels";
/// Leaves the level to the game's ladder.
pub const AUTO: &str = "auto";

pub type Levels = BTreeMap<GameKind, Strength>;

/// One line of the table; none if it is not understood.
pub fn read(key: &str, item: &Item) -> Option<(GameKind, Option<Strength>)> {
    let strength = match item.as_str().map(str::trim) {
        Some(word) if word.eq_ignore_ascii_case(AUTO) => None,
        Some(word) => Some(Strength::parse(word)?),
        None => Some(Strength::new(item.as_integer()?.try_into().ok()?)?),
    };
    Some((BoardChoice::game_of_key(key)?, strength))
}

/// Writes the level of the game that the file chooses.
pub fn put_chosen(file: &mut DocumentMut, strength: Option<Strength>) {
    match strength {
        Some(strength) => {
            put(file, "level", strength.level().id());
            if !strength.is_named() || file.contains_key("strength") {
                put(file, "strength", i64::from(strength.number()));
            }
        }
        None => {
            for key in ["level", "strength"] {
                if file.contains_key(key) {
                    put(file, key, AUTO);
                }
            }
        }
    }
}

/// Writes a game's line of the table, under the key that it has there already.
pub fn put_in_table(file: &mut DocumentMut, kind: GameKind, strength: Option<Strength>) {
    let table = file.get(TABLE).and_then(Item::as_table_like);
    let keys = table.into_iter().flat_map(|table| table.iter());
    let known = keys
        .map(|(key, _)| key)
        .filter(|&key| BoardChoice::game_of_key(key) == Some(kind));
    let known = known.last().map(String::from);
    let Some(key) = known.or_else(|| strength.map(|_| kind.key())) else {
        return;
    };
    let value: Value = match strength {
        None => AUTO.into(),
        Some(strength) if strength.is_named() => strength.level().id().into(),
        Some(strength) => i64::from(strength.number()).into(),
    };
    if let Some(table) = file
        .entry(TABLE)
        .or_insert(toml_edit::table())
        .as_table_like_mut()
    {
        super::replace(table.entry(&key).or_insert(Item::None), value);
    }
}
