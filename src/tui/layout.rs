//! Where everything is on the screen. Drawing and the mouse both read it.

use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::app::{App, Overlay, Screen};
use super::grid::Grid;
use super::menu::{Entry, title};
use super::message::message;
use super::wrap::{shorten, wrap};
use crate::rules::Cell;

pub const SMALLEST: (u16, u16) = (20, 8);
/// The marker before an item and the gap after it.
pub const MARKER_WIDTH: u16 = 2;
/// The rows that a message leaves to a board or a menu.
const LEAST_BODY: u16 = 4;
/// Below this many columns, menus use their shortest words and the status bar takes two rows.
pub const CRAMPED: u16 = 40;
pub const BANNER_WIDTH: u16 = 41;
/// The banner, its tagline and a gap.
pub const BANNER_HEIGHT: u16 = 5;

pub enum Target {
    Cell(Cell),
    Item(usize),
}

pub struct Layout {
    pub status: Rect,
    pub body: Rect,
    pub message: Rect,
    pub message_lines: Vec<String>,
    pub message_style: Style,
    pub keys: Rect,
    pub grid: Option<Grid>,
    /// Beside the board, the review; above a menu, its heading.
    pub panel: Rect,
    /// The items in view: each one's index, place and words.
    pub items: Vec<(usize, Rect, Entry)>,
    /// The width of the labels before values.
    pub label_width: u16,
}

impl Layout {
    pub fn fits(area: Rect) -> bool {
        area.width >= SMALLEST.0 && area.height >= SMALLEST.1
    }

    /// None when the screen is too small.
    pub fn new(app: &App, area: Rect) -> Option<Self> {
        if !Self::fits(area) {
            return None;
        }
        let review_width = review_panel_width(area);
        let status = Rect {
            height: status_height(app, area.width),
            ..area
        };
        let (words, message_style) = message(app, area, review_width > 0);
        let mut message_lines = wrap(&words, area.width);
        let room = area.height - status.height - LEAST_BODY;
        // On the smallest screens a long message borrows the row of the keys.
        let key_rows = u16::from(message_lines.len() < usize::from(room) || room > 2);
        shorten(&mut message_lines, room - key_rows, area.width);
        let message_rows = (message_lines.len() as u16)
            .max(u16::from(app.position().is_some() || area.height > 12));
        let keys = Rect {
            y: area.bottom() - key_rows,
            height: key_rows,
            ..area
        };
        let message = Rect {
            y: keys.y - message_rows,
            height: message_rows,
            ..area
        };
        let body = Rect {
            y: status.bottom(),
            height: message.y - status.bottom(),
            ..area
        };
        let mut layout = Self {
            status,
            body,
            message,
            message_lines,
            message_style,
            keys,
            grid: None,
            panel: Rect::ZERO,
            items: Vec::new(),
            label_width: 0,
        };
        match app.position() {
            Some(position) => layout.place_board(app, position.rules(), review_width),
            None => layout.place_menu(app),
        }
        Some(layout)
    }

    /// The board stays centred if what goes beside it fits in the margin.
    fn place_board(&mut self, app: &App, rules: crate::rules::Ruleset, review_width: u16) {
        let body = self.body;
        let entries: Vec<Entry> = app
            .items()
            .into_iter()
            .map(|item| app.entry(item, body.width < CRAMPED))
            .collect();
        let gap = if body.width < CRAMPED { 1 } else { 3 };
        let menu_width = entries
            .iter()
            .map(|entry| gap + MARKER_WIDTH + entry.label.width() as u16)
            .max()
            .unwrap_or(0);
        let reviewing = matches!(app.screen, Screen::Review(_));
        let beside = if reviewing { review_width } else { menu_width };
        let focus = if reviewing || !entries.is_empty() {
            app.last_move().unwrap_or(app.cursor)
        } else {
            app.cursor
        };
        let mut grid = Grid::fit(rules, body, focus);
        if body.right().saturating_sub(grid.area.right()) < beside {
            grid = Grid::fit(
                rules,
                Rect {
                    width: body.width - beside,
                    ..body
                },
                focus,
            );
        }
        self.grid = Some(grid);
        let x = (grid.area.right() + gap).min(body.right() - beside + gap);
        self.panel = Rect {
            x,
            width: beside.saturating_sub(gap),
            ..body
        };
        let top = body.y + body.height.saturating_sub(entries.len() as u16) / 2;
        let row = |(index, entry)| {
            (
                index,
                Rect {
                    y: top + index as u16,
                    height: 1,
                    ..self.panel
                },
                entry,
            )
        };
        self.items = entries.into_iter().enumerate().map(row).collect();
    }

