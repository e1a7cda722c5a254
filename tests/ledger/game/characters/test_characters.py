"""New characters, the skill tree, and Spanish terms."""

import pytest

from ledger.game.core.rules import terms
from ledger.game.core.rules.skills import PREREQUISITES, SKILLS
from ledger.words import comparable, term
from tests.ledger.game.sheets import explained, look, rolled

# Stats of 28, 32, 36 and 40, Saves of 29, 12 and 14, and Health 17, before the class.
DICE = "-d 1,2,3,4,5,6,7,8,9,0,1,1,2,2,7"
FIELDS = ("strength", "speed", "intellect", "combat", "sanity", "fear", "body", "max_wounds")


def skills(*names):
    return " ".join(f"--skill {name}" for name in names)


@pytest.mark.parametrize(
    ("choices", "numbers", "known"),
    [
        (
            f"marine {skills('firearms')}",
            (28, 32, 36, 50, 29, 32, 24, 3),
            "military_training athletics firearms",
        ),
        (
            f"android --stat speed {skills('art', 'botany')}",
            (28, 22, 56, 40, 29, 72, 14, 3),
            "linguistics computers mathematics art botany",
        ),
        (
            f"scientist --stat intellect {skills('surgery', 'pathology', 'zoology', 'art')}",
            (28, 32, 51, 40, 59, 12, 14, 2),
            "surgery pathology zoology art",
        ),
        (
            f"teamster {skills('art', 'piloting')}",
            (33, 37, 41, 45, 39, 22, 24, 2),
            "industrial_equipment zero_g art piloting",
        ),
    ],
)
def test_rolling_up_each_class(table, choices, numbers, known):
    rolls = table.events(f"character roll Ana --class {choices} {DICE}", "dice.rolled")
    assert [face for roll in rolls for face in roll["dice"]] == [*range(1, 11), 1, 1, 2, 2, 7]
    assert look(table, "ana", *FIELDS) == numbers
    assert look(table, "ana", "health", "max_health", "stress", "min_stress") == (17, 17, 2, 2)
    assert set(table.sheet("ana")["skills"]) == set(known.split())
    assert "for the class" in table.do(f"character roll Bo --class {choices} --roll")
    assert table.findings() == []


@pytest.mark.parametrize(
    ("choices", "remedy"),
    [
        (f"marine {DICE}", "one Expert skill or two Trained"),
        (f"marine {skills('art', 'firearms')} {DICE}", "one Expert skill or two Trained"),
        (f"marine {skills('art', 'athletics')} {DICE}", "one Expert skill or two Trained"),
        (f"marine {skills('hacking')} {DICE}", "Computers"),
        (f"marine --stat speed {skills('firearms')} {DICE}", "Leave out --stat"),
        (f"android {skills('hacking')} {DICE}", "--stat"),
        (f"scientist --stat speed {skills('surgery', 'hacking', 'computers', 'art')} {DICE}", "Pathology"),
        (f"teamster {skills('art', 'botany')} {DICE}", "one Trained skill and one Expert"),
        (f"marine {skills('firearms')} -d 1,2", "15 d10 faces"),
    ],
)
def test_an_illegal_character_is_refused(table, choices, remedy):
    assert remedy in table.refuse(f"character roll Ana --class {choices}")


def test_a_copied_sheet_takes_no_modifier_and_only_a_warning(table):
    numbers = " ".join(f"--{field} 30" for field in (*FIELDS[:-1], "health"))
    assert "Computers" in table.do(f"character add Ana --class marine --skill hacking {numbers}")
    assert look(table, "ana", *FIELDS, "ap", "dr") == (*[30] * 7, 3, 0, 0)
    assert table.sheet("ana")["skills"] == {"hacking": "expert"}


def test_the_dead_keep_their_history_and_their_player_comes_back_mid_fight(crew):
    crew.do("move all Hold", "condition add bo suspicious", "wound ana --type gore -d 9")
    assert "Suspicious" in crew.do(f"character roll Cy --class marine --skill firearms --player Kim {DICE}")
    assert [roll["character"] for roll in crew.events("save all fear -d 1,2", "save.rolled")] == ["Bo", "Cy"]
    assert crew.sheet("cy")["place"] == "Hold"
    assert "gore 9" in crew.do("log ana")
    assert explained(crew)


