//! The functions, on values.

use std::cmp::Ordering;

use Operator::{Add, Divide, Multiply, Power, Subtract};
use num_bigint::BigInt;
use num_prime::{Primality, PrimalityTestConfig};
use num_traits::Zero;

use crate::maths::number::Number;
use crate::maths::number::budget::Budget;
use crate::maths::number::exact::{self, ArithmeticError, Computed, Operator, whole};
use crate::maths::number::real::Real;
use crate::maths::number::value::Value;
use crate::maths::syntax::function::{Function, Ratio};

/// What it costs to make an element of a product of sets, which bounds its memory too.
const PAIR_STEPS: u64 = 20_000;

pub fn truth(holds: bool) -> Value {
    Number::whole(u8::from(holds)).into()
}

/// The answer is proved below 2^64. Above, a yes is by the test of Baillie, Pomerance, Selfridge and Wagstaff, and so is inexact.
fn is_prime(number: &BigInt, budget: &Budget) -> Computed<Value> {
    let Some(natural) = number.to_biguint() else { return Ok(truth(false)) };
    budget.spend(natural.bits() * (natural.bits() / 64 + 4).pow(2) * 10)?;
    Ok(match num_prime::nt_funcs::is_prime(&natural, Some(PrimalityTestConfig::bpsw())) {
        Primality::Probable(_) => Number::Real(Real::of(&whole(1))).into(),
        certain => truth(certain == Primality::Yes),
    })
}

/// One of the six ratios of a sine and a cosine, circular or hyperbolic.
fn ratio_of(
    ratio: Ratio,
    sine: impl Fn() -> Computed<Number>,
    cosine: impl Fn() -> Computed<Number>,
    budget: &Budget,
) -> Computed<Number> {
    let (above, below) = match ratio {
        Ratio::Sine => return sine(),
        Ratio::Cosine => return cosine(),
        Ratio::Tangent => (sine()?, cosine()?),
        Ratio::Cotangent => (cosine()?, sine()?),
        Ratio::Cosecant => (Number::whole(1), sine()?),
        Ratio::Secant => (Number::whole(1), cosine()?),
    };
    above.apply(Divide, &below, budget)
}

fn transcendental(function: Function, x: &Number, budget: &Budget) -> Computed<Number> {
    let (one, two) = (Number::whole(1), Number::whole(2));
    let square = || x.apply(Multiply, x, budget);
    let root = |radicand: Number| radicand.through(Real::sqrt, budget);
    match function {
        Function::Ln => x.through(Real::ln, budget),
        Function::Circular(ratio) => {
            ratio_of(ratio, || x.through(Real::sin, budget), || x.through(Real::cos, budget), budget)
        }
        Function::Hyperbolic(ratio) => {
            let rising = x.through(Real::exp, budget)?;
            let falling = one.apply(Divide, &rising, budget)?;
            let half = |operator| rising.apply(operator, &falling, budget)?.apply(Divide, &two, budget);
            ratio_of(ratio, || half(Subtract), || half(Add), budget)
        }
        Function::InverseCircular(Ratio::Tangent) => x.through(Real::atan, budget),
        Function::InverseCircular(Ratio::Sine) => {
            let below = root(one.apply(Subtract, &square()?, budget)?)?.apply(Add, &one, budget)?;
            x.apply(Divide, &below, budget)?.through(Real::atan, budget)?.apply(Multiply, &two, budget)
        }
        Function::InverseCircular(Ratio::Cosine) => {
            let complement = transcendental(Function::InverseCircular(Ratio::Sine), x, budget)?;
            Number::Real(Real::pi()).apply(Divide, &two, budget)?.apply(Subtract, &complement, budget)
        }
        Function::InverseHyperbolic(ratio @ (Ratio::Sine | Ratio::Cosine)) => {
            let radicand =
                square()?.apply(if ratio == Ratio::Sine { Add } else { Subtract }, &one, budget)?;
            root(radicand)?.apply(Add, x, budget)?.through(Real::ln, budget)
        }
        Function::InverseHyperbolic(Ratio::Tangent) => {
            let quotient =
                one.apply(Add, x, budget)?.apply(Divide, &one.apply(Subtract, x, budget)?, budget)?;
            quotient.through(Real::ln, budget)?.apply(Divide, &two, budget)
        }
        // Books disagree on the range of the other inverses.
        _ => Err(ArithmeticError::Undefined),
    }
}

/// Charges for a result that took so many multiplications to grow.
fn grown(result: exact::Rational, times: &BigInt, budget: &Budget) -> Computed<Number> {
    let times = u64::try_from(times).unwrap_or(u64::MAX).min(result.numer().bits());
    budget.spend(times * (result.numer().bits() / 64 + 200))?;
    Ok(Number::Exact(result))
}

