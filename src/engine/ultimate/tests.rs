use super::nnue::{HIDDEN, Network, board_features, inputs};
use super::*;
use crate::engine::{Budget, Limit, pick};
use crate::rules::Mark;
use crate::testing;

#[test]
fn the_hidden_layer_follows_the_position_and_is_the_sum_of_its_inputs() {
    let network = Network::trained();
    let bytes = include_bytes!("../../../assets/ultimate.bin");
    let weight =
        |input: usize, unit: usize| i16::from_le_bytes(bytes.as_chunks().0[input * HIDDEN + unit]);
    let mut rng = testing::rng(1);
    for _ in 0..20 {
        let mut position = Ultimate::START;
        let mut hidden = [[0; HIDDEN]; 2];
        while let Some(spot) = pick(&position.spots().collect::<Vec<_>>(), &mut rng) {
            let own = &hidden[position.to_move() as usize];
            let unit = |unit| {
                let sum: i16 = inputs(&position).map(|input| weight(input, unit)).sum();
                let output = weight(nnue::INPUTS + nnue::output_bucket(&position), unit);
                (f64::from(sum) / 255.0).clamp(0.0, 1.0).powi(2) * f64::from(output) / 64.0
            };
            let expected = 200.0 * (0..HIDDEN).map(unit).sum::<f64>();
            assert!((f64::from(network.evaluate(&position, own)) - expected).abs() < 1.1);
            let next = position.after(spot);
            let board = spot.board.into();
            for viewer in [Mark::X, Mark::O] {
                let change = [
                    board_features(&position, board),
                    board_features(&next, board),
                ];
                network.update(&mut hidden[viewer as usize], board, change, viewer);
            }
            position = next;
        }
    }
}

#[test]
fn a_stopped_search_still_scores_a_legal_move() {
    let budget = Budget::new(Limit::None).with_threads(2);
    budget.stop.raise();
    let result =
        Searcher::default().search(&Ultimate::START, crate::engine::search::Goal::BEST, &budget);
    assert_eq!((result.depth, result.lines.len()), (1, 1));
    assert!(result.lines[0].1.abs() < 1000);
}
