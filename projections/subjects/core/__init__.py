"""The core rules' events, split as `ledger.game.core.model` is."""
