"""Discord's gateway and REST API on loopback, as far as the bot uses them, with the limits that Discord enforces.

A request that breaks a limit gets Discord's 400 and is listed in `broken`.
"""

import asyncio
import itertools
import json
import re
import threading
import time
from dataclasses import dataclass, field

from aiohttp import web

TOKEN = "MTAwMDAwMDAwMDAwMDAwMDAw.Gx1234.only-a-stand-in-knows-this"
BOT, GUILD, CHANNEL = "100000000000000001", "200000000000000002", "300000000000000003"
EPHEMERAL = 64
PATIENCE = 90  # seconds, which only a failing test ever waits


def point_at(address, set_attribute=setattr):
    import discord
    import yarl

    set_attribute(discord.http.Route, "BASE", f"http://{address}/api/v10")
    set_attribute(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{address}/gateway"))


def units(text):
    return len(text.encode("utf-16-le")) // 2


def user(id, name):
    return {"id": id, "username": name, "discriminator": "0", "avatar": None, "global_name": name}


def answer(body, status=200, **headers):
    """discord.py takes nothing but this exact type for JSON."""
    return web.Response(body=json.dumps(body), status=status, headers={"Content-Type": "application/json", **headers})


def refusal(status, code, message):
    return answer({"code": code, "message": message}, status)


@dataclass
class Interaction:
    id: str
    user: str
    channel: str
    payload: dict
    expired: bool = False  # as it is 3 seconds after it was made
    response: dict | None = None
    messages: list = field(default_factory=list)
    private: bool = False


def faults_in_message(body):
    rows = body.get("components") or []
    parts = [each for row in rows for each in row["components"]]
    ids = [each["custom_id"] for each in parts]
    yield from ["content"] * (not 0 < units(body.get("content") or "") <= 2000)
    yield from ["rows"] * (len(rows) > 5 or any(not 0 < len(row["components"]) <= 5 for row in rows))
    yield from ["custom_id"] * (len(set(ids)) < len(ids) or any(len(each) > 100 for each in ids))
    yield from ["nonce"] * (len(str(body.get("nonce", ""))) > 25)
    yield from ["mentions"] * (len(body.get("allowed_mentions", {}).get("users", [])) > 100)
    for row in rows:
        yield from ["a menu shares its row"] * (
            len(row["components"]) > 1 and any(each["type"] == 3 for each in row["components"])
        )
    for part in parts:
        if part["type"] == 2:
            yield from ["label"] * (not 0 < units(part["label"]) <= 80)
            continue
        options = part["options"]
        yield from ["options"] * (not 0 < len(options) <= 25 or len({each["value"] for each in options}) < len(options))
        yield from ["placeholder"] * (units(part["placeholder"]) > 150 or part["max_values"] > len(options))
        for option in options:
            yield from [f"option {key}" for key in ("label", "value") if not 0 < units(option[key]) <= 100]
            yield from ["description"] * (units(option.get("description") or "") > 100)


def faults_in_response(kind, data):
    if kind == 8:
        choices = data["choices"]
        yield from ["choices"] * (
            len(choices) > 25 or any(not 0 < units(each[key]) <= 100 for each in choices for key in ("name", "value"))
        )
    if kind == 9:
        boxes = [each for row in data["components"] for each in row["components"]]
        yield from ["modal"] * (
            len(data["title"]) > 45 or len(data["custom_id"]) > 100 or any(len(each["label"]) > 45 for each in boxes)
        )


def faults_in_commands(commands):
    for each in (part for command in commands for part in (command, *command.get("options", []))):
        yield from [each["name"]] * (
            not re.fullmatch(r"[-_a-z0-9]{1,32}", each["name"]) or not 0 < len(each["description"]) <= 100
        )


class StandIn:
    def __init__(self):
        self.channels = {CHANNEL: []}  # the messages in each
        self.forbidden = set()
        self.refusing = {}  # the status and the code with which each method is refused in any channel
        self.on_posting = None  # called once a message is in its channel, and before its sender hears so
        self.blocked_word = None  # which the server's AutoMod refuses
        self.too_many = 0  # so many of the next messages get a 429
        self.drop_replies = 0  # so many of the next messages are kept, and their sender gets a 503
        self.down = False
        self.commands, self.syncs, self.logins, self.intents = [], 0, 0, None
        self.interactions, self.broken, self.heard = {}, [], []
        self._ids, self._nonces = itertools.count(400_000_000_000_000_000), {}
        self._socket, self._sequence, self._missed = None, 0, []
        self._loop = asyncio.new_event_loop()

    def __enter__(self):
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._run(self._listen())
        return self

    def __exit__(self, *error):
        self.hang_up()
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    async def _listen(self):
        app = web.Application(middlewares=[self._gate])
        api = "/api/v10"
        app.add_routes([
            web.get("/gateway", self._gateway),
            web.get(f"{api}/users/@me", self._me),
            web.get(f"{api}/oauth2/applications/@me", self._application),
            web.put(f"{api}/applications/{BOT}/commands", self._sync),
            web.post(f"{api}/channels/{{channel}}/messages", self._write),
            web.patch(f"{api}/channels/{{channel}}/messages/{{message}}", self._write),
            web.post(f"{api}/interactions/{{id}}/{{token}}/callback", self._respond),
            web.post(f"{api}/webhooks/{BOT}/{{token}}", self._follow_up),
            web.patch(f"{api}/webhooks/{BOT}/{{token}}/messages/@original", self._follow_up),
        ])  # fmt: skip
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{self._runner.addresses[0][1]}"

    @web.middleware
    async def _gate(self, request, handler):
        if self.down:
            return web.Response(status=503, text="down")
        needs_token = not re.search("/(gateway|interactions/|webhooks/)", request.path)
        if needs_token and request.headers.get("Authorization") != f"Bot {TOKEN}":
            return refusal(401, 0, "401: Unauthorized")
        return await handler(request)

    def _invalid(self, faults, body):
        if faults := list(faults):
            self.broken.append((faults, body))
            return refusal(400, 50035, "Invalid Form Body")
        return None

    async def _me(self, request):
        return answer(user(BOT, "Fracas"))

    async def _application(self, request):
        owner = user("1", "owner")
        return answer(
            {
                "id": BOT,
                "name": "Fracas",
                "description": "",
                "icon": None,
                "bot_public": False,
                "bot_require_code_grant": False,
                "owner": owner,
                "verify_key": "",
            }
        )

    async def _sync(self, request):
        commands = await request.json()
        if (invalid := self._invalid(faults_in_commands(commands), commands)) is not None:
            return invalid
        self.commands, self.syncs = commands, self.syncs + 1
        return answer([each | {"id": str(number), "application_id": BOT} for number, each in enumerate(commands)])

    def _message(self, channel, body, id=None):
        return {
            "id": id or str(next(self._ids)),
            "channel_id": channel,
            "type": 0,
            "author": user(BOT, "Fracas"),
            "flags": 0,
            "components": [],
        } | body

    async def _write(self, request):
        channel, body = request.match_info["channel"], await request.json()
        if channel not in self.channels:
            return refusal(404, 10003, "Unknown Channel")
        if channel in self.forbidden:
            return refusal(403, 50013, "Missing Permissions")
        if request.method in self.refusing:
            return refusal(*self.refusing[request.method], "Refused")
        if self.too_many:
            self.too_many -= 1
            return answer(
                {"message": "You are being rate limited.", "retry_after": 0.02, "global": False}, 429, Via="1.1 google"
            )
        if (invalid := self._invalid(faults_in_message(body), body)) is not None:
            return invalid
        if self.blocked_word and self.blocked_word in body["content"]:
            return refusal(400, 200000, "Message was blocked by automatic moderation")
        self.heard.append((request.method, channel, await request.read()))
        if "message" in request.match_info:
            old = next((each for each in self.channels[channel] if each["id"] == request.match_info["message"]), None)
            if old is None:
                return refusal(404, 10008, "Unknown Message")
            old.update(body)
            return answer(old)
        if not (body.get("enforce_nonce") and body["nonce"] in self._nonces):
            self._nonces[body["nonce"]] = self._message(channel, body)
            self.channels[channel].append(self._nonces[body["nonce"]])
        if self.on_posting:
            self.on_posting(body)
        if self.drop_replies:
            self.drop_replies -= 1
            return web.Response(status=503, text="lost on the way back")
        return answer(self._nonces[body["nonce"]])

    async def _respond(self, request):
        it, body = self.interactions[request.match_info["token"]], await request.json()
        if it.expired:
            return refusal(404, 10062, "Unknown interaction")
        if it.response:
            return refusal(400, 40060, "Interaction has already been acknowledged.")
        if (invalid := self._invalid(faults_in_response(body["type"], body.get("data")), body)) is not None:
            return invalid
        flags = it.payload["message"]["flags"] if body["type"] == 6 else body.get("data", {}).get("flags", 0)
        it.private, it.response = bool(flags & EPHEMERAL), body
        self.heard.append(("response", it.user, await request.read()))
        return answer({"interaction": {"id": it.id, "type": it.payload["type"]}})

    async def _follow_up(self, request):
        it, body = self.interactions[request.match_info["token"]], await request.json()
        if not it.response:
            return refusal(404, 10015, "Unknown Webhook")
        if (invalid := self._invalid(faults_in_message(body), body)) is not None:
            return invalid
        private = it.private if request.method == "PATCH" else body.get("flags", 0) & EPHEMERAL
        message = self._message(it.channel, body) | {"flags": EPHEMERAL if private else 0}
        self.heard.append(("reply", it.user, await request.read()))
        it.messages.append(message)
        if not private:
            self.channels[it.channel].append(message)
        return answer(message)

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            said = json.loads(frame.data)
            if said["op"] == 1:
                await socket.send_json({"op": 11})
            elif said["op"] in (2, 6) and said["d"]["token"] != TOKEN:
                await socket.close(code=4004)
            elif said["op"] == 2:
                self._socket, self._missed, self.intents, self.logins = (
                    socket,
                    [],
                    said["d"]["intents"],
                    self.logins + 1,
                )
                ready = {
                    "user": user(BOT, "Fracas"),
                    "guilds": [],
                    "session_id": "1",
                    "application": {"id": BOT, "flags": 0},
                }
                await self._dispatch("READY", ready | {"resume_gateway_url": f"ws://{self.address}/gateway"})
            elif said["op"] == 6:
                self._socket, missed, self._missed = socket, self._missed, []
                for event in (*missed, ("RESUMED", {})):
                    await self._dispatch(*event)
        if self._socket is socket:
            self._socket = None
        return socket

    async def _dispatch(self, event, data):
        if self._socket is None:
            self._missed.append((event, data))
            return
        self._sequence += 1
        await self._socket.send_json({"op": 0, "t": event, "s": self._sequence, "d": data})

    @property
    def connected(self):
        return self._socket is not None

    def hang_up(self):
        socket, self._socket = self._socket, None
        if socket is not None:
            self._run(socket.close(code=4000))

    def interact(self, who, channel, kind, data, message=None):
        """What comes while the bot is away reaches it if it resumes, and by then can't be answered."""
        id = f"{who['id'][:-6]}{who['id'][-2:]}{sum(each.user == who['id'] for each in self.interactions.values()):04}"
        payload = {
            "id": id, "token": f"token{id}", "type": kind, "version": 1, "application_id": BOT, "guild_id": GUILD,
            "data": data, "attachment_size_limit": 1, "member": {"user": who, "roles": [], "flags": 0},
            "channel": {"id": channel, "type": 0, "name": "table", "position": 0},
        } | ({"message": message} if message else {})  # fmt: skip
        it = self.interactions[payload["token"]] = Interaction(id, who["id"], channel, payload, not self.connected)
        self._run(self._dispatch("INTERACTION_CREATE", payload))
        return it


def until(condition, what=""):
    give_up = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < give_up, f"it never came to pass: {what}"
        time.sleep(0.01)
    return found
