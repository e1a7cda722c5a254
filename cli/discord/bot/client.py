"""Interactions from discord.py: each is acknowledged at once, and answered in private from a thread."""

import asyncio
import sys
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import aiohttp
import discord
from discord import app_commands, ui
from discord.app_commands import locale_str

from cli.discord.bot import routes
from cli.discord.bot.answers import Answer
from cli.discord.bot.jobs import Jobs
from cli.discord.bot.outbox import NETWORK_ERRORS, Outbox, components
from cli.discord.bot.table import Ask, Table
from ledger.messages import Message
from ledger.words import LANGUAGES, say

# Discord's codes for an interaction that was already acknowledged, and for one that has expired.
_REPEATED_OR_LATE = (40060, 10062)
# discord.py waits out shorter rate limits by itself, and does not accept a lower value.
_LONGEST_WAIT = 30.0
_LONGEST_ANSWER = 2_000


class _Translator(app_commands.Translator):
    async def translate(self, string: locale_str, locale: discord.Locale, context: object) -> str | None:
        is_spanish = locale.value.startswith("es") and "key" in string.extras
        return say("es", string.extras["key"]) if is_spanish else None


def _translated(key: str) -> locale_str:
    return locale_str(say("en", key), key=key)


class _Tree(app_commands.CommandTree["Client"]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        self.client.report(error.__cause__ or error)


class Client(discord.Client):
    def __init__(self, table: Table, connector: aiohttp.BaseConnector, connected: Callable[[], None]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=_LONGEST_WAIT,
            connector=connector,
        )
        self._table, self._connected = table, connected
        self.jobs = Jobs(table, Outbox(self))
        # A lock for each user, so their interactions are answered in order without delaying other users.
        self._turns: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._tree = _Tree(self)
        for name, route in routes.COMMANDS.items():
            self._tree.add_command(self._command(name, route))

    def _command(self, name: str, route: routes.Route) -> app_commands.Command[Any, ..., None]:
        async def bare(interaction: discord.Interaction) -> None:
            await self._answer(interaction, name)

        async def required(interaction: discord.Interaction, text: str) -> None:
            await self._answer(interaction, name, text=text)

        async def optional(interaction: discord.Interaction, text: str = "") -> None:
            await self._answer(interaction, name, text=text)

        async def suggest(interaction: discord.Interaction, text: str) -> list[app_commands.Choice[str]]:
            options = await asyncio.to_thread(
                routes.suggest, self._table, self._ask(interaction, name, "", text)
            )
            return [app_commands.Choice(name=option.label, value=option.value) for option in options]

        callback: Any = required if route.required else optional if route.option else bare
        if route.option:
            app_commands.rename(text=_translated(f"bot.option.{route.option}"))(callback)
            app_commands.describe(text=_translated(f"bot.describe.{name}.{route.option}"))(callback)
        if route.suggest:
            app_commands.autocomplete(text=suggest)(callback)
        return app_commands.Command(
            name=_translated(f"bot.command.{name}"),
            description=_translated(f"bot.describe.{name}"),
            callback=callback,
        )

    # ---- events

    async def setup_hook(self) -> None:
        await self._tree.set_translator(_Translator())

    async def on_connect(self) -> None:
        self._connected()

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Register the commands on each server, because global commands can take a while to appear."""
        self._tree.copy_global_to(guild=guild)
        try:
            await self._tree.sync(guild=guild)
        except discord.Forbidden:
            self._table.tell(Message("bot.no_commands"))

    on_guild_join = on_guild_available

    async def on_error(self, event_method: str, /, *args: object, **kwargs: object) -> None:
        self.report(sys.exception())

    def report(self, error: BaseException | None) -> None:
        """Report only the error's type, because its text could contain a token or a secret."""
        unsent = isinstance(error, (discord.HTTPException, *NETWORK_ERRORS))
        self._table.tell(Message("bot.unanswered" if unsent else "bot.unexpected", why=type(error).__name__))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Buttons, menus and forms. Slash commands come through the tree."""
        data: Any = interaction.data
        if "custom_id" not in data:
            return
        name, _, about = data["custom_id"].partition(":")
        if name == "form":
            await interaction.response.send_modal(self._form(interaction, about))
            return
        fields = [row.get("component") or row["components"][0] for row in data.get("components", ())]
        text = "".join(data.get("values") or (field["value"] for field in fields))
        await self._answer(interaction, name, about, text)

    # ---- answering

    def _ask(self, interaction: discord.Interaction, name: str, about: str = "", text: str = "") -> Ask:
        lang = str(interaction.locale.value)[:2]
        lang = lang if lang in LANGUAGES else self._table.lang
        return Ask(interaction.id, interaction.user.id, interaction.channel_id or 0, lang, name, about, text)

    def _form(self, interaction: discord.Interaction, id: str) -> ui.Modal:
        """Build a form without reading the campaign, because Discord does not let a form be deferred."""
        kind, lang = "dice" if id.startswith("dice:") else "answer", self._ask(interaction, id).lang
        form = ui.Modal(title=say(lang, f"bot.form.{kind}"), custom_id=id)
        field: ui.TextInput[ui.Modal] = ui.TextInput(custom_id="text", max_length=_LONGEST_ANSWER)
        form.add_item(ui.Label(text=say(lang, f"bot.form.{kind}.label"), component=field))
        form.stop()
        return form

    async def _answer(
        self, interaction: discord.Interaction, name: str, about: str = "", text: str = ""
    ) -> None:
        ask = self._ask(interaction, name, about, text)
        route, message = routes.ROUTES.get(name), interaction.message
        in_place = bool(route and route.in_place and message and message.flags.ephemeral)
        try:
            await interaction.response.defer(ephemeral=True, thinking=not in_place)
        except discord.HTTPException as error:
            # Record nothing: a repeat is already being handled, and an expired interaction was shown to the
            # user as failed, so they will send it again.
            if error.code in _REPEATED_OR_LATE:
                return
            raise
        async with self._turns[ask.user]:
            answer = await asyncio.to_thread(routes.answer, self._table, ask)
        try:
            await _send(interaction, answer)
        finally:
            self.jobs.wake()


async def _send(interaction: discord.Interaction, answer: Answer) -> None:
    for number, page in enumerate(answer.pages, 1):
        view = components(answer.buttons, answer.menus) if number == len(answer.pages) else components(())
        if number == 1:
            await interaction.edit_original_response(content=page, view=view)
        else:
            await interaction.followup.send(page, view=view, ephemeral=True, suppress_embeds=True)
