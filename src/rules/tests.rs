use std::collections::{HashMap, HashSet};

use super::notation::{TypedMoveError, typed_move};
use super::*;
use crate::testing::{self, board, cell, position};

/// Finds the winner by reading every row, column and diagonal as text.
fn naive_winner(position: &Position) -> Option<Mark> {
    let rules = position.rules();
    let mut lines: HashMap<(u8, usize), String> = HashMap::new();
    for cell in rules.cells() {
        let row = cell.row();
        let col = cell.col();
        for line in [(0, row), (1, col), (2, row + col), (3, 20 + row - col)] {
            *lines.entry(line).or_default() += position.mark_at(cell).map_or(".", Mark::id);
        }
    }
    [Mark::X, Mark::O].into_iter().find(|mark| {
        let mut runs = lines
            .values()
            .flat_map(|line| line.split(|c| !mark.id().contains(c)));
        runs.any(|run| run.len() == rules.win() || (run.len() > rules.win() && !rules.is_exact()))
    })
}

#[test]
fn random_games_end_exactly_when_a_naive_reader_sees_a_line() {
    let mut rng = testing::rng(1);
    for (rows, cols, win) in [
        (3, 7, 3),
        (7, 3, 5),
        (4, 9, 4),
        (6, 5, 3),
        (20, 3, 4),
        (9, 9, 5),
    ] {
        for game in 0..40 {
            let rules = board(rows, cols, win).with_exact(game % 2 == 0);
            let mut position = Position::new(rules);
            while position.outcome().is_none() {
                position = position.after(testing::random_move(&position, &mut rng));
                let full = (position.empty_count() == 0).then_some(Outcome::Draw);
                assert_eq!(
                    position.outcome(),
                    naive_winner(&position).map(Outcome::Win).or(full)
                );
            }
            assert_eq!(
                Position::from_marks(rules, position.marks()).as_ref(),
                Ok(&position)
            );
            assert_eq!(
                position.winning_lines().is_empty(),
                position.outcome() == Some(Outcome::Draw)
            );
        }
    }
}

fn tally(outcome: Outcome) -> [u32; 3] {
    [Outcome::Win(Mark::X), Outcome::Win(Mark::O), Outcome::Draw]
        .map(|each| u32::from(each == outcome))
}

fn add(a: [u32; 3], b: [u32; 3]) -> [u32; 3] {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[test]
fn classic_positions_match_the_published_counts() {
    let rules = Ruleset::CLASSIC;
    let all = testing::all_positions(rules);
    assert_eq!(all.len(), 5478);
    assert_eq!(
        all.iter()
            .filter_map(Position::outcome)
            .map(tally)
            .fold([0; 3], add),
        [626, 316, 16]
    );
    let image = |position: &Position, symmetry| -> Vec<_> {
        rules
            .cells()
            .map(|cell| position.mark_at(rules.grid().reflect(cell, symmetry)))
            .collect()
    };
    let classes: HashSet<_> = all
        .iter()
        .map(|position| (0..8).map(|s| image(position, s)).min())
        .collect();
    assert_eq!(classes.len(), 765);
}

#[test]
fn classic_games_match_the_published_counts() {
    fn games(position: &Position) -> [u32; 3] {
        match position.outcome() {
            Some(outcome) => tally(outcome),
            None => position
                .legal_moves()
                .map(|cell| games(&position.after(cell)))
                .fold([0; 3], add),
        }
    }
    assert_eq!(
        games(&Position::new(Ruleset::CLASSIC)),
        [131_184, 77_904, 46_080]
    );
}

#[test]
fn a_setup_is_accepted_exactly_when_play_can_reach_it() {
    let rules = Ruleset::CLASSIC;
    let setups = (0..3usize.pow(9)).filter_map(|code| {
        let digit = |cell| {
            [None, Some(Mark::X), Some(Mark::O)][code / 3usize.pow(rules.index(cell) as u32) % 3]
        };
        Position::from_marks(
            rules,
            rules.cells().filter_map(|cell| Some((cell, digit(cell)?))),
        )
        .ok()
    });
    assert_eq!(
        setups.collect::<HashSet<_>>(),
        testing::all_positions(rules).into_iter().collect()
    );
}

#[test]
fn an_illegal_move_names_its_cause_and_changes_nothing() {
    let mut game = position(board(3, 4, 3), "a1 d1");
    let before = game.clone();
    assert_eq!(game.play(cell("d1")), Err(MoveError::Taken(cell("d1"))));
    assert_eq!(game.play(cell("a4")), Err(MoveError::OffBoard(cell("a4"))));
    assert_eq!(game, before);
    assert_eq!(
        position(Ruleset::CLASSIC, "a1 b1 a2 b2 a3").play(cell("c3")),
        Err(MoveError::GameOver)
    );
}

#[test]
fn impossible_boards_are_refused() {
    assert_eq!(Ruleset::new(99, 3, 3), Err(RulesetError::Side(99)));
    assert_eq!(Ruleset::new(3, 2, 3), Err(RulesetError::Side(2)));
    assert_eq!(
        Ruleset::new(3, 4, 5),
        Err(RulesetError::WinLength { win: 5, longest: 4 })
    );
}

#[test]
fn moves_are_read_as_people_type_them() {
    for text in [
        "1 3",
        "1,3",
        "13",
        "C1",
        "c 1",
        "\t1\t3 \r\n",
        "1 , 3",
        "１，３",
        "１\u{3000}３",
        "Ｃ１",
        "1、3",
    ] {
        assert_eq!(
            typed_move(text, Ruleset::CLASSIC.grid()),
            Ok("c1".parse().unwrap()),
            "{text:?}"
        );
    }
    for text in ["", "c", "1", "1 2 3", "-1 2", "123", "井1", "cc1", "1c"] {
        assert_eq!(
            typed_move(text, Ruleset::CLASSIC.grid()),
            Err(TypedMoveError::NotAMove),
            "{text:?}"
        );
    }
    for text in ["0 1", "4 1", "d1", "a0", "1 99999999999999999999999"] {
        assert_eq!(
            typed_move(text, Ruleset::CLASSIC.grid()),
            Err(TypedMoveError::OffBoard),
            "{text:?}"
        );
    }
    assert_eq!(
        typed_move("22", board(3, 10, 3).grid()),
        Err(TypedMoveError::Ambiguous)
    );
    assert_eq!(
        typed_move("12 15", Ruleset::GOMOKU.grid()),
        Ok("o12".parse().unwrap())
    );
}
