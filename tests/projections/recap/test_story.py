"""The story reads as a person would tell it, in both languages, and is true."""

import json
import random
import re

import pytest

from ledger import Ledger
from ledger.game.campaign.rules.options import CHOICES, OPTIONS
from ledger.game.core.model.character import SkillChanged
from ledger.game.core.rules.tables import TABLES
from projections import Recap
from projections.recap.wording import RecapText
from projections.telling.house_rules import rule_name
from projections.telling.registry import STORY_TELLERS, story_teller
from projections.telling.vocabulary import Vocabulary, played
from tests.projections.recap.test_recap import everything, in_order
from tests.support.driver import mledger
from tests.support.exports import ROOT
from tests.support.random_play import Game

LURKER = 'npc add Lurker "C:55 Talons 2d10 I:45 W:2(15)"'


def story(table, options=""):
    """The recap without its figures, its marks of emphasis and its endings."""
    told = table.do(f"recap {options}").replace("**", "").replace("\\", "")
    return [re.sub(r" \([^()]*#[0-9]+\)$", "", line) for line in told.splitlines() if line[:2] != "- "]


def brief(table, **options):
    with Ledger.open(table.where) as ledger:
        return Recap(ledger, **options).brief("text").splitlines()


def test_a_hit_is_one_sentence_with_its_figures_after_it(crew):
    crew.do("equip bo vaccsuit", LURKER, "attack lurker bo --type bleeding -d 31,9,9,4")
    assert (
        "Lurker hits Bo, who suffers 15 damage and takes a Wound (Deep gash). "
        "(Talons, 31 against 55; armor destroyed, 1 Wound in all, Bleeding 0 → 2 · #6)"
    ) in crew.do("recap")


def test_a_panic_is_one_sentence_with_the_roll_that_caused_it(crew):
    crew.do("save ana fear -d 77", "panic ana -d 3")
    told = "Ana critically fails a Fear Save, panics (Jumpy) and gains 2 Stress, so Bo gains 2 Stress."
    assert told in story(crew)


def test_a_fight_is_summed_up_and_its_routine_blows_are_left_out(crew):
    crew.do(LURKER, "attack lurker ana -d 31,2,3", "attack ana,bo lurker --damage 4 -d 12,80", "round")
    crew.do("attack lurker bo -d 70", "round", "attack bo lurker --damage 30 -d 12", "round", "wait 2h")
    told = story(crew)
    summary = (
        "Ana and Bo fight Lurker for 3 rounds. Ana, Bo and Lurker each land a hit. "
        "In all, Ana suffers 5 damage; Lurker suffers 34 damage and takes 2 Wounds."
    )
    assert told.index(summary) < told.index("Lurker dies") < told.index("2 hours pass.")
    assert not any("misses" in line or "hits Ana" in line or "routine" in line for line in told)
    assert "Lurker misses Bo." in story(crew, "--full")


def test_a_wait_parts_two_fights(crew):
    blows = ["attack lurker ana -d 70", "attack lurker bo -d 71"]
    crew.do(LURKER, *blows, "wait 5m", *blows)
    assert story(crew).count("Ana and Bo fight Lurker, with 2 attacks by one side. Nobody is hurt.") == 2


def test_a_fight_goes_on_until_all_who_fought_have_left(crew):
    blows = ["attack lurker ana -d 70", "attack ana,bo lurker --damage 1 -d 91,92"]
    crew.do(LURKER, *blows, "move bo Hold", "attack lurker ana -d 71", "move ana,bo Dock", *blows)
    fights = [line.partition(". ")[0] for line in story(crew) if " fight " in line]
    assert fights == [f"Ana and Bo fight Lurker, trading {count} attacks" for count in (4, 3)]


@pytest.mark.parametrize(
    ("lang", "place", "told"),
    [
        ("en", "medbay", "goes to the medbay."),
        ("en", "cargo bay", "goes to the cargo bay."),
        ("en", "the medbay", "goes to the medbay."),
        ("en", "bo's cabin", "goes to bo's cabin."),
        ("en", "prospero", "goes to prospero."),
        ("en", "Medbay", "goes to Medbay."),
        ("es", "puente", "va al puente."),
        ("es", "sala de máquinas", "va a la sala de máquinas."),
        ("es", "la esclusa", "va a la esclusa."),
        ("es", "conductos", "va a los conductos."),
    ],
)
def test_a_common_place_gets_its_article(crew, lang, place, told):
    crew.do(f'move ana "{place}"')
    assert f"Ana {told}" in story(crew, f"--lang {lang}")


