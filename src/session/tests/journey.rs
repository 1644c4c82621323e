//! Whole careers of simulated players, who are led by the next step.

use rand::RngExt;

use super::*;
use crate::coach::puzzle::Rule;
use crate::coach::puzzle::course::Topic;
use crate::engine::{Rng, pick};
use crate::game::Game;
use crate::rules::{Cell, Outcome, State};
use crate::store::{Achievement, Settings};
use crate::testing::{board, random_state_move, rng};

fn settle(playing: &mut Playing, engine: &mut Engine) {
    while let Some(job) = playing.wanted() {
        job.run(engine, Stop::default(), &mut |reply| playing.receive(reply));
        playing.play_reply();
    }
}

/// Knows only what it has been told, and one move in ten forgets even that.
#[derive(Default)]
struct Learner {
    lessons: Vec<Topic>,
    knows_the_trick: bool,
}

impl Learner {
    fn choose(&self, game: &Game, rng: &mut Rng) -> Cell {
        let State::Line(position) = game.position() else {
            panic!("not the classic game");
        };
        let tries_the_trick = self.knows_the_trick && game.counted_level() == Some(Strength::HARD);
        let known = Rule::ALL
            .into_iter()
            .filter(|&rule| self.lessons.contains(&Topic::teaching(rule)));
        let mut moves = known.map(|rule| rule.moves(position));
        let moves = match game.played() {
            _ if rng.random_bool(0.1) => None,
            [] if tries_the_trick => Some(cells("a1 c1 a3 c3")),
            [corner, _] if tries_the_trick => {
                Some(vec![Cell::at(2 - corner.row(), 2 - corner.col())])
            }
            _ => moves.find(|moves| !moves.is_empty()),
        };
        let chosen = moves.and_then(|moves| pick(&moves, rng));
        chosen
            .filter(|&cell| position.mark_at(cell).is_none())
            .unwrap_or_else(|| random_state_move(game.position(), rng))
    }
}

fn games_to_every_classic_star(seed: u64, engine: &mut Engine) -> usize {
    let (rng, mut learner) = (&mut rng(seed), Learner::default());
    let mut playing = Playing::new(Vec::new(), Standing::default(), seed);
    let mut games = 0;
    loop {
        match playing
            .standing
            .what_next(GameKind::CLASSIC, today())
            .unwrap()
        {
            NextStep::Learn(topic) => {
                learner.lessons.push(topic);
                playing.standing.progress.add(Achievement::Lesson(topic));
            }
            NextStep::Climb {
                kind: GameKind::CLASSIC,
                strength,
                ..
            } => {
                games += 1;
                assert!(games < 200, "seed {seed} is stuck at {strength}");
                playing.begin(Start::climb(
                    GameKind::CLASSIC,
                    strength,
                    &Settings::default(),
                ));
                while !playing.game().is_over() {
                    let cell = learner.choose(playing.game(), rng);
                    playing.act(PlayerAction::Place(cell)).unwrap();
                    settle(&mut playing, engine);
                }
                learner.knows_the_trick |= playing.on_result().contains(&Remark::HardCanBeTricked);
            }
            step => {
                assert_eq!(playing.standing.ladder(GameKind::CLASSIC).stars(), 4);
                assert_eq!(playing.award(), Some(Award::Ladder));
                assert!(matches!(
                    step,
                    NextStep::Climb {
                        kind: GameKind::Ultimate,
                        strength: Strength::EASY,
                        ..
                    }
                ));
                return games;
            }
        }
    }
}

#[test]
fn a_learner_who_takes_each_offer_earns_every_classic_star() {
    let engine = &mut Engine::default();
    let mut games: Vec<usize> = (0..200)
        .map(|seed| games_to_every_classic_star(seed, engine))
        .collect();
    games.sort_unstable();
    println!(
        "games: median {}, nine in ten {}, most {}",
        games[100], games[179], games[199]
    );
    assert!(games[100] <= 25, "{games:?}");
}

/// The games in which perfect play draws, as published.
fn is_drawn(kind: GameKind) -> bool {
    [
        GameKind::CLASSIC,
        GameKind::Misere,
        GameKind::Line(board(4, 4, 4)),
    ]
    .contains(&kind)
}

