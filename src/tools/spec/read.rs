//! Makes a spec of its EDN, and says where that is wrong.

use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use super::edn::{Datum, Outcome};
use super::{
    Forbidden, Handout, Late, Limits, Provided, Required, RequiredFile, Spec, Style, Tests,
    Visibility,
};
use crate::platform::Lookup;
use crate::tools::files::{self, folder_of};
use crate::tools::libraries::{Library, Needs};

const VERSION: f64 = 1.0;

pub(super) fn spec(datum: Datum<'_>, path: &Path) -> Outcome<Spec> {
    // A later version may have other keys, so this comes first.
    let version = datum.entries()?.into_iter().find(|(key, _)| key.text() == ":version");
    let (_, version) =
        version.ok_or_else(|| datum.mistake("the spec has no :version").hint("add :version 1."))?;
    if version.number()? != VERSION {
        return Err(
            version.mistake(format!("this falken reads only version {VERSION} of the spec"))
        );
    }
    let [
        _,
        title,
        code,
        reference,
        tests,
        provided,
        libraries,
        required,
        forbidden,
        files,
        style,
        limits,
        late,
        handout,
        answers,
    ] = datum.fields([
        "version",
        "title",
        "code",
        "reference",
        "tests",
        "provided",
        "libraries",
        "required",
        "forbidden",
        "files",
        "style",
        "limits",
        "late",
        "handout",
        "answers",
    ])?;
    let (folder, required) = (folder_of(path), required.map_or(Ok(Vec::new()), Datum::entries)?);
    // Grading needs neither of these, so they need not be there.
    let beside = |name: Option<Datum<'_>>| name.map(|it| Ok(folder.join(slashed(it)?))).transpose();
    let mut spec = Spec {
        path: Some(path.to_owned()),
        title: title.map(Datum::string).transpose()?,
        code: code.map(Datum::string).transpose()?,
        reference: beside(reference)?,
        answers: beside(answers)?,
        tests: self::tests(datum.needs("tests", tests)?, folder)?,
        provided: Vec::new(),
        libraries: Vec::new(),
        library_files: Vec::new(),
        required: required.into_iter().map(self::required).collect::<Outcome<_>>()?,
        forbidden: forbidden.map(self::forbidden).transpose()?.unwrap_or_default(),
        files: each(files, file)?,
        style: style.map(self::style).transpose()?,
        limits: limits.map(self::limits).transpose()?.unwrap_or_default(),
        late: late.map(self::late).transpose()?,
        handout: handout.map(self::handout).transpose()?.unwrap_or_default(),
    };
    spec.provided = each(provided, |name| self::provided(name, &spec))?.concat();
    libraries.map(|it| add_libraries(it, path, &mut spec)).transpose()?;
    Ok(spec)
}

fn add_libraries(datum: Datum<'_>, path: &Path, spec: &mut Spec) -> Outcome<()> {
    for (name, version) in datum.entries()? {
        let library = Library::new(name.text(), &version.string()?);
        spec.libraries
            .push(library.ok_or_else(|| name.is_not("a library with a release's version"))?);
    }
    for found in Needs::beside(path, spec.libraries.clone()).found() {
        // Only its folder, since a link may lead to a file that is not named as a jar.
        let folder = files::folder_of(&found.jar).real_path().unwrap_or_default();
        let jar = folder.join(found.jar.file_name().unwrap_or_default());
        let paths = crate::jar::files(&jar).map_err(|_| {
            datum
                .mistake(format!("{} is not on this machine, or is damaged", found.library))
                .hint(format!("run `falken deps {}`.", path.display()))
        })?;
        let paths = paths.into_iter().filter(|it| !it.starts_with("META-INF"));
        spec.library_files.extend(paths.map(|path| Provided { real: jar.join(&path), path }));
    }
    Ok(())
}

