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
pub struct Areas {
    areas: Vec<(Rect, AreaRole)>,
    /// Whether only a part of the board is in view, which moves with the cursor.
    pub board_scrolls: bool,
    pub menu_scrolls: bool,
    /// The chosen item, or the board's cursor.
    pub focus: Option<Position>,
}

impl Areas {
    pub fn add(&mut self, area: Rect, gesture: Gesture) {
        self.areas.push((area, AreaRole::Button(gesture)));
    }

    pub fn add_page(&mut self, area: Rect, end: usize) {
        self.areas.push((area, AreaRole::Page { end }));
    }

    pub fn add_more(&mut self, area: Rect, messages: &[Message]) {
        self.areas.push((area, AreaRole::More(messages.to_vec())));
    }

    pub fn clear(&mut self) {
        self.areas.clear();
        self.focus = None;
    }

    /// True only of a window that is too small to show the game.
    pub fn is_empty(&self) -> bool {
        self.areas.is_empty()
    }

    /// What a click here is. What was drawn last lies on top.
    pub fn gesture_at(&self, point: Position) -> Option<Gesture> {
        let (_, target) = self.areas.iter().rfind(|(area, _)| area.contains(point))?;
        match target {
            AreaRole::Button(gesture) => Some(*gesture),
            AreaRole::More(_) => Some(Gesture::ClickMore),
            AreaRole::Page { .. } => None,
        }
    }

    /// What pointing here is. Nothing on a board or a menu that would slide away as the cursor followed.
    pub fn pointing_at(&self, point: Position) -> Option<Gesture> {
        match self.gesture_at(point)? {
            Gesture::ClickCell(cell) if !self.board_scrolls => Some(Gesture::PointAtCell(cell)),
            Gesture::ClickItem(index) if !self.menu_scrolls => Some(Gesture::PointAtItem(index)),
            _ => None,
        }
    }

    /// The line at which the page on screen stops scrolling, if there is one.
    pub fn page_end(&self) -> Option<usize> {
        self.areas.iter().find_map(|(_, target)| match target {
            AreaRole::Page { end } => Some(*end),
            _ => None,
        })
    }

    /// The messages that did not fit, if any.
    pub fn cut_short(&self) -> Vec<Message> {
        let mut all = Vec::new();
        for (_, target) in &self.areas {
            if let AreaRole::More(messages) = target {
                all.extend_from_slice(messages);
            }
        }
        all
    }
}
