//! Starts the full-screen game, or the plain one.

use std::io;

use super::arguments::Play;
use super::{Failure, environment};
use crate::formats::BoardChoice;
use crate::preferences::Language;
use crate::session::Launch;
use crate::store::{Folders, Remembered, Setting, Store};
use crate::text::Text;
use crate::{plain, tui};

pub fn run(
    options: &Play,
    skip_menu: bool,
    board: BoardChoice,
    language: Option<Language>,
) -> Result<(), Failure> {
    // A limit on file size should fail a save, as a full disk does, and not end the game.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    let mut store = Store::new(Folders::locate());
    let Remembered {
        mut settings,
        game,
        problems,
    } = store.open();
    let language = language
        .or(settings.language)
        .unwrap_or_else(environment::language);
    let kind = super::suited(board.game(settings.variant, settings.board), Text(language))?;
    settings.set(Setting::Game(kind));
    settings.level = options.level.unwrap_or(settings.level);
    settings.mark = options.mark.unwrap_or(settings.mark);
    let launch = Launch {
        settings,
        language,
        saved_game: game,
        problems,
        two_players: options.two_players,
        seed: environment::seed(options.seed),
    };
    match environment::terminal().filter(|_| !options.plain) {
        Some(abilities) => tui::run(launch, store, abilities, skip_menu)?,
        None => plain::run(
            launch,
            store,
            &mut io::stdin().lock(),
            &mut io::stdout().lock(),
        )?,
    }
    Ok(())
}
