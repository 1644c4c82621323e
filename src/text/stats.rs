//! The statistics.

use super::Text;
use crate::session::Standing;
use crate::store::{PastGame, StatsRow, Tally};

phrases! {
    tally_of(wins: u32, draws: u32, losses: u32) => "{wins} won, {draws} drawn, {losses} lost", "{wins} 胜 {draws} 平 {losses} 负";
    streaks(tally: &str, now: u32, best: u32) => "{tally}; streak {now}, best {best}", "{tally}；连胜 {now}，最高 {best}";
    with_help(tally: &str) => "with hints or undo: {tally}", "用过提示或悔棋：{tally}";
    board_and_level(board: &str, level: &str) => "{board}, {level}", "{board}，{level}";
    ladder_of(game: &str, ladder: &str) => "The ladder of {game}. {ladder}", "{game}的闯关进度。{ladder}";
    puzzles_solved(count: u32) => "Puzzles solved: {count}", "已解题数：{count}";
    no_results => "No finished games against the computer yet.", "还没有和电脑下完过一局。";
    chart_legend => "█ won  ▒ drawn  ░ lost", "█ 胜  ▒ 平  ░ 负";
}

impl Text {
    pub fn stats_report(self, standing: &Standing) -> String {
        let stats = &standing.stats;
        let mut lines = Vec::new();
        for kind in stats.games() {
            let rows = stats.rows.iter().filter(|row| row.game == kind);
            lines.extend(rows.map(|row| {
                [vec![self.row_title(row)], self.row_details(row)]
                    .concat()
                    .join("\n  ")
            }));
            lines.push(self.ladder_of(&self.game_name(kind), &self.ladder(standing.ladder(kind))));
        }
        lines.extend(stats.rows.is_empty().then(|| self.no_results().into()));
        lines.push(self.puzzles_solved(stats.puzzles_solved));
        lines.join("\n")
    }

    /// A past game's columns: its result, its opponent, its game and its age.
    pub fn past_game(self, past: &PastGame) -> [String; 4] {
        let game = &past.game;
        [
            if game.is_over() {
                self.on(game.kind()).status(game)
            } else {
                self.unfinished().into()
            },
            self.opponent(game.seats),
            self.game_name(game.kind()),
            self.age(past.age),
        ]
    }

    fn row_title(self, row: &StatsRow) -> String {
        self.board_and_level(&self.game_name(row.game), &self.strength(row.strength))
    }

    pub fn row_details(self, row: &StatsRow) -> Vec<String> {
        let tally = |tally: Tally| self.tally_of(tally.wins, tally.draws, tally.losses);
        let mut details = Vec::new();
        if row.unaided != Tally::default() {
            details.push(self.streaks(&tally(row.unaided), row.streak, row.best_streak));
        }
        if row.aided != Tally::default() {
            details.push(self.with_help(&tally(row.aided)));
        }
        details
    }
}
