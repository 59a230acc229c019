use std::collections::HashSet;

use super::board::{Board, Square};
use super::ending::{self, Ending};
use super::mobility::Mobility;
use super::piece::{Colour, Piece, UNLIMITED};
use super::symmetry::{self, Vector};
use super::{betza, census, counting, lattice, lemma, plain};

fn board(side: i32) -> Board {
    Board::parse(&side.to_string()).unwrap()
}

fn solve(betza: &str, side: i32) -> Ending {
    ending::solve(&betza::parse(betza).unwrap().orbits().unwrap(), board(side))
}

fn solve_plainly(orbits: &[(Vector, u8)], side: i32) -> Ending {
    let steps: Vec<_> = orbits.iter().map(|(v, range)| (v.x, v.y, i32::from(*range))).collect();
    let plain::Outcome { legal, wins_by_length, mates, stalemates } = plain::solve(&steps, side);
    Ending { legal, histogram: wins_by_length, mates, stalemates }
}

/// The figures come from H. G. Muller's fairygen, and the counts of mates from a separate solver in C.
#[test]
fn endings_match_fairygen() {
    let expected = [
        ("W", 211368, 0, 0, 36, 0),
        ("F", 213000, 0, 0, 56, 0),
        ("N", 205496, 0, 0, 40, 0),
        ("R", 175168, 175168, 16, 68, 216),
        ("B", 193284, 0, 0, 136, 0),
        ("K", 200424, 200424, 18, 32, 108),
        ("Q", 144508, 144508, 10, 872, 364),
        ("WN", 192920, 0, 0, 132, 0),
        ("FN", 194552, 194552, 22, 412, 16),
        ("RN", 156720, 156720, 11, 876, 272),
        ("BN", 174836, 174836, 17, 192, 396),
        ("QN", 126060, 126060, 4, 704, 7604),
        ("RF", 164224, 164224, 10, 656, 364),
        ("BW", 180708, 180708, 15, 112, 108),
        ("KN", 181976, 181976, 13, 2316, 172),
        ("RFN", 145776, 145776, 5, 924, 3684),
        ("BWN", 162260, 162260, 9, 2096, 552),
        ("NN", 190768, 0, 0, 104, 0),
        ("WD", 200768, 192908, 29, 44, 16),
        ("CZ", 195328, 195328, 27, 92, 16),
    ];
    for (betza, legal, wins, longest, stalemates, mates) in expected {
        let e = solve(betza, 8);
        assert_eq!(
            (e.legal, e.wins(), e.histogram.len(), e.stalemates, e.mates),
            (legal, wins, longest, stalemates, mates),
            "{betza}"
        );
    }
}

#[test]
fn histograms_match_the_gaviota_tables() {
    assert_eq!(solve("Q", 8).histogram, [2448, 5012, 9064, 19964, 26164, 32064, 32104, 15000, 2680, 8]);
    assert_eq!(
        solve("R", 8).histogram,
        [
            1512, 4676, 3852, 1900, 4848, 8708, 11320, 17172, 20088, 19016, 20476, 21480, 17824, 16136, 5244,
            916
        ]
    );
}

/// The lengths come from OEIS A225551 to A225555, by V. Kotesovec.
#[test]
fn longest_mates_match_oeis_on_every_board() {
    let expected = [
        ("Q", [1, 4, 6, 7, 8, 10, 11, 12]),
        ("R", [3, 7, 10, 12, 14, 16, 18, 21]),
        ("QN", [0, 1, 2, 3, 4, 4, 5, 5]),
        ("RN", [3, 5, 7, 8, 10, 11, 13, 14]),
        ("BN", [3, 8, 9, 11, 14, 17, 21, 24]),
    ];
    for (betza, longest) in expected {
        assert_eq!(
            (3..=10).map(|side| solve(betza, side).histogram.len()).collect::<Vec<_>>(),
            longest,
            "{betza}"
        );
    }
}

#[test]
fn fast_and_plain_solvers_agree_on_random_pieces_and_boards() {
    let mut random = fastrand::Rng::with_seed(1617);
    for round in 0..64 {
        let side = if round < 8 { 3 + round } else { random.i32(3..=7) };
        let mut orbits: Vec<_> =
            betza::ATOMS.iter().map(|a| (a.1, [1, 1, 2, 3, UNLIMITED][random.usize(..5)])).collect();
        random.shuffle(&mut orbits);
        orbits.truncate(random.usize(1..=4));
        assert_eq!(ending::solve(&orbits, board(side)), solve_plainly(&orbits, side), "{orbits:?} on {side}");
    }
}

