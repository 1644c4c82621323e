//! A game with its variations: a tree of moves and set-ups, and the node that is on the board.

use std::sync::Arc;

use super::clock::Clock;
use super::swap2::Swap2;
use super::{Ending, Game, Seats};
use crate::rules::{Cell, GameKind, IllegalMove, Mark, State};

pub const MAX_NODES: usize = 250_000;
/// A line branches only this near its start, which bounds the replaying that a tree can ask for.
/// Only a game of three marks is ever longer.
pub const MAX_BRANCH_DEPTH: usize = 1000;
/// The variations at one node, which are searched for each move that is added there.
pub const MAX_CHOICES: usize = 10_000;

/// A node's place in its study.
pub type NodeId = usize;
pub const ROOT: NodeId = 0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The root is its own.
    pub parent: NodeId,
    pub step: Step,
    /// The main line's first.
    pub children: Vec<NodeId>,
    pub depth: usize,
    /// No control character but the line feed.
    pub comment: String,
    /// SGF properties that mean nothing to the game itself, as SGF spells them, and as harmless.
    pub properties: String,
}

/// What leads to a node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Move(Mark, Cell),
    /// The root's position, or one that follows by no move.
    SetUp(Arc<State>),
}

impl Node {
    fn new(parent: NodeId, step: Step, depth: usize) -> Self {
        Self {
            parent,
            step,
            children: Vec::new(),
            depth,
            comment: String::new(),
            properties: String::new(),
        }
    }

    /// The move that led here, if one did.
    pub fn cell(&self) -> Option<Cell> {
        match self.step {
            Step::Move(_, cell) => Some(cell),
            Step::SetUp(_) => None,
        }
    }
}

/// A node with its position. Nodes hold only their moves, so whoever adds many carries this along.
#[derive(Clone, Debug)]
pub struct Place {
    pub id: NodeId,
    pub position: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CannotAdd {
    Illegal(IllegalMove),
    TooDeep,
    TooWide,
    TooLarge,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    /// Shared, so that a study is cheap to copy for saving.
    nodes: Arc<Vec<Node>>,
    pub current: NodeId,
    /// X's and O's, with no control character; empty if unknown.
    pub players: [String; 2],
    /// How the main line ended, if not on the board.
    pub ending: Option<Ending>,
    /// The opening and the clocks with which the main line was played.
    pub swap2: Option<Swap2>,
    pub clock: Option<Clock>,
    /// How many first moves the record says were set for the players, or made under an opening rule.
    pub set_opening_length: usize,
}

impl Study {
    pub fn new(start: State) -> Self {
        Self {
            nodes: Arc::new(vec![Node::new(ROOT, Step::SetUp(Arc::new(start)), 0)]),
            current: ROOT,
            players: Default::default(),
            ending: None,
            swap2: None,
            clock: None,
            set_opening_length: 0,
        }
    }

    /// A study of a game, standing at its last move.
    pub fn of(game: &Game) -> Self {
        let mut study = Self::new(game.start().clone());
        let mut place = study.place(ROOT);
        for &cell in game.played() {
            let played = study.play(&mut place, cell);
            debug_assert_eq!(played, Ok(()));
        }
        study.current = place.id;
        study.ending = game.ending();
        study.swap2 = game.swap2;
        study.clock = game.clock;
        study.set_opening_length = game.set_opening_length;
        study
    }

