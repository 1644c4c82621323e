//! How a game looks: the status bar, the words under the board, and what stands beside it.

use std::time::Duration;

use super::GameScreen;
use crate::game::Seats;
use crate::rules::Cell;
use crate::session::{Job, Playing};
use crate::text::Controls;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::Action;
use crate::tui::screens::game_view;
use crate::tui::widgets::{Message, Note, Status};

impl GameScreen {
    pub(super) fn draw_game(&self, context: &Context, frame: &mut Frame) {
        let playing = &context.playing;
        let game = playing.game();
        let status = status(playing, frame);
        // The legend must match the cells, whose size depends on the room that the legend leaves.
        let mut messages = self.messages(playing, true, frame);
        let (grid, _) =
            self.game_view
                .place_board(game, frame.body_under(Some(&status), &messages), 0);
        let in_words = grid.has_room_for_words();
        if !in_words {
            messages = self.messages(playing, false, frame);
        }
        let body = frame.bars(Some(&status), &messages);

        self.game_view
            .draw(game, body, context.now, frame, |board| {
                board.has_words &= in_words;
                // One kind of advice at a time: the two together cannot be read.
                match playing.hint() {
                    Some(hint) => board.hinted_lines.clone_from(&hint.lines),
                    None => board.notes = value_notes(playing),
                }
            });
    }

    fn messages(&self, playing: &Playing, in_words: bool, frame: &Frame) -> Vec<Message> {
        let text = frame.text;
        let message = if let Some(prompt) = self.game_view.cursor.prompt(text) {
            prompt
        } else if let Some(ending) = text.ending_of(playing) {
            return [ending]
                .into_iter()
                .chain(text.remarks(playing, Controls::Letters))
                .map(Message::plain)
                .collect();
        } else if let Some(step) = self.game_view.about_opening(playing.game(), text) {
            Message::plain(text.sentences(text.opening_player(playing).into_iter().chain([step])))
        } else if let Some(advice) = text.advice(playing, Controls::Letters) {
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
        let sides = text.sides(game, playing.first_friend());
        let is_opening = |_: &Cell| {
            game.swap2
                .is_some_and(|opening| game.played().len() <= opening.length())
        };
        let past = match computers_move.filter(|cell| !is_opening(cell)) {
            _ if !game.has_begun() => Some(text.aim(playing)),
            Some(cell) if frame.is_cramped() => Some(text.computer_played_short(cell)),
            Some(cell) => Some(text.computer_played(cell)),
            None => None,
        };
        let next = text.destination(position, self.game_view.cursor.cell, frame.is_cramped());
        let next = next
            .or_else(|| text.situation(position))
            .filter(|_| game.computer_to_move().is_none());
        sides.into_iter().chain(past).chain(next).collect()
    }
}

fn status(playing: &Playing, frame: &Frame) -> Status {
    let game = playing.game();
    Status {
        left: frame.text.opponent(game.seats),
        left_action: Some(Action::CycleLevel),
        ..game_view::status(
            game,
            playing.score(),
            frame.text.score(playing),
            Duration::ZERO,
            frame,
        )
    }
}

fn value_notes(playing: &Playing) -> Vec<(Cell, Note)> {
    let mut notes = Vec::new();
    let mut estimates = 0;
    for &(cell, evaluation) in playing.values().into_iter().flatten() {
        estimates += usize::from(evaluation.value().is_none());
        notes.push((cell, Note::Value(evaluation, estimates)));
    }
    notes
}
