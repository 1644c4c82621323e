//! A game with its variations: a tree of moves and set-ups, and the node that is on the board.

mod additions;
mod lines;
mod nodes;
mod transpositions;

use std::fmt;

use encoding_rs::Encoding;

pub use self::additions::{Additions, Change, Edit, Route, Waypoint};
pub use self::nodes::{NODE_BYTES, NodeId, ROOT, Step};
use self::nodes::{Nodes, Note};
pub use self::transpositions::Transposition;
use super::clock::Clock;
use super::swap2::Swap2;
use super::{Ending, Game};
use crate::rules::notation::steers_a_terminal;
use crate::rules::{
    BadSetup, Cell, Choice, GameKind, IllegalMove, Mark, Move, Setup, State, Unjudged,
};

/// The moves and set-ups of one study.
pub const MAX_MOVES: usize = 25_000_000;
/// Each of these holds a whole position.
pub const MAX_SET_UPS: usize = 250_000;
/// Branches and passes are allowed only within this many moves of the start, which bounds the cost
/// of replaying a tree. Only a game of three marks is ever longer.
pub const MAX_BRANCH_DEPTH: usize = 1000;
/// The variations at one node, which are searched for each move that is added there.
pub const MAX_CHOICES: usize = 10_000;

/// A node with its marks. Nodes hold only their moves, so whoever adds many carries this along.
#[derive(Clone, Debug)]
pub struct Place {
    pub id: NodeId,
    marks: Unjudged,
}

impl Place {
    pub fn to_move(&self) -> Mark {
        self.marks.to_move()
    }

    pub fn setup(&self) -> Setup {
        self.marks.setup()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CannotAdd {
    Illegal(IllegalMove),
    BadSetup(BadSetup),
    TooDeep,
    TooWide,
    TooLarge,
    TooManySetUps,
}

/// Who says by which rule a game of five in a row is judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RuleSource {
    /// The record, its own evidence, or a flag.
    #[default]
    Stated,
    /// Nobody: it is the usual one for such a record, and no copy states it.
    Assumed,
    /// The player, who may choose again.
    Chosen,
}

impl Choice for RuleSource {
    const ALL: &'static [(Self, &'static str)] = &[
        (Self::Stated, "stated"),
        (Self::Assumed, "assumed"),
        (Self::Chosen, "chosen"),
    ];
}

/// What is known of the whole game. No text in it has a control character.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct About {
    /// What the study is listed as; empty if it has no name.
    pub name: String,
    /// X's and O's; empty if unknown.
    pub players: [String; 2],
    pub rule_source: RuleSource,
    /// How the main line ended, if the board does not show it.
    pub ending: Option<Ending>,
    /// The opening and the clocks with which the main line was played.
    pub swap2: Option<Swap2>,
    pub clock: Option<Clock>,
    /// How many first moves the record says were set for the players, or made under an opening rule.
    pub set_opening_length: usize,
    /// Whether the record names its cells itself, with row 1 at the bottom.
    pub counts_from_the_bottom: bool,
    /// The encoding of the RenLib library that it was read from.
    pub library_encoding: Option<&'static Encoding>,
    /// If it is a library's own study: which library's, and what the player has done to it.
    pub additions: Option<Additions>,
}

/// It is cheap to copy for saving, however large it is.
#[derive(Clone)]
pub struct Study {
    nodes: Nodes,
    move_count: usize,
    set_up_count: usize,
    pub current: NodeId,
    pub about: About,
}

impl Study {
    pub fn new(start: State) -> Self {
        let mut nodes = Nodes::default();
        nodes.push(ROOT, None, Step::SetUp(&start));
        Self {
            nodes,
            move_count: 0,
            set_up_count: 0,
            current: ROOT,
            about: About::default(),
        }
    }

    /// A study of a game, standing at its last move.
    pub fn of(game: &Game) -> Self {
        let mut study = Self::new(game.start().clone());
        let mut place = study.place(ROOT);
        for &cell in game.played() {
            let played = study.play(&mut place, cell.into());
            debug_assert_eq!(played, Ok(()));
        }
        study.current = place.id;
        study.about = About {
            players: game.names.clone(),
            ending: game.ending(),
            swap2: game.swap2,
            clock: game.clock,
            set_opening_length: game.set_opening_length,
            ..About::default()
        };
        study
    }

    pub fn start(&self) -> &State {
        self.origin(ROOT)
    }

    pub fn kind(&self) -> GameKind {
        self.start().kind()
    }

    /// The root is its own.
    pub fn parent(&self, id: NodeId) -> NodeId {
        self.nodes.parent(id)
    }

    /// The main line's child comes first.
    pub fn children(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(self.nodes.first_child(id), |&child| {
            self.nodes.next_sibling(child)
        })
    }

