//! Second proofs for the board, its symmetries and the count of pieces. They reason where the facts
//! enumerate, and enumerate where the facts reason.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use crate::diagnostic::Refusal;
use crate::facts::library::{Library, Proof};
use crate::facts::proof::Opinion;
use crate::solvers::chess::plain;
use crate::subjects::chess::geometry::parse_vector;

const SIDE: i32 = 8;

/// A vector as the complex number x + iy.
type Gaussian = (i32, i32);

/// z ↦ iᵏ·z or, for a mirror, z ↦ iᵏ·z̄.
#[derive(Clone, Copy)]
struct Motion {
    quarters: usize,
    is_mirror: bool,
}

impl Motion {
    /// Lists the eight motions in the order that the facts use.
    fn all() -> Vec<Motion> {
        let turns = [0, 1, 2, 3].map(|quarters| Motion { quarters, is_mirror: false });
        [turns, [2, 0, 1, 3].map(|quarters| Motion { quarters, is_mirror: true })].concat()
    }

    fn apply(self, (x, y): Gaussian) -> Gaussian {
        (0..self.quarters).fold((x, if self.is_mirror { -y } else { y }), |(x, y), _| (-y, x))
    }

    /// Counts the vectors within `reach` that stay in place: the whole plane, a mirror's axis or the centre.
    fn fixed_points(self, reach: i32) -> i32 {
        let dimension = if self.is_mirror { 1 } else { 2 * u32::from(self.quarters == 0) };
        (2 * reach + 1).pow(dimension)
    }
}

fn stabiliser(vector: Gaussian) -> usize {
    Motion::all().iter().filter(|motion| motion.apply(vector) == vector).count()
}

/// Counts the non-zero orbits within `reach`, by Burnside's lemma.
fn orbits_within(reach: i32) -> i32 {
    let motions = Motion::all();
    motions.iter().map(|motion| motion.fixed_points(reach)).sum::<i32>() / motions.len() as i32 - 1
}

pub const BOARD: Proof = Proof {
    title: "enumeration against the formulas of the board",
    description: "Lo que se obtuvo con una fórmula se cuenta uno a uno, y lo que se contó se obtiene con \
        una fórmula.",
    covers: |_| true,
    run: board,
};

fn board(_: &Library, _: &str) -> Result<Opinion, Refusal> {
    let (squares, mut opinion) = (plain::squares(SIDE), Opinion::default());
    let shifts: BTreeSet<i32> = squares.iter().flat_map(|a| squares.iter().map(move |b| a.0 - b.0)).collect();
    let (mut placements, mut distinct, mut apart) = (0, 0, 0);
    for white in &squares {
        for black in &squares {
            for piece in &squares {
                let is_distinct = white != black && piece != white && piece != black;
                placements += 1;
                distinct += u32::from(is_distinct);
                apart +=
                    u32::from(is_distinct && (white.0 - black.0).abs().max((white.1 - black.1).abs()) > 1);
            }
        }
    }
    opinion.count("squares", squares.len());
    opinion.count("others", squares.iter().filter(|&&square| square != (0, 0)).count());
    opinion.count("reach", shifts.last().copied().unwrap_or(0));
    opinion.count("window", shifts.len());
    opinion.count("placements", placements);
    opinion.count("distinct_placements", distinct);
    opinion.count("apart_placements", apart);
    // Of the pairs of files, 3n − 2 are the same or neighbours; and likewise of ranks.
    let (all, near) = (SIDE * SIDE, 3 * SIDE - 2);
    opinion.count("king_pairs", all * all - near * near);
    // Kings two files apart leave a gap above or below the black one, and two ranks apart, beside him.
    let far = all - near;
    opinion.count("king_pairs_with_gap", 2 * far * all - far * far);
    Ok(opinion)
}

