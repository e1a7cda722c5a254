"""Clauses, and how they are joined into one sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from projections.grammar import capitalised
from projections.recap.wording import Wording
from projections.telling.registry import Occasion, Weight

# Turning points, from the least grave to the gravest. Those from `wound` on earn a headline.
KINDS = ("held", "triumph", "blunder", "wound", "panic", "fall", "death")
GRAVE = KINDS[KINDS.index("wound") :]
HARM = ("damage", "megadamage")
# These clauses take "the crew" as their subject. Any other takes "each of the crew".
_AS_ONE = ("moves", "boards", "returns", "sleeps", "wakes", "exposed", "safe_from")


@dataclass
class Clause:
    """What someone does, as the sentence `recap.does.KEY`. Clauses with the same wording are equal."""

    key: str
    fields: dict[str, object]
    # Remarks shown in brackets after the clause, such as the rows of a table.
    asides: list[str] = field(default_factory=list)
    # An amount that adds up when the same thing happens again.
    count: int = 0
    # What it lists, as in "gains 2 Body and 1 Sanity".
    items: list[str] = field(default_factory=list)
    # The amounts behind `items` or `fields`, so that more of the same adds up.
    sums: Counter[str] = field(default_factory=Counter, compare=False)
    # The number behind the field `sum`.
    credits: int = field(default=0, compare=False)
    who: str | None = field(default=None, compare=False)
    weight: Weight = field(default=Weight.ROUTINE, compare=False)
    kind: str | None = field(default=None, compare=False)
    secret: bool = field(default=False, compare=False)
    # The character who caused it, for an effect that spreads, such as Stress.
    by: str | None = field(default=None, compare=False)
    link: str = field(default="so", compare=False)
    # The characters named at the end of the clause, so that a "who…" clause can follow.
    targets: list[str] = field(default_factory=list, compare=False)
    occasion: Occasion | None = field(default=None, compare=False)
    # Picks the plural form of a clause that has no character as its subject.
    plural: bool = field(default=False, compare=False)


@dataclass
class _Party:
    """The characters who share the same clauses."""

    ids: list[str | None]
    by: str | None
    clauses: list[Clause]
    is_whole_crew: bool = False

    def leads_to(self, other: "_Party") -> bool:
        return not self.by and other.by in self.ids if other.by else other.ids == self.clauses[-1].targets


def _parties(clauses: Sequence[Clause]) -> list[_Party]:
    own: dict[tuple[str | None, str | None], list[Clause]] = {}
    for clause in clauses:
        own.setdefault((clause.who, clause.by), []).append(clause)
    parties: list[_Party] = []
    # Give a character who caused Stress their own clause, or the sentence would blame the whole group.
    sources = {by for _, by in own if by}
    for (who, by), said in own.items():
        open_to = [party for party in parties if by or sources.isdisjoint([who, *party.ids])]
        if alike := next((party for party in open_to if (party.by, party.clauses) == (by, said)), None):
            alike.ids.append(who)
        else:
            parties.append(_Party([who], by, said))
    return parties


def _in_order(parties: list[_Party]) -> Iterator[tuple[_Party | None, _Party]]:
    """Order the parties so that each follows the one that affected it. Yields (that cause or None, party)."""
    ordered: list[_Party] = []
    for party in parties:
        causes = [place for place, earlier in enumerate(ordered) if earlier.leads_to(party)]
        ordered.insert(causes[-1] + 1 if causes else len(ordered), party)
    for before, party in zip([None, *ordered], ordered, strict=False):
        yield before if before and before.leads_to(party) else None, party


def _with(text: str, asides: Sequence[str]) -> str:
    return f"{text} ({', '.join(asides)})" if asides else text


def _predicate(wording: Wording, party: _Party, opening: str | None, hoisted: bool) -> str:
    said = []
    for clause in party.clauses:
        key, asides = clause.key, [] if hoisted and clause.occasion else clause.asides
        if clause.occasion and clause.occasion.opening == opening:
            if clause.occasion.implied and party.clauses[1:]:
                continue
            key = clause.occasion.short
        key = f"{key}.one" if clause.count == 1 and wording.has(f"does.{key}.one") else key
        if wording.has(f"does.{key}.ship") and all(map(wording.is_ship, party.ids)):
            key = f"{key}.ship"
        plural = clause.plural or (len(party.ids) > 1 and not party.is_whole_crew)
        fields = {"count": clause.count, "items": clause.items, **clause.fields}
        if len(party.ids) == 1 and wording.is_group(party.ids[0]):
            text = wording.say_of_group(f"does.{key}", **fields)
        else:
            text = wording.say(f"does.{key}", plural, **fields)
        said.append(_with(text, asides))
    return wording.listed(said)


def _subject(wording: Wording, party: _Party) -> str:
    if party.is_whole_crew:
        return wording.say("crew" if all(c.key in _AS_ONE for c in party.clauses) else "each_of_crew")
    return wording.listed([wording.name(id) for id in party.ids if id])


def sentence(
    wording: Wording, clauses: Sequence[Clause], capital: bool = True, crew: frozenset[str] = frozenset()
) -> str:
    """Join clauses into a sentence with no full stop, so that it can also be a headline.

    A whole `crew` of three or more is called "the crew" and not listed by name.
    """
    parties = _parties(clauses)
    for party in parties:
        party.is_whole_crew = len(crew) > 2 and crew == set(party.ids)
    openings = [c.occasion.opening for party in parties for c in party.clauses if c.occasion]
    opening = openings[0] if openings[1:] else None
    if opening and capital and clauses[0].who is None and not clauses[0].occasion:
        # "A round passes" gets its own sentence, before the Save that it calls for.
        return f"{sentence(wording, clauses[:1])}. {sentence(wording, clauses[1:], crew=crew)}"
    # Asides that everyone in the occasion shares are given once, after its opening.
    asides = [c.asides for party in parties for c in party.clauses if c.occasion]
    shared = asides[0] if opening and all(aside == asides[0] for aside in asides) else []
    # Long lists of items get a sentence for each character.
    has_lists = capital and not opening and any(clause.items[2:] for clause in clauses)
    told = ""
    for cause, party in _in_order(parties):
        if cause and not party.by:
            # A "who" clause follows a list of names, so its verb agrees with them and not with "the crew".
            does = _predicate(wording, replace(party, is_whole_crew=False), opening, bool(shared))
            told += wording.say("who" if wording.is_crew(party.ids[0]) else "which", does=does)
            continue
        names, does = _subject(wording, party), _predicate(wording, party, opening, bool(shared))
        text = wording.say("subject", name=names, does=does) if names else does
        if cause:
            told += wording.say(party.clauses[0].link, text=text)
        else:
            told += text if not told else f". {capitalised(text)}" if has_lists else f"; {text}"
    return f"{_with(opening, shared)}, {told}" if opening else capitalised(told) if capital else told
