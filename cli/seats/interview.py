"""Making a character, one question at a time, for any front end.

An `Interview` holds a player's answers so far and a view of the campaign. It changes nothing itself: its
methods return new answers, or a command that records dice.
"""

from collections.abc import Mapping
from typing import Literal, TypedDict

from ledger import Refused, limits
from ledger.deciding.decide import decide, dice_for
from ledger.engine import names
from ledger.engine.event import each
from ledger.game.characters.creation import RollCharacter
from ledger.game.characters.newcomers import KIT_TABLES, RollAhead, kept_dice, kit_dice, kit_row
from ledger.game.characters.rules.skill_choices import SkillChoices
from ledger.game.core.model.character import CharacterAdded, Sheet
from ledger.game.core.rules import terms
from ledger.game.core.rules.dice import parse_amount, parse_faces
from ledger.game.core.rules.skills import NEW_CHARACTER, PREREQUISITES, SKILLS, skill_rule
from ledger.game.core.rules.terms import STATS
from ledger.importing.loadout import gear_in
from ledger.messages import Message
from ledger.words import Term, comparable, term
from projections.view import View

# By step, oldest first. Each skill is a step of its own: `skill 1`, `skill 2`.
Answers = dict[str, str]
Kind = Literal["text", "choice", "dice", "review"]
LONGEST_ANSWER = 2_000
# A marker added to the answers at the first roll. The player cannot go back past it.
_ROLLED = "rolled"


class Option(TypedDict):
    id: str
    name: str
    about: str


class Throw(TypedDict):
    name: str
    expr: str


class Question(TypedDict):
    step: str
    kind: Kind
    prompt: str
    hint: str
    # Whether an empty answer is accepted.
    optional: bool
    options: list[Option]
    dice: list[Throw]


