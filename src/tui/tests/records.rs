//! Records on the screen: their rule, their encoding, their next moves, and their saved copies.

use super::analysis::OPEN;
use super::*;
use crate::formats::{Choices, sgf};
use crate::session::{FirstScreen, Origin, today};
use crate::store::Request;

impl Driver {
    /// Presses a key and draws, without doing the work that it asks for.
    fn tap(&mut self, key: KeyCode) -> &mut Self {
        self.app.input(Input::Key(key), self.now);
        self.draw()
    }

    fn exported(&mut self) -> String {
        match self.app.take_requests().pop() {
            Some(Request::Export(study)) => sgf::write(&study).unwrap(),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn an_assumed_rule_is_told_and_changed_with_a_key() {
    let mut driver = Driver::classic();
    driver.press(OPEN).paste("(;B[hh];W[ig])");
    driver.shows("(assumed)").shows("Press r");
    assert!(driver.saved_study().contains("rule: assumed"));
    driver
        .press("rr")
        .shows("Judged as: Renju")
        .hides("assumed");
    assert!(driver.saved_study().contains("variant: renju"));
    driver
        .paste("(;B[hh];W[ig])")
        .tap(KeyCode::Char('w'))
        .shows("Press r");
    driver
        .tap(KeyCode::Char('r'))
        .shows("exactly")
        .hides("Press r");
    driver
        .tap(KeyCode::Esc)
        .paste("(;RU[RIF];B[hh])")
        .press("r")
        .hides("Judged");
}

#[test]
fn the_next_moves_are_marked_and_choosing_one_follows_it() {
    let mut driver = Driver::classic();
    // X's h8 is a double three, after which play went on.
    let library =
        "(;RU[renju]AB[fh][gh][hf][hg]PL[B]LB[aa:A](;B[aa])(;B[hh];W[bb]C[unseen])(;B[oo]))";
    driver.press(OPEN).paste(library).press("u").shows(" A ");
    assert_eq!(driver.screen().matches('◇').count(), 2);
    driver.saved_study();
    driver.press("/h8\r/b2\r").shows("unseen").hides("◇");
    assert!(driver.saved_study().contains("moves in all: 4\n"));
}

#[test]
fn a_study_is_named_by_its_player() {
    let mut driver = Driver::classic();
    driver.press(OPEN).burst("5iMy Ｑ centre\r");
    assert!(driver.saved_study().contains("name: \"My Ｑ centre\""));
}

#[test]
fn the_paste_box_cuts_nothing() {
    let mut driver = Driver::classic();
    driver.press(OPEN).burst("o");
    let record = format!(
        "(;SZ[3];B[bb]C[{}];W[aa]C[the end])",
        "word ".repeat(30_000)
    );
    driver.app.input(Input::Paste(&record), driver.now);
    driver
        .shows("the end")
        .burst("\r")
        .wait(300)
        .shows("Opened");
    let saved = driver.saved_study();
    assert_eq!(
        (
            saved.matches("word").count(),
            saved.contains("moves: b2 a1")
        ),
        (30_000, true)
    );
}

#[test]
fn an_encoding_is_chosen_by_its_sample() {
    let bytes = b"(;SZ[3];B[bb]C[\x95\x5c];W[aa])";
    let origin = Origin {
        study_name: "club".into(),
        ..Origin::default()
    };
    let first = Some(FirstScreen::Undecoded(
        bytes.into(),
        Choices::default(),
        origin,
    ));
    let mut driver = Driver::new(
        Launch {
            first,
            ..launch(Ruleset::CLASSIC)
        },
        FULL,
        80,
        24,
    );
    driver
        .shows("Shift_JIS     表")
        .click("Shift_JIS")
        .shows("2. a1")
        .press("u")
        .shows("表")
        .press("9");
    assert!(driver.saved_study().contains("name: \"club\""));
}

#[test]
fn a_reviewed_game_is_saved_with_its_players_its_date_its_grades_and_the_coachs_words() {
    let mut driver = Driver::classic();
    driver.press("\r1978j\rs");
    let sgf = driver.exported();
    let date = format!("DT[{}]", today());
    for part in [
        "PB[Player]PW[noughts (Hard)]",
        &date,
        "The game turned on O's second move",
        "W[ca]BM[2]C[c1 let X make a fork",
    ] {
        assert!(sgf.contains(part), "no {part} in {sgf}");
    }
}
