"""The subcommands. Each imports the heavy libraries that it alone needs."""

import time
from pathlib import Path
from typing import Annotated, get_args

import typer

from fracas.cli import discord, lab_commands, posting, prepared
from fracas.cli.arguments import Encoding, Json, Name, Viewer
from fracas.cli.do import apply_commands
from fracas.cli.files import check_no_encoding, read_text
from fracas.cli.output import complain, say, say_ascii, say_json
from fracas.fight.api import Fight
from fracas.home import catalog, descriptions
from fracas.home.encounters import encounters_by_name, new_fight, party_lines
from fracas.model import limits
from fracas.model.creature import DEFAULT_RULES, Rules
from fracas.model.errors import Malformed, suggest
from fracas.model.text import name_key

app = typer.Typer(
    help="A combat tracker that runs any initiative system. With no command, it opens in the browser.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(posting.app)
app.add_typer(prepared.party, name="party")
app.add_typer(prepared.encounter, name="encounter")
app.add_typer(discord.app, name="discord")

Port = Annotated[int, typer.Option(min=1, max=65535, help="The server's port.")]
PublicUrl = Annotated[str, typer.Option(metavar="URL", help="The address of a reverse proxy in front of the server.")]
Address = Annotated[str, typer.Option(metavar="IP", help="With --lan, which of this machine's addresses is in links.")]
PORT = 7331


@app.callback(invoke_without_command=True)
def without_a_subcommand(
    context: typer.Context, version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False
) -> None:
    if version:
        from importlib import metadata

        say([f"Fracas {metadata.version('fracas')}"])
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve()


@app.command()
def serve(
    port: Port = PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
    address: Address = "",
    public_url: PublicUrl = "",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Print the GM's link without opening it.")] = False,
) -> None:
    """Run the GM screen, the players' pages and the shared display."""
    from fracas.web.addresses import Addresses
    from fracas.web.server import run

    run(Addresses.of(port, lan, public_url, address), say, browser=not no_browser)


@app.command()
def links(
    name: Name,
    port: Port = PORT,
    lan: Annotated[bool, typer.Option("--lan", help="Give this machine's address on the network.")] = False,
    address: Address = "",
    public_url: PublicUrl = "",
    revoke: Annotated[str, typer.Option(metavar="WHO", help="gm, table, join, a PC's name or all.")] = "",
    json: Json = False,
) -> None:
    """Print the links to a fight, or replace one with a new one."""
    from fracas.home.access import Access
    from fracas.web.addresses import Addresses

    access, addresses = Access(), Addresses.of(port, lan, public_url, address)
    if revoke:
        access.revoke(name, revoke)
    found = addresses.links(access.tokens(name))
    if json:
        say_json(found)
    else:
        say([f"GM: {found.gm}", f"Display: {found.table}", f"Join: {found.join}"])
        say(f"{player}: {url}" for player, url in found.players.items())


@app.command()
def new(
    name: Name,
    source: Annotated[
        str, typer.Option("--from", metavar="FILE", help="A file, a prepared encounter or an example.")
    ] = "",
    system: Annotated[str, typer.Option(metavar="ID", help="The initiative system, in place of the file's.")] = "",
    seed: Annotated[int | None, typer.Option(help="Makes the dice repeatable.")] = None,
    encoding: Encoding = "",
) -> None:
    """Make a fight."""
    if not source:
        check_no_encoding(encoding)
    commands = prepared.encounter_text(source, encoding) if source else ""
    with prepared.naming(source):
        added = party_lines(commands) if source and prepared.is_prepared(source) else []
        if system:
            added.append(f"system {catalog.find_system(system).id}")
        with new_fight(name, commands, added, seed) as fight:
            prepared.announce(fight)


@app.command("list")
def list_(json: Json = False) -> None:
    """List the stored fights, the latest first, and the examples."""
    fights = catalog.stored_fights()
    if json:
        say_json([{"name": each.name, "summary": each.summary} for each in fights])
        return
    width = max((len(each.name) for each in fights), default=0)
    played = (time.strftime("%Y-%m-%d %H:%M", time.localtime(each.played)) for each in fights)
    say(f"{each.name:<{width}}  {when}  {each.summary}" for each, when in zip(fights, played, strict=True))
    say([] if fights else ["No fights yet. `fracas new NAME` makes one."])
    say(["", "Examples, for `fracas play NAME` or `fracas new NAME --from EXAMPLE`:"])
    say(f"  {name:<10} {text.splitlines()[0].removeprefix('# ')}" for name, text in catalog.examples().items())


@app.command(context_settings={"ignore_unknown_options": True})
def do(
    name: Name,
    commands: Annotated[list[str], typer.Argument(help="One quoted command each, or - for standard input.")],
    by: Annotated[str, typer.Option("--as", metavar="WHO", help="gm, or a PC's name.")] = "gm",
    encoding: Encoding = "",
) -> None:
    """Apply commands as one step, and print what happened."""
    apply_commands(name, commands, by, encoding)


@app.command()
def show(
    name: Name,
    viewer: Viewer = "gm",
    json: Json = False,
) -> None:
    """Show a fight as the GM, the table or one player sees it."""
    with Fight.open(name) as fight:
        view = fight.view(viewer, log=None if json else 8)
    if json:
        say_json(view.as_dict())
    else:
        from fracas.cli.board import print_board

        print_board(fight.name, view)


@app.command()
def play(
    name: Annotated[str, typer.Argument(help="A fight, or a prepared encounter or example to start.")],
    encoding: Encoding = "",
) -> None:
    """Run a fight in the terminal, with completion and history."""
    from fracas.cli.tracker import track

    encounter = encounters_by_name().get(name_key(name))
    if encounter and name.casefold() not in (each.name.casefold() for each in catalog.stored_fights()):
        with prepared.naming(name):
            new_fight(name, encounter.commands, party_lines(encounter.commands)).close()
    with Fight.open(name) as fight:
        track(fight, encoding)


@app.command()
def export(name: Name) -> None:
    """Print a whole fight as JSON. It has its secrets and its undo history."""
    with Fight.open(name) as fight:
        say_ascii(fight.export())


@app.command()
def restore(
    file: Annotated[str, typer.Argument(help="What `fracas export` printed, or - for standard input.")],
    name: Annotated[str | None, typer.Option(help="Another name for the fight.")] = None,
    encoding: Encoding = "",
) -> None:
    """Bring an exported fight back. It never replaces one."""
    with Fight.restore(read_text(file, limits.EXPORT_BYTES, encoding), name) as fight:
        say([f"Restored {fight.name}."])


@app.command()
def remove(name: Name) -> None:
    """Take a fight off the list. Its export is kept, for `fracas restore`."""
    from fracas.home.safekeeping import put_away

    say([f'Removed {name}. To bring it back: fracas restore "{put_away(name)}"'])


for command in lab_commands.COMMANDS:  # here, for their place in --help
    app.command()(command)


@app.command()
def backup(
    file: Annotated[Path | None, typer.Argument(help="Where to put it, in place of the backups folder.")] = None,
    list_them: Annotated[bool, typer.Option("--list", help="List the backups, the latest first.")] = False,
    restore: Annotated[Path | None, typer.Option(metavar="FILE", help="Put every fight back as it is there.")] = None,
) -> None:
    """Make a backup, or go back to one. It has every fight, link, party, creature, book and house system."""
    from fracas.home import safekeeping

    if list_them:
        say([str(each) for each in safekeeping.all_backups()] or ["There are no backups yet."])
    elif restore:
        kept = safekeeping.go_back_to(restore)
        say([f"Restored {restore}."])
        if kept:
            say([f"What it replaces is kept as {kept}."])
    else:
        say([f"Saved {safekeeping.back_up(file)}."])


@app.command()
def systems(
    word: Annotated[str, typer.Argument(metavar="[ID | add FILE | check FILE | remove ID]", show_default=False)] = "",
    file: Annotated[str, typer.Argument(metavar="", hidden=True)] = "",
    encoding: Encoding = "",
    json: Json = False,
) -> None:
    """List the initiative systems, or explain one. Or add, check or remove a house system."""
    from fracas.cli import house
    from fracas.cli import systems as pages

    if word in house.ACTIONS:
        if not file:
            raise Malformed(f"Write: fracas systems {word} {'ID' if word == 'remove' else 'FILE'}")
        house.ACTIONS[word](file, encoding)
        return
    check_no_encoding(encoding)
    if file:
        raise Malformed(f"'{word}' is not something to do with a file. {suggest(word, house.ACTIONS)}")
    broken: list[str] = []
    found = [catalog.find_system(word)] if word else catalog.systems(broken)
    for cause in broken:
        complain(cause)
    if json:
        say_json([descriptions.system(each) for each in found])
    else:
        say(pages.explanation(found[0]) if word else pages.listing(found))


@app.command()
def books(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME | add FILE | check FILE | remove NAME]", show_default=False)
    ] = None,
    rules: Annotated[str, typer.Option(metavar="ID", help="Whose books to look in.")] = DEFAULT_RULES,
    edition: Annotated[str, typer.Option(metavar="2014|2024")] = "2014",
    encoding: Encoding = "",
) -> None:
    """Look up a spell or a condition. Or add, check or remove a book of your own."""
    from fracas.cli.books import run

    run(words or [], rules, edition, encoding)


