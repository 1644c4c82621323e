//! What the last frame put where. It is all that flows back from drawing into actions.

use ratatui::layout::{Position, Rect};

use super::keys::Gesture;
use super::widgets::Message;

#[derive(Clone)]
enum AreaRole {
    Button(Gesture),
    /// A page, and the line at which its last view starts.
    Page {
        end: usize,
    },
    /// The sign that these messages were cut short.
    More(Vec<Message>),
}

#[derive(Default)]
pub struct Areas(Vec<(Rect, AreaRole)>);

impl Areas {
    pub fn add(&mut self, area: Rect, gesture: Gesture) {
        self.0.push((area, AreaRole::Button(gesture)));
    }

    pub fn add_page(&mut self, area: Rect, end: usize) {
        self.0.push((area, AreaRole::Page { end }));
    }

    pub fn add_more(&mut self, area: Rect, messages: &[Message]) {
        self.0.push((area, AreaRole::More(messages.to_vec())));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// True only of a window that is too small to show the game.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What a click here is. What was drawn last lies on top.
    pub fn gesture_at(&self, point: Position) -> Option<Gesture> {
        let (_, target) = self.0.iter().rfind(|(area, _)| area.contains(point))?;
        match target {
            AreaRole::Button(gesture) => Some(*gesture),
            AreaRole::More(_) => Some(Gesture::ClickMore),
            AreaRole::Page { .. } => None,
        }
    }

    /// The line at which the page on screen stops scrolling, if there is one.
    pub fn page_end(&self) -> Option<usize> {
        self.0.iter().find_map(|(_, target)| match target {
            AreaRole::Page { end } => Some(*end),
            _ => None,
        })
    }

    /// The messages that did not fit, if any.
    pub fn cut_short(&self) -> Vec<Message> {
        let mut all = Vec::new();
        for (_, target) in &self.0 {
            if let AreaRole::More(messages) = target {
                all.extend_from_slice(messages);
            }
        }
        all
    }
}
