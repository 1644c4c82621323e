//! The formats of other programs, and that what we write reads back.

use proptest::prelude::*;
use rand::RngExt;

use super::*;
use crate::engine::pick;
use crate::game::study::{MAX_CHOICES, MAX_SET_UPS, Step};
use crate::rules::{Move, Ruleset, Setup};

pub fn open(text: &str) -> Result<Reading, ReadError> {
    read_one(text, BoardChoice::default())
}

pub fn cause(text: &str) -> Cause {
    open(text).unwrap_err().cause
}

/// Each node in order, as its depth and its move.
pub fn shape(study: &Study) -> String {
    let node = |id| match study.step(id) {
        Step::SetUp(position) => format!("{}:[{}]", study.depth(id), Setup::of(position)),
        Step::Move(_, played) => format!("{}:{played}", study.depth(id)),
    };
    Vec::from_iter(study.preorder(ROOT).map(node)).join(" ")
}

const PLAYOK: &str = "[Event \"?\"]\n[Black \"Ann\"] [White \"Bo\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n\
    1. d11 e13 2. e14 white 3. -- d10\n4. a1 1-0\n";
const RIF: &str = "<?xml version=\"1.0\"?><database><rules><rule id=\"7\" category=\"2\"/></rules><players>\
    <player id=\"1\" name=\"Ann\" surname=\"&amp; Co\"/></players><games><game id=\"9\" rule=\"7\" black=\"1\" white=\"2\" \
    bresult=\"1\" alt=\"h9\"><move>d11 e13 e14\nd10 a1</move><info>h8</info></game></games></database>";

#[test]
fn one_game_is_the_same_way_up_from_every_format() {
    let sgf = "(;FF[4]GM[4]SZ[15]RE[B+R];B[de];W[ec];B[eb];W[df];B[ao])";
    let bare = "A title (no game)\n( ;B[de];W[ec]\n;B[eb];W[df];B[AO]C[the end])\nbye";
    for (text, outcome) in [
        (sgf, Some(Mark::X)),
        (bare, None),
        (PLAYOK, Some(Mark::X)),
        (RIF, Some(Mark::X)),
    ] {
        for title in ["", "My best game\n\n"] {
            let game = open(&format!("{title}{text}")).unwrap().main_game();
            assert_eq!(
                (game.played(), game.outcome()),
                (&cells("d5 e3 e2 d6 a15")[..], outcome.map(Outcome::Win)),
                "{text}"
            );
            assert_eq!(game.kind().grid().last_cell(), cell("o15"));
        }
    }
    let gomoku = BoardChoice::of(GameKind::GOMOKU);
    let listed = from_the_bottom("D11e13E14 d10a1", gomoku);
    assert_eq!(listed.main_game().played(), cells("d5 e3 e2 d6 a15"));
    assert_eq!(open(RIF).unwrap().study.about.players, ["Ann & Co", "2"]);
}

#[test]
fn sgf_keeps_its_variations_set_ups_and_passes() {
    for (sgf, expected) in [
        (
            "(;SZ[9];B[aa](;W[ba];B[ca])(;W[bb](;B[cc])(;B[dd])))",
            "0:[x, o, next x] 1:a1 2:b1 3:c1 2:b2 3:c3 3:d4",
        ),
        ("(;AB[aa:ab][cc]AW[ee])", "0:[x a1 a2 c3, o e5, next o]"),
        (
            "(;AB[aa][bb];AW[ee]AE[aa];B[hh])",
            "0:[x b2, o e5, next x] 1:h8",
        ),
        ("(;AW[aa]PL[W])", "0:[x, o a1, next o]"),
        ("(;W[hh];B[aa])", "0:[x, o, next o] 1:h8 2:a1"),
        (
            "(;B[hh];W[tt];B[aa];W[];B[bb])",
            "0:[x, o, next x] 1:h8 2:pass 3:a1 4:pass 5:b2",
        ),
        ("(;SZ[20];B[tt])", "0:[x, o, next x] 1:t20"),
        (
            "(;B[hh](;W[aa])(;AE[hh]AB[ii];W[aa]))",
            "0:[x, o, next x] 1:h8 2:a1 2:[x i9, o, next o] 3:a1",
        ),
    ] {
        assert_eq!(shape(&open(sgf).unwrap().study), expected, "{sgf}");
    }
    assert_eq!(
        open("(;SZ[7:6]RU[1];B[ga])").unwrap().main_game().kind(),
        GameKind::Line(board(6, 7, 5).with_exact(true))
    );
}

