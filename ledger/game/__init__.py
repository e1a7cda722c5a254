"""The game, one folder for each subject.

In a subject, `model` declares state and events and `rules` holds pure functions and table data. Every
other module declares commands and decides them.
"""
