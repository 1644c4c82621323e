//! The mapping network over all patterns at once, forwards and backwards.

use std::collections::HashMap;

use noughts::internals::network::{
    HALF, MAPPING_OUTPUTS, MAPPING_WIDTH, MAX_OUTPUT, Mapped, Parameters, Pattern, View,
    active_units, add_scaled, dot,
};

use crate::vector::Vector;

/// A pattern's vectors, or their gradients, with the half of the side to move first.
#[derive(Clone, Copy)]
pub struct Entry {
    pub features: Vector,
    pub line_gate: Vector,
    pub region: Vector,
    pub policy: Vector,
    pub policy_gate: Vector,
}

impl Entry {
    pub const ZERO: Self = Self {
        features: Vector::ZERO,
        line_gate: Vector::ZERO,
        region: Vector::ZERO,
        policy: Vector::ZERO,
        policy_gate: Vector::ZERO,
    };
}

/// A pattern as one side sees it.
struct Sight {
    set: usize,
    view: View,
    has_stones: bool,
    /// The same pattern as the other side sees it.
    opposite: usize,
}

/// Where both sides have the same parameters, a pattern shares its sights with its copy in the
/// other colours.
pub struct Sights {
    all: Vec<Sight>,
    /// For each pattern, X's sight and O's.
    of_patterns: Vec<[u16; 2]>,
}

/// What [`Parameters::map`] gave for each sight.
pub type Layers = Vec<([f32; MAPPING_WIDTH], [f32; MAPPING_OUTPUTS])>;

impl Sights {
    pub fn new(patterns: &[Pattern], sets: usize) -> Self {
        let mut all: Vec<Sight> = Vec::new();
        let mut numbers = HashMap::new();
        let mut of_pattern = |pattern: &Pattern| {
            let both = [0, 1].map(|side| {
                let (set, view) = (side % sets, pattern.view(side));
                *numbers.entry((set, view)).or_insert_with(|| {
                    all.push(Sight {
                        set,
                        view,
                        has_stones: pattern.has_stones(),
                        opposite: 0,
                    });
                    all.len() - 1
                })
            });
            (all[both[0]].opposite, all[both[1]].opposite) = (both[1], both[0]);
            both.map(|sight| sight as u16)
        };
        let of_patterns = patterns.iter().map(&mut of_pattern).collect();
        Self { all, of_patterns }
    }

    pub fn of(&self, pattern: u16, side: usize) -> u16 {
        self.of_patterns[usize::from(pattern)][side]
    }

    pub fn has_stones(&self, sight: u16) -> bool {
        self.all[usize::from(sight)].has_stones
    }

    /// An entry for each sight, for when its side is to move.
    pub fn forward(&self, sets: &[Parameters]) -> (Vec<Entry>, Layers) {
        let map = |sight: &Sight| sets[sight.set].map(sight.view);
        let layers: Layers = self.all.iter().map(map).collect();
        let entry = |(sight, (_, outputs)): (&Sight, &(_, _))| {
            let (own, other) = (Mapped::new(outputs), Mapped::new(&layers[sight.opposite].1));
            let join = |own, other| Vector([own, other].as_flattened().try_into().unwrap());
            let weight = f32::from(sight.has_stones);
            Entry {
                features: join(own.features, other.features) * weight,
                line_gate: join(own.line_gate, other.line_gate),
                region: join(own.region, other.region) * weight,
                policy: Vector(own.policy),
                policy_gate: Vector(own.policy_gate),
            }
        };
        (self.all.iter().zip(&layers).map(entry).collect(), layers)
    }

    /// Adds the parameters' gradients, from those of the entries.
    pub fn backward(
        &self,
        sets: &[Parameters],
        layers: &Layers,
        entries: &[Entry],
        gradients: &mut [Parameters],
    ) {
        for ((sight, own), (hidden, outputs)) in self.all.iter().zip(entries).zip(layers) {
            let mut after = of_outputs(own, &entries[sight.opposite], sight.has_stones);
            // A clipped output may still be pulled back in.
            for (gradient, &output) in after.iter_mut().zip(outputs) {
                *gradient *= f32::from(output.abs() < MAX_OUTPUT || output * *gradient > 0.0);
            }
            if after == [0.0; MAPPING_OUTPUTS] {
                continue;
            }
            let (weights, gradient) = (&sets[sight.set], &mut gradients[sight.set]);
            let mut before = [0.0; MAPPING_WIDTH];
            for unit in active_units(hidden).iter() {
                before[unit] = dot(&weights.mapping[unit], &after);
                add_scaled(&mut gradient.mapping[unit], &after, hidden[unit]);
            }
            add_scaled(&mut gradient.mapping[MAPPING_WIDTH], &after, 1.0);
            for input in sight.view {
                add_scaled(&mut gradient.embedding[input], &before, 1.0);
            }
        }
    }
}

/// The gradient of a sight's outputs, in the order in which [`Mapped`] reads them.
fn of_outputs(own: &Entry, opposite: &Entry, has_stones: bool) -> [f32; MAPPING_OUTPUTS] {
    let weight = f32::from(has_stones);
    let summed = |entry: &Entry| {
        [
            entry.features * weight,
            entry.line_gate,
            entry.region * weight,
        ]
    };
    let mut outputs = [0.0; MAPPING_OUTPUTS];
    let (halves, policy) = outputs.split_at_mut(3 * HALF);
    let both = summed(own).into_iter().zip(summed(opposite));
    for (half, (own, opposite)) in halves.as_chunks_mut::<HALF>().0.iter_mut().zip(both) {
        *half = std::array::from_fn(|lane| own.0[lane] + opposite.0[HALF + lane]);
    }
    policy.copy_from_slice([own.policy.0, own.policy_gate.0].as_flattened());
    outputs
}
