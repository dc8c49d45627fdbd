"""Battles in a file: one to hand over, or all of them as a backup."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from cattrs.errors import ForbiddenExtraKeysError

from wavering import files
from wavering.companion.actions.mustering import MOST_SIDES
from wavering.companion.events import Event
from wavering.companion.match import MOST_EVENTS, Match
from wavering.companion.position import Position
from wavering.companion.shelf import Kept
from wavering.core.club import KINDS
from wavering.core.faults import BadInput, Fault
from wavering.core.game import Game
from wavering.core.roster import MOST_FIGHTERS, Roster
from wavering.games import game_named
from wavering.store import codec

MOST_BYTES = 30_000_000


def export(battles: Iterable[tuple[str, list[str]]], warbands: Iterable[Kept] = ()) -> str:
    """From each battle's game and stored events. One event a line, so that the file can be read and compared."""

    def listed(lines: Iterable[str]) -> str:
        return "[\n" + ",\n".join(lines) + "\n]"

    blocks = listed(f'{{"game": {json.dumps(game)}, "events": {listed(events)}}}' for game, events in battles)
    return f'{{"wavering": {codec.FORMAT}, "warbands": {listed(map(codec.dumps, warbands))}, "battles": {blocks}}}\n'


def read(content: bytes) -> tuple[list[Match], list[Kept]]:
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
        json.dumps(data, ensure_ascii=False).encode()  # half a character could never be shown
        return [_match(battle) for battle in data["battles"]], [_kept(row) for row in data["warbands"]]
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
        event = codec.from_data(row, Event)
        match.add(event)
        if not _sound(match.position, event.rosters is not None):
            raise ValueError
    return match


def _kept(row: Any) -> Kept:
    kept = codec.from_data(row, Kept)
    if not all(_sound_rosters(kept.game, [roster]) for roster in (kept.roster, kept.imported)):
        raise ValueError
    return kept


def _sound_rosters(game: Game, rosters: Sequence[Roster]) -> bool:
    lists, entries = game.lists, [entry for roster in rosters for entry in roster.fighters]
    return (
        len({roster.name for roster in rosters}) == len(rosters)
        and all(roster.faction in (None, *lists.factions) and roster.game == game.name for roster in rosters)
        and len({entry.name for entry in entries}) == len(entries) <= MOST_FIGHTERS
        and all(lists.stats[key].read(n) == n for entry in entries for key, n in entry.stats.items())
    )


def _sound(position: Position, new_rosters: bool) -> bool:
    """Whether the screens and the rules can rely on this position as they do on one that was played here."""
    lists, clock, sides = position.game.lists, position.clock, range(len(position.rosters))
    switches = position.game.switches
    return (
        2 <= len(sides) <= MOST_SIDES
        and (not new_rosters or _sound_rosters(position.game, position.rosters))
        and all(effect.does in KINDS and not effect.option for effect in position.effects)
        and all(mark.condition in lists.conditions for state in position.states.values() for mark in state.marks)
        and all(value in switches[key].values for key, value in position.rulings.items())
        and clock.active in sides
        and clock.first in sides
        and min(clock.round, clock.phase, clock.rule) >= 0
        and all(len(answer) == 1 or not answer.isdigit() for answer in clock.answers.values())
    )
