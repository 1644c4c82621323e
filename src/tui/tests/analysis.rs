//! The analysis board.

use super::*;
use crate::rules::RowsFrom;
use crate::store::Request;

pub const OPEN: &str = "kk\rjj\r\r";

impl Driver {
    /// The engine is stopped first, since on a large board it would think until time passed.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.app.input(Input::Paste(text), self.now);
        self.burst("t")
    }

    /// The tree of the last study saved, as our record writes it.
    pub fn saved_study(&mut self) -> String {
        let study = |request| match request {
            Request::SaveStudy(_, study) => Some(crate::formats::record::write_study(&study, None)),
            _ => None,
        };
        self.app
            .take_requests()
            .into_iter()
            .filter_map(study)
            .next_back()
            .unwrap_or_default()
    }
}

#[test]
fn variations_are_kept_switched_promoted_and_deleted() {
    let mut driver = Driver::classic();
    driver
        .press(OPEN)
        .shows("solved")
        .press("519uu2")
        .shows("b1*")
        .shows("win in 3");
    assert!(
        driver
            .saved_study()
            .contains("moves: b2 a1 c3\nvariation: 1: b1\nshowing: 4\n")
    );
    driver.press("n").shows("▸ 2. a1*").press("bp");
    assert!(
        driver
            .saved_study()
            .contains("moves: b2 b1\nvariation: 1: a1 c3\n")
    );
    driver
        .press("nx")
        .shows("Delete this")
        .press("j\r")
        .hides("Tried here");
    assert!(driver.saved_study().contains("moves: b2 b1\nshowing: 1\n"));
    driver
        .press("yf")
        .shows("X has a forced win in 3")
        .shows("X (5)");
    driver.press("c");
    assert_eq!(driver.copied(), "b2b1");
}

#[test]
fn a_forced_win_is_followed_to_its_five_whatever_defence_is_tried() {
    let mut driver = Driver::classic();
    // X has two open twos that cross at h8.
    driver.press(OPEN).paste("f8a1g8a15h6o1h7o15");
    driver.press("f").shows("Black has a").shows("Press y");
    driver.press("y").shows("with White");
    driver.press("/m3\r").shows("Black has a");
    driver.press("yyy").shows("Black wins").shows("Press f");
    driver.press("uu").shows("Black has a");
    driver.press("f").hides("Black has a");
    driver.press("c");
    assert_eq!(driver.copied(), "f8a1g8a15h6o1h7o15");
}

#[test]
fn it_opens_from_a_review_and_returns_to_the_same_step() {
    let mut driver = Driver::classic();
    driver
        .press("\r1978j\rh")
        .shows("Your second move: c3")
        .press("a")
        .shows("O to move")
        .press("2u\x1b")
        .shows("Your second move: c3");
    assert!(driver.saved_study().contains("variation: 3: b1"));
}

#[test]
fn a_position_is_set_up_with_o_to_move_and_played_on() {
    let mut driver = Driver::classic();
    driver
        .press(OPEN)
        .press("e1155lot")
        .shows("O to move")
        .press("e")
        .shows("win in 1: ")
        .press("g");
    driver.shows("Your move").press("9").shows("You win");
    let record = crate::formats::record::write(driver.game());
    assert!(
        record.contains("purpose: practice\nstart: x, o a1 b2 c2, next o\nmoves: c3\n"),
        "{record}"
    );
}

#[test]
fn a_paste_opens_a_game_a_list_or_a_message() {
    let mut driver = Driver::classic();
    driver.press(OPEN);
    driver.app.input(Input::Paste("b2 \x1b[2J"), driver.now);
    driver
        .shows("is not a move")
        .paste("h8i9g7")
        .shows("3. g7")
        .press("#")
        .shows("─ 1 ─");
    assert!(driver.saved_study().contains("size: 15x15"));
    driver
        .paste("(;PB[Ann]SZ[3];B[aa]C[Hello\x1b[31m])(;PB[Bo]SZ[3];B[bb])")
        .shows("2. Bo - ?, moves: 1");
    driver.press("\r").shows("Ann - ?").shows("Hello [31m");
}

#[test]
fn rows_from_the_bottom_rename_every_cell_and_move_none() {
    let mut launch = launch(Ruleset::CLASSIC);
    launch.settings.rows_from = RowsFrom::Bottom;
    let mut driver = Driver::new(launch, FULL, 80, 24);
    driver
        .press("\r/a3\r/a3\r")
        .shows("a3 is already taken")
        .press("9");
    assert_eq!(driver.moves(), "a1 b2 c3 c1");
    driver
        .press("78w")
        .shows("second move: c3, mistake")
        .shows("fork at a1");
}

