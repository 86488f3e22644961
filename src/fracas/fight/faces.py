"""What is printed on a player's cards. It changes only with their sheet, and so tells nothing of any foe."""

from typing import Literal

from msgspec import Struct

from fracas.fight.api import Fight, ledger_of
from fracas.fight.hands import hand_of
from fracas.fight.snapshots import player_name
from fracas.fight.visitor import Visitor
from fracas.model.hand import Play
from fracas.views.abilities import sees_abilities
from fracas.views.wording import Eyes


class CardFace(Struct, frozen=True):
    who: str
    attack: bool  # or else an ability
    name: str
    figures: list[str]
    damage_type: str
    does: Literal["melee", "ranged", "area", "heal", "spell", "feature"]
    most: int | None  # uses of an ability, or swings of an attack


def faces_for(fight: Fight, holder: Visitor) -> list[CardFace]:
    with ledger_of(fight).reading() as ledger:
        state, eyes = ledger.state, Eyes(ledger.state, "players")
        own = [who for who in state.combatants.values() if player_name(ledger, holder) and who.played_by(holder.who)]
        return [
            _face(eyes.name(who), play)
            for who in own
            if eyes.sees(who) and sees_abilities(eyes, who)
            for play in hand_of(state, who).plays
            if play.kind != "multiattack"
        ]


def _face(who: str, play: Play) -> CardFace:
    return CardFace(who, play.kind == "attack", play.name, play.figures, play.damage_type, play.does, _most_uses(play))


def _most_uses(play: Play) -> int | None:
    if play.card and play.card.uses:
        return play.card.uses.most
    return play.swings[1] if play.swings else None
