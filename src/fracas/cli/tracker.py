"""`fracas play`: what the tracker does with each line, and a plain loop for when there is no terminal."""

import sys

from fracas.cli.files import check_no_encoding
from fracas.cli.output import complain, say, waiting_for
from fracas.cli.shortcuts import LEAVE, ODDS, spelled_out
from fracas.fight.api import Fight
from fracas.lab.api import odds
from fracas.language.decoding import decode
from fracas.model.errors import Refused


def track(fight: Fight, encoding: str = "") -> None:
    if sys.stdin.isatty() and sys.stdout.isatty():
        from fracas.cli.screen import Screen

        check_no_encoding(encoding)
        Screen(fight).run()
        fight.revision()  # which raises if the fight has been removed meanwhile
        say([f"{fight.name} is saved."])
        return
    for raw in sys.stdin.buffer:
        try:
            line = decode(raw, encoding)
            if line.remark and not encoding:
                complain(f"Standard input: {line.remark}")
            if line.text.strip().casefold() in LEAVE:
                return
            if line.text.strip().casefold() == ODDS:
                say(odds(fight)["summary"])
                continue
            say(fight.do(spelled_out(line.text, fight.view(log=0))))
            say(waiting_for(fight.view(log=0)))
        except Refused as refusal:
            complain(str(refusal))
