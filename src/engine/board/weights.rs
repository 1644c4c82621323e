//! The tuned numbers behind the evaluation and the move order.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use super::shape::{Shape, Threat};

/// One weight for each shape, and one for each pair of shapes that cross in a cell.
pub const CELL_FEATURES: usize = 16 + 16 * 17 / 2;

/// What a run of weights measures.
#[derive(Clone, Copy, Debug)]
pub enum Group {
    /// Evaluation: an empty cell's shapes for the side to move.
    EvalMover,
    /// Evaluation: an empty cell's shapes for the other side.
    EvalOpponent,
    /// Evaluation: the threats that exist at all, for the side to move and then the other.
    Situation,
    /// Move order: the shapes that a move makes.
    PolicyAttack,
    /// Move order: the shapes that a move spoils.
    PolicyDefence,
    /// Move order: where a move lies from the last move, and from the one before.
    Nearness,
}

impl Group {
    const ALL: [Self; 6] = [
        Self::EvalMover,
        Self::EvalOpponent,
        Self::Situation,
        Self::PolicyAttack,
        Self::PolicyDefence,
        Self::Nearness,
    ];

    const fn size(self) -> usize {
        match self {
            Self::Situation => 2 * Threat::COUNT,
            Self::Nearness => 2 * NEARNESS_KINDS,
            _ => CELL_FEATURES,
        }
    }

    /// The index of the group's first weight.
    pub fn start(self) -> usize {
        Self::ALL[..self as usize]
            .iter()
            .map(|group| group.size())
            .sum()
    }
}

/// In line at 1 to 4 steps, a knight's move away, or elsewhere.
pub const NEARNESS_KINDS: usize = 6;

pub fn nearness(rows_apart: usize, cols_apart: usize) -> usize {
    match (rows_apart.min(cols_apart), rows_apart.max(cols_apart)) {
        (short, long @ 1..=4) if short == 0 || short == long => long,
        (1, 2) => 5,
        _ => 0,
    }
}

/// What a move's policy score gains from where it lies: for the last move and the one before, by the
/// rows and the columns between.
pub struct Nearness([[[i16; 32]; 32]; 2]);

impl Nearness {
    pub fn new(by_kind: &[[i16; NEARNESS_KINDS]]) -> Self {
        Self([0, 1].map(|age| {
            std::array::from_fn(|rows| {
                std::array::from_fn(|cols| by_kind[age][nearness(rows, cols)])
            })
        }))
    }

    #[inline(always)]
    pub fn of(&self, age: usize, (rows, cols): (usize, usize)) -> i32 {
        self.0[age][rows % 32][cols % 32].into()
    }
}

/// The weights, within a group, that apply to a cell with these shapes.
pub fn cell_features(code: u16) -> [usize; 10] {
    let [a, b, c, d] = Shape::unpack(code).map(|shape| shape as usize);
    let pair = |x: usize, y: usize| 16 + x.max(y) * (x.max(y) + 1) / 2 + x.min(y);
    [
        a,
        b,
        c,
        d,
        pair(a, b),
        pair(a, c),
        pair(a, d),
        pair(b, c),
        pair(b, d),
        pair(c, d),
    ]
}

/// Every weight, group after group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(pub Vec<i16>);

impl Weights {
    /// The number of weights.
    pub const COUNT: usize = 4 * CELL_FEATURES + Group::Situation.size() + Group::Nearness.size();

    /// Evaluation weights are this much finer than scores, since a shape counts many times over.
    pub const PER_POINT: i32 = 8;

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Option<Self> {
        let numbers = text
            .lines()
            .filter(|line| !line.starts_with('#'))
            .flat_map(str::split_whitespace);
        let weights: Vec<i16> = numbers
            .map(|number| number.parse().ok())
            .collect::<Option<_>>()?;
        (weights.len() == Self::COUNT).then_some(Self(weights))
    }

