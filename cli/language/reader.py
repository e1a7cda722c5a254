"""The one way from a typed line to commands, for every front end.

The line is tried as a full command, in the short form, and against the patterns. It is sure only if one of
those gives one reading and nothing was guessed. Otherwise the best candidates are offered.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from copy import copy

from cli.language.arguments import abbreviates_a_name, are_well_typed, look_like_a_phrase
from cli.language.choices import Choice, Reading, Unsure
from cli.language.lines import split
from cli.language.options import after_options, is_campaign_file, read_options
from cli.language.parser import parse
from cli.language.requests import REQUESTS
from cli.language.signatures import takes_value
from cli.language.translation import english_name
from cli.language.trial import consequences, refusal_of
from cli.language.unquoted import amend_quoted, name_apart, split_options, values_joined
from cli.language.verbs import command_in, is_called, is_faces, is_option
from ledger import Refused
from ledger.engine.command import Command, Rolling
from ledger.errors import NeedsDice
from ledger.game.campaign.decide import LoadRules
from ledger.game.combat.rounds import Round
from ledger.game.core.free_rolls import Roll
from ledger.game.core.panic import Stress
from ledger.messages import Message
from ledger.words import say
from projections.telling.command_lines import quoted
from projections.view import View


def read(view: View, words: Sequence[str], can_ask: bool = True) -> Reading:
    """What a line means to the view's reader. It records and rolls nothing, and raises no refusal.

    A front end that `can_ask` is also asked about `round 3`, `ana stress 6`, and who is to roll.
    """
    words = _options_last(words)
    try:
        full = _full_command(view, words)
        if can_ask:
            _check_no_doubt(view, words, full)
    except Unsure as unsure:
        return Reading(False, unsure.choices, unsure)
    except Refused as refusal:
        return Reading(False, (), refusal)
    return Reading(True, [Choice.of(full)])


def _options_last(words: Sequence[str]) -> list[str]:
    """`--json ana fear` as `ana fear --json`."""
    start = after_options(words) if words and is_option(words[0]) and "--" not in words else 0
    leading, rest = words[:start], list(words[start:])
    # An option that lacks its value stays last, or it would take the first leading option for one.
    if rest and is_option(rest[-1]) and split_options([*rest, "value"])[1][-1] == "value":
        return [*rest[:-1], *leading, rest[-1]]
    return [*rest, *leading]


def _full_command(view: View, words: list[str]) -> list[str]:
    bare, options = split_options(words)
    # A shell needs quotes around a line with `?` or `'` in it.
    if len(bare) == 1 and " " in bare[0] and not is_called(view.world, bare[0]):
        words = [*split(bare[0], numbered=True), *options]
    # Dice bots begin a command with a sign, a name with `@` and a place with `#`. `!init` starts a fight.
    if words and re.match(r"[/!@]\w|[.$][a-z]", words[0]):
        channel = "#" if english_name("", words[0][1:]) == "move" else ""
        rest = ["at" if word == "-t" else word.removeprefix(channel) for word in words[1:]]
        words = ["initiative" if words[0][1:] == "init" else words[0][1:], *rest]
    bare, options = split_options(words)
    name, rest = command_in(bare) or ("", [])
    # Only a front end that has files can load rules, so here that is refused.
    if not bare or "--" in words or name == LoadRules.words:
        parse(words)
        return words
    # A wrong option is no reason to take `play --bott` for a phrase. `crew takes 1 stress --secret` is one.
    if name in REQUESTS and all(map(is_campaign_file, rest)) and not is_called(view.world, bare[0]):
        read_options(name, [*rest, *options])
    words = _with_replacement_read(view, name_apart(words))
    # A Spanish word for a command may be somebody's name, and the short form weighs both.
    first = english_name("", bare[0])
    if first and (first == bare[0].lower() or not is_called(view.world, bare[0])):
        with suppress(Refused):
            if _is_exact(view, words):
                return words
    # Imported late, so that a full command does not load the matcher.
    from cli.language.matcher.stages import Stages

    full = Stages(view, words).full_command()
    value = parse(full).value
    if isinstance(value, Command) and abbreviates_a_name(view.world, value):
        raise refusal_of(view, full) or Unsure([Choice.of(full)])
    return full


def _is_exact(view: View, words: list[str]) -> bool:
    """Whether a line that parses means what it parses as. `stress 2 ana` and `buy a revolver` do not."""
    if (value := parse(words).value) is None or look_like_a_phrase(view.world, value):
        return value is None
    if are_well_typed(view.world, value):
        return True
    return isinstance(value, Command) and isinstance(refusal_of(view, words), NeedsDice | None)


def _check_no_doubt(view: View, typed: list[str], full: list[str]) -> None:
    value, (bare, options) = parse(full).value, split_options(typed)
    if isinstance(value, Round) and value.count > 1 and bare[1:] == [str(value.count)]:
        choices = [Choice.of(["round", *options]), Choice.of(full)]
        raise Unsure(choices, Message("reader.which_round", count=value.count))
    # A dice bot would roll `!save ana fear` and `[[2d10]]`, where we only call for the table's dice.
    may_roll = isinstance(value, Roll) or re.search(r"^[!/]|\[\[", " ".join(typed))
    if isinstance(value, Rolling) and not value.dice and may_roll:
        why, rolled = refusal_of(view, full), Choice.of([*full, "--roll"])
        if isinstance(why, NeedsDice):
            raise Unsure([rolled], why)
        if not (why or value.total) and consequences(view, [value]) != consequences(view, rolled.commands):
            raise Unsure([Choice.of(full), rolled], Message("reader.several"))
    if isinstance(value, Command) and "reason" in value.fields and (why := refusal_of(view, full)):
        reasoned = [*full, "--reason", say(view.lang, "play.said")]
        if why.key.endswith("needs_reason") and not refusal_of(view, reasoned):
            raise Unsure([Choice.of(reasoned)], why)
    # With no verb and no sign, a number above the usual gains of 1 to 3 may say what the Stress now is.
    if isinstance(value, Stress) and bare[len(value.who.split()) + 1 :] == [amount := str(value.amount)]:
        total = ["set", value.who, "stress", amount, "--reason", say(view.lang, "play.said"), *options]
        may_be_total = bare[0] != value.words and amount.isdecimal() and not refusal_of(view, total)
        if may_be_total and any(int(amount) > max(s["stress"] or 0, 3) for s in view.named(value.who)):
            raise Unsure([Choice.of(full), Choice.of(total)], Message("reader.several"))


def _with_replacement_read(view: View, words: list[str]) -> list[str]:
    """The command inside `amend` may be any line, with or without quotes."""
    if (command_in(words) or ("",))[0] != "amend":
        return words
    words, flags = amend_quoted(values_joined(words), say(view.lang, "play.said")), takes_value("amend")
    places = [n for n in range(1, len(words)) if not (is_option(words[n]) or flags.get(words[n - 1]))]
    inner = split(words[places[1]]) if len(places) == 2 else []
    # Faces alone do not say which roll they are for.
    if len(inner) < 2 or (not command_in(inner) and is_faces(inner[1])):
        return words

    def amended(command: Sequence[str]) -> list[str]:
        return [*words[: places[1]], " ".join(map(quoted, command)), *words[places[1] + 1 :]]

    # The replacement is decided where the entry stood, so it uses the names of that time.
    then = copy(view)
    if re.fullmatch(r"#?[0-9]{1,9}", entry := words[places[0]]):
        then.world = view.history.corrected_world(view.history.entry(int(entry.lstrip("#"))).number - 1)
    try:
        return amended(_full_command(then, inner))
    except Unsure as unsure:
        choices = [Choice.of(amended(each.words[0])) for each in unsure.choices if len(each.words) == 1]
        raise Unsure(choices, unsure.why) if choices else Refused("reader.guessed") from None
