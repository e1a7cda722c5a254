"""Reading a line that is no full command: by the short form, by patterns, and failing those by candidates."""
