//! A library's own study, as it is stored: which library it is, and the player's edits, one to a line.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use super::fields::{Fields, named_encoding, split_field};
use super::record::Heading;
use super::tree::{quoted, unquoted};
use super::{
    BoardChoice, Cause, ReadError, Reading, Warning, content, move_list, sgf, written_lines,
};
use crate::game::study::{Additions, Change, Edit, ROOT, Route, RuleSource, Study, Waypoint};
use crate::rules::{Choice, GameKind, Setup, notation};

const HEADER: &str = "noughts library";
const VERSION: u64 = 1;
const FIELDS: [&str; 9] = [
    "library",
    "digest",
    "name",
    "game",
    "rule",
    "encoding",
    "moves in all",
    "showing",
    "edits",
];
const EDITS: [&str; 4] = ["added", "deleted", "promoted", "commented"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LibraryStudy {
    pub additions: Additions,
    pub heading: Heading,
    rule_source: RuleSource,
    encoding: &'static Encoding,
    showing: Option<Route>,
}

impl LibraryStudy {
    /// That of a library to which nothing has been added.
    pub fn new(library: PathBuf, digest: u64) -> Self {
        let heading = Heading {
            kind: GameKind::RENJU,
            name: String::new(),
            players: Default::default(),
            move_count: 0,
        };
        Self {
            additions: Additions {
                library,
                digest,
                ..Additions::default()
            },
            heading,
            rule_source: RuleSource::Assumed,
            encoding: UTF_8,
            showing: None,
        }
    }

    /// None unless it is a library's.
    pub fn of(study: &Study) -> Option<Self> {
        Some(Self {
            additions: study.about.additions.clone()?,
            heading: Heading::of(study),
            rule_source: study.about.rule_source,
            encoding: study.about.library_encoding.unwrap_or(UTF_8),
            showing: Some(study.route_to(study.current)),
        })
    }

    /// The one that the player chose for the library, if it needed a choice.
    pub fn encoding(&self) -> Option<&'static Encoding> {
        Some(self.encoding).filter(|&encoding| encoding != UTF_8)
    }

    /// The edits of `other` that this one lacks. Two copies of the program begin with the same ones.
    pub fn lacks(&self, other: &Self) -> Vec<Arc<Edit>> {
        let mut own: HashMap<&Edit, usize> = HashMap::new();
        for edit in &self.additions.edits {
            *own.entry(edit).or_default() += 1;
        }
        let is_new = |edit: &&Arc<Edit>| match own.get_mut(&***edit) {
            Some(count @ 1..) => {
                *count -= 1;
                false
            }
            _ => true,
        };
        other
            .additions
            .edits
            .iter()
            .filter(is_new)
            .cloned()
            .collect()
    }

    /// With the work of an older study of the same library before its own.
    #[must_use]
    pub fn after(mut self, older: Self) -> Self {
        let own = older.lacks(&self);
        self.additions.edits = [older.additions.edits, own].concat();
        self.additions.stored_as.extend(older.additions.stored_as);
        self
    }

    /// Makes a library that has just been read, whose bytes have this digest, into its study.
    pub fn lay_over(&self, reading: &mut Reading, digest: u64) {
        let Reading {
            study, warnings, ..
        } = reading;
        if study.is_rule_assumed()
            && self.rule_source != RuleSource::Assumed
            && study.change_rule(self.heading.kind)
        {
            study.about.rule_source = self.rule_source;
        }
        let start = study.route_to(study.current);
        let edits = &self.additions.edits;
        let left_out = edits
            .iter()
            .filter(|edit| study.redo(edit, sgf::delete_with_its_label).is_err())
            .count();
        let shown = self
            .showing
            .iter()
            .chain([&start])
            .find_map(|route| study.node_at(route));
        study.current = shown.unwrap_or(ROOT);
        study.rename(&self.heading.name);
        study.about.library_encoding.get_or_insert(self.encoding);
        study.about.additions = Some(Additions {
            digest,
            ..self.additions.clone()
        });
        // What is odd about the library itself was said when it was first opened.
        if digest == self.additions.digest && !self.additions.stored_as.is_empty() {
            warnings.retain(|warning| {
                !matches!(
                    warning,
                    Warning::MovesOnStones(_) | Warning::EscapedTexts(_)
                )
            });
        }
        warnings.extend((digest != self.additions.digest).then_some(Warning::LibraryChanged));
        warnings.extend((left_out > 0).then_some(Warning::EditsLeftOut(left_out)));
    }

    pub fn is_header(text: &str) -> bool {
        written_lines(text)
            .next()
            .is_some_and(|(_, line)| content(line).starts_with(HEADER))
    }

    pub fn write(&self) -> String {
        let Self {
            additions, heading, ..
        } = self;
        let fields = [
            ("library", quoted(&additions.library.to_string_lossy())),
            ("digest", additions.digest.to_string()),
            ("name", quoted(&heading.name)),
            ("game", heading.kind.key()),
            ("rule", self.rule_source.id().into()),
            ("encoding", self.encoding.name().into()),
            ("moves in all", heading.move_count.to_string()),
            (
                "showing",
                self.showing.as_ref().map(spelt).unwrap_or_default(),
            ),
        ];
        let mut text = Fields::write(
            HEADER,
            VERSION,
            fields.iter().map(|(field, value)| (*field, &**value)),
        );
        for Edit { route, change } in additions.edits.iter().map(Arc::as_ref) {
            let route = spelt(route);
            let _ = match change {
                Change::Added => writeln!(text, "added: {route}"),
                Change::Deleted(digest) => writeln!(text, "deleted: {route}: {digest}"),
                Change::Promoted => writeln!(text, "promoted: {route}"),
                Change::Commented { was, is } => writeln!(
                    text,
                    "commented: {route}: [{}, {}]",
                    quoted(was),
                    quoted(is)
                ),
            };
        }
        // It is last, so that a file that is cut short is noticed.
        text + &format!("edits: {}\n", additions.edits.len())
    }

    pub fn read(text: &str) -> Result<Self, ReadError> {
        let fields = Fields::split(written_lines(text), HEADER, VERSION, &FIELDS, &EDITS)?;
        fields.required("edits", notation::number)?;
        let is_a_librarys =
            |kind: &GameKind| kind.ruleset().is_some() && kind.grid() == GameKind::RENJU.grid();
        let kind = fields.required("game", |key| {
            BoardChoice::game_of_key(key).filter(is_a_librarys)
        })?;
        let mut study = Self::new(
            PathBuf::new(),
            fields.required("digest", |digest| digest.parse().ok())?,
        );
        study.heading.kind = kind;
        study.heading.move_count = fields.required("moves in all", notation::number)?;
        study.rule_source = fields.required("rule", RuleSource::from_id)?;
        study.encoding = fields.required("encoding", named_encoding)?;
        study.showing = Some(
            fields
                .optional("showing", |value| route(value, kind))?
                .unwrap_or_default(),
        );
        fields.required("library", |_| Some(()))?;
        for (number, line) in written_lines(text).skip(1) {
            let (field, value) = split_field(line);
            let bad = || Cause::bad_value(&field, &content(value)).at(number);
            match &*field {
                "library" => study.additions.library = unquoted(value).ok_or_else(bad)?.into(),
                "name" => study.heading.name = unquoted(value).ok_or_else(bad)?,
                field if EDITS.contains(&field) => {
                    let edit = edit(field, value, kind).ok_or_else(bad)?;
                    study.additions.edits.push(Arc::new(edit));
                }
                _ => {}
            }
        }
        Ok(study)
    }
}

