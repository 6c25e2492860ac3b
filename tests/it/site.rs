//! `falken site`. What the page does is tested in a browser, in `web/tests/`.

use crate::support::{Folder, project};

#[test]
fn a_site_is_written_once_unless_falken_has_no_page() {
    let (folder, spec) = (Folder::with(&[]), project("lisp/streams/spec.edn"));
    let write = ["site", "--spec", spec.to_str().unwrap(), "public"];
    if !project("web/dist/index.html").exists() {
        assert!(folder.run(&write).failed().contains("run web/build and compile it again"));
        return assert!(!folder.path().join("public").exists());
    }
    assert!(folder.run(&["site", "--serve", "public"]).failed().contains("there is no file"));
    folder.run(&write).ok();
    let read = |name| std::fs::read_to_string(folder.path().join("public").join(name)).unwrap();
    assert!(read("course.json").contains("singleton is not written yet"));
    assert!(!read("course.json").contains("streams_test"));

    folder.write("public/index.html", "my own");
    assert!(folder.run(&write).failed().contains("is already there, so nothing was written"));
    assert_eq!(read("index.html"), "my own");
    folder.run(&[&write[..], &["--replace"]].concat()).ok();
    assert!(read("index.html").starts_with("<!doctype html>"));
}
