//! The analysis board: a study that is moved through and added to, with the engine's view of it.

use std::time::{Duration, Instant};

use super::{Job, Known, Reply};
use crate::coach::{Analysis, Variation};
use crate::engine::Strength;
use crate::formats::sgf;
use crate::game::study::{CannotAdd, Change, NodeId, ROOT, Study};
use crate::game::{Game, Purpose, Seats};
use crate::rules::{Cell, State};
use crate::store::{Request, StudyFile};

/// A larger study is not written again only to remember which position was on the board.
const MAX_MOVES_SAVED_FOR_A_STEP: usize = 100_000;
/// An edit to a library is stored with the moves that lead to it, which are about so many.
const MOVES_IN_AN_EDIT: usize = 20;

/// Left alone, the engine thinks about a position for this long.
const THINKING_TIME: Duration = Duration::from_secs(60);

/// What the engine is doing about the position on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thinking {
    /// The player has stopped it, for every position.
    Off,
    /// Until it has a proof or its time is up. `since` is set when the session is next told the time.
    On {
        since: Option<Instant>,
        rests_at_a_proof: bool,
    },
    RestsAtAProof,
    RestsAfterItsTime,
}

impl Thinking {
    const AFRESH: Self = Self::On {
        since: None,
        rests_at_a_proof: true,
    };
}

/// The search for a forced win in the position on the board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum WinSearch {
    #[default]
    NotAsked,
    UnderWay,
    /// The forced win of either side, if there is one.
    Found(Option<Variation>),
}

pub struct Studying {
    study: Study,
    /// The one on the board.
    position: State,
    known: Known,
    /// None until there is work of the player's to keep.
    file: Option<StudyFile>,
    is_saved: bool,
    thinking: Thinking,
    analysis: Analysis,
    win_search: WinSearch,
    /// While a win is followed, each new position is searched for one. This is how many moves into
    /// the line that began, since nodes are renumbered when the study is rearranged.
    followed_from: Option<usize>,
}

impl Studying {
    /// `stored_as` is the name of the saved study that this is.
    pub fn new(study: Study, stored_as: Option<String>) -> Self {
        let stored_as = match &study.about.additions {
            Some(additions) => additions.stored_as.first().cloned(),
            None => stored_as,
        };
        // A library may have moved or changed, which its study must know even if nothing is added now.
        let is_saved = study.about.additions.is_none();
        Self {
            position: study.position(),
            known: Known::of(&study),
            study,
            file: stored_as.map(|name| StudyFile::new(Some(name))),
            is_saved,
            thinking: Thinking::AFRESH,
            analysis: Analysis::default(),
            win_search: WinSearch::NotAsked,
            followed_from: None,
        }
    }

    pub fn study(&self) -> &Study {
        &self.study
    }

    pub fn position(&self) -> &State {
        &self.position
    }

    /// The number that the next move has in the list of moves.
    pub fn next_number(&self) -> usize {
        self.study.path_to(self.study.current).len()
    }

    pub fn comment(&self) -> &str {
        self.study.comment(self.study.current)
    }

    pub fn replace_comment(&mut self, text: &str) {
        if text != self.comment() {
            let was = self.comment().to_owned();
            self.study.replace_comment(self.study.current, text);
            self.study.note(|study| Change::Commented {
                was,
                is: study.comment(study.current).into(),
            });
            self.known = Known::of(&self.study);
            self.keep();
        }
    }

    pub fn rename(&mut self, name: &str) {
        if name != self.study.about.name {
            self.study.rename(name);
            self.keep();
        }
    }

    pub fn cycle_rule(&mut self) {
        if self.study.cycle_rule() {
            self.position_changed();
            self.is_saved = false;
        }
    }

    pub fn analysis(&self) -> &Analysis {
        &self.analysis
    }

    pub fn thinking(&self) -> Thinking {
        self.thinking
    }

