"""The one mapping from a record, of any format, to what it says in a game's terms."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from wavering.kit.game import Game
from wavering.model.faults import quoted
from wavering.model.game_data import Stat
from wavering.model.roster import LONGEST_NAME, MOST_FIGHTERS, Role, stem
from wavering.model.words import slug
from wavering.reading.form import Form
from wavering.rosters import fields, kinds
from wavering.rosters.draft import LONGEST_ROW, Draft, Record
from wavering.rosters.missing import is_away, is_gone
from wavering.rosters.phrases import ROLE_WORDS
from wavering.rosters.spelling import meant

CURRENT = "current"  # the edition of a file that we wrote, whose numbers need no updating
STRENGTH = "s"  # passed on even to a game without it, whose older edition may have had it
_STRENGTH = Stat("S", 1, 20)
_COUNT = Stat("a count", 0, MOST_FIGHTERS)
_UNITS = re.compile(r'^[x\u00d7] ?|(?<=\d) ?(?:[x\u00d7"\u201d\u2033]|in|[.,]0+)$', re.IGNORECASE)  # 3x, or M 7"
_ROLLED = re.compile(r"\d?d\d+(?: ?\+ ?\d)?\"?|\*", re.IGNORECASE)
_QUALIFIED = re.compile(r"(\d+\+?) ?(?:\([^()]*\)|\*+|/\d+)")  # 3(4): the second number holds only at times
_YES = {"yes", "y", "true", "1", "x", "\u2713", "\u2714"}
_NO = {"no", "n", "false", "0"}
_GONE = {"left", "dismissed"}
_AWAY = {"missnextgame", "missesnextgame", "missing", "recovering"}
_PRESENT = {"active", "alive", "ok", "fit", "ready", "healthy", "present"}
_NUMBERING = len(f" {MOST_FIGHTERS}")


@dataclass
class Row:
    """A model, or a group of like ones."""

    place: str
    name: str
    kind: str
    profile: str | None
    count: int
    role: Role | None  # as the file states it
    section: Role | None  # as its place in the file suggests
    stats: dict[str, int]
    equipment: str
    skills: str
    hates: str
    absent: bool
    source_id: str
    our_id: str  # the warband's, a stroke, and the fighter's
    glosses: Mapping[str, str] = field(default_factory=dict)
    remarks: str = ""


def bare(number: str) -> str:
    return _UNITS.sub("", number)


def profile_of(record: Record, game: Game) -> str | None:
    return game.lists.find_type(written_type(record))


def written_type(record: Record) -> str:
    """What may be his type: it is often under Name, and often counted or numbered."""
    return stem(kinds.counted(" ".join((record.cells.get("type") or record.cells.get("name", "")).split()))[1])


def row_of(record: Record, game: Game, draft: Draft) -> Row | None:
    """The row, or None with a note if the record adds nobody."""
    cells = {key: text if key in fields.LISTS else " ".join(text.split()) for key, text in record.cells.items()}
    form, profile = Form(cells, record.place, draft.form.faults), profile_of(record, game)
    if draft.about.get("edition", "").lower() != CURRENT:
        _take_count(form, profile is not None, draft.notes)
    if "name" not in form and "type" not in form:
        form.fault("", "This row has no name and no type.", "Add one, or empty the row.")
    elif len(form.data) == 1 and not profile:
        draft.notes.append(
            f"{quoted(*cells.values())}, at {form.place}, has no numbers or known type, and adds nobody."
        )
        return None
    form.data["count"] = bare(form.data.get("count", "1"))
    if (count := form.number("count", _COUNT)) == 0:
        draft.notes.append(f"The count of 0 at {form.place} adds nobody.")
        return None
    name, status = form.data.get("name", ""), slug(form.text("status")).replace("-", "")
    who = f"{quoted(name or form.data.get('type'))}, at {form.place},"
    away = status in _AWAY or is_away(form.text("status"))
    if status in _GONE or is_gone(form.text("status")) or _marked(form, "dead"):
        draft.notes.append(f"{who} is dead or gone, and is not fielded.")
        return None
    if status and not away and status not in _PRESENT:
        draft.notes.append(f"{who} is fielded, as the status {quoted(cells['status'])} is not dead or absent.")
    ridden = "" if (mount := cells.get("mount", "no")).lower() in _YES | _NO else mount
    item = game.lists.find(written_type(record), game.lists.gear)
    if mount.lower() in _YES or slug(form.text("role")) == "mount" or (item and _is_mount(item, profile, game)):
        draft.notes.append(f"{who} is a mount, and no model of its own. List it among its rider's gear.")
        return None
    return Row(
        form.place,
        form.text("name", LONGEST_NAME + min(len(name) - len(stem(name)), _NUMBERING)),
        form.text("type"),
        profile,
        count or 0,
        _role(form, draft.notes),
        record.role,
        _stats(form, game, draft.notes),
        f"{form.text('equipment', LONGEST_ROW)}; {ridden}",
        f"{'Large; ' if _marked(form, 'large') else ''}{form.text('skills', LONGEST_ROW)}",
        form.text("hates", LONGEST_ROW),
        _marked(form, "absent") or away,
        form.text("id"),
        form.text("our-id"),
        record.glosses,
        record.remarks,
    )


def _is_mount(item: str, profile: str | None, game: Game) -> bool:
    return not profile and game.lists.gear[item].get("kind") == "mount"


def _take_count(form: Form, listed: bool, notes: list[str]) -> None:
    """Read "2 Champions" as two, in the Type or, failing that, the Name."""
    key = "type" if "type" in form else "name"
    count, rest = kinds.counted(written := form.data.get(key, ""))
    if not count or not (listed or re.search(r"(?<![(\d])\d", written)) or bare(form.data.get("count", count)) != count:
        return
    if not listed and "count" not in form:
        notes.append(f"{quoted(written)}, at {form.place}, is taken as {count} models.")
    form.data |= {"count": count, key: rest}
    if listed and key == "name":
        form.data["type"] = form.data.pop("name")


def _marked(form: Form, key: str) -> bool:
    marks = {mark.strip() for mark in form.text(key).lower().split(";")} - _NO - {""}
    if marks - _YES - {key}:
        form.fault(key, f"{quoted(form.text(key))} does not fit here.", "Write yes or no.")
    return bool(marks)


def _role(form: Form, notes: list[str]) -> Role | None:
    stated = form.text("role")
    role = ROLE_WORDS.get(slug(stated).removesuffix("s"))
    if stated and not role and (role := ROLE_WORDS.get(meant(stated, ROLE_WORDS) or "")):
        notes.append(f"The role {quoted(stated)}, at {form.place}, is taken to mean {role}.")
    elif stated and not role:
        notes.append(f"The role {quoted(stated)}, at {form.place}, is not understood. Write one of: {', '.join(Role)}.")
    marked = [marked for key, marked in fields.MARKS.items() if _marked(form, key)]
    return Role.LEADER if Role.LEADER in marked else role or next(iter(marked), None)


def _stats(form: Form, game: Game, notes: list[str]) -> dict[str, int]:
    keys, stats = {STRENGTH: STRENGTH} | fields.stat_fields(game), {}
    for column in [column for column in form.data if column in fields.stats().values()]:
        if (key := keys.get(column)) is None:
            if column != fields.EXPERIENCE:
                notes.append(f"The column {quoted(column)} is not read: {game.title} has no such characteristic.")
            continue
        stat, written = game.lists.stats.get(key, _STRENGTH), bare(form.data[column])
        if _ROLLED.fullmatch(written) and key != game.morale_stat.key:
            notes.append(f"{stat.label} {written} at {form.place} is not a fixed number, and is left out.")
            continue
        if qualified := _QUALIFIED.fullmatch(written):
            notes.append(f"{stat.label} {quoted(written)} at {form.place} is taken as {qualified[1]}.")
        form.data[column] = qualified[1] if qualified else written
        if (number := form.number(column, stat)) is not None:
            stats[key] = number
    return stats
