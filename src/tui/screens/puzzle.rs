//! Playing a puzzle or a lesson, and those that follow it.

use std::time::{Duration, Instant};

use super::celebration::Celebration;
use super::cursor::{self, Cursor, CursorAction};
use super::menu::{self, Menu, MenuAction};
use super::mistakes::MistakesScreen;
use super::playout::Playout;
use super::scene::Scene;
use super::{Controls, Effect, Event, Screen, daily, next_step};
use crate::coach::puzzle::course::Topic;
use crate::coach::puzzle::daily::Daily;
use crate::coach::puzzle::{Task, Threat};
use crate::rules::{Cell, GameKind, State};
use crate::session::{
    Credit, Help, Job, NextStep, PuzzlePhase, PuzzleSource, Reply, Solving, today,
};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Keys, Priority};
use crate::tui::widgets::{
    BoardWidget, Grid, Headline, MenuEntry, Message, MessageBox, Note, Status,
};

/// How long a wrong move is shown before what it leads to is played out.
const FIRST_LOOK: Duration = Duration::from_millis(1200);

#[derive(Clone, Copy)]
enum Item {
    TryAgain,
    Next,
    Take(NextStep),
    Back,
}

pub struct PuzzleScreen {
    session: Solving,
    cursor: Cursor,
    menu: Menu,
    playout: Playout,
    celebration: Celebration,
    /// The lesson that was offered as the next step, whose end leads on to the step after it.
    offered: Option<Topic>,
    /// What the menu offers besides the next puzzle, once this one is solved.
    next_step: Option<NextStep>,
}

impl PuzzleScreen {
    pub fn new(source: PuzzleSource, context: &mut Context) -> Self {
        Self::of(Solving::new(source, context.next_seed()))
    }

    pub fn offered(topic: Topic, context: &mut Context) -> Self {
        Self {
            offered: Some(topic),
            ..Self::new(PuzzleSource::Lesson(topic, 0), context)
        }
    }

    pub fn of(session: Solving) -> Self {
        Self {
            cursor: Cursor::new(session.source().kind()),
            menu: Menu::default(),
            playout: Playout::default(),
            celebration: Celebration::default(),
            offered: None,
            next_step: None,
            session,
        }
    }

    fn turn_to(&mut self, source: PuzzleSource, context: &mut Context) {
        *self = Self {
            offered: self.offered,
            ..Self::of(self.session.then(source, context.next_seed()))
        };
    }

    fn ends_the_offer(&self) -> bool {
        let last_step = |topic: Topic| PuzzleSource::Lesson(topic, topic.steps() - 1);
        self.offered.map(last_step) == Some(self.session.source())
    }

    /// A lesson leads back to play if it was offered, or is the last on its game.
    fn step_after(&self, context: &Context) -> Option<NextStep> {
        let source = self.session.source();
        if self.ends_the_offer() {
            context.what_next(context.settings().game)
        } else if source.ends_its_game() {
            context.what_next(source.kind())
        } else {
            None
        }
    }

    fn finished_daily(&self) -> Option<Daily> {
        match (self.session.source(), self.session.phase()) {
            (PuzzleSource::Daily(daily), PuzzlePhase::Solved(..)) => Some(daily),
            _ => None,
        }
    }

    fn is_graduating(&self) -> bool {
        matches!(
            self.session.credit(),
            Credit::PassesExam | Credit::EndsCourse
        )
    }

    /// Empty while the puzzle is open.
    fn items(&self) -> Vec<Item> {
        match (self.session.phase(), self.next_step.map(Item::Take)) {
            (PuzzlePhase::Solved(..), Some(step)) if self.ends_the_offer() => {
                vec![step, Item::Next, Item::Back]
            }
            (PuzzlePhase::Solved(..), Some(step)) => vec![Item::Next, step, Item::Back],
            (PuzzlePhase::Solved(..), None) => vec![Item::Next, Item::Back],
            (PuzzlePhase::Failed(..), _) => vec![Item::TryAgain, Item::Back],
            _ => Vec::new(),
        }
    }

    fn go_on(&mut self, context: &mut Context) -> Effect {
        match self.session.source().next(context.next_seed()) {
            Some(source) => self.turn_to(source, context),
            None if matches!(self.session.source(), PuzzleSource::Daily(_)) => {
                return Effect::Close;
            }
            None => return Effect::instead(MistakesScreen::after_a_mistake(context)),
        }
        Effect::None
    }

    fn choose(&mut self, action: MenuAction, context: &mut Context) -> Effect {
        match self.menu.choose(action, &self.items(), context.now) {
            Some(Item::TryAgain) => self.session.retry(),
            Some(Item::Next) => return self.go_on(context),
            Some(Item::Take(step)) => return Effect::Close.and(next_step::take(step, context)),
            Some(Item::Back) => return Effect::Close,
            None => {}
        }
        Effect::None
    }

    /// The play that refutes the move on the board, if that is wrong.
    fn refutation(&self) -> &[Cell] {
        match self.session.phase() {
            PuzzlePhase::Failed(_, line) => line,
            _ => &[],
        }
    }

