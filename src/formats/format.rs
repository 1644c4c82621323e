//! The formats that we write.

use crate::rules::Choice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Moves,
    Sgf,
    Psq,
    Lib,
    Noughts,
}

impl Choice for Format {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Moves, "moves"),
        (Self::Sgf, "sgf"),
        (Self::Psq, "psq"),
        (Self::Lib, "lib"),
        (Self::Noughts, "noughts"),
    ];
}
