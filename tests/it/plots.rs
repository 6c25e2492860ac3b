//! Pictures, from the command line and from Lisp.

use std::fs;
use std::io::Cursor;

use expect_test::expect;

use crate::queens::refusals;
use crate::support::{Folder, falken};

/// The picture that a command writes as `p.svg`.
fn svg(args: &[&str]) -> String {
    let folder = Folder::with(&[]);
    folder.run(args).ok();
    fs::read_to_string(folder.path().join("p.svg")).unwrap()
}

/// Every piece of text in an SVG, in the order drawn.
fn words(svg: &str) -> String {
    Vec::from_iter(svg.lines().filter(|line| !line.starts_with('<'))).join(" | ")
}

#[test]
fn the_plot_has_a_title_labelled_axes_and_each_value() {
    expect!["1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9 | 10 | 0 | 100 | 200 | 300 | 400 | 500 | 600 | 700 | Solutions of the N-queens problem | Board size n | Solutions | 1 | 0 | 0 | 2 | 10 | 4 | 40 | 92 | 352 | 724"].assert_eq(&words(&svg(&["plot", "-o", "p.svg"])));
}

#[test]
fn a_log_scale_keeps_the_zeros() {
    let picture = svg(&["plot", "--to", "6", "--density", "--log", "-o", "p.svg"]);
    expect!["1 | 2 | 3 | 4 | 5 | 6 | 1 | 0.1 | 0.01 | 0.001 | 1e-4 | 1e-5 | 0 | Density of solutions of the N-queens problem | Board size n | Solutions / n^n (log scale) | 1 | 0 | 0 | 0.00781 | 0.0032 | 8.57e-5"].assert_eq(&words(&picture));
}

#[test]
fn a_png_replaces_the_picture_before_it() {
    let folder = Folder::with(&[("counts.PNG", "old")]);
    folder.run(&["plot", "--to", "4", "-o", "counts.PNG"]).ok();
    let bytes = fs::read(folder.path().join("counts.PNG")).unwrap();
    let mut reader = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (960, 600));
    assert!(pixels.chunks(3).any(|pixel| pixel == [31, 102, 179]), "the line is missing");
}

#[test]
fn a_board_has_a_line_for_each_attack() {
    let lines = |args: &[&str]| svg(args).matches("<polyline").count();
    assert_eq!(lines(&["safety", "2,4,1,3", "-o", "p.svg"]), 0);
    assert_eq!(lines(&["-e", r#"(plot/board "p.svg" [1 3 1 2] {:size 8})"#]), 2);
}

#[test]
fn a_title_stays_text() {
    let picture = svg(&["-e", r#"(plot/save "p.svg" {1 2} {:title "<b>&\u0000"})"#]);
    assert!(picture.contains("\n&lt;b&gt;&amp; \n"), "{picture}");
}

#[test]
fn a_png_names_the_characters_that_its_font_lacks() {
    let warning = |file| {
        falken(&["-e", &format!(r#"(plot/save "{file}" {{1 2}} {{:title "é Ω ж 𓀀"}})"#)]).err
    };
    expect![[r#"
        warning: p.png has boxes in place of 𓀀, which falken's font lacks
        hint: save it as .svg, which is shown with the fonts of whoever opens it.
    "#]]
    .assert_eq(&warning("p.png"));
    assert_eq!(warning("p.svg"), "");
}

#[test]
fn the_words_for_a_log_scale_are_not_counted_in_a_label() {
    let label = "y".repeat(200);
    let program = format!(r#"(plot/save "p.svg" {{1 2}} {{:y-label "{label}" :log true}})"#);
    assert!(svg(&["-e", &program]).contains(&format!("{label} (log scale)")));
}

#[test]
fn a_time_limit_stops_a_drawing_before_anything_is_written() {
    let folder = Folder::with(&[]);
    let zigzag = r#"(plot/save "p.png" (for [i (range 10000)] [(mod i 2) i]))"#;
    assert!(folder.run(&["--timeout", "0.1", "-e", zigzag]).failed().contains("time limit"));
    assert!(!folder.path().join("p.png").exists());
}

#[test]
fn extreme_points_get_a_place() {
    for points in [
        "[[0 0]]",
        "[[1 5] [1 5]]",
        "[[-1e300 1e300] [1e300 4.9e-324]]",
        "[[1e17 1/3] [100000000000000016 1/3]]",
        "(map vector (range 500) (range))",
    ] {
        for log in [false, true] {
            let picture = svg(&["-e", &format!(r#"(plot/save "p.svg" {points} {{:log {log}}})"#)]);
            let centres = picture.lines().filter_map(|line| line.strip_prefix("<circle cx=\""));
            let coordinates: Vec<i32> = centres
                .flat_map(|rest| rest.split('"').step_by(2).take(2))
                .map(|n| n.parse().unwrap())
                .collect();
            assert!(
                !coordinates.is_empty() && coordinates.iter().all(|n| (1..2880).contains(n)),
                "{points}"
            );
        }
    }
}

#[test]
fn what_cannot_be_drawn_gets_a_reason() {
    expect![[r#"
        `plot/save` needs `file` to be a name that ends in .png or .svg, but got "p.jpg"
        `plot/save` cannot draw this: there are no points to plot
        `plot/save` needs each item of `points` to be a pair of numbers, such as [8 92], but got 1
        `plot/save` cannot draw this: the point [1 NaN] has no place on a plot, which takes numbers from -1e300 to 1e300
        `plot/save` cannot draw this: the point [1 -1] is below zero, where a log scale has no place
        `plot/save` cannot use `points`: it has more than 10000 items
        `plot/save` needs `opts` to be a map with no keys but :title, :x-label, :y-label, :log, but got {:xlabel "n"}
        `plot/save` cannot draw this: a title or label has at most 200 characters
        `plot/board` cannot draw this: a picture of a board has 1 to 200 files, and this board has 201
    "#]].assert_eq(&refusals(&[
        r#"(plot/save "p.jpg" [[1 1]])"#,
        r#"(plot/save "p.png" [])"#,
        r#"(plot/save "p.png" [1 0 0 2])"#,
        r#"(plot/save "p.png" [[1 ##NaN]])"#,
        r#"(plot/save "p.png" [[1 -1]] {:log true})"#,
        r#"(plot/save "p.png" (repeat [1 1]))"#,
        r#"(plot/save "p.png" [[1 1]] {:xlabel "n"})"#,
        r#"(plot/save "p.png" [[1 1]] {:title (apply str (range 200))})"#,
        r#"(plot/board "p.png" [201])"#,
    ]));
}

#[test]
fn a_missing_folder_is_named_before_any_counting() {
    let in_lisp = ["-e", r#"(plot/save "missing/p.svg" {1 2})"#];
    for args in [&["plot", "--to", "28", "-o", "missing/p.svg"][..], &in_lisp] {
        assert!(falken(args).failed().contains("its folder does not exist"));
    }
}
