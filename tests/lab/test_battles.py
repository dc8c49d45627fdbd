"""Whole battles against what symmetry, the dice and the exact odds say."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from kit import band, fighter, odds, situation
from lab_kit import close, matchup, menagerie, rosters

import wavering
from wavering import lab
from wavering.catalogue import NAMES, game_named
from wavering.engine.table import play
from wavering.kit.turn import When
from wavering.lab.fight import Fight
from wavering.lab.matchup import MOST_A_SIDE
from wavering.lab.tactics import General, Habits
from wavering.lab.watching import Move
from wavering.model.battle import Status
from wavering.model.facts import Fact
from wavering.simulated.arena import Arena
from wavering.simulated.field import Field
from wavering.simulated.geometry import BASE
from wavering.simulated.luck import Luck


@pytest.mark.parametrize(("game", "scenario"), [(g, s.name) for g in NAMES for s in game_named(g).scenarios])
def test_a_mirror_match_is_even(game, scenario):
    first, second = lab.simulate(lab.Matchup([rosters(game)[0]] * 2, scenario=scenario), 120, seed=1).wins
    assert first + second > 60 and close(first, first + second, 0.5)


@pytest.mark.parametrize("game", NAMES)
def test_a_replay_is_the_battle_that_was_counted(game):
    """A run skips the words and remembers its workings; a replay does neither."""
    match = menagerie(game)
    run = Fight(match)
    for number in range(1, 31):
        assert lab.replay(match, 5, number).counts == run.play(5, number)


def two_d6(most):
    return Fraction(sum(a + b <= most for a in range(1, 7) for b in range(1, 7)), 36)


@pytest.mark.parametrize(
    ("game", "passes"),
    [("coreheim", lambda n: (13 - n) / 12), ("mordheim", two_d6), ("wyrdcry", lambda n: (7 - n) / 6)],
)
def test_tests_are_passed_as_often_as_their_dice_say(game, passes):
    taken, passed = Counter(), Counter()

    class Counting(Fight):
        def facts(self, *phase):
            for fact in super().facts(*phase):
                if fact.test:
                    taken[fact.test.target] += 1
                    passed[fact.test.target] += fact.test.passed
                yield fact

    run = Counting(matchup(game))
    reported = sum((run.play(2, number) for number in range(1, 151)), Counter())
    assert taken.total() == sum(count for key, count in reported.items() if key[0] == "taken") > 1000
    assert all(close(passed[target], trials, float(passes(target))) for target, trials in taken.items())


def duels(scene, turns, between):
    """Two fighters toe to toe, played by the lab's turn with only the `between` rules before it."""
    skirmish = scene.game.skirmish
    for number in range(600):
        battle = scene.battle()
        arena = Arena(Field(replace(battle, scenario=replace(battle.scenario, objectives={}))), Luck(3, number))
        for n, one in enumerate(battle.fighters.values()):
            arena.field.place(one, 10 + 10j + n * (BASE + skirmish.contact))
        arena.players = {
            ours.name: General(
                Habits.of(skirmish, battle, ours, "rush", False), skirmish, battle, arena.field, ours, foe
            )
            for ours, foe in (battle.warbands, battle.warbands[::-1])
        }
        for turn in range(turns):
            battle.active = battle.warbands[turn % 2]
            list(play(between(battle) if turn else (), battle, arena))
            for phase in (phase for phase in scene.game.turn.phases if phase.when is When.DURING):
                decided = skirmish.plays.get(phase.key)
                list(play([decided] if decided else scene.game.turn.agenda(phase, battle).values(), battle, arena))
            if any(one.out for one in battle.fighters.values()):
                break
        yield battle.fighters


@pytest.mark.parametrize(
    ("game", "hans", "ulf"),
    [
        ("coreheim", {"ws": 7, "i": 6, "gear": ["sword", "shield"]}, {"ws": 9, "i": 4, "a": 2, "gear": ["club"]}),
        ("mordheim", {"ws": 4, "i": 3, "gear": ["sword", "shield"]}, {"ws": 3, "i": 3, "a": 2, "gear": ["axe"]}),
    ],
)
def test_an_isolated_melee_agrees_with_the_exact_odds(game, hans, ulf):
    rest = {"m": 4, "ld": 7} | ({"s": 3, "t": 3} if game == "mordheim" else {})
    scene = situation(
        game, "melee", band("A", fighter("Hans", **hans, **rest)), band("B", fighter("Ulf", **ulf, **rest))
    )
    exact = float(wavering.melee_odds(scene).to_json()["winner"]["A"])

    def recovery(battle):
        rules = scene.game.turn.agenda(scene.game.turn.phases[0], battle)
        return [rules["open"], rules["stand"]]  # but no rout test

    assert close(sum(fighters["Ulf"].out for fighters in duels(scene, 99, recovery)), 600, exact)


