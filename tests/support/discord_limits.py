"""Discord's documented limits, as checks on what a bot sends. Each yields the limits that are broken."""

import re


def units(text):
    return len(text.encode("utf-16-le")) // 2


def _sized(name, text, most, least=1):
    if not least <= units(text or "") <= most:
        yield f"{name}: {text!r}"


def of_message(body):
    yield from _sized("content", body.get("content", "").strip(), 2000)
    yield from _sized("nonce", body.get("nonce"), 25, least=0)
    if body.get("allowed_mentions", {}).get("parse") != []:
        yield "a message must say that it mentions nobody unasked"
    rows = body.get("components") or []
    items = [item for row in rows for item in row["components"]]
    if len(rows) > 5 or any(not 1 <= len(row["components"]) <= 5 for row in rows):
        yield "5 rows of 5"
    if len({item["custom_id"] for item in items}) < len(items):
        yield "two components share a custom_id"
    for item in items:
        yield from _sized("custom_id", item["custom_id"], 100)
        if item["type"] == 2:
            yield from _sized("a button's label", item["label"], 80)
        else:
            yield from _of_options(item["options"], "label", least=1)


def _of_options(options, label, least):
    if not least <= len(options) <= 25:
        yield "25 options"
    for option in options:
        yield from _sized("an option's label", option[label], 100)
        yield from _sized("an option's value", option["value"], 100)
        yield from _sized("an option's description", option.get("description"), 100, least=0)


def of_suggestions(body):
    yield from _of_options(body["choices"], "name", least=0)


def of_form(body):
    yield from _sized("a modal's title", body["title"], 45)
    yield from _sized("custom_id", body["custom_id"], 100)
    if not 1 <= len(body["components"]) <= 5:
        yield "5 components"
    for row in body["components"]:
        yield from _sized("an input's label", row["label"], 45)
        if row["component"].get("max_length", 0) > 4000:
            yield "4,000 in an input"


def of_commands(commands, most=100):
    if len(commands) > most:
        yield f"{most} commands or options"
    for command in commands:
        for name in (command["name"], *command.get("name_localizations", {}).values()):
            if not re.fullmatch(r"[\w-]{1,32}", name) or name != name.lower():
                yield f"name: {name!r}"
        for text in (command["description"], *command.get("description_localizations", {}).values()):
            yield from _sized("description", text, 100)
        yield from of_commands(command.get("options", []), 25)
