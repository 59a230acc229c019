//! The relations that can stand between two values.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Equal,
    Approximate,
    Congruent,
    Incongruent,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Divides,
    DoesNotDivide,
    In,
    NotIn,
    /// `⊂` and `⊆`, which books use alike.
    Subset,
}

impl Relation {
    pub fn is_equality(self) -> bool {
        matches!(self, Relation::Equal | Relation::Congruent)
    }

    /// Whether two values that are in some order are in this relation. It is `None` if their order does not tell.
    pub fn admits(self, order: Ordering) -> Option<bool> {
        Some(match self {
            Relation::Equal | Relation::Approximate => order.is_eq(),
            Relation::Unequal => order.is_ne(),
            Relation::Less => order.is_lt(),
            Relation::AtMost => order.is_le(),
            Relation::Greater => order.is_gt(),
            Relation::AtLeast => order.is_ge(),
            _ => return None,
        })
    }

    /// What `a self b next c` says of a and c.
    pub fn followed_by(self, next: Relation) -> Option<Relation> {
        use Relation::{Approximate, AtLeast, AtMost, Congruent, Equal, Greater, Less};
        match (self, next) {
            (Equal, other) | (other, Equal) => Some(other),
            (Less, AtMost) | (AtMost, Less) => Some(Less),
            (Greater, AtLeast) | (AtLeast, Greater) => Some(Greater),
            (Less | AtMost | Greater | AtLeast | Approximate | Congruent, _) if self == next => Some(self),
            _ => None,
        }
    }
}