def test_a_reason_that_nobody_typed_is_not_quoted(crew):
    crew.do("ana fails her fear save")
    told = crew.do("recap --full")
    assert "Ana fails a Fear Save" in told and "“Said at the table”" not in told


def test_starting_credits_are_no_gain(crew):
    crew.add("Cy", "--credits 500")
    crew.do("pay cy 100")
    assert "Credits 500cr → 600cr" in crew.do("recap")


@pytest.mark.parametrize(
    "lines",
    [["rest all -d 13,13,45"], ["rest ana -d 13", "rest bo -d 13", "rest cy -d 45"]],
    ids=["together", "in turn"],
)
def test_a_groups_rest_is_one_sentence(crew, lines):
    crew.add("Cy")
    crew.do("stress all 5", *lines)
    assert "During a rest, Ana and Bo shed 3 Stress; Cy fails the Save and gains 1 Stress." in story(crew)


def test_a_groups_save_is_one_sentence_however_its_dice_come_in(crew):
    crew.add("Cy")
    crew.do("save all fear", "save cy fear -d 12", "save ana fear -d 71", "save bo fear -d 13")
    assert "On a Fear Save, Cy and Bo pass; Ana fails and gains 1 Stress." in story(crew)


def test_a_ruling_for_a_group_is_said_once(crew):
    crew.do("check all speed --ruled critical-failure --reason Fog", "panic ana -d 20")
    assert (
        "On a Speed Check (by the Warden's ruling), Ana critically fails, gains 1 Stress and passes a Panic "
        "Check; Bo critically fails and gains 1 Stress. “Fog”"
    ) in story(crew)


def test_of_an_earlier_blast_only_ones_own_part_is_recalled(crew):
    crew.do("damage all 12 --type blunt", "session start", "settle bo -d 2")
    assert "Earlier: Bo suffers 12 damage and takes a Wound." in story(crew, "--session 1")


def test_stress_that_spreads_is_laid_at_the_right_door(crew):
    crew.add("Cy", "--class scientist")
    crew.do("save ana,cy sanity -d 71,72")
    assert (
        "On a Sanity Save, Ana fails and gains 1 Stress; Cy fails and gains 1 Stress, "
        "and because of that failure Ana and Bo gain 1 Stress."
    ) in story(crew)


def test_a_loss_to_stress_follows_from_whoever_spread_it(crew):
    crew.add("Cy", "--class scientist")
    crew.do("stress ana 18", "move bo Hold", "save cy sanity -d 72")
    assert (
        "Cy fails a Sanity Save and gains 1 Stress, "
        "and because of that failure Ana loses 1 Sanity (Stress beyond the maximum)."
    ) in story(crew)


def test_losses_add_up_and_name_their_cause(crew):
    crew.do("hazard add ana radiation --level 2", "round 2")
    assert "2 rounds pass; Ana loses 2 on every Stat and Save (Radiation)." in story(crew)


def test_shore_leave_and_treatment_are_told(crew):
    crew.do("stress ana 3", "damage bo 5", "shore-leave ana --port B --into fear -d 12,2", "heal bo 4")
    told = story(crew)
    assert "Ana takes shore leave, sheds 3 Stress and gains 2 on the Fear Save." in told
    assert "Bo regains 4 Health." in told


def test_clerical_entries_are_only_in_a_full_recap(crew):
    crew.do(
        "set bo name Boris --reason typo", "rename ana Anna", "save boris fear", "waive boris --reason mercy"
    )
    crew.do("set boris speed 30 --reason knee", "dice app")
    clerical = ("typo", "mercy", "knee", "to Anna", "let off", "Speed set to 30")
    short, full = "\n".join(story(crew)), "\n".join(story(crew, "--full"))
    assert [word for word in clerical if word in short or word not in full] == []
    assert "#9" in crew.do("recap --full") and "#9" not in crew.do("recap")


