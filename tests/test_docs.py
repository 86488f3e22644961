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
from mkdocs.exceptions import Abort

import fracas.fight.api
import fracas.lab.api
from fracas import Fight, Refused
from fracas.home.catalog import examples
from fracas.post.posts import mark_posted, status_post
from fracas.rules.combat import reactions
from fracas.views.markup import FORMATS
from fracas.web import manual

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


def test_the_manual_builds_with_no_broken_link_and_no_page_left_out_of_its_menu():
    site = manual.build(ROOT / "docs", strict=True)
    assert len([name for name in site if name.endswith("index.html")]) == len(PAGES) - 1  # all but the README
    pages = [text.decode() for name, text in site.items() if name.endswith(".html")]
    # What GitHub would show as a table, a list or code, but MkDocs as a paragraph; and what the server's policy blocks.
    assert [found for page in pages for found in re.findall(r"<p>[^<]*\n(?:\| -|- |```).*| style=.*", page)] == []


@pytest.mark.parametrize("fault", ["[A page](nowhere.md)", "[A part](glossary.md#nowhere)", "![A picture](no.webp)"])
def test_the_strict_build_finds_a_broken_link(fault, tmp_path):
    menu = (manual.HERE / "mkdocs.yml").read_text(encoding="utf-8")
    for name in re.findall(r"- (\S+\.md)", menu):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(f"# Title\n\n{fault if name == 'index.md' else ''}", encoding="utf-8")
    with pytest.raises(Abort, match="1 warnings"):
        manual.build(tmp_path, strict=True)


def test_the_readme_links_every_page_and_each_picture_is_used():
    linked = {ROOT / each for each in re.findall(r'(?:]\(|src=")(?!http)([^)"]+)', PAGES[ROOT / "README.md"])}
    assert all(each.exists() for each in linked)
    assert set(PAGES) - linked == {ROOT / "README.md"}
    used = {name for text in PAGES.values() for name in re.findall(r"pictures/([\w.-]+)", text)}
    assert used == {each.name for each in ROOT.glob("docs/pictures/*")}


def test_the_pages_that_the_code_names_are_there():
    sources = [each for folder in ("src", "scripts", "benchmarks") for each in (ROOT / folder).rglob("*.py")]
    named = {name for each in sources for name in re.findall(r"docs/[\w/-]+\.md", each.read_text(encoding="utf-8"))}
    scripts = "".join(each.read_text(encoding="utf-8") for each in (ROOT / "src").rglob("*.js"))
    opened = {f"docs/{path}.md" for path in re.findall(r'(?:helpLink\(|help: )"([\w/-]+)/"', scripts)}
    assert named and opened and {ROOT / each for each in named | opened} <= set(PAGES)


def test_generated_pages_are_current():
    assert {path: PAGES[path] for path in reference.pages()} == reference.pages(), "run scripts/reference.py"


def test_the_posts_in_the_manual_are_real(clock):
    shown = dict(re.findall(r"^```(\w+)\n(.*?)\n```", PAGES[ROOT / "docs/reference/posts.md"], re.S | re.M))
    fight = Fight.create("The gate", shown["fracas"], seed=1)
    mark_posted(fight, status_post(fight, "text").bookmark)
    fight.do(shown["commands"])
    assert {format: status_post(fight, format).messages for format in FORMATS} == {
        format: [shown[format]] for format in FORMATS
    }


@pytest.mark.sweep
def test_the_claims_have_today_s_figures():
    assert [table for table in claims.tables() if table not in PAGES[ROOT / "docs/games/claims.md"]] == []


@pytest.mark.sweep
def test_the_budget_s_encounters_are_those_drawn_and_a_sample_plays_the_same_today():
    kept = claims_budget.figures()
    assert [each.encounter for each in kept] == list(claims_budget.encounters())
    sample = kept[::20]
    assert [claims_budget.play(each.encounter) for each in sample] == sample, "run scripts/claims_budget.py"
