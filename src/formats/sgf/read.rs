//! Turns SGF's nodes into a study.

use super::header::{self, GO, Header};
use super::syntax::{Property, Token, Tokens, cell, game_length, rectangle};
use crate::formats::{BoardChoice, Cause, Reading};
use crate::game::study::{MAX_MOVES, Place, ROOT, Study};
use crate::rules::{Grid, IllegalMove, Mark, Move, MoveError, Setup, State};

/// The moves, and room for nodes that hold none.
const MAX_SGF_NODES: usize = 2 * MAX_MOVES;
/// Our own sign on a set-up that follows the start, which would otherwise be taken for a part of it.
pub const AFTER_THE_START: &str = "KB";
/// What a study holds in its own terms, in any node.
const UNDERSTOOD: [&str; 7] = ["B", "W", "AB", "AW", "AE", "PL", "C"];
/// These belong to a move, even where it shares the first node with the game's header.
const OF_A_MOVE: [&str; 8] = ["LB", "TR", "SQ", "CR", "MA", "N", "BL", "WL"];

/// An error comes with its place in `game`.
pub fn read(game: &str, flags: BoardChoice) -> Result<Reading, (usize, Cause)> {
    let header = Header::of(game);
    let mut warnings = Vec::new();
    let (kind, source) = header
        .kind(flags, &mut warnings)
        .map_err(|cause| (0, cause))?;
    let mut study = Study::new(State::new(kind));
    study.about.rule_source = source;
    header.describe(&mut study);
    let mut reader = Reader {
        place: study.place(ROOT),
        study,
        header: &header,
        branches: Vec::new(),
        nodes: 0,
        is_opening: true,
    };
    let (mut tokens, mut properties) = (Tokens(game), Vec::new());
    loop {
        let offset = game.len() - tokens.0.trim_start().len();
        let Some(token) = tokens.next() else { break };
        properties.clear();
        if matches!(token, Ok(Token::Node)) {
            properties.extend(std::iter::from_fn(|| tokens.next_property()));
        }
        token
            .and_then(|token| reader.take(&token, &properties, &tokens))
            .map_err(|cause| match cause {
                // In Go, a point is played again after a capture.
                Cause::Illegal(IllegalMove::Basic(MoveError::Taken(_))) if header.may_be_go() => {
                    (0, GO)
                }
                Cause::Syntax(_) if game_length(game).is_err() => (0, Cause::Missing(")")),
                cause => (offset, cause),
            })?;
    }
    if !reader.branches.is_empty() {
        return Err((0, Cause::Missing(")")));
    }
    let mut study = reader.study;
    // c-gomoku-cli says so of each move that it has set.
    let is_set = |&id: &usize| study.comment(id) == "opening move";
    let set_moves = study.line_from(ROOT).skip(1).take_while(is_set).count();
    study.about.set_opening_length = study.about.set_opening_length.max(set_moves);
    // Neither sort of opening holds unless the main line is one that it could have begun.
    study.about.swap2 = study.swap2();
    if !study.start().is_start() {
        study.about.set_opening_length = 0;
    }
    let ending = header.ending().map_err(|warning| warnings.push(warning));
    let mut reading = Reading::new(study, ending.unwrap_or_default(), warnings);
    header.keep_wording(&mut reading.study);
    Ok(reading)
}

/// Whether a text could be the properties that a node keeps.
pub fn are_kept_properties(text: &str) -> bool {
    Tokens(text).all(|token| matches!(token, Ok(Token::Property(property)) if !UNDERSTOOD.contains(&&*property.name)))
}

struct Reader<'a> {
    header: &'a Header<'a>,
    study: Study,
    place: Place,
    /// Where each open bracket was opened.
    branches: Vec<Place>,
    nodes: usize,
    /// Whether all so far is one line with no move, whose set-ups make the start.
    is_opening: bool,
}

