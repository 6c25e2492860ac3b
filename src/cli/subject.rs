//! What `falken trace` and `falken step` share: a file to load, and an expression to watch.

use std::path::PathBuf;

use super::settings::Settings;
use crate::eval::Interpreter;
use crate::source::{SourceFile, Span};
use crate::tools::errors::refusal;
use crate::tools::forms;
use crate::value::{Result, Value};

#[derive(clap::Args)]
pub(super) struct Subject {
    /// The files to load first, unwatched
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The expression to evaluate, in the last file's namespace
    #[arg(short, long = "eval", value_name = "EXPR", allow_negative_numbers = true)]
    expression: String,
    #[command(flatten)]
    settings: Settings,
}

impl Subject {
    pub(super) fn settings(&self) -> Settings {
        let mut settings = self.settings.clone();
        settings.subject = self.files.last().cloned();
        settings
    }

    /// Unlike `load-file`, it stays in the last file's namespace.
    pub(super) fn load(
        &self,
        lisp: &Interpreter,
        evaluate: impl Fn(&Value, &Span) -> Result<Value>,
    ) -> Result<()> {
        let start = lisp.ns_var.get()?;
        self.files.iter().try_for_each(|path| {
            lisp.ns_var.set(start.clone())?;
            let file = lisp.read_source(path)?;
            forms::load_with(lisp, &file, &mut |form, span| evaluate(form, span).map(drop))
        })
    }

    pub(super) fn for_each_form(
        &self,
        lisp: &Interpreter,
        watch: impl Fn(&Value) -> Result<()>,
    ) -> Result<()> {
        let mut is_empty = true;
        forms::for_each_form(lisp, &SourceFile::new("-e", &self.expression), &mut |form, span| {
            is_empty = false;
            watch(form).map_err(|thrown| thrown.at(&Some(span.clone())))
        })?;
        if is_empty {
            let sentence = "there is no expression after -e".into();
            return Err(refusal(sentence, "write -e \"(sol-count 4)\"."));
        }
        Ok(())
    }
}
