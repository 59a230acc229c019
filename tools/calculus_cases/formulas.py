"""Draws random formulas, and evaluates them with mpmath."""

import random
from typing import TypeVar

import mpmath as mp
import sympy as sp
from sympy import Expr, Symbol

mp.mp.dps = 30
rng = random.Random()
T = TypeVar("T")
Number = mp.mpf | mp.mpc
Point = dict[Symbol, Number]
HALF = sp.Rational(1, 2)
CONSTANTS = {sp.pi: mp.pi, sp.E: mp.e, sp.I: mp.j, sp.oo: mp.inf, -sp.oo: -mp.inf}
OPERATIONS = {
    sp.Add: lambda *terms: mp.fsum(terms), sp.Mul: lambda *factors: mp.fprod(factors), sp.Pow: mp.power,
    sp.sin: mp.sin, sp.cos: mp.cos, sp.tan: mp.tan, sp.asin: mp.asin, sp.acos: mp.acos, sp.atan: mp.atan,
    sp.sinh: mp.sinh, sp.cosh: mp.cosh, sp.exp: mp.exp, sp.log: mp.log, sp.Abs: abs,
    sp.factorial: mp.factorial, sp.gamma: mp.gamma, sp.conjugate: mp.conj,
}


class Unfit(Exception):
    """What was drawn is undefined, ugly or unconfirmed, so another draw is needed."""


def require(condition: object) -> None:
    if not condition:
        raise Unfit


def value(expr: Expr, point: Point | None = None) -> Number:
    """Evaluates a formula, and refuses one that leaves the reals without naming i."""
    if expr.is_Symbol:
        return point[expr]
    if expr.is_Rational:
        return mp.mpf(expr.p) / expr.q
    if not expr.args:
        require(expr in CONSTANTS)
        return +CONSTANTS[expr]
    require(expr.func in OPERATIONS)
    operands = [value(operand, point) for operand in expr.args]
    try:
        result = OPERATIONS[expr.func](*operands)
    except (ZeroDivisionError, ValueError, OverflowError) as error:
        raise Unfit from error
    require(mp.isfinite(result))
    require(isinstance(result, mp.mpf) or any(isinstance(operand, mp.mpc) for operand in operands))
    return result


def pick(*options: T) -> T:
    return rng.choice(options)


def chance(probability: float) -> bool:
    return rng.random() < probability


def whole(low: int, high: int) -> sp.Integer:
    return sp.Integer(rng.randint(low, high))


def small() -> sp.Integer:
    return sp.Integer(pick(-4, -3, -2, -1, 1, 1, 2, 2, 3, 4, 5))


def number() -> sp.Rational:
    return small() / pick(1, 1, 1, 1, 2, 2, 3, 5)


def variable() -> Symbol:
    return Symbol(pick(*"xxxxxxttus"), real=True)


def variables() -> list[Symbol]:
    return [Symbol(letter, real=True) for letter in pick("xy", "xy", "xy", "uv", "st", "xyz")]


def parameter() -> Symbol:
    return Symbol(pick("a", "a", "b", "p", "alpha", "lambda"), real=True)


def index() -> Symbol:
    return Symbol(pick(*"nnnkm"), integer=True, nonnegative=True)


def polynomial(x: Expr, degree: int = 0) -> Expr:
    degree = degree or rng.randint(2, 4)
    return small() * x**degree + sum(small() * x**k for k in rng.sample(range(degree), min(degree, 2)))


def inner(x: Expr) -> Expr:
    return pick(x, x, whole(2, 5) * x, whole(1, 3) * x + small(), x**2, x**2 + whole(1, 4), x / 2)


def elementary(u: Expr) -> Expr:
    function = pick(sp.sin, sp.cos, sp.exp, sp.log, sp.sqrt)
    return pick(function, function, function, function, pick(sp.tan, sp.atan, sp.asin, sp.sinh, sp.cosh))(u)


def formula(x: Symbol) -> Expr:
    """Returns a function of x of the sort that a first course differentiates."""
    shapes = [
        lambda: polynomial(x),
        lambda: number() * elementary(inner(x)),
        lambda: x ** whole(1, 3) * elementary(inner(x)),
        lambda: elementary(inner(x)) * elementary(x),
        lambda: elementary(inner(x)) + small() * x ** whole(1, 3),
        lambda: elementary(x) ** whole(2, 3),
        lambda: pick(sp.exp, sp.sin, sp.cos)(elementary(x)),
        lambda: polynomial(x, pick(1, 2)) / pick(x + small(), x**2 + whole(1, 4)),
        lambda: polynomial(x, pick(1, 2)) ** pick(3, 4, -1, -2),
        lambda: pick(elementary(x) / x, whole(2, 5) ** x, x ** sp.Rational(pick(1, 2, 4), 3)),
    ]
    return defined(rng.choice(shapes)())


def surface(letters: list[Symbol]) -> Expr:
    """Returns a function in which each of the letters appears."""
    x, y, *rest = letters
    terms = small() * x ** whole(1, 3) * y ** whole(1, 2) + small() * pick(x, y) ** whole(1, 3)
    mixed = elementary(pick(x * y, x + small() * y, x**2 + y**2))
    result = pick(terms, terms, mixed, x ** whole(1, 2) * elementary(inner(y)), x * y / (x**2 + y**2 + 1))
    return defined(result + sum(small() * pick(x, y) * z ** whole(1, 2) for z in rest))


def defined(expr: Expr) -> Expr:
    """Returns the formula if it varies and is real somewhere."""
    require(expr.free_symbols)
    value(expr, dict.fromkeys(expr.free_symbols, mp.mpf("0.37")))
    return expr


def at(expr: Expr, places: dict[Symbol, Expr]) -> Expr:
    """Substitutes exactly, and refuses a place outside the domain."""
    result = expr.xreplace(places)
    require(not result.has(sp.zoo, sp.nan, sp.I))
    if not any(place.free_symbols for place in places.values()):
        rest = dict.fromkeys(expr.free_symbols, mp.mpf("0.37"))
        value(expr, rest | {letter: value(place) for letter, place in places.items()})
    return result


def place_for(expr: Expr) -> Expr:
    if expr.has(sp.sin, sp.cos, sp.tan):
        return pick(sp.S.Zero, sp.pi / pick(1, 2, 3, 4, 6))
    return pick(whole(0, 3), whole(1, 2), number())


def rearranged(expr: Expr) -> Expr:
    """Returns the formula in one of the forms in which people leave a result."""
    if expr.is_number:
        return sp.expand(expr)
    if expr.is_rational_function() and chance(0.6):
        return sp.expand(expr) if expr.is_polynomial() else sp.factor(expr)
    if chance(0.5):
        expr = expr.xreplace({t**2 + 1: 1 / sp.cos(t.args[0]) ** 2 for t in expr.atoms(sp.tan)})
    return pick(sp.factor_terms, sp.together, sp.expand_mul, sp.sympify)(expr)
