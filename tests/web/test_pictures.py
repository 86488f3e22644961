"""The zone map and the system strip, given real views. What they send is carried out by a real fight."""

from importlib.resources import files

import msgspec
from browsing import violations
from playwright.sync_api import expect
from served import snapshot_of

from fracas import Fight
from fracas.fight.snapshots import offers_to_the_gm

STAGE = """async () => {
  const { h, patch } = await import("/static/shared/dom.js");
  const { zoneMap } = await import("/static/components/map/map.js");
  const { plan } = await import("/static/components/map/plan.js");
  const { systemPicture } = await import("/static/components/system.js");
  const sheets = ["pieces", "dice", "map/map", "map/plan", "map/editor", "system"];
  await Promise.all(sheets.map((name) => new Promise((onload) => {
    document.head.append(h("link", { rel: "stylesheet", href: `/static/components/${name}.css`, onload }));
  })));
  const main = h("main", { style: { "max-width": "640px", padding: "10px", background: "var(--panel)" } });
  document.body.replaceChildren(h("header", {}, h("h1", { class: "for-readers" }, "Stage")), main);
  window.sent = [];
  window.show = (shown, options, live) => {
    const onCommand = (text) => {
      sent.push(text);
      document.body.toggleAttribute("data-sent", true);
      return !window.refusing;
    };
    if (!options.compact) options.plan = plan;
    if (live) Object.assign(options, { onCommand, onSelect() {} });
    patch(main, systemPicture(shown, options.onCommand), zoneMap(shown.view, options));
  };
}"""
MILL = (files("fracas") / "examples/mill.fracas").read_text()
FOUR = "add Ada pc hp=9\nadd Bo pc hp=9\nadd 2 Orc hp=5"


class Stage:
    def __init__(self, visit, served, **device):
        self.page = visit(f"{served.origin}/static/no-link.html", **device)
        self.page.evaluate(STAGE)

    def begin(self, commands, actor=None):
        self.fight, self.actor = Fight(seed=2), actor
        self.fight.do(commands)
        self.show()

    def show(self, viewer="gm", live=True, **more):
        offers = msgspec.to_builtins(offers_to_the_gm(self.fight, self.actor))
        options = {"gm": viewer == "gm", "actor": self.actor, "offers": offers, "selected": [self.actor] * bool(offers)}
        self.page.evaluate("(given) => show(...given)", [snapshot_of(self.fight, viewer), options | more, live])

    def carry_out(self):
        (line,) = self.page.evaluate("delete document.body.dataset.sent, sent.splice(0)")
        self.fight.do(line)
        self.show()
        return line

    def thing(self, name):
        return self.page.locator(f'.zone-map [data-name="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)


def test_playing_on_the_map(visit, served):
    stage = Stage(visit, served)
    page, thing = stage.page, stage.thing
    stage.begin(f"{MILL}\nsystem players-first\noption count_actions=false\nstart", "Dov")
    expect(thing("Yard")).to_have_attribute("data-lit", "")
    expect(thing("Loft")).not_to_have_attribute("data-lit", "")
    expect(page.locator(".map-border")).to_have_count(5)
    thing("Dov").drag_to(thing("Yard").locator("> .map-name"))
    assert stage.carry_out() == "Dov: move Yard"
    thing("Cart").get_by_role("button").press("Enter")
    assert stage.carry_out() == "Dov: approach Cart"
    expect(thing("Cart")).to_contain_text("Dov")
    thing("Bandit 1").click()
    stage.button("engage Bandit 1 reach").click()
    stage.carry_out()
    expect(page.get_by_role("group", name="Melee at reach")).to_contain_text("Dov")
    thing("Ada").drag_to(thing("Loft").locator("> .map-name"))
    assert stage.carry_out() == 'place "Ada" "Loft"'
    stage.fight.do("place Bram Yard\nhide Chief")
    stage.actor = "Bram"
    stage.show()
    expect(thing("Chief")).to_contain_text("hidden")
    thing("Bram").drag_to(thing("Bandit 2"))
    assert stage.carry_out() == "Bram: engage Bandit 2"
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page) == []

    stage.button("Area").click()
    page.get_by_label("Damage").fill("3")
    thing("Bandit 2").click()
    stage.show()
    expect(page.locator("[data-caught] b")).to_have_text(["Bram", "Bandit 2"])
    before = stage.fight.view().combatants
    stage.button("Hit them").click()
    stage.carry_out()
    after = stage.fight.view().combatants
    assert [old.name for old, new in zip(before, after, strict=True) if new.hp < old.hp] == ["Bram", "Bandit 2"]

    page.set_viewport_size({"width": 360, "height": 740})
    stage.show("table", live=False, compact=True)
    expect(page.get_by_role("button")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_drawing_a_map_and_each_family_of_system(visit, served):
    stage = Stage(visit, served)
    page, button = stage.page, stage.button
    stage.begin(FOUR)
    button("Add zone").click()
    for name in ("Great hall", "Yard"):
        page.get_by_label("Name").fill(name)
        button("Add").click()
        stage.carry_out()
    button("Border").click()
    page.get_by_label("Moving").select_option("difficult")
    button("Set").click()
    stage.carry_out()
    expect(page.locator(".map-border")).to_have_text("difficult")
    button("Remove").click()
    stage.carry_out()
    expect(page.locator(".map-border")).to_have_count(0)
    button("Fixture").click()
    page.get_by_label("Name").fill("Old well")
    page.get_by_label("Effect").fill("warded")
    page.get_by_label("Cover").check()
    button("Add").click()
    stage.carry_out()
    button("Hide or remove").click()
    page.get_by_label("Zone or fixture").select_option("Old well")
    button("Hide").click()
    stage.carry_out()
    expect(stage.thing("Old well")).to_have_text("Old well cover warded hidden")
    stage.show(selected=["Ada", "Bo"])
    button("Place").click()
    page.get_by_label("Put Ada, Bo in").select_option("Yard")
    button("Put there").click()
    stage.carry_out()
    expect(stage.thing("Yard").locator(".map-token b")).to_have_text(["Ada", "Bo"])

    strip = page.locator(".system-picture")
    for system, then, shown in [
        ("split-side\nadd Cy pc init=-20", "", "after the foes"),
        ("troika", "", "Ada ×2"),
        ("savage-cards\ndice typed", "draw Ada QC\ndraw Bo 2H\ndraw Orc 3H", "Q♣"),
        ("passes\nadd Cy pc init=20\ndice Cy typed", "roll Cy nat 4", "14Cy"),
        ("wfrp-effective\nadd Cy pc i=40 a=2", "", "20Cy"),
        ("combat-die", "", "The party goes first."),
        ("query", "Ada: ask how many", "1Something attacksquestion asked"),
        ("we-go", "Ada: declare hold the door", "✓ Ada"),
        ("physical", "", "Nobody holds it"),
    ]:
        stage.begin(f"system {system}\n{FOUR}\nstart\n{then}")
        expect(strip).to_contain_text(shown)
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            assert violations(page) == []
    page.get_by_label("Who gets the token").select_option(label="Bo")
    button("Hand over").click()
    stage.carry_out()
    expect(strip).to_contain_text("Held by Bo")
    stage.begin(f"system bx\n{FOUR}\nstart\nnext")
    current = strip.locator("[aria-current]")
    first = current.inner_text()
    button("Next phase").click()
    stage.carry_out()
    expect(current).not_to_have_text(first)
    stage.begin(f"system individual\n{FOUR}\nstart")
    expect(strip).to_have_count(0)
