"""The long lists that a player picks from, under headings, with the likeliest first."""

from collections.abc import Iterable

from wavering.model.effects import Effect
from wavering.model.game_data import GameData
from wavering.model.roster import Roster
from wavering.rosters.doubts import PSYCHOLOGY

_COMMONEST = ("fear", "frenzy", "stupid", "immune-to-fear", "immune-to-panic", "immune-to-psychology")


def list_of(lists: GameData, roster: Roster) -> str | None:
    """Its faction, or else the one that its types suggest."""
    return roster.faction or lists.faction_of(entry.profile for entry in roster.fighters if entry.profile)


def all_types(lists: GameData, roster: Roster) -> dict[str, dict[str, str]]:
    """Each type's name by its id, once: the warband's own list, the Hired Swords, then the other lists."""
    own = list_of(lists, roster)
    plain = {tuple(each.profiles): each for each in reversed(list(lists.factions.values()))}  # and not its provinces
    others = sorted(plain.values(), key=lambda faction: (faction.unofficial, faction.name))
    headed = [(each.name, list(each.profiles)) for each in ([lists.factions[own]] if own else [])]
    headed += [("Hired Swords", sorted(lists.hired, key=lists.hired.__getitem__))]
    headed += [(each.name, list(each.profiles)) for each in others]
    left = {key: listed.name for key, listed in lists.profiles.listed.items()}
    found: dict[str, dict[str, str]] = {}
    for heading, keys in (*headed, ("Others", sorted(left, key=left.__getitem__))):
        if types := {key: left.pop(key) for key in keys if key in left}:
            found.setdefault(heading, {}).update(types)
    return found


def all_traits(lists: GameData, club: Iterable[Effect] = (), but: Iterable[str] = ()) -> dict[str, list[str]]:
    """Without those that he has, unless one counts again for each time that he has it."""
    had = set(but) - {effect.name for effect in lists.effects if effect.stacks}
    clubs = list(dict.fromkeys(effect.name for effect in club))
    listed = sorted((trait for trait in lists.traits if trait not in clubs), key=lambda t: lists.called(t).lower())
    mind = [trait for trait in (*_COMMONEST, *listed) if trait in listed and PSYCHOLOGY.search(lists.called(trait))]
    headed = {
        "Psychology": list(dict.fromkeys(mind)),
        "The club's own": clubs,
        "Other traits and skills": [trait for trait in listed if trait not in mind],
    }
    return {heading: left for heading, traits in headed.items() if (left := [t for t in traits if t not in had])}
