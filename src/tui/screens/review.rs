//! Stepping through a game with the coach.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::analysis::AnalysisScreen;
use super::playout::Playout;
use super::scene::Column;
use super::{Controls, Effect, Event, Screen, records};
use crate::coach::{Annotation, Grade, Review};
use crate::game::Game;
use crate::rules::{Cell, GameKind, Mark, State};
use crate::session::{Job, Reviewing, Start};
use crate::store::Setting;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Gesture, Keys, Priority};
use crate::tui::widgets::{BoardWidget, Graph, Grid, Lead, ListedMove, Message, Note, Status};

/// The rows that the moves keep, with their border.
const MIN_MOVES: u16 = 3;
/// How long a mistake is shown before what it leads to is played out.
const FIRST_LOOK: Duration = Duration::from_millis(2500);

pub struct ReviewScreen {
    session: Reviewing,
    /// The punishment of the mistake on show.
    playout: Playout,
    /// The step whose punishment was last begun, so that it plays by itself only once.
    played_out: Option<usize>,
    /// Whether a step has been made, after which an assumed rule has been told often enough.
    has_stepped: bool,
}

impl ReviewScreen {
    pub fn new(session: Reviewing) -> Self {
        Self {
            session,
            playout: Playout::default(),
            played_out: None,
            has_stepped: false,
        }
    }

    fn punishment(&self) -> &[Cell] {
        self.session
            .annotation()
            .map_or(&[], |annotation| &annotation.punishment)
    }

    /// The moves of the punishment that are on the board.
    fn shown(&self) -> &[Cell] {
        if self.played_out == Some(self.session.step()) {
            self.playout.shown(self.punishment())
        } else {
            &[]
        }
    }

    fn play_out(&mut self, at: Instant) {
        self.played_out = Some(self.session.step());
        self.playout = Playout::new(self.punishment().len(), at);
    }

    fn game_played(&self) -> Option<&Game> {
        self.session.played().map(|(game, _)| game)
    }

    /// On 3×3 there is nothing more to say than the simple words.
    fn has_details(&self, context: &Context) -> bool {
        context.settings().review_details && !self.session.review().is_small()
    }

    fn status(&self, has_details: bool, frame: &Frame) -> Status {
        let text = frame.text;
        let review = self.session.review();
        let step = self.session.step();
        let was_played = self
            .session
            .annotation()
            .is_some_and(|annotation| annotation.was_played);
        let middle = match step.checked_sub(1) {
            _ if !self.shown().is_empty() && was_played => text.what_followed().into(),
            _ if !self.shown().is_empty() => text.what_could_follow().into(),
            Some(index) if !has_details && frame.is_cramped() => {
                format!(
                    "{} {}",
                    text.mark(review.to_move(index)),
                    text.played(review.moves()[index])
                )
            }
            Some(index) if !has_details => text.simple_heading(review, self.game_played(), index),
            Some(index) => {
                let score = match review.score(index) {
                    Some(score) if !frame.is_cramped() => format!(" {:.0}%", 100.0 * score),
                    _ => String::new(),
                };
                let verdict = [text.numbered(review, index), text.judgement(review, index)];
                verdict.join(text.list_gap()) + &score
            }
            None => text.start_of_game().into(),
        };
        let mut status = Status {
            middle,
            middle_style: frame.theme.strong,
            ..Status::default()
        };
        if !frame.is_cramped() {
            status.left = if review.kind() == GameKind::CLASSIC {
                text.review().into()
            } else if has_details {
                text.rule_of(self.session.study())
            } else {
                text.game_name(review.kind())
            };
            status.right = if !review.is_complete() {
                text.review_progress(review.percent_done())
            } else if has_details {
                format!("{step}/{}", review.moves().len())
            } else {
                String::new()
            };
        }
        status
    }

    /// The graph and the moves, as far as they fit.
    fn draw_details(&self, mut column: Column, frame: &mut Frame) {
        let review = self.session.review();
        let step = self.session.step();
        let Frame { text, theme, .. } = *frame;
        if column.rows_left() >= Graph::HEIGHT + MIN_MOVES {
            let inside = column.panel(text.who_stood_better(), Graph::HEIGHT, frame);
            frame.control(
                Graph {
                    leads: &leads(review),
                    step,
                    text,
                    theme,
                },
                inside,
            );
        }
        let listed = |(index, &played)| {
            let (sign, style) = match review.grade(index) {
                Some(Grade::Blunder) => ("??", theme.bad),
                Some(Grade::Mistake) => ("?", theme.bad),
                Some(Grade::Inaccuracy) => ("?!", theme.strong),
                _ => ("", Style::new()),
            };
            ListedMove {
                name: text.played(played),
                sign,
                style,
            }
        };
        let moves: Vec<ListedMove> = review.moves().iter().enumerate().map(listed).collect();
        column.moves(&moves, step, frame);
    }

