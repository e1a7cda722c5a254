"""The geometry of a character's chart: Stress above, Health below, entries from left to right."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from projections.recap.model import RecapContent, Trace

WIDTH, LEFT, RIGHT = 360, 24, 352
_LANE = 44
_TOPS = {"stress": 20, "health": 88}
_SMALLEST_SCALE = 10
_MOST_DIVIDERS = 40


class Lane(NamedTuple):
    field: str
    top: int
    bottom: int
    scale: int
    line: str
    area: str


class Mark(NamedTuple):
    kind: str
    entry: int
    x: float
    y: float


class Chart(NamedTuple):
    lanes: list[Lane]
    marks: list[Mark]
    # Where each game session begins.
    dividers: list[float]
    panics: int
    wounds: int


def charts(content: RecapContent) -> dict[str, Chart]:
    """A chart for each character, all on the same scales so that they can be compared."""
    traces = {
        arc.id: trace
        for arc in content.ending.arcs
        # A contractor has neither Stress nor Health to draw.
        if (trace := content.traces.get(arc.id)) and any(point[1:3] != (None, None) for point in trace.points)
    }
    points = [point for trace in traces.values() for point in trace.points]
    scales = {
        "stress": max([_SMALLEST_SCALE, *(stress or 0 for _, stress, _, _ in points)]),
        "health": max([_SMALLEST_SCALE, *(most or 0 for _, _, _, most in points)]),
    }
    starts = [chapter.first for chapter in content.chapters if chapter.session is not None]
    dividers = [_x(content, first) for first in starts if first > content.first]
    return {
        id: _chart(content, trace, scales, dividers if len(dividers) <= _MOST_DIVIDERS else [])
        for id, trace in traces.items()
    }


def _x(content: RecapContent, entry: int) -> float:
    return round(LEFT + (RIGHT - LEFT) * (entry - content.first) / max(1, content.last - content.first), 1)


def _chart(content: RecapContent, trace: Trace, scales: dict[str, int], dividers: list[float]) -> Chart:
    lanes = []
    for column, (field, top) in enumerate(_TOPS.items(), 1):
        values = [(point[0], value) for point in trace.points if (value := point[column]) is not None]
        steps = [(_x(content, n), round(top + _LANE * (1 - value / scales[field]), 1)) for n, value in values]
        if steps:
            line = _stairs(steps)
            lanes.append(
                Lane(field, top, top + _LANE, scales[field], line, f"{line}V{top + _LANE}H{steps[0][0]}Z")
            )
    marks: dict[tuple[str, float], Mark] = {}
    for entry, kind in trace.marks:
        x = _x(content, entry)
        # Draw a death below the Wound that caused it, so that the marks do not overlap.
        y = {"panic": _TOPS["stress"], "wound": _TOPS["health"], "death": _TOPS["health"] + _LANE // 2}[kind]
        marks.setdefault((kind, x), Mark(kind, entry, x, y))
    kinds = [kind for _, kind in trace.marks]
    return Chart(lanes, list(marks.values()), dividers, kinds.count("panic"), kinds.count("wound"))


def _stairs(steps: Sequence[tuple[float, float]]) -> str:
    """An SVG path in steps, since a value holds until the entry that changes it."""
    path = [f"M{steps[0][0]} {steps[0][1]}"]
    path += [f"H{x}V{y}" for (_, before), (x, y) in pairwise(steps) if y != before]
    return "".join([*path, f"H{RIGHT}"])
