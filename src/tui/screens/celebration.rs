//! The moment after a success, for which the sparks fly.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use crate::session::Award;
use crate::tui::frame::Frame;
use crate::tui::widgets::Flourish;

const BURST: Duration = Duration::from_millis(900);
const FRAME: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Celebration {
    /// When it began, while it lasts.
    began: Option<Instant>,
    pub award: Option<Award>,
}

impl Celebration {
    pub fn begin_if(is_earned: bool, now: Instant) -> Self {
        Self {
            began: is_earned.then_some(now),
            award: None,
        }
    }

    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        self.began.map(|_| now + FRAME)
    }

    pub fn tick(&mut self, now: Instant) {
        let bursts = match self.award {
            None | Some(Award::Star) => 1,
            Some(Award::Ladder) => 3,
            Some(Award::Everything) => 8,
        };
        self.began
            .take_if(|&mut began| now >= began + BURST * bursts);
    }

    pub fn draw(&self, area: Rect, now: Instant, frame: &mut Frame) {
        if let Some(began) = self.began {
            let bursts = now.saturating_duration_since(began).div_duration_f32(BURST);
            let flourish = Flourish {
                progress: bursts.fract(),
                has_stars: self.award.is_some(),
                theme: frame.theme,
            };
            frame.widget(flourish, area);
        }
    }
}
