#!/usr/bin/env python3
"""Feeds mutated inputs to one family of Trebejo's parsers, and stops at a crash or a hang.

    tools/fuzz.py TARGET [SECONDS [BINARY]]

The seeds are the project's own articles, manual and tests. A site that fails is left in place.
"""

import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FILES_A_BUILD = 200
HANG_SECONDS = 120
SIGNS = list("{}[]()$\\%#*_^&|~<>\"'`:;,.=+-/!@ \n\t0019ñ𝛑²\u00a0\u0301\x0b") + ["\n\n", "{{", "}}", "9" * 25, "&#11;"]

Files = dict[str, str]


def text_of(*patterns: str) -> str:
    return "\n\n".join(path.read_text() for pattern in patterns for path in sorted(ROOT.glob(pattern)))


PROSE = text_of("content/*.md", "docs/*.md", "docs/tutorial/content/*.md", "tests/constructs.md", "tests/cli/*.rs")
STATEMENTS = text_of("tests/statements.txt", "tests/sympy_cases.txt").splitlines()
# The census would be solved again for each build.
TAGS = [tag for tag in re.findall(r"\{\{ .*? \}\}|\{%.*?%\}", PROSE) if not re.search("census|invent", tag)]
FORMULAS = re.findall(r"\$\$([^$]+)\$\$", PROSE) + re.findall(r"\$([^$\n]+)\$", PROSE + "\n".join(STATEMENTS))
PARAGRAPHS = re.sub(r"\{\{ .*? \}\}|\{%.*?%\}", "x", PROSE).replace("\\n", "\n").replace("¶", "\n").split("\n\n")
CALCULATIONS = re.findall(r"\"([^\"\n]+)\" \\?\| calc", PROSE)
FRONT_MATTER = re.findall(r"^(?:---|\+\+\+)\n.*?\n(?:---|\+\+\+)\n", PROSE, re.M | re.S)
ENTRIES = re.findall(r"@\w+\{.*?\}\s*\}", text_of("content/*.bib") + PROSE, re.S)
TABLES = ["mes;lluvia\nenero;1,5\n\"fe;b\";2.000\n", "x,y\n1,2.5\n-3,1e3\n"]
SCENES = re.findall(r"^```scene.*?\n(.*?)^```", PROSE, re.M | re.S) + [text_of("tests/constructions.txt").replace("@", "1")]
PIECES = ["mfWcfF", "RN", "mRcpR", "nN", "ffN", "W3F2", "gQ", "(1,4)", "DD", "fsWbF", "NN0"]


def mutated(seeds: list[str]) -> str:
    text = random.choice(seeds)[:2000]
    for _ in range(random.randint(0, 4)):
        start = random.randint(0, len(text))
        end = start + random.choice([0, 0, 1, 1, 3, 10])
        other = random.choice(seeds)
        piece = other[random.randint(0, len(other)):][: random.randint(1, 30)]
        text = text[:start] + random.choice(["", random.choice(SIGNS), piece, text[start:end] * 5]) + text[end:]
    return text


def several(seeds: list[str], joint: str) -> str:
    return joint.join(mutated(seeds) for _ in range(random.randint(1, 5)))


def data(name: str) -> Files:
    front = f"---\nbibliography: {name}.bib\ngiven: {{t: {{file: {name}.csv, source: a}}}}\n---\n"
    entry = mutated(ENTRIES)
    return {
        f"{name}.md": mutated(FRONT_MATTER),
        f"{name}-usa.md": front + "".join(f"[@{key}] " for key in re.findall(r"@\w+\{([\w:]+)", entry)),
        f"{name}.bib": entry,
        f"{name}.csv": mutated(TABLES),
    }


def scene(name: str) -> Files:
    """Changes a few lines, and many of their numbers and names, so that most scenes get as far as being drawn."""
    lines = random.choice(SCENES).splitlines()
    for _ in range(random.randint(0, 2)):
        at = random.randrange(len(lines))
        lines[at] = mutated([lines[at], lines[at], random.choice(lines)])
    extremes = ["0", "1", "2", "3", "-1", "0.000001", "1e9", "1e300", "1e-300", "pi", "1/3", "9999"]
    text = re.sub(r"\b\d[\d.]*", lambda found: random.choice(extremes) if random.random() < 0.08 else found[0], "\n".join(lines))
    text = re.sub(r"(?<=[(, ])[A-C](?=[,)])", lambda found: random.choice("ABC") if random.random() < 0.05 else found[0], text)
    return {f"{name}.md": f"```scene {name}\n{text}\n```"}


TARGETS = {
    "templates": lambda name: {f"{name}.md": several(TAGS, " ")},
    "markdown": lambda name: {f"{name}.md": several(PARAGRAPHS, random.choice(["\n", "\n\n", "\n> ", "\n- "]))},
    "latex": lambda name: {f"{name}.md": f"# ${mutated(FORMULAS)}$\n\n$${several(FORMULAS, ' ')}$$"},
    "mathematics": lambda name: {f"{name}.md": f"{several(STATEMENTS, '. ')}\n\n{{{{ `{mutated(CALCULATIONS)}` | calc }}}}"},
    "data": data,
    "scenes": scene,
    "betza": lambda name: {f"{name}.md": f"{{{{ chess_moves(betza=`{several(PIECES, '')}`) }}}}"},
}


def survives(binary: str, site: Path) -> bool:
    command = [binary, "build", "--level", "lenient", "--root", str(site)]
    try:
        run = subprocess.run(command, capture_output=True, timeout=HANG_SECONDS, env={**os.environ, "RAYON_NUM_THREADS": "1"})
    except subprocess.TimeoutExpired:
        print("It hangs.")
        return False
    panic = re.search(rb"^thread .* panicked at .*\n.*", run.stderr, re.M)
    if panic:
        print(panic[0].decode(errors="replace"))
    return run.returncode in (0, 1) and not panic


def main(target: str, seconds: str = "600", binary: str = str(ROOT / "target/release/trebejo")) -> int:
    deadline, tried = time.monotonic() + float(seconds), 0
    while time.monotonic() < deadline:
        site = Path(tempfile.mkdtemp(prefix="fuzz-"))
        (site / "content").mkdir()
        for number in range(FILES_A_BUILD):
            for name, text in TARGETS[target](f"p{number}").items():
                (site / "content" / name).write_text(text)
        if not survives(binary, site):
            print(f"{target}: {site} fails, after {tried} inputs")
            return 1
        shutil.rmtree(site)
        tried += FILES_A_BUILD
    print(f"{target}: {tried} inputs, with no crash")
    return 0


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nTargets: {', '.join(TARGETS)}")
    sys.exit(main(*sys.argv[1:]))
