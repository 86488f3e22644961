"""A bot's use of abilities."""

from typing import NamedTuple

from fracas.lab.kernel import dice, turns
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import bit_if, first, has, members, size
from fracas.lab.kernel.bots import tactics, worth
from fracas.lab.kernel.codes import Cost, Preset, Purpose, Spend, Whom
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.rules import book, casting, effects, linking, paying, taking, triggers, using
from fracas.lab.kernel.rules.meanings import effect_on, label_of
from fracas.lab.kernel.tables import Ability
from fracas.lab.kernel.template import Template
from fracas.lab.policy import RAISING, SPARING


class Use(NamedTuple):
    worth: float
    ability: int
    again: bool
    among: int  # those whom it may take
    taken: int  # of those
    blind: bool  # it is aimed at a place


NO_USE = Use(0.0, k.NONE, False, 0, 0, False)


@jitted
def set_reactions(t: Template, f: Fray, who: int) -> None:
    person = f.people[who]
    for at in range(t.sheets[who].presettable, t.sheets[who].presettable_end):
        ability = t.abilities[t.listed[at]]
        wanted = _may_spend(t, f, ability)
        if triggers.is_preset(f, ability) == wanted:
            continue
        if ability.cost != Cost.REACTION:
            person.presets = person.presets | ability.preset if wanted else person.presets & ~ability.preset
        elif wanted and person.reaction == Preset.NONE:
            person.reaction, person.answer, person.always = Preset.ABILITY, ability.preset, True
        elif person.answer == ability.preset:
            taking.drop_reaction(f, who)


@inlined
def _may_spend(t: Template, f: Fray, ability: Ability) -> bool:
    if t.spend == Spend.ALL or ability.carried == ability.carried_end:
        return True
    left = most = 0
    for at in range(ability.carried, ability.carried_end):
        left, most = left + f.counters[t.listed[at]].left, most + f.counters[t.listed[at]].most
    return t.spend == Spend.HALF and 2 * left > most


@inlined
def act(t: Template, f: Fray, who: int, cost: int) -> bool:
    """Use the best ability of that cost. An action has to be worth more than their weapons."""
    return t.sheets[who].costs & cost != 0 and not f.over and _act(t, f, who, cost)


@jitted
def _act(t: Template, f: Fray, who: int, cost: int) -> bool:
    use = best(t, f, who, cost, False)
    if use.ability == k.NONE or _is_outbid(t, f, who, use):
        return False
    targets = _targets(t, f, who, use)
    if not casting.is_legal(t, f, t.abilities[use.ability], use.again):
        return False
    f.spent_a_slot |= _spends_a_slot(t, use)
    casting.cast(t, f, use.ability, use.again, targets, use.blind)
    book.finish(t, f)
    return True


@inlined
def _spends_a_slot(t: Template, use: Use) -> bool:
    return use.ability != k.NONE and not use.again and t.abilities[use.ability].takes_the_turns_slot


@inlined
def _is_outbid(t: Template, f: Fray, who: int, use: Use) -> bool:
    if not (_spends_a_slot(t, use) and t.abilities[use.ability].cost == Cost.BONUS_ACTION):
        return False
    rival = best(t, f, who, Cost.ACTION, False)
    return _spends_a_slot(t, rival) and rival.worth > use.worth


@inlined
def take_legendary_actions(t: Template, f: Fray, after: int) -> None:
    for who in members(t.has_counters & t.others[after] & f.standing):
        act(t, f, who, Cost.LEGENDARY)


@inlined
def _weapons_worth(t: Template, f: Fray, who: int) -> float:
    routine, enemies, total = tactics.best_routine(t, f, who), tactics.enemies(t, f, who), 0
    for swing in range(tactics.swings(t, f, who, routine)):
        weapon = t.weapons[tactics.weapon_of(t, routine, swing)]
        for enemy in members(enemies):
            worth, hp = t.by_who[weapon.worth, enemy], f.hp[enemy]
            total += min(worth, t.by_who[weapon.chance, enemy] * hp) if hp else worth
    return total / max(1, size(enemies))


@jitted
def best(t: Template, f: Fray, who: int, cost: int, declaring: bool) -> Use:
    sheet, found = t.sheets[who], NO_USE
    if not has(f.standing, who) or not sheet.costs & cost:
        return found
    against = _weapons_worth(t, f, who) if cost == Cost.ACTION else 0.0
    may_cast = declaring or not (t.declares_spells and cost & casting.IN_TURN) or has(f.about_to_cast, who)
    concentrating = _is_concentrating(f, who)
    for at in range(sheet.usable, sheet.presettable):
        row = t.listed[at]
        ability = t.abilities[row]
        if not (ability.cost | ability.repeats) & cost:
            continue
        marker = _marker(t, f, ability)
        again = marker != k.NONE
        if casting.cost_of(ability, again) != cost or (ability.is_spell and not (again or may_cast)):
            continue
        busy = (ability.concentration and concentrating) or (ability.takes_the_turns_slot and f.spent_a_slot)
        if busy and not again:
            continue
        row = _as_it_was_cast(t, f, row, marker) if again else _to_begin(t, f, row)
        if row != k.NONE:
            use = _appraise(t, f, row, again)
            worth = use.worth * (ability.keenness_again if again else ability.keenness)
            if worth > against:
                found, against = Use(worth, row, again, use.among, use.taken, use.blind), worth
    return found


@inlined
def _is_concentrating(f: Fray, who: int) -> bool:
    """On a spell that is working."""
    working = False
    for each in members(effects.kept_by(f, who)):
        working |= not has(f.gone, f.effects[each].on)
    return working


