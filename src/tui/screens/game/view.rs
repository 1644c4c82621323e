//! How a game looks: the status bar, the words under the board, and what stands beside it.

use std::time::Duration;

use super::GameScreen;
use crate::coach::worth_marking;
use crate::game::Seats;
use crate::rules::{Cell, GameKind, Mark};
use crate::session::{Job, Playing};
use crate::text::Orders;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Gesture};
use crate::tui::screens::game_view::{self, Words};
use crate::tui::screens::scene::Scene;
use crate::tui::widgets::{Message, Note, Status};

impl GameScreen {
    pub(super) fn draw_game(&self, context: &Context, frame: &mut Frame) {
        let playing = &context.playing;
        let game = playing.game();
        let mut words = Words {
            status: status(playing, frame),
            title: if playing.hint().is_some() {
                frame.text.hint_title()
            } else {
                frame.text.coach_title()
            },
            messages: self.messages(playing, true, frame),
            is_best_possible: playing.is_best_possible_draw(),
        };
        // The legend must match the cells, whose size depends on the room that the legend leaves.
        let in_words = playing.values().is_none()
            || self
                .game_view
                .grid(game, &words, frame)
                .has_room_for_words();
        if !in_words {
            words.messages = self.messages(playing, false, frame);
        }
        self.game_view
            .draw(game, &words, context.now, frame, |board| {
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
        let game = playing.game();
        if let Some(prompt) = self.game_view.cursor.prompt(text) {
            let asides = self.asides(playing, frame).into_iter().map(Message::aside);
            return [prompt].into_iter().chain(asides).collect();
        }
        let message = if let Some(ending) = text.how_it_ended(game) {
            // The status bar has the result, and on the classic board the reason is plain to see.
            let is_plain = game.kind() == GameKind::CLASSIC && game.ending().is_none();
            let remarks = text.remarks(playing, Orders::Letters);
            return (!is_plain)
                .then_some(ending)
                .into_iter()
                .chain(remarks)
                .map(Message::plain)
                .collect();
        } else if let Some(step) = self.game_view.about_opening(playing.game(), text) {
            Message::plain(text.sentences(text.opening_player(playing).into_iter().chain([step])))
        } else if let Some(advice) = text.advice(playing, Orders::Letters) {
            Message::plain(advice)
        } else if matches!(playing.wanted(), Some(Job::Hint(..))) {
            Message::plain(text.looking_for_hint())
        } else if let Some(values) = playing.values() {
            Message::plain(text.legend(values, in_words))
        } else if playing.is_unfair() {
            return vec![
                Message::plain(text.aim(playing)),
                Message::plain(text.unfair(Mark::X, Mark::O)),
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

    /// Where the player stands, and what has just happened.
    fn asides(&self, playing: &Playing, frame: &Frame) -> Vec<String> {
        let text = frame.text;
        let game = playing.game();
        let position = game.position();
        let sides = text.sides(game, playing.first_friend());
        // Without the list of moves, a reply on a board that scrolls may be out of sight.
        let may_be_hidden = !Scene::has_room_for_panels(frame) && !game.kind().grid().is_classic();
        let reply = game.move_to_show().filter(|cell| {
            game.seats != Seats::TwoPlayers
                && game.played().last() == Some(cell)
                && game.played().len() > game.opening_length()
        });
        let past = match reply {
            _ if !game.has_begun() => Some(text.aim(playing)),
            Some(cell) if may_be_hidden => Some(text.computer_played_short(cell)),
            _ => self.game_view.news(game, text),
        };
        let mut asides = text.guidance(position, self.game_view.cursor.cell, frame.is_cramped());
        asides.retain(|_| game.computer_to_move().is_none());
        if asides.len() < 2 || !frame.is_cramped() {
            asides.extend(sides.into_iter().chain(past));
        }
        if asides.is_empty() && Scene::has_room_for_panels(frame) {
            asides.push(text.goal(game.kind()));
        }
        asides
    }
}

fn status(playing: &Playing, frame: &Frame) -> Status {
    let game = playing.game();
    let score = frame.text.score(playing);
    let mut status = game_view::status(game, playing.score(), score, Duration::ZERO, frame);
    if game.seats == Seats::TwoPlayers {
        // The score already tells that two are playing.
        status.left = std::mem::take(&mut status.game);
    } else {
        status.left = frame.text.opponent(game.seats);
        status.left_click = keys::LEVEL.key.map(Gesture::Key);
    }
    status
}

fn value_notes(playing: &Playing) -> Vec<(Cell, Note)> {
    let mut notes = Vec::new();
    let mut estimates = 0;
    for (cell, evaluation) in playing.values().into_iter().flat_map(worth_marking) {
        estimates += usize::from(evaluation.value().is_none());
        notes.push((cell, Note::Value(evaluation, estimates)));
    }
    notes
}
