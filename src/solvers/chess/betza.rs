//! Betza notation, read as Fairy-Stockfish reads it. What that engine ignores is an error here.

use std::fmt;

use super::piece::{Gait, Piece, Ray, UNLIMITED};
use super::symmetry::Vector;

const MAX_LENGTH: usize = 100;

/// The nine orbits of length up to three, by letter.
pub const ATOMS: [(char, Vector); 9] = [
    ('W', Vector::new(1, 0)),
    ('F', Vector::new(1, 1)),
    ('D', Vector::new(2, 0)),
    ('N', Vector::new(2, 1)),
    ('A', Vector::new(2, 2)),
    ('H', Vector::new(3, 0)),
    ('C', Vector::new(3, 1)),
    ('Z', Vector::new(3, 2)),
    ('G', Vector::new(3, 3)),
];

#[derive(Debug, PartialEq, Eq)]
pub struct BetzaError {
    pub text: String,
    /// The position of the error, in characters from zero.
    pub at: usize,
    pub message: String,
}

impl fmt::Display for BetzaError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { text, at, message } = self;
        write!(f, "bad Betza notation at letter {}: {message}\n    {text}\n    {}^", at + 1, " ".repeat(*at))
    }
}

/// The vectors that a capital letter stands for, and whether it rides.
fn atom(letter: char) -> Option<(Vec<Vector>, bool)> {
    let (letters, rides) = match letter {
        'K' => ("WF".to_owned(), false),
        'Q' => ("WF".to_owned(), true),
        'R' => ("W".to_owned(), true),
        'B' => ("F".to_owned(), true),
        'L' => ("C".to_owned(), false),
        'J' => ("Z".to_owned(), false),
        other => (other.to_string(), false),
    };
    let vectors: Vec<Vector> =
        ATOMS.iter().filter(|(name, _)| letters.contains(*name)).map(|a| a.1).collect();
    (!vectors.is_empty()).then_some((vectors, rides))
}

/// One of an atom's eight images: a quadrant, and whether the long side of the leap is vertical.
#[derive(Clone, Copy)]
struct Octant {
    right: bool,
    forward: bool,
    steep: bool,
}

impl Octant {
    fn all() -> impl Iterator<Item = Octant> {
        (0..8).map(|bits| Octant { right: bits & 1 != 0, forward: bits & 2 != 0, steep: bits & 4 != 0 })
    }

    fn image(self, atom: Vector) -> Vector {
        let (x, y) = if self.steep { (atom.y, atom.x) } else { (atom.x, atom.y) };
        Vector::new(if self.right { x } else { -x }, if self.forward { y } else { -y })
    }

    fn faces(self, letter: char) -> bool {
        match letter {
            'f' => self.forward,
            'b' => !self.forward,
            'r' => self.right,
            'l' => !self.right,
            _ => true,
        }
    }

    /// Whether a pair of direction letters selects this octant. A single letter is passed twice; in a true
    /// pair, the second letter names the long side of the leap.
    fn is_selected_by(self, (first, second): (char, char)) -> bool {
        match (first, second) {
            ('f' | 'b' | 'r' | 'l', 'h') => self.faces(first),
            ('h', 'r' | 'l') => ((self.right == self.forward) == self.steep) == (second == 'r'),
            ('h', _) | (_, 'h') => false,
            ('v' | 's', _) if first != second => false,
            _ => self.steep == "fbv".contains(second) && self.faces(first) && self.faces(second),
        }
    }
}

fn forms_pair(first: char, second: char) -> bool {
    let (vertical, horizontal) = (|c| "fbvh".contains(c), |c| "rlsh".contains(c));
    first == second || (vertical(first) && horizontal(second)) || (horizontal(first) && vertical(second))
}

/// The lowercase letters before an atom.
#[derive(Default)]
struct Modifiers {
    directions: Vec<(usize, (char, char))>,
    moves: bool,
    captures: bool,
    lame: Option<usize>,
    hop_range: Option<u8>,
}