@inlined
def _marker(t: Template, f: Fray, ability: Ability) -> int:
    """The effect by which one that repeats is going on."""
    if ability.repeats == Cost.NONE:
        return k.NONE
    label = label_of(t, t.steps[ability.marker].effect)
    return effect_on(t, f, ability.user, label) if f.people[ability.user].borne & label else k.NONE


@inlined
def _as_it_was_cast(t: Template, f: Fray, row: int, marker: int) -> int:
    if f.effects[marker].slot == t.abilities[row].slot:
        return row
    row = t.by_who[t.abilities[row].by_slot, f.effects[marker].slot]
    f.crowded |= row == k.NONE  # someone else put on that label
    return row


@inlined
def _to_begin(t: Template, f: Fray, row: int) -> int:
    """With the lowest slot that will do, or NONE."""
    ability = t.abilities[row]
    row = paying.with_lowest_slot(t, f, row)
    if row == k.NONE or not _may_spend(t, f, ability) or casting.hindering(t, f, ability):
        return k.NONE
    return k.NONE if paying.lack(t, f, t.abilities[row]) else row


@inlined
def _appraise(t: Template, f: Fray, row: int, again: bool) -> Use:
    ability = t.abilities[row]
    who, against_enemies = ability.user, _is_against_enemies(ability)
    weighed = tactics.enemies(t, f, who) if against_enemies else _friends(t, f, ability)
    among = total = 0
    for each in members(weighed):
        f.weights[each] = worth.harm(t, f, ability, each) if against_enemies else _help(t, f, ability, each)
        total += f.weights[each]
        among |= bit_if(f.weights[each] > 0 and _reaches(t, f, ability, each), each)
    if using.is_area(ability) and t.has_map:
        return _best_place(t, f, row, again, weighed)
    if not among:
        return NO_USE
    if ability.whom == Whom.ALL_ALLIES:
        return Use(float(_sum(f, among)), row, again, among, size(among), False)
    if using.is_area(ability):
        count = min(size(weighed), t.area_targets or (size(weighed) + 1) // 2)
        return Use(count * total / size(weighed), row, again, weighed, count, False)
    count = min(size(among), ability.most_targets)
    if not ability.hostile:
        among = _neediest(f, among, count)
    worth_of_all = (ability.times or count) * _sum(f, among) / size(among)
    return Use(worth_of_all, row, again, among, 1 if ability.times else count, False)


@inlined
def _is_against_enemies(ability: Ability) -> bool:
    return ability.hostile and ability.whom not in (Whom.ALLY, Whom.ALL_ALLIES, Whom.SELF)


@inlined
def _sum(f: Fray, among: int) -> int:
    total = 0
    for each in members(among):
        total += f.weights[each]
    return total


@inlined
def _neediest(f: Fray, among: int, count: int) -> int:
    while size(among) > count:
        least = first(among)
        for each in members(among):
            least = each if f.weights[each] <= f.weights[least] else least
        among &= ~(1 << least)
    return among


@inlined
def _friends(t: Template, f: Fray, ability: Ability) -> int:
    if ability.whom == Whom.NONE or ability.whom == Whom.SELF:
        return 1 << ability.user
    return f.present & ~f.gone & t.fighters & ~t.others[ability.user]


@inlined
def _help(t: Template, f: Fray, ability: Ability, friend: int) -> int:
    if f.people[friend].max_hp == k.ENDLESS:
        return 0
    if not has(f.standing, friend):
        return RAISING if ability.heals else 0
    if ability.heals and (ability.cost == Cost.ACTION or 2 * f.hp[friend] > f.people[friend].max_hp):
        return 0
    return -worth.harm(t, f, ability, friend)


@jitted
def _best_place(t: Template, f: Fray, row: int, again: bool, weighed: int) -> Use:
    ability, found, tried = t.abilities[row], NO_USE, 0
    who, present = ability.user, f.present & ~f.gone & t.fighters
    for centre in members(weighed):
        zone = f.people[centre].zone
        if not _reaches(t, f, ability, centre):
            continue
        for whole_zone in (True, False):
            if whole_zone and has(tried, zone):
                continue
            linked = f.people[centre].links | 1 << centre
            caught = linking.in_zone(f, zone, present) if whole_zone else linked & present
            caught = using.of_its_side(t, ability, caught if ability.from_afar else caught & ~(1 << who))
            total = _sum(f, caught & weighed)
            if ability.whom == Whom.AREA:
                for friend in members(caught & f.standing & ~t.others[who]):
                    total -= SPARING * worth.harm(t, f, ability, friend)
            if total > found.worth:
                found = Use(float(total), row, again, caught, size(caught), True)
        tried |= 1 << zone
    return found


@inlined
def _reaches(t: Template, f: Fray, ability: Ability, target: int) -> bool:
    here, there = f.people[ability.user].zone, f.people[target].zone
    return here in (k.NONE, there) or linking.within(t.in_sight[here, there], ability.zones)


@inlined
def _targets(t: Template, f: Fray, who: int, use: Use) -> int:
    if use.taken >= size(use.among):
        return use.among
    targets = 0
    for _ in range(use.taken):
        if using.is_area(t.abilities[use.ability]):
            targets |= 1 << turns.any_of(t, f, use.among & ~targets, dice.key_of(t, who, Purpose.AREA))
        else:
            targets |= 1 << tactics.target(t, f, who, use.among & ~targets)
    return targets
