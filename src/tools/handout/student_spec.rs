//! The spec in a handout: the rules and the limits, and nothing of the tests that are not public.

use std::path::PathBuf;

use super::{ANSWERS_FILE, slashed};
use crate::tools::grade::Assignment;
use crate::tools::spec::RequiredFile;

pub(super) fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

pub(super) fn text(
    assignment: &Assignment,
    code: &[PathBuf],
    tests: &[PathBuf],
    has_answers: bool,
) -> String {
    let (spec, limits) = (&assignment.spec, &assignment.spec.limits);
    let vector = |items: Vec<String>| format!("[{}]", items.join(" "));
    let strings = |items: &[String]| vector(items.iter().map(|it| quoted(it)).collect());
    let paths =
        |paths: Vec<&PathBuf>| vector(paths.iter().map(|it| quoted(&slashed(it))).collect());
    let own_name = match code {
        [file] if !file.starts_with("src") => Some(slashed(file)),
        _ => None,
    };
    let required = spec.required.iter().map(|it| {
        format!("{} {}", it.name, vector(it.arities.iter().map(usize::to_string).collect()))
    });
    let file = |it: &RequiredFile| {
        format!("{{:name {}{}}}", quoted(&it.name), if it.is_png { " :format :png" } else { "" })
    };
    let forbidden = &spec.forbidden;
    let entries = [
        Some(":version 1".to_owned()),
        Some(format!(":title {}", quoted(&spec.name()))),
        spec.code.clone().or(own_name).map(|it| format!(":code {}", quoted(&it))),
        Some(format!(":tests {{:files {}}}", paths(tests.iter().collect()))),
        (!spec.provided.is_empty()).then(|| {
            format!(":provided {}", paths(spec.provided.iter().map(|it| &it.path).collect()))
        }),
        (!spec.libraries.is_empty()).then(|| {
            let entries =
                spec.libraries.iter().map(|it| format!("{} {}", it.name, quoted(&it.version)));
            format!(":libraries {{{}}}", entries.collect::<Vec<_>>().join("\n             "))
        }),
        (!spec.required.is_empty()).then(|| {
            format!(":required {{{}}}", required.collect::<Vec<_>>().join("\n            "))
        }),
        (forbidden.forms.len() + forbidden.names.len() > 0).then(|| {
            format!(
                ":forbidden {{:forms {} :names {}}}",
                strings(&forbidden.forms),
                strings(&forbidden.names)
            )
        }),
        (!spec.files.is_empty())
            .then(|| format!(":files {}", vector(spec.files.iter().map(file).collect()))),
        spec.style
            .as_ref()
            .map(|it| format!(":style {{:points {} :per-finding {}}}", it.points, it.per_finding)),
        has_answers.then(|| format!(":answers {}", quoted(ANSWERS_FILE))),
        Some(format!(
            ":limits {{:seconds {} :memory-mb {} :depth {}}}",
            limits.time.as_secs_f64(),
            limits.memory >> 20,
            limits.depth
        )),
    ];
    let entries: Vec<_> = entries.into_iter().flatten().collect();
    format!(
        ";; falken's commands read this file. The grader has its own, so leave it as it is.\n\n{{{}}}\n",
        entries.join("\n ")
    )
}
