"""The routes of the Systems page."""

import json
from dataclasses import dataclass
from pathlib import PurePath

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from starlette.concurrency import run_in_threadpool

from fracas.home import house
from fracas.home.systems import editing, shelf
from fracas.home.systems.editing import OpenedSystem, TriedSystem
from fracas.home.systems.shelf import ExplainedSystem, ListedSystem, SystemFormat
from fracas.language.decoding import decode
from fracas.model.errors import Malformed
from fracas.web.addresses import PRIVATE
from fracas.web.context import only, reply
from fracas.web.replies import Saved, gives
from fracas.web.systems_check import SystemCheck, check_apart

router = APIRouter(prefix=f"{PRIVATE}/systems", tags=["Systems"], dependencies=[only("gm")])


@dataclass
class SystemToTry:
    id: str
    text: str
    tables: str | None = None  # JSON, if the form has changed them
    seed: int = 1


@dataclass
class SystemToSave:
    id: str
    text: str
    version: str | None
    is_new: bool


@dataclass
class SystemToRemove:
    id: str


class Dependants(Struct):
    names: list[str]


@router.get("", responses=gives(list[ListedSystem]))
def every_system() -> Response:
    return reply(shelf.listed())


@router.get("/explain", responses=gives(ExplainedSystem))
def explain(id: str, seed: int = 1) -> Response:
    return reply(shelf.explained(id, seed))


@router.get("/format", responses=gives(SystemFormat))
def file_format() -> Response:
    return reply(shelf.file_format())


@router.get("/open", responses=gives(OpenedSystem))
def open_system(id: str = "", copy: bool = False) -> Response:
    """One of the GM's, to edit. With `copy`, a new one that starts from any system, or from none."""
    return reply(editing.started_from(id) if copy else editing.opened(id))


@router.post("/read", responses=gives(OpenedSystem))
async def read_file(request: Request, file: str = "", encoding: str = "") -> Response:
    """The body as a new system, which is not saved yet."""
    if len(data := await request.body()) > 4 * house.MOST_BYTES:
        raise Malformed(f"A system file may be at most {house.MOST_BYTES // 1000} kB.")
    advice = "name its encoding, such as cp1251 for Cyrillic, and read it again."
    decoded = await run_in_threadpool(decode, data, encoding, advice)
    text = decoded.text.replace("\r\n", "\n")
    return reply(OpenedSystem(editing.id_from(PurePath(file).stem), text, "", decoded.remark))


@router.post("/try", responses=gives(TriedSystem))
def try_out(draft: SystemToTry) -> Response:
    """Nothing is stored."""
    try:
        tables = None if draft.tables is None else dict(json.loads(draft.tables))
    except (ValueError, TypeError, RecursionError):
        raise Malformed("`tables` takes a JSON object.") from None
    return reply(editing.tried(draft.id, draft.text, tables, draft.seed))


@router.post("/check", responses=gives(SystemCheck))
async def check(request: Request, id: str = "", setting: str = "") -> Response:
    """Run the conformance suite on the body, under one of the `settings` that the reply lists."""
    text = (await request.body()).decode(errors="replace")
    return reply(await run_in_threadpool(check_apart, text, editing.id_from(id), setting))


@router.post("", responses=gives(OpenedSystem))
def save(draft: SystemToSave) -> Response:
    return reply(editing.save(draft.id, draft.text, draft.version, draft.is_new))


@router.get("/dependants", responses=gives(Dependants))
def dependants(id: str) -> Response:
    """The systems and encounters that need it."""
    return reply(Dependants(shelf.needed_by(id)))


@router.post("/remove", responses=gives(Saved))
def remove(system: SystemToRemove) -> Response:
    house.remove(system.id)
    return reply(Saved(system.id))
