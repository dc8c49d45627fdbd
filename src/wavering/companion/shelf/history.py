"""A shelved warband is stored as its versions, each the change from the one before, so any can be had back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from wavering.companion.record.edits import RosterEdit, edit_between
from wavering.companion.shelf.warband import Shelved, Stamp
from wavering.model.roster import Roster


@dataclass(frozen=True)
class KeptFrom:
    """The moment of a battle at which a warband was kept. Keeping it again brings only what has changed since."""

    battle: str  # its seed, which every copy of it shares, and the side's id
    event: str
    known_as: Mapping[str, str] = field(default_factory=dict)  # the shelf's id for a fighter, where it is another
    table: str = ""  # the id of the copy that it was kept from, which may be another member's

    @property
    def seed(self) -> str:
        return self.battle.split()[0]


@dataclass(frozen=True)
class Version:
    title: str
    date: str = ""
    roster: RosterEdit | None = None
    export: RosterEdit | None = None
    own_file: RosterEdit | None = None
    fallen: str = ""
    rulings: Mapping[str, str | bool | int] = field(default_factory=dict)
    kept_from: KeptFrom | None = None
    stamp: Stamp | None = None
    restores: int = 0  # the number of the earlier version that it goes back to, if that is all it does
    undoes: bool = False  # it is an undo, so the next undo goes further back
    id: str = ""


class History:
    def __init__(self, events: Iterable[Version] = ()) -> None:
        self.events: list[Version] = []
        self.states: list[Shelved] = []
        self._kept: list[dict[str, KeptFrom]] = []  # for each version, the last keeping of each battle
        for version in events:
            self.add(version)

    @property
    def number(self) -> int:
        return len(self.events)

    @property
    def now(self) -> Shelved:
        return self.states[-1]

    @property
    def before(self) -> int:
        """The number of the version that an undo would go back to; 0 if there is none."""
        last = self.events[-1]
        number = last.restores if last.undoes else self.number
        while self.events[number - 1].undoes:
            number = self.events[number - 1].restores
        return number - 1

    @property
    def lineage(self) -> list[Shelved]:
        """The versions that have led to this one, oldest first. Those that were taken back are not among them."""
        states, number = [], self.number
        while number:
            restores = self.events[number - 1].restores
            states += [] if restores else [self.states[number - 1]]
            number = restores or number - 1
        return states[::-1]

    def made(self, stamp: Stamp) -> bool:
        """Whether that link or file is of one of these very versions, and so has brought nothing from elsewhere."""
        dates = [version.date for version in self.events[stamp.number - 1 : stamp.number]]
        return stamp.source == self.events[0].id and dates == [stamp.date]

    @property
    def keepings(self) -> list[KeptFrom]:
        """The last of each battle's, unless it was taken back."""
        return list(self._kept[-1].values())

    def last_kept(self, battle: str) -> KeptFrom | None:
        return self._kept[-1].get(battle)

    def owed_from(self) -> list[KeptFrom]:
        """The keepings that brought the injury rolls which are still owed."""

        def owed(state: Shelved) -> set[tuple[str, str]]:
            return {(entry.id, each.id) for entry in state.roster.fighters for each in entry.injuries if each.owed}

        sources, before = dict[tuple[str, str], KeptFrom](), set[tuple[str, str]]()
        for version, rolls in zip(self.events, map(owed, self.states), strict=True):
            if version.kept_from:
                sources |= dict.fromkeys(rolls - before, version.kept_from)
            before = rolls
        return [source for roll, source in sources.items() if roll in before]

    def version_of(self, new: Shelved, title: str) -> Version:
        """The version that would make it so."""
        old = self.now if self.states else None

        def edit(was: Roster | None, now: Roster | None) -> RosterEdit | None:
            return edit_between(was, now) if now else None

        return Version(
            title,
            roster=edit(old.roster if old else None, new.roster),
            export=edit(old.export if old else None, new.export),
            own_file=edit(old.own_file if old else None, new.own_file),
            fallen=new.fallen,
            rulings=new.rulings,
            stamp=new.stamp,
        )

    def following(self, version: Version) -> Shelved:
        if version.restores:
            return self.states[range(self.number).index(version.restores - 1)]
        old = self.now if self.states else Shelved(_edited(None, version.roster) or _missing())
        return replace(
            old,
            roster=_edited(old.roster, version.roster) or old.roster,
            export=_edited(old.export, version.export),
            own_file=_edited(old.own_file, version.own_file),
            fallen=version.fallen,
            rulings=version.rulings,
            stamp=version.stamp,
        )

    def add(self, version: Version) -> None:
        self.states.append(self.following(version))
        kept = self._kept[version.restores - 1] if self._kept else {}
        source = version.kept_from
        self._kept.append({**kept, source.battle: source} if source else kept)
        self.events.append(version)


def _edited(roster: Roster | None, edit: RosterEdit | None) -> Roster | None:
    return edit.applied_to(roster) if edit else roster


def _missing() -> Roster:
    raise ValueError("a first version with no roster")
