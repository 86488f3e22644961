"""Giving a picture to someone, to a kind or to the map. Players are told nothing: they see it or they don't."""

from fracas.model import commands as do
from fracas.model import pictures
from fracas.model.errors import Illegal
from fracas.model.events import Noted, Pictured
from fracas.model.rule import Rule, find_all
from fracas.model.state import State
from fracas.model.text import listed


def set_picture(state: State, job: do.SetPicture) -> Rule[None]:
    named = find_all(state, job.who) if job.who else []
    if not named:
        whom, changes = "the map", {pictures.MAP: job.picture}
    elif job.whole_kind:
        whom = listed(dict.fromkeys(f"every {who.kind}" for who in named))
        kinds = {pictures.of_kind(who.kind): job.picture for who in named}
        alike = (who for who in state.combatants.values() if pictures.of_kind(who.kind) in kinds)
        changes = kinds | {pictures.own(who.id): "" for who in alike}
    else:
        whom, changes = listed(map(str, named)), {pictures.own(who.id): job.picture for who in named}

    if job.missing:  # as in an encounter from another GM, which should still start
        yield Noted(f"The picture for {whom} is not on this computer, so it is left out.", secret=True)
        return
    if not job.picture and not changes.keys() & state.pictures.keys():
        shared = next((who.kind for who in named if pictures.of_kind(who.kind) in state.pictures), None)
        raise Illegal(
            f"That is the picture of every {shared}. Remove it from them all, or give this one another."
            if shared
            else f"There is no picture of {whom} to remove."
        )
    yield Pictured(changes)
    yield Noted(f"A new picture for {whom}." if job.picture else f"The picture of {whom} is removed.", secret=True)