def test_an_activation_agrees_with_the_exact_odds():
    stats = {"move": 5, "fight": 3, "defense": 3, "bravery": 4}
    hans = fighter("Hans", gear=["axe"], health=99, **stats)
    ghoul = fighter("Ghoul", traits=["fear"], health=8, **stats)
    scene = situation(
        "wyrdcry", "attack", band("A", hans), band("B", ghoul), attacks=[{"by": "Hans", "on": "Ghoul"}] * 2
    )
    exact = float(Fraction(odds(scene)["fighters"]["Ghoul"]["status"]["out"]))
    assert close(sum(fighters["Ghoul"].out for fighters in duels(scene, 1, None)), 600, exact)


@pytest.mark.parametrize(
    ("game", "brave", "timid", "sign"),
    [
        ("coreheim", 3, 10, ("failed", 0, "rout")),
        ("mordheim", 10, 5, ("failed", 0, "rout")),
        ("wyrdcry-early", 2, 6, ("failed", 0, "morale")),
        ("wyrdcry", 2, 6, ("became", 0, "panicked")),
    ],
)
def test_the_braver_break_less(game, brave, timid, sign):
    (living, dead), stat = rosters(game), game_named(game).morale_stat.key

    def with_nerve(number):
        fighters = tuple(replace(entry, stats={**entry.stats, stat: number}) for entry in living.fighters)
        return lab.Matchup([replace(living, fighters=fighters), dead], tactics=("rush", "rush"), withdrawals=False)

    study = lab.compare([with_nerve(timid), with_nerve(brave)], 100, seed=4)
    assert study.differences[1].mean(*sign).high < 0


@pytest.mark.parametrize("game", NAMES)
def test_without_psychology_only_warbands_test(game):
    tally = lab.simulate(menagerie(game, options={"psychology": False}), 20, seed=1).tallies[0]
    assert {kind for _, _, kind in tally.kinds("taken")} <= {"rout", "morale"}


def test_the_first_turn_and_the_edges_are_shared_out():
    openings = [lab.replay(matchup("coreheim"), 1, number).turns for number in range(1, 5)]
    assert len({(first.title, start.places["Griet"].imag < 24) for start, first, *_ in openings}) == 4


def test_holding_means_standing_and_rushing_does_not():
    def inches_walked(tactic):
        turns = lab.replay(matchup("mordheim", tactics=(tactic, "rush"), terrain="open"), 1, 2).turns[:4]
        return sum(
            abs(e.end - e.start) for t in turns for e in t.events if isinstance(e, Move) and e.fighter == "Roofer 1"
        )

    assert inches_walked("hold") <= 10 < inches_walked("rush")


def test_heroes_mind_the_stupid_and_the_leader_keeps_his_people_in_range():
    turns = [
        turn for n in range(1, 21) for turn in lab.replay(menagerie("coreheim", scenario="skirmish"), 1, n).turns[1:6]
    ]
    checks = [e.rule for t in turns for e in t.events if isinstance(e, Fact) and e.rule.startswith("stupid.")]
    assert checks.count("stupid.check") > 0.9 * len(checks) > 0
    near = [
        abs(turn.places[name] - turn.places["Captain Aldert"]) - BASE <= 7
        for turn in turns
        for name in ("Griet", "Joost", "Wim")
        if turn.states[name].status is Status.STANDING
    ]
    assert sum(near) > 0.8 * len(near)


def test_the_biggest_warbands_fit_on_the_table():
    for game in ("wyrdcry", "coreheim"):
        roster = rosters(game)[0]
        horde = replace(
            roster, fighters=tuple(replace(roster.fighters[-1], name=f"Man {n}") for n in range(MOST_A_SIDE))
        )
        places = list(lab.replay(lab.Matchup([horde, horde]), 1).turns[0].places.values())
        size = game_named(game).scenarios[0].size
        assert all(BASE / 2 - 1e-9 <= n <= size - BASE / 2 + 1e-9 for point in places for n in (point.real, point.imag))
        assert min(abs(a - b) for n, a in enumerate(places) for b in places[:n]) >= BASE


@pytest.mark.parametrize("game", ["coreheim", "mordheim", "wyrdcry-1"])
def test_a_replays_steps_tell_all_of_it_and_show_each_move_made(game):
    watched = lab.replay(matchup(game), 1)
    assert [line for step in watched.steps for line in step.log] == [line for t in watched.turns for line in t.log]
    assert len(watched.steps) > len(watched.turns)
    assert not [step for step in watched.steps[1:-1] if all("no rout test" in line for line in step.log)]
    for before, step in zip(watched.steps, watched.steps[1:], strict=False):
        moved = {event.fighter: event.end for event in step.events if isinstance(event, Move)}
        assert step.places == before.places | moved and set(moved) <= set(watched.concerned(step))
