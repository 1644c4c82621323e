//! How a game looks: the status bar, the words under the board, and what stands beside it.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::{FLOURISH, GameScreen, ITEMS, Item};
use crate::game::{Game, Seats};
use crate::rules::Cell;
use crate::session::{Job, Playing};
use crate::text::Keys;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::Action;
use crate::tui::widgets::{
    Board, Entry, Flourish, Grid, ListedMove, Message, MoveList, Note, Status,
};

/// From this width the score is in words.
const SCORE_IN_WORDS: u16 = 72;
/// From this width the moves are listed beside a board of stones.
const MOVES_BESIDE: u16 = 96;

impl GameScreen {
    pub(super) fn draw_game(&self, context: &Context, frame: &mut Frame) {
        let playing = &context.playing;
        let game = playing.game();
        let status = status(playing, frame);
        // The legend must match the cells, whose size depends on the room that the legend leaves.
        let mut messages = self.messages(playing, true, frame);
        let (grid, _) = self.place_board(game, frame.body_under(Some(&status), &messages), 0);
        let in_words = grid.has_room_for_words();
        if !in_words {
            messages = self.messages(playing, false, frame);
        }
        let body = frame.bars(Some(&status), &messages);

        let entries = if game.is_over() {
            entries(frame)
        } else {
            Vec::new()
        };
        let menu_width = if game.is_over() {
            self.menu.list(&entries, frame.theme).width()
        } else {
            0
        };
        let (grid, panel) = self.place_board(game, body, menu_width);
        let mut board = Board::new(game.position(), grid, frame.text, frame.theme);
        board.cursor = (!game.is_over()).then_some(self.cursor.cell);
        board.last_move = game.move_to_show();
        board.is_triumph = game.is_won_by_a_person();
        board.has_words &= in_words;
        // One kind of advice at a time: the two together cannot be read.
        match playing.hint() {
            Some(hint) => board.hinted_lines.clone_from(&hint.lines),
            None => board.notes = value_notes(playing),
        }
        frame.control(board, body);

        let menu_rows = if grid.has_stones() && panel.width >= MoveList::WIDTH {
            let panel = Rect {
                y: grid.area.y,
                height: grid.area.height,
                ..panel
            };
            let rows = [
                Constraint::Length(2 * entries.len() as u16),
                Constraint::Length(1),
                Constraint::Fill(1),
            ];
            let [menu_rows, title, list] = panel.layout(&Layout::vertical(rows));
            frame.widget(
                Line::styled(frame.text.moves_title(), frame.theme.strong),
                title,
            );
            draw_moves(game, list, frame);
            menu_rows
        } else {
            panel
        };
        if game.is_over() {
            self.menu.draw_beside(&entries, menu_rows, frame);
        }
        if let Some(began) = self.flourish {
            let progress = context
                .now
                .saturating_duration_since(began)
                .div_duration_f32(FLOURISH);
            frame.widget(
                Flourish {
                    progress,
                    theme: frame.theme,
                },
                body,
            );
        }
    }

    /// The board, and a panel for the menu; for the moves too, where that costs the board nothing.
    fn place_board(&self, game: &Game, body: Rect, menu_width: u16) -> (Grid, Rect) {
        let rules = game.kind();
        let last_move = game.played().last().copied().filter(|_| game.is_over());
        let focus = last_move.unwrap_or(self.cursor.cell);
        let alone = Grid::fit(rules, body, focus);
        if alone.has_stones()
            && body.width >= MOVES_BESIDE.max(alone.area.width + MoveList::WIDTH + 10)
        {
            Grid::fit_beside(rules, body, focus, MoveList::WIDTH)
        } else if menu_width > 0 {
            Grid::fit_beside(rules, body, focus, menu_width)
        } else {
            (alone, Rect::ZERO)
        }
    }

