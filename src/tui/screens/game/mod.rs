//! Playing: the cursor moves over the board, a move is applied, and the computer replies.

mod view;

use std::time::{Duration, Instant};

use super::game_view::{self, GameView, ITEMS, Item};
use super::menu::Pick;
use super::review::ReviewScreen;
use super::{Confirm, Effect, Screen, records};
use crate::engine::Strength;
use crate::game::Seats;
use crate::rules::GameKind;
use crate::session::{Job, Playing, Refusal, Reply, Start};
use crate::store::Setting;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Action, Binding, Need};

/// How long the player's own mark is shown before the computer's reply.
const PAUSE: Duration = Duration::from_millis(220);

const STRENGTH: [Binding; 3] = [
    Binding::letter("+", Action::Strengthen(1)).help(Text::help_stronger),
    Binding::letter("-", Action::Strengthen(-1)).help(Text::help_weaker),
    Binding::letter("=", Action::Strengthen(1)),
];

pub struct GameScreen {
    game_view: GameView,
    /// The computer's move is held back until then.
    reply_due: Instant,
    /// Whether the game was over when it last changed here.
    is_over: bool,
}

impl GameScreen {
    pub fn new(context: &Context) -> Self {
        Self {
            game_view: GameView::new(context.playing.game()),
            reply_due: context.now + PAUSE,
            is_over: context.playing.game().is_over(),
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
    }

    fn play_reply(&mut self, context: &mut Context) {
        if context.playing.play_reply().is_some() {
            self.position_changed(context);
        }
    }

    fn place(&mut self, action: Action, context: &mut Context) -> Effect {
        match self
            .game_view
            .cursor
            .act(action, context.playing.game().position(), context.text())
        {
            Ok(Some(cell)) => self.attempt(context, |playing| playing.place(cell)),
            Ok(None) => Effect::None,
            Err(error) => Effect::Say(
                context
                    .text()
                    .typing_error(error, context.playing.game().kind().grid()),
            ),
        }
    }

    fn choose(&mut self, action: Action, context: &mut Context) -> Effect {
        let Some(Pick::Chosen(item)) = self.game_view.menu.act(action, &ITEMS, context.now) else {
            return Effect::None;
        };
        match item {
            Item::PlayAgain => Effect::Start(Start::Again(context.settings().mark)),
            Item::Review => Effect::open(ReviewScreen::new(context.playing.review())),
            Item::MainMenu => Effect::Close,
            Item::Quit => Effect::Quit,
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
    context.set(Setting::Strength(strength));
    context.playing.set_strength(strength);
    let (text, kind) = (context.text(), context.playing.game().kind());
    let answer = text.strength_set(strength, kind);
    Effect::Say(if is_by_level && kind.has_strengths() {
        format!("{answer}  {}", text.finer_steps_key())
    } else {
        answer
    })
}

impl Screen for GameScreen {
    fn keys(&self, context: &Context) -> Vec<Binding> {
        let game = context.playing.game();
        let mut own = Vec::new();
        if game.seats != Seats::TwoPlayers {
            own.push(keys::LEVEL);
            if game.kind().has_strengths() {
                own.extend(STRENGTH);
            }
        }
        let restart = Binding::letter("r", Action::Restart).word(Text::key_restart, Need::Spare);
        own.push(restart.help(Text::help_restart).shown_if(game.can_undo()));
        if !game.is_over() && game.stage().is_none() {
            own.push(
                Binding::letter("t", Action::Hint)
                    .word(Text::key_hint, Need::Middling)
                    .help(Text::help_hint),
            );
            own.push(
                Binding::letter("v", Action::Values)
                    .word(Text::key_values, Need::Low)
                    .rare_help(Text::help_values),
            );
        }
        if !game.is_over() && game.kind() != GameKind::CLASSIC {
            let resign =
                Binding::letter("x", Action::AskToResign).word(Text::key_resign, Need::Spare);
            own.push(
                resign
                    .rare_help(Text::help_resign)
                    .shown_if(game.can_undo() && game.kind().has_strengths()),
            );
        }
        if game.is_over() {
            own.push(Binding::letter("w", Action::Review).help(Text::help_why));
        }
        let undo = Binding::letter("u", Action::Undo).word(Text::key_undo, Need::Middling);
        own.push(undo.help(Text::help_undo).shown_if(game.can_undo()));
        let redo = Binding::letter("y", Action::Redo).word(Text::key_redo, Need::Low);
        own.push(
            redo.rare_help(Text::help_redo)
                .shown_if(!game.taken_back().is_empty()),
        );
        own.push(
            game_view::CHAT.shown_if(
                game.seats == Seats::TwoPlayers && game.conduct.practice && !game.is_over(),
            ),
        );
        own.extend([
            records::SAVE.shown_if(false),
            keys::MENU,
            keys::HELP,
            keys::QUIT,
        ]);
        self.game_view.keys_with(game, &own)
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        match action {
            Action::CycleLevel => {
                change_strength(context, true, |strength| Some(strength.next_level()))
            }
            Action::Strengthen(steps) => change_strength(context, false, |strength| {
                Strength::new(strength.number().saturating_add_signed(steps as i8))
            }),
            Action::Restart => Effect::Start(Start::Again(context.settings().mark)),
            Action::Review => Effect::open(ReviewScreen::new(context.playing.review())),
            Action::Copy => game_view::share(context.playing.game(), context.text()),
            Action::Save => records::save_game(&context.playing.game().clone(), context),
            Action::AskToResign => Effect::open(Confirm::action(Text::ask_resign, Action::Resign)),
            Action::Resign => self.attempt(context, Playing::resign),
            Action::Undo => self.attempt(context, Playing::undo),
            Action::Redo => self.attempt(context, Playing::redo),
            Action::Hint => match context.playing.ask_for_hint() {
                Ok(()) => {
                    self.follow_hint(context);
                    Effect::None
                }
                Err(refusal) => Effect::Say(context.text().refusal(refusal)),
            },
            Action::Values => {
                context.playing.toggle_values();
                Effect::None
            }
            _ if context.playing.game().is_over() => self.choose(action, context),
            _ if game_view::is_deciding(context.playing.game()) => {
                match self
                    .game_view
                    .decide(action, context.playing.game(), context.now)
                {
                    Some(decision) => self.attempt(context, |playing| playing.decide(decision)),
                    None => Effect::None,
                }
            }
            _ => self.place(action, context),
        }
    }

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

    fn receive(&mut self, reply: Reply, context: &mut Context) {
        let is_hint = matches!(reply, Reply::Hint(_));
        context.playing.receive(reply);
        if is_hint {
            self.follow_hint(context);
        }
    }

    fn runs_clock(&self) -> bool {
        true
    }

    fn refresh(&mut self, _: bool, context: &mut Context) -> Effect {
        if self.is_over == context.playing.game().is_over() {
            return Effect::None;
        }
        // A clock has run out.
        self.position_changed(context);
        Effect::Hush
    }

    fn next_change(&self, context: &Context) -> Option<Instant> {
        if context.playing.has_reply() {
            return Some(self.reply_due);
        }
        self.game_view.next_change(context.now)
    }

    fn tick(&mut self, context: &mut Context) {
        if context.now >= self.reply_due {
            self.play_reply(context);
        }
        self.game_view.tick(context.now);
    }

    fn hurry(&mut self, context: &mut Context) {
        self.game_view.hurry();
        self.play_reply(context);
    }
}
