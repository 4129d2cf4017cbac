//! Collections through the library: planted duplicates and families, and text in every shape and cut.

use edgewise::{
    features::boards::{Collection, Listing, Output, SETTINGS, SWITCHES, Selection},
    formats::{Format, Reading, Report, link, open_board, write},
    puzzle::{Board, Puzzle, Recipe, Size, gallery},
    run::Settings,
};
use rand_xoshiro::{
    Xoshiro256PlusPlus as Random,
    rand_core::{RngCore, SeedableRng},
};
use serde_json::{Value, json};

fn collection(flags: &[(&str, &str)], puzzle: Option<&Puzzle>) -> Collection {
    let settings = Settings::for_page(SETTINGS.iter().chain(SWITCHES)).with("sort", "source");
    let settings = flags.iter().fold(settings, |settings, (name, value)| settings.with(name, value));
    Collection::new(Selection::new(&settings).unwrap(), puzzle.cloned(), Reading::default())
}

fn listing(text: &str, flags: &[(&str, &str)], puzzle: Option<&Puzzle>) -> Listing {
    let mut collection = collection(flags, puzzle);
    collection.add("f", text);
    collection.into_grouping().finish()
}

fn as_json(listing: &Listing) -> Value {
    serde_json::from_str(&listing.parts(Output::Json).collect::<String>()).unwrap()
}

fn read(text: &str) -> Value {
    as_json(&listing(text, &[], None))
}

