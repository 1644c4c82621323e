//! A game with a friend on another machine.

use std::rc::Rc;
use std::time::Instant;

use super::waiting::{self, Waiting};
use crate::game::series::{Act, Offer, Series};
use crate::net::Plan;
use crate::rules::{Cell, GameKind, Mark};
use crate::session::Reviewing;
use crate::session::remote::{News, Order, Presence, RemoteGame, View};
use crate::text::{Controls, Text};
use crate::tui::context::{Context, Errand};
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Action, Binding, Need};
use crate::tui::screens::game_view::{self, GameView, ITEMS, Item, Words};
use crate::tui::screens::menu::{Menu, Pick};
use crate::tui::screens::review::ReviewScreen;
use crate::tui::screens::{Confirm, Effect, MainMenu, Screen, records};
use crate::tui::widgets::{Message, Note, Status};

/// What the board depends on: the game's number, its moves, the decisions on offer, and whether it is over.
type BoardKey = (usize, Vec<Cell>, usize, bool);

/// The line to the friend is kept for as long as this screen is open.
pub struct RemoteScreen {
    remote_game: RemoteGame,
    /// None until there is a board.
    game_view: Option<(GameView, BoardKey)>,
    waiting: Waiting,
    /// Whether the program fails if there is no connection, as it does until the first.
    exits_if_refused: bool,
    _visit: Rc<()>,
}

/// Whether this is a host whose friend needs the invitation.
fn is_inviting(view: &View) -> bool {
    view.presence != Presence::Here && !view.routes.is_empty()
}

impl RemoteScreen {
    pub fn new(plan: Plan, context: &mut Context) -> Self {
        let (remote_game, channels) = RemoteGame::new(plan);
        context.errands.push(Errand::Connect(channels));
        Self {
            remote_game,
            game_view: None,
            waiting: Waiting::default(),
            exits_if_refused: false,
            _visit: context.begin_visit(),
        }
    }

    #[must_use]
    pub fn exiting_if_refused(mut self) -> Self {
        self.exits_if_refused = true;
        self
    }

    /// A game with something at stake is kept, but leaving any other ends the series.
    fn ask_to_leave(&self, context: &mut Context) -> Effect {
        let view = self.remote_game.view();
        let is_over = view.board().is_some_and(|series| series.game().is_over());
        if is_over && view.is_open() && !view.is_at_stake() {
            return Effect::open(Confirm::action(Text::ask_end_series, Action::Leave));
        }
        self.leave(view.is_at_stake(), context)
    }

    fn leave(&self, is_paused: bool, context: &mut Context) -> Effect {
        if let Some(resumption) = self.remote_game.view().resumption() {
            context.paused.retain(|paused| *paused != resumption);
            context.paused.splice(..0, is_paused.then_some(resumption));
        }
        Effect::Home(MainMenu::default())
    }

