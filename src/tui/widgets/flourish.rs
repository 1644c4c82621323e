//! The burst of sparks that greets a win. It lands only where nothing is drawn.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;
use ratatui::widgets::Widget;

use crate::rules::Mark;
use crate::tui::theme::Theme;

const SPARKS: u16 = 140;
/// Turning by this for each spark spreads any number of them evenly, as seeds lie in a sunflower.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub struct Flourish {
    /// This runs from 0 at the win to 1 when the flourish is over.
    pub progress: f32,
    pub has_stars: bool,
    pub theme: Theme,
}

impl Widget for Flourish {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        // Quick at first, then slowing and fading.
        let spread = 1.0 - (1.0 - self.progress).powi(2);
        let glyphs = if self.progress < 0.7 {
            [if self.has_stars { '★' } else { '*' }, '+', '•']
        } else {
            ['·'; 3]
        };
        let styles = [
            self.theme.good,
            self.theme.mark(Mark::O),
            self.theme.good,
            self.theme.strong,
        ];
        for spark in 0..SPARKS {
            let distance = spread * (f32::from(spark + 1) / f32::from(SPARKS)).sqrt();
            let (down, across) = libm::sincosf(f32::from(spark) * GOLDEN_ANGLE);
            let along = |start: u16, length: u16, part: f32| {
                start + (f32::from(length) * (1.0 + distance * part) / 2.0) as u16
            };
            let at = Position::new(
                along(area.x, area.width, across),
                along(area.y, area.height, down),
            );
            // The second column of a wide character looks blank, so its neighbour is asked too.
            let is_blank = |x: u16| {
                buffer
                    .cell((x, at.y))
                    .is_some_and(|cell| cell.symbol() == " " && cell.bg == Color::Reset)
            };
            if area.contains(at)
                && is_blank(at.x)
                && is_blank(at.x.saturating_sub(1))
                && is_blank(at.x + 1)
            {
                let index = usize::from(spark);
                buffer[at].reset();
                buffer[at]
                    .set_char(glyphs[index % glyphs.len()])
                    .set_style(styles[index % styles.len()]);
            }
        }
    }
}
