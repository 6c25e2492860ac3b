//! The operations behind the test commands of CIDER and Calva. `falken.editor` runs the tests.

use std::path::Path;

use super::bencode::Item;
use super::request::Request;
use crate::eval::Interpreter;
use crate::tools::files;
use crate::tools::project::{Project, declared_namespace};
use crate::value::{Map, Result, Value, print};

pub(super) const OPERATIONS: [&str; 5] =
    ["retest", "test", "test-all", "test-stacktrace", "test-var-query"];

pub(super) fn answer(lisp: &Interpreter, request: &Request) -> Result<()> {
    let field = |path: &[&str]| at(request, path).map(to_value).unwrap_or_default();
    let (function, mut args) = match request.operation() {
        "retest" => ("run-again", Vec::new()),
        "test-stacktrace" => ("error-of", vec![field(&["ns"]), field(&["var"]), field(&["index"])]),
        operation => {
            let named = match operation {
                "test" => Value::vector([field(&["ns"])]),
                _ => field(&["var-query", "ns-query", "exactly"]),
            };
            let wants_project = field(&["load?"]).is_truthy()
                || field(&["var-query", "ns-query", "load-project-ns?"]).is_truthy();
            let either = |own, theirs| {
                at(request, &[own]).or(at(request, &["var-query", theirs])).map(to_value).into()
            };
            let query = [
                (
                    "load",
                    if named.is_nil() && wants_project { test_namespaces() } else { named.clone() },
                ),
                ("namespaces", named),
                ("names", either("tests", "exactly")),
                ("search", either("search", "search")),
                ("include", either("include", "include-meta-key")),
                ("exclude", either("exclude", "exclude-meta-key")),
            ];
            ("run", vec![Map::from_distinct(query.map(|(key, it)| (key.into(), it)).into()).into()])
        }
    };
    match to_item(&lisp.call("falken.editor", function, &mut args)?)? {
        Item::Dictionary(fields) => {
            request.reply(fields.iter().map(|(key, it)| (key.as_str(), it.clone())))
        }
        _ => request.reply([("status", Item::list(["no-error"]))]),
    }
    Ok(())
}

fn at<'a>(request: &'a Request, path: &[&str]) -> Option<&'a Item> {
    path[1..].iter().try_fold(request.fields.get(path[0])?, |item, key| match item {
        Item::Dictionary(fields) => fields.get(*key),
        _ => None,
    })
}

/// The namespaces in the test folders of the project that the server was started in.
fn test_namespaces() -> Value {
    let folders = Project::around(Path::new(".")).map(|it| it.test_folders()).unwrap_or_default();
    let sources = files::source_files(&folders).unwrap_or_default();
    let name = |file| {
        declared_namespace(&String::from_utf8_lossy(&files::read(file).ok()?)).map(Value::from)
    };
    Value::vector(sources.iter().map(|file| file.as_path()).filter_map(name))
}

fn to_value(item: &Item) -> Value {
    match item {
        Item::Text(text) => text.as_str().into(),
        Item::Number(number) => (*number).into(),
        Item::List(items) => Value::vector(items.iter().map(to_value)),
        _ => Value::Nil,
    }
}

/// Bencode has no nil, so an entry with that for its value is left out.
fn to_item(value: &Value) -> Result<Item> {
    Ok(match value {
        Value::Map(map) => {
            let entries = map.iter().filter(|(_, value)| !value.is_nil()).map(|(key, value)| {
                let key = if let Value::Keyword(key) = key {
                    key.name().into()
                } else {
                    print::to_str(key)?
                };
                Ok((key, to_item(value)?))
            });
            Item::Dictionary(entries.collect::<Result<_>>()?)
        }
        _ if value.is_sequential() => {
            Item::List(value.to_vec()?.iter().map(to_item).collect::<Result<_>>()?)
        }
        _ => value.as_long().map_or(print::to_str(value)?.into(), Item::Number),
    })
}
