//! `noughts man`.

use std::io::{self, Write};

use clap::CommandFactory;

use super::arguments::Arguments;

/// One page, with each subcommand's options in it.
pub fn run(output: &mut impl Write) -> io::Result<()> {
    let command = Arguments::command();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(output)?;
    page.render_name_section(output)?;
    page.render_synopsis_section(output)?;
    page.render_options_section(output)?;
    let verbatim = |text: String| {
        text.replace('\\', "\\e")
            .replace('-', "\\-")
            .replace("\n.", "\n\\&.")
    };
    writeln!(output, ".SH COMMANDS")?;
    for subcommand in command.get_subcommands() {
        let name = format!("noughts {}", subcommand.get_name());
        let help = subcommand
            .clone()
            .bin_name(&name)
            .disable_help_flag(true)
            .render_help();
        writeln!(output, ".SS {name}\n.nf\n{}.fi", verbatim(help.to_string()))?;
    }
    let examples = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    writeln!(
        output,
        ".SH EXAMPLES\n.nf\n{}\n.fi",
        verbatim(examples.trim_start_matches("Examples:\n").into())
    )
}
