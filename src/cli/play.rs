//! Starts the full-screen game or the plain one, for `play`, `daily`, `host` and `join`.

use std::io;
use std::net::Ipv4Addr;

use super::arguments::{Common, ConditionArgs, HostArgs, JoinArgs, PlayArgs};
use super::{Failure, environment, players};
use crate::engine::Strength;
use crate::formats::BoardChoice;
use crate::game::Purpose;
use crate::game::clock::Clock;
use crate::game::{OpeningRule, Seats};
use crate::net::{Hosting, Invitation, Plan, Port, Resume};
use crate::plain;
use crate::rules::Mark;
use crate::session::{FirstScreen, Launch, Start, today};
use crate::store::{MarkChoice, Setting, Settings, Store};
use crate::text::Text;
use crate::tui;

/// Starts a game, or opens the menu if there are no options.
pub fn play(options: Option<&PlayArgs>, common: Common) -> Result<(), Failure> {
    let (mut launch, store) = prepare(common)?;
    let Some(options) = options else {
        return run(launch, store, false);
    };
    let text = common.text(launch.language);
    apply(&options.conditions, &mut launch.settings, text)?;
    let settings = &mut launch.settings;
    let strength = super::strength(&options.strength, settings.game, text)?;
    launch.level = strength.or(options.level.map(Strength::from));
    if launch.level.is_some() {
        settings.set(Setting::Level(settings.game, launch.level));
    }
    settings.mark = options.mark.unwrap_or(settings.mark);
    launch.two_players = options.two_players;
    launch.seed = options.seed.unwrap_or(launch.seed);
    let start = if options.played.is_empty() {
        Start::new(settings, &launch.standing, options.two_players)
    } else if options.conditions.opening == Some(OpeningRule::Swap2) {
        return Err(Failure::Usage(format!(
            "--opening: {}",
            text.swap2_needs_a_start()
        )));
    } else {
        let mut game = super::game_of(&options.played, settings.game, text)?;
        if let Some(Setting::Clock(control)) = options.conditions.clock {
            game.clock = control.map(Clock::new);
        }
        game.scoring.purpose = if options.two_players {
            Purpose::Chat
        } else {
            Purpose::Practice
        };
        let human = match options.mark {
            Some(MarkChoice::X) => Mark::X,
            Some(MarkChoice::O) => Mark::O,
            Some(MarkChoice::Turns) | None => game.position().to_move(),
        };
        if !options.two_players {
            game.seats = Seats::Computer {
                human,
                strength: launch.standing.level(game.kind(), settings),
            };
        }
        Start::Given(Box::new(game))
    };
    launch.first = Some(FirstScreen::Game(start));
    run(launch, store, options.plain)
}

pub fn daily(day: Option<&str>, is_plain: bool, common: Common) -> Result<(), Failure> {
    let day = day.map(|day| Text::new(super::language(common.language)).typed_day(day, today()));
    let day = day.transpose().map_err(Failure::Usage)?;
    let (mut launch, store) = prepare(common)?;
    launch.first = Some(FirstScreen::Daily(day));
    run(launch, store, is_plain)
}

/// Lays the flags over the settings.
fn apply(flags: &ConditionArgs, settings: &mut Settings, text: Text) -> Result<(), Failure> {
    if flags.opening == Some(OpeningRule::Swap2) && !settings.game.has_swap2() {
        return Err(Failure::Usage(format!("--opening: {}", text.needs_five())));
    }
    for setting in flags
        .opening
        .map(Setting::Opening)
        .into_iter()
        .chain(flags.clock)
    {
        settings.set(setting);
    }
    Ok(())
}

pub fn host(options: &HostArgs, common: Common) -> Result<(), Failure> {
    let (mut launch, store) = prepare(common)?;
    let flags = &options.conditions;
    apply(flags, &mut launch.settings, Text::new(launch.language))?;
    let port = match options.port {
        None => Port::Usual,
        Some(0) => Port::Any,
        Some(port) => Port::Exactly(port),
    };
    let resume = if options.new {
        Resume::Never
    } else if common.board == BoardChoice::default()
        && flags.opening.is_none()
        && flags.clock.is_none()
    {
        Resume::AnyGame
    } else {
        Resume::SameGame
    };
    let not_an_address = || {
        let words = Text::new(launch.language).not_an_address();
        Failure::Usage(format!("--via: {words}"))
    };
    let via = options.via.as_deref();
    let via = via.map(|address| Invitation::address_in(address).ok_or_else(not_an_address));
    // A tunnel connects from this machine, so listening on localhost is enough.
    let near_end = options.via.as_ref().map(|_| Ipv4Addr::LOCALHOST.into());
    let hosting = Hosting {
        bind: options.bind.or(near_end),
        via: via.transpose()?,
        port,
        kind: launch.settings.game,
        conditions: launch.settings.conditions,
        mark: options.mark,
        resume,
    };
    launch.first = Some(FirstScreen::RemoteGame(Plan::Host(hosting)));
    run(launch, store, options.plain)
}

pub fn join(options: &JoinArgs, common: Common) -> Result<(), Failure> {
    let (mut launch, store) = prepare(common)?;
    let invitation = Invitation::new(&options.address, &options.code.concat())
        .ok_or_else(|| Failure::Usage(Text::new(launch.language).not_an_invitation().into()))?;
    launch.first = Some(FirstScreen::RemoteGame(Plan::Join(invitation)));
    run(launch, store, options.plain)
}

/// What is stored, with the flags laid over it.
pub fn prepare(common: Common) -> Result<(Launch, Store), Failure> {
    // A limit on file size should fail a save, as a full disk does, and not end the game.
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default())?;
    let players::Found {
        mut store,
        problem,
        is_new,
    } = players::find(common, true)?;
    let startup = store.open();
    let language = common
        .language
        .or(startup.settings.language)
        .unwrap_or_else(environment::language);
    let mut launch = Launch::new(startup, language, environment::seed(None));
    launch.problems.extend(problem);
    if is_new {
        launch.notice = launch
            .players
            .name()
            .map(|name| Text::new(language).new_player(name));
    }
    let settings = &mut launch.settings;
    let kind = super::suited(
        common.board.game(settings.game.variant(), settings.board),
        Text::new(language),
    )?;
    settings.set(Setting::Game(kind));
    launch.rows_flag = common.rows_from;
    settings.rows_from = common.rows_from.unwrap_or(settings.rows_from);
    settings.theme = common.theme.unwrap_or(settings.theme);
    if common.board != BoardChoice::default() {
        launch.saved_games.sort_by_key(|game| game.kind() != kind);
    }
    Ok((launch, store))
}

fn run(launch: Launch, store: Store, is_plain: bool) -> Result<(), Failure> {
    let refusal = match environment::terminal() {
        Some(capabilities) if !is_plain => tui::run(launch, store, capabilities)?,
        _ => plain::run(launch, store, &mut io::stdout().lock())?,
    };
    refusal.map_or(Ok(()), |words| Err(Failure::Other(words)))
}
