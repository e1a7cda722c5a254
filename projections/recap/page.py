"""A recap as one HTML file that asks the network for nothing."""

from __future__ import annotations

from importlib.resources import files

import orjson
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from projections.inline import allowed
from projections.plaintext import harmless
from projections.recap import charts
from projections.recap.markup import address, one_line
from projections.recap.model import Chronicle
from projections.recap.narration import Narrator
from projections.recap.replay import FIGURES, replay
from projections.view import View


def _asset(name: str) -> str:
    return files("projections.recap").joinpath("templates", name).read_text(encoding="utf-8")


def _shown(value: object) -> object:
    return harmless(value) if type(value) is str else value


def page(chronicle: Chronicle, view: View, narrator: Narrator, one_session: bool) -> str:
    style, script = _asset("page.css"), _asset("page.js")
    # Should escaping ever fail, the browser still runs only this script, and loads nothing.
    policy = (
        f"default-src 'none'; style-src {allowed(style)}; script-src {allowed(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    frames = orjson.dumps(replay(view, narrator, chronicle.first, chronicle.last)).decode()
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, finalize=_shown, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(address=address, one_line=one_line)
    return environment.from_string(_asset("page.html")).render(
        recap=chronicle,
        one_session=one_session,
        charts=charts.charts(chronicle),
        plot=charts,
        figures=FIGURES,
        say=narrator.say,
        term=narrator.words.term,
        policy=Markup(policy),
        style=Markup(style),
        script=Markup(script),
        # Without a "<", no text can end the element that holds it.
        frames=Markup(frames.replace("<", "\\u003c")),
    )
