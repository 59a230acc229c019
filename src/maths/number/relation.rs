//! The relations that can stand between two values.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

impl Relation {
    pub fn is_equality(self) -> bool {
        matches!(self, Relation::Equal | Relation::Congruent)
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
