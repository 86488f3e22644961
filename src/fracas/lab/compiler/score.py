"""The part of the template that belongs to the mechanism `score`."""

from itertools import takewhile

from fracas.dice.notation import reparse
from fracas.initiative.circle import seat_of
from fracas.initiative.rollers import names_disadvantage
from fracas.initiative.score import scoring
from fracas.lab.compiler.builder import Builder, last_of
from fracas.lab.compiler.tables import fill
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.fields import Array, Mask, Program
from fracas.lab.kernel.template import Template
from fracas.lab.uncovered import Uncovered
from fracas.model.combatant import FOES, Combatant

ROLLED = {"rolloff": k.ROLLOFF, "reroll": k.REROLL}


def add_scores(build: Builder) -> None:
    t, system, people = build.t, build.system, build.people
    rollers = [[_roller(build, who, surprised) for who in people] for surprised in (False, True)]
    build.rollers("initiative", *rollers)
    t.close, t.in_passes, t.clockwise = system.close, system.in_passes, system.clockwise
    t.lowest, t.by_sides, t.writes_constants = system.order == "lowest", system.who == "side", system.score_name != ""
    t.has_bearer, t.has_turns = bool(system.bearer), bool(system.turns) and not system.clockwise
    t.alone = build.mask(lambda who: _shares(build, who) == "each")
    t.names_disadvantage = build.mask(lambda who: names_disadvantage(scoring(system, who)[1]))
    build.each(t.side_group, lambda who: build.mask(_group(build, who).__contains__))
    build.each(t.score, lambda who: _about(build, who, scoring(system, who)[1]))
    build.each(t.bearer, lambda who: build.programs.of(system.bearer, who, _group(build, who)))
    build.formulas(t.turns, system.turns, "score")
    build.formulas(t.turn_score, system.turn_score, "score", "turn")
    by_face = [last_of(part.later_if for part in chain) for chain in build.survey.faces]
    for row, own in enumerate(["", *by_face]):
        build.formulas(t.later[row], own or system.later_if)
        t.has_later |= not all(_is_nothing(t, t.later[row, who]) for who in range(t.size))
    seats = sorted({seat_of(who) for who in people})
    build.each(t.seat, lambda who: 1 + seats.index(seat_of(who)))
    _ties(build, rollers)
    if system.surprise == "test" and (test := system.surprise_test):
        _about_each(build, t.test_roll, test.roll)
        _about_each(build, t.at_most, test.at_most)
        _about_each(build, t.passed, test.passed)
        _about_each(build, t.failed, test.failed)
        fill(t.surprise_key, [build.key(each, "surprise") for each in rollers[1]])
        fill(t.penalty_key, [build.key(each, "surprise penalty") for each in rollers[1]])
    if _is_plain_order(build):
        _plain_order(build, rollers[0])


def _is_nothing(t: Template, program: Program) -> bool:
    return program == k.NONE or (t.start[program] == k.NONE and not (t.count[program] or t.bonus[program]))


def _shares(build: Builder, who: Combatant) -> str:
    """Whether a score is rolled for `each`, for each `side`, or for `all` foes."""
    return scoring(build.system, who)[0]


def _group(build: Builder, who: Combatant) -> list[Combatant]:
    return build.side("" if _shares(build, who) == "all" else who.side)


def _roller(build: Builder, who: Combatant, surprised: bool) -> str:
    system, shares = build.system, _shares(build, who)
    if shares != "each":
        return f"side {FOES if shares == 'all' else who.side}"
    own = who.kind_key if system.group_alike and not who.in_party else who.id
    return f"{own} surprised" if surprised and "surprised" in who.flags and system.surprise != "skip" else own


def _about(build: Builder, who: Combatant, formula: str) -> Program:
    """A side's formula is about its bearer if it has one, and else about all of it."""
    subject = who if _shares(build, who) == "each" or build.system.bearer else None
    return build.programs.of(formula, subject, _group(build, who))


def _about_each(build: Builder, array: Array[Program], formula: str) -> None:
    build.each(array, lambda who: _about(build, who, formula))


def _ties(build: Builder, rollers: list[list[str]]) -> None:
    t, system = build.t, build.system
    together = "simultaneous" in system.ties
    ties = system.ties[: system.ties.index("simultaneous")] if together else system.ties
    kinds = [ROLLED.get(tie, k.BY_FORMULA) for tie in ties]
    if system.close:
        ties, kinds = (), [k.BY_ENTRY if together else k.ROLLOFF]
    elif not together:
        kinds.append(k.BY_ENTRY)
    if len(kinds) > k.TIES:
        raise Uncovered("so many tie-breakers")
    t.ties, t.rolloff = len(kinds), build.programs.add(reparse(system.rolloff))
    fill(t.tie_kind, kinds)
    for column, tie in enumerate(ties):
        if tie not in ROLLED:
            _about_each(build, t.tie[column], tie)
    if system.close or set(ties) & set(ROLLED):
        for at, names in enumerate(rollers):
            fill(t.rolloff_key[at], [build.key(name, "roll-off") for name in names])


def _is_plain_order(build: Builder) -> bool:
    """Whether nothing but plain dice stands between the combatants and their order."""
    t, system = build.t, build.system
    special = t.apart or t.quick or t.slow or t.has_later or t.faces or (t.surprised and system.surprise != "skip")
    if special or (t.to_come and not t.reroll) or system.bearer or system.turns or system.clockwise or system.close:
        return False
    scores = [t.score[who] for who in range(t.size)]
    breakers = [each for who in range(t.size) for each in _breakers(t, who)]
    if any(t.start[each] != k.NONE for each in scores + breakers) or any(t.count[each] for each in breakers):
        return False
    return max(abs(t.bonus[each]) + t.count[each] * t.sides_of[each] for each in scores) < k.LAST_RANK // k.TIE_RANKS


def _breakers(t: Template, who: int) -> list[Program]:
    """Those that come before any roll-off."""
    return [t.tie[column, who] for column in takewhile(lambda at: t.tie_kind[at] == k.BY_FORMULA, range(t.ties))]


def _plain_order(build: Builder, rollers: list[str]) -> None:
    """Settle now what can be settled of the ties."""
    t = build.t
    later = [t.tie_kind[column] for column in range(len(_breakers(t, 0)), t.ties)]
    t.ties_stand, by_entry = not later, later == [k.BY_ENTRY]
    ranks = [([-t.bonus[each] for each in _breakers(t, who)], who if by_entry else 0) for who in range(t.size)]
    members: dict[tuple[str, Program], Mask] = {}
    for who, roller in enumerate(rollers):
        t.tie_rank[who] = sorted(ranks).index(ranks[who])
        key = roller, k.NONE if t.count[t.score[who]] else t.score[who]
        members[key] = members.get(key, 0) | 1 << who
    t.plain_rollers = len(members)
    fill(t.plain_members, list(members.values()))
