//! The selection in a menu, for the screens that have one.

use std::time::{Duration, Instant};

use crate::tui::widgets::{centred, columns, stacked};
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use crate::text::Text;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Gesture, Keys, Priority};
use crate::tui::theme::Theme;
use crate::tui::widgets::{MenuEntry, MenuList, wrap};

/// Longer than a keyboard waits before it repeats a held key.
const GUARD: Duration = Duration::from_millis(700);
/// Longer than the gap between the repeats of a held key.
const REPEAT_GAP: Duration = Duration::from_millis(150);

/// A narrower window needs every column for the items.
const MIN_PANEL_ROOM: u16 = 44;
const MIN_PANEL_WIDTH: u16 = 24;

/// The help shows this binding in a menu that has settings.
pub const ADJUST: Binding = Binding::several("←→").help(Text::help_adjust);

#[derive(Clone, Copy)]
pub enum MenuAction {
    /// Items down.
    Move(isize),
    Select,
    /// Steps to the right, on the selected item.
    Adjust(isize),
    Click(usize),
    ClickLeftArrow(usize),
    Point(usize),
}

pub fn bind<A>(keys: &mut Keys<A>, wrap: impl Fn(MenuAction) -> A) {
    let arrows = Binding::several("↑↓").word(Text::key_choose, Priority::Essential);
    keys.list(&[arrows.help(Text::help_choose)]);
    let select = keys::ENTER.word(Text::key_select, Priority::Essential);
    keys.bind(select.help(Text::help_select), wrap(MenuAction::Select));
    keys.bind(keys::SPACE, wrap(MenuAction::Select));
    keys.read(|gesture| {
        Some(wrap(match gesture {
            Gesture::ClickItem(index) => MenuAction::Click(index),
            Gesture::ClickLeftArrow(index) => MenuAction::ClickLeftArrow(index),
            Gesture::PointAtItem(index) => MenuAction::Point(index),
            _ => match gesture.direction_in_list()? {
                (down, 0) => MenuAction::Move(down),
                (_, right) => MenuAction::Adjust(right),
            },
        }))
    });
}

/// All the keys of a screen that is only a menu. `listed` are for its help.
pub fn bind_alone(keys: &mut Keys<MenuAction>, listed: &[Binding]) {
    bind(keys, |action| action);
    keys.list(listed);
    keys.list(&keys::WAYS_OUT);
}

/// What the player did to an item.
pub enum Pick<Item> {
    Chosen(Item),
    /// Left or right, by this many steps.
    Adjusted(Item, isize),
}

#[derive(Default)]
pub struct Menu {
    selected: usize,
    /// Until then Enter is ignored, in case it is still held down from the last move.
    guarded_until: Option<Instant>,
}

impl Menu {
    pub fn at(selected: usize) -> Self {
        Self {
            selected,
            guarded_until: None,
        }
    }

    /// A menu that ignores Enter at first, so that the result beside it is seen.
    pub fn guarded(now: Instant) -> Self {
        Self {
            selected: 0,
            guarded_until: Some(now + GUARD),
        }
    }

    pub fn select(&mut self, index: usize) {
        self.selected = index;
    }

    pub fn selected(&self) -> usize {
        self.selected
    }

    pub fn act<Item: Copy>(
        &mut self,
        action: MenuAction,
        items: &[Item],
        now: Instant,
    ) -> Option<Pick<Item>> {
        let guard = self.guarded_until.take().filter(|&until| now < until);
        let last = items.len().checked_sub(1)?;
        self.selected = match action {
            // One step wraps round; a leap stops at the end.
            MenuAction::Move(1) if self.selected >= last => 0,
            MenuAction::Move(-1) if self.selected == 0 => last,
            MenuAction::Move(down) => self.selected.saturating_add_signed(down).min(last),
            MenuAction::Click(index)
            | MenuAction::ClickLeftArrow(index)
            | MenuAction::Point(index) => Some(index).filter(|&index| index <= last)?,
            MenuAction::Select | MenuAction::Adjust(_) => self.selected.min(last),
        };
        let item = items[self.selected];
        match action {
            MenuAction::Select if guard.is_some() => {
                self.guarded_until = guard.max(Some(now + REPEAT_GAP));
                None
            }
            MenuAction::Select | MenuAction::Click(_) => Some(Pick::Chosen(item)),
            MenuAction::Adjust(steps) => Some(Pick::Adjusted(item, steps)),
            MenuAction::ClickLeftArrow(_) => Some(Pick::Adjusted(item, -1)),
            MenuAction::Move(_) => None,
            MenuAction::Point(_) => {
                self.guarded_until = guard;
                None
            }
        }
    }

