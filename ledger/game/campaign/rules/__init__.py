"""House rules, and the TOML file that they can be loaded from."""
