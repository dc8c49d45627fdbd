"""Battles in a file: one to hand over, or all of them as a backup."""

import json
from collections.abc import Iterable
from typing import Any

from cattrs.errors import ForbiddenExtraKeysError

from wavering import files
from wavering.companion.match import MOST_EVENTS, Match
from wavering.companion.position import Position
from wavering.core.faults import BadInput, Fault
from wavering.core.roster import MOST_FIGHTERS
from wavering.games import game_named
from wavering.store import codec

MOST_BYTES = 30_000_000


def export(battles: Iterable[tuple[str, list[str]]]) -> str:
    """From each battle's game and stored events. One event a line, so that the file can be read and compared."""
    blocks = (f'{{"game": {json.dumps(game)}, "events": [\n' + ",\n".join(events) + "\n]}" for game, events in battles)
    return f'{{"wavering": {codec.FORMAT}, "battles": [\n' + ",\n".join(blocks) + "\n]}\n"


def read(content: bytes) -> list[Match]:
    if len(content) > MOST_BYTES:
        raise BadInput(Fault("", f"It is over the limit of {MOST_BYTES // 10**6} MB.", "Import battles one by one."))
    data = files.parse_json(files.decode(content))
    if not isinstance(data, dict) or not isinstance(data.get("wavering"), int):
        raise BadInput(
            Fault("", "It is not a battle that wavering exported.", "A roster goes in a new battle's set-up.")
        )
    if data["wavering"] > codec.FORMAT:
        raise BadInput(Fault("", "It was exported by a newer wavering.", "Upgrade to open it."))
    try:
        return [_match(battle) for battle in data["battles"]]
    except BadInput:
        raise
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        StopIteration,
        TypeError,
        ValueError,
        ForbiddenExtraKeysError,
    ):
        raise BadInput(Fault("", "The file is damaged.", "Export it again.")) from None


def _match(data: Any) -> Match:
    match = Match(game_named(data["game"]))
    if not 0 < len(data["events"]) <= MOST_EVENTS:
        raise ValueError
    for row in data["events"]:
        event = codec.from_data(row)
        json.dumps(row, ensure_ascii=False).encode()  # half a character could never be shown
        match.add(event)
        if not _sound(match.position, event.rosters is not None):
            raise ValueError
    return match


def _sound(position: Position, new_rosters: bool) -> bool:
    """Whether the screens and the rules can rely on this position as they do on one that was played here."""
    lists, clock, sides = position.game.lists, position.clock, range(len(position.rosters))
    entries = [entry for roster in position.rosters for entry in roster.fighters] if new_rosters else []
    switches = position.game.switches
    return (
        len(sides) >= 2
        and len({roster.name for roster in position.rosters}) == len(sides)
        and all(roster.faction in (None, *lists.factions) for roster in position.rosters)
        and len({entry.name for entry in entries}) == len(entries) <= MOST_FIGHTERS
        and all(lists.stats[key].read(n) == n for entry in entries for key, n in entry.stats.items())
        and all(mark.condition in lists.conditions for state in position.states.values() for mark in state.marks)
        and all(value in switches[key].values for key, value in position.rulings.items())
        and clock.active in sides
        and clock.first in sides
        and min(clock.round, clock.phase, clock.rule) >= 0
        and all(len(answer) == 1 or not answer.isdigit() for answer in clock.answers.values())
    )
