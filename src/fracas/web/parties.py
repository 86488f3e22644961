"""The routes of the Parties page."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from msgspec import Struct
from starlette.concurrency import run_in_threadpool

from fracas.home.encounters import rehearse
from fracas.home.library import open_library
from fracas.home.parties import editing, sheets
from fracas.home.parties.editing import PartyForm
from fracas.home.parties.sheets import PartyRules, PartySheet
from fracas.language.decoding import NO_OTHER_ENCODING, decode
from fracas.web.addresses import PRIVATE
from fracas.web.context import only, reply
from fracas.web.replies import Saved, Saving, gives
from fracas.web.requests import Named, ToSave

router = APIRouter(prefix=PRIVATE, tags=["Parties"], dependencies=[only("gm")])


class PartySheets(Struct):
    parties: list[PartySheet]
    rules: list[PartyRules]


@dataclass
class PartyRest(Named):
    short: bool = False


@router.get("/parties", responses=gives(PartySheets))
def parties() -> Response:
    with open_library() as library:
        found = [sheets.sheet(library, each) for each in library.parties.all()]
    return reply(PartySheets(sorted(found, key=lambda each: each.shipped), sheets.party_rules()))


@router.post("/parties", responses=gives(Saving))
def save_party(saved: ToSave) -> Response:
    """Keep a fight's party under a name. One that is in use needs `replace`."""
    with open_library(write=True) as library:
        if not saved.replace and (old := library.party_under(saved.name)):
            return reply(Saving(saved.name, old))
        return reply(Saving(library.save_party_of_fight(saved.name, saved.fight).name))


@router.post("/parties/from-file", responses=gives(Saving))
async def save_party_of_file(request: Request, name: str, replace: bool = False) -> Response:
    """The same, from the body, which is an encounter file."""

    def save(data: bytes) -> Saving:
        rehearsed = rehearse(decode(data, advice=NO_OTHER_ENCODING).text)
        with open_library(write=True) as library:
            if not replace and (old := library.party_under(name)):
                return Saving(name, old)
            return Saving(library.save_party(name, rehearsed).name)

    return reply(await run_in_threadpool(save, await request.body()))


@router.post("/parties/edit", responses=gives(PartySheet))
def edit(wanted: PartyForm) -> Response:
    with open_library(write=True) as library:
        return reply(sheets.sheet(library, editing.save(library, wanted)))


@router.post("/parties/rest", responses=gives(Saved))
def rest(wanted: PartyRest) -> Response:
    with open_library(write=True) as library:
        party = library.parties.find(wanted.name)
        rested = editing.short_rest(library, party) if wanted.short else library.parties.rest(party)
    return reply(Saved(rested.name))


@router.post("/parties/remove", responses=gives(Saved))
def remove(party: Named) -> Response:
    with open_library(write=True) as library:
        library.parties.remove(found := library.parties.find(party.name))
    return reply(Saved(found.name))
