//! `eval` and `load-file`, each within its session's own bindings.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use super::bencode::Item;
use super::relay::Relay;
use super::request::Request;
use crate::eval::{Host, Interpreter, Namespace, Stream, Var};
use crate::reader::{Conditionals, Options, Reader};
use crate::report;
use crate::source::SourceFile;
use crate::tools::errors::root_cause;
use crate::tools::interactive;
use crate::tools::interactive::layout::{lay_out, shorten};
use crate::tools::preview::Preview;
use crate::value::error::Stop;
use crate::value::print::Settings;
use crate::value::{Exception, Fault, Result, Value};

/// The vars of which each session has its own value. `*ns*` is the first.
const SESSION_VARS: &str = "*ns* *1 *2 *3 *e *print-length* *print-level* *print-meta* \
    *print-namespace-maps* *assert* *warn-on-reflection* *unchecked-math* *math-context*";
/// The most bytes of one value that are sent.
const MAX_VALUE: usize = 1 << 20;
const DEFAULT_WIDTH: usize = 72;
const MIN_WIDTH: i64 = 20;
const MAX_WIDTH: i64 = 200;
const MAX_COLUMN: usize = 1000;

type Bindings = Vec<(Rc<Var>, Value)>;

pub(super) struct Evaluator<'a> {
    lisp: &'a Interpreter,
    relay: &'a Relay,
    timeout: Option<Duration>,
    fresh: Bindings,
    sessions: HashMap<String, Bindings>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        lisp: &'a Interpreter,
        relay: &'a Relay,
        timeout: Option<Duration>,
    ) -> Result<Evaluator<'a>> {
        let vars = SESSION_VARS.split(' ').filter_map(|name| lisp.core.own_var(name));
        let fresh = vars.map(|var| var.get().map(|value| (var, value))).collect::<Result<_>>()?;
        Ok(Evaluator { lisp, relay, timeout, fresh, sessions: HashMap::new() })
    }

    fn bindings_of(&self, session: &str) -> &Bindings {
        self.sessions.get(session).unwrap_or(&self.fresh)
    }

    pub(super) fn copy_session(&mut self, from: &str, to: String) {
        self.sessions.insert(to, self.bindings_of(from).clone());
    }

    pub(super) fn forget_session(&mut self, session: &str) {
        self.sessions.remove(session);
    }

    /// The namespace that the request names or, if that has not been loaded, its session's.
    pub(super) fn namespace_of(&self, request: &Request) -> Rc<Namespace> {
        (request.text("ns").and_then(|name| self.lisp.find_namespace(name)))
            .or_else(|| self.bindings_of(&request.session).first()?.1.downcast_rc())
            .unwrap_or_else(|| self.lisp.namespace("user"))
    }

    /// Sends every reply but the last. It fails if the program exits.
    pub(super) fn evaluate(&mut self, request: &Request) -> Result<()> {
        let lisp = self.lisp;
        let named = request.any_text(&["ns"]).filter(|_| request.operation() == "eval");
        if let Some(name) = named.filter(|name| lisp.find_namespace(name).is_none()) {
            let note =
                format!("error: there is no namespace `{name}` yet\nhint: load its file first.\n");
            request.reply([("err", note.into())]);
            let status = Item::list(["error", "namespace-not-found"]);
            request.reply([("ns", name.into()), ("status", status)]);
            return Ok(());
        }
        // The session gives up its values meanwhile, so that the program can free them.
        let own = self.sessions.remove(&request.session);
        let is_lasting = own.is_some();
        let bindings = own.unwrap_or_else(|| self.fresh.clone());
        let (outcome, after) = lisp.with_bindings(bindings, || {
            // A namespace that the request names is for that request alone.
            let visit = named.map(|name| (Rc::clone(&lisp.ns_var), lisp.namespace(name).into()));
            let outcome =
                lisp.with_bindings(visit.into_iter().collect(), || match request.operation() {
                    "load-file" => self.load_file(request),
                    "eval" => self.evaluate_code(request),
                    _ => self.run_tests(request),
                });
            let now =
                |(var, _): &(Rc<Var>, Value)| (Rc::clone(var), var.if_loaded().unwrap_or_default());
            Ok((outcome, self.fresh.iter().map(now).collect()))
        })?;
        self.sessions.extend(is_lasting.then(|| (request.session.clone(), after)));
        outcome
    }

    fn run_tests(&self, request: &Request) -> Result<()> {
        let run = || super::testing::answer(self.lisp, request).map(|()| false);
        self.attempt(request, run).map(drop)
    }

    fn load_file(&self, request: &Request) -> Result<()> {
        let name = request.any_text(&["file-path", "file-name"]).unwrap_or("REPL");
        let text = request.text("file").unwrap_or_default();
        let load = || {
            let value = self.lisp.load(&self.lisp.decode_source(name, text.as_bytes())?)?;
            self.send_value(request, value).map(|()| false)
        };
        self.attempt(request, load).map(drop)
    }

    fn evaluate_code(&self, request: &Request) -> Result<()> {
        let (lisp, name) = (self.lisp, request.any_text(&["file"]).unwrap_or("REPL"));
        let indent = request.count("column").map_or(0, |column| column.min(MAX_COLUMN) - 1);
        let code = " ".repeat(indent) + request.text("code").unwrap_or_default();
        let line = request.count("line").map_or(1, |line| line.min(i32::MAX as usize));
        // Conjure asks what kind of Clojure this is with a reader conditional.
        let options =
            Options { spans: true, conditionals: Conditionals::Allow, ..Options::default() };
        let mut reader = Reader::new(&SourceFile::starting_at(name, &code, line), options);
        let mut next_form = || {
            let Some(form) = reader.read(lisp)? else { return Ok(false) };
            let span = Some(reader.span());
            let value = lisp.eval_at(&form, span.as_ref())?;
            self.send_value(request, value).map(|()| true).map_err(|thrown| thrown.at(&span))
        };
        lisp.with_bindings(vec![(lisp.var("clojure.core", "*file*")?, name.into())], || {
            while self.attempt(request, &mut next_form)? {}
            Ok(())
        })
    }

    /// Does `work` within the time limit, reports its error, and says whether to go on.
    fn attempt(&self, request: &Request, work: impl FnOnce() -> Result<bool>) -> Result<bool> {
        let exception = match interactive::attempt(self.lisp, self.timeout, work) {
            Ok(has_more) => return Ok(has_more),
            Err(exception) => exception,
        };
        match exception.stop() {
            Some(Stop::Exit(_)) => return Err(exception.rethrow()),
            Some(Stop::Interrupt) => return Ok(false),
            _ => self.report(&exception),
        }
        let class = |it: &Exception| Item::from(format!("class {}", it.fault.class().name()));
        request.reply([
            ("ex", class(&exception)),
            ("root-ex", class(root_cause(&exception))),
            ("status", Item::list(["eval-error"])),
        ]);
        Ok(exception.stop().is_none() && !matches!(exception.fault, Fault::Read(_)))
    }

    pub(super) fn report(&self, exception: &Rc<Exception>) {
        let signal = &self.lisp.budget.signal;
        let is_interrupted = signal.raised() == Some(Stop::Interrupt) && exception.stop().is_none();
        interactive::recover(self.lisp, exception);
        // CIDER marks the place only when it sees the JVM's own line.
        let heading = match &exception.fault {
            Fault::Compile(Some(span)) => format!("Syntax error compiling at ({span}).\n"),
            Fault::Read(error) => format!("Syntax error reading source at ({}).\n", error.span),
            _ => String::new(),
        };
        let _ = self
            .relay
            .write(Stream::Err, &(heading + &report::render(self.lisp, exception, false)));
        if is_interrupted {
            signal.raise(Stop::Interrupt);
        }
    }

    fn send_value(&self, request: &Request, value: Value) -> Result<()> {
        let quota =
            request.count("nrepl.middleware.print/quota").unwrap_or(MAX_VALUE).min(MAX_VALUE);
        interactive::remember_and_show(self.lisp, value, |value| {
            let mut settings = Settings::current()?;
            settings.length = print_option(request, ["length", "print-length"]).or(settings.length);
            settings.level = print_option(request, ["level", "print-level"]).or(settings.level);
            let Preview { mut text, is_whole } = Preview::with(settings, value, quota);
            let mut fields = Vec::new();
            if !is_whole.map_err(Exception::rethrow)? {
                text = shorten(&text, quota);
                fields.push(("status", Item::list(["nrepl.middleware.print/truncated"])));
            }
            if wants_layout(request) {
                let width = print_option(request, ["right-margin", "width"]);
                text = lay_out(
                    &text,
                    width.map_or(DEFAULT_WIDTH, |it| it.clamp(MIN_WIDTH, MAX_WIDTH) as usize),
                );
            }
            if request.operation() == "eval" {
                fields.push(("ns", self.lisp.current_namespace()?.name.as_str().into()));
            }
            self.relay.send_waiting();
            request.reply(fields.into_iter().chain([("value", text.into())]));
            Ok(())
        })
    }
}

/// Editors ask for a layout by naming a JVM function that is not `pr`. falken's stands in for all.
fn wants_layout(request: &Request) -> bool {
    request.any_text(&["nrepl.middleware.print/print"]).is_some_and(|name| !name.ends_with("/pr"))
}

/// An option for the editor's printer, by any of the names that printers have for it.
fn print_option(request: &Request, names: [&str; 2]) -> Option<i64> {
    let Item::Dictionary(options) = request.fields.get("nrepl.middleware.print/options")? else {
        return None;
    };
    names.into_iter().find_map(|name| match options.get(name)? {
        Item::Number(number) => Some(*number).filter(|number| *number >= 0),
        _ => None,
    })
}
