"""The Spanish names of what a campaign adds, as the rules give them."""

import pytest

from ledger.game.core.rules import terms
from ledger.game.downtime.rules import JOBS, TREATMENTS
from ledger.game.ships.rules import MEGADAMAGE
from ledger.words import term

GEAR = """assorted_tools Herramientas variadas, automed Automed, exoloader Exocargador, explosives Explosivos,
first_aid_kit Botiquín, jetpack Mochila propulsora, oxygen_tank Tanque de oxígeno, patch_kit Kit de parches,
radiation_pills Píldoras de radiación, rations Raciones, rebreather Respirador, smart_link Smart-link,
stimpak Estimulante, battery Batería, binoculars Binoculares, bioscanner Bioescáner, body_cam Cámara corporal,
chemlight Luz química, cybernetic_scanner Escáner de diagnóstico cibernético,
electronic_tools Herramientas electrónicas, emergency_beacon Baliza de emergencia, flashlight Linterna,
geiger_counter Contador Geiger, hud HUD, infrared_goggles Gafas infrarrojas, lockpicks Ganzúas,
long_range_comms Comunicador de largo alcance, mag_boots Botas magnéticas, medscanner Escáner médico,
mohab Equipo de camping, mylar_blanket Manta de Mylar, paracord Paracordel,
personal_locator Localizador personal, portable_terminal Terminal portátil, radio_jammer Inhibidor de radio,
rucksack Mochila, salvage_drone Dron de salvamento, sample_kit Kit de muestras,
short_range_comms Comunicador de corto alcance, stretcher Camilla plegable, water_filter Filtro de agua,
magazine Cargador"""
HAZARDS = """no_air Asfixia, toxic_air Atmósfera tóxica, corrosive_air Atmósfera corrosiva,
radiation Radiación,
cryosleep Criosueño, cryosickness Criomareo, exhaustion Agotamiento, hunger Inanición, thirst Sed,
cold Frío extremo, heat Calor extremo"""
FIELDS = """credits Créditos, high_score Puntuación máxima, thrusters Propulsores, battle Batalla,
systems Sistemas, hull Casco, megadamage Megadaño, fuel Combustible, bankruptcy Bancarrota"""
JOB_NAMES = """arqueólogo, minero, androide, guardaespaldas, capitán, capellán, conseguidor, médico,
ingeniero,
hacker, marine raso, oficial, piloto, pionero, científico, guía, cirujano, transportista, terapeuta,
pillo del vacío"""
TREATMENT_NAMES = """Consejero, Terapia inmersiva, Cápsula médica, Pseudocarne, Nanogel, Psicocirugía,
Desfragmentación"""
ROW_NAMES = """Fuga de combustible, Armas fuera de línea, Navegación fuera de línea, Fuego en cubierta,
Brecha en el casco, Soporte vital fuera de línea, Fuga de radiación, A la deriva, Abandonad la nave"""


def paired(text):
    return [row.split(maxsplit=1) for row in text.split(",")]


def in_order(ids, text):
    return list(zip(ids, map(str.strip, text.split(",")), strict=True))


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("gear", paired(GEAR)),
        ("condition", paired(HAZARDS)),
        ("field", paired(FIELDS)),
        ("job", in_order(JOBS, JOB_NAMES)),
        ("treatment", in_order(TREATMENTS, TREATMENT_NAMES)),
        ("condition", in_order([row["id"] for row in MEGADAMAGE], ROW_NAMES)),
    ],
)
def test_each_spanish_term_is_printed_and_understood(kind, names):
    assert [term("es", kind, id).lower() for id, _ in names] == [name.lower() for _, name in names]
    assert [terms.known(kind, name) for _, name in names] == [id for id, _ in names]


@pytest.mark.parametrize(
    ("kind", "typed", "id"),
    [
        ("wound", "Fuerza bruta", "blunt"),
        ("wound", "contusión", "blunt"),
        ("wound", "Hemorragia", "bleeding"),
        ("wound", "Gore/Massive", "gore"),
        ("wound", "fueg", "fire"),
        ("class", "Tripulación", "teamster"),
        ("skill", "Maquinaria industrial", "industrial_equipment"),
        ("skill", "Reparaciones improvisadas", "jury_rigging"),
        ("skill", "Reparación mecánica", "mechanical_repair"),
        ("skill", "Conocimiento del Borde", "rimwise"),
        ("skill", "Ordenadores", "computers"),
    ],
)
def test_a_term_is_known_by_each_of_its_spellings(kind, typed, id):
    assert terms.pick(kind, typed) == id
