//! What must hold of any input to each reader. The fuzzer in `fuzz` looks for one that breaks it, and
//! a test runs the inputs that are kept there.

use std::fs;
use std::io::Cursor;

use crate::formats::{self, Choices, Collection, Format, LibraryStudy, Reading, journal, record};
use crate::game::series::{Role, Series};
use crate::game::study::ROOT;
use crate::net::Invitation;
use crate::net::message::{self, PeerMessage};
use crate::rules::notation::steers_a_terminal;
use crate::rules::{Choice, RowsFrom, Ruleset};
use crate::session::Known;
use crate::store::{Folders, Players, Request, Store};
use crate::text::Text;

/// Each reader's name, how its inputs begin, and its check.
type Reader = (&'static str, &'static [u8], fn(&[u8]));

pub const READERS: [Reader; 13] = [
    ("sgf", b"(;", records),
    ("renlib", b"\xffRenLib\xff", records),
    ("psq", b"Piskvorky", records),
    ("xml", b"<", records),
    ("playok", b"[", records),
    ("c5", b"{[C5]", records),
    ("moves", b"", records),
    ("game", b"noughts game", records),
    ("library-study", b"noughts library", library_study),
    ("series", b"noughts", series),
    ("friend", b"", friend),
    ("gomocup", b"", gomocup),
    ("stored", b"", stored),
];

fn assert_is_text(words: &str) {
    assert!(
        !words.contains(|c| c != '\n' && steers_a_terminal(c)),
        "{words:?}"
    );
}

fn open(bytes: &[u8], choices: Choices) -> Reading {
    let games = Collection::new(bytes.into(), choices);
    let reading = games.and_then(|games| games.open(0));
    reading.unwrap_or_else(|error| panic!("{error:?} in our own {}", bytes.escape_ascii()))
}

fn records(bytes: &[u8]) {
    let text = Text::default();
    // The fuzzer can steer this by the input's length.
    let encoding = [None, Some(encoding_rs::GBK)][bytes.len() % 2];
    formats::samples(bytes);
    let choices = Choices {
        encoding,
        ..Choices::default()
    };
    let games = match Collection::new(bytes.into(), choices) {
        Ok(games) => games,
        Err(error) => return assert_is_text(&text.read_error("", &error)),
    };
    games.search("a");
    for index in 0..games.count().min(2) {
        assert_is_text(&text.listed_game(index, &games.title(index)));
        match games.open(index) {
            Ok(reading) => {
                assert_is_text(&text.warnings("", &reading).unwrap_or_default());
                let known = Known::of(&reading.study);
                assert_is_text(&text.comments(&reading.study, &known).concat());
                copies_read_back(&reading);
            }
            Err(error) => assert_is_text(&text.read_error("", &error)),
        }
    }
}

fn copies_read_back(reading: &Reading) {
    let (study, line) = (&reading.study, reading.study.main_line());
    for &(format, _) in Format::ALL {
        formats::omissions(study, format);
        let Ok(copy) = formats::write(reading, format, RowsFrom::Top) else {
            continue;
        };
        let mut choices = Choices::default();
        match format {
            Format::Lib => choices.encoding = study.about.library_encoding,
            Format::Moves => choices.board = formats::BoardChoice::of(study.kind()),
            _ => assert_is_text(str::from_utf8(&copy).unwrap()),
        }
        let back = open(&copy, choices).study;
        let shown = copy.escape_ascii();
        match format {
            Format::Noughts => assert_eq!(back, *study, "{shown}"),
            Format::Sgf => {
                assert_eq!(
                    back.position_at(back.end_from(ROOT)),
                    study.position_at(study.end_from(ROOT)),
                    "{shown}"
                );
                assert_eq!(back.main_line().outcome(), line.outcome(), "{shown}");
            }
            Format::Lib => assert_eq!(
                back.main_line().moves.first(),
                line.moves.first(),
                "{shown}"
            ),
            Format::Psq | Format::Moves => {
                assert_eq!(back.main_line().moves, line.moves, "{shown}")
            }
        }
    }
}

