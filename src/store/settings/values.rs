//! The values of the settings that belong to no game.

use crate::rules::Choice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    English,
    Chinese,
}

impl Choice for Language {
    const ALL: &'static [(Self, &'static str)] = &[(Self::English, "en"), (Self::Chinese, "zh")];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThemeName {
    /// Filled cells and panels, in 256 colours.
    #[default]
    Slate,
    Terminal,
    HighContrast,
    ColourBlind,
    Ascii,
}

impl Choice for ThemeName {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Slate, "slate"),
        (Self::Terminal, "terminal"),
        (Self::HighContrast, "high-contrast"),
        (Self::ColourBlind, "colour-blind"),
        (Self::Ascii, "ascii"),
    ];
}

/// Which mark a person takes against the computer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MarkChoice {
    #[default]
    X,
    O,
    /// The other one after each finished game.
    Turns,
}

impl Choice for MarkChoice {
    const ALL: &'static [(Self, &'static str)] =
        &[(Self::X, "x"), (Self::O, "o"), (Self::Turns, "turns")];
}
