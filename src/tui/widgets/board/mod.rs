//! The board: its lines, the marks, what the coach writes on it, and the cursor.

mod grid;
mod marks;
mod nine_boards;
mod ruling;
mod strokes;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position as Place, Rect};
use ratatui::style::Style;
use ratatui::text::{Line as Words, Span};
use ratatui::widgets::{Block, BorderType, Borders, StatefulWidget, Widget};

pub use self::grid::Grid;
use self::grid::{Look, middle};
use crate::coach::Evaluation;
use crate::engine::Value;
use crate::rules::{Cell, GameKind, Line, Mark, Ruleset, Spot, State, Ultimate};
use crate::text::Text;
use crate::tui::areas::Areas;
use crate::tui::keys::Action;
use crate::tui::theme::Theme;

/// Something written in an empty cell.
#[derive(Clone, Copy)]
pub enum Note {
    /// A move's value, and its rank among the guesses.
    Value(Evaluation, usize),
    /// A move of a line of play, numbered from one.
    Step(Mark, usize),
    Better,
    /// Where two lines of the opponent's cross.
    Fork,
}

impl Note {
    /// Numbers a line of play that `first` begins.
    pub fn steps(cells: &[Cell], first: Mark) -> impl Iterator<Item = (Cell, Self)> {
        let marks = [first, first.other()].into_iter().cycle();
        cells
            .iter()
            .zip(marks)
            .zip(1..)
            .map(|((&cell, mark), number)| (cell, Self::Step(mark, number)))
    }
}

pub struct BoardWidget {
    grid: Grid,
    rules: Ruleset,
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
    /// Whose those lines are, if they are a danger and not advice.
    pub threatened_by: Option<Mark>,
    pub notes: Vec<(Cell, Note)>,
    /// The moves so far, if the marks are to be numbered.
    pub numbers: Vec<Cell>,
    /// Whether the winning line is a person's, and so worth celebrating.
    pub is_triumph: bool,
    /// Whether notes are written out, which needs large cells.
    pub has_words: bool,
}

