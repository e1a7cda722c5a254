"""Reading sheets and rolls in the terms of the rules."""

ROLLS = ("check.rolled", "save.rolled", "panic.rolled")


def flat(sheet):
    """A sheet's numbers on one level, with each Condition's time left and the kinds of roll that it owes."""
    plain = "status stress min_stress health max_health wounds max_wounds bleeding"
    return {
        **sheet["stats"],
        **sheet["saves"],
        **sheet["armor"],
        **{name: sheet[name] for name in plain.split()},
        "conditions": {
            c["id"]: f"{c['rounds_left']} rounds" if "rounds_left" in c else c.get("seconds_left")
            for c in sheet["conditions"]
        },
        "owed": [owed["kind"] for owed in sheet["owed"]],
    }


def look(table, who, *fields):
    """One field of a sheet, or a tuple of several."""
    sheet = flat(table.sheet(who))
    return sheet[fields[0]] if len(fields) == 1 else tuple(sheet[field] for field in fields)


def everyone(table):
    return {sheet["name"]: flat(sheet) for sheet in table.json("crew --all")}


def changes(table, *lines):
    """Record lines, and return every field that is different afterwards, by character."""
    before = everyone(table)
    table.do(*lines)
    changed = {
        name: {field: value for field, value in sheet.items() if value != before[name][field]}
        for name, sheet in everyone(table).items()
    }
    return {name: fields for name, fields in changed.items() if fields}


def rolled(table, line):
    """The first Check, Save or Panic Check of a line, which is only tried and not recorded."""
    return next(event for event in table.json(f"{line} --dry-run")["events"] if event["type"] in ROLLS)


def sway(table, line):
    """The mark that a roll takes. Of 9 and 17, a d100 and a d20 prefer opposite ones."""
    if table.run(f"{line} -d 9 --dry-run").status == 0:
        return ""
    roll = rolled(table, f"{line} -d 9,17")
    return "[+]" if (roll["kept"] == 9) == (roll["type"] != "panic.rolled") else "[-]"


def explained(table):
    return not [entry for entry, verdict in table.findings() if verdict == "unexplained"]
