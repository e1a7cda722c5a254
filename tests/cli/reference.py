"""Write the generated parts of docs/commands.md from the help: `python -m tests.cli.reference`."""

import re

from cli.commands.help import RECORDING, about, examples, groups, label, own_fields
from cli.language.signatures import COMMON
from cli.language.translation import described, usage
from ledger.words import catalogue
from tests.support import REPOSITORY

PAGE = REPOSITORY / "docs/commands.md"
HELP = catalogue("en", "help")


def marked_up(text):
    """Flags, variables and addresses as code, where the help has not already made them so."""
    code = r"`[^`]*`|(?<![\w-])--?[a-z][a-z-]*|\[[+-]\]|MLEDGER_\w+|postgresql://"
    return re.sub(code, lambda found: f"`{found[0].strip('`')}`", text)


def options(name, fields, heading="Option"):
    meanings = {field: marked_up(described(name, field)).replace("|", r"\|") for field in fields}
    rows = [f"| `{label(name, field)}` | {meaning} |" for field, meaning in meanings.items()]
    return "\n".join([f"| {heading} | Meaning |", "|---|---|", *rows]) if rows else ""


def command(name):
    text = marked_up(f"{about('en', name)}. {HELP.get(f'detail.{name}', '')}".strip())
    if page := HELP.get(f"page.{name}"):
        title = (PAGE.parent / page).read_text("utf-8").partition("\n")[0].removeprefix("# ")
        text += f" See [{title}]({page})."
    parts = [
        f"### `{name}`",
        text,
        f"Usage: `{usage(name)}`" * (usage(name) != name),
        options(name, own_fields(name), "Argument or option"),
        "\n".join(["```sh", *(f"mledger {line}" for line in examples("en", name)), "```"]),
    ]
    return "\n\n".join(filter(None, parts))


def generated():
    titled = {HELP[f"group.{group}"]: names for group, names in groups().items()}
    links = {name: f"[`{name}`](#{name.replace(' ', '-')})" for names in titled.values() for name in names}
    index = [f"| {title} | {', '.join(map(links.get, names))} |" for title, names in titled.items()]
    # The prefix keeps a heading such as Roll from taking the anchor of the command of that name.
    sections = [
        part for title, names in titled.items() for part in (f"## Commands: {title}", *map(command, names))
    ]
    return {
        "index": "\n".join(["| Task | Commands |", "|---|---|", *index]),
        "common options": options("", [*COMMON, "version"]),
        "recording options": options("", RECORDING),
        "reference": "\n\n".join(sections),
    }


def current(text):
    """The page with each marked part written afresh."""
    for name, part in generated().items():
        opening, closing = f"<!-- generated: {name} -->\n", "<!-- end -->\n"
        before, rest = text.split(opening)
        text = f"{before}{opening}\n{part}\n\n{closing}{rest.split(closing, 1)[1]}"
    return text


if __name__ == "__main__":
    PAGE.write_text(current(PAGE.read_text("utf-8")), encoding="utf-8", newline="\n")
