//! For any point of an argument's interval, the true result lies in the result's interval.
//!
//! The true results come from exact fractions and from series, so they owe nothing to dashu.

use fastrand::Rng;
use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::Real;
use crate::maths::number::exact::{Rational, whole};

/// A series is summed in fractions over 2 to this power, which are much finer than a `Real`.
const SERIES_BITS: usize = 640;
/// A series is off by less than 2 to minus this power. With an argument up to 16, it has under 2^11 terms,
/// each cut by less than one unit, and no cut grows more than e^16 times. The remainder after the first term
/// that is cut to zero is smaller still, as each later term is at most half the one before.
const TRUSTED_BITS: usize = 580;

fn ratio(numerator: i64, denominator: i64) -> Rational {
    whole(numerator) / whole(denominator)
}

fn half_to(power: usize) -> Rational {
    Rational::new(1.into(), BigInt::from(1) << power)
}

/// Sums a series whose term `n` is the one before it times `factor` and times the fraction `step(n)`.
fn series(first: &Rational, factor: &Rational, step: impl Fn(i64) -> (i64, i64)) -> Rational {
    let in_units = |value: &Rational| (value.numer() << SERIES_BITS) / value.denom();
    let (mut term, factor) = (in_units(first), in_units(factor));
    let (mut sum, mut n) = (BigInt::zero(), 0);
    while !term.is_zero() {
        sum += &term;
        n += 1;
        let (above, below) = step(n);
        term = term * &factor * above / (BigInt::from(below) << SERIES_BITS);
    }
    Rational::new(sum, BigInt::from(1) << SERIES_BITS)
}

fn exp(x: &Rational) -> Rational {
    series(&whole(1), x, |n| (1, n))
}

fn sin(x: &Rational) -> Rational {
    series(x, &-(x * x), |n| (1, 2 * n * (2 * n + 1)))
}

fn cos(x: &Rational) -> Rational {
    series(&whole(1), &-(x * x), |n| (1, 2 * n * (2 * n - 1)))
}

/// Uses Euler's series up to 1, and atan x = π/2 − atan(1/x) past it.
fn atan(x: &Rational) -> Rational {
    if x.abs() > whole(1) {
        return atan(&x.signum()) * whole(2) - atan(&x.recip());
    }
    let first = x / (x * x + whole(1));
    series(&first, &(x * &first), |n| (2 * n, 2 * n + 1))
}

/// Takes out a power of two, and then uses ln x = 2 artanh((x − 1)/(x + 1)).
fn ln(x: &Rational) -> Rational {
    let near_one = |x: Rational| {
        let z = (&x - whole(1)) / (&x + whole(1));
        series(&z, &(&z * &z), |n| (2 * n - 1, 2 * n + 1)) * whole(2)
    };
    let power = x.numer().bits() as i32 - x.denom().bits() as i32;
    near_one(x / whole(2).pow(power)) + near_one(whole(2)) * whole(power)
}

/// A `Real`, with the two ends of the interval that it was asked to hold and a point between them.
struct Sample {
    real: Real,
    points: Vec<Rational>,
}

impl Sample {
    fn new(middle: &Rational, radius: &Rational, random: &mut Rng) -> Sample {
        let mut points = [-8, random.i64(-7..8), 8].map(|at| middle + radius * ratio(at, 8)).to_vec();
        points.dedup();
        Sample { real: Real::within(middle, radius), points }
    }
}

