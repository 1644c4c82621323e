//! Turns SGF's nodes into a study.

use sgf_parse::unknown_game::Prop;
use sgf_parse::{Color, GameTree, SgfNode, SgfProp};

use super::{GameText, WIN_LENGTH};
use crate::formats::{BoardChoice, Cause, ReadError, Title, declare};
use crate::game::study::{NodeId, ROOT, Study};
use crate::game::{Ending, How};
use crate::rules::{
    Cell, Choice, GameKind, Mark, Outcome, Ruleset, Setup, State, Variant, notation,
};

type Node = SgfNode<Prop>;

impl GameText {
    fn parse(&self) -> Result<Node, Cause> {
        // With no `GM` the parser would take the game for Go, so it gets a root that has one.
        let trees = sgf_parse::parse(&format!("(;GM[4]{}", self.text));
        match trees
            .map_err(|error| Cause::Syntax(error.to_string()))?
            .pop()
        {
            Some(GameTree::Unknown(mut above)) => above.children.pop().ok_or(Cause::NoGames),
            _ => Err(Cause::NoGames),
        }
    }

    pub(in crate::formats) fn title(&self) -> Title {
        let Ok(root) = self.parse() else {
            return Title::default();
        };
        Title {
            players: players(&root),
            outcome: ending(&root).map(|ending| ending.outcome),
            moves: root
                .main_variation()
                .filter(|node| node.get_move().is_some())
                .count(),
        }
    }

    pub(in crate::formats) fn read(&self) -> Result<Study, ReadError> {
        self.parse()
            .and_then(|root| study(&root, self.flags))
            .map_err(|cause| cause.at(self.line))
    }
}

fn study(root: &Node, flags: BoardChoice) -> Result<Study, Cause> {
    let mut study = Study::new(State::new(kind(root, flags)?));
    // Each node with its parent, and whether all before it was one line with no move.
    let mut stack = vec![(root, ROOT, true)];
    while let Some((node, parent, is_opening)) = stack.pop() {
        let id = add(&mut study, node, parent, is_opening)?;
        let is_opening = is_opening && id == ROOT && node.children.len() == 1;
        stack.extend(
            node.children
                .iter()
                .rev()
                .map(|child| (child, id, is_opening)),
        );
    }
    for (side, name) in players(root).iter().enumerate() {
        study.name_player(side, name);
    }
    declare(&mut study, ending(root));
    Ok(study)
}

fn add(study: &mut Study, node: &Node, mut id: NodeId, is_opening: bool) -> Result<NodeId, Cause> {
    let before = &study.node(id).position.clone();
    let grid = before.kind().grid();
    let mut setup = Setup::of(before);
    let mut is_set_up = false;
    let mut played = None;
    for property in node.properties() {
        let (points, mark) = match property {
            Prop::AB(points) => (points, Some(Mark::X)),
            Prop::AW(points) => (points, Some(Mark::O)),
            Prop::AE(points) => (points, None),
            Prop::Invalid(name, values)
                if matches!(&**name, "B" | "W" | "AB" | "AW" | "AE" | "PL") =>
            {
                return Err(Cause::bad_value(name, &values.join(" ")));
            }
            _ => {
                played = played.or(movement(property));
                continue;
            }
        };
        let mut points: Vec<&String> = points.iter().collect();
        points.sort_unstable();
        for point in points {
            for cell in rectangle(point, grid)? {
                setup.put(cell, mark);
                is_set_up = true;
            }
        }
    }
    if let Some(mark) = side_to_move(node, is_set_up.then_some(&setup)) {
        is_set_up |= node.get_property("PL").is_some() && played.is_none();
        setup.to_move = mark;
    }
    // A move out of turn, as after a pass, is a set-up with the other side to move.
    if is_set_up
        || (setup.to_move != before.to_move()
            && played.is_some_and(|(_, point)| !is_pass(point, grid)))
    {
        let position = setup.state().map_err(Cause::BadSetup)?;
        id = if is_opening {
            study.set_up(id, position)?
        } else {
            study.branch_off(id, position)?
        };
    }
    if let Some((_, point)) = played.filter(|(_, point)| !is_pass(point, grid)) {
        id = study.play(id, cell(point)?)?;
    }
    if let Some(Prop::C(comment)) = node.get_property("C") {
        study.comment(id, &comment.text);
    }
    Ok(id)
}

fn movement(property: &Prop) -> Option<(Mark, &str)> {
    match property {
        Prop::B(point) => Some((Mark::X, point.trim())),
        Prop::W(point) => Some((Mark::O, point.trim())),
        _ => None,
    }
}

