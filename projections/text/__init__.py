"""Language rules that every projection shares."""
