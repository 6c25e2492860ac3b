//! Jars, the Maven repository and `falken deps`, against a server of the test's own.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;

use sha1::{Digest, Sha1};

use crate::grading::{marks, reports};
use crate::support::Folder;

fn jar(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Puts `demo/name` into the repository under `top`, with checksums.
fn publish(folder: &Folder, top: &str, name: &str, version: &str, pom: &str, code: &str) {
    let files = [
        ("jar", jar(&[(&format!("demo/{name}.clj"), code)])),
        ("pom", format!("<project>{pom}</project>").into_bytes()),
    ];
    for (extension, bytes) in files {
        let path = format!("{top}/demo/{name}/{version}/{name}-{version}.{extension}");
        let sum: String = Sha1::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        folder.write(&format!("{path}.sha1"), sum);
        folder.write(&path, bytes);
    }
}

fn needing(dependencies: &[(&str, &str, &str)]) -> String {
    let each = dependencies.iter().map(|(name, version, more)| {
        format!(
            "<dependency><groupId>demo</groupId><artifactId>{name}</artifactId>\
             <version>{version}</version>{more}</dependency>"
        )
    });
    format!("<dependencies>{}</dependencies>", each.collect::<String>())
}

/// `top` needs `base` 1.0, by a property, and `side` needs `base` 1.10.
fn publish_all(folder: &Folder, place: &str) {
    let pom = needing(&[("base", "${base}", ""), ("absent", "1", "<scope>test</scope>")])
        + "<properties><base>1.0</base></properties>";
    let top = "(ns demo.top (:require [demo.base :as b])) (defn answer [] (b/version))";
    publish(folder, place, "top", "1", &pom, top);
    publish(folder, place, "side", "1", &needing(&[("base", "1.10", "")]), "(ns demo.side)");
    for version in ["1.0", "1.10"] {
        let code = format!("(ns demo.base) (defn version [] {version:?})");
        publish(folder, place, "base", version, "", &code);
    }
}

/// Serves the folder's `remote` until the tests end, and gives its address.
fn serve(folder: &Folder) -> String {
    let (listener, root) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), folder.path().join("remote"));
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let body = std::fs::read(root.join(&head[0].split(' ').nth(1).unwrap()[1..]));
            let status = if body.is_ok() { "200 OK" } else { "404 Not Found" };
            let body = body.unwrap_or_default();
            let head = format!(
                "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                body.len()
            );
            let _ = stream.write_all(&[head.as_bytes(), &body].concat());
        }
    });
    address
}

