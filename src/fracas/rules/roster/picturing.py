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
    if not named:
        yield from tell_of_the_map(state, was_withheld=False)


def bring(state: State, who: str, picture: str) -> Rule[None]:
    """That of a saved party's member, unless they have been given one here."""
    if picture and pictures.own(who) not in state.pictures:
        yield Pictured({pictures.own(who): picture})


def map_is_withheld(state: State) -> bool:
    return pictures.MAP in state.pictures and any(zone.hidden for zone in state.zones.values())


def tell_of_the_map(state: State, was_withheld: bool) -> Rule[None]:
    """The GM's own screen has the picture either way."""
    if map_is_withheld(state) and not was_withheld:
        yield Noted("Players get the map without its picture while any zone is hidden.", secret=True)
    elif was_withheld and not map_is_withheld(state):
        yield Noted("No zone is hidden now, so players get the map's picture.", secret=True)
