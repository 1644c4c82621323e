//! The page before there is a board: a host's invitation, or a guest's call.

use ratatui::style::Style;

use crate::net::{Invitation, Plan};
use crate::session::remote::{Command, Presence, RemoteGame, View};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Keys, Priority};
use crate::tui::screens::field::{self, Edit, Field};
use crate::tui::screens::{Effect, scroll};
use crate::tui::widgets::{Message, Page, Passage, Status};

#[derive(Clone, Copy)]
pub enum WaitingAction {
    Scroll(isize),
    CopyInvitation,
    OpenAddress,
    Type(Edit),
    TakeAddress,
    CloseAddress,
}

/// The keys of a host whose friend needs the invitation.
pub fn bind_inviting<A>(keys: &mut Keys<A>, shows_tunnel: bool, wrap: fn(WaitingAction) -> A) {
    let copy = keys::COPY
        .word(Text::key_copy, Priority::High)
        .help(Text::help_copy_invitation);
    keys.bind(copy, wrap(WaitingAction::CopyInvitation));
    let tunnel = Binding::letter("a")
        .word(Text::key_tunnel, Priority::Low)
        .help(Text::help_tunnel);
    keys.bind(
        tunnel.shown_if(shows_tunnel),
        wrap(WaitingAction::OpenAddress),
    );
}

pub fn bind_address<A>(keys: &mut Keys<A>, wrap: fn(WaitingAction) -> A) {
    keys.bind(keys::DONE, wrap(WaitingAction::TakeAddress));
    keys.bind(keys::CANCEL, wrap(WaitingAction::CloseAddress));
    field::bind(keys, |edit| wrap(WaitingAction::Type(edit)));
}

#[derive(Default)]
pub struct Waiting {
    scroll: usize,
    /// This is present while a tunnel's address is being typed.
    pub address: Option<Field>,
}

impl Waiting {
    pub fn act(
        &mut self,
        action: WaitingAction,
        remote_game: &mut RemoteGame,
        context: &mut Context,
    ) -> Effect {
        let text = context.text();
        match action {
            WaitingAction::Scroll(down) => self.scroll = scroll::by(down, self.scroll, context),
            WaitingAction::CopyInvitation => {
                let command = remote_game.view().invitation();
                if let Some(command) = command {
                    context.copy(command.to_string());
                    return Effect::Say(text.copied().into());
                }
            }
            WaitingAction::OpenAddress => {
                let via = remote_game.view().via.as_deref();
                self.address = Some(Field::new(via.unwrap_or_default()))
            }
            WaitingAction::Type(edit) => self.address.get_or_insert_default().edit(edit),
            WaitingAction::TakeAddress => {
                let typed = self.address.as_ref().map_or("", Field::text);
                let via = Invitation::address_in(typed);
                if via.is_none() && !typed.trim().is_empty() {
                    return Effect::Say(text.not_an_address().into());
                }
                remote_game.command(Command::Via(via));
                self.address = None;
            }
            WaitingAction::CloseAddress => self.address = None,
        }
        Effect::None
    }

    pub fn prompt(&self, text: Text) -> Option<Message> {
        Some(Message::answer(
            text.tunnel_prompt(&self.address.as_ref()?.with_caret()),
        ))
    }

    pub fn draw(&self, view: &View, frame: &mut Frame) {
        let Frame { text, theme, .. } = *frame;
        let mut passages = Vec::new();
        let mut add =
            |words: String, style| passages.extend([Passage::Words(words, style), Passage::Gap]);
        if let Some(problem) = view.save_failure() {
            add(text.waits_for_own_disk(problem), theme.bad);
        }
        if view.spared.is_some() {
            add(text.result_is_owed().into(), theme.strong);
        }
        if let Some(invitation) = view.invitation() {
            add(text.send_this().into(), Style::new());
            add(invitation.to_string(), theme.focus);
            for words in text.reaching_the_host(view) {
                add(words, theme.faint);
            }
        }
        let middle = match (view.presence, &view.plan) {
            (Presence::Failed(_), _) | (Presence::Left, Plan::Join(_)) => {
                text.not_connected().into()
            }
            (_, Plan::Host(_)) => text.waiting_for_friend().into(),
            (_, Plan::Join(invitation)) => text.connecting(invitation.address()),
        };
        match view.presence {
            _ if view.save_failure().is_some() => {}
            Presence::Away(error) | Presence::Failed(error) => {
                add(text.net_error(error, &view.plan), theme.bad)
            }
            Presence::Left => add(text.friend_has_left().into(), theme.strong),
            Presence::Knocking => add(text.knocking().into(), theme.strong),
            Presence::Awaited | Presence::Here => {}
        }
        passages.pop();
        let name = match view.kind() {
            Some(kind) if !frame.is_cramped() => text.game_name(kind),
            _ => String::new(),
        };
        let status = Status {
            left: name,
            middle,
            middle_style: theme.strong,
            ..Status::default()
        };
        let question = || {
            let game = view.series.as_ref()?.game();
            Some(Message::answer(text.remark(game, &view.request()?)))
        };
        let message = self.prompt(text).or_else(question);
        let body = frame.bars(Some(&status), message.as_slice());
        frame.control(
            Page {
                title: "",
                passages: &passages,
                scroll: self.scroll,
                theme,
            },
            body,
        );
    }
}
