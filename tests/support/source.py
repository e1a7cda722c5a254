"""The product's own source, for the tests that catch what mypy cannot."""

import ast
from functools import cache

from tests.support import REPOSITORY


@cache
def _calls():
    paths = [
        path for package in ("ledger", "cli", "projections") for path in (REPOSITORY / package).rglob("*.py")
    ]
    trees = ((path, ast.parse(path.read_bytes())) for path in paths)
    return [(path, node) for path, tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]


def calls_of(*names):
    """The file and the node of each call of a function, method or class with one of these names."""
    for path, call in _calls():
        if getattr(call.func, "id", getattr(call.func, "attr", None)) in names:
            yield path.relative_to(REPOSITORY).as_posix(), call


def texts_of(argument):
    """The strings that an argument may be, as far as they are written out."""
    if isinstance(argument, ast.IfExp):
        return [*texts_of(argument.body), *texts_of(argument.orelse)]
    return [argument.value] if isinstance(argument, ast.Constant) and isinstance(argument.value, str) else []
