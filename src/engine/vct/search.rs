//! Depth-first proof-number search (df-pn) for one side's win by threats.

use super::priors;
use super::tree::{ByKey, Edge, INFINITE, Node, Numbers, Proof, Tree};
use super::vcf::{self, UNLIMITED, VcfSearch, five_of};
use crate::engine::Budget;
use crate::engine::board::{Board, Cells, NO_CELL, SLOTS, Side, Threat};

/// So many fours tried count as one node, since they take about as long as an expansion.
const FOURS_PER_NODE: u64 = 6;
/// The fours tried for the mover's own win. The tree finds a longer one, a four at a time.
const VCF_TRIES: u32 = 16;

/// The fours tried to show that a move is a threat. One that is overlooked is lost for good, which
/// matters most near the root.
fn tries_for_threat(ply: u32) -> u32 {
    (4000 / (1 + ply).pow(2)).max(60)
}

/// A board's key uses its lowest bit for the side to move.
pub fn key(board: &Board, attacker: Side) -> u64 {
    board.hash() ^ (attacker as u64) << 1
}

/// What a search of a position shows.
#[derive(Clone, Copy)]
pub enum Finding {
    Win(Proof),
    /// The numbers for the side to move, which are final if one is zero.
    Open(Numbers),
}

/// Where on its path the search is.
#[derive(Clone, Copy)]
struct Step {
    /// The search goes back when either number reaches this.
    limit: Numbers,
    /// The moves that the attacker has left.
    within: u8,
    /// The attacker's last move that was not forced.
    attack: usize,
    ply: u32,
}

