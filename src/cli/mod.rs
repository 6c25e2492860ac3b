//! The command line: arguments, the REPL and exit codes.

mod failure;
mod host;
mod new;
mod plot;
mod safety;
mod script;
mod session;
mod solve;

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
enum Command {
    /// Write the starter files for the N-queens assignment
    New(new::Args),
    /// Print one solution for N queens, or all of them
    Solve(solve::Args),
    /// Score a placement of queens, and list its conflicts
    Safety(safety::Args),
    /// Draw the number of solutions for each board size
    Plot(plot::Args),
}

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
    match cli.command {
        Command::New(args) => new::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Safety(args) => safety::run(args),
        Command::Plot(args) => plot::run(args),
    }
}
