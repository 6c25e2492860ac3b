//! Makes the starter of the reference: what students are to define, without its bodies and helpers.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use crate::eval::{Interpreter, Var};
use crate::library::namespaces::classpath::path_of;
use crate::platform::Lookup;
use crate::reader::syntax::{Kind, Node, Parser};
use crate::report;
use crate::source::SourceFile;
use crate::tools::files::file_name;
use crate::tools::forms::names_used_in;
use crate::tools::grade::exam::Exam;
use crate::tools::grade::submission::Submission;
use crate::tools::grade::{Assignment, rules};
use crate::tools::project::declared_namespace;
use crate::tools::testing::{UNWRITTEN, field};
use crate::value::{JavaClass, Result, Symbol, Value, print};

const LOAD_TIME: Duration = Duration::from_secs(60);
/// The forms that only name what a file uses.
const NAMING: [&str; 6] = ["ns", "in-ns", "require", "use", "import", "refer-clojure"];

/// Loads the code at `path`, and has `study` look at it. An error is a whole message.
pub(super) fn with_loaded<T>(
    assignment: &Assignment,
    path: &Path,
    study: impl FnOnce(&Interpreter) -> Result<T>,
) -> std::result::Result<T, String> {
    let code = Submission::open(assignment, path)
        .code(assignment)
        .map_err(|it| format!("error: {it}\n"))?;
    let no_memory = |_| "error: there is no memory for an interpreter\n".to_owned();
    let lisp = Exam::interpreter(&Rc::new(assignment.clone()), Some(&code)).map_err(no_memory)?;
    let studied = lisp.run(|| {
        let loaded =
            lisp.stop_after(LOAD_TIME).and_then(|_deadline| Exam::of(&lisp).load_code(&lisp));
        let studied = loaded.and_then(|()| study(&lisp)).map_err(|thrown| thrown.catch());
        lisp.budget.recover();
        Ok(studied.map_err(|error| report::render(&lisp, &error, false)))
    });
    crate::library::state::drop_tasks(&lisp);
    studied.map_err(no_memory)?
}

/// The starter's files, by their paths in a handout. `student` takes the place of a `*` in a name.
pub(crate) fn files(
    assignment: &Assignment,
    student: &str,
) -> std::result::Result<Vec<(PathBuf, String)>, String> {
    let (spec, wanted) = (&assignment.spec, &assignment.wanted);
    let reference = spec.needs_reference().map_err(|it| format!("error: {it}\n"))?;
    let mut files = with_loaded(assignment, reference, |lisp| {
        let homes = rules::homes(lisp, assignment);
        let find = |name: &String| rules::required_var(&homes, &Symbol::parse(name));
        let listed = spec.required.iter().map(|it| &it.name).chain(&spec.handout.keep);
        if let Some(name) = listed.into_iter().find(|name| find(name).is_none()) {
            let sentence = format!("the spec lists `{name}`, and the reference does not define it");
            return Err(crate::tools::errors::refusal(
                sentence,
                "check its spelling and its namespace.",
            ));
        }
        let (stubs, kept) = (assignment.names(), &spec.handout.keep);
        let plan = Plan {
            assignment,
            stubs: stubs.iter().filter_map(find).collect(),
            kept: kept.iter().filter_map(find).collect(),
        };
        plan.files()
    })?;
    if let ([(path, text)], true) = (&mut files[..], reference.names_file()) {
        let namespace =
            declared_namespace(text).filter(|it| wanted.namespaces.iter().any(|name| name == it));
        *path = match (&spec.code, namespace, &wanted.files[..]) {
            (Some(pattern), ..) => pattern.replace('*', student).into(),
            (None, Some(namespace), _) => format!("src/{}.clj", path_of(namespace)).into(),
            (None, None, [name]) => name.into(),
            _ => file_name(reference).into(),
        };
    }
    if files.is_empty() {
        return Err("error: the reference defines nothing that the tests use\nhint: list the names under :required.\n".into());
    }
    Ok(files)
}

struct Plan<'a> {
    assignment: &'a Assignment,
    stubs: Vec<Rc<Var>>,
    kept: Vec<Rc<Var>>,
}

