"""Saves, with what each combatant brings to them."""

from msgspec.structs import replace

from fracas.lab.compiler.builder import Builder
from fracas.lab.kernel import tables as row
from fracas.lab.kernel.codes import Way
from fracas.model.effect import Save
from fracas.rules.abilities.game_stats import figure
from fracas.rules.combat.checks import ByD20, ByRollingUnder, checks_of, needed, save_bonus


class Saves:
    def __init__(self, build: Builder) -> None:
        self.build, self.words = build, build.words
        self._known: dict[Save, int] = {}

    def of(self, save: Save) -> int:
        """It matters whether there is a DC, but not what it is."""
        if (key := replace(save, dc=None if save.dc is None else 0)) not in self._known:
            self._known[key] = self.build.tables.saves.add(self._row(save))
        return self._known[key]

    def _row(self, save: Save) -> row.Save:
        build, tables, checks = self.build, self.build.tables, checks_of(self.build.state, save)
        way = Way.D20 if isinstance(checks, ByD20) else Way.RULING
        found = row.Save(way, self.words.stat(save.stat), tables.by_who(lambda who: 0), bonus=save.bonus)
        found.advantage = save.flat or save.edge > 0  # one that is flat has both, which nothing can tip
        found.disadvantage = save.flat or save.edge < 0
        if isinstance(checks, ByRollingUnder):
            stat = checks.stats[save.stat]
            found.way, found.tested, found.wears = Way.UNDER, stat.tested, stat.wears
            found.own = tables.by_who(lambda who: figure(build.state, who, save.stat))
            found.wearing = build.mask(lambda who: stat.wears and who.stats.get(save.stat, 0) > 0)
        elif save.dc is not None:
            found.own = tables.by_who(lambda who: save_bonus(who, save.stat))
        elif found.way == Way.D20:
            build.read_levels()
            found.needed = tables.by_who(lambda who: needed(who, save))
        return found