/// A path, whichever system it was written on.
fn slashed(name: Datum<'_>) -> Outcome<PathBuf> {
    Ok(name.string()?.replace('\\', "/").into())
}

/// A path that is to mean the same in a student's folder.
fn below(name: Datum<'_>) -> Outcome<PathBuf> {
    let path = slashed(name)?;
    match path.components().all(|it| matches!(it, Component::Normal(_) | Component::CurDir)) {
        true => Ok(path.components().filter(|it| *it != Component::CurDir).collect()),
        false => Err(name.mistake("this file must lie in or below the spec's folder")),
    }
}

fn each<'a, T>(
    vector: Option<Datum<'a>>,
    read: impl FnMut(Datum<'a>) -> Outcome<T>,
) -> Outcome<Vec<T>> {
    vector.map_or(Ok(Vec::new()), Datum::items)?.into_iter().map(read).collect()
}

fn tests(datum: Datum<'_>, folder: &Path) -> Outcome<Tests> {
    let [files, public, points, usual, weights, visibilities] =
        datum.fields(["files", "public", "points", "visibility", "weights", "visibilities"])?;
    let files = each(Some(datum.needs("files", files)?), |name| {
        let path = folder.join(slashed(name)?);
        if path.names_file() {
            Ok(path)
        } else {
            Err(name.mistake(format!("there is no file {}", path.display())))
        }
    })?;
    let public = each(public, |name| {
        let path = folder.join(slashed(name)?);
        if files.contains(&path) {
            Ok(path)
        } else {
            Err(name.mistake("a public test file must be among :files too"))
        }
    })?;
    let mut mentions = Vec::new();
    Ok(Tests {
        files,
        public,
        points: points.map(Datum::number).transpose()?,
        visibility: usual.map(visibility).transpose()?.unwrap_or_default(),
        weights: by_test(weights, Datum::number, &mut mentions)?,
        visibilities: by_test(visibilities, visibility, &mut mentions)?,
        mentions,
    })
}

/// A file, or all those in a folder that are not the instructor's secrets.
fn provided(name: Datum<'_>, spec: &Spec) -> Outcome<Vec<Provided>> {
    let written = below(name)?;
    let whole = spec.folder().join(&written);
    let missing = |_| name.mistake(format!("there is no file {}", whole.display()));
    let top = whole.real_path().map_err(missing)?;
    let is_within =
        |file: &Path, secret: &PathBuf| secret.real_path().is_ok_and(|it| file.starts_with(it));
    if !top.names_folder() {
        if spec.reference.iter().any(|it| it.names_file() && is_within(&top, it)) {
            return Err(name.mistake("this is the reference solution, which students must not get"));
        }
        return Ok(vec![Provided { path: written, real: top }]);
    }
    let mut files = files::files_under(&top);
    let reference = spec.reference.iter().filter(|it| it.names_file() || !is_within(&top, it));
    let secrets: Vec<_> = spec.tests.files.iter().chain(&spec.path).chain(reference).collect();
    files.retain(|file| !secrets.iter().any(|secret| is_within(file, secret)));
    let placed = files.into_iter().map(|real| Provided {
        path: written.join(real.strip_prefix(&top).unwrap_or(&real)),
        real,
    });
    Ok(placed.collect())
}

fn late(datum: Datum<'_>) -> Outcome<Late> {
    let [penalty, percent, due] = datum.fields(["penalty", "percent", "due"])?;
    let instant = |due: Datum<'_>| {
        let instant = due.string()?.parse::<jiff::Timestamp>();
        instant
            .map(jiff::Timestamp::as_second)
            .map_err(|_| due.is_not("a time with its zone, such as \"2026-10-01T23:59:00-07:00\","))
    };
    Ok(Late {
        penalty: penalty.map_or(Ok(0.0), Datum::number)?,
        percent: percent.map_or(Ok(0.0), Datum::number)?,
        due: due.map(instant).transpose()?,
    })
}

