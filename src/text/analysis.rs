//! The analysis board, and the words of five in a row.

use super::{Text, excerpt, printable};
use crate::coach::{self, Analysis, Evaluation, Variation, WinMethod};
use crate::engine::Value;
use crate::formats::{Format, Omission, Title};
use crate::game::Seats;
use crate::game::study::{CannotAdd, Study};
use crate::rules::{Cell, Choice, GameKind, Mark, Pattern, State};
use crate::session::Known;
use crate::store::SavedStudy;

phrases! {
    notes_title => "Notes", "注释";
    engine_title => "Engine", "引擎";
    analysis_board => "Analysis board", "分析棋盘";
    about_analysis[open = 'o'] => "Move for either side; a new move starts a variation, and the work is saved. To open a game, press {open} and paste it. The score is the share of the points that the side to move can expect.", "双方的棋都可以下；下出不同的一步就成为一个变化，内容会自动保存。按 {open} 再粘贴棋谱就能打开。分数是轮到的一方预计能得到的比例。";
    new_board(game: &str) => "New: {game}", "新建：{game}";
    move_count(count: usize) => "moves: {count}", "{count} 步";
    versus(x: &str, o: &str) => "{x} - {o}", "{x} 对 {o}";
    several_games(count: usize) => "it holds {count} games. Choose one with --game:", "里面有 {count} 局，请用 --game 选一局：";
    no_such_game(number: usize, count: usize) => "there is no game {number}: it holds {count}.", "没有第 {number} 局：里面一共 {count} 局。";
    rest_left_out(moves: usize) => "The main line is taken as far as move {moves}, after which the record sets up a position.", "主线只取到第 {moves} 步，之后棋谱里有摆子。";
    left_out(format: &str, parts: &str) => "{format} has no place for these, so they are left out: {parts}.", "{format} 格式写不下这些内容，已略去：{parts}。";
    the_variations => "the variations", "变化";
    the_comments => "the comments", "注释";
    the_signs => "the signs other than triangles", "三角形以外的标记";
    the_players => "the players", "棋手";
    the_date_and_event => "the date and the event", "日期和赛事";
    the_result => "the result", "结果";
    unreadable_game => "cannot be read", "无法读取";
    rule_is_assumed(rule: &str) => "{rule} (assumed)", "{rule}（假定）";
    flags_change_rule => "the record states no rule. To change it, give --variant renju, --variant standard or --exact.", "棋谱没有写明规则。可以用 --variant renju、--variant standard 或 --exact 更改。";
    key_changes_rule(rule: &str)[key = 'r'] => "{rule} is assumed, since no rule is stated. Press {key} to change it.", "没有写明规则，暂按“{rule}”判定。按 {key} 更改。";
    judged_as(rule: &str) => "Judged as: {rule}.", "现在按“{rule}”判定。";
    key_rule => "rule", "规则";
    help_rule => "Change the rule, which the record does not state", "更改规则（棋谱里没有写明）";
    help_rename => "Name this study, for the list of your work", "给这份分析起名，在列表里显示";
    name_title => "Name of this study", "这份分析的名字";
    opening_study => "Opening...", "正在打开……";
    which_encoding => "Which of these reads rightly?", "哪一行的文字是对的？";
    needs_a_choice_of_encoding(file: &str) => "{file} does not name the encoding that its text is in.", "{file} 没有正确写明文字的编码。";
    a_pass => "pass", "停着";
    pasted_text => "The pasted text", "粘贴的内容";
    opened_as(game: &str) => "Opened: {game}.", "已打开：{game}。";
    has_no_move_string[save = 's'] => "A position that was set up has no move string. Press {save} to save it.", "摆出来的局面没有走法字符串，可以按 {save} 保存。";
    no_moves_yet => "There is no move yet.", "还没有下过棋。";
    saved_in(path: &str) => "Saved as {path}", "已保存到 {path}";
    depth(depth: u32) => "depth {depth}", "深度 {depth}";
    rests_at_a_proof[key = 't'] => "proved; {key} goes on", "已算定，按 {key} 继续";
    rests_after_its_time[key = 't'] => "resting; {key} goes on", "已暂停，按 {key} 继续";
    engine_stopped => "engine off", "引擎已停";
    solved_position => "solved", "已算定";
    best_for(mark: Mark) => "Best for {mark}", "{mark:>}的候选着法";
    of_a_mirror_image(comment: &str) => "Of a mirror image: {comment}", "对称局面的注释：{comment}";
    comes_next(cells: &str) => "Next: {cells}", "下一步：{cells}";
    a_set_up => "set-up", "摆子";
    no_other_variation => "This line has no variation. Step back and play another move to start one.", "这一路还没有变化。退回去下另一步就有了。";
    now_main_line => "This is now the main line.", "已设为主线。";
    no_line_to_show => "The engine has no line yet.", "引擎还没有给出着法。";
    looking_for_win => "Looking for a forced win...", "正在算杀……";
    no_win_found => "No forced win was found for either side.", "双方都没有找到必胜的走法。";
    wins_thus(mark: Mark, how: &str, line: &str) => "{mark} has a {how}: {line}.", "{mark} {how}：{line}。";
    cannot_block(why: &str) => "The four at the end cannot be blocked, since {why}", "最后的冲四挡不了：{why}";
    how_to_follow[redo = 'y', find = 'f'] => "Press {redo} to step, or play any defence to see its answer. {find} goes back.", "按 {redo} 一步步看，或下任意一种防守看它怎么应对。按 {find} 返回。";
    end_of_win[find = 'f'] => "Press {find} to go back to where the win was found.", "按 {find} 回到算杀开始的局面。";
    wins_against(mark: Mark, how: &str, other: Mark, line: &str) => "{mark} has a {how}, with {other} to move: {line}.", "{mark} {how}，{other:>}先走：{line}。";
    ask_delete => "Delete this and all that follows it?", "删除这一步和它后面的全部内容吗？";
    setting_up => "Setting up", "摆棋";
    about_setting_up[edit = 'e'] => "Put any marks on the board, choose who moves, and press {edit} when it is ready.", "在棋盘上随意摆子，选好轮到谁，摆完按 {edit}。";
    not_while_connected => "Leave the game with your friend first.", "请先离开和朋友的对局。";
    five => "five", "连五";
    open_four => "an open four", "活四";
    double_four => "a double four", "四四";
    a_four_three => "a four-three", "四三";
    double_three => "a double three", "三三";
    a_four => "a four", "冲四";
    an_open_three => "an open three", "活三";
    makes_pattern(cell: Cell, pattern: &str) => "{cell} makes {pattern}.", "{cell} 形成{pattern}。";
    win_by_fours => "win by fours (VCF)", "连续冲四胜（VCF）";
    win_by_threats => "win by threats (VCT)", "连续进攻胜（VCT）";
    a_forced_win => "forced win", "必胜";
    within_moves(how: &str, moves: usize) => "{how} in {moves}", "{moves} 步{how}";
    key_analyse => "analyse", "分析";
    key_forward => "forward", "前进";
    key_step_back => "back", "后退";
    key_variation => "variation", "变化";
    key_line => "line", "走法";
    key_find_win => "win", "算杀";
    key_set_up => "set up", "摆棋";
    key_save => "save", "保存";
    key_done => "done", "完成";
    key_turn => "turn", "换手";
    key_erase => "erase", "擦掉";
    key_change => "change", "切换";
    key_board => "board", "小棋盘";
    help_analyse => "Try other moves on the analysis board", "在分析棋盘上试别的下法";
    help_step_back => "Step back (also , and Backspace; Home goes to the start)", "后退一步（也可用 , 或退格键；Home 回到开头）";
    help_forward => "Step forward (also . and, to the end, End)", "前进一步（也可用 .；End 到末尾）";
    help_variation => "Go to the next variation; b goes to the one before", "切到下一个变化；b 是上一个";
    help_promote => "Make this line the main line", "把这一路设为主线";
    help_delete => "Delete this move and all that follows it", "删除这一步和它后面的内容";
    help_think => "Stop or start the engine", "停止或启动引擎";
    help_line => "Number the engine's best line on the board, then the next", "在棋盘上标出引擎的第一条走法，再按是下一条";
    help_find_win => "Find the forced win and follow it, or go back to its start", "寻找必胜的走法并跟着看，再按一次返回";
    help_numbers => "Number the marks", "显示棋子的手数";
    help_set_up => "Set up any position", "摆出任意局面";
    help_play_from_here => "Play on from here against the computer", "从这里和电脑接着下";
    help_review_line => "Grade every move of this line", "给这一路的每一步评分";
    help_save => "Save the game to a file", "把对局保存到文件";
    help_copy_moves => "Show and copy the moves as one string", "显示并复制走法字符串";
    help_change_mark => "Change the cell (also a click)", "切换这一格（也可点击）";
    help_put_first => "Put the first player's mark", "放先手的子";
    help_put_second => "Put the second player's mark", "放后手的子";
    help_erase_mark => "Empty the cell (also Backspace)", "擦掉这一格（也可用退格键）";
    help_turn => "Change the side to move", "换另一方先走";
    help_board => "Play in the cursor's board, or in any", "指定下在光标所在的小棋盘，或任意小棋盘";
    help_clear => "Clear the board", "清空棋盘";
    help_done => "Analyse this position", "分析这个局面";
    which_game(count: usize) => "Which game? ({count})", "打开哪一局？（{count} 局）";
    searching_for(name: &str) => "Player: {name}", "棋手：{name}";
    no_such_player(name: &str) => "no game has a player named \"{name}\".", "没有棋手“{name}”的对局。";
    comment_title => "Comment", "注释";
    key_search => "find a player", "找棋手";
    key_comment => "comment", "注释";
    key_new_line => "new line", "换行";
    help_search => "List only the games of a player", "只列出某位棋手的对局";
    help_comment => "Write or change the comment on this position", "给这个局面写注释或修改注释";
    key_paste => "paste here", "粘贴棋谱";
    help_paste => "Open a box in which to paste or type a game", "打开一个输入框，在里面粘贴或输入棋谱";
    paste_title => "Paste a game, then press Enter", "粘贴棋谱，然后按回车";
    no_game_found => "No player has that name", "没有叫这个名字的棋手";
}

