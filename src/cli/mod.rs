//! The command line: arguments, the REPL and exit codes.

mod checkpoint;
mod count;
mod failure;
mod host;
mod merge;
mod new;
mod plot;
mod progress;
mod repl;
mod safety;
mod script;
mod session;
mod settings;
mod solve;
mod test;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use settings::Settings;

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
    /// Load files and run their tests
    Test(test::Args),
    /// Count the solutions for N queens
    Count(count::Args),
    /// Add up the shards of a count
    Merge(merge::Args),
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
    let mut settings = Settings::default();
    let rest = match settings.take_options(&args) {
        Ok(rest) => rest,
        Err(message) => return usage_error(&message),
    };
    let is_for_clap = |first: &String| {
        Command::has_subcommand(first)
            || matches!(first.as_str(), "help" | "-h" | "-?" | "--help" | "-V" | "--version")
    };
    if !rest.first().is_some_and(is_for_clap) {
        return script::run(settings, rest);
    }
    // Options before a command count as its own. clap has no long options with one dash.
    let reordered = rest[..1].iter().chain(&args[..args.len() - rest.len()]).chain(&rest[1..]).map(
        |argument| match argument.as_str() {
            "-cp" | "-classpath" => "--classpath",
            "-?" => "--help",
            other => other,
        },
    );
    let cli = Cli::try_parse_from(std::iter::once("falken").chain(reordered))
        .unwrap_or_else(|error| error.exit());
    match cli.command {
        Command::New(args) => new::run(args),
        Command::Test(args) => test::run(args),
        Command::Count(args) => count::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Safety(args) => safety::run(args),
        Command::Plot(args) => plot::run(args),
    }
}

fn usage_error(message: &str) -> ExitCode {
    failure::report(&format!("{message}\nhint: `falken --help` lists the commands and options."));
    ExitCode::from(2)
}
