//! What the editor asks about a file as it is typed. None of it runs the student's program.

use std::path::Path;
use std::rc::Rc;

use serde_json::{Value as Json, json};

use super::{Answer, judging, page, sentence};
use crate::eval::{Interpreter, Namespace};
use crate::queens_course::usual_outline;
use crate::source::{self, SourceFile};
use crate::tools::check::{Finding, Options, check_source};
use crate::tools::graph::{formats, graph_of};
use crate::tools::interactive::{self, names, nesting::Nesting};
use crate::tools::survey::{Surroundings, survey};
use crate::tools::{files, fmt};
use crate::value::{Result as Outcome, Thrown};

pub(super) fn source(path: &Path) -> Result<Rc<SourceFile>, String> {
    let decoded = files::read(path).and_then(|it| source::decode(&path.to_string_lossy(), &it));
    decoded.map(|(file, _)| file).map_err(sentence)
}

fn surroundings(path: &Path) -> Surroundings {
    Surroundings { classpath: judging::jars(), outline: usual_outline().around(path), within: None }
}

pub(super) fn check(path: &Path) -> Answer {
    let options = Options { surroundings: surroundings(path), is_handed_in: false };
    let finding = |Finding { rule, severity, span, message, hints, .. }: &Finding| {
        let place = page::place(span);
        json!({"rule": rule, "severity": severity, "place": place, "message": message, "hints": hints})
    };
    Ok(check_source(&source(path)?, &options).map_err(sentence)?.iter().map(finding).collect())
}

pub(super) fn format(path: &Path) -> Answer {
    let formatted = fmt::format(&path.to_string_lossy(), &files::read(path).map_err(sentence)?);
    formatted.map(Json::from).map_err(|diagnostic| diagnostic.render_error(false))
}

pub(super) fn graph(path: &Path) -> Answer {
    Ok(formats::json(&graph_of(&source(path)?, &surroundings(path), false).map_err(sentence)?))
}

/// Has `look` at the names that the file's own definitions see.
fn with_names(
    file: &Rc<SourceFile>,
    look: impl FnOnce(&Interpreter, &Namespace) -> Outcome<Json>,
) -> Answer {
    // A form that is still being typed must not hide its own definition.
    let closers = Nesting::of(file.text()).closers();
    let file = SourceFile::new(file.name(), &format!("{}\n{closers}", file.text()));
    let found = survey(&file, &surroundings(Path::new(file.name())), |lisp, facts| {
        let own = facts.definitions.iter().rfind(|it| Rc::ptr_eq(it.span.file(), &file));
        let here = lisp.namespace(own.map_or("user", |it| it.var.namespace()));
        let found = interactive::prepare(lisp).and_then(|()| look(lisp, &here));
        found.map_err(Thrown::catch).unwrap_or_default()
    });
    found.map_err(sentence)
}

pub(super) fn complete(path: &Path, prefix: &str) -> Answer {
    with_names(&source(path)?, |lisp, here| {
        let found = names::complete(lisp, here, prefix).into_iter();
        Ok(found.map(|it| json!({"text": it.text, "kind": it.kind, "home": it.home})).collect())
    })
}

pub(super) fn describe(path: &Path, name: &str) -> Answer {
    with_names(&source(path)?, |lisp, here| {
        Ok(json!(names::describe(lisp, here, name)?.map(|it| {
            let home = it.var.as_ref().map(|var| var.namespace());
            json!({"name": it.name, "kind": it.kind, "home": home, "doc": it.doc, "arglists": it.arglists})
        })))
    })
}

/// What the editor must know at once, to colour and to indent.
pub(super) fn vocabulary() -> Answer {
    let tests = SourceFile::new("vocabulary.clj", "(use 'clojure.test)");
    with_names(&tests, |lisp, here| {
        let all = names::complete(lisp, here, "");
        let names = |is_wanted: fn(&names::Completion) -> bool| {
            Json::from_iter(all.iter().filter(|it| is_wanted(it)).map(|it| &*it.text))
        };
        let syntax = names(|it| matches!(it.kind, "macro" | "special-form"));
        Ok(json!({"syntax": syntax, "withBody": names(|it| fmt::has_body(&it.text))}))
    })
}