    pub fn kind(&self) -> GameKind {
        self.origin(ROOT).kind()
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The one on the board.
    pub fn position(&self) -> State {
        self.place(self.current).position
    }

    pub fn place(&self, id: NodeId) -> Place {
        let (origin, moves) = self.moves_to(id);
        Place {
            id,
            position: origin.clone().after_all(&moves),
        }
    }

    /// The position that was last set up on the way to a node.
    fn origin(&self, mut id: NodeId) -> &State {
        loop {
            match &self.nodes[id].step {
                Step::SetUp(position) => return position,
                Step::Move(..) => id = self.nodes[id].parent,
            }
        }
    }

    fn moves_to(&self, id: NodeId) -> (&State, Vec<Cell>) {
        let path = self.path_to(id);
        (
            self.origin(path[0]),
            path.iter()
                .filter_map(|&id| self.nodes[id].cell())
                .collect(),
        )
    }

    /// Whether there is nothing in it to keep.
    pub fn is_blank(&self) -> bool {
        self.nodes.len() == 1 && self.origin(ROOT).is_start() && self.nodes[ROOT].comment.is_empty()
    }

    pub fn has_variations(&self) -> bool {
        self.nodes.iter().any(|node| node.children.len() > 1)
    }

    /// Goes on to the node after a move, which is added unless it is there already. A forbidden move
    /// ends the game, and whatever a record has after it is left out. After an error, `place` is
    /// of no further use.
    pub fn play(&mut self, place: &mut Place, cell: Cell) -> Result<(), CannotAdd> {
        if place.position.foul().is_some() {
            return Ok(());
        }
        let step = Step::Move(place.position.to_move(), cell);
        place
            .position
            .play_as_recorded(cell)
            .map_err(CannotAdd::Illegal)?;
        let mut children = self.nodes[place.id].children.iter().copied();

        let known = children.find(|&child| self.nodes[child].step == step);
        place.id = match known {
            Some(known) => known,
            None => self.add(place.id, step)?,
        };
        Ok(())
    }

    /// The node of a position that follows by no move. It replaces a start that has no moves yet.
    pub fn set_up(&mut self, parent: NodeId, position: State) -> Result<NodeId, CannotAdd> {
        if self.nodes.len() == 1 {
            self.node_mut(ROOT).step = Step::SetUp(Arc::new(position));
            return Ok(ROOT);
        }
        self.branch_off(parent, position)
    }

    /// As [`Self::set_up`], but always a node of its own.
    pub fn branch_off(&mut self, parent: NodeId, position: State) -> Result<NodeId, CannotAdd> {
        self.add(parent, Step::SetUp(Arc::new(position)))
    }

    fn add(&mut self, parent: NodeId, step: Step) -> Result<NodeId, CannotAdd> {
        let id = self.nodes.len();
        let Node {
            depth,
            ref children,
            ..
        } = self.nodes[parent];
        if depth > MAX_BRANCH_DEPTH && !children.is_empty() {
            return Err(CannotAdd::TooDeep);
        }
        if children.len() >= MAX_CHOICES {
            return Err(CannotAdd::TooWide);
        }
        if id >= MAX_NODES {
            return Err(CannotAdd::TooLarge);
        }
        let node = Node::new(parent, step, depth + 1);
        if self.ending.is_some() && node.cell().is_some() && parent == self.end_from(ROOT) {
            // Played on from where it ended, the main line has that result no more.
            self.ending = None;
        }
        self.node_mut(parent).children.push(id);
        Arc::make_mut(&mut self.nodes).push(node);
        Ok(id)
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut Arc::make_mut(&mut self.nodes)[id]
    }

    /// Adds to a node's comment.
    pub fn comment(&mut self, id: NodeId, text: &str) {
        let added = harmless_lines(text);
        let comment = &mut self.node_mut(id).comment;
        if !comment.is_empty() && !added.trim().is_empty() {
            comment.push('\n');
        }
        comment.push_str(added.trim());
    }

    pub fn replace_comment(&mut self, id: NodeId, text: &str) {
        self.node_mut(id).comment.clear();
        self.comment(id, text);
    }

    /// Adds to [`Node::properties`].
    pub fn keep_property(&mut self, id: NodeId, spelt: &str) {
        self.node_mut(id)
            .properties
            .push_str(&harmless_lines(spelt));
    }

    pub fn name_player(&mut self, side: usize, name: &str) {
        self.players[side] = harmless(name).trim().to_owned();
    }

    /// A node and then each first child.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.nodes[id].children.first().copied())
    }

