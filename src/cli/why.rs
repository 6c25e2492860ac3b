//! `falken why`, and `(why)` at the REPL.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde_json::json;

use super::assignment::{self, Chosen, queens_solution_at, usual_outline};
use super::failure::{self, Failure};
use crate::eval::{Interpreter, Meaning, Stream, Var};
use crate::tools::errors::refusal;
use crate::tools::files::{folder_of, is_source, is_test, text_of};
use crate::tools::grade::submission::Submission;
use crate::tools::handout::copy_of;
use crate::tools::project::Project;
use crate::tools::spec::Spec;
use crate::tools::testing::{callback, suite};
use crate::tools::why;
use crate::tools::why::finding::{Finding, Traced, by_asking};
use crate::value::{Map, Symbol, Value};

#[derive(clap::Args)]
#[command(after_help = "It exits 1 if it finds something wrong.

Examples:
  falken why
  falken why smith_project1.clj
  falken why ann.clj --spec streams/spec.edn")]
pub(super) struct Args {
    /// Your code: a file, a handout's folder or a project
    #[arg(value_name = "FILE|DIR", default_value = ".")]
    path: PathBuf,
    /// The assignment [default: the handout's, or N-queens for a *_project1.clj, or the tests beside the code]
    #[arg(long, value_name = "FILE")]
    spec: Option<PathBuf>,
    /// How to write the finding
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Be the process that runs the code
    #[arg(long, hide = true)]
    worker: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq)]
enum Format {
    #[default]
    Text,
    Json,
}

pub(super) fn run(args: Args) -> ExitCode {
    if args.worker {
        return failure::finish(why::serve().map_err(Failure::from));
    }
    if !args.path.exists() {
        return failure::report(&format!(
            "there is no file or folder called {}",
            args.path.display()
        ));
    }
    let chosen =
        args.spec.as_deref().map_or_else(|| choose(&args.path), |it| Chosen::of(Spec::read(it)?));
    let found = chosen.and_then(|chosen| Ok((ask(&chosen, &args.path)?, chosen)));
    let (finding, chosen) = match found {
        Ok(found) => found,
        Err(message) => return failure::relay(&message),
    };
    let files = if args.path.is_file() {
        vec![args.path.clone()]
    } else {
        own_files(&chosen, &args.path, &finding)
    };
    let files: String =
        files.iter().map(|it| format!(" {}", for_shell(&it.to_string_lossy(), false))).collect();
    let explanation = finding.long((chosen.picture)(&finding), |call| {
        format!("falken step{files} -e {}", for_shell(call, true))
    });
    let written = match args.format {
        Format::Text => {
            io::stdout().write_all(explanation.as_bytes()).and_then(|()| ask_the_learner(&finding))
        }
        Format::Json => {
            let report = json!({"version": 1, "function": finding.function, "call": finding.call, "explanation": explanation});
            writeln!(io::stdout(), "{report:#}")
        }
    };
    let code = failure::finish(written.map_err(Failure::Output));
    if finding.is_right { code } else { ExitCode::FAILURE }
}

/// An error is a whole message, here and below.
fn choose(path: &Path) -> Result<Chosen, String> {
    if let Some(chosen) = Chosen::for_answers(path)? {
        return Ok(chosen);
    }
    let top = Project::around(path).map(|it| it.root.join("."));
    let top = top.unwrap_or_else(|| if path.is_dir() { path } else { folder_of(path) }.to_owned());
    let suites = suite::suites(&[top], &usual_outline()).map_err(|it| format!("error: {it}\n"))?;
    match suites.into_iter().next() {
        Some(tests) => Chosen::of(Spec::of_tests(tests)),
        None => Err("error: there are no tests here to say what is right\nhint: their names end in _test.clj. Or name an assignment with --spec.\n".into()),
    }
}

fn ask(chosen: &Chosen, path: &Path) -> Result<Finding, String> {
    let handout = Spec::path_around(path).filter(|_| path.is_dir());
    let path = handout.as_deref().map_or(path, folder_of);
    let code = Submission::own_code(&chosen.assignment, path);
    let finding = code
        .and_then(|code| why::ask(&chosen.assignment, code, Vec::new(), assignment::worker("why")));
    finding.map_err(|reason| format!("error: {reason}\n"))
}

/// The file in a folder that defines the faulty function.
fn own_files(chosen: &Chosen, folder: &Path, finding: &Finding) -> Vec<PathBuf> {
    let mut files = Submission::open(&chosen.assignment, folder).own_sources(&chosen.assignment);
    files.retain(|it| {
        finding.file.as_ref().is_none_or(|name| it.ends_with(name.trim_start_matches("./")))
    });
    let here = std::env::current_dir().and_then(|it| it.canonicalize()).unwrap_or_default();
    files.iter().map(|it| it.strip_prefix(&here).unwrap_or(it).to_owned()).collect()
}

/// The word as a shell needs it.
fn for_shell(word: &str, is_always_quoted: bool) -> String {
    if word.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else if is_always_quoted
        || word.contains(|c: char| !c.is_alphanumeric() && !"_-./".contains(c))
    {
        format!("\"{word}\"")
    } else {
        word.into()
    }
}