fn column(report: &Value, table: &str, key: &str) -> Value {
    report[table].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

fn link_of(name: &str) -> String {
    Format::LINK.write(&open_board(name, None).unwrap().into_position()).unwrap()
}

fn lines(boards: &[Board], puzzle: &Puzzle) -> String {
    boards.iter().map(|board| link::write(board, puzzle).unwrap() + "\n").collect()
}

fn below(random: &mut Random, bound: usize) -> usize {
    random.next_u32() as usize % bound
}

fn swapped(board: &Board, swaps: usize, random: &mut Random) -> Board {
    let mut board = board.clone();
    for _ in 0..swaps {
        let [a, b] = [(); 2].map(|()| below(random, board.size().area()));
        (board[a], board[b]) = (board[b], board[a]);
    }
    board
}

/// Even and odd, square and oblong.
fn solved_puzzles() -> impl Iterator<Item = (Puzzle, Board)> {
    [(16, 16), (7, 7), (12, 6), (5, 9)].into_iter().map(|(width, height)| {
        let recipe = Recipe { size: Size::new(width, height).unwrap(), colours: 12, framed: false, seed: 1 };
        recipe.generate().map(|generated| (generated.puzzle, generated.solution)).unwrap()
    })
}

#[test]
fn a_board_is_a_duplicate_in_every_turn_and_not_with_any_one_piece_turned() {
    for (puzzle, solution) in solved_puzzles() {
        let mut boards = vec![solution.clone()];
        for (cell, tile) in solution.placed().filter(|&(_, tile)| tile.turned(1) != tile) {
            boards.push(solution.clone());
            boards.last_mut().unwrap()[cell] = Some(tile.turned(1));
        }
        let distinct = boards.len();
        let turned: Vec<Board> =
            (0..4).flat_map(|turns| boards.iter().map(move |board| board.turned(turns))).collect();
        let report = as_json(&listing(&lines(&turned, &puzzle), &[("unique", "on")], Some(&puzzle)));
        assert_eq!([&report["read"], &report["duplicates"]], [4 * distinct, 3 * distinct]);
        let firsts: Value = (1..=distinct).map(|line| format!("f:{line}")).collect();
        assert_eq!(column(&report, "rows", "source"), firsts);
    }
}

#[test]
fn planted_families_are_found_in_any_turn_and_order_with_what_they_hold_fixed() {
    let mut random = Random::seed_from_u64(1);
    for (puzzle, solution) in solved_puzzles() {
        let area = puzzle.size().area();
        let roots: Vec<Board> = (0..20).map(|_| swapped(&solution, 3 * area, &mut random)).collect();
        let upright: Vec<Board> =
            (0..160).map(|place| swapped(&roots[place % 20], area / 16, &mut random)).collect();
        let mut boards: Vec<Board> =
            upright.iter().map(|board| board.turned(below(&mut random, 4) as u8)).collect();
        let report = as_json(&listing(&lines(&boards, &puzzle), &[], Some(&puzzle)));
        let families = column(&report, "rows", "family");
        assert_eq!(report["family_count"], 20);
        for place in 0..160 {
            assert_eq!(families[place], families[place % 20]);
        }
        for root in 0..20 {
            let is_fixed = |&cell: &usize| {
                upright[root..].iter().step_by(20).all(|board| board[cell] == upright[root][cell])
            };
            let mut fixed = Board::empty(puzzle.size());
            (0..area).filter(is_fixed).for_each(|cell| fixed[cell] = upright[root][cell]);
            let family = &report["families"][families[root].as_u64().unwrap() as usize - 1];
            let written = open_board(family["fixed_board"].as_str().unwrap(), None).unwrap();
            assert!((0..4).any(|turns| fixed.turned(turns) == written.board));
            assert_eq!(written.puzzle.pieces(), puzzle.pieces());
            assert_eq!(family["varying"].as_array().unwrap().len(), area - fixed.placed().count());
        }

        boards.reverse();
        let mut reversed =
            column(&as_json(&listing(&lines(&boards, &puzzle), &[], Some(&puzzle))), "rows", "family");
        reversed.as_array_mut().unwrap().reverse();
        assert_eq!(reversed, families);
    }
}

#[test]
fn the_threshold_decides_who_joins() {
    let (puzzle, whole) = (Puzzle::official(), gallery::find("jef-466").unwrap().board());
    let mut part = whole.clone();
    (192..256).for_each(|cell| part[cell] = None);
    let text = lines(&[part, whole], &puzzle);
    let families =
        |percent| column(&as_json(&listing(&text, &[("min-shared", percent)], None)), "rows", "family");
    assert_eq!([families("75"), families("76")], [json!([1, 1]), json!([2, 1])]);
}

#[test]
fn each_board_is_compared_with_few_others_even_if_all_have_a_part_in_common() {
    let (mut random, record) = (Random::seed_from_u64(2), gallery::find("jef-466").unwrap().board());
    let mut boards: Vec<Board> = (0..1000).map(|_| swapped(&record, 600, &mut random)).collect();
    boards.iter_mut().for_each(|board| (0..96).for_each(|cell| board[cell] = record[cell]));
    let kin: Vec<Board> = boards.iter().map(|board| swapped(board, 10, &mut random)).collect();
    let listing = listing(&lines(&[boards, kin].concat(), &Puzzle::official()), &[], None);
    assert!(listing.comparisons <= 8 * 2000, "{}", listing.comparisons);
    assert_eq!(column(&as_json(&listing), "families", "boards"), json!(vec![2; 1000]));
}

#[test]
fn the_top_of_a_stream_is_the_start_of_the_whole_order() {
    let (mut random, record) = (Random::seed_from_u64(3), gallery::find("jef-466").unwrap().board());
    let boards: Vec<Board> = (0..200).map(|place| swapped(&record, place % 3, &mut random)).collect();
    let text = lines(&boards, &Puzzle::official());
    for sort in ["score", "breaks", "clues", "source"] {
        let sources = |top| {
            column(
                &as_json(&listing(&text, &[("sort", sort), ("top", top), ("unique", "on")], None)),
                "rows",
                "source",
            )
        };
        assert_eq!(sources("7").as_array().unwrap(), &sources("").as_array().unwrap()[..7]);
    }
}

#[test]
fn a_row_says_what_the_reader_of_one_board_says() {
    let (link, clue) = (link_of("jef-466"), Puzzle::named("clue-1").unwrap());
    let mut texts: Vec<String> = gallery::entries().map(|entry| link_of(entry.name)).collect();
    let labels = ["a+b%20c%26d", "", "%E2%9C%93%0A", "%zz"].map(|label| link.replace("jef-466", label));
    let (bare, _) = link.split_once("&hints").unwrap();
    let endings = [
        "",
        "&hints=",
        "&hints=135.0-",
        "&hints=135",
        "&hints=999.0",
        "&motifs_order=jef",
        "&motifs_order=x",
    ];
    texts.extend(labels.into_iter().chain(endings.map(|ending| [bare, ending].concat())));
    texts.extend([
        link.replace("pieces=001", "pieces=449"),
        link.replace("edges=abda", "edges=afub"),
        link.replace('#', "?"),
    ]);
    texts.extend(
        solved_puzzles().skip(1).flat_map(|(puzzle, board)| {
            [0, 1].map(|turns| link::write(&board.turned(turns), &puzzle).unwrap())
        }),
    );
    texts.push(write::board_json(&clue.starting_board(), &clue, Some("Empty")).trim().into());

    let report = read(&texts.join("\n"));
    assert_eq!(report["read"], texts.len());
    for (row, text) in report["rows"].as_array().unwrap().iter().zip(&texts) {
        let opened = open_board(text, None).unwrap();
        for expected in
            [json!(Report::passing_on(&opened)), json!(opened.remarks), json!({ "name": opened.name })]
        {
            expected
                .as_object()
                .unwrap()
                .iter()
                .for_each(|(key, value)| assert_eq!(&row[key], value, "{key} of {text}"));
        }
    }
}

#[test]
fn bad_lines_are_named_and_skipped_however_the_text_is_cut() {
    let (link, json) = (
        link_of("jef-466"),
        Format::JSON.write(&open_board("pejic-465", None).unwrap().into_position()).unwrap(),
    );
    let lines = [
        &json[..900],
        &link,
        "nöt a board",
        "",
        "# a comment",
        &link[..700],
        "oops",
        json.trim(),
        &link[..500],
        "blackwood-470",
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        let text: Vec<char> = format!("\u{feff}{}", lines.join(line_end)).chars().collect();
        for length in [1, 7, 1000, text.len()] {
            let mut collection = collection(&[], None);
            collection.begin("f");
            text.chunks(length).for_each(|chunk| assert!(collection.push(&String::from_iter(chunk))));
            let report = as_json(&collection.into_grouping().finish());
            assert_eq!(column(&report, "rows", "source"), json!(["f:2", "f:8", "f:10"]));
            assert_eq!(column(&report, "skipped", "source"), json!(["f:1", "f:3", "f:6", "f:7", "f:9"]));
            assert!(report["skipped"][2]["message"].as_str().unwrap().contains("cut short"));
        }
    }
}

#[test]
fn mail_gives_its_wrapped_links_and_its_prose_is_no_fault() {
    let wrapped = |text: &str, start: &str, end: &str| -> String {
        text.as_bytes()
            .chunks(72)
            .map(|line| format!("{start}{}{end}\n", str::from_utf8(line).unwrap()))
            .collect()
    };
    let [a, b, c] = ["jef-466", "pejic-465", "blackwood-470"].map(link_of);
    let mail = format!(
        "Subject: boards\n\nSee https://example.org/thread for more.\n{}{}Any better?\n\n{}\nMine: {c}, and [{a}]({a}).\n\n{}\n{}\nBye",
        wrapped(&a, "", ""),
        wrapped(&b, "", ""),
        wrapped(&c, "> > ", ""),
        wrapped(&b.replace('=', "=3D"), "", "="),
        wrapped(&a[..600], "", ""),
    );
    let report = read(&mail);
    assert_eq!(column(&report, "rows", "score"), json!([466, 465, 470, 470, 466, 465]));
    assert_eq!(
        [&report["rows"][0]["link"], &report["rows"][1]["link"]],
        [&read(&a)["rows"][0]["link"], &read(&b)["rows"][0]["link"]]
    );
    assert_eq!(report["skipped_count"], 1);
}

#[test]
fn every_output_and_every_format_of_one_board_reads_back() {
    let names = listing("jef-466\nblackwood-230\npejic-465", &[], None);
    let report = as_json(&names);
    let mut texts = [Output::Links, Output::Csv, Output::Json]
        .map(|output| names.parts(output).collect::<String>())
        .to_vec();
    texts.extend([format!("{:#}", report["rows"]), column(&report, "rows", "link").to_string()]);
    texts.push(report["rows"].as_array().unwrap().iter().map(|row| format!("{row:#}\n")).collect());
    for text in texts {
        let again = read(&text);
        assert_eq!(
            (column(&again, "rows", "link"), &again["skipped"]),
            (column(&report, "rows", "link"), &json!([]))
        );
    }
    for format in Format::ALL.iter().filter(|format| format.holds_board) {
        let report = read(&format.write(&open_board("pejic-465", None).unwrap().into_position()).unwrap());
        assert_eq!((column(&report, "rows", "score"), &report["skipped"]), (json!([465]), &json!([])));
    }
}

#[test]
fn what_is_past_a_limit_or_no_text_is_skipped_and_the_rest_is_read() {
    let long = read(&format!("jef-466\n{}\npejic-465", "x ".repeat(3 << 20)));
    assert_eq!(
        (&long["read"], &long["skipped"]),
        (&json!(2), &json!([{ "source": "f:2", "message": "the text is past the limit of 4 MB" }]))
    );
    let many = read(&format!("jef-466\n{}", "no board\n".repeat(10_005)));
    assert_eq!((&many["skipped_count"], many["skipped"].as_array().unwrap().len()), (&json!(10_005), 10_000));
    let cut = read(r#"["jef-466", 7, "pejic-4"#);
    assert_eq!(column(&cut, "skipped", "source"), json!(["f, item 2", "f, item 3"]));

    let mut binary = collection(&[], None);
    binary.begin("f");
    assert!(!binary.push(&"\0".repeat(100)));
    assert_eq!(binary.into_grouping().finish().tally.skipped_in_all, 1);
}
