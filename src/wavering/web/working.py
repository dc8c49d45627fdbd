"""Long calculations. Each runs apart from the taps: in a process of its own, or in a phone's second worker."""

import dataclasses
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress

from starlette.datastructures import QueryParams

import wavering
from wavering.catalogue import game_named
from wavering.companion.attacks import Declared
from wavering.companion.lacking import blanks_for
from wavering.companion.record.position import Position
from wavering.companion.situations import at_the_offer, melee_among
from wavering.companion.views.chances import chances_of
from wavering.model.faults import BadInput, Fault, Lacking
from wavering.web.attacks import declaration
from wavering.web.rendering import templates

# Seconds of work, leaving room to start: on a laptop, and on a phone alone.
_PLAYING_ON = {True: 1.0, False: 2.5}
_LIMITS = {
    True: wavering.Limits(seconds=10, sampling_seconds=4),
    False: wavering.Limits(fighters=6, seconds=10, sampling_seconds=4),
}


def melee(position: Position, asked: QueryParams, served: bool) -> object:
    situation = melee_among(position, asked.getlist("in"), asked.get("chargers"))
    odds = wavering.melee_odds(situation, psychology="psychology" in asked, limits=_LIMITS[served])
    return {"odds": odds, "sides": {roster.name: side for side, roster in enumerate(position.rosters)}}


def attack(position: Position, asked: QueryParams, served: bool) -> object:
    return chances_of(Declared(position, declaration(asked)))


def felling(position: Position, asked: QueryParams, served: bool) -> object:
    return wavering.felling_odds(Declared(position, declaration(asked)).situation())


def prospects(position: Position, asked: QueryParams, served: bool) -> object:
    from wavering.lab import play_on  # slow to import, and an attack's odds should not wait for it

    warband, lead = asked.get("warband", ""), 0
    if position.ids.warband(warband) not in position.clock.may_leave:
        raise BadInput(Fault("", "The moment to leave has passed.", ""))
    with suppress(ValueError):
        lead = max(-99, min(99, int(asked.get("lead", "0"))))
    situation, moment = at_the_offer(position, warband)
    return play_on(situation, warband, moment=moment, lead=lead, seconds=_PLAYING_ON[served])


_WORK: dict[str, Callable[[Position, QueryParams, bool], object]] = {
    w.__name__: w for w in (attack, melee, felling, prospects)
}
_STEPS = {"attack": "attack", "melee": "melee", "felling": "fell"}  # that a game must have for each


def answer(position: Position, query: str, served: bool) -> str:
    """The answer, or the reason that there is none, as a piece of a page."""
    asked = QueryParams(query)
    kind = asked.get("work", "")
    try:
        if kind not in _WORK or (kind in _STEPS and _STEPS[kind] not in position.game.steps):
            raise BadInput(Fault("", "This game has no such calculation.", ""))
        return templates.get_template(f"answers/{kind}.html").render(it=_WORK[kind](position, asked, served))
    except BadInput as error:
        missing = blanks_for(position, (fault for fault in error.faults if isinstance(fault, Lacking)))
        refused = templates.get_template("answers/refused.html")
        return refused.render(faults=error.for_players().faults, missing=missing, position=position)


def job(position: Position, query: str) -> bytes:
    """What `main` reads. A game cannot be pickled, so its name and the club's lists go instead."""
    parts = {part.name: getattr(position, part.name) for part in dataclasses.fields(position)}
    return pickle.dumps((parts | {"game": (position.game.name, position.game.club_lists)}, query))


def main(game: str) -> None:
    """Answer one job after another, until the server goes."""
    game_named(game).rulebook  # noqa: B018 (it is loaded before the first job, while nobody waits)
    templates.get_template("answers/attack.html")
    with suppress(EOFError, BrokenPipeError), os.fdopen(sys.stdout.fileno(), "wb") as pipe:
        while True:
            fields, query = pickle.load(sys.stdin.buffer)
            name, club_lists = fields["game"]
            position = Position(**fields | {"game": game_named(name).with_lists(club_lists)})
            pickle.dump(answer(position, query, served=True), pipe)
            pipe.flush()


if __name__ == "__main__":
    main(sys.argv[1])
