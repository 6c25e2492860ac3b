//! Words a mistake with a var, a reference, a task, a file or a namespace.

use std::io::ErrorKind;

use super::Words;
use crate::value::JavaClass;
use crate::value::error::{BadLoad, BadState};

#[rustfmt::skip]
pub(super) fn word(mistake: &BadState) -> Words {
    use BadState::*;
    match mistake {
        NotDynamic(name) => {
            let name = name.name();
            say!(_, "define it as (def ^:dynamic {name} …), or use `let`.")
        }
        NotBound => say!("`set!` cannot change this name",
            "name a new value with let, carry it along with loop and recur, or keep it in an atom."),
        Invalid(value) => say!("the validator does not accept {value}"),
        SeveralValues =>
            say!(_, "a reference holds one value; to hold several, put them in a vector or a map."),
        NoTransaction => say!("a ref can be changed only inside a transaction",
            "wrap the change in (dosync ...)."),
        FailedAgent =>
            say!(_, "`agent-error` gives the exception, and `restart-agent` clears it."),
        AgentsShutDown => say!("no future or agent can start after `shutdown-agents`",
            "call `shutdown-agents` last of all."),
        PoolShutDown => say!("this pool has been shut down, and takes no more jobs"),
        Cancelled => say!("this has no value, since it was cancelled or interrupted"),
        TimedOut => say!("the future did not finish in time", "wait longer, or ask `.isDone` first."),
        Deadlock(what) => say!("this would wait for ever for {what}: nothing else can run",
            "`deliver` a promise before using it, or give up in time with (deref x 1000 :timed-out)."),
        InterruptedSequence => say!(_, "evaluate the form that made it again."),
        ClosedReader => say!("this reader has been closed",
            "`line-seq` and `map` are lazy: put a `doall` inside the `with-open`."),
        ClosedWriter => say!("this writer has been closed",
            "do all the writing inside `with-open`; `doseq` is not lazy."),
        ReaderClass { wanted, given } => {
            let hint = match wanted {
                JavaClass::InputStream => None,
                JavaClass::PushbackReader => Some("wrap it, as in (java.io.PushbackReader. reader)."),
                _ => Some("wrap it, as in (clojure.java.io/reader *in*)."),
            };
            let (wanted, given) = (wanted.name(), given.name());
            say!("this needs a {wanted}, and is given a {given}").hint(hint)
        }
        File { name, kind, reason, is_read } => match kind {
            _ if name.starts_with("http:/") || name.starts_with("https:/") =>
                say!("falken reads only files, not addresses on the web"),
            ErrorKind::NotFound if *is_read => say!("there is no file called {name}",
                "check its spelling. A relative path starts from the folder in which falken was run."),
            ErrorKind::NotFound => say!("{name} cannot be written, since its folder does not exist",
                "`clojure.java.io/make-parents` makes the folders."),
            ErrorKind::IsADirectory => say!("{name} is a folder, not a file"),
            _ if *is_read => say!("{name} cannot be read: {reason}"),
            _ => say!("{name} cannot be written: {reason}"),
        },
    }
}

#[rustfmt::skip]
pub(super) fn word_load(mistake: &BadLoad) -> Words {
    use BadLoad::*;
    match mistake {
        LibrarySpec => say!(_, "write (require '[clojure.string :as str]), or inside `ns`, \
            with no quote, (:require [clojure.string :as str])."),
        Cycle(path, between) => {
            let between = between.join(" -> ");
            say!("these files require each other in a circle: {path} -> {between} -> {path}",
                "move what they share into a namespace of its own, which requires neither.")
        }
        NotLoaded(name) => say!("there is no namespace `{name}` yet",
            "load it first, with (require '{name})."),
        Undeclared { name, path } => say!(_, "start {path}.clj with (ns {name})."),
        AliasTaken(alias) =>
            say!(_, "choose another alias, or free this one with (ns-unalias *ns* '{alias})."),
        ReferList =>
            say!(_, "put the names in square brackets, as in [clojure.string :refer [join]]."),
        Private { home, name } => say!("`{name}` is private to `{home}`",
            "define it with `defn` in place of `defn-`, or reach it as #'{home}/{name}."),
        Undefined { home, name } => say!("`{home}` does not define `{name}`",
            "(keys (ns-publics '{home})) lists what it does define."),
        DataReaders(file) => {
            let file = file.display();
            say!("{file} is not a map from tags to the full names of functions",
                "write it like {{my/point my.geometry/read-point}}.")
        }
        NoRecord(name) => say!("there is no record called {name}"),
    }
}
