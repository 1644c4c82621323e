//! What the coach says has happened is checked by trying every move, with the rules alone.

use std::collections::HashSet;

use crate::coach::puzzle::course::Topic;
use crate::coach::*;
use crate::engine::{Budget, Engine, Limit, Strength};
use crate::game::{Game, Seats};
use crate::rules::{Cell, GameKind, Mark, Outcome, Pattern, Setup, State};
use crate::testing::{all_states, cell, cells, rng};

/// The same marks, with the other side to move.
fn passed(state: &State) -> State {
    let setup = Setup::of(state);
    Setup {
        to_move: setup.to_move.other(),
        ..setup
    }
    .state()
    .unwrap()
}

fn wins(state: &State) -> Vec<Cell> {
    state.winning_moves().collect()
}

/// Whether the side to move can make two ways to win, among the cells next but one to a mark.
fn can_fork(state: &State) -> bool {
    let marks = Setup::of(state).marks;
    let is_near = |cell: &Cell| marks.iter().any(|(mark, _)| mark.distance(*cell) <= 2);
    state
        .legal_moves()
        .filter(is_near)
        .any(|cell| match state.after(cell) {
            State::Line(after) => after.winning_cells(state.to_move()).count() > 1,
            _ => false,
        })
}

fn check(before: &State, cell: Cell) -> Option<Tactic> {
    let (tactic, after) = (Tactic::of(before, cell)?, before.after(cell));
    let is_true = match tactic {
        Tactic::Blocks if before.kind() == GameKind::ThreeMarks => before
            .legal_moves()
            .all(|other| other == cell || wins(&before.after(other)).contains(&cell)),
        Tactic::Blocks => wins(&passed(before)) == [cell],
        Tactic::StopsFork | Tactic::StopsOpenThree => {
            can_fork(&passed(before)) && !can_fork(&after)
        }
        Tactic::Forks(Some(Pattern::FourThree)) => {
            matches!(wins(&passed(&after))[..], [block] if can_fork(&after.after(block)))
        }
        Tactic::Forks(Some(Pattern::DoubleThree)) => can_fork(&passed(&after)),
        Tactic::Forks(_) => wins(&passed(&after)).len() > 1,
        Tactic::WinsBoard(board) => {
            matches!(after, State::Ultimate(game) if game.winner(board) == Some(before.to_move()))
        }
    };
    let is_safe = matches!(tactic, Tactic::WinsBoard(_)) || wins(&after).is_empty();
    assert!(
        is_true && is_safe,
        "{tactic:?} of {cell} in {}",
        Setup::of(before)
    );
    Some(tactic)
}

fn careless_game(kind: GameKind, seed: u64) -> Game {
    let (mut game, mut rng, mut engine) = (
        Game::new(kind, Seats::TwoPlayers),
        rng(seed),
        Engine::default(),
    );
    let strength = if seed.is_multiple_of(3) {
        Strength::EASY
    } else {
        Strength::MEDIUM
    };
    while let Some(cell) = crate::ai::choose_move(
        &mut engine,
        game.position(),
        strength,
        &mut rng,
        &Budget::new(Limit::None),
    ) {
        game.play(cell).unwrap();
    }
    game
}

#[test]
fn every_deed_on_3x3_is_true_and_no_block_or_fork_goes_unnamed() {
    for state in all_states(GameKind::CLASSIC) {
        for cell in state.legal_moves() {
            let (tactic, after) = (check(&state, cell), state.after(cell));
            if after.outcome().is_none() && wins(&state).is_empty() && wins(&after).is_empty() {
                let forks = wins(&passed(&after)).len() > 1;
                assert_eq!(tactic == Some(Tactic::Forks(None)), forks);
                assert_eq!(
                    tactic == Some(Tactic::Blocks),
                    !forks && !wins(&passed(&state)).is_empty()
                );
            }
        }
    }
}

