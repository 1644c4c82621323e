//! The moment after a success, for which the sparks fly.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use crate::tui::frame::Frame;
use crate::tui::widgets::Flourish;

const LENGTH: Duration = Duration::from_millis(900);
const FRAME: Duration = Duration::from_millis(50);

/// When it began, while it lasts.
#[derive(Default)]
pub struct Celebration(Option<Instant>);

impl Celebration {
    pub fn begin_if(is_earned: bool, now: Instant) -> Self {
        Self(is_earned.then_some(now))
    }

    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        self.0.map(|_| now + FRAME)
    }

    pub fn tick(&mut self, now: Instant) {
        self.0.take_if(|&mut began| now >= began + LENGTH);
    }

    pub fn draw(&self, area: Rect, now: Instant, frame: &mut Frame) {
        if let Some(began) = self.0 {
            let progress = now
                .saturating_duration_since(began)
                .div_duration_f32(LENGTH);
            frame.widget(
                Flourish {
                    progress,
                    theme: frame.theme,
                },
                area,
            );
        }
    }
}
