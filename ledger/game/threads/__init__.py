"""Jobs, promises, favours and mysteries, open until they are closed."""
