//! A game with a friend on another machine.

use std::time::Instant;

use super::waiting::{self, Waiting};

use crate::game::series::{Act, Series};
use crate::game::study::Study;

use crate::rules::{Cell, GameKind, Mark};
use crate::session::{Presence, RemoteGame, Reviewing};
use crate::text::{Controls, Text};
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Action, Binding, Need};
use crate::tui::screens::game_view::{self, GameView, ITEMS, Item, Words};
use crate::tui::screens::menu::{self, Pick};
use crate::tui::screens::review::ReviewScreen;
use crate::tui::screens::{Confirm, Effect, MainMenu, Screen, records};
use crate::tui::widgets::{Message, Status};

/// What the board depends on: the game's number, its moves, the decisions on offer, and whether it is over.
type BoardKey = (usize, Vec<Cell>, usize, bool);

#[derive(Default)]
pub struct RemoteScreen {
    /// None until there is a board.
    game_view: Option<(GameView, BoardKey)>,
    waiting: Waiting,
}

fn series(context: &Context) -> Option<&Series> {
    context.remote_game.as_ref()?.series()
}

/// Whether this is a host whose friend needs the invitation.
fn is_inviting(context: &Context) -> bool {
    context.remote_game.as_ref().is_some_and(|remote_game| {
        remote_game.presence() != Presence::Here && !remote_game.invitations().is_empty()
    })
}

/// An unfinished game is kept, but leaving a finished one ends the series.
fn leave(context: &Context) -> Effect {
    let is_friend_there = context.remote_game.as_ref().is_some_and(|remote_game| {
        remote_game.is_open() && remote_game.presence() != Presence::Left
    });
    if is_friend_there && series(context).is_some_and(|series| series.game().is_over()) {
        return Effect::open(Confirm::action(Text::ask_end_series, Action::Leave));
    }
    Effect::Home(MainMenu::default())
}

impl RemoteScreen {
    fn attempt(&mut self, act: Act, context: &mut Context) -> Effect {
        let done = context
            .remote_game
            .as_mut()
            .map(|remote_game| remote_game.act(act));
        self.follow_game(context);
        match done {
            Some(Err(illegal)) => Effect::Say(context.text().illegal_act(illegal)),
            _ => Effect::None,
        }
    }

    fn act_at_table(&mut self, action: Action, context: &mut Context) -> Effect {
        let (Some((game_view, _)), Some(series)) = (&mut self.game_view, series(context)) else {
            return Effect::None;
        };
        let game = series.game();
        let text = context.text();
        let review = || Effect::open(ReviewScreen::new(Reviewing::new(game)));
        let act = match action {
            Action::Undo => Act::TakeBack,
            Action::Answer(true) => Act::Accept,
            Action::Answer(false) => Act::Decline,
            Action::Resign => Act::Resign,
            Action::OfferDraw => Act::Draw,
            Action::Claim => Act::Gone,
            Action::Restart if game.is_over() => Act::Rematch,
            Action::Restart => {
                return Effect::open(Confirm::action(Text::ask_resign, Action::Resign));
            }
            Action::Save => return records::save(Study::of(game), context),
            Action::Copy => return game_view::share(game, text),
            Action::Review if game.is_over() => return review(),
            Action::Hint | Action::Values | Action::Review => {
                return Effect::Say(text.coach_is_silent().into());
            }
            _ if game.is_over() => match game_view.menu.act(action, &ITEMS, context.now) {
                Some(Pick::Chosen(Item::PlayAgain)) => Act::Rematch,
                Some(Pick::Chosen(Item::Review)) => return review(),
                Some(Pick::Chosen(Item::MainMenu)) => return leave(context),
                Some(Pick::Chosen(Item::Quit)) => return Effect::Quit,
                _ => return Effect::None,
            },
            _ if game_view::is_deciding(game) => {
                match game_view.decide(action, game, context.now) {
                    Some(decision) => Act::Decide(decision),
                    None => return Effect::None,
                }
            }
            _ => match game_view.cursor.act(action, game.position(), text) {
                Ok(Some(cell)) => Act::Move(cell),
                Ok(None) => return Effect::None,
                Err(error) => return Effect::Say(text.typing_error(error, game.kind().grid())),
            },
        };
        self.attempt(act, context)
    }
}

fn messages(
    remote_game: &RemoteGame,
    series: &Series,
    game_view: &GameView,
    frame: &Frame,
) -> Vec<Message> {
    let text = frame.text;
    let game = series.game();
    let mut messages: Vec<Message> = game_view.cursor.prompt(text).into_iter().collect();
    messages.extend(text.comparison_of_logs(remote_game).map(Message::answer));
    messages.extend(
        remote_game
            .can_claim()
            .then(|| Message::answer(text.claim_by_key())),
    );
    messages.extend(text.ending_with_friend(series).map(Message::plain));
    messages.extend(
        text.open_request(series, Controls::Letters)
            .filter(|_| remote_game.is_open())
            .map(Message::answer),
    );
    // This stays under the board, where the command for coming back fits on one row.
    messages.extend(text.absence(remote_game).into_iter().map(Message::answer));
    if !game.has_begun() {
        messages.push(Message::aside(text.aim_of(series)));
    }
    messages.extend(
        remote_game
            .awaits_first_moves()
            .then(|| Message::aside(text.clocks_wait())),
    );
    messages.extend(text.sides(game, Mark::X).map(Message::plain));
    messages.extend(text.latest(series).map(Message::aside));
    messages.extend(game_view.about_opening(game, text).map(Message::plain));
    if game.is_human(game.turn()) {
        let guidance = text.guidance(game.position(), game_view.cursor.cell, frame.is_cramped());
        messages.extend(guidance.into_iter().map(Message::aside));
    }
    messages
}

