"""A program that finds its token as the manual says gets in."""

import re
from pathlib import Path

import httpx

from fracas import Fight

MANUAL = Path(__file__).parents[2] / "docs/reference/api.md"


def test_the_token_is_where_the_manual_says_in_every_link(served):
    Fight.create("den", "add Ada pc").close()
    links, shapes = served.links("den"), re.findall(r"`(/\S*TOKEN\S*)`", MANUAL.read_text(encoding="utf-8"))
    patterns = [re.escape(shape).replace("TOKEN", "([^/?]+)").replace("NAME", "den") for shape in shapes]
    routes = {links.gm: "view", links.table: "view", links.players["Ada"]: "view", links.join: "private/characters"}
    for link, route in routes.items():
        [token] = [found[1] for each in patterns if (found := re.fullmatch(each, link.removeprefix(served.origin)))]
        headers = {"Authorization": f"Bearer {token}"}
        assert httpx.get(f"{served.local}/api/{route}?fight=den", headers=headers, trust_env=False).status_code == 200
