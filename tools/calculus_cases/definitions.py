"""Claims that rest on a definition or a condition."""

import sympy as sp
from claims import Claim, Maker
from formulas import (
    at, chance, elementary, formula, index, number, parameter, pick, place_for, polynomial, rearranged,
    require, rng, small, surface, variable, variables, whole,
)
from latex import call, round_brackets, script, signed_sum, tex
from sympy import Expr, Symbol


def name() -> str:
    return pick(*"ffffgghF")


def definition(letter: str, letters: list[Symbol], body: Expr) -> str:
    return f"{call(letter, *letters)} = {tex(body)}"


def values() -> Claim:
    a, b = (Symbol(letter, real=True) for letter in pick("ab", "ab", "xy", "pq", "mn", "rh"))
    left = pick(
        a**2 + b**2, (a + b) ** 2, sp.sqrt(a**2 + b**2), (a - b) / (a + b), small() * a * b + b**3,
        b**2 - 4 * a, sp.pi * a**2 * b, sp.Abs(a - 2 * b), polynomial(a), 1 / a + 1 / b,
    )
    places = {a: number(), b: number()}
    given = [f"{a} = {tex(places[a])}", f"{b} = {tex(places[b])}"][: 1 + left.has(b)]
    if left.has(b) and chance(0.2):
        rule = whole(2, 4) * a + small()
        places[b], given[1] = at(rule, {a: places[a]}), f"{b} = {tex(rule)}"
    truth = at(left, places)
    return Claim(tex(left), rearranged(truth), truth, given, slips=[left.xreplace(places | {a: -places[a]})])


def function_at_point() -> Claim:
    f, letters = name(), pick([variable()], variables())
    body = formula(letters[0]) if len(letters) == 1 else surface(letters)
    places = {letter: place_for(body) for letter in letters}
    truth = at(body, places)
    return Claim(call(f, *places.values()), rearranged(truth), truth, [definition(f, letters, body)])


def function_at_formula() -> Claim:
    f, x = name(), variable()
    letters, body = [x], pick(polynomial(x, 2), formula(x))
    places = [pick(x + small(), 2 * x, -x, x**2, 1 / x, parameter() + 1)]
    if chance(0.3):
        letters = variables()
        body, places = surface(letters), pick(letters[::-1], [small() * letters[0] for _ in letters])
    truth = at(body, dict(zip(letters, places)))
    require(sp.expand(truth).free_symbols)
    return Claim(call(f, *places), rearranged(truth), truth, [definition(f, letters, body)], slips=[body])


def piecewise() -> Claim:
    f, x, cut = name(), variable(), whole(-2, 2)
    below, above = pick((x < cut, x >= cut), (x <= cut, x > cut))
    guards = [[below], [above]]
    if chance(0.35):
        guards = [[below], [above, x < cut + 2], [x >= cut + 2]]
    bodies = [pick(polynomial(x, 1), polynomial(x, 2), x**2, number(), sp.exp(x)) for _ in guards]
    require(len(set(bodies)) == len(bodies))
    signs = {"<": "<", ">": ">", "<=": pick(r"\le", r"\leq"), ">=": pick(r"\ge", r"\geq")}
    wording = pick(r"\text{{si }} {}", r"\mbox{{si ${}$}}", r"\text{{si}}\ {}", r"\text{{si ${}$}}", "{}")
    rows = []
    for body, (*lower, last) in zip(bodies, guards):
        start = "".join(f"{guard.rhs} {signs[guard.reversed.rel_op]} " for guard in lower)
        rows.append(f"{tex(body)} & " + wording.format(f"{start}{x} {signs[last.rel_op]} {last.rhs}"))
    if chance(0.35):
        rows[-1] = rf"{tex(bodies[-1])} & \text{{en otro caso}}"
    begin, end = r"\begin{cases}", r"\end{cases}"
    if chance(0.2):
        begin, end = r"\left\{\begin{array}{ll}", r"\end{array}\right."
    table = r" \\ ".join(rows)
    place = cut + pick(0, 0, -1, -2, 1, 2, 3, sp.Rational(1, 2))
    truth = sp.Piecewise(*[(body, sp.And(*guard)) for body, guard in zip(bodies, guards)]).subs(x, place)
    given = [f"{f}({x}) = {begin} {table} {end}"]
    return Claim(call(f, place), truth, truth, given, slips=[body.subs(x, place) for body in bodies])


def vector_function() -> Claim:
    f = pick("r", r"\vec{r}", r"\gamma", "F", r"\mathbf{r}", r"\vec F")
    letters = variables() if "F" in f else [Symbol("t", real=True)]
    t = letters[0]
    parts = [
        surface(letters) if len(letters) > 1 else pick(small() * elementary(t), polynomial(t, 2), t**3)
        for _ in range(pick(2, 3))
    ]
    given = [definition(f, letters, sp.Tuple(*parts))]
    places = {letter: place_for(sp.Tuple(*parts)) for letter in letters}
    truth = sp.Tuple(*[at(part, places) for part in parts])
    if len(letters) == 1 and chance(0.5):
        f, places = f + "'", pick(places, {t: t})
        truth = sp.Tuple(*[at(part.diff(t), places) for part in parts])
    return Claim(call(f, *places.values()), sp.Tuple(*map(rearranged, truth)), truth, given)


