//! A game's result, as people and programs write it.

use super::Warning;
use crate::game::{Ending, How};
use crate::rules::{Mark, Outcome, notation};

const UNKNOWN: [&str; 8] = ["", "?", "*", "-", "void", "unknown", "unfinished", "未知"];
const DRAWS: [&str; 13] = [
    "draw",
    "jigo",
    "tie",
    "和",
    "平",
    "満局",
    "满局",
    "引き分け",
    "引分",
    "무승부",
    "1/2",
    "½",
    "0.5",
];
const SIDES: [(Mark, &[&str]); 2] = [
    (Mark::X, &["black", "黑", "黒", "先手", "흑"]),
    (Mark::O, &["white", "白", "后手", "後手", "백"]),
];
const WINS: [&str; 7] = ["win", "won", "胜", "勝", "赢", "贏", "승"];
const LOSES: [&str; 12] = [
    "lose", "lost", "resign", "forfeit", "负", "負", "败", "敗", "输", "輸", "投了", "패",
];
const WAYS: [(How, &[&str]); 3] = [
    (How::Time, &["time", "超时", "超時", "時間"]),
    (How::Foul, &["foul", "forbid", "禁手"]),
    (
        How::Resignation,
        &["resign", "中盘", "中盤", "认输", "認輸", "投了"],
    ),
];

/// None if it says that there is no result. Black's score comes first.
pub fn read(written: &str) -> Result<Option<Ending>, Warning> {
    let mut text = notation::normalise(written);
    text.retain(|c| !c.is_whitespace());
    if UNKNOWN.contains(&&*text) {
        return Ok(None);
    }
    let (outcome, how) = in_sgfs_form(&text)
        .or_else(|| Some((as_a_score(&text)?, How::Declared)))
        .or_else(|| in_words(&text))
        .ok_or_else(|| Warning::UnknownResult(written.into()))?;
    Ok(Some(Ending { outcome, how }))
}

fn in_sgfs_form(text: &str) -> Option<(Outcome, How)> {
    let (winner, how) = text.split_once('+').unwrap_or((text, ""));
    let outcome = match (winner, how) {
        (_, "draw" | "jigo") | ("0" | "d" | "=", "") => Outcome::Draw,
        ("b" | "black" | "黑" | "黒", _) => Outcome::Win(Mark::X),
        ("w" | "white" | "白", _) => Outcome::Win(Mark::O),
        _ => return None,
    };
    let how = match how.chars().next() {
        Some('r') => How::Resignation,
        Some('t') => How::Time,
        Some('f') => How::Foul,
        _ => How::Declared,
    };
    Some((outcome, how))
}

fn as_a_score(text: &str) -> Option<Outcome> {
    let points = |side: &str| match side {
        "1/2" | "½" => Some(0.5),
        _ => side.replace(',', ".").parse::<f32>().ok(),
    };
    let (black, white) = text.split_once(['-', ':', '–', '—'])?;
    match (points(black)?, points(white)?) {
        (1.0 | 2.0, 0.0) => Some(Outcome::Win(Mark::X)),
        (0.0, 1.0 | 2.0) => Some(Outcome::Win(Mark::O)),
        (0.5, 0.5) | (1.0, 1.0) => Some(Outcome::Draw),
        _ => None,
    }
}

/// The verb is said of the side that was named last before it.
fn in_words(text: &str) -> Option<(Outcome, How)> {
    let subject = |verbs: &[&str]| {
        let before = &text[..verbs.iter().filter_map(|verb| text.find(verb)).min()?];
        let place = |names: &[&str]| names.iter().filter_map(|name| before.rfind(name)).max();
        let named = SIDES
            .iter()
            .filter_map(|&(side, names)| Some((place(names)?, side)));
        named.max().map(|(_, side)| side)
    };
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let outcome = match subject(&WINS).or_else(|| subject(&LOSES).map(Mark::other)) {
        Some(winner) => Outcome::Win(winner),
        None if DRAWS.iter().any(|word| text.starts_with(word)) => Outcome::Draw,
        None => return None,
    };
    let way = WAYS
        .iter()
        .find(|(_, words)| has(words) && outcome != Outcome::Draw);
    Some((outcome, way.map_or(How::Declared, |&(how, _)| how)))
}
