//! What a mark on an empty cell would make along one line.
//!
//! A line is stored two bits a cell: the low bit if X can use the cell, the high bit if O can.
//! So an empty cell has both and the edge of the board neither.

use super::Side;
use crate::rules::{Mark, Ruleset};

/// Named for five in a row: with any win length, a "four" is one mark short of winning.
/// An open shape can be extended in more than one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Dead,
    One,
    OpenOne,
    WideOne,
    Two,
    /// A closed two with room beyond its own window.
    RoomyTwo,
    OpenTwo,
    WideTwo,
    WidestTwo,
    Three,
    RoomyThree,
    OpenThree,
    WideThree,
    Four,
    OpenFour,
    Five,
}

impl Shape {
    pub const ALL: [Self; 16] = {
        use Shape::*;
        [
            Dead, One, OpenOne, WideOne, Two, RoomyTwo, OpenTwo, WideTwo, WidestTwo, Three,
            RoomyThree, OpenThree, WideThree, Four, OpenFour, Five,
        ]
    };

    /// The four shapes of a cell, packed a nibble each.
    pub fn unpack(code: u16) -> [Self; 4] {
        let at = |shift: u16| Self::ALL[usize::from(code >> shift & 15)];
        [at(0), at(4), at(8), at(12)]
    }

    /// Classifies a line given as bit masks, in which the cell itself is bit `centre` of `own`.
    ///
    /// It slides a window of the win length over the cell. The fewest marks that any usable window
    /// still needs gives the shape's length, and the windows that tie for it its openness.
    fn classify(own: u64, usable: u64, centre: usize, rules: Ruleset, side: Side) -> Self {
        let is_exact = rules.is_exact_for([Mark::X, Mark::O][side]);
        let window = (1u64 << rules.win()) - 1;
        let mut fewest = u32::MAX;
        let mut ways = 0;
        let mut windows = 0;
        let mut previous = 0;
        // The usable cells on each side, the cell itself included.
        let above = (usable >> centre).trailing_ones() as usize;
        let below = (usable << (63 - centre)).leading_ones() as usize;
        let first = centre + 1 - below.min(rules.win());
        for start in first..(centre + 1).min(centre + 1 + above - rules.win()) {
            let cells = window << start;
            if is_exact && (cells << 1 | cells >> 1) & !cells & own != 0 {
                continue;
            }
            let needs = cells & !own;
            windows += 1;
            if needs.count_ones() < fewest {
                fewest = needs.count_ones();
                ways = 1;
                previous = needs;
            } else if needs.count_ones() == fewest {
                // Two windows make an open shape when they need the same cells but for one.
                ways += u32::from((needs ^ previous).count_ones() == 2);
                previous = needs;
            }
        }
        match (fewest, ways) {
            (u32::MAX, _) => Self::Dead,
            (0, _) => Self::Five,
            (1, 1) => Self::Four,
            (1, _) => Self::OpenFour,
            (2, 1) if windows == 1 => Self::Three,
            (2, 1) => Self::RoomyThree,
            (2, 2) => Self::OpenThree,
            (2, _) => Self::WideThree,
            (3, 1) if windows == 1 => Self::Two,
            (3, 1) => Self::RoomyTwo,
            (3, 2) => Self::OpenTwo,
            (3, 3) => Self::WideTwo,
            (3, _) => Self::WidestTwo,
            (_, 1) => Self::One,
            (_, 2 | 3) => Self::OpenOne,
            _ => Self::WideOne,
        }
    }
}

/// Cells of padding below a line's first cell, and the furthest reach that gets a table.
pub const PADDING: usize = 5;

/// The half lines on one side of a cell, at two bits a cell.
const HALVES: usize = 1 << (2 * PADDING);
/// Nothing past a side's first obstacle matters to it, so the halves are of at most 120 kinds.
const KINDS: usize = 128;

/// The kinds of the half lines above and below a place.
#[derive(Clone, Copy)]
pub struct Surroundings(usize);

impl Surroundings {
    pub const COUNT: usize = KINDS * KINDS;

    #[inline(always)]
    pub fn new(above: usize, below: usize) -> Self {
        Self(above * KINDS + below)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 % Self::COUNT
    }
}

/// Finds both sides' shapes at a place on a line.
pub struct ShapeFinder {
    rules: Ruleset,
    /// How far along a line one mark can change a shape. Beyond [`PADDING`] the tables are not used.
    pub reach: usize,
    /// The kind of each half line below a place, and of each above it.
    kinds: [[u8; HALVES]; 2],
    /// For each kind, what [`up_to_obstacle`] makes of it for X and for O.
    halves: Vec<[u64; 2]>,
    /// By the [`Surroundings`]: X's shape in the low nibble, and O's in the high one.
    shapes: [u8; Surroundings::COUNT],
}

/// A half line as one side's own marks, nearest first, under a bit that stands for its first
/// obstacle. So `X.X` and then the edge is 0b1101, and an obstacle next to the cell is 0b1.
fn up_to_obstacle(nearest_first: impl Iterator<Item = usize>, side: Side) -> u64 {
    let usable = nearest_first.take_while(|cell| cell >> side & 1 != 0);
    usable.enumerate().fold(1, |code, (i, cell)| {
        code + (if cell == 3 { 1 } else { 2 } << i)
    })
}