    /// Marks what would have been better, and the fork that follows.
    fn annotate(
        &self,
        annotation: &Annotation,
        position: &State,
        has_details: bool,
        board: &mut BoardWidget,
    ) {
        let review = self.session.review();
        let is_playing_out = !self.shown().is_empty();
        let better = match has_details {
            _ if is_playing_out => Vec::new(),
            true => annotation.better.clone(),
            false => annotation.one_better_move().into_iter().collect(),
        };
        board
            .notes
            .extend(better.iter().map(|&cell| (cell, Note::Better)));
        if let Some(index) = self.session.step().checked_sub(1) {
            board.light(
                &annotation.overlooked_lines(&review.position(index), review.moves()[index]),
            );
        }
        let (Some(fork), None) = (&annotation.fork, position.outcome()) else {
            return;
        };
        let is_named = has_details || review.is_small();
        if is_named || self.shown().contains(&fork.cell) {
            board.light(&fork.lines);
            board.threatened_by = Some(review.to_move(self.session.step()));
        }
        if is_named && !better.contains(&fork.cell) {
            board.notes.push((fork.cell, Note::Fork));
        }
    }
}

fn leads(review: &Review) -> Vec<Option<Lead>> {
    let lead = |step| {
        let evaluation = review.evaluation(step)?;
        let of_mover = 2.0 * evaluation.expectation(review.kind()) - 1.0;
        let of_x = if review.to_move(step) == Mark::X {
            of_mover
        } else {
            -of_mover
        };
        Some(Lead {
            of_x,
            is_proved: evaluation.value().is_some(),
        })
    };
    (0..=review.moves().len()).map(lead).collect()
}

/// Studying needs its panels even at some cost to the board.
pub fn has_room_for_panels(window: Rect) -> bool {
    window.width >= 50 && window.height >= 12
}

#[derive(Clone, Copy)]
pub enum Action {
    /// Moves forward.
    Step(isize),
    GoToStep(usize),
    GoToCell(Cell),
    PlayOn,
    ShowPunishment,
    ToggleDetails,
    Analyse,
    CycleRule,
    Save,
    Copy,
}

impl Controls for ReviewScreen {
    type Action = Action;

    fn bind(&self, keys: &mut Keys<Action>, context: &Context) {
        let is_small = self.session.review().is_small();
        keys.list(&[Binding::several("←→")
            .word(Text::key_step, Priority::Essential)
            .help(Text::help_step)]);
        keys.read(|gesture| match gesture {
            Gesture::ClickStep(step) => Some(Action::GoToStep(step)),
            Gesture::ClickCell(cell) => Some(Action::GoToCell(cell)),
            _ => gesture
                .direction_in_list()
                .map(|(down, right)| Action::Step(down + right)),
        });
        keys.bind(keys::UNDO, Action::Step(-1));
        keys.bind(keys::REDO, Action::Step(1));
        if self.session.study().is_rule_open() {
            keys.bind(keys::RULE, Action::CycleRule);
        }
        // Playing on would leave the friend.
        if !context.is_with_a_friend {
            let enter = keys::ENTER.word(Text::key_play_on, Priority::Essential);
            for binding in [enter.help(Text::help_play_on), keys::SPACE, keys::PLAY_ON] {
                keys.bind(binding, Action::PlayOn);
            }
        }
        keys.bind(
            keys::SHOW.shown_if(!self.punishment().is_empty()),
            Action::ShowPunishment,
        );
        if !is_small {
            let word = if self.has_details(context) {
                Text::key_fewer_details
            } else {
                Text::key_details
            };
            keys.bind(
                Binding::letter("i")
                    .word(word, Priority::High)
                    .help(Text::help_details),
                Action::ToggleDetails,
            );
        }
        let analyse = Binding::letter("a")
            .word(Text::key_analyse, Priority::Middling)
            .rare_help(Text::help_analyse);
        keys.bind(analyse.shown_if(!is_small), Action::Analyse);
        keys.bind(keys::SAVE.shown_if(!is_small), Action::Save);
        keys.bind(keys::COPY.shown_if(!is_small), Action::Copy);
        keys.list(&keys::WAYS_OUT);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        self.has_stepped |= matches!(
            action,
            Action::Step(_) | Action::GoToStep(_) | Action::GoToCell(_)
        );
        match action {
            Action::ShowPunishment => self.play_out(context.now),
            Action::Step(steps) => self.session.step_by(steps),
            Action::ToggleDetails => {
                context.set(Setting::ReviewDetails(!self.has_details(context)))
            }
            Action::Analyse => {
                return Effect::open(AnalysisScreen::new(self.session.study_at_step(), None));
            }
            Action::Save if !self.session.review().is_complete() => {
                return Effect::Say(context.text().save_when_reviewed());
            }
            Action::Save => {
                return records::save(context.text().exported_review(&self.session), context);
            }
            Action::Copy => return records::copy(self.session.review().record(), context),
            Action::CycleRule => {
                self.session.cycle_rule();
                let text = context.text();
                return Effect::Say(text.judged_as(&text.rule_name(self.session.study().kind())));
            }
            Action::GoToStep(step) => self.session.go_to(step),
            Action::GoToCell(cell) => {
                let on_board = &self.session.review().moves()[..self.session.step()];
                if let Some(index) = on_board.iter().rposition(|&played| played == cell.into()) {
                    self.session.go_to(index + 1);
                }
            }
            Action::PlayOn => return Effect::Start(Start::PlayOn(self.session.play_on())),
        }
        Effect::None
    }
}

