"""Runs a page's chunks in order, and writes what each gives as lines of JSON. `docs/architecture.md` has the format."""

from __future__ import annotations

import ast
import builtins
import contextlib
import decimal
import io
import json
import math
import numbers
import os
import sys
import traceback
import types
import warnings
from pathlib import Path
from typing import Any

FOLDER = Path(sys.argv[1])
MAX_ROWS = 60
# A larger variable is kept only if the page names it.
USUAL_VALUES = 2_000
MAX_VALUES = 1_000_000
# A plot of very many marks is lighter as a bitmap.
MAX_VECTOR_BYTES = 1_500_000
# These hand back what they are given, so a typed number is still typed after them.
CARRIERS = set(
    "int float str repr round format abs list tuple dict set print display array asarray Series DataFrame "
    "Fraction Decimal Integer Float S sympify float64 int64 replace copy item".split()
)

results = open(FOLDER / "results.jsonl", "w", encoding="utf-8")
page = types.ModuleType("__main__")
options: dict[str, str] = {}
typed_names: set[str] = set()
chunk_of: dict[str, int] = {}


def emit(kind: str, content: Any) -> None:
    results.write(json.dumps({kind: content}, ensure_ascii=False).encode("utf-8", "replace").decode() + "\n")
    results.flush()


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def write(self, text: str) -> int:
        emit(self.kind, text)
        return len(text)


def is_typed(node: ast.AST | None) -> bool:
    """Whether an expression only hands back what the author typed."""
    if node is None or isinstance(node, ast.Constant):
        return True
    if isinstance(node, ast.Name):
        return node.id in typed_names
    if isinstance(node, ast.BinOp):
        neutral = 0 if isinstance(node.op, (ast.Add, ast.Sub)) else 1
        is_neutral = lambda side: isinstance(side, ast.Constant) and side.value == neutral
        is_format = isinstance(node.left, ast.Constant) and isinstance(node.left.value, str)
        commutes = isinstance(node.op, (ast.Add, ast.Mult))
        is_idle = is_format or is_neutral(node.right) or (commutes and is_neutral(node.left))
        return is_idle and is_typed(node.left) and is_typed(node.right)
    if isinstance(node, ast.Call):
        name = getattr(node.func, "attr", getattr(node.func, "id", ""))
        owner = getattr(node.func, "value", None)
        is_module = isinstance(vars(page).get(getattr(owner, "id", "")), types.ModuleType)
        parts = [*node.args, *(keyword.value for keyword in node.keywords), None if is_module else owner]
        return is_typed(node.func) or (name in CARRIERS and all(map(is_typed, parts)))
    if isinstance(node, ast.Subscript):
        return is_typed(node.value)
    if isinstance(node, (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.UnaryOp, ast.JoinedStr, ast.FormattedValue)):
        return all(is_typed(child) for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr))
    return False


def note_names(statement: ast.stmt, index: int) -> None:
    """Keeps track of which chunk last changed each variable, and of those that hold only typed numbers."""
    changed = set()
    for node in ast.walk(statement):
        is_stored = isinstance(getattr(node, "ctx", None), ast.Store)
        if isinstance(node, ast.Name) and is_stored:
            changed.add(node.id)
        elif isinstance(node, ast.Subscript) and is_stored:
            changed.add(getattr(node.value, "id", ""))
        elif isinstance(node, ast.Attribute) and node.attr in ("append", "extend", "insert", "add", "update"):
            changed.add(getattr(node.value, "id", ""))
    holds_typed = isinstance(statement, (ast.Assign, ast.AnnAssign)) and is_typed(statement.value)
    holds_typed = holds_typed and not any(isinstance(target, ast.Subscript) for target in getattr(statement, "targets", []))
    if isinstance(statement, ast.FunctionDef):
        changed = {statement.name, *(name for node in ast.walk(statement) if isinstance(node, ast.Global) for name in node.names)}
        holds_typed = len(statement.body) == 1 and isinstance(statement.body[0], ast.Return) and is_typed(statement.body[0].value)
    typed_names.difference_update(changed)
    typed_names.update(changed if holds_typed else ())
    chunk_of.update(dict.fromkeys(changed, index))


def is_from(value: Any, package: str) -> bool:
    return any(sort.__module__.split(".")[0] == package for sort in type(value).__mro__)


def plain(value: Any) -> Any:
    """NumPy's, pandas' and SymPy's containers and numbers as Python's own."""
    if is_from(value, "pandas") and hasattr(value, "columns"):
        return {str(name): column for name, column in value.items()}
    if is_from(value, "sympy") and getattr(value, "is_Float", False):
        return decimal.Decimal(str(value)).normalize()
    if is_from(value, "numpy") and getattr(value, "shape", None) == () and value.dtype.kind == "f":
        return float(str(value))
    return value.tolist() if hasattr(value, "tolist") and not isinstance(value, type) else value


