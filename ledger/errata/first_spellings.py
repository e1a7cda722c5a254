"""The spellings that were terms under rules revision 1.

An entry stores no meaning for a word that was not a term. So when an old entry is decided again, a word that
has become a term since, such as `radiation`, must still be read as an ordinary name.
"""

import os
from functools import cache

import orjson


@cache
def first_spellings(kind: str) -> dict[str, str]:
    """Each spelling of a Condition, skill, weapon or armor, with the id that it stood for."""
    if kind == "item":
        return {**first_spellings("armor"), **first_spellings("weapon")}
    with open(os.path.join(os.path.dirname(__file__), "first_spellings.json"), "rb") as file:
        return {name: id for id, names in orjson.loads(file.read())[kind].items() for name in names.split()}
