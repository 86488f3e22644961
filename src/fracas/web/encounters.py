"""The routes of the Encounters page."""

from dataclasses import dataclass
from typing import Literal

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from fracas.home.forms import Mistakes
from fracas.home.outlines import preview, shelf
from fracas.home.outlines.parts import Outline
from fracas.home.outlines.reading import as_text, outline_of
from fracas.home.outlines.shelf import EncounterShelf, OpenEncounter
from fracas.home.outlines.writing import write
from fracas.lab.balancing.advice import Goal
from fracas.lab.balancing.applying import Balancing
from fracas.lab.reports.running import RunningVerdict
from fracas.web.addresses import PRIVATE
from fracas.web.context import only, reply
from fracas.web.library import Indexed
from fracas.web.replies import Saved, gives

router = APIRouter(prefix=f"{PRIVATE}/encounters", tags=["Encounters"], dependencies=[only("gm")])

OPENINGS = {"edit": shelf.stored, "copy": shelf.copy_of, "example": shelf.from_example, "fight": shelf.from_fight}


@dataclass
class EncounterToSave:
    name: str
    was: str
    version: str | None
    outline: Outline


@dataclass
class EncounterToRemove:
    name: str
    version: str


@dataclass
class Outlined:
    outline: Outline
    words: str = ""  # to search for


@dataclass
class ToReread:
    outline: Outline
    as_text: bool


@dataclass
class ToJudge:
    tab: str
    commands: str


@dataclass
class ToRemedy(ToJudge):
    percent: str
    measure: Literal["all_pcs_drop", "any_pc_drops", "any_pc_dies"]


@router.get("", responses=gives(EncounterShelf))
def listing() -> Response:
    return reply(shelf.shelf())


@router.get("/open", responses=gives(OpenEncounter))
def opened(how: Literal["new", "edit", "copy", "example", "fight"], name: str = "") -> Response:
    """Nothing is stored until it is saved."""
    return reply(shelf.blank() if how == "new" else OPENINGS[how](name))


@router.post("/file", responses=gives(OpenEncounter))
async def from_file(request: Request, file: str = "encounter", encoding: str = "") -> Response:
    """Open the body, which is an encounter file."""
    return reply(await run_in_threadpool(shelf.from_file, file[:200], await request.body(), encoding))


@router.post("/save", responses=gives(OpenEncounter))
def save(wanted: EncounterToSave) -> Response:
    return reply(shelf.save(wanted.name, wanted.was, wanted.version, wanted.outline))


@router.post("/remove", responses=gives(Saved))
def remove(wanted: EncounterToRemove) -> Response:
    shelf.remove(wanted.name, wanted.version)
    return reply(Saved(wanted.name))


@router.post("/rehearse", responses=gives(preview.Rehearsal))
def rehearse(wanted: Outlined) -> Response:
    """Its commands and the fight that they make, or else its mistakes."""
    return reply(preview.rehearsal_of(wanted.outline))


@router.post("/reread", responses=gives(Outline))
def reread(wanted: ToReread) -> Response:
    """The same commands, all as text or with every control that fits them."""
    return reply((as_text if wanted.as_text else outline_of)(write(wanted.outline).commands))


@router.post("/recruits", responses=gives(preview.Recruits))
def recruits(index: Indexed, wanted: Outlined) -> Response:
    return reply(preview.recruits(index, wanted.outline, wanted.words))


@router.post("/verdict", responses=gives(RunningVerdict))
def verdict(request: Request, wanted: ToJudge) -> Response:
    """The figures so far. Asking starts them, and drops what that tab asked for before."""
    return reply(request.app.state.verdicts.latest(wanted.tab, wanted.commands))


@router.post("/balance", responses=gives(Balancing))
def balance(request: Request, wanted: ToRemedy) -> Response:
    """Begin to look for small changes that bring it to a risk."""
    try:
        risk = float(wanted.percent.strip().removesuffix("%").replace(",", ".")) / 100
    except ValueError:
        risk = 0
    if not 0 < risk < 1:
        raise Mistakes({"percent": "Give a number above 0 and below 100."})
    request.app.state.balancer.begin(wanted.tab, wanted.commands, Goal(risk, wanted.measure))
    return balancing(request, wanted.tab)


@router.get("/balance", responses=gives(Balancing))
def balancing(request: Request, tab: str) -> Response:
    return reply(request.app.state.balancer.status(tab))


@router.post("/balance/stop", responses=gives(Balancing))
def stop_balancing(request: Request, tab: str) -> Response:
    request.app.state.balancer.stop(tab)
    return balancing(request, tab)
