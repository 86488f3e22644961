"""How a fight stands: whole, for whoever asks, and cut to the one message that is kept up to date."""

from fracas.bot.controls import CLAIM, MY_OPTIONS, STATUS
from fracas.bot.fitting import FORM, clipped_line
from fracas.fight import deadlines
from fracas.fight.ledger import Ledger
from fracas.fight.snapshots import Snapshot
from fracas.model.chat import Chat
from fracas.post.pairing import pcs_of
from fracas.store.channels import Channel
from fracas.views import post

LONGEST_LINE = 200
CUT = "… and more, under Status"


def whole_status(seen: Snapshot) -> list[str]:
    return _lines(post.title(FORM, seen.fight, seen.view), post.sections(FORM, seen.view, (), seen.waits, {}))


def status_message(ledger: Ledger, channel: Channel) -> Chat:
    """It names the players but pings nobody."""
    view, pcs = ledger.view("table", 0), pcs_of(ledger)
    sections = post.sections(FORM, view, (), deadlines.wait_views(ledger.sights, ledger.head.since), {})
    sections["Players"] = [
        FORM.item(f"{FORM.plain(name)}: {f'<@{channel.players[who]}>' if who in channel.players else 'not claimed'}")
        for who, name in pcs.items()
    ]
    title = post.title(FORM, ledger.log.name, view)
    if len(FORM.messages(_lines(title, sections))) > 1:
        sections = {
            heading: [clipped_line(each, LONGEST_LINE) for each in items] for heading, items in sections.items()
        }
    while len(messages := FORM.messages(_lines(title, sections))) > 1:
        longest = max(
            (each for each in sections if sections[each] != [CUT]), key=lambda each: sum(map(len, sections[each]))
        )
        items = [each for each in sections[longest] if each != CUT]
        sections[longest] = [*items[: len(items) * 3 // 4], CUT]
    free = (CLAIM,) if pcs.keys() - channel.players.keys() else ()
    return Chat(messages[0], buttons=(*free, MY_OPTIONS, STATUS))


def _lines(title: str, sections: dict[str, list[str]]) -> list[str]:
    return [title, *(line for heading, items in sections.items() if items for line in (*FORM.heading(heading), *items))]