    fn messages(&self, playing: &Playing, in_words: bool, frame: &Frame) -> Vec<Message> {
        let text = frame.text;
        let message = if let Some(prompt) = self.cursor.prompt(text) {
            prompt
        } else if let Some(ending) = text.ending_of(playing) {
            let remark = playing
                .remark()
                .map(|remark| text.remark(remark, Keys::Letters));
            return [ending]
                .into_iter()
                .chain(remark)
                .map(Message::plain)
                .collect();
        } else if let Some(advice) = text.advice(playing, Keys::Letters) {
            Message::plain(advice)
        } else if matches!(playing.wanted(), Some(Job::Hint(..))) {
            Message::plain(text.looking_for_hint())
        } else if let Some(values) = playing.values() {
            Message::plain(text.legend(values, in_words))
        } else if playing.is_unfair() {
            return vec![
                Message::plain(text.aim(playing)),
                Message::plain(text.unfair()),
            ];
        } else {
            return self
                .asides(playing, frame)
                .into_iter()
                .map(Message::aside)
                .collect();
        };
        vec![message]
    }

    /// What has just happened, and what the next move will do.
    fn asides(&self, playing: &Playing, frame: &Frame) -> Vec<String> {
        let text = frame.text;
        let game = playing.game();
        let position = game.position();
        let computers_move = game
            .move_to_show()
            .filter(|cell| game.seats != Seats::TwoPlayers && game.played().last() == Some(cell));
        let past = match computers_move {
            _ if !game.has_begun() => Some(text.aim(playing)),
            Some(cell) if frame.is_cramped() => Some(text.computer_played_short(cell)),
            Some(cell) => Some(text.computer_played(cell)),
            None => None,
        };
        let next = text.destination(position, self.cursor.cell, frame.is_cramped());
        let next = next
            .or_else(|| text.situation(position))
            .filter(|_| game.computer_to_move().is_none());
        past.into_iter().chain(next).collect()
    }
}

fn status(playing: &Playing, frame: &Frame) -> Status {
    let Frame { text, theme, .. } = frame;
    let game = playing.game();
    let score = playing.score();
    let middle_style = if game.is_won_by_a_person() {
        theme.good.reversed()
    } else if game.is_over() {
        theme.strong.reversed()
    } else {
        theme.mark(game.position().to_move())
    };
    let right = if frame.window().width >= SCORE_IN_WORDS {
        text.score(playing)
    } else {
        format!("{}-{}-{}", score.wins, score.draws, score.losses)
    };
    Status {
        left: text.opponent(game.seats).into(),
        left_action: Some(Action::CycleLevel),
        middle: format!(" {} ", text.status(game)),
        middle_style,
        right,
    }
}

fn entries(frame: &Frame) -> Vec<Entry> {
    let text = frame.text;
    let label = |item| match item {
        Item::PlayAgain if frame.is_cramped() => text.play_again_short(),
        Item::PlayAgain => text.play_again(),
        Item::Review => text.review(),
        Item::MainMenu if frame.is_cramped() => text.main_menu_short(),
        Item::MainMenu => text.main_menu(),
        Item::Quit => text.quit(),
    };
    ITEMS.map(label).map(Entry::new).into()
}

fn value_notes(playing: &Playing) -> Vec<(Cell, Note)> {
    let mut notes = Vec::new();
    let mut guesses = 0;
    for &(cell, standing) in playing.values().into_iter().flatten() {
        guesses += usize::from(standing.value().is_none());
        notes.push((cell, Note::Value(standing, guesses)));
    }
    notes
}

fn draw_moves(game: &Game, area: Rect, frame: &mut Frame) {
    let theme = frame.theme;
    let listed = |(index, &cell)| ListedMove {
        cell,
        sign: "",
        style: theme.mark(game.mover(index)).not_bold(),
    };
    let moves: Vec<ListedMove> = game.played().iter().enumerate().map(listed).collect();
    frame.control(
        MoveList {
            moves: &moves,
            step: moves.len(),
            theme,
        },
        area,
    );
}
