"""The routes of the live odds. They are in no view, so that no other screen is ever sent them."""

import threading

from fastapi import APIRouter, Request, Response

from fracas.fight.opening import fight_name
from fracas.lab.odds.watching import LiveOdds, Watch
from fracas.web.addresses import PRIVATE
from fracas.web.context import only, reply
from fracas.web.replies import gives

MOST_WATCHED = 4  # fights at once, each of which has a process

router = APIRouter(prefix=f"{PRIVATE}/odds", tags=["The lab"], dependencies=[only("gm")])


class Watches:
    def __init__(self) -> None:
        self._by_fight: dict[str, Watch] = {}
        self._lock = threading.Lock()

    def latest(self, fight: str) -> LiveOdds:
        """A watch that has ended says why once, and the next request begins another."""
        with self._lock:
            watch = self._by_fight.pop(fight.casefold(), None) or Watch(fight)
            if len(self._by_fight) == MOST_WATCHED:
                self._by_fight.pop(next(iter(self._by_fight))).stop()
            if watch.going:
                self._by_fight[fight.casefold()] = watch
            return watch.latest()

    def stop(self, fight: str) -> None:
        with self._lock:
            if watch := self._by_fight.pop(fight.casefold(), None):
                watch.stop()

    def stop_all(self) -> None:
        for fight in list(self._by_fight):
            self.stop(fight)


@router.get("", responses=gives(LiveOdds))
def latest(request: Request, fight: str) -> Response:
    """The odds so far, at once. Asking starts them, and they stop a while after the asking does."""
    return reply(request.app.state.watches.latest(fight_name(fight)))


@router.post("/off", responses=gives(LiveOdds))
def off(request: Request, fight: str) -> Response:
    request.app.state.watches.stop(fight_name(fight))
    return reply(LiveOdds(settled=True, remark=""))
