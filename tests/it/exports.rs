//! Submissions as learning platforms export them, and marks as they import them.

use std::io::{Cursor, Write};

use serde_json::Value;

use crate::assignments::{REFERENCE, course};
use crate::grading::reports;
use crate::support::Folder;

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// It earns 50 of the 60 points.
fn flawed() -> String {
    REFERENCE.replace("#\" \"", "#\",\"")
}

/// The name, id, lateness and score of each row.
fn rows(folder: &Folder, paths: &[&str]) -> Vec<String> {
    let row = |it: &Value| {
        format!("{} {} {} {}", it["name"], it["id"], it["late"], it["score"]).replace('"', "")
    };
    let mut rows: Vec<_> =
        reports(folder, &[&["--spec", "hw/spec.edn"], paths].concat()).iter().map(row).collect();
    rows.sort();
    rows
}

fn canvas() -> (Folder, Vec<String>) {
    let (folder, flawed) = (course(), flawed());
    let own = zipped(&[
        ("hw/src/hw/stats.clj", REFERENCE.as_bytes()),
        ("__MACOSX/hw/._stats.clj", b"\0"),
        ("../../escaped.clj", b""),
    ]);
    let files: [(&str, &[u8]); 8] = [
        ("smithann_1001_51_stats.clj", flawed.as_bytes()),
        ("smithann_1001_58_stats-1.clj", REFERENCE.as_bytes()),
        ("smithann_1001_52_notes.pdf", b"%PDF"),
        ("leebo_LATE_1002_53_my_work.clj", flawed.as_bytes()),
        ("wucy_1003_54_work.zip", &own),
        ("raodi_1004_text.html", b"<p>sorry"),
        ("kimed_1005_55_work.zip", b"not a zip"),
        ("__MACOSX/._smithann_1001_51_stats.clj", b"\0"),
    ];
    folder.write("export.zip", zipped(&files));
    files.iter().for_each(|(name, bytes)| folder.write(&format!("export/{name}"), bytes));
    (folder, files[..7].iter().map(|(name, _)| format!("export/{name}")).collect())
}

#[test]
fn a_canvas_export_gives_a_row_for_each_student_zipped_or_not() {
    let (folder, files) = canvas();
    let expected = [
        "kimed 1005 false 0.0",
        "leebo 1002 true 45.0",
        "raodi 1004 false 0.0",
        "smithann 1001 false 60.0",
        "wucy 1003 false 60.0",
    ];
    for paths in [vec!["export.zip"], vec!["export"], files.iter().map(String::as_str).collect()] {
        assert_eq!(rows(&folder, &paths), expected, "{paths:?}");
    }
    let all = reports(&folder, &["--spec", "hw/spec.edn", "export"]);
    assert_eq!(
        all[3]["submission"].as_str().unwrap().replace('\\', "/"),
        "export/smithann_1001_58_stats-1.clj"
    );
    assert!(all[0]["error"].as_str().unwrap().contains("work.zip cannot be unpacked"));
}

#[test]
fn marks_go_to_canvas_to_ci_and_to_one_page() {
    let (folder, _) = canvas();
    folder.write(
        "export/zedfi_1006_56_stats.clj",
        REFERENCE.replace("xs", "items").replace("zugzwang", "total") + ";; </pre><script>",
    );
    let run = |format| {
        folder
            .run(&[
                "grade",
                "--spec",
                "hw/spec.edn",
                "export",
                "--format",
                format,
                "--feedback",
                "out",
            ])
            .ok()
    };
    let csv = run("canvas");
    assert!(
        csv.starts_with(
            "Student,ID,SIS User ID,SIS Login ID,Section,Homework <1>\n    Points Possible,,,,,60\n"
        ),
        "{csv}"
    );
    assert!(csv.contains("\nleebo,1002,,,,45\n"), "{csv}");
    assert_eq!(run("junit").matches("<testsuite ").count(), 6);
    let page = run("html");
    assert!(
        page.contains("smithann (1001) and zedfi (1006)<span class=\"number\">100% alike"),
        "{page}"
    );
    assert!(page.contains("Homework &lt;1&gt;") && !page.contains("<script"));
    let feedback = std::fs::read_to_string(folder.path().join("out/leebo_1002.txt")).unwrap();
    assert!(feedback.contains("`words` is wrong") && !feedback.contains("987654"), "{feedback}");
}