#[test]
fn a_bad_game_does_not_hide_the_others() {
    let games = collection(
        "(;PB[a];B[hh];W[hh])\n(;PB[b\\]]RE[W+];B[aa])",
        BoardChoice::default(),
    )
    .unwrap();
    let second = Title {
        players: ["b]".into(), String::new()],
        kind: GameKind::GOMOKU,
        outcome: Some(Outcome::Win(Mark::O)),
        moves: Some(1),
        ..Title::default()
    };
    assert_eq!((games.count(), games.title(1)), (2, second));
    assert!(games.open(0).is_err() && games.open(1).is_ok());
    assert_eq!(
        collection(&PLAYOK.repeat(3), BoardChoice::default())
            .unwrap()
            .count(),
        3
    );
}

#[test]
fn what_is_not_read_is_named() {
    for (text, expected) in [
        ("(;GM[1]SZ[19];B[dd])", Cause::OtherFormat("Go SGF, GM[1]")),
        ("[Event \"chess\"]\n1. e4 e5", Cause::OtherFormat("PGN")),
        ("<svg/>", Cause::OtherFormat("XML")),
        ("<!DOCTYPE html><p>h8", Cause::OtherFormat("HTML")),
        ("{\"moves\": []}", Cause::OtherFormat("JSON")),
        ("hello world", Cause::UnknownFormat("hello".into())),
        ("h8i19", Cause::NeedsSize("i19".parse().unwrap())),
        ("(;B[hh];W[i", Cause::Missing(")")),
        ("(;B[h8])", Cause::NotAMove("h8".into())),
        (
            "<game><move>h8 h7 h7</move></game>",
            Cause::IllegalAsWritten(MoveError::Taken(cell("h9")).into(), "h7".parse().unwrap()),
        ),
    ] {
        assert_eq!(cause(text), expected);
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_eq!(
        cause(&"(;".repeat(400_000)),
        Cause::TooNested(sgf::MAX_NESTING)
    );
    assert_eq!(
        cause(&format!("(;B[aa]{})", ";PL[B]".repeat(MAX_SET_UPS + 1))),
        Cause::TooManySetUps
    );
    assert_eq!(
        cause(&format!("(;B[aa]{})", "(;PL[B])".repeat(MAX_CHOICES + 1))),
        Cause::TooManyChoices
    );
    assert_eq!(
        cause(&format!(
            "(;B[aa]{}(;B[bb])(;B[cc]))",
            ";PL[B]".repeat(1000)
        )),
        Cause::BranchTooLate
    );
    assert_eq!(cause(&"(;)".repeat(MAX_GAMES + 1)), Cause::TooManyGames);
    assert_eq!(
        cause(&"<a>".repeat(300_000)),
        Cause::TooNested(rif::MAX_NESTING)
    );
}

/// A tree of random moves, with set-ups unless it is `plain`.
fn random_study(kind: GameKind, seed: u64, is_plain: bool, words: &[String]) -> Study {
    let mut rng = testing::rng(seed);
    let mut study = Study::new(State::new(kind));
    let all: Vec<Cell> = kind.grid().cells().collect();
    for _ in 0..rng.random_range(1..40) {
        let node = if rng.random_ratio(1, 5) {
            rng.random_range(0..=study.move_count())
        } else {
            study.move_count()
        };
        let mut place = study.place(node);
        let position = study.position_at(node);
        if !is_plain && rng.random_ratio(1, 8) {
            let mut setup = Setup::of(&position);
            setup.put(
                pick(&all, &mut rng).unwrap(),
                pick(&[None, Some(Mark::X), Some(Mark::O)], &mut rng).unwrap(),
            );
            setup.to_move = pick(&[Mark::X, Mark::O], &mut rng).unwrap();
            // Through its text, which lists the marks in the one order that is kept.
            if let Ok(state) = setup.state() {
                study.set_up(node, state).unwrap();
            }
        } else if !is_plain && position.outcome().is_none() && rng.random_ratio(1, 10) {
            study.play(&mut place, Move::Pass).unwrap();
        } else if let Some(cell) = pick(&position.legal_moves().collect::<Vec<_>>(), &mut rng) {
            study.play(&mut place, cell.into()).unwrap();
        }
    }
    for (side, word) in words.iter().enumerate() {
        study.add_comment(rng.random_range(0..=study.move_count()), word);
        study.name_player(side % 2, word);
    }
    let outcome = pick(&[Outcome::Win(Mark::X), Outcome::Win(Mark::O)], &mut rng).unwrap();
    let (how, _) = pick(How::ALL, &mut rng).unwrap();
    study.keep_properties(
        rng.random_range(0..=study.move_count()),
        "LB[aa:a\\]][bb:井]XY[]",
    );
    let ending = rng.random_bool(0.5).then_some(Ending { outcome, how });
    if is_plain {
        study.about.set_opening_length = rng.random_range(0..4);
    }
    Reading::new(study, ending, Vec::new()).study
}

fn kinds() -> impl Strategy<Value = GameKind> {
    let lines = [
        Ruleset::CLASSIC,
        Ruleset::GOMOKU,
        board(20, 20, 5).with_exact(true),
        board(6, 9, 4),
        board(4, 3, 3),
    ];
    let others = [GameKind::Misere, GameKind::ThreeMarks, GameKind::Ultimate];
    prop::sample::select([&lines.map(GameKind::Line)[..], &others].concat())
}

proptest! {
    #![proptest_config(testing::seeded(400))]

    #[test]
    fn what_we_write_reads_back_the_same(
        kind in kinds(),
        seed: u64,
        is_plain: bool,
        words in prop::collection::vec("[\\]\\[\\\\():;#\"<A-b 井\n\r\t\u{1b}\u{202e}]{0,12}", 0..4),
    ) {
        let reading = Reading::new(random_study(kind, seed, is_plain, &words), None, Vec::new());
        if let Ok(library) = write_library(&reading.study) {
            let [theirs, ours] = [&decoded(&library, "").unwrap(), &reading].map(|reading| reading.study.main_line());
            prop_assert_eq!(theirs.moves, ours.moves);
        }
        for &(format, _) in Format::ALL.iter().filter(|(format, _)| *format != Format::Lib) {
            let Ok(text) = write(&reading, format, RowsFrom::Bottom) else {
                let needs_our_format = !is_plain || (format == Format::Psq && !matches!(kind.grid().rows(), 15 | 20));
                prop_assert!(needs_our_format && format != Format::Noughts);
                continue;
            };
            prop_assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
            let board = if format == Format::Moves { BoardChoice::of(kind) } else { BoardChoice::default() };
            let back = from_the_bottom(&text, board);
            if format == Format::Psq {
                prop_assert_eq!(&back.study.about.players, &reading.study.about.players, "{}", text);
            }
            let [theirs, ours] = [&back, &reading].map(|reading| reading.study.main_line());
            prop_assert_eq!((theirs.start, theirs.moves), (ours.start, ours.moves));
            if matches!(format, Format::Sgf | Format::Noughts) {
                prop_assert_eq!(shape(&back.study), shape(&reading.study), "{}", text);
                prop_assert!(back.study == reading.study, "{}", text);
            }
        }
    }

    #[test]
    fn no_damage_to_a_record_panics(
        text in prop::sample::select(vec![PLAYOK, RIF, "{[C5][a][b][平局];B(H,8);W(I,9)}", "(;SZ[9]AB[aa:bb]C[x]LB[aa:b];W[cc](;B[dd])(;PL[W];W[ee]))"]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), "[\\]\\[();<>/\"a-z:井\n]{0,2}"), 1..4),
    ) {
        let mut chars: Vec<String> = text.chars().map(String::from).collect();
        for (at, other) in damage {
            *at.get_mut(&mut chars) = other;
        }
        let Ok(games) = collection(&chars.concat(), BoardChoice::default()) else { return Ok(()) };
        for index in games.search("") {
            games.title(index);
            if let Ok(reading) = games.open(index) {
                let ours = write(&reading, Format::Noughts, RowsFrom::Top).unwrap();
                prop_assert_eq!(open(&ours).unwrap().study, reading.study);
            }
        }
    }
}

