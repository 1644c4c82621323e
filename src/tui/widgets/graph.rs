//! The course of a game: bars rise where X stood better and hang where O did.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, StatefulWidget, Widget};

use super::padded;
use crate::rules::Mark;
use crate::text::Text;
use crate::tui::areas::Areas;
use crate::tui::keys::Gesture;
use crate::tui::theme::Theme;

/// Rows of bars on each side of the axis.
const HALF: i16 = 2;
/// The lead that each row stands for: an expected score of 55%, and of 75%.
const ROW_LEADS: [f32; HALF as usize] = [0.1, 0.5];
const LABEL_WIDTH: u16 = 2;

#[derive(Clone, Copy)]
pub struct Lead {
    /// X's lead, from -1, where O wins, to 1, where X does.
    pub of_x: f32,
    pub is_proved: bool,
}

pub struct Graph<'a> {
    /// Before each move and after the last; none where it is not known yet.
    pub leads: &'a [Option<Lead>],
    pub step: usize,
    pub text: Text,
    pub theme: Theme,
}

impl Graph<'_> {
    /// The graph's height, with its axis and its legend.
    pub const HEIGHT: u16 = 2 * HALF as u16 + 2;

    /// The row `level` rows above the axis, with a column for each of these steps.
    fn row(&self, level: i16, steps: &[usize], here: usize) -> Line<'static> {
        let mark = if level > 0 { Mark::X } else { Mark::O };
        let label = if level.abs() == 1 {
            padded(&self.text.initial(mark).to_string(), LABEL_WIDTH.into())
        } else {
            "  ".into()
        };
        let mut row = Line::from(Span::styled(label, self.theme.mark(mark)));
        for (column, &step) in steps.iter().enumerate() {
            let reaches = |lead: &Lead| {
                let row = usize::from(level.unsigned_abs()).saturating_sub(1);
                lead.of_x * f32::from(level.signum()) >= ROW_LEADS[row]
            };
            row.push_span(match self.leads[step].filter(reaches) {
                _ if level == 0 && column == here => Span::styled("●", self.theme.focus),
                _ if level == 0 => Span::styled("─", self.theme.line),
                Some(lead) => Span::styled(
                    if lead.is_proved { "█" } else { "░" },
                    self.theme.mark(mark),
                ),
                None => Span::raw(" "),
            });
        }
        row
    }
}

impl StatefulWidget for Graph<'_> {
    type State = Areas;

    fn render(self, area: Rect, buffer: &mut Buffer, areas: &mut Areas) {
        let count = self.leads.len();
        let columns = usize::from(area.width.saturating_sub(LABEL_WIDTH)).min(2 * count);
        let here = self.step * columns / count;
        let step_in = |column| {
            if column == here {
                self.step
            } else {
                ((column + 1) * count - 1) / columns
            }
        };
        let steps: Vec<usize> = (0..columns).map(step_in).collect();
        let mut lines = Vec::new();
        lines.extend(
            (-HALF..=HALF)
                .rev()
                .map(|level| self.row(level, &steps, here)),
        );
        lines.push(Line::styled(self.text.graph_legend(), self.theme.faint));
        Paragraph::new(lines).render(area, buffer);
        for (column, step) in area.columns().skip(LABEL_WIDTH.into()).zip(steps) {
            areas.add(column, Gesture::ClickStep(step));
        }
    }
}
