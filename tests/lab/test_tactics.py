"""Tactics, missions and ruins."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from kit import fighter, situation
from lab_kit import EXAMPLES, matchup, rosters

from wavering import lab
from wavering.catalogue import NAMES, game_named
from wavering.lab import maps
from wavering.lab.fight import Fight
from wavering.lab.staging import ruins_for
from wavering.lab.watching import Move
from wavering.model.battle import Status
from wavering.model.roster import Entry
from wavering.simulated.geometry import BASE
from wavering.simulated.luck import Luck
from wavering.simulated.ruins import Box, Ruins


@pytest.mark.parametrize("plain", ["mixed", "rush", "hold"])
@pytest.mark.parametrize("game", NAMES)
def test_the_usual_tactic_wins_three_in_five(game, plain):
    """It stops once the share is two standard errors above that. A close case takes 960 battles."""
    fights, counts = [Fight(lab.Matchup([r, r], tactics=("shrewd", plain))) for r in rosters(game)], Counter()
    for number in range(1, 481):
        for fight in fights:
            counts.update(fight.play(1, number))
        decided = counts["wins", 0] + counts["wins", 1]
        if number % 48 == 0 and counts["wins", 0] - 0.6 * decided > 2 * (0.6 * 0.4 * decided) ** 0.5:
            break
    assert counts["wins", 0] >= 0.6 * decided


@pytest.mark.parametrize(("game", "step"), [("wyrdcry", "end"), ("wyrdcry-early", "morale"), ("wyrdcry-1", "morale")])
@pytest.mark.parametrize("round_", [1, 2, 3])
def test_three_seldom_beat_eleven(game, step, round_):
    few, many = ({"roster": f"example:{name}"} for name in EXAMPLES[game])
    few["fighters"] = [fighter(entry.name, status="out") for entry in rosters(game)[0].fighters[3:]]
    scene = situation(game, step, few, many, round=round_)
    ours, theirs = scene.rosters
    more = tuple(replace(entry, name=f"{entry.name} again", id=None) for entry in theirs.fighters[1:4])
    scene = replace(scene, rosters=(ours, replace(theirs, fighters=(*theirs.fighters, *more))))
    assert lab.play_on(scene, battles=30, seconds=999, seed=1).span(lambda p: p.wins)[1] < 0.1


def test_playing_on_starts_from_a_held_vault():
    ours, theirs = ({"roster": f"example:{name}"} for name in EXAMPLES["wyrdcry-1"])
    ours["fighters"] = [fighter("Osric", conditions=["holds-marker"])]
    last = situation("wyrdcry-1", "morale", ours, theirs, round=5, scenario="vault")
    assert lab.play_on(last, battles=4, seconds=999, seed=1).layouts["apart"].wins.value == 1


def test_either_side_may_win_an_escape():
    fight = Fight(lab.Matchup([rosters("wyrdcry-1")[0]] * 2, scenario="escape"))
    attacker_won = [fight.play(1, number)["wins", number % 2] for number in range(1, 61)]
    assert 12 <= sum(attacker_won) <= 48


def test_the_quick_do_not_charge_ahead_of_their_line():
    """Once the waiting is over, a wolf outreaches everyone else."""
    living, dead = rosters("coreheim")
    match = lab.Matchup([dead, replace(living, fighters=living.fighters[4:7])], tactics=("shrewd", "hold"))
    for number in (17, 18, 19, 20):
        for turn in lab.replay(match, 1, number).turns:
            if chargers := [e.fighter for e in turn.events if isinstance(e, Move) and e.how == "charges"]:
                assert not all(name.startswith("Dire Wolf") for name in chargers)
                break


@pytest.mark.parametrize("game", ["wyrdcry", "wyrdcry-early"])
def test_the_older_hunt_goes_to_whoever_carries_most(game):
    match = matchup(game, scenario="hunt")
    for watched in (lab.replay(match, 1, number) for number in range(1, 9)):
        end = watched.turns[-1]
        held = {name: [m.condition for m in state.marks].count("wyrdstone") for name, state in end.states.items()}
        ours, theirs = (sum(held[e.name] for e in r.fighters if end.on_table(e.name)) for r in match.rosters)
        assert max(held.values()) == 1 and sum(held.values()) <= 6 and not held["Zombie 1"]
        if watched.counts["ended", "last round"]:
            assert (watched.counts["wins", 0], watched.counts["wins", 1]) == (ours > theirs, theirs > ours)


def test_nobody_charges_a_troll_alone():
    living, dead = rosters("mordheim")
    rat = Entry("Rat", stats={"m": 5, "ws": 3, "s": 3, "t": 3, "i": 4, "ld": 5}, gear=("dagger",))
    troll = Entry("Troll", stats={"m": 2, "ws": 3, "s": 5, "t": 4, "w": 3, "i": 1, "a": 3, "ld": 9}, traits=("fear",))

    def tries(tactic):
        pair = replace(living, fighters=(rat,), faction=None), replace(dead, fighters=(troll,), faction=None)
        match = lab.Matchup(pair, tactics=(tactic, "rush"), scenario="skirmish", terrain="open")
        events = [e for n in range(1, 5) for turn in lab.replay(match, 1, n).turns for e in turn.events]
        return [e for e in events if not isinstance(e, Move) and e.rule == "fear.charging"]

    assert tries("mixed") and not tries("shrewd")


def test_a_wizard_keeps_behind_his_friends():
    behind = []
    for number in range(1, 9):
        start, *turns = lab.replay(matchup("coreheim", scenario="skirmish"), 1, number).turns
        come = {name: abs(at.imag - start.places["Old Crake"].imag) for name, at in turns[5].places.items()}
        behind.append(come["Old Crake"] < come["Zombie 1"])
    assert sum(behind) >= 7


@pytest.mark.parametrize("game", NAMES)
def test_a_run_plays_every_scenario_in_turn(game):
    names = [scenario.name for scenario in game_named(game).scenarios]
    assert [lab.replay(matchup(game), 1, 4 * n + 1).scenario.name for n in range(len(names))] == names


@pytest.mark.parametrize("scenario", ["defend", "breakthrough"])
def test_a_mission_is_won_where_its_rule_says(scenario):
    match, met = matchup("mordheim", scenario=scenario, tactics=("shrewd", "mixed")), 0
    side = {entry.name: n for n, roster in enumerate(match.rosters) for entry in roster.fighters}
    for watched in (lab.replay(match, 1, number) for number in range(1, 41)):
        if watched.counts["ended", "objective"]:
            start, end, winner = watched.turns[0], watched.turns[-1], watched.counts["wins", 1]
            up = {name: at for name, at in end.places.items() if end.states[name].status is Status.STANDING}
            if scenario == "defend":
                near = Counter(side[name] for name, at in up.items() if abs(at - 24 - 24j) - BASE / 2 <= 3 + 6)
                assert near[winner] > near[1 - winner]
            else:
                far = {n: at.imag if start.places[n].imag > 24 else 48 - at.imag for n, at in up.items()}
                assert sum(side[name] == winner and inches - BASE / 2 <= 2 for name, inches in far.items()) >= 2
            met += 1
    assert met


@pytest.mark.parametrize("game", ["mordheim", "wyrdcry-1"])
def test_ruins_are_the_same_from_either_edge_and_leave_the_sites_free(game):
    for scenario in game_named(game).scenarios:
        for ruins in (ruins_for(scenario, Luck(1, n)) for n in range(20)):
            far_corner = complex(scenario.size, scenario.size)
            for pieces in (ruins.buildings, ruins.rubble):
                corners = [corner for box in pieces for corner in box.corners]
                assert corners and all(min(abs(far_corner - a - b) for b in corners) < 1e-9 for a in corners)
            assert not any(box.grown(2).holds(site) for box in ruins.buildings for site in scenario.sites)


def test_what_gives_cover():
    ruins = Ruins([Box(10, 10, 14, 14)], [Box(30, 10, 33, 13)])
    assert ruins.sight(14.2, 14.6 + 15j) and ruins.covers(14.2, 14.4 + 14.8j)  # at a corner
    assert not ruins.sight(12, 12 + 15j) and not ruins.covers(12, 12 + 9j)  # behind a wall, and before it
    assert ruins.sight(31, 31 + 20j) and ruins.covers(31, 31 + 12j)  # over rubble, and in it
    assert not ruins.covers(31, 31 + 9.6j) and ruins.covers(31 + 20j, 31 + 9.6j)  # with his back to it, and facing it
    assert not ruins.covers(31, 31 + 20j) and not ruins.covers(31 + 10.5j, 31 + 12.5j)


def test_a_replay_shows_a_charge_in_one_step_headed_charges():
    seen = 0
    for number in (1, 2, 3):
        for step in lab.replay(matchup("mordheim", scenario="skirmish"), 1, number).steps:
            for n, event in enumerate(step.events):
                if isinstance(event, Move) and event.how == "charges":
                    declared = [e.text for e in step.events[:n] if not isinstance(e, Move) and e.rule == "turn.order"]
                    assert any(f"{event.fighter} charges" in text for text in declared)
                    assert step.title.endswith("Charges")
                    seen += 1
    assert seen > 10


@pytest.mark.parametrize("game", ["wyrdcry", "wyrdcry-1"])
def test_only_a_shrewd_carrier_retreats_and_by_three_inches_at_most(game):
    match, retreats = matchup(game, scenario="hunt", tactics=("shrewd", "mixed")), 0
    for turn in (turn for number in range(1, 21) for turn in lab.replay(match, 1, number).turns):
        for move in (event for event in turn.events if isinstance(event, Move) and event.how == "retreats"):
            assert move.fighter in [entry.name for entry in match.rosters[0].fighters]
            assert "wyrdstone" in [mark.condition for mark in turn.states[move.fighter].marks] or not turn.on_table(
                move.fighter
            )
            assert abs(move.end - move.start) <= 3 + 1e-9
            retreats += 1
    assert retreats


@pytest.mark.parametrize("game", ["wyrdcry", "wyrdcry-1"])
def test_a_reload_ends_the_activation_and_the_saved_action_comes_later(game):
    ours, theirs = rosters(game)
    gun = next(key for key, item in game_named(game).lists.gear.items() if "reload" in item.get("rules", ()))
    gunner = replace(ours.fighters[1], name="Gunner", gear=(gun,), skills=())
    match = lab.Matchup([replace(ours, fighters=(gunner, *ours.fighters[2:4])), theirs], terrain="open")
    later = 0
    for turn in (turn for number in range(1, 25) for turn in lab.replay(match, 1, number).turns):
        log = [*turn.log, ""]
        for n in (n for n, line in enumerate(log) if line == "Gunner reloads."):
            if shots := [m for m in range(n + 1, len(log)) if log[m].startswith("Gunner") and "Rolled" in log[m]]:
                assert shots[0] > n + 1
                later += 1
    assert later


def test_nobody_takes_a_shot_that_cannot_hit():
    living, dead = rosters("mordheim")
    archers = tuple(replace(e, gear=("bow",), stats={**e.stats, "bs": 2, "ws": 1}) for e in living.fighters)
    match = lab.Matchup([replace(living, fighters=archers), dead], scenario="skirmish")
    log = " ".join(line for n in range(1, 5) for turn in lab.replay(match, 1, n).turns for line in turn.log)
    assert "Needs 6+" in log and "Needs 7+" not in log


def test_a_hunt_shows_who_carries_tokens_and_the_score():
    watched = lab.replay(matchup("wyrdcry", scenario="hunt"), 1, 1)
    end = watched.turns[-1]
    held = [name for name, state in end.states.items() if "wyrdstone" in [mark.condition for mark in state.marks]]
    sides = [
        (r.name, sum(e.name in held and end.on_table(e.name) for e in r.fighters)) for r in watched.matchup.rosters
    ]
    assert end.score == "Tokens carried: {} {}, {} {}.".format(*sides[0], *sides[1]) and not watched.turns[0].score
    assert len(watched.turns[0].loose) == 6
    assert maps.turn_map(watched, end).count("#e0a800") == sides[0][1] + sides[1][1] > 0


@pytest.mark.parametrize("game", ["wyrdcry-1", "wyrdcry", "wyrdcry-early"])
def test_a_replay_tells_of_a_dropped_token_as_its_carrier_falls(game):
    match, drops = matchup(game, scenario="hunt", withdrawals=False), 0
    for watched in (lab.replay(match, 1, number) for number in range(1, 5)):
        log = [line for turn in watched.turns for line in turn.log]
        for n, (line, following) in enumerate(pairwise([*log, ""])):
            fell = re.fullmatch(r"(.+) takes \d+ damage and is out of action\.", line)
            if fell and f"{fell[1]} picks up a token." in log[:n]:
                assert following == f"{fell[1]} drops a token."
                drops += 1
            else:
                assert "drops" not in following
    assert drops


def test_a_carrier_who_gets_away_drops_nothing():
    match = matchup("wyrdcry-1", scenario="escape", withdrawals=False)
    logs = [[line for turn in lab.replay(match, 1, number).turns for line in turn.log] for number in range(1, 5)]
    away = [(line, log) for log in logs for line in log if line.endswith(" escapes with a token.")]
    assert away and not any(line.replace("escapes with", "drops") in log for line, log in away)


def test_a_win_by_getting_away_is_no_wipe_out():
    match, emptied = matchup("wyrdcry-1", scenario="escape"), 0
    for watched in (lab.replay(match, 7982, number) for number in range(1, 41)):
        for side, roster in enumerate(match.rosters):
            if watched.counts["wins", side] and not any(watched.turns[-1].on_table(e.name) for e in roster.fighters):
                assert not watched.counts["ended", "wipe-out"]
                emptied += 1
    assert emptied


def test_foes_who_share_a_marker_do_not_stand_and_stare():
    """A marker's reach is 1 inch, so two who hold one can always close in a move."""
    match, stares = matchup("wyrdcry-1", scenario="occupy"), 0
    for watched in (lab.replay(match, 1, number) for number in range(1, 9)):
        end = watched.turns[-1]
        for point in watched.scenario.objectives.values():
            there = [
                [e.name for e in r.fighters if end.on_table(e.name) and abs(end.places[e.name] - point) <= 1 + BASE / 2]
                for r in match.rosters
            ]
            stares += all(there) and all(f"{name} stays put." in end.log for side in there for name in side)
    assert not stares
