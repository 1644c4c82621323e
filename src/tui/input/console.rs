//! Input from the Windows console, through crossterm.

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};

use super::{Input, Key};

#[cfg(not(unix))]
pub fn listen(events: &std::sync::mpsc::Sender<crate::tui::Event>) -> std::io::Result<()> {
    use crate::tui::Event as Ours;
    let events = events.clone();
    let forward = move || {
        while let Ok(event) = crossterm::event::read() {
            let resized = matches!(event, Event::Resize(..)).then_some(Ours::Resized);
            if translate(&event)
                .map(Ours::Input)
                .or(resized)
                .is_some_and(|event| events.send(event).is_err())
            {
                return;
            }
        }
        let _ = events.send(Ours::Closed);
    };
    std::thread::Builder::new()
        .name("input".into())
        .spawn(forward)
        .map(drop)
}

fn translate(event: &Event) -> Option<Input> {
    let key = match event {
        Event::Key(key) if key.kind == KeyEventKind::Press => key,
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            return Some(Input::Click(mouse.column, mouse.row));
        }
        _ => return None,
    };
    Some(Input::Key(match key.code {
        // AltGr arrives as Ctrl with Alt, and types an ordinary character.
        KeyCode::Char(c) if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => {
            return match c.to_ascii_lowercase() {
                'c' => Some(Input::Interrupt),
                'z' => Some(Input::Suspend),
                'l' => Some(Input::Repaint),
                _ => None,
            };
        }
        KeyCode::Char(c) => Key::typed(c),
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Escape,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        _ => return None,
    }))
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEvent;

    use super::*;

    #[test]
    fn one_press_is_one_action() {
        let event = |kind| {
            Event::Key(KeyEvent::new_with_kind(
                KeyCode::Char('D'),
                KeyModifiers::SHIFT,
                kind,
            ))
        };
        let inputs = [
            KeyEventKind::Press,
            KeyEventKind::Repeat,
            KeyEventKind::Release,
        ]
        .map(|kind| translate(&event(kind)));
        assert_eq!(inputs, [Some(Input::Key(Key::Char('d'))), None, None]);
    }
}
