//! Makes one event of each key that the player meant, however the terminal has sent it.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

#[derive(Default)]
pub struct KeyStream {
    /// Whether the last key was Enter as a carriage return, which a line feed may follow.
    is_after_return: bool,
    /// The characters whose keys are down.
    held: Vec<char>,
}

impl KeyStream {
    /// Whether an event is more than the second half of a key. Windows gives a character that is
    /// typed by its Alt code as a release alone, so a release with no press is kept.
    pub fn keeps(&mut self, event: &Event) -> bool {
        let Event::Key(key) = event else { return true };
        match (key.kind, key.code) {
            (KeyEventKind::Release, KeyCode::Char(c)) => {
                // A key that outlasts Shift is released as another character than was pressed.
                let index = self.held.iter().position(|&held| held == c);
                let pressed = index.or(self.held.len().checked_sub(1));
                pressed.map(|index| self.held.remove(index)).is_none()
            }
            (KeyEventKind::Release, _) => false,
            (_, code) => {
                self.held
                    .extend(code.as_char().filter(|c| !self.held.contains(c)));
                let is_line_feed = code.is_char('j') && key.modifiers == KeyModifiers::CONTROL;
                let was_after_return =
                    std::mem::replace(&mut self.is_after_return, code.is_enter());
                !(is_line_feed && was_after_return)
            }
        }
    }
}

#[test]
fn a_release_counts_only_if_its_key_was_never_pressed() {
    use KeyEventKind::{Press, Release};
    let mut stream = KeyStream::default();
    for (kind, c, is_kept) in [
        (Release, 'é', true),
        (Press, 'a', true),
        (Press, 'a', true),
        (Press, 'B', true),
        (Release, 'a', false),
        (Release, 'b', false),
        (Release, '@', true),
    ] {
        let key =
            crossterm::event::KeyEvent::new_with_kind(KeyCode::Char(c), KeyModifiers::NONE, kind);
        assert_eq!(stream.keeps(&Event::Key(key)), is_kept, "{kind:?} {c}");
    }
}
