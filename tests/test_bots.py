"""What bots do with abilities, and under each rule set."""

import pytest

from fracas import Malformed, compare
from fracas.fight.api import ledger_of
from fracas.lab import tally
from fracas.lab.api import state_of
from fracas.lab.arena import arena_of, fight_seed, under
from fracas.lab.bots.choices import Bots
from fracas.lab.bots.repertoire import unplayed
from fracas.lab.bots.tracing import trace_at_the_table
from fracas.lab.replay import replay
from fracas.lab.trace import Operation
from fracas.model import commands as do

PARTY = "\n".join(
    f'add {name} pc like="{role} 7"'
    for name, role in zip(("Ada", "Bo", "Cy", "Di"), ("fighter", "rogue", "cleric", "wizard"), strict=True)
)
ADA, ZIBS = 'add Ada pc hp=900 ac=30 attack="sword +5 1d8+3"', 'add 5 Zib hp=900 attack="club +0 1"'
TWO_ZONES = "zone Hall\nzone Yard\nborder Hall Yard\nplace party Hall\nplace foes Yard"


def arena(text, system="players-first"):
    return under(arena_of(state_of(text, 1))[0], system)


def used(text, by="ada", rounds=3):
    """Each ability that one uses, with how many it takes."""
    found = []

    def hear(state, said):
        if isinstance(said, do.Cast) and said.actor == by and state.round <= rounds:
            found.append((said.text, len(said.using.targets)))

    Bots(arena(text), "random").play(1, hear)
    return found


@pytest.mark.parametrize(("option", "taken"), [("half", 3), ("all", 5), ("2", 2)])
def test_an_area_is_preferred_when_it_beats_the_weapons(option, taken):
    blast = 'ability="blast: area, 5 fire, 2/day"'
    assert used(f"{ADA} {blast}\n{ZIBS}\noption area_targets={option}") == [("blast", taken)] * 2
    assert used(f"{ADA} {blast}\n{ZIBS} immune=fire") == used(f"{ADA} {blast}\n{ZIBS}\noption area_targets=1") == []


@pytest.mark.parametrize(("spend", "uses"), [("all", 4), ("half", 2), ("none", 0)])
def test_how_freely_uses_go(spend, uses):
    assert len(used(f'{ADA} ability="zap: 40 fire, 4/day"\n{ZIBS}\noption bots_spend={spend}', rounds=9)) == uses


def test_the_fallen_are_healed_before_anything_else():
    healer = f'{ADA} ability="zap: 40 fire" ability="mend: 1 ally, heal 5"\nadd Bo pc hp=0/900 ac=30 status=stable'
    assert [name for name, _ in used(f"{healer}\n{ZIBS}")] == ["mend", "zap", "zap"]


def test_a_spell_that_is_working_is_kept():
    holds = 'ability="hold: 1 enemy, paralyzed 1 minute, concentration"'
    assert used(f'{ADA} con_save=99 {holds}\nadd 3 Zib hp=900 attack="maul +0 30"') == [("hold", 1)]


def test_on_a_map_an_area_spares_allies():
    cast = (
        f'{ADA} ability="blast: area, range 60, 9 fire"\nadd Bo pc hp=900\nadd 2 Zib hp=900 attack="bow +0 1 range 90"'
    )
    drawn = "zone Hall\nzone Yard\nborder Hall Yard move=blocked\nplace party Hall\nplace Zib Yard"
    assert len(used(f"{cast}\n{drawn}")) == 3
    assert used(f"{cast}\n{drawn}\nplace Bo Yard\nZib: engage Bo") == []


def test_a_legendary_action_follows_each_enemy_s_turn():
    wyrm = 'add Wyrm hp=900 attack="tail +0 1" ability="swipe: attack with tail, legendary 1"'
    assert len(used(f"{ADA}\nadd Bo pc hp=900\n{wyrm}", by="wyrm", rounds=2)) == 4


def test_what_is_left_out_is_named():
    text = f'{ADA} knows="wish, fireball, pack tactics" spell_slots=0/0/1\n{ZIBS} trait="pop: on death, area, 1 fire"'
    assert [ability.name for _, ability in unplayed(arena(text))] == ["wish", "pop"]


def test_a_lich_beats_four_of_the_seventh_level():
    assert compare(f"{PARTY}\nadd lich", fights=20)["results"][0]["party_wins"] < 0.3