def composition() -> Claim:
    (f, g), x = rng.sample("fgh", 2), variable()
    outer, inside = (pick(polynomial(x, 1), polynomial(x, 2), elementary(x), 1 / (x + small())) for _ in "fg")
    given = [definition(f, [x], outer), definition(g, [x], inside)]
    if chance(0.15):
        g, inside, given = f, outer, given[:1]
    place = pick(x, place_for(inside))
    truth = at(outer, {x: at(inside, {x: place})})
    require(place != x or rearranged(truth).has(x) and not sp.Tuple(outer, inside).has(sp.asin))
    left = pick(f + round_brackets(call(g, place)), call(rf"({f} \circ {g})", place))
    return Claim(left, rearranged(truth), truth, given, slips=[inside.subs(x, outer.subs(x, place))])


def sequence_term() -> Claim:
    a, n = pick(*"aabxu"), index()
    body = pick(
        polynomial(n, 2), polynomial(n, 1) / (n + whole(1, 4)), (-1) ** n / (n + whole(1, 3)),
        small() * whole(2, 3) ** n, n / 2**n, 2**n / sp.factorial(n), (1 + 1 / n) ** n,
    )
    place = pick(whole(1, 6), whole(2, 10), n + 1, 2 * n)
    left, truth = f"{a}_{script(place)}", at(body, {n: place})
    if place == n + 1 and chance(0.5):
        left, truth = f"{left} - {a}_{n}", truth - body
    right = sp.factor(truth)
    require(place.is_number or right.has(n))
    return Claim(left, right, truth, [f"{a}_{script(n)} = {tex(body)}"], slips=[body.subs(n, place + 1)])


def recurrence() -> Claim:
    a, n, first, depth = pick(*"aabxu"), index(), pick(0, 1), pick(1, 1, 2)
    ahead = pick(0, 1, depth)
    last, before = (Symbol(f"{a}_{script(n + ahead - back)}") for back in (1, 2))
    rule = pick(small() * last + small(), 2 * last + n, last / 2 + small(), last + 2 * n + 1, 1 / (1 + last))
    if depth == 2:
        rule = whole(1, 2) * last + pick(1, 1, -1, 2) * before
    terms = [whole(1, 4) for _ in range(depth)]
    starts = "$, $".join(f"{a}_{first + k} = {term}" for k, term in enumerate(terms))
    for k in range(depth, depth + rng.randint(3, 7)):
        known = {last: terms[-1], before: terms[-depth], n: sp.Integer(first + k - ahead)}
        terms.append(rule.xreplace(known))
    given = [starts, f"{a}_{script(n + ahead)} = {tex(rule)}"]
    left = f"{a}_{script(first + len(terms) - 2)}"
    return Claim(left, terms[-2], terms[-2], given, slips=[terms[-1], terms[-3]])


def conditions() -> Claim:
    x, c, k = pick(variable(), parameter()), whole(-3, 4), whole(1, 5)
    if chance(0.5):
        sign, c = pick(1, -1), pick(c, sp.S.Zero)
        relation = pick(">", r"\ge", r"\geq") if sign > 0 else pick("<", r"\le", r"\leq")
        condition, span = f"{tex(x)} {relation} {c}", (float(c), float(c + 9 * sign))
        size, plain = pick(sp.Abs(x - c), sp.Pow(sp.expand((x - c) ** 2), sp.S.Half, evaluate=False)), x - c
        extra, factor = pick(0, 0, k * x), pick(1, 1, k)
        left = tex(size) if factor == 1 else f"{factor}{tex(size)}"
        left = signed_sum([left, tex(extra)]) if extra else left
        truth, right, wrong = (factor * part + extra for part in (size, sign * plain, -sign * plain))
    else:
        low, high, truth, right = pick(
            (c, c + k, sp.Abs(x - c) + sp.Abs(x - c - k), k),
            (c, c + k, sp.Abs(x - c) - sp.Abs(x - c - k), 2 * x - 2 * c - k),
            (sp.S.Zero, k, sp.Abs(x**2 - k * x), k * x - x**2),
            (-k, k, sp.Abs(x**2 - k**2), k**2 - x**2),
            (sp.S.Zero, sp.pi, sp.sqrt(1 - sp.cos(x) ** 2), sp.sin(x)),
            (sp.pi / 2, sp.pi, sp.sqrt(1 - sp.sin(x) ** 2), -sp.cos(x)),
            (sp.pi / 2, sp.pi, sp.asin(sp.sin(x), evaluate=False), sp.pi - x),
        )
        ends = f"{tex(low)}, {tex(high)}"
        between = rf"{tex(low)} \le {tex(x)} \le {tex(high)}"
        condition = pick(rf"{tex(x)} \in [{ends}]", rf"{tex(x)} \in ({ends})", between)
        left, wrong, span = tex(truth), -right, (float(low), float(high))
    require(right.has(x))
    return Claim(left, right, truth, condition=f"${condition}$", domain={x: span}, slips=[wrong])


KINDS: dict[str, list[Maker]] = {
    "values": [values],
    "functions": [function_at_point, function_at_formula],
    "piecewise": [piecewise],
    "vectors": [vector_function],
    "composition": [composition],
    "sequences": [sequence_term, recurrence],
    "conditions": [conditions],
}
