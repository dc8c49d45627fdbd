"""A roster written out."""

import csv
import re
from collections.abc import Mapping
from io import StringIO
from typing import Any

from wavering.catalogue import game_for
from wavering.model.game_data import GameData
from wavering.model.roster import LONGEST_NAME, Entry, Roster, stem
from wavering.model.words import owned
from wavering.rosters import own
from wavering.rosters.finishing import leader_notes
from wavering.rosters.rows import CURRENT

OUR_ID = "Wavering id"  # the warband's and the fighter's, by which the shelf knows them again
_FORMULA = re.compile(r"'*[-=+@]")  # with apostrophes already before it, so that the reader can take just one off


def all_notes(roster: Roster) -> list[str]:
    ignored = game_for(roster).lists.ignored(roster.fighters)
    notes = dict.fromkeys((*roster.notes, *leader_notes(roster.fighters)))
    return [*notes, *([f"Not modelled: {owned(ignored)}."] if ignored else [])]


def roster_json(roster: Roster) -> dict[str, Any]:
    lists = game_for(roster).lists
    return {
        "game": roster.game,
        "name": roster.name,
        "faction": roster.faction,
        **{key: roster.settings.get(key, stat.default) for key, stat in lists.settings.items()},
        "fighters": [_fighter(entry, lists) for entry in roster.fighters],
        "notes": all_notes(roster),
    }


def _fighter(entry: Entry, lists: GameData) -> dict[str, Any]:
    return {
        "name": entry.name,
        "role": entry.role.value,
        **({"profile": entry.profile} if entry.profile else {}),
        **{key: entry.stats[key] for key in lists.stats if key in entry.stats},
        "traits": list(lists.traits_of(entry)),
        "hates": list(entry.hates),
        "gear": list(entry.gear),
        "skills": list(entry.skills),
    }


def to_toml(roster: Roster, made: Mapping[str, Any] = {}) -> str:
    """Our own file, which reads back equal."""
    import tomli_w

    data = own.as_data(roster)

    def table(key: str, row: dict[str, Any]) -> str:
        """tomli-w would put a short fighter on one line. One with injuries is never short, and has tables within."""
        return tomli_w.dumps({key: [row]}) if "injuries" in row else f"[[{key}]]\n{tomli_w.dumps(row)}"

    fighters = [f"\n{table(key, row)}" for key in ("fighters", "dead") for row in data.pop(key)]
    stamp = f"\n{tomli_w.dumps({own.MADE: made})}" if made else ""
    data |= {own.ENDS_WITH: own.MADE} if made else {}
    return "".join((own.HEADER, tomli_w.dumps(data), *fighters, stamp))


def to_csv(roster: Roster) -> str:
    """One row for each model. The warband's own fields are on every row, so the sheet can be sorted."""
    lists = game_for(roster).lists
    shared: dict[str, str | int] = {
        "Warband": roster.name,
        "Faction": lists.factions[roster.faction].name if roster.faction else "",
        **{stat.label: roster.settings.get(key, "") for key, stat in lists.settings.items()},
        "Game": roster.game,
        "Edition": CURRENT,
    }
    ids = [{OUR_ID: f"{roster.id}/{entry.id}"} if roster.id else {} for entry in (Entry(""), *roster.fighters)]
    rows = [
        _cells(e, e.name in roster.absent, lists) | shared | own
        for e, own in zip(roster.fighters, ids[1:], strict=True)
    ]
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(_cells(Entry(""), False, lists) | shared | ids[0])  # the header
    writer.writerows(map(_inert, row.values()) for row in rows)
    # Excel takes a file for UTF-8 only if it has the mark.
    return text.getvalue() if text.getvalue().isascii() else f"\ufeff{text.getvalue()}"


def _cells(entry: Entry, absent: bool, lists: GameData) -> dict[str, str | int]:
    return {
        "Name": entry.name if len(entry.name) <= LONGEST_NAME else stem(entry.name),  # its reader numbers it again
        "Type": entry.profile or entry.unlisted,
        "Role": entry.role,
        **{stat.label: entry.stats.get(key, "") for key, stat in lists.stats.items()},
        "Equipment": ", ".join(entry.gear),
        "Rules": "; ".join((*entry.traits, *entry.skills)),
        "Hates": ", ".join(entry.hates),
        "Absent": "yes" if absent else "",
    }


def _inert(cell: str | int) -> str | int:
    """A cell that no spreadsheet will run."""
    return f"'{cell.lstrip()}" if isinstance(cell, str) and _FORMULA.match(cell.lstrip()) else cell
