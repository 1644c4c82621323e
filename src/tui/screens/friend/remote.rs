//! A game with a friend on another machine.

use std::time::Instant;

use super::waiting::{self, Waiting, WaitingAction};
use crate::game::series::{Act, Offer, Series};
use crate::net::Plan;
use crate::rules::{Cell, GameKind};
use crate::session::remote::{Command, News, Presence, RemoteGame, View};
use crate::session::{PlayerAction, Reviewing};
use crate::text::Text;
use crate::tui::context::{Context, IoRequest};
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Keys, Phrase, Priority};
use crate::tui::screens::celebration::Celebration;
use crate::tui::screens::game_view::{self, Captions, GameView, ITEMS, Item, Step, ViewAction};
use crate::tui::screens::menu::Menu;
use crate::tui::screens::review::ReviewScreen;
use crate::tui::screens::{Controls, Effect, Event, MainMenu, Screen, ScreenKind, scroll};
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
    /// What a yes to the question on top does.
    asked: Option<Action>,
}

/// Whether this is a host whose friend needs the invitation.
fn is_inviting(view: &View) -> bool {
    view.presence != Presence::Here && !view.routes.is_empty()
}

impl RemoteScreen {
    pub fn new(plan: Plan, context: &mut Context) -> Self {
        let (remote_game, channels) = RemoteGame::new(plan);
        context.io_requests.push(IoRequest::Connect(channels));
        Self {
            remote_game,
            game_view: None,
            waiting: Waiting::default(),
            exits_if_refused: false,
            asked: None,
        }
    }

    #[must_use]
    pub fn exiting_if_refused(mut self) -> Self {
        self.exits_if_refused = true;
        self
    }

    /// A game with something at stake is kept, but leaving any other ends the series.
    fn ask_to_leave(&mut self, context: &mut Context) -> Effect {
        let view = self.remote_game.view();
        let is_over = view.board().is_some_and(|series| series.game().is_over());
        if is_over && view.is_open() && !view.is_at_stake() {
            return self.ask(Text::ask_end_series, Action::Leave);
        }
        self.leave(view.is_at_stake(), context)
    }

    fn leave(&self, is_paused: bool, context: &mut Context) -> Effect {
        let view = self.remote_game.view();
        context.paused.splice(..0, view.spared.clone());
        if let Some(resumption) = view.resumption() {
            context.paused.retain(|paused| *paused != resumption);
            context.paused.splice(..0, is_paused.then_some(resumption));
        }
        Effect::home(MainMenu::default())
    }

    fn ask(&mut self, question: Phrase, action: Action) -> Effect {
        self.asked = Some(action);
        Effect::ask(question)
    }

    fn command(&mut self, act: Act) -> Effect {
        self.remote_game.command(Command::Act(act));
        Effect::None
    }

    fn take_news(&mut self, is_covered: bool, context: &mut Context) -> Effect {
        let mut effect = Effect::None;
        while let Some(news) = self.remote_game.next_news(context.now) {
            self.follow_game(context.now);
            effect = match (effect, self.react(news, is_covered, context)) {
                (_, last @ Effect::Replace(_)) => last,
                (lasting @ (Effect::Replace(_) | Effect::CloseAbove), _)
                | (lasting, Effect::None) => lasting,
                (_, latest) => latest,
            };
        }
        self.follow_game(context.now);
        if self.remote_game.take_bell() && context.settings().bell {
            context.io_requests.push(IoRequest::Ring);
        }
        effect
    }

    /// A screen on top of this one gives way to the next game, and tells of a question.
    fn react(&mut self, news: News, is_covered: bool, context: &mut Context) -> Effect {
        let (text, view) = (context.text(), self.remote_game.view());
        let is_over = view.board().is_some_and(|series| series.game().is_over());
        match news {
            News::Refused(illegal) => Effect::Say(text.illegal_act(illegal)),
            News::Ended => self.leave(false, context),
            News::NotEnded(problem) => Effect::Say(text.not_ended(&problem)),
            News::Problem(problem) => {
                context.report(problem);
                Effect::None
            }
            News::Presence(Presence::Failed(error)) if self.exits_if_refused => {
                let words = text.net_error(error, &view.plan);
                context.io_requests.push(IoRequest::Fail(words));
                Effect::QUIT
            }
            // Close any open confirmation, since it was asked on the basis that the friend was away.
            News::Presence(Presence::Here) if is_covered && !is_over => self.uncover(context),
            News::Knock if is_covered => self.uncover(context),
            News::Did((_, Act::Rematch)) if !is_over => Effect::CloseAbove,
            News::KnockEnded => Effect::Say(text.knock_ended().into()),
            News::Did((by, Act::Rematch)) if is_covered && by != view.plan.role() => {
                Effect::Say(text.asks_rematch().into())
            }
            News::Invitations | News::Presence(_) | News::Did(_) | News::Knock | News::Saving => {
                Effect::ClearAnswer
            }
        }
    }

