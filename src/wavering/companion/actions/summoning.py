"""The action that brings a fighter to the table by another's skill."""

from dataclasses import replace

from wavering.companion.actions.context import Action, Context, its_fighter, refuse
from wavering.companion.actions.marking import by_hand
from wavering.companion.actions.mustering import changed, names_taken
from wavering.companion.activations import implied_by_deed
from wavering.companion.entries import unused
from wavering.companion.record.events import Event
from wavering.companion.record.ids import new_id
from wavering.model.facts import Damaged
from wavering.model.game_data import Stat


def summon(do: Context) -> Event:
    """It is a part of the summoner's activation."""
    (side, entry), summoner, summons = do.listed(), do.fighter(), do.game.guide.summons
    roster = do.in_play().rosters[side]
    if not (summons and summons.open_to([entry])):
        refuse(f"{summoner.subject} cannot do that.")
    kind, label = do.game.lists.profile(summons.profile), do.game.lists.stats[summons.stat].label
    left = do.number("left", Stat(label, 1, summons.most))
    new = replace(kind, name=unused(summons.name, names_taken(do)), traits=(*kind.traits, summons.trait), id=new_id())
    title = f"{new.name} joins {roster.name}, with {left} {label}"
    joins = changed(do, side, replace(roster, fighters=(*roster.fighters, new)), title)
    hurt = by_hand(do.position.after(joins), title, Damaged(new.name, max(0, kind.stats[summons.stat] - left)))
    activates = implied_by_deed(do.position, summoner)
    return replace(joins, passages=(*[do.position.passage(activates)] * bool(activates), *hurt.passages))


ACTIONS = {"summon": Action(summon, its_fighter)}
