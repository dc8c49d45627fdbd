"""Coreheim's Markdown roster sheet."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from wavering.core.faults import BadInput, Fault, nearest, quoted
from wavering.core.form import Form
from wavering.core.game import Game
from wavering.core.lists import Lists, Stat
from wavering.core.roster import MOST_FIGHTERS, Role, Roster
from wavering.core.words import slug
from wavering.rosters.enrol import Row, check_size, enrol, finished

MOST_LINES = 2_000
LONGEST_LINE = 2_000
_COUNT = Stat("a count", 0, MOST_FIGHTERS)
_STRENGTH = Stat("S", 1, 20)
_TEXT_COLUMNS = ("name", "type", "count", "equipment", "skills")
_MARKDOWN = MarkdownIt("zero").enable(
    ["table", "heading", "fence", "link", "emphasis", "escape", "entity", "backticks"]
)


def read(text: str, game: Game) -> Roster:
    lines, lists, sheet = text.split("\n"), game.lists, Form({})
    if len(lines) > MOST_LINES or max(map(len, lines)) > LONGEST_LINE:
        problem = f"A sheet may have {MOST_LINES:,} lines of {LONGEST_LINE:,} characters, and this has more."
        raise BadInput(Fault("", problem, "Keep only the roster in the file."))
    stats = {**lists.stats, "s": _STRENGTH}
    notes: list[str] = []
    tables = list(_tables(text))
    rows = [row for table in tables for row in _rows(table, stats, sheet, notes)]
    sheet.finish()
    if not tables:
        raise BadInput(Fault("", "It has no Markdown table.", "Keep the sheet's header rows, with the | --- | line."))
    check_size(sum(row.count for row in rows))
    faction = _faction(_field(text, "Warband Type"), rows, lists, notes)
    notes += game.update_numbers(
        [(row.place, lists.find(row.kind, lists.profiles), row.stats) for row in rows], faction
    )
    entries = [entry for row in rows for entry in enrol(row, lists, faction, notes)]
    return finished(game, _field(text, "Warband Name"), faction, entries, notes)


def _field(text: str, label: str) -> str:
    match = re.search(rf"^[#*\s]{{0,12}}{label}[* ]*:[* \t]*(.*)", text, re.IGNORECASE | re.MULTILINE)
    return match[1].strip("*# \t")[:100] if match else ""


def _tables(text: str) -> Iterator[list[tuple[int, list[str]]]]:
    """Each table as its rows' line numbers and cells."""
    table: list[tuple[int, list[str]]] | None = None
    for token in _MARKDOWN.parse(text):
        if token.type == "table_open":
            table = []
        elif table is None:
            continue
        elif token.type == "tr_open" and token.map:
            table.append((token.map[0] + 1, []))
        elif token.type == "inline":
            cell = "".join(child.content for child in token.children or ())
            table[-1][1].append(" ".join(re.sub(r"<br ?/?>", ", ", cell).split()))
        elif token.type == "table_close":
            yield table
            table = None


def _rows(table: list[tuple[int, list[str]]], stats: dict[str, Stat], sheet: Form, notes: list[str]) -> Iterator[Row]:
    (top, header), *body = table
    names = {**{column: column for column in (*_TEXT_COLUMNS, *stats, "xp")}, "leadership": "ld", "rules": "skills"}
    # The sheet itself spells one heading "Eqiupment".
    columns = [names.get(nearest(slug(cell), names, 0.8) or "") for cell in header]
    if "type" not in columns and "name" not in columns:
        notes.append(f"The table at line {top} has no Name or Type column, and is not read.")
        return
    notes += [
        f"The column {quoted(cell)} is not read." for cell, key in zip(header, columns, strict=True) if cell and not key
    ]
    for line, cells in body:
        filled = {key: cell for key, cell in zip(columns, cells, strict=True) if key and slug(cell)}
        form = Form(filled, f"line {line}", sheet.faults)
        if not filled or cells == header:
            continue
        if "name" not in form and "type" not in form:
            form.fault("", "This row has no name and no type.", "Add one, or empty the row.")
        count = form.number("count", _COUNT) if "count" in form else 1
        if count == 0:
            notes.append(f"Line {line} has a count of 0, and adds nobody.")
        yield Row(
            form.place,
            form.text("name"),
            form.text("type"),
            count or 0,
            None if "count" in columns else Role.HERO,
            {key: number for key, stat in stats.items() if (number := form.number(key, stat)) is not None},
            form.text("equipment", LONGEST_LINE),
            form.text("skills", LONGEST_LINE),
        )


def _faction(stated: str, rows: list[Row], lists: Lists, notes: list[str]) -> str | None:
    words = f"-{slug(stated)}"
    named = [key for key in lists.factions if f"-{key.removesuffix('s').removesuffix('ie')}" in words]
    types = {lists.find(row.kind, lists.profiles) for row in rows}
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
