"""Where each combatant's counters and weapons are kept, which abilities have to know."""

from fracas.lab.compiler.builder import Builder
from fracas.lab.compiler.tables import code_of
from fracas.lab.kernel import layout as k
from fracas.lab.kernel import tables as row
from fracas.lab.kernel.codes import Per
from fracas.lab.uncovered import Uncovered
from fracas.model.ability import LEGENDARY
from fracas.model.combatant import Combatant, Counter
from fracas.model.meaning import plain_name
from fracas.model.uses import SLOT_LEVELS, slot_name

LEVELS = {slot_name(level): level for level in SLOT_LEVELS}


class Stores:
    def __init__(self, build: Builder) -> None:
        self.tables = tables = build.tables
        self.uses: dict[str, dict[str, int]] = {}
        self.legendary: dict[str, int] = {}
        self.counters: dict[str, tuple[int, int]] = {}  # the first, and the one after the last
        self.first_weapon: dict[str, int] = {}
        self._presets: dict[str, dict[str, int]] = {who.id: {} for who in build.people}
        for who in build.people:
            first = len(tables.counters.rows)
            self.uses[who.id] = {name: self._add(each, LEVELS.get(name, 0)) for name, each in who.uses.items()}
            if LEGENDARY in who.counters:
                self.legendary[who.id] = self._add(who.counters[LEGENDARY], 0)
            self.counters[who.id] = first, len(tables.counters.rows)
            if len(who.weapons) > k.WEAPONS:
                raise Uncovered(f"more than {k.WEAPONS} attacks on one sheet")
            self.first_weapon[who.id] = len(tables.weapons.rows)
            for _ in range(len(who.weapons) + 1):  # the last is for bare hands
                tables.weapons.append(row.Weapon(name=0, facts=0, to_hit=0, ranged=False, zones=0, reach=False))
        build.t.counter_count = len(tables.counters.rows)

    def _add(self, counter: Counter, slot: int) -> int:
        per = code_of(Per, counter.per)
        return self.tables.counters.append(row.Counter(counter.left, counter.most, per, counter.recharge, slot))

    def counter(self, who: Combatant, name: str, counter: Counter) -> int:
        return self.uses[who.id][name] if who.uses.get(name) is counter else self.legendary[who.id]

    def preset(self, who: Combatant, name: str) -> int:
        """The bit of one of their abilities."""
        known = self._presets[who.id]
        if known.setdefault(plain_name(name), len(known)) >= k.MOST:
            raise Uncovered("so many reactions")
        return 1 << known[plain_name(name)]
