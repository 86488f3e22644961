"""Whom and what one audience may see, and sentences as that audience reads them."""

from typing import Literal

from fracas.model.combatant import Combatant
from fracas.model.marks import MENTION, PRIVATE
from fracas.model.state import State
from fracas.model.zones import Fixture, Zone

# `table` is what the GM and the players may all see. Players see a little more: one another's orders.
Audience = Literal["gm", "players", "table"]


class Eyes:
    def __init__(self, state: State, audience: Audience) -> None:
        self.state, self.audience = state, audience
        self.gm = audience == "gm"

    def sees(self, who: Combatant) -> bool:
        return self.gm or not who.hidden

    def sees_spot(self, spot: Zone | Fixture) -> bool:
        return self.gm or not (spot.hidden or (isinstance(spot, Fixture) and self.state.zones[spot.zone].hidden))

    def seen(self, ids: tuple[str, ...]) -> list[Combatant]:
        return [who for who in self.state.those(ids) if self.sees(who)]

    def sees_numbers(self, who: Combatant) -> bool:
        opened = "open" in who.flags or self.state.options.get("foe_numbers") == "open"
        return self.gm or (not who.hidden and (who.in_party or opened))

    def name(self, who: Combatant) -> str:
        if self.gm:
            return who.name
        if who.hidden:
            return "something"
        return who.seen_as or who.words.get("alias", who.name)

    def name_of(self, anything: str) -> str:
        """Of the combatant, zone or fixture with that id. Empty if it is gone or can't be seen."""
        if who := self.state.combatants.get(anything):
            return self.name(who) if self.sees(who) else ""
        spot = self.state.zones.get(anything) or self.state.fixtures.get(anything)
        return spot.name if spot and self.sees_spot(spot) else ""

    def say(self, text: str) -> str:
        """Fill in the marks of `model.text`."""
        if "\x04" in text:
            text = PRIVATE.sub(lambda part: part[2] if self._may_read(part[1]) else "", text)
        return MENTION.sub(lambda mark: self._mention(mark[1], opens=mark.start() == 0), text)

    def _may_read(self, owner: str) -> bool:
        return self.gm or (owner in self.state.combatants and self.sees_numbers(self.state.combatants[owner]))

    def _mention(self, who_id: str, opens: bool) -> str:
        return self.name_of(who_id) or ("Something" if opens else "something")


def health(who: Combatant, fights_on: bool = False) -> str | None:
    """All that players know of a foe's hit points."""
    if who.status in ("down", "stable", "dead") or (who.hp == 0 and not fights_on):
        return "down"
    if who.hp is None or who.max_hp is None:
        return "hurt" if who.taken else "unhurt"
    if who.hp >= who.max_hp:
        return "unhurt"
    return "hurt" if 2 * who.hp > who.max_hp else "bloodied"