impl Screen for ReviewScreen {
    fn draw(&self, context: &Context, frame: &mut Frame) {
        let review = self.session.review();
        let step = self.session.step();
        let position = review.position(step).after_all(self.shown());
        let last_played = review.moves()[..step]
            .last()
            .and_then(|played| played.cell());
        let last_move = self.shown().last().copied().or(last_played);
        let focus = last_move.unwrap_or(review.kind().grid().centre());
        let (text, has_details) = (frame.text, self.has_details(context));
        let comment = if has_details {
            text.review_comment(review, step)
        } else {
            let better = self
                .session
                .annotation()
                .and_then(Annotation::one_better_move);
            let legend = match better {
                Some(cell) if !review.is_small() => Some(text.plus_marks(cell)),
                _ => None,
            };
            text.sentences(
                [text.simple_comment(review, self.game_played(), step)]
                    .into_iter()
                    .chain(legend),
            )
        };
        let comment = [Message::plain(comment)];
        let status = self.status(has_details, frame);
        let grid = if has_room_for_panels(frame.window()) {
            let assumption = frame
                .text
                .assumption(self.session.study())
                .filter(|_| !self.has_stepped);
            let accuracy = if has_details {
                text.accuracy(review)
            } else {
                None
            };
            let asides = assumption.into_iter().chain(accuracy);
            let body = frame.bars(Some(&status), &Vec::from_iter(asides.map(Message::aside)));
            let (grid, mut column) = Column::beside_board(review.kind(), body, focus, frame);
            column.words(text.coach_title(), &comment, 0, frame);
            if has_details {
                self.draw_details(column, frame);
            }
            grid
        } else {
            Grid::fit(
                review.kind(),
                frame.bars(Some(&status), &comment),
                focus,
                frame.theme,
            )
        };
        let mut board = BoardWidget::new(&position, grid, frame.text, frame.theme);
        board.last_move = last_move;
        if let Some(annotation) = self.session.annotation() {
            self.annotate(annotation, &position, has_details, &mut board);
        }
        frame.control(board, grid.area);
    }

    fn introduction(&self, context: &Context) -> Option<String> {
        let kind = self.session.review().kind();
        (kind != GameKind::CLASSIC).then(|| context.text().rules(kind))
    }

    fn game(&self, _: &Context) -> Option<GameKind> {
        Some(self.session.review().kind())
    }

    fn counts_from_the_bottom(&self) -> bool {
        self.session.study().about.counts_from_the_bottom
    }

    fn wanted(&self, _: &Context) -> Option<Job> {
        self.session.wanted()
    }

    fn next_change(&self, _: &Context) -> Option<Instant> {
        self.playout.next_change()
    }

    fn update(&mut self, event: Event, context: &mut Context) -> Effect {
        match event {
            Event::Reply(reply) => self.session.receive(reply),
            Event::Refresh { is_covered: false }
                if self.played_out != Some(self.session.step()) =>
            {
                self.playout = Playout::default();
                if self.session.review().is_complete() {
                    self.play_out(context.now + FIRST_LOOK);
                }
            }
            Event::Tick => self.playout.tick(context.now),
            Event::Input => self.playout = Playout::default(),
            _ => {}
        }
        Effect::None
    }
}
