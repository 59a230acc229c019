"""Claims about Gamma, the normal distribution and conjugates, and claims that mislead numerical methods."""

import mpmath as mp
import sympy as sp
from claims import Claim, Maker, agree
from formulas import HALF, chance, index, pick, require, small, value, variable, whole
from integrals import integral, quadrature
from latex import fraction, style, tex
from limits import limit, series
from sympy import Expr, Symbol


def gamma() -> Claim:
    p, q = (whole(1, 12) / pick(1, 2) for _ in "pq")
    x, n = variable(), index()
    of_p, of_q, of_sum = (sp.gamma(place, evaluate=False) for place in (p, q, p + q))
    if chance(0.15):
        k = whole(1, 3)
        truth, right = sp.gamma(x + k), sp.rf(x, k) * sp.gamma(x)
        return Claim(tex(truth), right, truth, condition=f"${x} > 0$", domain={x: (0.1, 4)})
    if chance(0.1):
        k = whole(0, 2)
        condition, slips = rf"${n} \in \mathbb{{N}}$", [sp.factorial(n + k + 1)]
        truth = sp.gamma(n + k + 1)
        return Claim(tex(truth), sp.factorial(n + k), truth, condition=condition, slips=slips, own_slips=True)
    a, b, c = (value(part) for part in (of_p, of_q, of_sum))
    left, right, truth = pick(
        *[(tex(of_p), sp.gamma(p), a)] * 2,
        (fraction(tex(of_p), tex(of_q)), sp.gamma(p) / sp.gamma(q), a / b),
        (fraction(tex(of_p) + style.times + tex(of_q), tex(of_sum)),
         sp.gamma(p) * sp.gamma(q) / sp.gamma(p + q), a * b / c),
    )
    return Claim(left, right, truth, slips=[right * p])


def normal() -> Claim:
    def phi(z: Expr) -> str:
        return rf"\Phi({float(z):g})".replace(".", "{,}")

    def rounded(probability: Expr | mp.mpf) -> Expr:
        return sp.Rational(round(float(probability) * 10**4), 10**4)

    a, b = sorted(pick(whole(-250, 250) / 100, whole(-25, 25) / 10) for _ in "ab")
    require(b - a > HALF / 2 and b > 0)
    left, meaning = pick(
        (phi(b), lambda cdf: cdf(b)), (phi(a), lambda cdf: cdf(a)), (f"1 - {phi(b)}", lambda cdf: 1 - cdf(b)),
        (f"{phi(b)} - {phi(a)}", lambda cdf: cdf(b) - cdf(a)), (f"2{phi(b)} - 1", lambda cdf: 2 * cdf(b) - 1),
    )
    right = rounded(meaning(lambda z: (1 + sp.erf(z / sp.sqrt(2))) / 2))
    truth = rounded(meaning(lambda z: mp.ncdf(value(z))))
    # The usual slips are to take the other tail and to read the next row of the table.
    slips = [1 - right, rounded(meaning(lambda z: mp.ncdf(value(z) + 0.1)))]
    return Claim(
        left, right, truth, slips=[slip for slip in slips if abs(slip - right) > 0.001], own_slips=True,
        relation=r"\approx", write=lambda answer: f"{float(answer):.4f}".replace(".", "{,}"),
        opening=pick("En la normal estándar,", "Para la normal tipificada se tiene que", "Luego"),
    )


def conjugates() -> Claim:
    z, w = (small() + small() * sp.I for _ in "zw")
    bar, conjugate = pick(r"\bar{{{}}}", r"\overline{{{}}}"), sp.conjugate
    given = [f"z = {tex(z)}", f"w = {tex(w)}"]
    left, truth, unconjugated, used = pick(
        (bar.format("z"), conjugate(z), z, 1),
        (f"z{style.times}{bar.format('z')}", z * conjugate(z), z**2, 1),
        (f"z - {bar.format('z')}", z - conjugate(z), z + conjugate(z), 1),
        (r"\overline{z^2}", conjugate(z**2), z**2, 1), (r"\overline{z + w}", conjugate(z + w), z + w, 2),
        (rf"\overline{{z{style.times}w}}", conjugate(z * w), z * w, 2),
        (fraction(bar.format("z"), "w"), conjugate(z) / w, z / w, 2),
        (rf"\overline{{{tex(z)}}}", conjugate(z), -z, 0),
        (rf"\overline{{({tex(z)})({tex(w)})}}", conjugate(z * w), z * w, 0),
    )
    return Claim(left, sp.expand_complex(truth), truth, given[:used], slips=[sp.expand_complex(unconjugated)])


def lure(left: str, right: Expr | int, truth: Expr | mp.mpf, *lures: Expr | int) -> Claim:
    """Makes a claim whose false twin gives an answer that sampling suggests."""
    return Claim(left, sp.sympify(right), truth, slips=list(lures), own_slips=True)