impl ShapeFinder {
    pub fn new(rules: Ruleset) -> Self {
        let mut finder = Self {
            rules,
            reach: rules.win() - usize::from(!rules.is_exact_for(Mark::X)),
            kinds: [[0; HALVES]; 2],
            halves: Vec::new(),
            shapes: [0; Surroundings::COUNT],
        };
        if finder.reach <= PADDING {
            finder.tabulate();
        }
        finder
    }

    fn tabulate(&mut self) {
        let (rules, reach) = (self.rules, self.reach);
        let mut kinds: Vec<[u64; 2]> = Vec::new();
        for above in 0..1 << (2 * reach) {
            let cells = (0..reach).map(|i| above >> (2 * i) & 3);
            let codes = [0, 1].map(|side| up_to_obstacle(cells.clone(), side));
            let known = kinds.iter().position(|&kind| kind == codes);
            let kind = known.unwrap_or(kinds.len()) as u8;
            kinds.extend(known.is_none().then_some(codes));
            // Below a place, the nearest cell has the highest bits.
            self.kinds[0][cells.fold(0, |below, cell| below << 2 | cell)] = kind;
            self.kinds[1][above] = kind;
        }
        let mut classified = [[[None; 2 << PADDING]; 2 << PADDING]; 2];
        let mut shape = |side: Side, below: u64, above: u64| {
            *classified[side][below.min(above) as usize][below.max(above) as usize]
                .get_or_insert_with(|| {
                    // Lays the halves out on either side of bit 32, which is the cell itself.
                    let join =
                        |below: u64, above: u64| below.reverse_bits() >> 32 | 1 << 32 | above << 33;
                    let [below_room, above_room] =
                        [below, above].map(|code| (1 << code.ilog2()) - 1);
                    let own = join(below & below_room, above & above_room);
                    Shape::classify(own, join(below_room, above_room), 32, rules, side)
                }) as u8
        };
        for (row, above) in self.shapes.chunks_mut(KINDS).zip(&kinds) {
            for (pair, below) in row.iter_mut().zip(&kinds) {
                *pair = shape(0, below[0], above[0]) | shape(1, below[1], above[1]) << 4;
            }
        }
        self.halves = kinds;
    }

    pub fn halves(&self) -> &[[u64; 2]] {
        &self.halves
    }

    #[inline(always)]
    pub fn surroundings(&self, line: u64, place: usize) -> Surroundings {
        let reach = self.reach.min(PADDING);
        let around = line >> (2 * (place + PADDING - reach));
        let half = (1 << (2 * reach)) - 1;
        let kind =
            |side: usize, cells: u64| self.kinds[side][(cells & half) as usize % HALVES].into();
        // The cell's own two bits lie between the halves.
        Surroundings::new(kind(1, around >> (2 * reach + 2)), kind(0, around))
    }

    /// X's shape in the low nibble, and O's in the high one.
    #[inline(always)]
    pub fn shapes_in(&self, around: Surroundings) -> u8 {
        self.shapes[around.index()]
    }

    /// X's shape in the low half of the word and O's in the high half; and the surroundings, which
    /// say nothing if the reach is too long for the tables.
    #[inline(always)]
    pub fn at(&self, line: u64, place: usize) -> (u32, Surroundings) {
        let around = self.surroundings(line, place);
        let pair = if self.reach <= PADDING {
            self.shapes_in(around)
        } else {
            self.work_out(line, place)
        };
        // The product holds the pair at bits 0 and 12, which puts O's nibble at bit 16.
        ((u32::from(pair) * 0x1001) & 0xf000f, around)
    }

    #[inline(never)]
    fn work_out(&self, line: u64, place: usize) -> u8 {
        let usable_by =
            |side: usize| every_other_bit(line >> (2 * PADDING + side)) << Ruleset::MAX_SIDE;
        let usable = [usable_by(0), usable_by(1)];
        let centre = place + Ruleset::MAX_SIDE;
        let shape = |side: usize| {
            Shape::classify(
                usable[side] & !usable[1 - side] | 1 << centre,
                usable[side],
                centre,
                self.rules,
                side,
            ) as u8
        };
        shape(0) | shape(1) << 4
    }
}

/// Bits 0, 2, 4 and so on. Each step closes half of the gaps.
pub fn every_other_bit(mut bits: u64) -> u64 {
    bits &= 0x5555_5555_5555_5555;
    bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
    bits = (bits | bits >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits >> 4) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits >> 8) & 0x0000_ffff_0000_ffff;
    (bits | bits >> 16) & 0xffff_ffff
}

/// What a mark on a cell would threaten, over all four lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    DoubleThree,
    Four,
    /// A four that also builds on another line.
    FourPlus,
    FourThree,
    /// An open four or two fours: two ways to win next move.
    Fork,
    Five,
}

impl Threat {
    pub const COUNT: usize = 7;

    pub fn of(mut shapes: [Shape; 4]) -> Self {
        use Shape::*;
        shapes.sort_unstable();
        match (shapes[3], shapes[2]) {
            (Five, _) => Self::Five,
            (OpenFour, _) | (Four, Four) => Self::Fork,
            (Four, OpenThree | WideThree) => Self::FourThree,
            (Four, second) if second >= OpenTwo => Self::FourPlus,
            (Four, _) => Self::Four,
            (_, OpenThree | WideThree) => Self::DoubleThree,
            _ => Self::None,
        }
    }
}