impl Text {
    pub fn pattern(self, pattern: Pattern) -> &'static str {
        match pattern {
            Pattern::Five => self.five(),
            Pattern::OpenFour => self.open_four(),
            Pattern::DoubleFour => self.double_four(),
            Pattern::FourThree => self.a_four_three(),
            Pattern::DoubleThree => self.double_three(),
            Pattern::Four => self.a_four(),
            Pattern::OpenThree => self.an_open_three(),
        }
    }

    /// What a move makes in five in a row, if that has a name.
    pub fn what_it_makes(self, position: &State, cell: Cell) -> Option<String> {
        let pattern = position.pattern(cell, position.to_move())?;
        Some(self.makes_pattern(cell, self.pattern(pattern)))
    }

    /// Such as "win by fours (VCF) in 5".
    pub fn kind_of_win(self, method: Option<WinMethod>, moves: Option<usize>) -> String {
        let how = match method {
            Some(WinMethod::Vcf) => self.win_by_fours(),
            Some(WinMethod::Vct) => self.win_by_threats(),
            None => self.a_forced_win(),
        };
        moves.map_or(how.into(), |moves| self.within_moves(how, moves))
    }

    /// A proved value in words, and a guess as a share of the points.
    pub fn worth(self, evaluation: Evaluation, kind: GameKind) -> String {
        match evaluation {
            Evaluation::Estimate(_) => format!("{:.0}%", 100.0 * evaluation.expectation(kind)),
            Evaluation::Proven { .. } => self.move_value(evaluation, 0),
        }
    }

    pub fn variation(self, line: &Variation, kind: GameKind) -> String {
        let method = match line.method {
            _ if line.moves.len() <= 2 => "",
            Some(WinMethod::Vcf) => " VCF",
            Some(WinMethod::Vct) => " VCT",
            None => "",
        };
        format!(
            "{}{method}: {}",
            self.worth(line.evaluation, kind),
            self.on(kind).names(&line.moves, " ")
        )
    }

    pub fn reach_of(self, analysis: &Analysis) -> String {
        match analysis.lines.first() {
            None => String::new(),
            Some(_) if analysis.is_final && (analysis.depth == 0 || analysis.is_proved) => {
                self.solved_position().into()
            }
            Some(_) => self.depth(analysis.depth),
        }
    }

    /// Why the loser does not block the five at the end of a line, if that is forbidden.
    pub fn trap_in(self, position: &State, line: &[Cell]) -> Option<String> {
        let (block, foul) = coach::forbidden_block(position, line)?;
        Some(self.cannot_block(&self.foul(block, foul)))
    }

    /// `number` is that of the line's first move.
    pub fn forced_win(self, found: Option<&Variation>, position: &State, number: usize) -> String {
        let to_move = position.to_move();
        let Some(Variation {
            moves: line,
            evaluation: Evaluation::Proven { value, moves },
            method,
        }) = found
        else {
            return self.no_win_found().into();
        };
        let names = line.iter().map(|&cell| self.name(cell).to_string());
        let cells = super::review::numbered_if_long(names.collect(), number);
        // With no space in it, a number stays on one line with its cell.
        let cells = cells.join(" ").replace(". ", ".");
        let how = self.kind_of_win(*method, *moves);
        let win = if *value == Value::Win {
            self.wins_thus(to_move, &how, &cells)
        } else {
            self.wins_against(to_move.other(), &how, to_move, &cells)
        };
        self.sentences([win].into_iter().chain(self.trap_in(position, line)))
    }

    /// A position's own comment, and then those of its transpositions, whose cells may be turned.
    pub fn comments(self, study: &Study, known: &Known) -> Vec<String> {
        let own = Some(study.comment(study.current)).filter(|comment| !comment.is_empty());
        let others = known
            .other_comments
            .iter()
            .map(|(comment, is_turned)| match is_turned {
                true => self.of_a_mirror_image(comment),
                false => comment.clone(),
            });
        own.map(String::from).into_iter().chain(others).collect()
    }

    pub fn cannot_add(self, error: CannotAdd) -> String {
        match error {
            CannotAdd::Illegal(illegal) => self.move_error(illegal),
            limit => self.cause(&limit.into()),
        }
    }

    /// The players, if the record names any.
    pub fn players(self, players: &[String; 2]) -> Option<String> {
        let [x, o] = players.each_ref().map(|name| {
            if name.trim().is_empty() {
                "?".into()
            } else {
                excerpt(name.trim())
            }
        });
        (x != "?" || o != "?").then(|| self.versus(&x, &o))
    }

    pub fn listed_game(self, number: usize, title: &Title) -> String {
        let result = title
            .outcome
            .map(|outcome| self.on(title.kind).result(Some(outcome), Seats::TwoPlayers));
        let given = |words: &String| Some(excerpt(words.trim())).filter(|words| !words.is_empty());
        let moves = title.moves.map(|moves| self.move_count(moves));
        let parts = [
            self.players(&title.players),
            moves.or(Some(self.unreadable_game().into())),
            result,
            given(&title.date),
            given(&title.event),
        ];
        format!(
            "{number}. {}",
            parts
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(self.list_gap())
        )
    }

    pub fn listed_study(self, saved: &SavedStudy) -> String {
        let heading = &saved.heading;
        let own = Some(excerpt(&heading.name)).filter(|name| !name.is_empty());
        let name = own.or_else(|| self.players(&heading.players));
        let name = name.unwrap_or_else(|| self.game_name(heading.kind));
        [
            name,
            self.move_count(heading.move_count),
            self.age(saved.age),
        ]
        .join(self.list_gap())
    }

    /// The rule, and whether it is only assumed.
    pub fn rule_of(self, study: &Study) -> String {
        let rule = self.rule_name(study.kind());
        match study.is_rule_assumed() {
            true => self.rule_is_assumed(&rule),
            false => rule,
        }
    }

    /// The same, and how to change it on the command line.
    pub fn rule_and_flags(self, study: &Study) -> String {
        match study.is_rule_assumed() {
            true => self.in_file(&self.rule_of(study), self.flags_change_rule()),
            false => self.rule_of(study),
        }
    }

    /// If the rule is only assumed, names it and the key that changes it.
    pub fn assumption(self, study: &Study) -> Option<String> {
        study
            .is_rule_assumed()
            .then(|| self.key_changes_rule(&self.rule_name(study.kind())))
    }

    pub fn omissions(self, format: Format, omissions: &[Omission]) -> Option<String> {
        let name = |omission: &Omission| match omission {
            Omission::Variations => self.the_variations(),
            Omission::Comments => self.the_comments(),
            Omission::Signs => self.the_signs(),
            Omission::Players => self.the_players(),
            Omission::DateAndEvent => self.the_date_and_event(),
            Omission::Result => self.the_result(),
        };
        let parts: Vec<&str> = omissions.iter().map(name).collect();
        (!parts.is_empty()).then(|| self.left_out(format.id(), &parts.join(self.list_gap())))
    }

    pub fn saved(self, path: &std::path::Path) -> String {
        self.saved_in(&printable(&path.to_string_lossy()))
    }
}
