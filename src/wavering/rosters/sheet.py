"""Coreheim's Markdown roster sheet."""

import re
from collections.abc import Iterator

from wavering.core.faults import BadInput, Fault, nearest, quoted
from wavering.core.form import Form
from wavering.core.game import Game
from wavering.core.lists import Lists, Stat
from wavering.core.roster import MOST_FIGHTERS, Role, Roster
from wavering.core.words import slug
from wavering.rosters.enrol import Row, check_size, enrol, finished
from wavering.rosters.tables import LONGEST_ROW, Table, read_tables

_COUNT = Stat("a count", 0, MOST_FIGHTERS)
_STRENGTH = Stat("S", 1, 20)
_LISTS = ("equipment", "skills")  # these may be spread over several columns
_HEADINGS = {
    **dict.fromkeys(("count", "qty", "quantity"), "count"),
    **dict.fromkeys(("equipment", "gear", "weapons", "armour"), "equipment"),
    **dict.fromkeys(("skills", "rules", "special-rules", "abilities", "traits"), "skills"),
    "leadership": "ld",
}
_STRUCK = re.compile("~~[^~]+~~")
_NOTHING = re.compile("[-\u2013\u2014 ]*|n/a", re.IGNORECASE)
_UNITS = 'xX\u00d7"\u201d\u2033'  # as in a count of 3x, or M 7"


def read(text: str, game: Game) -> Roster:
    lists, sheet = game.lists, Form({})
    stats = {**lists.stats, "s": _STRENGTH}
    notes: list[str] = []
    tables = read_tables(text, sheet, notes)
    rows = [row for table in tables for row in _rows(table, stats, sheet, notes)]
    sheet.finish()
    if not tables:
        fix = "Keep the sheet's header rows, with the | --- | line, and put no ``` around them."
        raise BadInput(Fault("", "It has no Markdown table.", fix))
    check_size(sum(row.count for row in rows))
    faction = _faction(_field(text, "Warband Type"), rows, lists, notes)
    notes += game.update_numbers(
        [(row.place, lists.find(row.kind or row.name, lists.profiles), row.stats) for row in rows], faction
    )
    entries = [entry for row in rows for entry in enrol(row, lists, faction, notes)]
    return finished(game, _field(text, "Warband Name"), faction, entries, notes)


def _field(text: str, label: str) -> str:
    match = re.search(rf"^[-#*_>\s]{{0,12}}{label}[*_ ]*+:[*_ \t]*+(.*)", text, re.IGNORECASE | re.MULTILINE)
    return match[1].strip("*_# \t")[:100] if match else ""


def _columns(header: list[str], stats: dict[str, Stat]) -> list[str | None]:
    names = {**{column: column for column in ("name", "type", *stats, "xp")}, **_HEADINGS}
    # The sheet itself spells one heading "Eqiupment".
    return [names.get(nearest(slug(cell), names, 0.8) or "") for cell in header]


def _rows(table: Table, stats: dict[str, Stat], sheet: Form, notes: list[str]) -> Iterator[Row]:
    (top, header), *body = table.rows
    columns = _columns(header, stats)
    # A table of spells has a Name too, but nothing else that a warrior has.
    if "type" not in columns and not ("name" in columns and {*columns} & {*stats, "equipment"}):
        notes.append(f"The table at line {top} has no Type column, and is not read.")
        return
    for twice in dict.fromkeys(key for key in columns if key and key not in _LISTS and columns.count(key) > 1):
        sheet.fault(f"line {top}", f"Two columns give {twice}.", "Keep one.")
    for number, (heading, key) in enumerate(zip(header, columns, strict=True), 1):
        if not key and any(cells[number - 1] for _, cells in body):
            notes.append(f"The column {quoted(heading or number)} is not read.")
    role = None if "count" in columns or "hench" in table.heading.lower() else Role.HERO
    for line, cells in body:
        if "type" not in map(slug, cells):
            yield from _row(line, list(zip(columns, cells, strict=True)), role, stats, sheet, notes)
        elif _columns(cells, stats) != columns:
            sheet.fault(f"line {line}", "A new table starts inside the last one.", "Leave a blank line above it.")
            return


def _row(
    line: int,
    cells: list[tuple[str | None, str]],
    role: Role | None,
    stats: dict[str, Stat],
    sheet: Form,
    notes: list[str],
) -> Iterator[Row]:
    filled: dict[str, str] = {}
    for key, written in cells:
        cell = _STRUCK.sub("", written).strip()
        if key in ("name", "type") and written and not cell:
            notes.append(f"Line {line} is struck out, and adds nobody.")
            return
        if cell != written:
            notes.append(f"What is struck out on line {line} is not read.")
        if key and not _NOTHING.fullmatch(cell):
            cell = cell.strip(_UNITS) or cell if key in ("count", "m") else cell
            filled[key] = f"{filled[key]}, {cell}" if key in filled and key in _LISTS else cell
    if not filled:
        return
    form = Form(filled, f"line {line}", sheet.faults)
    if "name" not in form and "type" not in form:
        form.fault("", "This row has no name and no type.", "Add one, or empty the row.")
    count = form.number("count", _COUNT) if "count" in form else 1
    if count == 0:
        notes.append(f"Line {line} has a count of 0, and adds nobody.")
        return
    yield Row(
        form.place,
        form.text("name"),
        form.text("type"),
        count or 0,
        role,
        {key: number for key, stat in stats.items() if (number := form.number(key, stat)) is not None},
        form.text("equipment", LONGEST_ROW),
        form.text("skills", LONGEST_ROW),
    )


def _faction(stated: str, rows: list[Row], lists: Lists, notes: list[str]) -> str | None:
    words = f"-{slug(stated)}"
    named = [key for key in lists.factions if f"-{key.removesuffix('s').removesuffix('ie')}" in words]
    types = {lists.find(row.kind or row.name, lists.profiles) for row in rows}
    fielding = [key for key, faction in lists.factions.items() if types & {*faction.profiles}]
    # A province is listed after its parent, and is the more exact.
    faction = named[-1] if named else fielding[0] if fielding else None
    if faction is None:
        notes.append("The warband's type is not one in the lists, so the usual rout threshold applies.")
        return None
    chosen = lists.factions[faction]
    if not named:
        notes.append(f"The warband's type is taken to be {chosen.name}, from its warriors.")
    kinds = [f.name for f in lists.factions.values() if f.profiles == chosen.profiles]
    if kinds[0] == chosen.name and kinds[1:]:
        notes.append(f"No province is given. To apply one's rules, write the type as one of: {', '.join(kinds[1:])}.")
    return faction
