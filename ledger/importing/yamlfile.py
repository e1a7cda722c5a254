"""YAML as plain lists, mappings and text. No tag is obeyed, and no alias expands without bound."""

from __future__ import annotations

import re
from typing import Any

from ledger.importing.drafts import FileReading, refusal

LETTERS = 2_000_000
VALUES = 200_000
DEPTH = 40
# A key under another, or a key in lower case with quotes, brackets or a comment. Flat YAML reads as text.
_LOOKS_LIKE = re.compile(
    r"""(?m)^ +(?:- )?["']?\w[^:\n]{0,60}:(?: |$)|^[a-z_][a-z0-9_]*: +(?:["'\[{&|>]|[^#\n]* #)"""
)


def looks_like_yaml(text: str) -> bool:
    return len(text) <= LETTERS and bool(_LOOKS_LIKE.search(text))


def parse_yaml(reading: FileReading, text: str, strict: bool) -> list[Any]:
    """The documents. Text that is not YAML is refused if `strict`, and otherwise has none."""
    import yaml

    if len(text) > LETTERS:
        raise reading.too_much("yaml", VALUES, letters=LETTERS, depth=DEPTH)
    # Editors and web pages leave tabs and hard spaces, which YAML does not take for spaces.
    text = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), text.replace("\u00a0", " "))
    # The base loaders build nothing but text, so `9:14` and `no` stay as they were typed.
    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        _measure(reading, yaml.parse(text, loader))
        return [_plain(node) for node in yaml.compose_all(text, loader)]
    except (yaml.YAMLError, _Twice) as error:
        if not strict:
            return []
        mark = getattr(error, "problem_mark", None)
        if isinstance(error, _Twice):
            raise refusal(
                "yaml_key_twice", path=reading.path, key=error.args[0], line=error.args[1]
            ) from None
        raise refusal("bad_yaml", path=reading.path, line=mark.line + 1 if mark else 1) from None


def _measure(reading: FileReading, events: Any) -> None:
    """Count what the aliases would expand to, before anything is built."""
    import yaml

    values = letters = 0
    sizes: dict[str | None, tuple[int, int, int]] = {}
    # For each collection that has begun: its anchor, the counts before it, and the depth reached in it.
    begun: list[tuple[str | None, int, int]] = []
    deepest = [0]
    for event in events:
        size = (0, 0, 0)
        if isinstance(event, yaml.ScalarEvent):
            size = sizes[event.anchor] = (1, len(event.value), 0)
        elif isinstance(event, yaml.AliasEvent):
            size = sizes.get(event.anchor, size)
        elif isinstance(event, yaml.CollectionStartEvent):
            begun.append((event.anchor, values, letters))
            deepest.append(0)
            # Give an open anchor the maximum size, because an alias inside it would expand for ever.
            size, sizes[event.anchor] = (1, 0, 0), (VALUES, 0, 0)
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, values_before, letters_before = begun.pop()
            size = (0, 0, deepest.pop() + 1)
            sizes[anchor] = (values - values_before, letters - letters_before, size[2])
        values, letters, deepest[-1] = values + size[0], letters + size[1], max(deepest[-1], size[2])
        if values > VALUES or letters > LETTERS or len(begun) + size[2] > DEPTH:
            raise reading.too_much("yaml", VALUES, letters=LETTERS, depth=DEPTH)


class _Twice(Exception):
    """A duplicate key and its line. PyYAML would silently keep the last value."""


def _plain(node: Any) -> Any:
    if node.id == "scalar":
        return None if not node.style and node.value in ("~", "null") else node.value
    if node.id == "sequence":
        return [_plain(item) for item in node.value]
    mapping: dict[str, Any] = {}
    for key, value in node.value:
        if (name := str(_plain(key))) in mapping:
            raise _Twice(name[:60], key.start_mark.line + 1)
        mapping[name] = _plain(value)
    merged = mapping.pop("<<", [])
    for defaults in merged if isinstance(merged, list) else [merged]:
        mapping = {**defaults, **mapping} if isinstance(defaults, dict) else mapping
    return mapping
