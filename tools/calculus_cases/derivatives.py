"""Claims about derivatives, whose truth comes from `sympy.diff`."""

import sympy as sp
from claims import Claim, Maker
from definitions import definition, name
from formulas import (
    at, chance, defined, elementary, formula, parameter, pick, place_for, polynomial, rearranged, require,
    rng, surface, variable, variables,
)
from latex import call, differential, fraction, round_brackets, square_brackets, style, tex
from sympy import Expr, Symbol


def leibniz(top: str, x: Symbol, order: int) -> str:
    raised = f"^{order}" * (order > 1)
    return fraction(f"{style.d}{raised}{top}", differential(x) + raised)


def without_chain_rule(body: Expr, x: Symbol) -> Expr:
    """Differentiates as if the inside of one function had derivative 1."""
    nested = [part for part in sp.preorder_traversal(body) if part.is_Function or part.is_Pow]
    insides = [part.args[0] for part in nested if part.args[0].has(x) and part.args[0] != x]
    if not insides:
        return -body.diff(x)
    u = Symbol("inside", real=True)
    outer = body.xreplace({insides[0]: u})
    return (outer.diff(x) + outer.diff(u)).xreplace({u: insides[0]})


def varying(truth: Expr) -> Expr:
    """Returns the tidied result, refusing a constant because `f'(x) = 3` reads as an equation."""
    right = rearranged(truth)
    require(truth.free_symbols and sp.expand(right).free_symbols == truth.free_symbols)
    return right


def derivative() -> Claim:
    x, f, order, a = variable(), name(), pick(1, 1, 1, 1, 1, 2, 2, 3, 4), parameter()
    body = formula(x) if order < 3 else pick(polynomial(x, 6), x * elementary(2 * x), elementary(3 * x))
    if chance(0.15):
        body = pick(elementary(a * x), a * x**3 + x / a, x * sp.exp(-a * x), elementary(x**2 + a))
    truth = defined(body).diff(x, order)
    slips = [without_chain_rule(body.diff(x, order - 1), x)]
    primes = "'" * order if order < pick(3, 4) else f"^{{({order})}}"
    enclosed = pick(round_brackets, round_brackets, square_brackets)(tex(body))
    given = [definition(f, [x], body)]
    if not body.has(a) and chance(0.25):
        places = {x: place_for(body)}
        at(body, places)
        truth = at(truth, places)
        left = call(f + primes, places[x])
        if chance(0.3):
            left = rf"\left. {leibniz(f, x, order)} \right|_{{{x} = {tex(places[x])}}}"
        return Claim(left, rearranged(truth), truth, given, slips=[slips[0].xreplace(places)])
    left, given = pick(
        (leibniz("", x, order) + enclosed, []),
        (enclosed + primes if not body.has(a) else leibniz("", x, order) + enclosed, []),
        (call(f + primes, x), given),
        (pick(call(f + primes, x), leibniz(f, x, order)), given),
        (pick(leibniz("y", x, order), leibniz("y", x, order) if body.has(a) else "y" + primes),
         [f"y = {tex(body)}"]),
    )
    right = varying(truth)
    require(right.has(x))
    return Claim(left, right, truth, given, slips=slips, step=tex(truth) if truth != right else "")


def partial() -> Claim:
    f, letters = name(), variables()
    body, by = surface(letters), rng.choices(letters, k=pick(1, 1, 2))
    truth = body.diff(*by)
    top = r"\partial" + "^2" * (len(by) - 1)
    bottom = rf"\partial {by[0]}^2" if by == by[:1] * 2 else " ".join(rf"\partial {x}" for x in by)
    subscript = by[0].name if len(by) == 1 else f"{{{by[0]}{by[1]}}}"
    head = pick(fraction(f"{top} {f}", bottom), fraction(f"{top} {f}", bottom), f"{f}_{subscript}")
    given = [definition(f, letters, body)]
    if chance(0.3):
        places = {letter: place_for(body) for letter in letters}
        at(body, places)
        truth = at(truth, places)
        return Claim(call(head, *places.values()), rearranged(truth), truth, given)
    alone = fraction(top, bottom) + round_brackets(tex(body))
    left, given = pick((head, given), (call(head, *letters), given), (alone, []))
    return Claim(left, varying(truth), truth, given, slips=[body.diff(*by[1:], x) for x in letters])


def gradient() -> Claim:
    f, letters = name(), variables()
    body = surface(letters)
    places = pick({x: x for x in letters}, {x: place_for(body) for x in letters})
    at(body, places)
    truth = sp.Tuple(*[at(body.diff(x), places) for x in letters])
    left = call(rf"\nabla {f}", *places.values())
    return Claim(left, sp.Tuple(*map(rearranged, truth)), truth, [definition(f, letters, body)])


KINDS: dict[str, list[Maker]] = {"derivatives": [derivative], "partials": [partial, partial, gradient]}
