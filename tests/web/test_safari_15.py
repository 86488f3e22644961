"""The pages use nothing that Safari 15.0 lacks. Chromium stands in for it, with those features taken out."""

import re

import pytest
from playwright.sync_api import expect
from safari15 import as_safari_15
from served import PHONE

from fracas import Fight
from fracas.web.app import STATIC

# What can't be taken out of Chromium, or is on a path that no test takes, is looked for in the source.
LACKING = {
    ".js": r"\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|with|showModal|requestSubmit|randomUUID)\("
    r"|(event|\))\??\.submitter|AbortSignal\.\w+\(|structuredClone|Object\.(hasOwn|groupBy)\b|withResolvers"
    r"|\(\?<[=!]|static \{|:has\(",
    ".css": r":has\(|\d[dsl]v[hw]\b|color-mix|oklch|light-dark|@layer|@container|subgrid|::backdrop|&"
    r"|overflow-wrap: anywhere|,\s+:focus-visible|@media[^{]*[<>]"
    r"|(?<!-select: none;\n  )(?<!-select: all;\n  )(?<!-)user-select",
}


@pytest.mark.parametrize("suffix", LACKING)
def test_the_source_has_none_of_it(suffix):
    files = list(STATIC.rglob(f"*{suffix}"))
    found = [
        (file.name, each[0])
        for file in files
        for each in re.finditer(LACKING[suffix], file.read_text(encoding="utf-8"))
    ]
    assert files and found == []


def test_a_fight_is_played_on_every_page(served, visit):
    cast = "system passive\nzone Hall\nadd Ada pc hp=20 init=5\nadd 4 Zib hp=9\nplace all Hall\nstart\ndamage Ada 9"
    Fight.create("den", cast).close()
    links = served.links("den")
    phone, display = visit(links.join, PHONE, before=as_safari_15), visit(links.table, before=as_safari_15)
    phone.get_by_role("button", name="Ada").click()
    phone.get_by_role("button", name="Health").click()
    assert phone.evaluate("[typeof AbortSignal.timeout, typeof [].at]") == ["undefined", "undefined"]
    phone.get_by_label("Hit points for Ada").fill("2")
    phone.get_by_role("button", name="Heal", exact=True).click()
    expect(display.locator("#order")).to_contain_text("13/20")
    expect(phone.locator("#done")).to_be_in_viewport(ratio=1)

    page = visit(served.home, before=as_safari_15)
    page.get_by_role("link", name="den").click()
    page.locator("#amount").fill("3")
    page.get_by_role("button", name="Heal", exact=True).click()
    expect(phone.locator(".character")).to_contain_text("16/20")
    page.keyboard.press("k")
    expect(page.locator("#selection h2")).to_have_text("Zib 4")

    page.get_by_role("button", name="Condition").press("Enter")
    first, close = page.locator('[name="label"]'), page.get_by_role("button", name="Close")
    expect(first).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(close).to_be_focused()
    page.keyboard.press("Tab")
    expect(first).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#dialog")).to_be_hidden()
    expect(page.get_by_role("button", name="Condition")).to_be_focused()
    page.get_by_role("button", name="Lab").click()
    expect(page.get_by_role("button", name="Compare")).to_be_visible()
