"""The verifier page, in a real browser."""

import gzip
import io
import json
import random
import re
import zipfile
from hashlib import sha256
from pathlib import Path

import pytest

from ledger.words import catalogue, say
from projections.verifier import CHECKING_SCRIPTS, source_of
from tests.formats.test_open_format import agreed_verdict
from tests.support.driver import Table, mledger
from tests.support.exports import (
    PLAYERS,
    ROOT,
    TOKEN,
    WARDENS,
    cases,
    ledgers_verdict,
    resealed,
    saved_again,
    tampered,
)
from tests.support.random_play import Game

# Bytes travel to the page as Latin-1 text.
VERDICTS = """async (files) => Promise.all(JSON.parse(files).map(async ([raw, tokens]) => {
  try {
    const chain = await readChain(Uint8Array.from(raw, (byte) => byte.charCodeAt(0)));
    const { withheld, faults, ...verdict } = judge(chain, checkpointsIn(tokens.join(" ")));
    return { ...verdict, faults: faults.map((fault) => fault.key) };
  } catch (trouble) {
    if (trouble instanceof Unusable) return null;
    throw trouble;
  }
})).then(JSON.stringify)"""


@pytest.fixture
def verifier(page):
    assert mledger("verifier -o verifier.html").status == 0
    page.goto(Path("verifier.html").resolve().as_uri())
    yield page
    assert (page.errors, page.requests) == ([], [])


def verdicts(verifier, files):
    sent = json.dumps([(raw.decode("latin-1"), tokens) for raw, tokens in files])
    return json.loads(verifier.evaluate(VERDICTS, sent))


def choose(verifier, raw, name="campaign.jsonl"):
    verifier.set_input_files("#export", {"name": name, "mimeType": "text/plain", "buffer": raw})


def told(verifier, state):
    return verifier.locator(f"#verdict[data-state={state}]").inner_text()


def test_the_committed_page_is_current():
    committed = (ROOT / "docs" / "verifier.html").read_text(encoding="utf-8")
    assert committed == mledger("verifier").out, "run `mledger verifier -o docs/verifier.html`"


def test_the_command_needs_no_campaign_and_overwrites_none(tmp_path):
    for _ in range(2):
        assert mledger("verifier -o page.html --json").json == {"path": "page.html"}
    assert mledger("verifier --json").json == {"html": Path("page.html").read_text(encoding="utf-8")}
    assert "is a campaign" in Table.new(tmp_path / "ours.mledger").refuse("verifier -o ours.mledger")


