//! Values that flags, files and menus choose by name.

use super::Mark;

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

impl Choice for Mark {
    const ALL: &'static [(Self, &'static str)] =
        &[(Self::X, Self::X.id()), (Self::O, Self::O.id())];
}
