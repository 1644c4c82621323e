//! What SGF's first node says of the whole game: its rule, its players, its clock and its result.

use std::time::Duration;

use super::syntax::{Tokens, spell};
use crate::formats::board_choice::{Rule, Stated};
use crate::formats::transcript::OPENING_RULE_MOVES;
use crate::formats::{BoardChoice, Cause, Warning};
use crate::game::clock::{Clock, TimeControl};
use crate::game::study::{ROOT, Study};
use crate::game::swap2::Swap2;
use crate::game::{Ending, Game, How};
use crate::rules::{Choice, GameKind, Mark, Outcome, Ruleset, Variant, notation};

// Our own properties, for what SGF has none for.
const WIN_LENGTH: &str = "KR";
/// The rule, beside an `RU` that we do not know.
const JUDGED_BY: &str = "KJ";
const OPENING: &str = "KP";
/// How many moves were set before the players began to choose.
const SET_OPENING: &str = "KS";
/// The time control, and X's and O's milliseconds.
const CLOCK: &str = "KT";

/// What is read from the first node and written afresh.
pub const OWN: [&str; 13] = [
    "FF",
    "GM",
    "CA",
    "SZ",
    "PB",
    "PW",
    "RU",
    "RE",
    WIN_LENGTH,
    JUDGED_BY,
    OPENING,
    SET_OPENING,
    CLOCK,
];

const RULE_LEFT_OPEN: &str = "RU[]";

pub const GO: Cause = Cause::OtherFormat("Go SGF, GM[1]");

/// Renju is often named by its opening rule.
const OPENING_RULES: [&str; 8] = [
    "rif",
    "yamaguchi",
    "soosyrv",
    "taraguchi",
    "tarannikov",
    "sakata",
    "classic",
    "jonsson",
];
const RENJU_NAMES: [&str; 2] = ["renju", "连珠"];

pub struct Header<'a>(pub Tokens<'a>);

impl<'a> Header<'a> {
    /// Of a game's text, which begins with a bracket and a node.
    pub fn of(game: &'a str) -> Self {
        let mut tokens = Tokens(game);
        tokens.nth(1);
        Self(tokens)
    }

    fn text(&self, name: &str) -> Option<String> {
        let found = self
            .0
            .clone()
            .properties()
            .find(|property| property.name == name)?;
        Some(found.text()).filter(|text| !text.is_empty())
    }

    fn normal(&self, name: &str) -> Option<String> {
        self.text(name).map(|text| notation::normalise(&text))
    }

    pub fn players(&self) -> [String; 2] {
        ["PB", "PW"].map(|name| self.text(name).unwrap_or_default())
    }

    pub fn ending(&self) -> Option<Ending> {
        let result = self.normal("RE")?;
        let (winner, how) = result.split_once('+').unwrap_or(("", &result));
        let outcome = match (winner.trim(), how.trim()) {
            (_, "draw" | "jigo") | ("", "0") => Outcome::Draw,
            ("b", _) => Outcome::Win(Mark::X),
            ("w", _) => Outcome::Win(Mark::O),
            _ => return None,
        };
        let how = match how.chars().next() {
            Some('r') => How::Resignation,
            Some('t') => How::Time,
            Some('f') => How::Foul,
            _ => How::Declared,
        };
        Some(Ending { outcome, how })
    }

    /// Whether a Go editor wrote it, as many do for five in a row.
    pub fn may_be_go(&self) -> bool {
        self.normal("GM").as_deref() == Some("1")
    }

    pub fn kind(&self, flags: BoardChoice, warnings: &mut Vec<Warning>) -> Result<GameKind, Cause> {
        if let Some(game) = self
            .normal("GM")
            .filter(|game| !matches!(&**game, "1" | "4" | "5"))
        {
            return Err(Cause::bad_value("GM", &game));
        }
        let named = |name| self.normal(name).map_or(Ok(None), |name| rule(&name));
        let size = |size: String| {
            let (cols, rows) = notation::size(&size.replace(':', "x"))
                .ok_or_else(|| Cause::bad_value("SZ", &size))?;
            Ok::<_, Cause>((rows, cols))
        };
        let win =
            |win: String| notation::number(&win).ok_or_else(|| Cause::bad_value(WIN_LENGTH, &win));
        let stated = Stated {
            rule: named("RU")?.or(named(JUDGED_BY)?),
            size: self.normal("SZ").map(size).transpose()?,
            win: self.normal(WIN_LENGTH).map(win).transpose()?,
        };
        let has_komi = self
            .normal("KM")
            .and_then(|komi| komi.parse::<f32>().ok())
            .is_some_and(|komi| komi != 0.0);
        if self.may_be_go()
            && stated.rule.is_none()
            && (has_komi || stated.size.or(flags.size) != Some((15, 15)))
        {
            return Err(GO);
        }
        warnings.extend(
            self.text("RU")
                .filter(|_| stated.rule.is_none())
                .map(Warning::UnknownRule),
        );
        flags.settle(stated, Rule::Freestyle, warnings)
    }

