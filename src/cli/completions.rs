//! `falken completions`: a script that lets a shell complete falken's commands and options.

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Arg, ArgAction, Args as _, ValueHint};
use clap_complete::Shell;

use super::failure::{Failure, finish};
use super::settings::Settings;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(falken completions bash)
  falken completions fish > ~/.config/fish/completions/falken.fish")]
pub(super) struct Args {
    /// The shell that the script is for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn run(args: Args, commands: clap::Command) -> ExitCode {
    // clap does not parse a script's options, so only here does it learn of them.
    let option = |long, short, help| Arg::new(long).long(long).short(short).help(help);
    let mut command = Settings::augment_args(commands).args([
        option("eval", 'e', "Print the value of an expression"),
        option("init", 'i', "Load a file first").value_hint(ValueHint::FilePath),
        option("main", 'm', "Call the -main of a namespace"),
        option("repl", 'r', "Open the REPL").action(ArgAction::SetTrue),
    ]);
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "falken", &mut script);
    finish(io::stdout().write_all(&script).map_err(Failure::Output))
}
