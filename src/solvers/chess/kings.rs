//! What the ending solver knows of a board before it knows the piece.
//!
//! By symmetry the white king stays in the triangle a1–d1–d4. Each of its squares there is a lane.

use super::bits::{Bits, Lanes};
use super::board::{Board, Square};
use super::symmetry::Symmetry;

/// A reflection of the board, as it acts on a row of sets: one for each square of the piece.
struct Mirror<B> {
    images: Vec<usize>,
    /// The squares on the mirror.
    fixed: B,
    /// For each distance, the squares that change places with those that many bits above them.
    swaps: Vec<(usize, B)>,
}

impl<B: Bits> Mirror<B> {
    fn new(board: Board, reflection: Symmetry) -> Self {
        let images: Vec<usize> =
            board.squares().map(|square| board.index(board.image(reflection, square))).collect();
        let moved_by =
            |distance: usize| B::of((0..images.len()).filter(|&square| images[square] == square + distance));
        let swaps = (1..images.len()).map(|distance| (distance, moved_by(distance)));
        Mirror { fixed: moved_by(0), swaps: swaps.filter(|swap| swap.1 != B::EMPTY).collect(), images }
    }

    #[inline(always)]
    fn reflect(&self, row: &[B], reflected: &mut [B], scratch: &mut [B]) {
        scratch.iter_mut().zip(row).for_each(|(image, &set)| *image = set & self.fixed);
        for &(distance, lower) in &self.swaps {
            for (image, &set) in scratch.iter_mut().zip(row) {
                *image = *image | (set & lower) << distance | set >> distance & lower;
            }
        }
        reflected.iter_mut().zip(&self.images).for_each(|(set, &square)| *set = scratch[square]);
    }
}

pub struct Kings<B, const N: usize> {
    pub board: Board,
    /// The white king's square in each lane.
    pub homes: Vec<Square>,
    /// How many squares of the whole board each lane stands for.
    pub weights: [u32; N],
    /// For each square of the piece, where the black king may stand.
    pub apart: Vec<Lanes<B, N>>,
    /// Where the black king may go, as far as the white king is concerned.
    pub unguarded: Lanes<B, N>,
    /// For each square, the lanes whose king is not on it: all bits or none.
    pub vacant: Vec<Lanes<B, N>>,
    /// The squares that the white king can step to outside the triangle, each as the mirror image of a lane
    /// or of an earlier one of these.
    outside: Vec<(usize, Mirror<B>)>,
    /// For each lane, where the king can step: lanes first, then the entries of `outside`.
    steps: Vec<Vec<usize>>,
    not_first_file: B,
    not_last_file: B,
}

pub fn triangle(board: Board) -> Vec<Square> {
    board.squares().filter(|square| square.rank <= square.file && 2 * square.file < board.side()).collect()
}

/// The lane of a white king's square, and a symmetry that takes the square to that lane's home.
pub fn fold(board: Board, homes: &[Square], king: Square) -> (usize, Symmetry) {
    let lane_under = |symmetry| homes.iter().position(|&home| home == board.image(symmetry, king));
    Symmetry::ALL
        .into_iter()
        .find_map(|symmetry| Some((lane_under(symmetry)?, symmetry)))
        .expect("every square has an image in the triangle")
}

impl<B: Bits, const N: usize> Kings<B, N> {
    pub fn new(board: Board) -> Self {
        let homes = triangle(board);
        let set = |keep: &dyn Fn(Square) -> bool| {
            B::of(board.squares().filter(|&s| keep(s)).map(|s| board.index(s)))
        };
        let lanes = |of: &dyn Fn(Square) -> B| {
            Lanes(std::array::from_fn(|l| homes.get(l).map_or(B::EMPTY, |&h| of(h))))
        };
        let unguarded = lanes(&|home| set(&|square| !square.touches(home)));
        let vacant: Vec<_> = board
            .squares()
            .map(|square| lanes(&|home| if home == square { B::EMPTY } else { !B::EMPTY }))
            .collect();
        let apart =
            (0..board.area()).map(|at| (unguarded & vacant[at]).without(Lanes::all(B::only(at)))).collect();

        let mut weights = [0; N];
        board.squares().for_each(|square| weights[fold(board, &homes, square).0] += 1);
        let (mut reached, mut outside) = (homes.clone(), Vec::new());
        let reflections = Symmetry::ALL.into_iter().filter(|symmetry| !symmetry.is_turn());
        let mut source = 0;
        while let Some(&known) = reached.get(source) {
            for reflection in reflections.clone() {
                let square = board.image(reflection, known);
                if !reached.contains(&square) && homes.iter().any(|home| home.touches(square)) {
                    reached.push(square);
                    outside.push((source, Mirror::new(board, reflection)));
                }
            }
            source += 1;
        }
        let steps_from = |&home: &Square| {
            (0..reached.len()).filter(|&to| reached[to] != home && reached[to].touches(home)).collect()
        };
        Kings {
            board,
            weights,
            apart,
            unguarded,
            vacant,
            outside,
            steps: homes.iter().map(steps_from).collect(),
            not_first_file: set(&|square| square.file > 0),
            not_last_file: set(&|square| square.file < board.side() - 1),
            homes,
        }
    }

    /// The squares from which a king steps into a set. Bits off the board may be set too.
    #[inline(always)]
    pub fn around(&self, sets: Lanes<B, N>) -> Lanes<B, N> {
        let side = self.board.side() as usize;
        sets.map(|set| {
            let beside = (set & self.not_last_file) << 1 | (set & self.not_first_file) >> 1;
            let row = beside | set;
            beside | row << side | row >> side
        })
    }

    /// Space for `step_into` to work in.
    pub fn scratch(&self) -> Vec<B> {
        vec![B::EMPTY; (self.homes.len() + self.outside.len() + 1) * self.board.area()]
    }

    /// Sets `from` to the positions in which a step of the white king leads into `targets`.
    #[inline(always)]
    pub fn step_into(&self, targets: &[Lanes<B, N>], from: &mut [Lanes<B, N>], scratch: &mut [B]) {
        // Here the work is laid out a row for each king square, so that a step is the union of whole rows.
        let area = self.board.area();
        let (union, rows) = scratch.split_at_mut(area);
        for (lane, row) in rows.chunks_exact_mut(area).take(self.homes.len()).enumerate() {
            row.iter_mut().zip(targets).for_each(|(set, lanes)| *set = lanes.0[lane]);
        }
        for ((source, mirror), row) in self.outside.iter().zip(self.homes.len()..) {
            let (earlier, later) = rows.split_at_mut(row * area);
            mirror.reflect(&earlier[source * area..][..area], &mut later[..area], union);
        }
        for (lane, steps) in self.steps.iter().enumerate() {
            union.fill(B::EMPTY);
            for step in steps {
                union.iter_mut().zip(&rows[step * area..][..area]).for_each(|(all, &set)| *all = *all | set);
            }
            from.iter_mut().zip(&*union).for_each(|(lanes, &set)| lanes.0[lane] = set);
        }
    }
}
