"""Input far past the limits is refused with little work. Work is counted in calls and bytes, not timed."""

import cProfile
import io
import os
import sys
import tracemalloc
from pathlib import Path
from unittest.mock import Mock

import pytest

from cli.language.matcher import typos
from ledger import limits

HUGE = 30_000_000
PROSE = "the lights fail and ana walks slowly to the door"


def calls_to_refuse(table, text):
    Path("script.txt").write_text(text)
    with cProfile.Profile() as profile:
        result = table.run("run script.txt")
    assert result.status == 2
    return sum(entry.callcount for entry in profile.getstats())


def with_peak_memory(table, line):
    tracemalloc.start()
    try:
        return table.run(line), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_huge_piped_line_is_refused_without_being_held_and_the_next_line_runs(crew, monkeypatch):
    raw = b"note " + b"x" * HUGE + b" ana stress 5\nana stress 1\n"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw)))
    result, peak = with_peak_memory(crew, "play")
    assert result.err.count("A line holds at most") == 1 and peak < HUGE / 2
    assert crew.sheet("ana")["stress"] == 3


@pytest.mark.parametrize("command", ["verify", "crew"])
def test_a_huge_line_in_an_export_is_damage_and_is_not_held(crew, monkeypatch, command):
    monkeypatch.setattr(limits, "EXPORT_LINE", 100_000)
    crew.do("export -o copy.jsonl")
    os.truncate("copy.jsonl", HUGE)
    result, peak = with_peak_memory(type(crew)("copy.jsonl"), command)
    assert result.status != 0 and "#4" in result.out + result.err and peak < HUGE / 2


@pytest.mark.parametrize("start", ["", "ana", "ana fear --skill", "stress ana"])
def test_the_work_of_refusing_a_line_grows_only_with_its_length(crew, start):
    short, long = (calls_to_refuse(crew, start + f" {PROSE}" * times) for times in (49, 490))
    assert long < 12 * short


def test_a_script_of_prose_is_given_up_early(crew, monkeypatch):
    reader = Mock(wraps=typos.likeliest)
    monkeypatch.setattr(typos, "likeliest", reader)
    Path("script.txt").write_text("nothing stirs\n" * 20_000)
    error = crew.refuse("run script.txt")
    assert error.count("script.txt, line") == 20 and "Stopped after 20 bad lines" in error
    assert 0 < reader.call_count < 100


def test_a_long_script_may_use_phrases_about_someone_whom_it_adds(table):
    lines = ['npc add Thing "C:50 I:30 W:3(200)"', *["thing takes 1 damage"] * 30, "crew"]
    Path("script.txt").write_text("\n".join(lines))
    table.do("run script.txt")
    assert table.sheet("thing")["health"] == 170