#[test]
#[ignore = "it solves the census, which needs `--release`"]
fn the_census_agrees_with_the_plain_solver_on_a_sample_and_the_extremes() {
    let entries = census::run(&|| ());
    assert_eq!(entries.iter().map(|e| e.description.betza()).collect::<HashSet<_>>().len(), 19_682);
    let mut random = fastrand::Rng::with_seed(1874);
    let mut sample: Vec<_> = (0..10).map(|_| &entries[random.usize(..entries.len())]).collect();
    sample.extend(entries.iter().max_by_key(|e| e.longest_mate));
    sample.extend(entries.iter().filter(|e| e.wins > 0).min_by_key(|e| e.wins));
    sample.extend([&entries[0], entries.last().unwrap()]);
    for entry in sample {
        let piece = betza::parse(&entry.description.betza()).unwrap();
        let plain = solve_plainly(&piece.orbits().unwrap(), 8);
        assert_eq!(
            (entry.legal, entry.wins, entry.mates, entry.longest_mate),
            (plain.legal, plain.wins(), plain.mates, plain.longest_mate())
        );
        assert_eq!(entry.mobility_total as usize, Mobility::of(&piece, Board::STANDARD).total());
    }
}

/// The moves come from Fairy-Stockfish, through pyffish 0.0.90, for a white piece on d4 among two
/// sets of blockers.
#[test]
fn moves_match_fairy_stockfish() {
    let expected = [
        ("N2", 528, "b3 b5 b8 c2 c6 e2 e6 f3 f5 f8 h2 h6", "b3 b5 b8 c2 c6 e2 e6 f3 f5 f8 h2 h6"),
        ("R2", 416, "b4 c4 d2 d3 e4", "b4 c4 d2 d3 d5 e4 f4"),
        ("NN", 608, "b3 b5 b8 c2 c6 e2 e6 f3 f5 f8 h2 h6", "b3 b5 b8 c2 c6 e2 e6 f3 f5 f8 h2 h6"),
        ("Z", 240, "a2 a6 b1 b7 f1 f7 g2 g6", "a2 a6 b1 b7 f1 f7 g2 g6"),
        ("G", 100, "a1 a7 g1 g7", "a1 a7 g1 g7"),
        ("nN", 336, "b3 b5 c2 e2", "b3 b5 c2 c6 e2 e6 f3 f5"),
        ("nA", 144, "b6 f2", "b6 f2 f6"),
        ("mRcpR", 896, "a4 b4 c4 d1 d2 d3", "a4 b4 c4 d3 d5 d8 e4 h4"),
        ("pR", 0, "d6 d7 d8 f4 g4 h4", "d1 d7 d8 g4 h4"),
        ("gQ", 0, "b2 d6 f4 f6", "a1 a7 d1 d7 g4 g7"),
        ("fR", 224, "", "d5"),
        ("sR", 448, "a4 b4 c4 e4", "a4 b4 c4 e4 f4"),
        ("vR", 448, "d1 d2 d3", "d2 d3 d5"),
        ("fsW", 168, "c4 e4", "c4 d5 e4"),
        ("fF", 98, "c5 e5", "c5 e5"),
        ("fN", 84, "c6 e6", "c6 e6"),
        ("fhN", 168, "b5 c6 e6 f5", "b5 c6 e6 f5"),
        ("fsN", 84, "b5 f5", "b5 f5"),
        ("vN", 168, "c2 c6 e2 e6", "c2 c6 e2 e6"),
        ("flN", 42, "b5", "b5"),
        ("lfN", 42, "c6", "c6"),
        ("WfF", 322, "c4 c5 d3 e4 e5", "c4 c5 d3 d5 e4 e5"),
        ("mfWcfF", 56, "e5", "d5"),
        ("mNcB", 336, "b3 b5 c2 c6 e2 e5 e6 f3 f5", "b3 b5 b6 c2 c6 e2 e6 f3 f5 f6"),
    ];
    let squares =
        |names: &str| names.split_whitespace().map(|n| Board::STANDARD.named(n).unwrap()).collect::<Vec<_>>();
    for (betza, total, adjacent, screens) in expected {
        let piece = betza::parse(betza).unwrap();
        let from_d4 = |own, enemy| {
            Vec::from_iter(piece.destinations(Board::STANDARD, Square::D4, &squares(own), &squares(enemy)))
        };
        assert_eq!(Mobility::of(&piece, Board::STANDARD).total(), total, "{betza}");
        assert_eq!(from_d4("d5 c3", "e4 e5"), squares(adjacent), "{betza}");
        assert_eq!(from_d4("d6 b2", "d8 f4 h4 f6 h8 b6 d2"), squares(screens), "{betza}");
    }
}

