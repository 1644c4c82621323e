//! Decides a state on sight, or lists the moves that are worth trying. Every pruning rule is here.

use super::ProofMode;
use super::geometry::Geometry;
use super::influence::{COMPLETE, Influence};
use super::pairing::Pairing;
use super::renju::Fouls;
use super::state::{ProofState, UNLIMITED};
use super::table::ProofNumbers;
use super::tactics::Tactics;
use crate::engine::bits::Bits;

/// Above this potential a pairing is too rare to be worth looking for.
const PAIRABLE: u64 = 2 * COMPLETE;

pub enum Expansion<const W: usize> {
    /// Whether the side to move gets its way, and with which move if one is known.
    Decided(bool, Option<usize>),
    Moves(Bits<W>),
}

/// Whether a state is the root, is new or is being expanded again, which decides the shortcuts that are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    /// The caller wants a move, which the bounds do not give.
    Root,
    First,
    /// The bounds have been tried before.
    Again,
}

pub struct Expander<'a, const W: usize> {
    pub geometry: &'a Geometry<W>,
    /// The cells that each of the attacker's windows needs.
    attacks: Vec<Bits<W>>,
    /// The cells that each of the defender's windows needs.
    counters: Vec<Bits<W>>,
    influence: Influence<W>,
    pairing: Pairing,
}

impl<'a, const W: usize> Expander<'a, W> {
    pub fn new(geometry: &'a Geometry<W>) -> Self {
        let cells = geometry.rules.area();
        Self {
            geometry,
            attacks: Vec::with_capacity(4 * cells),
            counters: Vec::with_capacity(4 * cells),
            influence: Influence::new(cells),
            pairing: Pairing::new(cells),
        }
    }

    /// May simplify `state` to one of equal value, to which the moves then apply.
    pub fn expand(&mut self, state: &mut ProofState<W>, visit: Visit) -> Expansion<W> {
        if let Some(fouls) = Fouls::of(state, self.geometry.rules) {
            return self.expand_renju(state, visit, &fouls);
        }
        let attack_fails = Expansion::Decided(!state.attacker_moves, None);
        let candidates = loop {
            self.list_windows(state);
            let candidates = match self.tactical_moves(state, visit, self.tactics(state)) {
                Expansion::Moves(moves) if !self.attacks.is_empty() => moves,
                Expansion::Moves(_) => return attack_fails,
                decided => return decided,
            };
            self.influence.measure([&self.attacks, &self.counters]);
            if state.mode != ProofMode::Blocking
                || visit == Visit::Root
                || !self.share_out_twins(state)
            {
                break candidates;
            }
        };
        if state.mode == ProofMode::Threats {
            return Expansion::Moves(if state.attacker_moves {
                self.threatening(candidates)
            } else {
                candidates
            });
        }
        if visit == Visit::First && self.is_blocked_for_good(state.attacker_moves) {
            return attack_fails;
        }
        Expansion::Moves(self.undominated(state, candidates))
    }

    /// Any mark may make or unmake a forbidden cell, so no move dominates another, and no bound
    /// shows that X can hold.
    fn expand_renju(
        &mut self,
        state: &ProofState<W>,
        visit: Visit,
        fouls: &Fouls<W>,
    ) -> Expansion<W> {
        let x_moves = state.attacker_moves == state.x_attacks;
        let empty = state.empty(self.geometry);
        if x_moves && !empty.is_empty() && !empty.iter().any(|cell| fouls.allows(cell)) {
            return Expansion::Decided(false, None);
        }
        self.list_windows(state);
        let mut tactics = self.tactics(state);
        if x_moves {
            tactics[0].forks = fouls.allowed(tactics[0].forks);
        } else {
            tactics[1].forks = fouls.surely_allowed(tactics[1].forks);
        }
        let mut moves = match self.tactical_moves(state, visit, tactics) {
            Expansion::Moves(moves) => moves,
            decided => return decided,
        };
        // Even with no line left, O can win by leaving X only forbidden cells.
        let may_strand = !state.x_attacks
            && state.mode == ProofMode::Full
            && fouls.may_strand(empty, state.moves_left.into());
        if empty.is_empty() || (self.attacks.is_empty() && !may_strand) {
            return Expansion::Decided(!state.attacker_moves, None);
        }
        self.influence.measure([&self.attacks, &self.counters]);
        if state.mode == ProofMode::Threats && state.attacker_moves {
            moves = self.threatening(moves);
        }
        Expansion::Moves(if x_moves { fouls.allowed(moves) } else { moves })
    }

    /// Lists the windows that can be completed in the moves that are left.
    fn list_windows(&mut self, state: &ProofState<W>) {
        let geometry = self.geometry;
        let empty = state.empty(geometry);
        let [attacks_are_exact, counters_are_exact] = state.exactness(geometry);
        let attacker_moves = usize::from(state.moves_left);
        let defender_moves = attacker_moves.saturating_sub(usize::from(state.attacker_moves));
        let (attack_reach, counter_reach) = match state.mode {
            ProofMode::Threats => (attacker_moves.min(3), defender_moves.min(2)),
            _ => (attacker_moves, defender_moves),
        };
        let attacks = geometry.live(state.attacker, state.defender, attacks_are_exact);
        geometry.list_needs(
            &geometry.needing_at_most(attacks, empty, attack_reach),
            empty,
            &mut self.attacks,
        );
        self.counters.clear();
        if state.mode != ProofMode::Blocking {
            let counters = geometry.live(state.defender, state.attacker, counters_are_exact);
            geometry.list_needs(
                &geometry.needing_at_most(counters, empty, counter_reach),
                empty,
                &mut self.counters,
            );
        }
    }

