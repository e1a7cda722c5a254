"""How gear, money, time and ships are told, in both languages."""

import pytest

MAGPIE = (
    "ship add Magpie --thrusters 35 --battle 20 --systems 40 --class II --hull 2 --fuel 6 --bankruptcy 30"
)
WREN = "hire Wren pilot --loyalty 21"

# The lines, of which the last is told; then a part of its answer in each language.
TOLD = [
    (["pay ana 1400"], "receives 1.4kcr · Credits 0cr → 1.4kcr", "recibe 1,4kcr · Créditos 0cr → 1,4kcr"),
    (["pay ana 38750", "charge ana 334"], "38,750cr → 38,416cr", "38.750cr → 38.416cr"),
    (["pay ana 900", "undo"], "Credits 900cr → 0cr", "Créditos 900cr → 0cr"),
    (["set ana credits 90 --reason x"], "Credits 0cr → 90cr, set by", "Créditos 0cr → 90cr, por decisión"),
    (
        ["pay ana 2kcr", "buy ana revolver"],
        "pays 750cr (purchase: revolver)",
        "paga 750cr (compra: revólver)",
    ),
    (["pay ana 2kcr", "buy ana rations"], "buys 7 × rations", "compra 7 × raciones"),
    (["give ana Key", "give bo key --from ana"], "Bo · gets 1 × Key from Ana", "Bo · recibe 1 × Key de Ana"),
    (
        ["give ana stimpak", "use ana stimpak -d 1,1"],
        "Stock of stimpak: 1 → 0, none left",
        "Existencias de estimulante: 1 → 0, agotadas",
    ),
    (
        ["pay bo 300", "set bo status dead --reason x", "loot ana bo"],
        "Bo · loses 300cr to Ana",
        "Bo · pierde 300cr, que se queda Ana",
    ),
    (["debt add ana 5kcr --to Vance"], "Minimum Stress 2 → 3 (debts)", "Estrés Mínimo 2 → 3 (deudas)"),
    (
        ["pay ana 900", "debt add ana 500 --to Bo", "debt pay ana all"],
        "Bo · receives 500cr from Ana (a debt)",
        "Bo · recibe 500cr de Ana (una deuda)",
    ),
    (["treat ana nanogel --free"], "`wait 1h`", "`esperar 1h`"),
    (["train ana zero-g --full-time --free"], "until day 361", "hasta el día 361"),
    (["train ana zero-g --free", "wait 2y"], "finishes learning Zero-G", "termina de aprender Gravedad cero"),
    (["hire Wren pilot -d 5,6"], "Loyalty is now 21", "Lealtad queda en 21"),
    ([WREN, "pay wren 9kcr"], "3kcr → none (6kcr paid ahead)", "3kcr → nada (6kcr por adelantado)"),
    ([WREN, "wait 2mo"], "Pay owed 3kcr → 6kcr", "Paga pendiente 3kcr → 6kcr"),
    (
        ["skill add ana zero-g", "pay ana salary", "wait 3mo"],
        "Salary fell due, not paid: 1.5kcr for 3 months",
        "Vence su salario, sin pagar: 1,5kcr por 3 meses",
    ),
    ([MAGPIE, "wait 1y"], "Yearly maintenance fell due. Roll", "Toca el mantenimiento anual. Se tira"),
    ([MAGPIE, "wait 3y"], "The Bankruptcy Save fell due 3 times", "Toca la Salvación de Bancarrota 3 veces"),
    (["counter set Air 9 --every 1h"], "(-1 every hour)", "(-1 cada hora)"),
    (["counter set Air 9 --every 2h --change 3"], "(+3 every 2 h)", "(+3 cada 2 h)"),
    (
        ["counter set Air 9 --every 1h", "wait 1d"],
        "REACHES ZERO (day 1, 09:00)",
        "LLEGA A CERO (día 1, 09:00)",
    ),
    ([MAGPIE, "damage magpie 1"], "1 does not get past Hull 2", "1 no atraviesa Casco 2"),
    (
        [MAGPIE, "damage magpie 3"],
        "Megadamage table 1 · Fuel leak",
        "Tabla de Megadaño 1 · Fuga de combustible",
    ),
    (
        [MAGPIE, "damage magpie 3", "ship burn magpie 2"],
        "Fuel 6 → 3 (the leak takes 1 more)",
        "Combustible 6 → 3 (la fuga se lleva 1 más)",
    ),
    (
        [MAGPIE, "pay magpie 20mcr", "damage magpie 2", "ship repair magpie -d 2,4"],
        "pays 12mcr (repairs)",
        "paga 12mcr (reparaciones)",
    ),
]


@pytest.mark.parametrize(("lines", "english", "spanish"), TOLD, ids=[case[1] for case in TOLD])
def test_it_is_told_in_the_answer_and_in_the_log(crew, lines, english, spanish):
    assert english in crew.do(*lines)
    assert spanish in crew.do("log --last 1 --lang es")


def test_an_answer_gives_the_day_only_when_it_changes(crew):
    assert "day" not in crew.do("wait 23h")
    assert "It is now day 2, 01:00" in crew.do("wait 2h")
    assert "Ahora es el día 44, 01:00" in crew.do("wait 6w --lang es")
    assert "It is now" not in crew.do("wait 1y --dry-run")


def test_a_run_of_hourly_saves_takes_one_line_everywhere(crew):
    answer = crew.do("hazard add bo cold", "wait 9h")
    for text in (answer, *map(crew.do, ("owed", "sheet bo", "log --last 1", "owed --format discord"))):
        [line] = [line for line in text.splitlines() if "Owed" in line]
        assert "9 times" in line
    assert len(crew.json("owed")) == 9


def test_the_command_that_settles_a_roll_is_in_the_readers_language(crew):
    assert "mledger -c" in (answer := crew.do("pay ana 2d10x100 --lang es"))
    assert " resolver ana -d <d10>,<d10>" in answer
    crew.do("resolver ana -d 4,9")
    assert crew.sheet("ana")["credits"] == 1_300


def test_a_refusal_writes_a_sum_as_its_reader_does(crew):
    crew.do("pay ana 1400")
    assert "1.4kcr" in crew.refuse("charge ana 2kcr")
    assert "1,4kcr" in crew.refuse("charge ana 2kcr --lang es")
