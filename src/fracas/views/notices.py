"""What the initiative system itself has on the table, a line for each thing."""

from fracas.model.combatant import FOES
from fracas.model.order import END, HENCHMEN, HIDDEN
from fracas.model.text import counted, listed, number
from fracas.model.view import Props
from fracas.views.wording import Eyes


def notices(eyes: Eyes) -> list[str]:
    state = eyes.state
    lines = [describe(eyes) for describe in (_bag, _object, _die, _questions, _phase) if state.stage != "over"]
    if state.next_system:
        lines.append(f"From the next round: {state.next_system.name}")
    if eyes.gm:
        lines += [
            f"In round {wave.round}: {wave.text}" for wave in sorted(state.waves, key=lambda each: each.round)[:5]
        ]
        lines += [f"Waits its turn: {line.text}" for line in state.held[:5]]
    return [line for line in lines if line]


def props(eyes: Eyes) -> Props:
    state, system, memory = eyes.state, eyes.state.system, eyes.state.memory
    return Props(
        name=system.name,
        mechanism=system.mechanism,
        bag=_tokens(eyes) if state.running else {},
        faces=[face.text for face in state.round_faces],
        face=memory.face.text if memory.face else None,
        questions=memory.questions if state.veils_foes and state.running else None,
        object=system.object.name if system.object else None,
        bearers=system.object.bearers if system.object else 0,
        mishap=memory.mishap or None,
        phases=list(system.phases),
        phase=system.phases[memory.phase] if system.phases and state.turns.up else None,
    )


def _tokens(eyes: Eyes) -> dict[str, int]:
    state, tokens = eyes.state, {}
    for token, count in state.memory.bag.items():
        owner = state.combatants.get(token.removeprefix(HIDDEN))
        if count and (owner or token in (FOES, HENCHMEN, END)) and (eyes.gm or not token.startswith(HIDDEN)):
            tokens[eyes.name(owner) if owner else token] = count
    return tokens


def _bag(eyes: Eyes) -> str:
    tokens = ", ".join(f"{name} {count}" for name, count in _tokens(eyes).items())
    return f"In the bag: {tokens}" if tokens else ""


def _object(eyes: Eyes) -> str:
    thing, memory = eyes.state.system.object, eyes.state.memory
    if thing is None:
        return ""
    if not (holders := eyes.seen(memory.holders)):
        return f"The {thing.name} is {memory.mishap}" if memory.mishap else f"Nobody holds the {thing.name}"
    short = f", and it takes {thing.bearers}" if len(holders) < thing.bearers else ""
    return f"The {thing.name} is held by {listed(map(eyes.name, holders))}{short}"


def _die(eyes: Eyes) -> str:
    faces, face = eyes.state.round_faces, eyes.state.memory.face
    if not faces:
        return ""
    return f"This round: {face.text}" if face else f"The round's die is a d{len(faces)}"


def _questions(eyes: Eyes) -> str:
    state = eyes.state
    if not (state.veils_foes and state.running):
        return ""
    line = f"Something attacks. {counted(state.memory.questions, 'question')} asked"
    if not eyes.gm:
        return line
    kinds = {who.kind_key: who.kind for who in state.combatants.values()}
    numbers = [f"{kinds[key]} {number(score.value)}" for key, score in state.memory.scores.items() if key in kinds]
    return f"{line}; secret numbers: {', '.join(numbers)}" if numbers else line


def _phase(eyes: Eyes) -> str:
    state = eyes.state
    if not (state.system.phases and state.turns.up):
        return ""
    return "Phase: " + " > ".join(
        f"[{name}]" if at == state.memory.phase else name for at, name in enumerate(state.system.phases)
    )
