//! Completions and documentation, in the shapes of nREPL's own operations and of CIDER's.

use super::bencode::Item;
use super::request::Request;
use crate::eval::{Interpreter, Namespace};
use crate::reader::syntax;
use crate::tools::interactive::names::{self, Completion, Description};

type Fields = Vec<(&'static str, Item)>;

pub(super) fn answer(lisp: &Interpreter, here: &Namespace, request: &Request) {
    if request.operation() == "ns-list" {
        lisp.install_preloaded();
        let names: std::collections::BTreeSet<_> =
            lisp.namespaces.borrow().keys().map(|it| it.to_string()).collect();
        return request.finish(&[], [("ns-list", Item::list(names))]);
    }
    let name = request.any_text(&["prefix", "sym", "symbol"]).unwrap_or_default();
    if request.operation().starts_with("complet") {
        let found = names::complete(lisp, here, name).into_iter().map(candidate);
        return request.finish(&[], [("completions", Item::list(found))]);
    }
    let found = names::describe(lisp, here, name).map_err(|thrown| thrown.catch()).ok().flatten();
    match (request.operation(), found) {
        ("eldoc", Some(found)) => request.finish(&[], eldoc(&found)),
        ("eldoc", None) => request.finish(&["no-eldoc"], []),
        ("info", Some(found)) => request.finish(&[], info(&found, found.arglists.join("\n"))),
        ("info", None) => request.finish(&["no-info"], []),
        (_, found) => {
            let fields = found.map(|found| info(&found, format!("({})", found.arglists.join(" "))));
            request.finish(&[], [("info", Item::dictionary(fields.unwrap_or_default()))]);
        }
    }
}

fn candidate(Completion { text, kind, home }: Completion) -> Item {
    let home = home.map(|home| ("ns", home.into()));
    Item::dictionary([("candidate", text.into()), ("type", kind.into())].into_iter().chain(home))
}

fn identity(found: &Description) -> Fields {
    let home = found.var.as_ref().map_or("clojure.core", |var| var.namespace());
    vec![("name", found.name.as_str().into()), ("ns", home.into())]
}

fn info(found: &Description, arglists: String) -> Fields {
    let mut fields = identity(found);
    fields.extend(found.doc.clone().map(|doc| ("doc", doc.into())));
    if matches!(found.kind, "macro" | "special-form") {
        fields.push((found.kind, "true".into()));
    }
    if found.var.is_none() {
        fields.push(("forms-str", arglists.into()));
    } else if !found.arglists.is_empty() {
        fields.extend([("arglists", arglists.as_str().into()), ("arglists-str", arglists.into())]);
    }
    if let Some(span) = found.var.as_ref().and_then(|var| var.defined_at.borrow().clone()) {
        fields.extend([("line", span.line().into()), ("column", span.column().into())]);
        fields.extend(file_url(span.file().name()).map(|url| ("file", url.into())));
    }
    fields
}

fn file_url(name: &str) -> Option<String> {
    // On Windows, Calva sends `/c:/folder/file`, which is the path of a URL already.
    let path = match name {
        "REPL" => return None,
        _ if name.starts_with('/') => name.into(),
        _ => std::path::absolute(name).ok()?,
    };
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let path = path.replace('%', "%25").replace('#', "%23").replace('?', "%3F");
    Some(format!("file:/{}", path.trim_start_matches('/')))
}

fn eldoc(found: &Description) -> Fields {
    // A special form's pattern starts with its name.
    let skipped = usize::from(found.var.is_none());
    let parameters = |arglist: &String| {
        let nodes = syntax::parse(arglist).unwrap_or_default();
        let inside = nodes.iter().flat_map(|node| &node.children).skip(skipped);
        Item::list(inside.map(|parameter| parameter.text(arglist)))
    };
    let kind = if found.kind == "var" { "variable" } else { found.kind };
    let mut fields = identity(found);
    fields.extend([
        ("eldoc", Item::list(found.arglists.iter().map(parameters))),
        ("type", kind.into()),
    ]);
    fields.extend(found.doc.clone().map(|doc| ("docstring", doc.into())));
    fields
}
