//! Playing: the cursor moves over the board, a move is applied, and the computer replies.

mod draw;

use std::time::{Duration, Instant};

use super::celebration::Celebration;
use super::game_view::{self, GameView, ITEMS, Item, Step, ViewAction};
use super::names::Names;
use super::review::ReviewScreen;
use super::{Controls, Effect, Event, Screen, ScreenKind, next_step};
use crate::engine::Strength;
use crate::game::{Purpose, Seats};
use crate::rules::GameKind;
use crate::session::{Job, PlayerAction, Playing, Refusal, Reply, Start};
use crate::store::Setting;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Keys, Priority};

/// How long the player's own mark is shown before the computer's reply.
const PAUSE: Duration = Duration::from_millis(220);

#[derive(Clone, Copy)]
pub enum Action {
    View(ViewAction),
    Play(PlayerAction),
    Choose(Item),
    CycleLevel,
    /// Raises the strength by this many steps, or lowers it.
    Strengthen(i8),
    AskToResign,
    Redo,
    Hint,
    Values,
    Names,
}

pub struct GameScreen {
    game_view: GameView,
    /// The computer's move is held back until then.
    reply_due: Instant,
    /// Whether the game was over when it last changed here.
    is_over: bool,
    /// Whether the next step has been made the chosen row.
    leads_on: bool,
}

impl GameScreen {
    pub fn new(context: &Context) -> Self {
        Self {
            game_view: GameView::new(context.playing.game()),
            reply_due: context.now + PAUSE,
            is_over: context.playing.game().is_over(),
            leads_on: false,
        }
    }

    fn attempt(
        &mut self,
        context: &mut Context,
        change: impl FnOnce(&mut Playing) -> Result<(), Refusal>,
    ) -> Effect {
        match change(&mut context.playing) {
            Ok(()) => {
                self.position_changed(context);
                Effect::None
            }
            Err(refusal) => Effect::Say(context.text().refusal(refusal)),
        }
    }

    fn position_changed(&mut self, context: &Context) {
        self.reply_due = context.now + PAUSE;
        self.is_over = context.playing.game().is_over();
        self.game_view
            .position_changed(context.playing.game(), context.now);
        self.celebrate(context);
    }

    /// Keeps the next step in the menu. After a win it is the chosen row.
    fn offer_next_step(&mut self, playing: &Playing) {
        const ROW: usize = 1;
        let step = playing.next_step();
        self.game_view.items = ITEMS.into();
        self.game_view.items.splice(ROW..ROW, step.map(Item::Take));
        let leads_on = step.is_some()
            && (playing.game().is_won_by_a_person() || playing.is_best_possible_draw());
        if leads_on && !self.leads_on {
            self.game_view.menu.select(ROW);
        }
        self.leads_on = leads_on;
    }

    /// A draw is known to be a success only once perfect play has been proved to give no more.
    fn celebrate(&mut self, context: &Context) {
        if context.playing.is_best_possible_draw() {
            self.game_view.celebration = Celebration::begin_if(true, context.now);
        }
        self.game_view.celebration.award = context.playing.award();
        self.offer_next_step(&context.playing);
    }

    fn play_reply(&mut self, context: &mut Context) {
        if context.playing.play_reply().is_some() {
            self.position_changed(context);
        }
    }

    fn follow_hint(&mut self, context: &Context) {
        if let Some(hint) = context.playing.hint() {
            self.game_view.cursor.cell = hint.cell;
        }
    }
}

fn change_strength(
    context: &mut Context,
    is_by_level: bool,
    change: impl FnOnce(Strength) -> Option<Strength>,
) -> Effect {
    let Seats::Computer { strength, .. } = context.playing.game().seats else {
        return Effect::None;
    };
    let strength = change(strength).unwrap_or(strength);
    let (text, kind) = (context.text(), context.playing.game().kind());
    context.set(Setting::Level(kind, Some(strength)));
    context.playing.set_strength(strength);
    let answer = text.strength_set(strength, kind);
    let finer_steps = (is_by_level && kind.has_strengths()).then(|| text.finer_steps_key());
    Effect::Say(
        match text.counted_lower(context.playing.game()).or(finer_steps) {
            Some(more) => format!("{answer}  {more}"),
            None => answer,
        },
    )
}

