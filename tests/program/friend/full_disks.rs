//! Programs that the system stops from writing in the middle of a game.

use rustix::process::{Pid, Resource, Rlimit, prlimit};

use super::*;

impl Player {
    /// No file may grow beyond so many bytes, or any may.
    fn limit_files(&mut self, bytes: Option<u64>) -> &mut Self {
        let limit = Rlimit {
            current: bytes,
            maximum: None,
        };
        prlimit(Some(Pid::from_child(&self.child)), Resource::Fsize, limit).unwrap();
        self
    }
}

#[test]
fn a_win_that_the_host_cannot_save_is_not_shown_and_comes_after_a_restart() {
    let mut game = Match::new("");
    game.play(true, "a1 a2 b1 b2 c3");
    game.host.limit_files(Some(0));
    game.guest
        .says("c2")
        .hears("cannot save the game")
        .hears("c2 is kept");
    game.host
        .hears("Cannot save in")
        .says("end")
        .hears("has not been ended");
    assert!(!game.host.heard.contains("wins") && !game.guest.heard.contains("You win"));
    game.restart_host();
    game.host.hears("Friend wins").quit();
    game.guest.hears("You win").hears("has left").quit();
    game.assert_both_have_filed("c3 c2\nresult: o\n");
}

#[test]
fn the_game_goes_on_by_itself_once_there_is_room() {
    let mut game = Match::new("");
    game.play(true, "a1 b2");
    for (mover, cell) in [(0, "c3"), (1, "b1")] {
        let mut players = [&mut game.host, &mut game.guest];
        players.rotate_left(mover);
        players[0]
            .limit_files(Some(0))
            .says(cell)
            .hears("Cannot save in")
            .hears("does not count yet");
        players[1].hears("cannot save the game");
        players[0].limit_files(None).hears("can be saved again");
        players[1].hears(&format!("played {cell}"));
        players[0].hears("is connected");
    }
}
