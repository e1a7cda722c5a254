"""Characters from the files that Wardens already have.

A reader turns a file into drafts, a plan turns the drafts into ordinary commands, and those are recorded.
"""
