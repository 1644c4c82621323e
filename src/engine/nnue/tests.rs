use fearless_simd::Level;

use super::parameters::{POOL_WEIGHT, THREATS, add, relu, scale};
use super::*;
use crate::engine::board::{Board, Evaluator, SLOTS};
use crate::rules::{Cell, DIRECTIONS, Position};
use crate::testing::{self, board};

/// The network as its description has it: in floating point, from nothing, one area at a time.
fn naive(
    parameters: &Parameters,
    rules: Ruleset,
    codes: &dyn Fn(Cell, usize) -> [u16; 2],
    threats: u16,
) -> f32 {
    let zero = [0.0; LANES];
    let region_row = |cell, reach| {
        let mut row = zero;
        for turn in 0..2 {
            for (code, sign) in codes(cell, turn).into_iter().zip([1.0, -1.0]) {
                for feature in cell_features(code) {
                    row = add(
                        row,
                        scale(
                            parameters.0[Parameters::region(turn, feature) + reach],
                            sign,
                        ),
                    );
                }
            }
        }
        row
    };
    let line_row = |cell, turn, direction: usize| {
        let [code, _] = codes(cell, turn);
        let counts = (0..4).any(|nibble| code >> (4 * nibble) & 15 >= 9);
        if !counts {
            return zero;
        }
        let features = line_features(code.rotate_right(4 * direction as u32));
        features
            .map(|feature| parameters.0[Parameters::line(turn, feature)])
            .fold(zero, add)
    };
    let mut pools: [Vec<WeightRow>; 4] = Default::default();
    for corner in rules
        .cells()
        .filter(|cell| cell.row() % 3 == 0 && cell.col() % 3 == 0)
    {
        for (reach, accumulator) in pools[..2].iter_mut().enumerate() {
            let is_near = |a: usize, b: usize| (a / 3).abs_diff(b / 3) <= reach;
            let cells = rules.cells().filter(|cell| {
                is_near(cell.row(), corner.row()) && is_near(cell.col(), corner.col())
            });
            accumulator.push(cells.map(|cell| region_row(cell, reach)).fold(zero, add));
        }
    }
    for direction in 0..DIRECTIONS.len() {
        for start in rules
            .cells()
            .filter(|&cell| rules.grid().step(cell, direction, -1).is_none())
        {
            for turn in 0..2 {
                let cells = (0..).map_while(|steps| rules.grid().step(start, direction, steps));
                pools[2 + turn].push(
                    cells
                        .map(|cell| line_row(cell, turn, direction))
                        .fold(zero, add),
                );
            }
        }
    }
    let squared = |sum: &WeightRow| sum.map(|value| POOL_WEIGHT * value.clamp(0.0, 1.0).powi(2));
    let totals = pools
        .iter()
        .flat_map(|accumulator| accumulator.iter().map(squared).fold(zero, add));
    let inputs = totals
        .chain((0..THREATS).map(|bit| f32::from(threats >> bit & 1)))
        .chain([1.0]);
    let weighed = inputs
        .enumerate()
        .map(|(input, value)| scale(parameters.0[Parameters::hidden(input)], value));
    let hidden = relu(weighed.fold(zero, add));
    hidden
        .into_iter()
        .zip(parameters.0[Parameters::OUTPUT])
        .map(|(value, weight)| value * weight)
        .sum()
}

#[test]
fn the_running_sums_agree_with_a_naive_network_and_between_processors() {
    let mut rng = testing::rng(1);
    let mut errors = Vec::new();
    for rules in [
        Ruleset::GOMOKU,
        Ruleset::RENJU,
        board(20, 20, 5),
        board(9, 13, 5),
    ] {
        let sets = Parameters::read(shipped_file(rules));
        let networks = Network::shipped(rules).unwrap();
        let evaluator = Evaluator::shipped(rules);
        let pools = Pools::new(rules);
        let mut position = Position::new(rules);
        let empty: [u32; SLOTS] = *Board::new(&evaluator, &position).shapes();
        let mut accumulator = [0, 1]
            .map(|side| [(); 2].map(|()| Accumulator::new(&networks[side], &pools, side, empty)));
        while position.move_count() < 30 && position.outcome().is_none() {
            let shapes = *Board::new(&evaluator, &position).shapes();
            let side = position.to_move() as usize;
            let threats = position.move_count() as u16 % 8;
            let [best, plainest] = &mut accumulator[side];
            plainest.vectors = Level::baseline();
            #[cfg(target_arch = "aarch64")]
            assert!(best.vectors.as_neon().is_some());
            let judged = best.evaluate(&shapes, threats);
            assert_eq!(judged, plainest.evaluate(&shapes, threats));
            let codes = |cell, turn: usize| {
                [shapes, empty].map(|all| (all[rules.index(cell)] >> (16 * (side ^ turn))) as u16)
            };
            errors.push((judged - naive(&sets[side % sets.len()], rules, &codes, threats)).abs());
            position = position.after(
                crate::engine::pick(&crate::ai::line::levels::medium(&position), &mut rng).unwrap(),
            );
        }
    }
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    assert!(
        errors.len() > 50 && mean < 0.04 && errors.iter().all(|&error| error < 0.25),
        "{errors:?}"
    );
}