pub const VECTOR: Proof = Proof {
    title: "complex numbers against a vector's images",
    description: "Los giros se repiten multiplicando por i, y los espejos, conjugando; la órbita sale del \
        estabilizador.",
    covers: |_| true,
    run: |_, key| {
        let (vector, mut opinion) = (parse_vector(key)?, Opinion::default());
        let (vector, motions) = ((vector.x, vector.y), Motion::all());
        opinion.count("length", motions.iter().map(|motion| motion.apply(vector).0).max().unwrap_or(0));
        opinion.count("stabiliser", stabiliser(vector));
        opinion.count("orbit", motions.len() / stabiliser(vector));
        opinion.flag("keeps_colour", vector.0.rem_euclid(2) == vector.1.rem_euclid(2));
        Ok(opinion)
    },
};

pub const SYMMETRIES: Proof = Proof {
    title: "permutations of corners and complex numbers against the symmetries",
    description: "Las simetrías se cuentan como permutaciones de las esquinas y se repiten con números \
        complejos; los puntos fijos salen de la dimensión de lo que cada una deja quieto, y las órbitas se \
        cuentan una a una.",
    covers: |_| true,
    run: symmetries,
};

fn symmetries(_: &Library, _: &str) -> Result<Opinion, Refusal> {
    let mut opinion = Opinion::default();
    // Of all the ways to send four corners to four corners, these keep neighbours together.
    let (mut turns, mut mirrors) = (0, 0);
    for code in 0..4i32.pow(4) {
        let image = |corner: u32| code / 4i32.pow(corner % 4) % 4;
        let goes_round =
            |by: i32| (0..4).all(|corner| (image(corner + 1) - image(corner)).rem_euclid(4) == by);
        turns += u8::from(goes_round(1));
        mirrors += u8::from(goes_round(3));
    }
    opinion.count("total", turns + mirrors);
    opinion.count("turns", turns);
    opinion.count("mirrors", mirrors);
    for (index, motion) in Motion::all().into_iter().enumerate() {
        let (right, up) = (motion.apply((1, 0)), motion.apply((0, 1)));
        opinion.list(&format!("each.{index}.matrix"), [right.0, up.0, right.1, up.1]);
        opinion.count(format!("each.{index}.fixed"), motion.fixed_points(SIDE - 1));
        if !motion.is_mirror {
            let degrees = f64::from(right.1).atan2(right.0.into()).to_degrees().round() as i32;
            opinion.count(format!("angles.{index}.degrees"), degrees.rem_euclid(360));
        }
    }
    opinion.count("burnside", plain::squares(SIDE).iter().filter(|(x, y)| y <= x).count());
    Ok(opinion)
}

pub const BURNSIDE: Proof = Proof {
    title: "Burnside's lemma against enumeration",
    description: "El lema de Burnside y los ejes de los espejos dan las mismas órbitas sin enumerarlas.",
    covers: |_| true,
    run: orbits,
};

fn orbits(_: &Library, _: &str) -> Result<Opinion, Refusal> {
    let (reach, motions, mut opinion) = (SIDE - 1, Motion::all(), Opinion::default());
    let vectors = motions[0].fixed_points(reach) - 1;
    opinion.count("total", orbits_within(reach));
    opinion.count("vectors", vectors);
    for length in 1..=reach {
        let row = format!("by_length.{}", length - 1);
        opinion.count(format!("{row}.orbits"), orbits_within(length) - orbits_within(length - 1));
        opinion.flag(format!("{row}.is_short"), has_second_step(length, SIDE));
    }

    // A vector lies on a mirror that is parallel to the sides, on a diagonal one, or on none.
    let mirrors = |parity: usize| {
        motions.iter().filter(move |motion| motion.is_mirror && motion.quarters % 2 == parity)
    };
    let on_mirrors =
        |parity: usize| mirrors(parity).map(|mirror| mirror.fixed_points(reach) - 1).sum::<i32>();
    let families = [
        ("straight", Some(0), on_mirrors(0)),
        ("diagonal", Some(1), on_mirrors(1)),
        ("oblique", None, vectors - on_mirrors(0) - on_mirrors(1)),
    ];
    opinion.count("families", families.iter().filter(|family| family.2 > 0).count());
    for (name, parity, members) in families {
        let mirror_of = |vector: Gaussian| {
            (0..2).find(|&parity| mirrors(parity).any(|mirror| mirror.apply(vector) == vector))
        };
        let candidates =
            plain::squares(SIDE).into_iter().skip(1).filter(|&(x, y)| y <= x && mirror_of((x, y)) == parity);
        let shortest = candidates.min_by_key(|(x, y)| x * x + y * y).unwrap_or_default();
        let size = (motions.len() / stabiliser(shortest)) as i32;
        opinion.count(format!("{name}.vectors"), members);
        opinion.count(format!("{name}.stabiliser"), stabiliser(shortest));
        opinion.count(format!("{name}.size"), size);
        opinion.count(format!("{name}.orbits"), members / size);
        opinion.count(format!("{name}.shortest.x"), shortest.0);
        opinion.count(format!("{name}.shortest.y"), shortest.1);
    }
    Ok(opinion)
}

