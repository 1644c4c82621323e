//! The plain choices that many layers name.

/// A choice among a few values, each with the name that flags and files use for it.
pub trait Choice: Copy + PartialEq + 'static {
    /// Every value with its name, in the order that menus show them.
    const ALL: &'static [(Self, &'static str)];

    /// The name in flags and files.
    fn id(self) -> &'static str {
        Self::ALL
            .iter()
            .find(|(value, _)| *value == self)
            .map_or("", |(_, id)| id)
    }

    /// The value with this name, in either case.
    fn from_id(id: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .find(|(_, name)| name.eq_ignore_ascii_case(id))
            .map(|&(value, _)| value)
    }

    /// The value `steps` places on in the list, wrapping round.
    #[must_use]
    fn cycle(self, steps: isize) -> Self {
        let here = Self::ALL
            .iter()
            .position(|(value, _)| *value == self)
            .unwrap_or(0);
        Self::ALL[(here as isize + steps).rem_euclid(Self::ALL.len() as isize) as usize].0
    }
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// Plays at random.
    Easy,
    /// Wins and blocks at once.
    #[default]
    Medium,
    /// Also looks a little way ahead.
    Hard,
    /// The full engine.
    Master,
}

impl Choice for Level {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Easy, "easy"),
        (Self::Medium, "medium"),
        (Self::Hard, "hard"),
        (Self::Master, "master"),
    ];
}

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
    #[default]
    Terminal,
    HighContrast,
    ColourBlind,
    Ascii,
}

impl Choice for ThemeName {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Terminal, "terminal"),
        (Self::HighContrast, "high-contrast"),
        (Self::ColourBlind, "colour-blind"),
        (Self::Ascii, "ascii"),
    ];
}