    /// What was on top may have been a question, whose yes must not go to the next.
    fn uncover(&mut self, context: &Context) -> Effect {
        self.remote_game.withdraw_own_question(context.now);
        Effect::CloseAbove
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
        if std::mem::replace(&mut game_view.items, items.into()).len() != items.len() {
            game_view.menu = Menu::guarded(now);
        }
    }
}

fn messages(view: &View, series: &Series, game_view: &GameView, frame: &Frame) -> Vec<Message> {
    let text = frame.text;
    let game = series.game();
    let mut messages: Vec<Message> = game_view.cursor.prompt(text).into_iter().collect();
    let commentary = view.commentary().into_iter();
    messages.extend(commentary.map(|remark| game_view.message(game, remark, text)));
    if game.is_human(game.turn()) {
        let guidance = text.guidance(game.position(), game_view.cursor.cell, frame.is_cramped());
        messages.extend(guidance.into_iter().map(Message::aside));
    }
    messages
}

#[derive(Clone, Copy)]
pub enum Action {
    View(ViewAction),
    Play(PlayerAction),
    Choose(Item),
    Waiting(WaitingAction),
    /// Yes or no, to the friend's request or to a knock.
    Answer(bool),
    OfferDraw,
    AskToResign,
    AskToEnd,
    End {
        drops_result: bool,
    },
    Leave,
}

