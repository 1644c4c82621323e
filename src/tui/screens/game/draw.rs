//! How a game looks: the status bar, the words under the board, and what stands beside it.

use std::time::Duration;

use super::GameScreen;
use crate::coach::worth_marking;
use crate::game::{Game, Seats};
use crate::rules::{Cell, GameKind};
use crate::session::{Playing, Remark};
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Gesture};
use crate::tui::screens::game_view::{self, Captions};
use crate::tui::screens::scene::Scene;
use crate::tui::widgets::{Message, Note, Status};

impl GameScreen {
    pub(super) fn draw_game(&self, context: &Context, frame: &mut Frame) {
        let playing = &context.playing;
        let game = playing.game();
        let mut words = Captions {
            status: status(playing, frame),
            title: if playing.hint().is_some() {
                frame.text.hint_title()
            } else {
                frame.text.coach_title()
            },
            messages: self.messages(playing, true, frame),
            is_best_possible: playing.is_best_possible_draw(),
            award: playing
                .award()
                .map(|award| (award, playing.standing.ladder(game.kind()))),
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
                board.light(&playing.named_lines());
            });
    }

    fn messages(&self, playing: &Playing, in_words: bool, frame: &Frame) -> Vec<Message> {
        let text = frame.text;
        let game = playing.game();
        let prompt = self.game_view.cursor.prompt(text);
        let commentary = playing.commentary();
        if prompt.is_some() || commentary.is_empty() {
            let asides = self.asides(playing, frame).into_iter().map(Message::aside);
            return prompt.into_iter().chain(asides).collect();
        }
        // The status bar has the result, and on the classic board the reason is plain to see.
        let is_ending_plain = game.kind() == GameKind::CLASSIC && game.ending().is_none();
        let message = |(weight, remark)| match remark {
            Remark::Ending { .. } if is_ending_plain => None,
            Remark::Values(values) => Some(Message::plain(text.legend(values, in_words))),
            remark => Some(self.game_view.message(game, (weight, remark), text)),
        };
        commentary.into_iter().filter_map(message).collect()
    }

    /// The session's asides, and those that depend on the cursor or on the room.
    fn asides(&self, playing: &Playing, frame: &Frame) -> Vec<String> {
        let text = frame.text;
        let game = playing.game();
        let mut asides = Vec::new();
        if game.computer_to_move().is_none() {
            asides = text.guidance(
                game.position(),
                self.game_view.cursor.cell,
                frame.is_cramped(),
            );
        }
        if asides.len() < 2 || !frame.is_cramped() {
            let reply = reply_out_of_sight(game, frame);
            let mut remarks = playing.asides();
            remarks.retain(|remark| reply.is_none() || !matches!(remark, Remark::Tactics(_)));
            asides.extend(remarks.iter().map(|remark| text.remark(game, remark)));
            asides.extend(reply.map(|cell| text.computer_played_short(cell)));
        }
        asides
    }
}

/// The computer's reply, if the board may have scrolled away from it and there is no list of moves.
fn reply_out_of_sight(game: &Game, frame: &Frame) -> Option<Cell> {
    let cell = game.move_to_show()?;
    let is_reply = game.seats != Seats::TwoPlayers
        && game.has_begun()
        && game.played().last() == Some(&cell)
        && game.played().len() > game.opening_length();
    let may_be_hidden = !Scene::has_room_for_panels(frame) && !game.kind().grid().is_classic();
    (is_reply && may_be_hidden).then_some(cell)
}

fn status(playing: &Playing, frame: &Frame) -> Status {
    let game = playing.game();
    let score = frame.text.score(playing);
    let mut status = game_view::status(game, playing.score(), score, Duration::ZERO, frame);
    if playing.award().is_some() {
        status.middle += " ★";
    }
    if game.seats == Seats::TwoPlayers {
        // The score already tells that two are playing.
        status.left = std::mem::take(&mut status.game);
    } else {
        status.left = frame.text.stakes(game);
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
