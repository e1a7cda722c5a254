"""The Discord bot. Only `client` and `outbox` import discord.py, which is an extra."""
