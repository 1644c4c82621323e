//! What a player has done to a library. It is kept apart from the library, which may have millions
//! of moves and is never written. A node is known by the moves that lead to it, so that the same
//! edits fit the library after it has changed.

use std::path::PathBuf;
use std::sync::Arc;

use super::{CannotAdd, NodeId, ROOT, Step, Study};
use crate::engine::stable_hash;
use crate::rules::{Move, Setup};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Additions {
    pub library: PathBuf,
    /// Of the library's bytes, when it was last opened.
    pub digest: u64,
    /// The oldest first.
    pub edits: Vec<Arc<Edit>>,
    /// The stored files from which the edits were read.
    pub stored_as: Vec<String>,
}

/// The way from the start to a node.
pub type Route = Vec<Waypoint>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Waypoint {
    Move(Move),
    SetUp(Setup),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub route: Route,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    Added,
    /// With a digest of all that went with the node.
    Deleted(u64),
    Promoted,
    Commented {
        was: String,
        is: String,
    },
}

impl Study {
    pub fn route_to(&self, id: NodeId) -> Route {
        let above = std::iter::successors(Some(id), |&id| Some(self.parent(id)));
        let mut route: Route = above
            .take_while(|&id| id != ROOT)
            .map(|id| match self.step(id) {
                Step::Move(_, played) => Waypoint::Move(played),
                Step::SetUp(position) => Waypoint::SetUp(Setup::of(position)),
            })
            .collect();
        route.reverse();
        route
    }

    fn child_at(&self, id: NodeId, waypoint: &Waypoint) -> Option<NodeId> {
        self.children(id)
            .find(|&child| match (self.step(child), waypoint) {
                (Step::Move(_, own), Waypoint::Move(played)) => own == *played,
                (Step::SetUp(own), Waypoint::SetUp(setup)) => {
                    Setup {
                        kind: setup.kind,
                        ..Setup::of(own)
                    } == *setup
                }
                _ => false,
            })
    }

    pub fn node_at(&self, route: &[Waypoint]) -> Option<NodeId> {
        route
            .iter()
            .try_fold(ROOT, |id, waypoint| self.child_at(id, waypoint))
    }

    /// The same node, which is added with as much of its route as is missing.
    fn make_node_at(&mut self, route: &[Waypoint]) -> Result<NodeId, CannotAdd> {
        let mut id = ROOT;
        for waypoint in route {
            id = match (self.child_at(id, waypoint), waypoint) {
                (Some(child), _) => child,
                (None, &Waypoint::Move(played)) => {
                    let mut place = self.place(id);
                    self.play(&mut place, played)?;
                    place.id
                }
                (None, Waypoint::SetUp(setup)) => {
                    let of_this_rule = Setup {
                        kind: self.kind(),
                        ..setup.clone()
                    };
                    let position = of_this_rule.state().map_err(CannotAdd::BadSetup)?;
                    self.branch_off(id, position)?.id
                }
            };
        }
        Ok(id)
    }

    /// Of a node and all after it.
    pub fn digest_from(&self, top: NodeId) -> u64 {
        stable_hash(self.preorder(top).flat_map(|id| {
            let cell = self
                .cell(id)
                .map_or([u8::MAX; 2], |cell| [cell.row() as u8, cell.col() as u8]);
            let texts = self.comment(id).bytes().chain(self.properties(id).bytes());
            [self.depth(id) as u8].into_iter().chain(cell).chain(texts)
        }))
    }

    /// Notes a change to the node on the board, if this is a library's study.
    pub fn note(&mut self, change: impl FnOnce(&Self) -> Change) {
        if self.about.additions.is_some() {
            let (route, change) = (self.route_to(self.current), change(self));
            if let Some(additions) = &mut self.about.additions {
                additions.edits.push(Arc::new(Edit { route, change }));
            }
        }
    }

    /// Makes an edit again. Where the library has changed under it, both versions are kept: a comment
    /// has both texts, and a line that is no longer what was deleted stays. `delete` removes the node
    /// on the board as the player's key did.
    pub fn redo(
        &mut self,
        Edit { route, change }: &Edit,
        delete: fn(&mut Self),
    ) -> Result<(), CannotAdd> {
        match (change, self.node_at(route)) {
            (Change::Added, _) => self.current = self.make_node_at(route)?,
            (Change::Commented { was, is }, _) => {
                let id = self.make_node_at(route)?;
                let own = self.comment(id);
                // What the library has added to the old text is kept in its place.
                if let Some(added) = own
                    .strip_prefix(was.as_str())
                    .filter(|_| own == was || !own.contains(is.as_str()) || is.is_empty())
                {
                    let both = format!("{is}\n{}", added.trim_start());
                    self.replace_comment(id, &both);
                } else if !own.contains(is.as_str()) {
                    self.add_comment(id, is.clone());
                }
            }
            (&Change::Deleted(digest), Some(id))
                if id != ROOT && self.digest_from(id) == digest =>
            {
                self.current = id;
                delete(self);
            }
            (Change::Promoted, Some(id)) => {
                self.current = id;
                self.promote_current();
            }
            (Change::Deleted(_) | Change::Promoted, _) => {}
        }
        Ok(())
    }
}
