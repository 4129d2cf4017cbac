//! `e2 explain`, the breaks that `e2 score` lists, and the figures of `e2 convert`.

mod running;

use std::{collections::BTreeSet, fs, path::Path};

use resvg::tiny_skia::Pixmap;
use running::{Outcome, e2};
use serde_json::json;
use tempfile::tempdir;

fn run(arguments: &str) -> Outcome {
    e2(Path::new("."), arguments, "")
}

fn svg(arguments: &str) -> String {
    let outcome = run(&format!("convert {arguments} --to svg"));
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    outcome.stdout
}

fn png(arguments: &str) -> Pixmap {
    let directory = tempdir().unwrap();
    let outcome = e2(directory.path(), &format!("convert {arguments} -o figure.PNG"), "");
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    Pixmap::decode_png(&fs::read(directory.path().join("figure.PNG")).unwrap()).unwrap()
}

#[test]
fn explain_reads_a_board_from_any_source() {
    let text = run("explain jef-466").stdout;
    assert!(text.contains("ended at     the right (") && text.contains("colours 5, 7 and 20"), "{text}");
    let link = run("convert pejic-465 --rotate 90 --to link").stdout;
    let report = e2(Path::new("."), "explain - --json", link).json();
    assert_eq!((&report["ended_at"], &report["early_colours"]), (&json!("top"), &json!([5, 7, 20])));
    assert_eq!(report["same_as"]["name"], "pejic-465");
    let untold = run("explain clues");
    assert!(untold.status == 0 && untold.stdout.contains("cannot tell"));
    run("explain no-such-board").assert_refused("no-such-board");
}

#[test]
fn score_lists_the_breaks() {
    let seams = &run("score jef-466 --json").json()["broken_seams"];
    assert_eq!((seams.as_array().unwrap().len(), &seams[0]), (14, &json!(["E13", "F13"])));
    assert!(run("score jef-466").stdout.contains("\nbroken   E13-F13, F14-G14, "));
    assert!(!run("score blackwood-230").stdout.contains("broken"));
}

#[test]
fn a_crop_is_that_part_of_the_whole_in_every_turn() {
    // Columns 12 to 14 and rows K to N, at a pixel a unit. The margin is 12.
    for (turn, left, top) in [(0, 11, 10), (1, 2, 11), (2, 2, 2), (3, 10, 2)] {
        let whole = png(&format!("jef-466 --show breaks --turn {turn}"));
        let crop = png(&format!("jef-466 --show breaks --turn {turn} --block 11,10,3,4"));
        let (width, height) = if turn % 2 == 0 { (300, 400) } else { (400, 300) };
        assert_eq!((crop.width(), crop.height()), (width + 24, height + 24));
        let places = (16..width + 8).flat_map(|x| (16..height + 8).map(move |y| (x, y)));
        let differs = |&(x, y): &(u32, u32)| crop.pixel(x, y) != whole.pixel(x + 100 * left, y + 100 * top);
        let differing = places.filter(differs).count();
        assert!(differing < 1200, "turn {turn}: {differing} pixels differ");
    }
}

#[test]
fn a_crop_keeps_the_names_of_its_cells() {
    let rulers = |block: &str| {
        let svg = svg(&format!("jef-466 --block {block}"));
        svg.split("<path ").find(|path| path.contains("#b4bdd2")).unwrap().to_owned()
    };
    assert_ne!(rulers("0,0,2,2"), rulers("0,1,2,2"));
    assert_ne!(rulers("0,0,2,2"), rulers("1,0,2,2"));
}

#[test]
fn print_has_two_inks_and_its_breaks_are_solid_black() {
    let all = "breaks,pins,labels,piece-numbers,touching-two,paying-two";
    let svg = svg(&format!("palimpsest-463 --puzzle five --style print --show {all}"));
    let inks: BTreeSet<_> = svg.split("=\"#").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(inks, BTreeSet::from(["000", "fff"]));
    assert!(svg.contains("e2-legend") && !svg.contains("opacity") && !svg.contains("<text"));

    let picture = png("jef-466 --style print --show breaks");
    let is_solid = |row: u32| {
        let mut patch = (1240..1285).flat_map(|x| (7..18).map(move |y| (x, 100 * row + y)));
        patch.all(|(x, y)| picture.pixel(x, y).unwrap().red() == 0)
    };
    // In column 13, the breaks under E and under M.
    assert_eq!((0..=16).filter(|&row| is_solid(row)).collect::<Vec<_>>(), [5, 13]);
}

#[test]
fn size_is_the_width_and_marks_follow_the_order() {
    assert_eq!(png("jef-466 --size 333").width(), 333);
    assert_eq!(png("jef-466 --size 500 --style print --block 0,0,1,1").width(), 500);
    assert!(run("convert jef-466 --size 333").stdout.contains(r#"width="333" height="333""#));
    assert_ne!(
        svg("palimpsest-463 --show paying-two"),
        svg("palimpsest-463 --show paying-two --order spiral-in")
    );
    assert_eq!(svg("jef-466"), svg("jef-466 --show 'breaks pins,labels' --turn 0 --style colour"));
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for (flags, cause) in [
        ("--to link --turn 1", "--rotate"),
        ("--to json --block 0,0,2,2", "--block is for pictures"),
        ("--to csv --style print", "--style is for pictures"),
        ("", "give --to"),
        ("--turn 4", "0, 1, 2 or 3"),
        ("--show brakes", "choose from breaks"),
        ("--order zigzag", "not a fill order"),
        ("--style grey", "colour, print"),
        ("--block 1,2,3", "X,Y,W,H"),
        ("--block 14,0,3,1", "16×16"),
        ("--size 0", "16 to 8000"),
        ("--size 8000 --block 0,0,1,16", "pixels high"),
    ] {
        run(&format!("convert jef-466 {flags}")).assert_refused(cause);
    }
}