    fn sums(&self, groups: [Group; 2]) -> Sums {
        let groups = groups.map(|group| self.group(group));
        by_code(|code| {
            let add = |[own, other]: [i16; 2], feature: usize| {
                [own + groups[0][feature], other + groups[1][feature]]
            };
            cell_features(code).into_iter().fold([0; 2], add)
        })
    }

    fn group(&self, group: Group) -> &[i16] {
        &self.0[group.start()..][..group.size()]
    }
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for group in Group::ALL {
            writeln!(f, "# {group:?}")?;
            for row in self.group(group).chunks(16) {
                writeln!(
                    f,
                    "{}",
                    row.iter()
                        .map(|weight| format!(" {weight:5}"))
                        .collect::<String>()
                )?;
            }
        }
        Ok(())
    }
}

const CODES: usize = 1 << 16;

/// A number for each code, as the mover's shapes and as the opponent's.
type Sums = Box<[[i16; 2]; CODES]>;

/// The weights summed in advance for every combination of shapes.
pub struct WeightTables {
    /// A table of its own, small enough to stay in the cache, because every move reads it.
    pub(super) threats: Box<[Threat; CODES]>,
    weights: Weights,
    values: OnceLock<Sums>,
    policies: OnceLock<Sums>,
    pub(super) situation: [[i16; Threat::COUNT]; 2],
    pub(super) nearness: Nearness,
}

impl WeightTables {
    /// Sums the weights.
    pub fn new(weights: &Weights) -> Self {
        let situation = weights.group(Group::Situation);
        Self {
            threats: by_code(|code| Threat::of(Shape::unpack(code))),
            weights: weights.clone(),
            values: OnceLock::new(),
            policies: OnceLock::new(),
            situation: [0, 1]
                .map(|side| std::array::from_fn(|threat| situation[side * Threat::COUNT + threat])),
            nearness: Nearness::new(weights.group(Group::Nearness).as_chunks().0),
        }
    }

    /// The linear evaluation. A game with a network never needs it, so it is summed on first use.
    #[inline(always)]
    pub(super) fn values(&self) -> &Sums {
        self.values
            .get_or_init(|| self.weights.sums([Group::EvalMover, Group::EvalOpponent]))
    }

    /// The move order, likewise.
    #[inline(always)]
    pub(super) fn policies(&self) -> &Sums {
        self.policies.get_or_init(|| {
            self.weights
                .sums([Group::PolicyAttack, Group::PolicyDefence])
        })
    }

    /// The tables of the shipped weights, built on first use.
    pub fn tuned() -> Arc<Self> {
        static TUNED: LazyLock<Arc<WeightTables>> = LazyLock::new(|| {
            let weights = Weights::parse(include_str!("../../../assets/weights.txt"));
            Arc::new(WeightTables::new(
                &weights.expect("the tuner wrote the weights"),
            ))
        });
        Arc::clone(&TUNED)
    }
}

/// A table of what does not depend on the order of the directions. Only the codes whose shapes are
/// in order are worked out, and any other is a lesser code with two shapes exchanged.
fn by_code<T: Copy>(mut entry: impl FnMut(u16) -> T) -> Box<[T; CODES]> {
    let mut entries: Vec<T> = Vec::with_capacity(CODES);
    while entries.len() < CODES {
        let code = entries.len();
        let nibble = |shift: usize| code >> shift & 15;
        match [8, 4, 0]
            .into_iter()
            .find(|&shift| nibble(shift + 4) > nibble(shift))
        {
            Some(shift) => {
                // The same exchange serves all the codes that differ only in lower nibbles.
                let lesser = code ^ ((nibble(shift + 4) ^ nibble(shift)) * 0x11) << shift;
                entries.extend_from_within(lesser..lesser + (1 << shift));
            }
            None => entries.push(entry(code as u16)),
        }
    }
    entries
        .try_into()
        .unwrap_or_else(|_| unreachable!("a u16 has CODES values"))
}