    fn receive(&mut self, reply: Reply, context: &mut Context) {
        let first_cursor = match reply {
            Reply::Puzzle(_, cell) => cell,
            _ => None,
        };
        let has_replied = matches!(reply, Reply::Response(_));
        self.session.receive(reply, context.progress());
        self.save(context);
        self.next_step = self.step_after(context);
        self.playout = Playout::new(self.refutation().len(), context.now + FIRST_LOOK);
        if !self.items().is_empty() {
            self.cursor.close_prompt();
            self.menu = Menu::guarded(context.now);
            self.celebration = Celebration::begin_if(self.is_graduating(), context.now);
        } else if has_replied && let Some(position) = self.session.position() {
            self.cursor.follow(&position);
        }
        self.cursor.cell = first_cursor.unwrap_or(self.cursor.cell);
        self.follow_help();
    }

    fn save(&mut self, context: &mut Context) {
        for request in self.session.take_requests() {
            if let Some(practising) = &mut context.practising {
                practising.follow(&request);
            }
            context.ask_store(request);
        }
        if let PuzzleSource::Daily(daily) = self.session.source()
            && context.progress().dailies.on(daily.day).has_a_result()
        {
            context.day_to_share = Some(daily.day);
        }
    }

    fn place(&mut self, action: CursorAction, text: Text) -> Effect {
        let Some(puzzle) = self.session.puzzle() else {
            return Effect::None;
        };
        match self.cursor.act(action, &puzzle.position, text) {
            Ok(Some(cell)) => match self.session.place(cell) {
                Ok(()) => Effect::None,
                Err(refusal) => Effect::Say(text.refusal(refusal)),
            },
            Ok(None) => Effect::None,
            Err(complaint) => Effect::Say(complaint),
        }
    }

    fn follow_help(&mut self) {
        if let Some(Help::Solution(cell)) = self.session.help() {
            self.cursor.cell = cell;
        }
    }

    fn board(&self, position: &State, grid: Grid, frame: &Frame) -> BoardWidget {
        let phase = self.session.phase();
        let shown = self.playout.shown(self.refutation());
        let mut board = BoardWidget::new(&position.after_all(shown), grid, frame.text, frame.theme);
        board.cursor = self.items().is_empty().then_some(self.cursor.cell);
        board.is_triumph = matches!(phase, PuzzlePhase::Solved(..));
        board.last_move = match *phase {
            PuzzlePhase::Asking(reply) | PuzzlePhase::Solved(_, reply @ Some(_)) => reply,
            PuzzlePhase::Checking(cell)
            | PuzzlePhase::Failed(cell, _)
            | PuzzlePhase::Solved(cell, None) => Some(cell),
            PuzzlePhase::Preparing => None,
        };
        if let Some((&last, before)) = shown.split_last() {
            board.last_move = Some(last);
            let threat = Threat::of(&position.after_all(before), last);
            board.light(threat.as_ref().map_or(&[], Threat::lines));
            board.threatened_by = Some(position.to_move());
        } else if let Some(threat) = self.session.threat() {
            board.light(threat.lines());
        } else {
            // The one move that the words name.
            let named = &self.refutation()[..self.refutation().len().min(1)];
            board
                .notes
                .extend(Note::steps(named, position.to_move(), 1));
            if let (PuzzlePhase::Failed(cell, line), Some(puzzle)) = (phase, self.session.puzzle())
            {
                board.light(&puzzle.lines_of_flaw(*cell, line));
                board.threatened_by = Some(position.to_move());
            }
        }
        if let Some(puzzle) = self
            .session
            .puzzle()
            .filter(|puzzle| puzzle.task == Task::MostLines)
        {
            board.hinted_lines = puzzle.lines_through(board.last_move.unwrap_or(self.cursor.cell));
        }
        board
    }
}

fn entry(item: Item, source: PuzzleSource, chosen: GameKind, frame: &Frame) -> MenuEntry {
    let text = frame.text;
    MenuEntry::new(match item {
        Item::TryAgain if frame.is_cramped() => text.try_again_short(),
        Item::TryAgain => text.try_again(),
        Item::Next if frame.is_cramped() => text.next(),
        Item::Next => text.after_puzzle(source),
        Item::Take(NextStep::Climb { .. }) if frame.is_cramped() => text.play(),
        Item::Take(step) => return next_step::entry(step, chosen, frame),
        Item::Back => text.back(),
    })
}

#[derive(Clone, Copy)]
pub enum Action {
    Cursor(CursorAction),
    Menu(MenuAction),
    Hint,
    Retry,
    ShowRefutation,
    Next,
    Previous,
    Share(Daily),
}

