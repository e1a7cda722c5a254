"""Discord's API and gateway for one bot, on loopback. It records the limits that the bot breaks."""

import asyncio
import itertools
import json
import re
import threading
import time

from aiohttp import web

from tests.support import discord_limits

TOKEN = "n0t-a-real.t0ken.of_the_bot"
BOT, GUILD, CHANNEL, OTHER_CHANNEL = 900, 800, 700, 701
_EPHEMERAL = 64
_GUILDS_INTENT = 1
_ANSWER_SECONDS = 3
# The mock's own bucket for each channel: Discord tells its size only through the headers.
_BUCKET, _BUCKET_SECONDS = 5, 0.05


def _user(id):
    return {"id": str(id), "username": f"user{id}", "discriminator": "0", "avatar": None}


class Refusal(Exception):
    def __init__(self, status, code=0, **body):
        self.status, self.body = status, {"code": code, "message": "Refused", **body}


class Exchange:
    """One interaction, and what the bot has answered."""

    def __init__(self, payload):
        self.payload, self.sent_at, self.answered_at = payload, time.perf_counter(), None
        self.callback, self.messages = None, []

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.messages)


class MockGateway:
    def __init__(self):
        self.channels = {CHANNEL: [], OTHER_CHANNEL: []}
        # By user, the id of the channel of their direct messages.
        self.direct = {}
        self.exchanges, self.commands, self.offences, self.requests = {}, [], [], []
        # Pairs of a pattern for "METHOD path" and a function, which may raise a `Refusal`.
        self.faults = []
        self.logins = self.resumes = 0
        self.changed = threading.Condition()
        self._ids = itertools.count(10**17)
        self._events, self._socket, self._buckets = [], None, {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._call(self._listen())

    def _call(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(30)

    async def _listen(self):
        app = web.Application()
        app.router.add_get("/", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._api)
        self._runner = web.AppRunner(app, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]

    def close(self):
        self._call(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def wait(self, condition, seconds=20):
        deadline = time.monotonic() + seconds
        with self.changed:
            while not (result := condition()):
                assert time.monotonic() < deadline and not self.offences, (self.offences, self.requests[-5:])
                self.changed.wait(0.02)
        return result

    # ---- the gateway

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            op, data = frame.json()["op"], frame.json()["d"]
            if op == 1:
                await socket.send_json({"op": 11})
            elif data["token"] != TOKEN:
                await socket.close(code=4004)
            elif op == 2:
                await self._identify(socket, data)
            elif op == 6:
                self._socket = socket
                for event in self._events[data["seq"] :]:
                    await socket.send_json(event)
                await self._dispatch("RESUMED", {})
                self.resumes += 1
        return socket

    async def _identify(self, socket, data):
        self.offences += ["an intent beyond guilds"] * (data["intents"] != _GUILDS_INTENT)
        self._socket, self._events = socket, []
        self.logins += 1
        ready = {
            "user": _user(BOT),
            "guilds": [{"id": str(GUILD), "unavailable": True}],
            "session_id": "session",
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/",
            "application": {"id": str(BOT), "flags": 0},
        }
        await self._dispatch("READY", ready)
        await self._dispatch("GUILD_CREATE", {"id": str(GUILD), "name": "Server", "unavailable": False})

    async def _dispatch(self, kind, data):
        self._events.append(event := {"op": 0, "t": kind, "s": len(self._events) + 1, "d": data})
        if self._socket is not None and not self._socket.closed:
            await self._socket.send_json(event)

    def deliver(self, exchange):
        self._call(self._dispatch("INTERACTION_CREATE", exchange.payload))

    def drop(self, code=4000, missed=()):
        """Close the connection. The `missed` interactions happen while it is down."""

        async def dropped():
            socket, self._socket = self._socket, None
            for exchange in missed:
                await self._dispatch("INTERACTION_CREATE", exchange.payload)
            await socket.close(code=code)

        self._call(dropped())

    def interaction(self, kind, user, channel, locale, data, message=None):
        """Everyone is an administrator, because that must give nobody the Warden's rights."""
        id = str(next(self._ids))
        payload = {
            "id": id,
            "application_id": str(BOT),
            "type": kind,
            "token": f"interaction-{id}",
            "version": 1,
            "guild_id": str(GUILD),
            "channel": {"id": str(channel), "type": 0, "name": "table", "position": 0},
            "member": {"user": _user(user), "roles": [], "flags": 0, "permissions": "8"},
            "locale": locale,
            "attachment_size_limit": 10 << 20,
            "data": data,
            **({"message": message} if message else {}),
        }
        self.exchanges[id] = Exchange(payload)
        return self.exchanges[id]

    # ---- the API

    async def _api(self, request):
        line = f"{request.method} /{request.match_info['path']}"
        body = await request.json() if request.can_read_body else {}
        headers = {"Content-Type": "application/json", "Via": "1.1 mock"}
        with self.changed:
            self.requests.append(line)
            try:
                is_ours = request.headers.get("Authorization") == f"Bot {TOKEN}"
                if not (is_ours or re.search("/interactions/|/webhooks/", line)):
                    raise Refusal(401)
                self._check(["the token is in a message"] * (TOKEN in json.dumps(body)))
                for pattern, fault in self.faults:
                    if re.search(pattern, line):
                        fault(body)
                status, reply = 200, self._route(line, body, headers)
            except Refusal as refusal:
                status, reply = refusal.status, refusal.body
            self.changed.notify_all()
        return web.Response(status=status, body=json.dumps(reply).encode(), headers=headers)

    def _route(self, line, body, headers):
        if found := re.match(r"\w+ /channels/(\d+)", line):
            if int(found[1]) not in self.channels:
                raise Refusal(404, 10003)
            self._spend(re.sub(r"/\d+$", "", line), headers)
        routes = {
            "GET /users/@me": lambda body: _user(BOT),
            "GET /oauth2/applications/@me": self._application,
            rf"PUT /applications/{BOT}/guilds/{GUILD}/commands": self._set_commands,
            "POST /users/@me/channels": self._open_direct,
            r"POST /channels/(\d+)/messages": self._post,
            r"PATCH /channels/(\d+)/messages/(\d+)": self._edit,
            r"PUT /channels/(\d+)/messages/pins/(\d+)": self._pin,
            r"POST /interactions/(\d+)/[\w-]+/callback": self._callback,
            rf"PATCH /webhooks/{BOT}/interaction-(\d+)/messages/@original": self._answer,
            rf"POST /webhooks/{BOT}/interaction-(\d+)": self._follow_up,
        }
        for pattern, handler in routes.items():
            if found := re.fullmatch(pattern, line):
                return handler(body, *found.groups())
        return self._check([f"no such route: {line}"])

    def _check(self, broken):
        if broken := [*broken]:
            self.offences += broken
            raise Refusal(400, 50035)

    def _spend(self, bucket, headers):
        now = time.monotonic()
        left, resets_at = self._buckets.get(bucket, (0, 0))
        if now >= resets_at:
            left, resets_at = _BUCKET, now + _BUCKET_SECONDS
        if not left:
            raise Refusal(429, retry_after=resets_at - now)
        self._buckets[bucket] = left - 1, resets_at
        figures = {"Limit": _BUCKET, "Remaining": left - 1, "Reset-After": resets_at - now}
        headers.update({f"X-RateLimit-{name}": str(figure) for name, figure in figures.items()})

    def _application(self, body):
        texts = dict.fromkeys(("name", "description", "verify_key"), "")
        flags = {"bot_public": False, "bot_require_code_grant": False}
        return {"id": str(BOT), "icon": None, "owner": _user(1), **texts, **flags}

    def _set_commands(self, body):
        self._check(discord_limits.of_commands(body))
        self.commands = [{**one, "id": str(next(self._ids)), "application_id": str(BOT)} for one in body]
        return self.commands

    def _open_direct(self, body):
        user = int(body["recipient_id"])
        self.channels.setdefault(self.direct.setdefault(user, next(self._ids)), [])
        return {"id": str(self.direct[user]), "type": 1, "recipients": [_user(user)]}

    def _message(self, channel, body, flags=0):
        self._check(discord_limits.of_message(body))
        return {
            "id": str(next(self._ids)),
            "channel_id": str(channel),
            "author": _user(BOT),
            "type": 0,
            "pinned": False,
            "components": [],
            **body,
            "flags": body.get("flags", 0) | flags,
        }

    def _post(self, body, channel):
        messages = self.channels[int(channel)]
        same = [one for one in messages if body.get("enforce_nonce") and one.get("nonce") == body["nonce"]]
        if not same:
            messages.append(self._message(channel, body))
        return (same or messages)[-1]

    def _find(self, channel, id):
        for message in self.channels[int(channel)]:
            if message["id"] == id:
                return message
        raise Refusal(404, 10008)

    def _edit(self, body, channel, id):
        self._check(discord_limits.of_message(body))
        self._find(channel, id).update(body)
        return self._find(channel, id)

    def _pin(self, body, channel, id):
        self._find(channel, id)["pinned"] = True

    def _callback(self, body, id):
        exchange, kind = self.exchanges[id], body["type"]
        if exchange.callback:
            raise Refusal(400, 40060)
        if time.perf_counter() - exchange.sent_at > _ANSWER_SECONDS:
            raise Refusal(404, 10062)
        allowed = {2: (5, 9), 3: (5, 6, 9), 4: (8,), 5: (5, 6)}[exchange.payload["type"]]
        self._check([f"callback {kind} for interaction {exchange.payload['type']}"] * (kind not in allowed))
        if kind in (8, 9):
            self._check(
                (discord_limits.of_suggestions if kind == 8 else discord_limits.of_form)(body["data"])
            )
            exchange.answered_at = time.perf_counter()
        exchange.callback = body
        return {"interaction": {"id": id, "type": exchange.payload["type"]}}

    def _answer(self, body, id):
        """The deferral fixed who sees this, or it replaces the message that was clicked."""
        exchange = self.exchanges[id]
        shown = (
            exchange.payload["message"]
            if exchange.callback["type"] == 6
            else exchange.callback.get("data", {})
        )
        exchange.answered_at = time.perf_counter()
        return self._follow_up({**body, "flags": shown.get("flags", 0)}, id)

    def _follow_up(self, body, id):
        exchange = self.exchanges[id]
        self._check(["an answer that the whole channel sees"] * (not body.get("flags", 0) & _EPHEMERAL))
        exchange.messages.append(self._message(exchange.payload["channel"]["id"], body))
        return exchange.messages[-1]
