//! The labels and marks that a record draws on the board, and the signs that it gives to moves.

use std::collections::BTreeMap;

use super::syntax::{Tokens, cell, point, rectangle, spell, unescaped};
use crate::game::study::{NodeId, Study};
use crate::rules::{Cell, Grid};

const SIGNS: [(&str, &str); 4] = [("TR", "△"), ("SQ", "□"), ("CR", "○"), ("MA", "×")];

/// What the kept properties of a node draw. A cell has at most one label and one sign.
#[derive(Default)]
pub struct Drawing {
    pub labels: BTreeMap<Cell, String>,
    /// Each is its property's name.
    pub signs: BTreeMap<Cell, &'static str>,
}

impl Drawing {
    pub const TRIANGLE: &str = "TR";

    pub(super) fn holds(name: &str) -> bool {
        name == "LB" || SIGNS.iter().any(|&(sign, _)| sign == name)
    }

    pub fn of(properties: &str, grid: Grid) -> Self {
        let mut drawing = Self::default();
        for property in Tokens(properties).properties() {
            let sign = SIGNS.iter().find(|(name, _)| *name == property.name);
            for value in property.values() {
                if let Some(&(name, _)) = sign {
                    for cell in rectangle(value, grid).unwrap_or_default() {
                        drawing.signs.entry(cell).or_insert(name);
                    }
                } else if let ("LB", Some((point, label))) =
                    (&*property.name, value.split_once(':'))
                    && let Some(cell) = cell(point).ok().filter(|&cell| grid.contains(cell))
                {
                    drawing.add_label(cell, &unescaped(label).replace('\n', " "));
                }
            }
        }
        drawing
    }

    /// Merged libraries may label one cell twice.
    fn add_label(&mut self, cell: Cell, words: &str) {
        let label = self.labels.entry(cell).or_default();
        if label.is_empty() {
            *label += words;
        } else if !words.is_empty()
            && !label.split(' ').any(|known| known == words)
            && label != words
        {
            label.extend([" ", words]);
        }
    }
}

/// What the kept properties of a node write on each cell.
pub fn markup(properties: &str, grid: Grid) -> BTreeMap<Cell, String> {
    let Drawing { labels, signs } = Drawing::of(properties, grid);
    let shown = |(cell, name)| Some((cell, SIGNS.iter().find(|sign| sign.0 == name)?.1.into()));
    signs.into_iter().filter_map(shown).chain(labels).collect()
}

pub fn label(cell: Cell, words: &str) -> String {
    let spelt = spell("", words).replace(':', "\\:");
    format!("LB[{}:{}", point(cell), spelt.get(1..).unwrap_or("]"))
}

pub fn triangle(cell: Cell) -> String {
    spell("TR", &point(cell))
}

/// Deletes the node on the board. In a library a label belongs to the move on whose cell it stands,
/// and goes with it.
pub fn delete_with_its_label(study: &mut Study) {
    let labelled = study
        .cell(study.current)
        .filter(|_| study.about.library_encoding.is_some());
    study.delete_current();
    let Some(start) = labelled.map(|cell| format!("[{}:", point(cell))) else {
        return;
    };
    // A library's reader gives each label a property of its own.
    let others = Tokens(study.properties(study.current)).properties();
    let others = others.filter(|property| {
        !(property.name == "LB"
            && property.spelt.starts_with(&start)
            && property.values().count() == 1)
    });
    let others: String = others
        .flat_map(|property| [property.name, property.spelt.into()])
        .collect();
    study.replace_properties(study.current, others);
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
