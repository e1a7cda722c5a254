"""The README and the manual run as tests."""

import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import cli
import ledger
import projections
from ledger.errata.revisions import ADDITIONS, ERRATA
from projections.exports.spreadsheet import COLUMNS
from tests.support.driver import mledger

ROOT = Path(ledger.__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def follow(page):
    """Type a page's commands, hold them to the answers that it shows, and count them."""
    shown = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.MULTILINE)
    for line, answer in shown:
        result = mledger(line)
        assert result.status == 0, f"{line}: {result.err}"
        if answer.endswith("…\n"):
            assert result.out.startswith(answer.removesuffix("…\n")), line
        elif answer:
            assert result.out == answer, line
    return len(shown)


@pytest.mark.parametrize(
    "page", ["README.md", "docs/tutorial.md", "docs/inicio.md", "docs/guide/campaign.md"]
)
def test_the_commands_shown_give_the_answers_shown(page):
    assert follow(page) > 8


@pytest.mark.parametrize("page", ["docs/guide/recaps.md", "docs/guide/secrets.md"])
def test_the_commands_shown_on_the_demo_give_the_answers_shown(page, monkeypatch):
    mledger("demo")
    monkeypatch.chdir("mledger-demo")
    assert follow(page) > 1


def test_every_erratum_has_its_row_in_the_rules():
    text = (ROOT / "docs/rules.md").read_text("utf-8").partition("\n## Errata")[2]
    rows = re.findall(r"^\| `(\w+)` (\* )?\| (\d+) \|", text, re.MULTILINE)
    assert {name: int(revision) for name, _, revision in rows} == ERRATA
    assert {name for name, star, _ in rows if star} == ADDITIONS


def test_the_command_reference_names_every_csv_column():
    section = (ROOT / "docs/commands.md").read_text("utf-8").partition("\n## CSV")[2].partition("\n## ")[0]
    cells = re.findall(r"^\| (`.*?) \|", section, re.MULTILINE)
    assert sorted(" ".join(cells).replace("`", "").split()) == sorted(COLUMNS)


def anchors(page):
    """As GitHub makes them: a heading that repeats gains a number."""
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    slugs = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return {f"{slug}-{n}" if (n := slugs[:at].count(slug)) else slug for at, slug in enumerate(slugs)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    text = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for target, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", text):
        assert anchor in anchors(page.parent / (target or page.name))


def test_the_architecture_gives_the_layers_of_the_import_contract_and_every_folder():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    table = (ROOT / "docs/architecture.md").read_text("utf-8").partition("\n## Glossary")[0]
    cells = re.findall(r"^\| (`.*?) \|", table, re.MULTILINE)
    named = [
        re.sub(r"`|\.py|/(?=`)", "", name).replace("/", ".") for cell in cells for name in cell.split(", ")
    ]
    layers = " | ".join(project["tool"]["importlinter"]["contracts"][0]["layers"]).split(" | ")
    assert named == [layer for layer in layers if layer in named]
    for package in ("cli", "ledger"):
        for folder in (ROOT / package).glob("*/__init__.py"):
            assert f"{folder.parent.name}/`" in table


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme] == []


def test_the_api_page_runs_and_names_everything_public():
    exec("".join(blocks("docs/api.md", "python")), {})
    text = (ROOT / "docs/api.md").read_text("utf-8")
    for module in (ledger, ledger.commands, projections, cli):
        assert [name for name in module.__all__ if not re.search(rf"`(cli\.)?{name}\b", text)] == []
        assert all(getattr(module, name) for name in module.__all__)


def test_the_example_bot_records_a_repeated_message_once():
    printed = subprocess.run(
        [sys.executable, ROOT / "examples/bot.py"], capture_output=True, check=True
    ).stdout.decode()
    assert printed.count("CRITICAL FAILURE") == 2 and "Did you mean Ana?" in printed
    assert printed.splitlines()[-3:] == ["Stress: 3", "Audit passed: True", "Verified: True"]


def test_the_demo_runs_from_a_built_wheel(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "zipfile", "-e", wheel, "site"], check=True)
    program = "import cli.__main__ as m; assert '/site/' in m.__file__; m.main()"
    installed = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    for line in ("demo", "-c mledger-demo recap --format html -o recap.html", "verifier -o verifier.html"):
        subprocess.run(
            [sys.executable, "-c", program, *line.split()], env=installed, check=True, capture_output=True
        )
    assert Path("recap.html").stat().st_size > 0
