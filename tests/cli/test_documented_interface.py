"""Programs that follow the manual keep working.

The lists in `documented/` are frozen: each line is a name, then what the manual gave for it. Add to them as
the manual grows. Remove something only with an upgrade step in the changelog.
"""

import inspect
import re
from functools import reduce
from pathlib import Path

import pytest

import cli
import ledger
import projections
from cli.language.signatures import value_type
from tests.support.driver import Table, mledger

PACKAGES = {"cli": cli, "ledger": ledger, "projections": projections}
ROSTER = "name,strength,speed,intellect,combat,sanity,fear,body,health,hat\nCy,30,30,30,30,20,20,20,12,red\n"


def documented(name):
    lines = (Path(__file__).with_name("documented") / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return {name: words.split() for name, _, words in (line.partition(":") for line in lines)}


@pytest.mark.parametrize(("path", "words"), documented("python").items(), ids=documented("python"))
def test_python_names_and_arguments(path, words):
    """`.name` is a member. The rest are parameters, which keep their order up to a `*`."""
    package, *names = path.split(".")
    value = reduce(getattr, names, PACKAGES[package])
    members = {word[1:] for word in words if word.startswith(".")}
    assert members <= {*dir(value), *getattr(value, "__annotations__", ())}
    if wanted := [word for word in words if not word.startswith(".")]:
        parameters = [name for name in inspect.signature(value).parameters if name != "self"]
        in_order = wanted[: [*wanted, "*"].index("*")]
        assert parameters[: len(in_order)] == in_order and set(wanted) - {"*"} <= set(parameters)


@pytest.mark.parametrize(("name", "words"), documented("commands").items(), ids=documented("commands"))
def test_arguments_flags_and_classes_of_commands(name, words):
    """The words are the command's class if it has one, its arguments in order, and its flags."""
    kind = value_type(name)
    arguments = [word for word in words if word.islower() and not word.startswith("-")]
    assert list(kind.positional[: len(arguments)]) == arguments
    assert all(getattr(ledger.commands, word) is kind for word in words if word[0].isupper())
    helped = set(re.findall(r"--?[a-z][a-z-]*", mledger("help", *name.split()).out))
    assert {word for word in words if word.startswith("-")} <= helped


def keys_in(value):
    if isinstance(value, dict):
        return set(value) | keys_in(list(value.values()))
    return set().union(*map(keys_in, value)) if isinstance(value, list) else set()


def test_json_keys():
    assert mledger("demo", "demo").status == 0
    Path("crew.csv").write_text(ROSTER)
    table = Table("demo/campaign.mledger")
    # Some keys belong to a salary that falls due, and none does until one has been paid.
    table.do("pay ana salary", "wait 1mo")
    missing = {line: set(keys) - keys_in(table.json(line)) for line, keys in documented("json").items()}
    assert {line: keys for line, keys in missing.items() if keys} == {}
