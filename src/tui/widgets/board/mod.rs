//! The grid widget: the board's lines, the marks, what the coach writes on it, and the cursor.
//!
//! [`BoardWidget`] is a ratatui widget that holds plain data and no game logic. A screen makes one
//! from a position, sets its `cursor`, and renders it; its `render` draws the layers in order. The
//! [`Grid`] says where each cell is in the room that there is, for 3×3 and 20×20 alike. The keys that
//! move the cursor are in `tui/screens/cursor.rs`.

mod grid;
mod look;
mod marks;
mod nine_boards;
mod ruling;
mod shapes;
mod signs;
mod stones;
mod strokes;
mod surfaces;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Place, Rect};
use ratatui::style::Style;
use ratatui::text::Span;
use ratatui::widgets::{StatefulWidget, Widget};

pub use self::grid::Grid;
use self::grid::middle;
use self::look::Look;
pub(super) use self::marks::half_blocks;
pub(super) use self::ruling::lattice;
use crate::coach::Evaluation;
use crate::rules::{self, Cell, GameKind, Line, Mark, Spot, State, Ultimate};
use crate::text::Text;
use crate::tui::areas::Areas;
use crate::tui::keys::Gesture;
use crate::tui::theme::Theme;

/// Something written in an empty cell.
#[derive(Clone, Copy)]
pub enum Note {
    /// A move's value, and its rank among the guesses.
    Value(Evaluation, usize),
    /// A move of a line of play, numbered from one.
    Step(Mark, usize),
    Better,
    /// A move that has been chosen, and does not count yet.
    Waiting(Mark),
    /// Where two lines of the opponent's cross.
    Fork,
}

impl Note {
    /// Numbers a line of play that `first` begins.
    pub fn steps(cells: &[Cell], first: Mark, number: usize) -> impl Iterator<Item = (Cell, Self)> {
        let marks = [first, first.other()].into_iter().cycle();
        cells
            .iter()
            .zip(marks)
            .zip(number..)
            .map(|((&cell, mark), number)| (cell, Self::Step(mark, number)))
    }
}

pub struct BoardWidget {
    grid: Grid,
    cells: rules::Grid,
    /// Each cell's mark, in reading order.
    marks: Vec<Option<Mark>>,
    winning_lines: Vec<Line>,
    /// Whether those lines lost the game instead.
    lines_lose: bool,
    /// The marks that go next.
    leaving: Vec<Cell>,
    forbidden: Vec<Cell>,
    nine_boards: Option<Ultimate>,
    text: Text,
    theme: Theme,
    pub cursor: Option<Cell>,
    pub last_move: Option<Cell>,
    pub hinted_lines: Vec<Line>,
    /// Those of them that the coach names as a fork, or as a win to take or block.
    lit_lines: Vec<Line>,
    /// Whose those lines are, if they are a danger and not advice.
    pub threatened_by: Option<Mark>,
    pub notes: Vec<(Cell, Note)>,
    /// What a record writes on cells, taken or not.
    pub labels: Vec<(Cell, String)>,
    /// The moves so far, if the marks are to be numbered.
    pub numbers: Vec<Cell>,
    /// Whether the winning line is a person's, and so worth celebrating.
    pub is_triumph: bool,
    /// Whether notes are written out, which needs large cells.
    pub has_words: bool,
}

impl BoardWidget {
    pub fn new(position: &State, grid: Grid, text: Text, theme: Theme) -> Self {
        let cells = position.kind().grid();
        let mut board = Self::empty(
            cells,
            grid,
            text.on(position.kind()),
            theme.on(position.kind()),
        );
        board.marks.reserve(cells.area());
        cells.cells().for_each(|cell| {
            let mark = position.mark_at(cell);
            board.marks.push(mark);
            if mark.is_some() && position.is_leaving(cell) {
                board.leaving.push(cell);
            }
        });
        board.forbidden = position.forbidden_cells().collect();
        board.lines_lose = position.kind() == GameKind::Misere;
        match position {
            State::Ultimate(game) => board.nine_boards = Some(*game),
            _ => board.winning_lines = position.final_lines(),
        }
        board
    }

    fn empty(cells: rules::Grid, grid: Grid, text: Text, theme: Theme) -> Self {
        Self {
            grid,
            cells,
            marks: Vec::new(),
            winning_lines: Vec::new(),
            lines_lose: false,
            leaving: Vec::new(),
            forbidden: Vec::new(),
            nine_boards: None,
            text,
            theme,
            cursor: None,
            last_move: None,
            hinted_lines: Vec::new(),
            lit_lines: Vec::new(),
            threatened_by: None,
            notes: Vec::new(),
            labels: Vec::new(),
            numbers: Vec::new(),
            is_triumph: false,
            has_words: grid.has_room_for_words(),
        }
    }

    /// Lights up lines that the coach is naming.
    pub fn light(&mut self, lines: &[Line]) {
        self.hinted_lines.extend(lines);
        self.lit_lines.extend(lines);
    }

