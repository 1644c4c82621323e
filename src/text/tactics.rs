//! What has just happened in a game, and what won it.

use super::Text;
use super::sides::SideName;
use crate::coach::{Tactic, Victory};
use crate::game::Game;
use crate::rules::{Cell, Mark, Pattern};

phrases! {
    a_fork => "a fork", "双杀";
    good_block => "Good block.", "挡得好。";
    that_made(fork: &str) => "That made {fork}!", "这步做成了{fork}！";
    that_stopped(threat: &str) => "That stopped {threat}.", "这步防住了{threat}。";
    blocked_you(who: SideName) => "{who} blocked your line.", "{who:>}挡住了你的线。";
    stopped_you(who: SideName, threat: &str) => "{who} stopped {threat}.", "{who:>}防住了{threat}。";
    won_board(who: SideName, board: &str) => "{who} won the {board} board.", "{who:>}赢下了{board}的小棋盘。";

    won_by_fork(who: SideName, fork: &str, cell: Cell) => "{who} made {fork} at {cell}.", "{who:>}在 {cell} 做成了{fork}。";
    won_by_trap(who: SideName, cell: Cell, block: Cell) => "{who} made a four at {cell}, and the block at {block} was forbidden.", "{who:>}在 {cell} 冲四，对方要挡的 {block} 是禁手。";
    won_unblocked(who: SideName, cell: Cell) => "{who} saw that {cell} was not blocked.", "{who:>}发现 {cell} 没有被挡住。";
    won_by_cornering(who: SideName, other: Mark) => "{who} left {other} no safe cell.", "{who:>}让{other:^}没有安全的格子可下。";
    won_freed_cell(who: SideName, other: Mark, cell: Cell) => "{who} waited for {other}'s mark to leave {cell}, and won there.", "{who:>}等到{other:^}在 {cell} 的棋子消失，就下在那里赢了。";
    won_last_board(who: SideName, board: &str, cell: Cell) => "{who} finished the line by winning the {board} board at {cell}.", "{who:>}下 {cell} 赢下{board}的小棋盘，连成了一线。";
}

impl Text {
    /// A fork, by its own name if it has one.
    pub(super) fn fork_name(self, pattern: Option<Pattern>) -> &'static str {
        pattern.map_or(self.a_fork(), |pattern| self.pattern(pattern))
    }

    pub fn tactic(self, game: &Game, (mover, tactic): (Mark, Tactic)) -> String {
        let who = self.who(game, mover);
        match (tactic, game.is_human(mover)) {
            (Tactic::Blocks, true) => self.good_block().into(),
            (Tactic::Blocks, false) => self.blocked_you(who),
            (Tactic::StopsFork, true) => self.that_stopped(self.a_fork()),
            (Tactic::StopsFork, false) => self.stopped_you(who, self.a_fork()),
            (Tactic::StopsOpenThree, true) => self.that_stopped(self.an_open_three()),
            (Tactic::StopsOpenThree, false) => self.stopped_you(who, self.an_open_three()),
            (Tactic::Forks(pattern), _) => self.that_made(self.fork_name(pattern)),
            (Tactic::WinsBoard(board), _) => self.won_board(who, self.small_board(board)),
        }
    }

    pub(super) fn victory(self, game: &Game, winner: Mark, victory: Victory) -> String {
        let (who, other) = (self.who(game, winner), winner.other());
        match victory {
            Victory::Fork(cell, pattern) => self.won_by_fork(who, self.fork_name(pattern), cell),
            Victory::Trap(cell, block) => self.won_by_trap(who, cell, block),
            Victory::Unblocked(cell) => self.won_unblocked(who, cell),
            Victory::Cornered => self.won_by_cornering(who, other),
            Victory::Freed(cell) => self.won_freed_cell(who, other, cell),
            Victory::ThirdBoard(cell, board) => {
                self.won_last_board(who, self.small_board(board), cell)
            }
        }
    }
}
