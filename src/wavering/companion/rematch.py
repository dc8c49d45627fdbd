"""Another battle between the same warbands, by the same rules. The scenario is left to choose, and so are
the marks on a warband, as some hold for one battle only."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from wavering.companion.actions.agreeing import agreed
from wavering.companion.actions.context import Context
from wavering.companion.actions.mustering import fielding, lacks
from wavering.companion.record.edits import edit_between
from wavering.companion.record.events import Event, Sequel, Source
from wavering.companion.record.match import Match
from wavering.companion.record.position import Position
from wavering.model.roster import Roster
from wavering.reading.form import Form


def rematch(last: Position, battle: str, shelved: Mapping[str, tuple[str, Roster]]) -> list[Event]:
    """The events that set it up. `shelved` has the shelf's key and roster for each side that has a home there.

    Any other side is as it fought. Each remembers that battle, so the set-up can say what was never kept.
    """
    match = Match(last.game.plain)
    for event in _as_they_stood(last, battle):
        match.add(event)
    for side, old in enumerate(last.rosters):
        key, roster = shelved.get(old.id, ("", None))
        if roster and not lacks(last.game, roster):
            do = Context(match, match.position, Form({}), {key: roster}.__getitem__, "")
            match.add(replace(fielding(do, side, roster), source=Source(shelf=key, after=Sequel(battle, old.id))))
    return match.events


def _as_they_stood(last: Position, battle: str) -> Iterator[Event]:
    """Each side as it came to the table, with what was changed there, as the shelf must tell the two apart."""
    rules = agreed(last, last.club)
    yield Event(
        f"Another battle of {last.game.title}",
        sides=tuple(roster.id for roster in last.rosters),
        edits=tuple(filter(None, (edit_between(None, replace(r, fighters=(), absent=())) for r in last.rosters))),
        rulings=rules.rulings,
        effects=last.effects,
        lists=last.game.club_lists or None,
        club=last.club,
    )
    for side, roster in enumerate(last.rosters, 1):
        given, source = last.given[roster.id], replace(last.sources[roster.id], after=Sequel(battle, roster.id))
        edits = filter(None, (edit_between(None, given), edit_between(given, roster)))
        yield Event(f"Side {side} is {roster.name}", edits=tuple(edits), source=source)
