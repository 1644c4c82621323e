//! A club's records and libraries, through the commands and the full screen.

use crate::pipes::{assert_in_order, run};

const LINK: &str = "https://www.gomocalc.com/#/h8i9j10";

#[test]
fn a_record_is_printed_in_its_own_names_unless_the_flag_says_otherwise() {
    assert_eq!(
        run(&format!("convert {LINK} --to moves"), "").out,
        "h8 i9 j10\n"
    );
    assert_eq!(
        run(&format!("convert {LINK} --to moves --rows-from top"), "").out,
        "h8 i7 j6\n"
    );
    let review = run(&format!("review --json --time 200 {LINK}"), "").json();
    assert_eq!(review["moves"][2]["cell"], "j10");
}

#[test]
fn solve_takes_a_record_and_answers_in_its_names() {
    let game = "<game bresult=\"1\"><move>h9 a1 i9 a2 j9 a3 k9 g9</move></game>";
    assert_in_order(&run("solve -", game).out, &["win for X", "best: l9"]);
    assert_in_order(
        &run("solve 1.a1 a2 2.b1 b2 1-0", "").out,
        &["win for X", "best: c1"],
    );
    let mut drawn = crate::pipes::command(std::path::Path::new("."), "convert --to moves");
    assert_eq!(
        drawn.arg("h8 i9 1/2-1/2").output().unwrap().stdout,
        b"h8 i9\n"
    );
    let missing = run("solve no-such.sgf", "");
    assert_in_order(&missing.err, &["no-such.sgf", "no such file"]);
    assert_in_order(&run("solve zz", "").err, &["move 1", "is not a move"]);
}

#[cfg(unix)]
#[test]
fn a_move_that_is_added_to_a_library_is_there_when_the_file_is_opened_again() {
    use crate::pipes::{command, run_in};
    use crate::pty::Pty;

    let home = tempfile::tempdir().unwrap();
    let (home, book) = (home.path(), home.path().join("book.lib"));
    let library = command(home, "convert --to lib --variant renju h8 h7 i7")
        .output()
        .unwrap()
        .stdout;
    std::fs::write(&book, &library).unwrap();
    let arguments = format!("analyse {}", book.display());
    let mut first = Pty::run_in(home, &arguments);
    first
        .sees("Moves")
        .send("tu/a1\r")
        .sees("a1")
        .send("q")
        .exit();
    Pty::run_in(home, &arguments)
        .sees("a1")
        .send("u")
        .sees("h7")
        .send("q")
        .exit();
    assert_in_order(
        &run_in(home, &format!("{arguments} --plain"), "").out,
        &["Next: i7 a1"],
    );
    assert_eq!(std::fs::read(&book).unwrap(), library);
    assert_eq!(home.join("studies").read_dir().unwrap().count(), 1);
    Pty::run_in(home, "convert --to lib --variant renju h8").has_shown("Send it to a file");
}
