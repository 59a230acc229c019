"""Confirms a claim, and finds a slip that makes it false."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import mpmath as mp
import sympy as sp
from formulas import Number, Point, Unfit, chance, pick, rng, value
from latex import tex
from sympy import Expr, Symbol

Truth = Expr | Number | Callable[[Point], Number]
Domain = dict[Symbol, tuple[float, float]]


@dataclass
class Claim:
    """The statement that `left` equals `right`, with what is needed to judge it and to word it."""

    left: str
    right: Expr
    # This is what the left side is worth, worked out from the left side itself.
    truth: Truth
    given: list[str] = field(default_factory=list)
    condition: str = ""
    domain: Domain = field(default_factory=dict)
    # These are wrong answers typical of the claim; blind edits are tried too unless `own_slips` is set.
    slips: list[Expr] = field(default_factory=list)
    own_slips: bool = False
    # The maker has confirmed this middle link, which only a true case may show.
    step: str = ""
    relation: str = "="
    # These words replace the usual opening where a symbol needs its context.
    opening: str = ""
    write: Callable[[Expr], str] = tex
    # This turns a right side into what is compared with the truth, such as its derivative.
    view: Callable[[Expr], Expr] = sp.sympify


Maker = Callable[[], Claim]


def gap(one: Number, other: Number) -> Number:
    if mp.isinf(one) or mp.isinf(other):
        return mp.mpf(one != other)
    return abs(one - other) / max(abs(one), abs(other), mp.mpf("0.01"))


def sample(letter: Symbol, domain: Domain) -> Number:
    if letter.is_integer:
        return mp.mpf(rng.randint(1, 9))
    return mp.mpf(rng.uniform(*domain.get(letter, pick((-3, 3), (-1, 1), (0, 3)))))


def gaps(truth: Truth, answer: Expr, domain: Domain) -> list[Number]:
    """Compares the two at points where both are real; a vector's gap is that of its worst component."""
    exact = isinstance(truth, sp.Basic)
    letters = sorted(answer.free_symbols | set(domain) | (truth.free_symbols if exact else set()), key=str)
    pairs = list(zip(truth, answer)) if isinstance(answer, sp.Tuple) else [(truth, answer)]
    wanted = 1 if not letters else 10 if exact else 3
    found: list[Number] = []
    for _ in range(5 * wanted):
        point = {letter: sample(letter, domain) for letter in letters}
        try:
            found.append(max(
                gap(value(one, point) if exact else one(point) if callable(one) else one, value(other, point))
                for one, other in pairs
            ))
        except Unfit:
            continue
        if len(found) == wanted:
            return found
    raise Unfit


def agree(truth: Truth, answer: Expr, domain: Domain | None = None) -> bool:
    return max(gaps(truth, answer, domain or {})) < 1e-10


def is_true(claim: Claim) -> bool:
    written = claim.write(claim.right)
    readable = written != claim.left and len(written) < 170
    return readable and agree(claim.truth, claim.view(claim.right), claim.domain)


def edited(expr: Expr) -> Expr:
    """Changes one sign, coefficient, exponent or function."""
    if expr.is_infinite:
        return pick(-expr, sp.S.Zero, sp.S.One)
    if expr == 0:
        return sp.Integer(pick(1, 1, -1, 2))
    if expr.is_Rational:
        return pick(-expr, sp.Rational(expr.p + pick(1, -1), expr.q), 2 * expr, expr / 2)
    if isinstance(expr, sp.Tuple) or expr.is_Add or expr.args and chance(0.6):
        parts = list(expr.args)
        place = rng.randrange(len(parts))
        if expr.is_Pow and parts[1].is_Rational and place == 1:
            parts[1] = parts[1] + pick(1, -1) or 2 * parts[1]
        else:
            parts[place] = edited(parts[place])
        return expr.func(*parts)
    twins = {sp.sin: sp.cos, sp.cos: sp.sin, sp.sinh: sp.cosh, sp.cosh: sp.sinh, sp.atan: sp.asin}
    if expr.func in twins and chance(0.5):
        return twins[expr.func](*expr.args)
    return pick(-expr, -expr, 2 * expr, expr / 2)


def candidates(claim: Claim) -> Iterator[Expr]:
    if claim.own_slips or chance(0.6):
        yield from map(sp.sympify, rng.sample(claim.slips, len(claim.slips)))
    for _ in range(0 if claim.own_slips else 8):
        yield edited(claim.right)


def slip(claim: Claim) -> Expr:
    """Returns a right side that is wrong at most points, by far more than rounding."""
    for wrong in candidates(claim):
        # An answer that lost a letter could be read as an equation to solve.
        if wrong.free_symbols != claim.right.free_symbols or wrong.has(sp.nan, sp.zoo):
            continue
        if wrong.has(sp.I) and not claim.right.has(sp.I):
            continue
        try:
            found = sorted(gaps(claim.truth, claim.view(wrong), claim.domain))
        except Unfit:
            continue
        if found[len(found) // 3] > 5e-3:
            return wrong
    raise Unfit
