"""Someone's abilities and slots, and what their labels mean."""

from msgspec.structs import replace

from fracas.model.ability import Ability
from fracas.model.combatant import Combatant
from fracas.model.meaning import plain_name
from fracas.model.notation import ability_text, meaning_text
from fracas.model.state import State
from fracas.model.uses import is_preset, slots_of, still_lasting, uses_left
from fracas.model.view import AbilityView, CombatantView
from fracas.views.wording import Eyes


def sees_abilities(eyes: Eyes, who: Combatant) -> bool:
    """Players never see a foe's, even when its numbers are open."""
    return eyes.gm or who.in_party


def as_known(eyes: Eyes) -> State:
    """The state less the abilities that they may not see, for a preview that gives no foe's trait away."""
    secret = [who for who in eyes.state.combatants.values() if who.abilities and not sees_abilities(eyes, who)]
    if not secret:
        return eyes.state
    state = eyes.state.copy()
    state.combatants.update({who.id: replace(who, abilities=()) for who in secret})
    return state


def ability_views(state: State, who: Combatant) -> list[AbilityView]:
    return [_ability_view(state, who, each) for each in state.abilities_of(who)] if who.abilities else []


def _ability_view(state: State, who: Combatant, ability: Ability) -> AbilityView:
    left, preset = uses_left(state, who, ability), is_preset(who, ability)
    goes_on = still_lasting(state, who, ability) is not None
    ready = goes_on or (left != 0 and not (ability.cost == "reaction" and who.reaction_spent))
    return AbilityView(
        ability.name, ability_text(ability), left, ready, ability.played, _kind(ability), ability.level, preset
    )


def _kind(ability: Ability) -> str:
    if ability.is_trait:
        return "trait"
    return "free" if ability.trigger and ability.cost == "action" else ability.cost


def slot_view(who: Combatant) -> dict[str, list[int]]:
    return {str(level): [each.left, each.most] for level, each in slots_of(who).items()} if who.uses else {}


def meaning_view(eyes: Eyes, who: Combatant, label: str) -> str:
    """What the GM has made a label mean on a foe is the GM's to tell."""
    meaning = eyes.state.meanings.get(plain_name(label)) if eyes.state.labels_mean else None
    return meaning_text(meaning) if meaning and (meaning.from_book or sees_abilities(eyes, who)) else ""


def describe_abilities(who: CombatantView) -> list[str]:
    """For `look`."""
    slots = ", ".join(f"level {level} {left}/{most}" for level, (left, most) in (who.spell_slots or {}).items())
    lines = [f"  slots: {slots}"] if slots else []
    for each in who.abilities or ():
        marks = {f"{each.left} left": each.left is not None, "preset": each.preset, "by hand": not each.played}
        said = ", ".join(mark for mark, holds in marks.items() if holds)
        lines.append(f"  {each.name} [{said}]: {each.text}" if said else f"  {each.name}: {each.text}")
    return lines
