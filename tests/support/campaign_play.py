"""Random commands for gear, money, downtime and ships."""

from pathlib import Path

import ledger
from ledger.game.threads.model import Thread

RULES_FILE = (Path(ledger.__file__).parents[1] / "examples/house-rules.toml").as_posix()
FIGURES = "--thrusters 40 --battle 55 --systems 45 --hull 1 --fuel 9 --cores 2 --megadamage 1d5"
# Every command that event schema 2 added, in an order in which each can be taken. Every new name is N and
# a number here too.
TOUR = f"""
hire N901 pilot --motivation words
rules load "{RULES_FILE}"
pay all 40kcr
whisper Ana words
buy Ana revolver --count 2
give Bo revolver --from Ana
give Cy revolver --from Bo
sell Ana revolver --price 300
give Di stimpak --count 3
use Di stimpak --on Ed
drop Di stimpak
charge all 101 --split
debt add Ana 2kcr --to Bo
debt pay Ana 500
treat Bo nanogel --reason R
train Cy art
roll "Cargo hold" --who Ed
ship add N902 {FIGURES} --bankruptcy 30
ship add N903 {FIGURES} --hidden --as shape
label N903 blip
introduce N903
move all N902
pay N902 9mcr
counter set N904 9 --every 1d --secret
counter set N905 2
counter change N905 -1
counter remove N905
away Ed
back Ed
fight start --surprise --strict
equip Cy revolver
fire Cy --weapon revolver
fight end
hazard add Ed hunger
hazard remove Ed hunger
ship burn N902 1
ship refuel N902 1
ship travel N902 3w
ship jump N902
attack N903 N902 --damage 2 --ruled success --reason x
ship repair N902 --free
ship maintain N902
ship bankruptcy N902 --ruled success --reason x
ship reward N902 upgrade
pay N901 salary --from N902
dismiss N901
rename N901 N906
damage N906 9
loot Di N906
thread add N907 --about Ana
thread close N907
character dice N940 --roll
character dice N940 --discard
stash add N930
lend Cy 300 --from Bank
pay all 101 --split
give N930 stimpak --from Di --all
shop open
shop close
say aloud
dice players
""".strip().splitlines()
ITEMS = (
    "stimpak",
    "magazine",
    "revolver",
    "frag_grenade",
    "vaccsuit",
    "rations",
    "automed",
    "rebreather",
    "Key",
    "Harpoon",
    "Moonshine",
    "smart_link",
    "explosives",
)
HAZARDS = ("no_air", "toxic_air", "cold", "hunger", "exhaustion", "cryosleep", "Spores")
TREATMENTS = ("counselor", "medpod", "nanogel", "pseudoflesh --choice body", "defragmentation")


