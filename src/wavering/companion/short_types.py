"""The type that a player means by a short word, such as Captain or Shaman, which several lists have."""

from wavering.companion.unanswered import answer_in
from wavering.model.game_data import GameData
from wavering.model.profiles import words_of
from wavering.model.roster import Roster
from wavering.reading.form import Form


def likely_lists(roster: Roster, lists: GameData) -> list[str]:
    """Those that have the most of its fighters' types, if any has one."""
    types = {entry.profile for entry in roster.fighters if entry.profile}
    fielded = {key: len(types.intersection(band.profiles)) for key, band in lists.factions.items()}
    return [key for key, many in fielded.items() if many == max(fielded.values()) > 0]


def type_meant(form: Form, text: str, roster: Roster, lists: GameData) -> str | None:
    """His warband's own, going by the others' types if it has no list yet. If they do not tell, the player is asked."""
    if not (usual := lists.find_type(text, roster.faction)) or roster.faction:
        return usual
    official = [key for key, band in lists.factions.items() if not band.unofficial]
    words, likely = words_of(text), likely_lists(roster, lists) or official
    readings = dict.fromkeys(filter(None, (lists.profiles.fielded_as(words, key) for key in likely)))
    names = {lists.profiles.listed[key].name: key for key in reversed(readings)}
    if len(names) < 2 or any(words_of(name) == words for name in names):
        return usual if usual in readings or not readings else next(iter(readings))
    return names[answer_in(form, f"Which kind of {text} is that?", "which", [*reversed(names)])]
