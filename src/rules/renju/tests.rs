//! Renju's rule, against a checker that works on the letters of a line.

use rand::RngExt;

use crate::rules::*;
use crate::testing::{self, cell, cells, position};

type Grid = [[u8; 15]; 15];

/// The cells of the whole line through a cell.
fn line(row: usize, col: usize, direction: usize) -> Vec<(usize, usize)> {
    let cells = (-14..=14).filter_map(|steps| {
        Ruleset::RENJU
            .grid()
            .step(Cell::at(row, col), direction, steps)
    });
    cells.map(|cell| (cell.row(), cell.col())).collect()
}

/// The unbroken run of X through a place on a line.
fn run(grid: &Grid, line: &[(usize, usize)], at: usize) -> std::ops::Range<usize> {
    let is_x = |&place: &usize| grid[line[place].0][line[place].1] == b'X';
    at - (0..at).rev().take_while(is_x).count()..at + (at..line.len()).take_while(is_x).count()
}

fn with_x(grid: &Grid, (row, col): (usize, usize)) -> Grid {
    let mut grid = *grid;
    grid[row][col] = b'X';
    grid
}

fn free_places<'a>(
    grid: &'a Grid,
    line: &'a [(usize, usize)],
    at: usize,
) -> impl Iterator<Item = usize> + 'a {
    (at.saturating_sub(4)..line.len().min(at + 5))
        .filter(|&place| grid[line[place].0][line[place].1] == b'.')
}

/// The places at which one more X makes exactly five through `at`.
fn fives(grid: &Grid, line: &[(usize, usize)], at: usize) -> Vec<usize> {
    free_places(grid, line, at)
        .filter(|&place| run(&with_x(grid, line[place]), line, at).len() == 5)
        .collect()
}

fn is_straight_four(fives: &[usize]) -> bool {
    matches!(fives, [first, second] if second - first == 5)
}

/// An error for a move that makes five.
fn naive(grid: &Grid, (row, col): (usize, usize)) -> Result<Option<Foul>, ()> {
    let grid = with_x(grid, (row, col));
    let lines = [0, 1, 2, 3].map(|direction| {
        let line = line(row, col, direction);
        (
            line.iter().position(|&cell| cell == (row, col)).unwrap(),
            line,
        )
    });
    let runs = lines
        .each_ref()
        .map(|(at, line)| run(&grid, line, *at).len());
    if runs.contains(&5) {
        return Err(());
    }
    if runs.iter().any(|&run| run > 5) {
        return Ok(Some(Foul::Overline));
    }
    let (mut fours, mut threes) = (0, Vec::new());
    for (at, line) in &lines {
        let ways = fives(&grid, line, *at);
        fours += ways.len() - usize::from(is_straight_four(&ways));
        let opens = |&place: &usize| {
            ways.is_empty() && is_straight_four(&fives(&with_x(&grid, line[place]), line, *at))
        };
        let open_four_cells: Vec<_> = free_places(&grid, line, *at)
            .filter(opens)
            .map(|place| line[place])
            .collect();
        threes.extend((!open_four_cells.is_empty()).then_some(open_four_cells));
    }
    let is_real = |open_four_cells: &&Vec<_>| {
        open_four_cells
            .iter()
            .any(|&opening| naive(&grid, opening) == Ok(None))
    };
    Ok(if fours > 1 {
        Some(Foul::DoubleFour)
    } else {
        (threes.len() > 1 && threes.iter().filter(is_real).count() > 1).then_some(Foul::DoubleThree)
    })
}

#[test]
fn forbidden_cells_agree_with_a_naive_checker_and_with_the_searchs_board() {
    use crate::engine::board::{Board, Evaluator};

    let mut rng = testing::rng(4);
    let model = Evaluator::shipped(Ruleset::RENJU);
    let mut seen = [0; 3];
    for _ in 0..1200 {
        let (top, left) = (rng.random_range(0..7), rng.random_range(0..7));
        let mut grid = [[b'.'; 15]; 15];
        let mut marks = Vec::new();
        for cell in (0..81).map(|index| Cell::at(top + index / 9, left + index % 9)) {
            let mark = match rng.random_range(0..100) {
                0..27 => Mark::X,
                27..35 => Mark::O,
                _ => continue,
            };
            grid[cell.row()][cell.col()] = b"XO"[mark as usize];
            marks.push((cell, mark));
        }
        let Ok(position) = Position::set_up(Ruleset::RENJU, &marks, Mark::X) else {
            continue;
        };
        let board = Board::new(&model, &position);
        for cell in position
            .free_cells()
            .filter(|&cell| marks.iter().any(|(mark, _)| mark.distance(cell) <= 2))
        {
            let foul = naive(&grid, (cell.row(), cell.col())).unwrap_or(None);
            assert_eq!(position.foul_at(cell, Mark::X), foul, "{cell} in {marks:?}");
            assert_eq!(
                board.is_forbidden(0, Ruleset::RENJU.index(cell)),
                foul.is_some(),
                "{cell} in {marks:?}"
            );
            if let Some(foul) = foul {
                seen[foul as usize] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 200), "{seen:?}");
}

#[test]
fn each_clause_of_the_rule_holds() {
    use Foul::*;
    for (x, o, played, foul) in [
        ("f8 g8 h6 h7", "", "h8", Some(DoubleThree)),
        ("f8 g8 h6 h7", "e8", "h8", None),
        // The three could become a four only between two marks of O.
        ("f8 g8 h6 h7", "d8 j8", "h8", None),
        ("e8 g8 i8 k8", "", "h8", Some(DoubleFour)),
        ("d8 e8 g8 j8 k8", "", "h8", Some(DoubleFour)),
        ("d8 e8 f8 j8 k8 l8", "", "h8", Some(DoubleFour)),
        ("e8 f8 g8 h6 h7", "", "h8", None),
        ("e8 f8 g8 i8 j8", "", "h8", Some(Overline)),
        ("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", "h8", None),
    ] {
        let marks = |names, mark| cells(names).into_iter().map(move |cell| (cell, mark));
        let marks: Vec<_> = marks(x, Mark::X).chain(marks(o, Mark::O)).collect();
        let position = Position::set_up(Ruleset::RENJU, &marks, Mark::X).unwrap();
        assert_eq!(
            position.foul_at(cell(played), Mark::X),
            foul,
            "{x} against {o}"
        );
    }
}

#[test]
fn o_wins_with_six_and_x_loses_by_a_recorded_foul() {
    let six = position(Ruleset::RENJU, "a1 e8 c1 f8 e1 g8 g1 i8 i1 j8 k1 h8");
    assert_eq!(six.outcome(), Some(Outcome::Win(Mark::O)));
    let mut state = State::Line(position(Ruleset::RENJU, "f8 a1 g8 c1 h6 e1 h7 g1"));
    assert_eq!(state.forbidden_cells().collect::<Vec<_>>(), cells("h8"));
    assert_eq!(
        state.play(cell("h8")),
        Err(IllegalMove::Forbidden(cell("h8"), Foul::DoubleThree))
    );
    assert_eq!(state.outcome(), None);
    state.follow(cell("h8").into()).unwrap();
    assert_eq!(state.outcome(), Some(Outcome::Win(Mark::O)));
}
