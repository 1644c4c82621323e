//! What a study knows of the position on its board, however that was reached.

use std::collections::BTreeMap;

use crate::formats::sgf;
use crate::game::study::{Study, Transposition};
use crate::rules::{Cell, Mirrors};

/// More would fill the panel. A merged library repeats itself, so the rest seldom say anything new.
const MAX_OTHER_COMMENTS: usize = 3;

/// Every cell is turned to fit the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Known {
    /// The node's own moves come first.
    pub moves: Vec<Cell>,
    pub labels: BTreeMap<Cell, String>,
    /// The comments at other nodes, each with whether its position is a mirror image of this one.
    pub other_comments: Vec<(String, bool)>,
}

impl Known {
    pub fn of(study: &Study) -> Self {
        let (position, grid) = (study.position(), study.kind().grid());
        let mirrors = Mirrors::of(&position);
        let own = Transposition {
            id: study.current,
            symmetry: 0,
        };
        let mut known = Self::default();
        let mut comments = vec![study.comment(own.id)];
        for Transposition { id, symmetry } in [own].into_iter().chain(study.transpositions()) {
            let turned = |cell| grid.reflect(cell, symmetry);
            // In a symmetrical position, another node's move may be one that is shown already.
            let shown: Vec<Cell> = known
                .moves
                .iter()
                .flat_map(|&cell| mirrors.images(cell))
                .collect();
            let is_new = |cell: &Cell| !shown.contains(cell);
            for (cell, label) in sgf::markup(study.properties(id), grid) {
                if is_new(&turned(cell)) || known.moves.contains(&turned(cell)) {
                    known.labels.entry(turned(cell)).or_insert(label);
                }
            }
            let moves = study.children(id).filter_map(|child| study.cell(child));
            known.moves.extend(moves.map(turned).filter(is_new));
            let comment = study.comment(id);
            let is_told = comments.iter().any(|told| told.contains(comment));
            if !is_told && known.other_comments.len() < MAX_OTHER_COMMENTS {
                comments.push(comment);
                known.other_comments.push((comment.into(), symmetry != 0));
            }
        }
        known
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::engine::pick;
    use crate::formats::{Choices, Collection};
    use crate::game::study::ROOT;
    use crate::rules::{GameKind, Move, Setup, State};
    use crate::testing::{cell, cells, rng};

    fn known_after(book: &str, moves: &str) -> Known {
        let mut study = Collection::new(book.into(), Choices::default())
            .unwrap()
            .open(0)
            .unwrap()
            .study;
        let mut place = study.place(ROOT);
        for cell in cells(moves) {
            study.play(&mut place, cell.into()).unwrap();
        }
        study.current = place.id;
        Known::of(&study)
    }

    #[test]
    fn the_moves_labels_and_comment_are_turned_to_fit_the_board() {
        let book = "(;B[hh];W[hg]C[Direct]LB[if:A];B[if];W[aa];B[ig]C[Five];W[ba])";
        let mirrored = known_after(book, "h8 h9");
        assert_eq!(mirrored.moves, [cell("i10")]);
        assert_eq!(mirrored.labels, [(cell("i10"), "A".into())].into());
        assert_eq!(mirrored.other_comments, [("Direct".into(), true)]);
        let reordered = known_after(book, "i7 a1 h8 h7 i6");
        assert_eq!(reordered.moves, [cell("b1")]);
        assert_eq!(reordered.other_comments, [("Five".into(), false)]);
        assert_eq!(known_after(book, "h7 h8"), Known::default());
        assert_eq!(known_after(book, "h8").moves, [cell("h7")]);
    }

    #[test]
    fn the_transpositions_are_those_that_a_look_at_every_node_finds() {
        let near = cells("h8 h7 h9 g8 i8 g7 i9");
        for seed in 0..5 {
            let (mut study, mut rng) = (Study::new(State::new(GameKind::RENJU)), rng(seed));
            for _ in 0..60 {
                let mut place = study.place(ROOT);
                for _ in 0..5 {
                    let played = pick(&near, &mut rng).filter(|_| rng.random_ratio(9, 10));
                    let _ = study.play(&mut place, played.map_or(Move::Pass, Move::At));
                }
            }
            let nodes: Vec<_> = study
                .preorder(ROOT)
                .map(|id| (id, study.place(id).setup()))
                .collect();
            let keys: Vec<String> = nodes
                .iter()
                .map(|(_, setup)| Setup::canonical(setup))
                .collect();
            for ((id, _), key) in nodes.iter().zip(&keys) {
                study.current = *id;
                let mut found: Vec<_> = study
                    .transpositions()
                    .iter()
                    .map(|found| found.id)
                    .collect();
                let alike = nodes
                    .iter()
                    .zip(&keys)
                    .filter(|((other, _), its)| other != id && *its == key);
                let mut expected: Vec<_> = alike.map(|((other, _), _)| *other).collect();
                found.sort_unstable();
                expected.sort_unstable();
                assert_eq!(found, expected, "seed {seed}");
            }
        }
    }
}