def test_an_event_with_no_clause_keeps_the_logs_sentence(crew, monkeypatch):
    story_teller(SkillChanged)
    monkeypatch.delitem(STORY_TELLERS, SkillChanged)
    crew.do("skill add ana zero-g")
    assert "Ana: Skill: Zero-G (Trained)." in story(crew)


def test_a_blast_names_all_that_it_hits(crew):
    crew.do("npc add Rat 'C:10 I:10 W:1(50)' --count 2")
    crew.do("attack ana 'Rat 1,Rat 2' --weapon 'frag grenade' -d 12,1,2,3")
    assert "Ana hits Rat 1 and Rat 2, which suffer 6 damage." in story(crew)


# ---- true


def test_a_hit_whose_damage_was_owed_is_told_when_it_lands(crew):
    crew.do("set ana max_wounds 3 --reason tough", LURKER, "attack lurker ana --type blunt -d 31")
    crew.do("damage ana 12 --type blunt -d 0", "settle lurker -d 6,6,1")
    assert in_order(
        crew.do("recap"), "1 Wound in all", "Lurker completes the attack on Ana", "2 Wounds in all"
    )


def test_two_wounds_from_one_hit_are_two(crew):
    crew.do("set ana max_wounds 3 --reason tough", "damage ana 25 --type blunt -d 0,1")
    told = story(crew)
    assert "Ana takes 2 Wounds" in told and not any("a Wound" in line for line in told)
    assert "Ana suffers 25 damage and takes 2 Wounds (Floored, Breath driven out)." in told


def test_two_deaths_in_one_entry_are_both_in_the_headline(crew):
    crew.do("rules set max_wounds death", "damage all 30 --type blunt -d 0,0,0,0")
    assert "**Ana and Bo die**" in crew.do("recap")


def test_a_hidden_creatures_hit_has_an_attacker(crew):
    crew.do(f"{LURKER} --hidden", "attack lurker ana -d 31,2,3")
    assert "Something unseen hits Ana, who suffers 5 damage." in story(crew)
    crew.do("label lurker 'the thing in the vents'", "attack ana lurker --damage 3 -d 12")
    told = (
        "Ana fights the thing in the vents, trading 2 attacks. "
        "Ana and the thing in the vents each land a hit. In all, Ana suffers 5 damage."
    )
    assert told in story(crew) and "Lurker" not in "".join(everything(crew))


def test_who_only_caught_stress_was_not_there(crew):
    crew.add("Cy", "--class scientist")
    crew.do("condition add bo rattled --for 1m", "session start", "save cy sanity -d 77", "panic cy -d 3")
    crew.do("wait 1h", "set ana player Jo --reason typo")
    assert "Who was there: Cy (scientist)" in story(crew)
    assert "- **Bo**: Stress 2 → 5" in crew.do("recap --session 1")


def test_a_hidden_name_is_marked_wherever_the_warden_reads_it(crew):
    crew.do(
        "session start", f"{LURKER} --hidden", "npc add Mole 'C:20 I:20 W:1(5)' --hidden --contractor --roll"
    )
    crew.do("check mole instinct -d 12", "attack ana lurker -d 80", "attack lurker mole -d 12,9,9")
    crew.do("save lurker instinct")
    with Ledger.open(crew.where) as ledger:
        recap = Recap(ledger, warden=True)
        page = recap.html().partition("<main>")[2].partition("</main>")[0]
        for told in (recap.markdown().replace("\\", ""), page, recap.brief("text")):
            assert "Mole" in told and not re.findall(r"(?:Lurker|Mole)(?! \[secret\])", told)


def test_a_session_that_was_started_late_has_its_first_entries(crew):
    crew.do("note Before", "note Early", "session start Late --from 5", "note After")
    assert in_order(crew.do("recap"), "Before", "Session 1: Late", "Early", "After")
    assert "Early" in crew.do("recap --session 1") and "> Before" not in crew.do("recap --session 1")


