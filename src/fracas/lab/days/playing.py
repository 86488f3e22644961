"""Play a day on the real rules, and count what came of each encounter."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from fracas.lab import tally
from fracas.lab.arena import fight_seed
from fracas.lab.bots.bout import Bout
from fracas.lab.bots.choices import Bots
from fracas.lab.days.route import Rest, Route, party_in
from fracas.model import combatant
from fracas.model import commands as do
from fracas.model.combatant import Combatant
from fracas.model.state import State
from fracas.model.uses import CARRIED, slots_of

WHOLE_DAY = -1
MISHAPS = {"any_pc_drops": tally.ANY_DROPPED, "any_pc_dies": tally.ANY_DIED, "all_pcs_drop": tally.ALL_DROPPED}
Counts = Counter[tuple[int, str]]  # by an encounter's number from 0, and what is counted


def play_days(route: Route, tactic: str, seed: int, start: int, stop: int) -> Counts:
    counts, bots = Counts(), [Bots(leg.state, tactic) for leg in route.legs]
    for number in range(start, stop):
        company, befell = Company(route), set[str]()
        for at, leg in enumerate(route.legs):
            own = fight_seed(seed, at * tally.NUMBERS_BELOW + number)  # so the first goes as it does in `compare`
            company.rest(leg.rest, leg.state, own)
            bout = Bout(company.entering(leg.state), own)
            counts.update({(at, f"{name} before"): it for name, it in company.stores(bout.state).items()})
            outcome = bots[at].play_out(bout)
            mishaps = [name for name, column in MISHAPS.items() if outcome[column]]
            befell.update(mishaps)
            counts.update((at, name) for name in ("reached", *mishaps))
            counts[at, "rounds"] += outcome[tally.ROUNDS]
            if outcome[tally.ENDING] == tally.UNFINISHED:
                befell.add("unfinished")
            if outcome[tally.ENDING] != tally.WON or outcome[tally.ALL_DROPPED]:
                break
            company.leave(bout.state)
            counts[at, "through"] += 1
            counts.update({(at, name): it for name, it in company.stores(bout.state).items()})
        else:
            befell.add("through")
        counts.update((WHOLE_DAY, name) for name in ("reached", *befell))
    return counts


class Company:
    """All who have fought on the party's side today, as the last fight or rest left them."""

    def __init__(self, route: Route) -> None:
        self.members: dict[str, Combatant] = {}
        self.hit_dice = route.hit_dice
        self.dice_left = {who: dice.count for who, dice in route.hit_dice.items()}

    def entering(self, arena: State) -> State:
        state = arena.copy()
        for who in party_in(arena):
            if who.id not in self.members:
                continue
            last = self.members[who.id]
            state.combatants[who.id] = replace(
                who, hp=last.hp, max_hp=last.max_hp, max_hp_shift=last.max_hp_shift, temp_hp=last.temp_hp,
                status=last.status, successes=0, failures=0, stats=last.stats,
                uses=_carried(who.uses, last.uses), counters=_carried(who.counters, last.counters),
            )  # fmt: skip
        return state

    def leave(self, ended: State) -> None:
        """The dying are tended, as a saved party's are."""
        for who in party_in(ended):
            self.members[who.id] = replace(who, status="stable") if who.status == "down" else who

    def rest(self, rest: Rest, arena: State, seed: int) -> None:
        if rest == "none":
            return
        camp = Bout(State(0, arena.system, rules=arena.rules, options=arena.options, combatants=self.members), seed)
        camp.run(do.Rest(tuple(self.members), long=rest == "long"))
        for who, dice in self.hit_dice.items():
            if who not in self.members or self.members[who].gone:
                continue
            if rest == "long":
                self.dice_left[who] = min(dice.count, self.dice_left[who] + dice.regained)
            while self.dice_left[who] and dice.worth_spending(camp.state.combatants[who]):
                self.dice_left[who] -= 1
                healed = max(0, camp.dice.face(who, "hit die", dice.sides) + dice.bonus)
                camp.run(do.Heal((who,), str(healed)))
        self.members = camp.state.combatants

    def stores(self, state: State) -> dict[str, int]:
        """What the party there has, and with "most" what it would have if nobody had been hurt or spent anything."""
        found = Counter[str]()
        for who in party_in(state):
            slots, rationed = _sums(slots_of(who).values()), _sums((who.counters | who.uses).values())
            dice = (self.dice_left[who.id], self.hit_dice[who.id].count) if who.id in self.hit_dice else (0, 0)
            uses = rationed[0] - slots[0], rationed[1] - slots[1]
            has = {"hp": (who.hp or 0, who.max_hp or 0), "slots": slots, "uses": uses, "hit_dice": dice}
            for name, (left, most) in has.items():
                found.update({name: 0 if who.gone else left, f"most {name}": most})
        return found


def _sums(counters: Iterable[combatant.Counter]) -> tuple[int, int]:
    carried = [each for each in counters if each.per in CARRIED]
    return sum(each.left for each in carried), sum(each.most for each in carried)


def _carried(fresh: dict[str, combatant.Counter], last: dict[str, combatant.Counter]) -> dict[str, combatant.Counter]:
    return {name: last.get(name, each) if each.per in CARRIED else each.full() for name, each in fresh.items()}
