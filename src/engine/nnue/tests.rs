use super::parameters::*;
use super::patterns::{INPUTS, View};
use super::*;
use crate::engine::board::weights::nearness;
use crate::engine::board::{Board, Evaluator};
use crate::engine::pick;
use crate::engine::score::{POLICY_SCALE, SCALE};
use crate::rules::{Cell, Mark, Position};
use crate::testing::{self, board};

const ZERO: Row = [0.0; LANES];

fn sum(rows: impl IntoIterator<Item = Row>) -> Row {
    let add = |a: Row, b: Row| std::array::from_fn(|lane| a[lane] + b[lane]);
    rows.into_iter().fold(ZERO, add)
}

fn times(a: Row, b: Row) -> Row {
    std::array::from_fn(|lane| a[lane] * b[lane])
}

fn squared(row: Row, factor: f32) -> Row {
    row.map(|value| (value * factor).clamp(0.0, 1.0).powi(2))
}

/// The network as its description has it: in floating point, from the stones, and with no tables.
struct Naive<'a> {
    sets: &'a [Parameters],
    position: &'a Position,
    /// Only for the shapes and the threats, which have their own tests.
    board: &'a Board<'a>,
}

/// A pattern's features, line gate, region, policy and policy gate.
type Vectors = [Row; 5];

impl Naive<'_> {
    fn view(&self, cell: Cell, direction: usize, mark: Mark) -> View {
        let rules = self.position.rules();
        let of = |mark: Mark| {
            let [a, b] = [-1, 1].map(|way| {
                let cells =
                    (1..=4).map_while(|steps| rules.grid().step(cell, direction, way * steps));
                let marks = cells.map(|cell| self.position.mark_at(cell));
                let usable: Vec<_> = marks.take_while(|&at| at != Some(mark.other())).collect();
                let code = usable
                    .iter()
                    .rev()
                    .fold(1, |code, at| 2 * code + usize::from(at.is_some()));
                16 + code
            });
            let shape = self
                .board
                .shape(mark as usize, rules.index(cell), direction);
            [shape as usize, a, b]
        };
        let other = of(mark.other()).map(|input| input + INPUTS / 2);
        [of(mark), other].as_flattened().try_into().unwrap()
    }

    fn vectors(&self, cell: Cell, direction: usize) -> Vectors {
        let mover = self.position.to_move();
        let [own, other] = [mover, mover.other()].map(|mark| {
            let set = &self.sets[mark as usize % self.sets.len()];
            Mapped::new(&set.map(self.view(cell, direction, mark)).1)
        });
        let [_, a, b, _, c, d] = self.view(cell, direction, mover);
        let halves = [a - 16, b - 16, c - 64, d - 64];
        let weight = [f32::from(!halves.iter().all(|half| half.is_power_of_two())); LANES];
        let join = |own, other| Row::try_from([own, other].as_flattened()).unwrap();
        [
            times(join(own.features, other.features), weight),
            join(own.line_gate, other.line_gate),
            times(join(own.region, other.region), weight),
            own.policy,
            own.policy_gate,
        ]
    }

    /// The value and each empty cell's policy, in logits.
    fn judge(&self, recent: [Cell; 2]) -> (f32, Vec<f32>) {
        let (position, grid) = (self.position, self.position.rules().grid());
        let set = &self.sets[position.to_move() as usize % self.sets.len()];
        let empty = grid
            .cells()
            .filter(|&cell| position.mark_at(cell).is_none());
        let cells: Vec<(Cell, [Vectors; 4])> = empty
            .map(|cell| (cell, [0, 1, 2, 3].map(|way| self.vectors(cell, way))))
            .collect();
        let part = |ways: &[Vectors; 4], part: usize| sum(ways.map(|vectors| vectors[part]));
        let line = |through: Cell, way: usize| {
            let line: Vec<_> = (-20..20)
                .filter_map(|steps| grid.step(through, way, steps))
                .collect();
            let on_it = cells.iter().filter(|(cell, _)| line.contains(cell));
            sum(on_it.map(|(_, ways)| times(part(ways, 0), ways[way][1])))
        };
        let area = |middle: Cell, reach: usize| {
            let is_near = |a: usize, b: usize| (a / 3).abs_diff(b / 3) <= reach;
            let inside = cells.iter().filter(|(cell, _)| {
                is_near(cell.row(), middle.row()) && is_near(cell.col(), middle.col())
            });
            sum(inside.flat_map(|(_, ways)| [squared(part(ways, 0), 1.0), part(ways, 2)]))
        };
        let corners = || {
            grid.cells()
                .filter(|cell| cell.row() % 3 == 0 && cell.col() % 3 == 0)
        };
        let starts = |way| {
            grid.cells()
                .filter(move |&cell| grid.step(cell, way, -1).is_none())
        };
        let lines: Vec<Row> = (0..4)
            .flat_map(|way| starts(way).map(move |start| line(start, way)))
            .collect();
        let totals = [
            sum(corners().map(|corner| times(area(corner, 0), [0.25; LANES]))),
            sum(corners().map(|corner| squared(area(corner, 0), 0.5))),
            sum(corners().map(|corner| squared(area(corner, 1), 0.125))),
            sum(lines.iter().map(|&line| squared(line, 1.0))),
            sum(lines.iter().map(|&line| squared(line, -1.0))),
        ];
        let threats = (0..THREATS).map(|bit| f32::from(self.board.threats_present() >> bit & 1));
        let totals = totals
            .into_iter()
            .flatten()
            .map(|total| total * TOTAL_WEIGHT);
        let layer = |rows: &[Row], inputs: Vec<f32>| {
            let weighed = rows.iter().zip(inputs.into_iter().chain([1.0]));
            sum(weighed.map(|(&row, input)| times(row, [input; LANES])))
        };
        let hidden = relu(layer(&set.hidden, totals.chain(threats).collect()));
        let weights = layer(&set.policy, hidden.into());
        let policy = |(cell, ways): &(Cell, [Vectors; 4])| {
            let window = times(times(area(*cell, 1), [0.125; LANES]), set.window);
            let along = sum((0..4).map(|way| times(line(*cell, way), ways[way][4])));
            let lanes = sum([window, along, part(ways, 3)]).map(|lane| lane.max(0.0));
            let kind = |from: Cell| {
                nearness(
                    from.row().abs_diff(cell.row()),
                    from.col().abs_diff(cell.col()),
                )
            };
            POLICY_WEIGHT * times(lanes, weights).iter().sum::<f32>()
                + set.nearness[0][kind(recent[0])]
                + set.nearness[1][kind(recent[1])]
        };
        (
            times(hidden, set.output).iter().sum(),
            cells.iter().map(policy).collect(),
        )
    }
}