/// Whoever moves in the node, or is said to be next. After a set-up that does not say, it is
/// whoever does move next, or else the side that has fewer marks.
fn side_to_move(node: &Node, set_up: Option<&Setup>) -> Option<Mark> {
    let mover = |node: &Node| node.properties().find_map(movement).map(|(mark, _)| mark);
    let stated = match node.get_property("PL") {
        Some(Prop::PL(Color::Black)) => Some(Mark::X),
        Some(Prop::PL(Color::White)) => Some(Mark::O),
        _ => None,
    };
    mover(node).or(stated).or_else(|| {
        let marks = &set_up?.marks;
        let crosses = marks.iter().filter(|&&(_, mark)| mark == Mark::X).count();
        let by_count = if 2 * crosses > marks.len() {
            Mark::O
        } else {
            Mark::X
        };
        node.main_variation().find_map(mover).or(Some(by_count))
    })
}

fn is_pass(point: &str, grid: Ruleset) -> bool {
    point.is_empty() || (point == "tt" && grid.rows().max(grid.cols()) < 20)
}

fn cell(point: &str) -> Result<Cell, Cause> {
    let cell = match point.trim().to_ascii_lowercase().as_bytes() {
        &[col @ b'a'..=b'z', row @ b'a'..=b'z'] => {
            Cell::new((row - b'a').into(), (col - b'a').into())
        }
        _ => None,
    };
    cell.ok_or_else(|| Cause::NotAMove(point.into()))
}

/// One point, or all from `aa:cc`.
fn rectangle(points: &str, grid: Ruleset) -> Result<Vec<Cell>, Cause> {
    if points.is_empty() {
        return Ok(Vec::new());
    }
    let (from, to) = points.split_once(':').unwrap_or((points, points));
    let (from, to) = (cell(from)?, cell(to)?);
    if !grid.contains(to) || from.row() > to.row() || from.col() > to.col() {
        return Err(Cause::BadSetup(crate::rules::BadSetup::Misplaced(to)));
    }
    let row = |row| (from.col()..=to.col()).map(move |col| Cell::at(row, col));
    Ok((from.row()..=to.row()).flat_map(row).collect())
}

/// The text of a property of the root, whatever type the parser gave it.
fn value(root: &Node, name: &str) -> Option<String> {
    Some(
        match root
            .properties()
            .find(|property| property.identifier() == name)?
        {
            Prop::PB(value) | Prop::PW(value) | Prop::RE(value) | Prop::RU(value) => {
                value.text.clone()
            }
            Prop::GM(game) => game.to_string(),
            Prop::SZ((cols, rows)) => format!("{cols}:{rows}"),
            Prop::Unknown(_, values) | Prop::Invalid(_, values) => values.join(" "),
            _ => return None,
        },
    )
}

fn players(root: &Node) -> [String; 2] {
    ["PB", "PW"].map(|name| value(root, name).unwrap_or_default())
}

fn ending(root: &Node) -> Option<Ending> {
    let result = notation::normalise(&value(root, "RE")?);
    let (outcome, how) = match result.split_once('+') {
        Some(("b", how)) => (Outcome::Win(Mark::X), how),
        Some(("w", how)) => (Outcome::Win(Mark::O), how),
        None if matches!(&*result, "0" | "draw") => (Outcome::Draw, ""),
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

fn kind(root: &Node, flags: BoardChoice) -> Result<GameKind, Cause> {
    let get = |name| value(root, name).map(|value| notation::normalise(&value));
    match get("GM").as_deref() {
        None | Some("4") => {}
        Some("1") => return Err(Cause::OtherFormat("Go SGF, GM[1]")),
        Some(other) => return Err(Cause::bad_value("GM", other)),
    }
    let rule = get("RU").unwrap_or_default();
    let exact = match &*rule {
        "0" | "freestyle" => false,
        "1" | "standard" => true,
        "4" | "renju" => return renju(get("SZ")),
        "8" | "9" | "caro" => return Err(Cause::UnknownRule("caro")),
        _ => flags.exact,
    };
    if let Some(variant) = Variant::from_id(&rule)
        .or(flags.variant)
        .filter(|&variant| variant != Variant::Standard)
    {
        return Ok(variant.on(Ruleset::CLASSIC));
    }
    let size = get("SZ").unwrap_or_else(|| "15".into());
    let (cols, rows) =
        notation::size(&size.replace(':', "x")).ok_or_else(|| Cause::bad_value("SZ", &size))?;
    let stated =
        |win: String| notation::number(&win).ok_or_else(|| Cause::bad_value(WIN_LENGTH, &win));
    let win = get(WIN_LENGTH).map(stated).transpose()?.or(flags.win);
    let board = BoardChoice {
        variant: None,
        size: Some((rows, cols)),
        win,
        exact,
    };
    board.game_or_classic()
}

fn renju(size: Option<String>) -> Result<GameKind, Cause> {
    match size {
        Some(size) if !matches!(&*size, "15" | "15:15") => {
            Err(Cause::Unsuited("SZ", Variant::Renju))
        }
        _ => Ok(GameKind::Renju),
    }
}
