//! The command line: arguments, the REPL and exit codes.

mod host;
mod script;
mod session;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Clojure for the classroom.
#[derive(Parser)]
#[command(name = "falken", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {}

/// Does what the process's arguments ask. It is the `falken` command, and no part of the API.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let args: Vec<String> = std::env::args_os()
        .skip(1)
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect();
    if !args.first().is_some_and(|first| {
        Command::has_subcommand(first) || matches!(first.as_str(), "-h" | "--help" | "--version")
    }) {
        return script::run(&args);
    }
    let cli = Cli::try_parse().unwrap_or_else(|error| error.exit());
    match cli.command {}
}
