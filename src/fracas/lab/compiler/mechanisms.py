"""The part of the template that settles the order. The mechanism `score` has a file of its own."""

from fracas.initiative.bag import pool_of
from fracas.initiative.cards import deck
from fracas.initiative.placing import fixed_place
from fracas.lab.compiler.builder import FOES_ROLLER, Builder
from fracas.lab.compiler.score import add_scores
from fracas.lab.compiler.tables import fill
from fracas.lab.compiler.unknowns import Alone
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.order import ABSENT, STAGE
from fracas.lab.uncovered import Uncovered
from fracas.model.combatant import FOES
from fracas.model.order import END, HENCHMEN

SURPRISES = {"skip": k.SKIP, "disadvantage": k.DISADVANTAGE, "test": k.TESTED}


def add_the_order(build: Builder) -> None:
    t, system = build.t, build.system
    t.mechanism, add_mechanism = MECHANISMS[system.mechanism]
    t.surprise, t.reroll, t.pick_key = SURPRISES[system.surprise], system.reroll == "round", build.key("bots", "pick")
    t.quick = build.mask(lambda who: who.words.get("init_roll") == "advantage")
    t.slow = build.mask(lambda who: who.words.get("init_roll") == "disadvantage")
    _fixed(build)
    add_mechanism(build)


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


def _own_or_kind(build: Builder) -> list[str]:
    return [who.id if who.in_party else who.kind_key for who in build.people]


def _test(build: Builder) -> None:
    t, test = build.t, build.system.test
    assert test is not None
    build.rollers("initiative", _own_or_kind(build))
    t.each_kind, t.low_wins, t.target_key = test.each_kind, test.low_wins, build.key(FOES_ROLLER, "initiative")
    t.target = k.NONE if test.each_kind else build.programs.of(test.target, None, build.side(""))
    kinds = test.target if test.each_kind else ""
    build.each(t.score, lambda who: build.programs.of(test.roll if who.in_party else kinds, who, build.side(who.side)))
    build.formulas(t.passes, test.passes, "roll", "target")
    build.formulas(t.great, test.great, "roll", "target")
    build.formulas(t.early, test.early_foes)


def _questions(build: Builder) -> None:
    questions = build.system.questions
    assert questions is not None
    build.rollers("secret number", _own_or_kind(build))
    build.formulas(build.t.score, questions.number)
    build.t.between = questions.strike == "between"


def _cards(build: Builder) -> None:
    t, cards = build.t, build.system.cards
    assert cards is not None
    if len(deck(cards)) > k.MOST:
        raise Uncovered(f"a deck of more than {k.MOST} cards")
    build.rollers("card", [who.id for who in build.people], _own_or_kind(build))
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
    "score": (k.SCORE, add_scores),
    "test": (k.TEST, _test),
    "bag": (k.BAG, _bag),
    "cards": (k.CARDS, _cards),
    "picks": (k.PICKS, _picks),
    "questions": (k.QUESTIONS, _questions),
}