impl BoardWidget {
    pub fn new(position: &State, grid: Grid, text: Text, theme: Theme) -> Self {
        let rules = position.kind().grid();
        let mut board = Self::empty(rules, grid, text.on(position.kind()), theme);
        board.marks.reserve(rules.area());
        rules.cells().for_each(|cell| {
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

    fn empty(rules: Ruleset, grid: Grid, text: Text, theme: Theme) -> Self {
        Self {
            grid,
            rules,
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
            threatened_by: None,
            notes: Vec::new(),
            numbers: Vec::new(),
            is_triumph: false,
            has_words: grid.has_room_for_words(),
        }
    }

    fn mark_at(&self, cell: Cell) -> Option<Mark> {
        self.marks[self.rules.index(cell)]
    }

    fn is_winning(&self, cell: Cell) -> bool {
        self.winning_lines.iter().any(|line| line.contains(cell))
    }

    fn is_in_a_closed_board(&self, cell: Cell) -> bool {
        self.nine_boards
            .is_some_and(|game| game.closed() >> Spot::of(cell).board & 1 != 0)
    }

    fn mark_style(&self, cell: Cell, mark: Mark) -> Style {
        let style = self.theme.mark(mark);
        if self.is_winning(cell) {
            if self.is_triumph && !self.lines_lose {
                self.theme.good
            } else {
                style
            }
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
            let cell = self.rules.cell(index);
            let Some(rect) = self.grid.rect(cell) else {
                continue;
            };
            let style = self.mark_style(cell, mark);
            if self.grid.has_solid_stones() {
                marks::draw_stone(mark, rect, style, buffer);
            } else if self.grid.has_stones() {
                Span::styled(format!(" {mark} "), Style::reset().patch(style)).render(rect, buffer);
            } else {
                marks::draw_mark(mark, rect, style, self.theme.ascii, buffer);
            }
            if self.leaving.contains(&cell) {
                marks::fade(rect, self.theme.ascii, buffer);
            }
        }
    }

    /// In the corner of a large cell. In a small one it takes the letter's place, and X's is solid.
    fn draw_numbers(&self, buffer: &mut Buffer) {
        for (number, &cell) in (1..).zip(&self.numbers) {
            let (Some(rect), Some(mark)) = (self.grid.rect(cell), self.mark_at(cell)) else {
                continue;
            };
            let style = Style::reset().patch(self.theme.mark(mark));
            let number = number % 1000;
            if self.grid.look == Look::Boxes && rect.height > 1 {
                Span::styled(number.to_string(), style).render(rect, buffer);
            } else {
                let Place { x, y } = middle(rect);
                Span::styled(format!("{number:^3}"), marks::on_stone(mark, style))
                    .render(Rect::new(x - 1, y, 3, 1), buffer);
            }
        }
    }

    /// Puts a sign on either side of a mark's letter.
    fn flank(&self, cell: Cell, [left, right]: [char; 2], style: Style, buffer: &mut Buffer) {
        let Some(rect) = self.grid.rect(cell) else {
            return;
        };
        let style = match self.mark_at(cell) {
            Some(mark) if self.grid.has_solid_stones() => {
                marks::on_stone(mark, self.mark_style(cell, mark))
            }
            _ => style,
        };
        let Place { x, y } = middle(rect);
        put(buffer, Place::new(x - 1, y), left, style);
        put(buffer, Place::new(x + 1, y), right, style);
    }

    fn draw_last_move(&self, cell: Cell, buffer: &mut Buffer) {
        let (Some(rect), Some(mark)) = (self.grid.rect(cell), self.mark_at(cell)) else {
            return;
        };
        let style = self.theme.mark(mark);
        if self.is_winning(cell) || self.is_in_a_closed_board(cell) {
            return;
        }
        if self.grid.look == Look::Boxes && rect.height > 1 {
            put(buffer, Place::new(rect.right() - 1, rect.y), '●', style);
        } else {
            self.flank(cell, ['(', ')'], style, buffer);
        }
    }

    fn draw_cursor(&self, cell: Cell, buffer: &mut Buffer) {
        let Some(rect) = self.grid.rect(cell) else {
            return;
        };
        let style = Style::reset().patch(self.theme.focus);
        let frame = Block::bordered()
            .border_type(BorderType::Thick)
            .border_style(style);
        // On ultimate's smallest boxes, a frame would be lost among those of the boards.
        if self.grid.look == Look::Boxes && (self.nine_boards.is_none() || rect.height > 1) {
            frame.render(rect.outer(Margin::new(1, 1)), buffer);
        } else if rect.height > 1 {
            // Stones touch above and below, so round one the frame has only its sides.
            let outline = rect.outer(Margin::new(1, 0));
            let sides = if self.mark_at(cell).is_some() {
                Borders::LEFT | Borders::RIGHT
            } else {
                Borders::ALL
            };
            frame.borders(sides).render(outline, buffer);
        } else {
            // A note takes two of the cell's three columns.
            let has_note =
                self.notes.iter().any(|&(noted, _)| noted == cell) || self.numbers.contains(&cell);
            put(
                buffer,
                Place::new(rect.x.saturating_sub(has_note.into()), rect.y),
                '[',
                style,
            );
            put(buffer, Place::new(rect.right() - 1, rect.y), ']', style);
        }
    }

    fn wording(&self, note: Note) -> Span<'static> {
        let Self { text, theme, .. } = self;
        let in_words = self.has_words;
        let (words, style) = match note {
            Note::Step(mark, number) if in_words => {
                (format!("{mark} ({number})"), theme.mark(mark))
            }
            Note::Step(mark, number) => (number.to_string(), theme.mark(mark).underlined()),
            Note::Fork => (if in_words { text.fork() } else { "!" }.into(), theme.bad),
            Note::Better => (
                if in_words { text.better() } else { "+" }.into(),
                theme.good,
            ),
            Note::Value(evaluation, rank) => {
                let style = match evaluation.value() {
                    Some(Value::Win) => theme.good,
                    Some(Value::Loss) => theme.bad,
                    Some(Value::Draw) => theme.strong,
                    None => Style::new().italic(),
                };
                (
                    if in_words {
                        text.move_value(evaluation, rank)
                    } else {
                        value_sign(evaluation, rank)
                    },
                    style,
                )
            }
        };
        // Clear of any dotted line that runs through it.
        let words = if in_words {
            format!(" {words} ")
        } else {
            words
        };
        Span::styled(words, Style::reset().patch(style))
    }
}

/// Drawn where its [`Grid`] was fitted, which is within `area` unless nothing fits there.
impl StatefulWidget for BoardWidget {
    type State = Areas;

    fn render(self, area: Rect, buffer: &mut Buffer, areas: &mut Areas) {
        self.draw_lines(buffer);
        self.draw_labels(buffer);
        if let Some(game) = &self.nine_boards {
            self.draw_large_lines(game, buffer);
        }
        for &line in &self.hinted_lines {
            self.draw_hinted_line(line, buffer);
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
            self.draw_frames(game, buffer);
            self.draw_large_marks(game, buffer);
            if let Some(map) = self.grid.map {
                self.draw_map(game, map, buffer);
            }
        }
        self.draw_numbers(buffer);
        for &(cell, note) in &self.notes {
            // In three marks a line of play comes back to cells that are taken now.
            if let Some(rect) = self
                .grid
                .rect(cell)
                .filter(|_| self.mark_at(cell).is_none())
            {
                let row = Rect {
                    y: middle(rect).y,
                    height: 1,
                    ..rect
                };
                Words::from(self.wording(note))
                    .centered()
                    .render(row, buffer);
            }
        }
        if let Some(cell) = self.last_move {
            self.draw_last_move(cell, buffer);
        }
        if let Some(cell) = self.cursor {
            self.draw_cursor(cell, buffer);
        }
        // Over rows of cells, `for_each` is quicker than a `for` loop.
        self.grid.cells().for_each(|(cell, rect)| {
            areas.add(rect.intersection(area), Action::Point(cell));
        });
    }
}

/// A move's value in at most three characters.
fn value_sign(evaluation: Evaluation, rank: usize) -> String {
    let Evaluation::Proven { value, moves } = evaluation else {
        return format!("{rank}?");
    };
    let count = moves
        .filter(|&moves| moves > 0)
        .map(|moves| moves.to_string())
        .unwrap_or_default();
    match value {
        Value::Win => format!("W{count}"),
        Value::Loss => format!("L{count}"),
        Value::Draw => "=".into(),
    }
}

/// Replaces one character of the frame, style and all.
fn put(buffer: &mut Buffer, at: Place, glyph: char, style: Style) {
    if let Some(cell) = buffer.cell_mut(at) {
        cell.reset();
        cell.set_char(glyph).set_style(style);
    }
}
