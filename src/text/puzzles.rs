//! What is said about a puzzle.

use super::Text;
use crate::coach::puzzle::{Difficulty, Idea, Puzzle, PuzzleChoice, PuzzleTheme, Task};
use crate::rules::{Cell, GameKind, Mark, Outcome};
use crate::session::{Help, PuzzlePhase, PuzzleSource, Solving};

phrases! {
    learn => "Learn", "学棋";
    lessons => "Lessons", "课程";
    daily_puzzle => "Daily puzzle", "每日一题";
    daily_done => "Today's is solved.", "今天的题已经做完了。";
    daily_streak(days: u32) => "Days in a row: {days}.", "已经连续 {days} 天。";
    puzzle_theme_label => "Theme", "题型";
    difficulty_label => "Difficulty", "难度";
    attack => "Attack", "进攻";
    defence => "Defence", "防守";
    start => "Start", "开始";
    puzzle_number(number: usize) => "Puzzle {number}", "第 {number} 题";

    task_win_now => "Win with one move.", "走一步就赢。";
    task_corner(other: Mark) => "Find the move after which {other} must make a line.", "找出一步棋，让 {other} 不得不连成一线。";
    task_win(moves: usize) => "Win in {moves} moves, whatever the other side does.", "不管对方怎么下，都要在 {moves} 步内赢。";
    task_save => "Find a move that does not lose.", "找出不会输的一步。";
    task_defend(other: Mark) => "{other} is about to force a win. Stop it.", "{other} 快要赢了，挡住它。";
    task_survive => "Play to the end without losing.", "一直下到最后，不要输。";
    task_most_lines => "Take the cell that lies on the most lines.", "下在能连的线最多的那一格。";
    right_so_far(other: Mark, reply: Cell) => "Good. {other} plays {reply}.", "对了。{other} 下在 {reply}。";
    solved => "Solved", "答对了";
    not_that_one => "Not that one", "不对";
    well_done => "Well done.", "真棒！";
    loses_at_once(cell: Cell) => "{cell} loses at once.", "下 {cell} 马上就输了。";
    loses_to(cell: Cell, other: Mark, line: &str) => "{cell} lets {other} win: {line}.", "下 {cell} 会让 {other} 赢：{line}。";
    still_loses(cell: Cell, other: Mark, reply: Cell) => "After {cell}, {other} can still force a win, with {reply}.", "下 {cell} 之后，{other} 下 {reply} 还是能赢。";
    no_win_yet(cell: Cell) => "{cell} does not win.", "下 {cell} 还赢不了。";
    no_win_after(cell: Cell, moves: usize, other: Mark, reply: Cell) => "{cell} gives no win in {moves} moves: {other} plays {reply}.", "下 {cell} 不能在 {moves} 步内赢：{other} 会下在 {reply}。";
    last_reply(other: Mark, reply: Cell) => "{other} plays {reply}.", "{other} 下在 {reply}。";
    lies_on(cell: Cell, count: usize) => "{cell} lies on {count} lines.", "{cell} 在 {count} 条线上。";
    nudge(idea: &str, row: usize) => "Think of this: {idea} Look in row {row}.", "想一想：{idea}看看第 {row} 行。";
    solution_is(cell: Cell) => "Play {cell}.", "下在 {cell}。";
    idea_is(idea: &str) => "The idea: {idea}", "要点：{idea}";

    idea_finish => "complete a line.", "连成一线。";
    idea_fork => "a fork, two ways to win at once.", "双杀，也就是同时有两处能赢。";
    idea_threat_then_fork => "force a block, then make a fork.", "先逼对方来挡，再做双杀。";
    idea_four_three => "a four that must be blocked, and then a fork, as in a four-three.", "先连成四个逼对方挡，再做双杀，就像“四三”那样。";
    idea_threat_first => "start with a threat that must be blocked.", "先下一步对方不得不挡的棋。";
    idea_quiet => "a quiet move, which gets a win ready.", "先不急着进攻，悄悄做好准备。";
    idea_block => "block the line that is one mark short.", "挡住只差一个子的那条线。";
    idea_stop_fork => "deal with a fork before it is made.", "在对方做成双杀之前想办法。";
    idea_defend_early => "defend before the first threat comes.", "在对方动手之前就防住。";
    idea_most_lines => "more lines are more ways to win.", "线越多，赢的机会越多。";
    idea_never_lose => "before each move, ask what the other side can do next.", "每走一步之前，先想想对方接下来能怎么下。";
    idea_run_out => "leave the other side no safe cell.", "让对方没有安全的格子可下。";
    idea_keep_room => "keep a safe cell for yourself.", "给自己留好安全的格子。";
    idea_oldest_goes => "see which marks disappear next.", "看清哪些棋子马上要消失。";
    idea_sending => "choose where you send the other side.", "想好要把对方送到哪个小棋盘。";
}

