"""The largest input accepted. Beyond these a command is refused before any work is done."""

DICE = 1_000
AMOUNT = 1_000_000
TEXT = 100_000
NAME = 200
# A line of a script or the prompt.
LINE = 500_000
LINE_WORDS = 5_000
FILE_BYTES = 50_000_000
# The characters of one entry in an export.
EXPORT_LINE = 100_000_000
# Reading a script stops after this many bad lines.
BAD_LINES = 20
WOUNDS = 100
ROUNDS = 1_000
# Of each kind on one sheet: owed rolls, Conditions, skills, weapons.
ITEMS = 1_000
# Rolls that one entry sets off by itself. Later ones are owed, so that every chain ends.
CHAIN = 100
# Creatures that one entry adds.
ALIKE = 100
# A sum of money, a balance or a debt: 1,000bcr.
CREDITS = 1_000_000_000_000
# The most hourly Saves against one hazard that one wait rolls, or that a sheet can owe.
HOURLY_SAVES = 24
COUNTERS = 100
# Players whose dice are kept for a character that has not joined yet.
NEWCOMERS = 50
OPEN_THREADS = 500
THREAD_TEXT = 500