#[test]
fn the_next_step_is_never_impossible_and_never_done() {
    let engine = &mut Engine::default();
    let mut games = Vec::from(GameKind::NAMED.map(|(kind, _)| kind));
    games.push(GameKind::Line(board(4, 4, 4)));
    // The proofs are kept from one history to the next.
    let mut standing = Standing::default();
    let mut seen = [0; 4];
    for seed in 0..40 {
        let rng = &mut rng(seed);
        (standing.stats, standing.progress) = Default::default();
        let mut met: Vec<(GameKind, Strength)> = Vec::new();
        for _ in 0..150 {
            let kind = pick(&games, rng).unwrap();
            let strength = pick(&Vec::from_iter(Strength::all_on(kind)), rng).unwrap();
            let can_be_won = !(is_drawn(kind) && strength == Strength::MASTER);
            let outcome = match rng.random_range(0..3) {
                0 if can_be_won => Outcome::Win(Mark::X),
                1 => Outcome::Win(Mark::O),
                _ => Outcome::Draw,
            };
            let is_aided = rng.random_bool(0.2);
            standing
                .stats
                .add(&crate::testing::declared(kind, strength, outcome, is_aided));
            let is_success = outcome
                == if can_be_won {
                    Outcome::Win(Mark::X)
                } else {
                    Outcome::Draw
                };
            met.extend((is_success && !is_aided).then_some((kind, strength)));
            let lesson = (!is_success).then(|| pick(crate::rules::Choice::ALL, rng).unwrap().0);
            standing
                .progress
                .add(Achievement::Finished(crate::store::LastGame {
                    kind,
                    is_success,
                    lesson,
                }));
            standing.mistakes_due =
                pick(&[None, None, Some(today()), today().succ_opt()], rng).unwrap();
            standing.settle(kind, engine);

            let is_earned =
                |kind, level| met.iter().any(|&(game, met)| game == kind && met >= level);
            match standing.what_next(kind, today()) {
                Some(NextStep::Learn(topic)) => {
                    assert!(!standing.progress.has_done(topic) && lesson == Some(topic));
                    standing.progress.add(Achievement::Lesson(topic));
                    seen[0] += 1;
                }
                Some(NextStep::Practise) => {
                    assert_eq!(standing.mistakes_due, Some(today()));
                    seen[1] += 1;
                }
                Some(NextStep::Climb {
                    kind: next,
                    strength,
                    is_draw_enough,
                }) => {
                    assert!(!is_earned(next, strength), "seed {seed}");
                    assert!(next == kind || is_earned(kind, Strength::MASTER));
                    assert_eq!(
                        is_draw_enough,
                        is_drawn(next) && strength == Strength::MASTER
                    );
                    let blocks_every_line = next.name().is_none() && strength > Strength::EASY;
                    assert!(is_draw_enough || !blocks_every_line);
                    seen[2] += 1;
                }
                None => {
                    assert!(
                        GameKind::NAMED
                            .iter()
                            .all(|&(kind, _)| is_earned(kind, Strength::MASTER))
                    );
                    seen[3] += 1;
                }
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn what_is_said_to_be_overlooked_was_one_move_away() {
    let mut told = [0; 2];
    let kinds = [
        GameKind::CLASSIC,
        GameKind::ThreeMarks,
        GameKind::FOUR,
        GameKind::Ultimate,
    ];
    for (seed, kind) in (0..400).zip(kinds.into_iter().cycle()) {
        let (rng, mut game) = (&mut rng(seed), Game::new(kind, AGAINST_HARD));
        while !game.is_over() {
            game.play(random_state_move(game.position(), rng)).unwrap();
        }
        let before = |own: usize| game.start().after_all(&game.played()[..2 * own]);
        let had_a_win = (0..game.played().len().div_ceil(2))
            .any(|own| before(own).winning_moves().next().is_some());
        let Some(oversight) = crate::coach::Oversight::of(&game) else {
            assert!(!had_a_win || game.is_won_by_a_person(), "seed {seed}");
            continue;
        };
        assert_eq!(oversight.is_win, had_a_win);
        let (before, played) = (before(oversight.index / 2), game.played()[oversight.index]);
        let (end, winner) = if oversight.is_win {
            (before.after(oversight.cell), Mark::X)
        } else {
            assert_eq!(before.after(oversight.cell).winning_moves().next(), None);
            (before.after_all(&[played, oversight.cell]), Mark::O)
        };
        assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "seed {seed}");
        let mut lit = oversight.lines.iter().flat_map(|line| line.cells());
        assert!(!oversight.lines.is_empty() && lit.all(|cell| end.mark_at(cell) == Some(winner)));
        told[usize::from(oversight.is_win)] += 1;
    }
    assert!(told.iter().all(|&count| count > 20), "{told:?}");
}

#[test]
fn a_missed_block_is_taught_before_the_move_that_lost_in_theory() {
    let game = game(AGAINST_HARD, "b3 c1 b1 b2 a1 a3");
    let oversight = crate::coach::Oversight::of(&game).unwrap();
    assert_eq!((oversight.is_win, oversight.cell), (false, cell("a3")));
    assert_eq!(crate::coach::lessons_after(&game)[0], Topic::Block);
}

#[test]
fn an_unfinished_game_is_kept_until_a_new_one_in_its_slot_has_begun() {
    let new = |kind| Start::climb(kind, Strength::EASY, &Settings::default());
    let closed = |playing: &mut Playing| {
        let mut requests = playing.take_requests();
        requests.retain(|request| matches!(request, Request::CloseGame(_)));
        requests
    };
    let mut playing = carrying_on(game(AGAINST_HARD, "a1 b2"));
    playing.begin(new(GameKind::Ultimate));
    play(&mut playing, "e5");
    playing.begin(new(GameKind::CLASSIC));
    assert!(playing.asides().contains(&Remark::WillReplace));
    assert_eq!(
        playing.to_continue().map(Game::kind),
        Some(GameKind::Ultimate)
    );
    playing.bring_forward(GameKind::CLASSIC);
    assert_eq!(playing.game().played(), cells("a1 b2"));
    assert_eq!(closed(&mut playing), []);

    playing.begin(new(GameKind::CLASSIC));
    play(&mut playing, "c3");
    assert_eq!(
        closed(&mut playing),
        [Request::CloseGame((GameKind::CLASSIC, false))]
    );
    playing.bring_forward(GameKind::Ultimate);
    assert_eq!(playing.game().played()[0], cell("e5"));
}
