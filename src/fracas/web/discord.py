"""The routes that set the Discord bot up. None gives its token back."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from msgspec import Struct

from fracas.bot import running, setting_up
from fracas.fight.api import Fight
from fracas.home import catalog
from fracas.home.forms import Form
from fracas.model.errors import Illegal
from fracas.post import pairing, seats
from fracas.post.pairing import Pairing
from fracas.web.addresses import PRIVATE
from fracas.web.context import only, reply
from fracas.web.replies import gives
from fracas.web.requests import FromFight, Named

router = APIRouter(prefix=f"{PRIVATE}/discord", tags=["Discord"], dependencies=[only("gm")])


class BotStatus(Struct, kw_only=True):
    missing: str  # how to get the library, if it is not there
    has_token: bool
    state: str
    trouble: str
    name: str
    invitation: str
    pairings: list[Pairing]
    fights: list[str]


class PairingCode(Struct):
    code: str
    minutes: int


@dataclass
class BotToken:
    token: str = ""  # with none, the one that is kept is erased


@router.get("", responses=gives(BotStatus))
def status() -> Response:
    connection = setting_up.connection()
    return reply(
        BotStatus(
            missing="" if setting_up.is_installed() else setting_up.NO_LIBRARY,
            has_token=bool(setting_up.token()),
            state=connection.state,
            trouble=connection.trouble,
            name=connection.name,
            invitation=connection.invitation,
            pairings=pairing.pairings(),
            fights=[each.name for each in catalog.stored_fights()],
        )
    )


@router.post("/token", responses=gives(BotStatus))
def set_token(request: Request, given: BotToken) -> Response:
    bot: running.Bot = request.app.state.bot
    with (form := Form()).field("token"):
        if not bot.is_running and setting_up.connection().state in ("connecting", "connected"):
            raise Illegal(f"{running.ELSEWHERE} Stop that first.")
        if given.token:
            setting_up.check_installed()
            setting_up.keep_token(given.token)
        else:
            setting_up.forget_token()
    form.check()
    bot.start()
    return status()


@router.post("/start", responses=gives(BotStatus))
def start(request: Request) -> Response:
    """For when it was running in another program, which has stopped since."""
    request.app.state.bot.start()
    return status()


@router.post("/code", responses=gives(PairingCode))
def new_code(of: Named) -> Response:
    with Fight.open(of.name) as fight:
        return reply(PairingCode(pairing.new_code(fight), pairing.CODE_LASTS // 60))


@router.post("/unpair", responses=gives(BotStatus))
def unpair(of: Named) -> Response:
    with Fight.open(of.name) as fight:
        pairing.unpair(fight)
    return status()


@router.post("/free", responses=gives(BotStatus))
def free(character: FromFight) -> Response:
    """Let a character be claimed afresh."""
    with Fight.open(character.fight) as fight:
        seats.assign(fight, character.name, "", "")
    return status()
