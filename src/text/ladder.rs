//! The ladder of a game's levels.

use chrono::NaiveDate;

use super::Text;
use crate::engine::Strength;
use crate::session::Ladder;
use crate::store::Progress;

phrases! {
    earned(levels: &str) => "Earned: {levels}.", "已过关：{levels}。";
    next_to_beat(level: &str) => "Next: beat {level}", "下一关：赢“{level}”";
    next_to_draw(level: &str) => "Next: draw with {level}", "下一关：和“{level}”打平";
    ladder_done => "Top of the ladder", "全部过关";
    full_stop => ".", "。";
    daily_waits => "Today's puzzle is in Learn", "今天的题在“学棋”里";
    daily_solved => "Today's puzzle is solved", "今天的题已做完";
    days_running(days: u32) => "{days} days in a row", "连续 {days} 天";
    one_day_running => "1 day in a row", "连续 1 天";
}

impl Text {
    /// A star for each rung, filled once it is earned.
    pub fn stars(self, ladder: &Ladder) -> String {
        ladder
            .rungs
            .iter()
            .map(|&(_, is_earned)| if is_earned { '★' } else { '☆' })
            .collect()
    }

    fn next_rung(self, ladder: &Ladder) -> String {
        match ladder.next() {
            Some(Strength::MASTER) if ladder.ends_in_a_draw => self.next_to_draw(self.master()),
            Some(strength) => self.next_to_beat(&self.strength(strength)),
            None => self.ladder_done().into(),
        }
    }

    pub fn ladder(self, ladder: &Ladder) -> String {
        let name = |strength: Strength| {
            if strength.is_named() {
                self.strength(strength)
            } else {
                strength.number().to_string()
            }
        };
        let earned: Vec<String> = ladder.earned().map(name).collect();
        let earned = (!earned.is_empty()).then(|| self.earned(&earned.join(self.list_gap())));
        self.sentences(
            earned
                .into_iter()
                .chain([self.next_rung(ladder) + self.full_stop()]),
        )
    }

    /// The reasons to come back, the most pressing first: the next rung, today's puzzle and its streak.
    pub fn agenda(self, ladder: &Ladder, progress: &Progress, today: NaiveDate) -> Vec<String> {
        let daily = if progress.has_solved(today) {
            self.daily_solved()
        } else {
            self.daily_waits()
        };
        let streak = match progress.streak(today) {
            0 => None,
            1 => Some(self.one_day_running().into()),
            days => Some(self.days_running(days)),
        };
        [self.next_rung(ladder), daily.into()]
            .into_iter()
            .chain(streak)
            .collect()
    }
}
