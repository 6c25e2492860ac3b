//! Reads which libraries a `deps.edn`, a `project.clj` or an assignment's spec asks for.

use std::path::Path;

use super::{Library, Needs, full_name};
use crate::platform::Lookup;
use crate::reader::syntax::{Kind, Node};
use crate::tools::project::{defproject, first_form, value_of};

/// The aliases and profiles that hold what tests need.
const FOR_TESTS: [&str; 2] = [":test", ":dev"];
/// Parts of the names of test runners and editors' tools, whose jobs falken does itself.
const TOOLS: [&str; 5] = ["test-runner", "kaocha", "nrepl", "cider", "lein-"];

impl Needs {
    pub(crate) fn of_project(root: &Path) -> Needs {
        let mut needs = Needs::default();
        if let Some((text, map)) = first_form(&root.join("deps.edn"), |_, _| true) {
            let get = |form, key| value_of(form, key, &text);
            let aliases = FOR_TESTS.iter().filter_map(|name| get(get(&map, ":aliases")?, name));
            let maps = get(&map, ":deps")
                .into_iter()
                .chain(aliases.filter_map(|it| get(it, ":extra-deps")));
            for (name, details) in maps.flat_map(pairs) {
                match string(get(details, ":local/root"), &text) {
                    Some(path) => needs.local.push(root.join(path)),
                    None => needs.add(name, get(details, ":mvn/version"), details, &text),
                }
            }
            needs.prefers_newest = true;
            needs.own_repository =
                string(get(&map, ":mvn/local-repo"), &text).map(|it| root.join(it));
            needs.add_remotes(get(&map, ":mvn/repos"), &text);
        } else if let Some((text, form)) = defproject(&root.join("project.clj")) {
            let get = |form, key| value_of(form, key, &text);
            let profiles = FOR_TESTS.iter().filter_map(|name| get(get(&form, ":profiles")?, name));
            let lists =
                [&form].into_iter().chain(profiles).filter_map(|it| get(it, ":dependencies"));
            for entry in lists.flat_map(Node::forms) {
                entry
                    .forms()
                    .next()
                    .inspect(|name| needs.add(name, entry.forms().nth(1), entry, &text));
            }
            needs.own_repository = string(get(&form, ":local-repo"), &text).map(|it| root.join(it));
            needs.add_remotes(get(&form, ":repositories"), &text);
        }
        needs
    }

    /// What the file asks for, if it is a spec with `:libraries`. A project around it says from where.
    pub(crate) fn of_spec(file: &Path) -> Option<Needs> {
        let (text, map) = first_form(file, |_, _| true)?;
        let mut needs = Needs::beside(file, Vec::new());
        for (name, version) in pairs(value_of(&map, ":libraries", &text)?) {
            needs.add(name, Some(version), version, &text);
        }
        Some(needs)
    }

    /// A spec's libraries, with the repositories that a build file in its folder names.
    pub(crate) fn beside(spec: &Path, libraries: Vec<Library>) -> Needs {
        let folder = crate::tools::files::folder_of(spec);
        let Needs { own_repository, remotes, .. } = Needs::of_project(folder);
        let bundled = Some(folder.join(super::BUNDLED)).filter(|it| it.names_folder());
        Needs {
            own_repository: bundled.or(own_repository),
            remotes,
            libraries,
            prefers_newest: true,
            ..Needs::default()
        }
    }

    fn add(&mut self, name: &Node, version: Option<&Node>, details: &Node, text: &str) {
        let name = name.text(text);
        if TOOLS.iter().any(|tool| name.contains(tool)) {
            return;
        }
        let Some(mut library) = string(version, text).and_then(|it| Library::new(name, &it)) else {
            return self.unsupported.push(name.into());
        };
        let excluded = value_of(details, ":exclusions", text).into_iter().flat_map(Node::forms);
        library.exclusions =
            excluded.map(|it| full_name(it.forms().next().unwrap_or(it).text(text))).collect();
        self.libraries.push(library);
    }

    /// `remotes` is a map or a vector of pairs, from names to addresses or to maps with a `:url`.
    fn add_remotes(&mut self, remotes: Option<&Node>, text: &str) {
        let entries: Vec<_> = match remotes {
            Some(map) if map.kind == Kind::Map => pairs(map),
            _ => remotes.into_iter().flat_map(Node::forms).flat_map(pairs).collect(),
        };
        for (name, place) in entries {
            let address = string(value_of(place, ":url", text).or(Some(place)), text);
            self.remotes.extend(string(Some(name), text).map(|name| (name, address)));
        }
    }
}

fn pairs(form: &Node) -> Vec<(&Node, &Node)> {
    form.forms().step_by(2).zip(form.forms().skip(1).step_by(2)).collect()
}

fn string(form: Option<&Node>, text: &str) -> Option<String> {
    serde_json::from_str(form?.text(text)).ok()
}
