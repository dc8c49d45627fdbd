"""The action that gives fighters the characteristics which their rosters lack."""

from wavering.companion.actions.context import Action, Context, nothing, refuse
from wavering.companion.actions.enlisting import going_on
from wavering.companion.actions.mustering import editing
from wavering.companion.lacking import Blanks, all_blanks, filled
from wavering.companion.record.events import Event
from wavering.model.words import whose


def _typed(do: Context, blanks: Blanks) -> dict[str, int]:
    numbers = {}
    for key in blanks.keys:
        stat, typed = do.game.lists.stats[key], do.form.data.get(blanks.field(key), "")
        if (number := stat.read(typed)) is not None:
            numbers[key] = number
        elif typed != "":
            refuse(f"{whose(blanks.name)} {stat.label} must be {stat.wanted}.")
    return numbers


def numbers(do: Context) -> Event:
    """Any that is left blank is asked for again. One that another phone has given meanwhile stands."""
    position, stats, told = do.position, do.game.lists.stats, []
    for blanks in all_blanks(do.position):
        if given := _typed(do, blanks):
            position = filled(position, blanks, given)
            shown = (f"{stats[key].label} {stats[key].shown.format(number)}" for key, number in given.items())
            told.append(f"{blanks.name}: {', '.join(shown)}")
    if not told:
        refuse("No missing number was given.")
    return going_on(do, editing(do, position.rosters, ". ".join(told)))


ACTIONS = {"numbers": Action(numbers, nothing, minds_entries=True)}
