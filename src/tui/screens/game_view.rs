//! What every game in progress shows, whoever the opponent is: the board with its cursor, the moves
//! beside it, and at the end a menu and perhaps a flourish.

use std::time::{Duration, Instant};

use super::celebration::Celebration;
use super::cursor::{self, Cursor, CursorAction};
use super::menu::{self, Menu, MenuAction};
use super::scene::Scene;
use super::{Effect, next_step, records};
use crate::formats::move_list;
use crate::game::{Game, Seats};
use crate::rules::Outcome;
use crate::session::{Award, Ladder, NextStep, PlayerAction, Remark, Weight};
use crate::store::Tally;
use crate::text::Text;
use crate::tui::context::Context;
use crate::tui::frame::Frame;
use crate::tui::keys::{self, Binding, Keys, Priority};
use crate::tui::widgets::{BoardWidget, Grid, Headline, ListedMove, MenuEntry, Message, Status};

/// From this width the score is in words.
const SCORE_IN_WORDS: u16 = 72;

pub const CHAT: Binding = keys::COPY
    .word(Text::key_chat, Priority::High)
    .rare_help(Text::help_chat);

#[derive(Clone, Copy)]
pub enum ViewAction {
    Cursor(CursorAction),
    Menu(MenuAction),
    Save,
    Share,
}

/// What an action on the view comes to.
pub enum Step {
    Play(PlayerAction),
    Choose(Item),
    Done(Effect),
}

/// What is offered once the game is over.
#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    PlayAgain,
    Take(NextStep),
    Review,
    MainMenu,
    Quit,
}

pub const ITEMS: [Item; 4] = [Item::PlayAgain, Item::Review, Item::MainMenu, Item::Quit];

/// What a screen says round the board.
pub struct Captions {
    pub status: Status,
    /// The title of the messages' panel.
    pub title: &'static str,
    pub messages: Vec<Message>,
    /// Whether the game is a draw that could not have been bettered.
    pub is_best_possible: bool,
    /// What it has earned, and the ladder as it now is.
    pub award: Option<(Award, Ladder)>,
}

pub struct GameView {
    pub cursor: Cursor,
    pub menu: Menu,
    /// What the menu offers once the game is over.
    pub items: Vec<Item>,
    pub celebration: Celebration,
}

impl GameView {
    pub fn new(game: &Game) -> Self {
        let mut cursor = Cursor::new(game.kind());
        cursor.cell = game.played().last().copied().unwrap_or(cursor.cell);
        cursor.follow(game.position());
        Self {
            cursor,
            menu: Menu::default(),
            items: ITEMS.into(),
            celebration: Celebration::default(),
        }
    }

    pub fn position_changed(&mut self, game: &Game, now: Instant) {
        if game.is_human(game.position().to_move()) {
            self.cursor.follow(game.position());
        }
        if game.is_over() {
            self.cursor.close_prompt();
            self.menu = Menu::guarded(now);
            self.celebration = Celebration::begin_if(game.is_won_by_a_person(), now);
        } else if is_deciding(game) {
            self.cursor.close_prompt();
            self.cursor.cell = game.played().last().copied().unwrap_or(self.cursor.cell);
            self.menu = Menu::guarded(now);
        }
    }

    /// Binds the menu or the cursor.
    pub fn bind<A>(&self, keys: &mut Keys<A>, game: &Game, wrap: fn(ViewAction) -> A) {
        if game.is_over() || is_deciding(game) {
            menu::bind(keys, |action| wrap(ViewAction::Menu(action)));
        } else {
            self.cursor.bind(keys, cursor::PLACE, |action| {
                wrap(ViewAction::Cursor(action))
            });
        }
    }

    pub fn act(&mut self, action: ViewAction, game: &Game, context: &mut Context) -> Step {
        let step = match action {
            ViewAction::Cursor(action) => {
                match self.cursor.act(action, game.position(), context.text()) {
                    Ok(cell) => cell.map(|cell| Step::Play(PlayerAction::Place(cell))),
                    Err(complaint) => Some(Step::Done(Effect::Say(complaint))),
                }
            }
            ViewAction::Menu(action) if game.is_over() => self
                .menu
                .choose(action, &self.items, context.now)
                .map(Step::Choose),
            ViewAction::Menu(action) => {
                let decision = self.menu.choose(action, game.decisions(), context.now);
                decision.map(|decision| Step::Play(PlayerAction::Decide(decision)))
            }
            ViewAction::Save => Some(Step::Done(records::save_game(game, context))),
            ViewAction::Share => Some(Step::Done(share(game, context))),
        };
        step.unwrap_or(Step::Done(Effect::None))
    }

    /// A session's remark as a message.
    pub fn message(&self, game: &Game, (weight, remark): (Weight, Remark), text: Text) -> Message {
        let words = match remark {
            Remark::Opening { player_one } => {
                text.opening_advice(game, player_one, self.menu.selected())
            }
            remark => text.remark(game, &remark),
        };
        match weight {
            Weight::Pressing => Message::answer(words),
            Weight::Ordinary => Message::plain(words),
            Weight::Aside => Message::aside(words),
        }
    }

