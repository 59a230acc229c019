//! The Tower of Hanoi. Pegs count from 0, discs from 1, the smallest; the tower goes from peg 0 to the last.

use std::collections::VecDeque;

use num_bigint::BigUint;

use crate::solvers::BadInput;

pub const MAX_DISCS: usize = 10_000;
pub const MAX_PEGS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub disc: usize,
    pub from: usize,
    pub to: usize,
}

pub fn parse_discs(text: &str) -> Result<usize, BadInput> {
    let discs = text.trim().parse().ok().filter(|&discs| discs <= MAX_DISCS);
    discs.ok_or_else(|| {
        BadInput(format!("the number of discs is a whole number from 0 to {MAX_DISCS}, not `{text}`"))
    })
}

pub fn parse_pegs(text: &str) -> Result<usize, BadInput> {
    let pegs = text.trim().parse().ok().filter(|pegs| (3..=MAX_PEGS).contains(pegs));
    pegs.ok_or_else(|| {
        BadInput(format!("the number of pegs is a whole number from 3 to {MAX_PEGS}, not `{text}`"))
    })
}

pub fn peg_letter(peg: usize) -> char {
    char::from(b'A' + peg as u8)
}

/// The length of the Frame–Stewart solution, which with three pegs is 2^n − 1.
pub fn count(discs: usize, pegs: usize) -> BigUint {
    // Discs join in batches: C(t + pegs − 3, t) of them cost 2^t moves each.
    let (mut total, mut left, mut batch) = (BigUint::ZERO, discs, 1);
    let mut t = 0;
    while left > 0 {
        let taken = left.min(batch);
        total += BigUint::from(taken) << t;
        left -= taken;
        t += 1;
        batch = batch * (t + pegs - 3) / t;
    }
    total
}

/// Whether `count` is proved to be the fewest: with three pegs, with four (Bousch, 2014), or when there are
/// more pegs than discs, as then each disc but the largest moves just twice.
pub fn is_proved(discs: usize, pegs: usize) -> bool {
    pegs <= 4 || discs < pegs
}

/// Each disc circles the pegs in a direction of its own, opposite to its neighbours'.
fn stride(discs: usize, disc: usize) -> usize {
    if (discs - disc).is_multiple_of(2) { 2 } else { 1 }
}

/// The shortest solution on three pegs, one move at a time.
pub fn moves(discs: usize) -> impl Iterator<Item = Move> {
    (1u128..).map_while(move |number| {
        let disc = number.trailing_zeros() as usize + 1;
        (disc <= discs).then(|| {
            let from = (number >> disc) as usize % 3 * stride(discs, disc) % 3;
            Move { disc, from, to: (from + stride(discs, disc)) % 3 }
        })
    })
}

/// The peg of each disc, smallest first, after some moves of the shortest solution; `None` past its end.
pub fn position_after(discs: usize, done: &BigUint) -> Option<Vec<usize>> {
    if done.bits() > discs as u64 {
        return None;
    }
    let (mut from, mut spare, mut to) = (0, 1, 2);
    let mut pegs = vec![0; discs];
    for disc in (0..discs).rev() {
        if done.bit(disc as u64) {
            pegs[disc] = to;
            std::mem::swap(&mut from, &mut spare);
        } else {
            pegs[disc] = from;
            std::mem::swap(&mut to, &mut spare);
        }
    }
    Some(pegs)
}

/// The discs on each of three pegs, bottom first.
pub fn stacks(position: &[usize]) -> [Vec<usize>; 3] {
    std::array::from_fn(|peg| (1..=position.len()).rev().filter(|disc| position[disc - 1] == peg).collect())
}

/// All positions of a small puzzle, each numbered by writing its discs' pegs as digits.
pub struct Graph {
    pub discs: usize,
    pub pegs: usize,
}

impl Graph {
    pub fn size(&self) -> usize {
        self.pegs.pow(self.discs as u32)
    }

    pub fn position(&self, number: usize) -> Vec<usize> {
        (0..self.discs as u32).map(|disc| number / self.pegs.pow(disc) % self.pegs).collect()
    }

    pub fn neighbours(&self, number: usize) -> Vec<usize> {
        let position = self.position(number);
        let tops: Vec<Option<usize>> =
            (0..self.pegs).map(|peg| position.iter().position(|&p| p == peg)).collect();
        let mut found = Vec::new();
        for (from, disc) in tops.iter().enumerate().filter_map(|(peg, top)| Some((peg, (*top)?))) {
            let place = self.pegs.pow(disc as u32);
            let allowed = (0..self.pegs).filter(|&to| tops[to].is_none_or(|top| top > disc));
            found.extend(allowed.map(|to| number - from * place + to * place));
        }
        found
    }

    /// The second proof: a breadth-first search. Returns the next position on the way from each to the goal.
    pub fn search(&self) -> Vec<Option<usize>> {
        let goal = self.size() - 1;
        let mut towards_goal = vec![None; self.size()];
        let mut queue = VecDeque::from([goal]);
        while let Some(number) = queue.pop_front() {
            for next in self.neighbours(number) {
                if next != goal && towards_goal[next].is_none() {
                    towards_goal[next] = Some(number);
                    queue.push_back(next);
                }
            }
        }
        towards_goal
    }

    /// The positions of a shortest solution.
    pub fn shortest_path(&self) -> Vec<usize> {
        let towards_goal = self.search();
        std::iter::successors(Some(0), |&number| towards_goal[number]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_match_oeis_a007664_and_a007665() {
        let four: [u32; 16] = [0, 1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 129];
        let five: [u32; 16] = [1, 3, 5, 7, 11, 15, 19, 23, 27, 31, 39, 47, 55, 63, 71, 79];
        for n in 0..16 {
            assert_eq!(count(n, 4), four[n].into());
            assert_eq!(count(n + 1, 5), five[n].into());
        }
        assert_eq!(count(64, 3), u64::MAX.into());
        assert_eq!(count(MAX_DISCS, 3) + 1u32, BigUint::from(2u32).pow(MAX_DISCS as u32));
        assert_eq!(count(MAX_DISCS, MAX_PEGS), (2 * MAX_DISCS + 1).into());
    }

    #[test]
    fn the_search_finds_the_same_counts() {
        for (pegs, most) in [(3, 8), (4, 6), (5, 5), (6, 5)] {
            for discs in 0..=most {
                assert_eq!(count(discs, pegs), (Graph { discs, pegs }.shortest_path().len() - 1).into());
            }
        }
    }

    #[test]
    fn moves_and_positions_follow_the_searched_path() {
        for discs in 0..=7 {
            let graph = Graph { discs, pegs: 3 };
            let path = graph.shortest_path();
            let mut position = vec![0; discs];
            assert_eq!(moves(discs).count(), path.len() - 1);
            for (done, step) in (1usize..).zip(moves(discs)) {
                assert_eq!(position[step.disc - 1], step.from);
                position[step.disc - 1] = step.to;
                assert_eq!(position, graph.position(path[done]));
                assert_eq!(position_after(discs, &done.into()).unwrap(), position);
            }
            assert_eq!(position_after(discs, &path.len().into()), None);
        }
    }
}
