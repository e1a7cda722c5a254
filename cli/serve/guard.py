"""What every request goes through: the Host check, security headers, and mapping errors to statuses."""

import asyncio
import ipaddress
from collections.abc import Awaitable, Callable, Collection, Mapping
from urllib.parse import urlsplit

import orjson
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from cli.language.choices import Unsure
from cli.seats.acting import Stale, Unseated
from cli.seats.permissions import Forbidden
from cli.seats.register import Taken
from cli.serve import limits
from ledger import LedgerError, Refused
from ledger.errors import Damaged
from ledger.game.secrets.giveaways import WouldTell
from ledger.words import LANGUAGES, say

Handler = Callable[[Request], Awaitable[Response]]

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class NotFound(Refused):
    pass


_STATUSES: Mapping[type[LedgerError], int] = {
    Unseated: 401,
    Forbidden: 403,
    NotFound: 404,
    Taken: 409,
    Stale: 409,
    limits.TooBig: 413,
    limits.TooMany: 429,
}
_ADVICE = {401: {"WWW-Authenticate": "Bearer"}, 413: {"Connection": "close"}, 429: {"Retry-After": "1"}}


def json(value: object, status: int = 200) -> Response:
    return Response(orjson.dumps(value), status, _ADVICE.get(status), "application/json")


class Guard:
    def __init__(self, hosts: Collection[str], lang: str, report: Callable[[LedgerError], None]) -> None:
        """`report` tells the Warden of a fault whose details are not for players."""
        self._hosts, self._lang, self._report = {"localhost", *hosts}, lang, report

    def lang(self, request: Request) -> str:
        asked = request.query_params.get("lang", "")
        return asked if asked in LANGUAGES else self._lang

    def around(self, handler: Handler) -> Handler:
        async def guarded(request: Request) -> Response:
            response = await self._answer(handler, request)
            for name, value in _HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return guarded

    async def _answer(self, handler: Handler, request: Request) -> Response:
        lang = self.lang(request)
        try:
            if not self._is_ours(request.headers.get("host", "")):
                raise Forbidden("serve.wrong_host")
            return await handler(request)
        except Damaged as damage:
            self._report(damage)
            return json(
                {"error": say(lang, "serve.damaged", entry=damage.entry), "damaged": damage.entry}, 503
            )
        except LedgerError as error:
            # Storage errors name the Warden's files, so players do not see them.
            if isinstance(error, Refused) and "path" not in error.fields:
                choices = error.choices if isinstance(error, Unsure) else []
                readings = {"readings": [{"lines": each.lines(lang)} for each in choices]} if choices else {}
                doubt = {"looks_secret": True} if isinstance(error, WouldTell) else {}
                return json({"error": error.text(lang), **readings, **doubt}, _STATUSES.get(type(error), 422))
            self._report(error)
            return json({"error": say(lang, "serve.unavailable")}, 503)
        except Exception as error:
            self._report(LedgerError("cli.unexpected", why=type(error).__name__))
            return json({"error": say(lang, "serve.unavailable")}, 500)

    def _is_ours(self, header: str) -> bool:
        """Accept only our own host names and IP addresses, since another site can point its name at us."""
        try:
            host = urlsplit(f"//{header}").hostname or ""
            return host.removesuffix(".") in self._hosts or bool(ipaddress.ip_address(host))
        except ValueError:
            return False


async def fields(request: Request, needed: str, most: Mapping[str, int]) -> dict[str, str]:
    """Read the body as a JSON object of strings. `most` gives each field's maximum length."""
    too_big = limits.TooBig("serve.too_big", limit=limits.LINE)
    length = request.headers.get("content-length", "0")
    if len(length) > 9 or int(length) > limits.BODY_BYTES:
        raise too_big
    body = b""
    try:
        async with asyncio.timeout(limits.BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > limits.BODY_BYTES:
                    raise too_big
        given = orjson.loads(body)
    except (TimeoutError, ClientDisconnect, orjson.JSONDecodeError):
        given = None
    if (
        not isinstance(given, dict)
        or not isinstance(given.get(needed), str)
        or not all(name in most and (text is None or isinstance(text, str)) for name, text in given.items())
    ):
        raise Refused("serve.bad_body", needed=needed, names=list(most))
    for name, text in given.items():
        if len(text or "") > most[name]:
            raise limits.TooBig("serve.too_big", limit=most[name])
    return {name: text for name, text in given.items() if text or name == needed}


def number(request: Request, name: str) -> int | None:
    """A whole number from the path or the query."""
    text: str | None = request.path_params.get(name) or request.query_params.get(name)
    if text is not None and not (text.isascii() and text.isdigit() and len(text) <= 12):
        raise Refused("serve.bad_number", name=name)
    return None if text is None else int(text)
