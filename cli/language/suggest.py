"""What could come next on a line, for the prompt and for the shell."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from cli.language.options import LANG_FLAGS, TAKE_VALUES, after_options
from cli.language.signatures import COMMON, all_commands, fields_of, flags_of, takes_value, value_type
from cli.language.translation import english_name, english_options, subcommands
from cli.language.verbs import PERSONAL, ROLLED, TERM_OPTIONS, action_in, command_in, is_option, spoken
from ledger import LedgerError
from ledger.engine import names
from ledger.engine.command import COMMANDS
from ledger.engine.fields import Kind
from ledger.game.campaign.rules.options import CHOICES, OPTIONS, added_rows
from ledger.game.core.rules import terms
from ledger.words import LANGUAGES, comparable, term
from projections.telling.command_lines import flag_of, flags_in, name_in
from projections.view import View


def suggest(view: View | None, lang: str, before: Sequence[str], begun: str) -> list[str]:
    """The words that may follow `before` and begin with `begun`, whatever its case and accents."""
    earlier, comma, last = begun.rpartition(",")
    options = dict.fromkeys(_Suggester(view, lang).after(list(before), begun))
    return [earlier + comma + word for word in options if comparable(word).startswith(comparable(last))]


class _Suggester:
    def __init__(self, view: View | None, lang: str) -> None:
        self.world, self.lang = view.world if view else None, lang
        # A hidden creature is never offered: a menu is easily seen across the table.
        self.sheets = [sheet for sheet in view.world.sheets() if not sheet["hidden"]] if view else []
        self.added = added_rows(view.world.rules) if view else {}

    def after(self, words: list[str], begun: str) -> Iterable[str]:
        if words and words[-1] in TAKE_VALUES:
            return LANGUAGES if words[-1] in LANG_FLAGS else ()
        if not (words := words[after_options(words) :]):
            if begun.startswith("-"):
                return self.flags(begun, "", [*COMMON, "version"])
            return [*self.names(), *self.own_first(begun, self.commands)]
        if found := command_in(words):
            return self.within(*found, begun)
        if group := subcommands(english_name("", words[0]) or ""):
            lang = "en" if group[0].startswith(f"{words[0]} ") else self.lang
            return [name_in(lang, name).split()[1] for name in group] if len(words) == 1 else ()
        if found := action_in(words[1:]):
            action, rest = found
            arguments = [words[0], action] if action in ROLLED else [words[0]]
            return self.within(ROLLED.get(action, action), [*arguments, *rest], begun)
        actions = [spoken(self.lang, action).split() for action in (*ROLLED, *PERSONAL)]
        return [action[len(words) - 1] for action in actions if action[:-1] == words[1:] or len(words) == 1]

    def own_first(self, begun: str, words_in: Callable[[str], list[str]]) -> list[str]:
        """The words of the reader's language, or the English ones if only they begin so."""
        own = words_in(self.lang)
        return own if any(comparable(word).startswith(comparable(begun)) for word in own) else words_in("en")

    def flags(self, begun: str, name: str, fields: list[str]) -> list[str]:
        return self.own_first(begun, lambda lang: [flags_in(lang, name, field)[0] for field in fields])

    def commands(self, lang: str) -> list[str]:
        return sorted(name_in(lang, name).split()[0] for name in all_commands())

    def within(self, name: str, words: list[str], begun: str) -> Iterable[str]:
        kind, valued, words = value_type(name), takes_value(name), english_options(name, words)
        options = {flag: f for f in fields_of(name) if f not in kind.positional for flag in flags_of(f)}
        pairs = zip(["", *words], words, strict=False)
        bare = [word for earlier, word in pairs if not is_option(word) and not valued.get(earlier)]
        if words and valued.get(words[-1]):
            return self.values(name, options.get(words[-1], ""), bare)
        if begun.startswith("-"):
            return self.flags(begun, name, list(options.values()))
        if len(bare) < len(kind.positional):
            return self.values(name, kind.positional[len(bare)], bare)
        if name in COMMANDS:
            fields = [field for field in TERM_OPTIONS if flag_of(field) in options]
            return [word for field in fields for word in self.values(name, field, bare, own=not begun)]
        return ()

    def values(self, name: str, field: str, bare: list[str], own: bool = False) -> list[str]:
        """What a field's type offers. With `own`, only the character's own skills and weapons."""
        if field not in fields_of(name):
            return []
        holds = fields_of(name)[field].holds
        held = self.words(holds.held, self.held(holds.held, bare)) if holds.held else []
        if own and holds.held:
            return held
        listed = [word for source in holds.terms for word in self.terms(*source.split("."))]
        added = self.words(holds.added, self.added.get(holds.added, ()))
        return [*self.of_kind(holds.kind, bare), *held, *listed, *added, *holds.words]

    def of_kind(self, kind: Kind, bare: list[str]) -> Iterable[str]:
        match kind:
            case "who":
                return self.names()
            case "place":
                return [sheet["place"] for sheet in self.sheets if sheet["place"]]
            case "command":
                return self.commands(self.lang)
            case "option":
                return OPTIONS
            case "setting":
                option = "".join(bare[:1])
                return CHOICES.get(option, ("yes", "no") if isinstance(OPTIONS.get(option), bool) else ())
        return ()

    def terms(self, kind: str, id: str | None = None) -> list[str]:
        return self.words(kind, [id] if id else [*terms.spellings(kind).values(), *self.added.get(kind, ())])

    def words(self, kind: str, ids: Iterable[str]) -> list[str]:
        """Terms in the reader's language, hyphenated so that they need no quotes."""
        return [comparable(term(self.lang, kind, id)).replace(" ", "-") for id in ids]

    def names(self) -> list[str]:
        if not self.world or not self.sheets:
            return []
        parties = (*self.sheets, *(ship for ship in self.world.ships() if not ship["hidden"]))
        everyone = names.EVERYONE[self.lang == "es"]
        return [*(names.handle(self.world, party["id"], party["name"]) for party in parties), everyone]

    def held(self, kind: str, bare: list[str]) -> list[str]:
        ids: list[str] = []
        with suppress(LedgerError):
            ids = names.resolve_group(self.world, bare[0]) if self.world and bare else []
        sheets = [sheet for sheet in self.sheets if sheet["id"] in ids]
        if kind == "condition":
            return [condition["id"] for sheet in sheets for condition in sheet["conditions"].values()]
        return [id for sheet in sheets for id in (sheet["skills"] if kind == "skill" else sheet["weapons"])]