    /// The windows of the side to move, and of the other.
    fn windows(&self, state: &ProofState<W>) -> [&[Bits<W>]; 2] {
        if state.attacker_moves {
            [&self.attacks, &self.counters]
        } else {
            [&self.counters, &self.attacks]
        }
    }

    fn tactics(&self, state: &ProofState<W>) -> [Tactics<W>; 2] {
        self.windows(state).map(Tactics::of)
    }

    /// Settles wins and forks, and leaves out the moves that lose to one.
    fn tactical_moves(
        &self,
        state: &ProofState<W>,
        visit: Visit,
        [mine, other]: [Tactics<W>; 2],
    ) -> Expansion<W> {
        let [_, theirs] = self.windows(state);
        let empty = state.empty(self.geometry);
        if !mine.wins.is_empty() {
            Expansion::Decided(true, mine.wins.first())
        } else if other.wins.len() > 1 {
            Expansion::Decided(false, None)
        } else if !other.wins.is_empty() {
            Expansion::Moves(other.wins)
        } else if !mine.forks.is_empty() {
            Expansion::Decided(true, mine.forks.first())
        } else if !other.forks.is_empty() {
            Expansion::Moves(other.fork_defences(theirs, empty) | mine.threats)
        } else if state.mode == ProofMode::Threats && !state.attacker_moves && visit != Visit::Root
        {
            Expansion::Decided(true, None)
        } else {
            Expansion::Moves(empty)
        }
    }

    /// The candidates that threaten to win or to fork; a forced move is always kept.
    fn threatening(&self, candidates: Bits<W>) -> Bits<W> {
        if candidates.len() == 1 {
            return candidates;
        }
        // A fork needs two windows, so its first cell lies in two that need three or fewer.
        let enough = (COMPLETE / 4) as u32;
        (candidates & self.influence.live)
            .iter()
            .filter(|&cell| self.influence.potential[cell][0] >= enough)
            .collect()
    }

    /// Against a defender who only blocks, two cells in the very same windows go one to each
    /// side. Returns whether there were any.
    fn share_out_twins(&self, state: &mut ProofState<W>) -> bool {
        let mut unshared = self.influence.live;
        for cell in self.influence.live.iter() {
            if let Some(twin) = self.influence.twin(cell)
                && unshared.contains(cell)
                && unshared.contains(twin)
            {
                state.attacker.insert(cell);
                state.defender.insert(twin);
                unshared = unshared.without(cell).without(twin);
            }
        }
        unshared != self.influence.live
    }

    fn is_blocked_for_good(&mut self, attacker_moves: bool) -> bool {
        self.influence.is_too_weak_to_win(attacker_moves)
            || (attacker_moves
                && self.influence.total[0] < PAIRABLE
                && self.pairing.exists(&self.attacks))
    }

    fn undominated(&self, state: &ProofState<W>, candidates: Bits<W>) -> Bits<W> {
        let geometry = self.geometry;
        if !state.is_exact(geometry) {
            let live = candidates & self.influence.live;
            return if live.len() == 1 {
                live
            } else {
                live.iter()
                    .filter(|&cell| !self.influence.is_dominated(cell))
                    .collect()
            };
        }
        // An extra mark can spoil a line here, so nothing dominates; but dead cells are all alike.
        let near = |own, other| geometry.surroundings(&geometry.live(own, other, true));
        let live = near(state.attacker, state.defender) | near(state.defender, state.attacker);
        (candidates & live) | (candidates & !live).first().map_or(Bits::EMPTY, Bits::one)
    }

    /// A first guess at the numbers of the state after a move from the one last expanded.
    ///
    /// The more potential the attacker is left with, the harder to hold and the easier to win.
    /// The factors were chosen by the solver benchmark; they steer the search and decide nothing.
    #[inline]
    pub fn estimate(&self, state: &ProofState<W>, cell: usize) -> ProofNumbers {
        let share = |potential: u64| potential as f32 / COMPLETE as f32;
        let [attack, counter] =
            self.influence.potential[cell].map(|potential| share(potential.into()));
        if state.mode == ProofMode::Threats || state.moves_left != UNLIMITED {
            return ProofNumbers {
                proof: 4,
                disproof: (1.0 + 4.0 / (0.25 + attack + 0.5 * counter)) as u32,
            };
        }
        let total = share(self.influence.total[0]);
        let gain = attack + 0.7 * counter;
        let after = if state.attacker_moves {
            total + gain - 0.4
        } else {
            total - gain
        };
        // Blocking mode is used only to find a defence, so its estimates favour the defender.
        let (holding, winning) = if state.mode == ProofMode::Blocking {
            (5.0, 0.3)
        } else {
            (3.0, 1.0)
        };
        let to_hold = (4.0 * libm::exp2f(holding * (after.min(4.0) - 1.0))) as u32 + 1;
        let to_win = (16.0 * libm::exp2f(winning * (2.0 - after))) as u32 + 1;
        if state.attacker_moves {
            ProofNumbers {
                proof: to_hold,
                disproof: to_win,
            }
        } else {
            ProofNumbers {
                proof: to_win,
                disproof: to_hold,
            }
        }
    }
}
