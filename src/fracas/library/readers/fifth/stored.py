"""Give a creature that was stored before Fracas played abilities those that its text describes."""

from msgspec.structs import replace

from fracas.library.cleaning import cleaned
from fracas.library.outdated import predates_abilities
from fracas.library.readers.doubts import Doubts
from fracas.library.readers.fifth.block import DEFENCES, Block, challenge_of, defences_of, type_of
from fracas.library.readers.fifth.layout import read_sections
from fracas.library.readers.fifth.markup import Line
from fracas.library.readers.fifth.prose.abilities import with_abilities
from fracas.model.creature import Creature
from fracas.model.effect import DAMAGE_TYPES


def with_abilities_from_text(creature: Creature) -> Creature:
    """Its numbers and attacks stay as the GM left them. One that has been read so comes back as it is."""
    if not predates_abilities(creature):
        return creature
    head, _, body = creature.text.partition("\n\n")
    details = {label: text for label, _, text in (line.partition(": ") for line in head.splitlines())}
    block = Block(creature.name, kind=head.partition("\n")[0], details=details)
    block.defences = {key: details.get(label, "") for key, label in DEFENCES.items()}
    words = dict(creature.words)
    for key, text in defences_of(block, Doubts()).items():
        # The types of damage were read then, and may have been edited.
        new = [each for each in text.split(",") if each not in (*DAMAGE_TYPES, "all")]
        words[key] = ",".join(dict.fromkeys(filter(None, [*words.get(key, "").split(","), *new])))
    words = {key: text for key, text in ({"type": type_of(block)} | words).items() if text}
    creature = replace(creature, words=words, stats=challenge_of(block) | creature.stats)
    sections = read_sections([Line(0, line) for line in body.splitlines() if line], each_line_whole=True)
    read = cleaned(with_abilities(creature, sections), creature.source)[0]
    return replace(read, hp=creature.hp, hp_dice=creature.hp_dice)
