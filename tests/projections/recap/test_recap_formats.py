"""Users' text stays text in Markdown, chat, forums and notes, and each format keeps its own promises."""

import json
import re
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ledger import Ledger
from projections import View
from projections.recap.discord import messages
from projections.recap.markup import Markdown
from projections.recap.outline import Block, Span

NASTY = [
    "<script>alert(1)</script>",
    "=1+1",
    "@everyone <@&123> @here",
    "[url]x[/url] [/] [/quote]",
    "*x* | y __z__ ~~w~~ `c` ||s||",
    "../../x",
    "# not a heading",
    "1. not a list",
    "![i](https://example.org/i.png) [[Note]] &amp; \\",
]
ZERO_WIDTH = "\u200b"


def with_text_everywhere(table, text):
    """Entry 2 names a character with it; then it is a title, a place, a note and a reason."""
    table.add(text, player=text)
    table.do(["session", "start", text], ["move", "all", f"{text} bay"], ["say", text, "--public"])
    ruling = ["--ruled", "critical-success", "--reason", text]
    table.do(["check", "all", "speed", *ruling, "--note", text, "--public"])


def parsed(markdown):
    """The kinds of block and of inline mark in a document, and its text as a reader sees it."""
    kinds, seen = set(), []
    for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown):
        parts = token.children or ()
        kinds |= {part.type.removesuffix("_open").removesuffix("_close") for part in (token, *parts)}
        seen += ["".join("\n" if part.type == "hardbreak" else part.content for part in parts)] * bool(parts)
    return kinds - {"inline", "text", "paragraph"}, "\n".join(seen)


def as_chat_shows(message):
    return re.sub(r"\\(\W|_)", r"\1", message).replace(ZERO_WIDTH, "")


@pytest.mark.parametrize("text", NASTY)
def test_hostile_text_reads_as_typed_in_markdown_chat_and_forums(table, text):
    with_text_everywhere(table, text)
    markdown = table.do("recap")
    kinds, seen = parsed(markdown)
    assert kinds == {"heading", "strong", "blockquote", "bullet_list", "list_item", "code_inline"}
    for sentence in (
        "Session 1: {0}",
        "{0} goes to {0} bay",
        "\n{0}\n",
        "played by {0}",
        "ruling). “{0}” “{0}”",
    ):
        assert sentence.format(text) in seen
    assert "@everyone" not in markdown

    chat = "\n".join(table.json("recap --format discord")["messages"])
    assert as_chat_shows(chat).count(text) == seen.count(text)
    assert not re.search(rf"@(?!{ZERO_WIDTH})|[<\[|~_]", re.sub(r"\\.", "", chat))

    post = table.do("recap --format bbcode")
    assert post.replace(ZERO_WIDTH, "").count(text) == seen.count(text)
    assert set(re.findall(r"\[/?([\w*]*)\]", post)) == {"b", "u", "i", "quote", "list", "*"}
    assert post.count("[/quote]") == 1 and not re.search(rf"[@<](?!{ZERO_WIDTH})", post)


@settings(max_examples=300)
@given(
    st.lists(st.text("ab1 .)-+=#>*_`~|[]()<>&;:!\\/@%$", min_size=1).map(str.strip), min_size=1, max_size=4),
    st.sampled_from(["text", "quote", "item"]),
)
def test_no_text_at_all_becomes_markdown(lines, kind):
    text = "\n".join(lines).strip()
    kinds, seen = parsed(Markdown().block(Block(kind, [Span(text)])))
    assert seen == text
    assert kinds - {"hardbreak"} == {"quote": {"blockquote"}, "item": {"bullet_list", "list_item"}}.get(
        kind, set()
    )


@pytest.mark.parametrize("format", ["markdown", "discord", "bbcode", "html"])
def test_control_codes_are_spelt_out(table, format):
    with_text_everywhere(table, "red\x1b[31m\u202e\nsecond")
    told = table.do(f"recap --format {format}")
    assert not re.search("[\x1b\u202e]", told) and "x1b" in told and "\nsecond\n---" not in told
    assert "↵ second" in told


@pytest.mark.parametrize(
    ("format", "shown"),
    [("markdown", "<{}>"), ("discord", "<{}>"), ("bbcode", "[url]{}[/url]"), ("html", 'href="{}"')],
)
def test_a_link_cannot_end_its_own_tag(crew, format, shown):
    crew.do(["note", "x", "--link", 'https://example.org/"><b>[/url]@everyone'])
    link = "https://example.org/%22%3E%3Cb%3E%5B/url%5D%40everyone"
    assert shown.format(link) in crew.do(f"recap --format {format}")


# ---- Discord


def units(message):
    return len(message.encode("utf-16-le")) // 2


