"""A run of gifts, purchases and payments, summed up as a person would: who ended up with what."""

from collections.abc import Sequence

from projections.recap.story.beats import causes
from projections.recap.story.clauses import Clause
from projections.recap.story.draft import BeatDraft, Sentence
from projections.recap.wording import Wording
from projections.telling.sums import in_one_unit, money

# The clauses that add up, each with the sentence that it goes in.
_SENTENCES = {
    "gets": "gear",
    "drops": "gear",
    "buys.priced": "trade",
    "sells.priced": "trade",
    "is_paid": "pay",
    "pays": "charges",
    "is_given": "handing",
    "is_paid.by": "transfers",
}
_ARRIVING, _LEAVING = ("gets", "buys.priced", "is_given"), ("drops", "sells.priced", "is_given")


def is_dealing(draft: BeatDraft) -> bool:
    """Whether a draft can be added up with others. A secret one, or one with a note, cannot."""
    told, *others = draft.sentences
    apart = others or told.secret or told.quotes or told.played or told.links or told.verbatim or told.figures
    sentences = {_SENTENCES.get(clause.key) for clause in told.clauses}
    return not apart and len(sentences) == 1 and None not in sentences and not causes(draft.thread[0])


def follows_from(run: Sequence[BeatDraft], draft: BeatDraft) -> bool:
    """Whether the draft gives away an item that arrived during the run.

    If so, summing them together could tell the two in the wrong order.
    """
    name = draft.wording.name
    leaving = {
        (clause.fields.get("other") or name(clause.who), id)
        for clause in draft.clauses
        if clause.key in _LEAVING
        for id in clause.sums
    }
    earlier = (clause for other in run for clause in other.clauses if clause.key in _ARRIVING)
    return bool(leaving) and any((name(c.who), id) in leaving for c in earlier for id in c.sums)


def summed(run: Sequence[BeatDraft]) -> list[BeatDraft]:
    """One draft for each kind of dealing. What a group did together stays apart from what each did alone."""
    kinds: dict[tuple[str, frozenset[str | None]], list[BeatDraft]] = {}
    for draft in run:
        group = frozenset(clause.who for clause in draft.clauses)
        kind = (_SENTENCES[draft.clauses[0].key], group if len(group) > 1 else frozenset())
        kinds.setdefault(kind, []).append(draft)
    return [_joined(drafts) for drafts in kinds.values()]


def _joined(drafts: Sequence[BeatDraft]) -> BeatDraft:
    first = drafts[0]
    alike: dict[tuple[str | None, str, object], list[Clause]] = {}
    for clause in (clause for draft in drafts for clause in draft.clauses):
        giver = clause.fields["other"] if clause.key == "is_given" else None
        alike.setdefault((clause.who, clause.key, giver), []).append(clause)
    first.thread = [entry for draft in drafts for entry in draft.thread]
    told = Sentence(first.thread, [_total(first.wording, clauses) for clauses in alike.values()])
    if shares := [text for clauses in alike.values() for text in _shares(first.wording, clauses)]:
        told.figures[None] = ["; ".join(dict.fromkeys(shares))]
    first.sentences = [told]
    return first


def _total(wording: Wording, clauses: Sequence[Clause]) -> Clause:
    total = Clause(clauses[0].key, dict(clauses[0].fields), who=clauses[0].who)
    for clause in clauses:
        total.sums.update(clause.sums)
    total.items = [wording.item(id, count) for id, count in total.sums.items()]
    if "sum" in total.fields:
        total.fields["sum"] = money(wording.words, sum(clause.credits for clause in clauses))
    if total.key == "is_paid.by":
        total.fields["other"] = list(dict.fromkeys(clause.fields["other"] for clause in clauses))
    return total


def _shares(wording: Wording, clauses: Sequence[Clause]) -> list[str]:
    """How much each paid, when several paid the same character or ship."""
    paid: dict[object, int] = {}
    for clause in clauses:
        if clause.key == "is_paid.by":
            paid[clause.fields["other"]] = paid.get(clause.fields["other"], 0) + clause.credits
    if len(paid) < 2:
        return []
    shares = zip(paid, in_one_unit(wording.words, list(paid.values())), strict=True)
    return [wording.say("whose", name=name, does=share) for name, share in shares]
