"""Claims about limits, series and expansions."""

import mpmath as mp
import sympy as sp
from claims import Claim, Maker, agree, gap
from formulas import (
    HALF, Number, Point, chance, index, parameter, pick, polynomial, require, rng, small, value, variable,
    whole,
)
from latex import operand, signed_sum, style, tex
from sympy import Expr, Symbol


def limit(body: Expr, x: Symbol, place: Expr, side: str = "") -> str:
    target = tex(place) + (pick(f"^{side}", f"^{{{side}}}") if side else "")
    return rf"\lim{style.limits}_{{{tex(x)} {style.arrow} {target}}} {operand(body)}"


def series(body: Expr, n: Symbol, start: int) -> str:
    return rf"\sum{style.limits}_{{{n}={start}}}^{{{style.infinity}}} {operand(body)}"


def approach(body: Expr, x: Symbol, place: Expr, side: str, point: Point) -> Number:
    """Evaluates at 200 digits, very near the place, from each side that the limit names."""
    found = []
    with mp.workdps(200):
        for step in (mp.mpf(10) ** -40, mp.mpf(10) ** -50):
            for direction in {"+": [1], "-": [-1], "": [1, -1]}[side]:
                near = int(sp.sign(place)) / step if place.is_infinite else value(place) + direction * step
                result = value(body, point | {x: mp.nint(near) if x.is_integer else near})
                found.append(mp.sign(result) * mp.inf if abs(result) > 1e15 else result)
    require(all(gap(found[0], other) < 1e-12 for other in found))
    return found[0]


def limit_claim(body: Expr, x: Symbol, place: Expr, right: Expr, side: str = "") -> Claim:
    place, right = sp.sympify(place), sp.sympify(right)
    require(body.has(x))
    return Claim(limit(body, x, place, side), right, lambda point: approach(body, x, place, side, point))


def limit_at_point() -> Claim:
    x, a, b = variable(), whole(1, 5) if chance(0.75) else parameter(), whole(1, 4)
    body, place, right = pick(
        (pick(sp.sin, sp.tan, sp.atan)(a * x) / (b * x), 0, a / b), ((1 - sp.cos(a * x)) / x**2, 0, a**2 / 2),
        ((sp.exp(a * x) - 1) / sp.sin(b * x), 0, a / b), (sp.log(1 + a * x) / x, 0, a),
        ((sp.sqrt(x + b**2) - b) / x, 0, 1 / (2 * b)), ((1 + a * x) ** (b / x), 0, sp.exp(a * b)),
        ((a * x - sp.sin(a * x)) / x**3, 0, a**3 / 6), (((b + 1) ** x - 1) / x, 0, sp.log(b + 1)),
        (sp.log(x) / (x**b - 1), 1, 1 / b), (b / (x - 1) ** 2, 1, sp.oo),
    )
    return limit_claim(body, x, place, right)


def cancelled_factor() -> Claim:
    x, c = variable(), small()
    reduced = polynomial(x, 1) / pick(1, x + small())
    body = sp.expand(sp.numer(reduced) * (x - c)) / sp.expand(sp.denom(reduced) * (x - c))
    require(reduced.has(x) and agree(body, reduced))
    claim = limit_claim(body, x, c, reduced.subs(x, c))
    claim.step = limit(reduced, x, c)
    return claim


def one_sided() -> Claim:
    x, c, k, sign = variable(), whole(0, 4), small(), pick(1, -1)
    body, right = pick(
        (k / (x - c), k * sign * sp.oo), (k * sp.Abs(x - c) / (x - c), k * sign),
        (sp.exp(1 / (x - c)), sp.oo if sign > 0 else 0), (sp.atan(1 / (x - c)), sign * sp.pi / 2),
        ((x - c) * sp.log(sign * (x - c)), 0), (k / (1 + sp.exp(1 / (x - c))), 0 if sign > 0 else k),
    )
    return limit_claim(body, x, c, right, "+" if sign > 0 else "-")


def at_infinity() -> Claim:
    x, a, b = pick(variable(), index()), small(), whole(1, 4)
    sign = 1 if x.is_integer else pick(1, 1, -1)
    top, bottom = polynomial(x, pick(1, 2, 3)), polynomial(x, pick(2, 2, 3))
    leading, rate = sp.LT(top, x) / sp.LT(bottom, x), pick(a, a, parameter())
    options = [
        *[(top / bottom, leading.subs(x, sign * sp.oo))] * 3,
        (top, sp.LT(top, x).subs(x, sign * sp.oo)), ((1 + rate / x) ** (b * x), sp.exp(rate * b)),
        (sp.sqrt(x**2 + a * x) - sign * x, sign * a / 2), (x * sp.sin(rate / x), rate),
        (x**b * sp.exp(-sign * x), 0), (sp.atan(b * x), sign * sp.pi / 2),
        (a * x / sp.sqrt(x**2 + b), sign * a),
    ]
    if x.is_integer:
        options += [(x ** (b / x), 1), ((-1) ** x / (x + b), 0), ((b + 1) ** x / sp.factorial(x), 0)]
    body, right = rng.choice(options)
    # A bare infinity could be read as both ends of the line.
    if not x.is_integer and (not body.is_rational_function() or sp.sympify(right).is_infinite):
        style.infinity = r"+\infty"
    return limit_claim(body, x, sign * sp.oo, right)


