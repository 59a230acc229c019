"""Puts Spanish around a claim."""

import sympy as sp
from claims import Claim
from formulas import chance, pick, value
from latex import style
from sympy import Expr

OPENINGS = ["Se tiene que", "Entonces", "Por tanto,", "Luego", "Obtenemos", "Así,", "Sabemos que"]


def lead(claim: Claim) -> str:
    """Returns the words that come before the claim."""
    given = " y ".join(f"${formula}$" for formula in claim.given)
    if given and claim.condition:
        return f"{pick('Sea', 'Consideramos')} {given}. Para {claim.condition} se tiene que"
    if claim.condition:
        return pick("Si {}, entonces", "Para {} se tiene que", "Para {},", "Si {},").format(claim.condition)
    if not given:
        return claim.opening or pick(*OPENINGS)
    plural = len(claim.given) > 1
    if chance(0.4):
        word = pick("Si", "Dadas" if plural else "Dada") if "(" in claim.given[0].split("=")[0] else "Si"
        return f"{word} {given}, {pick('entonces', 'se tiene que')}"
    verb = pick("Sea", "Sean" if plural else "Sea", "Consideramos", "Tomamos", "Definimos")
    return f"{verb} {given}{pick('. Entonces', '. Entonces', '. Se tiene que', '; luego', '. Por tanto,')}"


def both_texts(claim: Claim, wrong: Expr) -> tuple[str, str]:
    """Words the true case and the false one."""
    opening = lead(claim)
    frames = ["{} ${}$.", "{} ${}$.", "{} $${}$$", "{}¶¶$$¶{}¶$$"]
    if any(operator in claim.left for operator in (r"\int", r"\lim", r"\sum")):
        frames.append(r"{} $\displaystyle {}$.")
    frame = pick(*frames)
    left = f"{claim.left} = {claim.step}" if claim.step and chance(0.35) else claim.left
    true = frame.format(opening, f"{left} {claim.relation} {claim.write(claim.right)}")
    # A bare infinity can mean either sign, and a nearby decimal can pass for a rounded result.
    if claim.right == -sp.oo:
        style.infinity = r"+\infty"
    if isinstance(wrong, sp.Tuple) or wrong.is_Rational and abs(value(wrong) - value(claim.right)) < 0.2:
        style.decimals = False
    return true, frame.format(opening, f"{claim.left} {claim.relation} {claim.write(wrong)}")
