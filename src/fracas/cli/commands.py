"""The subcommands. Each imports the heavy libraries that it alone needs."""

import time
from pathlib import Path
from typing import Annotated

import typer

from fracas.cli.do import apply_commands
from fracas.cli.files import read_text
from fracas.cli.output import complain, say, say_bytes, say_json, waiting_for
from fracas.model import limits
from fracas.model.errors import Malformed, Refused, StorageError, suggest
from fracas.table import catalog
from fracas.table.fight import Fight

app = typer.Typer(
    help="A combat tracker that runs any initiative system. Try `fracas play ambush`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Name = Annotated[str, typer.Argument(help="The name of the fight.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command()
def new(
    name: Name,
    source: Annotated[
        str, typer.Option("--from", metavar="FILE", help="An encounter file, or an example's name.")
    ] = "",
    system: Annotated[str, typer.Option(metavar="ID", help="The initiative system, in place of the file's.")] = "",
    seed: Annotated[int | None, typer.Option(help="Makes the dice repeatable.")] = None,
) -> None:
    """Make a fight."""
    commands, added = _encounter(source) if source else "", 0
    if system:
        commands, added = catalog.under_system(commands, system)
    try:
        fight = Fight.create(name, commands, seed)
    except Refused as refusal:
        if refusal.line is None:
            raise
        refusal.line -= 0 < added < refusal.line
        raise type(refusal)(f"{source}, {refusal}") from None
    with fight:
        view = fight.view()
        quoted = f'"{fight.name}"' if " " in fight.name else fight.name
        say([*view.log, *waiting_for(view), f"Made {fight.name}. Play it with: fracas play {quoted}"])


def _encounter(source: str) -> str:
    if source == "-" or Path(source).exists():
        text = read_text(source, limits.TEXT_BYTES)
        if not text.strip():
            raise StorageError(f"{source} is empty. An encounter file is a list of commands, such as `add Ada pc`.")
        return text
    examples = catalog.examples()
    if source.casefold() not in examples:
        raise StorageError(f"There is no file or example called '{source}'. {suggest(source, examples)}")
    return examples[source.casefold()]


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
) -> None:
    """Apply commands as one step, and print what happened."""
    apply_commands(name, commands, by)


@app.command()
def show(
    name: Name,
    viewer: Annotated[str, typer.Option("--as", metavar="WHO", help="gm, table or a PC's name.")] = "gm",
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
def play(name: Annotated[str, typer.Argument(help="A fight, or an example to start.")]) -> None:
    """Run a fight in the terminal, with completion and history."""
    from fracas.cli.tracker import track

    example = catalog.examples().get(name.casefold())
    if example and name.casefold() not in (each.name.casefold() for each in catalog.stored_fights()):
        Fight.create(name, example).close()
    with Fight.open(name) as fight:
        track(fight)


@app.command()
def export(name: Name) -> None:
    """Print a whole fight as JSON, with its secrets and its undo history."""
    with Fight.open(name) as fight:
        say_bytes(fight.export().encode())


@app.command()
def restore(
    file: Annotated[str, typer.Argument(help="What `fracas export` printed, or - for standard input.")],
    name: Annotated[str | None, typer.Option(help="Another name for the fight.")] = None,
) -> None:
    """Bring an exported fight back. It never replaces one."""
    with Fight.restore(read_text(file, limits.EXPORT_BYTES), name) as fight:
        say([f"Restored {fight.name}."])


@app.command()
def systems(
    word: Annotated[str, typer.Argument(metavar="[ID | add FILE | check FILE | remove ID]", show_default=False)] = "",
    file: Annotated[str, typer.Argument(metavar="", hidden=True)] = "",
    json: Json = False,
) -> None:
    """List the initiative systems, explain one, or add, check or remove a house system."""
    from fracas.cli import house
    from fracas.cli import systems as pages

    if word in house.ACTIONS:
        if not file:
            raise Malformed(f"Write: fracas systems {word} {'ID' if word == 'remove' else 'FILE'}")
        house.ACTIONS[word](file)
        return
    if file:
        raise Malformed(f"'{word}' is not something to do with a file. {suggest(word, house.ACTIONS)}")
    broken: list[str] = []
    found = [catalog.find_system(word)] if word else catalog.systems(broken)
    for cause in broken:
        complain(cause)
    if json:
        say_json([pages.as_dict(each) for each in found])
    else:
        say(pages.explanation(found[0]) if word else pages.listing(found))
