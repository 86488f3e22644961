"""The GM's commands that draw and change the map, and put combatants on it."""

from msgspec.structs import replace

from fracas.model import commands as do
from fracas.model import limits
from fracas.model.combatant import Combatant
from fracas.model.errors import Illegal
from fracas.model.events import BorderSet, Changed, FixtureSet, Noted, ZoneSet
from fracas.model.rule import Rule, find_all
from fracas.model.state import State
from fracas.model.text import listed, name_key
from fracas.model.zones import Border, Fixture, Zone
from fracas.rules.roster import picturing, sight
from fracas.rules.space.linking import the, unlink
from fracas.rules.turns import holding

UNARRANGED = "The zones are laid out by their borders again."


def add_zone(state: State, job: do.AddZone) -> Rule[None]:
    _check_unused(state, job.name)
    if len(state.zones) >= limits.ZONES:
        raise Illegal(f"A map may have at most {limits.ZONES:,} zones.")
    zone = Zone(_new_id(state, f"zone {name_key(job.name)}"), job.name, job.hidden)
    withheld = picturing.map_is_withheld(state)
    yield ZoneSet(zone.id, zone)
    yield _told(state, f"New zone: {zone.name}{', hidden' if zone.hidden else ''}.", zone.hidden)
    yield from picturing.tell_of_the_map(state, withheld)


def set_border(state: State, job: do.SetBorder) -> Rule[None]:
    one, other = find_zone(state, job.one), find_zone(state, job.other)
    if one is other:
        raise Illegal(f"A border is between two zones, and that names {one.name} twice.")
    old = state.borders.get(one.id, {}).get(other.id, Border())
    border = None if job.erase else Border(job.move or old.move, job.sight or old.sight)
    yield BorderSet(one.id, other.id, border)
    how = f"movement {border.move}, sight {border.sight}" if border else "no border"
    yield _told(state, f"Between {one.name} and {other.name}: {how}.", one.hidden or other.hidden)


def set_fixture(state: State, job: do.SetFixture) -> Rule[None]:
    """Naming one that is already in that zone changes it."""
    zone, key = find_zone(state, job.fixture.zone), name_key(job.fixture.name)
    old = next((each for each in state.fixtures.values() if each.zone == zone.id and name_key(each.name) == key), None)
    if old is None:
        _check_unused(state, job.fixture.name, zone.id)
        if len(state.fixtures) >= limits.FIXTURES:
            raise Illegal(f"A map may have at most {limits.FIXTURES:,} fixtures.")
    hidden = job.fixture.hidden or bool(old and old.hidden)
    fixture = replace(job.fixture, id=old.id if old else _new_id(state, f"{key} in {zone.id}"), hidden=hidden)
    yield FixtureSet(fixture.id, fixture)
    yield _told(state, f"In {zone.name}: {the(fixture.name)}{', hidden' if hidden else ''}.", hidden or zone.hidden)


def arrange(state: State, job: do.Arrange) -> Rule[None]:
    if job.boxes:
        moved = [replace(find_zone(state, zone), box=box) for zone, box in job.boxes]
    else:
        moved = [replace(zone, box=None) for zone in state.zones.values() if zone.box]
    if not moved:
        raise Illegal("No zone has been arranged.")
    for zone in moved:
        yield ZoneSet(zone.id, zone)
    yield Noted(
        f"Arranged on the map: {listed(zone.name for zone in moved)}." if job.boxes else UNARRANGED, secret=True
    )


def edit(state: State, job: do.EditMap) -> Rule[None]:
    """Hide, reveal, rename or remove a zone or a fixture."""
    if job.id in state.fixtures:
        yield from _edit_fixture(state, state.fixtures[job.id], job)
    else:
        yield from _edit_zone(state, find_zone(state, job.id), job)


def _edit_fixture(state: State, old: Fixture, job: do.EditMap) -> Rule[None]:
    if job.name:
        _check_unused(state, job.name, old.zone, but=old.id)
    if job.remove:
        yield from unlink(state, old.id)
    new = replace(old, name=job.name or old.name, hidden=old.hidden if job.hidden is None else job.hidden)
    yield FixtureSet(old.id, None if job.remove else new)
    yield _told(state, _edited(old, job), state.zones[old.zone].hidden or (old.hidden and new.hidden))


