"""What each screen shows of a fight."""

from functools import cache, partial

from msgspec import Struct
from msgspec.structs import replace

from fracas.books.catalog import rule_set_of
from fracas.fight import queries, reacting
from fracas.fight.api import Fight, ledger_of
from fracas.fight.cards import sheet_of
from fracas.fight.changes import ENDED
from fracas.fight.deadlines import wait_views
from fracas.fight.last_rolls import last_rolls
from fracas.fight.ledger import LOG, Ledger
from fracas.fight.real_dice import with_dice
from fracas.fight.visitor import Visitor
from fracas.model import commands as do
from fracas.model.combatant import GM, Combatant
from fracas.model.details import Details, EmptyTurn, Offer
from fracas.model.sheet import Sheet
from fracas.model.state import State
from fracas.model.view import AskView, View, WaitView
from fracas.rules.abilities.situation import hindrance
from fracas.store import links, reading
from fracas.store.fights import Head
from fracas.views import details, pictures
from fracas.views.abilities import sees_abilities
from fracas.views.fight import open_questions
from fracas.views.next_up import next_up
from fracas.views.options import command_for
from fracas.views.wording import Audience, Eyes


class Snapshot(Struct, frozen=True):
    """All that one screen shows."""

    fight: str
    revision: int
    you: str | None
    mine: list[str]
    ended: list[str]  # those of `mine` whom the view has as up, though their turns are over
    turn: str
    ask_ids: list[str]
    my_asks: list[int]
    offers: list[str]
    undo: str | None
    redo: str | None
    entries: int
    undos: list[tuple[int, str]]
    waits: list[WaitView]
    view: View
    details: Details


class _Common(Struct, frozen=True):
    """What is the same for everyone in one audience."""

    view: View
    entries: int
    undos: list[tuple[int, str]]
    waits: list[WaitView]
    details: Details


def standing(fight: Fight, tokens: list[str]) -> tuple[set[str], dict[str, int]]:
    """Those of the tokens that are revoked, and the revision for each role."""
    log = ledger_of(fight).log
    with log.database.transaction():
        return links.unknown(log.database, tokens), revisions_by_role(log.head())


def view_for(fight: Fight, holder: Visitor) -> View | None:
    """With no log. None is for a PC who has left the fight."""
    with ledger_of(fight).reading() as ledger:
        if holder.role == "player" and player_name(ledger, holder) is None:
            return None
        return ledger.sights.view(audience_of(holder))


def shows_picture(fight: Fight, holder: Visitor, key: str) -> bool:
    view = view_for(fight, holder)
    return view is not None and pictures.shows(view, key)


def snapshots(fight: Fight, visitors: list[Visitor]) -> list[Snapshot | None]:
    """All from one moment, with one view made for each audience. None is for a PC who has left the fight."""
    with ledger_of(fight).reading() as ledger:
        return snapshots_in(ledger, visitors)


def snapshots_in(ledger: Ledger, visitors: list[Visitor]) -> list[Snapshot | None]:
    """For one who is already reading or writing."""
    common, reactions = cache(partial(_common, ledger)), cache(partial(_could_react, ledger))
    return [
        _snapshot(ledger, each, common(ledger.sights.plainest(audience)), reactions(audience))
        for each, audience in zip(visitors, map(audience_of, visitors), strict=True)
    ]


def offers_to_the_gm(fight: Fight, actor: str) -> list[Offer]:
    """What the combatant of that name can do. They are not in the GM's snapshot, since a whole side's would be slow."""
    with ledger_of(fight).reading() as ledger:
        named = tuple(who.id for who in ledger.state.combatants.values() if who.name == actor)
        return queries.offers(ledger.state, named, GM) if named else []


def sheet_for(fight: Fight, holder: Visitor, name: str) -> Sheet | None:
    """None unless it is theirs to see. It is in no snapshot, since it grows with both the abilities and the targets."""
    with ledger_of(fight).reading() as ledger:
        eyes, by = Eyes(ledger.state, audience_of(holder)), GM if holder.role == GM else holder.who
        if by != GM and player_name(ledger, holder) is None:
            return None
        who = next((who for who in _commanded(eyes, by) if eyes.name(who) == name), None)
        return sheet_of(ledger.state, who, by) if who else None


def _commanded(eyes: Eyes, by: str) -> list[Combatant]:
    """Those whose abilities that sender may both see and use."""
    everyone = eyes.state.combatants.values()
    return [who for who in everyone if who.played_by(by) and eyes.sees(who) and sees_abilities(eyes, who)]


def _empty_turns(eyes: Eyes, own: list[Combatant], ended: list[Combatant]) -> list[EmptyTurn]:
    state, over = eyes.state, {who.id for who in ended}
    return [
        EmptyTurn(eyes.name(who), condition, command_for(eyes, who.id, do.Done((who.id,))))
        for who in own
        if who.id in state.turns.up and who.id not in over and (condition := hindrance(state, who, "no actions"))
    ]


