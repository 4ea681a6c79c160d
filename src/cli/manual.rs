//! `lifescope completions` and `lifescope man`

use std::io::Write;

use clap::CommandFactory;

use super::command::Cli;
use super::console::CommandResult;
use super::console::print;

pub(super) fn completions(shell: clap_complete::Shell) -> CommandResult {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "lifescope", &mut script);
    print(script)
}

/// One page, with a section for each subcommand.
pub(super) fn manual() -> CommandResult {
    let command = Cli::command().disable_help_subcommand(true);
    let mut page = Vec::new();
    let main = clap_mangen::Man::new(command.clone());
    main.render_title(&mut page)?;
    main.render_name_section(&mut page)?;
    for command in [&command].into_iter().chain(command.get_subcommands()) {
        let is_main = command.has_subcommands();
        let name = if is_main {
            command.get_name().to_owned()
        } else {
            format!("lifescope {}", command.get_name())
        };
        let man = clap_mangen::Man::new(command.clone().bin_name(&name));
        let mut part = Vec::new();
        man.render_synopsis_section(&mut part)?;
        man.render_description_section(&mut part)?;
        man.render_options_section(&mut part)?;
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        writeln!(
            part,
            ".SH EXAMPLES\n.nf{}\n.fi",
            examples.trim_start_matches("Examples:").replace('\\', "\\e").replace('-', "\\-")
        )?;
        let part = String::from_utf8_lossy(&part);
        if is_main {
            write!(page, "{part}")
        } else {
            write!(page, ".SH {}\n{}", name.to_uppercase(), part.replace(".SH ", ".SS "))
        }?;
    }
    print(page)
}
