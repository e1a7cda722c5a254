"""The core rules as pure functions and table data."""
