//! What is particular to each game: its name, its rules and its own turns of phrase.

use super::Text;
use crate::engine::Value;
use crate::game::Game;
use crate::rules::{Cell, CellName, Foul, GameKind, Mark, Outcome, Ruleset, Sending, State};

phrases! {
    classic_board => "Classic 3×3", "井字棋 3×3";
    four_board => "Four in a row 6×6", "四子棋 6×6";
    gomoku_board => "Gomoku 15×15", "五子棋 15×15";
    custom_board(rows: usize, cols: usize, win: usize) => "{rows}×{cols}, {win} in a row", "{rows}×{cols} 连 {win} 子";
    exact_board(rows: usize, cols: usize, win: usize) => "{rows}×{cols}, exactly {win}", "{rows}×{cols} 恰好 {win} 子";
    line_goal(win: usize) => "Get {win} in a row.", "连成 {win} 子就赢。";
    line_rules(win: usize) => "Take turns to place a mark. The first to get {win} in a row, across, down or slanting, wins.", "两人轮流下子。横、竖、斜任一方向，先连成 {win} 子的赢。";

    misere => "Misère", "反井字棋";
    misere_goal => "Do not get 3 in a row.", "连成 3 子就输。";
    misere_rules => "Take turns to place a mark, as in the classic game. Whoever gets 3 in a row loses.", "和井字棋一样轮流下子。不过，谁连成 3 子谁就输。";
    made_a_line(mark: Mark) => "{mark} made a line.", "{mark:>}连成了一线。";

    three_marks => "Three marks", "三子轮换";
    three_marks_goal => "Get 3 in a row; only your last 3 marks stay.", "连成 3 子就赢，每人只留最新的 3 个子。";
    three_marks_rules => "Get 3 in a row, but you keep only three marks: a fourth takes away your oldest, which is shown faded. The same position three times is a draw.", "连成 3 子就赢，但每人只能留 3 个子：下第 4 个时，最早的那个（颜色变淡的）会消失。同样的局面出现三次就是平局。";
    goes_next(mark: Mark, cell: Cell) => "{mark}'s {cell} disappears next.", "{mark:>}的 {cell} 将消失。";
    repeated => "Same position 3 times.", "局面重复了三次。";

    ultimate => "Ultimate", "终极井字棋";
    ultimate_goal => "Win 3 small boards in a row.", "赢下连成一线的 3 个小棋盘。";
    ultimate_rules => "Win small boards as in the classic game, and get 3 boards in a row. The cell that you choose sends the other player to the matching board, or anywhere if that one is won or full.", "像井字棋那样赢下小棋盘，3 个小棋盘连成一线就赢。你下在小棋盘的哪个位置，对方就要去对应位置的小棋盘；那里已经下完的话，对方可以随便选。";
    small_boards => "top left,top,top right,left,centre,right,bottom left,bottom,bottom right", "左上,上边,右上,左边,中间,右边,左下,下边,右下";
    outside_board(cell: CellName, board: &str) => "{cell} is not in the {board} board, where this move must go.", "{cell} 不在{board}的小棋盘里，这一步要下在那里。";
    closed_board(cell: CellName) => "{cell} is in a board that is already won.", "{cell} 所在的小棋盘已经下完了。";
    play_in(board: &str, from: Cell, to: Cell) => "Play in the {board} board, {from} to {to}.", "请下在{board}的小棋盘（{from} 到 {to}）。";
    play_anywhere => "Play in any open board.", "可以下在任何没下完的小棋盘。";
    sends_to(other: Mark, board: &str) => "This sends {other} to the {board} board.", "这会把{other:^}送到{board}的小棋盘。";
    sends_to_winnable(other: Mark, board: &str) => "This sends {other} to a board that it can win, the {board} one.", "这会把{other:^}送到{board}的小棋盘，{other:>}能赢下它。";
    sends_anywhere(other: Mark) => "This lets {other} play in any board.", "这会让{other:^}随便选小棋盘。";
    sends_anywhere_winnable(other: Mark) => "This lets {other} play in any board, and win one.", "这会让{other:^}随便选小棋盘，还能赢下一个。";
    would_send(cell: Cell, other: Mark, board: &str) => "{cell} would send {other} to the {board} board.", "下 {cell} 会把{other:^}送到{board}的小棋盘。";
    would_free(cell: Cell, other: Mark) => "{cell} would let {other} play in any board.", "下 {cell} 会让{other:^}随便选小棋盘。";
    play_in_board(board: &str) => "Play in the {board} board.", "请下在{board}的小棋盘。";
    play_in_short(board: &str) => "Play: {board}", "下在：{board}";
    sends_short(other: Mark, board: &str) => "then {other}: {board}", "然后{other:<}：{board}";
    anywhere => "anywhere", "任选";
    boards_in_a_row => "3 boards in a row.", "三个小棋盘连成一线。";
    no_move_left => "No move is left.", "没有地方可下了。";

    renju => "Renju 15×15", "连珠 15×15";
    renju_goal(x: Mark) => "Get 5 in a row; some moves are forbidden to {x}.", "连成 5 子就赢，{x:>}有禁手。";
    renju_rules(x: Mark, o: Mark) => "Get 5 in a row. {x}, who starts, needs exactly 5, and may not make two open threes, two fours or a longer line with one move. Those cells are marked #. {o} has no such limits.", "连成 5 子就赢。先走的{x:^}必须恰好连 5 子，而且不能一步形成三三、四四或长连，这些禁手点标为 #。{o:>}没有限制。";
    overline => "six or more in a row", "长连";
    two_fours => "two fours", "四四";
    two_threes => "two open threes", "三三";
    forbidden(cell: CellName, x: Mark, what: &str) => "{cell} is forbidden to {x}: it makes {what}.", "{cell} 是{x:^}的禁手：{what}。";
    forbidden_cells(x: Mark, cells: &str) => "Forbidden to {x} (#): {cells}.", "{x:>}的禁手（#）：{cells}。";
    only_forbidden_cells(x: Mark) => "Every free cell is forbidden to {x}.", "剩下的都是{x:^}的禁手点。";

    perfect_draw => "Perfect play gives a draw.", "双方都下对，就是平局。";
    perfect_win(mark: Mark) => "With perfect play {mark} always wins.", "双方都下对，{mark:>}一定赢。";
    perfect_gomoku(x: Mark) => "With perfect play {x} always wins, but nobody plays that well.", "已有人证明双方都下对时{x:^}一定赢，但那个走法长得没人记得住。";
    perfect_renju(x: Mark) => "With perfect play and a free opening {x} always wins, but nobody plays that well.", "已有人证明自由开局、双方都下对时{x:^}一定赢，但那个走法长得没人记得住。";
    unfair(x: Mark, o: Mark) => "{x} can force a win here, so {o} needs {x} to slip.", "这里{x:^}有必胜的走法，{o:>}要等{x:^}出错才有机会。";
    wins_board(mark: Mark, board: &str) => "{mark} wins the {board} board.", "{mark:>}赢下{board}的小棋盘。";
    fills_board(board: &str) => "The {board} board is full, and nobody wins it.", "{board}的小棋盘下满了，谁也没赢。";
    freestyle(game: &str) => "{game}, freestyle", "{game}，无禁手";
}