def player_name(ledger: Ledger, holder: Visitor) -> str | None:
    who = ledger.state.combatants.get(holder.who)
    return Eyes(ledger.state, "players").name(who) if who and "pc" in who.flags and not who.hidden else None


def _undos(ledger: Ledger, gm: bool, entries: int) -> list[tuple[int, str]]:
    first = entries - LOG
    return [(line.after, line.text) for line in reading.undo_lines(ledger.log, gm) if line.after > first][-LOG:]


def _common(ledger: Ledger, audience: Audience) -> _Common:
    state, gm = ledger.state, audience == GM
    view = replace(ledger.sights.view(audience), log=ledger.latest_lines(gm))
    entries = ledger.log.entry_count(ledger.head.cursor, gm=gm)
    undos, waits = _undos(ledger, gm, entries), wait_views(ledger.sights, ledger.head.since, gm)
    return _Common(view, entries, undos, waits, _details(state, audience, view, entries, undos, waits))


def _could_react(ledger: Ledger, audience: Audience) -> list[reacting.Owned]:
    state = ledger.state
    owners = _commanded(Eyes(state, audience), GM) if state.running and audience != "table" else []
    return reacting.could_be_called(ledger.history, state, owners)


def _details(
    state: State, audience: Audience, view: View, entries: int, undos: list[tuple[int, str]], waits: list[WaitView]
) -> Details:
    """With no offers or reactions, no steps to undo or redo, and no ask as anyone's own."""
    eyes, names = Eyes(state, audience), {who.name for who in view.combatants}
    return Details(
        offers=[],
        asks=[
            with_dice(details.ask(eyes, question, seen, ask_id(view, seen), of_one=seen.who in names))
            for question, seen in zip(open_questions(eyes), view.asks, strict=True)
        ],
        log=details.log_entries(view, entries, undos),
        waits=[details.wait(each) for each in waits],
        planned=details.planned(eyes),
        labels=[details.label(step.label) for step in view.steps],
        declared=details.declared(view),
        call_outs=[],
        plannable=[],
        empty_turns=[],
        example_save=rule_set_of(state).checks.example,
        hit_points=rule_set_of(state).hit_points,
        stats=details.game_stats(rule_set_of(state)),
        undo=None,
        redo=None,
        next_up=next_up(eyes, view),
    )


def _snapshot(ledger: Ledger, holder: Visitor, common: _Common, could_react: list[reacting.Owned]) -> Snapshot | None:
    state, head, gm, view = ledger.state, ledger.head, holder.role == GM, common.view
    eyes, you = Eyes(state, audience_of(holder)), player_name(ledger, holder)
    if holder.role == "player" and you is None:
        return None
    mine = [who for who in state.combatants.values() if you and who.played_by(holder.who) and eyes.sees(who)]
    by = GM if gm else holder.who
    offers = queries.offers(state, (), by) if any(who.id in state.turns.up for who in mine) else []
    my_asks = [index for index, each in enumerate(open_questions(eyes)) if (gm or you) and state.may_answer(by, each)]
    asks = [replace(each, mine=index in my_asks) for index, each in enumerate(common.details.asks)]
    own = _commanded(eyes, by) if gm or you else []
    undo = ledger.name_of_step(head.cursor) if gm else None
    redo = ledger.name_of_step(head.cursor + 1) if gm else None
    return Snapshot(
        ledger.log.name,
        revisions_by_role(head)[holder.role],
        you,
        [eyes.name(who) for who in mine],
        [eyes.name(who) for who in ledger.sights.ended if who in mine],
        turn_id(view),
        [each.id for each in asks],
        my_asks,
        [each.command for each in offers],
        undo,
        redo,
        common.entries,
        common.undos,
        common.waits,
        view,
        replace(
            common.details,
            offers=offers,
            asks=asks,
            call_outs=[reacting.call_out(eyes, who, each) for who, each in could_react if who in own],
            plannable=[each for who in own if not gm for each in reacting.plannable(eyes, who)],
            empty_turns=_empty_turns(eyes, own, ledger.sights.ended),
            rolls=last_rolls(ledger) if audience_of(holder) == "table" else [],
            undo=undo and details.plain(undo),
            redo=redo and details.plain(redo),
        ),
    )


def revisions_by_role(head: Head) -> dict[str, int]:
    known = head.revisions
    player = known.get("players", 0) + known.get(ENDED, 0)
    return {"gm": known.get("gm", 0), "table": known.get("table", 0), "player": player}


def audience_of(holder: Visitor) -> Audience:
    if holder.role == GM:
        return "gm"
    return "players" if holder.role == "player" else "table"


def turn_id(view: View) -> str:
    """Made from the view alone, so that it changes only when its viewer can see that the turn has."""
    return f"{view.stage}.{view.round}.{sum(step.when != 'ahead' for step in view.steps)}.{int(bool(view.up))}"


def ask_id(view: View, ask: AskView) -> str:
    return f"{turn_id(view)} {ask.who}: {ask.text}"
