"""Saving a party from its form, and resting it."""

from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from msgspec.structs import replace

from fracas.fight.opening import fight_name
from fracas.fight.supplies import rules_of
from fracas.home import callings
from fracas.home.forms import Form, check_version
from fracas.home.library import Library
from fracas.home.parties import sheets
from fracas.home.parties.sheets import Member, PartySheet
from fracas.language.traits import new_name
from fracas.library.parties import with_new_sheet
from fracas.library.writing import written_on
from fracas.model import limits
from fracas.model.creature import Creature, Party, Standing
from fracas.model.errors import Illegal, Malformed
from fracas.model.pictures import KEY
from fracas.model.state import State
from fracas.model.text import listed, name_key

MOST_MEMBERS = 100


@dataclass
class MemberForm:
    """Its numbers are as they were typed, so that each can be refused in its own box. An empty one changes nothing."""

    name: str = ""
    was: str = ""  # their name in the party as it is stored
    like: str = ""  # a creature of the library, whose sheet they take
    calling: str = ""  # a class, whose ready-made sheet they take
    level: str = ""
    figures: dict[str, str] = field(default_factory=dict)
    hp: str = ""
    left: dict[str, str] = field(default_factory=dict)
    dead: bool = False
    owner: str = ""
    picture: str = ""
    more: str = ""  # in the words of `set`


@dataclass
class PartyForm:
    name: str
    rules: str
    members: list[MemberForm]
    was: str = ""  # the stored party that it began as
    copy: bool = False  # which then stays
    version: str | None = ""


def save(library: Library, wanted: PartyForm) -> Party:
    """Raises Mistakes, with a member's fields named as in `2.hp`; or Stale."""
    form, stored = Form(), {name_key(each.name): each for each in library.parties.all()}
    old = stored.get(name_key(wanted.was)) if wanted.was else None
    seen = sheets.sheet(library, old) if old else None
    if wanted.was and not wanted.copy:
        check_version(seen.version if seen else "", wanted.version, wanted.was)
    with form.field("name"):
        name = _party_name(wanted, stored, seen)
    with form.field("rules"):
        state = sheets.empty_fight(wanted.rules)
    if not 0 < len(wanted.members) <= MOST_MEMBERS:
        form.mistakes["members"] = f"A party here has 1 to {MOST_MEMBERS} members."
    if form.mistakes.keys() - {"name"}:
        form.check()

    creatures = {each.name: each for each in sheets.sheets_of(old, sheets.rules_for(old))} if old else {}
    before = {each.name: each for each in seen.members} if seen else {}
    members, standings, names = [], {}, set[str]()
    for number, each in enumerate(wanted.members):
        editor = _MemberEditor(form, number, each, before.get(each.was), state)
        members.append(member := editor.sheet(library, creatures.get(each.was), names, wanted.members))
        standings[member.name] = editor.standing(member)
    form.check()

    kept = old if old and not wanted.copy else Party(name)
    party = replace(
        kept,
        name=name,
        rules=state.rules,
        members=tuple(sorted(members, key=lambda each: "owner" in each.words)),  # a henchman's player joins first
        dead=tuple(member.name for member, each in zip(members, wanted.members, strict=True) if each.dead),
        pictures={name_key(each.name): each.picture for each in wanted.members if KEY.fullmatch(each.picture)},
    )
    library.parties.remove(kept)
    return library.parties.keep(party, standings)


def _party_name(wanted: PartyForm, stored: dict[str, Party], seen: PartySheet | None) -> str:
    if not wanted.name.strip():
        raise Malformed("Give the party a name.")
    name = _plain_name(wanted.name)
    if name_key(name) == name_key(wanted.was) and not wanted.copy:
        return name
    if name_key(name) in stored:
        raise Illegal(f"There is already a party called {stored[name_key(name)].name}.")
    if seen and seen.encounters and not wanted.copy:
        raise Illegal(f"Prepared encounters call for it as {seen.name}: {listed(seen.encounters, most=5)}.")
    return name


def _plain_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > limits.NAME or not name.isprintable() or {'"', "'"} <= set(name):
        raise Malformed(f"A name has at most {limits.NAME} characters, and at most one kind of quotation mark.")
    return fight_name(name)


def _whole(typed: str) -> int:
    try:
        return int(typed.replace("−", "-"))
    except ValueError:
        raise Malformed("Give a whole number.") from None


def _up_to(typed: str, most: int) -> int:
    if not 0 <= (number := _whole(typed)) <= most:
        raise Illegal(f"That runs from 0 to {most}.")
    return number


