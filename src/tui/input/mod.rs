//! What the player does, freed from how a platform reports it.

#[cfg(any(not(unix), test))]
mod console;
#[cfg(unix)]
mod decoder;
#[cfg(unix)]
mod unix;

#[cfg(not(unix))]
pub use console::listen;
#[cfg(unix)]
pub use unix::listen;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// Always narrow and lower-case.
    Char(char),
    Enter,
    Escape,
    Backspace,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
}

impl Key {
    /// Caps Lock and an input method's full-width forms make no difference.
    pub fn typed(c: char) -> Self {
        Self::Char(crate::rules::notation::narrow(c).to_ascii_lowercase())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// The left button went down at this column and row.
    Click(u16, u16),
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-Z.
    Suspend,
    /// Ctrl-L.
    Repaint,
}