#[test]
fn a_version_3_study_opens_whole() {
    let text = include_str!("../../../tests/fixtures/study-v3.txt");
    let Reading { study, .. } = open(text).unwrap();
    assert_eq!(
        shape(&study),
        "0:[x h8, o, next o] 1:i9 2:g7 2:j10 3:a1 1:[x h8 i8, o, next x]"
    );
    assert_eq!(
        (&*study.about.players[0], study.comment(3), study.current),
        ("Ann \"#1\"", "Better:\nsee 井", 4)
    );
    assert_eq!(
        open(&record::write_study(&study, None)).unwrap().study,
        study
    );
}

#[test]
fn a_version_6_study_opens_whole() {
    let text = include_str!("../../../tests/fixtures/study-v6.txt");
    let study = open(text).unwrap().study;
    assert_eq!(shape(&study), "0:[x, o, next x] 1:h8 2:i7 2:h7");
    assert!(study.about.counts_from_the_bottom);
    assert_eq!(study.about.library_encoding, Some(encoding_rs::BIG5));
    assert_eq!(record::write_study(&study, None), text);
}

#[test]
fn a_version_5_study_opens_whole() {
    let text = include_str!("../../../tests/fixtures/study-v5.txt");
    let study = open(text).unwrap().study;
    assert_eq!(
        shape(&study),
        "0:[x, o, next x] 1:h8 2:pass 3:i7 2:j10 3:a1"
    );
    assert_eq!(
        (
            &*study.about.name,
            study.comment(2),
            study.is_rule_assumed()
        ),
        ("Direct 4", "I pass", true)
    );
    assert_eq!(
        record::read_heading(text),
        Some(record::Heading::of(&study))
    );
    assert_eq!(
        record::write_study(&study, None),
        text.replace("game 5", "game 6")
    );
}
