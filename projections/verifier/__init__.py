"""The verifier for a browser: one page, put together from the files beside this one."""

from __future__ import annotations

import json
from importlib.resources import files
from string import Template

from ledger.words import LANGUAGES, catalogue
from projections.inline import allowed

# The scripts that check a chain, in load order. They touch no DOM, so another page can serve them.
CHECKING_SCRIPTS = ("sha256.js", "verify.js")


def source_of(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def verifier_page(lang: str | None = None) -> str:
    """The verifier as one HTML page, which opens in `lang` or else in the browser's language.

    The page is the same for every campaign, so players can compare the Warden's copy with any other.
    """
    words = {
        lang: {
            key.removeprefix("page."): text
            for key, text in catalogue(lang, "verifier").items()
            if key.startswith("page.")
        }
        for lang in LANGUAGES
    }
    written = json.dumps(words, ensure_ascii=False, indent=1).replace("<", "\\u003c")
    parts = (source_of(name) for name in (*CHECKING_SCRIPTS, "mishaps.js", "page.js"))
    script = "\n".join(('\n"use strict";', f"const WORDS = {written};\n", *parts))
    style = "\n" + source_of("page.css")
    return Template(source_of("page.html")).substitute(
        lang=lang or "en",
        opens_in=lang or "",
        script=script,
        style=style,
        script_hash=allowed(script),
        style_hash=allowed(style),
        no_script=" ".join(words[lang]["no_script"] for lang in LANGUAGES),
    )
