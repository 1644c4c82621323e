//! How the analysis board looks: the engine's lines, the record's comment and the moves beside it.

use ratatui::style::Style;
use ratatui::text::Span;

use super::AnalysisScreen;
use crate::coach::Variation;
use crate::game::study::{NodeId, Step};
use crate::rules::Cell;
use crate::session::{Studying, Thinking, WinSearch};
use crate::text::Text;
use crate::tui::frame::Frame;
use crate::tui::keys::Gesture;
use crate::tui::screens::field::Field;
use crate::tui::screens::review::has_room_for_panels;
use crate::tui::screens::scene::Column;
use crate::tui::widgets::{
    BoardWidget, Grid, ListedMove, Message, MessageBox, Note, Page, Passage, Status, stacked, wrap,
};

/// Marks a move that the study has from here, unless the record gives it a label.
const NEXT_MOVE: &str = "◇";
/// The engine's best few, under their title.
const LINES: u16 = 3;
const MAX_COMMENT_ROWS: u16 = 6;
/// What a long win leaves for the list of moves.
const MIN_MOVES_ROWS: u16 = 4;

impl AnalysisScreen {
    pub(super) fn draw_study(&self, frame: &mut Frame) {
        let Frame { text, theme, .. } = *frame;
        let study = self.session.study();
        let position = self.session.position();
        let has_panels = has_room_for_panels(frame.window());
        let body = frame.bars(Some(&self.status(frame)), &self.messages(has_panels, text));
        let grid = if has_panels {
            let (grid, column) = Column::beside_board(study.kind(), body, self.cursor.cell, frame);
            self.draw_panels(column, frame);
            grid
        } else {
            Grid::fit(study.kind(), body, self.cursor.cell, theme)
        };
        let mut board = BoardWidget::new(position, grid, text, theme);
        board.cursor = Some(self.cursor.cell);
        if self.numbers_marks {
            let played = study
                .path_to(study.current)
                .into_iter()
                .filter_map(|id| study.cell(id));
            board.numbers = played.collect();
        } else {
            board.last_move = study.cell(study.current);
        }
        if let Some(line) = self.line_on_board() {
            board.notes.extend(Note::steps(
                &line.moves,
                position.to_move(),
                self.session.next_number(),
            ));
        } else {
            let known = self.session.known();
            let mut labels = known.labels.clone();
            for &cell in &known.moves {
                labels.entry(cell).or_insert_with(|| NEXT_MOVE.into());
            }
            board.labels = labels.into_iter().collect();
        }
        frame.control(board, body);
    }

    fn status(&self, frame: &Frame) -> Status {
        let Frame { text, theme, .. } = frame;
        let game = self.session.game();
        let right = match self.session.thinking() {
            Thinking::On { .. } => text.reach_of(self.session.analysis()),
            Thinking::Off => text.engine_stopped().into(),
            Thinking::RestsAtAProof => text.rests_at_a_proof(),
            Thinking::RestsAfterItsTime => text.rests_after_its_time(),
        };
        let mut status = Status {
            middle: text.status(&game),
            mover: (!game.is_over()).then(|| game.position().to_move()),
            middle_style: if game.is_over() {
                theme.strong.reversed()
            } else {
                theme.mark(game.position().to_move())
            },
            ..Status::default()
        };
        if !frame.is_cramped() {
            status.left = text.rule_of(self.session.study());
            status.right = right;
        }
        status
    }

    fn messages(&self, has_panel: bool, text: Text) -> Vec<Message> {
        let study = self.session.study();
        let mut messages: Vec<Message> = self.cursor.prompt(text).into_iter().collect();
        match self.session.win_search() {
            WinSearch::UnderWay => messages.push(Message::plain(text.looking_for_win())),
            WinSearch::NotAsked if self.session.is_following() => {
                messages.push(Message::aside(text.end_of_win()))
            }
            _ if has_panel && self.shown_win().is_some() => {
                messages.push(Message::aside(text.how_to_follow()))
            }
            WinSearch::Found(found) if self.shown_line.is_none() => {
                messages.push(Message::plain(text.forced_win(
                    found.as_ref(),
                    self.session.position(),
                    self.session.next_number(),
                )));
            }
            _ if !has_panel => {
                let line = self
                    .session
                    .analysis()
                    .lines
                    .get(self.shown_line.unwrap_or(0));
                // Only its start, so that the board does not move as the line grows.
                let words = line.map(|line| text.variation(line, study.kind()));
                messages.extend(
                    words
                        .and_then(|words| wrap(&words, 20).next())
                        .map(Message::plain),
                );
            }
            _ => messages.extend(text.situation(self.session.position()).map(Message::aside)),
        }
        if !self.has_stepped && (messages.is_empty() || !has_panel) {
            messages.extend(text.assumption(study).map(Message::aside));
        }
        if !has_panel {
            messages.extend(comments(&self.session, text));
        }
        messages
    }