impl Plan<'_> {
    fn files(&self) -> Result<Vec<(PathBuf, String)>> {
        let mut sources: Vec<Rc<SourceFile>> = Vec::new();
        for span in
            self.stubs.iter().chain(&self.kept).filter_map(|var| var.defined_at.borrow().clone())
        {
            if !span.is_trusted() && !sources.iter().any(|file| Rc::ptr_eq(file, span.file())) {
                sources.push(Rc::clone(span.file()));
            }
        }
        // The namespaces of helpers, which students do not get.
        let lisp = Interpreter::current();
        let is_left_out = |name: &str| {
            let vars =
                lisp.namespaces.borrow().get(name).map(|it| it.own_vars()).unwrap_or_default();
            let mut spans = vars.iter().filter_map(|var| var.defined_at.borrow().clone());
            spans.any(|it| {
                !it.is_trusted() && !sources.iter().any(|file| Rc::ptr_eq(file, it.file()))
            })
        };
        sources
            .iter()
            .map(|file| Ok((file.name().into(), self.text_for(file, &is_left_out)?)))
            .collect()
    }

    fn text_for(
        &self,
        file: &Rc<SourceFile>,
        is_left_out: &dyn Fn(&str) -> bool,
    ) -> Result<String> {
        let (text, mut parts) = (file.text(), vec![self.header()]);
        for form in Parser::new(text, 0).map_while(std::result::Result::ok) {
            let is_here = |var: &&Rc<Var>| {
                let span = var.defined_at.borrow();
                span.as_ref().is_some_and(|it| {
                    Rc::ptr_eq(it.file(), file) && form.range.contains(&it.range().start)
                })
            };
            let (head, stubs) = (
                form.head(text).unwrap_or_default(),
                Vec::from_iter(self.stubs.iter().filter(is_here)),
            );
            if NAMING.contains(&head) {
                parts.extend(without_helpers(&form, text, is_left_out));
            } else if self.kept.iter().any(|var| is_here(&var))
                || head == "defprotocol" && !stubs.is_empty()
            {
                parts.push(form.text(text).to_owned());
            } else if matches!(head, "defrecord" | "deftype") && !stubs.is_empty() {
                let start: Vec<_> = form.forms().take(3).map(|it| it.text(text)).collect();
                parts.push(format!("({})", start.join(" ")));
            } else {
                parts.extend(
                    stubs.into_iter().map(|var| self.stub(var)).collect::<Result<Vec<_>>>()?,
                );
            }
        }
        Ok(parts.join("\n\n") + "\n")
    }

    fn header(&self) -> String {
        let spec = &self.assignment.spec;
        let usage = "Replace each `throw` with your own code. Keep the names and their\nparameters. Add helpers freely, each above its first use.";
        let comment = spec.handout.comment.as_deref().map(super::dedented);
        let paragraphs: Vec<_> =
            [Some(spec.name()), comment, Some(usage.into())].into_iter().flatten().collect();
        let whole = paragraphs.join("\n\n").replace('\r', "\n");
        whole
            .lines()
            .map(|line| format!(";;;; {line}").trim_end().to_owned())
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn stub(&self, var: &Var) -> Result<String> {
        let (meta, name, value) = (Value::from(var.meta()?), var.name.name(), var.root()?);
        let escaped =
            |doc: &str| format!("\n  \"{}\"", doc.replace('\\', "\\\\").replace('"', "\\\""));
        let doc = field(&meta, "doc")?.as_str().map(escaped).unwrap_or_default();
        let flags = [(var.is_private.get(), "^:private "), (var.is_dynamic.get(), "^:dynamic ")];
        let named: String = flags.iter().filter(|it| it.0).map(|it| it.1).chain([name]).collect();
        let throw = |data: &str, indent: usize| {
            let gap =
                if data.is_empty() { " ".into() } else { format!("\n{}", " ".repeat(indent + 16)) };
            format!("(throw (ex-info \"{name}{UNWRITTEN}\"{gap}{{{data}}}))")
        };
        if value.is_instance(JavaClass::MultiFn) {
            return Ok(format!("(defmulti {named}{doc}\n  (fn [& _]\n    {}))", throw("", 4)));
        }
        if !value.is_instance(JavaClass::Fn) {
            return Ok(format!("(def {named}{doc}\n  :not-written-yet)"));
        }
        let arglists = self.arglists(name, field(&meta, "arglists")?)?;
        let arity = |arglist: &Value, indent: usize| {
            let mut locals = names_used_in(arglist)?;
            locals.retain(|it| {
                it.name() != "&" && !it.name().starts_with('_') && it.namespace().is_none()
            });
            let data: Vec<_> = locals.iter().map(|it| format!(":{it} {it}")).collect();
            Ok(format!(
                "{}\n{}{}",
                print::pr_str(arglist)?,
                " ".repeat(indent),
                throw(&data.join(" "), indent)
            ))
        };
        let bodies = match &arglists[..] {
            [only] => format!("\n  {}", arity(only, 2)?),
            several => several
                .iter()
                .map(|it| Ok(format!("\n  ({})", arity(it, 3)?)))
                .collect::<Result<_>>()?,
        };
        Ok(format!(
            "({} {named}{doc}{bodies})",
            if var.is_macro.get() { "defmacro" } else { "defn" }
        ))
    }

    /// Those of the definition, or else any that fit the spec.
    fn arglists(&self, name: &str, declared: Value) -> Result<Vec<Value>> {
        if !declared.is_nil() {
            return declared.into_vec()?.into_iter().map(without_defaults).collect();
        }
        let required = self
            .assignment
            .spec
            .required
            .iter()
            .filter(|it| Symbol::parse(&it.name).name() == name);
        let numbered =
            |&count: &usize| Value::vector((1..=count).map(|it| Value::symbol(&format!("x{it}"))));
        let mut arglists: Vec<_> = required.flat_map(|it| &it.arities).map(numbered).collect();
        if arglists.is_empty() {
            arglists.push(Value::vector(["&", "args"].map(Value::symbol)));
        }
        Ok(arglists)
    }
}

