"""The GM's routes for the spells, features and conditions of the books."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from fracas.home.bestiary import spells
from fracas.home.bestiary.phrases import PHRASES, Phrases
from fracas.home.bestiary.spells import Books, OpenSpell, SpellForm, SpellList, SpellReading
from fracas.web.addresses import PRIVATE
from fracas.web.context import only, reply
from fracas.web.replies import Saved, gives

router = APIRouter(prefix=PRIVATE, tags=["Library"], dependencies=[only("gm")])
Within = Annotated[Books, Depends()]


@dataclass
class SpellDraft:
    form: SpellForm
    edited: str = ""  # the name that it had, unless it is new
    version: str | None = None


@dataclass
class SeenSpell:
    name: str
    condition: bool
    version: str


@router.get("/library/spells", responses=gives(SpellList))
def browse(within: Within, words: str = "", kind: str = "", mine: bool = False, page: int = 1) -> Response:
    return reply(spells.page_of(within, words, kind, mine, page))


@router.get("/library/phrases", responses=gives(list[Phrases]))
def phrases() -> Response:
    return reply(PHRASES)


@router.get("/library/spell", responses=gives(OpenSpell))
def open_spell(within: Within, name: str, condition: bool = False) -> Response:
    return reply(spells.opened(within, name, condition))


@router.post("/library/spell/read", responses=gives(SpellReading))
def read_spell(draft: SpellDraft) -> Response:
    """How a line is understood so far. Nothing is stored."""
    return reply(spells.reading(draft.form))


@router.post("/library/spell", responses=gives(OpenSpell))
def save_spell(within: Within, draft: SpellDraft) -> Response:
    return reply(spells.save(within, draft.form, draft.edited, draft.version))


@router.post("/library/spell/remove", responses=gives(Saved))
def remove_spell(seen: SeenSpell) -> Response:
    spells.remove(seen.name, seen.condition, seen.version)
    return reply(Saved(seen.name))
