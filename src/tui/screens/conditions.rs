//! The opening and the clock, as settings under More and on the menu of a host.

use crate::game::clock::TimeControl;
use crate::rules::{Choice, Mark};
use crate::store::Setting;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::widgets::MenuEntry;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    Opening,
    Clock,
}

impl Condition {
    /// The conditions that apply to the chosen game.
    pub fn offered(context: &Context) -> impl Iterator<Item = Self> + use<> {
        let has_opening = context.settings().game.has_swap2();
        has_opening
            .then_some(Self::Opening)
            .into_iter()
            .chain([Self::Clock])
    }

    pub fn entry(self, context: &Context) -> MenuEntry {
        let text = context.text();
        let conditions = context.settings().conditions;
        match self {
            Self::Opening => {
                MenuEntry::setting(text.opening_label(), text.opening(conditions.opening))
            }
            Self::Clock => MenuEntry::setting(
                text.clock_label(),
                conditions
                    .clock
                    .map_or(text.switch(false).into(), |control| control.to_string()),
            ),
        }
    }

    pub fn about(self, text: Text) -> String {
        match self {
            Self::Opening => text.about_opening(Mark::X),
            Self::Clock => text.about_clock().into(),
        }
    }

    pub fn adjust(self, steps: isize, context: &mut Context) {
        let conditions = context.settings().conditions;
        context.set(match self {
            Self::Opening => Setting::Opening(conditions.opening.cycle(steps)),
            Self::Clock => {
                let clocks: Vec<_> = [None]
                    .into_iter()
                    .chain(TimeControl::USUAL.map(Some))
                    .collect();
                let here = clocks
                    .iter()
                    .position(|&clock| clock == conditions.clock)
                    .unwrap_or(0);
                Setting::Clock(
                    clocks[(here as isize + steps).rem_euclid(clocks.len() as isize) as usize],
                )
            }
        });
    }
}
