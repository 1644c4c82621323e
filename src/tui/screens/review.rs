//! Stepping through a game with the coach.

use std::time::{Duration, Instant};

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use super::analysis::AnalysisScreen;
use super::{Effect, Screen, records};
use crate::coach::{Grade, Review};
use crate::game::study::Study;
use crate::rules::{Cell, GameKind, Mark};
use crate::session::{Job, Reply, Reviewing, Start};
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Action, Binding, Need};
use crate::tui::widgets::{
    BoardWidget, Graph, Grid, Lead, ListedMove, Message, MessageBox, MoveList, Note, Status,
};

const COMMENT_HEIGHT: u16 = 7;
/// How long a mistake is shown before what it leads to is played out.
const FIRST_LOOK: Duration = Duration::from_millis(2500);
/// How long each move of that is shown; the last is shown twice as long.
const BEAT: Duration = Duration::from_millis(900);

pub struct ReviewScreen {
    session: Reviewing,
    playout: Option<Playout>,
    /// The step whose punishment was last begun, so that it plays by itself only once.
    played_out: Option<usize>,
}

/// The punishment of the mistake on show, a move at a time.
#[derive(Clone, Copy)]
struct Playout {
    moves: usize,
    next_at: Instant,
}

impl ReviewScreen {
    pub fn new(session: Reviewing) -> Self {
        Self {
            session,
            playout: None,
            played_out: None,
        }
    }

    fn punishment(&self) -> &[Cell] {
        self.session
            .annotation()
            .map_or(&[], |annotation| &annotation.punishment)
    }

    /// The moves of the punishment that are on the board.
    fn shown(&self) -> &[Cell] {
        let moves = self
            .playout
            .filter(|_| self.played_out == Some(self.session.step()))
            .map_or(0, |playout| playout.moves);
        &self.punishment()[..moves.min(self.punishment().len())]
    }

    fn play_out(&mut self, at: Instant) {
        self.played_out = Some(self.session.step());
        self.playout = (!self.punishment().is_empty()).then_some(Playout {
            moves: 0,
            next_at: at,
        });
    }

