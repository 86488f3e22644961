"""What is seen of one state, worked out once however many screens show it."""

from fracas.model.state import State
from fracas.model.view import View
from fracas.views.fight import view_of
from fracas.views.order import ended_turns
from fracas.views.waits import Wait, waits
from fracas.views.wording import Audience


class Sights:
    """Everyone who asks gets the same objects, so neither they nor the state may be changed."""

    def __init__(self, state: State) -> None:
        self.state, self.ended = state, ended_turns(state)
        self._views: dict[Audience, View] = {}
        self._waits: list[Wait] | None = None

    def plainest(self, audience: Audience) -> Audience:
        """Players see more than the table only while there are orders. Otherwise the table's view does for them."""
        return "table" if audience == "players" and not (self.state.declared or self.state.plans) else audience

    def view(self, audience: Audience) -> View:
        """With no log."""
        if (audience := self.plainest(audience)) not in self._views:
            self._views[audience] = view_of(self.state, audience, [])
        return self._views[audience]

    @property
    def waits(self) -> list[Wait]:
        if self._waits is None:  # Python 3.11's cached_property has one lock, which all tables would wait for
            self._waits = waits(self.state, self.view("table").steps)
        return self._waits