@pytest.mark.parametrize("seed", range(6))
def test_in_any_game_every_sentence_is_whole_and_the_story_keeps_its_order(seed):
    game = Game(random.Random(seed), ("app", "table")[seed % 2]).with_crew().play(150, corrections=0.05)
    for lang in ("en", "es"):
        recap = Recap(game.ledger, lang=lang, full=seed > 3, warden=seed % 3 == 0)
        told = recap.markdown()
        assert not re.findall(r"None|[{}|]|\(\)| [,.;]|\\_|  +", told)
        assert len(recap.brief().splitlines()) <= 8
        sentences = [line for line in told.splitlines() if not re.match("[-#]|Earlier|Antes|.*–#", line)]
        last = [int(found[1]) for line in sentences if (found := re.search(r"#([0-9]+)\)$", line))]
        assert last == sorted(last) and len(last) > 20


# ---- Spanish


def test_spanish_contracts_its_articles_but_not_a_name_or_typed_words(crew):
    crew.do("move all 'el puente'", "move ana 'El Dorado'", "note 'Voy a el mar'")
    crew.do("npc add 'el Reptador' 'C:55 I:45 W:2(15)'", "attack bo reptador --damage 1 -d 12")
    assert {
        "### El puente",
        "Ana y Bo van al puente.",
        "Ana va a El Dorado.",
        "> Voy a el mar",
        "El Reptador entra en escena.",
        "Bo alcanza al Reptador, que recibe 1 de daño.",
    } <= set(story(crew, "--lang es"))


def test_spanish_says_e_before_an_i_even_in_quotes():
    assert RecapText("es").listed(["«Cobardía»", "«Infarto»"]) == "«Cobardía» e «Infarto»"


def test_spanish_guesses_nobodys_gender_and_writes_dates_out(crew):
    crew.add("Inés", "--class scientist --player Marta")
    crew.do("session start --played-at 2026-03-14", "condition add inés nightmares")
    assert {
        "Se jugó el 14 de marzo de 2026",
        "Estuvieron: Inés (personal científico; personaje de Marta)",
        "Inés sufre el Estado «Pesadillas».",
    } <= set(story(crew, "--lang es"))


def test_the_log_the_sheet_and_the_replay_write_the_same_spanish(crew):
    crew.add("Inés", "--class scientist --player Marta --pronouns ella")
    crew.do("session start --played-at 2026-03-14", "rules set critical_damage double", "rules reset")
    crew.do("move inés 'el puente'", "condition add inés nightmares")
    for shown in (crew.do("log --lang es"), crew.do("recap --format html --lang es").split('"frames":')[1]):
        for sentence in (
            "se une a la tripulación como científica",
            "Se jugó el 14 de marzo de 2026",
            "Regla de la casa sobre los golpes críticos: hacen el doble de daño",
            "La mesa vuelve al libro en cuanto a los golpes críticos",
            "va al puente",
            "adquiere el Estado Pesadillas",
        ):
            assert sentence in shown
    assert re.search("científica .* personaje de Marta", crew.do("sheet inés --lang es"))


@pytest.mark.parametrize(
    ("stored", "written"),
    [("2026-01-02T21:30+00:00", "21:30 UTC"), ("2026-01-02T01:05-03:00", "01:05 UTC-03:00")],
)
def test_a_time_keeps_its_zone(stored, written):
    assert played("en", stored) == f"Played on 2 January 2026, {written}"


@pytest.mark.parametrize("lang", ["en", "es"])
def test_every_house_rule_has_a_readable_name(crew, lang):
    words = Vocabulary(lang, lambda id: None)
    values = {name: CHOICES.get(name, ("yes", "no") * isinstance(OPTIONS[name], bool)) for name in OPTIONS}
    keys = [*OPTIONS, *(f"{name}.{value}" for name in values for value in values[name])]
    assert [key for key in keys if not words.optional(f"rule.{key}")] == []
    names = [rule_name(words, name) for name in (*(f"table.{table}" for table in TABLES), "wording.jumpy")]
    assert len(set(names)) == len(names) and not re.search("[_.]", "".join(names))
    crew.do("rules set critical_damage double", "rules set skill_bonuses 5,10,15", "rules reset")
    for told in everything(crew, f"--lang {lang}"):
        assert not re.search(r"critical\\?_damage|skill\\?_bonuses", told)
        assert {"en": "critical hits: they deal double", "es": "golpes críticos: hacen el doble"}[
            lang
        ] in told