/// Whether a second step of `length` fits on the board. The test starts at a corner, where a
/// slide goes farthest.
fn has_second_step(length: i32, side: i32) -> bool {
    plain::reach(&[(length, 0, side)], side, (0, 0), None)
        != plain::reach(&[(length, 0, 1)], side, (0, 0), None)
}

pub const DIVISIBILITY: Proof = Proof {
    title: "divisibility against the count of pieces",
    description: "En vez de probar obstáculos, se mira qué pasos hacen inútiles a otros por ser sus \
        múltiplos; las órbitas salen del lema de Burnside.",
    covers: |path| !path.starts_with("board."),
    run: count_pieces,
};

pub const SQUARES: Proof = Proof {
    title: "a list of squares against their number",
    description: "Las casillas se cuentan una a una.",
    covers: |path| path.starts_with("board."),
    run: |_, side| {
        let mut opinion = Opinion::default();
        opinion.count("board.squares", plain::squares(parse_side(side)?).len());
        Ok(opinion)
    },
};

fn parse_side(side: &str) -> Result<i32, Refusal> {
    side.trim().parse().map_err(Refusal::argument)
}

/// The ways to behave along a line. A slide reaches a square over the multiples of its stride, so
/// it adds nothing there if the piece also has the leap to that square, or a slide that gets
/// there with a multiple of its stride.
fn behaviours(squares: u32) -> usize {
    let mut found = BTreeSet::new();
    for code in 0..3u32.pow(squares) {
        let option = |stride: u32| code / 3u32.pow(stride - 1) % 3;
        let mut useful = Vec::new();
        for square in 1..=squares {
            let arrives =
                |stride: u32| square % stride == 0 && option(stride) >= if stride == square { 1 } else { 2 };
            let is_outdone = |stride: u32| (2..=square / stride).any(|times| arrives(times * stride));
            useful.extend(
                (1..=square)
                    .filter(|&stride| arrives(stride) && !is_outdone(stride))
                    .map(|stride| (square, stride)),
            );
        }
        found.insert(useful);
    }
    found.len()
}

fn count_pieces(_: &Library, side: &str) -> Result<Opinion, Refusal> {
    let (side, mut opinion) = (parse_side(side)?, Opinion::default());
    let short_length = (1..side).filter(|&length| has_second_step(length, side)).max().unwrap_or(0);
    let short = orbits_within(short_length) as u32;
    let long = orbits_within(side - 1) as u32 - short;
    opinion.count("short_length", short_length);
    opinion.count("short", short);
    opinion.count("long", long);
    opinion.count("descriptions", (BigUint::from(3u8).pow(short) << long) - 1u8);

    // An orbit starts a direction unless it is a multiple of a shorter one.
    let (mut directions, mut pieces) = (vec![0; side as usize], BigUint::from(1u8));
    for length in 1..side {
        let multiples: i32 = (1..length)
            .filter(|shorter| length % shorter == 0)
            .map(|shorter| directions[shorter as usize])
            .sum();
        let own = orbits_within(length) - orbits_within(length - 1) - multiples;
        directions[length as usize] = own;
        pieces *= BigUint::from(behaviours(((side - 1) / length) as u32)).pow(own as u32);
    }
    opinion.count("pieces", pieces - 1u8);
    Ok(opinion)
}
