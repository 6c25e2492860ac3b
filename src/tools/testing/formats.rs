//! Writes the results of a run down: as `clojure.test`'s summary, as JSON and as JUnit XML.

use std::fmt::Write;

use serde_json::json;

use super::{Case, Counts, UNWRITTEN};

pub(crate) fn summary(counts: &Counts) -> String {
    let Counts { tests, failures, errors, .. } = counts;
    format!(
        "\nRan {tests} tests containing {} assertions.\n{failures} failures, {errors} errors.\n",
        counts.assertions()
    )
}

/// Names the starter's functions that tests are waiting for.
pub(crate) fn unwritten(cases: &[Case]) -> String {
    let mut names: Vec<&String> = Vec::new();
    for name in cases.iter().flat_map(|case| &case.unwritten) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    match &names[..] {
        [] => String::new(),
        [only] => format!("\n{only}{UNWRITTEN}.\n"),
        [first, others @ ..] => {
            let lines = others
                .chunks(5)
                .map(|names| names.iter().map(|it| it.as_str()).collect::<Vec<_>>().join(", "));
            format!(
                "\n{first}{UNWRITTEN}, and nor are these:\n  {}\n",
                lines.collect::<Vec<_>>().join(",\n  ")
            )
        }
    }
}

pub(crate) fn json(files: &[String], cases: &[Case], has_passed: bool) -> String {
    let counts = Counts::of(cases);
    let tests = cases.iter().map(|case| {
        json!({
            "name": case.name,
            "namespace": case.namespace,
            "file": case.file,
            "line": case.line,
            "status": if case.counts.is_clean() { "passed" } else { "failed" },
            "assertions": case.counts.assertions(),
            "failures": case.counts.failures,
            "errors": case.counts.errors,
            "output": case.output.trim_start(),
        })
    });
    let report = json!({
        "version": 1,
        "status": if has_passed { "passed" } else { "failed" },
        "files": files,
        "summary": {
            "tests": counts.tests,
            "assertions": counts.assertions(),
            "failures": counts.failures,
            "errors": counts.errors,
        },
        "tests": tests.collect::<Vec<_>>(),
    });
    format!("{report:#}\n")
}

/// One `testsuite` for each file.
pub(crate) fn junit(cases: &[Case]) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    let _ = writeln!(xml, "<testsuites {}>", totals(cases));
    for suite in cases.chunk_by(|a, b| a.file == b.file) {
        let _ =
            writeln!(xml, "  <testsuite name=\"{}\" {}>", escaped(&suite[0].file), totals(suite));
        for case in suite {
            let _ = write!(
                xml,
                "    <testcase name=\"{}\" classname=\"{}\" file=\"{}\" line=\"{}\" time=\"{:.3}\"",
                escaped(&case.name),
                escaped(&case.namespace),
                escaped(&case.file),
                case.line,
                case.time.as_secs_f64()
            );
            let output = case.output.trim_start();
            let _ = match problem(case) {
                None => writeln!(xml, "/>"),
                Some(tag) => writeln!(
                    xml,
                    ">\n      <{tag} message=\"{}\">{}</{tag}>\n    </testcase>",
                    escaped(output.lines().next().unwrap_or_default()),
                    escaped(output)
                ),
            };
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

/// JUnit gives a test one outcome.
fn problem(case: &Case) -> Option<&'static str> {
    (!case.counts.is_clean()).then_some(if case.counts.errors > 0 { "error" } else { "failure" })
}

fn totals(cases: &[Case]) -> String {
    let count = |tag| cases.iter().filter(|case| problem(case) == Some(tag)).count();
    let time: std::time::Duration = cases.iter().map(|case| case.time).sum();
    format!(
        "tests=\"{}\" failures=\"{}\" errors=\"{}\" time=\"{:.3}\"",
        cases.len(),
        count("failure"),
        count("error"),
        time.as_secs_f64()
    )
}

pub(crate) fn escaped(text: &str) -> String {
    // XML 1.0 has no way to write these.
    let is_forbidden =
        |c: char| (c.is_control() && c != '\n' && c != '\t') || c == '\u{FFFE}' || c == '\u{FFFF}';
    (text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;"))
        .replace(is_forbidden, "\u{FFFD}")
}