def test_its_hash_is_sha256_at_every_length_of_padding(verifier):
    texts = ["é" * (length // 2) + "x" * (length % 2) for length in (*range(200), 100_000)]
    hashes = verifier.evaluate("(texts) => texts.map(digest)", texts)
    assert hashes == [sha256(text.encode()).hexdigest() for text in texts]


def test_it_agrees_with_the_ledger_on_every_export(verifier):
    files = [(raw, tokens) for raw, tokens, _ in cases().values()]
    files += [(raw, [TOKEN]) for raw in saved_again(WARDENS).values()]
    assert verdicts(verifier, files) == [ledgers_verdict(raw, tokens) for raw, tokens in files]
    entries, raws = zip(*tampered(), strict=True)
    found = verdicts(verifier, [(raw, []) for raw in raws])
    assert tuple(verdict["first_bad_entry"] for verdict in found) == entries


def test_all_three_verifiers_agree_on_one_readers_export(verifier, crew):
    crew.do("whisper ana Marker", "stress bo 1 --secret", "give ana Key --to ana", "note shared", "reveal 5")
    sound, tokens = crew.do("export --as ana"), [crew.json("checkpoint")["checkpoint"]]
    files = [(text.encode(), tokens) for text in (sound, sound.replace("Marker", "Market"))]
    found = verdicts(verifier, files)
    assert found == [agreed_verdict(*file) for file in files]
    assert [(one["first_bad_entry"], one["witnessed_through"]) for one in found] == [(None, 8), (4, 0)]


def test_a_player_chooses_the_demo_and_pastes_a_message_from_the_chat(browser, tmp_path):
    def verdict(raw, state):
        Path(f"{state}.jsonl").write_bytes(raw)
        browser.choose("#export", f"{state}.jsonl")
        return browser.text(f"#verdict[data-state={state}]")

    assert mledger("demo --lang es").status == mledger("verifier -o verifier.html").status == 0
    demo = Table(next(tmp_path.rglob("campaign.mledger")))
    token, then = demo.json("checkpoint")["checkpoint"], demo.json("verify")["entries"]
    demo.do("note 💀 --secret", "note 💀")
    export = demo.do("export")
    browser.visit("verifier.html")
    assert demo.json("verify")["head"] in verdict(export.encode("utf-16"), "unwitnessed")
    browser.fill("#checkpoint", f"Warden, 23:10\nGood game! `{token[:30]}\n> {token[30:]}`.")
    assert f"entries 1 to {then}:" in browser.text("#verdict[data-state=verified]")
    assert "do not cover: 2." in browser.text("#verdict") and browser.run("secrets.hidden")
    assert f"Entry #{then + 2} is changed" in verdict(export.replace("💀", "🙂").encode(), "failed")
    assert "download" in verdict(export.encode()[:-99], "incomplete")
    verdict(demo.do("export --warden").encode(), "verified")
    assert not browser.run("secrets.hidden") and "secrets in it" in browser.text("#secrets")


def test_a_cut_players_export_is_not_called_the_wardens(verifier, crew):
    def warning(text, state):
        verifier.reload()
        verifier.fill("#checkpoint", "")
        choose(verifier, text.encode())
        told(verifier, state)
        return verifier.inner_text("#secrets") if verifier.is_visible("#secrets") else None

    def without_last_entry():
        return "".join(crew.do("export").splitlines(keepends=True)[:-1])

    crew.do("note a --secret", "note b", "reveal 4")
    unknown = say("en", "verifier.page.secrets_unknown")
    assert warning(crew.do("export"), "unwitnessed") is None
    assert warning(without_last_entry()[:-40], "incomplete") == unknown
    assert "its end is missing" in warning(without_last_entry(), "unwitnessed")
    verifier.fill("#checkpoint", crew.json("checkpoint")["checkpoint"])
    told(verifier, "failed")
    assert verifier.inner_text("#secrets") == unknown
    crew.do("note c --secret", "note d --secret", "reveal 8")
    assert warning(without_last_entry(), "unwitnessed") is None


@pytest.mark.parametrize(
    "lines",
    [
        ["note a --keep"],
        ["note a", "undo"],
        ["note a", "amend 4 'note b' --reason x"],
        ["stress ana 1", "amend 4 'note b' --reason x", "amend 4 'note c' --reason x"],
    ],
)
def test_kept_and_withdrawn_words_verify_alike_and_mark_the_wardens_copy(verifier, crew, lines):
    crew.do(*lines, "note shared --keep", f"reveal {4 + len(lines)}", "say aloud")
    tokens = [crew.json("checkpoint")["checkpoint"]]
    files = [(crew.do(line).encode(), tokens) for line in ("export", "export --warden")]
    found = verdicts(verifier, files)
    assert found == [agreed_verdict(*file) for file in files] and all(one["ok"] for one in found)
    warned = [verifier.evaluate("(raw) => holdsSecrets(Uint8Array.from(raw))", [*raw]) for raw, _ in files]
    assert warned == [False, True]


def test_a_checkpoint_may_be_broken_anywhere(verifier):
    pasted = [f"see {TOKEN[:at]}{gap}{TOKEN[at:]}\nface" for at in range(len(TOKEN)) for gap in ("\r\n", " ")]
    found = verifier.evaluate("(texts) => texts.map((text) => checkpointsIn(text)[0].word)", pasted)
    assert set(found) == {TOKEN}


def test_a_mishap_is_told_from_tampering(verifier):
    lines = PLAYERS.splitlines()
    entries = [json.loads(line) for line in lines]
    with io.BytesIO() as archive:
        with zipfile.ZipFile(archive, "w") as files:
            files.writestr("campaign.jsonl", PLAYERS)
        zipped = archive.getvalue()
    wrapped = "\n".join(line[at : at + 76] for line in lines for at in range(0, len(line), 76))
    relaid = (
        "\n".join(json.dumps(entry, indent=2) for entry in entries),
        json.dumps(entries),
        "".join(lines),
        wrapped,
        PLAYERS.replace('"', "”"),
        f"<html><pre>{PLAYERS}</pre>",
    )
    for raw, state, key in (
        (zipped, "unusable", "zipped"),
        (gzip.compress(PLAYERS.encode()), "unusable", "zipped"),
        (b"", "unusable", "empty"),
        *((text.encode(), "unusable", "reformatted") for text in relaid),
        (PLAYERS.encode()[:-40], "incomplete", "unfinished"),
        (PLAYERS.encode()[:-40] + b"\n", "failed", "damaged_entry"),
        (PLAYERS.replace('"entry":2', '"entry":3').encode().rstrip(), "failed", "damaged_entry"),
    ):
        verifier.reload()
        choose(verifier, raw)
        assert say("en", f"verifier.page.{key}", entry=2) in told(verifier, state)
    verifier.fill("#checkpoint", TOKEN)
    choose(verifier, resealed(WARDENS.replace("Run.", "Sit.")).encode() + b'{"entry":3')
    assert "rewritten" in told(verifier, "failed")


@pytest.mark.parametrize("seed", range(3))
def test_only_an_export_with_more_than_the_players_one_is_warned_of(verifier, seed):
    game = Game(random.Random(seed), "app").with_crew()
    for _ in range(8):
        game.play(20, corrections=0.15)
        files = [Path(game.export("x.jsonl", warden)).read_text("utf-8") for warden in (False, True)]
        warned = verifier.evaluate(
            "(files) => files.map((text) => holdsSecrets(encoder.encode(text)))", files
        )
        assert warned == [False, files[0] != files[1]]


def test_its_words_are_a_players():
    for lang, jargon in (("en", r"\bhead\b|witness|seal"), ("es", "testigo|sella|da fe")):
        assert not re.search(jargon, " ".join(catalogue(lang, "verifier").values()), re.IGNORECASE)


def test_it_opens_in_the_language_that_it_was_written_for(browser):
    assert mledger("verifier --lang es -o es.html").status == 0
    browser.visit("es.html")
    assert browser.run("[document.title, document.documentElement.lang]") == ["Verifica una campaña", "es"]


def test_the_checking_scripts_work_without_the_page(page):
    for name in CHECKING_SCRIPTS:
        page.add_script_tag(content=source_of(name))
    assert verdicts(page, [(PLAYERS.encode(), [TOKEN])]) == [ledgers_verdict(PLAYERS.encode(), [TOKEN])]


def test_each_kind_of_failure_has_its_own_words_in_both_languages(verifier, table):
    for name, state, key, fields in (
        ("cut", "failed", "tail_cut", {"entry": 2, "entries": 1}),
        ("forged", "failed", "rewritten", {"entry": 2}),
        ("torn", "incomplete", "unfinished", {"entry": 2}),
        ("swapped", "failed", "damaged_entry", {"entry": 1}),
        ("cut short", "unusable", "mistyped", {"text": TOKEN[:-1]}),
        ("another campaign", "unusable", "other_campaign", {"text": cases()["another campaign"][1][0]}),
        ("newer", "unusable", "newer_format", {}),
        ("prose", "unusable", "not_export", {}),
        ("database", "unusable", "not_export_database", {}),
    ):
        raw, tokens, _ = cases().get(name) or (table.where.read_bytes(), [], None)
        verifier.fill("#checkpoint", " ".join(tokens))
        choose(verifier, raw)
        for lang in ("es", "en"):
            verifier.locator(f"button[lang={lang}]").dispatch_event("click")
            assert say(lang, f"verifier.page.{key}", **fields) in told(verifier, state)


def test_a_dropped_file_with_markup_in_it_stays_text_and_fits_a_phone(verifier):
    name = "<img src=x onerror=alert(1)>" + "W" * 150
    verifier.set_viewport_size({"width": 320, "height": 640})
    dropped = verifier.evaluate_handle(
        "([text, name]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d; }",
        [resealed(WARDENS.replace("Ío", name)), name],
    )
    verifier.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    assert name in told(verifier, "unwitnessed")
    assert verifier.inner_text("#chosen") == name
    assert verifier.locator("img").count() == 0
    assert verifier.evaluate("document.documentElement.scrollWidth") == 320


def test_a_long_export_is_checked_to_its_end(verifier):
    header, first, second = PLAYERS.splitlines(keepends=True)
    choose(verifier, resealed(header + first + second * 2500).encode())
    told(verifier, "unwitnessed")
    assert verifier.locator("dd").all_inner_texts()[:3] == ["Ío", "2501", "2500"]


def test_it_speaks_the_browsers_language_and_explains_itself_without_scripts(verifier):
    spanish = verifier.context.browser.new_page(locale="es-MX")
    spanish.goto(verifier.url)
    assert (spanish.title(), spanish.get_attribute("html", "lang")) == ("Verifica una campaña", "es")
    preview = verifier.context.browser.new_page(java_script_enabled=False)
    preview.goto(verifier.url)
    assert preview.locator("noscript p").is_visible()
    assert not preview.locator("main").is_visible()