impl Text {
    pub fn game_name(self, kind: GameKind) -> String {
        match kind {
            GameKind::CLASSIC => self.classic_board().into(),
            GameKind::FOUR => self.four_board().into(),
            GameKind::GOMOKU => self.gomoku_board().into(),
            GameKind::RENJU => self.renju().into(),
            GameKind::Line(rules) if rules.is_exact() => {
                self.exact_board(rules.rows(), rules.cols(), rules.win())
            }
            GameKind::Line(rules) => self.custom_board(rules.rows(), rules.cols(), rules.win()),
            GameKind::Misere => self.misere().into(),
            GameKind::ThreeMarks => self.three_marks().into(),
            GameKind::Ultimate => self.ultimate().into(),
        }
    }

    /// The game's name, and in five in a row the rule by which it is judged.
    pub fn rule_name(self, kind: GameKind) -> String {
        match kind.board() {
            Some(board) if kind.is_played_with_stones() && !board.is_exact() => {
                self.freestyle(&self.game_name(kind))
            }
            _ => self.game_name(kind),
        }
    }

    /// How to win, in a few words.
    pub fn goal(self, kind: GameKind) -> String {
        match kind {
            GameKind::RENJU => self.on(kind).renju_goal(Mark::X),
            GameKind::Line(rules) => self.with_exactness(self.line_goal(rules.win()), rules),
            GameKind::Misere => self.misere_goal().into(),
            GameKind::ThreeMarks => self.three_marks_goal().into(),
            GameKind::Ultimate => self.ultimate_goal().into(),
        }
    }

    pub fn rules(self, kind: GameKind) -> String {
        match kind {
            GameKind::RENJU => self.on(kind).renju_rules(Mark::X, Mark::O),
            GameKind::Line(rules) => self.with_exactness(self.line_rules(rules.win()), rules),
            GameKind::Misere => self.misere_rules().into(),
            GameKind::ThreeMarks => self.three_marks_rules().into(),
            GameKind::Ultimate => self.ultimate_rules().into(),
        }
    }

    fn with_exactness(self, words: String, rules: Ruleset) -> String {
        let exactness = rules
            .is_exact()
            .then(|| self.longer_lines_do_not_count().into());
        self.sentences([words].into_iter().chain(exactness))
    }

    /// What perfect play gives, from X's proven value or else from a published proof.
    pub fn perfect_play(self, kind: GameKind, value: Option<Value>) -> Option<String> {
        let text = self.on(kind);
        Some(match value {
            Some(Value::Draw) => self.perfect_draw().into(),
            Some(Value::Win) => text.perfect_win(Mark::X),
            Some(Value::Loss) => text.perfect_win(Mark::O),
            // Allis, van den Herik and Huntjens, 1993.
            None if kind == GameKind::GOMOKU => text.perfect_gomoku(Mark::X),
            // Wágner and Virág, 2001.
            None if kind == GameKind::RENJU => text.perfect_renju(Mark::X),
            None => return None,
        })
    }

