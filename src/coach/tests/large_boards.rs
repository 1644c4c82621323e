//! One length for one win, and one move for its mirror images.

use super::*;
use crate::rules::Mirrors;

/// The first win that the solver finds here takes twelve moves, and j10 wins in six.
const WANDERS: &str = "h8 h7 f10 i8 j9 g9 i10 g10 h11 g12 g11 i11 j7 h12";

/// The analysis once it is as the test wants it, or else after as many rounds as take a minute.
fn analysis(position: &State, is_enough: impl Fn(&Analysis) -> bool) -> Analysis {
    let budget = unlimited();
    let mut rounds = Vec::new();
    think(&mut Engine::default(), position, &budget, &mut |analysis| {
        if is_enough(&analysis) || rounds.len() > 18 {
            budget.stop.raise();
        }
        rounds.push(analysis);
    });
    rounds.pop().unwrap()
}

#[test]
fn the_review_the_panel_the_search_for_a_win_and_solve_give_one_line() {
    let in_six = Evaluation::decided(Value::Win, 6);
    let position = State::Line(position(Ruleset::RENJU, WANDERS));
    let found = forced_win(&mut Engine::default(), &position, &unlimited()).unwrap();
    assert_eq!((found.evaluation, found.moves.len()), (in_six, 11));
    let panel = analysis(&position, |found| found.lines[0].evaluation == in_six);
    assert_eq!(panel.lines[0], found);
    let mut engine = Engine::default();
    crate::ai::solve(&mut engine, &position, &unlimited()).unwrap();
    let solved = crate::ai::winning_line(&mut engine, &position, &unlimited());
    assert_eq!(solved.as_ref(), Some(&found.moves));
    // What an engine has done before makes no difference.
    assert_eq!(
        forced_win(&mut engine, &position, &unlimited()).as_ref(),
        Some(&found)
    );
    let review = review(Ruleset::RENJU, &cells(WANDERS));
    assert_eq!(review.evaluation(14), Some(in_six));
    assert_eq!(review.annotation(13).unwrap().punishment, found.moves);
}

#[test]
fn an_unfinished_game_whose_end_is_proved_has_a_winner_and_a_turning_point() {
    let review = review(Ruleset::RENJU, &cells("h8 h7 i8 i7 g8 a15"));
    assert_eq!(review.outcome(), None);
    assert_eq!(review.decided_outcome(), Some(Outcome::Win(Mark::X)));
    assert_eq!(review.turning_point(), Some(5));
}

#[test]
fn the_panel_offers_no_hope_in_a_position_that_is_proved_lost() {
    let position = State::Line(position(Ruleset::RENJU, &format!("{WANDERS} j10")));
    let is_lost = |line: &Variation| line.evaluation.value() == Some(Value::Loss);
    let lines = analysis(&position, |found| found.lines.iter().any(is_lost)).lines;
    assert!(!lines.is_empty() && lines.iter().all(is_lost), "{lines:?}");
}

#[test]
fn a_defence_that_the_solver_refutes_is_not_offered() {
    // The search likes h6 for O's next move, and X then wins by threats in about 20.
    let mut game = Game::new(GameKind::RENJU, Seats::TwoPlayers);
    for cell in cells("h8 h7 h9 h10 j9 g9 g7 i9 j8 i8 i10 i11 f8") {
        game.play(cell).unwrap();
    }
    let position = game.position().clone();
    let (mut engine, refutable) = (Engine::default(), cell("h6"));
    let mut finding = finding::Finding::default();
    finding.alternative = Some((refutable, Evaluation::Estimate(0)));
    let task = finding::Task {
        position: &position,
        played: Some(cell("i6")),
        question: finding::Question::Audit,
        nodes: 6_000_000,
        expected: Vec::new(),
    };
    finding.answer(&mut engine, &task, &unlimited());
    assert_ne!(finding.alternative.unwrap().0, refutable);
    let win = forced_win(&mut engine, &position.after(refutable), &unlimited()).unwrap();
    assert_eq!(win.evaluation.value(), Some(Value::Win));
}

#[test]
fn a_blunder_is_a_turning_point_before_a_mistake_that_gave_up_more() {
    // X lets a win slip for 14 points, and then the sides give up 0, 26, 22 and 42.
    let scores = [29_990, -860, 860, -190, 720, 190];
    let review = review_with_scores(&scores.map(|score| [score; 2]));
    assert_eq!(review.grade(0), Some(Grade::Blunder));
    assert_eq!(review.turning_points(), [0, 2, 4]);
}

#[test]
fn a_position_has_the_mirrors_that_leave_it_as_it_is() {
    // The counts of first moves are the well-known ones, and 36 is an eighth of the board with its two edges.
    for (kind, moves, distinct) in [
        (GameKind::CLASSIC, "", 3),
        (GameKind::CLASSIC, "b2", 2),
        (GameKind::CLASSIC, "a1", 5),
        (GameKind::CLASSIC, "a1 b1", 7),
        (GameKind::Ultimate, "", 15),
        (GameKind::Ultimate, "e5", 2),
        (GameKind::GOMOKU, "", 36),
        // X's two marks differ in age.
        (GameKind::ThreeMarks, "a1 b2 c1", 6),
    ] {
        let position = State::new(kind).after_all(&cells(moves));
        let repeats = Mirrors::of(&position).repeats();
        assert_eq!(
            position.legal_moves().count() - repeats.len(),
            distinct,
            "{moves}"
        );
    }
}

#[test]
fn mirror_moves_share_one_line_and_one_value() {
    let position = State::Line(position(Ruleset::RENJU, "h8 h7 h10"));
    let mirror = |cell: Cell| Cell::at(cell.row(), 14 - cell.col());
    let lines = analysis(&position, |found| found.lines.len() == 3).lines;
    let firsts: Vec<Cell> = lines.iter().map(|line| line.moves[0]).collect();
    assert_eq!(firsts.len(), 3);
    assert!(
        firsts
            .iter()
            .all(|&cell| mirror(cell) == cell || !firsts.contains(&mirror(cell))),
        "{firsts:?}"
    );
    let (budget, mut values) = (unlimited(), MoveValues::new());
    move_values(&mut Engine::default(), &position, &budget, &mut |found| {
        values = found;
        budget.stop.raise();
    });
    assert!(!values.is_empty());
    assert!(
        values
            .iter()
            .all(|&(cell, value)| values.contains(&(mirror(cell), value))),
        "{values:?}"
    );
}

#[test]
fn a_move_is_not_compared_with_its_own_mirror() {
    for played in ["i6", "g6"] {
        let review = review(Ruleset::RENJU, &cells(&format!("h8 h7 h10 {played}")));
        let (rival, _) = review.alternatives[3].unwrap();
        assert!(!cells("i6 g6").contains(&rival), "{played}: {rival}");
    }
}
