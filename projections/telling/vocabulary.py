"""The parts that sentences about the game are made of."""

from collections.abc import Callable, Iterable
from typing import TypedDict

from ledger.engine.entry import WITHHELD_REASON
from ledger.engine.event import topic_of
from ledger.game.campaign.rules.options import OPTIONS
from ledger.game.core.dues import Due
from ledger.game.core.model.character import Condition, Sheet
from ledger.game.core.model.owed import OwedStep
from ledger.game.core.model.rolls import CheckRolled, SaveRolled
from ledger.game.core.rules.dice import DAY, HOUR, MONTH, YEAR
from ledger.game.core.rules.effects import Caused, RowLabel
from ledger.game.core.rules.terms import MODES
from ledger.game.gear.rules.armory import BY_STRENGTH, Weapon
from ledger.words import Term, catalogue, say, term
from projections.grammar import Grammar, form, gender

# A character's name by id, or None if it is hidden from the reader.
Names = Callable[[str], str | None]
MARK = {"adv": "[+]", "dis": "[-]"}
_AMOUNT_FOR = {"heal": "healing", "convert": "conversion", "strike": "damage", "elapse": "days"}
_NAMED_CAUSES = ("condition", "weapon", "gear", "treatment", "skill")
_UNITS = (("d", 86400), ("h", 3600), ("min", 60), ("s", 1))


class Advantages(TypedDict, total=False):
    adv: list[str]
    dis: list[str]
    set_aside: list[str]


def length(seconds: int) -> str:
    parts = []
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {unit}")
    return " ".join(parts) or "0 s"


def played(lang: str, when: str) -> str:
    """`when` is ISO 8601, as `--played-at` stores it."""
    year, month, day = map(int, when[:10].split("-"))
    name = say(lang, "tell.month_names").split()[month - 1]
    date = say(lang, "tell.date", day=day, month=name, year=year)
    clock = when[11:].replace("+", " UTC+").replace("-", " UTC-").removesuffix("+00:00")
    return say(lang, "tell.played_at", when=f"{date}, {clock}" if clock else date)


def faces(topic: str, dice: Iterable[int]) -> list[str]:
    """Faces as the dice show them: a d100 for a Check always has two digits."""
    return [f"{face:02}" if topic in map(topic_of, (CheckRolled, SaveRolled)) else str(face) for face in dice]