@app.command("import")
def import_(
    places: Annotated[list[str], typer.Argument(metavar="FILE|FOLDER|URL ...", help="Or - for standard input.")],
    source: Annotated[str, typer.Option(metavar="NAME", help="The book, for those that don't name one.")] = "",
    ac: Annotated[
        str, typer.Option("--ac", metavar="ascending|descending", help="For an AC that could be either.")
    ] = "",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Read and report, but store nothing.")] = False,
    encoding: Encoding = "",
    json: Json = False,
) -> None:
    """Bring stat blocks into the library. The format is found by itself."""
    from fracas.cli.importing import import_all
    from fracas.library.document import Armour

    ways: dict[str, Armour] = {each: each for each in get_args(Armour)}
    if ac not in ways:
        raise Malformed(f"--ac takes ascending or descending, not '{ac}'.")
    import_all(places, source, ways[ac], dry_run, json, encoding)


@app.command()
def library(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="[ACTION] [NAME] [stat=value ...]", show_default=False)
    ] = None,
    rules: Annotated[str, typer.Option(metavar="5e|osr|troika|any", help="Only those for these rules.")] = "",
    source: Annotated[str, typer.Option(metavar="NAME", help="Only those from this source.")] = "",
    json: Json = False,
) -> None:
    """Search the creatures. Or show, add, edit or remove one, export them as CSV, or fetch the SRD from Open5e."""
    from fracas.cli.library import ACTIONS, Request

    known: dict[str, Rules] = {each: each for each in get_args(Rules)}
    if rules and rules.casefold() not in known:
        raise Malformed(f"There are no rules called '{rules}'. {suggest(rules, known)}")
    action, *rest = words if words and words[0] in ACTIONS else ["search", *(words or ())]
    ACTIONS[action](Request(rest, known.get(rules.casefold()), source, json))
