"""The GM's routes for the library's creatures: finding, making, editing, removing and exporting them."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from msgspec import Struct

from fracas.home import descriptions
from fracas.home.bestiary import editing, layouts
from fracas.home.bestiary.form import CreatureForm
from fracas.home.bestiary.index import CreatureList, Index, Wanted
from fracas.home.library import Card, open_library
from fracas.library.starter import SOURCE as STARTER
from fracas.model.creature import Rules
from fracas.web.addresses import PRIVATE
from fracas.web.context import only, reply
from fracas.web.replies import gives

router = APIRouter(prefix=PRIVATE, tags=["Library"], dependencies=[only("gm")])


async def _index(request: Request) -> Index:
    index: Index = request.app.state.library
    return index


Indexed = Annotated[Index, Depends(_index)]
Filters = Annotated[Wanted, Depends()]


@dataclass
class WhichCreature:
    name: str
    rules: Rules
    source: str

    @property
    def card(self) -> Card:
        return Card(self.name, self.rules, self.source)


@dataclass
class CreatureDraft:
    form: CreatureForm
    origin: WhichCreature | None = None  # that the form was filled from
    copy: bool = False
    version: str | None = None


@dataclass
class SeenCreature:
    which: WhichCreature
    version: str


class CreaturesRemoved(Struct):
    count: int


@router.get("/library", responses=gives(list[descriptions.CreatureDescription]))
def search(words: str = "", fight: str = "") -> Response:
    """The 50 creatures whose names are nearest to the words, or the first 50.

    With a `fight`, those that can be added to it. Of one name, the first is what `add` takes from the library.
    With no words, the everyday creatures that ship with Fracas then come first, to be picked by mouse.
    """
    with open_library() as library:
        creatures = library.creatures
        if words.strip():
            cards = creatures.search(words, 50)
        elif fight:
            everyday_first = sorted(creatures.cards(), key=lambda card: (card.source != STARTER, card.key))
            cards = list({card.name: card for card in everyday_first}.values())[:50]
        else:
            cards = sorted(creatures.cards(), key=lambda card: card.key)[:50]
        found = library.choices_for(fight, cards) if fight else creatures.load(cards)
        return reply([descriptions.creature(each) for each in found])


@router.get("/library/creatures", responses=gives(CreatureList))
def browse(index: Indexed, wanted: Filters, page: int = 1) -> Response:
    """A page of those that fit, how many there are, and what there is to filter by."""
    return reply(index.page(wanted, page))


@router.get("/library/layouts", responses=gives(list[layouts.CreatureLayout]))
def form_layouts() -> Response:
    """The boxes that the creature form has under each set of rules."""
    return reply(layouts.every_layout())


@router.get("/library/creature", responses=gives(editing.OpenCreature))
def open_creature(which: Annotated[WhichCreature, Depends()]) -> Response:
    return reply(editing.opened(which.card))


@router.post("/library/creature/read", responses=gives(editing.CreatureReading))
def read_creature(draft: CreatureDraft) -> Response:
    """How a form is understood so far. Nothing is stored."""
    return reply(editing.reading(draft.form, draft.origin.card if draft.origin else None))


@router.post("/library/creature", responses=gives(editing.OpenCreature))
def save_creature(draft: CreatureDraft) -> Response:
    return reply(editing.save(draft.form, draft.origin.card if draft.origin else None, draft.copy, draft.version))


@router.post("/library/creature/revert", responses=gives(editing.OpenCreature))
def revert_creature(seen: SeenCreature) -> Response:
    """Go back to what was imported or shipped."""
    return reply(editing.revert(seen.which.card, seen.version))


@router.post("/library/creature/remove", responses=gives(CreaturesRemoved))
def remove_creature(seen: SeenCreature) -> Response:
    editing.remove(seen.which.card, seen.version)
    return reply(CreaturesRemoved(1))


@router.post("/library/source/remove", responses=gives(CreaturesRemoved))
def remove_source(source: str, rules: str = "") -> Response:
    return reply(CreaturesRemoved(editing.remove_source(source, rules)))


@router.post("/library/shipped", responses=gives(CreaturesRemoved))
def bring_back_shipped() -> Response:
    """Bring back the creatures that come with Fracas and have been removed."""
    with open_library(write=True) as library:
        library.creatures.bring_back_shipped()
    return reply(CreaturesRemoved(0))


@router.post("/library/export", response_class=Response, responses=gives(str) | {200: {"content": {"text/csv": {}}}})
def export(index: Indexed, wanted: Filters) -> Response:
    """All that fit, as the CSV that an import reads back."""
    return Response(editing.exported(index.cards(wanted)), media_type="text/csv")
