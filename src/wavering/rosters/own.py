"""Our own roster file. Unlike the others it is exact: nothing is filled in, converted or guessed."""

import re
from collections import Counter
from typing import Any

from wavering.catalogue import game_named
from wavering.kit.game import Game
from wavering.model.faults import BadInput, Fault, quoted
from wavering.model.game_data import GameData
from wavering.model.roster import Entry, Role, Roster, as_id
from wavering.reading import files
from wavering.reading.form import Form
from wavering.rosters import own_injuries
from wavering.rosters.draft import LONGEST_ROW, MOST_LINES

VERSION = 2  # which added ids, the dead, injuries, old names, and types that the lists lack
HEADER = "# A warband, saved by wavering. To see it: wavering roster FILE\n"
_MARK = "wavering_roster"
MADE = "made"  # when and where, for the shelf alone to read
MARKED = re.compile(rf"^[ \t]*+{_MARK}[ \t]*+=", re.MULTILINE)
ENDS_WITH = "ends_with"  # says at the top that it has that table, so that a file which is cut short can be told
LAST_LINE = re.compile(r'^check = "\w++"', re.MULTILINE)
_PROMISE = re.compile(rf"^{ENDS_WITH} =", re.MULTILINE)
_DETAILS = ("faction", "id", "source_id", "sketch", "absent", "notes")
_KEYS = (_MARK, ENDS_WITH, "game", "name", *_DETAILS, "formerly", "fighters", "dead", MADE)
_LISTS = ("traits", "hates", "gear", "skills")


def as_data(roster: Roster) -> dict[str, Any]:
    """In the oldest version that can hold it."""
    newer = roster.id or any(entry.unlisted or entry.injuries for entry in roster.fighters)
    named = {_MARK: VERSION if newer else 1, "game": roster.game, "name": roster.name, **roster.settings}
    listed = {key: [_row(entry) for entry in getattr(roster, key)] for key in ("fighters", "dead")}
    renamings = [{"was": was, "now": now} for was, now in roster.formerly.items()]
    return named | _given(roster, *_DETAILS) | ({"formerly": renamings} if renamings else {}) | listed


def _row(entry: Entry) -> dict[str, Any]:
    first = {"name": entry.name, "role": entry.role.value, **_given(entry, "profile", "unlisted")}
    injuries = {"injuries": list(map(own_injuries.row, entry.injuries))} if entry.injuries else {}
    return first | {**entry.stats, **_given(entry, *_LISTS, "id", "source_id")} | injuries


def _given(owner: Roster | Entry, *keys: str) -> dict[str, Any]:
    return {key: value for key in keys if (value := getattr(owner, key))}


def _game(form: Form) -> Game:
    if str(version := form.data.get(_MARK)) not in map(str, range(1, VERSION + 1)):
        problem = f"It is in version {quoted(version)} of the format, and this wavering reads up to version {VERSION}."
        raise BadInput(Fault(_MARK, problem, "Update wavering."))
    form.need("game", '"NAME"')
    name = form.text("game")
    form.finish()
    return game_named(name)


def read(text: str) -> Roster:
    if _PROMISE.search(text) and not LAST_LINE.search(text):
        fix = f"Ask for it again, as a file or a link. If you cut it yourself, remove the line {ENDS_WITH}."
        raise BadInput(Fault("", "It has been cut short, so some fighters may be missing.", fix))
    form = Form(files.parse_toml(text))
    game = _game(form)
    lists = game.lists
    form.only((*_KEYS, *lists.settings))
    fighters = tuple(_entry(row, lists) for row in form.forms("fighters", "fighter"))
    renamings = form.forms("formerly", "old name", "was", MOST_LINES)
    names = Counter(entry.name for entry in fighters)
    if not fighters:
        form.fault("", "The roster has no fighters.", "Add a [[fighters]] table for each.")
    for name in (name for name, uses in names.items() if uses > 1):
        form.fault("fighters", f"Two are called {quoted(name)}.", "Give each a name of its own.")
    roster = Roster(
        game.name,
        form.text("name", LONGEST_ROW) or "Warband",
        fighters,
        form.one_of("faction", lists.factions),
        {key: n for key, stat in lists.settings.items() if (n := form.number(key, stat)) is not None},
        _texts(form, "notes"),
        tuple(form.known("absent", name, names, "fighter") or "" for name in form.texts("absent", LONGEST_ROW)),
        bool(form.flag("sketch")),
        form.text("source_id"),
        id=as_id(form.text("id")),
        dead=tuple(_entry(row, lists) for row in form.forms("dead", "dead fighter", most=MOST_LINES)),
        formerly={row.text("was", LONGEST_ROW): row.text("now", LONGEST_ROW) for row in renamings},
    )
    form.finish()
    return roster


def _entry(row: Form, lists: GameData) -> Entry:
    row.only(("name", "role", "profile", "unlisted", "id", "source_id", "injuries", *_LISTS, *lists.stats))
    if not (name := row.text("name", LONGEST_ROW)):
        row.fault("", "It has no name.", 'Add name = "Hans".')
    return Entry(
        name,
        Role(row.one_of("role", map(str, Role)) or Role.HENCHMAN),
        row.one_of("profile", lists.profiles),
        {key: n for key, stat in lists.stats.items() if (n := row.number(key, stat)) is not None},
        tuple(row.known("traits", trait, lists.known_traits, "trait") or "" for trait in row.texts("traits")),
        _texts(row, "hates"),
        _texts(row, "gear"),
        _texts(row, "skills"),
        injuries=own_injuries.read(row, lists),
        unlisted=row.text("unlisted"),
        source_id=row.text("source_id", LONGEST_ROW),
        id=as_id(row.text("id")),
    )


def _texts(form: Form, key: str) -> tuple[str, ...]:
    """A list with room for all that another format's reader may have put in it."""
    items = form.items(key, 5 * MOST_LINES)
    return tuple(Form({key: item}, form.place, form.faults).text(key, files.MOST_BYTES) for item in items)
