"""Runs a checker over a file of cases and counts its mistakes."""

import json
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path


def audit(binary: str, texts: list[str]) -> list[str]:
    """Returns `alarm`, `confirmed` or `unjudged` for each text."""
    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            Path(folder, f"{number:04}.md").write_text(text.replace("¶", "\n") + "\n", encoding="utf-8")
        run = subprocess.run([binary, "audit", "--json", folder], capture_output=True, encoding="utf-8")
    outcomes: dict[int, str] = {}
    for report in map(json.loads, run.stdout.splitlines()):
        checked = report["statements"]["proved"] + report["statements"]["tested"]
        quiet = "confirmed" if checked else "unjudged"
        loud = report["faults"] or report["warnings"]
        outcomes[int(Path(report["file"]).stem)] = "alarm" if loud else quiet
    if len(outcomes) != len(texts):
        raise SystemExit(f"{binary} reported on {len(outcomes)} of {len(texts)} cases:\n{run.stderr[-2000:]}")
    return [outcomes[number] for number in range(len(texts))]


def score(binary: str, file: Path, show: bool) -> None:
    cases = [line.split(" ", 2) for line in file.read_text(encoding="utf-8").splitlines() if line]
    kinds: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for (truth, kind, text), outcome in zip(cases, audit(binary, [text for _, _, text in cases])):
        kinds[kind][truth, outcome] += 1
        if show and (truth, outcome) not in [("true", "confirmed"), ("false", "alarm")]:
            print(f"{outcome}: {truth} {kind} {text}")
    print(f"{'kind':<12}{'cases':>7}{'true, alarm':>14}{'false, confirmed':>19}{'verdict':>10}")
    for kind, tally in [*kinds.items(), ("total", sum(kinds.values(), Counter()))]:
        total = tally.total()
        share = (total - tally["true", "unjudged"] - tally["false", "unjudged"]) / max(total, 1)
        alarms, misses = tally["true", "alarm"], tally["false", "confirmed"]
        print(f"{kind:<12}{total:>7}{alarms:>14}{misses:>19}{share:>10.1%}")