class _MemberEditor:
    """Whatever is refused goes to the form, and that part is left as it was."""

    def __init__(self, form: Form, number: int, wanted: MemberForm, before: Member | None, state: State) -> None:
        self.form, self.number, self.wanted, self.before, self.state = form, number, wanted, before, state

    def field(self, name: str) -> AbstractContextManager[None]:
        return self.form.field(f"{self.number}.{name}")

    def sheet(self, library: Library, old: Creature | None, names: set[str], party: list[MemberForm]) -> Creature:
        member = replace(old or Creature("", flags=("pc",)), name="?")
        with self.field("name"):
            member = replace(member, name=self._name(names))
        with self.field("like"):
            member = self._from_the_library(library, member)
        with self.field("level"):
            member = self._at_their_level(member)
        rules, member = member.rules, replace(member, rules=rules_of(self.state))  # whose words these are in
        for name, typed in self.wanted.figures.items():
            with self.field(f"figures.{name}"):
                member = self._with_figure(member, name, typed)
        with self.field("owner"):
            member = self._with_owner(member, party)
        with self.field("more"):
            edited = written_on(member, self.wanted.more) if self.wanted.more.strip() else member
            sheets.fresh(self.state, edited, tuple(each for each in edited.knows if each not in member.knows))
            member = edited
        return replace(member, rules=rules)

    def standing(self, member: Creature) -> Standing:
        """With an empty box, they are as many hit points down, and have spent as much, as before."""
        before, hp = self.before, member.hp
        if before and member.hp and before.hp is not None:
            hp = before.hp and max(1, member.hp - (before.figures["hp"] - before.hp))
        with self.field("hp"):
            if self.wanted.hp.strip() and not self.wanted.dead:
                if member.hp is None:
                    raise Illegal("Give their maximum first.")
                hp = _up_to(self.wanted.hp, member.hp)
        used = {each.name: each.most - each.left for each in before.supplies} if before else {}
        with self.field("more"):
            supplies = sheets.supplies_of(sheets.fresh(self.state, member)[0])
            for name in supplies.keys() & self.wanted.left.keys():
                with self.field(f"left.{name}"):
                    if typed := self.wanted.left[name].strip():
                        used[name] = supplies[name].most - _up_to(typed, supplies[name].most)
            used = {name: count for name, count in used.items() if count and name in supplies}
        return Standing(hp, used)

    def _name(self, names: set[str]) -> str:
        if not self.wanted.name.strip():
            raise Malformed("Give them a name.")
        name = new_name(_plain_name(self.wanted.name))
        if name_key(name) in names:
            raise Illegal("Another member has that name.")
        names.add(name_key(name))
        return name

    def _from_the_library(self, library: Library, member: Creature) -> Creature:
        if not (like := self.wanted.like.strip()):
            return member
        if not (found := library.creatures.for_a_fight(like, rules_of(self.state), books=True)):
            near = library.creatures.search(like, 1)
            raise Illegal(f"The library has no {like}.{f' Did you mean {near[0].name}?' if near else ''}")
        return with_new_sheet(member, found[0])

    def _at_their_level(self, member: Creature) -> Creature:
        calling, typed, before = self.wanted.calling, self.wanted.level.strip(), self.before
        if not calling:
            if not typed or (before and typed == str(before.level)):
                return member
            return replace(member, stats=member.stats | {"level": float(_up_to(typed, callings.MOST_FIGURE))})
        if before and before.ready_made and (calling, typed) == (before.calling, str(before.level)):
            return member
        name = callings.ready_made(self.state, calling, _whole(typed))
        return replace(with_new_sheet(member, sheets.ready_made_sheets(self.state, name)[0]), source="")

    def _with_figure(self, member: Creature, name: str, typed: str) -> Creature:
        if not typed.strip():
            return member
        value = _whole(typed)
        if name in member.stats and value == int(member.stats[name]):
            return member  # which may have a figure that no box could take, such as a half
        callings.check_figure(self.state, name, value)
        if name == "hp":
            return replace(member, hp=value)
        return replace(member, stats=member.stats | {name: float(value)})

    def _with_owner(self, member: Creature, party: list[MemberForm]) -> Creature:
        owner = " ".join(self.wanted.owner.split())
        players = [" ".join(each.name.split()) for each in party if not each.owner]
        if owner and owner not in players:
            raise Illegal("Pick a player's character who is in the party.")
        if owner == member.words.get("owner", ""):
            return member
        words = {key: word for key, word in member.words.items() if key != "owner"}
        words |= {"owner": owner} if owner else {}
        flags = {*member.flags} - {"pc", "henchman"} | {"henchman" if owner else "pc"}
        return replace(member, words=words, flags=tuple(sorted(flags)))


def short_rest(library: Library, party: Party) -> Party:
    """It gives back what a short rest does. Hit dice are the players' to roll."""
    state, standings = sheets.rules_for(party), {}
    creatures = {each.name: each for each in sheets.sheets_of(party, state)}
    for member in (each for each in sheets.sheet(library, party).members if not each.dead):
        supplies = sheets.supplies_of(sheets.fresh(state, creatures[member.name])[0])
        spent = (each for each in member.supplies if each.left < each.most and supplies[each.name].per != "short rest")
        standings[member.name] = Standing(member.hp, {each.name: each.most - each.left for each in spent})
    return library.parties.keep(party, standings)
