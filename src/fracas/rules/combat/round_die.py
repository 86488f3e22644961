"""The die that is rolled for a round, and what its faces do."""

from msgspec.structs import replace

from fracas.initiative.scope import Reader
from fracas.model import commands as do
from fracas.model.combatant import PARTY, Combatant
from fracas.model.effect import Effect, Until
from fracas.model.errors import Illegal
from fracas.model.events import EffectEnded, Noted, Placed, Remembered
from fracas.model.links import opponents
from fracas.model.order import AddedFace
from fracas.model.questions import Question
from fracas.model.rule import Rule, ask, find, ruling
from fracas.model.state import State
from fracas.model.system import Face
from fracas.rules.turns import effects

CAUSE = "the round's die"  # of the damage that a face deals


def roll(state: State) -> Rule[None]:
    die, faces, reader = state.system.die, state.round_faces, Reader(state)
    seen = [who for who in reader.side("") if not who.hidden]
    if die is None or (die.only_if and not reader.value(die.only_if, None, seen)):
        return
    result = yield from ask(
        Question("roll", "round", "die", "round", "the round's die", dice=f"d{len(faces)}", retold=True)
    )
    face = faces[int(result.total) - 1]
    yield Noted(f"The round's d{len(faces)} shows {result.working}: {face.text}")
    yield Remembered(replace(state.memory, face=face))
    yield do.CarryOutFace()


def carry_out(state: State, job: do.CarryOutFace) -> Rule[None]:
    if (face := state.memory.face) is None:
        return
    yield from _do(state, face)
    while face.ask:
        chosen = yield from _choose(state, face)
        yield from _do(state, chosen)
        face = replace(
            chosen,
            text=chosen.text or face.text,
            first=chosen.first or face.first,
            later_if=chosen.later_if or face.later_if,
        )
    yield Remembered(replace(state.memory, face=face, in_melee=()))
    if face.first or face.later_if:
        yield Placed({who: None for who, places in state.places.items() if not (places and places[0].pinned)})


def _choose(state: State, face: Face) -> Rule[Face]:
    question = ruling(face.text, tuple(face.choices) or ("done",))
    party = tuple(who.id for who in state.combatants.values() if who.in_party)
    if face.ask == PARTY:
        question = replace(question, who=PARTY, members=party, for_gm=False)
    if not face.choices:
        question = replace(question, text=f"{face.text} Say it aloud, or type it after `choose`.", any_words=True)
    answer = (yield from ask(question)).option
    if face.choices:
        yield Noted(face.choices[answer].text)
    elif answer != "done":
        yield Noted(answer)
    return face.choices.get(answer, Face(""))


def _do(state: State, face: Face) -> Rule[None]:
    ids = tuple(who.id for who in _reached(state, face))
    if face.damage and ids:
        yield do.Damage(ids, face.damage, cause=CAUSE)
    if face.effect:
        for who in ids:
            yield from effects.put_on(state, Effect(who, face.effect, Until("rounds", "", state.round)))
    if face.effects == "end":
        for effect in [effect for effect in state.effects.values() if not effect.save]:
            yield EffectEnded(effect.key)
        if state.effects:
            yield do.EffectSaves(tuple(state.effects))
    elif face.effects == "choose":
        labels = dict.fromkeys(effect.label.casefold() for effect in state.effects.values())
        question = replace(ruling("Which effects end?", ("all", "none", *labels)), purpose="expiry", several=True)
        ending = (yield from ask(question)).option.split("\n")
        for effect in list(state.effects.values()):
            if "all" in ending or effect.label.casefold() in ending:
                yield EffectEnded(effect.key)
    foes = tuple(who.id for who in Reader(state).side("") if "pc" not in who.flags and not who.hidden)
    if face.morale and foes:
        yield do.Morale(foes)


def _reached(state: State, face: Face) -> list[Combatant]:
    standing = [who for who in state.combatants.values() if who.standing and not who.scenery]
    if face.to == "melee" and state.zones:
        return [who for who in standing if opponents(state, who.id)]
    if face.to == "melee":
        return [who for who in standing if who.id in state.memory.in_melee]
    return [who for who in standing if face.to == "all" or who.in_party == (face.to == PARTY)]


def note_swing(state: State, *ids: str) -> Rule[None]:
    if not set(ids) <= set(state.memory.in_melee):
        yield Remembered(replace(state.memory, in_melee=tuple(dict.fromkeys((*state.memory.in_melee, *ids)))))


def add_face(state: State, job: do.AddFace) -> Rule[None]:
    system = state.next_system or state.system
    if system.die is None:
        raise Illegal(f"There is no round die under {system.id}. `system combat-die` and `system hazard-die` have one.")
    kept = tuple(
        each for each in state.memory.added_faces if not each.of or any(not w.gone for w in state.those((each.of,)))
    )
    if not job.text:
        yield Remembered(
            replace(state.memory, added_faces=tuple(each for each in kept if job.who not in ("", each.of)))
        )
        yield Noted("The added faces are taken off the round's die.", (job.who,) if job.who else ())
        return
    owner = find(state, job.who) if job.who else None
    most = 12 if len(system.die.faces) < 12 else max(20, len(system.die.faces))
    if len(system.die.faces) + len(kept) >= most:
        raise Illegal(f"The round's die is full, as a d{most}. `face none` takes the added faces off.")
    yield Remembered(replace(state.memory, added_faces=(*kept, AddedFace(job.text, job.who))))
    whose = f", for as long as {owner} stands" if owner else ""
    yield Noted(f"The round's die has a new face{whose}: {job.text}", secret=True)