def campaign_line(rng, world, secrets):
    """One that the ledger may well refuse. Every new name is N and a number, as a creature's is."""
    pick = rng.choice

    def name_of(states, otherwise="Ana"):
        return '"' + pick([state["name"] for state in states] or [otherwise]) + '"'

    fresh = f"N{world.entry}"
    living = [sheet for sheet in world.sheets() if sheet["status"] not in ("dead", "retired")]
    who, anyone, other = (
        name_of(world.crew()),
        name_of([*living, *world.ships(), *world.stashes()]),
        name_of(world.parties()),
    )
    ship, foe, counter = name_of(world.ships()), name_of(world.ships()), name_of(world.counters())
    stocked = [(p, id) for p in world.parties() for id, stock in p.get("items", {}).items() if stock["count"]]
    armed = [(sheet, id) for sheet in world.sheets() for id in sheet["weapons"]]
    holder, held = pick([*stocked, *stocked, *armed] or [({"name": "Ana"}, "Key")])
    holder, held = name_of([holder]), f'"{held}"'
    rich = name_of([party for party in world.parties() if party.get("credits", 0) > 0])
    debtor = name_of([party for party in world.parties() if "debts" in party])
    hired = name_of([sheet for sheet in living if "contract" in sheet])
    fallen = name_of([sheet for sheet in world.sheets() if sheet["status"] != "active"])
    hazard, amount = pick(HAZARDS), pick(["50", "700", "2.5kcr", "2d10x100"])
    suffering = [(s, c["id"]) for s in living for c in s["conditions"].values() if "exposure" in c]
    sufferer, suffered = pick(suffering or [({"name": "Ana"}, hazard)])
    reason = pick(["", "", "--reason x"])
    free = pick(["--free", "--free", "--reason x", ""])
    helper = pick(["", f"--by {who} --skill firearms", "--adv"])
    hidden = pick(["", "", "--hidden", "--hidden --as blip"]) if secrets else ""
    secret = pick(["", "--secret"]) if secrets else ""
    motivation = pick(["", "--motivation words"]) if secrets else ""
    new_ship = f"ship add {fresh} {FIGURES} {hidden}"
    lines = [
        *[f"pay {pick([anyone, 'all'])} {amount}"] * 2,
        *[f"pay {pick([anyone, hired, 'all'])} {amount} --from {rich} {reason}"] * 2,
        f"charge {pick([rich, 'all'])} {pick(['50', '101 --split'])} {reason}",
        f"debt add {anyone} {amount} --to {pick(['Bank', 'Bo'])}",
        f"debt pay {debtor} {pick(['50', 'all'])} {free}",
        *[f"give {anyone} {pick(ITEMS)} --count {pick([1, 2])}"] * 2,
        *[f"give {anyone} {held} --from {holder}"] * 3,
        f"give {pick([anyone, 'all'])} {held} --from {holder} --count 2 {reason}",
        f"give {anyone} {held} --from {holder} --all",
        f"pay all {amount} --split {pick(['', f'--from {rich}'])}",
        f"pay {who} salary",
        f"lend {anyone} {amount} --from {pick(['Bank', rich])} {reason}",
        f"stash add {fresh}",
        f"shop {'close' if 'shop' in world.campaign.state else 'open'}",
        f'rules load "{RULES_FILE}"',
        f'roll "Cargo hold" {pick(["", f"--who {who}"])} {secret}',
        f"drop {holder} {held}",
        f"use {holder} {held} {pick(['', f'--on {who}'])}",
        f"buy {rich} {pick(ITEMS)} {reason}",
        f"sell {holder} {held} --price 30",
        f"loot {who} {fallen}",
        f"treat {who} {pick(TREATMENTS)} {free}",
        f"train {who} {pick(['art', 'command', 'none'])} {free}",
        f"shore-leave {pick([who, 'all'])} --port C --pay {reason}",
        f"hire {fresh} {pick(['pilot', 'roll'])} {motivation}",
        f"dismiss {hired} {pick(['', '--danger'])}",
        f"hazard add {who} {pick([hazard, hazard, 'radiation --level 2', 'corrosive_air --level 2'])}",
        *[f"hazard remove {name_of([sufferer])} {suffered}"] * 2,
        f"counter set {fresh} 5 --every {pick(['1r', '1h'])} {secret}",
        f"counter change {counter} {pick([-2, 3])}",
        f"counter remove {counter}",
        f"thread add {fresh} {pick(['', f'--about {anyone}'])} {secret}",
        f"thread close {name_of(world.all_of(Thread))}",
        f"npc add {fresh} --bio words {hidden}",
        f"npc add {name_of([sheet for sheet in living if 'person' in sheet])} 'C:40 Revolver I:30 W:2(9)'",
        f"wait {pick(['2h', '2mo', '3y'])}",
        f"dice {pick(['app', 'table', 'players'])}",
        f"rename {pick([ship, hired])} {fresh}",
        f"label {name_of([p for p in world.parties() if p['hidden']])} shape",
        f"introduce {name_of([p for p in world.parties() if p['hidden']])} {pick(['', '--as figure'])}",
        f'npc add {fresh} "C:40 Revolver I:30 W:1" --count 2 {hidden}',
        f"set {other} {pick(['credits 90', 'fuel 4', 'trinket dice'])} --reason x",
    ]
    if not world.ships():
        return pick([*lines, *[new_ship] * 10])
    return pick(
        [
            *lines,
            new_ship,
            f"move {pick([who, 'all'])} {ship}",
            f"check {ship} {pick(['thrusters', 'systems'])} {helper}",
            f"attack {ship} {foe} {helper}",
            f"damage {ship} {pick(['1', '1d5'])}",
            f"ship burn {ship} 1 {reason}",
            f"ship travel {ship} 3w",
            f"ship jump {ship} {reason} --to Port",
            f"ship refuel {ship} 2 {free}",
            f"ship repair {ship} {free}",
            f"ship maintain {ship} {helper}",
            f"ship bankruptcy {ship} --mod 30 {pick(['', '--choice pay'])}",
            f"ship reward {ship} {pick(['upgrade', 'repair', 'save'])}",
        ]
    )
