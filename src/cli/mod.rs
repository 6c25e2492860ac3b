//! The command line: arguments, the REPL and exit codes.

mod assignment;
mod check;
mod checkpoint;
mod classpath;
mod completions;
mod count;
mod deps;
mod failure;
mod fmt;
mod grade;
mod graph;
mod hand_in;
mod host;
mod merge;
mod new;
mod nrepl;
mod plot;
mod progress;
mod repl;
mod rerun;
mod safety;
mod script;
mod session;
mod settings;
mod signals;
mod site;
mod solve;
mod stdio;
mod step;
mod subject;
mod test;
mod trace;
mod why;

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use failure::usage_error;
use settings::Settings;

const HELP: &str = "\
falken: Clojure for the classroom. `falken COMMAND --help` has examples.
  falken [FILE ARGS...]  Run a file (- is standard input), or else open the REPL
  falken -e EXPR         Print a value. -i FILE loads one, -m NS runs its -main
Options: -cp DIRS, --timeout SECONDS, --max-memory SIZE, --builtins, --version
Commands:
{subcommands}";

/// Clojure for the classroom.
#[derive(Parser)]
#[command(name = "falken", version, help_template = HELP, disable_help_subcommand = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Load files, and then open the REPL
    Repl(repl::Args),
    /// Write an assignment's handout: starter code, tests and a README
    New(new::Args),
    /// Write or serve the playground, for work in a browser
    Site(site::Args),
    /// Load files and run their tests
    Test(test::Args),
    /// Name the function at fault in a program that gives wrong answers
    Why(why::Args),
    /// Find mistakes and lapses of style, without running the program
    Check(check::Args),
    /// Lay code out by the community style guide
    Fmt(fmt::Args),
    /// Show which function uses which
    Graph(graph::Args),
    /// Grade submissions, each in a sandbox
    Grade(grade::Args),
    /// Show the calls to your functions, or their counts and times
    Trace(trace::Args),
    /// Show an evaluation one step at a time
    Step(step::Args),
    /// Fetch the libraries that a project needs
    Deps(deps::Args),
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
    /// Serve nREPL, for Calva, CIDER and Conjure
    Nrepl(nrepl::Args),
    /// Print a script that lets a shell complete these commands
    Completions(completions::Args),
}

/// Does what the process's arguments ask. It is the `falken` command, and no part of the API.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    crate::allocator::LAST_WORDS.get_or_init(|| failure::out_of_memory);
    let given: Vec<OsString> = std::env::args_os().skip(1).collect();
    let words: Vec<String> = given.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let mut settings = Settings::default();
    let rest = match settings.take_options(&words) {
        Ok(rest) => rest,
        Err(message) => return usage_error(&message),
    };
    match rest {
        [first, topic @ ..] if first == "help" => {
            run_command(topic.iter().map(OsStr::new).chain([OsStr::new("--help")]).collect())
        }
        [first, ..] if is_for_clap(first) => {
            // Options before a command count as its own.
            let mut reordered: Vec<&OsStr> = given.iter().map(OsString::as_os_str).collect();
            reordered[..=words.len() - rest.len()].rotate_right(1);
            run_command(reordered)
        }
        _ => match rest.first().and_then(|first| mistyped_command(first)) {
            Some(message) => usage_error(&message),
            None => script::run(settings, rest),
        },
    }
}

fn is_for_clap(word: &str) -> bool {
    Command::has_subcommand(word) || matches!(word, "-h" | "-?" | "--help" | "-V" | "--version")
}

fn run_command(args: Vec<&OsStr>) -> ExitCode {
    // clap has no long options with one dash.
    let args = args.into_iter().map(|argument| match argument.to_str() {
        Some("-cp" | "-classpath") => OsStr::new("--classpath"),
        Some("-?") => OsStr::new("--help"),
        _ => argument,
    });
    let cli = match Cli::try_parse_from(std::iter::once(OsStr::new("falken")).chain(args)) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => error.exit(),
        Err(help) => return failure::finish(help.print().map_err(Into::into)),
    };
    match cli.command {
        Command::Repl(args) => repl::run(args),
        Command::Nrepl(args) => nrepl::run(args),
        Command::Completions(args) => completions::run(args, Cli::command()),
        Command::New(args) => new::run(args),
        Command::Site(args) => site::run(args),
        Command::Test(args) => test::run(args),
        Command::Why(args) => why::run(args),
        Command::Check(args) => check::run(args),
        Command::Fmt(args) => fmt::run(args),
        Command::Graph(args) => graph::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Trace(args) => trace::run(args),
        Command::Step(args) => step::run(args),
        Command::Deps(args) => deps::run(args),
        Command::Count(args) => count::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Safety(args) => safety::run(args),
        Command::Plot(args) => plot::run(args),
    }
}

/// What to say of a word that is neither a command nor a file, and does not look like a path.
fn mistyped_command(word: &str) -> Option<String> {
    let is_plain = !word.is_empty() && word.chars().all(char::is_alphabetic);
    if !is_plain || Path::new(word).exists() {
        return None;
    }
    let cli = Cli::command();
    let commands = cli.get_subcommands().map(|command| command.get_name()).chain(["help"]);
    let file = format!("{word}.clj");
    let guess = if Path::new(&file).is_file() {
        Some(format!("did you mean `{file}`?"))
    } else {
        crate::report::did_you_mean(word, commands.map(str::to_owned).collect())
    };
    let hint = guess.map(|guess| format!("\nhint: {guess}")).unwrap_or_default();
    Some(format!("there is no command or file called `{word}`{hint}"))
}
