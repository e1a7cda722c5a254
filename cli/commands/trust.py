"""`audit`, `verify` and `checkpoint`: whether the log can be trusted."""

from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial

from cli.language.requests import RunAudit, ShowCheckpoint, Verify
from cli.terminal.context import PROCESSES, Context
from cli.terminal.entries import lead_of
from cli.terminal.screen import one_line
from ledger import Refused, StorageTrouble, verify
from ledger.errors import Damaged
from ledger.game.core.rules import terms
from ledger.words import Cited, term
from projections.auditing.audit import Audit, Finding, audit
from projections.auditing.findings import Discretion
from projections.view import View

_TONES = {"unexplained": "alarm", "not_checkable": "detail"}


def run_audit(ctx: Context, request: RunAudit) -> int:
    if request.against is not None and terms.known("setting", request.against) != "book":
        raise Refused("cli.bad_choice", option=Cited("--against"), text=request.against, options=["book"])
    with ExitStack() as held:
        try:
            # Even opening the campaign may raise `Damaged`, which the audit reports as a finding.
            held.enter_context(ctx.ledger.reading())
            with ctx.progress(ctx.ledger.last()) as progress:
                against_book = request.against is not None
                result = audit(
                    ctx.ledger,
                    request.session,
                    against_book,
                    progress,
                    discretion=request.discretion,
                    processes=PROCESSES,
                )
        except Damaged as damage:
            ctx.speak("en")
            result = Audit(0, [Finding(damage.entry, "unexplained", [Refused("audit.damaged", why=damage)])])
        if ctx.json:
            ctx.out.json(result.to_json())
        else:
            _print_audit(ctx, result)
    return int(not result.ok)


def _print_audit(ctx: Context, result: Audit) -> None:
    view = cache(lambda: View(ctx.ledger))
    for finding in result.findings:
        _print_finding(ctx, finding, view)
    if result.discretion is not None:
        _print_discretion(ctx, result.discretion)
    verdicts = Counter(finding.verdict for finding in result.findings)
    key = "failed" if not result.ok else "passed_in_part" if verdicts["not_checkable"] else "passed"
    counts = {"unexplained": verdicts["unexplained"], "unchecked": verdicts["not_checkable"]}
    summary = ctx.say(f"audit.{key}", entries=result.entries, findings=len(result.findings), **counts)
    ctx.out.line(summary, "good" if result.ok else "alarm")


def _print_finding(ctx: Context, finding: Finding, view: Callable[[], View]) -> None:
    lead = lead_of(finding.entry)
    verdict = term(ctx.lang, "verdict", finding.verdict)
    headline, sides = "", []
    # A damaged or forged entry may be impossible to describe.
    with suppress(StorageTrouble):
        teller = view().teller(ctx.lang)
        headline = f" · {teller.headline(view().history.entry(finding.entry))}"
        for side, event in (("expected", finding.expected), ("actual", finding.actual)):
            if event:
                sides.append(
                    ctx.say(f"audit.{side}", text="; ".join(line.text for line in teller.events([event])))
                )
        for change in finding.changes:
            told = teller.events([change.alone])
            sides += [ctx.say("audit.on_trust", text=line.text) for line in told[:1]]
    ctx.out.line(
        verdict + headline, _TONES.get(finding.verdict, "owed"), verdict, lead=lead, lead_tone="title"
    )
    for text in (*(reason.text(ctx.lang) for reason in finding.reasons), *sides):
        ctx.out.line(text, lead=" " * len(lead))


def _print_discretion(ctx: Context, calls: list[Discretion]) -> None:
    """For each character, each kind of discretionary ruling and the entries where it was made."""
    ctx.out.line(ctx.say("audit.discretion", count=len(calls)), "title")
    entries: dict[str | None, dict[str, list[str]]] = {}
    for call in calls:
        by = f" ({ctx.say('audit.by_player', name=call['by'])})" if call["by"] else ""
        entries.setdefault(call["character"], {}).setdefault(call["kind"], []).append(f"#{call['entry']}{by}")
    for character, kinds in entries.items():
        ctx.out.line(one_line(character or ctx.say("audit.the_table")), "title", lead="  ")
        for kind, numbers in kinds.items():
            ctx.out.line(
                f"{len(numbers)} × {ctx.say(f'audit.call.{kind}')}: {', '.join(numbers)}", lead="    "
            )


def run_verify(ctx: Context, request: Verify) -> int:
    # Verify without opening the campaign, because opening would stop at the damage that must be reported.
    check = ctx.ledger.verify if ctx.script else partial(verify, ctx.place(), processes=PROCESSES)
    with ctx.progress() as progress:
        result = check(request.checkpoint, request.extends, progress)
    ctx.speak(result.lang)
    if ctx.json:
        ctx.out.json(result.to_json())
        return int(not result.ok)
    broken = any(isinstance(fault, StorageTrouble) for fault in result.faults)
    verdict = "verified" if result.ok else "not_verified" if broken else "not_witnessed"
    ctx.out.line(ctx.say(verdict, entries=result.entries), "good" if result.ok else "alarm")
    for fault in result.faults:
        ctx.out.line(fault.text(ctx.lang))
    if result.ok:
        unwitnessed = result.entries - result.witnessed_through
        ctx.out.line(ctx.say("head", head=result.head))
        if result.witnessed_through:
            ctx.out.line(ctx.say("witnessed", entry=result.witnessed_through))
        if unwitnessed:
            ctx.out.line(ctx.say("unwitnessed", count=unwitnessed), "detail")
        if result.withheld:
            ctx.out.line(ctx.say("verify_withheld", count=result.withheld), "detail")
        ctx.out.line(ctx.say("verify_scope"), "detail")
    return int(not result.ok)


def show_checkpoint(ctx: Context, request: ShowCheckpoint) -> None:
    token = ctx.ledger.checkpoint()
    ctx.answer({"checkpoint": token}, token, "command")
