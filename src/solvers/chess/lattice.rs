//! Pieces ordered by "can do all that the other does", and their unions.

use std::collections::BTreeSet;

/// How far a piece goes on the line and on the diagonal (not at all, a step, a slide), and whether it leaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Blend(pub [u8; 3]);

impl Blend {
    pub const ROOK: Blend = Blend([2, 0, 0]);
    pub const BISHOP: Blend = Blend([0, 2, 0]);
    pub const KNIGHT: Blend = Blend([0, 0, 1]);
    pub const QUEEN: Blend = Blend([2, 2, 0]);
    pub const KING: Blend = Blend([1, 1, 0]);
    /// The pieces of chess that slide or leap.
    pub const CHESS: [Blend; 4] = [Self::ROOK, Self::BISHOP, Self::KNIGHT, Self::QUEEN];

    pub fn union(self, other: Blend) -> Blend {
        Blend(std::array::from_fn(|part| self.0[part].max(other.0[part])))
    }

    pub fn includes(self, other: Blend) -> bool {
        self.union(other) == self
    }

    pub fn betza(self) -> String {
        const SLIDES: [[&str; 3]; 3] = [["", "F", "B"], ["W", "K", "BW"], ["R", "RF", "Q"]];
        let [line, diagonal, leap] = self.0.map(usize::from);
        format!("{}{}", SLIDES[line][diagonal], ["", "N"][leap])
    }
}

/// The smallest set that holds the given pieces and the union of any two of its members.
pub fn closure(pieces: &[Blend]) -> BTreeSet<Blend> {
    let mut closed = BTreeSet::new();
    for &piece in pieces {
        let unions: Vec<Blend> = closed.iter().map(|&other| piece.union(other)).collect();
        closed.extend(unions);
        closed.insert(piece);
    }
    closed
}

/// Lists every blend that moves at all. Blends with single steps are included only if `with_steps` is set.
pub fn blends(with_steps: bool) -> Vec<Blend> {
    let levels: &[u8] = if with_steps { &[0, 1, 2] } else { &[0, 2] };
    let mut all = Vec::new();
    for leap in [0, 1] {
        for &diagonal in levels {
            all.extend(levels.iter().map(|&line| Blend([line, diagonal, leap])));
        }
    }
    all.split_off(1)
}

/// The pairs (lower, upper) with nothing between them: the edges of the diagram.
pub fn covers(pieces: &[Blend]) -> Vec<(Blend, Blend)> {
    let below = |lower: Blend, upper: Blend| lower != upper && upper.includes(lower);
    let pairs = pieces.iter().flat_map(|&lower| pieces.iter().map(move |&upper| (lower, upper)));
    pairs
        .filter(|&(lower, upper)| {
            below(lower, upper) && !pieces.iter().any(|&m| below(lower, m) && below(m, upper))
        })
        .collect()
}