pub struct Search<'a, 'b> {
    board: &'a mut Board<'b>,
    attacker: Side,
    tree: &'a mut Tree,
    /// The proofs of earlier searches, which this one may shorten.
    known: &'a ByKey<Proof>,
    fours: &'a mut VcfSearch,
    budget: &'a Budget,
    /// For each attacking move, the follow-up that last won after it. Against most defences the same one wins again.
    follow_ups: [Option<u16>; SLOTS],
    expansions: u64,
    is_stopped: bool,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        board: &'a mut Board<'b>,
        attacker: Side,
        tree: &'a mut Tree,
        known: &'a ByKey<Proof>,
        fours: &'a mut VcfSearch,
        budget: &'a Budget,
    ) -> Self {
        fours.work = 0;
        Self {
            board,
            attacker,
            tree,
            known,
            fours,
            budget,
            follow_ups: [None; SLOTS],
            expansions: 0,
            is_stopped: false,
        }
    }

    /// Tries these moves of the attacker's first, each after the one before it.
    pub fn expecting(mut self, moves: &[u16]) -> Self {
        let mut before = NO_CELL;
        for &cell in moves {
            self.follow_ups[before] = Some(cell);
            before = cell.into();
        }
        self
    }

    /// Searches until the question is settled or the budget spent. Returns the nodes too.
    pub fn run(mut self, within: u8) -> (Finding, u64) {
        let limit = Numbers {
            success: INFINITE,
            failure: INFINITE,
        };
        (
            self.descend(Step {
                limit,
                within,
                attack: NO_CELL,
                ply: 0,
            }),
            self.nodes(),
        )
    }

    fn nodes(&self) -> u64 {
        self.expansions + self.fours.work / FOURS_PER_NODE
    }

    fn is_attacking(&self) -> bool {
        self.board.side() == self.attacker
    }

    fn proof(&self) -> Option<Proof> {
        let key = key(self.board, self.attacker);
        self.tree
            .proofs
            .get(&key)
            .or_else(|| self.known.get(&key))
            .copied()
    }

    fn record(&mut self, moves: u8, cell: Option<u16>) -> Finding {
        let proof = Proof { moves, cell };
        self.tree
            .proofs
            .insert(key(self.board, self.attacker), proof);
        Finding::Win(proof)
    }

    fn descend(&mut self, step: Step) -> Finding {
        if let Some(proof) = self.proof().filter(|proof| proof.moves <= step.within) {
            return Finding::Win(proof);
        }
        let key = key(self.board, self.attacker);
        let mut node = match self.tree.nodes.get(&key) {
            Some(node) => node.clone(),
            None => match self.expand(step) {
                Ok(node) => self.tree.nodes.entry(key).or_insert(node).clone(),
                Err(finding) => return finding,
            },
        };
        loop {
            let edges = self.tree.edges_of(&node);
            let numbers = Numbers::of(edges);
            if numbers
                == if self.is_attacking() {
                    Numbers::SUCCESS
                } else {
                    Numbers::FAILURE
                }
            {
                return self.conclude(&node, step);
            }
            if numbers.success >= step.limit.success
                || numbers.failure >= step.limit.failure
                || self.is_stopped
            {
                return Finding::Open(numbers);
            }
            let (index, second) = most_promising(edges);
            let Edge {
                numbers: before,
                cell,
                ..
            } = edges[index];
            if cell == Edge::UNLISTED {
                self.widen(&mut node, step);
                self.tree.nodes.insert(key, node.clone());
                continue;
            }
            // Going somewhat past the runner-up saves switching to and fro: the 1 + ε trick.
            let limit = Numbers {
                success: step
                    .limit
                    .success
                    .min(second.saturating_add(second / 10 + 1)),
                failure: step.limit.failure - numbers.failure + before.failure,
            };
            self.tree.edges[node.edges.start as usize + index] = self.try_move(
                cell,
                Step {
                    limit: limit.flipped(),
                    ..step
                },
            );
        }
    }

    fn try_move(&mut self, cell: u16, mut step: Step) -> Edge {
        let is_attack = self.is_attacking();
        if is_attack {
            step.within = vcf::one_less(step.within);
            if self.board.count(self.attacker ^ 1, Threat::Five) == 0 {
                step.attack = cell.into();
            }
        }
        step.ply += 1;
        self.board.play(cell.into());
        let finding = self.descend(step);
        self.board.undo();
        match finding {
            Finding::Win(Proof { moves, .. }) => Edge {
                numbers: if is_attack {
                    Numbers::SUCCESS
                } else {
                    Numbers::FAILURE
                },
                cell,
                moves,
            },
            Finding::Open(numbers) => Edge {
                numbers: numbers.flipped(),
                cell,
                moves: 0,
            },
        }
    }

    /// Records the win that a node's edges prove.
    fn conclude(&mut self, node: &Node, step: Step) -> Finding {
        let mut edges = self.tree.edges_of(node).iter().copied();
        if !self.is_attacking() {
            let stubborn = edges.rev().max_by_key(|edge| edge.moves);
            return self.record(
                stubborn.map_or(0, |edge| edge.moves).max(node.threat),
                stubborn.map(|edge| edge.cell),
            );
        }
        let Some(edge) = edges.find(|edge| edge.numbers == Numbers::SUCCESS) else {
            unreachable!("a mover succeeds by one of its moves")
        };
        if self.board.count(self.attacker ^ 1, Threat::Five) == 0 {
            self.follow_ups[step.attack] = Some(edge.cell);
        }
        self.record(edge.moves + 1, Some(edge.cell))
    }

    /// Counts a node, and returns whether there is room for it.
    fn make_room(&mut self) -> bool {
        self.expansions += 1;
        let has_room = self.tree.reserve(self.board.empty().len());
        self.is_stopped = !has_room
            || self.tree.bytes() > self.budget.memory
            || self.budget.is_spent(self.nodes());
        has_room
    }

    /// The position's moves, or else what settles it.
    fn expand(&mut self, step: Step) -> Result<Node, Finding> {
        if !self.make_room() {
            return Err(Finding::Open(Numbers::LEAST));
        }
        let first = self.tree.edges.len() as u32;
        let threat = if self.is_attacking() {
            self.list_attacks(step).map(|()| 0)?
        } else {
            self.list_defences(step)?
        };
        Ok(Node {
            edges: first..self.tree.edges.len() as u32,
            threat,
        })
    }

    /// Returns whether the other side threatens five, and lists the block if one legal move stops that.
    fn list_block(&mut self) -> bool {
        let own = self.board.side();
        let block = five_of(self.board, own ^ 1);
        let saves = |&block: &usize| {
            self.board.count(own ^ 1, Threat::Five) == 1 && !self.board.is_forbidden(own, block)
        };
        self.tree
            .edges
            .extend(block.filter(saves).map(priors::forced));
        block.is_some()
    }

    fn list_attacks(&mut self, step: Step) -> Result<(), Finding> {
        if let Some(fours) = self.fours.find(self.board, step.within, VCF_TRIES) {
            return Err(self.record(vcf::length(&fours), fours.first().copied()));
        }
        if step.within < 3 {
            return Err(Finding::Open(Numbers::FAILURE));
        }
        if !self.list_block() {
            priors::list_attacks(
                self.board,
                Cells::EMPTY,
                self.favourite(step),
                &mut self.tree.edges,
            );
        }
        Ok(())
    }

    /// Returns the length of the win that is threatened.
    fn list_defences(&mut self, step: Step) -> Result<u8, Finding> {
        const HOLDS: Finding = Finding::Open(Numbers::SUCCESS);
        if self.board.count(self.board.side(), Threat::Five) > 0 || step.within == 0 {
            return Err(HOLDS);
        }
        if self.list_block() {
            return Ok(1);
        }
        // A move is a threat if the attacker would win by fours, were the defender to pass.
        self.board.null_move();
        let threat = self
            .fours
            .find(self.board, step.within, tries_for_threat(step.ply))
            .map(|fours| (vcf::spoilers(self.board, &fours), vcf::length(&fours)));
        self.board.null_move();
        let (defences, length) = threat.ok_or(HOLDS)?;
        if self.fours.find(self.board, UNLIMITED, VCF_TRIES).is_some() {
            return Err(HOLDS);
        }
        priors::list_defences(self.board, defences, &mut self.tree.edges);
        Ok(length)
    }

    fn favourite(&self, step: Step) -> Option<u16> {
        self.proof()
            .and_then(|slower| slower.cell)
            .or(self.follow_ups[step.attack])
    }

    /// Lists more attacks in place of the node's last edge, which stood for them.
    fn widen(&mut self, node: &mut Node, step: Step) {
        if !self.make_room() {
            return;
        }
        let first = self.tree.edges.len();
        self.tree
            .edges
            .extend_from_within(node.edges.start as usize..node.edges.end as usize - 1);
        let listed = self.tree.edges[first..]
            .iter()
            .map(|edge| usize::from(edge.cell))
            .collect();
        priors::list_attacks(
            self.board,
            listed,
            self.favourite(step),
            &mut self.tree.edges,
        );
        node.edges = first as u32..self.tree.edges.len() as u32;
    }
}

/// The index of the move that seems easiest to succeed with, and the next easiest's number.
fn most_promising(edges: &[Edge]) -> (usize, u32) {
    let (mut best, mut least, mut second) = (0, INFINITE, INFINITE);
    for (index, edge) in edges.iter().enumerate() {
        if edge.numbers.success < least {
            (best, least, second) = (index, edge.numbers.success, least);
        } else {
            second = second.min(edge.numbers.success);
        }
    }
    (best, second)
}
