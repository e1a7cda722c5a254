"""PostgreSQL URLs, parsed so that a password goes to the server and nowhere else.

Any part of a malformed URL may be a piece of the password, so errors never quote such a URL.
"""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Mapping
from hashlib import sha256

from ledger import limits
from ledger.errors import Refused

DEFAULT_CAMPAIGN = "main"

# The patterns are compiled on use: most commands never see a URL.
_SCHEME = r"(?i)postgres(?:ql)?://"
_URL_LIKE = (
    r"(?i)^\W*(?:[\w+:]{2,}://|(?:jdbc:)?postgres(?:ql)?(?:\+\w+)?(?::|/.*:.*@))|:[^/\\]*@|password\s*="
)
_URL = r"(?s)(?:(?P<user>[^:/?@]*)(?::(?P<password>[^/?]*))?@)?(?P<hosts>[^/?@]*)(?:/(?P<dbname>[^?@=:]*))?"
_HOST = r"(?:\[([0-9A-Za-z:.%]+)\]|([\w.%-]*))(?::([0-9]{1,5}))?"


def looks_like_url(where: str | os.PathLike[str]) -> bool:
    """Whether a place is meant for a server, even if it is mistyped or names another kind of server."""
    text = os.fspath(where)
    return (":" in text or "=" in text) and bool(re.search(_URL_LIKE, text)) and not os.path.lexists(text)


def is_postgres(where: str | os.PathLike[str]) -> bool:
    return bool(re.match(_SCHEME, os.fspath(where).strip()))


class Address:
    """A campaign on a server. `options` has libpq's options, and whether each is a secret."""

    def __init__(self, url: str, options: Mapping[str, bool]) -> None:
        scheme, _, rest = url.strip().partition("://")
        place, _, query = rest.partition("?")
        parts = _match(_URL, place)
        hosts = [_match(_HOST, host) for host in parts["hosts"].split(",")]
        typed = {
            "user": parts["user"],
            "password": parts["password"],
            "host": ",".join(host[1] or host[2] for host in hosts),
            "port": ",".join(host[3] or "" for host in hosts) if any(host[3] for host in hosts) else None,
            "dbname": parts["dbname"],
        }
        self.settings = {key: _decoded(value) for key, value in typed.items() if value}
        public = []
        for pair in filter(None, query.split("&")):
            key, equals, value = pair.partition("=")
            key = _decoded(key)
            # libpq accepts JDBC's `ssl=true` in a URL, but not as a separate option.
            if (key, _decoded(value)) == ("ssl", "true"):
                key, value = "sslmode", "require"
            if not equals or (key != "campaign" and key not in options):
                raise Refused("storage.bad_url")
            if key == "campaign" and key in self.settings:
                raise Refused("storage.bad_campaign", limit=limits.NAME)
            self.settings[key] = _decoded(value)
            if not options.get(key):
                public.append(pair)
        user = "" if parts["user"] is None else f"{parts['user']}@"
        database = "" if parts["dbname"] is None else f"/{parts['dbname']}"
        # The URL without its secrets.
        self.shown = (
            f"{scheme.lower()}://{user}{parts['hosts']}{database}{'?' * bool(public)}{'&'.join(public)}"
        )
        # A wrong separator leaves the password inside some other part.
        if ":" in _decoded(user) or re.search(r"(?i)(?:password|pwd)\s*=", _decoded(self.shown)):
            raise Refused("storage.bad_url")
        self.campaign = unicodedata.normalize("NFC", self.settings.pop("campaign", DEFAULT_CAMPAIGN))
        if not self.campaign.strip() or len(self.campaign) > limits.NAME:
            raise Refused("storage.bad_campaign", limit=limits.NAME)

    @property
    def schema(self) -> str:
        """The schema's name. PostgreSQL lowercases and truncates names, so unusual ones are hashed."""
        if re.fullmatch("[a-z0-9_]{1,50}", self.campaign):
            return f"mledger_{self.campaign}"
        hint = re.sub("[^a-z0-9]+", "_", self.campaign.lower())[:20]
        return f"mledgerx_{hint}_{sha256(self.campaign.encode()).hexdigest()[:32]}"


def _match(pattern: str, text: str) -> re.Match[str]:
    if found := re.fullmatch(pattern, text):
        return found
    raise Refused("storage.bad_url")


def _decoded(text: str) -> str:
    from urllib.parse import unquote

    decoded = unquote(text, errors="surrogateescape")
    if re.search("[\0\ud800-\udfff]", decoded):
        raise Refused("storage.bad_url")
    return decoded
