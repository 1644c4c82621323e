use super::*;
use crate::engine::Stop;
use crate::rules::Outcome;
use crate::testing::{Naive, winner_moves};

fn respond(puzzle: &Puzzle, cell: Cell, solver: &mut Solver) -> Response {
    puzzle
        .respond(cell, solver, &Budget::new(Limit::None))
        .unwrap()
}

#[test]
fn classic_puzzles_accept_exactly_the_moves_that_minimax_accepts() {
    let mut naive = Naive::default();
    let mut solver = Solver::default();
    for (number, seed) in (0..5).flat_map(|number| (0..30).map(move |seed| (number, seed))) {
        let puzzle = generate(number, seed, &Stop::default()).unwrap();
        let position = &puzzle.position;
        let mut right = 0;
        for cell in position.legal_moves() {
            let score = naive.move_score(position, cell);
            let correct = match puzzle.task {
                Task::WinIn(moves) => score > 0 && winner_moves(score) <= moves,
                Task::Save => score >= 0,
            };
            right += usize::from(correct);
            let response = respond(&puzzle, cell, &mut solver);
            assert_eq!(
                !matches!(response, Response::Refuted(_)),
                correct,
                "{cell} {puzzle:?}"
            );
            if let Response::Refuted(line) = response {
                let end = position.after(cell).after_all(&line);
                assert_eq!(
                    end.outcome() == Some(Outcome::Win(position.to_move().other())),
                    score < 0
                );
            }
        }
        match puzzle.task {
            Task::WinIn(moves) => {
                assert!(right > 0 && winner_moves(naive.score(position)) == moves)
            }
            Task::Save => assert_eq!(right, 1),
        }
    }
}

#[test]
fn every_rung_repeats_from_its_seed_and_can_be_played_to_the_end() {
    let mut solver = Solver::default();
    for number in 0..=generate::RUNGS {
        let mut puzzle = generate(number, 7, &Stop::default()).unwrap();
        assert_eq!(
            Some(&puzzle),
            generate(number, 7, &Stop::default()).as_ref()
        );
        loop {
            let found = crate::engine::standing::prove(
                &mut solver,
                &puzzle.position,
                &Budget::new(Limit::None),
            )
            .unwrap();
            match respond(&puzzle, found.best.unwrap(), &mut solver) {
                Response::Solved => break,
                Response::Continues(_, rest) => puzzle = *rest,
                Response::Refuted(_) => panic!("the solver's own move was refused in {puzzle:?}"),
            }
        }
    }
}
