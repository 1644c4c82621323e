//! The table of daily puzzles.

use std::collections::HashMap;

use super::super::daily::{DAYS, Daily, FIRST_DAY, number};
use super::super::practice::is_posed;
use super::*;

#[test]
fn no_daily_returns_within_a_year_and_a_day_has_three_games() {
    let mut last_seen = HashMap::new();
    for (index, day) in FIRST_DAY.iter_days().take(7 * 366).enumerate() {
        assert_eq!(number(day), Some(index + 1));
        let puzzles: Vec<Puzzle> = Daily::all_of(day).map(Daily::puzzle).collect();
        let [a, b, c] = [0, 1, 2].map(|slot| puzzles[slot].position.kind());
        assert!(a != b && b != c && a != c, "{day}");
        for puzzle in puzzles {
            // The key is shared by a position's turned and mirrored copies.
            let last = last_seen.insert(puzzle.key(), index);
            assert!(last.is_none_or(|last| index - last > 366), "{day}");
        }
    }
}

#[test]
fn every_daily_is_proved_again() {
    for daily in FIRST_DAY.iter_days().take(DAYS).flat_map(Daily::all_of) {
        let (puzzle, budget) = (daily.puzzle(), Budget::new(Limit::None));
        let engine = &mut Engine::default();
        match puzzle.task {
            Task::WinIn(moves) => {
                assert!(moves > 1, "{daily:?}");
                assert_eq!(
                    is_posed(&puzzle, moves, engine, &budget),
                    Some(true),
                    "{daily:?}"
                );
            }
            _ => assert!(puzzle.solution(engine, &budget).is_some(), "{daily:?}"),
        }
    }
}
