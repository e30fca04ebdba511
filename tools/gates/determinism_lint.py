"""Bans code in the core that can differ between runs, or between CPython and Pyodide."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

from tools.gates.lint_report_format import Finding, report
from tools.paths_and_subprocesses import PACKAGE

LAYERS = ("kernel", "content", "protocol", "rules", "command", "sim", "engine", "advisor", "staff")

FLOAT = "floats round differently between platforms; use integers"
DIVISION = "`/` gives a float; use `//` or kernel.integer_math"
POWER = "a negative power gives a float"
CLOCK = "clocks differ between runs; count work instead"
CHANCE = "chance must come from kernel.rng"
IDENTITY = "`hash` and `id` differ between runs and platforms; use kernel.canonical_json"
SET = "sets iterate in a different order on each platform; use a dict, a list or a TileSet"
VIEW = "this operator on a dict view makes a set; use a comprehension"

#: Dotted names that may be neither imported nor used.
_BANNED = {
    "builtins.complex": FLOAT,
    "builtins.float": FLOAT,
    "cmath": FLOAT,
    "math": FLOAT,
    "statistics": FLOAT,
    "operator.itruediv": DIVISION,
    "operator.truediv": DIVISION,
    "datetime": CLOCK,
    "time": CLOCK,
    "os.getrandom": CHANCE,
    "os.urandom": CHANCE,
    "random": CHANCE,
    "secrets": CHANCE,
    "uuid": CHANCE,
    "builtins.hash": IDENTITY,
    "builtins.id": IDENTITY,
    "builtins.frozenset": SET,
    "builtins.set": SET,
    "collections.abc.MutableSet": SET,
    "collections.abc.Set": SET,
    "typing.AbstractSet": SET,
    "typing.FrozenSet": SET,
    "typing.Set": SET,
}
_SET_OPERATORS = (ast.BitAnd, ast.BitOr, ast.BitXor, ast.Sub)


def check_package(package: Path) -> list[Finding]:
    """Return every fault in the deterministic layers of `package`."""
    return [
        Finding(path, line, cause)
        for layer in LAYERS
        for path in (package / layer).rglob("*.py")
        for line, cause in check_source(path.read_text("utf-8"))
    ]


def check_source(source: str) -> list[tuple[int, str]]:
    """Return the line and cause of every fault in one module. No comment can allow one."""
    tree = ast.parse(source)
    modules = {
        alias.asname or alias.name.partition(".")[0]: (
            alias.name if alias.asname else alias.name.partition(".")[0]
        )
        for node in ast.walk(tree)
        if isinstance(node, ast.Import)
        for alias in node.names
    }
    return sorted({*_banned_names(tree, modules), *_banned_syntax(tree), *_view_operations(tree)})


def _banned_names(tree: ast.AST, modules: dict[str, str]) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=aliases):
                names = [alias.name for alias in aliases]
            case ast.ImportFrom(module=str(module), names=aliases, level=0):
                names = [module, *(f"{module}.{alias.name}" for alias in aliases)]
            case ast.Name(id=name, ctx=ast.Load()):
                names = [f"builtins.{name}"]
            case ast.Attribute():
                first, _, rest = ast.unparse(node).partition(".")
                names = [f"{modules[first]}.{rest}"] if first in modules else []
            case _:
                continue
        yield from ((node.lineno, _BANNED[name]) for name in names if name in _BANNED)


def _banned_syntax(tree: ast.AST) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        match node:
            case ast.Constant(value=float() | complex()):
                yield node.lineno, FLOAT
            case ast.BinOp(op=ast.Div()) | ast.AugAssign(op=ast.Div()):
                yield node.lineno, DIVISION
            case (
                ast.BinOp(op=ast.Pow(), right=ast.UnaryOp(op=ast.USub()))
                | ast.AugAssign(op=ast.Pow(), value=ast.UnaryOp(op=ast.USub()))
                | ast.Call(func=ast.Name(id="pow"), args=[_, ast.UnaryOp(op=ast.USub())])
            ):
                yield node.lineno, POWER
            case ast.Set() | ast.SetComp():
                yield node.lineno, SET


def _view_operations(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """Find set operators on `.keys()` or `.items()`, directly or through a local name."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for scope in [tree, *functions]:
        views = _names_of_views(scope) if scope is not tree else []
        for node in ast.walk(scope):
            match node:
                case ast.BinOp(left, op, right) | ast.AugAssign(left, op, right):
                    if isinstance(op, _SET_OPERATORS) and any(
                        _is_view(side) or ast.unparse(side) in views for side in (left, right)
                    ):
                        yield node.lineno, VIEW


def _names_of_views(scope: ast.AST) -> list[str]:
    names = []
    for node in ast.walk(scope):
        match node:
            case (
                ast.Assign(targets=[target], value=value)
                | ast.AnnAssign(target=target, value=ast.expr() as value)
                | ast.NamedExpr(target=target, value=value)
            ) if _is_view(value):
                names.append(ast.unparse(target))
    return names


def _is_view(node: ast.expr) -> bool:
    match node:
        case ast.Call(func=ast.Attribute(attr="keys" | "items"), args=[]):
            return True
    return False


if __name__ == "__main__":
    sys.exit(report(check_package(PACKAGE), f"Deterministic: {', '.join(LAYERS)}"))
