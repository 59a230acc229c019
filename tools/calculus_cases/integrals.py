"""Claims about integrals, mostly built backwards from an antiderivative."""

import mpmath as mp
import sympy as sp
from claims import Claim, Maker
from formulas import (
    HALF, Number, at, chance, formula, pick, place_for, polynomial, rearranged, require, small, value,
    variable, variables, whole,
)
from latex import differential, fraction, operand, script, signed_sum, style, tex
from sympy import Expr, Symbol


def sign(low: Expr, high: Expr) -> str:
    return rf"\int{style.limits}_{script(low)}^{script(high)}"


def integral(body: Expr, x: Symbol, *bounds: Expr) -> str:
    head, (top, bottom) = sign(*bounds) if bounds else r"\int", sp.fraction(body)
    if top == 1 and bottom.has(x) and chance(0.6):
        return f"{head} {fraction(differential(x), tex(bottom))}"
    return f"{head} {operand(body)}{style.space}{differential(x)}"


def evaluated(body: Expr, low: Expr, high: Expr) -> str:
    ends = f"_{script(low)}^{script(high)}"
    frames = [rf"\left[{tex(body)}\right]", f"[{tex(body)}]", rf"\Big[{tex(body)}\Big]"]
    return pick(*frames, rf"\left. {operand(body)} \right|", rf"\left. {operand(body)} \right|") + ends


def quadrature(body: Expr, x: Symbol, *stops: Expr) -> Number:
    """Integrates numerically, and refuses a result that has not settled, as happens across a pole."""
    total, error = mp.quad(lambda t: value(body, {x: t}), list(map(value, stops)), error=True, maxdegree=6)
    require(error < 1e-13 * min(1e6, max(1, abs(total))))
    return total


def antiderivative(x: Symbol) -> tuple[Expr, Expr]:
    """Returns an integrand and an antiderivative of it."""
    a, k, wave = whole(1, 5), whole(2, 4), pick(sp.sin, sp.cos, sp.exp)
    primitive = pick(
        polynomial(x) / k, wave(k * x) / k, wave(x**2) / 2, small() * sp.log(x + small()),
        sp.log(k * x + small()) / k, sp.log(x**2 + a) / 2, sp.atan(x / a) / a, sp.asin(x / a),
        (x - a) * sp.exp(x), x**k * sp.log(x) / k - x**k / k**2, sp.sin(x) ** k / k, sp.log(x) ** k / k,
        (x**2 + a) ** (3 * HALF) / 3, 2 * sp.sqrt(x + a), -1 / (x + a), -sp.log(sp.cos(x)),
        sp.sin(k * x) / k**2 - x * sp.cos(k * x) / k, sp.log(x - a) - sp.log(x + k),
        *[formula(x)] * 4,
    )
    body = primitive.diff(x)
    body = sp.factor(body) if not body.is_polynomial() and chance(0.7) else rearranged(body)
    require(body.has(x) and len(tex(body)) < 90)
    if not body.has(sp.log):
        logs = [log for log in primitive.atoms(sp.log) if not log.args[0].is_positive]
        primitive = primitive.xreplace({log: sp.log(sp.Abs(log.args[0], evaluate=False)) for log in logs})
    return body, primitive


def slope(primitive: Expr, x: Symbol) -> Expr:
    """Differentiates, using that ln|u| and ln u have the same derivative."""
    return primitive.replace(sp.Abs, lambda inside: inside).diff(x)


def indefinite() -> Claim:
    x, constant = variable(), pick("", " + C", " + C", " + C", " + K", " + c")
    body, primitive = antiderivative(x)
    return Claim(
        integral(body, x), primitive, body, slips=[body.diff(x)] * chance(0.2),
        write=lambda right: tex(right) + constant, view=lambda right: slope(right, x),
    )


def by_parts() -> Claim:
    x, k = variable(), whole(1, 4)
    u, v = pick(
        (x ** whole(1, 3), pick(sp.exp, sp.sin, sp.cos)(k * x) / k), (sp.log(x), x ** (k + 1) / (k + 1)),
        (sp.atan(x), pick(x, x**2 / 2)), (sp.sin(k * x), sp.exp(x)),
    )
    body, rest = u * v.diff(x), -v * u.diff(x)
    require(not body.could_extract_minus_sign())

    def write(right: sp.Tuple) -> str:
        coefficient, remaining = right[1].as_coeff_Mul()
        factor = {1: "", -1: "-"}.get(coefficient, tex(coefficient) + " ")
        return signed_sum([tex(right[0]), factor + integral(remaining, x)])

    return Claim(
        integral(body, x), sp.Tuple(u * v, rest), body, slips=[sp.Tuple(u * v, -rest)], write=write,
        view=lambda right: right[0].diff(x) + right[1],
    )