#[test]
fn the_rule_labels_and_marks_are_shown_and_a_comment_is_written_as_typed() {
    let mut driver = Driver::classic();
    driver
        .press(OPEN)
        .paste("(;RU[Soosyrv-8];B[hh]LB[aa:A1][bb:天]TR[hh]C[old])");
    driver
        .shows("Renju")
        .shows("A1")
        .shows("天")
        .shows("△")
        .shows("old");
    driver.burst("a");
    for key in [
        KeyCode::Home,
        KeyCode::Delete,
        KeyCode::Char('Q'),
        KeyCode::Char('，'),
        KeyCode::Enter,
    ] {
        driver.app.input(Input::Key(key), driver.now);
    }
    assert!(driver.saved_study().contains("comment: 1: \"Q，ld\""));
}

#[test]
fn a_long_list_of_games_is_paged_and_searched_by_player() {
    let games: String = (1..=450)
        .map(|number| format!("(;PB[Name{number}]PW[Bo];B[hh])"))
        .collect();
    let mut driver = Driver::classic();
    driver.press(OPEN);
    driver.app.input(Input::Paste(&games), driver.now);
    driver.burst("k").shows("(450)").shows("450. Name450");
    driver
        .burst("/NAME32")
        .shows("(11)")
        .shows("320. Name320")
        .hides("Name450");
    driver.burst("9");
    driver.app.input(Input::Key(KeyCode::Enter), driver.now);
    driver.burst("t").shows("Name329 - Bo").shows("freestyle");
}

#[test]
fn a_record_that_arrives_as_keys_opens_from_its_box() {
    let mut driver = Driver::classic();
    driver.press(OPEN).burst("o").shows("then press Enter");
    driver
        .burst("(;SZ[3]PB[Qx #1]\r;B[bb]\r;W[aa])\r")
        .hides("Opened")
        .wait(300)
        .shows("Opened");
    let saved = driver.saved_study();
    assert!(
        saved.contains("moves: b2 a1\n") && saved.contains("x name: \"Qx #1\""),
        "{saved}"
    );
}

#[test]
fn the_engine_rests_after_a_minute_or_a_proof_and_goes_on_at_a_key() {
    let study = crate::game::study::Study::new(crate::rules::State::new(GameKind::GOMOKU));
    let first = Some(crate::session::FirstScreen::Study(Box::new(study), None));
    let mut driver = Driver::new(
        Launch {
            first,
            ..Launch::default()
        },
        FULL,
        80,
        24,
    );
    let start = driver.now;
    let mut thinks_after = |seconds, event| {
        driver.app.handle(event, start + SECOND * seconds);
        (
            driver.app.wanted().is_some(),
            driver.draw().says("t goes on"),
        )
    };
    let key = |key| AppEvent::Input(Input::Key(key));
    let proof = || {
        let analysis = crate::coach::Analysis {
            is_proved: true,
            ..Default::default()
        };
        AppEvent::Reply(Reply::Analysis(analysis))
    };
    let (thinks, rests) = ((true, false), (false, true));
    assert_eq!(thinks_after(0, AppEvent::Wake), thinks);
    assert_eq!(thinks_after(59, AppEvent::Wake), thinks);
    assert_eq!(thinks_after(60, AppEvent::Wake), rests);
    assert_eq!(thinks_after(100, key(KeyCode::Enter)), thinks);
    assert_eq!(thinks_after(101, proof()), rests);
    assert_eq!(thinks_after(102, key(KeyCode::Char('t'))), thinks);
    assert_eq!(thinks_after(103, proof()), thinks);
    assert_eq!(thinks_after(162, AppEvent::Wake), rests);
}

#[test]
fn the_paste_box_keeps_what_does_not_open_and_escape_drops_it() {
    let mut driver = Driver::classic();
    driver.press(OPEN).burst("ob2 b2\r").wait(300);
    driver
        .shows("then press Enter")
        .shows("b2 b2")
        .shows("taken");
    driver
        .burst("\x1b")
        .hides("then press Enter")
        .hides("Opened");
}

#[test]
fn a_record_is_shown_and_copied_in_its_own_names() {
    let mut driver = Driver::classic();
    driver
        .press(OPEN)
        .paste("https://www.gomocalc.com/#/h8i9j10");
    driver.burst("c").shows("h8i9j10");
    assert!(driver.saved_study().contains("rows from: bottom\n"));
    driver.burst("w").burst("c").shows("h8i9j10");
}

#[test]
fn a_step_lists_no_marked_cell_and_does_not_repeat_the_assumed_rule() {
    let mut driver = Driver::classic();
    driver
        .press(OPEN)
        .paste("(;SZ[15];B[hh](;W[hg])(;W[ig])(;W[]))");
    driver.burst("u").shows("Next: pass").hides("is assumed");
    driver.burst("y").hides("Tried here").hides("Next:");
}

#[test]
fn a_win_is_numbered_on_from_the_game_and_the_cursor_hides_no_digit() {
    let mut driver = Driver::classic();
    driver.press(OPEN).paste("h8 a1 o1 a4 o4 a7 i8 f8 j8 a10");
    driver
        .burst("kk")
        .burst("lllllllll")
        .burst("f")
        .wait(1000)
        .shows("]11");
}
