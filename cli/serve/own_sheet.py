"""A seat's own sheet, in the words that a page shows, with each roll that it can make or owes."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

from cli.seats.rehearsal import stage, strike_in
from cli.serve.stores import Goods, Store, shop_for, stores_for
from ledger.deciding.decision import Decision
from ledger.deciding.dice import Dice
from ledger.deciding.probing import probe
from ledger.engine.world import World
from ledger.game.core.dues import Due, dues
from ledger.game.core.model.character import OUT_OF_PLAY, TEXTS, Sheet, in_order
from ledger.game.core.model.owed import CheckStep, PanicStep, lacks_wound_type, stat_of
from ledger.game.core.model.rolls import Terms
from ledger.game.core.rules.terms import SAVES, STATS, Rollable, item_term
from ledger.game.gear.equipment import figures_of
from ledger.game.gear.inventory import armor_in, belongings, held, listed, weapon_in
from ledger.game.gear.rules.armory import Weapon
from ledger.words import say
from projections.sheets.as_json import time_left
from projections.sheets.holdings import holdings_of
from projections.subjects.downtime import course_of
from projections.telling.entries import EntryTeller
from projections.telling.sums import money
from projections.telling.vocabulary import MARK
from projections.view import View

_CHOICE_KINDS = {"choose_skill": "skill", "improve": "field"}


class Thing(TypedDict):
    id: str
    name: str
    about: str


class Roll(TypedDict):
    """A roll that the sheet can make, or owes."""

    command: str
    stat: str | None
    title: str
    # The number to roll under or above.
    under: int | None
    above: int | None
    mark: str
    why: list[str]
    # The sides of each die.
    dice: list[int]
    # The dice expression, such as `2d10+1`, if a total can be given in place of the faces.
    sum: str | None
    # The bonus of each skill that may be added.
    skills: dict[str, int]


class Owing(Roll):
    key: str
    entry: int
    # Whether `command` would settle this roll. If not, it needs `settle`, which cannot add a skill.
    first: bool
    choices: list[Thing]
    points: int
    # The roll waits for a decision from the Warden.
    waits: bool


class Item(Thing):
    count: int
    usable: bool
    # What `use` would do, and the weapons that the item can be used on.
    hint: str
    fits: list[Thing]


class Arm(Item):
    shots: int | None
    most: int | None


class OwnSheet(TypedDict):
    id: str
    name: str
    facts: list[tuple[str, str]]
    stats: list[tuple[str, int, Roll]]
    panic: Roll
    trauma: bool
    owed: list[Owing]
    skills: list[Thing]
    conditions: list[Thing]
    weapons: list[Arm]
    items: list[Item]
    credits: str | None
    stores: list[Store]
    shop: list[Goods]


def own_sheet(view: View, lang: str, sheet: Sheet) -> OwnSheet:
    return _OwnSheet(view.teller(lang), stage(view, sheet), sheet["id"]).shown()


class _OwnSheet(NamedTuple):
    words: EntryTeller
    world: World
    id: str

    @property
    def sheet(self) -> Sheet:
        return self.world.characters[self.id].state

    def shown(self) -> OwnSheet:
        words, sheet = self.words, self.sheet
        playing = sheet["status"] not in OUT_OF_PLAY
        keys = [key for key, _ in in_order(sheet["owed"])]
        session = self.world.campaign.state["session"]["number"]
        weapons, items = self._carried()
        stats: Sequence[Rollable] = (*STATS, *SAVES)
        return {
            "id": self.id,
            "name": sheet["name"],
            "facts": self._facts(),
            "stats": [(words.term("field", stat), sheet[stat] or 0, self._check(stat)) for stat in stats],
            "panic": self._roll("panic", None, words.say("owes.panic"), *self._probe(PanicStep(do="panic"))),
            "trauma": sheet["class"] == "teamster" and sheet["trauma_used"] != session,
            "owed": [self._owing(keys[due.which - 1], due) for due in dues(self.world, sheet) if playing],
            "skills": [
                {"id": id, "name": words.term("skill", id), "about": words.term("tier", tier)}
                for id, tier in sorted(sheet["skills"].items())
            ],
            "conditions": self._conditions(),
            "weapons": weapons,
            "items": items,
            "credits": money(words, sheet["credits"]) if "credits" in sheet else None,
            "stores": stores_for(words, self.world, sheet),
            "shop": shop_for(words, self.world, sheet),
        }

    def _probe(self, step: CheckStep | PanicStep) -> tuple[Terms, list[int]]:
        return probe(self.world, self.sheet, step)

    def _roll(self, command: str, stat: str | None, title: str, terms: Terms, dice: list[int]) -> Roll:
        return {
            "command": command,
            "stat": stat,
            "title": title[:1].upper() + title[1:],
            "under": terms.get("target"),
            "above": terms.get("stress"),
            "mark": MARK.get(terms.get("mode", ""), ""),
            "why": self.words.advantages(terms),
            "dice": dice,
            "sum": terms.get("expr")
            if len(dice) > 1 or not terms.get("expr", "").replace("d", "").isdigit()
            else None,
            "skills": {},
        }

    def _bonuses(self, step: CheckStep) -> dict[str, int]:
        tried = {id: self._probe(CheckStep({**step, "skill": id}))[0] for id in sorted(self.sheet["skills"])}
        return {id: bonus for id, terms in tried.items() if (bonus := terms.get("bonus"))}

    def _check(self, stat: Rollable) -> Roll:
        kind: Literal["check", "save"] = "save" if stat in SAVES else "check"
        step = CheckStep(do="check", kind=kind, stat=stat)
        roll = self._roll(kind, stat, self.words.ruling(kind, stat), *self._probe(step))
        return {**roll, "skills": self._bonuses(step)}

    def _owing(self, key: str, due: Due) -> Owing:
        words, step = self.words, due.step
        title = words.owes(step)
        if step["do"] == "ship_roll":
            ruling = words.ship_ruling(step["stat"], step.get("purpose"), None)
            title = f"{words.name(step['ship'])} · {ruling}"
        if strike := strike_in(step):
            title += f" → {words.name(strike['foe'])}"
        command = "vitals" if due.kind == "death_save" else due.kind
        roll = self._roll(command, stat_of(step), title, due.roll, due.dice)
        if step["do"] == "check" and due.first and "skill" not in step:
            roll["skills"] = self._bonuses(step)
        elif skill := due.roll.get("skill"):
            roll["why"].append(f"{words.term('skill', skill)} +{due.roll.get('bonus', 0)}")
        kind = _CHOICE_KINDS.get(step["do"])
        return {
            **roll,
            "key": key,
            "entry": due.entry,
            "first": due.first,
            "choices": [{"id": id, "name": words.term(kind, id), "about": ""} for id in due.options]
            if kind
            else [],
            "points": step["points"] if step["do"] == "improve" else 0,
            "waits": lacks_wound_type(step),
        }

    def _protection(self) -> str:
        words, sheet = self.words, self.sheet
        figures = [
            (sheet["ap"] or sheet["max_ap"]) and words.say("ap", ap=sheet["ap"]),
            sheet["dr"] and words.say("dr", dr=sheet["dr"]),
        ]
        return " · ".join(figure for figure in figures if figure)

    def _facts(self) -> list[tuple[str, str]]:
        words, sheet = self.words, self.sheet
        facts: dict[str, object] = {
            # Named armor is listed among the items instead.
            "armor": not sheet["armor"] and self._protection(),
            "min_stress": sheet["min_stress"],
            "bleeding": sheet["bleeding"],
            "place": sheet["place"],
            "debts": "\n".join(holdings_of(words, sheet, self.world)["debts"]),
            "training": "training" in sheet and course_of(words, sheet["training"]),
            "high_score": sheet.get("high_score"),
        }
        facts.update((text, sheet.get(text)) for text in TEXTS)
        return [(words.term("field", field), str(value)) for field, value in facts.items() if value]

    def _conditions(self) -> list[Thing]:
        words = self.words
        shown: list[Thing] = []
        for key, condition in in_order(self.sheet["conditions"]):
            name = words.term("condition", condition["id"])
            about = [words.condition(condition).removeprefix(name).strip()[1:-1]]
            if (left := time_left(condition, self.world)) is not None:
                about.append(
                    say(words.lang, "cli.time_left", length=words.span(max(0, left), condition["unit"]))
                )
            shown.append({"id": key, "name": name, "about": " · ".join(filter(None, about))})
        return shown

    def _carried(self) -> tuple[list[Arm], list[Item]]:
        """The weapons, and then the other items. A tool that can be used as a weapon is in both lists."""
        sheet, decision = self.sheet, Decision(self.world, self.world.entry + 1, Dice(), None, {})
        ids = sorted(belongings(decision, sheet), key=lambda id: self.words.item(id).casefold())
        items = [self._item(decision, id) for id in (*(id for id in ids if id != "unarmed"), "unarmed")]
        arms = [
            self._arm(decision, item, arm)
            for item in items
            if (arm := figures_of(decision, sheet, item["id"]))
        ]
        striking = {arm["id"] for arm in arms}
        return arms, [item for item in items if item["usable"] or item["id"] not in striking]

    def _item(self, decision: Decision, id: str) -> Item:
        sheet, item, lang = self.sheet, listed(decision, id), self.words.lang
        stock, worn = sheet.get("items", {}).get(id), id == sheet["armor"]
        is_gear = (
            worn or id in sheet["weapons"] or weapon_in(decision, id, stock) or armor_in(decision, id, stock)
        )
        guns = [gun for gun, arm in sorted(sheet["weapons"].items()) if arm["max_shots"]]
        guns = [
            gun
            for gun in guns
            if (id == "magazine" or "bonus" in item) and not listed(decision, gun).get("thrown")
        ]
        hints = {
            "spent": not item.get("kept"),
            "aimed": item.get("aimed"),
            "own": "effects" in item and not item.get("aimed"),
        }
        return {
            "id": id,
            "name": self.words.term(*item_term(id)),
            "about": " · ".join(filter(None, (say(lang, "serve.worn"), self._protection()))) if worn else "",
            "count": held(decision, sheet, id),
            "usable": not is_gear and sheet["status"] not in OUT_OF_PLAY,
            "hint": " ".join(say(lang, f"serve.use.{hint}") for hint in hints if hints[hint]),
            "fits": [{"id": gun, "name": self.words.term(*item_term(gun)), "about": ""} for gun in guns],
        }

    def _arm(self, decision: Decision, item: Item, weapon: Weapon) -> Arm:
        words = self.words
        facts = [words.damage(weapon), weapon["range"] and words.term("range", weapon["range"])]
        arm: Arm = {**item, "about": " · ".join(fact for fact in facts if fact), "shots": None, "most": None}
        # A grenade is counted, and never reloaded.
        if listed(decision, item["id"]).get("thrown"):
            return arm
        return {**arm, "shots": weapon["shots"], "most": weapon["max_shots"]}
