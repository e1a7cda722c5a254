"""Players making their own characters: through the routes, and on two phones at once."""

import re
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from cli.seats.applications import Applications
from ledger import Ledger
from tests.cli.serve.hosting import NAME, STALKER, Host
from tests.support.engines import engine, postgres, server  # noqa: F401
from tests.support.terminal import Terminal
from tests.test_manual import blocks

TOTALS = "27 30 35 45 12 20 30 15"
MARINE = ("Kim", TOTALS, "marine", "firearms", "13 0 17 52", "Vaccsuit, SMG", "A coin", "", "Kestrel", "")


class Player:
    def __init__(self, host, key="k" * 16):
        self.host, self.key = host, key

    def post(self, path="", status=200, **body):
        response = self.host.request("POST", f"/api/newcomer{path}", json={"key": self.key, **body})
        assert response.status_code == status, response.text
        return response.json()

    def says(self, *texts):
        for text in texts:
            page = self.post("/answers", step=self.post()["step"], text=text)
        return page

    def refused(self, text):
        before = self.post(), self.host.get("/api/table")
        error = self.post("/answers", 422, step=before[0]["step"], text=text)["error"]
        assert (self.post(), self.host.get("/api/table")) == before
        return error


@pytest.fixture
def kim(table):
    with Host(table) as host:
        yield Player(host)


def test_a_player_cannot_roll_again_unseen(table, kim):
    rolled = kim.says("Kim", "")["figures"]
    assert kim.post("/answers", step="stats")["figures"] == kim.post("/back")["figures"] == rolled
    again = Player(kim.host, "a" * 16).says("KIM")
    assert again["figures"] == rolled and "has rolled already" in again["hint"]
    assert kim.host.get("/api/table")["entry"] == 2
    assert "came from a player" in table.refuse("undo")
    Player(kim.host, "b" * 16).says("Kimmy", *MARINE[1:], "")
    shown = " ".join(table.do("seats").split())
    assert "Typed by the player. Also rolled, with no character sent: Kim." in shown


def test_bad_answers_get_their_cause_and_change_nothing(table, kim):
    table.add("Ana")
    assert "name" in kim.refused(" ")
    kim.says("Kim")
    assert "8 totals or 15 faces" in kim.refused("30 30")
    assert "27" in kim.refused(TOTALS.replace("27", "46"))
    kim.says(TOTALS)
    assert "not a class" in kim.refused("wizard")
    kim.says("marine")
    assert "before Hacking: Computers" in kim.refused("hacking")
    assert "already has Athletics" in kim.refused("athletics")
    assert "does not fit" in kim.refused("art, firearms")
    assert "row 00" in kim.says("art, botany", "4 9 0 17 52")["hint"]
    kim.refused("stimpak x0")
    kim.says("", "", "")
    assert "Ana" in kim.refused("ana")


def test_the_warden_admits_or_declines_by_command(table, kim):
    assert "No new character" in table.refuse("seats admit")
    assert kim.says(*MARINE, "")["status"] == "waiting"
    assert table.json("seats")["waiting"] == ["Kestrel"] and table.json("crew") == []
    assert "Kestrel" in table.refuse("seats admit bo")
    table.do("seats decline kes")
    assert kim.post()["status"] == "declined"
    kim.says("")
    table.do("seats admit")
    sheet = table.sheet("kestrel")
    assert (sheet["player"], sheet["credits"], sheet["trinket"]) == ("Kim", 130, "A coin")
    assert kim.post()["status"] == "admitted"
    for key, status in (("x" * 16, 409), (kim.key, 200)):
        taking = kim.host.request("POST", "/api/seats", json={"character": "Kestrel", "key": key})
        assert taking.status_code == status
    table.do("undo")
    assert (kim.post()["status"], kim.post()["step"]) == ("asking", "review")


def test_a_phone_that_asks_during_its_admission_hears_that_it_is_admitted(engine):  # noqa: F811
    table = engine.table()
    with Host(table) as host, Ledger.open(table.where) as ledger, ThreadPoolExecutor() as pool:
        kim, applications = Player(host), Applications(ledger)
        kim.says(*MARINE, "")
        with ledger.transaction():
            applications.admit(applications.named("Kestrel"))
            page = pool.submit(kim.post)
            # The seat is stored and the entry is not. Give the server time to answer too soon.
            wait([page], timeout=0.5)
        assert page.result()["status"] == "admitted"


