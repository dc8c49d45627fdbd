"""From the rows of any roster to its models."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from wavering.core.faults import BadInput, Fault, nearest, quoted
from wavering.core.game import Game
from wavering.core.lists import Lists
from wavering.core.roster import MOST_FIGHTERS, Entry, Role, Roster, numbered
from wavering.core.words import listing, slug

_COPIES = re.compile(
    r"(?:([1-9]) ?[x\u00d7]? |(two|pair of|brace of) )?(.+?)(?: ?\(?[x\u00d7] ?([1-9])\)?)?", re.IGNORECASE
)
_ROLE_WORDS = {"leader": Role.LEADER, "animal": Role.ANIMAL, "monster": Role.MONSTER, "hired-sword": Role.HIRED}


@dataclass
class Row:
    """One line of a roster: a model, or a group of like ones."""

    place: str
    name: str = ""
    kind: str = ""
    count: int = 1
    role: Role | None = None  # as far as its place in the file shows
    stats: dict[str, int] = field(default_factory=dict)
    equipment: str = ""
    skills: str = ""


def enrol(row: Row, lists: Lists, faction: str | None, notes: list[str]) -> list[Entry]:
    """The row's models. Its type fills in what the row leaves out; its own numbers win."""
    key = lists.find(row.kind or row.name, lists.profiles)
    base = lists.profile(key, faction) if key else Entry(row.kind, row.role or Role.HENCHMAN)
    name = row.name or base.name
    if row.kind and not key:
        near = nearest(row.kind, (profile.name for profile in lists.profiles.values()), 0.75)
        hint = f" (did you mean {near}?)" if near else ""
        notes.append(f"{name}: {quoted(row.kind)} is not a type in the lists{hint}, so only this row's rules apply.")
    role = Role.HERO if row.role is Role.HERO and base.role is Role.HENCHMAN else base.role
    traits, skills, gear = list(base.traits), list(base.skills), list(_gear(row.equipment, lists))
    hates = list(base.hates)
    for phrase in _phrases(row.skills):
        if word := _ROLE_WORDS.get(slug(phrase).removesuffix("s")):
            role = word
        elif hated := re.match(r"hates? (.+)", phrase, re.IGNORECASE):
            hates.append(lists.find(hated[1], lists.known_traits) or hated[1])
        elif trait := lists.find(phrase, lists.known_traits):
            traits.append(trait)
        elif item := lists.find(phrase, lists.gear):
            gear += [item] if item not in gear else []
        else:
            skills.append(slug(phrase) if slug(phrase) in skills else phrase)
    entry = Entry(
        name,
        role,
        key,
        {**base.stats, **row.stats},
        tuple(dict.fromkeys(traits)),
        tuple(dict.fromkeys(hates)),
        (*gear, *(item for item in base.gear if item not in gear)),
        tuple(dict.fromkeys(skills)),
    )
    return [entry] * row.count


def _phrases(text: str) -> list[str]:
    return [phrase for part in re.split(r"[,;.\n]| \+ | & ", text) if slug(phrase := part.strip())]


def _gear(text: str, lists: Lists) -> Iterator[str]:
    for phrase in _phrases(
        re.sub(r"\b(ball) and (chain)", r"\1-and-\2", text, flags=re.IGNORECASE).replace(" and ", ",")
    ):
        match = _COPIES.fullmatch(phrase)
        assert match, "any phrase matches"
        before, pair, item, after = match.groups()
        if slug(item) not in ("none", "unarmed"):
            yield from [lists.find(item, lists.known_gear) or item] * (2 if pair else int(before or after or 1))


def finished(game: Game, name: str, faction: str | None, entries: Sequence[Entry], notes: list[str]) -> Roster:
    """The roster, with every model's name unique."""
    if not entries:
        raise BadInput(Fault("", "The roster has no fighters: it is blank.", "Fill in a row for each, and try again."))
    check_size(len(entries))
    lists = game.lists
    models = [replace(e, name=name) for e, name in zip(entries, numbered(e.name for e in entries), strict=True)]
    leaders = [model.name for model in models if model.role is Role.LEADER]
    if len(leaders) != 1:
        found = f"{listing(leaders)} are each a leader" if leaders else "Nobody is the leader"
        notes.append(f'{found}. Say who leads: in a situation, only that fighter has role = "leader".')
    band = lists.factions.get(faction or "")
    name = name or (band.name if band else "Warband")
    return Roster(game.name, name, tuple(models), faction, band.settings if band else {}, tuple(dict.fromkeys(notes)))


def check_size(models: int) -> None:
    if models > MOST_FIGHTERS:
        raise BadInput(Fault("", f"It has over {MOST_FIGHTERS} fighters, which is the limit.", "Leave some out."))
