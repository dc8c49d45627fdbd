"""Actions that settle how the players play: rulings, house rules, and the club's own effects."""

from dataclasses import replace

from wavering.companion.actions.context import Context, refuse
from wavering.companion.events import Event
from wavering.core.club import KEYS, read_effect
from wavering.core.form import Form
from wavering.core.options import as_toml, departures
from wavering.core.roster import Entry

_MOST_EFFECTS = 20


def rulings(do: Context) -> Event:
    """Rulings and house rules alike. One that the form leaves out stays as it was."""
    switches = do.game.switches
    given = {key: value for key, option in switches.items() if (value := option.read(do.form)) is not None}
    do.form.finish()
    chosen = departures(switches, {**do.position.rulings, **given})
    said = ", ".join(f"{key} = {as_toml(value)}" for key, value in chosen.items())
    # A house rule may change what the phases hold, so an open question could no longer be found again.
    do.between_questions()
    return Event(f"Rulings and house rules: {said or 'the usual ones'}", rulings=chosen)


def effect(do: Context) -> Event:
    position = do.position
    bearer = do.form.one_of("bearer", [entry.name for roster in position.rosters for entry in roster.fighters])
    fields = {key: value for key, value in do.form.data.items() if key in KEYS}
    new = do.needed(read_effect(Form(fields, faults=do.form.faults), do.game), "an effect")
    if any(old.name == new.name for old in position.effects) or len(position.effects) >= _MOST_EFFECTS:
        refuse(f"There is a {new} already, or {_MOST_EFFECTS} effects in all.", "Remove one first.")

    def bearing(entry: Entry) -> Entry:
        return replace(entry, traits=(*entry.traits, new.name)) if entry.name == bearer else entry

    rosters = tuple(replace(roster, fighters=tuple(map(bearing, roster.fighters))) for roster in position.rosters)
    return Event(new.describe().removesuffix("."), rosters=rosters, effects=(*position.effects, new))


def drop_effect(do: Context) -> Event:
    position = do.position
    name = do.needed(do.form.one_of("name", [effect.name for effect in position.effects], "effect"), "an effect")

    def without(entry: Entry) -> Entry:
        return replace(entry, traits=tuple(trait for trait in entry.traits if trait != name))

    rosters = tuple(replace(roster, fighters=tuple(map(without, roster.fighters))) for roster in position.rosters)
    effects = tuple(effect for effect in position.effects if effect.name != name)
    return Event(f"The effect {name} is removed", rosters=rosters, effects=effects)


ACTIONS = (rulings, effect, drop_effect)
