"""Every recording command, as one typed value. Each is declared above the function that decides it.

The command line, scripts, the prompt and the Python API all build these. Field names are the flags of
docs/commands.md; names and terms are given as a person would type them, in either language.
"""

from ledger.engine.command import Command
from ledger.game.campaign.decide import EndSession, ResetRules, SetDice, SetRule, StartSession
from ledger.game.characters.creation import AddCharacter, RollCharacter
from ledger.game.characters.creatures import AddNpc
from ledger.game.characters.edits import AddSkill, Move, RemoveSkill, Rename, Set
from ledger.game.characters.newcomers import RollAhead
from ledger.game.characters.training import Train
from ledger.game.combat.absence import Away, Back
from ledger.game.combat.attacks import Attack, Fire
from ledger.game.combat.fights import EndFight, StartFight
from ledger.game.combat.rounds import Round
from ledger.game.conditions.decide import AddCondition, AddHazard, RemoveCondition, RemoveHazard
from ledger.game.core.checks import Check, Save
from ledger.game.core.free_rolls import Roll
from ledger.game.core.harm import Damage, Vitals, Wound
from ledger.game.core.panic import Panic, Stress
from ledger.game.core.settling import Settle, Waive
from ledger.game.corrections.decide import Amend, Undo, Void
from ledger.game.counters.decide import ChangeCounter, RemoveCounter, SetCounter
from ledger.game.downtime.calendar import Wait
from ledger.game.downtime.hiring import Dismiss, Hire
from ledger.game.downtime.recovery import Heal, Recover, Rest, Stabilize
from ledger.game.downtime.shore_leave import ShoreLeave
from ledger.game.downtime.treatments import Treat
from ledger.game.gear.equipment import Equip, Reload
from ledger.game.gear.stores import AddStash, CloseShop, OpenShop
from ledger.game.gear.trade import Buy, Drop, Give, Loot, Sell
from ledger.game.gear.using import Stimpak, Use
from ledger.game.money.debts import AddDebt, Lend, PayDebt
from ledger.game.money.payments import Charge, Pay
from ledger.game.secrets.backstage import Introduce, Label
from ledger.game.secrets.revealing import Reveal
from ledger.game.secrets.sealing import Whisper
from ledger.game.ships.checks import Bankruptcy, Maintain
from ledger.game.ships.edits import AddShip
from ledger.game.ships.upkeep import BurnFuel, Jump, Refuel, RepairShip, RewardShip, Travel
from ledger.game.story.notes import Note, Say
from ledger.game.threads.decide import AddThread, CloseThread

__all__ = [
    "AddCharacter",
    "AddCondition",
    "AddDebt",
    "AddHazard",
    "AddNpc",
    "AddShip",
    "AddSkill",
    "AddStash",
    "AddThread",
    "Amend",
    "Attack",
    "Away",
    "Back",
    "Bankruptcy",
    "BurnFuel",
    "Buy",
    "ChangeCounter",
    "Charge",
    "Check",
    "CloseShop",
    "CloseThread",
    "Command",
    "Damage",
    "Dismiss",
    "Drop",
    "EndFight",
    "EndSession",
    "Equip",
    "Fire",
    "Give",
    "Heal",
    "Hire",
    "Introduce",
    "Jump",
    "Label",
    "Lend",
    "Loot",
    "Maintain",
    "Move",
    "Note",
    "OpenShop",
    "Panic",
    "Pay",
    "PayDebt",
    "Recover",
    "Refuel",
    "Reload",
    "RemoveCondition",
    "RemoveCounter",
    "RemoveHazard",
    "RemoveSkill",
    "Rename",
    "RepairShip",
    "ResetRules",
    "Rest",
    "Reveal",
    "RewardShip",
    "Roll",
    "RollAhead",
    "RollCharacter",
    "Round",
    "Save",
    "Say",
    "Sell",
    "Set",
    "SetCounter",
    "SetDice",
    "SetRule",
    "Settle",
    "ShoreLeave",
    "Stabilize",
    "StartFight",
    "StartSession",
    "Stimpak",
    "Stress",
    "Train",
    "Travel",
    "Treat",
    "Undo",
    "Use",
    "Vitals",
    "Void",
    "Wait",
    "Waive",
    "Whisper",
    "Wound",
]
