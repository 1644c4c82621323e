//! What SGF says of the whole game: its rule, its players, its clock and its result.

use std::time::Duration;

use super::rule_names::{is_opening_rule, rule};
use super::syntax::{Property, Token, Tokens, colour, spell};
use crate::formats::board_choice::Stated;
use crate::formats::reading::OPENING_RULE_MOVES;
use crate::formats::{BoardChoice, Cause, Warning, result};
use crate::game::clock::{Clock, TimeControl};
use crate::game::study::{ROOT, RuleSource, Study};
use crate::game::swap2::Swap2;
use crate::game::{Ending, How, Record};
use crate::rules::{Choice, GameKind, Outcome, RowsFrom, Ruleset, notation};

// Private properties, for what standard SGF cannot express.
const WIN_LENGTH: &str = "KR";
/// The rule, beside an `RU` that we do not know.
const JUDGED_BY: &str = "KJ";
/// The rule that was assumed when the original record was read. It does not count as a stated rule.
const ASSUMED: &str = "KA";
const OPENING: &str = "KP";
/// How many moves were set before the players began to choose.
const SET_OPENING: &str = "KS";
/// The time control, and X's and O's milliseconds.
const CLOCK: &str = "KT";
/// Which row is row 1 in the cells that the comments name, if it is not the top one.
const ROWS_FROM: &str = "KN";
/// A result that cannot be read, and so cannot stand in `RE`.
const UNREAD_RESULT: &str = "KW";

/// What is read from the first node and written afresh.
pub const OWN: [&str; 16] = [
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
    ASSUMED,
    OPENING,
    SET_OPENING,
    CLOCK,
    ROWS_FROM,
    UNREAD_RESULT,
];

/// What else is looked up. A Chinese game site gives renju's fifth-move offers and swap, and no rule.
const LOOKED_UP: [&str; 5] = ["KM", "DT", "EV", "5A", "SW"];

pub const GO: Cause = Cause::OtherFormat("Go SGF, GM[1]");

/// The first of each property that is of the whole game.
pub struct Header<'a>(Vec<Property<'a>>);

/// X's and O's, in a game's text.
pub fn players(game: &str) -> [String; 2] {
    Header::of(game).players()
}

/// The value of a property such as `DT`, which a study only keeps; empty if it has none.
pub fn game_info(study: &Study, name: &str) -> String {
    let in_node = |id| Header::of(study.properties(id)).text(name);
    study.line_from(ROOT).find_map(in_node).unwrap_or_default()
}

impl<'a> Header<'a> {
    /// They may stand in any node of the main line.
    pub fn of(game: &'a str) -> Self {
        let mut header = Self(Vec::new());
        for token in Tokens(game).main_line() {
            if let Token::Property(property) = token
                && OWN
                    .iter()
                    .chain(&LOOKED_UP)
                    .any(|name| *name == property.name)
                && header.get(&property.name).is_none()
            {
                header.0.push(property);
            }
        }
        header
    }

