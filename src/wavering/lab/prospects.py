"""Stay or go, by playing on. It needs no threads or processes, so it runs on a phone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import randrange
from time import monotonic
from typing import Any

from wavering.kit.options import departures
from wavering.lab.fight import Fight
from wavering.lab.holding_on import deciding
from wavering.lab.layouts import LAYOUTS
from wavering.lab.matchup import CAVEAT, Matchup
from wavering.lab.setting_up import Moment, Resumed
from wavering.lab.tactics import TACTICS
from wavering.lab.tally import Estimate, Tally
from wavering.model.battle import Battle
from wavering.model.faults import BadInput, Fault
from wavering.model.words import listing
from wavering.reading import files
from wavering.situations import Situation

ENOUGH = 1000  # battles from each layout, for an interval of about 3 points either way


@dataclass(frozen=True)
class Prospect:
    """How it goes from one layout."""

    about: str
    wins: Estimate
    draws: Estimate
    losses: Estimate  # further fighters out of action
    heroes: dict[str, Estimate]  # each one's chance of being among them


@dataclass(frozen=True)
class Prospects:
    warband: str
    seed: int
    battles: int  # from each layout
    layouts: dict[str, Prospect]
    assumed: tuple[str, ...]
    matchup: Matchup  # its `left_out` and `not_modelled` belong with the figures

    def span(self, figure: Callable[[Prospect], Estimate]) -> tuple[float, float]:
        """The least and the most of a figure, over the layouts."""
        values = [figure(prospect).value for prospect in self.layouts.values()]
        return min(values), max(values)

    def to_json(self) -> dict[str, Any]:
        layouts = {
            key: {"about": p.about, "heroes": {name: risk._asdict() for name, risk in p.heroes.items()}}
            | {what: getattr(p, what)._asdict() for what in ("wins", "draws", "losses")}
            for key, p in self.layouts.items()
        }
        limits = {"left_out": self.matchup.left_out, "not_modelled": self.matchup.not_modelled, "caveat": CAVEAT}
        return {"seed": self.seed, "battles": self.battles, "layouts": layouts, "assumed": self.assumed, **limits}


def play_on(
    situation: Situation,
    warband: str | None = None,
    *,
    moment: Moment = "start",
    lead: int = 0,
    seconds: float = 1.8,
    battles: int = ENOUGH,
    seed: int | None = None,
    progress: Callable[[float], None] | None = None,
) -> Prospects:
    """Play to the end from each layout, until `seconds` or `battles` run out.

    `moment` is as for `holding`, and `lead` is added to the warband's score on objectives. `progress` hears the share
    that is done after every few battles, and may raise to cancel.
    """
    started, name = monotonic(), deciding(situation, warband)
    seed = randrange(1_000_000) if seed is None else seed
    with files.blaming(situation.file):
        matchup = _matchup(situation, name)
        opening = replace(situation, active=name) if situation.game.turn.alternates else situation

        def scored() -> Battle[Any]:
            battle = opening.battle()
            battle.warband(name).score += lead
            return battle

        fights = {key: Fight(matchup, Resumed(scored(), name, layout, moment)) for key, layout in LAYOUTS.items()}
        tallies, played, done = {key: Tally() for key in fights}, 0, 0.0
        while done < 1:
            played += 1
            for key, fight in fights.items():
                tallies[key].add([fight.play(seed, played)])
            done = min(1, max(played / max(1, battles), (monotonic() - started) / max(seconds, 1e-9)))
            if progress:
                progress(done)
    heroes = [fighter.name for fighter in situation.battle().warband(name).on_table if fighter.is_hero]
    layouts = {
        key: Prospect(
            LAYOUTS[key].about,
            tally.share("wins", 0),
            tally.share("draws"),
            tally.mean("casualties", 0),
            {hero: tally.share("fell", hero) for hero in heroes},
        )
        for key, tally in tallies.items()
    }
    tactic = f"{name} never leaves by choice. On both sides, {TACTICS[matchup.tactics[0]].about}."
    return Prospects(name, seed, played, layouts, (tactic, _played_for(matchup, scored())), matchup)


def _played_for(matchup: Matchup, battle: Battle[Any]) -> str:
    """The scenario, and the score from which it is played."""
    scorings = matchup.game.guide.scorings
    named, played = scorings.of(battle), scorings.named(battle.scenario.name)
    if named and named is not played:
        return f"Only a rout wins: what else would win {named.title} is left out."
    if not played:
        return f"The scenario is {battle.scenario.name}."
    score = listing(f"{name} {points}" for name, points in played.points(battle).items())
    return f"The scenario is {played.title}. {played.aim}" + f" {played.counts} so far: {score}." * bool(score)


def _matchup(situation: Situation, name: str) -> Matchup:
    battle = situation.battle()
    ours = battle.warband(name)
    others = [warband for warband in battle.warbands if warband is not ours and warband.on_table]
    if len(others) != 1 or not ours.opposes(others[0]):
        raise BadInput(
            Fault("", "Playing on needs one enemy warband on the table, and no other.", "Go by the exact chances.")
        )
    rosters = {roster.name: roster for roster in situation.rosters}
    options = departures(situation.game.switches, situation.rulings)
    return Matchup(
        [rosters[name], rosters[others[0].name]],
        options,
        effects=situation.effects,
        lists=situation.game.club_lists,
        scenario=battle.scenario.name,
    )
