//! Runs files and expressions, taking the arguments that `clojure.main` takes.

use std::path::Path;
use std::process::ExitCode;

use super::session::Session;
use super::settings::Settings;
use super::{failure, repl, stdio};
use crate::eval::{Interpreter, Warning};
use crate::library::{self, io_failure};
use crate::source::SourceFile;
use crate::tools::errors::refusal;
use crate::tools::forms::for_each_form;
use crate::tools::project::is_build_file;
use crate::value::{Result, SeqView, Value, meter};

/// What `-i` and `-e` ask for. These run in order, before the main job.
enum Preparation<'a> {
    Load(&'a str),
    Evaluate(&'a str),
}

enum Job<'a> {
    Nothing,
    Repl,
    Script(&'a str),
    StandardInput,
    Main(&'a str),
}

struct Plan<'a> {
    preparations: Vec<Preparation<'a>>,
    job: Job<'a>,
    /// The program's own arguments.
    args: &'a [String],
}

pub(super) fn run(mut settings: Settings, args: &[String]) -> ExitCode {
    match plan(&mut settings, args) {
        Ok(plan) => {
            let loaded = plan.preparations.iter().find_map(|preparation| match preparation {
                Preparation::Load(file) => Some(*file),
                Preparation::Evaluate(_) => None,
            });
            let script = if let Job::Script(file) = plan.job { Some(file) } else { loaded };
            settings.subject = script.map(Into::into);
            Session::run(&settings, |session| carry_out(session, &plan))
        }
        Err(message) => failure::usage_error(&message),
    }
}

fn plan<'a>(
    settings: &mut Settings,
    mut args: &'a [String],
) -> std::result::Result<Plan<'a>, String> {
    let mut preparations = Vec::new();
    let job = loop {
        args = settings.take_options(args)?;
        let Some((first, rest)) = args.split_first() else {
            break if preparations.is_empty() { Job::Repl } else { Job::Nothing };
        };
        args = rest;
        let mut operand = |what: &str| {
            args.split_off_first()
                .map(String::as_str)
                .ok_or(format!("`{first}` needs {what} after it"))
        };
        match first.as_str() {
            "-i" | "--init" => preparations.push(Preparation::Load(operand("a file")?)),
            "-e" | "--eval" => preparations.push(Preparation::Evaluate(operand("an expression")?)),
            "-m" | "--main" => break Job::Main(operand("a namespace")?),
            // Errors always go to standard error here.
            "--report" => _ = operand("a target")?,
            "-r" | "--repl" => break Job::Repl,
            "-" => break Job::StandardInput,
            option if option.starts_with('-') => {
                return Err(format!("there is no option `{option}`"));
            }
            file => break Job::Script(file),
        }
    };
    Ok(Plan { preparations, job, args })
}

fn carry_out(session: &Session, plan: &Plan<'_>) -> Result<ExitCode> {
    let lisp = &*session.lisp;
    let mut args: Vec<Value> = plan.args.iter().map(|argument| argument.as_str().into()).collect();
    lisp.var("clojure.core", "*command-line-args*")?.set_root(SeqView::array(args.clone()));
    let prepare = |preparation: &Preparation<'_>| match preparation {
        Preparation::Load(file) => load(lisp, file),
        Preparation::Evaluate(text) => evaluate_and_print(lisp, text),
    };
    if !matches!(plan.job, Job::Repl) {
        plan.preparations.iter().try_for_each(prepare)?;
    }
    match plan.job {
        Job::Nothing => {}
        Job::Repl => return repl::open(session, &plan.preparations, prepare),
        Job::Script(file) => {
            note_unloaded_file(lisp, file, plan.args);
            load(lisp, file)?;
        }
        Job::StandardInput => {
            let input = stdio::read_to_end();
            // Ctrl-C is no failure of the stream's.
            meter::check()?;
            lisp.load(&lisp.decode_source("stdin", &input.map_err(io_failure)?)?)?;
        }
        Job::Main(namespace) => {
            lisp.call("clojure.core", "require", &mut [Value::symbol(namespace)])?;
            lisp.call(namespace, "-main", &mut args)?;
        }
    }
    library::state::finish_tasks()?;
    Ok(ExitCode::SUCCESS)
}

fn load(lisp: &Interpreter, file: &str) -> Result<()> {
    if is_build_file(Path::new(file)) {
        let hint = "run the project with `falken -m NAMESPACE`, or its tests with `falken test`.";
        return Err(refusal(format!("{file} describes a project, and is no program"), hint));
    }
    lisp.load(&lisp.read_source(Path::new(file))?).map(drop)
}

/// Prints the value of each form, unless it is nil.
fn evaluate_and_print(lisp: &Interpreter, text: &str) -> Result<()> {
    for_each_form(lisp, &SourceFile::new("-e", text), &mut |form, span| {
        let value = lisp.eval_at(form, Some(span))?;
        if value.is_nil() {
            return Ok(());
        }
        let printed = lisp.call("clojure.core", "prn", &mut [value]);
        printed.map(drop).map_err(|thrown| thrown.at(&Some(span.clone())))
    })
}

fn note_unloaded_file(lisp: &Interpreter, script: &str, args: &[String]) {
    if let Some(other) = args.iter().find(|argument| argument.to_lowercase().ends_with(".clj")) {
        let message = format!(
            "{other} was not loaded: what follows {script} is only passed to it, in *command-line-args*"
        );
        let hint = format!(
            "to load both, run `falken -i {script} {other}`; to run tests, `falken test {script} {other}`."
        );
        lisp.host.warn(&Warning { message, span: None, hint: Some(hint) });
    }
}
