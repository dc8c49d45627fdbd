"""From the rows of any roster to its models."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from wavering.core.faults import BadInput, Fault, nearest, quoted
from wavering.core.game import Game
from wavering.core.lists import Lists
from wavering.core.roster import MOST_FIGHTERS, Entry, Role, Roster, numbered
from wavering.core.words import listing, slug

_COPIES = re.compile(
    r"(?:([1-9]) ?[x\u00d7]? |(two|pair of|brace of) )?(.+?)(?: ?\(?[x\u00d7] ?([1-9])\)?)?", re.IGNORECASE
)
_PHRASE = re.compile(r"(?:\([^()]*\)|(?! [+&] )[^,;.\n])+")  # a comma in brackets ends nothing
_AND = re.compile(r"(?<!ball) and (?![^()]*\))|/(?![^()]*\))", re.IGNORECASE)
_HATRED = re.compile(r"(?:hates?|hatred(?: of)?)[ :(]+([^)]+)\)?", re.IGNORECASE)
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
        hint = _hint(row.kind, (profile.name for profile in lists.profiles.values()))
        notes.append(f"{name}: {quoted(row.kind)} is not a type in the lists{hint}, so only this row's rules apply.")
    phrases = list(_rules(row.skills, lists))
    promoted = row.role is Role.HERO or "hero" in map(slug, phrases)
    role = Role.HERO if promoted and base.role is Role.HENCHMAN else base.role
    traits, skills, gear = list(base.traits), list(base.skills), list(_gear(row.equipment, lists))
    hates = list(base.hates)
    for phrase in phrases:
        if word := _ROLE_WORDS.get(slug(phrase).removesuffix("s")):
            role = word
        elif hated := _HATRED.fullmatch(phrase):
            hates += [_hated(text, name, lists, notes) for part in _phrases(hated[1]) for text in _AND.split(part)]
        elif trait := lists.find(phrase, lists.known_traits):
            traits.append(trait)
        elif item := lists.find(phrase, lists.gear):
            gear += [item] if item not in gear else []
        elif slug(phrase) not in ("hero", "none"):
            skills.append(slug(phrase) if slug(phrase) in skills else phrase)
    for things, known in ((skills, lists.known_traits), (gear, lists.known_gear)):
        slips = {thing: _hint(thing, known) for thing in dict.fromkeys(things) if thing not in known}
        notes += [f"{name}: {quoted(thing)} is not understood{hint}." for thing, hint in slips.items() if hint]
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


def _hint(text: str, known: Iterable[str]) -> str:
    near = nearest(text, known, 0.75)
    return f" (did you mean {near}?)" if near else ""


def _phrases(text: str) -> list[str]:
    return [phrase for part in _PHRASE.findall(text) if slug(phrase := part.lstrip("+&").strip())]


def _rules(text: str, lists: Lists) -> Iterator[str]:
    """The phrases of a Skills cell. "Fear and No Pain" is two, but "May Wear Armour and Cast Spells" is one."""
    for phrase in _phrases(text):
        parts = [part.strip() for part in _AND.split(phrase)]
        several = any(slug(part) in _ROLE_WORDS or lists.find(part, lists.known_traits) for part in parts)
        yield from parts if several and not _HATRED.fullmatch(phrase) else [phrase]


def _hated(text: str, name: str, lists: Lists, notes: list[str]) -> str:
    kind = lists.find(text, (*lists.known_traits, *map(str, Role)))
    if kind is None:
        notes.append(f"{name} hates {quoted(text)}, which applies only to a fighter or warband of just that name.")
    return kind or text


def _gear(text: str, lists: Lists) -> Iterator[str]:
    for phrase in _phrases(_AND.sub(",", text)):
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
