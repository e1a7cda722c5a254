"""`import`: characters from a spreadsheet, a note or another program's export."""

import os
import sys
from functools import lru_cache

from cli.language.requests import Import
from cli.terminal.context import Context
from cli.terminal.entries import lead_of, print_due
from cli.terminal.screen import one_line
from cli.terminal.sheets import print_sheet
from ledger import Refused, limits
from ledger.game.core.rules.terms import item_term
from ledger.game.gear.rules.armory import Weapon
from ledger.importing.drafts import Remark
from ledger.importing.plans import Difference, Outcome
from ledger.importing.recording import Imported, import_bytes
from ledger.textfile import PIPE_ENCODING, read_bytes
from projections.sheets.as_json import sheet_json
from projections.telling.vocabulary import MARK, Vocabulary
from projections.view import View

_ACTIONS = ("added", "updated", "differs", "unchanged")
_TERM_KINDS = {"skills": "skill", "weapons": "weapon", "conditions": "condition"}


def import_characters(ctx: Context, request: Import) -> None:
    # A missing campaign is reported before waiting on standard input.
    ledger = ctx.ledger
    encoding = request.encoding
    if request.file == "-":
        raw = _piped_to_script(ctx) if ctx.script else _pasted(ctx)
        path, encoding = ctx.say("import.stdin"), encoding or PIPE_ENCODING
    else:
        raw, path = read_bytes(request.file), request.file
    how = request.update, request.dry_run, request.hidden
    done = import_bytes(ledger, raw, path, request.common(), *how, ctx.script, encoding=encoding)
    view = View(ledger)
    if ctx.json:
        ctx.out.json(_json(ctx, view, done))
    else:
        _report(ctx, view, done, path, request.dry_run)


def _pasted(ctx: Context) -> bytes:
    # Refuse in a prompt that is fed from a pipe, because standard input holds the prompt's own lines.
    if sys.stdin is None or (ctx.nested and ctx.script is None and not sys.stdin.isatty()):
        raise Refused("import.no_stdin")
    if sys.stdin.isatty():
        ctx.err.line(ctx.say("import.paste", keys="Ctrl-Z, Enter" if os.name == "nt" else "Ctrl-D"))
    return sys.stdin.buffer.read(limits.FILE_BYTES + 1)


@lru_cache(maxsize=1)
def _piped_to_script(ctx: Context) -> bytes:
    """Standard input, cached because a script may import it twice and a pipe can be read only once."""
    return _pasted(ctx)


def _json(ctx: Context, view: View, done: Imported) -> dict[str, object]:
    def remarks(remarks: list[Remark]) -> list[dict[str, object]]:
        return [{"kind": r.kind, "id": r.id, "text": r.text(ctx.lang)} for r in remarks]

    entries = [view.receipt(receipt) for receipt in done.receipts]
    return {
        **{name: entries[-1][name] if entries else None for name in ("entry", "head")},
        **{name: [item for entry in entries for item in entry[name]] for name in ("events", "owed")},
        "entries": [entry["entry"] for entry in entries],
        **{name: getattr(done, name) for name in ("recorded", "repeated", "format", "encoding")},
        "characters": [
            {
                **outcome._asdict(),
                "sheet": {**sheet_json(outcome.sheet, view.world), "pending": view.pending(outcome.sheet)},
                "differences": [difference._asdict() for difference in outcome.differences],
                "remarks": remarks(outcome.remarks),
            }
            for outcome in done.characters
        ],
        "remarks": remarks(done.remarks),
    }


def _report(ctx: Context, view: View, done: Imported, path: str, dry_run: bool) -> None:
    words = view.teller(ctx.lang)
    ctx.out.line(ctx.say(f"import.read_{done.format}", path=one_line(path), encoding=done.encoding), "detail")
    for outcome in done.characters:
        _print_character(ctx, words, view, outcome)
    _print_remarks(ctx, done.remarks, "")
    actions = [outcome.action for outcome in done.characters]
    counts = [ctx.say(f"import.count_{a}", count=actions.count(a)) for a in _ACTIONS if a in actions]
    everything = [*done.remarks, *(remark for outcome in done.characters for remark in outcome.remarks)]
    if warnings := sum(remark.kind == "warning" for remark in everything):
        counts.append(ctx.say("import.count_warnings", count=warnings))
    if done.repeated or dry_run:
        ending = ctx.say("repeated" if done.repeated else "dry_run")
    elif done.receipts:
        first, last = (done.receipts[end].entry.number for end in (0, -1))
        ending = ctx.say(
            "import.recorded_one" if first == last else "import.recorded", first=first, last=last
        )
    else:
        ending = ctx.say("import.nothing")
    ctx.out.line(" ".join([*counts, ending]), "title")
    if "differs" in actions:
        ctx.out.line(ctx.say("import.use_update"), "owed")
    for due in (due for receipt in done.receipts for due in receipt.owed):
        print_due(ctx, words, due, lead_of(due.entry))


def _print_character(ctx: Context, words: Vocabulary, view: View, outcome: Outcome) -> None:
    margin = "  "
    if outcome.action == "added":
        print_sheet(ctx, words, outcome.sheet, view.world)
    else:
        name = f"{outcome.name} {words.say('secret')}" if outcome.sheet["hidden"] else outcome.name
        ctx.out.line(ctx.say(f"import.is_{outcome.action}", name=name), "title")
    for difference in outcome.differences:
        ctx.out.line(_difference(ctx, words, difference), lead=margin)
    if outcome.defaults:
        defaults = [
            ctx.say(f"import.no_{field}") if value is None else f"{words.term('field', field)} {value}"
            for field, value in outcome.defaults.items()
        ]
        ctx.out.line(ctx.say("import.defaults", defaults=defaults), "detail", lead=margin)
    _print_remarks(ctx, outcome.remarks, margin)


def _print_remarks(ctx: Context, remarks: list[Remark], lead: str) -> None:
    for remark in remarks:
        text = ctx.say(f"import.{remark.kind}", text=one_line(remark.text(ctx.lang)))
        ctx.out.line(text, "owed" if remark.kind == "warning" else "detail", lead=lead)


def _difference(ctx: Context, words: Vocabulary, difference: Difference) -> str:
    field, key, *values = difference
    if key is None:
        name = words.term("field", field)
    else:
        name = words.term(*item_term(key)) if field == "items" else words.term(_TERM_KINDS[field], key)
    if field == "conditions":
        before, after = (words.say("yes" if value else "no") for value in values)
    elif field == "weapons":
        facts = [_weapon_facts(ctx, words, v) if isinstance(v, dict) else [] for v in values]
        changed = [", ".join(fact for fact in facts[n] if fact not in facts[1 - n]) for n in (0, 1)]
        before, after = (text or words.say("none") for text in changed)
    else:
        kind = "tier" if field == "skills" else field
        before, after = (words.say("none") if v is None else words.term(kind, str(v)) for v in values)
    return words.say("change", field=name + ":" * bool(key), before=before, after=after)


def _weapon_facts(ctx: Context, words: Vocabulary, weapon: Weapon) -> list[str]:
    facts = [
        words.damage(weapon),
        weapon.get("anti_armor") and words.say("anti_armor"),
        weapon["range"] and words.term("range", weapon["range"]),
        *(words.term("wound", type) for type in weapon["types"]),
        weapon["wound_mode"] and MARK[weapon["wound_mode"]],
        weapon["max_shots"] and ctx.say("shots", **weapon),
    ]
    return [fact for fact in facts if fact]
