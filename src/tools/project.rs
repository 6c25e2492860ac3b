//! Finds the project that a file lies in, and the folders that its build file names.

use std::path::{Component, Path, PathBuf};

use super::files::{self, folder_of, lower_name};
use super::libraries::Needs;
use crate::platform::Lookup;
use crate::reader::syntax::{Kind, Node, Parser};
use crate::source;

const BUILD_FILES: [&str; 2] = ["deps.edn", "project.clj"];

pub(crate) struct Project {
    pub(crate) root: PathBuf,
    /// The folders of its code and resources, from the root.
    code: Vec<PathBuf>,
    /// Those of its tests.
    tests: Vec<PathBuf>,
}

impl Project {
    /// The project that holds this file or folder. Its root is given as seen from here.
    pub(crate) fn around(path: &Path) -> Option<Project> {
        let start = if path.names_folder() { path } else { folder_of(path) };
        let real = start.real_path().ok()?;
        let above = || real.ancestors().enumerate();
        // With no build file, a folder is a root only to what lies in its `src` or its `test`.
        let is_laid_out = |folder: &Path| {
            let inside = real.strip_prefix(folder).ok().and_then(|rest| rest.iter().next());
            let has = |name| folder.join(name).names_folder();
            inside.map_or(has("src") || has("test"), |it| it == "src" || it == "test")
        };
        let (steps, _) = (above().find(|(_, folder)| has_build_file(folder)))
            .or_else(|| above().find(|(_, folder)| is_laid_out(folder)))?;
        let mut root = start.to_owned();
        for _ in 0..steps {
            match root.components().next_back() {
                Some(Component::Normal(_)) if !root.is_symlink() => _ = root.pop(),
                _ => root.push(".."),
            }
        }
        Some(Project::at(root.strip_prefix(".").unwrap_or(&root)))
    }

    /// The project with this root. What its build file does not say is as usual.
    pub(crate) fn at(root: &Path) -> Project {
        let paths = |names: Vec<String>| names.into_iter().map(PathBuf::from).collect::<Vec<_>>();
        let (mut code, mut tests) = (Vec::new(), Vec::new());
        if let Some((text, map)) = first_form(&root.join("deps.edn"), |_, _| true) {
            code.extend(strings(value_of(&map, ":paths", &text), &text));
            let aliases = value_of(&map, ":aliases", &text).into_iter().flat_map(Node::forms);
            let is_for_tests = |path: &String| path.contains("test") || path.contains("spec");
            for alias in aliases {
                let extra = strings(value_of(alias, ":extra-paths", &text), &text);
                tests.extend(extra.into_iter().filter(is_for_tests));
            }
        }
        if let Some((text, form)) = defproject(&root.join("project.clj")) {
            let listed = |key| strings(value_of(&form, key, &text), &text);
            code.extend([listed(":source-paths"), listed(":resource-paths")].concat());
            tests.extend(listed(":test-paths"));
        }
        code.extend(["src".into(), "resources".into()]);
        tests.push("test".into());
        Project { root: root.to_owned(), code: paths(code), tests: paths(tests) }
    }

