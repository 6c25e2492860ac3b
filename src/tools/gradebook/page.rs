//! The class on one self-contained page of HTML, with no script.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::similarity::most_alike;
use super::{label, preamble};
use crate::report::counted;
use crate::tools::grade::marks::{Report, Status};
use crate::tools::testing::formats::escaped;

const BANDS: usize = 10;
/// Of a longer file, only the start is shown.
const MAX_LINES: usize = 600;

/// `starter` has the names and the texts of the files that every student was given.
pub(crate) fn html(reports: &[Report], title: &str, starter: &[(String, String)]) -> String {
    let (title, style) = (escaped(title), include_str!("page.css"));
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n{}{}{}{}</html>\n",
        spread(reports),
        pass_rates(reports),
        students(reports),
        pairs(reports, starter)
    )
}

fn spread(reports: &[Report]) -> String {
    let mut scores: Vec<f64> = reports.iter().map(|report| report.score).collect();
    scores.sort_by(f64::total_cmp);
    let (count, Some(first)) = (scores.len(), reports.first()) else { return String::new() };
    let (mean, median) = (
        scores.iter().sum::<f64>() / count as f64,
        scores[(count - 1) / 2].midpoint(scores[count / 2]),
    );
    let mut bands = [0; BANDS];
    for score in &scores {
        bands[((score / first.max_score * BANDS as f64 + 1e-9) as usize).min(BANDS - 1)] += 1;
    }
    let tallest = bands.iter().copied().max().unwrap_or(1);
    let rows = bands.iter().enumerate().rev().map(|(band, &students)| {
        let top = if band + 1 == BANDS { 100 } else { band * 10 + 9 };
        row(&format!("{}–{top}%", band * 10), students, tallest, &students.to_string())
    });
    let waiting = match reports.iter().filter(|report| report.needs_person).count() {
        0 => String::new(),
        waiting => format!(
            " <strong class=\"flag\">{} must be looked at by a person.</strong>",
            counted(waiting, "submission")
        ),
    };
    format!(
        "<p>{}, out of {} points. Mean {mean:.1}, median {median:.1}, lowest {}, highest {}.{waiting}</p>\n\
         <h2>Scores</h2>\n<table>\n{}</table>\n",
        counted(count, "submission"),
        first.max_score,
        scores[0],
        scores[count - 1],
        rows.collect::<String>()
    )
}

fn row(name: &str, part: usize, whole: usize, figure: &str) -> String {
    format!(
        "<tr><th scope=\"row\">{}</th><td class=\"bar\"><div><span style=\"width:{}%\"></span></div></td>\
         <td class=\"number\">{figure}</td></tr>\n",
        escaped(name),
        100 * part / whole.max(1)
    )
}

fn pass_rates(reports: &[Report]) -> String {
    let items = reports.iter().take(1).flat_map(|report| &report.tests).enumerate();
    let rows = items.map(|(index, item)| {
        let has_passed = |report: &&Report| {
            report.tests.get(index).is_some_and(|it| it.status == Status::Passed)
        };
        let (passed, all) = (reports.iter().filter(has_passed).count(), reports.len());
        row(
            &item.name,
            passed,
            all,
            &format!("{passed} of {all} ({}%)", (100 * passed + all / 2) / all),
        )
    });
    format!("<h2>Pass rates</h2>\n<table>\n{}</table>\n", rows.collect::<String>())
}

fn students(reports: &[Report]) -> String {
    let mut html = String::from("<h2>Students</h2>\n");
    for report in reports {
        let flag = match &report.error {
            _ if report.needs_person => " <strong class=\"flag\">needs a person</strong>",
            Some(_) => " <span class=\"flag\">does not load</span>",
            None => "",
        };
        let _ = writeln!(
            html,
            "<details><summary>{}{flag}<span class=\"number\">{} / {}</span></summary>\n<p>{}</p>",
            escaped(&label(report)),
            report.score,
            report.max_score,
            escaped(&report.submission)
        );
        html += &block(&preamble(report));
        for item in &report.tests {
            let status = if item.status == Status::Passed { "passed" } else { "failed" };
            let name = escaped(&item.name);
            let _ = writeln!(
                html,
                "<div><span class=\"{status}\">{status}</span> {name} ({} / {})</div>",
                item.score, item.max_score
            );
            html.extend((Some(&item.output) != report.error.as_ref()).then(|| block(&item.output)));
        }
        html += "<p></p></details>\n";
    }
    html
}

fn block(text: &str) -> String {
    if text.trim().is_empty() {
        String::new()
    } else {
        format!("<pre>{}</pre>\n", escaped(text.trim()))
    }
}

fn pairs(reports: &[Report], starter: &[(String, String)]) -> String {
    let mut html = String::from(
        "<h2>Most alike</h2>\n<p>Names, comments, layout and the starter are set aside. Short solutions \
         are often alike by chance, so this is for a person to judge, and changes no mark.</p>\n",
    );
    let pairs = most_alike(reports, starter);
    for (index, pair) in pairs.iter().enumerate() {
        let [a, b] = pair.reports.map(|index| &reports[index]);
        let _ = writeln!(
            html,
            "<details{}><summary>{} and {}<span class=\"number\">{:.0}% alike</span></summary>\n\
             <div class=\"sides\">{}{}</div></details>",
            if index == 0 { " open" } else { "" },
            escaped(&label(a)),
            escaped(&label(b)),
            100.0 * pair.share,
            side(a, &pair.lines[0]),
            side(b, &pair.lines[1])
        );
    }
    html + if pairs.is_empty() { "<p>No two are much alike.</p>\n" } else { "" }
}

fn side(report: &Report, matched: &BTreeSet<(usize, usize)>) -> String {
    let files = report.sources.iter().enumerate().map(|(file, (name, text))| {
        let lines = text.lines().zip(1..=MAX_LINES).map(|(line, number)| {
            match matched.contains(&(file, number)) {
                true => format!("<mark>{}</mark>\n", escaped(line)),
                false => escaped(line) + "\n",
            }
        });
        format!(
            "<p>{}: {}</p><pre>{}</pre>",
            escaped(&label(report)),
            escaped(name),
            lines.collect::<String>()
        )
    });
    format!("<div>{}</div>", files.collect::<String>())
}