def test_messages_are_cut_between_beats_and_hold_the_whole_story(crew):
    for number in range(12):
        crew.do(f"move all Deck{number}", f"save ana fear -d 77 --note 'cause{number}: {'x' * 400}'")
        crew.do(f"panic ana -d 20 --note effect{number}:")
    sent = crew.json("recap --format discord")["messages"]
    assert len(sent) > 3 and max(map(units, sent)) <= 2000
    for number in range(12):
        (holder,) = [message for message in sent if f"cause{number}:" in message]
        assert f"effect{number}:" in holder
    assert not any(message.splitlines()[-1].startswith("#") for message in sent)
    assert " ".join(sent).split() == crew.do("recap").split()
    assert f"Message 2 of {len(sent)}" in crew.do("recap --format discord")


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.sampled_from(["word ", "*", "\\", "👾", "@here", "a\n", "é"]), st.integers(1, 2100))
    ).map(lambda runs: "x" + "".join(piece * count for piece, count in runs[:4]))
)
def test_a_beat_too_long_for_one_message_loses_nothing(text):
    sent = messages([[Block("h2", [Span("Top")])], [Block("quote", [Span(text)])]])
    assert all(0 < units(message) <= 2000 and "@here" not in message for message in sent)
    shown = [as_chat_shows(re.sub("(?m)^> ?", "", message)) for message in sent]
    assert "".join("".join(shown).split()) == "".join(f"## Top {text}".split())


# ---- Obsidian


def notes(folder="vault"):
    return {
        path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in Path(folder).rglob("*.md")
    }


def reached(folder):
    """Where the links of a folder lead. Obsidian takes only those that begin with a dot as exact."""
    targets = set()
    for note in Path(folder).rglob("*.md"):
        for target in re.findall(r"\[\[([^|\]]*)", note.read_text("utf-8")):
            assert target.startswith(("./", "../"))
            targets.add((note.parent / f"{target}.md").resolve())
    return targets


def front_matter(note):
    lines = note.split("---\n")[1].splitlines()
    return {key: json.loads(value) for key, _, value in (line.partition(": ") for line in lines)}


@pytest.fixture
def played(crew):
    crew.do("session start One --played-at 2026-03-07", "check ana speed -d 11", "session end")
    crew.do("session start Two", "stress ana,bo 1", "recap --format obsidian -o vault")
    return crew


def test_a_vault_has_a_note_for_each_session_and_character_and_every_link_leads_to_one(played):
    found = notes()
    sessions, characters = (
        ["Sessions/Session 1.md", "Sessions/Session 2.md"],
        ["Characters/Ana.md", "Characters/Bo.md"],
    )
    assert sorted(found) == [*characters, *sessions, "Test.md"]
    assert reached("vault") == set(Path("vault").resolve().rglob("*.md"))
    first = front_matter(found[sessions[0]])
    assert (first["session"], first["title"], first["played"], first["crew"]) == (
        1,
        "One",
        "2026-03-07",
        ["[[../Characters/Ana|Ana]]"],
    )
    assert front_matter(found[characters[1]])["sessions"] == ["[[../Sessions/Session 2|Session 2]]"]
    assert "Ana critically succeeds" in found[characters[0]]


def test_two_folders_or_campaigns_of_one_vault_each_link_to_their_own_notes(played, tmp_path):
    other = type(played).new(tmp_path / "other.mledger")
    other.add("Ana")
    other.do("session start", "stress ana 1", "recap --format obsidian -o both/other")
    played.do("recap --format obsidian -o both/players", "recap --format obsidian --warden -o both/warden")
    for folder in ("both/players", "both/warden", "both/other"):
        assert reached(folder) == set(Path(folder).resolve().rglob("*.md"))


def test_exporting_again_keeps_what_the_user_wrote_where_they_wrote_it(played):
    ana, bo = Path("vault/Characters/Ana.md"), Path("vault/Characters/Bo.md")
    edited = ana.read_text("utf-8").replace("\n# Ana\n", "\n# Ana\n\nShe lied.\n\n- twice\n")
    # Obsidian rewrites every property when one is added.
    edited = edited.replace('type: "character"', "type: character\ntags:\n  - crew").replace('"', "", 2)
    ana.write_text(f"{edited}\n## Mine\nAsk her why.\n", "utf-8")
    bo.write_bytes(b"\xef\xbb\xbf" + bo.read_bytes().replace(b"\n", b"\r\n"))
    played.do("stress ana,bo 5", "session end", "session start Three", "stress ana 1")
    assert played.json("recap --format obsidian -o vault")["kept"] == []
    played.do("recap --format obsidian -o fresh")
    fresh = notes("fresh")
    assert notes()["Characters/Bo.md"] == fresh["Characters/Bo.md"]
    expected = fresh["Characters/Ana.md"].replace("\n# Ana\n", "\n# Ana\n\nShe lied.\n\n- twice\n")
    expected = expected.replace("\n---\n", "\ntags:\n  - crew\n---\n", 1)
    assert ana.read_text("utf-8") == f"{expected}\n## Mine\nAsk her why.\n"
    assert played.json("recap --format obsidian -o vault")["written"] == []