class Vocabulary(Grammar):
    """The log's words in one language. Without `hints`, `KEY.fact` replaces a sentence on what to type."""

    def __init__(self, lang: str, names: Names, labels: Names = lambda id: None, hints: bool = True) -> None:
        super().__init__(lang)
        self._names = names
        self._labels = labels
        self._hints = hints

    def _for_reader(self, key: str) -> str:
        return key if self._hints or f"{key}.fact" not in catalogue(self.lang, "tell") else f"{key}.fact"

    def say(self, key: str, /, **fields: object) -> str:
        return say(self.lang, f"tell.{self._for_reader(key)}", **fields)

    def counted(self, key: str, count: int | str) -> str:
        """A sentence that has the forms `singular|plural`."""
        return form(self.say(key, count=count), count != 1)

    def reasoned(self, key: str, reason: str, **fields: object) -> str:
        """A sentence that ends with the Warden's reason, unless that is kept from the reader."""
        return self.say(f"{key}.secretly" if reason == WITHHELD_REASON else key, reason=reason, **fields)

    def term(self, kind: str, id: str) -> str:
        return term(self.lang, kind, id)

    def item(self, id: str) -> str:
        """A weapon, armor or any other item."""
        known = catalogue(self.lang, "term")
        return self.term(next((kind for kind in ("weapon", "armor") if f"{kind}.{id}" in known), "gear"), id)

    def optional(self, key: str) -> str | None:
        return catalogue(self.lang, "tell").get(self._for_reader(key))

    def name(self, id: str) -> str:
        return self._names(id) or self._labels(id) or self.say("unseen")

    def role(self, sheet: Sheet) -> str:
        """A character's class, or else their kind. The word is gendered only if they have pronouns."""
        if not sheet["class"]:
            return self.term("kind", sheet["kind"])
        pronoun = gender(pronouns) if (pronouns := sheet.get("pronouns")) else None
        key = f"class.{sheet['class']}" + (f".{pronoun}" if pronoun else "")
        return self.optional(key) or self.term("class", sheet["class"])

    def knows(self, id: str) -> bool:
        return self._names(id) is not None

    def value(self, field: str, value: object) -> str:
        if value is None:
            return self.say("none")
        if isinstance(value, bool):
            return self.say("yes" if value else "no")
        if isinstance(value, dict):
            text = " ".join(str(value[part]) for part in ("number", "title") if value.get(part) is not None)
            return self.say("session_over", session=text) if value.get("open") is False else text
        return self.term(field, str(value)) if field in ("status", "class", "armor", "kind") else str(value)

    def rule(self, name: str, value: object) -> str:
        if value is None and name not in OPTIONS:
            return self.say("rule_book")
        if name.startswith("table.") or isinstance(value, dict):
            return self.say("rule_table")
        value = OPTIONS[name] if value is None else value
        return ",".join(map(str, value)) if isinstance(value, list) else self.value("", value)

    def row(self, data: RowLabel) -> str:
        """The name of the table row that a roll landed on."""
        return data.get("name") or self.term("row", data["id"])

    def cause(self, data: Caused) -> str:
        """Why something changed, and who caused it. Empty if the preceding lines make that obvious."""
        kind, _, id = (data.get("cause") or "").partition(":")
        if id and kind != "table":
            why = self.term(kind if kind in _NAMED_CAUSES else "row", id)
        else:
            why = self.optional(f"cause.{kind}") or ""
        return f"{self.name(data['by'])}: {why}" if why and "by" in data else why

    def sources(self, sources: Iterable[str]) -> list[str]:
        told = []
        for source in sources:
            kind, _, id = source.partition(":")
            if kind == "android":
                told.append(self.say("source.android", name=self.name(id)))
            else:
                named = self.term(kind, id) if kind == "armor" else self.cause({"cause": source})
                told.append(self.optional(f"source.{source}") or named)
        return told

    def advantages(self, data: Advantages) -> list[str]:
        """Where a roll's [+] and [-] came from."""
        sways = {MARK[mode]: self.sources(data[mode]) for mode in MODES if data.get(mode)}
        advantages = [self.say("sway", mark=mark, sources=sources) for mark, sources in sways.items()]
        if len(advantages) == 2:
            advantages = [self.say("cancelled", sways="; ".join(advantages))]
        if "set_aside" in data:
            advantages.append(self.say("set_aside", sources=self.sources(data["set_aside"])))
        return advantages

    def ruling(self, kind: str, stat: str, purpose: str | None = None) -> str:
        """`Fear Save`, `Combat Check` and the like."""
        key = purpose if purpose in ("rest", "recover", "shore_leave", "surprise", "turn_order") else kind
        return self.say(key, stat=Term("field", stat))

    def ship_ruling(self, stat: str, purpose: str | None, helper: str | None) -> str:
        roll = self.say("save" if stat == "bankruptcy" else "check", stat=Term("field", stat))
        roll = self.say("for_maintenance", roll=roll) if purpose == "maintenance" else roll
        return self.say("helped", roll=roll, name=self.name(helper)) if helper else roll

    def purpose(self, purpose: str) -> str:
        return self.optional(f"for.{purpose}") or self.term("field", purpose)

    def condition(self, condition: Condition, of_ship: bool = False) -> str:
        """A Condition's name and what it does."""
        does = []
        if "mode" in condition:
            key = "condition_once" if condition.get("once") else "condition_mode"
            scopes = [Term("field", scope) for scope in condition["on"]]
            does.append(self.say(key, mark=MARK[condition["mode"]], scopes=scopes))
        if "damage" in condition:
            does.append(self.say("condition_damage", damage=condition["damage"]))
        if "skill" in condition:
            does.append(self.say("condition_no_skill", skill=Term("skill", condition["skill"])))
        exposure = condition.get("exposure")
        level = exposure.get("level") if exposure else None
        kind = "ship_about" if of_ship else "hazard" if exposure else "about"
        if exposure and exposure.get("shielded"):
            does.append(self.say("kept_off"))
        elif about := self.optional(f"{kind}.{condition['id']}.{level}") or self.optional(
            f"{kind}.{condition['id']}"
        ):
            does.append(about)
        name = self._condition_name(condition)
        return f"{name} ({', '.join(does)})" if does else name

    def _condition_name(self, condition: Condition) -> str:
        level = condition["exposure"].get("level") if "exposure" in condition else None
        return self.term("condition", condition["id"]) + (f" {level}" if level else "")

    def condition_in_brief(self, condition: Condition) -> str:
        name = self._condition_name(condition)
        shielded = "exposure" in condition and condition["exposure"].get("shielded")
        return f"{name} ({self.say('kept_off_briefly')})" if shielded else name

    def damage(self, weapon: Weapon) -> str:
        """What a weapon deals."""
        if "wounds" in weapon:
            return self.counted("wounds", weapon["wounds"])
        return self.say("by_strength") if weapon["damage"] == BY_STRENGTH else weapon["damage"]

    def span(self, count: int, unit: str) -> str:
        if unit == "seconds":
            return self._months_and_years(count) if count >= 2 * MONTH or count == MONTH else length(count)
        return self.counted("rounds", count)

    def moment(self, clock: int) -> str:
        """A game time as a day and a time of day. The campaign begins on day 1, at 00:00."""
        day, seconds = divmod(clock, DAY)
        return self.say("moment", day=day + 1, time=f"{seconds // HOUR:02}:{seconds % HOUR // 60:02}")

    def _months_and_years(self, seconds: int) -> str:
        parts = []
        for unit, size in (("years", YEAR), ("months", MONTH)):
            count, seconds = divmod(seconds, size)
            parts += [self.counted(unit, count)] if count else []
        return " ".join([*parts, length(seconds)] if seconds else parts)

    def owes(self, step: OwedStep) -> str:
        """What an owed step is."""
        if step["do"] == "check":
            what = self.ruling(step["kind"], step["stat"], step["then"]["do"] if "then" in step else None)
        elif step["do"] == "wound_roll":
            type = Term("wound", step.get("type", ""))
            what = self.say("owes.wound" if type.id else "owes.untyped", type=type)
        elif step["do"] == "payment":
            what = self.say("owes.payment" if "payee" in step else "owes.charge", amount=step["amount"])
        elif step["do"] == "overdose":
            what = self.say("owes.overdose", drug=Term("gear", step["drug"]), doses=step["doses"])
        elif step["do"] == "ship_roll":
            roll = self.ship_ruling(step["stat"], step.get("purpose"), step.get("helper"))
            what = self.say("owes.for_ship", ship=self.name(step["ship"]), what=roll)
        elif step["do"] == "ship_amount":
            key, whom = ("owes.megadamage", step["foe"]) if "foe" in step else ("owes.debt", step["ship"])
            amount = step["amount"] + (f" × {step['times']}" if step.get("times", 1) > 1 else "")
            what = self.say(key, ship=self.name(whom), amount=amount)
        elif step["do"] == "ship_chance":
            what = self.say("owes.for_ship", ship=self.name(step["ship"]), what=self.owes(step["chance"]))
        elif step["do"] == "chance":
            what = self.say("owes.chance", percent=step["percent"])
        elif dice := step.get("amount"):
            purpose = str(step.get("field", _AMOUNT_FOR.get(step["do"], step["do"])))
            what = self.say("owes.amount", purpose=self.purpose(purpose), amount=dice)
        else:
            what = self.say(f"owes.{step['do']}", points=step.get("points"))
        cause = self.cause(step)
        return f"{what} ({cause})" if cause else what

    def due(self, due: Due) -> str:
        """What is owed, and what the dice must show."""
        what = self.owes(due.step)
        if "target" in due.roll:
            what = self.say("owes.under", what=what, target=due.roll["target"])
        elif "stress" in due.roll:
            what = self.say("owes.above", what=what, stress=due.roll["stress"])
        mark = MARK.get(due.roll.get("mode", ""), "")
        advantages = self.advantages(due.roll) or [mark] * (mark not in what)
        return ", ".join((what, *advantages))
