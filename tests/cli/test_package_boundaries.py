"""What each part of `cli` may know."""

import ast
from functools import cache
from importlib import import_module
from typing import get_type_hints

from cli.language.requests import REQUESTS
from tests.support import REPOSITORY


@cache
def nodes_in(path):
    return list(ast.walk(ast.parse(path.read_bytes())))


def found(folder, kind):
    for path in sorted((REPOSITORY / folder).rglob("*.py")):
        yield from ((path.name, node) for node in nodes_in(path) if isinstance(node, kind))


def imports(folder):
    yield from (
        f"{node.module}.{name.name}" for _, node in found(folder, ast.ImportFrom) for name in node.names
    )
    yield from (name.name for _, node in found(folder, ast.Import) for name in node.names)


def test_cli_does_not_reach_into_the_log():
    assert [(file, n.lineno) for file, n in found("cli", ast.Attribute) if n.attr in ("log", "store")] == []
    assert [name for name in imports("cli") if name.startswith("ledger.history.log")] == []


def test_the_language_has_no_terminal_file_or_printing():
    outside = (
        "cli.app",
        "cli.commands",
        "cli.terminal",
        "ledger.textfile",
        "ledger.read_rules",
        "pathlib",
        "rich",
    )
    assert [
        name for name in imports("cli/language") if name.startswith(outside) or name in ("os", "sys")
    ] == []
    assert [
        file for file, node in found("cli/language", ast.Name) if node.id in ("open", "print", "input")
    ] == []


def test_libraries_are_used_by_their_public_names():
    assert [name for name in imports("cli") if "._" in name] == []


def test_every_request_has_its_handler():
    for name, request in REQUESTS.items():
        module, function = request.handler.split(".")
        handler = getattr(import_module(f"cli.commands.{module}"), function)
        assert get_type_hints(handler)["request"] is request, name