    fn shown_win(&self) -> Option<&Variation> {
        if self.shown_line.is_some() {
            return None;
        }
        self.session.win()
    }

    fn draw_lines(&self, column: &mut Column, frame: &mut Frame) {
        let Frame { text, theme, .. } = *frame;
        let study = self.session.study();
        let rows_each = (column.rows_left() / 9).clamp(1, 3);
        let analysis = self.session.analysis();
        let title = if analysis.lines.is_empty() {
            text.engine_title().into()
        } else {
            text.best_for(self.session.position().to_move())
        };
        let lines = column.panel(&title, LINES * rows_each, frame);
        let areas = stacked(lines, [rows_each; LINES as usize], 0);
        for (index, (line, area)) in analysis.lines.iter().zip(areas).enumerate() {
            let is_shown = self.shown_line == Some(index);
            let words = text.variation(line, study.kind());
            let margins = [if is_shown { "▸ " } else { "• " }]
                .into_iter()
                .chain(std::iter::repeat("  "));
            let style = if is_shown { theme.focus } else { Style::new() };
            let rows = margins.zip(wrap(&words, area.width.saturating_sub(2)));
            for ((margin, row), place) in rows.zip(area.rows()) {
                frame.widget(Span::styled(margin.to_owned() + &row, style), place);
            }
            frame.button(area, Gesture::ClickItem(index));
        }
    }

    fn draw_panels(&self, mut column: Column, frame: &mut Frame) {
        let Frame { text, theme, .. } = *frame;
        let study = self.session.study();
        if let Some(win) = self.shown_win() {
            // A long win needs more room than the message row has.
            let words = Message::plain(text.forced_win(
                Some(win),
                self.session.position(),
                self.session.next_number(),
            ));
            column.words(text.engine_title(), &[words], MIN_MOVES_ROWS, frame);
        } else {
            self.draw_lines(&mut column, frame);
        }
        let notes = notes(&self.session, self.cursor.cell, text);
        let rows = MessageBox::height(&notes, column.text_width()).min(MAX_COMMENT_ROWS);
        let words = column.panel(text.notes_title(), rows, frame);
        frame.control(MessageBox::new(&notes, text, theme), words);

        let line = self.session.line();
        let listed = |&id: &NodeId| {
            let mover = match study.step(id) {
                Step::Move(mark, _) => mark,
                Step::SetUp(position) => position.to_move().other(),
            };
            Some(ListedMove {
                name: text.played(study.played(id)?),
                sign: if study.has_siblings(id) { "*" } else { "" },
                style: theme.mark(mover).not_bold(),
            })
        };
        let moves: Vec<ListedMove> = line[1..].iter().filter_map(listed).collect();
        let step = line.iter().position(|&id| id == study.current).unwrap_or(0);
        column.moves(&moves, step, frame);
    }
}

fn comments(session: &Studying, text: Text) -> impl Iterator<Item = Message> {
    let comments = text.comments(session.study(), session.known());
    comments.into_iter().map(Message::plain)
}

/// What the board cannot show: a way on that has no cell, a long label, and the record's own words.
fn notes(session: &Studying, cursor: Cell, text: Text) -> Vec<Message> {
    let study = session.study();
    let mut unmarked: Vec<String> = study
        .children(study.current)
        .filter(|&child| study.cell(child).is_none())
        .map(|child| {
            study
                .played(child)
                .map_or(text.a_set_up().into(), |pass| text.played(pass))
        })
        .collect();
    unmarked.dedup();
    let label = session.known().labels.get(&cursor);
    let asides = [
        text.players(&study.about.players),
        label.map(|label| format!("{}: {label}", text.name(cursor))),
        (!unmarked.is_empty()).then(|| text.comes_next(&unmarked.join(" "))),
    ];
    let notes = asides.into_iter().flatten().map(Message::aside);
    notes.chain(comments(session, text)).collect()
}

/// The text being typed, scrolled to its caret.
pub(super) fn draft(title: &str, draft: &Field, frame: &mut Frame) {
    let theme = frame.theme;
    let body = frame.bars(None, &[]);
    let rows_before = wrap(&draft.head(), Page::text_width(body)).count();
    let page = Page {
        title,
        passages: &[Passage::Words(draft.with_caret(), Style::new())],
        scroll: rows_before.saturating_sub(usize::from(body.height / 2).max(1)),
        theme,
    };
    frame.control(page, body);
}