    /// All its folders from the root, whether they exist or not.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.code.iter().chain(&self.tests)
    }

    /// The folders and jars in which `require` looks. A jar that is missing is listed too, and so
    /// is a `deps.edn` that is broken, so that a failing `require` can tell of them.
    pub(crate) fn classpath(&self) -> Vec<PathBuf> {
        let (places, needs) = self.with_local_projects();
        let jars = needs.found().into_iter().map(|found| found.jar);
        let broken = self.check_build_file().err().map(|_| self.root.join("deps.edn"));
        places.into_iter().chain(jars).chain(broken).collect()
    }

    /// The folders of this project and of those on this machine that it uses, and all their needs.
    pub(crate) fn with_local_projects(&self) -> (Vec<PathBuf>, Needs) {
        let (mut places, mut needs) = (self.existing(self.paths()), Needs::of_project(&self.root));
        let mut seen = Vec::from_iter(self.root.real_path());
        while let Some(local) = needs.local.pop() {
            match local.real_path() {
                Ok(real) if seen.contains(&real) => {}
                Ok(real) if real.names_folder() => {
                    let (project, theirs) = (Project::at(&real), Needs::of_project(&real));
                    places.extend(project.existing(project.code.iter()));
                    needs.libraries.extend(theirs.libraries);
                    needs.local.extend(theirs.local);
                    seen.push(real);
                }
                _ => places.push(local),
            }
        }
        (places, needs)
    }

    /// Fails if its `deps.edn` cannot be read, and so would pass for one that asks for nothing.
    pub(crate) fn check_build_file(&self) -> Result<(), String> {
        let file = self.root.join("deps.edn");
        match first_form(&file, |_, _| true) {
            _ if !file.names_file() => Ok(()),
            Some((text, form)) if form.kind == Kind::Map && is_whole(&text) => Ok(()),
            _ => Err(format!(
                "{} does not hold one whole map\nhint: check its brackets.",
                file.display()
            )),
        }
    }

    pub(crate) fn test_folders(&self) -> Vec<PathBuf> {
        self.existing(self.tests.iter())
    }

    fn existing<'a>(&self, paths: impl Iterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        for folder in paths.map(|path| self.root.join(path)) {
            if folder.names_folder() && !folders.contains(&folder) {
                folders.push(folder);
            }
        }
        folders
    }
}

/// Whether the text is one form, in which each key of a map has a value.
fn is_whole(text: &str) -> bool {
    fn is_paired(form: &Node) -> bool {
        (form.kind != Kind::Map || form.forms().count().is_multiple_of(2))
            && form.forms().all(is_paired)
    }
    let nodes = Parser::new(text, 0).collect::<Result<Vec<_>, _>>().unwrap_or_default();
    matches!(Vec::from_iter(nodes.iter().filter(|it| it.is_form()))[..], [form] if is_paired(form))
}

/// The folders of the project around `path`, if there is one.
pub(crate) fn classpath_around(path: &Path) -> Vec<PathBuf> {
    Project::around(path).map(|project| project.classpath()).unwrap_or_default()
}

pub(crate) fn has_build_file(folder: &Path) -> bool {
    BUILD_FILES.iter().any(|name| is_build_file(&folder.join(name)))
}

/// Whether the file describes a project. A learner's own code may be called `project.clj` too.
pub(crate) fn is_build_file(file: &Path) -> bool {
    match &*lower_name(file) {
        "deps.edn" => file.names_file(),
        "project.clj" => defproject(file).is_some(),
        _ => false,
    }
}

/// The namespace that a text's `ns` form names.
pub(crate) fn declared_namespace(text: &str) -> Option<&str> {
    let is_ns = |form: &Node| matches!(form.head(text), Some("ns" | "clojure.core/ns"));
    let form = Parser::new(text, 0).map_while(Result::ok).find(is_ns)?;
    let mut name = form.forms().nth(1)?;
    while name.kind == Kind::Meta {
        name = name.forms().next_back()?;
    }
    (name.kind == Kind::Symbol).then(|| name.text(text))
}

pub(super) fn defproject(file: &Path) -> Option<(String, Node)> {
    first_form(file, |form, text| form.head(text) == Some("defproject"))
}

pub(super) fn first_form(
    file: &Path,
    fits: impl Fn(&Node, &str) -> bool,
) -> Option<(String, Node)> {
    let bytes = file.names_file().then(|| files::read(file).ok())??;
    let text = source::decode("", &bytes).ok()?.0.text().to_owned();
    let mut forms = Parser::new(&text, 0).map_while(Result::ok);
    let form = forms.find(|form| form.is_form() && fits(form, &text))?;
    Some((text, form))
}

/// The form after the keyword, in a map or among the options of `defproject`.
pub(super) fn value_of<'a>(form: &'a Node, key: &str, text: &str) -> Option<&'a Node> {
    let mut value = form.forms().skip_while(|part| part.text(text) != key).nth(1)?;
    while value.kind == Kind::Meta {
        value = value.forms().next_back()?;
    }
    Some(value)
}

fn strings(vector: Option<&Node>, text: &str) -> Vec<String> {
    let items = vector.into_iter().flat_map(Node::forms);
    items.filter_map(|item| serde_json::from_str(item.text(text)).ok()).collect()
}
