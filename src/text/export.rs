//! What is written into a game that is saved for other programs.

use chrono::NaiveDate;

use super::Text;
use crate::coach::Grade;
use crate::formats::sgf::{self, MoveSign};
use crate::game::study::{NodeId, ROOT, Study};
use crate::game::{Game, Seats};
use crate::rules::{Mark, RowsFrom};
use crate::session::Reviewing;

phrases! {
    a_player => "Player", "玩家";
    the_program(level: &str) => "noughts ({level})", "noughts（{level}）";
    rows_are_from_the_top => "In these comments, row 1 is at the top.", "注释里的第 1 行在最上面。";
    save_when_reviewed[save = 's'] => "Not saved yet. Press {save} again when the review is done.", "还没有保存。复盘结束后请再按一次 {save}。";
}

impl Text {
    /// A game that was played here, with its players and its day.
    pub fn exported(self, game: &Game, day: NaiveDate) -> Study {
        let mut study = Study::of(game);
        for (side, mark) in [Mark::X, Mark::O].into_iter().enumerate() {
            let name = match game.seats {
                Seats::Computer { human, strength } if human != mark => {
                    self.the_program(&self.strength(strength))
                }
                Seats::Friend { own } if own != mark => self.friend().into(),
                _ if !game.names[side].is_empty() => continue,
                _ => self.a_player().into(),
            };
            study.name_player(side, &name);
        }
        study.keep_properties(ROOT, sgf::spell("DT", &day.to_string()));
        study
    }

    /// A reviewed game with its grades, and the coach's words after any comment that it had.
    pub fn exported_review(self, reviewing: &Reviewing) -> Study {
        let (review, nodes) = (reviewing.review(), reviewing.nodes());
        let text = self.on(review.kind());
        let mut study = match reviewing.played() {
            Some((game, day)) => self.exported(game, *day),
            None => reviewing.study().clone(),
        };
        // A copy's comments and its board must name the cells alike.
        study.about.counts_from_the_bottom = self.rows_from == RowsFrom::Bottom;
        // Most programs for five in a row count from the bottom.
        let is_unusual = self.rows_from == RowsFrom::Top && review.kind().is_played_with_stones();
        let rows = is_unusual.then(|| self.rows_are_from_the_top().into());
        let summary = [Some(text.summary(review)), text.accuracy(review), rows];
        add_once(
            &mut study,
            nodes[0],
            self.sentences(summary.into_iter().flatten()),
        );
        for (index, &node) in nodes[1..].iter().enumerate() {
            let sign = match review.grade(index) {
                Some(Grade::Best) => Some(MoveSign::Good),
                Some(Grade::Inaccuracy) => Some(MoveSign::Doubtful),
                Some(Grade::Mistake) => Some(MoveSign::Bad),
                Some(Grade::Blunder) => Some(MoveSign::VeryBad),
                Some(Grade::Forced | Grade::Good) | None => None,
            };
            // SGF allows these only beside a move.
            if let Some(sign) = sign
                && study.step(node).played().is_some()
            {
                sgf::sign_move(&mut study, node, sign);
            }
            add_once(
                &mut study,
                node,
                text.annotation(review, index).unwrap_or_default(),
            );
        }
        study
    }
}

/// A game may be reviewed and saved more than once.
fn add_once(study: &mut Study, node: NodeId, words: String) {
    if !study.comment(node).contains(&words) {
        study.add_comment(node, words);
    }
}
