"""The picture that one audience gets of each combatant, and of the map."""

from fracas.model import pictures
from fracas.model.view import View
from fracas.views.wording import Eyes

# A whole audience shares one view, so this is relative to whichever link shows it.
ADDRESS = "?picture={}"


def of_map(eyes: Eyes) -> str | None:
    """Players get none while a zone is hidden. A patch over that zone would show them where it is, and how large."""
    key = eyes.state.pictures.get(pictures.MAP)
    return _address(key) if key and all(map(eyes.sees_spot, eyes.state.zones.values())) else None


def of_combatants(eyes: Eyes) -> dict[str, str | None]:
    """By id. One with an alias looks like those whom it passes for, or its token would pick it out from among them."""
    kept = eyes.state.pictures
    seen = [who for who in eyes.state.combatants.values() if eyes.sees(who)] if kept else []
    aliases = {who.id: who.words["alias"] for who in seen if not eyes.gm and "alias" in who.words}
    kinds = {who.id: pictures.of_kind(who.kind) for who in seen if who.id not in aliases}
    keys = {who: kept.get(pictures.own(who)) or kept.get(kind) for who, kind in kinds.items()}
    on_show = {kind: kept.get(kind) for kind in kinds.values()}
    keys |= {who: on_show.get(pictures.of_kind(alias)) for who, alias in aliases.items()}
    return {who: _address(key) for who, key in keys.items()}


def shows(view: View, key: str) -> bool:
    return ADDRESS.format(key) in (view.picture, *(who.picture for who in view.combatants))


def _address(key: str | None) -> str | None:
    return ADDRESS.format(key) if key else None
