use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::json;

use crate::fixture::{Run, Site, command, trebejo};

#[test]
fn chess_gives_an_ending_or_says_why_not() {
    let lines = trebejo("solve chess QN gQ --json").passes().json();
    assert_eq!(
        [&lines[0]["mobility_total"], &lines[0]["wins"], &lines[0]["longest_mate"], &lines[0]["stalemates"]],
        [1792, 126_060, 4, 704]
    );
    assert!(lines[1]["legal"].is_null() && lines[1]["histogram"].is_null());
    assert!(trebejo("solve chess gQ").passes().out.contains("hops over a hurdle"));
    trebejo("solve chess RX").fails(&["letter 2", "RX\n"]);
}

#[test]
fn moves_are_sorted_names() {
    let moves = trebejo("solve moves nN --from D4 --own d5,c3 --enemy e4 --json").passes().json();
    assert_eq!(moves[0]["squares"], json!(["b3", "b5", "c2", "e2"]));
    trebejo("solve moves R --from z9").fails(&["a1 to h8"]);
    trebejo("solve moves R --from d4 --own d4").fails(&["two pieces"]);
}

#[test]
fn nim_lists_every_winning_move() {
    let answer = &trebejo("solve nim 18446744073709551615 1 --misere --json").passes().json()[0];
    assert_eq!(
        (&answer["winning"], &answer["moves"]),
        (&json!(true), &json!([{ "heap": 1, "take": "18446744073709551615" }]))
    );
    assert!(trebejo("solve nim 1 3 5 7").passes().out.contains("The player to move loses"));
}

#[test]
fn hanoi_counts_lists_and_jumps_ahead() {
    assert_eq!(trebejo("solve hanoi 64 --json").json()[0]["moves"], "18446744073709551615");
    assert_eq!(
        trebejo("solve hanoi 3 --list --json").json()[3],
        json!({ "disc": 3, "from": "A", "to": "C" })
    );
    let halfway = &trebejo("solve hanoi 64 --after 9223372036854775808 --json").json()[0]["pegs"];
    assert_eq!(*halfway, json!([[], (1..64).rev().collect::<Vec<_>>(), [64]]));
    assert!(
        trebejo("solve hanoi 9 --pegs 4").out.contains("proved")
            && trebejo("solve hanoi 9 --pegs 5").out.contains("conjectured")
    );
    trebejo("solve hanoi 3 --after 8").fails(&["0 to 7"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let mut listing =
        command("solve hanoi 10000 --list").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(
        BufReader::new(listing.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
            .contains("disc 1 from A to B")
    );
    let ended = listing.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn a_bad_argument_is_told_its_limit() {
    let cases = [
        ("nim -3", "2^64"),
        ("nim 18446744073709551616", "2^64"),
        ("hanoi x", "10000"),
        ("hanoi 10001", "10000"),
        ("hanoi 3 --pegs 2", "from 3"),
        ("chess R --board 11", "3 to 10"),
    ];
    for (arguments, limit) in cases {
        let run = trebejo(&format!("solve {arguments}"));
        assert!(run.code == 2 && run.err.contains(limit), "{arguments}: {}", run.err);
    }
}

#[test]
fn facts_are_listed_by_prefix() {
    let facts = trebejo("facts chess.piece.WD.l --json").passes().json();
    assert_eq!(
        facts.iter().map(|fact| fact["value"].as_str().unwrap()).collect::<Vec<_>>(),
        ["200768", "29"]
    );
    trebejo("facts chess.orbit.total").fails(&["chess.orbits"]);
    assert!(trebejo("completions bash").passes().out.contains("--base-url"));
}

#[test]
fn the_plain_solver_compiles_alone_and_prints_its_table() {
    let folder = Site::empty();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/src/solvers/chess/plain.rs");
    assert_eq!(
        Run::of(Command::new("rustc").args(["-O", source, "-o"]).arg(folder.path("plain"))).passes().err,
        ""
    );
    let table = Run::of(&mut Command::new(folder.path("plain"))).passes().out;
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
    assert_eq!((rows.len(), &rows[3]), (18, &vec!["R", "14.00", "14", "14", "2", "175168", "175168", "16"]));
}