#[test]
fn bad_betza_points_at_the_letter() {
    for (text, at) in
        [("RX", 1), ("", 0), ("Rf", 1), ("2R", 0), ("R12", 2), ("WnNN", 1), ("Ñ", 0), ("KsfN", 1)]
    {
        assert_eq!(betza::parse(text).unwrap_err().at, at, "{text}");
    }
}

#[test]
fn only_symmetric_riders_have_an_ending() {
    for betza in ["fR", "nN", "mRcpR", "mNcB", "gQ"] {
        assert!(betza::parse(betza).unwrap().orbits().is_err(), "{betza}");
    }
    assert_eq!(solve("mRcR", 5), solve("vRsR", 5));
}

#[test]
fn the_nightrider_does_not_always_change_colour() {
    let colour = |betza| betza::parse(betza).unwrap().colour(Board::STANDARD);
    assert_eq!([colour("B"), colour("N"), colour("NN")], [Colour::Keeps, Colour::Changes, Colour::Mixed]);
    assert!(!lemma::attacks_side_by_side(&betza::parse("NN").unwrap(), Board::STANDARD));
}

#[test]
fn burnside_agrees_with_enumeration_and_the_triangular_numbers() {
    for reach in 1..10 {
        assert_eq!(symmetry::burnside(reach), symmetry::orbits(reach).len() + 1);
        assert_eq!(symmetry::burnside(reach) as i32, (reach + 1) * (reach + 2) / 2);
    }
}

#[test]
fn different_pieces_agree_with_trying_every_description() {
    let small = board(4);
    let mut descriptions = vec![Vec::new()];
    for orbit in symmetry::orbits(3) {
        let ranges: &[u8] = if orbit.length() == 1 { &[0, 1, UNLIMITED] } else { &[0, 1] };
        descriptions = descriptions
            .iter()
            .flat_map(|d| ranges.iter().map(move |&r| [d.clone(), vec![(orbit, r)]].concat()))
            .collect();
    }
    // From the corner of a 4×4 board, only these four squares can stand in a slider's way.
    let blockers = ["b1", "c1", "b2", "c3"].map(|name| small.named(name).unwrap());
    let behaviour = |orbits: &Vec<(Vector, u8)>| -> Vec<_> {
        let placed = |set: usize| {
            (0..4).filter(|bit| set >> bit & 1 == 1).map(|bit| blockers[bit]).collect::<Vec<_>>()
        };
        (0..16)
            .map(|set| {
                Piece::from_orbits(orbits.clone()).destinations(small, small.square(0), &[], &placed(set))
            })
            .collect()
    };
    assert_eq!(counting::descriptions(small), (descriptions.len() - 1).into());
    assert_eq!(
        counting::different_pieces(small),
        (descriptions.iter().map(behaviour).collect::<HashSet<_>>().len() - 1).into()
    );
    assert_eq!(counting::different_pieces(board(6)), 4_305_919u32.into());
    assert_eq!(counting::descriptions(board(8)), 1_320_903_770_111u64.into());
}

#[test]
fn chess_closes_into_seven_pieces() {
    let names: Vec<_> = lattice::closure(&lattice::Blend::CHESS).iter().map(|blend| blend.betza()).collect();
    assert_eq!(names, ["N", "B", "BN", "R", "RN", "Q", "QN"]);
    assert_eq!(lattice::covers(&lattice::blends(false)).len(), 9);
    assert_eq!(lattice::blends(true).len(), 17);
}

#[test]
fn the_longest_line_counts_down_to_a_mate() {
    let (ending, table) =
        ending::solve_with_table(&betza::parse("BN").unwrap().orbits().unwrap(), Board::STANDARD);
    let line = table.longest_line();
    let countdown: Vec<_> = line.iter().step_by(2).map(|&p| table.mate_in(p).unwrap()).collect();
    assert_eq!(countdown, (1..=ending.histogram.len() as u8).rev().collect::<Vec<_>>());
    let end = *line.last().unwrap();
    let covered = |square: Square| square.touches(end.king) || table.attacks(end).contains(&square);
    assert!(covered(end.black) && Board::STANDARD.neighbours(end.black).all(covered));
}