    pub fn has_siblings(&self, id: NodeId) -> bool {
        id != ROOT && self.children(self.parent(id)).nth(1).is_some()
    }

    pub fn depth(&self, id: NodeId) -> usize {
        self.nodes.depth(id)
    }

    pub fn step(&self, id: NodeId) -> Step<'_> {
        self.nodes.step(id)
    }

    /// The cell of the move that led to a node, if one did.
    pub fn cell(&self, id: NodeId) -> Option<Cell> {
        self.step(id).played()?.cell()
    }

    /// It has no control character but the line feed.
    pub fn comment(&self, id: NodeId) -> &str {
        self.nodes.text(id, Note::Comment)
    }

    /// The SGF properties that are kept but not interpreted, in SGF syntax and with control characters replaced.
    pub fn properties(&self, id: NodeId) -> &str {
        self.nodes.text(id, Note::Properties)
    }

    /// Its moves and set-ups, in all its variations.
    pub fn move_count(&self) -> usize {
        self.move_count
    }

    /// Whether there is nothing in it to keep.
    pub fn is_blank(&self) -> bool {
        self.move_count == 0 && self.start().is_start() && self.comment(ROOT).is_empty()
    }

    pub fn has_variations(&self) -> bool {
        self.line_from(ROOT).any(|id| self.has_siblings(id))
    }

    /// A node and then each first child.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.nodes.first_child(id))
    }

    /// A node and all after it, each before its children and they in their order.
    pub fn preorder(&self, top: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(top), move |&id| {
            let above = std::iter::successors(Some(id), |&id| Some(self.parent(id)));
            let mut above = above.take_while(|&id| id != top);
            let uncle = || above.find_map(|id| self.nodes.next_sibling(id));
            self.nodes.first_child(id).or_else(uncle)
        })
    }

    /// Goes on to the node after a move of a record, which is added unless it is there already.
    /// After an error that is no illegal move, `place` is of no further use.
    pub fn play(&mut self, place: &mut Place, played: Move) -> Result<(), CannotAdd> {
        if played == Move::Pass && self.depth(place.id) > MAX_BRANCH_DEPTH {
            return Err(CannotAdd::TooDeep);
        }
        let step = Step::Move(place.to_move(), played);
        place.marks.follow(played).map_err(CannotAdd::Illegal)?;
        let known = self
            .children(place.id)
            .find(|&child| self.step(child) == step);
        place.id = known.map_or_else(|| self.add(place.id, step), Ok)?;
        Ok(())
    }

    /// The place of a position that follows by no move. It replaces a start that has no moves yet.
    pub fn set_up(&mut self, parent: NodeId, position: State) -> Result<Place, CannotAdd> {
        if self.move_count > 0 {
            return self.branch_off(parent, position);
        }
        self.nodes.replace_position(ROOT, position);
        Ok(self.place(ROOT))
    }

    /// As [`Self::set_up`], but always a node of its own.
    pub fn branch_off(&mut self, parent: NodeId, marks: State) -> Result<Place, CannotAdd> {
        if self.set_up_count == MAX_SET_UPS {
            return Err(CannotAdd::TooManySetUps);
        }
        let id = self.add(parent, Step::SetUp(&marks))?;
        self.set_up_count += 1;
        Ok(Place {
            id,
            marks: Unjudged::new(marks),
        })
    }

    fn add(&mut self, parent: NodeId, step: Step) -> Result<NodeId, CannotAdd> {
        let last = self.children(parent).enumerate().last();
        match last {
            Some(_) if self.depth(parent) > MAX_BRANCH_DEPTH => return Err(CannotAdd::TooDeep),
            Some((index, _)) if index + 1 >= MAX_CHOICES => return Err(CannotAdd::TooWide),
            _ if self.move_count >= MAX_MOVES => return Err(CannotAdd::TooLarge),
            _ => {}
        }
        let goes_on = last.is_none() && step.played().is_some();
        if self.about.ending.is_some() && goes_on && parent == self.end_from(ROOT) {
            // A move past the end of the main line cancels its recorded result.
            self.about.ending = None;
        }
        self.move_count += 1;
        Ok(self.nodes.push(parent, last.map(|(_, elder)| elder), step))
    }

    pub fn add_comment(&mut self, id: NodeId, text: impl Into<String>) {
        let mut added = harmless(text.into(), true);
        added.truncate(added.trim_end().len());
        added.drain(..added.len() - added.trim_start().len());
        self.append(id, Note::Comment, "\n", added);
    }

    pub fn replace_comment(&mut self, id: NodeId, text: &str) {
        self.nodes.edit(id, Note::Comment, String::clear);
        self.add_comment(id, text);
    }

    /// Adds to [`Self::properties`].
    pub fn keep_properties(&mut self, id: NodeId, spelt: impl Into<String>) {
        self.append(id, Note::Properties, "", harmless(spelt.into(), true));
    }

    pub fn replace_properties(&mut self, id: NodeId, spelt: String) {
        self.nodes.edit(id, Note::Properties, String::clear);
        self.keep_properties(id, spelt);
    }

    fn append(&mut self, id: NodeId, note: Note, gap: &str, added: String) {
        if !added.is_empty() {
            self.nodes.edit(id, note, |text| match text.is_empty() {
                true => *text = added,
                false => text.extend([gap, &added]),
            });
        }
    }

    pub fn name_player(&mut self, side: usize, name: &str) {
        self.about.players[side] = harmless(name.into(), false).trim().into();
    }

    pub fn rename(&mut self, name: &str) {
        self.about.name = harmless(name.into(), false).trim().into();
    }

    /// Judges the same moves by another rule of five in a row, on the same board. Returns whether
    /// every position that was set up is one under that rule.
    pub fn change_rule(&mut self, kind: GameKind) -> bool {
        let set_ups = self.preorder(ROOT).filter_map(|id| match self.step(id) {
            Step::SetUp(position) => Some((id, Setup::of(position))),
            Step::Move(..) => None,
        });
        let changed = set_ups.take(1 + self.set_up_count).map(|(id, setup)| {
            let to_move = setup.to_move;
            let position = Setup { kind, ..setup }.state().ok()?;
            (position.to_move() == to_move).then_some((id, position))
        });
        let Some(changed) = changed.collect::<Option<Vec<_>>>() else {
            return false;
        };
        for (id, position) in changed {
            self.nodes.replace_position(id, position);
        }
        true
    }

    /// Goes on to the next rule that suits it, unless its rule is stated. Returns whether it did.
    pub fn cycle_rule(&mut self) -> bool {
        let kind = self.kind();
        let mut rules: Vec<GameKind> = kind.rules_of_five().collect();
        let own = rules.iter().position(|&rule| rule == kind);
        rules.rotate_left(own.unwrap_or(0));
        let has_changed =
            self.is_rule_open() && rules.into_iter().skip(1).any(|rule| self.change_rule(rule));
        if has_changed {
            self.about.rule_source = RuleSource::Chosen;
        }
        has_changed
    }

    pub fn is_rule_open(&self) -> bool {
        self.about.rule_source != RuleSource::Stated
    }

    pub fn is_rule_assumed(&self) -> bool {
        self.about.rule_source == RuleSource::Assumed
    }

    /// Removes the node on the board and all after it, and steps back.
    pub fn delete_current(&mut self) {
        let id = self.current;
        let is_set_up = |&id: &NodeId| self.step(id).played().is_none();
        let (moves, set_ups) = (
            self.preorder(id).count(),
            self.preorder(id).filter(is_set_up).count(),
        );
        (self.move_count, self.set_up_count) =
            (self.move_count - moves, self.set_up_count - set_ups);
        self.current = self.parent(id);
        self.rearrange(self.current, |children| {
            children.retain(|&child| child != id)
        });
    }

    /// Makes the line on the board the main line.
    pub fn promote_current(&mut self) {
        let mut id = self.current;
        while id != ROOT {
            if self.has_siblings(id) {
                self.rearrange(self.parent(id), |children| {
                    children.sort_by_key(|&child| child != id)
                });
            }
            id = self.parent(id);
        }
    }

    /// The result belongs to the main line, and does not outlive a change to it.
    fn rearrange(&mut self, parent: NodeId, change: impl FnOnce(&mut Vec<NodeId>)) {
        let end = self.end_from(ROOT);
        let mut children = self.children(parent).collect();
        change(&mut children);
        self.nodes.relink(parent, &children);
        if self.end_from(ROOT) != end {
            self.about.ending = None;
        }
    }

    /// Each node in order, with all that tells it from another.
    fn contents(&self) -> impl Iterator<Item = (usize, Step<'_>, (&str, &str), bool)> {
        self.preorder(ROOT).map(|id| {
            let texts = (self.comment(id), self.properties(id));
            (self.depth(id), self.step(id), texts, id == self.current)
        })
    }
}

/// Studies are equal if their trees are, in whatever order their nodes were added.
impl PartialEq for Study {
    fn eq(&self, other: &Self) -> bool {
        self.about == other.about && self.contents().eq(other.contents())
    }
}

impl Eq for Study {}

impl fmt::Debug for Study {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list()
            .entry(&self.about)
            .entries(self.contents())
            .finish()
    }
}

/// Outside text with a space for each character that could steer a terminal.
fn harmless(text: String, keeps_line_feeds: bool) -> String {
    let is_harmful = |c| steers_a_terminal(c) && !(keeps_line_feeds && c == '\n');
    if text.contains(is_harmful) {
        text.replace(is_harmful, " ")
    } else {
        text
    }
}
