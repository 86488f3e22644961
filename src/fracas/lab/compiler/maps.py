"""The map: its distances worked out, and everyone's place and links."""

from fracas.lab.compiler.meanings import Meanings
from fracas.lab.compiler.tables import bits, code_of, fill
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tables as row
from fracas.lab.kernel.codes import Border
from fracas.lab.kernel.template import Template
from fracas.lab.uncovered import Uncovered
from fracas.model.state import State
from fracas.model.zones import ENGAGED, OTHER_END
from fracas.rules.abilities.figures import Figures
from fracas.rules.space import paths


def add_map(meanings: Meanings) -> None:
    build, t, state = meanings.build, meanings.build.t, meanings.state
    fixtures = [each for each in state.fixtures.values() if each.id in state.links]
    index = build.index | {each.id: at for at, each in enumerate(fixtures, t.size)}
    if len(index) > k.MOST or len(state.zones) > k.MOST:
        raise Uncovered("a map so large")
    t.has_map, t.zones, t.linkable = True, len(state.zones), len(index)
    t.fixtures = bits(index[each.id] for each in fixtures)
    t.covering = bits(index[each.id] for each in fixtures if each.cover)
    _distances(t, state)
    for who, person in zip(build.people, build.tables.persons.rows, strict=True):
        person.zone = list(state.zones).index(who.zone) if who.zone else k.NONE
    for _ in fixtures:
        build.tables.persons.append(row.Person())
    for one, links in state.links.items():
        person = build.tables.persons.rows[index[one]]
        person.links = bits(index[other] for other in links)
        person.engaged = bits(index[other] for other, link in links.items() if link in ENGAGED)
        person.at_reach = bits(index[other] for other, link in links.items() if link in OTHER_END)
        person.holds_off = bits(index[other] for other, link in links.items() if link == "reach")
        for at, other in enumerate(links):
            t.linked_at[index[one], index[other]] = at
    lent = {who.id: who.words.get("aura", "") for who in build.people} | {each.id: each.effect for each in fixtures}
    for lender, label in lent.items():
        if label:
            t.lending |= 1 << index[lender]
            t.lends[index[lender]] = _lent(meanings, label)


def _lent(meanings: Meanings, label: str) -> int:
    return meanings.tables.by_who(lambda who: meanings.with_no_effect(meanings.of(label, Figures(who))))


def _distances(t: Template, state: State) -> None:
    zones = list(state.zones)
    for at, zone in enumerate(zones):
        for grid, passable in (
            (t.by_open_ways, paths.is_open),
            (t.in_sight, paths.can_be_seen_through),
            (t.in_clear_sight, paths.is_clear),
            (t.on_foot, paths.can_be_crossed),
        ):
            away = paths.distances(state, zone, passable, True)
            fill(grid[at], [away.get(other, k.NONE) for other in zones])
        on_foot = paths.distances(state, zone, paths.can_be_crossed, True)
        fill(t.nearest[at], [zones.index(other) for other in on_foot] + [k.NONE] * (len(zones) - len(on_foot)))
        for other, border in state.borders.get(zone, {}).items():
            t.border[at, zones.index(other)] = code_of(Border, border.move)
