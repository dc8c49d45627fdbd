"""What one trait, item or point is worth to a warband: in wins, and in its own plain henchmen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from wavering.lab import club_digest
from wavering.lab.alteration import altered
from wavering.lab.club import Club, between, enrolled, play
from wavering.lab.conclusion import TOO_FEW, doubts, points
from wavering.lab.digest import Figure, Json
from wavering.lab.findings import can_judge, findings
from wavering.lab.matchup import MOST_A_SIDE, Matchup
from wavering.lab.tally import Estimate
from wavering.model.roster import Entry, Role, Roster, stem
from wavering.model.words import listing

_RECRUITS = 2  # one moves the wins too little to measure well


@dataclass(frozen=True)
class Worth:
    club: Club  # the first warband against the rest: as it is, with the change, and with recruits in its place
    henchman: str | None  # the recruits' type, if there is one and room for them
    gear_changed: bool

    @property
    def change(self) -> Estimate:
        return findings(self.club)[0].change

    @property
    def henchmen(self) -> Estimate | None:
        """How many it equals, if they clearly help. The range runs between the worst ends of both intervals."""
        _, *recruits = findings(self.club)
        if not recruits or not recruits[0].real or recruits[0].change.low <= 0:
            return None
        scale = recruits[0].change
        ends = [_RECRUITS * ours / theirs for ours in self.change[1:] for theirs in scale[1:]]
        return Estimate(_RECRUITS * self.change.value / scale.value, min(ends), max(ends))

    @property
    def title(self) -> str:
        return f"{self.club.names[0]} against {listing(self.club.names[1:])}: {self.club.matchups[0].rules}"

    @property
    def figure(self) -> Figure:
        return Figure(
            "Wins", self.club.names[0], True, [self.club.share(0, n) for n in range(len(self.club.labels))], []
        )

    @property
    def conclusion(self) -> list[str]:
        club, (found, *_) = self.club, findings(self.club)
        if not can_judge(club):
            return [TOO_FEW]
        before, after = club.share(0, 0).value, club.share(0, 1).value
        does = "loses" if after < before else "gains"
        lines = [
            f"With {club.labels[1]}, {club.names[0]} {does} {points(found.change)}: "
            f"its share of wins goes from {before:.1%} to {after:.1%}.",
            "We are 95% sure that this is more than luck." if found.real else "That may be luck.",
        ]
        if not self.henchman:
            return [*lines, "It has no plain henchman, or no room for more, to measure that by."]
        if not self.henchmen and club.studies[0].tallies[0].peeked:
            return [*lines, "More battles are needed to give it a price in henchmen."]
        if not (price := self.henchmen):
            return [*lines, f"Adding {club.labels[2]} did not clearly help it, so the change has no price in henchmen."]
        value, *ends = (-number if does == "loses" else number for number in price)
        size = f"{abs(value):.1f}" if round(value, 1) else "under 0.1"
        like = f"{'losing' if does == 'loses' else 'gaining'} {size} of its plain henchmen ({self.henchman})"
        return [*lines, f"It is like {like}; the true number may be from {min(ends):.1f} to {max(ends):.1f}."]

    @property
    def doubts(self) -> list[str]:
        lines = []
        if not any(study.differences[1].squares.total() for study in self.club.studies):
            lines.append("The change altered no battle at all, so it may be something that the lab never uses.")
        if self.gear_changed:
            lines.append("The item changed no characteristic. If the roster's numbers include it, change them too.")
        if self.henchmen:
            lines.append(
                f"A henchman's worth was measured by adding {_RECRUITS} more, and sharing out what they brought."
            )
        return [*lines, *doubts(self.club)]

    def to_json(self) -> Json:
        price = self.henchmen
        worth = {"change": self.change._asdict(), "henchman": self.henchman, "henchmen": price and price._asdict()}
        return club_digest.to_json(self.club) | {"conclusion": self.conclusion, "doubts": self.doubts, "worth": worth}


def worth_of(
    change: str,
    rosters: Sequence[Roster],
    rules: Matchup,
    battles: int | None = None,
    *,
    within: float | None = None,
    **how: Any,
) -> Worth:
    """The first roster plays each of the rest, with and without the change. Otherwise as `all_play_all`."""
    worth, pairings = to_be_priced(change, rosters, rules, within)
    return replace(worth, club=play(worth.club, pairings, battles, **how))


def to_be_priced(
    change: str, rosters: Sequence[Roster], rules: Matchup, within: float | None
) -> tuple[Worth, list[list[Matchup]]]:
    """The question with nothing played yet, and what each pair is to play."""
    ours, *foes = enrolled(rosters)
    changed, words = altered(ours, change, rules)
    versions = {"as it is": ours, words: changed}
    plain = plain_henchman(ours) if len(ours.fielded) + _RECRUITS <= MOST_A_SIDE else None
    if plain:
        taken = {entry.name for roster in rosters for entry in roster.fighters}
        free = [name for n in range(len(taken) + _RECRUITS) if (name := f"Recruit {n + 1}") not in taken]
        recruits = (replace(plain, name=name, id="") for name in free[:_RECRUITS])
        versions[f"{_RECRUITS} more like {plain.name}"] = replace(ours, fighters=(*ours.fighters, *recruits))
    pairings = [[between(version, foe, rules) for version in versions.values()] for foe in foes]
    names = [roster.name for roster in (ours, *foes)] if foes[1:] else pairings[0][0].names
    club = Club(names, list(versions), [(0, n) for n in range(1, len(names))], [], [0], within)
    gear_changed = any(old.gear != new.gear for old, new in zip(ours.fighters, changed.fighters, strict=True))
    return Worth(club, stem(plain.name) if plain else None, gear_changed), pairings


def plain_henchman(roster: Roster) -> Entry | None:
    """The least equipped of its commonest type of henchman."""
    henchmen = [entry for entry in roster.fielded if entry.role is Role.HENCHMAN]
    types = Counter(entry.profile or stem(entry.name) for entry in henchmen)
    return min(henchmen, key=lambda e: (-types[e.profile or stem(e.name)], len(e.gear + e.skills)), default=None)