def _edit_zone(state: State, old: Zone, job: do.EditMap) -> Rule[None]:
    inside = [who for who in state.combatants.values() if who.zone == old.id]
    staying = [who for who in inside if not who.gone and (job.remove or (job.hidden and who.in_party))]
    if staying:
        raise Illegal(f"{old.name} is not empty. First `place` {listed(map(str, staying))} elsewhere.")
    if job.name:
        _check_unused(state, job.name, but=old.id)
    new = replace(old, name=job.name or old.name, hidden=old.hidden if job.hidden is None else job.hidden)
    yield _told(state, _edited(old, job), old.hidden and new.hidden)
    if job.remove:
        for who in inside:
            yield Changed(replace(who, zone=""))
        for other in list(state.borders.get(old.id, ())):
            yield BorderSet(old.id, other, None)
        for fixture in [each for each in state.fixtures.values() if each.zone == old.id]:
            yield FixtureSet(fixture.id, None)
    withheld = picturing.map_is_withheld(state)
    yield ZoneSet(old.id, None if job.remove else new)
    yield from picturing.tell_of_the_map(state, withheld)
    if new.hidden:
        for who in inside:
            yield from holding.let_go(state, who.id)
    yield from sight.follow_zones(state, [who.id for who in inside])


def _edited(old: Zone | Fixture, job: do.EditMap) -> str:
    if job.remove:
        return f"{old.name} is taken off the map."
    if job.name:
        return f"{old.name} is now called {job.name}."
    return f"{old.name} is {'out of sight' if job.hidden else 'discovered'}."


def place(state: State, job: do.PlaceIn) -> Rule[None]:
    zone = find_zone(state, job.zone)
    for who in find_all(state, job.who):
        yield from arrive(state, who, zone.id)
    groups: dict[tuple[bool, bool], list[Combatant]] = {}  # so that no line mixes what players may and may not hear
    for who in find_all(state, job.who):
        groups.setdefault((who.hidden, who.in_party), []).append(who)
    for (_, in_party), group in groups.items():
        text = f"{listed(map(str, group), most=6)} {'are' if group[1:] else 'is'} now in {zone.name}."
        yield Noted(text, tuple(who.id for who in group), secret=state.stage == "ready" and not in_party)


def arrive(state: State, who: Combatant, zone_id: str, verb: str = "") -> Rule[None]:
    """Put someone in a zone, with none of their links. The party can't be anywhere that is hidden from it."""
    zone = state.zones[zone_id]
    if zone.hidden and who.in_party:
        yield from _edit_zone(state, zone, do.EditMap(zone.id, hidden=False))
    elif zone.hidden:
        yield Noted(f"{who} goes out of sight.", (who.id,), secret=not state.running)
        yield from holding.let_go(state, who.id)
    yield from unlink(state, who.id)
    yield Changed(replace(state.combatants[who.id], zone=zone.id))
    yield from sight.follow_zones(state, [who.id])
    if verb:
        yield Noted(f"{who} {verb} {zone.name}.", (who.id,), secret=state.stage == "ready" and not who.in_party)


def find_zone(state: State, zone: str) -> Zone:
    if zone not in state.zones:
        raise Illegal("A zone in it has been removed.")
    return state.zones[zone]


def _check_unused(state: State, name: str, zone: str = "", but: str = "") -> None:
    """Fixtures in different zones may share a name, as doors do."""
    fixtures = (each for each in state.fixtures.values() if zone in ("", each.zone))
    others: tuple[Zone | Fixture | Combatant, ...] = (*state.zones.values(), *fixtures, *state.combatants.values())
    if any(name_key(each.name) == name_key(name) and each.id != but for each in others):
        raise Illegal(f"There is already something called {name} in this fight. Choose another name.")


def _new_id(state: State, wanted: str) -> str:
    while wanted in state.zones or wanted in state.fixtures:  # which has been renamed
        wanted += "'"
    return wanted


def _told(state: State, text: str, hidden: bool) -> Noted:
    """Before the start, the GM may yet hide what is being drawn."""
    return Noted(text, secret=hidden or state.stage == "ready")