    fn act_at_table(&mut self, action: Action, context: &mut Context) -> Effect {
        let (Some((game_view, _)), Some(series)) =
            (&mut self.game_view, self.remote_game.view().board())
        else {
            return Effect::None;
        };
        let game = series.game();
        let text = context.text();
        let review = || Effect::open(ReviewScreen::new(Reviewing::new(game)));
        let act = match action {
            Action::Undo => Act::Offer(Offer::TakeBack),
            Action::Resign => Act::Resign,
            Action::OfferDraw => Act::Offer(Offer::Draw),
            Action::AskToResign => {
                return Effect::open(Confirm::action(Text::ask_resign, Action::Resign));
            }
            Action::Save => return records::save_game(game, context),
            Action::Copy => return game_view::share(game, text),
            Action::Review if game.is_over() => return review(),
            Action::Hint | Action::Values | Action::Review => {
                return Effect::Say(text.coach_is_silent().into());
            }
            _ if game.is_over() => match game_view.menu.act(action, game_view.items, context.now) {
                Some(Pick::Chosen(Item::PlayAgain)) => Act::Rematch,
                Some(Pick::Chosen(Item::Review)) => return review(),
                Some(Pick::Chosen(Item::MainMenu)) => return self.ask_to_leave(context),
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
        self.remote_game.order(Order::Act(act));
        Effect::None
    }

    /// A screen on top of this one gives way to the next game, and tells of a question.
    fn react(&mut self, news: News, is_covered: bool, context: &mut Context) -> Effect {
        let (text, view) = (context.text(), self.remote_game.view());
        let is_over = view.board().is_some_and(|series| series.game().is_over());
        match news {
            News::Refused(illegal) => Effect::Say(text.illegal_act(illegal)),
            News::Problem(problem) => {
                context.report(problem);
                Effect::None
            }
            News::Presence(Presence::Failed(error)) if self.exits_if_refused => {
                let words = text.net_error(error, &view.plan);
                context.errands.push(Errand::Fail(words));
                Effect::Quit
            }
            // What was being confirmed was meant for a friend who was away.
            News::Presence(Presence::Here) if is_covered && !is_over => Effect::Uncover,
            News::Knock => Effect::Uncover,
            News::Did((_, Act::Rematch)) if !is_over => Effect::Uncover,
            News::Did((by, Act::Rematch)) if is_covered && by != view.plan.role() => {
                Effect::Say(text.asks_rematch().into())
            }
            News::Invitations | News::Presence(_) | News::Did(_) => Effect::Hush,
        }
    }

    fn follow_game(&mut self, now: Instant) {
        let view = self.remote_game.view();
        self.exits_if_refused &= view.presence != Presence::Here;
        self.waiting.address.take_if(|_| !is_inviting(view));
        let Some(series) = view.board() else {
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
        let game_view = match &mut self.game_view {
            Some((game_view, shown)) if shown.0 == key.0 => {
                if std::mem::replace(shown, key) != *shown {
                    game_view.position_changed(game, now);
                }
                game_view
            }
            other => &mut other.insert((GameView::new(game), key)).0,
        };
        // A rematch needs the friend.
        let items = &ITEMS[usize::from(view.presence != Presence::Here)..];
        if std::mem::replace(&mut game_view.items, items).len() != items.len() {
            game_view.menu = Menu::guarded(now);
        }
    }
}

fn messages(view: &View, series: &Series, game_view: &GameView, frame: &Frame) -> Vec<Message> {
    let text = frame.text;
    let game = series.game();
    let mut messages: Vec<Message> = game_view.cursor.prompt(text).into_iter().collect();
    messages.extend(
        text.open_request(view, Controls::Letters)
            .map(Message::answer),
    );
    messages.extend(text.notice(view).map(Message::answer));
    messages.extend(text.ending_with_friend(series).map(Message::plain));
    // The board shows a move that is on its way, and a message would flicker with each.
    if view.presence != Presence::Here || !matches!(view.waiting_act(), Some(Act::Move(_))) {
        messages.extend(text.waiting_act(view).map(Message::plain));
    }
    if view.knock.is_none() {
        // This stays under the board, where the command for coming back fits on one row.
        messages.extend(text.absence(view).into_iter().map(Message::answer));
    }
    if !game.has_begun() {
        messages.push(Message::aside(text.aim_of(series)));
    }
    if series.clocks_wait() {
        messages.push(Message::aside(text.clocks_wait()));
    }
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
    fn keys(&self, _: &Context) -> Vec<Binding> {
        let view = self.remote_game.view();
        let is_asked = view.question().is_some();
        let answers = [
            Binding::letter("y", Action::Answer(true))
                .word(Text::key_accept, Need::Essential)
                .help(Text::help_accept),
            Binding::letter("n", Action::Answer(false))
                .word(Text::key_decline, Need::Essential)
                .help(Text::help_decline),
        ]
        .map(|answer| answer.shown_if(is_asked));
        let (Some((game_view, _)), Some(series), None) =
            (&self.game_view, view.board(), &self.waiting.address)
        else {
            let hosts = [&answers[..], &[waiting::COPY, waiting::TUNNEL]].concat();
            return self
                .waiting
                .keys(if is_inviting(view) { &hosts } else { &[] });
        };
        let game = series.game();
        let mut own = answers.to_vec();
        let why = Binding::letter("w", Action::Review);
        if game.is_over() {
            own.push(why.help(Text::help_why));
        } else {
            own.extend([
                Binding::letter("u", Action::Undo)
                    .word(Text::key_take_back, Need::Middling)
                    .help(Text::help_take_back)
                    .shown_if(game.can_undo() && !is_asked),
                Binding::letter("r", Action::AskToResign)
                    .word(Text::key_resign, Need::Middling)
                    .help(Text::help_resign),
                Binding::letter("d", Action::OfferDraw)
                    .word(Text::key_draw, Need::Low)
                    .help(Text::help_draw)
                    .shown_if(game.has_begun() && series.request().is_none()),
                Binding::letter("t", Action::Hint),
                Binding::letter("v", Action::Values),
                why,
            ]);
        }
        if view.presence != Presence::Here && view.is_at_stake() {
            let end = Binding::letter("e", Action::AskToEnd).word(Text::key_end, Need::Middling);
            own.push(end.help(Text::help_end));
        }
        if is_inviting(view) {
            own.extend([waiting::COPY, waiting::TUNNEL.shown_if(false)]);
        } else {
            own.push(game_view::CHAT.shown_if(false));
        }
        let leave = keys::escape(Action::AskToLeave)
            .word(Text::key_menu, Need::High)
            .help(Text::help_leave);
        own.extend([records::SAVE.shown_if(false), leave, keys::HELP, keys::QUIT]);
        game_view.keys_with(game, &own)
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let text = context.text();
        let is_about_inviting = self.game_view.is_none()
            || self.takes_text()
            || (is_inviting(self.remote_game.view())
                && matches!(action, Action::Copy | Action::Write));
        match action {
            Action::AskToLeave => self.ask_to_leave(context),
            Action::Leave => self.leave(self.remote_game.view().is_at_stake(), context),
            Action::AskToEnd => Effect::open(Confirm::action(Text::ask_end_game, Action::End)),
            Action::End => {
                self.remote_game.order(Order::End);
                self.leave(false, context)
            }
            Action::Answer(is_yes) => match self.remote_game.answer(is_yes, context.now) {
                Ok(()) => Effect::None,
                Err(illegal) => Effect::Say(text.illegal_act(illegal)),
            },
            _ if is_about_inviting => self.waiting.act(action, &mut self.remote_game, text),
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
        let view = self.remote_game.view();
        let (Some((game_view, _)), Some(series), false) =
            (&self.game_view, view.board(), self.takes_text())
        else {
            return self.waiting.draw(view, frame);
        };
        let (text, game) = (frame.text, series.game());
        let left = match (view.presence == Presence::Here, frame.window().width < 50) {
            (true, false) => text.connected(),
            (true, true) => text.connected_short(),
            (false, false) => text.not_connected(),
            (false, true) => text.not_connected_short(),
        };
        let score = text.score_with_friend(view);
        let mut status = Status {
            left: left.into(),
            ..game_view::status(game, view.score(), score, view.used, frame)
        };
        if view.waiting_act().is_some() && !game.is_over() {
            status.middle = text.not_played_yet().into();
        }
        let words = Words {
            status,
            title: text.friend(),
            messages: messages(view, series, game_view, frame),
        };
        game_view.draw(game, &words, context.now, frame, |board| {
            if let Some(Act::Move(cell)) = view.waiting_act() {
                board.notes = vec![(cell, Note::Waiting(game.position().to_move()))];
            }
        });
    }

    fn game(&self, _: &Context) -> Option<GameKind> {
        self.remote_game.view().kind()
    }

    fn introduction(&self, context: &Context) -> Option<String> {
        Some(context.text().rules(self.game(context)?))
    }

    fn refresh(&mut self, is_covered: bool, context: &mut Context) -> Effect {
        let mut effect = Effect::None;
        while let Some(news) = self.remote_game.next_news(context.now) {
            self.follow_game(context.now);
            effect = match (effect, self.react(news, is_covered, context)) {
                (lasting @ (Effect::Quit | Effect::Uncover), _) | (lasting, Effect::None) => {
                    lasting
                }
                (_, latest) => latest,
            };
        }
        self.follow_game(context.now);
        if self.remote_game.take_bell() && context.settings().bell {
            context.errands.push(Errand::Ring);
        }
        effect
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