TRAINED = (
    "Archaeology:Arqueología Art:Arte Athletics:Atletismo Botany:Botánica Chemistry:Química "
    "Computers:Computadoras:Informática Geology:Geología Industrial_Equipment:Equipo_industrial "
    "Jury-Rigging:Reparación Linguistics:Lingüística Mathematics:Matemáticas "
    "Military_Training:Entrenamiento_militar Rimwise:Borde_Exterior Theology:Teología Zero-G:Gravedad_cero "
    "Zoology:Zoología"
)
EXPERT = {
    "Asteroid_Mining:Minería_espacial": "geology industrial_equipment",
    "Ecology:Ecología": "botany geology",
    "Explosives:Explosivos": "chemistry jury_rigging military_training",
    "Field_Medicine:Medicina_de_campo": "botany zoology",
    "Firearms:Armas_de_fuego": "military_training rimwise",
    "Hacking:Hackeo": "computers",
    "Hand-to-Hand_Combat:Combate_cuerpo_a_cuerpo": "athletics military_training rimwise",
    "Mechanical_Repair:Mecánica": "industrial_equipment jury_rigging",
    "Mysticism:Misticismo": "archaeology art theology",
    "Pathology:Patología": "botany zoology",
    "Pharmacology:Farmacología": "chemistry",
    "Physics:Física": "mathematics",
    "Piloting:Pilotar": "zero_g",
    "Psychology:Psicología": "botany linguistics zoology",
    "Wilderness_Survival:Supervivencia": "botany military_training",
}
MASTER = {
    "Artificial_Intelligence:Inteligencia_artificial": "hacking",
    "Command:Mando": "firearms piloting",
    "Cybernetics:Cibernética": "mechanical_repair",
    "Engineering:Ingeniería": "mechanical_repair",
    "Exobiology:Exobiología": "pathology",
    "Hyperspace:Hiperespacio": "mysticism physics piloting",
    "Planetology:Planetología": "asteroid_mining ecology",
    "Robotics:Robótica": "mechanical_repair",
    "Sophontology:Sofontología": "psychology",
    "Surgery:Cirugía": "field_medicine pathology",
    "Xenoesotericism:Xenoesoterismo": "mysticism",
}
TERMS = {
    "field": "Strength:Fuerza Speed:Velocidad Intellect:Intelecto:Inteligencia Combat:Combate Sanity:Cordura "
    "Fear:Miedo Body:Cuerpo Stress:Estrés Panic:Pánico Health:Salud Damage:Daño Armor:Armadura "
    "AP:Protección:PA DR:Reducción_de_Daño:RD Instinct:Instinto Loyalty:Lealtad",
    "outcome": "critical_success:Éxito_Crítico critical_failure:Fallo_Crítico:Fracaso_Crítico",
    "tier": "Trained:Aprendiz:Principiante:Entrenado Expert:Experto Master:Maestro",
    "range": "Adjacent:Adyacente Close:Cercano Long:Largo Extreme:Extremo",
    "wound": "blunt:contundente bleeding:sangrado gunshot:disparo fire:fuego gore:desgarro",
    "class": "marine:marine android:androide scientist:científico teamster:transportista:tripulante",
    "topic": "check:chequeo:tirada save:salvación wound:herida condition:estado "
    "death_save:salvación_de_muerte",
    "skill": " ".join((TRAINED, *EXPERT, *MASTER)),
}


def id_of(names):
    return names.partition(":")[0].lower().replace("-", "_")


def test_the_skill_tree():
    tiers = {"trained": TRAINED.split(), "expert": EXPERT, "master": MASTER}
    assert {id_of(names): tier for tier, listed in tiers.items() for names in listed} == SKILLS
    assert {id_of(names): needs.split() for names, needs in {**EXPERT, **MASTER}.items()} == PREREQUISITES


@pytest.mark.parametrize("kind", TERMS)
def test_every_term_is_accepted_in_any_case_and_the_first_is_printed(kind):
    for names in TERMS[kind].split():
        english, spanish, *others = names.replace("_", " ").split(":")
        assert (term("en", kind, id_of(names)), term("es", kind, id_of(names))) == (english, spanish)
        for name in (english, spanish, *others):
            assert {terms.pick(kind, typed) for typed in (name, name.upper(), comparable(name))} == {
                id_of(names)
            }


def test_spanish_values_work_in_an_english_campaign(table):
    table.add("Íñigo", '--class CIENTIFICO --skill informatica --skill "Cocina:Maestro"')
    assert rolled(table, "check inigo INTELIGENCIA --skill computadoras -d 1")["target"] == 45
    assert rolled(table, "save todos miedo --skill cocina -d 1")["target"] == 60
    assert (
        rolled(table, 'check inigo fuerza --ruled "fracaso crítico" --reason x')["outcome"]
        == "critical_failure"
    )
    table.do("set inigo PA 3 --reason x", "damage inigo 25 --cover ligera --range larga --type disparo -d 4")
    assert look(table, "inigo", "ap", "bleeding") == (0, 2)


def test_a_spanish_answer_uses_the_spanish_terms(table):
    table.add("Ana", ap=10, dr=3)
    for line, words in {
        "check ana combat -d 11": ["Chequeo de Combate", "ÉXITO CRÍTICO"],
        "save ana fear -d 77,20": ["Salvación de Miedo", "FALLO CRÍTICO", "Estrés", "Pánico"],
        "damage ana 25 --type gore -d 2": [
            "Reducción de Daño 3",
            "Protección 10",
            "Salud",
            "Heridas",
            "Estado",
        ],
        "set ana status down --reason x": ["Director", "Salvación de Muerte"],
    }.items():
        answer = table.do(f"--lang es {line}")
        assert [word for word in words if word not in answer] == []
