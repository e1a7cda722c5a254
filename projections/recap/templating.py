"""The templates of the pages. Whatever is put into one is escaped, and has its control codes spelt out."""

from functools import cache
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template

from projections.plaintext import harmless
from projections.recap.markup import address, one_line


def asset(name: str) -> str:
    return files("projections.recap").joinpath("templates", name).read_text(encoding="utf-8")


def _shown(value: object) -> object:
    return harmless(value) if type(value) is str else value


@cache
def template(name: str) -> Template:
    """Compiled once, because compiling takes longer than filling it in and a server sends many pages."""
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, finalize=_shown, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(address=address, one_line=one_line)
    return environment.from_string(asset(name))
