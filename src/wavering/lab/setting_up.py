"""Puts one mustered battle back as it was, and sets the table for the next."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from wavering.kit.missions import Mission
from wavering.kit.scoring import PLACES, defender
from wavering.lab.contests import CONTESTS, Contest, OnMission
from wavering.lab.layouts import DEPLOYED, Layout, lay_out, man_markers
from wavering.lab.matchup import Matchup
from wavering.lab.shrewd import Shrewd
from wavering.lab.staging import about_a_find, ruins_for, trodden
from wavering.lab.tactics import General, Habits
from wavering.model.battle import Battle, Fighter, State, Warband
from wavering.model.scenario import Scenario
from wavering.simulated.arena import Arena
from wavering.simulated.geometry import CLOSE

# How far the turn has gone: not begun; last turn's conditions ended, with the test to come; or the test taken.
Moment = Literal["start", "opened", "tested"]


class Resumed(NamedTuple):
    """A battle that is under way. The side that could have left stays to the end."""

    battle: Battle[Any]
    staying: str
    layout: Layout
    moment: Moment


class _Stage(NamedTuple):
    scenario: Scenario
    options: Any
    attacker: Warband
    defender: Warband


class SetUp:
    def __init__(self, matchup: Matchup, resumed: Resumed | None) -> None:
        self.battle = battle = resumed.battle if resumed else matchup.battle()
        matchup.check(battle)
        self._resumed, self._skirmish, self._scorings = resumed, matchup.skirmish, matchup.game.guide.scorings
        self._ruined = matchup.terrain == "ruins"
        self.sides = [battle.warband(name) for name in matchup.names]
        self._stages = [self._as_it_stands()] if resumed else [*self._in_turn(matchup)]
        for bystander in battle.warbands:
            if bystander not in self.sides and not bystander.left:
                bystander.conditions += ("withdrawn",)  # it has nobody on the table
        self.states = [(fighter, self._readied(fighter)) for warband in self.sides for fighter in warband.fighters]
        self._warband_states = [warband.state for warband in self.sides]
        self._active, self.round = battle.active, battle.round
        staying = resumed.staying if resumed else None
        self._habits = [
            Habits.of(self._skirmish, battle, warband, tactic, matchup.withdrawals and warband.name != staying)
            for warband, tactic in zip(self.sides, matchup.tactics, strict=True)
        ]
        self._central = [*self._at_the_heart()]

    def _as_it_stands(self) -> _Stage:
        attacking, defending = sorted(self.sides, key=lambda side: side is defender(self.battle))
        return _Stage(self.battle.scenario, self.battle.options, attacking, defending)

    def _in_turn(self, matchup: Matchup) -> Iterator[_Stage]:
        """Each scenario four times running. The sides take turns to defend, but the smaller defends a find."""
        sizes = [len(side.fighters) for side in self.sides]
        for scenario in matchup.scenarios:
            for side in (0, 1) * 2:
                if agreed := matchup.options.get("defender"):
                    side = min(1, PLACES.index(str(agreed)))
                elif about_a_find(scenario) and sizes[side] > sizes[1 - side]:
                    side = 1 - side
                named = {"scenario": scenario.name, "defender": PLACES[side]}
                options = replace(self.battle.options, **{k: v for k, v in named.items() if k in matchup.game.switches})
                yield _Stage(scenario, options, self.sides[1 - side], self.sides[side])

    def _readied(self, fighter: Fighter) -> State:
        """The state in which he begins, without what he owed to where he stood."""
        marks = tuple(mark for mark in fighter.marks if mark.condition not in self._skirmish.terrain)
        return fighter.state._replace(marks=marks)

    def _at_the_heart(self) -> Iterator[Fighter]:
        """The leaders, the stupid, and a minder for them."""
        for warband, habits in zip(self.sides, self._habits, strict=True):
            minders = (hero for ward in habits.stupid[:1] for hero in self._skirmish.minders(self.battle, ward))
            minder = next((hero for hero in minders if hero is not warband.leader), None)
            yield from filter(None, (warband.leader, *habits.stupid, minder))

    def restore(self, number: int) -> None:
        """The battle as it began, for the scenario of battle `number`. The attacker goes first."""
        battle = self.battle
        for fighter, state in self.states:
            fighter.state = state
        for warband, before in zip(self.sides, self._warband_states, strict=True):
            warband.state = before
        self._stage = stage = self._stages[(number - 1) % len(self._stages)]
        battle.scenario, battle.options, battle.winner, battle.round = stage.scenario, stage.options, None, self.round
        battle.active = self._active if self._resumed else stage.attacker

    def deploy(self, number: int, arena: Arena) -> Contest | None:
        """Place the fighters and the ruins, and give each side its player. Returns the mission, if there is one."""
        scenario, field, resumed = self._stage.scenario, arena.field, self._resumed
        self.battle.effects.tape = field
        south, north = self.sides[:: -1 if number & 2 else 1]
        layout = resumed.layout if resumed else DEPLOYED
        garrison = self._stage.defender if scenario.garrisoned and not resumed else None
        lay_out(layout, scenario, self._skirmish, field, south, north, self._central, arena.luck, garrison)
        contest = self._brief(arena)
        if resumed and contest:
            contest.take_over()
        elif resumed and layout.gap(scenario, self._skirmish) > CLOSE:
            man_markers(field, self._scorings.named(scenario.name), self.sides)
        if self._ruined:
            ruins = ruins_for(scenario, arena.luck)
            standing = [fighter.at for side in self.sides for fighter in side.on_table] if resumed else None
            field.ruins = trodden(ruins, standing) if standing else ruins
        return contest

    def _brief(self, arena: Arena) -> Contest | None:
        scenario, _, attacking, defending = self._stage
        generals = {
            ours: (Shrewd if habits.tactic.weighs else General)(
                habits, self._skirmish, self.battle, arena.field, ours, theirs
            )
            for habits, ours, theirs in zip(self._habits, self.sides, self.sides[::-1], strict=True)
        }
        if not isinstance(scenario, Mission) or not (scoring := self._scorings.named(scenario.name)):
            arena.players = {side.name: general for side, general in generals.items()}
            return None
        cunning = [side for side, general in generals.items() if general.cunning]
        contest = CONTESTS[scenario.aim](scenario, scoring, self.battle, arena, attacking, defending, cunning)
        arena.players = {side.name: OnMission(contest, side, general) for side, general in generals.items()}
        return contest
