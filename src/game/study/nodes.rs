//! Where a study's nodes are kept. A club's library has millions, so a node is small, and a copy
//! shares all but the part that is changed.

use std::sync::Arc;

use crate::rules::{Mark, Move, State};

/// A node's place in its study. It stays the same while the study is open.
pub type NodeId = usize;
pub const ROOT: NodeId = 0;

const PAGE: usize = 4096;
/// A longer text has a `String` of its own.
const MAX_PACKED: usize = 255;

/// What leads to a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<'a> {
    Move(Mark, Move),
    /// The root's position, or one that follows by no move.
    SetUp(&'a State),
}

impl Step<'_> {
    pub fn played(self) -> Option<Move> {
        match self {
            Self::Move(_, played) => Some(played),
            Self::SetUp(_) => None,
        }
    }
}

/// The two texts that a node can have.
#[derive(Clone, Copy)]
pub enum Note {
    Comment,
    Properties,
}

#[derive(Clone, Copy)]
enum StoredStep {
    Move(Mark, Move),
    /// An index into the page's positions.
    SetUp(u16),
}

#[derive(Clone, Copy)]
enum StoredText {
    Packed {
        start: u32,
        length: u8,
    },
    /// An index into the page's strings.
    Own(u16),
}

const NO_TEXT: StoredText = StoredText::Packed {
    start: 0,
    length: 0,
};

/// The root is nobody's child or sibling, so it stands for none in those two links.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    first_child: u32,
    next_sibling: u32,
    depth: u32,
    step: StoredStep,
    /// An index into the page's notes. Most nodes have none, and share the first.
    notes: u16,
}

/// What a node takes, but for its texts.
pub const NODE_BYTES: usize = size_of::<Node>();

#[derive(Clone)]
struct Page {
    nodes: Vec<Node>,
    notes: Vec<[StoredText; 2]>,
    packed: String,
    strings: Vec<Arc<String>>,
    positions: Vec<Arc<State>>,
}

impl Default for Page {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            notes: vec![[NO_TEXT; 2]],
            packed: String::new(),
            strings: Vec::new(),
            positions: Vec::new(),
        }
    }
}

#[derive(Clone, Default)]
pub struct Nodes(Vec<Arc<Page>>);

fn link(id: u32) -> Option<NodeId> {
    Some(id as NodeId).filter(|&id| id != ROOT)
}

impl Nodes {
    fn node(&self, id: NodeId) -> &Node {
        &self.0[id / PAGE].nodes[id % PAGE]
    }

    fn page_mut(&mut self, id: NodeId) -> &mut Page {
        Arc::make_mut(&mut self.0[id / PAGE])
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.page_mut(id).nodes[id % PAGE]
    }

    /// Above every id, those of nodes that have been cut off included.
    pub fn next_id(&self) -> NodeId {
        self.0
            .last()
            .map_or(0, |last| (self.0.len() - 1) * PAGE + last.nodes.len())
    }

    /// The root is its own.
    pub fn parent(&self, id: NodeId) -> NodeId {
        self.node(id).parent as NodeId
    }

    pub fn depth(&self, id: NodeId) -> usize {
        self.node(id).depth as usize
    }

    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        link(self.node(id).first_child)
    }

    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        link(self.node(id).next_sibling)
    }

    pub fn step(&self, id: NodeId) -> Step<'_> {
        match self.node(id).step {
            StoredStep::Move(mark, played) => Step::Move(mark, played),
            StoredStep::SetUp(index) => {
                Step::SetUp(&self.0[id / PAGE].positions[usize::from(index)])
            }
        }
    }

    fn stored_text(&self, id: NodeId, note: Note) -> StoredText {
        self.0[id / PAGE].notes[usize::from(self.node(id).notes)][note as usize]
    }

    pub fn text(&self, id: NodeId, note: Note) -> &str {
        let page = &self.0[id / PAGE];
        match self.stored_text(id, note) {
            StoredText::Packed { start, length } => &page.packed[start as usize..][..length.into()],
            StoredText::Own(index) => &page.strings[usize::from(index)],
        }
    }

    /// Adds a node after its parent's last child, `elder`. The first to be added is the root.
    pub fn push(&mut self, parent: NodeId, elder: Option<NodeId>, step: Step) -> NodeId {
        let id = self.next_id();
        if id.is_multiple_of(PAGE) {
            self.0.push(Arc::default());
        }
        let depth = if id == ROOT {
            0
        } else {
            self.node(parent).depth + 1
        };
        let page = self.page_mut(id);
        let step = match step {
            Step::Move(mark, played) => StoredStep::Move(mark, played),
            Step::SetUp(position) => {
                page.positions.push(Arc::new(position.clone()));
                StoredStep::SetUp(page.positions.len() as u16 - 1)
            }
        };
        page.nodes.push(Node {
            parent: parent as u32,
            first_child: 0,
            next_sibling: 0,
            depth,
            step,
            notes: 0,
        });
        match elder {
            Some(elder) => self.node_mut(elder).next_sibling = id as u32,
            None => self.node_mut(parent).first_child = id as u32,
        }
        id
    }

    /// Makes these the node's children, in this order.
    pub fn relink(&mut self, parent: NodeId, children: &[NodeId]) {
        let mut next = ROOT as u32;
        for &child in children.iter().rev() {
            self.node_mut(child).next_sibling = std::mem::replace(&mut next, child as u32);
        }
        self.node_mut(parent).first_child = next;
    }

    /// Replaces the position of a node that was set up.
    pub fn replace_position(&mut self, id: NodeId, position: State) {
        if let StoredStep::SetUp(index) = self.node(id).step {
            self.page_mut(id).positions[usize::from(index)] = Arc::new(position);
        }
    }

    /// Changes a text. Only a short new text goes in the packed buffer; once edited it moves to a `String` for good.
    pub fn edit(&mut self, id: NodeId, note: Note, change: impl FnOnce(&mut String)) {
        let mut text = match self.stored_text(id, note) {
            StoredText::Own(index) => {
                return change(Arc::make_mut(
                    &mut self.page_mut(id).strings[usize::from(index)],
                ));
            }
            StoredText::Packed { .. } => self.text(id, note).to_owned(),
        };
        let is_first = text.is_empty();
        change(&mut text);
        let page = self.page_mut(id);
        let notes = &mut page.nodes[id % PAGE].notes;
        if *notes == 0 {
            *notes = page.notes.len() as u16;
            page.notes.push([NO_TEXT; 2]);
        }
        page.notes[usize::from(*notes)][note as usize] = if is_first && text.len() <= MAX_PACKED {
            page.packed += &text;
            StoredText::Packed {
                start: (page.packed.len() - text.len()) as u32,
                length: text.len() as u8,
            }
        } else {
            page.strings.push(Arc::new(text));
            StoredText::Own(page.strings.len() as u16 - 1)
        };
    }
}