def slow_limit() -> Claim:
    x, k, big = Symbol(pick(*"xxtn"), positive=True), whole(2, 9), sp.Integer(pick(100, 200, 500, 1000))
    log = sp.log(x)
    body, right, *lures = pick(
        (sp.log(log) / k, sp.oo, 0, 1), (sp.log(sp.log(log)), sp.oo, 1, 2), (k / sp.log(log), 0, 1, k),
        (log**k / x ** (1 / big), 0, sp.oo), (x ** (1 / big) / log, sp.oo, 0),
        (sp.log(log) / log + k, k, k + 1), (x**big / (1 + 1 / big) ** x, 0, sp.oo),
        (x**big * sp.exp(-x / k), 0, sp.oo), (x / (x + 10 ** (k + 3)), 1, 0),
        (sp.sqrt(x) - big * log**k, sp.oo, -sp.oo),
        (sp.atan(x / 10 ** (k // 2 + 2) - big), sp.pi / 2, -sp.pi / 2),
    )
    style.infinity = r"+\infty"
    return lure(limit(body, x, sp.oo), right, sp.limit(body, x, sp.oo), *lures)


def late_growth() -> Claim:
    n, big = index(), 50 * whole(2, 20)
    body, right, wrong = pick((big**n / sp.factorial(n), 0, sp.oo), (sp.factorial(n) / big**n, sp.oo, 0))
    # The ratio of consecutive terms tends to 0 or to infinity, and so do the terms.
    ratio = sp.combsimp(sp.powsimp(body.subs(n, n + 1) / body))
    return lure(limit(body, n, sp.oo), right, sp.limit(ratio, n, sp.oo), wrong)


def oscillation() -> Claim:
    x, k, wave = variable(), whole(1, 6), pick(sp.sin, sp.cos)
    body, place, right, wrong = pick(
        (x * wave(k / x), sp.S.Zero, 0, k), (wave(k * x) / x, sp.oo, 0, k),
        ((k * x + wave(x)) / x, sp.oo, k, k + 1), (wave(k * x) / sp.log(x), sp.oo, 0, 1),
    )
    return lure(limit(body, x, place), right, sp.limit(body, x, place), wrong)


def oscillating_integral() -> Claim:
    x, k = variable(), whole(1, 6)
    if chance(0.5):
        body = sp.sin(k * x) / x
        with mp.workdps(15):
            truth = mp.quadosc(lambda t: value(body, {x: t}), [0, mp.inf], omega=int(k))
        return lure(integral(body, x, 0, sp.oo), sp.pi / 2, truth, sp.pi, sp.pi / (2 * k), 0)
    turns = pick(64, 100, 128, 256, 1000) * k
    body, primitive = sp.sin(turns * x) ** 2, x / 2 - sp.sin(2 * turns * x) / (4 * turns)
    require(agree(body, primitive.diff(x)))
    truth = primitive.subs(x, sp.pi) - primitive.subs(x, 0)
    return lure(integral(body, x, 0, sp.pi), sp.pi / 2, truth, 0, sp.pi)


def narrow_peak() -> Claim:
    x, centre, k = variable(), whole(3, 400), sp.Integer(pick(1, 10, 100, 1000))
    body, right = pick(
        (sp.exp(-(k**2) * (x - centre) ** 2), sp.sqrt(sp.pi) / k),
        (k / (1 + k**2 * (x - centre) ** 2), sp.pi),
    )
    # Centring and stretching the variable turns the peak into one that quadrature can see.
    widened = body.subs(x, centre + x / k) / k
    truth = quadrature(widened, x, -sp.oo, sp.S.Zero, sp.oo)
    return lure(integral(body, x, -sp.oo, sp.oo), right, truth, 0, right / 2)


def slow_sum() -> Claim:
    x, n, k = Symbol("x", positive=True), index(), whole(1, 9)
    primitive, start = pick(
        (sp.log(k * x + 1) / k, 1), (k * sp.log(sp.log(x)), 2), (sp.log(sp.log(sp.log(x))), 3),
        (100 * x ** sp.Rational(1, 100), 1), (sp.log(x) / (1000 * k), 1),
    )
    # The terms are positive and decreasing, so the sum diverges with the integral.
    body, truth = primitive.diff(x), sp.limit(primitive, x, sp.oo)
    left = pick(series(body.subs(x, n), n, start), integral(body, x, start, sp.oo))
    return lure(left, sp.oo, truth, 0, k, k + 2)


KINDS: dict[str, list[Maker]] = {
    "gamma": [gamma],
    "phi": [normal],
    "conjugates": [conjugates],
    "treacherous": [
        slow_limit, slow_limit, slow_limit, late_growth, oscillation, oscillating_integral,
        narrow_peak, slow_sum,
    ],
}
