//! Taking the next step, from whichever screen has offered it.

use super::Effect;
use super::mistakes::MistakesScreen;
use super::puzzle::PuzzleScreen;
use crate::rules::GameKind;
use crate::session::{NextStep, Start};
use crate::store::Setting;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::widgets::MenuEntry;

pub fn take(step: NextStep, context: &mut Context) -> Effect {
    match step {
        NextStep::Learn(topic) => Effect::open(PuzzleScreen::offered(topic, context)),
        NextStep::Practise => Effect::open(MistakesScreen::new(context)),
        NextStep::Climb { kind, strength, .. } => {
            context.choose(kind);
            if context.settings().level(kind).is_some() {
                context.set(Setting::Level(kind, None));
            }
            if context.playing.resume_climb(kind, strength) {
                return Effect::show_game(context);
            }
            Effect::Start(Start::climb(kind, strength, context.settings()))
        }
    }
}

/// Its row in a menu, on a screen about the game `here`.
pub fn entry(step: NextStep, here: GameKind, frame: &Frame) -> MenuEntry {
    if frame.is_cramped() {
        MenuEntry::new(frame.text.next())
    } else {
        MenuEntry::new(frame.text.step_label(step, here))
    }
}
