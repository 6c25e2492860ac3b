//! Makes what students get of an assignment: the starter, the public tests, the provided files, a
//! README and a spec of their own.
//!
//! Invariant: it holds nothing of the reference's bodies, or of the tests that are not public.

pub(crate) mod readme;
pub(crate) mod starter;
mod student_spec;

use std::io;
use std::path::{Path, PathBuf};

use super::files::{self, file_name, is_source, text_of};
use super::grade::{self, Assignment};
use super::libraries::{BUNDLED, Needs};
use super::project::is_build_file;
use super::spec::{self, Spec};
use crate::platform::Lookup;
use crate::platform::files::{self as disk, TemporaryFolder};
use crate::reader::syntax::{Kind, Node, Parser};

/// Stands for the student's name in the handout's text and its other files.
pub(crate) const PLACEHOLDER: &str = "LASTNAME";
pub(crate) const ANSWERS_FILE: &str = "answers.edn";

/// By their paths in the handout.
pub(crate) type Files = Vec<(PathBuf, Vec<u8>)>;

/// The assignment as far as students may know it: with only the tests that they get.
pub(crate) fn public_part(assignment: &Assignment) -> Result<Assignment, String> {
    let mut spec = assignment.spec.clone();
    let unmarked = spec.handout.tests.iter().map(|it| spec.folder().join(it));
    let is_public = |file: &&PathBuf| spec.tests.public.contains(file);
    let files: Vec<_> =
        spec.tests.files.iter().filter(is_public).cloned().chain(unmarked).collect();
    spec.tests.files = files;
    let mut public = grade::prepare_unchecked(spec, assignment.usual.clone())?;
    let hidden: Vec<_> =
        public.roster.extract_if(.., |test| assignment.spec.tests.hides_by_name(test)).collect();
    let before: Vec<_> = public.test_files.iter().map(|file| file.text.clone()).collect();
    for test in hidden {
        let file = &mut public.test_files[test.file];
        let name = test.full_name.split_once('/').map_or("", |it| it.1);
        let refusal = || {
            format!(
                "error: `{name}` is not :visible, and cannot be taken out of {}\nhint: move it to a file that is not :public.\n",
                file.name
            )
        };
        file.text = without_definition(&file.text, name).ok_or_else(refusal)?;
    }
    // What only those tests used would give them away.
    let is_test = |name: &str| public.roster.iter().any(|test| test.is_called(name));
    loop {
        let now: Vec<_> = public.test_files.iter().map(|file| file.text.clone()).collect();
        let is_orphan = |name: &&str| {
            !is_test(name) && mentions(&now, name) == 1 && mentions(&before, name) > 1
        };
        let orphan = |(index, text): (usize, &String)| {
            Some((index, without_definition(text, defined_in(text).find(is_orphan)?)?))
        };
        let Some((index, text)) = now.iter().enumerate().find_map(orphan) else { break };
        public.test_files[index].text = text;
    }
    Ok(public)
}

/// The names of the top-level `def`s, functions and macros.
fn defined_in(text: &str) -> impl Iterator<Item = &str> {
    let forms = Parser::new(text, 0).map_while(Result::ok);
    let definitions =
        forms.filter(|form| matches!(form.head(text), Some("def" | "defn" | "defn-" | "defmacro")));
    definitions.filter_map(|form| Some(name_in(&form)?.text(text)))
}

/// The second item of a form, without its metadata.
fn name_in(form: &Node) -> Option<&Node> {
    let innermost = std::iter::successors(form.forms().nth(1), |it| it.forms().next_back()).last();
    innermost.filter(|it| it.kind == Kind::Symbol)
}

fn mentions(texts: &[String], name: &str) -> usize {
    let in_text = |text: &String| {
        let (mut waiting, mut count): (Vec<_>, _) =
            (Parser::new(text, 0).map_while(Result::ok).collect(), 0);
        while let Some(node) = waiting.pop() {
            count += usize::from(
                node.kind == Kind::Symbol && node.text(text).rsplit('/').next() == Some(name),
            );
            waiting.extend(node.children);
        }
        count
    };
    texts.iter().map(in_text).sum()
}

/// The text without the form that defines this name, and the comments just above that.
fn without_definition(text: &str, name: &str) -> Option<String> {
    let is_it = |form: &Node| name_in(form).is_some_and(|it| it.text(text) == name);
    let forms: Vec<_> = Parser::new(text, 0).map_while(Result::ok).filter(Node::is_form).collect();
    let index = forms.iter().position(is_it)?;
    let start = index.checked_sub(1).map_or(0, |before| forms[before].range.end);
    Some(format!("{}{}", &text[..start], &text[forms[index].range.end..]))
}

