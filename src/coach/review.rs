//! What is known of every move of a game. `reviewer` does the work.

use super::Evaluation;
use super::annotation::Annotation;
use super::grade::{Comparison, Grade};
use crate::engine::Value;
use crate::game::{Ending, Game};
use crate::rules::{Cell, GameKind, Mark, Outcome, State};

/// How many moves the summary names.
const TURNING_POINTS: usize = 3;

/// What is proved of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Good,
    /// It lowers the proven value.
    Mistake,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    start: State,
    moves: Vec<Cell>,
    /// Whose turn it is before each move, and after the last.
    turns: Vec<Mark>,
    /// How many moves were placed to make a level opening.
    opening_length: usize,
    outcome: Option<Outcome>,
    ending: Option<Ending>,
    /// Of the side to move before each move, and after the last; empty until the first results.
    pub(super) evaluations: Vec<Evaluation>,
    /// For each move, the best of the others.
    pub(super) alternatives: Vec<Option<(Cell, Evaluation)>>,
    pub(super) annotations: Vec<Option<Annotation>>,
    pub(super) percent_done: usize,
    pub(super) is_cut_short: bool,
}

impl Review {
    /// A review of the game with nothing graded yet.
    pub fn of(game: &Game) -> Self {
        let moves = game.played().to_vec();
        let movers = (0..moves.len()).map(|index| game.mover(index));
        Self {
            start: game.start().clone(),
            turns: movers.chain([game.position().to_move()]).collect(),
            opening_length: game.opening_length(),
            outcome: game.outcome(),
            ending: game.ending(),
            moves,
            evaluations: Vec::new(),
            alternatives: Vec::new(),
            annotations: Vec::new(),
            percent_done: 0,
            is_cut_short: false,
        }
    }

    pub fn kind(&self) -> GameKind {
        self.start.kind()
    }

    /// Whether it is of a game on 3×3.
    pub fn is_small(&self) -> bool {
        self.kind().grid().is_classic()
    }

    pub fn start(&self) -> &State {
        &self.start
    }

    /// Whose turn it is after `count` moves.
    pub fn to_move(&self, count: usize) -> Mark {
        self.turns[count]
    }

    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// The position after `count` moves.
    pub fn position(&self, count: usize) -> State {
        self.start.clone().after_all(&self.moves[..count])
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Whether X is proved to have had a win on the empty board.
    pub fn is_won_from_the_start(&self) -> bool {
        self.start.is_start() && self.value(0) == Some(Value::Win)
    }

    /// Whether O lost a game that X could force, and was never given a chance.
    pub fn is_lost_from_the_start(&self) -> bool {
        self.is_won_from_the_start()
            && self.outcome == Some(Outcome::Win(Mark::X))
            && self.turning_point().is_none()
    }

    pub fn percent_done(&self) -> usize {
        self.percent_done
    }

    /// Whether the time ran out before the work was done, so that the grades may not repeat.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    pub fn is_complete(&self) -> bool {
        self.percent_done == 100
    }

    /// The evaluation of the side to move after `count` moves.
    pub fn evaluation(&self, count: usize) -> Option<Evaluation> {
        self.evaluations.get(count).copied()
    }

    /// Its value, if that is proved.
    fn value(&self, count: usize) -> Option<Value> {
        self.evaluation(count)?.value()
    }

    pub fn annotation(&self, index: usize) -> Option<&Annotation> {
        self.annotations.get(index)?.as_ref()
    }

    /// Compares the move with this index, counted from zero, with the best other move.
    pub(super) fn comparison(&self, index: usize) -> Option<Comparison> {
        Some(Comparison {
            before: self.evaluation(index)?,
            after: self.evaluation(index + 1)?.for_last_mover(),
            alternative: self.alternatives[index],
        })
    }

    /// Whether a move belongs to a swap or a set opening, whose marks are not meant to be strong.
    pub fn is_of_opening(&self, index: usize) -> bool {
        index < self.opening_length
    }