/// Moves, with each position that was set up in brackets.
fn spelt(route: &Route) -> String {
    let spell = |waypoint: &Waypoint| match waypoint {
        Waypoint::Move(played) => played.to_string(),
        Waypoint::SetUp(setup) => format!("({setup})"),
    };
    move_list::write(&route.iter().map(spell).collect::<Vec<_>>())
}

/// `text` is in normal form.
fn route(text: &str, kind: GameKind) -> Option<Route> {
    let mut route = Route::new();
    for part in text.split_inclusive(')') {
        let (moves, setup) = part
            .split_once('(')
            .map_or((part, None), |(moves, setup)| (moves, Some(setup)));
        for played in move_list::moves(moves) {
            route.push(Waypoint::Move(played.ok()?));
        }
        if let Some(setup) = setup {
            let position = Setup::parse(kind, setup.strip_suffix(')')?)?.state().ok()?;
            route.push(Waypoint::SetUp(Setup::of(&position)));
        }
    }
    Some(route)
}

fn edit(field: &str, value: &str, kind: GameKind) -> Option<Edit> {
    let (way, rest) = value.split_once([':', '：']).unwrap_or((value, ""));
    let change = match field {
        "added" => Change::Added,
        "promoted" => Change::Promoted,
        "deleted" => Change::Deleted(content(rest).parse().ok()?),
        _ => {
            let texts = serde_json::Deserializer::from_str(rest)
                .into_iter()
                .next()?;
            let [was, is]: [String; 2] = texts.ok()?;
            Change::Commented { was, is }
        }
    };
    Some(Edit {
        route: route(&content(way), kind)?,
        change,
    })
}
