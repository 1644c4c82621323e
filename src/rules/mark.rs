use std::fmt;

/// One of the two players' marks. X always moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mark {
    /// The first player.
    X,
    /// The second player.
    O,
}

impl Mark {
    /// The opponent's mark.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// Who moves after `moves` moves.
    pub(crate) const fn after(moves: usize) -> Self {
        if moves.is_multiple_of(2) {
            Self::X
        } else {
            Self::O
        }
    }

    /// The mark as files, flags and JSON spell it.
    pub(crate) const fn id(self) -> &'static str {
        match self {
            Self::X => "x",
            Self::O => "o",
        }
    }

    pub(crate) fn named(id: &str) -> Option<Self> {
        [Self::X, Self::O].into_iter().find(|mark| mark.id() == id)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => "X",
            Self::O => "O",
        })
    }
}