    /// A move's grade; none until the first results are in. A mark of the opening counts as good.
    pub fn grade(&self, index: usize) -> Option<Grade> {
        let grade = self.comparison(index)?.grade(self.kind());
        Some(if self.is_of_opening(index) {
            Grade::Good
        } else {
            grade
        })
    }

    /// The share of the points that the mover can expect after the move.
    pub fn score(&self, index: usize) -> Option<f32> {
        Some(self.comparison(index)?.after.expectation(self.kind()))
    }

    pub fn verdict(&self, index: usize) -> Verdict {
        match (self.value(index), self.value(index + 1).map(Value::flipped)) {
            (Some(Value::Loss), _) | (_, Some(Value::Win)) => Verdict::Good,
            (Some(before), Some(after)) if after < before => Verdict::Mistake,
            (Some(_), Some(_)) => Verdict::Good,
            _ => Verdict::Unknown,
        }
    }

    pub fn was_already_lost(&self, index: usize) -> bool {
        self.value(index) == Some(Value::Loss)
    }

    /// Whether the game was as good as lost before the move, proved or not.
    pub fn was_hopeless(&self, index: usize) -> bool {
        self.comparison(index)
            .is_some_and(|comparison| comparison.is_hopeless(self.kind()))
    }

    /// The indices of a side's inaccuracies and worse.
    pub fn slips(&self, mark: Mark) -> impl Iterator<Item = usize> {
        self.graded_at_least(Grade::Inaccuracy)
            .filter(move |&index| self.to_move(index) == mark)
    }

    /// After how many moves this side is first proved to have had a win.
    pub fn first_proved_win(&self, mark: Mark) -> Option<usize> {
        (0..self.moves.len())
            .find(|&count| self.to_move(count) == mark && self.value(count) == Some(Value::Win))
    }

    /// From 0 to 1, over the moves at which this side had a real choice, if there were any.
    pub fn accuracy(&self, mark: Mark) -> Option<f32> {
        let own =
            (self.opening_length..self.moves.len()).filter(|&index| self.to_move(index) == mark);
        let marks: Vec<f32> = own
            .filter_map(|index| self.comparison(index)?.accuracy(self.kind()))
            .collect();
        (!marks.is_empty()).then(|| marks.iter().sum::<f32>() / marks.len() as f32)
    }

    /// The indices of the moves this bad or worse, among those that could change the result.
    fn graded_at_least(&self, grade: Grade) -> impl Iterator<Item = usize> {
        let matters = |index| self.comparison(index).is_some_and(Comparison::matters);
        (0..self.moves.len())
            .filter(move |&index| self.grade(index) >= Some(grade) && matters(index))
    }

    /// The move that decided the game: the loser's last of the worst grade, or else anyone's. An
    /// inaccuracy decides nothing, and nothing has decided a game that is still open.
    pub fn turning_point(&self) -> Option<usize> {
        self.outcome.and(self.worst_move())
    }

    /// The same move, or in an open game the worst so far.
    pub fn worst_move(&self) -> Option<usize> {
        let is_by_loser =
            |&index: &usize| self.outcome == Some(Outcome::Win(self.to_move(index).other()));
        let by_loser = self.graded_at_least(Grade::Mistake).filter(is_by_loser);
        by_loser.max_by_key(|&index| self.grade(index)).or_else(|| {
            let is_proved = |index| self.verdict(index) == Verdict::Mistake;
            self.graded_at_least(Grade::Mistake)
                .max_by_key(|&index| (is_proved(index), self.grade(index)))
        })
    }

    /// That move, and those that gave up most, in the order of play.
    pub fn turning_points(&self) -> Vec<usize> {
        let decisive = self.worst_move();
        let cost = |index| {
            self.comparison(index)
                .map_or(0.0, |comparison| comparison.cost(self.kind()))
        };
        let mut others: Vec<usize> = self
            .graded_at_least(Grade::Mistake)
            .filter(|&index| Some(index) != decisive)
            .collect();
        others.sort_by(|&a, &b| cost(b).total_cmp(&cost(a)));
        let mut points: Vec<usize> = decisive
            .into_iter()
            .chain(others)
            .take(TURNING_POINTS)
            .collect();
        points.sort_unstable();
        points
    }
}
