"""All that may come into play in an arena, found before any of it is compiled."""

from collections.abc import Iterator

from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.lab.bots import repertoire
from fracas.lab.bots.worth import Appraiser
from fracas.lab.waves import with_arrivals
from fracas.model.ability import Ability, Act, PutOn, every_step
from fracas.model.combatant import Combatant
from fracas.model.effect import UNLESS_MADE
from fracas.model.meaning import Modifier, When, plain_name
from fracas.model.state import State
from fracas.model.system import Face
from fracas.rules.abilities.meanings import GRANTED, copies_of
from fracas.rules.abilities.modifiers import Given, Modifiers, for_save
from fracas.rules.abilities.situation import CALM
from fracas.rules.combat.resistance import WAYS


class Survey:
    """`state` has all who are to come, and the meaning of every label that may be borne."""

    def __init__(self, arena: State) -> None:
        everyone, self.arrivals = with_arrivals(arena)
        self.arena, self.state, self.appraiser = arena, everyone.copy(), Appraiser(everyone)
        self.people, self.rules = list(everyone.combatants.values()), rule_set_of(arena)
        self.usable = {who.id: repertoire.usable(everyone, self.appraiser, who) for who in self.people}
        self.presettable = {who.id: repertoire.presettable(everyone, who) for who in self.people}
        self.triggered = {who.id: self._triggered(who) for who in self.people}
        self.faces = [_chain(face) for face in arena.round_faces]
        self.abilities = dict.fromkeys(each for who in self.people for each in self._abilities_of(who))
        self.labels = set(filter(None, self._other_labels()))
        self.modifiers: list[Modifier] = []
        self._follow_labels()
        self.steps = [step for each in self.abilities for step in every_step(each.steps)]
        self.shifts_maximums = any(isinstance(step, Act) and step.kind in ("drain", "max hp") for step in self.steps)

    def _triggered(self, who: Combatant) -> list[Ability]:
        preset = {*who.presets, who.reaction.name if who.reaction else ""}
        return [
            each
            for each in self.state.abilities_of(who)
            if each.trigger and (not each.chosen or plain_name(each.name) in preset or each in self.presettable[who.id])
        ]

    def _abilities_of(self, who: Combatant) -> Iterator[Ability]:
        yield from (*self.usable[who.id], *self.triggered[who.id])
        yield from (each for each in self.state.abilities_of(who) if each.always_on)
        yield from (each.rider for each in who.weapons if each.rider)

    def _other_labels(self) -> Iterator[str]:
        """Those that no ability brings."""
        yield from (each.label for each in self.state.effects.values())
        yield from (part.effect for chain in self.faces for part in chain)
        yield from self.lent_labels()
        yield from (self.rules.attacks.winning, self.rules.attacks.charging, self.rules.zero.label)

    def lent_labels(self) -> Iterator[str]:
        yield from (each.effect for each in self.state.fixtures.values())
        yield from (who.words.get("aura", "") for who in self.people if self.state.zones)

    def _follow_labels(self) -> None:
        """A label may grant a trait, which may put on a label."""
        state, known = self.state, -1
        while known < len(self.abilities) + len(self.labels):
            known = len(self.abilities) + len(self.labels)
            for ability in self.abilities:
                self.labels |= {step.label for step in every_step(ability.steps) if isinstance(step, PutOn)}
                self.labels |= {each.word for each in ability.modifiers if each.kind == "counts as"}
                if ability.lasts:
                    self.labels.add(ability.name)
            copies = copies_of(state, self.labels)
            state.meanings = state.meanings | {label: each for label, each in copies.meanings.items() if each}
            state.abilities = state.abilities | copies.abilities
            self.abilities |= dict.fromkeys(each for key, each in state.abilities.items() if key.endswith(GRANTED))
        self.modifiers = [it for each in self.abilities for it in each.modifiers]
        self.modifiers += [it for each in state.meanings.values() for it in each.modifiers]

    def clauses(self) -> list[When]:
        return [each for thing in (*self.abilities, *self.steps, *self.modifiers) for each in thing.when]

    def needs_playing_in_full(self) -> bool:
        """Whether there is more to it than weapons that roll a d20 and then their dice."""
        arena, attacks = self.arena, self.rules.attacks
        other_rules = attacks.mechanism != "d20" or attacks.swings or attacks.winning or attacks.charging
        if arena.zones or arena.waves or arena.effects or arena.system.die or self.abilities or other_rules:
            return True
        fallen = replace(self.people[0], status="down")
        if self.rules.weapons or for_save(arena, fallen, ("death",), CALM, Given()) != Modifiers():
            return True
        words = (word for who in self.people for way in WAYS for word in who.words.get(way, "").split(","))
        return any(who.reaction or who.lingers for who in self.people) or not UNLESS_MADE.keys().isdisjoint(words)


def _chain(face: Face) -> list[Face]:
    """The face, and the first answer to each choice that it leads to."""
    return [face, *_chain(next(iter(face.choices.values())))] if face.ask and face.choices else [face]
