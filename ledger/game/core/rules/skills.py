"""Skills, classes, and what makes a new character legal."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Literal, NotRequired, TypedDict, get_args

from ledger.errors import Refused
from ledger.game.core.rules.terms import SAVES, STATS, StatOrSave, Tier
from ledger.messages import Message
from ledger.words import Term

TIERS: tuple[Tier, ...] = get_args(Tier)

_TRAINED = (
    "archaeology art athletics botany chemistry computers geology industrial_equipment jury_rigging "
    "linguistics mathematics military_training rimwise theology zero_g zoology"
)
_EXPERT = {
    "asteroid_mining": "geology industrial_equipment",
    "ecology": "botany geology",
    "explosives": "chemistry jury_rigging military_training",
    "field_medicine": "botany zoology",
    "firearms": "military_training rimwise",
    "hacking": "computers",
    "hand_to_hand_combat": "athletics military_training rimwise",
    "mechanical_repair": "industrial_equipment jury_rigging",
    "mysticism": "archaeology art theology",
    "pathology": "botany zoology",
    "pharmacology": "chemistry",
    "physics": "mathematics",
    "piloting": "zero_g",
    "psychology": "botany linguistics zoology",
    "wilderness_survival": "botany military_training",
}
_MASTER = {
    "artificial_intelligence": "hacking",
    "command": "firearms piloting",
    "cybernetics": "mechanical_repair",
    "engineering": "mechanical_repair",
    "exobiology": "pathology",
    "hyperspace": "mysticism physics piloting",
    "planetology": "asteroid_mining ecology",
    "robotics": "mechanical_repair",
    "sophontology": "psychology",
    "surgery": "field_medicine pathology",
    "xenoesotericism": "mysticism",
}
SKILLS: dict[str, Tier] = {
    **dict.fromkeys(_TRAINED.split(), "trained"),
    **dict.fromkeys(_EXPERT, "expert"),
    **dict.fromkeys(_MASTER, "master"),
}
# A skill needs any one of its prerequisites.
PREREQUISITES = {skill: needs.split() for skill, needs in {**_EXPERT, **_MASTER}.items()}


class CharacterClass(TypedDict):
    modifiers: dict[StatOrSave, int]
    # The modifier to a Stat of the player's choice.
    one_stat: NotRequired[int]
    max_wounds: int
    skills: list[str]
    # The legal sets of chosen skills, as counts of Trained, Expert and Master.
    picks: list[list[int]]


CLASSES: dict[str, CharacterClass] = {
    "marine": {
        "modifiers": {"combat": 10, "body": 10, "fear": 20},
        "max_wounds": 3,
        "skills": ["military_training", "athletics"],
        "picks": [[0, 1, 0], [2, 0, 0]],
    },
    "android": {
        "modifiers": {"intellect": 20, "fear": 60},
        "one_stat": -10,
        "max_wounds": 3,
        "skills": ["linguistics", "computers", "mathematics"],
        "picks": [[0, 1, 0], [2, 0, 0]],
    },
    "scientist": {
        "modifiers": {"intellect": 10, "sanity": 30},
        "one_stat": 5,
        "max_wounds": 2,
        "skills": [],
        "picks": [[2, 1, 1]],
    },
    "teamster": {
        "modifiers": {**dict.fromkeys(STATS, 5), **dict.fromkeys(SAVES, 10)},
        "max_wounds": 2,
        "skills": ["industrial_equipment", "zero_g"],
        "picks": [[1, 1, 0]],
    },
}
# In the order that they are rolled.
NEW_CHARACTER: dict[StatOrSave | Literal["max_health"], str] = {
    **dict.fromkeys(STATS, "2d10+25"),
    **dict.fromkeys(SAVES, "2d10+10"),
    "max_health": "1d10+10",
}
LOYALTY = "2d10+10"
START_STRESS = 2
MAX_WOUNDS = 2


def max_wounds_of(classes: Mapping[str, CharacterClass], class_: str | None, fragile: bool) -> int:
    """`fragile` is the house rule `fragility`."""
    if fragile:
        return 5 if class_ == "android" else 1
    return classes[class_]["max_wounds"] if class_ and class_ in classes else MAX_WOUNDS


def lacks_prerequisite(skill: str, skills: Collection[str]) -> bool:
    return skill in PREREQUISITES and not any(need in skills for need in PREREQUISITES[skill])


def skill_rule(class_: str, rules: CharacterClass) -> Message:
    """Which skills a class chooses, as a sentence."""
    if class_ in CLASSES and rules["picks"] == CLASSES[class_]["picks"]:
        return Message(f"skills_of_{class_}")
    first, *others = (
        Message("skill_counts", trained=trained, expert=expert, master=master)
        for trained, expert, master in rules["picks"]
    )
    for other in others:
        first = Message("skill_counts_or", one=first, other=other)
    return Message("skills_of_own_class", class_=Term("class", class_), counts=first)


def starting_skills(class_: str, rules: CharacterClass, chosen: Collection[str]) -> dict[str, Tier]:
    """The class's own skills and the chosen ones, if the choice is legal."""
    granted = rules["skills"]
    counts = Counter(SKILLS[skill] for skill in set(chosen) - set(granted))
    if [counts[tier] for tier in TIERS] not in rules["picks"]:
        raise Refused("choose_skills", rule=skill_rule(class_, rules))
    skills = {skill: SKILLS[skill] for skill in (*granted, *chosen)}
    for skill in skills:
        if skill not in granted and lacks_prerequisite(skill, skills):
            needs = [Term("skill", need) for need in PREREQUISITES[skill]]
            raise Refused("needs_prerequisite", skill=Term("skill", skill), needs=needs)
    return skills
