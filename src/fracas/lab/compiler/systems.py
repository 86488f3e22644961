"""The part of the template that belongs to one mechanism."""

from itertools import takewhile

from fracas.dice.notation import reparse
from fracas.initiative.bag import pool_of
from fracas.initiative.cards import deck
from fracas.initiative.circle import seat_of
from fracas.initiative.placing import fixed_place
from fracas.initiative.rollers import names_disadvantage
from fracas.initiative.score import scoring
from fracas.lab.compiler.builder import Builder, fill, last_of
from fracas.lab.compiler.full import add_the_full_way
from fracas.lab.compiler.programs import Alone
from fracas.lab.compiler.short import add_the_short_way
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.fields import Array, Mask, Packed, Program
from fracas.lab.kernel.order import ABSENT, STAGE
from fracas.lab.kernel.template import Template, pack
from fracas.lab.uncovered import Uncovered
from fracas.model.combatant import FOES, Combatant
from fracas.model.order import END, HENCHMEN
from fracas.model.state import State

SURPRISES = {"skip": k.SKIP, "disadvantage": k.DISADVANTAGE, "test": k.TESTED}
ROLLED = {"rolloff": k.ROLLOFF, "reroll": k.REROLL}


def templates_of(arenas: list[State], tactic: str) -> Packed:
    """One for each. Raises Uncovered."""
    return pack([_template(arena, tactic) for arena in arenas])


def _template(arena: State, tactic: str) -> Template:
    build, system = Builder(arena, tactic), arena.system
    t = build.t
    t.mechanism, add_mechanism = MECHANISMS[system.mechanism]
    t.surprise, t.reroll, t.pick_key = SURPRISES[system.surprise], system.reroll == "round", build.key("bots", "pick")
    t.quick = build.mask(lambda who: who.words.get("init_roll") == "advantage")
    t.slow = build.mask(lambda who: who.words.get("init_roll") == "disadvantage")
    _fixed(build)
    add_mechanism(build)
    if t.in_full:
        add_the_full_way(build)
    else:
        add_the_short_way(build)
    build.tables.write()
    return t


def _fixed(build: Builder) -> None:
    t = build.t
    for index, who in enumerate(build.people):
        if who.apart:
            stage, second, *rest = fixed_place(build.state, who).rank
            if abs(second) > 1e6:
                raise Uncovered("a count so large")
            # A count among scores is followed by a 1, to lose ties, and then by its entry.
            third, fourth = (rest[0], rest[2]) if len(rest) == 3 else (*rest, ABSENT, ABSENT)[:2]
            t.fixed_0[index], t.fixed_1[index], t.fixed_2[index] = stage * STAGE + second, third, fourth


def _rollers(build: Builder, purpose: str, *rows: list[str]) -> None:
    """Each row has every combatant's roller."""
    known = list(dict.fromkeys(("side foes", *(name for row in rows for name in row))))
    for at, row in enumerate(rows):
        fill(build.t.roller[at], [known.index(name) for name in row])
        fill(build.t.score_key[at], [build.key(name, purpose) for name in row])


def _score(build: Builder) -> None:
    t, system, people = build.t, build.system, build.people
    rollers = [[_roller(build, who, surprised) for who in people] for surprised in (False, True)]
    _rollers(build, "initiative", *rollers)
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
    for row, own in enumerate(["", *(last_of(part.later_if for part in chain) for chain in build.survey.faces)]):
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
    return max(abs(t.bonus[each]) + t.count[each] * t.sides_of[each] for each in scores) < k.LAST_RANK // 64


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


def _own_or_kind(build: Builder) -> list[str]:
    return [who.id if who.in_party else who.kind_key for who in build.people]


def _test(build: Builder) -> None:
    t, test = build.t, build.system.test
    assert test is not None
    _rollers(build, "initiative", _own_or_kind(build))
    t.each_kind, t.low_wins, t.target_key = test.each_kind, test.low_wins, build.key("side foes", "initiative")
    t.target = k.NONE if test.each_kind else build.programs.of(test.target, None, build.side(""))
    kinds = test.target if test.each_kind else ""
    build.each(t.score, lambda who: build.programs.of(test.roll if who.in_party else kinds, who, build.side(who.side)))
    build.formulas(t.passes, test.passes, "roll", "target")
    build.formulas(t.great, test.great, "roll", "target")
    build.formulas(t.early, test.early_foes)


def _questions(build: Builder) -> None:
    questions = build.system.questions
    assert questions is not None
    _rollers(build, "secret number", _own_or_kind(build))
    build.formulas(build.t.score, questions.number)
    build.t.between = questions.strike == "between"


def _cards(build: Builder) -> None:
    t, cards = build.t, build.system.cards
    assert cards is not None
    if len(deck(cards)) > k.MOST:
        raise Uncovered(f"a deck of more than {k.MOST} cards")
    _rollers(build, "card", [who.id for who in build.people], _own_or_kind(build))
    t.deck, t.jokers, t.group_alike = len(deck(cards)), len(cards.jokers), build.system.group_alike
    build.formulas(t.score, cards.draws)


def _bag(build: Builder) -> None:
    t, bag = build.t, build.system.bag
    formulas = {HENCHMEN: bag.henchman, FOES: bag.foe}
    tokens = sorted({END, *map(pool_of, build.people)})
    t.tokens, t.cap, t.mercy, t.bag_key = len(tokens), bag.cap, bag.mercy, build.key("bag", "token")
    fill(t.token_users, build.masks(tokens, pool_of))
    build.each(t.score, lambda who: build.programs.of(formulas.get(pool_of(who), bag.pc), who, Alone([who])))


def _picks(build: Builder) -> None:
    build.t.sides_pick = build.system.picks.by == "sides"


MECHANISMS = {
    "score": (k.SCORE, _score),
    "test": (k.TEST, _test),
    "bag": (k.BAG, _bag),
    "cards": (k.CARDS, _cards),
    "picks": (k.PICKS, _picks),
    "questions": (k.QUESTIONS, _questions),
}
