//! A second proof of the lattices, with each piece as the set of squares that it reaches.

use std::collections::BTreeSet;

use crate::diagnostic::Refusal;
use crate::facts::library::{Library, Proof};
use crate::facts::proof::Opinion;
use crate::solvers::chess::plain::{self, Square};

pub const SETS: Proof = Proof {
    title: "unions of sets of squares against the lattices",
    description: "Cada pieza se toma como el conjunto de las casillas a las que llega, y se unen conjuntos \
        hasta que no aparece ninguno nuevo.",
    covers: |_| true,
    run: unite,
};

type Reach = BTreeSet<Square>;

/// The squares that a piece reaches from d4, where a step and a slide differ in every direction.
fn reach(name: &str) -> Reach {
    let known = plain::pieces().into_iter().filter(|known| known.0 == name);
    known.flat_map(|(_, steps)| plain::reach(&steps, 8, (3, 3), None)).collect()
}

fn pieces(names: &str) -> BTreeSet<Reach> {
    names.split(' ').map(reach).collect()
}

fn unions(pieces: &BTreeSet<Reach>) -> BTreeSet<Reach> {
    pieces.iter().flat_map(|a| pieces.iter().map(move |b| a | b)).collect()
}

fn closed(mut pieces: BTreeSet<Reach>) -> BTreeSet<Reach> {
    while unions(&pieces) != pieces {
        pieces = unions(&pieces);
    }
    pieces
}

fn unite(_: &Library, _: &str) -> Result<Opinion, Refusal> {
    let mut opinion = Opinion::default();
    let (chess, with_king) = (pieces("R B N Q"), pieces("R B N Q K"));
    let (closure, wide) = (closed(chess.clone()), closed(pieces("W F R B N")));
    let is_basic = |piece: &&Reach| closure.iter().filter(|other| other.is_subset(piece)).count() == 1;
    let basic: BTreeSet<Reach> = closure.iter().filter(is_basic).cloned().collect();
    let new = &closure - &chess;
    let is_needed = |piece: &Reach| unions(&(&closure - &BTreeSet::from([piece.clone()]))).contains(piece);

    opinion.count("moves", basic.len());
    opinion.count("unions", closed(basic).len());
    opinion.count("closure", closure.len());
    opinion.count("in_chess", (&closure & &with_king).len());
    opinion.count("new", new.len());
    opinion.flag("each_is_needed", new.iter().all(is_needed));
    for (index, piece) in "R B N Q RN BN QN".split(' ').map(reach).enumerate() {
        for (part, name) in [("line", "R"), ("diagonal", "B"), ("leap", "N")] {
            opinion.flag(format!("pieces.{index}.{part}"), reach(name).is_subset(&piece));
        }
        opinion.flag(format!("pieces.{index}.in_chess"), chess.contains(&piece));
    }
    opinion.count("wide.total", wide.len());
    opinion.count("wide.in_chess", (&wide & &with_king).len());
    opinion.count("wide.others", (&(&wide - &with_king) - &closure).len());
    Ok(opinion)
}