/// With nothing else to say what is right, the learner can.
fn ask_the_learner(finding: &Finding) -> io::Result<()> {
    if finding.is_certain
        || finding.calls.len() < 2
        || !io::stdin().is_terminal()
        || !io::stdout().is_terminal()
    {
        return Ok(());
    }
    writeln!(
        io::stdout(),
        "\nA few questions will find the function. Answer y or n, or anything else to stop."
    )?;
    let is_right = |it: &Traced| {
        write!(io::stdout(), "  {} gives {}. Is this right? ", it.call, it.answer)
            .and_then(|()| io::stdout().flush())
            .ok()?;
        match &*io::stdin().lines().next()?.ok()?.trim().to_lowercase() {
            "y" | "yes" => Some(true),
            "n" | "no" => Some(false),
            _ => None,
        }
    };
    by_asking(&finding.calls, is_right).map_or(Ok(()), |Traced { function, call, .. }| {
        writeln!(
            io::stdout(),
            "\nThe mistake is in `{function}`: {call} is wrong, though all that it calls is right."
        )
    })
}

/// The short form for a failing `falken test` of these files, if a reference can say anything.
pub(super) fn after_failure(files: &[PathBuf]) -> Option<String> {
    let code = files.iter().find(|it| !is_test(it) && usual_outline().around(it).is_solution(it));
    let path = code
        .cloned()
        .or_else(|| Some(folder_of(&Spec::path_around(files.first()?)?).to_owned()))?;
    let chosen = Chosen::for_answers(&path).ok()??;
    let spec = &chosen.assignment.spec;
    spec.reference.as_ref().or(spec.answers.as_ref())?;
    let finding = ask(&chosen, &path).ok().filter(Finding::is_news)?;
    let named = if code.is_some() && Spec::path_around(Path::new(".")).is_none() {
        format!(" {}", for_shell(&path.to_string_lossy(), false))
    } else {
        String::new()
    };
    Some(format!("\n{}\n`falken why{named}` says more.\n", finding.short()))
}

/// Gives the REPL `(why)`, unless the learner has that name.
pub(super) fn offer(lisp: &Interpreter) {
    let var = Var::new(Symbol::parse("falken.repl/why"));
    let doc = "Says which of your functions is wrong, as they are defined now.";
    var.set_meta(Map::with_keywords([
        ("doc", doc.into()),
        ("arglists", Value::list([Value::vector([])])),
    ]));
    var.set_root(callback(|_| {
        let lisp = Interpreter::current();
        let explanation = at_the_repl(&lisp).map_err(|message| {
            let (sentence, hint) = message
                .trim_start_matches("error: ")
                .split_once("\nhint: ")
                .unwrap_or((&message, "see `falken why --help`."));
            refusal(sentence.trim().into(), hint.trim())
        })?;
        lisp.host
            .write(Stream::Out, &explanation)
            .map_err(crate::library::io_failure)
            .map(Value::from)
    }));
    let homes = [Ok(lisp.namespace("user")), lisp.current_namespace().map_err(|it| it.catch())];
    for home in homes.iter().flatten().filter(|home| home.get("why").is_none()) {
        home.map("why", Meaning::Offered(var.clone()));
    }
}

/// Asks about a file that has the text of the learner's, and then what they have typed since.
fn at_the_repl(lisp: &Interpreter) -> Result<String, String> {
    let here = lisp.current_namespace().map_err(|_| "error: there is no namespace\n")?;
    let mut spans: Vec<_> =
        here.own_vars().iter().filter_map(|var| var.defined_at.borrow().clone()).collect();
    spans.sort_by_key(|it| (it.line(), it.range().start));
    spans.dedup();
    let (loaded, typed): (Vec<_>, Vec<_>) =
        spans.into_iter().partition(|it| Path::new(it.file().name()).is_file());
    let mut files = loaded
        .iter()
        .map(|it| PathBuf::from(it.file().name()))
        .filter(|it| is_source(it) && !is_test(it));
    let file = files.next().or_else(|| assignment::own_files()?.into_iter().next());
    let is_queens = crate::queens::ASSIGNMENT.iter().any(|name| here.own_var(name).is_some());
    let chosen = match &file {
        _ if is_queens
            && Spec::path_around(Path::new(".")).is_none()
            && file.as_deref().is_none_or(|it| queens_solution_at(it).is_none()) =>
        {
            Chosen::queens()?
        }
        file => choose(file.as_deref().unwrap_or(Path::new(".")))?,
    };
    let text = file
        .as_deref()
        .map(text_of)
        .transpose()
        .map_err(|it| format!("error: {it}\n"))?
        .unwrap_or_default();
    let text = typed.iter().fold(text, |text, span| format!("{text}\n{}", span.text()));
    let finding = match &file {
        Some(file) if typed.is_empty() => ask(&chosen, file)?,
        _ => {
            let name = file.as_deref().map_or("REPL.clj".into(), crate::tools::files::file_name);
            let folder = copy_of(&[(PathBuf::from(&name), text)])
                .map_err(|it| format!("error: cannot make a temporary folder: {it}\n"))?;
            ask(&chosen, &folder.path().join(name))?
        }
    };
    Ok(finding.long((chosen.picture)(&finding), |call| format!("(step {call})")))
}
