"""Writes true and false statements of calculus in Spanish, and scores a checker on them.

    pip install sympy && python3 tools/calculus_cases [--count 2000] [--seed 1] > cases.txt
    python3 tools/calculus_cases --score target/release/trebejo cases.txt [--show]

Each line is `true KIND TEXT` or `false KIND TEXT`, and `¶` in TEXT is a line break. SymPy or mpmath confirms
every true case, and refutes the false one that follows it, which is the same claim with one slip.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import definitions
import derivatives
import integrals
import limits
import special
from claims import Maker, is_true, slip
from formulas import Unfit, rng
from latex import style
from prose import both_texts
from score import score

KINDS = definitions.KINDS | derivatives.KINDS | integrals.KINDS | limits.KINDS | special.KINDS


def fresh_pair(makers: list[Maker], seen: set[str]) -> tuple[str, str]:
    """Draws claims until one is confirmed, has a refuted slip and is new."""
    for attempt in range(1000):
        # A maker gets several tries, so that those which often fail keep their share.
        if attempt % 10 == 0:
            maker = rng.choice(makers)
        style.shuffle()
        try:
            claim = maker()
            if is_true(claim):
                pair = both_texts(claim, slip(claim))
                if seen.isdisjoint(pair):
                    seen.update(pair)
                    return pair
        except Unfit:
            continue
    raise SystemExit(f"{maker.__name__} has run out of new cases; lower --count")


def cases(count: int) -> Iterator[str]:
    kinds = list(KINDS)
    seen: set[str] = set()
    for number in range(count):
        kind = kinds[number % len(kinds)]
        true, false = fresh_pair(KINDS[kind], seen)
        yield f"true {kind} {true}"
        yield f"false {kind} {false}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--count", type=int, default=2000, help="how many true cases, and how many false")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--score", nargs=2, metavar=("BINARY", "CASES_FILE"))
    parser.add_argument("--show", action="store_true", help="list the cases misjudged or left unjudged")
    options = parser.parse_args()
    if options.score:
        score(options.score[0], Path(options.score[1]), options.show)
        return
    rng.seed(options.seed)
    for line in cases(options.count):
        print(line)


if __name__ == "__main__":
    main()