#[test]
fn every_deed_and_victory_of_careless_games_is_true() {
    let mut met = HashSet::new();
    for (kind, _) in GameKind::NAMED {
        for seed in 0..if kind.has_strengths() { 8 } else { 60 } {
            let game = careless_game(kind, seed);
            let moves = game.played();
            let at = |count: usize| game.start().after_all(&moves[..count]);
            let tactics = (0..moves.len()).filter_map(|index| check(&at(index), moves[index]));
            met.extend(tactics.map(|tactic| format!("{tactic:.4?}")[..5].to_owned()));
            let (Some(Outcome::Win(winner)), Some(victory)) = (game.outcome(), Victory::of(&game))
            else {
                continue;
            };
            met.insert(format!("{victory:?}")[..5].to_owned());
            let [last, reply] = [1, 2].map(|back| moves.len() - back);
            let is_true = match victory {
                Victory::Fork(cell, _) => {
                    let index = moves.iter().position(|&played| played == cell).unwrap();
                    game.mover(index) == winner
                        && matches!(check(&at(index), cell), Some(Tactic::Forks(_)))
                }
                Victory::Trap(_, block) => at(reply).check(block).is_err() && block == moves[last],
                Victory::Unblocked(cell) => cell == moves[last] && at(reply).check(cell).is_ok(),
                Victory::Cornered => at(last)
                    .legal_moves()
                    .all(|cell| at(last).after(cell).outcome() == game.outcome()),
                Victory::Freed(cell) => {
                    cell == moves[last] && at(reply).mark_at(cell) == Some(winner.other())
                }
                Victory::ThirdBoard(cell, board) => {
                    cell == moves[last] && usize::from(crate::rules::Spot::of(cell).board) == board
                }
            };
            assert!(is_true, "{victory:?} in {moves:?}");
        }
    }
    for name in [
        "Block", "Stops", "Forks", "WinsB", "Fork(", "Unblo", "Corne", "Freed", "Third",
    ] {
        assert!(met.contains(name), "{name} was never said");
    }
}

fn lost_by_x(kind: GameKind, moves: &str) -> Game {
    let mut game = Game::new(
        kind,
        Seats::Computer {
            human: Mark::X,
            strength: Strength::HARD,
        },
    );
    for cell in cells(moves) {
        game.play(cell).unwrap();
    }
    game
}

#[test]
fn a_fork_is_named_only_to_its_maker() {
    let mut game = lost_by_x(GameKind::CLASSIC, "b1 b2 b3 a1 c3 a3");
    assert_eq!(
        Tactic::of(
            &game.start().after_all(&cells("b1 b2 b3 a1 c3")),
            cell("a3")
        ),
        Some(Tactic::Forks(None))
    );
    assert_eq!(Tactic::latest(&game), [(Mark::X, Tactic::Blocks)]);
    game.seats = Seats::TwoPlayers;
    assert_eq!(Tactic::latest(&game), []);
}

#[test]
fn a_loss_leads_to_the_lesson_that_teaches_it() {
    use GameKind as Kind;
    for (kind, moves, victory, topic) in [
        (
            Kind::CLASSIC,
            "a1 b2 b1 c1 a2 a3",
            Victory::Unblocked(cell("a3")),
            Topic::Block,
        ),
        (
            Kind::CLASSIC,
            "b1 b2 b3 a1 c3 a3 a2 c1",
            Victory::Fork(cell("a3"), None),
            Topic::Centre,
        ),
        (
            Kind::FOUR,
            "a1 c3 f1 d3 a6 e3 f3 b3",
            Victory::Fork(cell("e3"), None),
            Topic::FourInARow,
        ),
        (
            Kind::GOMOKU,
            "a1 h8 c1 i8 e1 j8 g1 k8 l8 g8",
            Victory::Fork(cell("k8"), Some(Pattern::OpenFour)),
            Topic::OpenThree,
        ),
        (
            Kind::GOMOKU,
            "g8 h8 c1 i8 e1 j8 g1 k8 a15 l8",
            Victory::Unblocked(cell("l8")),
            Topic::OpenThree,
        ),
        (
            Kind::GOMOKU,
            "e8 f8 a1 g8 c1 h8 e1 i7 g1 i6 i1 i8 j8 i9 i10 i5",
            Victory::Fork(cell("i8"), Some(Pattern::FourThree)),
            Topic::FourThree,
        ),
    ] {
        let game = lost_by_x(kind, moves);
        assert_eq!(
            (Victory::of(&game), lessons_after(&game).first().copied()),
            (Some(victory), Some(topic))
        );
    }
    let trapped = lost_by_x(Kind::RENJU, "f8 d4 g8 e5 h6 f6 h7 a1 c3 g7 a15 h8");
    assert_eq!(
        Victory::of(&trapped),
        Some(Victory::Trap(cell("g7"), cell("h8")))
    );
}
