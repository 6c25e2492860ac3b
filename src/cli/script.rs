//! Runs files and expressions, taking the arguments that `clojure.main` takes.

use std::path::Path;
use std::process::ExitCode;

use super::session::Session;
use super::settings::Settings;
use crate::eval::{Interpreter, Warning};
use crate::source::SourceFile;
use crate::value::{Result, SeqView, Value};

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
        Ok(plan) => Session::run(&settings, |session| carry_out(session, &plan)),
        Err(message) => super::usage_error(&message),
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
        Job::Repl => return super::repl::open(session, &plan.preparations, prepare),
        Job::Script(file) => {
            note_unloaded_file(lisp, file, plan.args);
            load(lisp, file)?;
        }
        Job::StandardInput => {
            let text: String =
                std::iter::from_fn(|| lisp.host.read_line().ok().flatten()).collect();
            // Ctrl-C also ends the lines.
            crate::value::meter::check()?;
            lisp.load(&lisp.decode_source("stdin", text.as_bytes())?)?;
        }
        Job::Main(namespace) => {
            lisp.call("clojure.core", "require", &mut [Value::symbol(namespace)])?;
            lisp.call(namespace, "-main", &mut args)?;
        }
    }
    crate::library::state::finish_tasks()?;
    Ok(ExitCode::SUCCESS)
}

fn load(lisp: &Interpreter, file: &str) -> Result<()> {
    lisp.load(&lisp.read_source(Path::new(file))?).map(drop)
}

/// Prints the value of each form, unless it is nil.
fn evaluate_and_print(lisp: &Interpreter, text: &str) -> Result<()> {
    let mut reader = Interpreter::code_reader(&SourceFile::new("-e", text), true);
    while let Some(form) = reader.read(lisp)? {
        let span = Some(reader.span());
        let value = lisp.eval_at(&form, span.as_ref())?;
        if !value.is_nil() {
            lisp.call("clojure.core", "prn", &mut [value]).map_err(|thrown| thrown.at(&span))?;
        }
    }
    Ok(())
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
