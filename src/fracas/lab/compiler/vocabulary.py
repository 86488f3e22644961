"""The bit or the number that stands for each fact, label, stat and purpose of one arena."""

from collections.abc import Iterable

from fracas.lab.compiler.survey import Survey
from fracas.lab.compiler.tables import TOO_MUCH, bits
from fracas.lab.kernel import layout as k
from fracas.lab.kernel.codes import Fact, Lately, Purpose
from fracas.lab.kernel.fields import Facts, Labels
from fracas.lab.uncovered import Uncovered
from fracas.model.ability import Act
from fracas.model.meaning import plain_name

LATELY = {each.name.lower().replace("_", " "): each for each in Lately}
ADDS_DAMAGE = ("damage", "attackers damage")


def is_of_the_moment(fact: str) -> bool:
    """As against a fact about a combatant."""
    return fact not in LATELY and not fact.startswith(("self ", "target ", "damage at most "))


class Vocabulary:
    """A fact that nothing tests has no bit, and so the facts are all found beforehand."""

    def __init__(self, survey: Survey) -> None:
        types = [
            "",
            *(each.damage_type for who in survey.people for each in who.weapons),
            *(each.damage_type for each in survey.state.effects.values()),
            *(each.word for each in survey.modifiers if each.kind in ADDS_DAMAGE),
            *(step.word for step in survey.steps if isinstance(step, Act) and step.kind == "damage"),
            *(getattr(step, "damage_type", "") for step in survey.steps),
        ]
        tested = [plain_name(fact) for each in survey.clauses() for fact in each.facts if is_of_the_moment(fact)]
        facts = dict.fromkeys([*(each.name.lower() for each in Fact), *types, *tested])
        if len(facts) > k.MOST:
            raise Uncovered(TOO_MUCH)
        self._facts = {fact: place for place, fact in enumerate(facts)}
        self.damage_types = list(dict.fromkeys(types))
        self.purposes: dict[str, int] = {each.name.lower().replace("_", " "): each for each in Purpose}
        self._labels: dict[str, int] = {}
        self._spellings: dict[str, str] = {}
        self._stats = {"": 0}

    def facts(self, names: Iterable[str]) -> Facts:
        return bits(self._facts[name] for name in names if name in self._facts)

    def place(self, fact: str) -> int:
        """Of a damage type, or of a fact that is tested."""
        return self._facts[fact]

    def labels(self, *names: str) -> Labels:
        return bits(map(self.label_place, names))

    def label_place(self, name: str) -> int:
        place = self._labels.setdefault(plain_name(name), len(self._labels))
        if place >= k.MOST:
            raise Uncovered(TOO_MUCH)
        return place

    def effect(self, label: str) -> Labels:
        """At the table, two spellings of one label are two effects."""
        if self._spellings.setdefault(plain_name(label), label.casefold()) != label.casefold():
            raise Uncovered(f"two spellings of {label}")
        return self.labels(label)

    def stat(self, word: str) -> int:
        return self._stats.setdefault(word, len(self._stats))

    def purpose(self, name: str) -> int:
        if self.purposes.setdefault(name, len(self.purposes) + 1) >= k.PURPOSES:
            raise Uncovered(TOO_MUCH)
        return self.purposes[name]
