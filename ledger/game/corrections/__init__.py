"""`undo`, `void` and `amend`."""
