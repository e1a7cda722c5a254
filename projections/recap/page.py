"""A recap as one HTML file that makes no network requests."""

from __future__ import annotations

import re
from functools import partial
from urllib.parse import quote

import orjson
from markupsafe import Markup

from projections.inline import allowed
from projections.plaintext import harmless
from projections.recap import charts
from projections.recap.model import RecapContent
from projections.recap.replay import FIGURES, SHIP_FIGURES, replay
from projections.recap.templating import asset, template
from projections.recap.wording import Wording
from projections.telling.vocabulary import played
from projections.verifier import verifier_page
from projections.view import View


def _linked(replayed: range, text: str) -> Markup:
    """Text in which the number of each entry that the page has is a link to it."""
    parts = re.split(r"#([0-9]{1,12})\b", harmless(text))
    link = Markup('<a class="entry" href="#entry-{0}">#{0}</a>')
    return Markup().join(
        (link.format(part) if int(part) in replayed else f"#{part}") if place % 2 else part
        for place, part in enumerate(parts)
    )


def page(content: RecapContent, view: View, wording: Wording, one_session: bool) -> str:
    style, script = asset("page.css"), asset("page.js")
    # Should escaping ever fail, the browser still runs only this script, and loads nothing.
    policy = (
        f"default-src 'none'; style-src {allowed(style)}; script-src {allowed(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    frames = orjson.dumps(replay(view, wording, content.first, content.last)).decode()
    return template("page.html").render(
        linked=partial(_linked, range(content.first, content.last + 1)),
        recap=content,
        one_session=one_session,
        charts=charts.charts(content),
        plot=charts,
        figures=FIGURES,
        ship_figures=SHIP_FIGURES,
        say=wording.say,
        played=partial(played, wording.lang),
        # Embed the verifier, because the page is shared through chats as a single file.
        verifier=f"data:text/html;charset=utf-8,{quote(verifier_page(wording.lang), safe='(),;=:.')}",
        term=wording.words.term,
        policy=Markup(policy),
        style=Markup(style),
        script=Markup(script),
        # Escape "<", so that no text can close the element that holds the JSON.
        frames=Markup(frames.replace("<", "\\u003c")),
    )