impl Reader<'_> {
    /// `rest` is what follows the token and any properties that it has.
    fn take(&mut self, token: &Token, properties: &[Property], rest: &Tokens) -> Result<(), Cause> {
        match token {
            Token::Open => {
                // The look-ahead for a sibling variation is slow, so it is done only one level
                // inside the game's own bracket.
                self.is_opening = self.is_opening
                    && match self.branches.len() {
                        0 => true,
                        1 => !has_sibling(rest.clone()),
                        _ => false,
                    };
                self.branches.push(self.place.clone());
            }
            Token::Close => {
                self.is_opening = false;
                let place = self.branches.pop().ok_or(Cause::Missing("("))?;
                // The start may have been set up inside the bracket.
                self.place = if place.id == ROOT {
                    self.study.place(ROOT)
                } else {
                    place
                };
            }
            Token::Node if self.nodes == MAX_SGF_NODES => return Err(Cause::TooManyNodes),
            Token::Node => {
                self.nodes += 1;
                self.is_opening &= properties
                    .iter()
                    .all(|property| property.name != AFTER_THE_START);
                self.set_up(properties, rest)?;
                for property in properties {
                    self.play(property)?;
                }
                self.annotate(properties);
                // Nodes with no move of their own add to one comment.
                Cause::check_part(self.study.comment(self.place.id).len())?;
                self.is_opening &= self.place.id == ROOT;
            }
            Token::Property(_) => {}
        }
        Ok(())
    }

    fn set_up(&mut self, properties: &[Property], rest: &Tokens) -> Result<(), Cause> {
        let grid = self.study.kind().grid();
        let mut setup = None;
        let mut next = None;
        let mut first_mover = None;
        for property in properties {
            let mark = match &*property.name {
                "AB" => Some(Mark::X),
                "AW" => Some(Mark::O),
                "AE" => None,
                "PL" => {
                    next = Some(
                        colour(&property.text())
                            .ok_or_else(|| Cause::bad_value("PL", &property.text()))?,
                    );
                    continue;
                }
                _ => {
                    first_mover = first_mover.or(mover(property));
                    continue;
                }
            };
            for points in property.values() {
                for cell in rectangle(points, grid)? {
                    setup
                        .get_or_insert_with(|| self.place.setup())
                        .put(cell, mark);
                }
            }
        }
        if setup.is_none() && (next.is_none() || first_mover.is_some()) {
            return Ok(());
        }
        let mut setup = setup.unwrap_or_else(|| self.place.setup());
        setup.to_move = first_mover
            .or(next)
            .unwrap_or_else(|| likely_mover(&setup, rest));
        self.jump_to(&setup)
    }

    fn jump_to(&mut self, setup: &Setup) -> Result<(), Cause> {
        let position = setup.state().map_err(Cause::BadSetup)?;
        self.place = if self.is_opening {
            self.study.set_up(self.place.id, position)?
        } else {
            self.study.branch_off(self.place.id, position)?
        };
        Ok(())
    }

    fn play(&mut self, property: &Property) -> Result<(), Cause> {
        let Some(mark) = mover(property) else {
            return Ok(());
        };
        let grid = self.study.kind().grid();
        for point in property.values().map(str::trim) {
            // A move out of turn follows a set-up with the other side to move.
            if mark != self.place.to_move() {
                self.jump_to(&Setup {
                    to_move: mark,
                    ..self.place.setup()
                })?;
            }
            let played = if is_pass(point, grid) {
                Move::Pass
            } else {
                cell(point)?.into()
            };
            self.study.play(&mut self.place, played)?;
            self.is_opening = false;
        }
        Ok(())
    }

    fn annotate(&mut self, properties: &[Property]) {
        let (mut of_the_game, mut of_the_node) = (String::new(), String::new());
        for property in properties {
            let name = &*property.name;
            let is_of_the_game =
                self.nodes == 1 && (self.place.id == ROOT || !OF_A_MOVE.contains(&name));
            let is_our_clock = self.study.about.clock.is_some() && matches!(name, "TM" | "OT");
            match name {
                "C" => self.study.add_comment(self.place.id, property.text()),
                AFTER_THE_START => {}
                _ if UNDERSTOOD.contains(&name) || self.header.has_taken(property) => {}
                _ if is_of_the_game && (header::OWN.contains(&name) || is_our_clock) => {}
                // A variation with no move adds to the first node, where this would change the game.
                _ if self.place.id == ROOT && self.header.would_be_changed_by(name) => {}
                _ if is_of_the_game => of_the_game += &property.respelt(),
                _ => of_the_node += &property.respelt(),
            }
        }
        self.study.keep_properties(ROOT, of_the_game);
        self.study.keep_properties(self.place.id, of_the_node);
    }
}

/// Whether another variation follows the one that has just been opened.
fn has_sibling(tokens: Tokens) -> bool {
    let mut depth = 1;
    let mut after = tokens.map_while(Result::ok).skip_while(|token| {
        let is_inside = depth > 0;
        depth += i32::from(matches!(token, Token::Open)) - i32::from(matches!(token, Token::Close));
        is_inside
    });
    matches!(after.next(), Some(Token::Open))
}

fn colour(name: &str) -> Option<Mark> {
    match name {
        "B" | "b" | "1" => Some(Mark::X),
        "W" | "w" | "2" => Some(Mark::O),
        _ => None,
    }
}

fn mover(property: &Property) -> Option<Mark> {
    match &*property.name {
        name @ ("B" | "W") => colour(name),
        _ => None,
    }
}

/// After a set-up that does not say: whoever soon moves, or else the side that has fewer marks.
fn likely_mover(setup: &Setup, rest: &Tokens) -> Mark {
    /// Looking further for each set-up would take time by the square of their number.
    const LOOKAHEAD: usize = 200;
    let next = rest
        .clone()
        .main_line()
        .take(LOOKAHEAD)
        .find_map(|token| match token {
            Token::Property(property) => mover(&property),
            _ => None,
        });
    let crosses = setup
        .marks
        .iter()
        .filter(|&&(_, mark)| mark == Mark::X)
        .count();
    next.unwrap_or(if 2 * crosses > setup.marks.len() {
        Mark::O
    } else {
        Mark::X
    })
}

fn is_pass(point: &str, grid: Grid) -> bool {
    point.is_empty() || (point == "tt" && grid.rows().max(grid.cols()) < 20)
}
