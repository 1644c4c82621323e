//! The bottom row: as many of the screen's keys as fit.

use std::borrow::Cow;

use super::columns;
use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::StatefulWidget;

use crate::text::Text;
use crate::tui::areas::Areas;
use crate::tui::keys::{self, Binding, Gesture, Priority};
use crate::tui::theme::Theme;

/// The columns at each end that a spare key may not take.
const MARGIN: usize = 6;

pub struct KeyRow<'a> {
    pub keys: &'a [Binding],
    pub text: Text,
    pub theme: Theme,
}

struct Label {
    name_width: usize,
    word_width: usize,
    name: Cow<'static, str>,
    /// Empty once it has been given up for room.
    word: &'static str,
    need: Priority,
    key: Option<KeyCode>,
}

impl Label {
    fn width(&self) -> usize {
        self.name_width
            + if self.word.is_empty() {
                0
            } else {
                1 + self.word_width
            }
    }

    fn gap(&self) -> usize {
        if self.word.is_empty() { 1 } else { 2 }
    }
}

fn width(labels: &[Label]) -> usize {
    let all: usize = labels.iter().map(|label| label.width() + label.gap()).sum();
    all - labels.last().map_or(0, Label::gap)
}

/// Gives up the least useful thing: a spare key, the arrows' word, any key that is not essential,
/// and at last the other words, help's after the rest. False if there is nothing left to give.
fn shorten(labels: &mut Vec<Label>) -> bool {
    let sparest = (0..labels.len()).max_by_key(|&index| labels[index].need);
    let wordy = (0..labels.len())
        .filter(|&index| !labels[index].word.is_empty())
        .min_by_key(|&index| labels[index].key == keys::HELP.key);
    match (sparest, wordy) {
        (Some(index), _) if labels[index].need == Priority::Spare => drop(labels.remove(index)),
        (_, Some(index)) if labels[index].key.is_none() => labels[index].word = "",
        (Some(index), _) if labels[index].need > Priority::Essential => drop(labels.remove(index)),
        (_, Some(index)) => labels[index].word = "",
        _ => return false,
    }
    true
}

fn arrow(glyph: char) -> Option<KeyCode> {
    Some(match glyph {
        '↑' => KeyCode::Up,
        '↓' => KeyCode::Down,
        '←' => KeyCode::Left,
        '→' => KeyCode::Right,
        _ => return None,
    })
}

impl StatefulWidget for KeyRow<'_> {
    type State = Areas;

    fn render(self, area: Rect, buffer: &mut Buffer, areas: &mut Areas) {
        if area.is_empty() {
            return;
        }
        let label = |binding: &Binding| {
            let (word, need) = binding.word?;
            let word = word(self.text);
            let name = binding.shown_name(self.text);
            Some(Label {
                name_width: columns(&name),
                word_width: columns(word),
                name,
                word,
                need,
                key: binding.key,
            })
        };
        let mut labels: Vec<Label> = self.keys.iter().filter_map(label).collect();
        let is_crowded = |labels: &[Label]| {
            let has_spare = labels.iter().any(|label| label.need == Priority::Spare);
            width(labels) + if has_spare { 2 * MARGIN } else { 0 } > usize::from(area.width)
        };
        while is_crowded(&labels) && shorten(&mut labels) {}
        let mut x = area.x + area.width.saturating_sub(width(&labels) as u16) / 2;
        for label in &labels {
            let place = Rect {
                x,
                width: label.width() as u16,
                ..area
            }
            .intersection(area);
            let (name_end, _) = buffer.set_stringn(
                place.x,
                place.y,
                &label.name,
                place.width.into(),
                self.theme.strong,
            );
            let room = place.right().saturating_sub(name_end + 1);
            buffer.set_stringn(
                name_end + 1,
                place.y,
                label.word,
                room.into(),
                self.theme.faint,
            );
            if let Some(key) = label.key {
                areas.add(place, Gesture::Key(key));
            }
            for (column, glyph) in place.columns().zip(label.name.chars()) {
                if let Some(key) = arrow(glyph) {
                    areas.add(column, Gesture::Key(key));
                }
            }
            x += (label.width() + label.gap()) as u16;
        }
    }
}
