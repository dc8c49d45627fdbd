"""A battle that is played from memory equals its replay, which remembers nothing, whatever effects are in play."""

from dataclasses import dataclass, fields, replace
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from lab_kit import menagerie

from wavering import lab
from wavering.catalogue import NAMES, game_named
from wavering.engine.effect_index import EffectIndex
from wavering.lab import watch
from wavering.lab.fight import Fight
from wavering.model.battle import Battle, Fighter, Mark, State, Warband, WarbandState
from wavering.model.effects import EVERYONE, Does, Effect, Reach, Until
from wavering.model.facts import Fact
from wavering.model.game_data import Condition

CHARM = "charmed"  # a condition that lasts while another fighter stands
GRANTED = ("fear", "stupid", "frenzy", "mounted")
LEADERS_STRENGTH = Effect("leader", Does.MODIFY, ("strength",), 2, Reach.FRIENDS, until=Until.DOWN)


@cache
def with_a_charm(name):
    game = game_named(name)
    conditions = {**game.lists.conditions, CHARM: Condition("is charmed", until=Until.DOWN)}
    return replace(game, lists=replace(game.lists, conditions=conditions))


@dataclass(frozen=True)
class Charmed(lab.Matchup):
    charms: tuple = ()  # who is charmed and by whom, each by his place in the battle

    @property
    def game(self):
        return with_a_charm(self.rosters[0].game)

    def battle(self):
        battle = super().battle()
        fighters = list(battle.fighters.values())
        for whom, by in self.charms:
            fighters[whom].state = State(marks=(Mark(CHARM, fighters[by].name),))
        return battle


class Noted(Fight):
    def new_arena(self, luck):
        arena = super().new_arena(luck)
        say = arena.say
        arena.say = lambda words, changes=(): self.noted.extend(changes) or say(words, changes)
        return arena

    def facts(self, *phase):
        for fact in super().facts(*phase):
            self.noted += told([fact])
            yield fact


def told(events):
    """Every change and every test, in order. Only a replay keeps the face of the die."""
    facts = (event for event in events if isinstance(event, Fact))
    return [each for fact in facts for each in (*fact.changes, fact.test and replace(fact.test, roll=None)) if each]


def first_difference(game, effects, charms=(), seed=1, battles=4):
    """The number of the first battle of a run that is not the same as its replay."""
    match = Charmed(menagerie(game).rosters, effects=effects, charms=charms)
    run = Noted(match)
    for number in range(1, battles + 1):
        run.noted, replay = [], lab.replay(match, seed, number)
        counts = run.play(seed, number)
        if (counts, run.noted) != (replay.counts, told(event for turn in replay.turns for event in turn.events)):
            return number
    return None


@cache
def effects_of(game):
    lists = with_a_charm(game).lists
    states = [key for key, condition in lists.conditions.items() if condition.kind == "state"]
    granted = st.sampled_from([trait for trait in GRANTED if trait in lists.traits])
    lasting = st.sampled_from(["leader", "hero", EVERYONE, CHARM])
    tags = lasting | lasting | granted | st.sampled_from([*states, *lists.warband_conditions])
    few = st.lists(tags, max_size=1).map(tuple) | st.just(())
    until = st.sampled_from([Until.DOWN, Until.OUT, Until.BATTLE])

    # A few topics at a time, so that effects meet on one.
    keys = st.sampled_from([key for key, topic in lists.topics.items() if Does.GRANT not in topic.does])
    topics = st.shared(st.lists(keys, min_size=3, max_size=8))

    @st.composite
    def on_a_topic(draw):
        key = draw(st.sampled_from(draw(topics)))
        topic = lists.topics[key]
        does, reaches = draw(st.sampled_from(topic.does)), draw(st.sampled_from(Reach))
        within = draw(st.sampled_from([None, 3, 12])) if topic.measured and reaches is not Reach.SELF else None
        amount = draw(st.sampled_from([2, 1, -1]))
        gives = "panicked" if does is Does.FORCE and "panicked" in states else ""
        limits = {limit: draw(few) for limit in ("unless", "never")}
        spends = draw(st.sampled_from(["", "", CHARM])) if does in (Does.IMMUNE, Does.REROLL) else ""
        return Effect(draw(tags), does, (key,), amount, reaches, within, draw(until), gives, spends=spends, **limits)

    # A trait that is carried by a granted trait could grant itself.
    bearers = lasting | st.sampled_from(states)
    grants = st.builds(Effect, bearers, st.just(Does.GRANT), until=until, gives=granted)
    return st.tuples(st.lists(on_a_topic(), min_size=8, max_size=16), st.lists(grants, max_size=2))


@pytest.mark.parametrize("game", [name for name in NAMES if game_named(name).skirmish])
@settings(max_examples=6, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_random_effects_leave_a_battle_equal_to_its_replay(game, data):
    effects, grants = data.draw(effects_of(game))
    places = st.integers(0, sum(len(roster.fielded) for roster in menagerie(game).rosters) - 1)
    charms = data.draw(st.lists(st.tuples(places, places), min_size=3, max_size=8))
    assert first_difference(game, (*effects, *grants), tuple(charms), data.draw(st.integers(0, 999))) is None


def blind_to(kind, key):
    def blind(patch):
        patch.setitem(watch.CHANGING, kind, tuple(each for each in watch.CHANGING[kind] if each != key))

    return blind


def deaf_to(key, value):
    """The index no longer tells the memory of this."""
    return lambda patch: patch.setattr(EffectIndex, key, property(lambda _: value, lambda *_: None), raising=False)


def strength(tag, **keys):
    return replace(LEADERS_STRENGTH, **{"name": tag} | keys)


@pytest.mark.parametrize(
    ("game", "effect", "harm"),
    [
        ("mordheim", LEADERS_STRENGTH, blind_to(Fighter, "standing")),
        ("mordheim", strength("leader", until=Until.OUT), blind_to(Fighter, "out")),
        ("mordheim", strength("leader", within=4), deaf_to("measurings", 0)),
        ("mordheim", strength("stood-up"), deaf_to("on_growth", lambda: None)),
        ("mordheim", strength(CHARM, reaches=Reach.SELF), blind_to(Fighter, "standing")),
        ("wyrdcry", Effect("wavering", Does.MODIFY, ("fight",), 3), blind_to(Warband, "conditions")),
    ],
    ids=["a standing leader", "a leader", "a range", "a new condition", "a charm", "a warband's condition"],
)
def test_a_memory_that_overlooks_something_is_found_out(game, effect, harm, monkeypatch):
    charms = tuple((n, n + 1) for n in range(12))
    harm(monkeypatch)
    found = first_difference(game, (effect,), charms, battles=20)
    monkeypatch.undo()
    assert found and not first_difference(game, (effect,), charms, battles=found)


def test_all_that_a_battle_can_change_is_watched():
    assert {key.strip("_") for key in watch.CHANGING[Fighter]} >= set(State._fields)
    assert set(watch.CHANGING[Warband]) >= set(WarbandState._fields)
    fixed = {"warbands", "options", "lists", "scenario", "effects", "fighters"}
    assert {field.name for field in fields(Battle)} - fixed == set(watch.CHANGING[Battle])
