//! What a library's POM says that it depends on.

use roxmltree::{Document, Node};

use super::Library;

/// How many parents deep a POM is followed, and how many properties deep a value.
const MAX_DEPTH: usize = 8;

#[derive(Default)]
struct Pom {
    properties: Vec<(String, String)>,
    /// The versions for dependencies that name none.
    managed: Vec<Dependency>,
    dependencies: Vec<Dependency>,
}

struct Dependency {
    name: String,
    version: String,
    exclusions: Vec<String>,
}

/// What the library needs when it runs. `text_of` gives a POM, if it is to be had.
pub(super) fn dependencies(
    library: &Library,
    text_of: &mut dyn FnMut(&Library) -> Result<Option<String>, String>,
) -> Result<Vec<Library>, String> {
    let (mut pom, mut next) = (Pom::default(), Some(library.clone()));
    pom.properties.push(("project.version".into(), library.version.clone()));
    for depth in 0..MAX_DEPTH {
        // A parent is read only for what the child leaves open.
        let is_complete = depth > 0 && pom.dependencies.iter().all(|it| pom.library(it).is_some());
        let Some(text) =
            next.filter(|_| !is_complete).map(|it| text_of(&it)).transpose()?.flatten()
        else {
            break;
        };
        let Ok(document) = Document::parse(&text) else { break };
        next = pom.take_in(document.root_element());
    }
    Ok(pom.dependencies.iter().filter_map(|it| pom.library(it)).collect())
}

fn within<'a>(node: Node<'a, 'a>, path: &[&str]) -> Option<Node<'a, 'a>> {
    path.iter()
        .try_fold(node, |node, name| node.children().find(|it| it.tag_name().name() == *name))
}

fn all_within<'a>(
    node: Node<'a, 'a>,
    path: &[&str],
) -> impl Iterator<Item = Node<'a, 'a>> + use<'a> {
    within(node, path).into_iter().flat_map(|it| it.children()).filter(Node::is_element)
}

fn text<'a>(node: Node<'a, 'a>, name: &str) -> &'a str {
    within(node, &[name]).and_then(|it| it.text()).unwrap_or_default().trim()
}

fn name(node: Node) -> String {
    format!("{}/{}", text(node, "groupId"), text(node, "artifactId"))
}

fn dependency(node: Node) -> Dependency {
    let exclusions = all_within(node, &["exclusions"]).map(name).collect();
    Dependency { name: name(node), version: text(node, "version").into(), exclusions }
}

impl Pom {
    /// Adds what `project` says, after what is known already, and gives its parent.
    fn take_in(&mut self, project: Node) -> Option<Library> {
        let property =
            |it: Node| (it.tag_name().name().into(), it.text().unwrap_or_default().trim().into());
        self.properties.extend(all_within(project, &["properties"]).map(property));
        let group = Some(text(project, "groupId")).filter(|it| !it.is_empty());
        self.properties.extend(group.map(|it| ("project.groupId".into(), it.into())));
        self.managed
            .extend(all_within(project, &["dependencyManagement", "dependencies"]).map(dependency));
        let is_needed = |it: &Node| {
            matches!(text(*it, "scope"), "" | "compile" | "runtime")
                && matches!(text(*it, "type"), "" | "jar")
                && text(*it, "optional") != "true"
                && text(*it, "classifier").is_empty()
        };
        self.dependencies
            .extend(all_within(project, &["dependencies"]).filter(is_needed).map(dependency));
        within(project, &["parent"]).and_then(|it| Library::new(&name(it), text(it, "version")))
    }

    /// The text with each `${property}` that is known filled in.
    fn filled(&self, text: &str) -> String {
        (0..MAX_DEPTH).fold(text.to_owned(), |text, _| {
            let mut known =
                self.properties.iter().map(|(key, value)| (format!("${{{key}}}"), value));
            known
                .find(|(key, _)| text.contains(key))
                .map_or(text.clone(), |(key, it)| text.replacen(&key, it, 1))
        })
    }

    fn library(&self, dependency: &Dependency) -> Option<Library> {
        let name = self.filled(&dependency.name);
        let managed = self.managed.iter().filter(|it| self.filled(&it.name) == name);
        let version = [dependency].into_iter().chain(managed).find(|it| !it.version.is_empty())?;
        // Of a range such as [1.2,2.0), the first version that it names will do.
        let version = self.filled(&version.version);
        let version = version.split(['[', ']', '(', ')', ',', ' ']).find(|it| !it.is_empty())?;
        Some(Library { exclusions: dependency.exclusions.clone(), ..Library::new(&name, version)? })
    }
}
