//! The least that a ratatui program can do: draw a box, and draw it again after each key.

use crossterm::event::{self, Event, KeyCode};
use ratatui::widgets::{Block, Paragraph};

pub fn run() -> std::io::Result<()> {
    ratatui::run(|terminal| {
        for keys in 0.. {
            terminal.draw(|frame| {
                frame.render_widget(
                    Paragraph::new(format!("keys: {keys}")).block(Block::bordered()),
                    frame.area(),
                )
            })?;
            if matches!(event::read()?, Event::Key(key) if key.code == KeyCode::Char('q')) {
                break;
            }
        }
        Ok(())
    })
}