def test_a_hidden_name_is_refused_only_to_the_warden(table, kim):
    table.do(STALKER)
    assert kim.says(*MARINE[:-2], "Stalker", "", "")["status"] == "waiting"
    assert "Stalker" in table.refuse("seats admit")


def test_a_rules_files_tables_answer_for_the_player(table, kim, tmp_path):
    trinket = '[[tables.baratija]]\nroll = "0-1"\nname = "Omen"\neffects = [{ do = "stress", amount = 1 }]'
    (tmp_path / "rules.toml").write_text(blocks("docs/house-rules.md", "toml")[-1] + trinket)
    table.do("rules load rules.toml")
    assert kim.says("Kim", TOTALS, "pilot", "speed", "piloting", "13 5 1 52")["step"] == "patch"
    kim.says("", "Kestrel", "", "")
    table.do("seats admit")
    sheet = table.sheet("kestrel")
    assert {item["id"]: item["count"] for item in sheet["items"]} == {"stimpak": 2}
    assert (sheet["trinket"], sheet["stress"], sheet["stats"]["speed"]) == ("Omen", 3, 45)


def write(one, question, text, button):
    one.page.get_by_label(question).fill(text)
    one.tap(button, "#crew")


def test_two_players_make_characters_on_two_phones_at_once(table, phone):
    with Terminal("play", "--serve", "--host", NAME, "--port", "0", rows=100) as warden:
        warden.ready()
        url = re.search(rf"http://{NAME}:\d+/#\w+", warden.text)[0]
        kim, luz = phone(url, width=320), phone(url, locale="es", width=320)
        kim.tap("Make a new character")
        luz.tap("Crear un personaje nuevo")
        write(kim, "Who is playing?", "Kim", "Next")
        write(luz, "¿Quién juega?", "Luz", "Siguiente")
        kim.tap("I rolled my own dice")
        luz.tap("Tirar")
        for field, total in zip(kim.page.locator("#crew input").all(), TOTALS.split(), strict=True):
            field.fill(total)
        kim.tap("Record")
        warden.until("Luz rolls a new character's Stats")
        luz.sees("¿Qué clase?")
        rolled = luz.text("#crew .tiles")
        luz.page.reload()
        assert luz.text("#crew .tiles") == rolled
        for choice, elección in (
            ("Marine", "Transportista"),
            ("Firearms", "Hackeo"),
            ("Roll", "Computadoras"),
        ):
            kim.tap(re.compile(f"^{choice}"), "#crew")
            luz.tap(re.compile(f"^{elección}"), "#crew")
        luz.tap("Tirar")
        write(kim, "Which loadout?", "Vaccsuit, Pulse Rifle (3 mags), <b>duck</b>", "Next")
        write(luz, "¿Qué equipamiento?", "Revólver, Linterna y Estimulante x2", "Siguiente")
        write(kim, "Which trinket?", "A tin whistle", "Next")
        write(luz, "¿Qué baratija?", "", "Saltar")
        write(kim, "Which patch?", "", "Skip")
        write(luz, "¿Qué parche?", "Sin devoluciones", "Siguiente")
        write(kim, "The character's name?", "Kestrel", "Next")
        write(luz, "¿Cómo se llama el personaje?", "Ibáñez", "Siguiente")
        write(kim, "Their pronouns?", "they/them", "Next")
        write(luz, "¿Sus pronombres?", "ella", "Siguiente")
        kim.sees("<b>duck</b>", "#crew")
        assert kim.fits() and luz.fits()
        kim.tap("Send to the Warden")
        warden.until("Ctrl-O admits Kestrel")
        luz.tap("Enviar al Director")
        luz.sees("Esperando")
        warden.press("\x0f")
        warden.until("Ctrl-O admits Ibáñez")
        kim.sees("Kestrel", "#sheet")
        warden.press("\x0f")
        # The prompt stops when nobody reads its terminal.
        warden.until(lambda: "Ibáñez" in warden.board)
        luz.sees("Ibáñez", "#sheet")
    kestrel, other = table.sheet("kestrel"), table.sheet("ibáñez")
    assert kestrel["stats"] == {"strength": 27, "speed": 30, "intellect": 35, "combat": 55}
    assert (kestrel["pronouns"], other["patch"], other["player"]) == ("they/them", "Sin devoluciones", "Luz")
    assert set(other["skills"]) == {"industrial_equipment", "zero_g", "hacking", "computers"}
    assert {item["id"]: item["count"] for item in other["items"]} == {
        "flashlight": 1,
        "stimpak": 2,
    }
    assert table.findings() == []
