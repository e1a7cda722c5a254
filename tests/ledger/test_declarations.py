"""Commands, steps and errata are declared once, and the code that names them is held to that."""

from typing import Annotated, get_args, get_origin

import pytest

from cli.language.requests import REQUESTS
from ledger import commands
from ledger.deciding.decision import DECIDERS, STEPS
from ledger.deciding.steps import Step
from ledger.engine.command import COMMANDS
from ledger.engine.secret_options import Sealable
from ledger.errata.revisions import ERRATA
from tests.support.source import calls_of, texts_of


def test_every_command_has_a_decider():
    assert {kind for kind, who in DECIDERS if not who} == {*COMMANDS.values(), Sealable}


def test_every_step_can_be_taken():
    def names(step):
        if get_origin(step) is Annotated:
            return names(get_args(step)[0])
        if get_args(step):
            return {name for member in get_args(step) for name in names(member)}
        return set(get_args(step.__annotations__["do"]))

    assert names(Step) == set(STEPS)


def test_every_command_is_public_but_those_that_a_function_builds():
    assert {kind.__name__ for kind in COMMANDS.values()} - set(commands.__all__) == {"Init", "LoadRules"}


def test_the_errata_that_the_code_asks_about_are_the_declared_ones():
    assert {name for _, call in calls_of("applies") for name in texts_of(call.args[0])} == set(ERRATA)


def test_replace_is_only_given_fields_of_commands():
    fields = {field for kind in (*COMMANDS.values(), *REQUESTS.values()) for field in kind.fields}
    of_dates = {"tzinfo", "year", "month", "day", "microsecond"}
    methods = [(path, call) for path, call in calls_of("replace") if not call.args]
    given = {(path, word.arg) for path, call in methods for word in call.keywords if word.arg}
    assert given
    assert {(path, field) for path, field in given if field not in fields | of_dates} == set()


@pytest.mark.parametrize(
    "build",
    [
        lambda: commands.Save(7, "fear"),
        lambda: commands.Save("ana", "fear", dice=7),
        lambda: commands.Save("ana", "fear", dice=["7"]),
        lambda: commands.Save("ana", "fear", mod=True),
        lambda: commands.Amend(2, "note x", reason="r"),
    ],
)
def test_a_value_of_another_type_is_a_type_error(build):
    with pytest.raises(TypeError, match="must be"):
        build()