/// The handout for the student of this name, with any recorded `answers`. An error is a whole message.
pub(crate) fn make(
    assignment: &Assignment,
    student: &str,
    answers: Option<String>,
) -> Result<Files, String> {
    let public = public_part(assignment)?;
    let assignment = &without_held_out_data(assignment, &public);
    let spec = &assignment.spec;
    let starter = starter::files(assignment, student)?;
    let code: Vec<_> = starter.iter().map(|(path, _)| path.clone()).collect();
    let tests: Vec<_> = public
        .spec
        .tests
        .files
        .iter()
        .map(|it| {
            it.strip_prefix(spec.folder())
                .ok()
                .filter(|it| !it.starts_with(".."))
                .map_or(file_name(it).into(), Path::to_owned)
        })
        .collect();

    let mut texts = starter;
    for (index, (path, file)) in tests.iter().zip(&public.test_files).enumerate() {
        texts.push((path.clone(), linked(&public, &file.text, &code, index == 0)));
    }
    let failure = |reason: String| format!("error: {reason}\n");
    let mut files: Files =
        texts.into_iter().map(|(path, text)| (path, text.into_bytes())).collect();
    for file in &spec.provided {
        files.push((
            file.path.clone(),
            disk::read(&file.real)
                .map_err(|it| failure(crate::eval::host::unreadable(&file.real, &it)))?,
        ));
    }
    for path in &spec.handout.files {
        let real = spec.folder().join(path);
        if assignment.withholds(&real)
            || spec
                .reference
                .as_ref()
                .is_some_and(|it| it.real_path().ok() == real.real_path().ok())
        {
            return Err(failure(format!(
                "{} is not for students, so it cannot be among the handout's :files",
                path.display()
            )));
        }
        let bytes = files::read(&real).map_err(failure)?;
        let is_template = path.extension().is_some_and(|it| it == "in")
            && path.with_extension("").extension().is_some_and(|it| it == "clj");
        files.push((
            if is_template { path.with_extension("") } else { path.clone() },
            String::from_utf8(bytes).map_or_else(
                |it| it.into_bytes(),
                |it| it.replace(PLACEHOLDER, student).into_bytes(),
            ),
        ));
    }
    files.extend(build_files(assignment).map_err(failure)?);
    let readme = readme::text(&public, &code, &tests).map_err(failure)?;
    files.push(("README.md".into(), readme.replace(PLACEHOLDER, student).into_bytes()));
    files.push((
        spec::FILE_NAME.into(),
        student_spec::text(assignment, &code, &tests, answers.is_some()).into_bytes(),
    ));
    files.extend(answers.map(|text| (ANSWERS_FILE.into(), text.into_bytes())));
    // A provided file may be a public test too.
    let mut seen = rustc_hash::FxHashSet::default();
    files.retain(|(path, _)| seen.insert(path.clone()));
    try_out(assignment, &files).map(|()| files)
}

/// Leaves out a provided file of data that only the hidden tests name.
fn without_held_out_data(whole: &Assignment, public: &Assignment) -> Assignment {
    let spec = &whole.spec;
    let reference = spec.reference.iter().flat_map(|it| [vec![it.clone()], files::files_under(it)]);
    let code = reference.flatten().chain(spec.provided.iter().map(|it| it.real.clone()));
    let mut known: Vec<_> = code.filter(|it| is_source(it)).flat_map(|it| text_of(&it)).collect();
    known.extend(public.test_files.iter().map(|it| it.text.clone()).chain(readme::task(spec)));
    let mut given = whole.clone();
    given.spec.provided.retain(|file| {
        let name = file_name(&file.path);
        is_source(&file.path)
            || known.iter().any(|text| text.contains(&name))
            || !whole.test_files.iter().any(|tests| tests.text.contains(&name))
    });
    given
}