def total(body: Expr, n: Symbol, start: int, point: Point) -> Number:
    return mp.nsum(lambda k: value(body, point | {n: k}), [start, mp.inf], tol=1e-16)


def known_series(n: Symbol) -> tuple[Expr, int, Expr]:
    """Returns a term, its first index and the sum."""
    a, k, start = whole(1, 5), whole(2, 5), pick(0, 1, 2)
    ratio = pick(1, -1, 2) / (k + 1)
    return pick(
        (a / k**n, start, a * k ** (1 - start) / (k - 1)), (ratio**n, start, ratio**start / (1 - ratio)),
        (n / k**n, 1, k / (k - 1) ** 2), (1 / (n * (n + k - 1)), 1, sp.harmonic(k - 1) / (k - 1)),
        (a / n**2, 1, a * sp.pi**2 / 6), (a / n**4, 1, a * sp.pi**4 / 90),
        (a**n / sp.factorial(n), 0, sp.exp(a)), (a * (-1) ** (n + 1) / n, 1, a * sp.log(2)),
        (a * (-1) ** n / (2 * n + 1), 0, a * sp.pi / 4), (a / (4 * n**2 - 1), 1, a / 2),
        (1 / (n * k**n), 1, sp.log(k / (k - 1))),
    )


def numeric_series() -> Claim:
    n = index()
    body, start, right = known_series(n)
    slips = [right - body.subs(n, start)]
    return Claim(series(body, n, start), right, total(body, n, start, {}), slips=slips)


def power_series() -> Claim:
    n, x, k = index(), variable(), whole(1, 3)
    u = k * x
    body, start, right, bounded = pick(
        (u**n, 0, 1 / (1 - u), True), (u**n, 1, u / (1 - u), True), (n * u**n, 1, u / (1 - u) ** 2, True),
        (u**n / n, 1, -sp.log(1 - u), True), ((-1) ** (n + 1) * u**n / n, 1, sp.log(1 + u), True),
        ((-1) ** n * u ** (2 * n + 1) / (2 * n + 1), 0, sp.atan(u), True),
        (u**n / sp.factorial(n), 0, sp.exp(u), False),
        (x ** (k * n) / sp.factorial(n), 0, sp.exp(x**k), False),
        ((-1) ** n * u ** (2 * n) / sp.factorial(2 * n), 0, sp.cos(u), False),
        ((-1) ** n * u ** (2 * n + 1) / sp.factorial(2 * n + 1), 0, sp.sin(u), False),
    )
    radius = tex(1 / k)
    condition = pick(f"$|{x}| < {radius}$", f"$-{radius} < {x} < {radius}$") if bounded else ""
    return Claim(
        series(body, n, start), right, lambda point: mp.fsum(
            value(body, point | {n: mp.mpf(j)}) for j in range(start, 70)
        ),
        condition=condition, domain={x: (-0.6 / int(k), 0.6 / int(k))}, slips=[right - body.subs(n, start)],
    )


def dotted_sum() -> Claim:
    a, k, n = whole(1, 6), whole(2, 5), index()
    ratio = pick(1, -1) / k
    body, right = pick(
        *[(a * ratio**n, a / (1 - ratio))] * 4, ((-1) ** n / (n + 1), sp.log(2)),
        ((-1) ** n / (2 * n + 1), sp.pi / 4), (1 / (n + 1) ** 2, sp.pi**2 / 6),
    )
    style.decimals = False
    terms = [tex(body.subs(n, j)) for j in range(pick(4, 5))]
    return Claim(signed_sum([*terms, style.dots]), right, total(body, n, 0, {}))


def expansion() -> Claim:
    x = variable()
    u = pick(x, x, 2 * x, -x, 3 * x, x / 2)
    body = pick(
        sp.exp(u), sp.sin(u), sp.cos(u), sp.log(1 + u), 1 / (1 - u), sp.atan(u), sp.sqrt(1 + u), sp.sinh(u),
        x * sp.exp(u), sp.exp(-(u**2)), 1 / (1 + u**2),
    )
    terms, derivative, degree, length = [], body, 0, pick(3, 4, 4)
    while len(terms) < length:
        terms += [c * x**degree / sp.factorial(degree) for c in [derivative.subs(x, 0)] if c != 0]
        derivative, degree = derivative.diff(x), degree + 1
    with mp.workdps(40):
        coefficients = mp.taylor(lambda t: value(body, {x: t}), 0, degree - 1)
    right, victim = sp.Add(*terms), rng.choice(terms[1:])

    def write(answer: Expr) -> str:
        ordered = sorted(answer.args, key=lambda term: sp.degree(term, x))
        return signed_sum([*map(tex, ordered), style.dots])

    return Claim(
        tex(body), right, lambda point: mp.polyval(coefficients[::-1], point[x]), write=write, own_slips=True,
        slips=[right + (factor - 1) * victim for factor in (-1, 2, HALF)], domain={x: (0.5, 2)},
    )


KINDS: dict[str, list[Maker]] = {
    "limits": [limit_at_point, cancelled_factor, one_sided, at_infinity, at_infinity],
    "series": [numeric_series],
    "powerseries": [power_series],
    "dots": [dotted_sum, expansion, expansion],
}
