//! A library's one study, from the analysis board to the disk and back.

use std::fs;

use rand::RngExt;

use crate::engine::{pick, stable_hash};
use crate::formats::{self, Choices, Collection, LibraryStudy, Reading, Warning};
use crate::game::study::{ROOT, Study};
use crate::rules::Cell;
use crate::session::{Origin, Studying};
use crate::store::{Folders, Problem, Report, Request, Store};
use crate::testing::{cell, cells, rng};

const BOOK: &str = "(;B[hh]C[old]LB[ig:A][hg:B](;W[hg];B[ig])(;W[ig]))";

struct Club(tempfile::TempDir);

impl Club {
    fn with(sgf: &str) -> Self {
        let club = Self(tempfile::tempdir().unwrap());
        club.put(sgf);
        club
    }

    fn book(&self) -> std::path::PathBuf {
        self.0.path().join("book.lib")
    }

    fn put(&self, sgf: &str) {
        let games = Collection::new(sgf.into(), Choices::default()).unwrap();
        let mut study = games.open(0).unwrap().study;
        study.current = ROOT;
        fs::write(self.book(), formats::write_library(&study).unwrap()).unwrap();
    }

    fn store(&self) -> Store {
        Store::new(Some(Folders::under(self.0.path())))
    }

    fn read(&self, path: &std::path::Path) -> Reading {
        let bytes = fs::read(path).unwrap();
        let digest = stable_hash(bytes.iter().copied());
        let origin = Origin {
            library: Some((
                self.store().library_study(path, digest, &mut Vec::new()),
                digest,
            )),
            ..Origin::default()
        };
        origin
            .open(&Collection::new(bytes, Choices::default()).unwrap(), 0)
            .unwrap()
    }

    fn open(&self) -> Studying {
        Studying::new(self.read(&self.book()).study, None)
    }

    fn save(&self, board: &mut Studying) {
        assert_eq!(self.store().handle(board.take_request().unwrap()), []);
    }

    fn stored(&self) -> Vec<String> {
        let files = fs::read_dir(self.0.path().join("studies")).unwrap();
        files
            .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
            .collect()
    }
}

fn walk(board: &mut Studying, moves: &str) {
    board.go_to(ROOT);
    cells(moves)
        .into_iter()
        .for_each(|cell| board.play(cell).unwrap());
}

/// Each line to its end.
fn lines(study: &Study) -> Vec<String> {
    let ends = study
        .preorder(ROOT)
        .filter(|&id| study.children(id).next().is_none());
    ends.map(|id| formats::move_list::write(&study.record_to(id).moves))
        .collect()
}

#[test]
fn any_work_on_a_library_is_there_next_time_in_one_small_file() {
    let near: Vec<Cell> = cells("h8 h7 i7 g9 a1 b1");
    for seed in 0..30 {
        let (club, mut rng) = (Club::with(BOOK), rng(seed));
        let untouched = fs::read(club.book()).unwrap();
        for _ in 0..3 {
            let mut board = club.open();
            board.keep();
            for step in 0..25 {
                match rng.random_range(0..9) {
                    0 => board.step_back(),
                    1 => board.promote(),
                    2 => board.replace_comment(["", "old", "a \"b\": #c\nd"][step % 3]),
                    3 if board.study().current != ROOT => board.delete(),
                    4 if step > 20 && board.study().move_count() > 0 => {
                        let position = board.position().after_all(&cells("o15"));
                        board.set_up(position).unwrap();
                        board.go_to(ROOT);
                    }
                    _ => {
                        // The cell may be taken.
                        let _ = board.play(pick(&near, &mut rng).unwrap());
                    }
                }
            }
            club.save(&mut board);
            let [mut ours, mut back] = [board.study().clone(), club.read(&club.book()).study];
            (ours.about.additions, back.about.additions) = (None, None);
            assert_eq!(back, ours, "seed {seed}");
            assert_eq!(club.stored().len(), 1, "seed {seed}");
        }
        assert_eq!(fs::read(club.book()).unwrap(), untouched);
    }
}