impl Controls for RemoteScreen {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, _: &Context) {
        let view = self.remote_game.view();
        let is_asked = view.question().is_some();
        let bind_answers = |keys: &mut Keys<Action>| {
            let yes = keys::YES
                .word(Text::key_accept, Priority::Essential)
                .help(Text::help_accept);
            keys.bind(yes.shown_if(is_asked), Action::Answer(true));
            let no = keys::NO
                .word(Text::key_decline, Priority::Essential)
                .help(Text::help_decline);
            keys.bind(no.shown_if(is_asked), Action::Answer(false));
        };
        if self.waiting.address.is_some() {
            return waiting::bind_address(keys, Action::Waiting);
        }
        let (Some((game_view, _)), Some(series)) = (&self.game_view, view.board()) else {
            scroll::bind(keys, |down| Action::Waiting(WaitingAction::Scroll(down)));
            if is_inviting(view) {
                bind_answers(keys);
                waiting::bind_inviting(keys, true, Action::Waiting);
            }
            return keys.list(&keys::WAYS_OUT);
        };
        let game = series.game();
        game_view.bind(keys, game, Action::View);
        if game_view.cursor.is_typing() {
            return;
        }
        bind_answers(keys);
        if game.is_over() {
            keys.bind(
                keys::REVIEW.help(Text::help_why),
                Action::Choose(Item::Review),
            );
        } else {
            let undo = keys::UNDO
                .word(Text::key_take_back, Priority::Middling)
                .help(Text::help_take_back);
            keys.bind(
                undo.shown_if(game.can_undo() && !is_asked),
                Action::Play(PlayerAction::Undo),
            );
            keys.bind(keys::RESIGN.help(Text::help_resign), Action::AskToResign);
            let draw = Binding::letter("d")
                .word(Text::key_draw, Priority::Low)
                .help(Text::help_draw);
            keys.bind(
                draw.shown_if(game.has_begun() && series.request().is_none()),
                Action::OfferDraw,
            );
            for coach in [keys::HINT, keys::VALUES, keys::REVIEW] {
                keys.bind(coach, Action::Choose(Item::Review));
            }
        }
        if view.presence != Presence::Here && view.is_at_stake() {
            let end = Binding::letter("e").word(Text::key_end, Priority::Middling);
            keys.bind(end.help(Text::help_end), Action::AskToEnd);
        }
        if is_inviting(view) {
            waiting::bind_inviting(keys, false, Action::Waiting);
        } else {
            keys.bind(
                game_view::CHAT.shown_if(false),
                Action::View(ViewAction::Share),
            );
        }
        keys.bind(keys::SAVE.shown_if(false), Action::View(ViewAction::Save));
        let leave = keys::ESCAPE
            .word(Text::key_menu, Priority::High)
            .help(Text::help_leave);
        keys.bind(leave, Action::Choose(Item::MainMenu));
        keys.list(&[keys::HELP, keys::QUIT]);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        let text = context.text();
        let game = self.remote_game.view().board().map(Series::game);
        match action {
            Action::View(action) => {
                let table = self.game_view.as_mut().zip(game);
                match table.map(|((game_view, _), game)| game_view.act(action, game, context)) {
                    Some(Step::Play(action)) => self.act(Action::Play(action), context),
                    Some(Step::Choose(item)) => self.act(Action::Choose(item), context),
                    Some(Step::Done(effect)) => effect,
                    None => Effect::None,
                }
            }
            Action::Play(action) => self.command(action.into()),
            Action::Choose(Item::PlayAgain) => self.command(Act::Rematch),
            Action::Choose(Item::Review) => match self.remote_game.view().game_for_coach() {
                Ok(game) => Effect::open(ReviewScreen::new(Reviewing::new(game))),
                Err(illegal) => Effect::Say(text.illegal_act(illegal)),
            },
            Action::Choose(Item::MainMenu) => self.ask_to_leave(context),
            Action::Choose(Item::Quit) => Effect::QUIT,
            // The ladders are climbed against the computer, so this menu has no such row.
            Action::Choose(Item::Take(_)) => Effect::None,
            Action::Waiting(action) => self.waiting.act(action, &mut self.remote_game, context),
            Action::Answer(is_yes) => match self.remote_game.answer(is_yes, context.now) {
                Ok(()) => Effect::None,
                Err(illegal) => Effect::Say(text.illegal_act(illegal)),
            },
            Action::OfferDraw => self.command(Act::Offer(Offer::Draw)),
            Action::AskToResign if self.remote_game.view().must_meet_first() => {
                Effect::Say(text.not_met_yet().into())
            }
            Action::AskToResign => self.ask(Text::ask_resign, Action::Play(PlayerAction::Resign)),
            Action::AskToEnd => {
                let drops_result = self.remote_game.view().owes_result();
                let question = if drops_result {
                    Text::ask_drop_result
                } else {
                    Text::ask_end_game
                };
                self.ask(question, Action::End { drops_result })
            }
            Action::End { drops_result } => {
                self.remote_game.command(Command::End { drops_result });
                Effect::None
            }
            Action::Leave => self.leave(self.remote_game.view().is_at_stake(), context),
        }
    }
}

impl Screen for RemoteScreen {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let view = self.remote_game.view();
        let (Some((game_view, _)), Some(series), false) = (
            &self.game_view,
            view.board(),
            self.waiting.address.is_some(),
        ) else {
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
        } else if view.must_meet_first() && !game.is_over() {
            status.middle = text.waiting_for_friend().into();
        }
        let words = Captions {
            status,
            is_best_possible: false,
            award: None,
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

    fn next_change(&self, context: &Context) -> Option<Instant> {
        self.game_view
            .as_ref()?
            .0
            .celebration
            .next_change(context.now)
    }

    fn kind(&self) -> ScreenKind {
        ScreenKind::RemoteGame
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        match (event, &mut self.game_view) {
            (Event::Refresh { is_covered }, _) => return self.take_news(is_covered, context),
            (Event::Confirmed, _) => {
                if let Some(action) = self.asked.take() {
                    return self.act(action, context);
                }
            }
            (Event::Paste(pasted), _) => {
                if let Some(address) = &mut self.waiting.address {
                    address.paste(pasted.trim());
                }
            }
            (Event::Tick, Some((game_view, _))) => game_view.celebration.tick(context.now),
            (Event::Input, Some((game_view, _))) => game_view.celebration = Celebration::default(),
            _ => {}
        }
        Effect::None
    }
}
