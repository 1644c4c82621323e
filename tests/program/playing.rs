//! Whole games on the full screen.

use crate::pty::Pty;

#[test]
fn enter_starts_a_game_and_a_fork_beats_hard() {
    let mut pty = Pty::run("");
    pty.sees("▸ Play")
        .send("dd")
        .sees("Hard")
        .send("\r")
        .sees("Your move");
    pty.send("\x1b[A\x1b[D\r")
        .saves("a1 b2")
        .send("jjll ")
        .saves("a1 b2 c3 c1")
        .send("7")
        .sees("That made a fork!");
    pty.send("8")
        .sees("You win")
        .sees("You 1  Draws 0  Computer 0")
        .sees("Play again");
    pty.send("j\r")
        .sees("second move: c1, mistake")
        .sees("let X make a fork")
        .sees("show again")
        .send("\x1b")
        .sees("Play again");
    assert!(pty.send("q").exit().success() && pty.is_given_back());
}

#[test]
fn keys_typed_ahead_are_all_played() {
    Pty::run("play --level hard")
        .sees("Your move")
        .send("124")
        .sees("Computer wins")
        .send("r53489")
        .sees("Draw")
        .sees("You 0  Draws 1  Computer 1");
}

#[test]
fn the_coach_answers_keys_typed_ahead() {
    let mut pty = Pty::run("play --level hard");
    pty.sees("Your move")
        .send("tt")
        .sees("sets a trap")
        .send("19v")
        .sees("win in 2")
        .send("uyt\r")
        .sees("win in 1");
    assert_eq!(pty.quit_for_moves(), "a1 b2 c3 c1 a3 a2");
}

#[test]
fn a_click_places_a_mark() {
    let mut pty = Pty::run("play --two-players");
    pty.sees("X to move")
        .send("\x1b[<0;44;6M\x1b[<0;44;6m")
        .sees("O to move");
    assert_eq!(pty.quit_for_moves(), "c1");
}

#[test]
fn keys_work_while_master_thinks_and_undo_drops_its_reply() {
    // On a slow machine master may reply before the undo, and that game proves nothing.
    let is_undone_in_time = |pty: &mut Pty| {
        pty.sees("Your move")
            .send("/j10\rl")
            .has_shown("Thinking")
            .has_shown("⬤ [┼]")
            .send("uu")
            .sees("Your move")
            .until("the undo", |pty| saved(pty).contains("taken back: "));
        saved(pty).contains("taken back: j10\n")
    };
    let mut games = std::iter::repeat_with(|| Pty::run("play --size 20 --level master")).take(20);
    let mut pty = games
        .find_map(|mut pty| is_undone_in_time(&mut pty).then_some(pty))
        .expect("an undo that comes before master's reply");
    pty.send("/a1\r")
        .until("a reply", |pty| saved(pty).contains("a1 "));
    // Had the reply to j10 been played, it would stand before a1.
    assert!(pty.quit_for_moves().starts_with("a1 "));
}

/// The file of the game in progress; empty until there is one.
fn saved(pty: &Pty) -> String {
    let files = pty
        .home
        .path()
        .join("playing")
        .read_dir()
        .into_iter()
        .flatten();
    let mut paths = files.flatten().map(|file| file.path());
    let record = paths.find(|path| path.extension().is_some_and(|end| end == "txt"));
    record
        .and_then(|path| std::fs::read_to_string(path).ok())
        .unwrap_or_default()
}

#[test]
fn long_work_shows_progress_on_a_terminal() {
    let mut pty = Pty::run("solve --size 15 --time 1500");
    assert!(pty.has_shown("solving:").sees("unknown").exit().success());
}
