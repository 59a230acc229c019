"""Prints formulas in the varied ways that people type them."""

import re
from collections.abc import Iterable

import sympy as sp
from formulas import HALF, Unfit, chance, pick, require
from sympy import Expr, Symbol

GREEK = {"alpha", "lambda", "theta"}


class Style:
    """The habits of one writer, which hold throughout a case."""

    def shuffle(self) -> None:
        self.names = {
            sp.sin: pick(r"\sen", r"\sen", r"\sin", r"\operatorname{sen}"), sp.cos: r"\cos",
            sp.tan: pick(r"\tg", r"\tan", r"\operatorname{tg}"), sp.log: r"\ln",
            sp.atan: pick(r"\arctg", r"\arctan", r"\operatorname{arctg}"), sp.acos: r"\arccos",
            sp.asin: pick(r"\arcsen", r"\arcsin", r"\operatorname{arcsen}"),
            sp.sinh: pick(r"\sinh", r"\operatorname{senh}"), sp.cosh: r"\cosh",
        }
        self.frac = pick(r"\frac", r"\frac", r"\dfrac")
        self.times = pick(" ", " ", " ", r"\,", r" \cdot ")
        self.d = pick("d", "d", "d", r"\mathrm{d}")
        self.space = pick(r"\,", r"\,", " ", r"\ ")
        self.arrow = pick(r"\to", r"\to", r"\rightarrow")
        self.limits = pick("", "", "", r"\limits")
        self.infinity = pick(r"\infty", r"+\infty")
        self.dots = pick(r"\dots", r"\cdots", r"\ldots")
        self.tall, self.bare, self.slash = chance(0.4), chance(0.5), chance(0.25)
        self.decimals, self.exp, self.braces = chance(0.25), chance(0.15), chance(0.4)


style = Style()


def round_brackets(text: str) -> str:
    return rf"\left({text}\right)" if style.tall else f"({text})"


def square_brackets(text: str) -> str:
    return rf"\left[{text}\right]" if style.tall else f"[{text}]"


def script(content: Expr | int) -> str:
    """Prints a subscript or a superscript."""
    text = tex(sp.sympify(content))
    return text if len(text) == 1 and not style.braces else f"{{{text}}}"


def listed(items: Iterable[Expr]) -> str:
    texts = [tex(item) for item in items]
    return ("; " if any("{,}" in text for text in texts) else ", ").join(texts)


def call(name: str, *operands: Expr) -> str:
    text = listed(operands)
    return name + (round_brackets(text) if "frac" in text else f"({text})")


def differential(x: Symbol) -> str:
    return style.d + tex(x)


def operand(expr: Expr) -> str:
    """Prints what follows an operator such as a limit, a sum or d/dx."""
    return round_brackets(tex(expr)) if expr.is_Add or tex(expr).startswith("-") else tex(expr)


def fraction(top: str, bottom: str) -> str:
    return f"{style.frac}{{{top}}}{{{bottom}}}"


def quotient(top: list[Expr], bottom: list[Expr]) -> str:
    # A slash is used only where no reader could doubt how far it reaches.
    if style.slash and len(bottom) == 1 and not any(part.has(sp.Function) for part in top + bottom):
        above, below = product(top, enclose=True), product(bottom, enclose=True)
        if "/" not in above + below:
            return f"{above}/{below}"
    if len(top) > 1 and top[0].is_Integer and len(bottom) == 1 and bottom[0].is_Integer and chance(0.4):
        rest = product(top[1:], enclose=True)
        times = r" \cdot " if rest[0].isdigit() else style.times
        return fraction(tex(top[0]), tex(bottom[0])) + times + rest
    return fraction(product(top), product(bottom))


def rank(factor: Expr) -> int:
    """Puts numbers first and named functions last, so that `sen x` never swallows a factor."""
    base = factor.base if factor.is_Pow else factor
    if base.func in style.names or base.func == sp.gamma:
        return 5
    if factor.is_Rational:
        return 0
    if factor == sp.I or factor.func == sp.exp:
        return 4
    return 1 if factor.is_number else 3 if base.is_Add else 2


def product(factors: list[Expr], enclose: bool = False) -> str:
    text = ""
    for factor in sorted(factors, key=rank):
        needs_brackets = factor.is_Add and (enclose or len(factors) > 1)
        part = round_brackets(tex(factor)) if needs_brackets else tex(factor)
        if text and (part[0].isdigit() or text.endswith("!") or factor.func == sp.factorial):
            text += r" \cdot "
        elif text and not (text.isdigit() and (style.times == " " or factor.is_Symbol or factor == sp.I)):
            text += style.times
        text += part
    return text or "1"


