mod journey;

use super::*;
use crate::engine::{Engine, Stop, Strength};
use crate::game::Seats;
use crate::rules::{GameKind, Mark};
use crate::store::{MarkChoice, Request, Tally};
use crate::testing::{cell, cells, game};

const AGAINST_HARD: Seats = Seats::Computer {
    human: Mark::X,
    strength: Strength::HARD,
};

fn carrying_on(game: crate::game::Game) -> Playing {
    let mut playing = Playing::new(vec![game], Standing::default(), 0);
    playing.warns_of_help = false;
    playing
}

fn play(playing: &mut Playing, moves: &str) {
    for cell in cells(moves) {
        playing.act(PlayerAction::Place(cell)).unwrap();
        if let Some(job @ Job::Move { .. }) = playing.wanted() {
            job.run(&mut Engine::default(), Stop::default(), &mut |reply| {
                playing.receive(reply)
            });
            playing.play_reply().unwrap();
        }
    }
}

#[test]
fn a_game_counts_once_by_its_first_result() {
    let mut playing = carrying_on(game(AGAINST_HARD, ""));
    play(&mut playing, "a1 c3 a3 b3");
    playing.act(PlayerAction::Undo).unwrap();
    playing.redo().unwrap();
    playing.act(PlayerAction::Undo).unwrap();
    play(&mut playing, "b1");
    assert!(playing.game().is_over());
    assert_eq!(
        playing.score(),
        Tally {
            wins: 1,
            draws: 0,
            losses: 0
        }
    );
    let counts = |request: &Request| matches!(request, Request::Save(game) if game.is_over() && game.scoring.counts());
    assert_eq!(
        playing.take_requests().into_iter().filter(counts).count(),
        1
    );
}

#[test]
fn no_move_is_queued_on_the_computers_turn_and_undo_withdraws_the_request() {
    let mut playing = carrying_on(game(AGAINST_HARD, ""));
    playing.act(PlayerAction::Place(cell("a1"))).unwrap();
    assert_eq!(
        playing.act(PlayerAction::Place(cell("a2"))),
        Err(Refusal::NotYourTurn)
    );
    playing.receive(Reply::Move(ComputerAction::Moves(cell("b2"))));
    playing.act(PlayerAction::Undo).unwrap();
    assert_eq!((playing.wanted(), playing.play_reply()), (None, None));
}

#[test]
fn the_lowest_level_is_one_at_which_the_computer_moved() {
    let mut playing = carrying_on(game(AGAINST_HARD, ""));
    play(&mut playing, "a1");
    playing.set_strength(Strength::EASY);
    playing.set_strength(Strength::MASTER);
    play(&mut playing, "c3");
    assert_eq!(playing.game().scoring.lowest_strength, Some(Strength::HARD));
}

#[test]
fn a_review_opens_on_the_mistake_and_plays_on_from_before_it() {
    let mut reviewing = Reviewing::new(&game(
        Seats::Computer {
            human: Mark::O,
            strength: Strength::HARD,
        },
        "a1 b2 c3 c1 a3 a2 b3",
    ));
    reviewing
        .wanted()
        .unwrap()
        .run(&mut Engine::default(), Stop::default(), &mut |reply| {
            reviewing.receive(reply)
        });
    assert_eq!((reviewing.step(), reviewing.wanted()), (4, None));
    assert_eq!(reviewing.play_on().played(), cells("a1 b2 c3"));
    reviewing.step_by(-2);
    assert_eq!(reviewing.play_on().played(), cells("a1 b2"));
    assert!(!reviewing.play_on().scoring.counts());
}

#[test]
fn a_review_is_help_before_the_end_of_a_game_but_not_after() {
    for (moves, is_help) in [("a1 b2", true), ("a1 b1 a2 b2 a3", false)] {
        let mut playing = carrying_on(game(AGAINST_HARD, moves));
        playing.review();
        assert_eq!(playing.game().scoring.used_hints, is_help);
    }
}

#[test]
fn only_a_long_unfinished_game_is_restarted_after_a_question() {
    let mut long = crate::game::Game::new(GameKind::GOMOKU, Seats::TwoPlayers);
    for cell in cells("a1 b1 c1 d1 e1 f1 g1 h1 i1") {
        long.play(cell).unwrap();
    }
    assert_eq!(
        carrying_on(long.clone()).start(Start::Again(MarkChoice::X)),
        Ok(())
    );
    long.play(cell("j1")).unwrap();
    let mut playing = carrying_on(long);
    let question = playing.start(Start::Again(MarkChoice::X)).unwrap_err();
    assert_eq!(playing.game().played().len(), 10);
    playing.confirm(question);
    assert_eq!(playing.game().played(), []);
}

#[test]
fn the_hint_and_the_values_agree_on_the_quickest_win_whichever_finds_it() {
    use crate::coach::{Evaluation, Hint};
    use crate::engine::Value;
    let quick = (cell("a3"), Evaluation::decided(Value::Win, 2));
    let slow = (cell("b1"), Evaluation::decided(Value::Win, 4));
    for (hinted, valued) in [(quick, slow), (slow, quick)] {
        let mut playing = carrying_on(game(AGAINST_HARD, "a1 b2 c3 c1"));
        playing.toggle_values().unwrap();
        playing.receive(Reply::Values(vec![valued]));
        playing.ask_for_hint().unwrap();
        playing.receive(Reply::Hint(Hint::new(
            playing.game().position(),
            hinted.0,
            hinted.1,
        )));
        let hint = playing.hint().unwrap();
        assert_eq!(
            ((hint.cell, hint.evaluation), playing.values().unwrap()[0]),
            (quick, quick)
        );
    }
}
