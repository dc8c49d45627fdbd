"""A warband between battles."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from wavering.catalogue import SUPERSEDED, game_for, game_named
from wavering.companion.aftermath import Succession, succession
from wavering.companion.entries import known_as, led_by, standing_notes
from wavering.companion.record.ids import new_id
from wavering.kit.game import Game
from wavering.kit.warband_lists import joined
from wavering.model.battle import State, Status
from wavering.model.keepers import with_beasts_following
from wavering.model.roster import Entry, Role, Roster, untagged
from wavering.rosters.retyping import type_of


@dataclass(frozen=True)
class Stamp:
    """Where a link or file was made, and how far things had got. Its fighters cannot say: a change may be undone."""

    source: str  # the same for all of one shelved warband, or of one side in one battle
    number: int  # of events there
    date: str  # of the last of them
    heir_was: Role | None = None  # the rank of one who is sent as the leader, though advances may yet unseat him

    def covers(self, other: "Stamp") -> bool:
        """Whether the other is no newer. Clocks are put back and copies are played apart, so both must say so."""
        return self.source == other.source and self.number >= other.number and self.date >= other.date


@dataclass(frozen=True)
class Shelved:
    """Its roster's `dead` are all who have died or been dismissed, so that no old file can bring them back."""

    roster: Roster
    export: Roster | None = None  # as its builder or sheet last had it; what differs from this is what only we know
    own_file: Roster | None = None  # likewise, the last of our own files that was taken back in, with its own id
    fallen: str = ""  # the id of a dead leader who has no successor yet
    rulings: Mapping[str, str | bool | int] = field(default_factory=dict)  # of the battle in which he fell
    stamp: Stamp | None = None  # of the last link or file that was taken in

    @property
    def game(self) -> Game:
        return game_for(self.roster)

    @property
    def vacant(self) -> bool:
        return bool(self.fallen) and not self.roster.leaders

    @property
    def late_leader(self) -> str:
        """The id of the last to die as its leader, if any has."""
        return next((entry.id for entry in reversed(self.roster.dead) if entry.role is Role.LEADER), "")

    def bereaved(self) -> "Shelved":
        """With its succession open, if nobody leads and a leader has died."""
        return self if self.roster.leaders or self.fallen else replace(self, fallen=self.late_leader)

    def knowing(self, other: Roster) -> "Shelved":
        """With any lists of a club's that the other roster uses."""
        return replace(self, roster=replace(self.roster, club_lists=joined(self.roster.club_lists, other.club_lists)))

    def suits(self, game: Game) -> bool:
        """Editions that read the same rosters share their warbands."""
        return game.is_edition_of(self.game)

    def carried_over(self) -> "Shelved | None":
        """As a new warband of the edition that superseded its own. Its notes open with what changes."""
        newer = SUPERSEDED.get(self.roster.game)
        if not (carry := game_named(newer).carry_over if newer else None):
            return None
        roster = replace(carry(self.roster), id=new_id())
        return Shelved(roster, export=self.export and carry(self.export), fallen=self.fallen)

    def with_past_of(self, origin: "Shelved", given: Roster) -> "Shelved":
        """For a warband that was fielded from `origin` as `given`, and is shelved apart from it."""
        ids = {old.id: new.id for old, new in zip(origin.roster.fighters, given.fighters, strict=True)}
        roster = replace(self.roster, dead=(*origin.roster.dead, *self.roster.dead))
        return replace(
            self, roster=roster, export=origin.export and replace(known_as(origin.export, ids), id=roster.id)
        )

    def fields_as(self, given: Roster) -> bool:
        """Whether that side in a battle may have been this very version, perhaps as a double with other ids."""
        ours, theirs = ([untagged(entry.name) for entry in roster.fighters] for roster in (self.roster, given))
        return ours == theirs

    def with_fighters(self, fighters: Iterable[Entry]) -> "Shelved":
        """Whoever is no longer among them is remembered as dead, and whoever is back is not."""
        living = {entry.id: entry for entry in fighters}
        dead = {entry.id: entry for entry in (*self.roster.dead, *self.roster.fighters) if entry.id not in living}
        absent = tuple(name for name in self.roster.absent if any(e.name == name for e in living.values()))
        roster = replace(self.roster, fighters=tuple(living.values()), dead=tuple(dead.values()), absent=absent)
        fallen = next((entry.id for entry in self.roster.leaders if entry.id in dead), self.fallen)
        return replace(self, roster=roster, fallen="" if roster.leaders else fallen)

    def succession(self, rehired: str | None = None) -> Succession:
        """Who should lead, as the fighters now are."""
        fallen = (entry for entry in self.roster.dead if self.vacant and entry.id == self.fallen)
        late = [replace(entry, name=f"the late {entry.name}", role=Role.LEADER) for entry in fallen]
        roster = replace(self.roster, fighters=(*late, *self.roster.fighters))
        return succession(self.game, roster, self.rulings, {e.id: State(Status.DEAD) for e in late}, None, rehired)

    def led_by(self, name: str) -> "Shelved":
        (heir,) = (entry for entry in self.roster.fighters if entry.name == name)
        return replace(self, roster=led_by(self.roster, heir.id), fallen="", rulings={})

    def reconsidered(self, before: Roster) -> "Shelved":
        """Whoever leads after a death does so by what he is, so another type opens the succession again."""
        was = {entry.id: entry for entry in before.fighters}
        leader = next((e for e in self.roster.leaders if e.id in was and was[e.id].profile != e.profile), None)
        if not (leader and self.late_leader):
            return self
        rank = type_of(leader, self.game, self.roster.faction).role
        unseated = replace(leader, role=rank if leader.profile and rank is not Role.LEADER else Role.HERO)
        vacant = self.with_fighters(unseated if e is leader else e for e in self.roster.fighters).bereaved()
        who = vacant.succession(leader.name if rank is Role.LEADER else None)
        stays = who.leader == leader.name or (was[leader.id].role is Role.LEADER and leader.name in who.heirs)
        return vacant.led_by(leader.name) if stays else vacant

    def settled(self) -> "Shelved":
        """With the successor in place, if a leader fell and the rules leave no choice."""
        heir = self.succession().leader if self.vacant else None
        return self.led_by(heir) if heir else self

    @property
    def heirs_rank(self) -> Role | None:
        """That of the one whom `settled` puts in place."""
        heir = self.succession().leader if self.vacant else None
        return next((entry.role for entry in self.roster.fighters if entry.name == heir), None)

    def unsettled(self, rank: Role | None) -> "Shelved":
        """The reverse of `settled`, as long as the rules here name the same successor."""
        if not (rank and self.late_leader and len(self.roster.leaders) == 1):
            return self
        (heir,) = self.roster.leaders
        fighters = tuple(replace(entry, role=rank) if entry is heir else entry for entry in self.roster.fighters)
        vacant = replace(self, roster=replace(self.roster, fighters=fighters)).bereaved()
        return vacant if vacant.succession().leader == heir.name else self

    def recruiting(self, recruit: Entry) -> "Shelved":
        """With one more fighter. One of the list's leader type leads only where the rules say so."""
        rank = Role.HERO if recruit.role is Role.LEADER else recruit.role
        more = self.with_fighters((*self.roster.fighters, replace(recruit, role=rank)))
        if recruit.role is not Role.LEADER:
            return more
        never_led = not self.roster.leaders and not self.fallen
        return more.led_by(recruit.name) if never_led or more.succession(recruit.name).leader == recruit.name else more

    def heirs(self) -> list[str]:
        """Those whom the player may now name as leader."""
        if self.vacant and not (who := self.succession()).lacks_heroes:
            return [who.leader] if who.leader else [*who.candidates]
        return possible_leaders(self.game, self.roster)

    def heirless(self) -> str:
        """The verdict, if its leader is dead and the rules leave nobody to follow."""
        return self.succession().words if self.vacant and not self.heirs() else ""

    def fielded(self, game: Game) -> Roster:
        roster = self.settled().roster
        formerly = {entry.name: "" for entry in roster.dead} | dict(roster.formerly)
        living = replace(roster, game=game.name, dead=(), formerly=formerly, notes=tuple(standing_notes(roster, game)))
        return with_beasts_following(living, game.lists)


def possible_leaders(game: Game, roster: Roster) -> list[str]:
    """Those to ask the player about, if the roster has not just one leader."""
    if roster.leaders:
        return [entry.name for entry in roster.leaders] if roster.leaders[1:] else []
    tied = succession(game, roster, {}, {}).candidates if roster.fighters else ()
    heroes = [entry.name for entry in roster.fighters if entry.role is Role.HERO]
    # A type from the lists is known to be no Hero, but one who was typed in may be.
    unlisted = [entry.name for entry in roster.fighters if entry.role is Role.HENCHMAN and not entry.profile]
    return [*tied] or heroes or unlisted or [entry.name for entry in roster.fighters if entry.role is Role.HENCHMAN]
