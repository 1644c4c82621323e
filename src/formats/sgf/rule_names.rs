//! What people write in `RU`.

use crate::formats::Cause;
use crate::rules::{Choice, GameKind, Variant};

/// Renju is often named by its opening rule. Soosõrv is spelt in many ways, which all begin alike.
const OPENING_RULES: [&str; 18] = [
    "rif",
    "yamaguchi",
    "soos",
    "taraguchi",
    "tarannikov",
    "sakata",
    "classic",
    "jonsson",
    "山口",
    "塔拉",
    "索索夫",
    "坂田",
    "五手两打",
    "五手兩打",
    "題数指定",
    "タラグチ",
    "ソーソロフ",
    "таранников",
];
const RENJU: [&str; 8] = [
    "renju",
    "连珠",
    "連珠",
    "有禁",
    "れんじゅ",
    "렌주",
    "рэндзю",
    "рендзю",
];
/// "No forbidden moves" is five or more.
const FREESTYLE: [&str; 5] = ["freestyle", "free-style", "free style", "无禁", "無禁"];

/// Whether one of the words stands in a name. One in Latin letters must begin a word of it.
fn has_any(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    words.iter().any(|word| {
        name.match_indices(word).any(|(at, _)| {
            !word.is_ascii() || !name[..at].ends_with(|c: char| c.is_ascii_alphabetic())
        })
    })
}

pub fn is_opening_rule(name: &str) -> bool {
    has_any(name, &OPENING_RULES)
}

/// The rule of a name in normal form, if we know it.
pub fn rule(name: &str) -> Result<Option<GameKind>, Cause> {
    Ok(Some(match name {
        // The numbers are the Gomocup protocol's bits.
        "0" => GameKind::GOMOKU,
        "1" | "standard" => GameKind::EXACTLY_FIVE,
        "4" | "5" => GameKind::RENJU,
        "8" | "9" | "caro" => return Err(Cause::UnknownRule("caro")),
        _ if has_any(name, &FREESTYLE) => GameKind::GOMOKU,
        _ if has_any(name, &RENJU) || is_opening_rule(name) => GameKind::RENJU,
        _ => return Ok(Variant::from_id(name).and_then(Variant::fixed_game)),
    }))
}