impl Modifiers {
    fn rays(&self, vectors: &[Vector], range: u8) -> Result<Vec<Ray>, (usize, String)> {
        let gait = match (self.lame, self.hop_range) {
            (Some(at), hop) if hop.is_some() || range > 1 => {
                return Err((at, "`n` applies only to a single leap, as in `nN`".into()));
            }
            (Some(_), _) => Gait::Lame,
            (None, Some(_)) => Gait::Hop,
            (None, None) => Gait::Ride,
        };
        // On a straight atom a pair is two directions: `fsW` goes forward or sideways.
        let is_straight = matches!(vectors, [Vector { y: 0, .. }]);
        let selects = |octant: Octant, (first, second): (char, char)| {
            if is_straight {
                octant.is_selected_by((first, first)) || octant.is_selected_by((second, second))
            } else {
                octant.is_selected_by((first, second))
            }
        };
        if let Some((at, _)) =
            self.directions.iter().find(|(_, pair)| !Octant::all().any(|o| selects(o, *pair)))
        {
            return Err((*at, "these letters select no direction; try `fs`, `lf`, `fh` or `hr`".into()));
        }
        let wanted =
            |o: &Octant| self.directions.is_empty() || self.directions.iter().any(|d| selects(*o, d.1));
        let mut steps: Vec<Vector> = Octant::all()
            .filter(wanted)
            .flat_map(|octant| vectors.iter().map(move |&v| octant.image(v)))
            .collect();
        steps.sort();
        steps.dedup();
        let (moves, captures) = (self.moves || !self.captures, self.captures || !self.moves);
        Ok(steps.into_iter().map(|step| Ray { step, range, gait, moves, captures }).collect())
    }
}

pub fn parse(text: &str) -> Result<Piece, BetzaError> {
    let letters: Vec<char> = text.chars().take(MAX_LENGTH + 1).collect();
    read(&letters).map_err(|(at, message)| BetzaError { text: letters.iter().collect(), at, message })
}

fn read(letters: &[char]) -> Result<Piece, (usize, String)> {
    if letters.len() > MAX_LENGTH {
        return Err((MAX_LENGTH, format!("the limit is {MAX_LENGTH} letters")));
    }
    let mut rays = Vec::new();
    let mut modifiers = Modifiers::default();
    let mut rest = letters.iter().copied().enumerate().peekable();
    let mut ends_in_atom = false;
    while let Some((at, letter)) = rest.next() {
        ends_in_atom = false;
        match letter {
            'm' => modifiers.moves = true,
            'c' => modifiers.captures = true,
            'n' => modifiers.lame = Some(at),
            'p' => modifiers.hop_range = modifiers.hop_range.or(Some(UNLIMITED)),
            'g' => modifiers.hop_range = Some(1),
            'f' | 'b' | 'l' | 'r' | 's' | 'v' | 'h' => {
                let second =
                    rest.next_if(|&(_, next)| forms_pair(letter, next)).map_or(letter, |(_, next)| next);
                modifiers.directions.push((at, (letter, second)));
            }
            '0'..='9' => {
                return Err((at, "a range is one digit straight after a single atom, as in `R2`".into()));
            }
            _ => {
                let (vectors, rides) = atom(letter).ok_or_else(|| {
                    let message = format!(
                        "`{letter}` is not an atom (W F D N A H C Z G K R B Q) \
                         or a modifier (f b l r s v h m c n p g)"
                    );
                    (at, message)
                })?;
                let suffix = rest.next_if(|&(_, next)| next == letter || next.is_ascii_digit());
                let range = match (suffix.map(|(_, next)| next), modifiers.hop_range) {
                    (Some(digit @ '1'..='9'), _) => digit as u8 - b'0',
                    (Some('0'), _) => UNLIMITED,
                    (_, Some(hop_range)) => hop_range,
                    (doubled, None) if doubled.is_some() || rides => UNLIMITED,
                    _ => 1,
                };
                rays.extend(std::mem::take(&mut modifiers).rays(&vectors, range)?);
                ends_in_atom = true;
            }
        }
    }
    if !ends_in_atom {
        return Err((
            letters.len().saturating_sub(1),
            "an atom, a capital such as `N`, must come last".into(),
        ));
    }
    Ok(Piece { rays })
}
