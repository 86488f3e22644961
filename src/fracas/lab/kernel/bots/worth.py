"""What an ability is worth to a bot, from the parts that the compiler has worked out."""

from fracas.lab.kernel import layout as k
from fracas.lab.kernel.codes import Worth
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined
from fracas.lab.kernel.moments import Situation
from fracas.lab.kernel.rules.situation import holds
from fracas.lab.kernel.tables import Ability, Part
from fracas.lab.kernel.template import Template
from fracas.lab.policy import POINT


@inlined
def harm(t: Template, f: Fray, ability: Ability, target: int) -> int:
    who, hp, total = ability.user, f.hp[target], 0
    situation = Situation(ability.facts, target, 0)
    if hp > ability.most_hp or not holds(t, f, who, ability.when, situation, k.NONE):
        return 0
    for at in range(ability.parts, ability.parts_end):
        part = t.parts[at]
        if holds(t, f, who, part.when, situation, k.NONE):
            total += t.by_who[part.weight, target] * _times(f, part, target)
    return min(total, POINT * hp) if hp else total


@inlined
def _times(f: Fray, part: Part, target: int) -> int:
    if part.kind == Worth.HARM:
        return 1
    if part.kind == Worth.EFFECT:
        return int(not f.people[target].borne & part.label)
    if part.kind == Worth.HEAL:
        return min(part.amount, f.people[target].max_hp - f.hp[target])
    return f.hp[target] if part.kind == Worth.KILL else max(0, part.amount - f.temp_hp[target])
