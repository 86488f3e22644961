"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import doctest
import re
import shlex
from pathlib import Path

import claims
import claims_budget
import pytest
import reference
from helpers import fracas as run

import fracas.fight.api
import fracas.lab.api
from fracas import Fight, Refused
from fracas.home.catalog import examples
from fracas.post.posts import mark_posted, status_post
from fracas.rules.combat import reactions
from fracas.views.markup import FORMATS

ROOT = Path(__file__).parent.parent
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}


def blocks(language):
    found = ((path, re.findall(rf"```{language}\n(.*?)```", text, re.S)) for path, text in PAGES.items())
    return [pytest.param(block, id=path.stem) for path, each in found for block in each]


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples(code, monkeypatch):
    monkeypatch.setattr(reactions, "PRESETS", dict(reactions.PRESETS))  # an example registers one more
    assert "assert" in code
    exec(code, {})


@pytest.mark.parametrize("commands", blocks("fracas"))
def test_command_examples(commands):
    fight = Fight(seed=1)
    told = fight.do(commands)
    assert not fight.view().asks
    assert not any("Not done" in line or "dropped" in line for line in told)


@pytest.mark.parametrize(
    "page", [path for path, text in PAGES.items() if "```console" in text], ids=lambda path: path.stem
)
def test_a_page_s_transcript_is_one_real_fight(page):
    """A command with nothing under it has had its output left out."""
    fight = Fight(seed=1)
    for exchange in re.split(r"^> ", "".join(re.findall(r"```console\n(.*?)```", PAGES[page], re.S)), flags=re.M)[1:]:
        command, *shown = exchange.splitlines()
        try:
            told = fight.do(command)
        except Refused as refusal:
            assert shown == [f"Refused: {refusal.cause}"]
        else:
            assert shown in ([], told)


@pytest.mark.parametrize("script", [each for each in blocks("sh") if re.search("^fracas ", each.values[0], re.M)])
def test_shell_examples(script, tmp_path, monkeypatch, discord):
    """All but what would be fetched from the internet, with the files and fights that they suppose."""
    monkeypatch.chdir(tmp_path)
    newt = "Newt: AC 7 [12], HD 1 (4hp), Att 1 x bite (1d4), THAC0 19 [0], ML 7"
    [quietest] = re.findall(r"```toml\n# quietest.toml\n(.*?)```", PAGES[ROOT / "docs/house-systems.md"], re.S)
    Path("monsters").mkdir()
    files = {"bestiary.md": newt, "monsters/newt.txt": newt, "quietest.toml": quietest}
    for name, text in (files | {"mill.fracas": examples()["crypt"]}).items():
        Path(name).write_text(text, encoding="utf-8")
    for name in ("Friday night", "siege"):
        if f"new {name}" not in script:
            Fight.create(name, examples()["ambush"]).close()
    for line in re.findall(r"^fracas (?!library fetch).*", script, re.M):
        for command in line.split(" && "):
            words = shlex.split(command, comments=True)[1:]
            words = [each for each in words if words[0] != "import" or not each.startswith("https:")]
            assert run(*words, stdin=(discord.url if words[0] == "webhook" else newt).encode())


def test_docstring_examples():
    assert [doctest.testmod(module) for module in (fracas.fight.api, fracas.lab.api)] == [(0, 3), (0, 4)]


def test_links():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text):
            headings = re.findall(r"^#+ (.*)", (path.parent / target).read_text(encoding="utf-8"), re.M)
            assert anchor in ["", *(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)]


def test_generated_pages_are_current():
    assert {path: PAGES[path] for path in reference.pages()} == reference.pages(), "run scripts/reference.py"


def test_the_posts_in_the_manual_are_real(clock):
    shown = dict(re.findall(r"^```(\w+)\n(.*?)\n```", PAGES[ROOT / "docs/running/by-post.md"], re.S | re.M))
    fight = Fight.create("The gate", shown["fracas"], seed=1)
    mark_posted(fight, status_post(fight, "text").bookmark)
    fight.do(shown["commands"])
    assert {format: status_post(fight, format).messages for format in FORMATS} == {
        format: [shown[format]] for format in FORMATS
    }


def test_the_claims_have_today_s_figures():
    assert [table for table in claims.tables() if table not in PAGES[ROOT / "docs/games/claims.md"]] == []


def test_the_budget_s_encounters_are_those_drawn_and_a_sample_plays_the_same_today():
    kept = claims_budget.figures()
    assert [each.encounter for each in kept] == list(claims_budget.encounters())
    sample = kept[::20]
    assert [claims_budget.play(each.encounter) for each in sample] == sample, "run scripts/claims_budget.py"