impl Text {
    pub fn puzzle_theme(self, theme: PuzzleTheme) -> &'static str {
        match theme {
            PuzzleTheme::Attack => self.attack(),
            PuzzleTheme::Defence => self.defence(),
        }
    }

    pub fn difficulty(self, difficulty: Difficulty) -> &'static str {
        match difficulty {
            Difficulty::Easy => self.easy(),
            Difficulty::Medium => self.medium(),
            Difficulty::Hard => self.hard(),
        }
    }

    pub fn puzzle_choice(self, choice: PuzzleChoice) -> String {
        [
            &self.game_name(choice.game.kind()),
            self.puzzle_theme(choice.theme),
            self.difficulty(choice.difficulty),
        ]
        .join(self.list_gap())
    }

    pub fn puzzle_title(self, source: PuzzleSource) -> String {
        match source {
            PuzzleSource::Practice { number, .. } => self.puzzle_number(number + 1),
            PuzzleSource::Daily(_) => self.daily_puzzle().into(),
            PuzzleSource::Lesson(topic, step) => {
                format!("{} {}/{}", self.topic(topic), step + 1, topic.steps())
            }
        }
    }

    pub fn puzzle_status(self, phase: &PuzzlePhase) -> &'static str {
        match phase {
            PuzzlePhase::Preparing | PuzzlePhase::Checking(_) => self.thinking(),
            PuzzlePhase::Asking(_) => self.your_move(),
            PuzzlePhase::Failed(..) => self.not_that_one(),
            PuzzlePhase::Solved(..) => self.solved(),
        }
    }

    /// What is to be done, or how it went.
    pub fn puzzle_message(self, solving: &Solving) -> Option<String> {
        let puzzle = solving.puzzle()?;
        let own = puzzle.position.to_move();
        let kind = puzzle.position.kind();
        let task = self.task(puzzle);
        Some(match (solving.phase(), solving.help()) {
            (_, Some(Help::Nudge(idea, row))) => {
                self.nudge(self.idea(idea, kind), self.row_number(row - 1))
            }
            (_, Some(Help::Solution(cell))) => self.solution_is(cell),
            (PuzzlePhase::Asking(Some(reply)), _) => {
                self.sentences([self.right_so_far(own.other(), *reply), task])
            }
            (PuzzlePhase::Failed(cell, line), _) => self.refutation(puzzle, *cell, line),
            (PuzzlePhase::Solved(cell, reply), _) => {
                let ending = reply
                    .and(solving.position())
                    .and_then(|end| self.ending(&end));
                let reply = reply.map(|reply| self.last_reply(own.other(), reply));
                let lines = (puzzle.task == Task::MostLines)
                    .then(|| self.lies_on(*cell, puzzle.lines_through(*cell).len()));
                let praise = (!solving.was_shown()).then(|| self.well_done().into());
                let idea = solving
                    .idea()
                    .map(|idea| self.idea_is(self.idea(idea, kind)));
                self.sentences([reply, ending, praise, lines, idea].into_iter().flatten())
            }
            _ => match solving.source() {
                PuzzleSource::Lesson(topic, step) => {
                    self.sentences([self.teaching(topic, step), self.you_are(own), task])
                }
                _ if kind == GameKind::CLASSIC => self.sentences([self.you_are(own), task]),
                _ => self.sentences([self.goal(kind), self.you_are(own), task]),
            },
        })
    }

    fn task(self, puzzle: &Puzzle) -> String {
        match puzzle.task {
            Task::WinIn(1) if puzzle.position.kind() == GameKind::Misere => {
                self.task_corner(puzzle.position.to_move().other())
            }
            Task::WinIn(1) => self.task_win_now().into(),
            Task::WinIn(moves) => self.task_win(moves),
            Task::Save => self.task_save().into(),
            Task::Defend => self.task_defend(puzzle.position.to_move().other()),
            Task::Survive => self.task_survive().into(),
            Task::MostLines => self.task_most_lines().into(),
        }
    }

    fn refutation(self, puzzle: &Puzzle, cell: Cell, line: &[Cell]) -> String {
        let other = puzzle.position.to_move().other();
        let is_lost =
            puzzle.position.after(cell).after_all(line).outcome() == Some(Outcome::Win(other));
        match (puzzle.task, line.first()) {
            (Task::MostLines, _) => self.lies_on(cell, puzzle.lines_through(cell).len()),
            (_, None) if is_lost => self.loses_at_once(cell),
            _ if is_lost => self.loses_to(cell, other, &self.line(line, other)),
            (Task::WinIn(1), _) | (_, None) => self.no_win_yet(cell),
            (Task::WinIn(moves), Some(&reply)) => self.no_win_after(cell, moves, other, reply),
            (_, Some(&reply)) => self.still_loses(cell, other, reply),
        }
    }

    fn idea(self, idea: Idea, kind: GameKind) -> &'static str {
        match idea {
            Idea::Finish => self.idea_finish(),
            Idea::Fork => self.idea_fork(),
            Idea::ThreatThenFork if kind.grid().win() == 5 => self.idea_four_three(),
            Idea::ThreatThenFork => self.idea_threat_then_fork(),
            Idea::ThreatFirst => self.idea_threat_first(),
            Idea::QuietMove => self.idea_quiet(),
            Idea::Block => self.idea_block(),
            Idea::StopFork => self.idea_stop_fork(),
            Idea::DefendEarly => self.idea_defend_early(),
            Idea::MostLines => self.idea_most_lines(),
            Idea::NeverLose => self.idea_never_lose(),
            Idea::RunOut => self.idea_run_out(),
            Idea::KeepRoom => self.idea_keep_room(),
            Idea::OldestGoes => self.idea_oldest_goes(),
            Idea::Sending => self.idea_sending(),
        }
    }
}
