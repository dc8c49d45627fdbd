"""What players can do. An action checks its form against the battle and returns the event; it changes nothing."""

from collections.abc import Callable

from wavering.companion.actions import agreeing, ending, enlisting, marking, mustering, walking
from wavering.companion.actions.context import Context
from wavering.companion.events import Event

Action = Callable[[Context], Event]

ACTIONS: dict[str, Action] = {
    action.__name__: action
    for module in (mustering, enlisting, agreeing, marking, walking, ending)
    for action in module.ACTIONS
}