    fn status(&self, frame: &Frame) -> Status {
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
            Some(index) => {
                let score = review
                    .score(index)
                    .filter(|_| !review.is_small() && !frame.is_cramped());
                let score = score
                    .map(|score| format!(" {:.0}%", 100.0 * score))
                    .unwrap_or_default();
                let cell = text.name(review.moves()[index]);
                format!(
                    "{step}. {} {cell} {}{score}",
                    review.to_move(index),
                    text.judgement(review, index)
                )
            }
            None => text.start_of_game().into(),
        };
        let mut status = Status {
            middle,
            middle_style: frame.theme.strong,
            ..Status::default()
        };
        if !frame.is_cramped() {
            status.left = text.review().into();
            status.right = if !review.is_complete() {
                text.review_progress(review.percent_done())
            } else {
                format!("{step}/{}", review.moves().len())
            };
        }
        status
    }

    /// The words, the graph and the moves, as far as they fit.
    fn draw_panel(&self, comment: &[Message], panel: Rect, frame: &mut Frame) {
        let review = self.session.review();
        let step = self.session.step();
        let Frame { text, theme, .. } = *frame;
        let has_graph = panel.height >= COMMENT_HEIGHT + Graph::HEIGHT + 3;
        let [_, words, graph, _, list] = panel.layout(&Layout::vertical([
            Constraint::Length(1),
            Constraint::Length(COMMENT_HEIGHT),
            Constraint::Length(if has_graph { Graph::HEIGHT } else { 0 }),
            Constraint::Length(has_graph.into()),
            Constraint::Fill(1),
        ]));
        frame.control(MessageBox::new(comment, text, theme), words);
        frame.control(
            Graph {
                leads: &leads(review),
                step,
                text,
                theme,
            },
            graph,
        );
        let listed = |(index, &cell)| {
            let (sign, style) = match review.grade(index) {
                Some(Grade::Blunder) if !review.is_small() => ("??", theme.bad),
                Some(Grade::Blunder | Grade::Mistake) => ("?", theme.bad),
                Some(Grade::Inaccuracy) => ("?!", theme.strong),
                _ => ("", Style::new()),
            };
            ListedMove {
                cell: text.name(cell),
                sign,
                style,
            }
        };
        let moves: Vec<ListedMove> = review.moves().iter().enumerate().map(listed).collect();
        frame.control(
            MoveList {
                moves: &moves,
                step,
                theme,
            },
            list,
        );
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

/// The side panel's width; none where there is room only for the board.
pub fn panel_width(window: Rect) -> Option<u16> {
    (window.width >= 50 && window.height >= 12).then(|| (window.width * 2 / 5).clamp(26, 44) - 3)
}

impl Screen for ReviewScreen {
    fn keys(&self, context: &Context) -> Vec<Binding> {
        let mut keys = vec![
            keys::arrows("←→")
                .word(Text::key_step, Need::Essential)
                .help(Text::help_step),
            keys::LEAPS,
            keys::enter(Action::Select)
                .word(Text::key_play_on, Need::Essential)
                .help(Text::help_play_on),
            keys::SPACE,
            Binding::letter("p", Action::Show)
                .word(Text::key_show, Need::Middling)
                .help(Text::help_show)
                .shown_if(!self.punishment().is_empty()),
            Binding::letter("a", Action::Analyse)
                .word(Text::key_analyse, Need::Middling)
                .help(Text::help_analyse),
            records::SAVE,
            records::COPY,
            keys::BACK,
            keys::HELP,
            keys::QUIT,
        ];
        // Playing on would leave the friend.
        keys.retain(|key| {
            context.remote_game.is_none() || key.only_action() != Some(Action::Select)
        });
        keys
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Effect {
        match action {
            Action::Show => self.play_out(context.now),
            Action::Move(down, right) => self.session.step_by(down + right),
            Action::Analyse => {
                return Effect::open(AnalysisScreen::new(self.session.study(), None));
            }
            Action::Save => return records::save(Study::of(self.session.game()), context),
            Action::Copy => return records::copy(self.session.game(), context.text()),
            Action::GoTo(step) => self.session.go_to(step),
            Action::Point(cell) => {
                let on_board = &self.session.review().moves()[..self.session.step()];
                if let Some(index) = on_board.iter().rposition(|&played| played == cell) {
                    self.session.go_to(index + 1);
                }
            }
            Action::Select => return Effect::Start(Start::PlayOn(self.session.play_on())),
            _ => {}
        }
        Effect::None
    }

    fn draw(&self, _: &Context, frame: &mut Frame) {
        let review = self.session.review();
        let step = self.session.step();
        let position = review.position(step).after_all(self.shown());
        let last_move = self
            .shown()
            .last()
            .or(review.moves()[..step].last())
            .copied();
        let focus = last_move.unwrap_or(review.kind().grid().centre());
        let comment = [Message::plain(frame.text.review_comment(review, step))];
        let status = self.status(frame);
        let grid = if let Some(width) = panel_width(frame.window()) {
            let accuracy = frame.text.accuracy(review).map(Message::aside);
            let body = frame.bars(Some(&status), accuracy.as_slice());
            let (grid, panel) = Grid::fit_beside(review.kind(), body, focus, width);
            self.draw_panel(&comment, panel, frame);
            grid
        } else {
            Grid::fit(review.kind(), frame.bars(Some(&status), &comment), focus)
        };
        let mut board = BoardWidget::new(&position, grid, frame.text, frame.theme);
        board.last_move = last_move;
        if let Some(annotation) = self.session.annotation() {
            if self.shown().is_empty() {
                board
                    .notes
                    .extend(annotation.better.iter().map(|&cell| (cell, Note::Better)));
            }
            if let Some(fork) = annotation
                .fork
                .as_ref()
                .filter(|_| position.outcome().is_none())
            {
                board.hinted_lines.clone_from(&fork.lines);
                board.threatened_by = Some(review.to_move(step));
                if !(self.shown().is_empty() && annotation.better.contains(&fork.cell)) {
                    board.notes.push((fork.cell, Note::Fork));
                }
            }
        }
        frame.control(board, grid.area);
    }

    fn game(&self, _: &Context) -> Option<GameKind> {
        Some(self.session.review().kind())
    }

    fn wanted(&self, _: &Context) -> Option<Job> {
        self.session.wanted()
    }

    fn receive(&mut self, reply: Reply, _: &mut Context) {
        self.session.receive(reply);
    }

    fn next_change(&self, _: &Context) -> Option<Instant> {
        self.playout.map(|playout| playout.next_at)
    }

    fn tick(&mut self, context: &mut Context) {
        if self.played_out != Some(self.session.step()) {
            self.playout = None;
            if self.session.review().is_complete() {
                self.play_out(context.now + FIRST_LOOK);
            }
        }
        if let Some(Playout { moves, .. }) = self
            .playout
            .take_if(|playout| context.now >= playout.next_at)
        {
            let length = self.punishment().len();
            let wait = if moves + 1 == length { 2 * BEAT } else { BEAT };
            self.playout = (moves < length).then_some(Playout {
                moves: moves + 1,
                next_at: context.now + wait,
            });
        }
    }

    fn hurry(&mut self, _: &mut Context) {
        self.playout = None;
    }
}
