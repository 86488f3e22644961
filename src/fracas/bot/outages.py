"""When players could not reach their fights through Discord, so that no deadline costs them a turn for it."""

from fracas.model import clock

A_MOMENT = clock.MINUTE  # Discord has every bot reconnect now and then, which is no outage.


class Outages:
    def __init__(self) -> None:
        self._began: float | None = None
        self._ended = 0.0

    def begin(self) -> None:
        if self._began is None:
            self._began = clock.now()

    def end(self) -> None:
        self._ended, self._began = self.latest, None

    @property
    def latest(self) -> float:
        """When the last one ended, which is now if it has not."""
        began, now = self._began, clock.now()
        return now if began is not None and now - began >= A_MOMENT else self._ended
