"""Discord: the webhook, the bot, and how far each has posted the log."""
