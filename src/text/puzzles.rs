//! What is said about a puzzle.

use chrono::{Datelike, NaiveDate};

use super::Text;
use crate::coach::puzzle::{
    Difficulty, Flaw, Idea, Puzzle, PuzzleChoice, PuzzleTheme, Task, Threat,
};
use crate::engine::Value;
use crate::rules::{Cell, GameKind, Mark};
use crate::session::{Credit, Help, PuzzlePhase, PuzzleSource, Rest, Solving, today};

phrases! {
    learn => "Learn", "学棋";
    lessons => "Lessons", "课程";
    puzzle_theme_label => "Theme", "题型";
    difficulty_label => "Difficulty", "难度";
    mixed => "Mixed", "混合";
    attack => "Attack", "进攻";
    defence => "Defence", "防守";
    start => "Start", "开始";
    puzzle_number(number: usize) => "Puzzle {number}", "第 {number} 题";

    task_win_now => "Win with one move.", "请用一步赢下这局。";
    task_corner(other: Mark) => "Find the move after which {other} must make a line.", "找出一步棋，让{other:^}不得不连成一线。";
    task_win(moves: usize) => "Win in {moves} moves, whatever the other side does.", "不管对方怎么下，都要在 {moves} 步内赢。";
    task_save => "Find a move that does not lose.", "找出不会输的一步。";
    task_defend(other: Mark) => "{other} is about to force a win. Stop it.", "{other:>}快要赢了，挡住它。";
    task_survive => "Play to the end without losing.", "一直下到最后，不要输。";
    task_most_lines => "Take the cell with the most lines.", "下在能连的线最多的那一格。";
    right_so_far(other: Mark, reply: Cell) => "Good. {other} plays {reply}.", "对了。{other:>}下在 {reply}。";
    solved => "Solved", "答对了";
    not_that_one => "Not that one", "不对";
    well_done => "Well done.", "真棒！";
    loses_at_once(cell: Cell) => "{cell} loses at once.", "下 {cell} 马上就输了。";
    no_win_yet(cell: Cell) => "{cell} does not win.", "下 {cell} 还赢不了。";
    no_win_after(cell: Cell, moves: usize, other: Mark, reply: Cell) => "After {cell}, {other} plays {reply}, and there is no win in {moves} moves.", "下 {cell} 之后{other:^}下 {reply}，就不能在 {moves} 步内赢了。";
    last_reply(other: Mark, reply: Cell) => "{other} plays {reply}.", "{other:>}下在 {reply}。";
    lies_on(cell: Cell, count: usize) => "{cell} is on {count} lines.", "{cell} 在 {count} 条线上。";
    nudge(idea: &str, row: usize) => "Think of this: {idea} Look in row {row}.", "想一想：{idea}看看第 {row} 行。";
    solution_is(cell: Cell) => "Play {cell}.", "下在 {cell}。";
    idea_is(idea: &str) => "The idea: {idea}", "要点：{idea}";

    idea_finish => "complete a line.", "连成一线。";
    idea_fork => "a fork, two ways to win at once.", "双杀，也就是同时有两处能赢。";
    idea_threat_then_fork => "force a block, then make a fork.", "先逼对方来挡，再做双杀。";
    idea_four_three => "a four that must be blocked, and then an open four or two fours at once.", "先冲四逼对方挡，再做活四或四四。";
    idea_threat_first => "start with a threat that must be blocked.", "先下一步对方不得不挡的棋。";
    idea_quiet => "a quiet move, which gets a win ready.", "先不急着进攻，悄悄做好准备。";
    idea_block => "block the line that is one mark short.", "挡住只差一个子的那条线。";
    idea_stop_fork => "deal with a fork before it is made.", "在对方做成双杀之前想办法。";
    idea_defend_early => "see where the other side would start its attack, and spoil it first.", "先看对方会从哪里动手，再抢先破坏。";
    idea_most_lines => "more lines are more ways to win.", "线越多，赢的机会越多。";
    idea_never_lose => "before each move, ask what the other side can do next.", "每走一步之前，先想想对方接下来能怎么下。";
    idea_run_out => "leave the other side no safe cell.", "让对方没有安全的格子可下。";
    idea_keep_room => "keep a safe cell for yourself.", "给自己留好安全的格子。";
    idea_oldest_goes => "see which marks disappear next.", "看清哪些棋子马上要消失。";
    idea_sending => "choose where you send the other side.", "想好要把对方送到哪个小棋盘。";
    task_keep_win => "Find the move that wins.", "找出能赢的那一步。";
    lies_on_fewer(cell: Cell, count: usize) => "{cell} is on only {count} lines, and another cell is on more.", "{cell} 只在 {count} 条线上，还有线更多的格子。";
    lets_win(cell: Cell, other: Mark, reply: Cell) => "{cell} lets {other} win at {reply}.", "下 {cell} 的话，{other:>}下 {reply} 就赢了。";
    lets_fork(cell: Cell, other: Mark, fork: &str, reply: Cell) => "{cell} lets {other} make {fork} at {reply}, with two ways to win.", "下 {cell} 的话，{other:>}下 {reply} 就是{fork}，有两处能赢。";
    lets_force(cell: Cell, other: Mark, reply: Cell) => "{cell} gives {other} a sure win, which starts with {reply}.", "下 {cell} 的话，{other:>}从 {reply} 开始就一定能赢。";
    needs_oldest(cell: Cell, oldest: Cell) => "{cell} makes no line, because your {oldest} goes away as you move.", "下 {cell} 连不成线，因为你一落子，{oldest} 就消失了。";
    is_blocked(cell: Cell, other: Mark, reply: Cell) => "{cell} makes only one way to win, and {other} blocks it at {reply}.", "下 {cell} 只有一处能赢，{other:>}下 {reply} 就挡住了。";
    loses_the_win(cell: Cell, other: Mark, reply: Cell) => "After {cell}, {other} plays {reply}, and your sure win is gone.", "下 {cell} 之后{other:^}下 {reply}，你就不一定能赢了。";
    forked(other: Mark, reply: Cell) => "A fork! {other} plays {reply}, but cannot block both lines.", "双杀！{other:>}下在 {reply}，可是两条线挡不过来。";
    is_open_four => "An open four!", "活四！";
    is_open_row => "Both ends are free!", "两头都空着！";
    ends_unblocked(other: Mark, reply: Cell) => "{other} plays {reply}, but cannot block both ends.", "{other:>}下在 {reply}，可是只能挡住一头。";
    idea_open_four => "an open four, which can become five at either end.", "活四，两头都能连成五个。";
    trapped(other: Mark, block: Cell, reply: Cell) => "{other} may not block at {block}, which is forbidden, and plays {reply}.", "{block} 是禁手，{other:>}不能挡，只好下在 {reply}。";
    idea_forbidden_block => "a four whose block is a forbidden move.", "冲四抓禁手，让对方没法挡。";
    uncounted_shown => "This one does not count, because you saw the answer.", "看过答案了，这一题不计数。";
    uncounted_met => "This one does not count, because you have solved it or seen its answer before.", "这一题以前做过或看过答案，不再计数。";
    your_mistakes => "Your mistakes", "我的错题";
    you_were_here(when: &str) => "You were here {when}.", "{when}你下到过这个局面。";
    today => "today", "今天";
    yesterday => "yesterday", "昨天";
    on_day(day: &str) => "on {day}", "{day}";
    weekdays => "Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday", "星期一,星期二,星期三,星期四,星期五,星期六,星期日";
    returns_tomorrow => "It will come back tomorrow.", "这一题明天还会出现。";
    returns_in(days: u64) => "It will come back in {days} days.", "这一题 {days} 天后还会出现。";
    retires => "You know this one now, so it will not come back.", "这一题你已经掌握，不会再出现了。";
    looking_for_mistakes(games: usize) => "Looking through your games. Still to go: {games}.", "正在查看你下过的棋，还剩 {games} 局。";
    no_mistakes_yet => "No mistakes to practise yet. When you let a win or a draw slip in a game, it will come back here.", "还没有错题。下棋时错过的赢棋或和棋，以后会出现在这里。";
    all_retired => "You have learnt from every mistake. Well done!", "所有错题都掌握了，真棒！";
    only_skipped_left => "That is all for today, except those that you skipped.", "除了跳过的，今天的错题都做完了。";
    next_tomorrow => "That is all for today. The next comes tomorrow.", "今天的错题做完了，下一题明天出现。";
    next_in(days: u64) => "That is all for today. The next comes in {days} days.", "今天的错题做完了，下一题 {days} 天后出现。";
    next_lesson => "Next lesson", "下一课";
    more_puzzles => "More puzzles", "继续解题";
    misses_the_win(cell: Cell, other: Mark, reply: Cell) => "{cell} does not win, and {other} takes {reply}, where you could have won.", "下 {cell} 还赢不了，你本来能赢的 {reply} 被{other:^}占了。";
}

