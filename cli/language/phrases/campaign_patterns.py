"""The patterns for gear, money, downtime, hazards, counters, ships and a campaign's own tables."""

import re

from cli.language.phrases.finishing import is_a, rolled, sheets_of
from cli.language.phrases.known_names import campaign_words, the_ship, words_for
from cli.language.phrases.matching import Fields, Pattern
from cli.language.phrases.vocabulary import key_of
from ledger import Refused
from ledger.engine import names
from ledger.engine.world import World
from ledger.game.core.rules import terms
from ledger.game.money.rules import parse_sum
from ledger.words import term

WHO = "who=name"
WHOM = "who=name@-,to,for"
# Those who act for the whole table, if the line names them.
COUNTED = "name=thing|spot|place|stock"
CREW = "_crew=everyone|they?"
COUNT = "count=number|times?"
ITEM = "item=item|the_item|held_item"
ANY_ITEM = "item=item|the_item|held_item|thing"
SUM = "money|number|grouped|dice"
PRICE = f"price={SUM}@for,at,with"
CREDITOR = "to=creditor|name|thing|spot|place"
SHIP = "who=ship@-,of,for,to,on"
LEVEL = "level=number|set_level@-,of,at?"
HELPER = "by=name@by,with?"
# These are swallowed or injected, so to take one is to use it.
_DOSES = ("stimpak", "automed", "radiation_pills")


def _kept(world: World, fields: Fields) -> Fields | None:
    return None if fields["item"] in _DOSES else fields


def _nobody_has(world: World, fields: Fields) -> Fields | None:
    """`takes the rifle` must not make a second one while somebody holds the first."""
    held = [id for sheet in world.sheets() for id in sheet["weapons"]]
    held += [
        id for party in world.parties() for id, stock in party.get("items", {}).items() if stock["count"]
    ]
    has = any(key_of(fields["item"]) in words_for(*terms.item_term(id)) | {key_of(id)} for id in held)
    return None if has else _kept(world, fields)


def _used(world: World, fields: Fields) -> Fields | None:
    if fields.get("_count", "1") != "1":
        return None
    if fields["item"] != "stimpak" or "on" in fields:
        return fields if fields["_verb"] == "any" or fields["item"] in (*_DOSES, "rations") else None
    return {**{field: text for field, text in fields.items() if field != "item"}, "do": "stimpak"}


