"""The routes of the lab."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from msgspec import Struct
from msgspec.structs import replace

from fracas.fight.api import Fight
from fracas.fight.remote import in_a_replay
from fracas.home.encounters import find_encounter, unused_name, with_its_party
from fracas.lab.balancing import advice
from fracas.lab.balancing.advice import Goal
from fracas.lab.days import outlook, route
from fracas.lab.replay import is_replay, replay
from fracas.lab.reports import comparison
from fracas.lab.reports.comparison import SAMPLE
from fracas.lab.reports.plan import MOST_FIGHTS, Plan, arenas_for
from fracas.lab.setup import Setup, setup_of
from fracas.model.errors import Illegal
from fracas.web.addresses import PRIVATE
from fracas.web.context import only, reply
from fracas.web.lab_runs import Day, InADay, LabRequest, LabStatus, Runs, ToBalance, Wanted
from fracas.web.replies import Saved, gives

NO_COMPARISON = "There is no finished comparison. Start one first."

router = APIRouter(prefix=f"{PRIVATE}/lab", tags=["The lab"], dependencies=[only("gm")])


@dataclass
class Simulated:
    system: str
    number: int


@dataclass
class Typed:
    text: str


class Replay(Struct):
    replay: bool


class InReplay(Struct):
    text: str | None


def _runs(request: Request) -> Runs:
    runs: Runs = request.app.state.runs
    return runs


Lab = Annotated[Runs, Depends(_runs)]


@router.post("", responses=gives(LabStatus))
def start(runs: Lab, wanted: Wanted) -> Response:
    """Compare systems on a `fight` as it stands, or on a prepared `encounter`. It stops any earlier run."""
    plan = Plan(
        tuple(wanted.systems), wanted.fights, wanted.seed % 2**64, wanted.tactic, wanted.engine, spend=wanted.spend
    )
    name, setup = _read(wanted, plan)
    state, variants = setup.state(), setup.variants(wanted.vary)
    if wanted.own_system and (plan.systems or not variants):  # with none named, each variant has its own
        plan = replace(plan, systems=((state.next_system or state.system).id, *plan.systems))
    comparison.rows_for(state, plan, variants)
    work = partial(comparison.run, state, plan, variants=variants, traced=SAMPLE)
    runs.begin(name, LabRequest(compare=wanted), work, state)
    return status(runs)


@router.post("/balance", responses=gives(LabStatus))
def balance(runs: Lab, wanted: ToBalance) -> Response:
    """Look for small changes that bring a `fight` or an `encounter` to a `risk`. It stops any earlier run."""
    plan = Plan((wanted.system,), wanted.fights, wanted.seed % 2**64, wanted.tactic, wanted.engine, spend=wanted.spend)
    name, setup = _read(wanted, plan)
    goal = Goal(wanted.risk, wanted.measure)
    advice.check(setup, goal, plan)
    runs.begin(name, LabRequest(balance=wanted), partial(advice.advise, setup, goal, plan))
    return status(runs)


@router.post("/day", responses=gives(LabStatus))
def day(runs: Lab, wanted: Day) -> Response:
    """Have the party of the first of the `encounters` face them all in a row. It stops any earlier run."""
    plan = Plan((wanted.system,), wanted.days, wanted.seed % 2**64, wanted.tactic, spend=wanted.spend)
    parts = [part for each in wanted.encounters for part in (each.rest_before, each) if part != "none"]

    def read(part: object, number: int) -> tuple[str, Setup]:
        return _read(wanted.encounters[number - 1], plan)

    planned = route.route_of(route.legs_of(parts, read), plan)
    runs.begin("A day", LabRequest(day=wanted), partial(outlook.run, planned, plan))
    return status(runs)


def _read(wanted: Wanted | ToBalance | InADay, plan: Plan) -> tuple[str, Setup]:
    if not wanted.fight:
        return wanted.encounter, setup_of(with_its_party(find_encounter(wanted.encounter).commands), plan.seed)
    with Fight.open(wanted.fight) as fight:
        return wanted.fight, setup_of(fight, plan.seed)


@router.get("", responses=gives(LabStatus))
def status(runs: Lab) -> Response:
    """How far the run has got, and once it is done, what `fracas compare` or `balance` prints as JSON."""
    return reply(runs.status)


@router.post("/cancel", responses=gives(LabStatus))
def cancel(runs: Lab) -> Response:
    runs.stop()
    return status(runs)


@router.get("/report", response_class=Response, responses=gives(str) | {200: {"content": {"text/plain": {}}}})
def whole_report(runs: Lab, format: Literal["html", "csv", "json"] = "html") -> Response:
    """The last report, as the text of a file to save. Only a comparison has a CSV."""
    if not (kept := runs.kept) or format not in kept.texts:
        raise Illegal(NO_COMPARISON)
    return Response(kept.texts[format], media_type="text/plain")


@router.post("/fights", responses=gives(Saved))
def open_fight(runs: Lab, wanted: Simulated) -> Response:
    """Store one of the last report's fights, at its beginning, with each of its steps to redo."""
    if not (kept := runs.kept) or not kept.played:
        raise Illegal(NO_COMPARISON)
    state, plan = kept.played
    if wanted.system not in plan.systems or not 0 <= wanted.number < MOST_FIGHTS:
        raise HTTPException(422, "That is not one of this run's fights.")
    arena = arenas_for(state, plan)[0][wanted.system]
    name = unused_name(f"{arena.system.id[:40]} fight {wanted.number}")
    with replay(arena, plan.tactic, plan.seed, wanted.number, name) as fight:
        return reply(Saved(fight.name))


@router.get("/replay", responses=gives(Replay))
def replaying(fight: str) -> Response:
    """Whether a fight came from the lab, and still has the bots' steps and no others."""
    with Fight.open(fight) as opened:
        return reply(Replay(is_replay(opened)))


@router.post("/replay", responses=gives(InReplay))
def meaning_in_a_replay(typed: Typed) -> Response:
    """The `text` to send in its place, or null if it would take the fight over."""
    return reply(InReplay(in_a_replay(typed.text)))
