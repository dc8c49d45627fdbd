"""What players can do. An action checks its form against the battle and returns the event; it changes nothing."""

from dataclasses import replace

from wavering.companion.actions import (
    activating,
    agreeing,
    answering,
    attacking,
    catching_up,
    crediting,
    ending,
    enlisting,
    injuring,
    marking,
    mustering,
    numbering,
    rewinding,
    scoring,
    summoning,
    walking,
)
from wavering.companion.actions.context import Action, Context, Overtaken, refuse
from wavering.companion.record.events import Event

_MODULES = (
    mustering,
    enlisting,
    numbering,
    agreeing,
    marking,
    attacking,
    activating,
    scoring,
    summoning,
    crediting,
    walking,
    answering,
    catching_up,
    ending,
    injuring,
    rewinding,
)
ACTIONS: dict[str, Action] = {name: action for module in _MODULES for name, action in module.ACTIONS.items()}


def event_of(name: str, do: Context, seen: int) -> Event:
    """`seen` is the state number of the page that the player tapped on."""
    if (action := ACTIONS.get(name)) is None:
        refuse("That action is unknown.", "Reload the page.")
    match = do.match
    if not 0 < seen <= match.number:
        raise Overtaken
    if seen < match.last_step:
        then = replace(do, position=match.positions[seen])
        if action.rests_on is None or action.rests_on(then) != action.rests_on(do):
            raise Overtaken
    event = action.event(do)
    do.form.finish()
    if match.entries and not action.minds_entries:
        event = answering.abandoning(do, event)
    return replace(event, action=name)
