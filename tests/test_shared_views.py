"""What a server keeps and shares between screens is just what each would get if it were worked out afresh."""

import msgspec
import pytest

from fracas import Fight
from fracas.fight.snapshots import audience_of, snapshots
from fracas.home.access import Access
from fracas.views.sights import Sights

CAST = "add Ada pc hp=900 init=9\nadd Bo pc hp=900 init=5\nadd Grik hp=900 init=7\nadd Lurker hidden hp=77 init=1"
PLAY = [
    ("gm", "start"),
    ("gm", "damage Grik 1\n" * 70),  # more than a screen's log holds
    ("gm", "damage Lurker 5"),
    ("Ada", "standing attack Grik"),
    ("Bo", "heal Bo 1"),
    ("gm", "damage Lurker 1"),
    ("Bo", "undo"),  # which keeps the GM's unseen step, under another number
    ("gm", "undo 2"),
    ("gm", "redo"),
    ("gm", "save Grik dex 10"),
    ("gm", "reroll Grik"),
    ("terminal", "undo"),
    ("terminal", "damage Bo 3"),
    ("gm", "damage Bo 4"),
]


@pytest.mark.parametrize("system", ["individual", "we-go"])
def test_each_screen_gets_what_it_would_alone(system, monkeypatch):
    fight, access = Fight.create("night", f"system {system}\n{CAST}", seed=1), Access()
    tokens = access.tokens("night")
    visitors = [access.visitor_with(each) for each in (*tokens.players.values(), tokens.gm, tokens.table)]
    for by, text in PLAY:
        with Fight.open("night") as terminal:
            terminal.do(text) if by == "terminal" else fight.do(text, by=by)
        for visitor, shared in zip(visitors, snapshots(fight, visitors), strict=True):
            with Fight.open("night") as fresh, monkeypatch.context() as patch:
                patch.setattr(Sights, "plainest", lambda sights, audience: audience)
                assert [shared] == snapshots(fresh, [visitor]), (text, visitor)
            assert audience_of(visitor) == "gm" or b"Lurker" not in msgspec.json.encode(shared)