# ---- previously on


def test_the_brief_names_who_owes_before_a_roll_that_has_a_clause_of_its_own(crew):
    crew.do("save all fear", "wound bo")
    assert brief(crew)[-1] == (
        "Still owed by Ana and Bo: Fear Save; by Bo: Wounds table, once the wound has a type."
    )


def test_the_brief_says_where_they_are_what_went_worst_who_is_hurt_and_what_is_owed(crew):
    crew.do("session start", "wound ana --type blunt -d 2", "session end", "session start", LURKER)
    crew.do("move all 'the hold'", "attack lurker bo --type bleeding -d 31,9,6,4", "damage lurker 40")
    crew.do("stress ana 6", "save ana fear", "session end", "session start")
    assert brief(crew) == [
        "Previously, in Test…",
        "The crew is at the hold.",
        "Lurker hits Bo, who suffers 15 damage and takes a Wound (Deep gash).",
        "Ana has 1 Wound and carries the Condition “Sprain”; "
        "Bo has 1 Wound, is at 9 of 12 Health and is bleeding.",
        "Ana has the most Stress, at 8.",
        "Still owed by Ana: Fear Save.",
    ]
    assert brief(crew, session=1, lang="es")[:2] == [
        "Anteriormente, en Test…",
        "Ana sufre una Herida (Torcedura).",
    ]


def test_the_command_gives_the_brief_in_each_format_of_text(crew):
    crew.do("move all '*the* hold'")
    title = "Previously, in Test…"
    assert crew.do("recap --brief").splitlines() == [
        title,
        r"The crew is at \*the\* hold.",
        "Nobody is hurt.",
    ]
    assert "The crew is at *the* hold." in crew.do("recap --brief --format bbcode")
    assert crew.do("resumen --breve --idioma es").startswith("Anteriormente, en Test…")
    sent = json.loads(crew.do("recap --brief --format discord --json"))
    assert sent == {"messages": [crew.do("recap --brief").strip()]}
    for options, named in (
        ("-o x.html", "html"),
        ("--format obsidian -o v", "obsidian"),
        ("--full", "--full"),
    ):
        assert named in crew.refuse(f"recap --brief {options}")


def test_the_manual_quotes_the_demo():
    assert mledger("-c demo.mledger demo").status == 0
    manual = (ROOT / "docs/guide/recaps.md").read_text("utf-8")
    assert f"```\n{mledger('-c demo.mledger recap --brief').out}```" in manual
    quoted = " ".join(re.findall("^> (.*)", manual, re.MULTILINE))
    assert quoted and quoted in mledger("-c demo.mledger recap").out


def test_a_brief_too_long_for_one_message_is_cut(table):
    for letter in "ABCDEFGHIJKL":
        table.add(letter * 200)
    table.do("damage all 1")
    sent = json.loads(table.do("recap --brief --format discord --json"))["messages"]
    assert len(sent) > 1 and max(map(len, sent)) <= 2000 and sent[-1].endswith("11 of 12 Health.")


def test_the_brief_keeps_secrets_and_its_eight_lines_whatever_the_names(table):
    assert brief(table) == ["Previously, in Test…", "There is nothing to tell yet."]
    table.add("@everyone\n" * 9 + "*x*")
    table.do("move all Hold", "save all fear --secret -d 77")
    assert len(brief(table)) == 3 and "Fear" not in "".join(brief(table))
    assert brief(table, warden=True)[2].startswith("[secret] ")
    with Ledger.open(table.where) as ledger:
        for format in ("markdown", "discord", "bbcode"):
            assert "@everyone" not in Recap(ledger).brief(format)


def test_health_that_a_contractor_gains_late_is_told_without_an_earlier_figure(crew):
    crew.do(
        "hire Wren pilot --loyalty 20", "session start", "set wren max_health 9 --reason x", "stress ana 1"
    )
    recap = crew.do("recap")
    assert "Health 9/9" in recap and "None" not in recap