fn library_study(bytes: &[u8]) {
    let Ok(study) = LibraryStudy::read(&String::from_utf8_lossy(bytes)) else {
        return;
    };
    assert_eq!(LibraryStudy::read(&study.write()).as_ref(), Ok(&study));
    let mut reading = open(b"\x78\0\x68\x80\x69\xc0\x59\x40", Choices::default());
    study.lay_over(&mut reading, 0);
    assert_is_text(
        &Text::default()
            .comments(&reading.study, &Known::of(&reading.study))
            .concat(),
    );
    let again = LibraryStudy::of(&reading.study).unwrap().write();
    LibraryStudy::read(&again).unwrap();
}

fn series(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let _ = journal::read_if_paused(&text);
    if let Ok((contact, series)) = journal::read(&text) {
        let (_, back) = journal::read(&journal::write(&contact, &series)).unwrap();
        assert_eq!(back.log(), series.log());
    }
}

/// A friend's lines, with their acts put to a series as a host or a guest would.
fn friend(bytes: &[u8]) {
    message::parse_hello(bytes);
    let text = String::from_utf8_lossy(bytes);
    Invitation::find(&text);
    let mut series = None;
    for line in text.split_inclusive('\n') {
        let _ = message::check_greeting(line, "guest", Role::Host);
        let Some(message) = PeerMessage::parse(line) else {
            continue;
        };
        assert_eq!(
            PeerMessage::parse(&message.to_string()).as_ref(),
            Some(&message)
        );
        let entries = match message {
            PeerMessage::Game(terms) => {
                series = Some(Series::new(terms, Role::Guest));
                continue;
            }
            PeerMessage::Log(entries) => entries,
            PeerMessage::Ask(_, acts) => acts.into_iter().map(|act| (Role::Guest, act)).collect(),
            _ => continue,
        };
        if let Some(series) = &mut series {
            for entry in entries {
                let _ = series.add(entry);
            }
        }
    }
    for game in series
        .iter()
        .flat_map(|series| series.finished().chain([series.game()]))
    {
        assert_eq!(
            record::read(&record::write(game)).unwrap().played(),
            game.played()
        );
    }
}

fn gomocup(bytes: &[u8]) {
    // These two would only make the run slow.
    let text = String::from_utf8_lossy(bytes).to_lowercase();
    let commands = text.replace("timeout_turn", "x").replace("thread_num", "x");
    let input = format!("info timeout_turn 0\n{commands}");
    let mut replies = Vec::new();
    crate::gomocup::run(Cursor::new(input), &mut replies, 1, Ruleset::GOMOKU).unwrap();
    assert_is_text(str::from_utf8(&replies).unwrap());
}

/// The settings, and the files that are JSON.
fn stored(bytes: &[u8]) {
    let home = std::env::temp_dir().join(format!("noughts-fuzz-{}", std::process::id()));
    fs::create_dir_all(&home).unwrap();
    for name in [
        "settings.toml",
        "stats.json",
        "progress.json",
        "mistakes.json",
        "players.json",
    ] {
        fs::write(home.join(name), bytes).unwrap();
    }
    let folders = Folders::under(&home);
    let mut problems = Vec::from_iter(Players::load(&folders).err());
    let mut store = Store::new(Some(folders));
    problems.extend(store.open().problems);
    for request in [
        Request::LoadProgress,
        Request::LoadMistakes,
        Request::LoadDueDate,
    ] {
        store.handle(request);
    }
    for problem in problems {
        assert_is_text(&Text::default().problem(&problem));
    }
    fs::remove_dir_all(home).unwrap();
}

#[test]
fn every_input_that_is_kept_for_the_fuzzer_passes() {
    for (name, start, check) in READERS {
        let folder = format!("{}/fuzz/inputs/{name}", env!("CARGO_MANIFEST_DIR"));
        for file in fs::read_dir(folder).unwrap() {
            let input = fs::read(file.unwrap().path()).unwrap();
            assert!(input.starts_with(start), "{name}");
            check(&input);
        }
    }
}
