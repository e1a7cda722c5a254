"""Drawing the crew board in the room that a terminal has."""

from collections.abc import Iterable

from cli.language.owed import short_line
from cli.terminal.context import Context
from cli.terminal.screen import Screen, cut, one_line, width_of
from cli.terminal.sheets import crew_cells
from ledger.game.core.rules.terms import plain
from ledger.words import LANGUAGES, say
from projections.sheets.board import Board, Owing, Row, board_of, fight_title
from projections.telling.lines import runs, times
from projections.telling.vocabulary import Vocabulary
from projections.view import View

_NAME_WIDTH = 18
_NARROW = 76
_WORTH_WRAPPING = 20


class BoardSetting:
    """Whether the prompt's board shows hidden creatures. It starts without them, each time."""

    secrets = False

    def take(self, ctx: Context, line: str) -> bool:
        """If the line is a board command in either language, carry it out and return True."""
        if setting := board_word(line):
            self.secrets = setting == "secrets"
            ctx.shared_screen = not self.secrets
            ctx.answer({"secrets": self.secrets}, ctx.say(f"serve.board.{setting}"), "detail")
        return bool(setting)


def board_word(line: str) -> str | None:
    """`secrets` or `players`, if the line asks for that board in either language."""
    for setting in ("secrets", "players") if len(line) < 40 else ():
        spellings = "|".join(say(lang, f"serve.board_word.{setting}") for lang in LANGUAGES)
        if plain(line) in map(plain, spellings.split("|")):
            return setting
    return None


def heading_of(board: Board, lang: str) -> str:
    session = [say(lang, "play.session", number=board.session)] if board.session else []
    return " · ".join([cut(board.campaign, 30), *session, f"#{board.entry}"])


def owed_line(owing: Owing) -> str:
    return f"{cut(owing.due.name, _NAME_WIDTH)} · {owing.text}"


def in_brief(words: Vocabulary, owed: Iterable[Owing]) -> list[Owing]:
    alike = runs(owed, lambda owing: (owing.due.who, owing.text))
    return [owing._replace(text=times(words, owing.text, count)) for owing, count in alike]


def _fitted(text: str, room: int, lines: int, hang: int) -> str:
    """As much of the text as fits in one or two lines."""
    first = text[: room - 1].rpartition(" ")[0] if lines > 1 else ""
    return f"{first} {cut(text[len(first) + 1 :], room - 1 - hang)}" if first else cut(text, room - 1)


def _kept_rows(board: Board, room: int) -> tuple[list[Row], list[Row]]:
    """The rows that fit in `room` lines, and the rest, which are listed by name on the last line."""
    rows = [row for row in board.crew if row.id not in board.out]
    if len(rows) <= room:
        return sorted(rows, key=lambda row: row.id in board.aside), []
    fighters = board.fight.order if board.fight else []
    foes = [one.id for one in fighters if one.foe][: max(1, room // 2)]
    wanted = sorted(rows, key=lambda row: (row.id not in foes, row.id in board.aside))
    # If the fighters exactly fill the room, show them all and drop the line that names the others.
    kept = wanted[: room if len(fighters) == room else room - 1]
    left_out = [] if len(kept) == room else wanted[len(kept) :]
    return sorted((row for row in rows if row in kept), key=lambda row: row.id in board.aside), left_out


def fight_heading(board: Board, lang: str) -> list[str]:
    if board.fight is None:
        return []
    beaten = not any(one.foe for one in board.fight.order)
    return [fight_title(lang, board.fight), *[say(lang, "tell.no_foes")] * beaten]


def row_cells(
    words: Vocabulary, board: Board, rows: list[Row], name_width: int = _NAME_WIDTH
) -> list[list[str]]:
    """The cells of the rows. In a fight, those who have acted get a tick after their name."""
    cells = [[cut(row[0], name_width), *row[1:]] for row in crew_cells(words, rows)]
    if board.fight:
        acted = {one.id for one in board.fight.order if one.acted}
        for id, row in zip([None, *(row.id for row in rows)], cells, strict=True):
            row[0] = f"{row[0]} {'✓' if id in acted else ' '}"
    return cells


def draw_board(view: View, lang: str, width: int, height: int, colour: bool, secrets: bool = False) -> str:
    """Who is in the scene and what they owe, in at most `height` lines of `width` columns."""
    board = board_of(view.world, lang, secrets=secrets, history=view.history)
    words = view.teller(lang)
    owed = in_brief(words, board.owed)
    pieces: list[str] = []
    screen = Screen(pieces.append, colour, width)
    heading = f"── {' · '.join([heading_of(board, lang), *fight_heading(board, lang)])} "
    screen.line(cut(heading + "─" * (width - 1 - width_of(heading)), width - 1), "detail")
    living = [row for row in board.crew if row.id not in board.out]
    if not living:
        screen.line(say(lang, "cli.no_crew"))
        return "".join(pieces)
    # Rows for those in the scene take priority over owed rolls, but each part gets at least two lines.
    needed = len(board.fight.order) if board.fight else len(living) - len(board.aside)
    owed_room = min(len(owed), max(2, height - 2 - needed - (needed < len(living))))
    shown, left_out = _kept_rows(board, max(2, height - 2 - owed_room))
    rows = row_cells(words, board, shown, width // 5 if width < _NARROW else _NAME_WIDTH)
    if width < _NARROW:
        # When space is short, drop credits and armor to keep the Conditions.
        rows = [[*row[:4], row[-1]] for row in rows]
    taken = sum(max(width_of(row[column]) for row in rows) + 2 for column in range(len(rows[0]) - 1))
    spare = height - 2 - owed_room - len(shown) - bool(left_out)
    names = max(width_of(row[0]) for row in rows) + 2
    for row in rows:
        # A row for a ship or the day has no figures, so its text can use their columns.
        room = max(6, width - (taken if any(row[1:-1]) else names))
        lines = 2 if spare > 0 and width_of(row[-1]) >= room >= _WORTH_WRAPPING else 1
        spare -= lines - 1
        row[-1] = _fitted(row[-1], room, lines, screen.hang)
    screen.table(rows)
    if left_out:
        more = say(lang, "play.more_crew", count=len(left_out))
        screen.line(cut(f"{more} · {', '.join(row.name for row in left_out)}", width - 1), "detail")
    listed = owed if len(owed) <= owed_room else owed[: owed_room - 1]
    for owing in listed:
        line, short = (
            owed_line(owing),
            one_line(short_line(lang, owing.due, [other.due for other in board.owed])),
        )
        gap = width - 1 - width_of(line + short)
        hint = " " * gap + screen.styled(short, "command") if short and gap > 1 else ""
        screen.write(f"{screen.styled(cut(line, width - 1), 'owed')}{hint}\n")
    if len(listed) < len(owed):
        more = say(lang, "play.more_owed", count=len(owed) - len(listed))
        owing_too = dict.fromkeys(owing.due.name for owing in owed[len(listed) :])
        screen.line(cut(f"{more} · {', '.join(owing_too)}", width - 1), "detail")
    return "".join(pieces)
