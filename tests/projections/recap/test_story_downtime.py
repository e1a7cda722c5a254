"""Money, downtime and ships are part of the story."""

import pytest

from tests.projections.recap.test_recap import everything
from tests.projections.recap.test_story import brief, story

SHIP = "--thrusters 40 --battle 50 --systems 35 --hull 2 --fuel 10 --cores 1 --megadamage 1d5"


@pytest.mark.parametrize(
    ("line", "english", "spanish"),
    [
        ("pay all 2kcr", "Ana and Bo are paid 2kcr each.", "Ana y Bo cobran 2kcr por cabeza."),
        ("pay bo 300 --from ana", "Bo is paid 300cr by Ana.", "Bo cobra 300cr de Ana."),
        ("charge ana 50", "Ana pays 50cr.", "Ana paga 50cr."),
        ("buy ana revolver", "Ana buys a revolver for 750cr.", "Ana compra un revólver por 750cr."),
        ("buy ana stimpak --count 2", "Ana buys 2 stimpaks for 2kcr.", "Ana compra 2 estimulantes por 2kcr."),
        ("sell ana locket --price 40", "Ana sells “locket” for 40cr.", "Ana vende «locket» por 40cr."),
        ("give bo locket --from ana", "Bo gets “locket” from Ana.", "Bo recibe «locket» de Ana."),
        (
            "use ana stimpak --on bo -d 3,4",
            "Ana uses a stimpak on Bo, who regains 3 Health.",
            "Ana usa un estimulante con Bo, que recupera 3 de Salud.",
        ),
        (
            "debt pay ana 400 --to 'el banco'",
            "Ana pays 400cr to the bank and still owes 600cr.",
            "Ana paga 400cr al banco y aún debe 600cr.",
        ),
    ],
)
def test_pay_purchases_and_debts_are_told(crew, line, english, spanish):
    crew.do("pay ana 5kcr", "give ana locket", "give ana stimpak", "debt add ana 1kcr --to 'el banco'")
    crew.do("damage bo 5", line)
    assert english in story(crew) and spanish in story(crew, "--lang es")


def test_a_purchase_for_someone_unseen_and_pay_for_the_dead(crew):
    crew.do("pay ana 9kcr", 'npc add Mole "C:30 I:30 W:1" --hidden', "buy mole crowbar --from ana")
    crew.do("hire Wren pilot -d 5,5", "set wren status dead --reason x", "pay wren salary --from ana")
    told = " ".join(story(crew))
    assert "Ana pays 25cr." in told and "Ana pays 3kcr to the heirs of Wren" in told


def test_one_purse_that_buys_for_a_group_pays_once(crew):
    crew.do("pay ana 1kcr", "buy all rations --from ana")
    assert " ".join(story(crew)).count("pays") == 1 and "pays 140cr in all" in crew.do("recap")


def test_a_good_year_is_no_damage(crew):
    crew.do(f"ship add Magpie {SHIP} --bankruptcy 30", "ship bankruptcy magpie -d 28", "damage magpie 3")
    assert "gana una recompensa" in crew.do("recap --lang es")
    assert "(Megadamage 1, Fuel leak)" in " ".join(brief(crew))


def test_a_debt_between_the_crew_is_paid_once(crew):
    crew.do("pay ana 90", "debt add ana 90 --to Bo", "debt pay ana all")
    assert "Ana pays 90cr to Bo and clears the debt." in story(crew)


def test_the_day_and_the_debts_are_part_of_how_things_stand(crew):
    crew.do("session start", "pay ana 5kcr", "debt add ana 1kcr --to Vash", "wait 9d", "session end")
    assert "Days 1 to 10 of the campaign" in story(crew)
    assert "Credits 0 → 5kcr · Owes 1kcr to Vash" in crew.do("recap")
    assert {"It is day 10.", "Ana owes 1kcr to Vash."} <= set(brief(crew))