    /// The nodes from the last set-up, or the root, to this node.
    pub fn path_to(&self, id: NodeId) -> Vec<NodeId> {
        let back = |&id: &NodeId| self.nodes[id].cell().map(|_| self.nodes[id].parent);
        let mut path: Vec<NodeId> = std::iter::successors(Some(id), back).collect();
        path.reverse();
        path
    }

    /// The last node that moves alone lead to, by first children.
    pub fn end_from(&self, id: NodeId) -> NodeId {
        let moves = self
            .line_from(id)
            .skip(1)
            .take_while(|&id| self.nodes[id].cell().is_some());
        moves.last().unwrap_or(id)
    }

    /// The moves of [`Self::path_to`], between two people.
    pub fn game_to(&self, id: NodeId) -> Game {
        let (origin, moves) = self.moves_to(id);
        let mut game = Game::from_position(origin.clone(), Seats::TwoPlayers);
        for cell in moves {
            let played = game.play_as_recorded(cell);
            debug_assert_eq!(played, Ok(()));
        }
        let is_from_the_start = origin.is_start() && game.played().len() == self.nodes[id].depth;
        game.swap2 = self.swap2.filter(|opening| {
            is_from_the_start && self.kind().has_swap2() && opening.allows(game.played().len())
        });
        game.set_opening_length = if is_from_the_start {
            self.set_opening_length
        } else {
            0
        };
        if let Some(ending) = self.ending.filter(|_| id == self.end_from(ROOT)) {
            game.end(ending);
        }
        game
    }

    /// The main line, as far as its first set-up.
    pub fn main_game(&self) -> Game {
        let mut game = self.game_to(self.end_from(ROOT));
        game.clock = self.clock;
        game
    }

    /// Every node, each before its children and they in their order.
    pub fn preorder(&self) -> Vec<NodeId> {
        let mut order = Vec::new();
        let mut stack = vec![ROOT];
        while let Some(id) = stack.pop() {
            order.push(id);
            stack.extend(self.nodes[id].children.iter().rev());
        }
        order
    }

    /// The same tree, numbered in preorder and without what has been cut off.
    pub fn tidied(&self) -> Self {
        let order = self.preorder();
        let mut new_ids = vec![ROOT; self.nodes.len()];
        for (new, &old) in order.iter().enumerate() {
            new_ids[old] = new;
        }
        let renumbered = |&old: &NodeId| {
            let node = &self.nodes[old];
            Node {
                parent: new_ids[node.parent],
                children: node.children.iter().map(|&child| new_ids[child]).collect(),
                ..node.clone()
            }
        };
        Self {
            nodes: Arc::new(order.iter().map(renumbered).collect()),
            current: new_ids[self.current],
            ..self.clone()
        }
    }

    /// Removes the node on the board and all after it, and steps back.
    pub fn delete_current(&mut self) {
        let id = self.current;
        self.current = self.nodes[id].parent;
        self.rearrange(|study| {
            study
                .node_mut(study.current)
                .children
                .retain(|&child| child != id)
        });
    }

    /// Makes the line on the board the main line.
    pub fn promote_current(&mut self) {
        self.rearrange(|study| {
            let mut id = study.current;
            while id != ROOT {
                let parent = study.nodes[id].parent;
                study
                    .node_mut(parent)
                    .children
                    .sort_by_key(|&child| child != id);
                id = parent;
            }
        });
    }

    /// The result belongs to the main line, and does not outlive a change to it.
    fn rearrange(&mut self, change: impl FnOnce(&mut Self)) {
        let end = self.end_from(ROOT);
        change(self);
        if self.end_from(ROOT) != end {
            self.ending = None;
        }
        *self = self.tidied();
    }
}

/// Outside text with a space for each character that could steer a terminal.
fn harmless(text: &str) -> String {
    text.replace(crate::rules::notation::steers_a_terminal, " ")
}

/// The same, with its line feeds kept.
fn harmless_lines(text: &str) -> String {
    text.replace(
        |c| c != '\n' && crate::rules::notation::steers_a_terminal(c),
        " ",
    )
}