class Interview:
    def __init__(self, view: View, lang: str, answers: Answers, base: RollCharacter | None = None) -> None:
        """`base` has the options that the Warden typed. Without it, a player is answering for themselves."""
        self.view, self.lang, self.answers = view, lang, answers
        self._base = base
        self._rules = view.world.rules
        roller = (base and base.rolled) or answers.get("player") or answers.get("name", "")
        self.player, self.kept = kept_dice(view.world, roller)
        self.totals = self.kept["totals"] if self.kept else {}
        # A rules file may have taken the class away since it was chosen.
        self.class_ = answers["class"] if answers.get("class") in self._rules["classes"] else ""
        self.skills = [skill for step, skill in answers.items() if step.startswith("skill ")]

    def say(self, key: str, **fields: object) -> str:
        return Message(f"cli.new.{key}", **fields).text(self.lang)

    def _ask(self, step: str, kind: Kind, hint: str = "", optional: bool = False, **more: object) -> Question:
        prompt = self.say(f"ask.{step.partition(' ')[0]}", **more)
        return Question(
            step=step, kind=kind, prompt=prompt, hint=hint, optional=optional, options=[], dice=[]
        )

    # ---- asking

    def question(self) -> Question:
        """The first unanswered question, or the review once all are answered."""
        answers = self.answers
        if "player" not in answers:
            return self._ask("player", "text", optional=self._base is not None)
        if "stats" not in answers and "strength" not in self.totals:
            return self._ask_dice("stats")
        if not self.class_:
            classes = [self._option("class", id, self._about_class(id)) for id in self._rules["classes"]]
            hint = (
                self.say("rolled_before", player=self.player) if self.kept and _ROLLED not in answers else ""
            )
            return {**self._ask("class", "choice", hint), "options": classes}
        rules = self._rules["classes"][self.class_]
        if (amount := rules.get("one_stat")) and "stat" not in answers:
            stats = [self._option("field", stat, self._stat_change(stat, amount)) for stat in STATS]
            return {**self._ask("stat", "choice", amount=f"{amount:+}"), "options": stats}
        if offered := SkillChoices(rules).offered(self.skills):
            options = [self._option("skill", id, term(self.lang, "tier", SKILLS[id])) for id in offered]
            options.sort(key=lambda option: (SKILLS[option["id"]], comparable(option["name"])))
            hint = skill_rule(self.class_, rules).text(self.lang)
            return {**self._ask(f"skill {len(self.skills) + 1}", "choice", hint), "options": options}
        if "kit" not in answers and "credits" not in self.totals:
            return self._ask_dice("kit")
        for kind in KIT_TABLES:
            if self.kit(kind) is None:
                return self._ask(kind, "text", self._where_to_read(kind), optional=True)
        if "name" not in answers:
            return self._ask("name", "text")
        if "pronouns" not in answers:
            return self._ask("pronouns", "text", optional=True)
        return self._ask("review", "review", optional=True)

    def _option(self, kind: str, id: str, about: str) -> Option:
        name = term(self.lang, kind, id)
        return Option(id=id, name=name[:1].upper() + name[1:], about=about)

    def _about_class(self, id: str) -> str:
        rules = self._rules["classes"][id]
        parts = [
            f"{term(self.lang, 'field', f)} {rules['modifiers'][f]:+}"
            for f in terms.STATS_AND_SAVES
            if f in rules["modifiers"]
        ]
        if amount := rules.get("one_stat"):
            parts.append(self.say("one_stat", amount=f"{amount:+}"))
        skills = ", ".join(term(self.lang, "skill", skill) for skill in rules["skills"])
        return " · ".join(filter(None, (", ".join(parts), skills)))

    def figure(self, field: str) -> int:
        """A rolled Stat, Save or Health, with the modifiers of what has been chosen so far."""
        rules = self._rules["classes"].get(self.class_)
        if rules is None:
            return self.totals[field]
        modifier = next((amount for name, amount in rules["modifiers"].items() if name == field), 0)
        return self.totals[field] + modifier + rules.get("one_stat", 0) * (self.answers.get("stat") == field)

    def _stat_change(self, stat: str, amount: int) -> str:
        return f"{self.figure(stat)} → {self.figure(stat) + amount}" if stat in self.totals else ""

    def _amounts(self, step: str) -> Mapping[str, str]:
        if step == "kit":
            return kit_dice(self._rules, self.class_)
        return {str(field): expr for field, expr in NEW_CHARACTER.items()}

    def _ask_dice(self, step: str) -> Question:
        dice = [
            Throw(name=term(self.lang, "field", id), expr=expr) for id, expr in self._amounts(step).items()
        ]
        return {**self._ask(step, "dice", self.say("dice_are_kept"), optional=True), "dice": dice}

    def _where_to_read(self, kind: str) -> str:
        if kind not in self.totals:
            return ""
        number = kit_row(self._rules, kind, self.class_, self.totals[kind])[0]
        return self.say(f"read.{kind}", row=f"{number:02}")

    def kit(self, kind: str) -> str | None:
        """The loadout, trinket or patch: the player's answer, or else the row of a rules file's table."""
        if kind in self.answers or kind not in self.totals:
            return self.answers.get(kind)
        row = kit_row(self._rules, kind, self.class_, self.totals[kind])[1]
        return row and (row.get("text") or row.get("name") or row["id"])

    # ---- answering

    def roll(self, text: str) -> RollAhead:
        """The command for a question about dice. `text` has their totals or faces, or is empty."""
        step = self.question()["step"]
        command = RollAhead(self.player, kit=self.class_ if step == "kit" else None)
        if not text.strip():
            return command.replace(roll=True)
        numbers = parse_faces(text)
        sizes = [len(parse_amount(expr).dice) for expr in self._amounts(step).values()]
        if len(numbers) == sum(sizes):
            return command.replace(dice=numbers)
        if len(numbers) != len(sizes):
            raise Refused("cli.new.how_many", totals=len(sizes), faces=sum(sizes), given=len(numbers))
        # Pass a table's die as a face and not a total, because its rows may be numbered from 0.
        return (
            command.replace(total=numbers[:1], dice=numbers[1:])
            if step == "kit"
            else command.replace(total=numbers)
        )

    def after_roll(self) -> Answers:
        return {**self.answers, _ROLLED: ""}

    def answered(self, step: str, text: str) -> Answers:
        """The answers with this one added.

        Refuse an answer that would make the character impossible to finish.
        """
        text = " ".join(text.split()) if step != "loadout" else text.strip()
        if len(text) > (most := LONGEST_ANSWER if step in KIT_TABLES else limits.NAME):
            raise Refused("text_too_long", limit=most)
        answers = self.answers
        if step.startswith("skill "):
            return self._with_skills(text)
        if step == "class":
            text = terms.pick("class", text, self._rules["classes"])
            answers = {k: v for k, v in answers.items() if k != "stat" and not k.startswith("skill ")}
        elif step == "stat":
            text = terms.pick("field", text, STATS)
        elif step == "name":
            text = names.check_free(self.view.world, text)
        elif step == "player" and (text or self._base is None):
            text = names.check_length(text)
        elif step == "loadout":
            Interview(self.view, self.lang, {**answers, step: text}, self._base).sheet()
        return {**answers, step: text}

    def _with_skills(self, text: str) -> Answers:
        rules = self._rules["classes"][self.class_]
        choices, chosen = SkillChoices(rules), [*self.skills]
        for skill in (terms.pick("skill", typed, SKILLS) for typed in text.strip(" ,").split(",")):
            known = {*rules["skills"], *chosen}
            if skill in known:
                raise Refused("cli.new.has_skill", skill=Term("skill", skill))
            if not choices.can_finish([*chosen, skill]):
                needs = PREREQUISITES.get(skill, ())
                if needs and known.isdisjoint(needs):
                    needed = [Term("skill", need) for need in needs]
                    raise Refused("needs_prerequisite", skill=Term("skill", skill), needs=needed)
                raise Refused(
                    "cli.new.no_room", skill=Term("skill", skill), rule=skill_rule(self.class_, rules)
                )
            chosen.append(skill)
        return {**self.answers, **{f"skill {number}": skill for number, skill in enumerate(chosen, 1)}}

    def can_go_back(self) -> bool:
        """The dice are kept under the player's name, so that name cannot change once they are rolled."""
        return bool(self.answers) and [*self.answers][-1] != _ROLLED

    def back(self) -> Answers:
        return dict([*self.answers.items()][:-1]) if self.can_go_back() else self.answers

    # ---- the character

    def command(self) -> RollCharacter:
        answers, base = self.answers, self._base or RollCharacter("", class_="")
        return base.replace(
            # A placeholder name, because the loadout is checked before the name is asked for.
            name=answers.get("name") or f"#{self.view.at + 1}",
            class_=self.class_,
            stat=answers.get("stat"),
            skill=self.skills,
            item=[*base.item, *gear_in(self.kit("loadout") or "", self.lang)],
            player=answers.get("player") or None,
            pronouns=answers.get("pronouns") or None,
            trinket=self.kit("trinket") or None,
            patch=self.kit("patch") or None,
            rolled=self.player if self.kept else None,
        )

    def sheet(self) -> Sheet:
        """The sheet that `command` would give, as far as this view can tell."""
        command, world = self.command(), self.view.world.copy(secrets=not self.view.players)
        dice = dice_for(world, command, lambda die: die.lowest)
        decision = decide(world, self.view.at + 1, command, dice, self.view.history)
        sheet = world.find(next(each(decision.events, CharacterAdded))["state"]["id"])
        assert sheet is not None
        return sheet