def cell(value: Any) -> dict[str, Any]:
    if is_from(value, "sympy") and not (getattr(value, "is_Rational", False) or getattr(value, "is_Float", False)):
        return {"latex": sys.modules["sympy"].latex(value)}
    value = plain(value)
    if isinstance(value, bool):
        return {"flag": value}
    if isinstance(value, numbers.Rational):
        return {"number": f"{value.numerator}/{value.denominator}"}
    if isinstance(value, decimal.Decimal) and value.is_finite():
        return {"text": format(value, "f")}
    if isinstance(value, numbers.Real):
        return {"float": f"{float(value):.15g}"}
    return {"text": "" if value is None else str(value)}


class TooLarge(Exception):
    pass


def as_json(value: Any, room: list[int], depth: int = 0) -> Any:
    """`room` holds how many more values may be written."""
    room[0] -= 1
    if room[0] < 0 or (is_from(value, "numpy") and getattr(value, "size", 0) > room[0]):
        raise TooLarge
    value = plain(value)
    if depth < 16 and isinstance(value, dict):
        return {str(plain(key)): as_json(item, room, depth + 1) for key, item in value.items()}
    if depth < 16 and isinstance(value, (list, tuple, range)):
        return [as_json(item, room, depth + 1) for item in value]
    if value is None or isinstance(value, (bool, int, str)):
        return value
    if isinstance(value, numbers.Rational):
        return f"{value.numerator}/{value.denominator}"
    if isinstance(value, (numbers.Real, decimal.Decimal)):
        return (str(value) if isinstance(value, decimal.Decimal) else float(f"{float(value):.15g}")) if math.isfinite(value) else None
    if depth > 0 and (is_from(value, "datetime") or is_from(value, "sympy")):
        return str(value).removesuffix(" 00:00:00")
    raise TypeError


def show_figure(figure: Any) -> None:
    width, height = figure.get_size_inches()
    figure.set_size_inches(float(options.get("fig-width", width)), float(options.get("fig-height", height)))
    file = io.BytesIO()
    # A fixed salt and no date make the same plot give the same bytes.
    with sys.modules["matplotlib"].rc_context({"svg.hashsalt": "trebejo", "svg.fonttype": "path"}):
        figure.savefig(file, format="svg", bbox_inches="tight", transparent=True, dpi=150, metadata={"Date": None})
    svg = file.getvalue().decode()
    if len(svg) > MAX_VECTOR_BYTES or options.get("fig-format") == '"png"':
        file = io.BytesIO()
        figure.savefig(file, format="png", bbox_inches="tight", dpi=200, metadata={"Software": None})
        emit("bitmap", file.getvalue().hex())
    else:
        emit("plot", svg)
    if "matplotlib.pyplot" in sys.modules:
        sys.modules["matplotlib.pyplot"].close(figure)


def show_figures(*_: Any, **__: Any) -> None:
    pyplot = sys.modules.get("matplotlib.pyplot")
    for figure in [pyplot.figure(number) for number in pyplot.get_fignums()] if pyplot else []:
        if figure.axes:
            show_figure(figure)
        pyplot.close(figure)


def backend_member(name: str) -> Any:
    """Matplotlib's backend is Agg, but for `show`. It is loaded only if a chunk draws."""
    if name != "FigureCanvas":
        raise AttributeError(name)
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    sys.modules["trebejo_backend"].FigureCanvas = FigureCanvasAgg
    return FigureCanvasAgg


def show_table(frame: Any, typed: bool) -> None:
    if not hasattr(frame, "columns"):
        frame = frame.to_frame(frame.name or "")
    shown = frame.head(MAX_ROWS)
    has_index = any(frame.index.names) or list(shown.index) != list(range(len(shown)))
    label = lambda name: " ".join(map(str, name)) if isinstance(name, tuple) else str("" if name is None else name)
    columns = [label(name) for name in (list(frame.index.names) if has_index else []) + list(frame.columns)]
    rows = []
    for key, *values in shown.itertuples(name=None):
        keys = list(key) if isinstance(key, tuple) else [key]
        rows.append([cell(value) for value in (keys if has_index else []) + values])
    emit("table", {"columns": columns, "rows": rows, "is_cut": len(frame) > MAX_ROWS, "is_typed": typed})