    /// Lets the engine rest, if it has thought for long enough.
    pub fn keep_time(&mut self, now: Instant) {
        if let Thinking::On {
            since,
            rests_at_a_proof,
        } = &mut self.thinking
            && !self.analysis.is_final
        {
            if *rests_at_a_proof && self.analysis.is_proved {
                self.thinking = Thinking::RestsAtAProof;
            } else if now >= *since.get_or_insert(now) + THINKING_TIME {
                self.thinking = Thinking::RestsAfterItsTime;
            }
        }
    }

    pub fn win_search(&self) -> &WinSearch {
        &self.win_search
    }

    pub fn toggle_thinking(&mut self) {
        self.thinking = match self.thinking {
            Thinking::On { .. } => Thinking::Off,
            _ => Thinking::On {
                since: None,
                rests_at_a_proof: !self.analysis.is_proved,
            },
        };
        self.followed_from = None;
        self.win_search = WinSearch::NotAsked;
    }

    /// Looks for a forced win and follows it from then on, or goes back to where that began.
    pub fn toggle_win_search(&mut self) {
        let path = self.study.path_to(self.study.current);
        if let Some(moves) = self.followed_from.take() {
            self.go_to(path.get(moves).copied().unwrap_or(self.study.current));
            self.win_search = WinSearch::NotAsked;
        } else {
            self.followed_from = Some(path.len() - 1);
            self.win_search = WinSearch::UnderWay;
        }
    }

    pub fn is_following(&self) -> bool {
        self.followed_from.is_some()
    }

    pub fn win(&self) -> Option<&Variation> {
        match &self.win_search {
            WinSearch::Found(found) => found.as_ref(),
            WinSearch::NotAsked | WinSearch::UnderWay => None,
        }
    }

    pub fn go_to(&mut self, node: NodeId) {
        if node != self.study.current {
            self.study.current = node;
            self.position_changed();
        }
    }

    fn position_changed(&mut self) {
        self.position = self.study.position();
        self.known = Known::of(&self.study);
        self.analysis = Analysis::default();
        if self.thinking != Thinking::Off {
            self.thinking = Thinking::AFRESH;
        }
        self.win_search = if self.is_following() && self.position.outcome().is_none() {
            WinSearch::UnderWay
        } else {
            WinSearch::NotAsked
        };
        let additions = self.study.about.additions.as_ref();
        let size = additions.map_or(self.study.move_count(), |additions| {
            MOVES_IN_AN_EDIT * additions.edits.len()
        });
        self.is_saved &= size > MAX_MOVES_SAVED_FOR_A_STEP;
    }

    /// From now on every change is saved.
    pub fn keep(&mut self) {
        self.file.get_or_insert_with(|| StudyFile::new(None));
        self.is_saved = false;
    }

    /// From the last set-up, through the node on the board, to the end of its line.
    pub fn line(&self) -> Vec<NodeId> {
        self.study.path_to(self.study.end_from(self.study.current))
    }

    pub fn step_back(&mut self) {
        self.go_to(self.study.parent(self.study.current));
    }

    /// Along the win that is shown, or else along the study's line, which may be a transposition's.
    pub fn step_forward(&mut self) -> Result<(), CannotAdd> {
        if let Some(cell) = self.win().map(|win| win.moves[0]) {
            return self.play(cell);
        }
        let next = self.study.children(self.study.current).next();
        match (next, self.known.moves.first()) {
            (Some(next), _) => self.go_to(next),
            (None, Some(&cell)) if self.position.check(cell).is_ok() => self.play(cell)?,
            (None, _) => {}
        }
        Ok(())
    }

    /// Goes to another choice at the last place where the line branches. False if it nowhere does.
    pub fn switch_variation(&mut self, steps: isize) -> bool {
        let mut node = self.study.current;
        while node != ROOT {
            let parent = self.study.parent(node);
            let choices: Vec<NodeId> = self.study.children(parent).collect();
            if choices.len() > 1
                && let Some(index) = choices.iter().position(|&choice| choice == node)
            {
                self.go_to(
                    choices[(index as isize + steps).rem_euclid(choices.len() as isize) as usize],
                );
                return true;
            }
            node = parent;
        }
        false
    }