/// A test file that loads the student's code by itself, so that it runs on the JVM too.
fn linked(public: &Assignment, text: &str, code: &[PathBuf], is_first: bool) -> String {
    let ([file], wanted) = (code, &public.wanted) else { return text.to_owned() };
    let name = student_spec::quoted(&slashed(file));
    if wanted.files.is_empty() && wanted.namespaces.is_empty() && is_first {
        return format!("(load-file {name})\n\n{text}");
    }
    let is_theirs = |written: &str| {
        wanted.files.iter().any(|it| written.trim_matches('"').rsplit('/').next() == Some(it))
    };
    let (mut waiting, mut places) =
        (Parser::new(text, 0).map_while(Result::ok).collect::<Vec<_>>(), Vec::new());
    while let Some(node) = waiting.pop() {
        let loaded = node
            .forms()
            .nth(1)
            .filter(|it| node.head(text) == Some("load-file") && is_theirs(it.text(text)));
        places.extend(loaded.map(|it| it.range.clone()));
        waiting.extend(node.children);
    }
    places.sort_by_key(|range| std::cmp::Reverse(range.start));
    places.into_iter().fold(text.to_owned(), |text, range| {
        format!("{}{name}{}", &text[..range.start], &text[range.end..])
    })
}

/// What tells the JVM's tools where the code is.
fn build_files(assignment: &Assignment) -> Result<Files, String> {
    let folders = assignment.spec.reference.iter().filter(|it| it.names_folder());
    let own = folders
        .flat_map(|it| files::files_in(it).unwrap_or_default())
        .filter(|it| is_build_file(it));
    let mut files = own
        .map(|it| Ok((file_name(&it).into(), text_of(&it)?.into_bytes())))
        .collect::<Result<Files, String>>()?;
    if files.is_empty()
        && !(assignment.wanted.namespaces.is_empty() && assignment.spec.provided.is_empty())
    {
        files.push(("deps.edn".into(), "{:paths [\"src\" \"resources\" \"test\" \".\"]}\n".into()));
    }
    Ok(files)
}

/// The spec's libraries, as a repository that goes beside a spec. An error is a whole message.
pub(crate) fn libraries(spec: &Spec) -> Result<Files, String> {
    let needs = spec.path.as_ref().map(|path| Needs::beside(path, spec.libraries.clone()));
    let file = |(path, real): (String, PathBuf)| match disk::read(&real) {
        Ok(bytes) => Ok((Path::new(BUNDLED).join(path), bytes)),
        Err(cause) => Err(format!("error: {}\n", crate::eval::host::unreadable(&real, &cause))),
    };
    needs.iter().flat_map(Needs::found).flat_map(|it| it.files).map(file).collect()
}

/// Fails if the handout does not work by itself.
fn try_out(assignment: &Assignment, files: &Files) -> Result<(), String> {
    let files = [files.clone(), libraries(&assignment.spec)?].concat();
    let folder =
        copy_of(&files).map_err(|it| format!("error: cannot make a temporary folder: {it}\n"))?;
    let theirs = grade::prepare(
        Spec::read(&folder.path().join(spec::FILE_NAME))?,
        assignment.usual.clone(),
    )?;
    let given = |name: &&String| {
        assignment.wanted.namespaces.contains(name)
            || !assignment
                .test_files
                .iter()
                .any(|it| super::project::declared_namespace(&it.text) == Some(name))
    };
    if let Some(name) = theirs.wanted.namespaces.iter().find(|name| !given(name)) {
        return Err(format!(
            "error: the public tests require `{name}`, which students do not get\nhint: add its file to :tests :public.\n"
        ));
    }
    starter::with_loaded(&theirs, folder.path(), |_| Ok(())).map_err(|message| {
        format!("{message}The starter does not load. List what its kept definitions need under :handout :keep too.\n")
    })
}

/// A temporary folder with these files.
pub(crate) fn copy_of(files: &[(PathBuf, impl AsRef<[u8]>)]) -> io::Result<TemporaryFolder> {
    let folder = disk::temporary_folder()?;
    for (path, bytes) in files {
        let path = folder.path().join(path);
        path.parent().map_or(Ok(()), disk::create_folders)?;
        disk::replace_file(&path, bytes.as_ref())?;
    }
    Ok(folder)
}

pub(crate) fn slashed(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// A string of several lines, without the indentation that it has in the spec.
fn dedented(text: &str) -> String {
    let later = text.lines().skip(1).filter(|line| !line.trim().is_empty());
    let indent =
        later.map(|line| line.len() - line.trim_start_matches(' ').len()).min().unwrap_or(0);
    let lines = text.lines().enumerate().map(|(index, line)| {
        if index == 0 { line } else { line.get(indent..).unwrap_or_default() }
    });
    lines.collect::<Vec<_>>().join("\n").trim().to_owned()
}