    fn place_menu(&mut self, app: &App) {
        let (body, items) = (self.body, app.items());
        let heading = heading_height(app, body, items.len());
        let shown = items.len().min(usize::from(body.height - heading));
        let first = app
            .selected
            .saturating_sub(shown / 2)
            .min(items.len() - shown);
        let entries: Vec<Entry> = items[first..first + shown]
            .iter()
            .map(|&item| app.entry(item, body.width < CRAMPED))
            .collect();
        let settings = entries.iter().filter(|entry| entry.value.is_some());
        self.label_width = settings
            .map(|entry| entry.label.width() as u16 + 2)
            .max()
            .unwrap_or(0);
        // Values get the same room whatever they are, so that changing one moves nothing.
        let width_of = |entry: &Entry| {
            if entry.value.is_some() {
                self.label_width + 17
            } else {
                entry.label.width() as u16
            }
        };
        let width = MARKER_WIDTH + entries.iter().map(width_of).max().unwrap_or(0);
        let x = body.x
            + body.width.saturating_sub(
                width
                    + if self.label_width > 0 {
                        0
                    } else {
                        MARKER_WIDTH
                    },
            ) / 2;
        let x = if body.width < CRAMPED && self.label_width > 0 {
            body.x
        } else {
            x
        };
        let top = body.y + (body.height - heading - shown as u16) / 2;
        self.panel = Rect {
            y: top,
            height: heading,
            ..body
        };
        let row = |(offset, entry)| {
            (
                first + offset,
                Rect::new(x, top + heading + offset as u16, body.right() - x, 1),
                entry,
            )
        };
        self.items = entries.into_iter().enumerate().map(row).collect();
    }

    pub fn target(&self, x: u16, y: u16) -> Option<Target> {
        let point = Position::new(x, y);
        let item = self
            .items
            .iter()
            .find(|(_, rect, _)| rect.contains(point))
            .map(|&(index, ..)| Target::Item(index));
        item.or_else(|| self.grid?.cell_at(point).map(Target::Cell))
    }
}

fn status_height(app: &App, width: u16) -> u16 {
    match (&app.overlay, &app.screen) {
        (Some(Overlay::Help | Overlay::Confirm(_)), _) => 0,
        (_, Screen::Game) if width < CRAMPED => 2,
        (_, Screen::Game | Screen::Review(_) | Screen::Puzzle(_)) => 1,
        _ => 0,
    }
}

/// Zero where there is room only for the board.
fn review_panel_width(screen: Rect) -> u16 {
    if screen.width < 50 || screen.height < 12 {
        0
    } else {
        (screen.width * 2 / 5).clamp(26, 44)
    }
}

fn heading_height(app: &App, body: Rect, items: usize) -> u16 {
    let spare = usize::from(body.height).saturating_sub(items) as u16;
    let wants_banner = matches!(app.screen, Screen::MainMenu) && !app.theme().ascii;
    if wants_banner && spare >= BANNER_HEIGHT && body.width > BANNER_WIDTH {
        return BANNER_HEIGHT;
    }
    let lines = wrap(&title(app), body.width).len() as u16;
    (lines + u16::from(spare > lines || body.height > 12)).min(body.height - 2)
}
