"""What the Lab page asks for, the run that answers it, and the last report, which outlasts the server."""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypedDict, cast

import msgspec
from msgspec import Struct

from fracas.home.house import write_whole
from fracas.lab import compiling
from fracas.lab.balancing import page as advice_page
from fracas.lab.balancing.advice import Advice
from fracas.lab.days import page as day_page
from fracas.lab.days.outlook import Outlook
from fracas.lab.reports import report
from fracas.lab.reports.markup import document
from fracas.lab.reports.plan import Plan
from fracas.lab.reports.results import Comparison
from fracas.lab.reports.spreadsheet import as_csv
from fracas.lab.worker import Worker
from fracas.model import clock
from fracas.model.errors import Refused, StorageError
from fracas.model.folder import home
from fracas.model.state import State

FILE = "lab/last-report.json"
Found = Comparison | Advice | Outlook


@dataclass
class Wanted:
    fight: str = ""
    encounter: str = ""
    systems: list[str] = field(default_factory=list)
    fights: int | None = None
    seed: int = 1
    tactic: str = "random"
    engine: str | None = None
    vary: list[str] = field(default_factory=list)
    spend: str = ""
    own_system: bool = False  # first, and before any `systems`


@dataclass
class ToBalance:
    fight: str = ""
    encounter: str = ""
    risk: float = 0.1
    measure: str = "all_pcs_drop"
    system: str = ""
    fights: int | None = None
    seed: int = 1
    tactic: str = "random"
    engine: str | None = None
    spend: str = ""


@dataclass
class InADay:
    fight: str = ""
    encounter: str = ""
    rest_before: Literal["none", "short", "long"] = "none"


@dataclass
class Day:
    encounters: list[InADay]
    system: str = ""
    days: int | None = None
    seed: int = 1
    tactic: str = "random"
    spend: str = ""


class LabRequest(Struct, omit_defaults=True):
    """One of them."""

    compare: Wanted | None = None
    balance: ToBalance | None = None
    day: Day | None = None


class Compared(TypedDict):
    system: str
    variant: str
    notable: dict[str, int | None]


class Results(TypedDict):
    """As much of what `fracas compare --json` prints as the page reads."""

    results: list[Compared]


class Advised(TypedDict):
    """The same of `fracas balance --json`."""

    reached: bool


class LastReport(Struct):
    id: str
    name: str
    made: float
    request: LabRequest
    to_open: list[Compared]
    fast_engine: Literal["compiling", "ready"] | None = None  # if these are first figures


class LabStatus(Struct):
    stage: Literal["idle", "running", "done", "stopped"] = "idle"
    name: str = ""
    system: str = ""
    done: float = 0
    error: str = ""
    comparison: Results | None = None
    advice: Advised | None = None
    last: LastReport | None = None  # of the latest run that got to its end


class Kept(Struct):
    about: LastReport
    texts: dict[str, str]  # by format
    compiler: str  # its lock
    played: tuple[State, Plan] | None  # of a comparison, for its fights to be opened


class Runs:
    """One at a time, in a process of its own, so that it never stalls a table."""

    def __init__(self) -> None:
        self._status, self._lock = LabStatus(), threading.Lock()
        self._worker: Worker | None = None
        self._kept: Kept | None = None

    @property
    def kept(self) -> Kept | None:
        with self._lock, suppress(OSError, msgspec.DecodeError):  # one of another version can be played again
            self._kept = self._kept or msgspec.json.decode((home() / FILE).read_bytes(), type=Kept)
        return self._kept

    @property
    def status(self) -> LabStatus:
        status = msgspec.structs.replace(self._status)  # first, so that no run is done without its report
        if kept := self.kept:
            status.last = kept.about
            if kept.compiler:
                kept.about.fast_engine = "compiling" if compiling.under_way(Path(kept.compiler)) else "ready"
        return status

    def begin(self, name: str, request: LabRequest, work: Callable[..., Found], state: State | None = None) -> None:
        about = LastReport(secrets.token_hex(8), name, clock.now(), request, [])
        with self._lock:
            self.stop()
            self._status, self._worker = LabStatus("running", name), Worker()
            given = self._worker, self._status, work, about, state
        threading.Thread(target=self._watch, args=given, daemon=True).start()

    def stop(self) -> None:
        if self._worker:
            self._worker.process.kill()

    def _watch(
        self, worker: Worker, status: LabStatus, work: Callable[..., Found], about: LastReport, state: State | None
    ) -> None:
        def progress(system: str, done: float) -> None:
            status.system, status.done = system, done

        try:
            found = worker.call(work, progress=progress)
            figures = found.as_dict()
            self._keep(_kept(found, figures, about, state), worker)
            status.comparison = cast(Results, figures) if isinstance(found, Comparison) else None
            status.advice = cast(Advised, figures) if isinstance(found, Advice) else None
            status.stage = "done"
        except Refused as refusal:
            status.error, status.stage = refusal.cause, "stopped"
        finally:
            worker.stop()

    def _keep(self, kept: Kept, worker: Worker) -> None:
        with self._lock, suppress(OSError, StorageError):  # a full disk is no reason to withhold a report
            if worker is self._worker:
                self._kept = kept
                (home() / FILE).parent.mkdir(exist_ok=True, mode=0o700)  # it names hidden foes
                write_whole(home() / FILE, msgspec.json.encode(kept))


def _kept(found: Found, figures: dict[str, Any], about: LastReport, state: State | None) -> Kept:
    texts = {"json": msgspec.json.format(msgspec.json.encode(figures)).decode()}
    if isinstance(found, Outlook):
        return Kept(about, texts | {"html": document(day_page.body(found), about.name)}, "", None)
    compiler = str(found.compiler or "")
    if isinstance(found, Advice):
        return Kept(about, texts | {"html": document(advice_page.body(found), about.name)}, compiler, None)
    about.to_open = [
        Compared(system=each.system, variant="", notable=each.notable) for each in found.results if not each.variant
    ]
    texts |= {"html": report.page(found, about.name), "csv": as_csv(found)}
    return Kept(about, texts, compiler, (state, found.plan) if state else None)