def bounds(body: Expr) -> list[Expr]:
    ends = sorted({place_for(body), place_for(body)})
    if body.has(sp.log) and chance(0.4):
        ends = [sp.S.One, sp.E]
    require(len(ends) == 2)
    return ends


def increment(primitive: Expr, x: Symbol, low: Expr, high: Expr) -> tuple[Expr, list[Expr]]:
    """Returns F(high) - F(low), and what the usual slips make of it."""
    upper, lower = at(primitive, {x: high}), at(primitive, {x: low})
    slips = [upper, upper + lower, lower - upper, primitive.xreplace({x: high + 1}) - lower]
    return sp.expand(upper - lower), slips


def definite() -> Claim:
    x = variable()
    body, primitive = antiderivative(x)
    low, high = bounds(body)
    right, slips = increment(primitive, x, low, high)
    # The uneven cut keeps the two sides of a pole from cancelling.
    truth = quadrature(body, x, low, (4 * low + 3 * high) / 7, high)
    step = evaluated(primitive, low, high)
    return Claim(integral(body, x, low, high), right, truth, slips=slips, step=step)


def bracket() -> Claim:
    x = variable()
    primitive = antiderivative(x)[1]
    low, high = bounds(primitive)
    right, slips = increment(primitive, x, low, high)
    truth = value(primitive, {x: value(high)}) - value(primitive, {x: value(low)})
    return Claim(evaluated(primitive, low, high), right, truth, slips=slips)


def convergent() -> Claim:
    x, a, k, zero = variable(), whole(1, 5), whole(2, 4), sp.S.Zero
    body, low, high, right = pick(
        (sp.exp(-a * x), zero, sp.oo, 1 / a), (sp.exp(a * x), -sp.oo, zero, 1 / a),
        (x ** (k - 1) * sp.exp(-a * x), zero, sp.oo, sp.factorial(k - 1) / a**k),
        (x**-k, a, sp.oo, a ** (1 - k) / (k - 1)), (1 / (x**2 + a**2), zero, sp.oo, sp.pi / (2 * a)),
        (k / (x**2 + a**2), -sp.oo, sp.oo, k * sp.pi / a), (x * sp.exp(-a * x**2), zero, sp.oo, 1 / (2 * a)),
        (sp.exp(-a * x**2), -sp.oo, sp.oo, sp.sqrt(sp.pi / a)), (k / sp.sqrt(x), zero, a**2, 2 * k * a),
        (x ** (a - 1) * sp.log(x), zero, sp.S.One, -1 / a**2),
        (sp.exp(-k * x) * sp.cos(x), zero, sp.oo, k / (k**2 + 1)),
        (1 / (x * (x + a)), sp.S.One, sp.oo, sp.log(a + 1) / a),
    )
    stops = [low, zero, high] if low == -high else [low, high]
    return Claim(integral(body, x, low, high), right, quadrature(body, x, *stops))


def divergent() -> Claim:
    x, a, k, zero = variable(), whole(1, 5), whole(1, 4), sp.S.Zero
    primitive, low, high = pick(
        (k * sp.log(x), a, sp.oo), (2 * k * sp.sqrt(x), a, sp.oo), (sp.log(x**2 + a) / 2, zero, sp.oo),
        (k * sp.log(x), zero, a), (-(x**-k) / k, zero, a), (sp.exp(k * x) / k, zero, sp.oo),
    )
    truth = sp.limit(primitive, x, high, "-") - sp.limit(primitive, x, low, "+")
    return Claim(integral(primitive.diff(x), x, low, high), sp.oo, truth)


def iterated() -> Claim:
    x, y, *rest = variables()
    body = whole(1, 4) * x ** whole(0, 2) * y ** whole(1, 2) + pick(0, small() * x, small() * y**2)
    top = whole(1, 3)
    ranges = [(y, *pick((0, whole(1, 3)), (1, 2), (0, x), (x**2, x), (0, top - x))), (x, 0, top)]
    ranges = [(z, 0, pick(1, 2, y, x + y)) for z in rest] + ranges
    if chance(0.2):
        r, angle = sp.symbols("r theta", real=True)
        body = r ** whole(1, 3) * pick(1, sp.sin(angle), sp.cos(angle))
        ranges = [(r, 0, top), (angle, 0, sp.pi * pick(1, 2, HALF))]
    truth = body
    for span in ranges:
        truth = sp.integrate(sp.expand(truth), span)
    signs = " ".join(sign(low, high) for _, low, high in reversed(ranges))
    differentials = "".join(style.space + differential(letter) for letter, _, _ in ranges)
    return Claim(f"{signs} {operand(body)}{differentials}", truth, truth)


KINDS: dict[str, list[Maker]] = {
    "indefinite": [indefinite, indefinite, indefinite, by_parts],
    "definite": [definite],
    "improper": [convergent, convergent, convergent, divergent],
    "iterated": [iterated],
    "brackets": [bracket],
}
