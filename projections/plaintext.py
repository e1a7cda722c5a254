"""Removing from users' text anything that could control a terminal, a page or a spreadsheet."""

import re

# Control codes, and the marks that reverse or break a line.
_UNSAFE = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def harmless(text: str) -> str:
    """Text with its control codes spelt out. Line breaks stay."""
    if text.isprintable():
        return text
    return re.sub(_UNSAFE, lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n").replace("\t", " "))