fn on_numbers(function: Function, numbers: &[&Number], budget: &Budget) -> Computed<Number> {
    let natural = |number: &Number| number.exact().cloned().ok_or(ArithmeticError::NotNatural);
    match (function, numbers) {
        (Function::Root, [x]) => x.apply(Power, &Number::Exact(whole(2).recip()), budget),
        (Function::Root, [x, index]) => {
            x.apply(Power, &Number::whole(1).apply(Divide, index, budget)?, budget)
        }
        (Function::Factorial, [n]) => grown(exact::factorial(&natural(n)?)?, n.integer()?, budget),
        (Function::Binomial, [n, k]) => {
            grown(exact::binomial(&natural(n)?, &natural(k)?)?, k.integer()?, budget)
        }
        (Function::Floor, [x]) => x.floor(),
        (Function::Ceiling, [x]) => Ok(x.negated().floor()?.negated()),
        (Function::Log, [x, base]) => {
            x.through(Real::ln, budget)?.apply(Divide, &base.through(Real::ln, budget)?, budget)
        }
        (Function::Gcd | Function::Lcm, [first, others @ ..]) if !others.is_empty() => {
            let mut result = first.abs();
            for other in others {
                let (a, b) = (result.integer()?, other.integer()?);
                budget.spend(exact::cost(Divide, &whole(a.clone()), &whole(b.clone())))?;
                let divisor = exact::gcd(a, b);
                result = if function == Function::Gcd || divisor.is_zero() {
                    Number::whole(divisor)
                } else {
                    Number::whole(a / divisor).apply(Multiply, &other.abs(), budget)?
                };
            }
            Ok(result)
        }
        (Function::Min | Function::Max, [first, others @ ..]) if !others.is_empty() => {
            let (better, mut best) =
                (if function == Function::Min { Ordering::Less } else { Ordering::Greater }, first);
            for other in others {
                if other.compare(best)? == better {
                    best = other;
                }
            }
            Ok((*best).clone())
        }
        (_, [x]) if function.is_transcendental() => transcendental(function, x, budget),
        _ => Err(ArithmeticError::WrongArguments),
    }
}

/// Applies a function. Angles are in radians.
pub fn apply(function: Function, arguments: &[Value], budget: &Budget) -> Computed<Value> {
    let holds = |value: &Value| value.fraction().is_none_or(|truth| !truth.is_zero());
    match (function, arguments) {
        (Function::Percent, [value]) => value.apply(Divide, &whole(100).into(), budget),
        (Function::Remainder, [a, b]) => a.apply(Operator::Remainder, b, budget),
        (Function::Conjugate, [value]) => value.map(|cell| Ok(cell.conjugate())),
        (Function::Exp, [value]) => value.scalar()?.exp(budget).map(Value::Scalar),
        (Function::Abs, [Value::Scalar(scalar)]) => scalar.abs(budget).map(Value::from),
        (Function::Norm, [Value::Scalar(scalar)]) => scalar.abs(budget).map(Value::from),
        (Function::Abs | Function::Norm, [Value::Matrix(vector)])
            if vector.as_vector().is_some_and(|cells| cells.len() > 1) =>
        {
            let square = vector.dot(&vector.map(|cell| Ok(cell.conjugate()))?, budget)?;
            on_numbers(Function::Root, &[&square.re], budget).map(Value::from)
        }
        // Books disagree on which factor of a complex product is conjugated.
        (Function::InnerProduct, [Value::Matrix(a), Value::Matrix(b)])
            if arguments.iter().flat_map(Value::cells).all(|cell| cell.real().is_ok()) =>
        {
            a.dot(b, budget).map(Value::Scalar)
        }
        (Function::Cross, [Value::Matrix(a), Value::Matrix(b)])
            if a.shape() == b.shape() && a.as_vector().is_some() =>
        {
            a.cross(b, budget).map(Value::Matrix)
        }
        (Function::Trace, [Value::Matrix(matrix)]) => matrix.trace(budget).map(Value::Scalar),
        (Function::Rank, [Value::Matrix(matrix)]) => Ok(whole(matrix.rank(budget)?).into()),
        (Function::Abs, [Value::Set(elements)]) => Ok(whole(elements.len()).into()),
        (Function::Union, [a, b]) => Ok(Value::Set(a.set()? | b.set()?)),
        (Function::Intersection, [a, b]) => Ok(Value::Set(a.set()? & b.set()?)),
        (Function::Difference, [a, b]) => Ok(Value::Set(a.set()? - b.set()?)),
        (Function::Cross, [Value::Set(a), Value::Set(b)]) => {
            budget.spend((a.len() * b.len()) as u64 * PAIR_STEPS)?;
            Ok(Value::Set(a.iter().flat_map(|a| b.iter().map(move |b| format!("({a}, {b})"))).collect()))
        }
        (Function::Cross, [a, b]) => a.apply(Multiply, b, budget),
        (Function::Abs | Function::Determinant, [Value::Matrix(matrix)]) => {
            Ok(Value::Scalar(matrix.eliminate(budget)?.0))
        }
        (Function::Transpose, [Value::Matrix(matrix)]) => matrix.transposed().map(Value::Matrix),
        (Function::IsPrime, [value]) => is_prime(value.number()?.integer()?, budget),
        (Function::And, _) => Ok(truth(arguments.iter().all(holds))),
        (Function::Or, _) => Ok(truth(arguments.iter().any(holds))),
        (Function::Not, [value]) => Ok(truth(!holds(value))),
        _ => {
            let numbers: Vec<&Number> = arguments.iter().map(Value::number).collect::<Computed<_>>()?;
            on_numbers(function, &numbers, budget).map(Value::from)
        }
    }
}
