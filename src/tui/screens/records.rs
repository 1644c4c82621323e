//! Taking a game out of the program.

use super::Effect;
use crate::game::study::Study;
use crate::game::{Game, Record};
use crate::session::today;
use crate::store::Request;
use crate::tui::context::Context;

/// The store says where it went.
pub fn save(study: Study, context: &mut Context) -> Effect {
    if study.is_blank() {
        return Effect::Say(context.text().no_moves_yet().into());
    }
    context.ask_store(Request::Export(Box::new(study)));
    Effect::None
}

pub fn save_game(game: &Game, context: &mut Context) -> Effect {
    save(context.text().exported(game, today()), context)
}

pub fn copy(line: &Record, context: &mut Context) -> Effect {
    let text = context.text();
    let moves = text.move_string(&line.moves);
    if !line.start.is_start() {
        Effect::Say(text.has_no_move_string())
    } else if moves.is_empty() {
        Effect::Say(text.no_moves_yet().into())
    } else {
        context.copy(moves.clone());
        Effect::Say(format!("{moves}\n{}", text.copied()))
    }
}
