//! The mapping network's vectors for every pattern, worked out once.

use fearless_simd::{Level, dispatch};

use super::lanes::{FEATURE_ONE, GATE_ONE, Lanes, POLICY_ONE, SUM_ONE};
use super::parameters::{MAPPING_OUTPUTS, Mapped, Parameters};
use super::patterns::Pattern;

/// [`Mapped`] says what each vector is for.
#[derive(Default, PartialEq)]
pub struct Entry {
    pub features: Lanes,
    pub line_gate: Lanes,
    pub region: Lanes,
    /// For X to move and for O.
    pub policies: [PolicyEntry; 2],
}

#[derive(Default, PartialEq)]
pub struct PolicyEntry {
    pub policy: Lanes,
    pub gate: Lanes,
}

#[derive(PartialEq)]
pub struct Codebook(Box<[Entry]>);

impl Codebook {
    pub fn new(vectors: Level, patterns: &[Pattern], sets: [&Parameters; 2]) -> Self {
        let mut entries = Vec::with_capacity(patterns.len());
        dispatch!(vectors, _ => {
            for &pattern in patterns {
                entries.push(Entry::new(pattern, sets));
            }
        });
        Self(entries.into())
    }

    /// Of the pattern in the lowest 16 bits.
    #[inline(always)]
    pub fn entry(&self, patterns: u64) -> &Entry {
        &self.0[usize::from(patterns as u16)]
    }
}

impl Entry {
    #[inline(always)]
    fn new(pattern: Pattern, sets: [&Parameters; 2]) -> Self {
        let mut outputs = [[0.0; MAPPING_OUTPUTS]; 2];
        for side in 0..2 {
            outputs[side] = sets[side].map(pattern.view(side)).1;
        }
        let (x, o) = (Mapped::new(&outputs[0]), Mapped::new(&outputs[1]));
        let mut entry = Self {
            line_gate: Lanes::of_halves([&x.line_gate, &o.line_gate], GATE_ONE),
            ..Self::default()
        };
        if pattern.has_stones() {
            entry.features = Lanes::of_halves([&x.features, &o.features], FEATURE_ONE);
            entry.region = Lanes::of_halves([&x.region, &o.region], SUM_ONE);
        }
        for (side, mapped) in [x, o].iter().enumerate() {
            // A gate rounds down, by half a step on average, which this gives back.
            let policy = mapped.policy.map(|lane| lane + 0.5 / f32::from(POLICY_ONE));
            entry.policies[side] = PolicyEntry {
                policy: Lanes::of_row(&policy, side, POLICY_ONE),
                gate: Lanes::of_row(&mapped.policy_gate, side, GATE_ONE),
            };
        }
        entry
    }
}
