//! Writes the properties that a study only keeps. Many files break FF\[4\]'s rules for them, and
//! a strict reader would refuse our copy for that.

use std::collections::{BTreeMap, BTreeSet};

use super::header;
use super::markup::{Drawing, label};
use super::syntax::{Tokens, point, spell, unescaped};
use crate::game::study::{NodeId, Study};
use crate::rules::GameKind;

/// These have one text, so several are joined.
const TEXTS: [&str; 22] = [
    "AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "N", "ON", "OT", "PB", "PC", "PW", "RE", "RO",
    "RU", "SO", "US", "WR", "WT", "CA",
];
/// These have one number or none, so the first stands.
const SINGLE: [&str; 26] = [
    "AP", "BL", "BM", "DM", "DO", "FF", "FG", "GB", "GM", "GW", "HA", "HO", "IT", "KM", "KO", "MN",
    "OB", "OW", "PM", "ST", "SZ", "TE", "TM", "UC", "V", "WL",
];

/// Each name once, and each value once. What is said of the whole game is the header's to write, and
/// anywhere else on the main line it would be read in the header's place.
pub fn push(sgf: &mut String, study: &Study, id: NodeId, is_on_the_main_line: bool) {
    let properties = study.properties(id);
    if properties.is_empty() {
        return;
    }
    let mut by_name: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for property in Tokens(properties).properties() {
        let would_mean_renju =
            property.name == "SW" && study.kind() != GameKind::RENJU && study.is_rule_open();
        let is_the_headers = header::OWN.contains(&&*property.name) || would_mean_renju;
        let is_written_elsewhere =
            (is_on_the_main_line && is_the_headers) || Drawing::holds(&property.name);
        if !is_written_elsewhere {
            by_name
                .entry(in_letters(&property.name))
                .or_default()
                .extend(property.values());
        }
    }
    let mut spelt = drawn(&Drawing::of(properties, study.kind().grid()));
    for (name, mut values) in by_name {
        let mut seen = BTreeSet::new();
        values.retain(|value| seen.insert(*value));
        if SINGLE.contains(&&*name) {
            values.truncate(1);
        }
        let in_brackets = if values.len() > 1 && TEXTS.contains(&&*name) {
            spell(
                "",
                &Vec::from_iter(values.into_iter().map(unescaped)).join(", "),
            )
        } else {
            values
                .into_iter()
                .flat_map(|value| ["[", value, "]"])
                .collect()
        };
        spelt.insert(name, in_brackets);
    }
    sgf.extend(spelt.iter().flat_map(|(name, values)| [&**name, values]));
}

/// A name has only capitals, so `5A` becomes the private `KXFA`.
fn in_letters(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return name.into();
    }
    let letter = |c: char| {
        c.to_digit(10)
            .map_or(c, |digit| char::from(b'A' + digit as u8))
    };
    "KX".chars().chain(name.chars().map(letter)).collect()
}

/// The values of each property that draws, in their brackets.
fn drawn(drawing: &Drawing) -> BTreeMap<String, String> {
    let mut spelt: BTreeMap<String, String> = BTreeMap::new();
    for (&cell, words) in &drawing.labels {
        *spelt.entry("LB".into()).or_default() += &label(cell, words)["LB".len()..];
    }
    for (&cell, &name) in &drawing.signs {
        *spelt.entry(name.into()).or_default() += &spell("", &point(cell));
    }
    spelt
}
