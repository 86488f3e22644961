"""Which of its attacks someone means."""

from fracas.model.combatant import Combatant, Weapon
from fracas.model.errors import Ambiguous, Illegal, suggest
from fracas.model.text import listed


def find_weapon(who: Combatant, name: str) -> Weapon:
    for weapon in who.weapons:
        if weapon.name == name:
            return weapon
    return _nearest(who, name)


def _nearest(who: Combatant, name: str) -> Weapon:
    wanted = name.casefold()
    fitting = [weapon for weapon in who.weapons if weapon.name.casefold() == wanted]
    fitting = fitting or [weapon for weapon in who.weapons if weapon.name.casefold().startswith(wanted)]
    fitting = fitting or [weapon for weapon in who.weapons if wanted in weapon.name.casefold()]
    if len(fitting) > 1:
        raise Ambiguous(f"'{name}' could be {listed((weapon.name for weapon in fitting), 'or')}.")
    if not fitting:
        hint = suggest(name, [weapon.name for weapon in who.weapons]) or "Leave out `with`, and the GM is asked."
        raise Illegal(f"{who} has no attack called '{name}'. {hint}")
    return fitting[0]