/// A project whose only repositories are a local folder and the test's server.
fn project(deps: &str) -> Folder {
    let folder = Folder::with(&[]);
    publish_all(&folder, "remote");
    let repos = format!(r#"{{"central" {{:url "{}"}} "clojars" nil}}"#, serve(&folder));
    folder.write(
        "deps.edn",
        format!(r#"{{:mvn/local-repo "m2" :mvn/repos {repos} :deps {{{deps}}}}}"#),
    );
    folder
}

const ANSWER: [&str; 2] = ["-e", "(require 'demo.top) (demo.top/answer)"];
const TOP: &str = r#"demo/top {:mvn/version "1"}"#;

#[test]
fn a_missing_library_says_what_to_type_and_then_works() {
    let folder = project(&format!(r#"{TOP} demo/side {{:mvn/version "1"}}"#));
    assert!(folder.run(&ANSWER).failed().contains("`falken deps`"));
    let fetched = folder.run(&["deps"]).ok();
    assert_eq!(fetched, "fetched demo/top 1\nfetched demo/side 1\nfetched demo/base 1.10\n");
    std::fs::remove_dir_all(folder.path().join("remote")).unwrap();
    assert_eq!(folder.run(&["deps"]).ok(), fetched.replace("fetched", "present"));
    assert_eq!(folder.run(&ANSWER).ok(), "\"1.10\"\n");
}

#[test]
fn what_is_damaged_or_unknown_is_not_kept() {
    let folder = project(TOP);
    folder.write("remote/demo/top/1/top-1.jar", "tampered");
    assert!(folder.run(&["deps"]).failed().contains("does not match its checksum"));
    assert!(!folder.path().join("m2/demo/top/1/top-1.jar").exists());
    let refusal = |deps| project(deps).run(&["deps"]).failed();
    assert!(refusal(r#"demo/top {:mvn/version "9"}"#).contains("no repository has top-9.pom"));
    assert!(refusal(r#"demo/top {:mvn/version "../x"}"#).contains("cannot fetch demo/top"));
    assert!(refusal(r#"demo/top {:git/sha "abc"}"#).contains("cannot fetch demo/top"));
    assert!(refusal("[").contains("one whole map"));
}

#[test]
fn leiningen_takes_the_nearest_version_and_heeds_exclusions() {
    let answer = |dependencies: &str| {
        let build =
            format!(r#"(defproject p "1" :local-repo "m2" :dependencies [{dependencies}])"#);
        let folder = Folder::with(&[("project.clj", &build)]);
        publish_all(&folder, "m2");
        folder.run(&ANSWER).ok()
    };
    assert_eq!(
        answer(r#"[org.clojure/clojure "1.12.0"] [demo/top "1"] [demo/side "1"]"#),
        "\"1.0\"\n"
    );
    assert_eq!(answer(r#"[demo/top "1" :exclusions [demo/base]] [demo/side "1"]"#), "\"1.10\"\n");
}

#[test]
fn a_jar_on_the_classpath_gives_code_and_resources_and_refuses_java() {
    let folder = Folder::with(&[("bad.jar", "no zip")]);
    let files = [
        ("a.cljc", "(ns a) (def x 1)"),
        ("words.txt", "hi"),
        ("p/Q.class", ""),
        ("b__init.class", ""),
    ];
    folder.write("lib.jar", jar(&files));
    let run = |code| folder.run(&["-cp", "lib.jar", "-e", code]);
    assert_eq!(
        run("(require 'a) [a/x (slurp (clojure.java.io/resource \"words.txt\"))]").ok(),
        "[1 \"hi\"]\n"
    );
    assert!(run("(import p.Q)").failed().contains("lib.jar cannot work in falken"));
    assert!(run("(require 'b)").failed().contains("`b` cannot work in falken"));
    assert!(run("(require 'clojure.core.async)").failed().contains("cannot work in falken"));
    assert!(run("(require 'clojure.data.csv)").failed().contains("org.clojure/data.csv"));
    assert!(folder.run(&["-cp", "bad.jar", "-e", "(require 'a)"]).failed().contains("damaged"));
}

#[test]
fn a_submission_has_only_the_libraries_that_the_spec_names() {
    let tests = r#"(ns hw-test (:require [clojure.test :refer :all] [hw] [demo.base :as b]))
        (deftest answers (is (= "1.0" (b/version) (hw/f))))"#;
    let folder = Folder::with(&[
        ("hw_test.clj", tests),
        ("spec.edn", r#"{:version 1 :tests {:files ["hw_test.clj"]} :libraries {demo/top "1"}}"#),
        ("good/hw.clj", "(ns hw (:require [demo.top :as t])) (defn f [] (t/answer))"),
        ("other/hw.clj", "(ns hw (:require [demo.side])) (defn f [] \"1.0\")"),
        ("maven-repository/empty", ""),
    ]);
    let unready = folder.run(&["grade", "--spec", "spec.edn", "good"]);
    assert!(unready.err.contains("falken deps spec.edn"), "{unready:?}");
    publish_all(&folder, "maven-repository");
    let graded = reports(&folder, &["--spec", "spec.edn", "good", "other"]);
    assert_ne!(marks(&graded[0]), marks(&graded[1]));
    assert_eq!(graded[0]["score"], graded[0]["max_score"], "{}", graded[0]);
}

#[test]
fn a_failing_require_tells_of_a_broken_deps_edn() {
    for text in ["{:deps {demo/top {:mvn/version \"1\"}}", "{:paths []} :deps {}", "{:deps {a/b}}"]
    {
        let said = Folder::with(&[("deps.edn", text)]).run(&ANSWER).failed();
        assert!(said.contains("deps.edn does not hold one whole map"), "{said}");
    }
}

#[test]
fn a_repository_in_a_folder_is_refused_with_a_hint() {
    let text = r#"{:mvn/repos {"central" nil "clojars" nil "own" {:url "file:repo"}}}"#;
    assert!(
        Folder::with(&[("deps.edn", text)]).run(&["deps"]).failed().contains(":mvn/local-repo")
    );
}

#[test]
fn a_librarys_failure_that_has_no_place_is_placed_at_the_test() {
    let library = "(ns demo.props (:require [clojure.test :as t]))
        (defn check [] (t/is (do (t/do-report {:type :fail :file nil :line nil}) true)))";
    let tests = "(ns hw-test (:require [clojure.test :refer :all] [hw] [demo.props :as p]))
        (deftest holds (p/check))";
    let folder = Folder::with(&[
        ("hw_test.clj", tests),
        ("spec.edn", r#"{:version 1 :tests {:files ["hw_test.clj"]} :libraries {demo/props "1"}}"#),
        ("ann/hw.clj", "(ns hw)"),
    ]);
    publish(&folder, "maven-repository", "props", "1", "", library);
    let report = reports(&folder, &["--spec", "spec.edn", "ann"])[0].to_string();
    assert!(report.contains("(holds) (hw_test.clj:2)"), "{report}");
}
