"""`fracas discord`: run the bot with no server, and pair its channels."""

import sys
import time
from getpass import getpass

import typer

from fracas.cli.arguments import Name
from fracas.cli.output import complain, say
from fracas.fight.api import Fight
from fracas.model import clock
from fracas.model.errors import Illegal
from fracas.model.text import counted

app = typer.Typer(help="Run the Discord bot by itself. `fracas serve` runs it too.", rich_markup_mode=None)

PORTAL = "https://discord.com/developers/applications"


@app.callback(invoke_without_command=True)
def run(context: typer.Context) -> None:
    if context.invoked_subcommand is not None:
        return
    from fracas.bot import running, setting_up
    from fracas.post import pairing
    from fracas.post.courier import ROUNDS_EVERY, make_rounds

    setting_up.check_installed()
    if not setting_up.token():
        token()
    said: dict[str, str] = {}

    def tell(topic: str, words: str) -> None:
        if words != said.get(topic, ""):
            said[topic] = words
            say([words] if words else [])
            sys.stdout.flush()

    def hear(connection: setting_up.Connection) -> None:
        tell("invitation", connection.invitation and f"To add the bot to your server, open: {connection.invitation}")
        if connection.state == "connected":
            tell("state", f"Connected as {connection.name}. `fracas discord pair FIGHT` gives a code. Ctrl-C stops it.")
        elif connection.state == "connecting":
            tell("state", connection.trouble)

    bot, started, next_rounds = running.Bot(hear), clock.now(), 0.0
    bot.start()
    try:
        while bot.is_running:
            if time.monotonic() >= next_rounds:
                say(make_rounds(started, bot.outages.latest))
                for fight, channel in pairing.all_channels().items():
                    tell(f"fight {fight}", channel.trouble and f"{fight}: {channel.trouble}")
                next_rounds = time.monotonic() + ROUNDS_EVERY
            time.sleep(0.1)
    finally:
        bot.stop()
    raise Illegal(
        running.ELSEWHERE if bot.runs_elsewhere else f"{setting_up.WRONG_TOKEN} `fracas discord token` asks for it."
    )


@app.command()
def token(forget: bool = typer.Option(False, "--forget", help="Erase the one that is kept.")) -> None:
    """Give Fracas the bot's token, at a prompt or on standard input. It is never shown again."""
    from fracas.bot import setting_up

    if forget:
        setting_up.forget_token()
        say(["The token is erased. A bot that is running goes on until it is stopped."])
        return
    setting_up.check_installed()
    complain(f"At {PORTAL}, press New Application. On its Bot page, press Reset Token and copy it.")
    setting_up.keep_token(getpass("The bot's token: ") if sys.stdin.isatty() else sys.stdin.readline(1_000))
    say(["The token is kept, for the next time that the bot starts."])


@app.command()
def pair(name: Name) -> None:
    """Get a code that makes a channel this fight's, and you its GM."""
    from fracas.bot import setting_up
    from fracas.post import pairing

    setting_up.check_installed()
    with Fight.open(name) as fight:
        code = pairing.new_code(fight)
    say([f"In the channel, within {pairing.CODE_LASTS // 60} minutes, send: /pair {code}"])


@app.command()
def unpair(name: Name) -> None:
    """Stop playing a fight in Discord."""
    from fracas.post import pairing

    with Fight.open(name) as fight:
        if not pairing.pairing_of(fight).channel:
            raise Illegal(f"{fight.name} is not played in Discord.")
        pairing.unpair(fight)
        say([f"{fight.name} is no longer played in Discord."])


@app.command()
def status() -> None:
    """See how the bot and each channel stand."""
    from fracas.bot import setting_up
    from fracas.post import pairing

    setting_up.check_installed()
    connection = setting_up.connection()
    states = {"off": "not running", "connecting": "connecting", "connected": "connected", "refused": "stopped"}
    say([f"The bot is {states[connection.state]}. {connection.trouble}".strip()])
    say([f"To add it to your server, open: {connection.invitation}"] if connection.invitation else [])
    for each in pairing.pairings():
        waiting = f"{counted(each.waiting, 'message')} waiting"
        say([f"{each.fight}: #{each.channel}, run by {each.gm}, {waiting}. {each.trouble}".strip()])
        say(f"  {character}: {player or 'not claimed'}" for character, player in each.players.items())