impl Controls for GameScreen {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, context: &Context) {
        let game = context.playing.game();
        self.game_view.bind(keys, game, Action::View);
        if self.game_view.cursor.is_typing() {
            return;
        }
        if let Some(step) = context.playing.next_step() {
            let next = keys::NEXT.help(Text::help_next_step);
            keys.bind(next, Action::Choose(Item::Take(step)));
        }
        if game.seats == Seats::TwoPlayers {
            let names = Binding::letter("e").word(Text::key_names, Priority::High);
            keys.bind(names.help(Text::help_names), Action::Names);
        } else {
            keys.bind(keys::LEVEL, Action::CycleLevel);
            if game.kind().has_strengths() {
                keys.bind(
                    Binding::letter("+").help(Text::help_stronger),
                    Action::Strengthen(1),
                );
                keys.bind(
                    Binding::letter("-").help(Text::help_weaker),
                    Action::Strengthen(-1),
                );
                keys.bind(Binding::letter("="), Action::Strengthen(1));
            }
        }
        keys.bind(
            Binding::letter("r").help(Text::help_restart),
            Action::Choose(Item::PlayAgain),
        );
        if !game.is_over() && game.stage().is_none() {
            keys.bind(
                keys::HINT
                    .word(Text::key_hint, Priority::Middling)
                    .help(Text::help_hint),
                Action::Hint,
            );
            keys.bind(keys::VALUES.help(Text::help_values), Action::Values);
        }
        if game.is_over() {
            keys.bind(
                keys::REVIEW.help(Text::help_why),
                Action::Choose(Item::Review),
            );
        } else if game.kind() != GameKind::CLASSIC {
            let resign = keys::RESIGN
                .word(Text::key_resign, Priority::Spare)
                .rare_help(Text::help_resign);
            keys.bind(
                resign.shown_if(game.can_undo() && game.kind().has_strengths()),
                Action::AskToResign,
            );
        }
        let undo = keys::UNDO
            .word(Text::key_undo, Priority::Middling)
            .help(Text::help_undo);
        keys.bind(
            undo.shown_if(game.can_undo()),
            Action::Play(PlayerAction::Undo),
        );
        let redo = keys::REDO
            .word(Text::key_redo, Priority::Low)
            .rare_help(Text::help_redo);
        keys.bind(redo.shown_if(!game.taken_back().is_empty()), Action::Redo);
        let chat =
            game_view::CHAT.shown_if(game.scoring.purpose == Purpose::Chat && !game.is_over());
        keys.bind(chat, Action::View(ViewAction::Share));
        keys.bind(keys::SAVE.shown_if(false), Action::View(ViewAction::Save));
        // Both menus have Quit, so its key is left to the help.
        keys.list(&[keys::MENU, keys::HELP, keys::QUIT.shown_if(false)]);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        match action {
            Action::View(action) => {
                match self
                    .game_view
                    .act(action, &context.playing.game().clone(), context)
                {
                    Step::Play(action) => self.act(Action::Play(action), context),
                    Step::Choose(item) => self.act(Action::Choose(item), context),
                    Step::Done(effect) => effect,
                }
            }
            Action::Play(action) => self.attempt(context, |playing| playing.act(action)),
            Action::Choose(Item::PlayAgain) => Effect::Start(Start::Again(context.settings().mark)),
            Action::Choose(Item::Review) => {
                Effect::open(ReviewScreen::new(context.playing.review()))
            }
            Action::Choose(Item::Take(step)) => next_step::take(step, context),
            Action::Choose(Item::MainMenu) => Effect::Close,
            Action::Choose(Item::Quit) => Effect::QUIT,
            Action::CycleLevel => {
                change_strength(context, true, |strength| Some(strength.next_level()))
            }
            Action::Strengthen(steps) => change_strength(context, false, |strength| {
                Strength::new(strength.number().saturating_add_signed(steps))
            }),
            Action::AskToResign => Effect::ask(Text::ask_resign),
            Action::Redo => self.attempt(context, Playing::redo),
            Action::Hint => match context.playing.ask_for_hint() {
                Ok(()) => {
                    self.follow_hint(context);
                    Effect::None
                }
                Err(refusal) => Effect::Say(context.text().refusal(refusal)),
            },
            Action::Names => Effect::open(Names::new(context)),
            Action::Values => match context.playing.toggle_values() {
                Ok(()) => Effect::None,
                Err(refusal) => Effect::Say(context.text().refusal(refusal)),
            },
        }
    }
}

impl Screen for GameScreen {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        self.draw_game(context, frame);
    }

    fn game(&self, context: &Context) -> Option<GameKind> {
        Some(context.playing.game().kind())
    }

    fn introduction(&self, context: &Context) -> Option<String> {
        Some(context.text().rules(context.playing.game().kind()))
    }

    fn wanted(&self, context: &Context) -> Option<Job> {
        context.playing.wanted()
    }

    fn next_change(&self, context: &Context) -> Option<Instant> {
        if context.playing.has_reply() {
            return Some(self.reply_due);
        }
        self.game_view.celebration.next_change(context.now)
    }

    fn kind(&self) -> ScreenKind {
        ScreenKind::LocalGame
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        match event {
            Event::Reply(reply) => {
                let is_hint = matches!(reply, Reply::Hint(_));
                context.playing.receive(reply);
                if is_hint {
                    self.follow_hint(context);
                }
                self.celebrate(context);
            }
            Event::Tick => {
                if context.now >= self.reply_due {
                    self.play_reply(context);
                }
                self.game_view.celebration.tick(context.now);
            }
            Event::Input => {
                self.game_view.celebration = Celebration::default();
                self.play_reply(context);
            }
            // A clock has run out.
            Event::Refresh { .. } if self.is_over != context.playing.game().is_over() => {
                self.position_changed(context);
                return Effect::ClearAnswer;
            }
            Event::Refresh { .. } => self.offer_next_step(&context.playing),
            Event::Confirmed => return self.act(Action::Play(PlayerAction::Resign), context),
            _ => {}
        }
        Effect::None
    }
}
