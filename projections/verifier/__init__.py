"""The verifier for a browser: one page, put together from the files beside this one."""

from __future__ import annotations

import base64
import json
from hashlib import sha256
from importlib.resources import files
from string import Template

from ledger.words import LANGUAGES, catalogue


def _part(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _allowed(source: str) -> str:
    """How a content security policy names one inline script or style."""
    return f"'sha256-{base64.b64encode(sha256(source.encode()).digest()).decode()}'"


def verifier_page() -> str:
    """The page is the same for every campaign, so players can compare the Warden's copy with any other."""
    words = {
        lang: {
            key.removeprefix("page."): text
            for key, text in catalogue(lang, "verifier").items()
            if key.startswith("page.")
        }
        for lang in LANGUAGES
    }
    written = json.dumps(words, ensure_ascii=False, indent=1).replace("<", "\\u003c")
    parts = (_part(name) for name in ("sha256.js", "verify.js", "page.js"))
    script = "\n".join(('\n"use strict";', f"const WORDS = {written};\n", *parts))
    style = "\n" + _part("page.css")
    return Template(_part("page.html")).substitute(
        script=script,
        style=style,
        script_hash=_allowed(script),
        style_hash=_allowed(style),
        no_script=" ".join(words[lang]["no_script"] for lang in LANGUAGES),
    )
