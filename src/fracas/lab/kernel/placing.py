"""Places under each mechanism but `score`, and the fixed ones."""

from fracas.initiative.cards import MOST_DRAWS
from fracas.initiative.questions import AFTER, BEFORE, THE_PARTY
from fracas.initiative.split import EARLY_FOES, FAILED, GREAT, OTHER_FOES, PASSED
from fracas.lab import tally
from fracas.lab.kernel import dice, formulas, order, score
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.bits import first, has, members, nth, size
from fracas.lab.kernel.fray import Fray
from fracas.lab.kernel.jit import inlined, jitted
from fracas.lab.kernel.order import ABSENT, NO_TAG, add_place, staged
from fracas.lab.kernel.template import Template

WORSE_OF_TWO = -2  # as a number of cards to draw


@jitted
def place_missing(t: Template, f: Fray) -> None:
    missing = f.taking & ~f.placed
    rolling = missing & ~t.apart
    for who in members(missing & t.apart):
        add_place(f, who, (t.fixed_0[who], t.fixed_1[who], t.fixed_2[who]), 0, False)
    if not rolling:
        pass
    elif t.mechanism == k.SCORE:
        score.place(t, f, rolling)
    elif t.mechanism == k.TEST:
        _by_test(t, f, rolling)
    elif t.mechanism == k.CARDS:
        _deal(t, f, rolling)
    elif t.mechanism == k.QUESTIONS:
        _by_questions(t, f, rolling)
    elif t.mechanism == k.PICKS and t.surprise == k.DISADVANTAGE:
        for who in members(rolling & f.surprised):
            add_place(f, who, (staged(True, t.entry[who]), ABSENT, ABSENT), 0, True)
    order.line_up(t, f)


@jitted
def _score_of(t: Template, f: Fray, sharing: int, low_wins: bool, written: bool) -> int:
    """The slot of one of the party or of a kind, which is rolled for if it is new."""
    who = first(sharing)
    slot, fresh = order.slot_for(f, t.roller[0, who], NO_TAG)
    if fresh:
        order.settle(t, f, slot, t.score[who], t.score_key[0, who], order.mode_for(t, f, sharing, low_wins))
        f.outcome[tally.NUMBERS] += written and f.rolled
    return slot


@jitted
def _by_test(t: Template, f: Fray, newcomers: int) -> None:
    target, fresh = order.slot_for(f, t.foes_roller, NO_TAG)
    if fresh and t.target != k.NONE:
        mode = order.mode_for(t, f, t.fighters & ~t.party & f.standing, False)
        order.settle(t, f, target, t.target, t.target_key, mode)
    elif fresh:
        order.keep_score(f, target, (0, 1))
        f.was_rolled[target] = False
    foes, any_kind = newcomers & ~t.party, False
    while foes:
        kind = foes & t.kin[first(foes)]
        foes &= ~kind
        slot = _score_of(t, f, kind, False, True) if t.each_kind else target
        then = (-f.value[slot], float(t.entry[first(kind)])) if t.each_kind else (ABSENT, ABSENT)
        if t.each_kind and fresh and (not any_kind or f.value[slot] > f.value[target]):
            order.keep_score(f, target, (f.top[slot], f.bottom[slot]))
        any_kind = True
        for who in members(kind):
            early = t.early[who] != k.NONE and formulas.value(t, f, t.early[who])[0] != 0
            slowed = order.at_disadvantage(t, f, who) and not f.was_rolled[slot]
            add_place(f, who, (staged(slowed, EARLY_FOES if early else OTHER_FOES), then[0], then[1]), 0, slowed)
    for who in members(newcomers & t.party):
        slot, band = _score_of(t, f, 1 << who, t.low_wins, False), FAILED
        formulas.give(f, 0, (f.top[slot], f.bottom[slot]))
        formulas.give(f, 1, (f.top[target], f.bottom[target]))
        if formulas.value(t, f, t.passes[who])[0]:
            band = GREAT if t.great[who] != k.NONE and formulas.value(t, f, t.great[who])[0] else PASSED
        add_place(f, who, (staged(False, band), ABSENT, ABSENT), 0, False)


@jitted
def _by_questions(t: Template, f: Fray, newcomers: int) -> None:
    for who in members(newcomers):
        if not has(t.party, who):
            f.slot_of[who] = _score_of(t, f, newcomers & t.kin[who], True, True)
        if f.questions_over and has(t.party, who):
            slowed = order.at_disadvantage(t, f, who)
            add_place(f, who, (staged(slowed, THE_PARTY), ABSENT, ABSENT), 0, slowed)
        elif f.questions_over:
            early = f.value[f.slot_of[who]] < f.questions
            add_place(f, who, (staged(False, BEFORE if early else AFTER), ABSENT, ABSENT), 0, False)


@jitted
def _deal(t: Template, f: Fray, newcomers: int) -> None:
    """Everyone is dealt at once, so no card is held yet."""
    free, share, hands = (1 << t.deck) - 1, t.group_alike or size(newcomers) > t.deck, 0
    while newcomers:
        who = first(newcomers)
        sharing = newcomers & t.kin[who] if share and not has(t.party, who) else 1 << who
        newcomers &= ~sharing
        edge = order.edge_of(t, f, sharing)
        draws = max(1, min(MOST_DRAWS, edge + formulas.whole(formulas.value(t, f, t.score[who]))))
        f.sharing[hands] = sharing
        f.draws[hands] = WORSE_OF_TWO if edge < 0 else draws
        hands += 1
    f.jokers, singles = 0, 0
    for hand in range(hands):
        if f.draws[hand] == 1:
            singles |= 1 << hand
        else:
            free = _deal_to(t, f, 1 << hand, abs(f.draws[hand]), free, share)
    _deal_to(t, f, singles, 1, free, share)


@jitted
def _deal_to(t: Template, f: Fray, batch: int, draws: int, free: int, share: bool) -> int:
    """`batch` is a set of hands, and `free` of the cards that nobody holds. Returns those that are still free."""
    while batch:
        pile = free & ~f.discards
        if size(pile) < min(size(free), draws * size(batch)):
            pile, f.discards = free, 0
        deck = pile if pile else (1 << t.deck) - 1
        for _ in range(min(size(pile), size(batch)) if pile else size(batch)):
            hand, drawn = first(batch), 0
            batch &= batch - 1
            lead = first(f.sharing[hand])
            key = t.score_key[1 if share and not has(t.party, lead) else 0, lead]
            for _ in range(min(draws, size(deck))):
                card = nth(t, deck, dice.die(f, key, size(deck)) - 1)
                drawn |= 1 << card
                if pile:
                    deck &= ~(1 << card)
                f.outcome[tally.ROLLS] += 1
            card = first(drawn) if f.draws[hand] > 0 else nth(t, drawn, size(drawn) - 1)
            free &= ~(1 << card)
            if t.reroll:
                f.discards |= 1 << card
            if card < t.jokers:
                f.jokers |= f.sharing[hand]
            rank = staged(False, card), (0.0 if pile else float(t.entry[lead])), ABSENT
            for who in members(f.sharing[hand]):
                add_place(f, who, rank, 0, False)
    return free


@inlined
def shuffle_if_due(t: Template, f: Fray) -> None:
    if t.reroll and (not t.jokers or f.discards & ((1 << t.jokers) - 1)):
        f.discards = 0