impl Screen for RemoteScreen {
    fn keys(&self, context: &Context) -> Vec<Binding> {
        let (Some((game_view, _)), Some(series), None) =
            (&self.game_view, series(context), &self.waiting.address)
        else {
            return self.waiting.keys(is_inviting(context));
        };
        let game = series.game();
        let leave = keys::escape(Action::AskToLeave)
            .word(Text::key_menu, Need::High)
            .help(Text::help_leave);
        let sharing: &[Binding] = if is_inviting(context) {
            &[waiting::COPY, waiting::TUNNEL.shown_if(false)]
        } else {
            &[game_view::CHAT.shown_if(false)]
        };
        let last = [
            sharing,
            &[records::SAVE.shown_if(false), leave, keys::HELP, keys::QUIT],
        ]
        .concat();
        let why = Binding::letter("w", Action::Review);
        if game.is_over() {
            return [&menu::KEYS[..], &[why.help(Text::help_why)], &last].concat();
        }
        let is_asked = series.asker() == Some(series.role().other());
        let can_claim = context
            .remote_game
            .as_ref()
            .is_some_and(RemoteGame::can_claim);
        let own = [
            Binding::letter("y", Action::Answer(true))
                .word(Text::key_accept, Need::Essential)
                .help(Text::help_accept)
                .shown_if(is_asked),
            Binding::letter("n", Action::Answer(false))
                .word(Text::key_decline, Need::Essential)
                .help(Text::help_decline)
                .shown_if(is_asked),
            Binding::letter("u", Action::Undo)
                .word(Text::key_take_back, Need::Middling)
                .help(Text::help_take_back)
                .shown_if(game.can_undo() && !is_asked),
            Binding::letter("r", Action::Restart)
                .word(Text::key_resign, Need::Middling)
                .help(Text::help_resign),
            Binding::letter("d", Action::OfferDraw)
                .word(Text::key_draw, Need::Low)
                .help(Text::help_draw)
                .shown_if(game.has_begun() && series.asker().is_none()),
            Binding::letter("t", Action::Hint),
            Binding::letter("v", Action::Values),
            if can_claim {
                Binding::letter("w", Action::Claim).word(Text::key_claim, Need::Essential)
            } else {
                why
            },
        ];
        game_view.keys_with(game, &[&own[..], &last].concat())
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let text = context.text();
        let is_about_inviting = self.game_view.is_none()
            || self.takes_text()
            || (is_inviting(context) && matches!(action, Action::Copy | Action::Write));
        match (action, &mut context.remote_game) {
            (Action::AskToLeave, _) => leave(context),
            (Action::Leave, _) => Effect::Home(MainMenu::default()),
            (_, Some(remote_game)) if is_about_inviting => {
                self.waiting.act(action, remote_game, text)
            }
            _ => self.act_at_table(action, context),
        }
    }

    fn takes_text(&self) -> bool {
        self.waiting.address.is_some()
    }

    fn paste(&mut self, pasted: &str, _: &mut Context) -> Effect {
        if let Some(address) = &mut self.waiting.address {
            address.insert(pasted.trim());
        }
        Effect::None
    }

    fn draw(&self, context: &Context, frame: &mut Frame) {
        let Some(remote_game) = &context.remote_game else {
            return;
        };
        let (Some((game_view, _)), Some(series), false) =
            (&self.game_view, remote_game.series(), self.takes_text())
        else {
            return self.waiting.draw(remote_game, frame);
        };
        let text = frame.text;
        let left = match (
            remote_game.presence() == Presence::Here,
            frame.window().width < 50,
        ) {
            (true, false) => text.connected(),
            (true, true) => text.connected_short(),
            (false, false) => text.not_connected(),
            (false, true) => text.not_connected_short(),
        };
        let status = Status {
            left: left.into(),
            ..game_view::status(
                series.game(),
                remote_game.score(),
                text.score_with_friend(remote_game),
                remote_game.uncharged(),
                frame,
            )
        };
        let words = Words {
            status,
            title: text.friend(),
            messages: messages(remote_game, series, game_view, frame),
        };
        game_view.draw(series.game(), &words, context.now, frame, |_| {});
    }

    fn game(&self, context: &Context) -> Option<GameKind> {
        Some(context.remote_game.as_ref()?.terms()?.kind)
    }

    fn introduction(&self, context: &Context) -> Option<String> {
        Some(context.text().rules(self.game(context)?))
    }

    fn holds_remote_game(&self) -> bool {
        true
    }

    fn follow_game(&mut self, context: &Context) {
        self.waiting.address.take_if(|_| !is_inviting(context));
        let Some(series) = series(context) else {
            self.game_view = None;
            return;
        };
        let game = series.game();
        let key = (
            series.round(),
            game.played().to_vec(),
            game.decisions().len(),
            game.is_over(),
        );
        match &mut self.game_view {
            Some((_, shown)) if *shown == key => {}
            Some((game_view, shown)) if shown.0 == key.0 => {
                game_view.position_changed(game, context.now);
                *shown = key;
            }
            _ => self.game_view = Some((GameView::new(game), key)),
        }
    }

    fn next_change(&self, context: &Context) -> Option<Instant> {
        self.game_view.as_ref()?.0.next_change(context.now)
    }

    fn tick(&mut self, context: &mut Context) {
        if let Some((game_view, _)) = &mut self.game_view {
            game_view.tick(context.now);
        }
    }

    fn hurry(&mut self, _: &mut Context) {
        if let Some((game_view, _)) = &mut self.game_view {
            game_view.hurry();
        }
    }

    fn scrolls(&self) -> bool {
        self.game_view.is_none()
    }
}
