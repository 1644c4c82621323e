//! The labels and marks that a record draws on the board.

use std::collections::BTreeMap;

use super::syntax::{Tokens, cell, rectangle, unescaped};
use crate::rules::{Cell, Ruleset};

const SIGNS: [(&str, &str); 4] = [("TR", "△"), ("SQ", "□"), ("CR", "○"), ("MA", "×")];

/// What the kept properties of a node write on each cell.
pub fn markup(properties: &str, grid: Ruleset) -> BTreeMap<Cell, String> {
    let mut written = BTreeMap::new();
    for property in Tokens(properties).properties() {
        let sign = SIGNS.iter().find(|(name, _)| *name == property.name);
        for value in property.values() {
            if let Some(&(_, sign)) = sign {
                for cell in rectangle(value, grid).unwrap_or_default() {
                    written.entry(cell).or_insert_with(|| sign.into());
                }
            } else if let ("LB", Some((point, label))) = (&*property.name, value.split_once(':'))
                && let Some(cell) = cell(point).ok().filter(|&cell| grid.contains(cell))
            {
                written.insert(cell, unescaped(label).replace('\n', " "));
            }
        }
    }
    written
}