def display(*values: Any, typed: bool = False, **_: Any) -> None:
    for value in values:
        rich = lambda form: None if isinstance(value, type) else getattr(value, f"_repr_{form}_", lambda: None)()
        first = value[0] if isinstance(value, (list, tuple)) and value else value
        if is_from(value, "matplotlib") and hasattr(value, "savefig"):
            show_figure(value)
        elif value is None or is_from(first, "matplotlib") or is_from(value, "seaborn"):
            continue
        elif isinstance(value, tuple) and value and is_from(value[-1], "matplotlib"):
            continue
        elif is_from(value, "pandas") and hasattr(value, "head") and hasattr(value, "index"):
            show_table(value, typed)
        elif is_from(first, "sympy") and not is_from(value, "str") and (first is not value or hasattr(value, "_repr_latex_")):
            emit("latex", sys.modules["sympy"].latex(value))
        elif markdown := rich("markdown") or rich("latex") or rich("html"):
            emit("markdown", markdown)
        elif svg := rich("svg"):
            emit("plot", svg)
        elif isinstance(png := rich("png"), bytes):
            emit("bitmap", png.hex())
        else:
            emit("output", repr(value) + "\n")


def run(index: int, code: str, is_inline: bool) -> None:
    name = f"<chunk {index}>"
    lines = ["" if line.startswith(("%matplotlib", "%config")) else line for line in code.split("\n")]
    statements = ast.parse("\n".join(lines), name).body
    for statement in statements:
        is_last = statement is statements[-1]
        is_shown = (is_last and not code.rstrip().endswith(";")) or options.get("shows-all") == "TRUE"
        if isinstance(statement, ast.Expr) and is_shown:
            value = eval(compile(ast.Expression(statement.value), name, "eval"), vars(page))
            if is_inline and is_last:
                items = plain(value) if not is_from(value, "sympy") else value
                cells = [cell(item) for item in (items if isinstance(items, (list, tuple)) else [value]) if value is not None]
                used = [chunk_of[node.id] for node in ast.walk(statement) if getattr(node, "id", None) in chunk_of]
                emit("value", {"cells": cells, "is_typed": is_typed(statement.value), "step": max(used, default=None)})
            else:
                display(value, typed=is_typed(statement.value))
        else:
            exec(compile(ast.Module([statement], []), name, "exec"), vars(page))
        note_names(statement, index)
        if getattr(vars(page).get("display"), "__module__", "").startswith("IPython"):
            page.display = display
    show_figures()


def failure(error: BaseException, index: int) -> dict[str, Any]:
    """The interpreter's message, at the innermost line that is in a chunk."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
    in_chunks = [(int(file[7:-1]), line) for file, line in places if file.startswith("<chunk ")]
    step, line = in_chunks[-1] if in_chunks else (index, 1)
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    return {"message": f"{type(error).__name__}: {message}".removesuffix(": "), "step": step, "line": line or 1}


def write_variables(wanted: list[str]) -> None:
    for name, value in list(vars(page).items()):
        if name.startswith("_") or callable(value):
            continue
        try:
            content = as_json(value, [MAX_VALUES if name in wanted else USUAL_VALUES])
            emit("variable", {"name": name, "value": content, "is_typed": name in typed_names, "step": chunk_of.get(name)})
        except TooLarge:
            if name not in wanted:
                emit("omitted", name)
        except (TypeError, ValueError):
            pass


def main() -> None:
    (FOLDER / "matplotlibrc").write_text("figure.figsize: 5, 3.4\n")
    os.environ.update(MPLBACKEND="module://trebejo_backend", MATPLOTLIBRC=str(FOLDER / "matplotlibrc"))
    backend = types.ModuleType("trebejo_backend")
    vars(backend).update(show=show_figures, __getattr__=backend_member)
    # The driver's own module must stay alive when the page takes its name.
    sys.modules.update(trebejo_backend=backend, trebejo_driver=sys.modules["__main__"], __main__=page)
    sys.path[0], sys.argv, builtins.display = os.getcwd(), [""], display
    getattr(sys, "set_int_max_str_digits", lambda _: None)(0)
    warnings.showwarning = lambda message, category, *_: emit("warning", f"{category.__name__}: {message}\n")
    for index, line in enumerate((FOLDER / "steps.tsv").read_text("utf-8").splitlines()):
        kind, *fields = line.split("\t")
        options.clear()
        # The page's options come before the chunk's own.
        options.update(field.removeprefix("page:").split("=", 1) for field in fields)
        emit("step", index)
        try:
            with contextlib.redirect_stdout(Stream("output")), contextlib.redirect_stderr(Stream("message")):
                if options.get("eval") != "FALSE":
                    run(index, (FOLDER / f"{index}.code").read_text("utf-8"), kind == "inline")
        except BaseException as error:
            if options.get("error") != "TRUE":
                return emit("failure", failure(error, index))
            emit("error", failure(error, index)["message"] + "\n")
    write_variables((FOLDER / "wanted.txt").read_text("utf-8").split("\n"))
    emit("end", None)


if __name__ == "__main__":
    main()
