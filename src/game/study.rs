//! A game with its variations: a tree of moves and set-ups, and the node that is on the board.

use std::sync::Arc;

use super::{Ending, Game, Seats};
use crate::rules::{Cell, GameKind, IllegalMove, State};

pub const MAX_NODES: usize = 10_000;
/// Along one line. Only a game of three marks can be longer.
pub const MAX_MOVES: usize = 1000;

/// A node's place in its study.
pub type NodeId = usize;
pub const ROOT: NodeId = 0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// The root is its own.
    pub parent: NodeId,
    /// The move that led here; none for the root and for a position that was set up.
    pub cell: Option<Cell>,
    /// Shared, so that a study is cheap to copy for saving.
    pub position: Arc<State>,
    /// The main line's first.
    pub children: Vec<NodeId>,
    pub depth: usize,
    /// No control character but the line feed.
    pub comment: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CannotAdd {
    Illegal(IllegalMove),
    TooDeep,
    TooLarge,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Study {
    nodes: Vec<Node>,
    pub current: NodeId,
    /// X's and O's, with no control character; empty if unknown.
    pub players: [String; 2],
    /// How the main line ended, if not on the board.
    pub ending: Option<Ending>,
}

impl Study {
    pub fn new(start: State) -> Self {
        let root = Node {
            parent: ROOT,
            cell: None,
            position: Arc::new(start),
            children: Vec::new(),
            depth: 0,
            comment: String::new(),
        };
        Self {
            nodes: vec![root],
            current: ROOT,
            players: Default::default(),
            ending: None,
        }
    }

    /// A study of a game, standing at its last move.
    pub fn of(game: &Game) -> Self {
        let mut study = Self::new(game.start().clone());
        for &cell in game.played().iter().take(MAX_MOVES) {
            study.current = study.play(study.current, cell).unwrap_or(study.current);
        }
        study.ending = game.ending();
        study
    }

    pub fn kind(&self) -> GameKind {
        self.nodes[ROOT].position.kind()
    }

    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// The one on the board.
    pub fn position(&self) -> &State {
        &self.nodes[self.current].position
    }

    /// Whether there is nothing in it to keep.
    pub fn is_blank(&self) -> bool {
        self.nodes.len() == 1 && self.nodes[ROOT].position.is_start()
    }

    pub fn has_variations(&self) -> bool {
        self.nodes.iter().any(|node| node.children.len() > 1)
    }

    /// The node after a move, which is added unless it is there already. A forbidden move ends the
    /// game, and whatever a record has after it is left out.
    pub fn play(&mut self, parent: NodeId, cell: Cell) -> Result<NodeId, CannotAdd> {
        let node = &self.nodes[parent];
        if node.position.foul().is_some() {
            return Ok(parent);
        }
        if let Some(&known) = node
            .children
            .iter()
            .find(|&&child| self.nodes[child].cell == Some(cell))
        {
            return Ok(known);
        }
        let mut position = State::clone(&node.position);
        position
            .play_as_recorded(cell)
            .map_err(CannotAdd::Illegal)?;
        self.add(parent, Some(cell), Arc::new(position))
    }

    /// The node of a position that follows by no move. It replaces a start that has no moves yet.
    pub fn set_up(&mut self, parent: NodeId, position: State) -> Result<NodeId, CannotAdd> {
        if self.nodes.len() == 1 {
            self.nodes[ROOT].position = Arc::new(position);
            return Ok(ROOT);
        }
        self.branch_off(parent, position)
    }

    /// As [`Self::set_up`], but always a node of its own.
    pub fn branch_off(&mut self, parent: NodeId, position: State) -> Result<NodeId, CannotAdd> {
        self.add(parent, None, Arc::new(position))
    }

    fn add(
        &mut self,
        parent: NodeId,
        cell: Option<Cell>,
        position: Arc<State>,
    ) -> Result<NodeId, CannotAdd> {
        let id = self.nodes.len();
        let depth = self.nodes[parent].depth + 1;
        if depth > MAX_MOVES {
            return Err(CannotAdd::TooDeep);
        }
        if id >= MAX_NODES {
            return Err(CannotAdd::TooLarge);
        }
        if self.ending.is_some() && cell.is_some() && parent == self.end_from(ROOT) {
            // Played on from where it ended, the main line has that result no more.
            self.ending = None;
        }
        self.nodes[parent].children.push(id);
        self.nodes.push(Node {
            parent,
            cell,
            position,
            children: Vec::new(),
            depth,
            comment: String::new(),
        });
        Ok(id)
    }

    /// Adds to a node's comment.
    pub fn comment(&mut self, id: NodeId, text: &str) {
        let comment = &mut self.nodes[id].comment;
        let lines: Vec<String> = comment.lines().chain(text.lines()).map(harmless).collect();
        *comment = lines.join("\n").trim().to_owned();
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
        let back = |&id: &NodeId| self.nodes[id].cell.map(|_| self.nodes[id].parent);
        let mut path: Vec<NodeId> = std::iter::successors(Some(id), back).collect();
        path.reverse();
        path
    }

    /// The last node that moves alone lead to, by first children.
    pub fn end_from(&self, id: NodeId) -> NodeId {
        let moves = self
            .line_from(id)
            .skip(1)
            .take_while(|&id| self.nodes[id].cell.is_some());
        moves.last().unwrap_or(id)
    }

    /// The moves of [`Self::path_to`], between two people.
    pub fn game_to(&self, id: NodeId) -> Game {
        let path = self.path_to(id);
        let mut game = Game::from_position(
            State::clone(&self.nodes[path[0]].position),
            Seats::TwoPlayers,
        );
        for cell in path.iter().filter_map(|&id| self.nodes[id].cell) {
            let played = game.play_as_recorded(cell);
            debug_assert_eq!(played, Ok(()));
        }
        if let Some(ending) = self.ending.filter(|_| id == self.end_from(ROOT)) {
            game.end(ending);
        }
        game
    }

    /// The main line, as far as its first set-up.
    pub fn main_game(&self) -> Game {
        self.game_to(self.end_from(ROOT))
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
            nodes: order.iter().map(renumbered).collect(),
            current: new_ids[self.current],
            players: self.players.clone(),
            ending: self.ending,
        }
    }

    /// Removes the node on the board and all after it, and steps back.
    pub fn delete_current(&mut self) {
        let id = self.current;
        self.current = self.nodes[id].parent;
        self.rearrange(|study| {
            study.nodes[study.current]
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
                study.nodes[parent]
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