fn handout(datum: Datum<'_>) -> Outcome<Handout> {
    let [text, comment, keep, tests, files, answers] =
        datum.fields(["text", "comment", "keep", "tests", "files", "answers"])?;
    Ok(Handout {
        text: text.map(Datum::string).transpose()?,
        comment: comment.map(Datum::string).transpose()?,
        keep: each(keep, Datum::name)?,
        tests: each(tests, below)?,
        files: each(files, below)?,
        has_answers: answers.map(Datum::flag).transpose()?.unwrap_or(false),
    })
}

fn by_test<'a, T>(
    map: Option<Datum<'a>>,
    read: fn(Datum<'a>) -> Outcome<T>,
    mentions: &mut Vec<(String, String)>,
) -> Outcome<Vec<(String, T)>> {
    let entries = map.map_or(Ok(Vec::new()), Datum::entries)?.into_iter().map(|(key, value)| {
        let name = key.name()?;
        let error = key.mistake(format!("there is no test called `{name}`")).render_error(false);
        mentions.push((name.clone(), error));
        Ok((name, read(value)?))
    });
    entries.collect()
}

fn visibility(datum: Datum<'_>) -> Outcome<Visibility> {
    use Visibility::{AfterDueDate, AfterPublished, Hidden, Visible};
    let choice = datum.one_of(&["visible", "hidden", "after-due-date", "after-published"])?;
    Ok([Visible, Hidden, AfterDueDate, AfterPublished][choice])
}

fn required((name, arities): (Datum<'_>, Datum<'_>)) -> Outcome<Required> {
    let arity = |datum: Datum<'_>| {
        let count = datum.text().parse::<u8>().map(usize::from);
        count.map_err(|_| datum.is_not("a number of arguments, such as 2"))
    };
    Ok(Required { name: name.name()?, arities: each(Some(arities), arity)? })
}

fn forbidden(datum: Datum<'_>) -> Outcome<Forbidden> {
    let [forms, names, penalty] = datum.fields(["forms", "names", "penalty"])?;
    let penalty = penalty.map_or(Ok(0.0), Datum::number)?;
    Ok(Forbidden { forms: each(forms, Datum::name)?, names: each(names, Datum::name)?, penalty })
}

fn file(datum: Datum<'_>) -> Outcome<RequiredFile> {
    let [name, format, points] = datum.fields(["name", "format", "points"])?;
    Ok(RequiredFile {
        name: datum.needs("name", name)?.string()?,
        is_png: format.map(|format| format.one_of(&["png"])).transpose()?.is_some(),
        points: points.map_or(Ok(0.0), Datum::number)?,
    })
}

fn style(datum: Datum<'_>) -> Outcome<Style> {
    let [points, per_finding] = datum.fields(["points", "per-finding"])?;
    let per_finding = per_finding.map_or(Ok(1.0), Datum::number)?;
    Ok(Style { points: datum.needs("points", points)?.number()?, per_finding })
}

fn limits(datum: Datum<'_>) -> Outcome<Limits> {
    let [seconds, memory, output, depth] =
        datum.fields(["seconds", "memory-mb", "output-kb", "depth"])?;
    let positive = |datum: Datum<'_>| match datum.number()? {
        0.0 => Err(datum.is_not("a number above 0")),
        number => Ok(number),
    };
    let (seconds, memory) = (seconds.map(positive).transpose()?, memory.map(positive).transpose()?);
    let (output, usual) = (output.map(Datum::number).transpose()?, Limits::default());
    Ok(Limits {
        time: seconds.map_or(usual.time, Duration::from_secs_f64),
        memory: memory.map_or(usual.memory, |megabytes| (megabytes.max(1.0) * 1048576.0) as usize),
        depth: depth
            .map(positive)
            .transpose()?
            .map_or(usual.depth, |levels| (levels as usize).max(100)),
        output: output.map_or(usual.output, |kilobytes| (kilobytes * 1024.0) as usize),
    })
}
