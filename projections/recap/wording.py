"""The recap's sentences, and the names that its reader knows."""

from ledger.engine.streams import HIDDEN, SHIP, stream_named
from ledger.game.core.rules.dice import DAY, MONTH, YEAR
from ledger.game.core.rules.terms import item_term
from ledger.words import LANGUAGES, Term, catalogue, filled, term
from projections.grammar import Grammar, form
from projections.telling.entries import EntryTeller
from projections.view import View

_UNITS = (("years", YEAR), ("months", MONTH), ("days", DAY), ("hours", 3600), ("minutes", 60), ("seconds", 1))


class RecapText(Grammar):
    """Fills the sentences of the `recap` catalogue, where `singular|plural` gives two forms."""

    def has(self, key: str) -> bool:
        return key in catalogue(self.lang, "recap")

    def say(self, key: str, plural: bool = False, /, **fields: object) -> str:
        return self._fill(form(catalogue(self.lang, "recap")[key], plural), fields)

    def say_of_group(self, key: str, /, **fields: object) -> str:
        """The plural form, for one name such as "the rats"."""
        return self._fill(self.collective(form(catalogue(self.lang, "recap")[key], True)), fields)

    def _fill(self, sentence: str, fields: dict[str, object]) -> str:
        return filled(self.lang, sentence, {name: self._field(value) for name, value in fields.items()})

    def _field(self, value: object) -> str:
        if isinstance(value, Term):
            return term(self.lang, *value)
        return self.listed(list(map(self._field, value))) if isinstance(value, list) else str(value)

    def counted(self, key: str, count: int) -> str:
        return self.say(key, count != 1, count=count)

    def duration(self, seconds: int) -> tuple[str, bool]:
        """`2 days and 6 hours`, and whether that is plural."""
        weeks, rest = divmod(seconds, 7 * DAY)
        if weeks and not rest and seconds % MONTH and seconds < YEAR:
            return self.counted("weeks", weeks), weeks > 1
        counts = {}
        for unit, size in _UNITS:
            count, seconds = divmod(seconds, size)
            if count:
                counts[unit] = count
        words = [self.counted(unit, count) for unit, count in (counts or {"seconds": 0}).items()]
        return self.listed(words), list(counts.values()) != [1]

    def creditor(self, name: str) -> str:
        """A creditor's name. The default bank is stored in the campaign's language, so translate it."""
        is_ours = name in (term(lang, "creditor", "bank") for lang in LANGUAGES)
        return term(self.lang, "creditor", "bank") if is_ours else self.with_article(name)

    def item(self, id: str, count: int) -> str:
        """`a revolver` or `3 stimpaks`. A custom item gets no article or plural, which would be a guess."""
        if self.has(f"item.{id}"):
            return self.counted(f"item.{id}", count)
        return self.say("own_item", count != 1, count=count, name=item_term(id))


class Wording(RecapText):
    """`RecapText` for one reader of one campaign, with the names that this reader knows."""

    def __init__(self, view: View, lang: str, full: bool = False) -> None:
        super().__init__(lang)
        self.full = full
        self.history = view.history
        self.now = view.world_at(view.at)
        self._names: dict[str, str | None] = {}
        self._groups: dict[str, bool] = {}
        # The log's own sentences.
        self.words = EntryTeller(lang, self._known_as, view.history, self.now.label_of, hints=False)

    def _known_as(self, id: str) -> str | None:
        """The reader's name for an id. A hidden one is marked, so a Warden reading aloud can skip it."""
        if id not in self._names:
            name = self.history.name_in(self.now, id)
            self._names[id] = f"{name} {self.say('secret')}" if self.is_hidden(id) else name
        return self._names[id]

    def is_hidden(self, id: str) -> bool:
        hidden = self.now.aggregate(HIDDEN + id)
        return hidden is not None and not hidden.value("void")

    def name(self, id: str | None) -> str:
        return self.words.name(id or "")

    def is_group(self, id: str | None) -> bool:
        """Whether a creature or a contractor has a plural name."""
        sheet = self.now.find(id or "")
        if not id or self.is_ship(id) or (sheet and sheet["kind"] == "player"):
            return False
        if id not in self._groups:
            self._groups[id] = self.is_plural(self.name(id).removesuffix(self.say("secret")))
        return self._groups[id]

    def is_ship(self, id: str | None) -> bool:
        return stream_named(id or "").kind == SHIP

    def ship_named(self, place: str | None) -> str | None:
        """The id of the ship that a place is, if it is one."""
        return next((ship["id"] for ship in self.now.ships() if ship["name"] == place), None)

    def is_crew(self, id: str | None) -> bool:
        sheet = self.now.find(id or "")
        return sheet is not None and sheet["kind"] != "creature"