/// Gives intervals inside (−16, 16): first those at the edges of the operations' cases, then random ones.
fn samples(seed: u64) -> Vec<Sample> {
    let mut random = Rng::with_seed(seed);
    let mut intervals = vec![
        (whole(0), whole(0)),
        (whole(0), ratio(1, 3)),
        (whole(0), ratio(1, 7)),
        (whole(0), whole(1)),
        (whole(1), whole(0)),
        (whole(1), half_to(300)),
        (whole(1) + half_to(200), whole(0)),
        (ratio(355, 113), whole(0)),
        (ratio(355, 226), ratio(1, 1000)),
        (whole(7), whole(1)),
        (whole(-7), whole(1)),
        (half_to(410), whole(0)),
        (-half_to(410), half_to(412)),
    ];
    // A sign is known only while the radius is under half the middle.
    for middle in [ratio(5, 3), ratio(-5, 3), half_to(40)] {
        for share in [ratio(499, 1000), ratio(1, 2), whole(1), whole(3)] {
            intervals.push((middle.clone(), middle.abs() * share));
        }
    }
    for _ in 0..20 {
        let scale = half_to(random.choice([0, 0, 3, 60]).unwrap());
        let middle = ratio(random.i64(-700..700), random.i64(100..200)) * scale;
        let share = ratio(random.i64(0..100), 99) * half_to(random.choice([0, 1, 20, 398]).unwrap());
        intervals.push((middle.clone(), middle.abs() * share));
    }
    intervals.iter().map(|(middle, radius)| Sample::new(middle, radius, &mut random)).collect()
}

fn ends(real: &Real) -> (Rational, Rational) {
    (real.middle() - real.radius(), real.middle() + real.radius())
}

fn holds(real: &Real, truth: &Rational) -> bool {
    let (low, high) = ends(real);
    low <= *truth && *truth <= high
}

/// Compares a function with its series on every sample that it accepts, which must be at least `least`.
fn assert_bounds<E>(function: fn(&Real) -> Result<Real, E>, truth: fn(&Rational) -> Rational, least: usize) {
    let mut accepted = 0;
    for Sample { real, points } in samples(1) {
        let Ok(result) = function(&real) else { continue };
        accepted += 1;
        let allowed = result.radius() + half_to(TRUSTED_BITS);
        for x in points {
            assert!((truth(&x) - result.middle()).abs() <= allowed, "at {x}, in {real:?}");
        }
    }
    assert!(accepted >= least, "only {accepted} samples were accepted");
}

#[test]
fn an_interval_holds_all_that_it_was_asked_to() {
    for Sample { real, points } in samples(2) {
        assert!(points.iter().all(|x| holds(&real, x)), "{real:?}");
    }
}

#[test]
fn sums_and_products_are_within_their_bounds() {
    let (left, mut right) = (samples(3), samples(4));
    for shift in [0, 1, 11] {
        right.rotate_left(shift);
        for (a, b) in left.iter().zip(&right) {
            let (sum, product) = (a.real.add(&b.real).unwrap(), a.real.multiply(&b.real).unwrap());
            for x in &a.points {
                for y in &b.points {
                    assert!(holds(&sum, &(x + y)), "{x} + {y}");
                    assert!(holds(&product, &(x * y)), "{x} · {y}");
                }
            }
        }
    }
}

#[test]
fn a_reciprocal_is_within_its_bound() {
    assert_bounds(Real::reciprocal, Rational::recip, 20);
}

#[test]
fn a_square_root_is_within_its_bound() {
    for Sample { real, points } in samples(5) {
        let Ok(root) = real.sqrt() else {
            assert!(points.iter().all(Signed::is_negative), "{real:?} was refused");
            continue;
        };
        let (low, high) = ends(&root);
        let low = low.max(whole(0));
        for x in points.iter().filter(|x| !x.is_negative()) {
            assert!(!high.is_negative() && &low * &low <= *x && *x <= &high * &high, "at {x}, in {real:?}");
        }
    }
}

#[test]
fn an_exponential_is_within_its_bound() {
    assert_bounds(Real::exp, exp, 30);
}

#[test]
fn a_logarithm_is_within_its_bound() {
    assert_bounds(Real::ln, ln, 12);
}

#[test]
fn a_sine_a_cosine_and_an_arctangent_are_within_their_bounds() {
    assert_bounds(Real::sin, sin, 45);
    assert_bounds(Real::cos, cos, 45);
    assert_bounds(Real::atan, atan, 45);
}
