//! The course's promise: its rules are enough never to lose.

use super::*;
use crate::rules::{Mark, Position, Ruleset};

/// Counts the games in which the pupil takes any move that the rules allow and the other side any
/// move at all, and of those the games that the pupil loses.
fn games_and_losses(position: &Position, pupil: Mark) -> (u32, u32) {
    if let Some(outcome) = position.outcome() {
        return (1, (outcome == Outcome::Win(pupil.other())).into());
    }
    let moves = if position.to_move() == pupil {
        Rule::first(position).unwrap().1
    } else {
        position.legal_moves().collect()
    };
    let counts = moves
        .iter()
        .map(|&cell| games_and_losses(&position.after(cell), pupil));
    counts.fold((0, 0), |sum, count| (sum.0 + count.0, sum.1 + count.1))
}

#[test]
fn a_player_who_follows_the_rules_never_loses() {
    for pupil in [Mark::X, Mark::O] {
        let (games, losses) = games_and_losses(&Position::new(Ruleset::CLASSIC), pupil);
        assert!(games > 100 && losses == 0, "{pupil}: {losses} of {games}");
    }
}

#[test]
fn each_rule_is_stated_by_a_step_whose_answer_it_gives() {
    let mut stated = Vec::new();
    for &(topic, _) in Topic::ALL {
        for (step, rule) in (0..topic.steps()).filter_map(|step| Some((step, topic.rule(step)?))) {
            let puzzle = topic.puzzle(step);
            let (first, moves) = puzzle.rule().unwrap();
            // The corner trap is sprung by a block that is also a fork.
            assert!(
                first == rule || (topic, step) == (Topic::OppositeCorners, 0),
                "{topic:?} {step}"
            );
            for cell in moves {
                let response = respond(&puzzle, cell, &mut Engine::default());
                assert!(
                    !matches!(response, Response::Refuted(_)),
                    "{topic:?} {step} {cell}"
                );
            }
            stated.push(rule);
        }
    }
    stated.dedup();
    assert!(Rule::ALL.iter().all(|rule| stated.contains(rule)));
    let card: Vec<String> = Text::default().rule_card().collect();
    assert_eq!(card.len(), Rule::ALL.len());
    for (line, word) in card.iter().zip([
        "1. Win",
        "2. Block",
        "centre",
        "Make a fork",
        "trap",
        "Stop a fork",
        "7. Take a corner",
    ]) {
        assert!(line.contains(word), "{line}");
    }
}

#[test]
fn the_last_classic_lesson_meets_every_kind_of_opening() {
    let openings: Vec<usize> = (1..Topic::NeverLose.steps())
        .map(|step| {
            let puzzle = Topic::NeverLose.puzzle(step);
            puzzle
                .lines_through(Setup::of(&puzzle.position).marks[0].0)
                .len()
        })
        .collect();
    assert_eq!(openings, [4, 3, 2]);
}

#[test]
fn the_lesson_on_sending_names_the_board_that_o_needs() {
    let position = Topic::Sending.puzzle(0).position;
    let mut boards = Vec::new();
    for cell in position.legal_moves() {
        boards.extend(
            position
                .after(cell)
                .winning_moves()
                .map(|win| crate::rules::Spot::of(win).board),
        );
    }
    boards.dedup();
    assert_eq!(boards, [8]);
    assert!(
        Text::default()
            .teaching(Topic::Sending, 0)
            .contains("the bottom right board")
    );
}
