"""What players can take away: the recaps and their export."""

import hmac
import re
import tempfile
from collections.abc import Iterator
from typing import IO, TypedDict

from starlette.responses import Response, StreamingResponse

from cli.serve.guard import NotFound
from ledger import Ledger
from ledger.engine.event import each
from ledger.game.campaign.model import SessionStarted
from ledger.words import say
from projections.exports.json_lines import export
from projections.view import View

_EXPORT = "players.jsonl"
# A recap has its own policy in its HTML. The sandbox also stops it reading the tokens in browser storage.
_RECAP_POLICY = "sandbox allow-scripts allow-popups allow-popups-to-escape-sandbox; frame-ancestors 'none'"


class Link(TypedDict):
    title: str
    url: str


class Files(TypedDict):
    export: str
    recaps: list[Link]


def pass_for(token: str, name: str) -> str:
    """A pass for one download link, which cannot send an Authorization header.

    It does not reveal the token.
    """
    return hmac.new(token.encode(), name.encode(), "sha256").hexdigest()[:32]


def listed(view: View, lang: str, token: str) -> Files:
    def url(name: str) -> str:
        return f"files/{name}?lang={lang}&pass={pass_for(token, name)}"

    recaps: list[Link] = []
    for session in range(view.world.campaign.state["session"]["number"], 0, -1):
        entry = view.history.entry(view.history.indexed("session", session)[-1])
        titles = [started["after"]["title"] for started in each(entry.events, SessionStarted)]
        title = ": ".join(filter(None, (say(lang, "serve.page.session", number=session), *titles)))
        recaps.append({"title": title, "url": url(f"recap-{session}.html")})
    whole: Link = {"title": say(lang, "serve.so_far"), "url": url("recap.html")}
    return {"export": url(_EXPORT), "recaps": recaps or [whole]}


def made(ledger: Ledger, name: str, lang: str, reader: str | None) -> Response:
    """The export or recap called `name`. An export includes the whispers to the character `reader`."""
    if name == _EXPORT:
        file = tempfile.TemporaryFile()  # noqa: SIM115 - closed once it is sent
        export(ledger, file, reader=reader)
        headers = {
            "Content-Disposition": f'attachment; filename="{name}"',
            "Content-Length": str(file.tell()),
        }
        return StreamingResponse(_chunks(file), headers=headers, media_type="application/jsonl")
    found = re.fullmatch(r"recap(?:-([0-9]{1,6}))?\.html", name)
    # A recap of years of play would use too much memory, so a campaign with sessions is offered by session.
    if not found or (not found[1] and View(ledger, players=True).world.campaign.state["session"]["number"]):
        raise NotFound("serve.not_found")
    from projections.recap import Recap

    page = Recap(ledger, session=int(found[1]) if found[1] else None, lang=lang).html()
    return Response(page, headers={"Content-Security-Policy": _RECAP_POLICY}, media_type="text/html")


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(65_536), b"")
