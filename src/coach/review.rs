//! What is known of every move of a game. `reviewer` does the work.

use super::Evaluation;
use super::annotation::Annotation;
use super::grade::{Comparison, Grade};
use crate::engine::Value;
use crate::game::{Ending, Record};
use crate::rules::{Cell, Foul, GameKind, Mark, Move, Outcome, State};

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
    record: Record,
    /// Whose turn it is before each move, and after the last.
    turns: Vec<Mark>,
    /// For each move, the foul that it was, if play went on after it.
    overlooked_fouls: Vec<Option<Foul>>,
    /// How many moves there are up to the end of the game. A record may go on after a five.
    moves_in_play: usize,
    outcome: Option<Outcome>,
    /// Of the side to move before each move, and after the last; empty until the first results.
    pub(super) evaluations: Vec<Evaluation>,
    /// For each move, the best of the others.
    pub(super) alternatives: Vec<Option<(Cell, Evaluation)>>,
    /// For each position that is proved, the move that its proof begins with.
    pub(super) proved_moves: Vec<Option<Cell>>,
    pub(super) annotations: Vec<Option<Annotation>>,
    pub(super) percent_done: usize,
    pub(super) is_cut_short: bool,
}

impl Review {
    /// A review of the game with nothing graded yet.
    pub fn of(record: Record) -> Self {
        let positions = || record.positions();
        let turns = positions().map(|position| position.to_move());
        let is_over = |position: State| position.outcome().is_some() && position.foul().is_none();
        let ends = [is_over(record.start.clone())]
            .into_iter()
            .chain(positions().map(is_over));
        Self {
            turns: [record.start.to_move()].into_iter().chain(turns).collect(),
            overlooked_fouls: record.overlooked_fouls(),
            moves_in_play: ends
                .take(record.moves.len())
                .take_while(|is_over| !is_over)
                .count(),
            outcome: record.outcome(),
            record,
            evaluations: Vec::new(),
            alternatives: Vec::new(),
            proved_moves: Vec::new(),
            annotations: Vec::new(),
            percent_done: 0,
            is_cut_short: false,
        }
    }

    pub fn kind(&self) -> GameKind {
        self.record.kind()
    }

