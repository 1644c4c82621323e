//! A list of things to do and settings to change.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{HighlightSpacing, List, ListState, StatefulWidget, Widget};

use super::{clipped, columns, first_in_view, padded};
use crate::tui::areas::Areas;
use crate::tui::keys::Gesture;
use crate::tui::theme::Theme;

const MARKER: &str = "▸ ";
const MARKER_WIDTH: u16 = 2;
/// All but the longest values get the same room, so that changing one moves nothing.
const VALUE_WIDTH: u16 = 17;
/// An arrow and a space on either side of a value.
const ARROWS_WIDTH: usize = 4;

/// An item as it reads.
pub struct MenuEntry {
    label: String,
    /// The value of a setting, which left and right change.
    value: Option<String>,
}

impl MenuEntry {
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            value: None,
        }
    }

    pub fn setting(label: &str, value: impl ToString) -> Self {
        Self {
            label: label.into(),
            value: Some(value.to_string()),
        }
    }
}

pub struct MenuList<'a> {
    pub entries: &'a [MenuEntry],
    pub selected: usize,
    pub theme: Theme,
}

impl MenuList<'_> {
    pub fn width(&self) -> u16 {
        let label_width = self.label_width();
        let width = |entry: &MenuEntry| match &entry.value {
            Some(value) => label_width + VALUE_WIDTH.max((columns(value) + ARROWS_WIDTH) as u16),
            None => columns(&entry.label) as u16,
        };
        MARKER_WIDTH + self.entries.iter().map(width).max().unwrap_or(0)
    }

    /// The column in which the labels of settings stand.
    fn label_width(&self) -> u16 {
        let settings = self.entries.iter().filter(|entry| entry.value.is_some());
        settings
            .map(|entry| columns(&entry.label) as u16 + 2)
            .max()
            .unwrap_or(0)
    }

    fn line(&self, index: usize, row: Rect, label_width: u16, areas: &mut Areas) -> Line<'_> {
        areas.add(row, Gesture::ClickItem(index));
        if index == self.selected {
            areas.focus = Some(row.as_position());
        }
        let MenuEntry { label, value } = &self.entries[index];
        let room = usize::from(row.width.saturating_sub(MARKER_WIDTH));
        let Some(value) = value else {
            return Line::raw(clipped(label, room));
        };
        let is_selected = index == self.selected;
        let (label, value) = if usize::from(label_width + VALUE_WIDTH) <= room
            && usize::from(label_width) + columns(value) + ARROWS_WIDTH <= room
        {
            let label = padded(label, label_width.into());
            if is_selected {
                let left_arrow = Rect {
                    x: row.x + MARKER_WIDTH + label_width,
                    width: 2,
                    ..row
                };
                areas.add(left_arrow, Gesture::ClickLeftArrow(index));
                (label, format!("‹ {value} ›"))
            } else {
                (label, format!("  {value}"))
            }
        } else if usize::from(label_width) + columns(value) <= room {
            (padded(label, label_width.into()), value.clone())
        } else if is_selected && columns(label) + columns(value) >= room {
            // Only the label or the value fits, and the value is what is about to change.
            (String::new(), value.clone())
        } else {
            (format!("{label} "), value.clone())
        };
        Line::from(vec![
            Span::raw(label),
            Span::styled(value, self.theme.strong),
        ])
    }
}

impl StatefulWidget for MenuList<'_> {
    type State = Areas;

    fn render(self, area: Rect, buffer: &mut Buffer, areas: &mut Areas) {
        let all = self.entries.len();
        let shown = all.min(area.height.into());
        let first = first_in_view(self.selected, shown, all);
        areas.menu_scrolls = shown < all;
        let label_width = self.label_width();
        let rows = (first..first + shown).zip(area.rows());
        let lines: Vec<Line> = rows
            .map(|(index, row)| self.line(index, row, label_width, areas))
            .collect();
        let list = List::new(lines)
            .highlight_symbol(MARKER)
            .highlight_spacing(HighlightSpacing::Always)
            .highlight_style(self.theme.selected);
        let mut state = ListState::default().with_selected(self.selected.checked_sub(first));
        StatefulWidget::render(list, area, buffer, &mut state);
        let ends = [
            (first > 0, "↑", area.rows().next()),
            (first + shown < all, "↓", area.rows().next_back()),
        ];
        for (goes_on, arrow, row) in ends {
            if let Some(row) = row
                && goes_on
                && shown > 2
            {
                Span::styled(arrow, Style::reset().patch(self.theme.faint)).render(row, buffer);
            }
        }
    }
}
