//! Nim, by Bouton's rule and by searching the game tree.

use std::collections::HashMap;

use crate::solvers::BadInput;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Play {
    /// Whoever takes the last match wins.
    Normal,
    /// Whoever takes the last match loses.
    Misere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The heap's index, counted from zero.
    pub heap: usize,
    pub take: u64,
}

pub fn parse_heap(text: &str) -> Result<u64, BadInput> {
    text.trim().parse().map_err(|_| {
        BadInput(format!("a heap is a whole number from 0 to {} (2^64 − 1), not `{text}`", u64::MAX))
    })
}

pub fn nim_sum(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, heap| sum ^ heap)
}

/// How many ones each binary column holds, the highest column first.
pub fn column_counts(heaps: &[u64]) -> Vec<usize> {
    let columns = heaps.iter().map(|heap| u64::BITS - heap.leading_zeros()).max().unwrap_or(0).max(1);
    (0..columns).rev().map(|bit| heaps.iter().filter(|&&heap| heap >> bit & 1 == 1).count()).collect()
}

/// Whether the player to move wins. With no matches left, that player has won the misère game.
pub fn is_winning(heaps: &[u64], play: Play) -> bool {
    let only_singles = heaps.iter().all(|&heap| heap <= 1);
    (nim_sum(heaps) != 0) != (play == Play::Misere && only_singles)
}

pub fn winning_moves(heaps: &[u64], play: Play) -> Vec<Move> {
    let sum = nim_sum(heaps);
    let large = heaps.iter().filter(|&&heap| heap > 1).count();
    let winning_move = |(heap, &size): (usize, &u64)| {
        let others_are_singles = large == usize::from(size > 1);
        let leave = sum ^ size ^ u64::from(play == Play::Misere && others_are_singles);
        (leave < size).then(|| Move { heap, take: size - leave })
    };
    heaps.iter().enumerate().filter_map(winning_move).collect()
}

/// The move that turns one position into the next, or why there is none.
pub fn move_between(before: &[u64], after: &[u64]) -> Result<Move, &'static str> {
    if before.len() != after.len() {
        return Err("the number of rows changes; write an emptied row as 0");
    }
    let mut changed = (0..before.len()).filter(|&heap| before[heap] != after[heap]);
    match (changed.next(), changed.next()) {
        (None, _) => Err("it takes nothing"),
        (_, Some(_)) => Err("it changes more than one row"),
        (Some(heap), None) if after[heap] > before[heap] => Err("it adds matches"),
        (Some(heap), None) => Ok(Move { heap, take: before[heap] - after[heap] }),
    }
}

/// The second proof: tries every move, and knows nothing of binary.
pub struct Search {
    play: Play,
    known: HashMap<Vec<u64>, bool>,
}

impl Search {
    pub fn new(play: Play) -> Search {
        Search { play, known: HashMap::new() }
    }

    pub fn is_winning(&mut self, heaps: &[u64]) -> bool {
        let mut key: Vec<u64> = heaps.iter().copied().filter(|&heap| heap > 0).collect();
        key.sort_unstable();
        if key.is_empty() {
            return self.play == Play::Misere;
        }
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let winning = !self.winning_moves(&key).is_empty();
        self.known.insert(key, winning);
        winning
    }

    pub fn winning_moves(&mut self, heaps: &[u64]) -> Vec<Move> {
        let moves = heaps
            .iter()
            .enumerate()
            .flat_map(|(heap, &size)| (1..=size).map(move |take| Move { heap, take }));
        moves
            .filter(|&Move { heap, take }| {
                let mut after = heaps.to_vec();
                after[heap] -= take;
                !self.is_winning(&after)
            })
            .collect()
    }

    pub fn agrees_on(&mut self, heaps: &[u64]) -> bool {
        self.is_winning(heaps) == is_winning(heaps, self.play)
            && self.winning_moves(heaps) == winning_moves(heaps, self.play)
    }
}

/// Lists every position of `rows` rows with at most `most` matches in each.
pub fn positions(rows: u32, most: u64) -> impl Iterator<Item = Vec<u64>> {
    let base = most + 1;
    (0..base.pow(rows)).map(move |code| (0..rows).map(|row| code / base.pow(row) % base).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rule_agrees_with_the_search_on_four_rows_of_up_to_seven() {
        for play in [Play::Normal, Play::Misere] {
            let mut search = Search::new(play);
            for heaps in (0..=4).flat_map(|rows| positions(rows, 7)) {
                assert!(search.agrees_on(&heaps), "{heaps:?} {play:?}");
            }
        }
    }

    #[test]
    fn losing_positions_match_oeis_a236305() {
        let expected = [1, 4, 7, 16, 19, 28, 43, 64, 67, 76, 91, 112, 139, 172, 211, 256];
        let mut search = Search::new(Play::Normal);
        for (most, count) in (0..).zip(expected) {
            assert_eq!(positions(3, most).filter(|heaps| !is_winning(heaps, Play::Normal)).count(), count);
            assert_eq!(positions(3, most).filter(|heaps| !search.is_winning(heaps)).count(), count);
        }
    }

    #[test]
    fn the_largest_heaps_do_not_overflow() {
        assert_eq!(winning_moves(&[u64::MAX, 1], Play::Misere), [Move { heap: 0, take: u64::MAX }]);
        assert_eq!(column_counts(&[u64::MAX]), [1; 64]);
        assert_eq!(column_counts(&[3, 5, 7]), [2, 2, 3]);
    }

    #[test]
    fn illegal_moves_are_refused() {
        for after in [&[3, 5][..], &[2, 4], &[4, 5], &[3]] {
            assert!(move_between(&[3, 5], after).is_err());
        }
        assert_eq!(move_between(&[3, 5], &[3, 1]), Ok(Move { heap: 1, take: 4 }));
    }
}
