"""Write the events' table in docs/format.md from the declarations: `python -m tests.formats.events_table`.

The Meaning column is written by hand, and kept. A new topic's is left empty, which a test refuses.
"""

import re

from ledger.engine.topics import NAMED, TOPIC_NAMED, WHOLE
from tests.support import REPOSITORY

PAGE = REPOSITORY / "docs/format.md"
HEADING = "| Topic | Meaning | Assigns | Always has | May have | Schema |\n|---|---|---|---|---|---|\n"
ASSIGNS = {None: "", NAMED: "its `field`", WHOLE: "everything"}


def listed(fields):
    return " ".join(f"`{field}`" for field in sorted(fields))


def current(text):
    table = re.search(r"\| Topic \| Meaning .*?\n\n", text, re.DOTALL)[0]
    meanings = dict(re.findall(r"^\| `([\w.]+)` \| (.*?) \|", table, re.MULTILINE))
    rows = [
        f"| `{name}` | {meanings.get(name, '')} | {ASSIGNS.get(topic.field, f'`{topic.field}`')} "
        f"| {listed(topic.required)} | {listed(topic.allowed - topic.required)} | {topic.since} |\n"
        for name, topic in sorted(TOPIC_NAMED.items(), key=lambda item: item[1].declaration.__module__)
    ]
    return text.replace(table, f"{HEADING}{''.join(rows)}\n")


if __name__ == "__main__":
    PAGE.write_text(current(PAGE.read_text("utf-8")), encoding="utf-8", newline="\n")
