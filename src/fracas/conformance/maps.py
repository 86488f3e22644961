"""What must hold on any map, after any command."""

from fracas.conformance.trial import Broken, Trial, require
from fracas.fight.api import ledger_of
from fracas.fight.calling import play_lines
from fracas.initiative.scope import Reader
from fracas.language.sentences import read_sentences
from fracas.model.errors import Refused
from fracas.model.state import State
from fracas.model.zones import ENGAGED, OTHER_END
from fracas.rules.actions.costs import EXTRA_ACTION

SAMPLE = 4  # of the commands on offer, tried after each step


def check_map(trial: Trial) -> None:
    if trial.mapped:
        _check_links(trial.state)
        _check_actions(trial)
        _check_options(trial)


def _check_links(state: State) -> None:
    for one, links in state.links.items():
        here = state.combatants.get(one) or state.fixtures.get(one)
        require(here, "something that was removed is still linked")
        for other, link in links.items():
            require(state.links.get(other, {}).get(one) == OTHER_END.get(link, link), "a link is not mutual")
            there = state.combatants.get(other) or state.fixtures.get(other)
            require(here and there and here.zone and here.zone == there.zone, "a link crosses zones")
            pair = state.those((one, other))
            require(not any(who.gone for who in pair), "someone who is out of the fight is linked")
            if link in ENGAGED:
                require(all(who.standing for who in pair) and pair[0].side != pair[1].side, "a melee is not of enemies")


def _check_actions(trial: Trial) -> None:
    for who in trial.state.combatants.values():
        extra = any(state.has_effect(who.id, EXTRA_ACTION) for state in trial.states)
        allowed = max(2, Reader(trial.state).value(trial.state.system.actions or "2", who))
        within = who.spent.actions <= allowed + extra and who.spent.standard <= 1 + extra
        forced = any(command.startswith(f'force "{who.name}"') for command in trial.accepted)
        require(within or forced, "someone has spent more actions than they have")
        require(
            not who.spent.actions or who.id in trial.state.turns.begun or not trial.state.running,
            "actions are spent outside a turn",
        )


def _check_options(trial: Trial) -> None:
    offered = trial.offered()
    for line in trial.dice.sample(offered, min(SAMPLE, len(offered))):
        try:
            with ledger_of(trial.fight).reading() as ledger:
                play_lines(ledger.history, ledger.state, read_sentences(line), "gm")
        except Refused as refusal:
            raise Broken(f"`options` offered what was refused: {refusal}") from None
