//! Shell completions and man pages, made from the flags themselves.

use std::path::Path;

use clap::CommandFactory;
use clap_complete::{Generator, Shell};
use clap_mangen::Man;
use tercet_io::OutputFile;
use tercet_jobs::outputs;

use crate::command::Cli;
use crate::console;
use crate::failure::Failure;

pub fn print_completions(shell: Shell) -> Result<(), Failure> {
    let command = built_command();
    console::print_with(|out| shell.try_generate(&command, out))
}

pub fn write_man_pages(folder: Option<&Path>) -> Result<(), Failure> {
    let command = built_command();
    let Some(folder) = folder else {
        return console::print_with(|out| Man::new(command).render(out));
    };
    outputs::create_folder(folder)?;
    for command in command.get_subcommands().chain([&command]) {
        let page = Man::new(command.clone());
        let mut file = OutputFile::create(&folder.join(page.get_filename()), None)?;
        file.write_with(|file| page.render(file))?;
        file.commit()?;
    }
    Ok(())
}

fn built_command() -> clap::Command {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    command
}