    /// As [`Self::act`], in a menu that has no settings.
    pub fn choose<Item: Copy>(
        &mut self,
        action: MenuAction,
        items: &[Item],
        now: Instant,
    ) -> Option<Item> {
        match self.act(action, items, now)? {
            Pick::Chosen(item) => Some(item),
            Pick::Adjusted(..) => None,
        }
    }

    pub fn list<'a>(&self, entries: &'a [MenuEntry], theme: Theme) -> MenuList<'a> {
        MenuList {
            entries,
            selected: self.selected.min(entries.len().saturating_sub(1)),
            theme,
        }
    }

    /// Draws it as a whole screen, under a title.
    pub fn draw(&self, title: &str, entries: &[MenuEntry], frame: &mut Frame) {
        let body = frame.bars(None, &[]);
        self.draw_titled(title, entries, body, frame);
    }

    pub fn draw_titled(&self, title: &str, entries: &[MenuEntry], body: Rect, frame: &mut Frame) {
        if Self::has_room_for_panel(entries, body) && columns(title) + 6 < usize::from(body.width) {
            return self.draw_in_panel(title, entries, body, frame);
        }
        let lines: Vec<Line> = wrap(title, body.width).map(Line::from).collect();
        let has_gap = usize::from(body.height) > lines.len() + entries.len() || body.height > 12;
        let height = (lines.len() as u16 + u16::from(has_gap)).min(body.height - 2);
        let heading = self.draw_under(height, entries, body, frame);
        frame.widget(
            Paragraph::new(lines).centered().style(frame.theme.strong),
            heading,
        );
    }

    fn has_room_for_panel(entries: &[MenuEntry], body: Rect) -> bool {
        body.width >= MIN_PANEL_ROOM && usize::from(body.height) >= (entries.len() + 2).min(12)
    }

    /// Draws it in a panel of its own size, in the middle of `room`.
    pub fn draw_in_panel(&self, title: &str, entries: &[MenuEntry], room: Rect, frame: &mut Frame) {
        let list = self.list(entries, frame.theme);
        let width = (list.width() + 1)
            .max(columns(title) as u16)
            .max(MIN_PANEL_WIDTH)
            + 4;
        let rows = entries.len().min(room.height.into()) as u16;
        let padding = u16::from(rows + 4 <= room.height);
        let area = centred(room, width, rows + 2 + 2 * padding);
        let inside = frame.panel(title, area).inner(Margin::new(0, padding));
        frame.control(list, inside);
    }

    /// Draws it in the middle of `body`, and returns the room left above it for a heading.
    fn draw_under(
        &self,
        heading: u16,
        entries: &[MenuEntry],
        body: Rect,
        frame: &mut Frame,
    ) -> Rect {
        let shown = entries.len().min(usize::from(body.height - heading)) as u16;
        let [heading, rows] = stacked(body, [heading, shown], 0);
        let list = self.list(entries, frame.theme);
        let rows = centred(rows, list.width() + 1, shown);
        frame.control(list, rows);
        heading
    }

    /// Draws it halfway down a panel beside a board.
    pub fn draw_beside(&self, entries: &[MenuEntry], panel: Rect, frame: &mut Frame) {
        let rows = centred(panel, panel.width, entries.len() as u16);
        frame.control(self.list(entries, frame.theme), rows);
    }
}