@pytest.mark.parametrize("edit", ["{}", "{}Mine.\n", "Mine.\n\n{}"])
def test_a_note_of_release_1_is_refreshed_and_keeps_what_was_added(played, edit):
    with Ledger.open(played.where) as ledger:
        campaign = View(ledger).world.campaign.state["id"]
    front, body = 'type: "character"\ncampaign: "[[../Test|Test]]"\n---\n\n', "# Ana\n\nOutdated.\n"
    digest = sha256(f"{campaign}\n{front}{body}".encode()).hexdigest()[:32]
    ana = Path("vault/Characters/Ana.md")
    ana.write_text(f'---\nmledger: "{digest}"\n{front}{edit.format(body)}', "utf-8")
    assert played.json("recap --format obsidian -o vault")["written"] == ["Characters/Ana.md"]
    now = ana.read_text("utf-8")
    assert "Ana critically succeeds" in now and now.count("# Ana") == 1
    # Only an edit before the end hides which lines were the ledger's.
    assert ("Mine." in now, "Outdated." in now) == ("Mine." in edit, edit.startswith("Mine"))


@pytest.mark.parametrize(
    ("lang", "folders"),
    [("en", "People Places Ships Items Threads"), ("es", "Personas Lugares Naves Objetos Hilos")],
)
def test_the_wiki_has_linked_pages_for_people_places_ships_items_and_threads(played, lang, folders):
    played.do("npc add Hollis --bio Dockmaster", "move all Dock", "give ana Keycard")
    played.do("give bo Keycard --from ana", "ship add Tug --thrusters 1 --battle 1 --systems 1")
    played.do("say 'Hollis lost the keycard on the Tug'")
    played.do("thread add 'Pay him back' --about hollis", f"recap --format obsidian -o wiki --lang {lang}")
    names = ("Hollis", "Dock", "Tug", "Keycard", "Pay him back")
    paths = [f"{folder}/{name}" for folder, name in zip(folders.split(), names, strict=True)]
    hollis, _, _, keycard, thread = (notes("wiki")[f"{path}.md"] for path in paths)
    assert "Dockmaster" in hollis
    assert f"Hollis lost the [[../{paths[3]}|keycard]] on the [[../{paths[2]}|Tug]]" in hollis
    assert f"[[../{paths[4]}|" in hollis and f"[[../{paths[0]}|Hollis]]" in thread
    assert re.search(r"\|Ana\]\], \[\[.*\|Bo\]\]", keycard)
    assert reached("wiki") == set(Path("wiki").resolve().rglob("*.md"))


def test_a_folder_is_the_players_or_the_wardens(played):
    played.do("save ana body --secret -d 66 --note Spores", "recap --format obsidian -o warden --warden")
    before = notes(), notes("warden")
    assert "another folder" in played.refuse("recap --format obsidian -o vault --warden")
    assert "another folder" in played.refuse("recap --format obsidian -o warden")
    assert (notes(), notes("warden")) == before


def test_somebody_elses_file_is_never_overwritten(played, tmp_path):
    before = notes()
    other = type(played).new(tmp_path / "other.mledger")
    other.add("Ana")
    assert other.json("recap --format obsidian -o vault")["kept"] == ["Test.md", "Characters/Ana.md"]
    assert notes() == before


def test_one_sessions_export_does_not_shorten_the_characters_notes(played):
    before = notes()
    played.do("note More")
    assert played.json("recap --session 2 --format obsidian -o vault")["written"] == ["Sessions/Session 2.md"]
    assert notes()["Characters/Ana.md"] == before["Characters/Ana.md"]


def test_a_note_left_behind_by_a_new_name_is_reported(played):
    played.do("set bo name Boris --reason typo")
    assert played.json("recap --format obsidian -o vault")["stale"] == ["Characters/Bo.md"]


def test_no_name_writes_outside_the_folder_or_over_another_note(table, tmp_path):
    names = [
        *NASTY,
        "a/b",
        "a:b",
        "A\\B",
        "CON",
        "..",
        "Session 1",
        "Test",
        "界" * 200,
        'q"\n---\nx: <% y %>',
    ]
    for name in names:
        table.add(name)
    table.do("session start", "stress all 1", "recap --format obsidian -o deep/vault")
    found = notes("deep/vault")
    assert len({Path(name).stem.casefold() for name in found}) == len(names) + 2
    assert len(list(tmp_path.rglob("*.md"))) == len(found)
    assert not any(re.search(r'[\\:*?"<>|#^\[\]]|/\.|/CON\.', name) for name in found)
    named = {front_matter(note).get("name") for note in found.values()}
    assert named == {None, *(name.replace("\n", " ↵ ") for name in names)}
    assert not re.search("<script|<%", "".join(found.values()))


def test_a_link_inside_the_folder_is_not_followed(played):
    Path("elsewhere").mkdir()
    Path("second").mkdir()
    Path("second/Characters").symlink_to("../elsewhere")
    assert "Characters" in played.refuse("recap --format obsidian -o second")
    assert not list(Path("elsewhere").iterdir())
