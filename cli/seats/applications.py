"""The characters that players are making. Their answers wait beside the seats until they are admitted."""

import time
from typing import Literal, NamedTuple

import orjson

from cli.seats.authors import newcomer_key
from cli.seats.draft_sheet import Fact, facts, figures
from cli.seats.interview import Answers, Interview, Question
from cli.seats.register import Register
from ledger import Ledger, Receipt, Refused, limits
from ledger.errors import excerpt
from ledger.game.core.rules import terms
from projections.view import View

Status = Literal["asking", "waiting", "declined", "admitted"]


class Application(NamedTuple):
    # The player's secret. Whoever has it can take the character's seat.
    key: str
    answers: Answers
    status: Status = "asking"

    @property
    def name(self) -> str:
        return self.answers.get("name", "")


class Page(Question):
    """The current question and the sheet so far, in the player's language."""

    status: Status
    name: str
    can_go_back: bool
    figures: list[Fact]
    facts: list[Fact]


class Applications:
    """Each change holds the ledger's write lock, so two requests never act on one draft at once."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._register = ledger, Register(ledger)

    def _all(self) -> list[Application]:
        if not self._register.path.exists():
            return []
        with self._register.connection(write=False) as db:
            rows = db.execute("SELECT key, answers, status FROM applications ORDER BY changed").fetchall()
        return [Application(key, orjson.loads(answers), status) for key, answers, status in rows]

    def _save(self, application: Application) -> None:
        key, answers, status = application
        with self._register.connection() as db:
            db.execute(
                "REPLACE INTO applications VALUES (?, ?, ?, ?)",
                (key, orjson.dumps(answers), status, time.time()),
            )
            # Keep only the newest drafts that are not waiting for review. Their dice stay in the campaign.
            db.execute(
                "DELETE FROM applications WHERE key IN (SELECT key FROM applications "
                "WHERE status != 'waiting' ORDER BY changed DESC LIMIT -1 OFFSET ?)",
                (limits.NEWCOMERS,),
            )

    def _interview(self, application: Application, lang: str) -> Interview:
        return Interview(View(self._ledger, players=True), lang, application.answers)

    def _current(self, application: Application) -> Application:
        """The application, reset to `asking` if the Warden has undone its dice or its admitted character."""
        interview = self._interview(application, "en")
        if application.status == "admitted":
            seats = self._register.read().seats
            holds = any(seat.key == application.key and seat.sheet(interview.view) for seat in seats)
        else:
            holds = interview.question()["kind"] == "review"
        return application if holds else application._replace(status="asking")

    def _of(self, key: str) -> Application:
        return self._current(next((one for one in self._all() if one.key == key), Application(key, {})))

    # ---- the player

    def page(self, key: str, lang: str) -> Page:
        # `admit` stores the seat before the new character's entry. Between the two, the admission would look
        # undone, so wait for its write lock.
        with self._ledger.transaction():
            application = self._of(key)
            interview = self._interview(application, lang)
            return {
                **interview.question(),
                "status": application.status,
                "name": application.name,
                "can_go_back": interview.can_go_back(),
                "figures": figures(interview),
                "facts": facts(interview),
            }

    def answer(self, key: str, lang: str, step: str, text: str) -> Page:
        """An answer to any step but the current one is a repeat, and changes nothing."""
        with self._ledger.transaction():
            application = self._of(key)
            interview = self._interview(application, lang)
            question = interview.question()
            if step == question["step"] and application.status in ("asking", "declined"):
                if question["kind"] == "dice":
                    self._ledger.record(interview.roll(text).replace(key=newcomer_key()))
                    self._save(Application(key, interview.after_roll()))
                elif question["kind"] == "review":
                    self._send(application, interview)
                else:
                    self._save(Application(key, interview.answered(step, text)))
            return self.page(key, lang)

    def _send(self, application: Application, interview: Interview) -> None:
        interview.sheet()
        waiting = self.waiting()
        if len(waiting) >= limits.NEWCOMERS:
            raise Refused("too_many_newcomers", limit=limits.NEWCOMERS)
        if any(terms.plain(other.name) == terms.plain(application.name) for other in waiting):
            raise Refused("duplicate_name", name=application.name)
        self._save(application._replace(status="waiting"))

    def back(self, key: str, lang: str) -> Page:
        """Take back the latest answer, or withdraw a character from review. Dice are never taken back."""
        with self._ledger.transaction():
            application = self._of(key)
            if application.status == "waiting":
                self._save(application._replace(status="asking"))
            elif application.answers and application.status != "admitted":
                self._save(Application(key, self._interview(application, lang).back()))
            return self.page(key, lang)

    # ---- the Warden

    def waiting(self) -> list[Application]:
        """Oldest first."""
        with self._ledger.reading():
            return [one for one in self._all() if one.status == "waiting" and self._current(one) == one]

    def named(self, name: str | None) -> Application:
        """The waiting character of this name. With no name, the only one."""
        waiting = {application.name: application for application in self.waiting()}
        if not waiting:
            raise Refused("cli.new.nobody_waits")
        if name is None and len(waiting) > 1:
            raise Refused("cli.new.say_which", names=[*waiting])
        if (found := next(iter(waiting)) if name is None else terms.among_own(name, waiting)) is None:
            raise Refused("cli.new.not_waiting", text=excerpt(name), names=[*waiting])
        return waiting[found]

    def summary(self, application: Application, lang: str) -> list[Fact]:
        """The sheet, whose dice it came from, and who else has rolled without sending a character."""
        with self._ledger.reading():
            interview = self._interview(application, lang)
            senders = {self._interview(one, lang).player for one in self.waiting()}
            others = sorted(interview.view.world.campaign.state.get("newcomers", {}).keys() - senders)
            dice = interview.say("own_dice" if interview.kept and interview.kept["typed"] else "ledger_dice")
            dice += f" {interview.say('others_rolled', names=others)}" if others else ""
            numbers = ", ".join(map(" ".join, figures(interview)))
            return [*facts(interview), (interview.say("figures"), numbers), (interview.say("dice"), dice)]

    def _check_waiting(self, application: Application) -> None:
        """Refuse if the application has changed since it was shown to the Warden."""
        if application not in self.waiting():
            raise Refused("cli.new.withdrawn", name=application.name)

    def admit(self, application: Application) -> Receipt:
        """Record the character, and keep its seat for the application's key."""
        with self._ledger.transaction():
            self._check_waiting(application)
            lang = self._ledger.lang()
            receipt = self._ledger.record(self._interview(application, lang).command())
            self._register.take(View(self._ledger, players=True), application.name, application.key)
            self._save(application._replace(status="admitted"))
        return receipt

    def decline(self, application: Application) -> None:
        with self._ledger.transaction():
            self._check_waiting(application)
            self._save(application._replace(status="declined"))