    /// Whether it is of a game on 3×3.
    pub fn is_small(&self) -> bool {
        self.kind().grid().is_classic()
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Whose turn it is after `count` moves.
    pub fn to_move(&self, count: usize) -> Mark {
        self.turns[count]
    }

    pub fn moves(&self) -> &[Move] {
        &self.record.moves
    }

    /// The cell of the move with this index; none for a pass, or past the last move.
    pub(super) fn played(&self, index: usize) -> Option<Cell> {
        self.moves().get(index)?.cell()
    }

    /// The position after `count` moves, as the players saw it.
    pub fn position(&self, count: usize) -> State {
        self.record.position(count)
    }

    /// The foul that a move was, if play went on after it.
    pub fn overlooked_foul(&self, index: usize) -> Option<Foul> {
        *self.overlooked_fouls.get(index)?
    }

    /// Whether a move was made when the board was already decided. It has no grade.
    pub fn is_after_the_end(&self, index: usize) -> bool {
        index >= self.moves_in_play
    }

    /// The mover's evaluation after a move. A foul loses, whether or not anybody saw it.
    pub fn evaluation_after(&self, index: usize) -> Option<Evaluation> {
        let next = self.evaluation(index + 1)?;
        Some(self.for_mover(index, next))
    }

    /// The same, from the evaluation of the next position.
    pub(super) fn for_mover(&self, index: usize, next: Evaluation) -> Evaluation {
        match self.overlooked_foul(index) {
            Some(_) => Evaluation::decided(Value::Loss, 0),
            None => next.for_last_mover(),
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The outcome, or in an unfinished game the win that is proved at its end.
    pub fn decided_outcome(&self) -> Option<Outcome> {
        let end = self.moves().len();
        self.outcome.or_else(|| match self.value(end)? {
            Value::Win => Some(Outcome::Win(self.to_move(end))),
            Value::Loss => Some(Outcome::Win(self.to_move(end).other())),
            Value::Draw => None,
        })
    }

    /// Whether the move with this index was made by the side that lost, or is proved to lose.
    pub fn is_by_loser(&self, index: usize) -> bool {
        self.decided_outcome() == Some(Outcome::Win(self.to_move(index).other()))
    }

    pub fn ending(&self) -> Option<Ending> {
        self.record.ending
    }

    /// Whether X is proved to have had a win on the empty board.
    pub fn is_won_from_the_start(&self) -> bool {
        self.record.start.is_start() && self.value(0) == Some(Value::Win)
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
        if self.is_after_the_end(index) {
            return None;
        }
        let (before, after) = (self.evaluation(index)?, self.evaluation_after(index)?);
        // Two proofs are made apart, so their lengths may differ even where the first one's move was played.
        let follows_the_proof = before.value() == after.value()
            && (self.proved_moves.get(index))
                .is_some_and(|&best| best.is_some() && best == self.played(index));
        Some(Comparison {
            before: if follows_the_proof { after } else { before },
            after,
            alternative: self.alternatives[index],
        })
    }

    /// Whether a move belongs to a swap or a set opening, whose marks are not meant to be strong.
    pub fn is_of_opening(&self, index: usize) -> bool {
        index < self.record.opening_length
    }

    /// A move's grade; none until the first results are in. A mark of the opening counts as good.
    pub fn grade(&self, index: usize) -> Option<Grade> {
        let grade = self.comparison(index)?.grade(self.kind());
        Some(if self.overlooked_foul(index).is_some() {
            Grade::Blunder
        } else if self.is_of_opening(index) {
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
        match (
            self.value(index),
            self.evaluation_after(index).and_then(Evaluation::value),
        ) {
            _ if self.overlooked_foul(index).is_some() => Verdict::Mistake,
            (Some(Value::Loss), _) | (_, Some(Value::Win)) => Verdict::Good,
            (Some(before), Some(after)) if after < before => Verdict::Mistake,
            (Some(_), Some(_)) => Verdict::Good,
            _ => Verdict::Unknown,
        }
    }

    /// The first move of a proved win, if the move that was played instead is not proved to keep it.
    pub fn surer_win(&self, index: usize) -> Option<Cell> {
        let is_unproved = self.evaluation_after(index)?.value().is_none();
        (*self.proved_moves.get(index)?)
            .filter(|_| is_unproved && self.value(index) == Some(Value::Win))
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
        (0..self.moves_in_play)
            .find(|&count| self.to_move(count) == mark && self.value(count) == Some(Value::Win))
    }

    /// From 0 to 1, over the moves at which this side had a real choice, if there were any.
    pub fn accuracy(&self, mark: Mark) -> Option<f32> {
        let own = (self.record.opening_length..self.moves_in_play)
            .filter(|&index| self.to_move(index) == mark);
        let marks: Vec<f32> = own
            .filter_map(|index| self.comparison(index)?.accuracy(self.kind()))
            .collect();
        (!marks.is_empty()).then(|| marks.iter().sum::<f32>() / marks.len() as f32)
    }

    /// The indices of the moves this bad or worse, among those that could change the result.
    fn graded_at_least(&self, grade: Grade) -> impl Iterator<Item = usize> {
        let is_at_stake = |index| {
            self.overlooked_foul(index).is_none()
                && self
                    .comparison(index)
                    .is_some_and(Comparison::could_change_result)
        };
        (0..self.moves_in_play)
            .filter(move |&index| self.grade(index) >= Some(grade) && is_at_stake(index))
    }

    /// The move that decided the game: the loser's last of the worst grade while there was still hope,
    /// or else anyone's. An inaccuracy decides nothing, and nothing has decided a game that is still open.
    pub fn turning_point(&self) -> Option<usize> {
        self.decided_outcome().and(self.worst_move())
    }

    /// The same move, or in an open game the worst so far.
    pub fn worst_move(&self) -> Option<usize> {
        let by_loser = self
            .graded_at_least(Grade::Mistake)
            .filter(|&index| self.is_by_loser(index));
        let weight = |&index: &usize| (!self.was_hopeless(index), self.grade(index));
        by_loser.max_by_key(weight).or_else(|| {
            let is_proved = |index| self.verdict(index) == Verdict::Mistake;
            self.graded_at_least(Grade::Mistake)
                .max_by_key(|&index| (is_proved(index), self.grade(index)))
        })
    }

    /// That move and the worst of the others, in the order of play.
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
        others.sort_by(|&a, &b| {
            (self.grade(b).cmp(&self.grade(a))).then(cost(b).total_cmp(&cost(a)))
        });
        let mut points: Vec<usize> = decisive
            .into_iter()
            .chain(others)
            .take(TURNING_POINTS)
            .collect();
        points.sort_unstable();
        points
    }
}
