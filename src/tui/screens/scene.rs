//! The layout of a screen with a board: the board, and beside it a column of panels if there is room.

use ratatui::layout::Rect;

use super::menu::Menu;
use crate::rules::{Cell, GameKind};
use crate::tui::frame::Frame;
use crate::tui::widgets::{
    Grid, Headline, ListedMove, MenuEntry, Message, MessageBox, MoveList, Panel, Status, Tone,
};

/// The smallest window in which a game has panels.
const ROOMY: (u16, u16) = (72, 16);
/// The rows that the words keep, so that the panels under them seldom move.
const MIN_WORDS: u16 = 5;
/// The rows that the column has beside a low board: enough for a headline, the words and a menu.
const MIN_HEIGHT: u16 = 21;

pub struct Scene<'a> {
    pub status: &'a Status,
    pub kind: GameKind,
    /// The cell to keep in view.
    pub focus: Cell,
    /// Shown above the panels, if they leave room for it.
    pub headline: Option<Headline>,
    /// The title of the messages' panel.
    pub title: &'a str,
    pub messages: &'a [Message],
    /// A menu with its title and entries.
    pub menu: Option<(&'a Menu, &'a str, &'a [MenuEntry])>,
}

/// Where a scene has put things.
pub struct Stage {
    pub grid: Grid,
    pub body: Rect,
    /// The part of the body that has no words.
    pub beside_panels: Rect,
    /// What is left of the column, for more panels.
    pub column: Column,
}

/// Room for panels, handed out from the top.
#[derive(Default)]
pub struct Column(pub Rect);

impl Column {
    pub fn width_in(window: Rect) -> u16 {
        (window.width / 3 + 1).clamp(25, 35)
    }

    /// Fits a board into `body`, with a column beside it that begins level with it.
    pub fn beside_board(kind: GameKind, body: Rect, focus: Cell, frame: &Frame) -> (Grid, Self) {
        let width = Self::width_in(frame.window());
        let (grid, side) = Grid::fit_beside(kind, body, focus, width, frame.theme);
        let height = grid.area.height.max(MIN_HEIGHT).min(side.height);
        let y = grid.area.y.min(side.bottom() - height);
        (grid, Self(Rect { y, height, ..side }))
    }

    /// The rows inside a panel that took all that is left.
    pub fn rows_left(&self) -> u16 {
        Panel::inside(self.0).height
    }

    pub fn text_width(&self) -> u16 {
        self.0.width.saturating_sub(2 * Panel::MARGIN.horizontal)
    }

    /// Draws a panel of so many rows, or of those that are left, and returns the room inside it.
    pub fn panel(&mut self, title: &str, rows: u16, frame: &mut Frame) -> Rect {
        let rows = rows.min(self.rows_left());
        if rows == 0 {
            return Rect::ZERO;
        }
        frame.panel(title, self.take(rows + 2))
    }

    fn take(&mut self, height: u16) -> Rect {
        let area = Rect { height, ..self.0 };
        self.0.y += height;
        self.0.height -= height;
        area
    }

    /// A panel of messages, which leaves at least `reserved` rows of the column.
    pub fn words(&mut self, title: &str, messages: &[Message], reserved: u16, frame: &mut Frame) {
        let most = self.rows_left().saturating_sub(reserved);
        let mut shown: Vec<Message> = messages.iter().map(Message::in_a_panel).collect();
        let gaps = messages.len().saturating_sub(1) as u16;
        if MessageBox::height(&shown, self.text_width()) + gaps <= most {
            shown = shown
                .into_iter()
                .flat_map(|message| [Message::plain(""), message])
                .skip(1)
                .collect();
        }
        let rows = MessageBox::height(&shown, self.text_width()).max(MIN_WORDS);
        let inside = self.panel(title, rows.min(most), frame);
        frame.control(MessageBox::new(&shown, frame.text, frame.theme), inside);
    }

    /// A panel of moves in all that is left, of which `step` are on the board.
    pub fn moves(&mut self, moves: &[ListedMove], step: usize, frame: &mut Frame) {
        let inside = self.panel(frame.text.moves_title(), u16::MAX, frame);
        frame.control(
            MoveList {
                moves,
                step,
                theme: frame.theme,
            },
            inside,
        );
    }
}

impl Scene<'_> {
    pub fn has_room_for_panels(frame: &Frame) -> bool {
        let window = frame.window();
        window.width >= ROOMY.0 && window.height >= ROOMY.1
    }

    /// The messages that stay under the board, and those that go beside it.
    fn split_messages(&self) -> (Vec<Message>, Vec<Message>) {
        self.messages
            .iter()
            .cloned()
            .partition(|message| message.tone < Tone::Plain)
    }

    /// Panels are given up sooner than any of the board.
    fn with_panels(&self, frame: &Frame) -> Option<(Grid, Column)> {
        if !Self::has_room_for_panels(frame) {
            return None;
        }
        let body = frame.body_under(Some(self.status), &self.split_messages().0);
        let (grid, column) = Column::beside_board(self.kind, body, self.focus, frame);
        grid.shows_every_column(self.kind).then_some((grid, column))
    }

    fn without_panels(&self, frame: &Frame) -> (Grid, Rect) {
        let body = frame.body_under(Some(self.status), self.messages);
        match self.menu {
            Some((menu, _, entries)) => {
                let width = menu.list(entries, frame.theme).width();
                Grid::fit_beside(self.kind, body, self.focus, width, frame.theme)
            }
            None => (
                Grid::fit(self.kind, body, self.focus, frame.theme),
                Rect::ZERO,
            ),
        }
    }

    pub fn grid(&self, frame: &Frame) -> Grid {
        self.with_panels(frame)
            .map_or_else(|| self.without_panels(frame).0, |(grid, _)| grid)
    }

    /// Draws all but the board.
    pub fn draw(&self, frame: &mut Frame) -> Stage {
        let Some((grid, mut column)) = self.with_panels(frame) else {
            let (grid, side) = self.without_panels(frame);
            let body = frame.bars(Some(self.status), self.messages);
            if let Some((menu, _, entries)) = self.menu {
                menu.draw_beside(entries, side, frame);
            }
            return Stage {
                grid,
                body,
                beside_panels: Rect {
                    width: if self.menu.is_some() {
                        side.x.saturating_sub(body.x)
                    } else {
                        body.width
                    },
                    ..body
                },
                column: Column::default(),
            };
        };
        let (under, beside) = self.split_messages();
        let body = frame.bars(Some(self.status), &under);
        let menu_rows = self.menu.map_or(0, |(.., entries)| entries.len() as u16);
        let reserved = self.menu.map_or(0, |_| menu_rows + 2);
        if let Some(headline) = self.headline
            && !frame.theme.ascii
        {
            let words = MessageBox::height(&beside, column.text_width());
            if headline.height() + words + reserved <= column.rows_left() {
                frame.widget(headline, column.take(headline.height()));
            }
        }
        if !beside.is_empty() {
            column.words(self.title, &beside, reserved, frame);
        }
        if let Some((menu, title, entries)) = self.menu {
            let inside = column.panel(title, menu_rows, frame);
            frame.control(menu.list(entries, frame.theme), inside);
        }
        let beside_panels = Rect {
            width: column.0.x.saturating_sub(body.x),
            ..body
        };
        Stage {
            grid,
            body,
            beside_panels,
            column,
        }
    }
}