@pytest.mark.parametrize(
    ("text", "system"),
    [
        (f"{PARTY}\nadd adult red dragon\nadd 2 ghoul\nadd troll", "individual"),
        (
            f"{PARTY}\nadd 3 ghoul\nadd mage\n{TWO_ZONES}",
            "side",
        ),
        ("rules osr\nparty Heroes\nadd Sorcerer\nadd 2 ghoul", "bx"),
        ('rules troika\nadd 2 Hiro pc skill=7 stamina=20 attack="sword"\nadd 3 Zib skill=6 stamina=9', "troika"),
        ('rules wfrp1\nadd 2 Hiro pc ws=50 w=7 a=2 attack="sword"\nadd 2 Zib w=5\nZib: react parry', "wfrp-effective"),
        ('rules wfrp2\nadd 2 Hiro pc ws=50 w=12 attack="bow"\nadd 2 Zib w=9 attack="axe"', "wfrp2"),
    ],
    ids=["dragon", "map", "osr", "troika", "wfrp1", "wfrp2"],
)
def test_a_simulated_fight_goes_the_same_at_the_table(text, system):
    bots = Bots(arena(text, system), "focus")
    assert bots.play(fight_seed(1, 3))[tally.ENDING] != tally.UNFINISHED
    fight = replay(bots.arena, "focus", 1, 3, None)
    fight.do(f"redo {ledger_of(fight).head.length}")
    standing = {who.name: who.hp for who in fight.view().combatants if who.status == "up"}
    assert standing == {who.name: who.hp for who in bots.bout.state.combatants.values() if who.name in standing} != {}
    assert not any("is dropped" in line or "Not done" in line for line in fight.view().log)


def test_spend_reaches_the_bots():
    duel = 'add Ada pc hp=1 ability="zap: 9 fire, 1/day"\nadd Zib hp=9 attack="club +0 1"'
    wins = [
        compare(duel, ["players-first"], fights=5, spend=each)["results"][0]["party_wins"] for each in ("all", "none")
    ]
    assert wins == [1, 0]
    with pytest.raises(Malformed, match="all, half or none"):
        compare(duel, spend="some")


def used_by_bots(text):
    arena = arena_of(state_of(text, 1))[0]
    rows = [row for seed in range(5) for row in trace_at_the_table(arena, "random", seed)[0]]
    return {row.means for row in rows if row.operation == Operation.USE}, {each.name for _, each in unplayed(arena)}


def test_bots_leave_out_banishing_and_a_hazard_that_costs_nothing_and_say_so():
    cleric = 'add Cy pc hp=60 spell_slots=4/3/3/3 spell_dc=30 knows="banishment, guardian of faith, sacred flame"'
    used, left_out = used_by_bots(f'{cleric}\nadd Grik hp=60 attack="club +5 4d6"')
    assert (used, left_out) == ({"sacred flame"}, {"banishment", "guardian of faith"})


def test_bots_declare_a_spell_where_that_is_optional():
    caster = 'add Cy pc hp=60 spell_slots=4 ability="dart: level 1, 1 enemy, 3d6 force"'
    assert used_by_bots(f'system bx\n{caster}\nadd Grik hp=30 attack="club +0 1"')[0] == {"dart"}


def test_a_turn_has_one_slot_and_it_goes_where_it_does_most():
    spells = 'ability="spark: level 1, 1 enemy, 2 fire, bonus action" ability="blast: level 1, 1 enemy, 9 fire"'
    arena = arena_of(state_of(f'add Cy pc hp=60 spell_slots=9 {spells}\nadd Grik hp=20 attack="club +0 1"', 1))[0]
    rows = trace_at_the_table(arena, "random", 1)[0]
    assert [(row.round, row.means) for row in rows if row.operation == Operation.USE] == [
        (1, "blast"), (2, "blast"), (3, "spark"),
    ]  # fmt: skip


def test_what_is_drained_counts_as_hit_points_lost():
    text = 'add Ada pc hp=20 attack="axe +0 5"\nadd Grik first hp=5 attack="touch +0 10, drain damage"'
    arena = arena_of(state_of(f"{text}\noption auto_hit=true", 1))[0]
    assert Bots(arena, "random").play(1)[tally.HP_LEFT] == 50


def test_a_smite_counts_toward_a_weapon_s_worth():
    ada = 'add Ada pc hp=60 attack="axe +30 4" ability="spark: 1 enemy, 6 fire"'
    grik = 'add Grik hp=90 attack="club +0 1"'
    assert used_by_bots(f"{ada}\n{grik}")[0] == {"spark"}
    assert used_by_bots(f'{ada} ability="smite: when I hit, 9 radiant"\n{grik}')[0] == set()