    fn is_lit(&self, cell: Cell) -> bool {
        self.lit_lines.iter().any(|line| line.contains(cell))
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        self.marks[self.cells.index(cell)]
    }

    fn is_winning(&self, cell: Cell) -> bool {
        self.winning_lines.iter().any(|line| line.contains(cell))
    }

    fn is_in_a_closed_board(&self, cell: Cell) -> bool {
        self.nine_boards
            .is_some_and(|game| game.closed() >> Spot::of(cell).board & 1 != 0)
    }

    fn is_on_wood(&self) -> bool {
        self.grid.has_stones() && self.theme.has_surfaces
    }

    fn mark_style(&self, cell: Cell, mark: Mark) -> Style {
        let style = self.theme.mark(mark);
        if self.theme.has_surfaces && self.grid.has_large_cells() {
            self.theme.drawn_mark(mark)
        } else if self.is_winning(cell) {
            if self.is_triumph && !self.lines_lose {
                self.theme.good
            } else {
                style
            }
        } else if self.is_lit(cell) && !self.theme.has_surfaces && self.grid.cell.height == 1 {
            style.underlined()
        } else if self.is_lit(cell) {
            style
        } else if !self.winning_lines.is_empty() || self.is_in_a_closed_board(cell) {
            // Once a line has won, the other marks step back.
            style.not_bold().patch(self.theme.faint)
        } else if self.grid.cell.height == 1
            && self.hinted_lines.iter().any(|line| line.contains(cell))
        {
            style.underlined()
        } else {
            style
        }
    }

    fn draw_marks(&self, buffer: &mut Buffer) {
        for (index, mark) in self.marks.iter().enumerate() {
            let Some(mark) = *mark else { continue };
            let cell = self.cells.cell(index);
            let Some(rect) = self.grid.rect(cell) else {
                continue;
            };
            let style = self.mark_style(cell, mark);
            if self.is_on_wood() {
                self.draw_stone(mark, rect, buffer);
            } else if self.grid.look == Look::SmallTiles {
                put(buffer, middle(rect), marks::letter(mark), style);
            } else if self.grid.has_solid_stones() {
                marks::draw_stone(mark, rect, style, buffer);
            } else if self.grid.has_stones() {
                Span::styled(format!(" {mark} "), Style::reset().patch(style)).render(rect, buffer);
            } else {
                marks::draw_mark(mark, rect, style, self.theme, buffer);
            }
            if self.leaving.contains(&cell) {
                marks::fade(rect, self.theme.ascii, buffer);
            }
        }
    }
}

/// Drawn where its [`Grid`] was fitted, which is within `area` unless nothing fits there.
impl StatefulWidget for BoardWidget {
    type State = Areas;

    fn render(self, area: Rect, buffer: &mut Buffer, areas: &mut Areas) {
        self.draw_lines(buffer);
        self.draw_labels(buffer);

        for &line in &self.hinted_lines {
            // A line that has won is plain to see.
            if !self.winning_lines.contains(&line) {
                self.draw_hinted_line(line, buffer);
            }
        }
        self.draw_marks(buffer);
        for rect in self
            .forbidden
            .iter()
            .filter_map(|&cell| self.grid.rect(cell))
        {
            put(
                buffer,
                middle(rect),
                '#',
                Style::reset().patch(self.theme.bad),
            );
        }
        for &line in &self.winning_lines {
            self.draw_winning_line(line, buffer);
        }
        if let Some(game) = &self.nine_boards {
            self.draw_closed_boards(game, buffer);
            self.draw_frames(game, buffer);
            if let Some(map) = self.grid.map {
                self.draw_map(game, map, buffer);
            }
        }
        self.draw_numbers(buffer);
        self.draw_markup(buffer);
        self.draw_notes(buffer);
        if let Some(cell) = self.last_move {
            self.draw_last_move(cell, buffer);
        }
        if let Some(cell) = self.cursor {
            self.draw_cursor(cell, buffer);
        }
        if self.theme.has_surfaces {
            self.paint(buffer);
        }
        // Over rows of cells, `for_each` is quicker than a `for` loop.
        self.grid.cells().for_each(|(cell, rect)| {
            areas.add(rect.intersection(area), Gesture::ClickCell(cell));
        });
        let focus = match areas.focus {
            Some(_) => self.cursor,
            None => self.cursor.or(self.last_move),
        };
        if let Some(rect) = focus.and_then(|cell| self.grid.rect(cell)) {
            areas.focus = Some(middle(rect));
        }
        areas.board_scrolls = !self.grid.shows_all(self.cells);
    }
}

/// Replaces one character of the frame, style and all.
fn put(buffer: &mut Buffer, at: Place, glyph: char, style: Style) {
    if let Some(cell) = buffer.cell_mut(at) {
        cell.reset();
        cell.set_char(glyph).set_style(style);
    }
}
