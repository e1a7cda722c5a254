"""`/sheet`, `/about` and `/recap`, as the player who asks may see them."""

from cli.discord.bot.answers import Answer, fenced, plain
from cli.discord.bot.table import Visit
from projections.memory import Memory
from projections.posting.start import latest_session
from projections.recap import Recap


def sheet(visit: Visit) -> Answer:
    with visit.ledger.reading():
        view = visit.view()
        who = visit.ask.text.strip() or visit.own(view)[1]["name"]
        return Answer(fenced(visit.table.console.sheet(visit.ledger, view, visit.lang, who)))


def about(visit: Visit) -> Answer:
    with visit.ledger.reading():
        memory = Memory(visit.view(), visit.lang)
        return Answer(plain(*memory.lines(memory.ask(visit.ask.text, ends=True))))


def recap(visit: Visit) -> Answer:
    """The recap of the latest game session, or of the whole campaign if it has no sessions."""
    with visit.ledger.reading():
        return Answer(Recap(visit.ledger, session=latest_session(visit.view()), lang=visit.lang).discord())
