//! The status bar, and what is said during a game.

use super::Text;
use super::sides::SideName;
use crate::engine::{Level, Strength};
use crate::game::{Ending, Game, How, Purpose, Seats};
use crate::rules::notation::{self, TypedMoveError};
use crate::rules::{Cell, CellName, GameKind, IllegalMove, Mark, MoveError, Outcome};
use crate::session::{Confirmation, Playing, Refusal, Start};
use crate::store::Tally;

phrases! {
easy => "Easy", "简单";
medium => "Medium", "中等";
hard => "Hard", "困难";
master => "Master", "大师";
numbered_strength(strength: u32) => "Strength {strength}", "棋力 {strength}";
strength_is(level: &str, strength: u32) => "Level: {level} ({strength} of 10)", "难度：{level}（10 级中的第 {strength} 级）";
needs_large_board => "Strengths are for games on more than 64 cells; choose a level instead.", "棋力等级只用于 64 格以上的棋盘，请改用难度。";
two_players => "Two players", "双人对战";
your_move => "Your move", "该你了";
thinking => "Thinking", "思考中";
you_win => "You win", "你赢了";
computer_wins => "Computer wins", "电脑赢了";
draw => "Draw", "平局";
unfinished => "Unfinished", "未下完";
to_move(mark: Mark) => "{mark} to move", "轮到{mark:<}";
player_to_move(who: SideName) => "{who} to move", "轮到{who:<}";
wins(who: SideName) => "{who} wins", "{who:>}赢了";
level_is(level: &str) => "Level: {level}", "难度：{level}";
counts_as(level: &str, counted: &str) => "{level}, counts as {counted}", "{level}，按“{counted}”算";
still_counts_as(level: &str) => "This game still counts as {level}.", "这一局仍然按“{level}”算。";
for_practice(level: &str) => "{level}, practice", "{level}，练习";
level_with_help(level: &str) => "{level}, with help", "{level}，用过帮助";
costs_a_star_key => "With help, this game earns no star. Press the key again, or play on.", "用了帮助，这一局就得不到星。再按一次使用，或者接着下。";
costs_a_star_word => "With help, this game earns no star. Type it again, or play on.", "用了帮助，这一局就得不到星。再输入一次使用，或者接着下。";
run_ended => "That game was lost, so your run of wins is over.", "那一局已经输定了，所以连胜到此为止。";
score_against_computer(wins: u32, draws: u32, losses: u32) => "You {wins}  Draws {draws}  Computer {losses}", "你 {wins}  平 {draws}  电脑 {losses}";
score_of_two(first: &str, second: &str, wins: u32, draws: u32, losses: u32) => "{first} {wins}  Draws {draws}  {second} {losses}", "{first} {wins}  平 {draws}  {second} {losses}";
short_player(number: usize, mark: Mark) => "P{number} ({mark})", "{number}号({mark})";
computer_played_short(cell: Cell) => "Computer: {cell}", "电脑下在 {cell}";
line_made(len: usize, from: Cell, to: Cell) => "{len} in a row: {from}-{to}.", "{from}-{to} 连成 {len} 子。";
board_is_full => "The board is full.", "棋盘下满了。";
coach_title => "Coach", "教练";
hint_title => "Hint", "提示";
moves_title => "Moves", "棋谱";
you_are(mark: Mark) => "You are {mark}.", "你是{mark:<}。";
friend_wins(who: SideName) => "{who} wins.", "{who:>}赢了。";
friend_starts(who: SideName, x: Mark) => "{who} starts, as {x}.", "{who:>}用{x:<}，先走。";
longer_lines_do_not_count => "A longer line does not count.", "连得太多不算赢。";
taken(cell: CellName) => "{cell} is already taken.", "{cell} 已经有子了。";
off_board(cell: CellName) => "{cell} is off the board.", "{cell} 不在棋盘上。";
game_over => "The game is already over.", "对局已经结束了。";
not_your_turn => "Wait for the computer's move.", "请等电脑落子。";
nothing_to_undo => "There is nothing to undo.", "没有可以悔的棋。";
nothing_to_redo => "There is nothing to redo.", "没有可以恢复的棋。";
not_a_move => "That is not a move. Type a row and a column (2 2) or a cell (b2).", "这不是一步棋。请输入行和列（2 2）或坐标（b2）。";
beyond_board(rows: usize, cols: usize, last: &str) => "That is off the board: it has {rows} rows and {cols} columns, a1 to {last}.", "超出棋盘了：棋盘有 {rows} 行 {cols} 列，从 a1 到 {last}。";
ambiguous => "That is ambiguous on this board. Put a space between the row and the column.", "在这个棋盘上这样写有歧义，请在行和列之间加一个空格。";
cell_prompt(typed: &str) => "Cell: {typed}", "坐标：{typed}";
too_small(cols: u16, rows: u16) => "Needs {cols}×{rows}. Make the window larger.", "至少要 {cols}×{rows}，请把窗口调大。";
}