#[test]
fn moodle_gradescope_and_github_classroom_name_their_students() {
    let (folder, flawed) = (course(), flawed());
    let metadata = "---\nsubmission_7:\n  :submitters:\n  - :name: Ann Smith\n    :sid: '0042'\n  :created_at: 2026-10-01 11:00:00.000000000 Z\n\
                    submission_8:\n  :submitters:\n  - :name: Bo Lee\n  :created_at: 2026-10-01 11:00:00.000000000 -07:00\n";
    for (name, text) in [
        ("moodle/Ann Smith_71_assignsubmission_file/stats.clj", REFERENCE),
        ("moodle/Ann Smith_71_assignsubmission_onlinetext/text.html", ""),
        ("moodle/Bo Lee_72_assignsubmission_file_stats.clj", &flawed),
        ("scope/assignment_3_export/submission_metadata.yml", metadata),
        ("scope/assignment_3_export/submission_7/stats.clj", REFERENCE),
        ("scope/assignment_3_export/submission_8/stats.clj", &flawed),
        ("clones/hw-1-ann/.git/HEAD", ""),
        ("clones/hw-1-ann/src/hw/stats.clj", REFERENCE),
        ("clones/hw-1-bo-lee/.git/HEAD", ""),
        ("clones/hw-1-bo-lee/src/hw/stats.clj", &flawed),
        ("plain/ann/deep/stats.clj", REFERENCE),
        ("plain/bo/stats.clj", &flawed),
        ("one/stats.clj", REFERENCE),
        ("one/stats_old.clj", &flawed),
    ] {
        folder.write(name, text);
    }
    assert_eq!(rows(&folder, &["moodle"]), ["Ann Smith 71 null 60.0", "Bo Lee 72 null 50.0"]);
    assert_eq!(rows(&folder, &["scope"]), ["Ann Smith 0042 false 60.0", "Bo Lee 8 true 45.0"]);
    assert_eq!(rows(&folder, &["clones"]), ["ann ann null 60.0", "bo-lee bo-lee null 50.0"]);
    assert_eq!(rows(&folder, &["plain"]), ["null null null 50.0", "null null null 60.0"]);
    assert_eq!(rows(&folder, &["one"]), ["null null null 60.0"]);
}

#[test]
fn a_zip_past_a_limit_fails_its_student_alone() {
    let folder = course();
    let nested = (0..4).fold(zipped(&[("stats.clj", REFERENCE.as_bytes())]), |inner, _| {
        zipped(&[("a.zip", &inner)])
    });
    folder.write("export/ann_11_1_a.zip", nested);
    folder.write("export/bo_12_2_a.zip", zipped(&[("zeros", &vec![0; 101 << 20])]));
    folder.write("export/cy_13_3_stats.clj", REFERENCE);
    let all = reports(&folder, &["--spec", "hw/spec.edn", "export"]);
    assert!(
        all[..2].iter().all(|it| it["error"].as_str().unwrap().contains("past the limit")),
        "{all:#?}"
    );
    assert_eq!(all[2]["score"], 60.0);
}

#[test]
fn a_file_that_notepad_saved_is_graded_and_a_second_version_is_mentioned() {
    let folder = course();
    folder.write("export/jon_1011_513_stats.clj.txt", REFERENCE);
    folder.write("export/max_1013_515_stats.clj", flawed());
    folder.write("export/max_1013_530_stats_final.clj", REFERENCE);
    let all = reports(&folder, &["--spec", "hw/spec.edn", "export"]);
    assert_eq!(all[0]["score"], 60.0);
    assert!(all[1]["notes"].to_string().contains("stats_final.clj has the namespace hw.stats too"));
}
