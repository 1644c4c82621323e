//! One line through a study: its nodes, its positions, and the game that it is.

use super::{MAX_BRANCH_DEPTH, NodeId, Place, ROOT, Step, Study};
use crate::game::swap2::Swap2;
use crate::game::{Game, Record, Seats};
use crate::rules::{Move, Setup, State, Unjudged};

impl Study {
    /// The move that leads to a node. A set-up that only hands over the turn is a pass, as when a
    /// record has two moves of one side in a row.
    pub fn played(&self, id: NodeId) -> Option<Move> {
        let position = match self.step(id) {
            Step::Move(_, played) => return Some(played),
            Step::SetUp(_) if id == ROOT || self.depth(id) > MAX_BRANCH_DEPTH => return None,
            Step::SetUp(position) => position,
        };
        let mut before = self.place(self.parent(id)).setup();
        before.to_move = before.to_move.other();
        (position.kind().is_played_with_stones() && before == Setup::of(position))
            .then_some(Move::Pass)
    }

    /// The position that was last set up on the way to a node.
    pub(super) fn origin(&self, mut id: NodeId) -> &State {
        loop {
            match self.step(id) {
                Step::SetUp(position) => return position,
                Step::Move(..) => id = self.parent(id),
            }
        }
    }

    pub fn place(&self, id: NodeId) -> Place {
        let above = std::iter::successors(Some(id), |&id| Some(self.parent(id)));
        let moves: Vec<Move> = above.map_while(|id| self.step(id).played()).collect();
        let mut marks = Unjudged::new(self.origin(id).clone());
        for &played in moves.iter().rev() {
            let followed = marks.follow(played);
            debug_assert_eq!(followed, Ok(()));
        }
        Place { id, marks }
    }

    /// The nodes from the last set-up, or the root, to this node.
    pub fn path_to(&self, id: NodeId) -> Vec<NodeId> {
        let back = |&id: &NodeId| self.played(id).map(|_| self.parent(id));
        let mut path: Vec<NodeId> = std::iter::successors(Some(id), back).collect();
        path.reverse();
        path
    }

    /// The last node that moves alone lead to, by first children.
    pub fn end_from(&self, id: NodeId) -> NodeId {
        let moves = self.line_from(id).skip(1);
        moves
            .take_while(|&id| self.played(id).is_some())
            .last()
            .unwrap_or(id)
    }

    /// The moves of [`Self::path_to`].
    pub fn record_to(&self, id: NodeId) -> Record {
        let path = self.path_to(id);
        let moves = path[1..]
            .iter()
            .map(|&id| self.step(id).played().unwrap_or(Move::Pass));
        let about = &self.about;
        let is_from_the_start = path[0] == ROOT && self.start().is_start();
        Record {
            start: self.origin(path[0]).clone(),
            moves: moves.collect(),
            ending: if id == self.end_from(ROOT) {
                about.ending
            } else {
                None
            },
            opening_length: match self.swap2() {
                _ if !is_from_the_start => 0,
                Some(opening) => opening.length(),
                None => about.set_opening_length,
            },
        }
    }

    /// The swap2 opening, if the main line still fits it.
    pub fn swap2(&self) -> Option<Swap2> {
        let moves = self.depth(self.end_from(ROOT));
        let fits = |opening: &Swap2| {
            self.kind().has_swap2() && self.start().is_start() && opening.allows(moves)
        };
        self.about.swap2.filter(fits)
    }

    /// The main line, as far as its first set-up.
    pub fn main_line(&self) -> Record {
        self.record_to(self.end_from(ROOT))
    }

    /// The position at a node, with any foul that led to it still in force.
    pub fn position_at(&self, id: NodeId) -> State {
        let record = self.record_to(id);
        record.position(record.moves.len())
    }

    /// The one on the board. A foul does not count there if the study goes on from it.
    pub fn position(&self) -> State {
        let position = self.position_at(self.current);
        match self.children(self.current).next() {
            Some(_) => position.with_foul_overlooked(),
            None => position,
        }
    }

    /// A game between two people that leads to a node. It begins after the last pass or overlooked
    /// foul, since a game that is played here has neither.
    pub fn game_to(&self, id: NodeId) -> Game {
        let record = self.record_to(id);
        let goes_on = self.children(id).next().is_some();
        let mut game = Game::from_position(record.start.clone(), Seats::TwoPlayers);
        for (count, (played, position)) in (1..).zip(record.moves.iter().zip(record.positions())) {
            let is_overlooked =
                position.foul().is_some() && (goes_on || count < record.moves.len());
            let cell = played.cell();
            if is_overlooked || cell.is_none_or(|cell| game.play_as_recorded(cell).is_err()) {
                game = Game::from_position(position.with_foul_overlooked(), Seats::TwoPlayers);
            }
        }
        if let Some(ending) = record.ending {
            game.end(ending);
        }
        game
    }
}
