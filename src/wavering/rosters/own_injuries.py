"""A fighter's injuries, in our own roster file. His numbers there include them."""

from dataclasses import asdict
from typing import Any

from wavering.model.game_data import GameData, Stat
from wavering.model.roster import Injury
from wavering.reading.form import Form
from wavering.rosters.draft import LONGEST_ROW

_CHANGE, _GAMES = Stat("a change", -100, 100), Stat("battles", 0, 100)


def row(injury: Injury) -> dict[str, Any]:
    return {key: value for key, value in asdict(injury).items() if value}


def read(fighter: Form, lists: GameData) -> tuple[Injury, ...]:
    return tuple(_injury(form, place, lists) for place, form in enumerate(fighter.forms("injuries", "injury")))


def _injury(form: Form, place: int, lists: GameData) -> Injury:
    form.only(tuple(vars(Injury(""))))
    form.need("name", '"Leg Wound"')
    stats = form.form("stats")
    stats.only(tuple(lists.stats))
    return Injury(
        form.text("name"),
        form.text("says", 1000),
        {key: n for key in lists.stats if (n := stats.number(key, _CHANGE))},
        tuple(form.texts("traits")),
        tuple(form.texts("hates", 2 * LONGEST_ROW)),
        form.number("games", _GAMES) or 0,
        form.number("served", _GAMES) or 0,
        form.text("id", 1000) or str(place),
        bool(form.flag("listed")),
        bool(form.flag("owed")),
    )