impl Controls for PuzzleScreen {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, _: &Context) {
        if self.items().is_empty() {
            self.cursor.bind(keys, cursor::PLACE, Action::Cursor);
        } else {
            menu::bind(keys, Action::Menu);
        }
        if self.cursor.is_typing() {
            return;
        }
        let (source, phase) = (self.session.source(), self.session.phase());
        let is_solved = matches!(phase, PuzzlePhase::Solved(..));
        if !is_solved {
            keys.bind(
                keys::HINT
                    .word(Text::key_hint, Priority::High)
                    .help(Text::help_nudge),
                Action::Hint,
            );
        }
        if matches!(phase, PuzzlePhase::Failed(..)) {
            keys.bind(keys::UNDO.help(Text::help_retry), Action::Retry);
            keys.bind(
                keys::SHOW.shown_if(!self.refutation().is_empty()),
                Action::ShowRefutation,
            );
        }
        if source.previous().is_some() {
            keys.bind(
                keys::PREVIOUS
                    .word(Text::key_previous, Priority::Low)
                    .help(Text::help_previous),
                Action::Previous,
            );
        }
        keys.bind(
            keys::NEXT
                .word(Text::key_next, Priority::Middling)
                .help(Text::help_next),
            Action::Next,
        );
        if let Some(daily) = self.finished_daily() {
            keys.bind(daily::SHARE, Action::Share(daily));
        }
        keys.list(&keys::WAYS_OUT);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        match action {
            Action::Next => return self.go_on(context),
            Action::Previous => {
                if let Some(source) = self.session.source().previous() {
                    self.turn_to(source, context);
                }
            }
            Action::ShowRefutation => {
                self.playout = Playout::new(self.refutation().len(), context.now)
            }
            Action::Share(daily) => return daily::share(daily.day, context),
            Action::Retry => self.session.retry(),
            Action::Hint => {
                self.session.ask_for_help();
                self.save(context);
                self.follow_help();
            }
            Action::Cursor(action) => return self.place(action, context.text()),
            Action::Menu(action) => return self.choose(action, context),
        }
        Effect::None
    }
}

impl Screen for PuzzleScreen {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let Frame { text, theme, .. } = *frame;
        let phase = self.session.phase();
        let is_solved = matches!(phase, PuzzlePhase::Solved(..));
        let status = Status {
            left: if frame.is_cramped() {
                String::new()
            } else {
                context.named(text.puzzle_title(self.session.source()))
            },
            right: if frame.is_cramped() {
                String::new()
            } else {
                text.game_name(self.session.source().kind())
            },
            middle: text.puzzle_status(phase).into(),
            mover: match self.session.position() {
                Some(position) if self.items().is_empty() => Some(position.to_move()),
                _ => None,
            },
            middle_style: if is_solved {
                theme.good.reversed()
            } else {
                theme.strong
            },
            ..Status::default()
        };
        let mut messages: Vec<Message> = self.cursor.prompt(text).into_iter().collect();
        messages.extend(text.puzzle_message(&self.session).map(Message::plain));
        if let Some(daily) = self.finished_daily() {
            messages.push(Message::plain(text.daily_outcome(
                &context.progress().dailies,
                daily,
                today(),
            )));
        }
        let has_card = matches!(self.session.source(), PuzzleSource::Lesson(Topic::EXAM, _))
            && self.items().is_empty();
        let card: Vec<String> = if has_card {
            text.rule_card().collect()
        } else {
            Vec::new()
        };
        if has_card && !Scene::has_room_for_panels(frame) {
            messages.push(Message::plain(format!(
                "{}: {}",
                text.card_title(),
                card.join("  ")
            )));
        }
        let Some(position) = self.session.position() else {
            frame.bars(Some(&status), &messages);
            return;
        };
        let entries: Vec<MenuEntry> = self
            .items()
            .iter()
            .map(|&item| entry(item, self.session.source(), context.settings().game, frame))
            .collect();
        let scene = Scene {
            status: &status,
            kind: position.kind(),
            focus: self.cursor.cell,
            headline: self.is_graduating().then(|| Headline {
                words: text.large_bravo(),
                mark: None,
                caption: None,
                is_triumph: true,
                theme,
            }),
            title: text.coach_title(),
            messages: &messages,
            menu: (!entries.is_empty()).then_some((&self.menu, text.what_next(), &entries)),
        };
        let mut stage = scene.draw(frame);
        let card: Vec<Message> = card.into_iter().map(Message::plain).collect();
        let inside = stage
            .column
            .panel(text.card_title(), card.len() as u16, frame);
        frame.control(MessageBox::new(&card, text, theme), inside);
        frame.control(self.board(&position, stage.grid, frame), stage.body);
        self.celebration
            .draw(stage.beside_panels, context.now, frame);
    }

    fn game(&self, _: &Context) -> Option<GameKind> {
        Some(self.session.source().kind())
    }

    fn introduction(&self, context: &Context) -> Option<String> {
        Some(context.text().rules(self.session.source().kind()))
    }

    fn next_change(&self, context: &Context) -> Option<Instant> {
        self.celebration
            .next_change(context.now)
            .or(self.playout.next_change())
    }

    fn wanted(&self, context: &Context) -> Option<Job> {
        self.session.wanted(context.progress())
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        match event {
            Event::Reply(reply) => self.receive(reply, context),
            Event::Tick => {
                self.playout.tick(context.now);
                self.celebration.tick(context.now);
            }
            Event::Input => {
                self.playout = Playout::default();
                self.celebration = Celebration::default();
            }
            _ => {}
        }
        Effect::None
    }
}