    pub fn foul(self, cell: Cell, foul: Foul) -> String {
        self.foul_at(self.name(cell), foul)
    }

    pub(super) fn foul_at(self, cell: CellName, foul: Foul) -> String {
        self.forbidden(
            cell,
            Mark::X,
            match foul {
                Foul::Overline => self.overline(),
                Foul::DoubleFour => self.two_fours(),
                Foul::DoubleThree => self.two_threes(),
            },
        )
    }

    /// Why the game ended, if it has.
    pub fn ending(self, position: &State) -> Option<String> {
        if let Some((cell, foul)) = position.foul() {
            return Some(self.foul(cell, foul));
        }
        Some(match (position, position.outcome()?) {
            (State::Ultimate(_), Outcome::Draw) => self.no_move_left().into(),
            (State::Ultimate(_), Outcome::Win(_)) => self.boards_in_a_row().into(),
            (State::ThreeMarks(_), Outcome::Draw) => self.repeated().into(),
            (State::Misere(_), Outcome::Win(winner)) => self.made_a_line(winner.other()),
            (_, outcome) => match position.final_lines().first() {
                Some(line) => self.line_made(line.len, line.start, line.end()),
                None if outcome == Outcome::Draw => self.board_is_full().into(),
                None => self.only_forbidden_cells(Mark::X),
            },
        })
    }

    /// What the side to move must know beyond the marks on the board.
    pub fn situation(self, position: &State) -> Option<String> {
        let own = position.to_move();
        match position {
            _ if position.outcome().is_some() => None,
            State::ThreeMarks(game) => game.leaving(own).map(|cell| self.goes_next(own, cell)),
            State::Ultimate(game) => Some(match game.only_board() {
                Some(board) => {
                    let [from, to] =
                        [0, 8].map(|place| crate::rules::Spot::new(board, place).cell());
                    self.play_in(self.small_board(board), from, to)
                }
                None => self.play_anywhere().into(),
            }),
            State::Line(_) | State::Misere(_) => {
                let cells: Vec<Cell> = position.forbidden_cells().collect();
                (!cells.is_empty())
                    .then(|| self.forbidden_cells(Mark::X, &self.names(&cells, self.list_gap())))
            }
        }
    }

    /// In ultimate, the small board that the move with this index won or filled.
    pub fn board_closed(self, game: &Game, index: usize) -> Option<String> {
        let State::Ultimate(before) = game.start().after_all(game.played().get(..index)?) else {
            return None;
        };
        let (board, winner) = before.closing(*game.played().get(index)?)?;
        let board = self.small_board(board);
        Some(winner.map_or_else(
            || self.fills_board(board),
            |mark| self.wins_board(mark, board),
        ))
    }

    /// What a move does besides placing its mark.
    pub fn consequence(self, position: &State, cell: Cell) -> Option<String> {
        let other = position.to_move().other();
        let Sending {
            board,
            offers_a_board,
        } = sending(position, cell)?;
        Some(
            match (board.map(|board| self.small_board(board)), offers_a_board) {
                (Some(board), false) => self.sends_to(other, board),
                (Some(board), true) => self.sends_to_winnable(other, board),
                (None, false) => self.sends_anywhere(other),
                (None, true) => self.sends_anywhere_winnable(other),
            },
        )
    }

    /// What the player at the cursor must know. In ultimate that is where to play, and then where
    /// the cursor's cell would send the opponent, with no word on whether that is wise.
    pub fn guidance(self, position: &State, cursor: Cell, is_cramped: bool) -> Vec<String> {
        let State::Ultimate(game) = position else {
            return self.situation(position).into_iter().collect();
        };
        let other = position.to_move().other();
        let name = |board: Option<usize>| board.map(|board| self.small_board(board));
        let here = match name(game.only_board()) {
            _ if position.outcome().is_some() => return Vec::new(),
            board if is_cramped => self.play_in_short(board.unwrap_or(self.anywhere())),
            Some(board) => self.play_in_board(board),
            None => self.play_anywhere().into(),
        };
        let preview = game
            .sending(cursor)
            .map(|sending| match name(sending.board) {
                board if is_cramped => self.sends_short(other, board.unwrap_or(self.anywhere())),
                Some(board) => self.would_send(cursor, other, board),
                None => self.would_free(cursor, other),
            });
        [here].into_iter().chain(preview).collect()
    }

    pub(super) fn small_board(self, board: usize) -> &'static str {
        self.small_boards()
            .split(',')
            .nth(board)
            .unwrap_or_default()
    }
}

fn sending(position: &State, cell: Cell) -> Option<Sending> {
    match position {
        State::Ultimate(game) => game.sending(cell),
        _ => None,
    }
}