    fn scene<'a>(
        &'a self,
        game: &Game,
        words: &'a Captions,
        entries: &'a [MenuEntry],
        frame: &Frame,
    ) -> Scene<'a> {
        let text = frame.text;
        let last_move = if entries.is_empty() {
            None
        } else {
            game.played().last().copied()
        };
        let title = if game.is_over() {
            text.what_next()
        } else {
            text.swap2()
        };
        Scene {
            status: &words.status,
            kind: game.kind(),
            focus: last_move.unwrap_or(self.cursor.cell),
            headline: headline(game, words, frame),
            title: words.title,
            messages: &words.messages,
            menu: (!entries.is_empty()).then_some((&self.menu, title, entries)),
        }
    }

    /// Where the board would be drawn, with these words round it.
    pub fn grid(&self, game: &Game, words: &Captions, frame: &Frame) -> Grid {
        self.scene(game, words, &entries(game, &self.items, frame), frame)
            .grid(frame)
    }

    /// `annotate` may add the coach's advice to the board.
    pub fn draw(
        &self,
        game: &Game,
        words: &Captions,
        now: Instant,
        frame: &mut Frame,
        annotate: impl FnOnce(&mut BoardWidget),
    ) {
        let entries = entries(game, &self.items, frame);
        let mut stage = self.scene(game, words, &entries, frame).draw(frame);
        let mut board = BoardWidget::new(game.position(), stage.grid, frame.text, frame.theme);
        board.cursor = entries.is_empty().then_some(self.cursor.cell);
        board.last_move = game.move_to_show();
        board.is_triumph = game.is_won_by_a_person();
        annotate(&mut board);
        frame.control(board, stage.body);
        if !game.kind().grid().is_classic() {
            let moves = listed_moves(game, frame);
            stage.column.moves(&moves, moves.len(), frame);
        }
        self.celebration.draw(stage.beside_panels, now, frame);
    }
}

/// A loss is not shown large: its room goes to the coach.
fn headline(game: &Game, captions: &Captions, frame: &Frame) -> Option<Headline> {
    let (award, ladder) = captions.award.unzip();
    let (words, mark) = match game.outcome()? {
        _ if award == Some(Award::Everything) => (Headline::CROWN, None),
        _ if award == Some(Award::Ladder) => (Headline::THREE_STARS, None),
        Outcome::Draw => (frame.text.large_draw(), None),
        Outcome::Win(winner) if game.seats == Seats::TwoPlayers => {
            (frame.text.large_wins(), Some(winner))
        }
        Outcome::Win(winner) if game.is_human(winner) => (frame.text.large_you_win(), None),
        Outcome::Win(_) => return None,
    };
    let is_triumph = captions.is_best_possible || game.is_won_by_a_person();
    Some(Headline {
        words,
        mark,
        caption: ladder,
        is_triumph,
        theme: frame.theme,
    })
}

/// Whether a person here is to make a decision of swap2.
pub fn is_deciding(game: &Game) -> bool {
    !game.decisions().is_empty() && game.is_human(game.turn())
}

/// The status bar, without its left end. Running clocks take the score's place.
pub fn status(
    game: &Game,
    score: Tally,
    score_in_words: String,
    uncharged: Duration,
    frame: &Frame,
) -> Status {
    let Frame { text, theme, .. } = frame;
    let middle_style = if game.is_won_by_a_person() {
        theme.good.reversed()
    } else if game.is_over() {
        theme.strong.reversed()
    } else {
        theme.mark(game.position().to_move())
    };
    let clocks = text.clocks(game, uncharged);
    let has_clocks = clocks.is_some();
    let right = if let Some(clocks) = clocks {
        clocks
    } else if frame.window().width >= SCORE_IN_WORDS {
        score_in_words
    } else {
        format!("{}-{}-{}", score.wins, score.draws, score.losses)
    };
    Status {
        game: text.game_name(game.kind()),
        middle: text.status(game),
        middle_style,
        mover: (!game.is_over()).then(|| game.position().to_move()),
        right,
        has_clocks,
        ..Status::default()
    }
}

/// Shows and copies the command for the position.
fn share(game: &Game, context: &mut Context) -> Effect {
    let text = context.text();
    let answer = text.sharing(game).join("\n");
    match move_list::command(game) {
        Some(command) => {
            context.copy(command);
            Effect::Say(format!("{answer}\n{}", text.copied()))
        }
        None => Effect::Say(answer),
    }
}

fn entries(game: &Game, items: &[Item], frame: &Frame) -> Vec<MenuEntry> {
    let text = frame.text;
    if !game.is_over() {
        if !is_deciding(game) {
            return Vec::new();
        }
        return game
            .decisions()
            .iter()
            .map(|&decision| MenuEntry::new(text.decision(decision)))
            .collect();
    }
    let entry = |item: &Item| {
        MenuEntry::new(match item {
            &Item::Take(step) => return next_step::entry(step, game.kind(), frame),
            Item::PlayAgain if frame.is_cramped() => text.play_again_short(),
            Item::PlayAgain if matches!(game.seats, Seats::Friend { .. }) => text.rematch(),
            Item::PlayAgain => text.play_again(),
            Item::Review => text.review(),
            Item::MainMenu if frame.is_cramped() => text.main_menu_short(),
            Item::MainMenu => text.main_menu(),
            Item::Quit => text.quit(),
        })
    };
    items.iter().map(entry).collect()
}

fn listed_moves(game: &Game, frame: &Frame) -> Vec<ListedMove> {
    let theme = frame.theme;
    let listed = |(index, &cell)| ListedMove {
        name: frame.text.name(cell).to_string(),
        sign: "",
        style: theme.mark(game.mover(index)).not_bold(),
    };
    game.played().iter().enumerate().map(listed).collect()
}
