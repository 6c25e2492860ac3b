//! What the REPL says before it evaluates an entry: that a file has changed, or that the entry is
//! meant for a shell.

use crate::eval::{Interpreter, Stamp, Stream};

const COMMANDS: &str = "cat cd clear clj clojure cls code cp del echo emacs falken git java lein ls \
    mkdir mv nano notepad pwd python python3 rm sudo touch vi vim";

/// Tells of each change to a loaded file once. `told` has those that it has told of.
pub(super) fn tell_of_changes(lisp: &Interpreter, entry: &str, told: &mut Vec<(String, Stamp)>) {
    if entry.contains("load") {
        return;
    }
    for change in lisp.loaded_files().into_iter().filter_map(|(name, now)| Some((name, now?))) {
        if !told.contains(&change) {
            let note = format!(
                "note: {} has changed since it was loaded. (reload) loads it again.\n",
                change.0
            );
            let _ = lisp.host.write(Stream::Err, &note);
            told.push(change);
        }
    }
}

/// The error for an entry that starts with a shell's command, which means nothing here.
pub(super) fn shell_command(lisp: &Interpreter, entry: &str) -> Option<String> {
    let first = entry.split_whitespace().next()?;
    let here = lisp.current_namespace().map_err(|thrown| thrown.catch()).ok()?;
    let is_command = COMMANDS.split(' ').any(|it| it == first) || first.starts_with("./");
    if !is_command || here.get(first).is_some() {
        return None;
    }
    let file = entry.split_whitespace().nth(1).filter(|it| it.ends_with(".clj"));
    let hint = match file.filter(|_| matches!(first, "falken" | "clj" | "clojure")) {
        Some(file) => format!("(load-file {file:?}) runs that file here."),
        None if matches!(first, "clear" | "cls") => "Ctrl-L clears the screen.".into(),
        None => "type exit to get back to the shell, or use another terminal.".into(),
    };
    Some(format!(
        "error: `{first}` is a command for the shell, and this is Clojure's prompt\nhint: {hint}\n"
    ))
}
