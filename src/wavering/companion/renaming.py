"""Carries all that is known of a fighter over to his new name."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from wavering.companion.events import Event
from wavering.companion.position import Position

T = TypeVar("T")


def renaming(position: Position, event: Event, old: str, new: str) -> Event:
    """The event, with the name changed in others' hatreds, in the open question and in what follows the battle."""
    if old == new:
        return event
    clock, aftermath = position.clock, position.aftermath
    longer = [f"{e.name} " for roster in position.rosters for e in roster.fighters if e.name.startswith(f"{old} ")]

    def name(each: str) -> str:
        return new if each == old else each

    def key(asked: str) -> str:
        if asked.endswith("]"):  # a distance between two fighters
            return json.dumps([name(part) for part in json.loads(asked)])
        his = asked.startswith(f"{old} ") and not asked.startswith(tuple(longer))
        return new + asked.removeprefix(old) if his else asked

    def keyed(answers: Mapping[str, T]) -> dict[str, T]:
        return {key(asked): answer for asked, answer in answers.items()}

    rosters = tuple(
        replace(
            roster,
            fighters=tuple(replace(entry, hates=tuple(map(name, entry.hates))) for entry in roster.fighters),
            absent=tuple(map(name, roster.absent)),
        )
        for roster in event.rosters or position.rosters
    )
    return replace(
        event,
        rosters=rosters,
        renamed={old: new},
        clock=replace(clock, called=name(clock.called), ticks=keyed(clock.ticks), answers=keyed(clock.answers)),
        aftermath=replace(
            aftermath,
            fates={name(fighter): fate for fighter, fate in aftermath.fates.items()},
            heirs={warband: name(heir) for warband, heir in aftermath.heirs.items()},
        ),
    )
