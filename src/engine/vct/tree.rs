//! What the search for threats remembers: open positions with their proof numbers, and proofs.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::ops::Range;

/// A number that no search reaches, for a goal that is impossible.
pub const INFINITE: u32 = u32::MAX / 2;

/// The work that it seems it would take to show that the mover succeeds, and that it fails. These
/// are df-pn's φ and δ: for the attacker the proof and the disproof number, and for the defender
/// the other way round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    pub success: u32,
    pub failure: u32,
}

impl Numbers {
    pub const SUCCESS: Self = Self {
        success: 0,
        failure: INFINITE,
    };
    pub const FAILURE: Self = Self {
        success: INFINITE,
        failure: 0,
    };
    /// For what is open, and should be looked at next.
    pub const LEAST: Self = Self {
        success: 1,
        failure: 1,
    };

    #[must_use]
    pub fn flipped(self) -> Self {
        Self {
            success: self.failure,
            failure: self.success,
        }
    }

    /// A mover needs one move that succeeds, and fails only if all do.
    pub fn of(edges: &[Edge]) -> Self {
        let success = edges
            .iter()
            .map(|edge| edge.numbers.success)
            .min()
            .unwrap_or(INFINITE);
        let failure: u64 = edges
            .iter()
            .map(|edge| u64::from(edge.numbers.failure))
            .sum();
        match success {
            0 => Self::SUCCESS,
            _ => Self {
                success,
                failure: failure.min((INFINITE - 1).into()) as u32,
            },
        }
    }
}

/// A move, with its numbers for the side that makes it, as they were when it was last searched.
#[derive(Clone, Copy)]
pub struct Edge {
    pub numbers: Numbers,
    pub cell: u16,
    /// Once the attacker is proved to win after it, in how many more moves of its own.
    pub moves: u8,
}

impl Edge {
    /// The cell of an edge that stands for all the moves that are not listed yet.
    pub const UNLISTED: u16 = u16::MAX;
}

/// A position in which the attacker is not proved to win.
#[derive(Clone)]
pub struct Node {
    pub edges: Range<u32>,
    /// If the defender is to move, the length of the win by fours that it is threatened with.
    pub threat: u8,
}

/// That the attacker wins a position.
#[derive(Clone, Copy)]
pub struct Proof {
    /// It needs no more moves than this, the last included.
    pub moves: u8,
    /// Its own next move, or the defender's most stubborn one. None if it has five at once, or if
    /// the defender has nothing to try.
    pub cell: Option<u16>,
}

/// Zobrist keys are as good as random already.
#[derive(Default)]
pub struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

pub type ByKey<T> = HashMap<u64, T, BuildHasherDefault<KeyHasher>>;

#[derive(Default)]
pub struct Tree {
    pub nodes: ByKey<Node>,
    pub edges: Vec<Edge>,
    pub proofs: ByKey<Proof>,
}

impl Tree {
    pub fn edges_of(&self, node: &Node) -> &[Edge] {
        &self.edges[node.edges.start as usize..node.edges.end as usize]
    }

    /// What it may take at the moment of growing, when the old storage and the new are both held.
    pub fn bytes(&self) -> usize {
        let maps = self.nodes.len() * size_of::<(u64, Node)>()
            + self.proofs.len() * size_of::<(u64, Proof)>();
        3 * maps + 2 * self.edges.len() * size_of::<Edge>()
    }

    /// If it has outgrown so many bytes, forgets the open positions, and if need be the proofs.
    pub fn keep_within(&mut self, bytes: usize) {
        if self.bytes() > bytes {
            *self = Self {
                proofs: std::mem::take(&mut self.proofs),
                ..Self::default()
            };
            if self.bytes() > bytes / 2 {
                *self = Self::default();
            }
        }
    }

    /// Returns whether the system gives the room for the next expansion, and for the proofs that
    /// may follow from it.
    pub fn reserve(&mut self, cells: usize) -> bool {
        self.nodes.try_reserve(1).is_ok()
            && self.proofs.try_reserve(2 * cells).is_ok()
            && self.edges.try_reserve(cells + 1).is_ok()
    }
}
