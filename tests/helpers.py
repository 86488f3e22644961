"""A short way to play a fight in a test. Commands are separated by semicolons, and each is a step of its own."""

import io
import json

import pytest
from programs import running

from fracas import Fight, Refused


class Game:
    def __init__(self, commands="", dice="typed", seed=1):
        self.fight = Fight(seed=seed)
        self.fight.do(f"dice {dice}")
        self.do(commands)

    def do(self, commands, by="gm"):
        self.told = [line for command in commands.split(";") for line in self.fight.do(command, by=by)]
        return self

    def refused(self, command, by="gm", kind=Refused):
        """The message, having checked that nothing changed."""
        before = self.fight.export()
        with pytest.raises(kind) as caught:
            self.fight.do(command, by=by)
        assert self.fight.export() == before
        return str(caught.value)

    def view(self, viewer="gm"):
        return self.fight.view(viewer)

    def text(self, viewer="table"):
        return json.dumps(self.view(viewer).as_dict(), ensure_ascii=False)

    def __getitem__(self, name):
        return self.seen(name, "gm")

    def seen(self, name, viewer="table"):
        return {who.name: who for who in self.view(viewer).combatants}[name]

    @property
    def names(self):
        return [who.name for who in self.view().combatants]

    @property
    def round(self):
        return self.view().round

    @property
    def up(self):
        return ", ".join(self.view().up)

    @property
    def order(self):
        return " | ".join(", ".join(step) for step in self.view().order)

    @property
    def asked(self):
        return ", ".join(ask.who for ask in self.view().asks)

    @property
    def log(self):
        return "\n".join(self.view().log)


def fracas(*arguments, stdin=b"", status=0, **env):
    """Run the real command, and return its output, or its complaint if it should fail."""
    with running(arguments, stdin, env) as program:
        program.wait()
        output, errors = program.read(1), program.read(2)
    assert b"Traceback" not in errors, errors.decode()
    assert program.status == status, errors.decode()
    return (errors if status else output).decode().replace("\r\n", "\n")


def picture_file(colour="red", size=(40, 40), kind="PNG", mode="RGB", **saving):
    from PIL import Image

    Image.new(mode, size, colour).save(file := io.BytesIO(), kind, **saving)
    return file.getvalue()