    pub fn known(&self) -> &Known {
        &self.known
    }

    pub fn play(&mut self, cell: Cell) -> Result<(), CannotAdd> {
        // A move that the study has is followed, whatever the rules think of it.
        if !self.known.moves.contains(&cell) {
            self.position.check(cell).map_err(CannotAdd::Illegal)?;
        }
        let size = self.study.move_count();
        let mut place = self.study.place(self.study.current);
        self.study.play(&mut place, cell.into())?;
        let followed = self.win().filter(|win| win.moves[0] == cell).cloned();
        self.go_to(place.id);
        if let Some(rest) = followed.and_then(|win| win.rest(&self.position)) {
            self.win_search = WinSearch::Found(Some(rest));
        }
        if self.study.move_count() > size {
            self.study.note(|_| Change::Added);
            self.keep();
        }
        Ok(())
    }

    pub fn set_up(&mut self, position: State) -> Result<(), CannotAdd> {
        if position != self.position {
            self.study.current = self.study.set_up(self.study.current, position)?.id;
            if self.study.current == ROOT {
                // With another start it is no longer the library's.
                self.study.about.additions = None;
            }
            self.study.note(|_| Change::Added);
            self.position_changed();
            self.keep();
        }
        Ok(())
    }

    /// Whether deleting would lose more than one move.
    pub fn is_deleting_much(&self) -> bool {
        let (study, id) = (&self.study, self.study.current);
        let is_bare_move = study.step(id).played().is_some() && self.comment().is_empty();
        !study.is_blank() && (!is_bare_move || study.children(id).next().is_some())
    }

    /// The node on the board and all after it; at the start, everything.
    pub fn delete(&mut self) {
        if self.study.current == ROOT {
            self.study = Study::new(State::new(self.study.kind()));
        } else {
            self.study
                .note(|study| Change::Deleted(study.digest_from(study.current)));
            sgf::delete_with_its_label(&mut self.study);
        }
        self.position_changed();
        self.keep();
    }

    pub fn promote(&mut self) {
        self.study.promote_current();
        self.study.note(|_| Change::Promoted);
        self.known = Known::of(&self.study);
        self.keep();
    }

    /// The moves that led to the position on the board.
    pub fn game(&self) -> Game {
        self.study.game_to(self.study.current)
    }

    /// A practice game from here, in which the player has the side to move; none if it is over.
    pub fn play_on(&self, strength: Strength) -> Option<Box<Game>> {
        let mut game = Box::new(self.game());
        game.go_to(game.played().len());
        game.seats = Seats::Computer {
            human: game.position().to_move(),
            strength,
        };
        game.scoring.purpose = Purpose::Practice;
        (!game.is_over()).then_some(game)
    }

    /// What the store must be told, since the last call.
    pub fn take_request(&mut self) -> Option<Request> {
        if self.is_saved {
            return None;
        }
        let file = self.file.clone()?;
        self.is_saved = true;
        Some(Request::SaveStudy(file, Box::new(self.study.clone())))
    }

    pub fn wanted(&self) -> Option<Job> {
        let position = || self.position.clone();
        if self.win_search == WinSearch::UnderWay {
            Some(Job::Win(position()))
        } else {
            let is_thinking = matches!(self.thinking, Thinking::On { .. });
            (is_thinking && !self.analysis.is_final).then(|| Job::Analysis(position()))
        }
    }

    pub fn receive(&mut self, reply: Reply) {
        match reply {
            // After a pause the engine starts shallow again, which tells nothing new.
            Reply::Analysis(analysis)
                if analysis.is_final || analysis.depth >= self.analysis.depth =>
            {
                self.analysis = analysis
            }
            Reply::Win(found) => {
                if found.is_none() {
                    self.followed_from = None;
                }
                self.win_search = WinSearch::Found(found);
            }
            _ => {}
        }
    }
}