    /// Takes what needs no moves into a study.
    pub fn describe(&self, study: &mut Study) {
        for (side, name) in self.players().iter().enumerate() {
            study.name_player(side, name);
        }
        let rule = self.normal("RU").unwrap_or_default();
        let by_rule = OPENING_RULES
            .iter()
            .any(|name| rule.contains(name))
            .then_some(OPENING_RULE_MOVES);
        let stated = self
            .normal(SET_OPENING)
            .and_then(|length| length.parse().ok());
        study.set_opening_length = stated.or(by_rule).unwrap_or(0);
        study.swap2 = self
            .normal(OPENING)
            .and_then(|opening| Swap2::parse(&opening));
        study.clock = self.normal(CLOCK).and_then(|clock| {
            let mut words = clock.split_whitespace();
            let control = TimeControl::parse(words.next()?)?;
            let mut time = || {
                Some(Duration::from_millis(
                    words.next()?.parse::<u32>().ok()?.into(),
                ))
            };
            Some(Clock {
                control,
                left: [time()?, time()?],
            })
        });
    }

    /// Keeps the record's own words for the rule and the result, where they say more than ours.
    pub fn keep_wording(&self, study: &mut Study, game: &Game) {
        if self.text("RU").is_none() && rule_id(game.kind()) == "0" {
            // The rule was only assumed, and a copy must leave it open too.
            study.keep_property(ROOT, RULE_LEFT_OPEN);
        }
        let is_draw = self
            .ending()
            .is_some_and(|ending| ending.outcome == Outcome::Draw);
        for (name, ours) in [("RU", rule_id(game.kind())), ("RE", result(game))] {
            if let Some(theirs) = self
                .text(name)
                .filter(|theirs| *theirs != ours && !(name == "RE" && is_draw))
            {
                study.keep_property(ROOT, &spell(name, &theirs));
            }
        }
    }
}

/// The rule of a name in normal form, if we know it.
fn rule(name: &str) -> Result<Option<Rule>, Cause> {
    Ok(Some(match name {
        // The numbers are the Gomocup protocol's bits.
        "0" | "freestyle" => Rule::Freestyle,
        "1" | "standard" => Rule::Exact,
        "4" | "5" => Rule::Of(Variant::Renju),
        "8" | "9" | "caro" => return Err(Cause::UnknownRule("caro")),
        _ if RENJU_NAMES
            .iter()
            .chain(&OPENING_RULES)
            .any(|start| name.starts_with(start)) =>
        {
            Rule::Of(Variant::Renju)
        }
        _ => return Ok(Variant::from_id(name).map(Rule::Of)),
    }))
}

fn rule_id(kind: GameKind) -> String {
    match kind {
        GameKind::Line(rules) => u8::from(rules.is_exact()).to_string(),
        GameKind::Renju => "4".into(),
        kind => Variant::of(kind).id().into(),
    }
}

fn result(game: &Game) -> String {
    let how = match game.ending().map(|ending| ending.how) {
        Some(How::Resignation) => "R",
        Some(How::Time) => "T",
        Some(How::Foul) => "F",
        Some(How::Declared) | None => "",
    };
    match game.outcome() {
        Some(Outcome::Win(mark)) => format!("{}+{how}", super::write::colour(mark)),
        Some(Outcome::Draw) => "0".into(),
        None => String::new(),
    }
}

pub fn write(study: &Study) -> String {
    let game = study.main_game();
    let kind = study.kind();
    let grid = kind.grid();
    let kept = Header(Tokens(&study.node(ROOT).properties));
    let mut size = grid.cols().to_string();
    if grid.rows() != grid.cols() {
        size += &format!(":{}", grid.rows());
    }
    let has_own_wording = kept
        .0
        .clone()
        .properties()
        .any(|property| property.name == "RU");
    let ours = if has_own_wording {
        String::new()
    } else {
        rule_id(kind)
    };
    let mut fields = vec![("SZ", size), ("RU", kept.text("RU").unwrap_or(ours))];
    let is_unknown = kept
        .normal("RU")
        .is_some_and(|name| rule(&name) == Ok(None));
    if is_unknown && rule_id(kind) != "0" {
        fields.push((JUDGED_BY, rule_id(kind)));
    }
    if matches!(kind, GameKind::Line(_))
        && grid.win() != Ruleset::default_win(grid.rows(), grid.cols())
    {
        fields.push((WIN_LENGTH, grid.win().to_string()));
    }
    fields.extend(["PB", "PW"].into_iter().zip(study.players.clone()));
    // The record's wording holds only while the main line still has that result.
    let is_still_so = kept.ending().map(|ending| ending.outcome) == game.outcome();
    fields.push((
        "RE",
        kept.text("RE")
            .filter(|_| is_still_so)
            .unwrap_or(result(&game)),
    ));
    fields.extend(game.swap2.map(|opening| (OPENING, opening.to_string())));
    fields.extend(
        game.preset_moves()
            .map(|length| (SET_OPENING, length.to_string())),
    );
    if let Some(Clock { control, left }) = game.clock {
        let [x, o] = left.map(|left| left.as_nanos().div_ceil(1_000_000));
        let [base, increment] = control.parts().map(|time| time.as_secs_f64());
        fields.extend([
            ("TM", base.to_string()),
            ("OT", format!("{increment} fischer")),
            (CLOCK, format!("{control} {x} {o}")),
        ]);
    }
    let fields: String = fields
        .iter()
        .map(|(name, value)| spell(name, value))
        .collect();
    format!("FF[4]GM[4]CA[UTF-8]{fields}")
}
