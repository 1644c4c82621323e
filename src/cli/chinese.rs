//! The help and the argument errors in Chinese, which clap does not speak.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, CommandFactory};

use super::arguments::Arguments;
use crate::store::Language;
use crate::text::Text;

const TEXT: Text = Text::new(Language::Chinese);

/// What clap's `error` about these words says: the help that was asked for, or what is wrong.
pub fn explain(error: &clap::Error, words: &[OsString]) -> String {
    match error.kind() {
        ErrorKind::DisplayVersion => error.to_string(),
        ErrorKind::DisplayHelp => {
            let mut command = Arguments::command().after_help(TEXT.examples());
            command.build();
            let mut command = translated(command);
            let name = words
                .iter()
                .skip(1)
                .find(|word| *word != "help" && command.find_subcommand(word).is_some());
            match name.and_then(|name| command.find_subcommand_mut(name)) {
                Some(subcommand) => subcommand.render_help().to_string(),
                None => command.render_help().to_string(),
            }
        }
        _ => format!("noughts: {}\n", complaint(error)),
    }
}

fn translated(command: Command) -> Command {
    let name = command.get_name().to_owned();
    command
        .about(Text::command_in_chinese(&name).unwrap_or_default())
        .help_template(TEXT.help_template())
        .subcommand_help_heading(TEXT.commands_heading())
        .mut_args(|argument| translated_argument(argument, &name))
        .mut_subcommands(translated)
}

fn translated_argument(argument: Arg, command: &str) -> Arg {
    let help = Text::argument_in_chinese(command, argument.get_id().as_str());
    let mut help = help.unwrap_or_default().to_owned();
    let heading = match argument.get_help_heading() {
        Some(_) => TEXT.board_heading(),
        None if argument.is_positional() => TEXT.arguments_heading(),
        None => TEXT.options_heading(),
    };
    if !argument.get_action().takes_values() {
        return argument.help(help).help_heading(heading);
    }
    let values: Vec<String> = argument
        .get_possible_values()
        .iter()
        .map(|value| value.get_name().into())
        .collect();
    if !values.is_empty() {
        help += &TEXT.possible_values(&values.join("、"));
    }
    if let Some(value) = argument.get_default_values().first() {
        help += &TEXT.default_value(&value.to_string_lossy());
    }
    argument
        .help(help)
        .help_heading(heading)
        .hide_possible_values(true)
        .hide_default_value(true)
}

fn complaint(error: &clap::Error) -> String {
    let part = |kind| {
        error
            .get(kind)
            .map(ToString::to_string)
            .filter(|words| !words.is_empty())
    };
    let argument = part(ContextKind::InvalidArg)
        .or_else(|| part(ContextKind::InvalidSubcommand))
        .unwrap_or_default();
    let cause = match (error.kind(), part(ContextKind::InvalidValue)) {
        (_, Some(value)) => TEXT.bad_argument_value(&value, &argument),
        (ErrorKind::InvalidValue, None) => TEXT.missing_value(&argument),
        (ErrorKind::MissingRequiredArgument, _) => TEXT.missing_argument(&argument),
        (ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand, _) => {
            TEXT.unknown_argument(&argument)
        }
        _ => TEXT.misused_argument(&argument),
    };
    let values = part(ContextKind::ValidValue).map(|values| TEXT.possible_values(&values));
    let guess = part(ContextKind::SuggestedArg).or_else(|| part(ContextKind::SuggestedSubcommand));
    let guess = guess.map(|guess| TEXT.did_you_mean(&guess));
    TEXT.sentences(
        [Some(cause), values, guess, Some(TEXT.see_help().into())]
            .into_iter()
            .flatten(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_and_argument_has_its_chinese() {
        let all = Arguments::command();
        for command in all.get_subcommands().chain([&all]) {
            let name = command.get_name();
            assert!(Text::command_in_chinese(name).is_some(), "{name}");
            for id in command.get_arguments().map(Arg::get_id) {
                assert!(
                    Text::argument_in_chinese(name, id.as_str()).is_some(),
                    "{name} {id}"
                );
            }
        }
    }
}