def term(expr: Expr) -> str:
    top: list[Expr] = []
    bottom: list[Expr] = []
    coefficient, rest = expr.as_coeff_Mul()
    require(coefficient.is_Rational and max(abs(coefficient.p), coefficient.q) < 10**7)
    sign = "-" if coefficient < 0 else ""
    if rest == 1 and style.decimals and coefficient.q in (2, 4, 5, 10):
        return sign + f"{float(abs(coefficient)):.2f}".rstrip("0").replace(".", "{,}")
    for factor in sp.Mul.make_args(rest):
        if factor.is_Pow and factor.exp.could_extract_minus_sign():
            base, exponent = factor.args
            bottom.append(base if exponent == -1 else sp.Pow(base, -exponent, evaluate=False))
        elif factor != 1:
            top.append(factor)
    top = [sp.Integer(abs(coefficient.p))] * (abs(coefficient.p) != 1) + top
    bottom = [sp.Integer(coefficient.q)] * (coefficient.q != 1) + bottom
    return sign + (quotient(top, bottom) if bottom else product(top, enclose=bool(sign)))


def signed_sum(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ -", "- ")


def applied(expr: Expr, exponent: str = "") -> str:
    name, argument = style.names[expr.func] + exponent, expr.args[0]
    coefficient, rest = argument.as_coeff_Mul()
    simple = argument.is_Atom and rest == argument or argument.is_Integer and argument > 0
    if style.bare and (simple or rest.is_Symbol and coefficient.is_Integer and coefficient > 0):
        return f"{name} {tex(argument)}"
    return name + tex(argument) if expr.func == sp.log and argument.func == sp.Abs else call(name, argument)


def power(base: Expr, exponent: Expr) -> str:
    if exponent == HALF:
        return rf"\sqrt{{{tex(base)}}}"
    if exponent.is_Rational and exponent.q in (2, 3) and exponent.p < 4 and chance(0.5):
        radicand = tex(base) if exponent.p == 1 else power(base, sp.Integer(exponent.p))
        return rf"\sqrt{'[3]' * (exponent.q == 3)}{{{radicand}}}"
    raised = "^" + (f"{{{exponent.p}/{exponent.q}}}" if exponent.is_Rational and exponent.q > 1
                    else script(exponent))
    if base.func in style.names and exponent.is_Integer:
        if base.func in (sp.sin, sp.cos, sp.tan) and chance(0.25):
            return call(style.names[base.func], base.args[0]) + raised
        if chance(0.8):
            return applied(base, raised)
    plain = base.is_Symbol or base.is_NumberSymbol or base.is_Integer and base > 0
    return (tex(base) if plain else round_brackets(tex(base))) + raised


def tex(expr: Expr) -> str:
    if isinstance(expr, sp.Tuple):
        return round_brackets(listed(expr))
    if expr.is_Symbol:
        return "\\" * (expr.name in GREEK) + expr.name
    if expr.is_Integer:
        require(abs(expr) < 10**13)
        return str(expr)
    constants = {sp.pi: r"\pi", sp.E: "e", sp.I: "i", sp.oo: style.infinity, -sp.oo: r"-\infty"}
    if expr in constants:
        return constants[expr]
    if expr.is_Add:
        return signed_sum(map(term, expr.as_ordered_terms()))
    if expr.is_Rational or expr.is_Mul or expr.is_Pow and expr.exp.could_extract_minus_sign():
        return term(expr)
    if expr.is_Pow:
        return power(expr.base, expr.exp)
    if expr.func in style.names:
        return applied(expr)
    if expr.func == sp.exp:
        return call(r"\exp", expr.args[0]) if style.exp else "e^" + script(expr.args[0])
    if expr.func == sp.gamma:
        return call(r"\Gamma", expr.args[0])
    if expr.func == sp.Abs:
        inside = tex(expr.args[0])
        return rf"\left|{inside}\right|" if style.tall or "|" in inside else f"|{inside}|"
    if expr.func == sp.factorial:
        inside = tex(expr.args[0])
        return f"{inside}!" if re.fullmatch(r"\d+|[a-z]", inside) else f"({inside})!"
    raise Unfit