def _priced(world: World, fields: Fields) -> Fields | None:
    """A price is for one, so with several the line must say `each`."""
    # `buys Ana's stimpak` is a sale between two sheets, which takes `give` and `pay`.
    if (owner := re.match(r"(.+?)['’]s? ", fields["item"])) and key_of(owner[1]) in campaign_words(world):
        return None
    pack = world.rules["items"].get(fields["item"], {}).get("pack", 1) if fields["do"] == "buy" else 1
    if pack > 1 and (count := int(fields.get("count", "1"))) > 1:
        # The line counts what is in the packs, and `buy` counts packs.
        if count % pack:
            raise Refused("play.in_packs", item=terms.item_term(fields["item"]), pack=pack)
        if "_each" in fields:
            return None
        fields = {**fields, "count": str(count // pack)}
    return None if "price" in fields and fields.get("count", "1") != "1" and "_each" not in fields else fields


def _under_contract(world: World, fields: Fields) -> Fields | None:
    return fields if all("contract" in sheet for sheet in sheets_of(world, fields["who"])) else None


def _owing_nothing(world: World, fields: Fields) -> Fields | None:
    """To pay back what was never recorded as a debt is only to pay."""
    return None if any(sheet.get("debts") for sheet in sheets_of(world, fields["from_"])) else fields


def _only_credits(world: World, fields: Fields) -> Fields | None:
    """A number of three digits is no face, no damage and no Stress."""
    return fields if len(fields["amount"].lstrip("0")) > 2 and fields["amount"] != "100" else None


def _called_by_job(world: World, fields: Fields) -> Fields:
    return {**fields, "name": term(world.campaign.state["lang"], "job", fields["job"]).title()}


def _aboard(world: World, fields: Fields) -> Fields:
    """`move` needs the ship's whole name."""
    return {**fields, "place": world.name_of(names.resolve(world, fields["place"])) or fields["place"]}


def _only_ship(world: World, fields: Fields) -> Fields | None:
    if not (ship := the_ship(world)):
        return None
    named = {**fields, "who": ship}
    return rolled(world, named) if "stat" in fields else named


def _to_a_system(world: World, fields: Fields) -> Fields | None:
    """`we jump to Prospero`, but not `to the ledge`, `to Deck 2` or `to the Raider`."""
    words = fields["note"].split()
    near = any(is_a(word, "place_word") or key_of(word) in campaign_words(world) for word in words)
    if near or not (words[0][0].isupper() or any(is_a(word, "system_word") for word in words)):
        return None
    return fields if "who" in fields else _only_ship(world, fields)


def _whole_table(world: World, fields: Fields) -> Fields:
    """`our credits` are the ship's too."""
    return {field: text for field, text in fields.items() if (field, text) != ("who", "all")}


def _shares(world: World, fields: Fields) -> Fields | None:
    """`pay` gives each the whole sum. A sum that is `split` may as well be a bill."""
    try:
        total = parse_sum(fields["amount"], world.campaign.state["lang"]).credits
    except Refused:
        return None
    each, left = divmod(total, len(names.resolve_group(world, fields["who"])))
    return {**fields, "amount": str(each)} if fields["_how"] == "sure" and each and not left else None


def _one_thing(world: World, fields: Fields) -> Fields | None:
    """`pays 120cr for ammo` does not say how much of it."""
    return None if fields["item"] in ("magazine", "rations") else fields


def _hull_left(world: World, fields: Fields) -> Fields | None:
    ships = [
        ship for ship in world.ships() if [ship["id"]] == list(names.resolve_group(world, fields["who"]))
    ]
    lost = fields["_lost"].lstrip("-")
    return (
        {**fields, "value": str(max(0, ships[0]["hull"] - int(lost)))} if ships and lost.isdigit() else None
    )


def _less(world: World, fields: Fields) -> Fields:
    return {**fields, "count": fields["count"].lstrip("+-")}


_GEAR = [
    Pattern("give", f"{WHO} > find > item=item|object ; {COUNT}"),
    Pattern("give", f"{WHO} > find > item=item|object > note=setting ; {COUNT}"),
    Pattern("give", f"{WHO} > take > item=item|object > note=setting ; {COUNT}", _kept),
    Pattern("give", f"{WHO} > take > item=item|object ; {COUNT}", _kept),
    Pattern("give", f"{WHO} > find|take > item=the_item|the_object ; {COUNT}", _nobody_has),
    Pattern("give", f"{WHO} > pick > item=the_item|the_object > back? > particle", _nobody_has),
    Pattern("give", f"{WHO} > find > {COUNT} item=thing|spot|place", unsure=True),
    Pattern("give", f"{WHO} > take|find|steal > from_=name@own,from {COUNT} {ITEM}"),
    Pattern("give", f"{WHO} > steal > from_=name@to {COUNT} {ITEM}"),
    Pattern("give", f"from_=name > give|lend|toss > who=name@-,to {COUNT} {ITEM}"),
    Pattern("give", f"give > {WHOM} {COUNT} {ANY_ITEM} from_=name@from,own?"),
    Pattern("give", f"give|send > {COUNT} {ANY_ITEM} who=name@own,of inventory@-,to,in"),
    Pattern("give", f"transfer > {COUNT} {ITEM} from_=name@from who=name@to"),
    Pattern("give", f"{COUNT} item=item > who=name@for"),
    Pattern("give", f"{WHO} count=plus item=item|held_item", _less),
    Pattern("drop", f"{WHO} count=minus item=item|held_item", _less),
    Pattern("drop", f"{WHO} > drop|lose > {COUNT} {ITEM} particle?"),
    Pattern("drop", f"{WHO} > drop|lose > {COUNT} {ITEM} > note=setting|pastime"),
    Pattern("drop", f"who=name@own,of,to break {ITEM}"),
    Pattern("drop", f"take > {COUNT} {ITEM} > who=name@from"),
    Pattern("drop", f"drop|remove > who=name@-,from,of,to {COUNT} {ITEM}"),
    Pattern("use", f"{WHO} > _verb=use > _count=number? > {ITEM} on=name@on,to,with?", _used),
    Pattern("use", f"{WHO} > _verb=use > on=name@-,to > item=item|the_item@with", _used),
    Pattern("use", f"{WHO} > _verb=use > item=item|the_item@with", _used),
    Pattern("use", f"_verb=use > {WHO} > {ITEM}", _used),
    Pattern("use", f"{WHO} > injects > on=name@-,to", item="stimpak"),
    Pattern("buy", f"{WHO} > buy > {COUNT} {ITEM} {PRICE}? _each=each?", _priced),
    Pattern("buy", f"{WHO} > buy > {COUNT} item=thing|spot|place {PRICE} _each=each?", _priced),
    Pattern("buy", f"{WHO} > find > {COUNT} {ITEM} price=money@for _each=each?", _priced),
    Pattern("buy", f"buy > {WHOM} {COUNT} {ANY_ITEM} {PRICE}? _each=each?", _priced),
    Pattern("buy", f"from_=name > buy > {WHOM} {COUNT} {ITEM} {PRICE}? _each=each?", _priced),
    Pattern("buy", f"{WHO} > pay|spend > price={SUM} > item=item|the_item@for,on", _one_thing),
    Pattern("sell", f"{WHO} > sell > {COUNT} {ITEM} {PRICE} _each=each?", _priced),
    Pattern("sell", f"{WHO} > sell > {COUNT} {ITEM} > price=money _each=each?", _priced),
    Pattern("buy", f"{WHO} > buy > {COUNT} {ITEM} > price=money _each=each?", _priced),
    Pattern("sell", f"sell > who=name@-,of {COUNT} {ITEM} {PRICE} _each=each?", _priced),
    Pattern("loot", f"{WHO} > loot > target=name@-,to,of corpse?"),
    Pattern("loot", f"{WHO} > take|find > belongings target=name@own,of,from corpse?"),
]

_MONEY = [
    Pattern("pay", f"pay > {WHOM} amount={SUM}|salary from_=name@from?"),
    Pattern("pay", f"pay > {WHOM}", _under_contract, amount="salary"),
    Pattern("pay", "pay > who=name@of amount=salary"),
    Pattern("pay", f"give > {WHOM} amount=money from_=name@from?"),
    Pattern("pay", f"{WHO} > gain|find|win > amount=money from_=name@from?"),
    Pattern("pay", f"{WHO} > find > amount=money > note=setting"),
    Pattern("pay", f"{WHO} > gain > amount=money > bonus@-,of,as,on from_=name@from?"),
    Pattern("pay", f"{WHO} > earn > amount={SUM} > bonus@-,of,as,on"),
    Pattern("pay", f"{WHOM} bonus amount=more_money"),
    Pattern("pay", f"give > who=name@-,to > bonus amount={SUM}@-,of"),
    Pattern("pay", f"{WHO} > gain > bonus > amount={SUM}@of"),
    Pattern("pay", "who=name@-,of,own gain|paid amount=salary", _under_contract),
    Pattern("pay", "give > who=name@-,to > amount=money > bonus@-,of,as"),
    Pattern("pay", f"pay > {WHOM} amount={SUM}|salary > from_=name@from > purse"),
    Pattern("pay", f"pay > {WHOM} amount={SUM}|salary > purse@from,with > from_=name@of"),
    Pattern("pay", f"{WHO} > earn > amount={SUM}|salary"),
    Pattern("pay", f"they_earn > amount={SUM} > each", who="all"),
    Pattern("pay", f"{WHO} amount=more_money"),
    Pattern("pay", f"employer > pay > {WHOM} amount={SUM}"),
    Pattern("pay", f"employer > pay? > amount={SUM} each", who="all"),
    Pattern("pay", f"pay|give > amount={SUM} > who=name@own,of,to purse@-,on,to"),
    Pattern("pay", f"from_=name > pay|give > amount={SUM} > who=name@own,of,to purse@-,on,to"),
    Pattern("pay", "who=name@to,for amount=money"),
    Pattern("pay", f"from_=name > repay > who=name@-,to amount={SUM}", _owing_nothing),
    Pattern("pay", f"from_=name > pay|lend > who=name@-,to amount={SUM}|salary back?"),
    Pattern("pay", "from_=name > give|toss > who=name@-,to amount=money"),
    Pattern("pay", "from_=name > give|toss > who=name@-,to amount=number|grouped", _only_credits),
    Pattern("pay", f"transfer > amount={SUM} from_=name@from who=name@to"),
    Pattern("charge", f"{WHO} > pay|spend > amount={SUM} note=thing|spot|place@for,on,of,at?"),
    Pattern("pay", "_how=share > amount=money|number > who=name@among,to", _shares),
    Pattern("charge", "share > amount=money|number > who=name@among", unsure=True, split=""),
    Pattern("charge", f"{WHO} > lose|spend > amount=money activity?"),
    Pattern("charge", f"{WHO} > lose|spend > amount=number > activity"),
    Pattern("charge", f"{WHO} > bribe > _whom=thing|spot@-,to amount=money@-,with,for"),
    Pattern("pay", f"{WHO} > gain|win > amount=money|number activity"),
    Pattern("charge", f"{WHO} amount=less_money"),
    # With no preposition, `pagan todos` is what they pay, so this makes a second reading.
    Pattern("charge", f"they_pay > {WHO} amount={SUM}"),
    Pattern("charge", f"they_pay > amount={SUM}", who="all", unsure=True),
    Pattern("charge", f"who=name@-,to > docked > amount={SUM}"),
    Pattern("charge", f"do_charge > who=name@-,to amount={SUM} note=thing|spot|place@for?"),
    Pattern("charge", "fine > who=name@-,to amount=money|number@-,of note=thing|spot|place@for?"),
    Pattern("charge", "note=expense amount=money|number@-,of who=name@-,to,for,own"),
    Pattern("charge", f"{WHO} > chip_in > amount=money note=thing|spot|place@for,on?"),
    Pattern("charge", "bill > who=name@to amount=money|number@-,with note=thing|spot|place@for?"),
    Pattern("pay", f"{WHO} > gain|earn|win > amount=money > employer@from"),
    Pattern("charge", "remove > who=name@from,to amount=money"),
    Pattern("charge", "take > who=name@from amount=money"),
    Pattern("debt add", f"{WHO} > owe > amount={SUM} {CREDITOR}@-,to"),
    Pattern("debt add", f"{WHO} > have|gain? > debt amount={SUM}@-,of > {CREDITOR}@to,with"),
    # A loan is credits and a debt, which are two entries.
    Pattern("debt add", f"{WHO} > borrow > amount={SUM}@-,of > {CREDITOR}@from,to,with", unsure=True),
    Pattern("debt add", f"{WHO} > be|go? > amount={SUM}@-,for in_debt > {CREDITOR}@to,with"),
    Pattern("debt add", f"do_debt_add > {WHOM} amount={SUM} {CREDITOR}@to,with"),
    Pattern("debt add", f"give > {WHOM} debt amount={SUM}@-,of > {CREDITOR}@to,with"),
    Pattern("debt pay", f"{WHO} > pay|repay > amount={SUM} to=creditor@-,to particle?"),
    Pattern("debt pay", f"{WHO} > repay > amount={SUM} to=creditor@with?"),
    Pattern("debt pay", f"{WHO} > chip_in|put_on|spend > amount={SUM} > debt@to,for,on"),
    Pattern("debt pay", f"{WHO} > pay|repay > amount={SUM}@-,of debt@-,of,to,on,from to=creditor@-,to,with?"),
    Pattern("debt pay", f"{WHO} > pay|repay > whole? debt to=creditor@-,to,with? particle?", amount="all"),
    Pattern("debt pay", f"{WHO} > repay > to=creditor@-,to", amount="all"),
    Pattern("accounts", f"ask > have? {WHO} owe", _whole_table),
    Pattern("accounts", "show|ask? accounts who=name@-,of,for? be|have? have?", _whole_table),
]

_DOWNTIME = [
    Pattern(
        "treat",
        f"{WHO} > gain|buy|use|go|enter|undergo? > treatment=treatment@-,to,on choice=field@for,on,to?",
    ),
    Pattern("treat", f"do_treat|give|send > {WHOM} treatment=treatment@-,with,on,to choice=field@for,on?"),
    Pattern("treat", "treatment=treatment > who=name@for"),
    Pattern("train", f"{WHO} > train > skill=skill@-,on"),
    Pattern("train", "train > who=name@-,to skill=skill@-,on"),
    Pattern("hire", f"{CREW} > hire > name=title@-,to > job=job@-,as,of salary={SUM}@for,at?"),
    Pattern("hire", f"{CREW} > hire > job=job@-,to > name=title@-,called salary={SUM}@for,at?"),
    Pattern("hire", f"{CREW} > hire > job=job@-,to", _called_by_job, unsure=True),
    Pattern("dismiss", "they|everyone? > dismiss > who=name@-,to"),
    Pattern("dismiss", "they|everyone? > let > who=name@-,to > off"),
    Pattern("hazard add", f"{WHO} > gain|suffer|enter|exposed? > hazard=hazard@-,to,on ; {LEVEL}"),
    Pattern(
        "hazard add",
        f"{WHO} > be|go > hazard=hazard@to,on ; {LEVEL}",
    ),
    Pattern("hazard add", f"give|do_hazard_add? who=name@to,for,on hazard=hazard {LEVEL}"),
    Pattern("hazard remove", f"{WHO} > exit > hazard=hazard@-,from"),
    Pattern("hazard remove", "remove|end who=name@-,from,to,for,of hazard=hazard@-,of"),
    Pattern(
        "counter set",
        f"mark|next|give|start? counter_word > {COUNTED}@-,of,called > value=number@-,to,at,on",
    ),
    Pattern("counter set", f"mark|next|give|start > {COUNTED} > counter_word > value=number@-,to,at,on"),
    Pattern("counter set", "mark? > name=counter > be|become? > value=number@to,at,on"),
    Pattern("counter set", "mark > name=counter > value=number"),
    Pattern("counter set", "name=counter > be > value=number"),
    Pattern("counter set", "name=counter be? fall|rise > value=number@to"),
    Pattern("counter change", "counter_word? name=counter@-,of,to amount=plus|minus"),
    Pattern("counter change", "name=counter@-,of,to > amount=number > more_word"),
    Pattern("counter change", "name=counter@-,of,to > _n=number > less", amount="-{_n}"),
    Pattern("counter change", "name=counter@-,of,to rise|give amount=number@-,by,on"),
    Pattern("counter change", "name=counter@-,of,from,to fall|lose|remove _n=number@-,by,on", amount="-{_n}"),
    Pattern(
        "counter change",
        f"{CREW} > burn|spend|lose > _n=number > name=counter@-,of",
        amount="-{_n}",
    ),
    Pattern("counter set", "remains > value=number > name=counter@-,of"),
    Pattern("counter set", "value=number > name=counter@-,of > remains"),
    Pattern("counter set", "name=counter > value=number"),
    Pattern("counter set", "mark? > name=stock > be|become? > value=number@to,at,on"),
    Pattern("counter set", "remains > value=number > name=stock@-,of"),
    Pattern("counter set", "value=number > name=stock@-,of > remains"),
    Pattern("counter remove", "remove counter_word? name=counter@-,of"),
    Pattern("counter remove", "end counter_word name=counter@-,of"),
]

_SHIPS = [
    Pattern("ship add", "give|next|start ship_word > name=title"),
    Pattern("check", f"{SHIP} stat=ship_stat@-,of,on,for make|roll? test? {HELPER}", rolled),
    Pattern("check", "by=name > roll|make? > stat=ship_stat@-,of test? who=ship@for,of,on", rolled),
    Pattern("check", "by=name > pilot > who=ship@-,to > roll|make? stat=ship_stat@-,of,with test?", rolled),
    Pattern("check", "by=name > roll|make? > stat=ship_stat@-,of test?", _only_ship),
    Pattern("check", f"roll|make? > stat=ship_stat@-,of test? {HELPER} > note=purpose?", _only_ship),
    Pattern("ship bankruptcy", f"{SHIP} bankruptcy make|roll? test? {HELPER}"),
    Pattern("ship maintain", f"{SHIP} maintain make|roll? test? {HELPER}"),
    Pattern("damage", "who=ship > gain|suffer? > amount=number|dice@-,for megadamage"),
    Pattern(
        "damage",
        "_doer=ship? > give|deal|hit? > who=ship@-,to,on,for amount=number|dice@-,for,with megadamage",
    ),
    *(
        Pattern("set", slots, _hull_left, field="hull", reason="")
        for slots in (
            "who=ship > lose > _lost=number hull_word",
            "who=ship > suffer > _lost=number hull_word@-,of,to,on damage",
            f"{SHIP} hull_word _lost=minus",
        )
    ),
    Pattern("ship burn", f"{SHIP} fuel count=minus", _less),
    Pattern("ship burn", "who=ship@-,of,from burn|lose|spend|fall count=number@-,by fuel"),
    Pattern("ship burn", "who=ship > burn > count=number"),
    Pattern("ship refuel", f"{SHIP} fuel count=plus", _less, free=""),
    Pattern("ship refuel", f"{SHIP} give|gain|find count=number fuel", free=""),
    # What is put in may be found or bought, so this makes a second reading.
    Pattern("ship refuel", f"{SHIP} put_on count=number fuel"),
    Pattern("ship refuel", f"{SHIP} refuel count=number@-,with,by fuel?"),
    Pattern("ship refuel", f"{SHIP} refuel", unsure=True, count="1"),
    Pattern("ship refuel", f"{SHIP} buy count=number fuel"),
    Pattern("ship refuel", f"{SHIP} buy count=number cores=cores"),
    Pattern("ship refuel", f"{CREW} > buy|refuel > count=number > fuel", _only_ship),
    Pattern("ship refuel", f"{CREW} > refuel > count=number", _only_ship),
    Pattern("ship travel", "who=ship > travel > duration=duration@-,for"),
    Pattern("ship travel", f"{CREW} > journey duration=duration@-,for,of", _only_ship),
    Pattern("ship travel", "who=ship@-,on,with,of journey duration=duration@-,for,of"),
    Pattern("ship jump", f"{CREW} > jump > who=ship@with"),
    Pattern("ship burn", "who=ship > burn|spend > count=number > fuel > note=purpose|pastime"),
    Pattern("set", "hull_word > be|fall|rise? > value=number@to,at,on", _only_ship, field="hull", reason=""),
    Pattern("ship jump", "who=ship@-,of,for make? jump"),
    Pattern("ship jump", f"{CREW} > make? > jump", _only_ship),
    Pattern("ship jump", f"{SHIP} > make? > jump > note=title@to", _to_a_system),
    Pattern("ship jump", f"{CREW} > make? > jump > note=title@to", _to_a_system),
    Pattern("ship burn", f"{CREW} > burn|spend|lose > count=number > fuel", _only_ship),
    Pattern("ship burn", "fuel count=minus", lambda world, fields: _only_ship(world, _less(world, fields))),
    Pattern("sheet", "show|ask? fuel|hull_word remains|have?", _only_ship),
    Pattern("ship repair", "they|everyone? > repair who=ship@-,to"),
    # It does not say how much, and repairs are paid for.
    Pattern("ship repair", "_doer=name? > repair > hull_word|ship_word", _only_ship, unsure=True),
    Pattern("ship repair", f"repair {SHIP} hull=number hull_word"),
    Pattern("ship repair", f"repair {SHIP} megadamage=number megadamage"),
    Pattern("move", f"{WHO} > go|be|enter > place=ship@to,on", _aboard),
    Pattern("move", f"{WHO} > enter > place=ship", _aboard),
    Pattern("move", f"{WHO} > back? > place=ship@to,on", _aboard),
    Pattern("move", "who=name_is > place=ship@on", _aboard),
]

_OWN_TABLES = [
    Pattern("roll", "roll > expr=thing|spot|place@-,on table"),
    Pattern("roll", "roll > table@-,on > expr=thing|spot|place@-,of"),
    Pattern("roll", f"{WHO}? > roll > expr=own_table@-,on > table?"),
    Pattern("roll", f"{WHO}? > roll > table@-,on > expr=own_table@-,of"),
    Pattern("roll", "roll > expr=own_table@-,on > table? > who=name@for"),
]

CAMPAIGN_PATTERNS = [*_GEAR, *_MONEY, *_DOWNTIME, *_SHIPS, *_OWN_TABLES]
