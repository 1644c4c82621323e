//! What a game's own moves and result say of the rule that its record leaves open.

use super::Warning;
use crate::game::Record;
use crate::game::study::{RuleSource, Study};
use crate::rules::{Foul, GameKind, Outcome, Setup};

/// From the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// By this rule the game ended sooner, or the other side won it.
    Contradicted,
    Possible,
    /// By this rule the board shows the result that is stated.
    Explains,
}

/// Changes the rule that was assumed or flagged if the main line contradicts it.
pub fn settle_rule(study: &mut Study, stated: Option<Outcome>, warnings: &mut Vec<Warning>) {
    let (kind, source) = (study.kind(), study.about.rule_source);
    let is_flagged = source == RuleSource::Chosen;
    if is_flagged {
        study.about.rule_source = RuleSource::Stated;
    }
    if source == RuleSource::Stated {
        return;
    }
    let line = study.main_line();
    let own = fit(&line, kind, stated, is_flagged);
    // A rule that is merely possible yields to one that explains the result only if it was the general
    // default: a format's own usual rule is better evidence than a result that may fit by chance.
    let is_only_a_default = !is_flagged && kind.rules_of_five().next() == Some(kind);
    if own == Fit::Explains || (own == Fit::Possible && !(is_only_a_default && stated.is_some())) {
        return;
    }
    let fits = kind
        .rules_of_five()
        .map(|other| (fit(&line, other, stated, false), other));
    let best = fits.reduce(|best, next| if next.0 > best.0 { next } else { best });
    if let Some((_, other)) = best.filter(|&(best, _)| best > own)
        && study.change_rule(other)
        && own == Fit::Contradicted
    {
        study.about.rule_source = RuleSource::Stated;
        let flag = if kind.is_exact() {
            "--exact"
        } else {
            "--variant"
        };
        warnings.extend(is_flagged.then_some(Warning::FlagOverruled(flag)));
    }
}

/// How well the moves and the result fit a rule. Fouls must be claimed, so play after one is no evidence
/// against renju. An overline is too obvious to go unclaimed, and does count unless a flag chose the rule.
fn fit(line: &Record, kind: GameKind, stated: Option<Outcome>, is_flagged: bool) -> Fit {
    let Ok(start) = (Setup {
        kind,
        ..Setup::of(&line.start)
    })
    .state() else {
        return Fit::Contradicted;
    };
    let line = Record {
        start,
        ..line.clone()
    };
    for (count, position) in (1..).zip(line.positions()) {
        let Some(shown) = position.outcome() else {
            continue;
        };
        let is_last = count == line.moves.len();
        let may_be_overlooked = position
            .foul()
            .is_some_and(|(_, foul)| foul != Foul::Overline || is_flagged);
        match stated {
            Some(stated) if is_last && stated == shown => return Fit::Explains,
            None if is_last => {}
            _ if may_be_overlooked => {}
            _ => return Fit::Contradicted,
        }
    }
    Fit::Possible
}
