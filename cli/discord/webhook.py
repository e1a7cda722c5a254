"""Discord's webhook protocol. The URL is a password, so no error here repeats it or a reply's text."""

import math
import platform
import re
import ssl
import time
import urllib.request
from collections.abc import Callable, Sequence
from hashlib import sha256
from http.client import HTTPException, HTTPResponse
from typing import Protocol
from urllib.error import URLError
from urllib.parse import parse_qs, urlencode, urlsplit

import orjson
import truststore

from ledger import LedgerError, Refused

TIMEOUT_SECONDS = 10.0
_TRIES = 4
# In seconds. If Discord asks for a longer wait, `send` raises `Unavailable` instead.
_LONGEST_WAIT = 60
_SUPPRESS_EMBEDS = 1 << 2
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_PATH = re.compile(r"(?P<api>.*?)(?:/v[0-9]+)?(?P<webhook>/webhooks/(?P<id>[0-9]+)/[\w-]+)")
# Discord answers a URL that has no version with the deprecated version 6.
_VERSION = "/v10"
_HOSTS = ("discord.com", "ptb.discord.com", "canary.discord.com", "discordapp.com")
# Discord asks for the URL and the version of the client's library.
_USER_AGENT = f"DiscordBot (https://docs.python.org/3/library/urllib.html, {platform.python_version()})"
# Discord's error codes: blocked by AutoMod or as a harmful link, and the refusals that have their own remedy.
BLOCKED_CODES = (200000, 240000)
_REFUSALS = {160005: "post.locked_thread", 220001: "post.needs_thread"}


class Rejected(LedgerError):
    """A permanent failure. It must not be retried, because Discord bans an address that keeps trying."""

    exit_status = 3


class Blocked(Rejected):
    """One of Discord's filters stopped this text. Other text may get through."""


class Unavailable(LedgerError):
    """A temporary failure. The message may get through later."""

    exit_status = 3


class Destination(Protocol):
    """Where the log is posted: a webhook, or the bot's channel."""

    @property
    def digest(self) -> str:
        """The destination's identifier, used in the name of its cursor file."""

    @property
    def former_digests(self) -> Sequence[str]: ...

    def send(self, text: str) -> None: ...


class Webhook:
    def __init__(self, url: str, waiting: Callable[[float], None]) -> None:
        """`waiting` is called with the length, in seconds, of each pause before sending."""
        # Windows keeps the quotes of `set NAME="…"`, and a chat wraps an address in angle brackets.
        url = url.strip().strip("\"'<>")
        try:
            parts = urlsplit(url)
            host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        except ValueError:
            raise Refused("post.bad_webhook") from None
        path, local = _PATH.fullmatch(parts.path.rstrip("/")), host in _LOOPBACK
        fits = parts.scheme == "https" or (local and parts.scheme == "http")
        if not (path and fits and host and re.fullmatch("[!-~]+", url)) or "@" in parts.netloc:
            raise Refused("post.bad_webhook")
        thread = parse_qs(parts.query).get("thread_id", [])
        # Without `wait`, a message that Discord loses gives no error.
        query = urlencode({"wait": "true", "thread_id": thread}, doseq=True)
        self._url = f"{parts.scheme}://{parts.netloc}{path['api']}{_VERSION}{path['webhook']}?{query}"
        # Identifies the channel however the URL is spelt, without revealing the URL.
        self.digest = _digest(path["id"], thread)
        # Version 1.0 named its cursor files after the URL's exact spelling.
        self.former_digests = [
            _digest(name, port, f"{path['api']}{version}{path['webhook']}", thread)
            for name in {host, *_HOSTS}
            for version in ("", *(f"/v{number}" for number in range(6, 11)))
        ]
        self._waiting = waiting
        self._ready_at = 0.0
        self._headers = {"Content-Type": "application/json", "User-Agent": _USER_AGENT}
        # With these handlers alone, no redirect is followed and no status raises an error that holds the URL.
        self._opener = urllib.request.OpenerDirector()
        self._opener.add_handler(urllib.request.ProxyHandler({} if local else None))
        self._opener.add_handler(urllib.request.HTTPHandler())
        # Use the system's root certificates, because python.org's Python for macOS comes with none.
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self._opener.add_handler(urllib.request.HTTPSHandler(context=context))

    def send(self, text: str) -> None:
        """Return only when Discord has confirmed the message."""
        body = orjson.dumps({"content": text, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS})
        for attempt in range(_TRIES):
            self._wait_for_turn()
            status, code = self._request(body)
            if 200 <= status < 300:
                return
            if code in BLOCKED_CODES:
                raise Blocked("post.all_blocked")
            if code in _REFUSALS:
                raise Rejected(_REFUSALS[code])
            if status in (401, 403, 404):
                raise Rejected("post.webhook_gone", status=status)
            if status != 429 and status < 500:
                raise Rejected("post.rejected", status=status)
            self._hold_off(2**attempt)
        raise Unavailable("post.failing", status=status)

    def _hold_off(self, seconds: float) -> None:
        self._ready_at = max(self._ready_at, time.monotonic() + seconds)

    def _wait_for_turn(self) -> None:
        seconds = self._ready_at - time.monotonic()
        if seconds > _LONGEST_WAIT:
            raise Unavailable("post.rate_limited", minutes=math.ceil(seconds / 60))
        if seconds > 0:
            self._waiting(seconds)
            time.sleep(seconds)

    def _request(self, body: bytes) -> tuple[int, int]:
        """The HTTP status, and Discord's own error code or 0."""
        request = urllib.request.Request(self._url, body, self._headers)
        try:
            reply: HTTPResponse = self._opener.open(request, timeout=TIMEOUT_SECONDS)
            with reply:
                details = reply.read(10_000) if 400 <= reply.status < 500 else b""
                if reply.headers.get("X-RateLimit-Remaining") == "0":
                    self._hold_off(_number(reply.headers.get("X-RateLimit-Reset-After")))
                if reply.status == 429:
                    self._hold_off(_number(reply.headers.get("Retry-After")))
                    self._hold_off(_number_in(details, "retry_after"))
                return reply.status, int(_number_in(details, "code"))
        except URLError as error:
            if isinstance(error.reason, ssl.SSLCertVerificationError):
                raise Rejected("post.bad_certificate", why=error.reason.verify_message) from None
            why = getattr(error.reason, "strerror", None) or type(error.reason).__name__
            raise Unavailable("post.unreachable", why=why) from None
        except (OSError, HTTPException):
            # The message was sent and may have arrived, so it is not repeated at once.
            raise Unavailable("post.no_answer") from None


def _number(given: object) -> float:
    try:
        number = float(str(given))
    except ValueError:
        return 0
    return number if math.isfinite(number) else 0


def _number_in(body: bytes, key: str) -> float:
    try:
        return _number(orjson.loads(body)[key])
    except (ValueError, LookupError, TypeError):
        return 0


def _digest(*parts: object) -> str:
    return sha256(orjson.dumps(parts)).hexdigest()[:32]
