"""Making a character: the questions of `cli.seats.interview` as menus, buttons and forms."""

from cli.discord.bot.answers import MOST_OPTIONS, Answer, Button, Menu, Option, plain
from cli.discord.bot.table import Visit
from cli.seats.applications import Application, Applications, Page
from ledger import Refused

# A message has five rows, and the buttons take one.
_MOST_MENUS = 4


def _key(visit: Visit, another: bool = False) -> str:
    """The application key of the user's current character. `another` moves on to a new key."""
    storage, user = visit.table.storage, visit.ask.user
    count = (storage.get("characters", str(user)) or 0) + another
    if another:
        storage.put("characters", str(user), count)
    return f"{visit.table.key_of(user)}:{count}"


def begin(visit: Visit) -> Answer:
    """Go on with the user's draft, or start one if their last character was admitted."""
    applications = Applications(visit.ledger)
    page = applications.page(_key(visit), visit.lang)
    with visit.ledger.reading():
        # Check the name too, because a draft stops counting as admitted once its player leaves the seat.
        exists = any(sheet["name"] == page["name"] for sheet in visit.view().world.sheets())
    if exists or page["status"] == "admitted":
        page = applications.page(_key(visit, another=True), visit.lang)
    return _shown(visit, page)


def answer(visit: Visit) -> Answer:
    applications, key = Applications(visit.ledger), _key(visit)
    # Drop the number at the end of a menu's id, which is only there to make the ids in a message unique.
    step = visit.ask.about.partition(":")[0]
    try:
        return _shown(visit, applications.answer(key, visit.lang, step, visit.ask.text))
    except Refused as refusal:
        return _shown(visit, applications.page(key, visit.lang), refusal.text(visit.lang))


def back(visit: Visit) -> Answer:
    applications, key = Applications(visit.ledger), _key(visit)
    page = applications.page(key, visit.lang)
    # The button names the step it was shown on, so a double click goes back only once.
    return _shown(visit, applications.back(key, visit.lang) if _place(page) == visit.ask.about else page)


def _place(page: Page) -> str:
    return f"{page['step']}:{page['status']}"


def _shown(visit: Visit, page: Page, complaint: str = "") -> Answer:
    facts = [f"{label}: {text}" for label, text in (*page["figures"], *page["facts"])]
    going_back = [Button(visit.say("back"), f"back:{_place(page)}")] * page["can_go_back"]
    if page["status"] == "admitted":
        return Answer(plain(visit.say("seated", name=page["name"])))
    if page["status"] == "waiting":
        return Answer(plain(*facts, visit.say("waits_for_warden")), going_back)
    dice = ", ".join(f"{throw['name']} {throw['expr']}" for throw in page["dice"])
    declined = visit.say("was_declined") if page["status"] == "declined" else ""
    id = f"step:{page['step']}"
    buttons = {
        "text": [Button(visit.say("type_answer"), f"form:{id}", True)],
        "dice": [Button(visit.say("roll"), id, True), Button(visit.say("my_dice"), f"form:{id}")],
        "review": [Button(visit.say("send"), id, True)],
        "choice": [],
    }[page["kind"]]
    if page["optional"] and page["kind"] in ("text", "choice"):
        buttons.append(Button(visit.say("skip"), id))
    options = [Option(option["name"], option["id"], option["about"]) for option in page["options"]]
    starts = range(0, len(options), MOST_OPTIONS)
    menus = [Menu(f"{id}:{start}", options[start : start + MOST_OPTIONS]) for start in starts[:_MOST_MENUS]]
    if len(starts) > _MOST_MENUS:
        buttons.append(Button(visit.say("type_answer"), f"form:{id}"))
    pages = plain(*facts, declined, complaint, page["prompt"], page["hint"], dice)
    return Answer(pages, buttons + going_back, menus)


# ---- the Warden


def review(visit: Visit) -> Answer:
    applications = Applications(visit.ledger)
    for application in applications.waiting():
        if visit.table.signed("review", application.key) == visit.ask.about:
            lines = (f"{label}: {text}" for label, text in applications.summary(application, visit.lang))
            choices = [
                (visit.say("admit"), [True, *application]),
                (visit.say("decline"), [False, *application]),
            ]
            return visit.offer("decide", plain(application.name, *lines), choices)
    raise Refused("cli.new.nobody_waits")


def decide(visit: Visit) -> Answer:
    _, (admits, *fields) = visit.taken_offer()
    applications, application = Applications(visit.ledger), Application(*fields)
    if admits:
        applications.admit(application)
    else:
        applications.decline(application)
    return Answer(plain(visit.say("admitted" if admits else "declined", name=application.name)))