impl Text {
    pub fn puzzle_theme(self, theme: PuzzleTheme) -> &'static str {
        match theme {
            PuzzleTheme::Mixed => self.mixed(),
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
            &self.game_name(choice.game),
            self.puzzle_theme(choice.theme),
            self.difficulty(choice.difficulty),
        ]
        .join(self.list_gap())
    }

    pub fn puzzle_title(self, source: PuzzleSource) -> String {
        match source {
            PuzzleSource::Practice { number, .. } => self.puzzle_number(number + 1),
            PuzzleSource::Daily(daily) => [
                &self.daily_title(daily.day),
                self.difficulty(daily.difficulty),
            ]
            .join(self.list_gap()),
            PuzzleSource::Mistake(..) => self.your_mistakes().into(),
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
            // A move that does not lose may still ignore the lesson's rules, so it is not praised.
            (PuzzlePhase::Asking(Some(reply)), _)
                if puzzle.task == Task::Survive && kind == GameKind::CLASSIC =>
            {
                self.last_reply(own.other(), *reply)
            }
            (PuzzlePhase::Asking(Some(reply)), _) => {
                let news = match solving.threat() {
                    Some(threat @ Threat::Fork(_)) if threat.is_open_row() => {
                        let name = if kind.line_length() == 5 {
                            self.is_open_four()
                        } else {
                            self.is_open_row()
                        };
                        self.sentences([name.into(), self.ends_unblocked(own.other(), *reply)])
                    }
                    Some(Threat::Fork(_)) => self.forked(own.other(), *reply),
                    Some(&Threat::ForbiddenBlock(block, _)) => {
                        self.trapped(own.other(), block, *reply)
                    }
                    None => self.right_so_far(own.other(), *reply),
                };
                self.sentences([news, task])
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
                let moral = self.moral(solving);
                let credit = self.credit(solving);
                self.sentences(
                    [reply, ending, praise, lines, moral, credit]
                        .into_iter()
                        .flatten(),
                )
            }
            _ => match solving.source() {
                PuzzleSource::Lesson(topic, step) => {
                    self.sentences([self.teaching(topic, step), self.you_are(own), task])
                }
                PuzzleSource::Mistake(_, day) => {
                    let goal = (kind != GameKind::CLASSIC).then(|| self.goal(kind));
                    let when = self.you_were_here(&self.day(day, today()));
                    self.sentences(
                        [Some(when), goal, Some(self.you_are(own)), Some(task)]
                            .into_iter()
                            .flatten(),
                    )
                }
                _ if kind == GameKind::CLASSIC => self.sentences([self.you_are(own), task]),
                _ => self.sentences([self.goal(kind), self.you_are(own), task]),
            },
        })
    }

    /// What to remember from a solved puzzle: the rule of a classic lesson, or else the idea.
    fn moral(self, solving: &Solving) -> Option<String> {
        let source = solving.source();
        if let PuzzleSource::Lesson(topic, step) = source
            && let Some(rule) = topic.rule(step)
        {
            return Some(self.rule_is(self.rule(rule)));
        }
        let idea = match solving.idea()? {
            // One rule does not sum up a whole game.
            Idea::Rule(_) => Idea::NeverLose,
            idea => idea,
        };
        Some(self.idea_is(self.idea(idea, source.kind())))
    }

    fn credit(self, solving: &Solving) -> Option<String> {
        let ends_the_course = matches!(solving.source(), PuzzleSource::Lesson(topic, step)
            if step + 1 == topic.steps() && topic.next().is_none());
        Some(match solving.credit() {
            Credit::Full => ends_the_course.then(|| self.course_done())?.into(),
            Credit::Shown => self.uncounted_shown().into(),
            Credit::MetBefore => self.uncounted_met().into(),
            Credit::ReturnsIn(1) => self.returns_tomorrow().into(),
            Credit::ReturnsIn(days) => self.returns_in(days),
            Credit::Hinted => self.exam_hinted().into(),
            Credit::StepLeft(step) => self.exam_step_left(step + 1),
            Credit::PassesExam => self.exam_passed().into(),
            Credit::EndsCourse => self.course_finished().into(),
            Credit::Retires => self.retires().into(),
        })
    }

    /// A past day as one would say it today.
    pub fn day(self, day: NaiveDate, today: NaiveDate) -> String {
        let weekday = self
            .weekdays()
            .split(',')
            .nth(day.weekday().num_days_from_monday() as usize);
        match (today - day).num_days() {
            0 => self.today().into(),
            1 => self.yesterday().into(),
            2..7 => self.on_day(weekday.unwrap_or_default()),
            _ => self.on_day(&day.to_string()),
        }
    }

    pub fn rest(self, rest: Rest) -> String {
        match rest {
            Rest::NoMistakes => self.no_mistakes_yet().into(),
            Rest::AllRetired => self.all_retired().into(),
            Rest::DueIn(0) => self.only_skipped_left().into(),
            Rest::DueIn(1) => self.next_tomorrow().into(),
            Rest::DueIn(days) => self.next_in(days),
        }
    }

    /// Names what follows a solved puzzle.
    pub fn after_puzzle(self, source: PuzzleSource) -> &'static str {
        match (source, source.next(0)) {
            (_, Some(PuzzleSource::Lesson(_, 0))) => self.next_lesson(),
            (_, Some(PuzzleSource::Practice { number: 0, .. })) => self.more_puzzles(),
            _ => self.next(),
        }
    }

    fn task(self, puzzle: &Puzzle) -> String {
        match puzzle.task {
            Task::WinIn(1) if puzzle.position.kind() == GameKind::Misere => {
                self.task_corner(puzzle.position.to_move().other())
            }
            Task::WinIn(1) => self.task_win_now().into(),
            Task::WinIn(moves) => self.task_win(moves),
            Task::Keep(Value::Win) => self.task_keep_win().into(),
            Task::Save | Task::Keep(_) => self.task_save().into(),
            Task::Defend => self.task_defend(puzzle.position.to_move().other()),
            Task::Survive => self.task_survive().into(),
            Task::MostLines => self.task_most_lines().into(),
        }
    }

    /// Why a move is wrong, in one sentence.
    pub fn refutation(self, puzzle: &Puzzle, cell: Cell, line: &[Cell]) -> String {
        let other = puzzle.position.to_move().other();
        match puzzle.flaw(cell, line) {
            Flaw::FewerLines(count) => self.lies_on_fewer(cell, count),
            Flaw::LosesAtOnce => self.loses_at_once(cell),
            Flaw::AllowsWin(reply) => self.lets_win(cell, other, reply),
            Flaw::AllowsFork(reply) => {
                let pattern = puzzle.position.after(cell).pattern(reply, other);
                self.lets_fork(cell, other, self.fork_name(pattern), reply)
            }
            Flaw::AllowsForcedWin(reply) => self.lets_force(cell, other, reply),
            Flaw::NeedsOldest(oldest) => self.needs_oldest(cell, oldest),
            Flaw::IsBlocked(reply) => self.is_blocked(cell, other, reply),
            Flaw::DoesNotWin => match line.first() {
                Some(&reply) if puzzle.position.winning_moves().any(|win| win == reply) => {
                    self.misses_the_win(cell, other, reply)
                }
                _ => self.no_win_yet(cell),
            },
            Flaw::TooSlow(moves, reply) => self.no_win_after(cell, moves, other, reply),
            Flaw::LosesTheWin(reply) => self.loses_the_win(cell, other, reply),
        }
    }

    fn idea(self, idea: Idea, kind: GameKind) -> &'static str {
        match idea {
            Idea::Finish => self.idea_finish(),
            Idea::OpenFour => self.idea_open_four(),
            Idea::Fork => self.idea_fork(),
            Idea::ThreatThenFork if kind.line_length() == 5 => self.idea_four_three(),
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
            Idea::ForbiddenBlock => self.idea_forbidden_block(),
            Idea::Rule(rule) => self.rule(rule),
        }
    }
}