/// A default that is more than a constant is a piece of the solution, and may call its helpers.
fn without_defaults(pattern: Value) -> Result<Value> {
    let or = Value::keyword("or");
    match pattern {
        Value::Vector(parts) => Ok(Value::vector(
            parts.iter().cloned().map(without_defaults).collect::<Result<Vec<_>>>()?,
        )),
        Value::Map(mut map) => {
            if let Some(Value::Map(defaults)) = map.get(&or)?.cloned()
                && defaults.iter().any(|(_, it)| {
                    names_used_in(it).map_err(|it| it.catch()).is_ok_and(|names| !names.is_empty())
                })
            {
                map.remove(&or)?;
            }
            Ok(map.into())
        }
        other => Ok(other),
    }
}

/// The form as it is written, without its comments and the namespaces that are left out, if
/// anything remains of it.
fn without_helpers(form: &Node, text: &str, is_left_out: &dyn Fn(&str) -> bool) -> Option<String> {
    let library = |node: &Node| {
        std::iter::successors(Some(node), |it| it.forms().next())
            .last()
            .map(|it| it.text(text).to_owned())
    };
    let is_clause = |node: &Node| {
        matches!(
            node.forms().next().map(|it| it.text(text)),
            Some(":require" | ":use" | "require" | "use")
        )
    };
    let is_dropped = |parent: &Node, node: &Node| {
        !node.is_form() || is_clause(parent) && library(node).is_some_and(|it| is_left_out(&it))
    };
    let (mut kept, mut from) = (String::new(), form.range.start);
    for part in &form.children {
        let inner = if is_dropped(form, part) {
            None
        } else if part.kind == Kind::List {
            without_helpers(part, text, is_left_out)
        } else {
            Some(part.text(text).to_owned())
        };
        kept.extend(inner.map(|inner| format!("{}{inner}", &text[from..part.range.start])));
        from = part.range.end;
    }
    let is_empty = is_clause(form) && form.forms().skip(1).all(|it| is_dropped(form, it));
    (!is_empty).then(|| kept + text[from..form.range.end].trim_start())
}
