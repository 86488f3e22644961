"""The map, as one audience sees it."""

from fracas.model.combatant import Combatant
from fracas.model.links import linked, melee_of
from fracas.model.view import ExitView, FixtureView, ZoneView
from fracas.model.zones import Fixture
from fracas.views.wording import Eyes


def zone_views(eyes: Eyes) -> list[ZoneView]:
    state = eyes.state
    inside: dict[str, list[Combatant]] = {}
    if state.zones:
        for who in state.combatants.values():
            if eyes.sees(who) and not who.gone:
                inside.setdefault(who.zone, []).append(who)
    fixtures: dict[str, list[FixtureView]] = {}
    for fixture in state.fixtures.values():
        if eyes.sees_spot(fixture):
            fixtures.setdefault(fixture.zone, []).append(_fixture(eyes, fixture))
    return [
        ZoneView(
            zone.name,
            True if zone.hidden else None,
            [
                ExitView(state.zones[other].name, border.move, border.sight)
                for other, border in state.borders.get(zone.id, {}).items()
                if eyes.sees_spot(state.zones[other])
            ],
            fixtures.get(zone.id, []),
            [eyes.name(who) for who in inside.get(zone.id, ())],
            _melees(eyes, inside.get(zone.id, [])),
            list(zone.box) if zone.box else None,
        )
        for zone in state.zones.values()
        if eyes.sees_spot(zone)
    ]


def _fixture(eyes: Eyes, fixture: Fixture) -> FixtureView:
    there = [eyes.name(who) for who in eyes.seen(tuple(linked(eyes.state, fixture.id, "fixture")))]
    return FixtureView(
        fixture.name, fixture.cover, fixture.difficult, fixture.effect or None, True if fixture.hidden else None, there
    )


def _melees(eyes: Eyes, inside: list[Combatant]) -> list[list[str]]:
    melees, counted = [], set()
    for who in inside:
        if who.id not in counted and len(melee := melee_of(eyes.state, who.id, eyes.gm)) > 1:
            counted.update(melee)
            melees.append([eyes.name(each) for each in sorted(eyes.state.those(melee), key=lambda each: each.entry)])
    return melees
