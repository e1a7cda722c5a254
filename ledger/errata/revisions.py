"""The errata: every change to a rule, one row each.

An entry is always decided under the revision that it was recorded with. So the code of a changed rule asks
`decision.applies(NAME)`, and keeps the old behaviour for when the answer is no. The catalogue says what
changed, as `audit.erratum.NAME`.
"""

# The rules revision that introduced each erratum, by name.
ERRATA = {
    # A reason is as secret as the command that gives it.
    "secret_reasons": 2,
    # An amendment keeps the secrecy of what it replaces.
    "secret_amendments": 2,
    # Whether a correction is withheld never depends on a secret, and reveals open it.
    "secret_corrections": 2,
    # Each member of a group must have the skill that is chosen for them, however it is spelt.
    "group_choice": 2,
    # A stat line's abilities are kept, and only damage is read as an attack.
    "stat_lines": 2,
    # In a stat line, `INST:65` and `3(20) Wounds` are figures, not abilities.
    "stat_line_labels": 3,
    # Rounds are counted from 1 in each fight.
    "fight_rounds": 2,
    # More words are terms, and no longer names of the table's own.
    "later_terms": 2,
    # The combat shotgun deals its lesser damage at Extreme range too.
    "shotgun_range": 2,
    # An owed attack keeps the damage that it was called with.
    "called_attack": 2,
    # In a group's rest or shore leave, each member's own result comes before its effects on the others.
    "group_order": 2,
    # A flamethrower, a stun baton and the like call for their Saves.
    "weapon_effects": 2,
    # The Warden is reminded of a grenade's blast and of a laser cutter's pause.
    "weapon_reminders": 2,
    # A second stimpak within a day risks an overdose.
    "overdose": 2,
    # A sheet keeps its recent doses and healing, its undamaged Stats and Saves, and its High Score.
    "longer_sheets": 2,
    # Dice that were played stay with their entry through every correction.
    "kept_dice": 3,
    # An owed Fear Save keeps the androids who were Close when it was called.
    "called_marks": 3,
    # "Bank" and "the bank" are one creditor, and one word of a crewmate's name means that crewmate.
    "one_creditor": 3,
    # A debt to a crewmate does not raise Minimum Stress.
    "crewmate_debts": 3,
    # A ship of a higher class attacks with [+], and one that is two classes higher cannot be attacked.
    "ship_classes": 3,
    # A character who helps with a ship's roll must be aboard.
    "helper_aboard": 3,
    # Where players roll their own dice, a helper rolls for a ship that has nobody aboard.
    "helpers_dice": 3,
    # No Fuel, item or credits are spent on what can have no effect.
    "wasted_spending": 3,
    # Rounds also end training and a ship's timed Conditions.
    "timely_endings": 3,
    # A typed item is read as `import` reads it.
    "item_details": 3,
    # `set` needs no reason for a name, a player, a place or a sheet's texts.
    "routine_changes": 3,
    # `reload` and a magazine need no weapon's name if only one of those carried has shots.
    "only_gun": 3,
    # A salary falls due only for characters who have been paid one before.
    "salaried": 3,
    # The Warden's words are sealed apart from the mechanics, so that a correction can withdraw them.
    "sealed_words": 3,
    # An amendment of a secret may put a sealed command in its place.
    "sealed_commands": 3,
    # An attack starts a fight.
    "attack_starts_fight": 3,
    # A hidden thing's label is not published until the players meet it.
    "backstage": 3,
    # A secret counter that time moves no longer hides the command that passed the time.
    "open_time": 3,
}
# These errata only record more, so an audit does not list the older entries that lack them.
ADDITIONS = frozenset(
    (
        "fight_rounds",
        "later_terms",
        "longer_sheets",
        "weapon_reminders",
        "sealed_commands",
        "salaried",
        "called_marks",
        "sealed_words",
        "attack_starts_fight",
        "backstage",
        "open_time",
    )
)


def latest_revision() -> int:
    return max(ERRATA.values(), default=1)


def is_newer(revision: int) -> bool:
    """Whether a revision comes from a later release. Called for every entry, so it avoids `max`."""
    return revision > 1 and revision not in ERRATA.values()
