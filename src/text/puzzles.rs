//! What is said about a puzzle.

use super::Text;
use crate::puzzle::Task;
use crate::rules::{Cell, Mark};
use crate::session::{Solving, Stage};

phrases! {
    puzzle_number(number: usize) => "Puzzle {number}", "第 {number} 题";
    task_win(mark: Mark, moves: usize) => "{mark} to play and win in {moves}.", "{mark} 先走，{moves} 步获胜。";
    task_save(mark: Mark) => "{mark} to play: find the only move that saves the game.", "{mark} 先走：找出唯一不输的一步。";
    in_a_row_wins(win: usize) => "{win} in a row wins.", "（{win} 子连线为胜）";
    right_so_far(other: Mark, reply: Cell) => "Good. {other} answers {reply}.", "对了。{other} 应在 {reply}。";
    solved => "Solved", "答对了";
    not_that_one => "Not that one", "不对";
    well_done_win => "Well done: that wins.", "真棒，赢了！";
    well_done_save(cell: Cell) => "Well done: only {cell} holds the draw.", "真棒，只有 {cell} 能守和！";
    loses_to(cell: Cell, line: &str) => "{cell} loses: {line}.", "下 {cell} 会输：{line}。";
    no_win_after(cell: Cell, other: Mark, reply: Cell, moves: usize) => "{cell} does not win in {moves}: {other} answers {reply}.", "下 {cell} 不能 {moves} 步获胜：{other} 会应在 {reply}。";
}

impl Text {
    pub fn puzzle_status(self, stage: &Stage) -> &'static str {
        match stage {
            Stage::Preparing | Stage::Checking(_) => self.thinking(),
            Stage::Asking(_) => self.your_move(),
            Stage::Failed(..) => self.not_that_one(),
            Stage::Solved(_) => self.solved(),
        }
    }

    pub fn puzzle_message(self, solving: &Solving) -> Option<String> {
        let puzzle = solving.puzzle()?;
        let own = puzzle.position.to_move();
        let rules = puzzle.position.rules();
        let task = match puzzle.task {
            Task::WinIn(moves) => self.task_win(own, moves),
            Task::Save => self.task_save(own),
        };
        Some(match (solving.stage(), puzzle.task) {
            (Stage::Asking(Some(reply)), _) => {
                self.sentences([self.right_so_far(own.other(), *reply), task])
            }
            (Stage::Solved(_), Task::WinIn(_)) => self.well_done_win().into(),
            (Stage::Solved(cell), Task::Save) => self.well_done_save(*cell),
            (Stage::Failed(cell, line), Task::WinIn(moves)) if line.len() == 1 => {
                self.no_win_after(*cell, own.other(), line[0], moves)
            }
            (Stage::Failed(cell, line), _) => self.loses_to(*cell, &self.line(line, own.other())),
            _ => self.sentences(
                [task]
                    .into_iter()
                    .chain((!rules.is_classic()).then(|| self.in_a_row_wins(rules.win()))),
            ),
        })
    }
}
