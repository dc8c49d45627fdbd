"""What a roster has that its game does not know and that may change a ruling, and the players' answers to it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial
from typing import Literal

from wavering.catalogue import game_for
from wavering.kit.game import Game
from wavering.model.effects import Effect
from wavering.model.faults import BadInput, Fault, quoted, suggest
from wavering.model.game_data import GameData
from wavering.model.roster import Entry, Role, Roster
from wavering.model.words import listing, slug
from wavering.rosters.doubts import ENDINGS, MAY_CAUSE, PSYCHOLOGY, TOUCHES
from wavering.rosters.open_notes import open_notes
from wavering.rosters.retyping import retyped

Kind = Literal["weapon", "type", "rule"]
_MOST_CANDIDATES = 7
_COMPARED = 40
_NEAR_SPELLING = 0.75
_FILLERS = frozenset(("of", "the", "and", "de", "o"))
_PLAIN = ("hand-weapon", "sword", "axe", "club", "dagger", "spear", "double-handed", "great-weapon", "halberd")
# Words that suggest a weapon, but are not sure enough to be read as it unasked.
_KIN = {
    "sword": ("blade", "sabre", "saber", "scimitar", "cutlass", "falchion", "katana"),
    "axe": ("hatchet", "chopper", "cleaver", "pick"),
    "club": ("cudgel", "maul", "mace", "hammer", "staff", "stick", "bludgeon"),
    "dagger": ("knife", "knives", "dirk", "shiv", "stiletto"),
    "spear": ("pike", "pitchfork", "harpoon"),
    "halberd": ("glaive", "poleaxe", "polearm", "scythe"),
    "handgun": ("musket", "rifle", "arquebus"),
    "rifle": ("musket", "handgun", "arquebus"),
}
_MEANWHILE = {
    "weapon": "{} is not known gear. If it is a weapon, it is taken as a plain hand weapon",
    "type": "{} is not a known type, so it brings no numbers, weapons or psychology. It counts as a model",
    "rule": "{} is not a known rule and does nothing, but it may bear on psychology",
}


@dataclass(frozen=True)
class Unknown:
    kind: Kind
    text: str  # as written
    who: tuple[str, ...]
    roster: Roster

    @property
    def choices(self) -> list[str]:
        """The ids of all that it may be treated as, the usual ones first."""
        lists = game_for(self.roster).lists
        types = (entry.profile for entry in self.roster.fighters if entry.profile)
        return _choices(self.kind, lists, self.roster.faction or lists.faction_of(types))

    @property
    def candidates(self) -> list[str]:
        """The likeliest few of the choices."""
        lists, written = game_for(self.roster).lists, slug(self.text)[:_COMPARED]
        likeness = partial(_gear_likeness, lists) if self.kind == "weapon" else _likeness
        return sorted(self.choices, key=lambda choice: -likeness(written, choice))[:_MOST_CANDIDATES]

    def __str__(self) -> str:
        return f"{_MEANWHILE[self.kind].format(quoted(self.text))} ({listing(self.who)})."


def unknowns(roster: Roster, club: Iterable[Effect] = ()) -> list[Unknown]:
    """Each unknown weapon, type and rule of psychology once, with those fielded who have it."""
    lists, own = game_for(roster).lists, [effect.name for effect in club]
    found: dict[tuple[Kind, str], tuple[str, dict[str, None]]] = {}
    for entry in roster.fielded:
        for kind, text in _unknown_to(lists, entry, roster.notes):
            if not lists.find(text, own):
                found.setdefault((kind, slug(text)), (text, {}))[1][entry.name] = None
    return [Unknown(kind, text, tuple(who), roster) for (kind, _), (text, who) in found.items()]


def warnings(rosters: Iterable[Roster], club: Iterable[Effect] = ()) -> list[str]:
    """What to say above an answer about these rosters."""
    effects = list(club)
    return [str(doubt) for roster in rosters for doubt in (*doubts(roster), *unknowns(roster, effects))]


def doubts(roster: Roster) -> list[str]:
    """The reader's notes on lines that it did not count, and that may be warriors or give a trait."""
    return [note for note in open_notes(roster) if note.endswith(ENDINGS) or MAY_CAUSE.match(note)]


def treat(roster: Roster, kind: Kind, text: str, meant: str) -> Roster:
    """The roster with `text` treated as `meant`, one of its choices, for all who have it.

    An empty `meant` says that it is none of them: gear is then no weapon, and is kept among his skills.
    """
    game = game_for(roster)
    if meant and meant not in (choices := _choices(kind, game.lists, roster.faction)):
        raise BadInput(Fault("", f"{quoted(text)} cannot be treated as {quoted(meant)}.", suggest(meant, choices)))
    fighters: list[Entry] = []
    for entry in roster.fighters:
        led = bool(roster.leaders) or any(other.role is Role.LEADER for other in fighters)
        if kind == "type":
            fighters.append(_retyped(entry, text, meant, game, roster.faction, led))
        else:
            fighters.append(_rearmed(entry, text, meant, game) if kind == "weapon" else _ruled(entry, text, meant))
    return replace(roster, fighters=tuple(fighters), notes=notes_but_on(roster, text))