    fn get(&self, name: &str) -> Option<&Property<'a>> {
        self.0.iter().find(|property| property.name == name)
    }

    /// Whether this very property has been read into the study, and so need not be kept.
    pub fn has_taken(&self, property: &Property) -> bool {
        let taken = self.get(&property.name);
        OWN.contains(&&*property.name)
            && taken.is_some_and(|taken| std::ptr::eq(taken.spelt, property.spelt))
    }

    /// Whether a copy would be read otherwise if its first node had a further property of this name.
    pub fn would_be_changed_by(&self, name: &str) -> bool {
        OWN.contains(&name) || (matches!(name, "5A" | "SW") && !self.is_of_renju_opening())
    }

    fn text(&self, name: &str) -> Option<String> {
        // A study keeps no control character, and its copy must be read as the original was.
        let text = self
            .get(name)?
            .text()
            .replace(|c| c != '\n' && notation::steers_a_terminal(c), " ");
        Some(text.trim().to_owned()).filter(|text| !text.is_empty())
    }

    fn is_of_renju_opening(&self) -> bool {
        self.get("5A").or(self.get("SW")).is_some()
    }

    fn normal(&self, name: &str) -> Option<String> {
        self.text(name).map(|text| notation::normalise(&text))
    }

    pub fn players(&self) -> [String; 2] {
        ["PB", "PW"].map(|name| self.text(name).unwrap_or_default())
    }

    pub fn ending(&self) -> Result<Option<Ending>, Warning> {
        result::read(&self.result_as_written().unwrap_or_default())
    }

    fn result_as_written(&self) -> Option<String> {
        self.text(UNREAD_RESULT).or(self.text("RE"))
    }

    /// Whether a Go editor wrote it, as many do for five in a row.
    pub fn may_be_go(&self) -> bool {
        self.normal("GM").as_deref() == Some("1")
    }

    pub fn kind(
        &self,
        flags: BoardChoice,
        warnings: &mut Vec<Warning>,
    ) -> Result<(GameKind, RuleSource), Cause> {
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
        let size = self.normal("SZ").map(size).transpose()?;
        let is_renju = self.is_of_renju_opening() && size.is_none_or(|size| size == (15, 15));
        let implied = is_renju.then_some(GameKind::RENJU);
        let stated = Stated {
            rule: named("RU")?.or(named(JUDGED_BY)?).or(implied),
            size,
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
        if stated.rule.is_none() {
            warnings.extend(self.text("RU").map(Warning::UnknownRule));
        }
        flags.settle(
            stated,
            named(ASSUMED)?.unwrap_or(GameKind::GOMOKU),
            warnings,
        )
    }

    /// Takes what needs no moves into a study.
    pub fn describe(&self, study: &mut Study) {
        for (side, name) in self.players().iter().enumerate() {
            study.name_player(side, name);
        }
        let rule = self.normal("RU").unwrap_or_default();
        let has_opening_rule = is_opening_rule(&rule)
            || (self.is_of_renju_opening() && study.kind() == GameKind::RENJU);
        let by_rule = has_opening_rule.then_some(OPENING_RULE_MOVES);
        let stated = self
            .normal(SET_OPENING)
            .and_then(|length| length.parse().ok());
        study.about.set_opening_length = stated.or(by_rule).unwrap_or(0);
        study.about.counts_from_the_bottom =
            self.normal(ROWS_FROM).as_deref() == Some(RowsFrom::Bottom.id());
        study.about.swap2 = self
            .normal(OPENING)
            .and_then(|opening| Swap2::parse(&opening));
        study.about.clock = self.normal(CLOCK).and_then(|clock| {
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
    pub fn keep_wording(&self, study: &mut Study) {
        let ending = self.ending().ok().flatten();
        let is_draw = ending.is_some_and(|ending| ending.outcome == Outcome::Draw);
        let result_said = self.result_as_written().filter(|_| !is_draw);
        for (name, theirs, ours) in [
            ("RU", self.text("RU"), rule_id(study.kind())),
            ("RE", result_said, result(&study.main_line())),
        ] {
            let theirs = theirs.filter(|theirs| *theirs != ours);
            study.keep_properties(ROOT, spell(name, &theirs.unwrap_or_default()));
        }
    }
}

fn rule_id(kind: GameKind) -> String {
    match kind.board() {
        Some(rules) => u8::from(rules.is_exact()).to_string(),
        None if kind == GameKind::RENJU => "4".into(),
        None => kind.variant().id().into(),
    }
}

fn result(line: &Record) -> String {
    let how = match line.ending.map(|ending| ending.how) {
        Some(How::Resignation) => "R",
        Some(How::Time) => "T",
        Some(How::Foul) => "F",
        Some(How::Declared) | None => "",
    };
    match line.outcome() {
        Some(Outcome::Win(mark)) => format!("{}+{how}", colour(mark)),
        Some(Outcome::Draw) => "0".into(),
        None => String::new(),
    }
}

/// Whether FF\[4\] allows these words in `RE`.
fn is_sgfs_result(words: &str) -> bool {
    let is_score = |how: &str| {
        how.parse::<f32>().is_ok()
            && how
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'.')
    };
    match words.split_once('+') {
        Some(("B" | "W", "" | "R" | "Resign" | "T" | "Time" | "F" | "Forfeit")) => true,
        Some(("B" | "W", how)) => is_score(how),
        _ => matches!(words, "0" | "Draw" | "Void" | "?"),
    }
}

pub fn write(study: &Study) -> String {
    let (line, about) = (study.main_line(), &study.about);
    let kind = study.kind();
    let grid = kind.grid();
    let kept = Header::of(study.properties(ROOT));
    let mut size = grid.cols().to_string();
    if grid.rows() != grid.cols() {
        size += &format!(":{}", grid.rows());
    }
    let ours = match about.rule_source {
        RuleSource::Assumed => String::new(),
        RuleSource::Stated | RuleSource::Chosen => rule_id(kind),
    };
    let mut fields = vec![
        ("SZ", size),
        ("RU", kept.text("RU").unwrap_or(ours.clone())),
    ];
    if kept
        .normal("RU")
        .is_some_and(|name| rule(&name) == Ok(None))
    {
        fields.push((JUDGED_BY, ours));
    }
    if study.is_rule_assumed() && rule_id(kind) != "0" {
        fields.push((ASSUMED, rule_id(kind)));
    }
    if kind.board().is_some()
        && kind.line_length() != Ruleset::default_win(grid.rows(), grid.cols())
    {
        fields.push((WIN_LENGTH, kind.line_length().to_string()));
    }
    fields.extend(["PB", "PW"].into_iter().zip(about.players.clone()));
    // The record's wording holds if it is SGF's own, unless the main line now has another result.
    let stated = kept.text("RE").unwrap_or_default();
    let own_words = match kept.ending() {
        Ok(ending) => {
            ending.map(|ending| ending.outcome) == line.outcome() && is_sgfs_result(&stated)
        }
        Err(_) => {
            fields.push((UNREAD_RESULT, stated.clone()));
            false
        }
    };
    fields.push(("RE", if own_words { stated } else { result(&line) }));
    if about.counts_from_the_bottom {
        fields.push((ROWS_FROM, RowsFrom::Bottom.id().into()));
    }
    fields.extend(study.swap2().map(|opening| (OPENING, opening.to_string())));
    if about.set_opening_length > 0 && line.start.is_start() {
        fields.push((SET_OPENING, about.set_opening_length.to_string()));
    }
    if let Some(Clock { control, left }) = about.clock {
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
