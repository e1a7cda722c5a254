"""Characters from the files that Wardens already have.

`formats` picks a reader, which turns the file into one draft for each character. `plans` turns the drafts
into ordinary commands, and `recording` records them.
"""