def notes_but_on(roster: Roster, text: str) -> tuple[str, ...]:
    """Less those that say that this is unknown."""
    return tuple(note for note in roster.notes if f": {quoted(text)} ".lower() not in note.lower())


def _unknown_to(lists: GameData, entry: Entry, notes: tuple[str, ...]) -> Iterator[tuple[Kind, str]]:
    if entry.unlisted and not entry.profile:
        yield "type", entry.unlisted
    yield from (("weapon", item) for item in entry.gear if not lists.find(item, lists.known_gear))
    for rule in entry.skills:
        # A file's description of a rule is not kept, but its reader has noted any that touches on psychology.
        touches = PSYCHOLOGY.search(rule) or any(f"{quoted(rule)} {TOUCHES}" in note for note in notes)
        if touches and not _is_understood(rule, entry, lists):
            yield "rule", rule


def _is_understood(rule: str, entry: Entry, lists: GameData) -> bool:
    from wavering.rosters.phrases import Grants  # slow to import, and every answer comes this way

    grants = Grants(lists)
    return grants.knows(rule) or (bool(denied := grants.denies(rule)) and not {*denied} & {*lists.traits_of(entry)})


def _choices(kind: Kind, lists: GameData, faction: str | None) -> list[str]:
    if kind == "type":
        return list(dict.fromkeys((*(lists.factions[faction].profiles if faction else ()), *lists.profiles)))
    if kind == "rule":
        return sorted(lists.traits, key=lambda trait: not PSYCHOLOGY.search(trait.replace("-", " ")))
    gear = (item for item, row in lists.gear.items() if item != "unarmed" and row.get("kind") != "animal")
    plain = {item: n for n, item in enumerate(_PLAIN)}
    return sorted(
        gear,
        key=lambda item: (
            is_special(lists, item),
            plain.get(item, len(plain)),
            lists.gear[item].get("kind") != "melee",
        ),
    )


def is_special(lists: GameData, item: str) -> bool:
    """Whether it is another weapon in a rare material, or an attack of the body. There are hundreds of those."""
    row = lists.gear[item]
    return "base" in row or row.get("kind") == "limb" or "innate" in row.get("rules", ())


def _gear_likeness(lists: GameData, written: str, item: str) -> float:
    row = lists.gear[item]
    if base := row.get("base"):
        material = item.removesuffix(f"-{base}")
        return _gear_likeness(lists, written, base) + 0.5 if material in written else 0
    is_weapon = row.get("kind") in ("melee", "ranged")
    aliases = (alias for alias, meant in lists.aliases.items() if is_weapon and meant == item)
    likeness = max(_likeness(written, name) for name in (item, *aliases, *_KIN.get(item, ())))
    return likeness / 2 if is_special(lists, item) else likeness


def _likeness(written: str, name: str) -> float:
    """A shared word counts most, and then a near spelling. Anything less leaves the choices in their order."""
    words = name.split("-")
    shared = sum(word[:6] in written if word[3:] else _ends_a_word(word, written) for word in words) / len(words)
    spelling = SequenceMatcher(None, written, name).ratio()
    return shared + spelling if shared or spelling > _NEAR_SPELLING else 0


def _ends_a_word(word: str, written: str) -> bool:
    """A short word counts only so: a warbow is a bow, but a bowl is not."""
    return word not in _FILLERS and any(each.endswith((word, f"{word}s")) for each in written.split("-"))


def _rearmed(entry: Entry, text: str, meant: str, game: Game) -> Entry:
    theirs = [item for item in entry.gear if slug(item) == slug(text)]
    if not theirs:
        return entry
    gear = tuple(filter(None, (meant if item in theirs else item for item in entry.gear)))
    skills = entry.skills if meant else (*entry.skills, theirs[0])
    return replace(entry, gear=gear, skills=skills, stats=game.regear(entry, gear))


def _ruled(entry: Entry, text: str, meant: str) -> Entry:
    skills = tuple(rule for rule in entry.skills if slug(rule) != slug(text))
    if not meant or skills == entry.skills:
        return entry
    return replace(entry, skills=skills, traits=tuple(dict.fromkeys((*entry.traits, meant))))


def _retyped(entry: Entry, text: str, meant: str, game: Game, faction: str | None, led: bool) -> Entry:
    """The type fills in what the entry leaves out, as it does when a roster is read."""
    if entry.profile or not entry.unlisted or slug(entry.unlisted) != slug(text):
        return entry
    if not meant:
        return replace(entry, unlisted="")
    typed = retyped(entry, meant, game, faction, led)
    follows = entry.role is Role.HENCHMAN or (entry.role, typed.role) == (Role.HERO, Role.LEADER)
    return typed if follows else replace(typed, role=entry.role)
