"""Arguments that several subcommands take."""

from typing import Annotated

import typer

Name = Annotated[str, typer.Argument(help="The name of the fight.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Viewer = Annotated[str, typer.Option("--as", metavar="WHO", help="gm, table or a PC's name.")]