@pytest.mark.parametrize(
    ("line", "english", "spanish"),
    [
        (
            "treat ana medpod",
            "Ana has treatment (medpod), pays 6kcr and is healed of a Wound.",
            "Ana recibe tratamiento (cápsula médica), paga 6kcr y se cura de una Herida.",
        ),
        (
            "train ana zero-g",
            "Ana pays 10kcr and starts training in Zero-G.",
            "Ana paga 10kcr y empieza a formarse en Gravedad cero.",
        ),
        (
            "hire Rook pilot -d 3,4",
            "Rook signs on for 3kcr a month.",
            "Rook firma un contrato por 3kcr al mes.",
        ),
        ("hazard add all cryosleep", "Ana and Bo go into cryosleep.", "Ana y Bo entran en criosueño."),
        (
            "ship travel perpetua 6w",
            "Perpetua travels for 6 weeks and burns 2 Fuel; “Air” reaches zero.",
            "Perpetua viaja durante 6 semanas y gasta 2 de Combustible; «Air» llega a cero.",
        ),
        (
            "pay perpetua 3kcr --from ana",
            "Perpetua gets 3kcr from Ana for its purse.",
            "Perpetua recibe 3kcr de Ana para su caja.",
        ),
        ("give perpetua crowbar", "Perpetua takes on a crowbar.", "Perpetua carga una palanca."),
        ("note x", "Ana and Bo go aboard Perpetua.", "Ana y Bo suben a bordo de Perpetua."),
        ("wait 31d", "A month and a day pass", "Pasan un mes y un día"),
        (
            "ship jump perpetua -d 3,4",
            "Perpetua makes a jump; a week passes",
            "Perpetua da un salto; pasa una semana",
        ),
        (
            "check perpetua thrusters -d 80",
            "Perpetua fails a Thrusters Check, and because of that failure Ana and Bo gain 1 Stress.",
            "Perpetua falla un Chequeo de Propulsores, y por ese fallo Ana y Bo suman 1 de Estrés.",
        ),
    ],
)
def test_treatment_travel_and_the_ship_are_told(crew, line, english, spanish):
    crew.do(f"ship add Perpetua {SHIP}", "move all Perpetua", "pay ana 20kcr", "wound ana --type blunt -d 0")
    crew.do("counter set Air 20 --every 1d", line)
    assert english in "\n".join(story(crew)) and spanish in "\n".join(story(crew, "--lang es"))


def test_a_quiet_sessions_worst_is_the_blow_to_the_crews_own_ship(crew):
    crew.do(f"ship add Perpetua {SHIP}", f"ship add Corsair {SHIP}", "move all Perpetua")
    crew.do("damage perpetua 3", "damage corsair 4")
    assert brief(crew)[1:3] == ["The crew is aboard Perpetua.", "Perpetua suffers 1 Megadamage (Fuel leak)."]


def test_what_a_ships_debt_does_to_everyone_is_said_once(crew):
    crew.do(f"ship add Perpetua {SHIP}", "debt add perpetua 2mcr --to Vash")
    assert "(Ana and Bo: Minimum Stress 2 → 3" in crew.do("recap")


def test_a_fight_between_ships_is_summed_up_and_keeps_a_hidden_ones_name(crew):
    crew.do(f"ship add Perpetua {SHIP}", f"ship add Corsair {SHIP} --hidden --as 'the black ship'")
    crew.do("counter set Bomb 5 --secret", "hire Rook pilot --motivation Betrayal -d 3,4")
    crew.do("attack corsair perpetua -d 12,3", "attack perpetua corsair -d 80")
    assert {
        "The black ship hits Perpetua, which suffers 1 Megadamage (Fuel leak).",
        "The black ship and Perpetua clash, trading 2 attacks. The black ship lands a hit. "
        "In all, Perpetua suffers 2 Megadamage.",
    } <= set(story(crew))
    assert "- Perpetua: Hull 0/2 · Megadamage 2 · Fuel 10" in crew.do("recap")
    assert "Nobody is hurt. Perpetua is still damaged (Megadamage 2, Fuel leak, Weapons offline)." in brief(
        crew
    )
    for told in (*everything(crew, "--full"), crew.do("recap --brief")):
        assert [secret for secret in ("Corsair", "Bomb", "Betrayal") if secret in told] == []
    wardens = crew.do("recap --warden").replace("\\", "")
    assert "Betrayal" in wardens and "Bomb [secret]" in wardens and "- Corsair [secret]: Hull" in wardens


def test_a_skill_that_is_learnt_as_a_session_ends_is_told(crew):
    crew.do("rules set rapid_skills yes", "train ana zero-g --free", *["session start", "session end"] * 3)
    assert "Ana learns Zero-G." in story(crew, "--session 3")


def test_a_forgiven_debt_is_not_told_as_paid(crew):
    crew.do("debt add ana 2kcr --to Vance", "note Later", "debt pay ana all --free")
    assert "Ana is forgiven a debt of 2kcr to Vance." in story(crew)


def test_bad_air_after_a_fight_is_no_part_of_it(crew):
    crew.do('npc add Bug "C:55 Claws 1d10 I:50 W:1(5)"', "attack bug ana -d 10,2", "round")
    crew.do("attack ana bug --weapon revolver -d 10,9", "hazard add all toxic-air", "round")
    crew.do("save ana body -d 10,2", "save bo body -d 80,4")
    [summary] = [line for line in story(crew) if "In all" in line]
    assert "Ana suffers 2 damage" in summary and "Bo" not in summary
    assert any(line.startswith("A round passes. On a Body Save,") for line in story(crew, "--full"))
