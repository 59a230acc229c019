use std::sync::Arc;

use rayon::prelude::*;

use super::arguments::{Argument, Arguments};
use crate::facts::Fact;
use crate::facts::library::{Library, Question};
use crate::maths::number::exact::whole;

fn ask_for_one_of_each(library: &Library) {
    let names = "chess.board chess.symmetries chess.orbits chess.lattice chess.vector.m2_1 \
        chess.vector.0_0 chess.count.3 chess.count.7 chess.count.10 chess.piece.R_5 chess.piece.QN_3 \
        chess.piece.N_4 chess.piece.WD_6 chess.piece.G_3 chess.piece.B2N_5 chess.piece.pR nim.normal.3_5_7 \
        nim.misere.1_1 nim.misere.0 nim.normal.1492_18446744073709551615 nim.table.5 hanoi.discs.0 \
        hanoi.discs.5 hanoi.discs.64 hanoi.discs.5_4 hanoi.discs.64_4 hanoi.discs.30_12 hanoi.discs.9000_5 \
        hanoi.solution.4";
    for name in names.split_whitespace() {
        library.get(name).unwrap();
    }
    let game = super::nim::SUBJECT.functions.iter().find(|function| function.name == "nim_game").unwrap();
    for misere in [false, true] {
        let positions = ["1-2-4", "1-2-3", "1-1-3", "1-1-0"].map(|position| Argument::Text(position.into()));
        let given = [("positions", Argument::List(positions.into())), ("misere", Argument::Flag(misere))];
        let named = given.map(|(name, value)| (name.to_owned(), value)).into();
        (game.run)(library, &Arguments { named, typesetter: Default::default() }).unwrap();
    }
}

/// Checks that each second proof objects when a fact that it covers is altered or removed. Returns how many
/// facts were tried.
fn change_each_fact(library: &Library, question: &Question) -> usize {
    let facts = library.answer(question).unwrap().facts();
    let mut confirmed = Vec::new();
    for proof in (question.topic.second_proofs)(&question.argument) {
        let opinion = (proof.run)(library, &question.argument).unwrap();
        let compare = |facts: &[Arc<Fact>]| proof.compare(&opinion, &question.name, facts);
        for name in compare(&facts).unwrap_or_else(|why| panic!("{}: {}", question.name, why.message)) {
            let index = facts.iter().position(|fact| fact.name == name).unwrap();
            let mut changed = facts.clone();
            let fact = changed.remove(index);
            assert!(compare(&changed).is_err(), "{name} can go missing");
            changed.push(Fact::number(
                name.clone(),
                String::new(),
                &fact.value + whole(1),
                fact.origin.clone(),
            ));
            assert!(compare(&changed).is_err(), "{name} can be wrong");
            confirmed.push(name);
        }
    }
    for fact in &facts {
        assert_eq!(fact.second_proof().is_some(), confirmed.contains(&fact.name), "{}", fact.name);
    }
    confirmed.len()
}

#[test]
fn a_fact_shows_a_second_proof_only_if_that_proof_objects_when_it_changes() {
    let library = super::library(super::ALL);
    ask_for_one_of_each(&library);
    let changed: usize =
        library.answered().par_iter().map(|question| change_each_fact(&library, question)).sum();
    assert!(changed > 500, "{changed}");
    for unproved in ["chess.piece.pR.diameter", "hanoi.discs.9000_5.moves", "hanoi.discs.64_4.proved"] {
        assert_eq!(library.get(unproved).unwrap().facts()[0].second_proof(), None);
    }
}

#[test]
#[ignore = "it solves the census, which needs `--release`"]
fn the_second_census_objects_when_a_fact_of_the_first_changes() {
    let library = super::library(super::ALL);
    library.get("chess.census").unwrap();
    let changed: usize = library.answered().iter().map(|question| change_each_fact(&library, question)).sum();
    assert!(changed > 40, "{changed}");
}
