"""The benchmark misses no command and no page, and its lines work. Nothing here depends on a time."""

import math
import re

import pytest

from cli.language.requests import REQUESTS
from cli.language.signatures import all_commands
from tests.bench import SMALL, interfaces, remote
from tests.bench.__main__ import PAGE, PARTS, filled
from tests.bench.prepare import prepare
from tests.bench.scene import all_examples
from tests.bench.sweep import INTERFACES, scene_of
from tests.support import REPOSITORY


def test_every_command_is_in_the_sweep_or_has_a_part():
    swept = {example.command for example in all_examples() if INTERFACES["shell"].offers(example)}
    assert set(all_commands()) - swept == {"serve", "bot"} <= set(PARTS)


def test_every_request_has_its_python_call_or_is_known_to_have_none():
    assert {name.split()[0] for name in REQUESTS.keys() - interfaces.CALLS} == set(interfaces.NO_CALL)


def test_every_page_of_the_server_is_in_the_sweep():
    routes = re.findall(r'"GET", "/((?:api|files)/[^":]*)"', (REPOSITORY / "cli/serve/routes.py").read_text())
    paths = [page.partition("?")[0] for page in remote.PAGES]
    assert routes
    for route in routes:
        assert any(re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), path) for path in paths), route


def test_every_example_works_in_the_scene(tmp_path):
    prepare(tmp_path, [SMALL])
    scene = scene_of(tmp_path / f"{SMALL}.mledger", tmp_path / "scene")
    times = dict(INTERFACES["Python"].times(scene, all_examples()))
    assert len(times) > 100 and [line for line, seconds in times.items() if math.isnan(seconds)] == []


@pytest.mark.parametrize("part", [*PARTS, "machine"])
def test_the_page_has_a_place_for_each_part(part):
    page = PAGE.read_text("utf-8")
    changed = filled(page, {part: "FIGURES"})
    assert f"<!-- measured: {part} -->\n\nFIGURES\n\n<!-- end -->" in changed
    assert changed.count("<!--") == page.count("<!--")