#[test]
fn nothing_of_either_is_lost_when_the_library_has_changed() {
    let club = Club::with(BOOK);
    let mut board = club.open();
    walk(&mut board, "h8 i7");
    board.delete();
    board.replace_comment("mine");
    walk(&mut board, "h8 h7 i7 a1");
    club.save(&mut board);
    assert!(!club.stored()[0].contains("B[") && club.stored()[0].len() < 400);

    // The line that was added to has gone, the one that was deleted has grown, and the comment is new.
    club.put("(;B[hh]C[theirs];W[ig];B[oo])");
    let Reading {
        study, warnings, ..
    } = club.read(&club.book());
    assert_eq!(lines(&study), ["h8 i7 o15", "h8 h7 i7 a1"]);
    assert_eq!(study.comment(1), "theirs\nmine");
    assert_eq!(study.cell(study.current), Some(cell("a1")));
    assert_eq!(warnings, [Warning::LibraryChanged]);
}

#[test]
fn a_label_goes_with_its_move() {
    let club = Club::with(BOOK);
    let mut board = club.open();
    walk(&mut board, "h8 i7");
    board.delete();
    club.save(&mut board);
    for board in [board, club.open()] {
        assert_eq!(board.known().labels, [(cell("h7"), "B".into())].into());
    }
}

#[test]
fn two_copies_of_the_program_add_to_one_study() {
    let club = Club::with(BOOK);
    let mut first = club.open();
    walk(&mut first, "h8 a1");
    club.save(&mut first);
    let mut second = club.open();
    walk(&mut first, "h8 a1 a2");
    club.save(&mut first);
    walk(&mut second, "h8 b1");
    club.save(&mut second);
    let Some(Report::Studies(listed, _)) = club.store().handle(Request::ListStudies(9)).pop()
    else {
        panic!()
    };
    assert_eq!((club.stored().len(), listed.len()), (2, 1));
    let mut third = club.open();
    assert_eq!(lines(third.study())[2..], ["h8 a1 a2", "h8 b1"]);
    third.step_back();
    club.save(&mut third);
    assert_eq!(club.stored().len(), 1);
}

#[test]
fn a_library_that_has_moved_is_known_again_and_meanwhile_its_additions_open_alone() {
    let club = Club::with(BOOK);
    let mut board = club.open();
    walk(&mut board, "h8 a1");
    club.save(&mut board);
    let moved = club.0.path().join("moved.lib");
    fs::rename(club.book(), &moved).unwrap();
    let Some(Report::Studies(listed, _)) = club.store().handle(Request::ListStudies(9)).pop()
    else {
        panic!()
    };
    match &club
        .store()
        .handle(Request::OpenStudy(listed[0].file_name.clone()))[..]
    {
        [
            Report::Study(alone, _),
            Report::Problem(Problem::LibraryMissing(..)),
        ] => assert_eq!(lines(&alone.study), ["h8 a1"]),
        other => panic!("{other:?}"),
    }
    club.save(&mut Studying::new(club.read(&moved).study, None));
    assert!(club.stored().concat().contains("moved.lib"));
    assert_eq!(
        lines(&club.read(&moved).study),
        ["h8 h7 i7", "h8 i7", "h8 a1"]
    );
}

#[test]
fn a_library_is_saved_for_other_programs_as_a_library() {
    let club = Club::with(BOOK);
    let mut board = club.open();
    walk(&mut board, "h8 a1");
    let request = Request::Export(Box::new(board.study().clone()));
    let Some(Report::Exported(path)) = club.store().handle(request).pop() else {
        panic!()
    };
    assert_eq!(path.extension().unwrap(), "lib");
    assert_eq!(lines(&club.read(&path).study), lines(board.study()));
}

#[test]
fn version_1_opens_whole_and_is_refused_if_it_is_cut_short() {
    let text = include_str!("../../../tests/fixtures/library-v1.txt");
    let study = LibraryStudy::read(text).unwrap();
    assert_eq!(
        study.additions.library.to_str(),
        Some("/home/ann/Book #1.lib")
    );
    assert_eq!(
        (study.additions.edits.len(), study.encoding()),
        (5, Some(encoding_rs::BIG5))
    );
    assert_eq!(study.write(), text);
    assert!(LibraryStudy::read(text.split_once("promoted").unwrap().0).is_err());
}
