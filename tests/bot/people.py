"""People in a Discord channel, who can do only what Discord's own app lets them."""

from stand_in import CHANNEL, until, user

from fracas import Fight
from fracas.bot.calls import marks_of
from fracas.bot.fitting import digest
from fracas.bot.status import status_message
from fracas.fight.api import ledger_of
from fracas.post import pairing
from fracas.post.posts import news_since
from fracas.store import channels


def parts(message):
    return [each for row in message["components"] for each in row["components"]]


def labels(message):
    return [each["label"] for part in parts(message) for each in part.get("options", [part])]


class Person:
    def __init__(self, discord, number, name, channel=CHANNEL):
        self.discord, self.channel, self.id = discord, channel, str(500_000_000_000_000_000 + number)
        self.user, self.last = (
            user(self.id, name),
            None,
        )  # `last` is the private message that they have in front of them

    def _data(self, name, boxes, focused=""):
        [command] = [each for each in self.discord.commands if each["name"] == name]
        known = {each["name"]: each for each in command.get("options", [])}
        assert focused or {name for name, each in known.items() if each["required"]} <= boxes.keys()
        assert not focused or known[focused]["autocomplete"]
        people = {each.id: each.user for each in boxes.values() if isinstance(each, Person)}
        options = [
            {"name": box, "type": known[box]["type"], "value": getattr(value, "id", value), "focused": box == focused}
            for box, value in boxes.items()
        ]
        return {"id": "1", "name": name, "type": 1, "options": options, "resolved": {"users": people}}

    def send(self, name, **boxes):
        return self.discord.interact(self.user, self.channel, 2, self._data(name, boxes))

    def slash(self, name, **boxes):
        return self.read(self.send(name, **boxes))

    def complete(self, name, box, typed="", **boxes):
        it = self.discord.interact(self.user, self.channel, 4, self._data(name, boxes | {box: typed}, box))
        return [each["value"] for each in until(lambda: it.response, "completions")["data"]["choices"]]

    def click(self, label, message=None):
        message = message or self.last
        for part in parts(message):
            for each in part.get("options", [part]):
                if each["label"] == label:
                    data = {"custom_id": part["custom_id"], "component_type": part["type"]}
                    data |= {"values": [each["value"]]} if part["type"] == 3 else {}
                    return self.discord.interact(self.user, self.channel, 3, data, message)
        raise AssertionError(f"{label} is not among {labels(message)}")

    def press(self, label, message=None, typing=None):
        it = self.click(label, message)
        if typing is not None:
            box = until(lambda: it.response, "a box")["data"]
            rows = [{"type": 1, "components": [{"type": 4, "custom_id": "typed", "value": typing}]}]
            data = {"custom_id": box["custom_id"], "components": rows}
            it = self.discord.interact(self.user, self.channel, 5, data, it.payload["message"])
        return self.read(it)

    def roll_all(self):
        for _ in range(20):
            if "Roll for me" not in labels(self.last):
                return
            self.press("Roll for me")
        raise AssertionError("the rolls never end")

    def read(self, it):
        until(lambda: it.messages, "a reply")
        until(lambda: it.messages[-1]["components"] or len(it.messages[-1]["content"]) < 1000, "the rest of a reply")
        assert all(each["flags"] for each in it.messages), "a reply was public"
        self.last = it.messages[-1]
        return "\n".join(each["content"] for each in it.messages)


def settled(name):
    """Wait until the channel has been told all."""

    def is_told():
        with Fight.open(name) as fight, ledger_of(fight).reading() as ledger:
            channel = channels.of(ledger.log)
            return (
                not channel.outbox
                and channel.read == news_since(ledger, channel.read)[1]
                and channel.announced == marks_of(ledger)
                and channel.status_shown == digest(status_message(ledger, channel))
            )

    until(is_told, "the channel is told")


def pair(gm, name):
    with Fight.open(name) as fight:
        told = gm.slash("pair", code=pairing.new_code(fight))
    settled(name)
    return told


def seat(discord, name, *characters):
    """A GM, and a player for each."""
    gm = Person(discord, 0, "Gwen")
    pair(gm, name)
    players = [Person(discord, number, f"player{number}") for number in range(1, len(characters) + 1)]
    for player, character in zip(players, characters, strict=True):
        player.slash("claim", character=character)
        settled(name)
    return gm, *players


def pinged(message):
    allowed = message["allowed_mentions"]
    assert allowed["parse"] == []
    return {str(each) for each in allowed.get("users", []) if f"<@{each}>" in message["content"]}
