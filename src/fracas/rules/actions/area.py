"""A fireball has one answer to whom it hits."""

from fracas.model import commands as do
from fracas.model.combatant import Combatant
from fracas.model.errors import Illegal
from fracas.model.events import Noted
from fracas.model.marks import private
from fracas.model.rule import Rule
from fracas.model.state import State
from fracas.model.text import listed
from fracas.rules.combat import harm
from fracas.rules.space.linking import the, zone_name


def area(state: State, job: do.Area) -> Rule[None]:
    caught, centre, secret = caught_by(state, job.centre)
    seen = [who for who in caught if not who.hidden]
    hidden = listed(str(who) for who in caught if who.hidden)
    unseen = private(f", and the hidden {hidden}") if hidden else ""
    yield Noted(
        f"The area {centre} hits {listed(map(str, seen), most=100) or 'nobody'}{unseen}.", secret=secret and not seen
    )
    if not caught and not job.source:
        return
    # Whoever cast it rolls even if it hits nobody, since not being asked would show that nobody is hiding there.
    amount = yield from harm.roll_damage(state, harm.amount_question(state, caught, "damage", job.amount, job.source))
    if caught:
        yield do.Damage(tuple(who.id for who in caught), str(amount), job.damage_type, job.save, job.source)


def caught_by(state: State, centre: str) -> tuple[list[Combatant], str, bool]:
    """Who is hit, where it is in words, and whether that place is hidden."""
    present = [who for who in state.combatants.values() if not who.gone]
    if zone := state.zones.get(centre):
        return [who for who in present if who.zone == centre], f"on {zone_name(state, centre)}", zone.hidden
    near = [who for who in present if who.id == centre or who.id in state.links.get(centre, ())]
    if fixture := state.fixtures.get(centre):
        hidden = fixture.hidden or state.zones[fixture.zone].hidden
        return near, f"around {'something' if hidden else the(fixture.name)}", hidden
    if centre not in state.combatants:
        raise Illegal("What it was aimed at has been removed.")
    return near, f"around {state.combatants[centre]}", state.combatants[centre].hidden