/// The value and each empty cell's policy.
fn scores(board: &mut Board) -> (i32, Vec<i32>) {
    let mut scored = Vec::new();
    board.policies(board.empty(), &mut scored);
    (
        board.evaluate(),
        scored.iter().map(|scored| scored.unpack().1).collect(),
    )
}

fn all_rules() -> [Ruleset; 5] {
    [
        Ruleset::GOMOKU,
        Ruleset::RENJU,
        Ruleset::GOMOKU.with_exact(true),
        board(20, 20, 5),
        board(9, 13, 5),
    ]
}

#[test]
fn the_running_sums_agree_with_a_naive_network_and_between_processors() {
    let mut rng = testing::rng(1);
    let (mut of_values, mut of_policies) = (Vec::new(), Vec::new());
    for rules in all_rules() {
        let sets = Parameters::read(shipped_file(rules));
        let evaluator = Evaluator::shipped(rules);
        let mut position = Position::new(rules);
        let [mut best, mut plainest] = [(); 2].map(|()| Board::new(&evaluator, &position));
        plainest.accumulator.as_mut().unwrap().vectors = Level::baseline();
        #[cfg(target_arch = "aarch64")]
        assert!(
            best.accumulator
                .as_ref()
                .unwrap()
                .vectors
                .as_neon()
                .is_some()
        );
        let mut moves = Vec::new();
        while moves.len() < 30 && position.outcome().is_none() {
            // Some moves pass unjudged, so that the sums have several to catch up with.
            if let ([.., earlier, last], 0) = (&moves[..], moves.len() % 3) {
                let (value, policies) = scores(&mut best);
                assert_eq!((value, policies.clone()), scores(&mut plainest));
                let naive = Naive {
                    sets: &sets,
                    position: &position,
                    board: &best,
                };
                let (true_value, true_policies) = naive.judge([*last, *earlier]);
                of_values.push((value as f32 / SCALE as f32 - true_value).abs());
                let error =
                    |(score, logit): (i32, f32)| (score as f32 / POLICY_SCALE as f32 - logit).abs();
                of_policies.extend(policies.into_iter().zip(true_policies).map(error));
            }
            let cell = pick(&crate::ai::line::levels::medium(&position), &mut rng).unwrap();
            position = position.after(cell);
            moves.push(cell);
            best.play(rules.index(cell));
            plainest.play(rules.index(cell));
        }
    }
    // The policy is kept in fewer bits.
    for (errors, bound) in [(of_values, 0.05), (of_policies, 0.15)] {
        let mean = errors.iter().sum::<f32>() / errors.len() as f32;
        let worst = errors.iter().copied().fold(0.0, f32::max);
        assert!(
            errors.len() > 25 && mean < bound && worst < 6.0 * bound,
            "{mean} {worst}"
        );
    }
}

#[test]
fn the_sums_do_not_depend_on_the_way_to_a_position() {
    let mut rng = testing::rng(2);
    for rules in all_rules() {
        let evaluator = Evaluator::shipped(rules);
        let mut path = vec![Position::new(rules)];
        let mut board = Board::new(&evaluator, &path[0]);
        for _ in 0..600 {
            let position = path.last().unwrap();
            match pick(&[0, 1, 2, 3, 4], &mut rng).unwrap() {
                0 => assert_eq!(
                    board.evaluate(),
                    Board::new(&evaluator, position).evaluate()
                ),
                1 => {
                    board.null_move();
                    board.evaluate();
                    board.null_move();
                }
                choice if path.len() > 1 && (choice == 2 || position.outcome().is_some()) => {
                    board.undo();
                    path.pop();
                }
                _ => {
                    let cell = testing::random_move(position, &mut rng);
                    board.play(rules.index(cell));
                    path.push(position.after(cell));
                }
            }
        }
    }
}

#[test]
fn the_codebook_is_the_same_on_every_processor() {
    let patterns = Patterns::new(&Layout::new(Ruleset::RENJU).shapes).all;
    let sets = Parameters::read(shipped_file(Ruleset::RENJU));
    let [best, plainest] = [Level::new(), Level::baseline()]
        .map(|vectors| Codebook::new(vectors, &patterns, [&sets[0], &sets[1]]));
    assert!(best == plainest);
}
