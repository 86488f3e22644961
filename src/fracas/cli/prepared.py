"""`fracas party` and `fracas encounter`, and finding an encounter by its name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.arguments import Encoding
from fracas.cli.files import check_no_encoding, read_text
from fracas.cli.output import complain, say, waiting_for
from fracas.fight.api import Fight
from fracas.fight.opening import fight_name
from fracas.home import catalog
from fracas.home.encounters import encounters_by_name, rehearse, start_encounter
from fracas.home.library import Library, open_library
from fracas.model import limits
from fracas.model.creature import Encounter, Party
from fracas.model.errors import Refused, StorageError, suggest
from fracas.model.text import counted, name_key

party = typer.Typer(help="Keep a party, whose hit points carry from fight to fight.", rich_markup_mode=None)
encounter = typer.Typer(help="Keep prepared encounters, and start them.", rich_markup_mode=None)

SavedName = Annotated[str, typer.Argument(metavar="NAME")]
From = Annotated[str, typer.Option("--from", metavar="FIGHT|FILE", help="A stored fight, or an encounter file.")]


def encounter_text(source: str, encoding: str = "") -> str:
    """A file, a prepared encounter or an example, in that order."""
    if _is_file(source):
        text = read_text(source, limits.TEXT_BYTES, encoding)
        if not text.strip():
            raise StorageError(f"{source} is empty. An encounter file is a list of commands, such as `add Ada pc`.")
        return text
    known = encounters_by_name()
    if name_key(source) not in known:
        hint = suggest(source, (each.name for each in known.values()))
        raise StorageError(f"There is no file, prepared encounter or example called '{source}'. {hint}")
    check_no_encoding(encoding)
    return known[name_key(source)].commands


def _is_file(source: str) -> bool:
    try:
        return source == "-" or Path(source).exists()
    except OSError:  # too long for a path
        return False


def is_prepared(source: str) -> bool:
    """Such a one may bring a saved party, which a file never does."""
    return not _is_file(source) and name_key(source) in encounters_by_name()


def is_fight(source: str, encoding: str = "") -> bool:
    if _is_file(source) or source.casefold() not in (each.name.casefold() for each in catalog.stored_fights()):
        return False
    check_no_encoding(encoding)
    return True


@contextmanager
def naming(source: str) -> Iterator[None]:
    """Put the encounter's name before the line that a refusal gives."""
    try:
        yield
    except Refused as refusal:
        if refusal.line is None:
            raise
        raise type(refusal)(f"{source}, {refusal}") from None


def announce(fight: Fight) -> None:
    view, quoted = fight.view(), f'"{fight.name}"' if " " in fight.name else fight.name
    say([*view.log, *waiting_for(view), f"Made {fight.name}. Play it with: fracas play {quoted}"])


@party.callback(invoke_without_command=True)
def parties(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        with open_library() as library:
            say(_party_line(library, each) for each in library.parties.all())


def _party_line(library: Library, saved: Party) -> str:
    return f"{saved.name}: {', '.join(library.party_members(saved))}"


@party.command("save")
def save_party(name: SavedName, source: From, encoding: Encoding = "") -> None:
    """Keep the PCs and henchmen of a fight or a file. `party NAME` then adds them to any fight."""
    with naming(source):
        rehearsed = None if is_fight(source, encoding) else rehearse(encounter_text(source, encoding))
    with open_library(write=True) as library:
        old = library.party_under(name)
        saved = library.save_party(name, rehearsed) if rehearsed else library.save_party_of_fight(name, source)
        line = _party_line(library, saved)
    say([f"Saved {line}"])
    _tell_of_replacing(old)


@party.command("import")
def import_party(
    name: SavedName,
    places: Annotated[list[str], typer.Argument(metavar="FILE|FOLDER ...", help="Or - for standard input.")],
    encoding: Encoding = "",
) -> None:
    """Put characters from D&D Beyond, Foundry or Fight Club in a party. Do it again after a new level."""
    from fracas.cli.importing import import_all

    import_all(places, "", "", dry_run=False, json=False, encoding=encoding, party=fight_name(name))


def _tell_of_replacing(old: str) -> None:
    if old:
        complain(f"That took the place of {old}.")  # apart from the output, which programs may read


@party.command("rest")
def rest(name: SavedName) -> None:
    """Give the living all their hit points back, for the fights that they join from now on."""
    with open_library(write=True) as library:
        line = _party_line(library, library.parties.rest(library.parties.find(name)))
    say([f"Rested {line}"])


@party.command("remove")
def remove_party(name: SavedName) -> None:
    """Forget a party. Its fights stay as they are."""
    with open_library(write=True) as library:
        library.parties.remove(found := library.parties.find(name))
    say([f"Removed {found.name}." if found.members else f"{found.name} is as it was shipped."])


@encounter.callback(invoke_without_command=True)
def encounters(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        with open_library() as library:
            kept = library.encounters().values()
        say(f"{each.name}  ({counted(len(each.commands.splitlines()), 'line')})" for each in kept)
        say([] if kept else ["No prepared encounters yet. `fracas encounter save NAME --from FILE` keeps one."])


@encounter.command("save")
def save_encounter(name: SavedName, source: From, encoding: Encoding = "") -> None:
    """Keep a file, or all that a fight had before it started. Mistakes in it are found now."""
    if is_fight(source, encoding):
        with open_library() as library:
            commands = library.set_up_of(source)
    else:
        commands = encounter_text(source, encoding)
    with naming(source):
        rehearse(commands)
    with open_library(write=True) as library:
        old = library.encounter_under(name)
        library.keep_encounter(Encounter(name, commands))
    say([f"{'Replaced' if old else 'Saved'} {name}."])
    _tell_of_replacing(old)


@encounter.command("show")
def show_encounter(name: SavedName) -> None:
    """Print its commands, which are an encounter file."""
    with open_library() as library:
        say(library.encounter(name).commands.replace("\t", " ").splitlines())


@encounter.command("start")
def start(name: SavedName) -> None:
    """Make a new fight of it, under a name that no other fight has."""
    with naming(name), start_encounter(name) as fight:
        announce(fight)


@encounter.command("remove")
def remove_encounter(name: SavedName) -> None:
    """Forget a prepared encounter. Fights made from it stay as they are."""
    with open_library(write=True) as library:
        library.remove_encounter(name)
    say([f"Removed {name}."])
