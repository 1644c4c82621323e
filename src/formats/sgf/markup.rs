//! The labels and marks that a record draws on the board, and the signs that it gives to moves.

use std::collections::BTreeMap;

use super::syntax::{Tokens, cell, point, rectangle, spell, unescaped};
use crate::game::study::{NodeId, Study};
use crate::rules::{Cell, Grid};

const SIGNS: [(&str, &str); 4] = [("TR", "△"), ("SQ", "□"), ("CR", "○"), ("MA", "×")];

/// What the kept properties of a node write on each cell.
pub fn markup(properties: &str, grid: Grid) -> BTreeMap<Cell, String> {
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

pub fn label(cell: Cell, words: &str) -> String {
    spell("LB", &format!("{}:{words}", point(cell)))
}

pub fn triangle(cell: Cell) -> String {
    spell("TR", &point(cell))
}

/// SGF's own annotations of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveSign {
    Good,
    Doubtful,
    Bad,
    VeryBad,
}

/// Gives a node this sign in place of any that it had, since SGF allows only one.
pub fn sign_move(study: &mut Study, id: NodeId, sign: MoveSign) {
    let others = Tokens(study.properties(id)).properties();
    let others = others.filter(|property| !["TE", "IT", "DO", "BM"].contains(&&*property.name));
    let others: String = others.map(|property| property.respelt()).collect();
    let own = match sign {
        MoveSign::Good => "TE[1]",
        MoveSign::Doubtful => "DO[]",
        MoveSign::Bad => "BM[1]",
        MoveSign::VeryBad => "BM[2]",
    };
    study.replace_properties(id, others + own);
}