impl Text {
    pub fn level(self, level: Level) -> &'static str {
        match level {
            Level::Easy => self.easy(),
            Level::Medium => self.medium(),
            Level::Hard => self.hard(),
            Level::Master => self.master(),
        }
    }

    pub fn strength(self, strength: Strength) -> String {
        if strength.is_named() {
            self.level(strength.level()).into()
        } else {
            self.numbered_strength(strength.number().into())
        }
    }

    /// The answer to a change of level or strength.
    pub fn strength_set(self, strength: Strength, kind: GameKind) -> String {
        if strength.is_named() && kind.has_strengths() {
            self.strength_is(&self.strength(strength), strength.number().into())
        } else {
            self.level_is(&self.strength(strength))
        }
    }

    /// Why the game will not count for the level that is set, if it will not.
    pub fn counted_lower(self, game: &Game) -> Option<String> {
        let counted = self.strength(game.counted_level()?);
        let is_lower = game.scoring.counts() && counted != self.opponent(game.seats);
        is_lower.then(|| self.still_counts_as(&counted))
    }

    /// The opponent, and what the game counts as if that is something else.
    pub fn stakes(self, game: &Game) -> String {
        let opponent = self.opponent(game.seats);
        let Some(counted) = game.counted_level().map(|level| self.strength(level)) else {
            return opponent;
        };
        match (game.scoring.is_aided(), game.is_over()) {
            _ if game.scoring.purpose != Purpose::Contest => self.for_practice(&opponent),
            (true, true) => self.level_with_help(&counted),
            (true, false) => self.level_with_help(&opponent),
            (false, false) if counted != opponent => self.counts_as(&opponent, &counted),
            (false, _) => counted,
        }
    }

    pub fn opponent(self, seats: Seats) -> String {
        match seats {
            Seats::Computer { strength, .. } => self.strength(strength),
            Seats::TwoPlayers => self.two_players().into(),
            Seats::Friend { .. } => self.friend().into(),
        }
    }

    /// Whose turn it is, or who won.
    pub fn status(self, game: &Game) -> String {
        let is_choice = !game.decisions().is_empty();
        match (game.outcome(), game.seats) {
            (Some(Outcome::Win(winner)), Seats::TwoPlayers) => self.wins(self.who(game, winner)),
            (Some(_), seats) => self.result(game.outcome(), seats),
            (None, Seats::Friend { own }) if own != game.turn() => if is_choice {
                self.friends_choice()
            } else {
                self.friends_move()
            }
            .into(),
            (None, Seats::TwoPlayers) if is_choice => self.choose_a_side().into(),
            (None, Seats::TwoPlayers) => self.player_to_move(self.who(game, game.turn())),
            (None, _) if game.computer_to_move().is_some() => self.thinking().into(),
            (None, _) if is_choice => self.your_choice().into(),
            (None, _) => self.your_move().into(),
        }
    }

    pub fn result(self, outcome: Option<Outcome>, seats: Seats) -> String {
        match (outcome, seats) {
            (None, _) => self.unfinished().into(),
            (Some(Outcome::Draw), _) => self.draw().into(),
            (Some(Outcome::Win(mark)), Seats::TwoPlayers) => {
                self.wins(SideName(self.mark(mark).into()))
            }
            (
                Some(Outcome::Win(mark)),
                Seats::Computer { human: own, .. } | Seats::Friend { own },
            ) if mark == own => self.you_win().into(),
            (Some(Outcome::Win(_)), Seats::Friend { .. }) => self.friend_won().into(),
            (Some(Outcome::Win(_)), _) => self.computer_wins().into(),
        }
    }

    pub fn score(self, playing: &Playing) -> String {
        let Tally {
            wins,
            draws,
            losses,
        } = playing.score();
        let first = playing.player_one();
        match playing.game().seats {
            Seats::Computer { .. } => self.score_against_computer(wins, draws, losses),
            Seats::TwoPlayers | Seats::Friend { .. } => {
                let [first, second] = [(1, first), (2, first.other())].map(|(number, mark)| {
                    let name = self.given_name(playing.game(), mark);
                    name.map_or_else(|| self.short_player(number, mark), |name| name.0)
                });
                self.score_of_two(&first, &second, wins, draws, losses)
            }
        }
    }

    /// Who is who and how to win, for the start of a game.
    pub(super) fn aim(self, game: &Game, player_one: Mark) -> String {
        let who = match game.seats {
            _ if game.stage().is_some() => return self.goal(game.kind()),
            Seats::Computer { human: own, .. } | Seats::Friend { own } => self.you_are(own),
            Seats::TwoPlayers if !game.played().is_empty() => return self.goal(game.kind()),
            Seats::TwoPlayers => {
                self.friend_starts(self.friend_with(game, Mark::X, player_one), Mark::X)
            }
        };
        self.sentences([who, self.goal(game.kind())])
    }

    /// Why the game ended. Two players' marks change, so a listener is also told which of them won.
    pub(super) fn ending_of(self, game: &Game, player_one: Mark) -> String {
        let winner = match (game.outcome(), game.seats) {
            (_, Seats::Friend { .. }) => return self.ending_with_friend(game),
            (Some(Outcome::Win(winner)), Seats::TwoPlayers)
                if self.takes_words && self.given_name(game, winner).is_none() =>
            {
                Some(self.friend_wins(self.friend_with(game, winner, player_one)))
            }
            _ => None,
        };
        self.sentences(self.how_it_ended(game).into_iter().chain(winner))
    }

    /// Who won and how, whether on the board or on the clock.
    pub fn how_it_ended(self, game: &Game) -> Option<String> {
        match game.ending() {
            Some(Ending {
                outcome: Outcome::Win(winner),
                how: How::Time,
            }) => Some(self.lost_on_time(winner.other())),
            Some(Ending {
                outcome: Outcome::Win(winner),
                how: How::Resignation,
            }) => Some(self.resigned(winner.other())),
            _ => self.ending(game.position()),
        }
    }

    /// At one keyboard, whose turn it is in swap2.
    pub fn opening_player(self, game: &Game, player_one: Mark) -> Option<String> {
        (game.seats == Seats::TwoPlayers && game.stage().is_some())
            .then(|| self.player(self.friend_with(game, game.turn(), player_one)))
    }

    pub fn question(self, question: &Confirmation) -> &'static str {
        match question.start() {
            Start::PlayOn(_) => self.ask_play_on(),
            Start::New { .. } | Start::Given(_) => self.ask_new_game(),
            Start::Again(_) => self.ask_restart(),
        }
    }

    pub fn move_error(self, error: IllegalMove) -> String {
        self.move_error_at(error, |cell| self.name(cell))
    }

    pub(super) fn move_error_at(
        self,
        error: IllegalMove,
        name: impl Fn(Cell) -> CellName,
    ) -> String {
        match error {
            IllegalMove::Basic(MoveError::GameOver) => self.game_over().into(),
            IllegalMove::Basic(MoveError::OffBoard(cell)) => self.off_board(name(cell)),
            IllegalMove::Basic(MoveError::Taken(cell)) => self.taken(name(cell)),
            IllegalMove::OutsideBoard(cell, board) => {
                self.outside_board(name(cell), self.small_board(board))
            }
            IllegalMove::ClosedBoard(cell) => self.closed_board(name(cell)),
            IllegalMove::Forbidden(cell, foul) => self.foul_at(name(cell), foul),
            IllegalMove::ChoiceIsDue => self.choice_is_due().into(),
        }
    }

    pub fn refusal(self, refusal: Refusal) -> String {
        match refusal {
            Refusal::Illegal(error) => self.move_error(error),
            Refusal::NotYourTurn => self.not_your_turn().into(),
            Refusal::NothingToUndo => self.nothing_to_undo().into(),
            Refusal::NothingToRedo => self.nothing_to_redo().into(),
            Refusal::NoSuchChoice => self.no_such_choice().into(),
            Refusal::CostsAStar => {
                self.key_or_word(Self::costs_a_star_key, Self::costs_a_star_word)
            }
            Refusal::SidesAreOpen => self.coach_waits_for_sides().into(),
        }
    }

    /// The cell that the player has typed the name of, or what is wrong with that.
    pub fn typed_cell(self, typed: &str) -> Result<Cell, String> {
        let grid = self.kind().grid();
        match notation::typed_move(typed, grid) {
            Ok(name) => Ok(self.cell(name)),
            Err(TypedMoveError::NotAMove) => Err(self.not_a_move().into()),
            Err(TypedMoveError::OffBoard) => {
                Err(self.beyond_board(grid.rows(), grid.cols(), &grid.last_cell().to_string()))
            }
            Err(TypedMoveError::Ambiguous) => Err(self.ambiguous().into()),
        }
    }
}
