"""A warband between battles."""

import re
from dataclasses import dataclass, replace

from wavering.companion.aftermath import Succession, succession
from wavering.companion.entries import identified, led_by
from wavering.companion.position import Position
from wavering.core.battle import State, Status
from wavering.core.faults import BadInput, Fault
from wavering.core.game import Game
from wavering.core.roster import Entry, Role, Roster
from wavering.games import game_named


@dataclass(frozen=True)
class Kept:
    roster: Roster
    imported: Roster  # as its file last had it; what differs from this is what only we know
    fallen: Entry | None = None  # a dead leader who has no successor yet
    rulings: tuple[tuple[str, str | bool | int], ...] = ()  # of the battle in which he fell

    @classmethod
    def of(cls, roster: Roster) -> "Kept":
        return cls(identified(roster), identified(roster))

    @property
    def game(self) -> Game:
        return game_named(self.roster.game)

    def suits(self, game: Game) -> bool:
        """Editions that read the same rosters share their warbands."""
        return game is self.game or game.roster_formats == self.game.roster_formats

    def is_same(self, roster: Roster) -> bool:
        ours = self.roster
        alike = ours.source_id == roster.source_id if ours.source_id and roster.source_id else ours.name == roster.name
        return alike and self.suits(game_named(roster.game))

    def differs_from(self, played: Roster) -> bool:
        """Whether it has changed since that battle, or never was the roster that played."""

        def essence(roster: Roster) -> list[Entry]:
            return [replace(entry, name="") for entry in identified(roster).fighters]

        return essence(self.settled().roster) != essence(played)

    def succession(self, heir: str | None = None, rehired: str | None = None) -> Succession:
        """Who should lead, as the fighters now are."""
        dead = (
            [replace(self.fallen, name=f"the late {self.fallen.name}")]
            if self.fallen and not self.roster.leaders
            else []
        )
        roster = replace(self.roster, fighters=(*dead, *self.roster.fighters))
        return succession(
            self.game, roster, dict(self.rulings), {e.name: State(Status.DEAD) for e in dead}, heir, rehired
        )

    def led_by(self, name: str) -> "Kept":
        return Kept(led_by(self.roster, name), self.imported)

    def settled(self) -> "Kept":
        """With the successor in place, if a leader fell and the rules leave no choice."""
        heir = self.succession().leader if self.fallen and not self.roster.leaders else None
        return self.led_by(heir) if heir else self

    def recruiting(self, recruit: Entry) -> "Kept":
        """With one more fighter. One of the list's leader type leads only where the rules say so."""
        rank = Role.HERO if recruit.role is Role.LEADER else recruit.role
        kept = replace(self, roster=replace(self.roster, fighters=(*self.roster.fighters, replace(recruit, role=rank))))
        if recruit.role is Role.LEADER and kept.succession(rehired=recruit.name).leader == recruit.name:
            return kept.led_by(recruit.name)
        return kept

    def burying(self, *names: str) -> "Kept":
        fallen = next((entry for entry in self.roster.leaders if entry.name in names), self.fallen)
        living = tuple(entry for entry in self.roster.fighters if entry.name not in names)
        return replace(self, roster=replace(self.roster, fighters=living), fallen=fallen)


def after_battle(position: Position, side: int, before: Kept | None) -> Kept:
    """The warband as it comes home. A casualty not marked dead has recovered."""
    roster, fates = position.rosters[side], position.aftermath.fates
    for leader in roster.leaders:
        if position.states.get(leader.name, State()).status is Status.OUT and leader.name not in fates:
            raise BadInput(Fault("", f"Mark first whether {leader.name} recovered or is dead.", ""))
    clubs_own = {effect.name for effect in position.effects}
    home = {entry.name: re.sub(r" \(\d\)$", "", entry.name) for entry in roster.fighters}
    if len(set(home.values())) < len(home):
        home = {name: name for name in home}
    fighters = (
        replace(e, name=home[e.name], traits=tuple(t for t in e.traits if t not in clubs_own)) for e in roster.fighters
    )
    whole = identified(replace(roster, fighters=tuple(fighters), absent=(), notes=()))
    kept = Kept(whole, before.imported if before else whole, rulings=tuple(position.rulings.items()))
    kept = kept.burying(*(home[name] for name, fate in fates.items() if fate == "dead" and name in home))
    heir = home.get(position.aftermath.heirs.get(roster.name, ""))
    return kept.led_by(heir) if heir else kept


def possible_leaders(game: Game, roster: Roster) -> list[str]:
    """Those to ask the player about, if the roster has not just one leader."""
    if roster.leaders:
        return [entry.name for entry in roster.leaders] if roster.leaders[1:] else []
    tied = succession(game, roster, {}, {}).candidates if roster.fighters else ()
    heroes = [entry.name for entry in roster.fighters if entry.role is Role.HERO]
    return [*tied] or heroes or [entry.name for entry in roster.fighters if entry.role is Role.HENCHMAN]
