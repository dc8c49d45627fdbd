"""Plays every game at random through the companion, and checks what must hold in all of them."""

import random

import pytest
from table_kit import Played, club_in

from wavering import games
from wavering.companion.people import Question
from wavering.companion.walk import open_question
from wavering.rosters import example_rosters


def random_action(played, chance):
    position = played.match.position
    battle, game = position.battle(), position.game
    fighter = chance.choice(list(battle.fighters))
    side = chance.randrange(len(battle.warbands))
    anytime = [
        ("status", {"fighter": fighter, "status": chance.choice([s for s in game.statuses if s != "dead"])}),
        ("status", {"fighter": fighter, "status": "out"}),
        ("condition", {"fighter": fighter, "condition": chance.choice(list(game.lists.conditions))}),
        ("undo", {}),
        ("redo", {}),
    ]
    if position.over:
        return "undo", {}
    if not position.clock.asking:
        ally = ("ally", {"side": side, "with": chance.choice(battle.warbands).name})
        jump = ("jump", {"side": side, "round": chance.randint(1, 5)})
        walking = [("onward", {}), ("onward", {}), ("onward", {"quiet": 1}), ("due", {"side": side}), jump]
        return chance.choice([*anytime, *walking, ally, ("call", {"fighter": fighter}), ("leave", {"side": side})])
    stop = open_question(position, played.listing.id)
    rows = stop.rows if isinstance(stop, Question) else []
    rolled = ("dice", {"roll": 1, **{f"due-{n}": "on" for n in range(len(rows)) if chance.random() < 0.4}})
    ticks = [("tick", {"key": chance.choice(rows).key, "count": 1})] if rows else []
    return chance.choice([*anytime, *ticks, rolled, rolled, ("done", {}), ("done", {}), ("skip", {})])


def check_event(game, before, event):
    for fact in event.facts:
        assert fact.rule == "players" or fact.rule in game.rulebook.clauses
        assert set(fact.rests_on) <= game.rulebook.rulings.keys()
        if fact.test:
            assert not before.fighters[fact.test.fighter].out
            assert 0 <= fact.test.chance <= 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", games.NAMES)
def test_random_play_keeps_its_invariants_and_saves_and_undoes(name, seed, tmp_path):
    chance, examples = random.Random(seed), list(example_rosters(name))
    played = Played(club_in(tmp_path), name, *chance.choices(examples, k=2), start=False)
    if seed == 2 and played.attempt("more_sides").status_code == 204:
        played.do("upload", side=2, example=examples[0])
    played.do(
        "effect",
        name="Standard",
        does="modify",
        amount=1,
        within=6,
        bearer=played.match.position.rosters[0].fighters[1].name,
    )
    played.do("start", side=0)
    floor, tests = len(played.match.done), 0
    for _ in range(120):
        before = played.match.position
        action, fields = random_action(played, chance)
        if action == "undo" and len(played.match.done) == floor:
            continue
        status = played.attempt(action, **fields).status_code
        assert status in (204, 422)
        after = played.match.position
        if status == 422:
            assert after == before
        elif action not in ("undo", "redo"):
            event = played.match.events[-1]
            check_event(before.game, before.battle(), event)
            tests += sum(bool(fact.test) for fact in event.facts)
            played.do("undo")
            assert played.match.position == before
            played.do("redo")
            assert played.match.position == after
            assert "wavering" in played.page()
    assert tests > 0
    assert club_in(tmp_path).battles.open(played.listing).position == played.match.position
    for tail in ("/log", "/sheet", "/sides"):
        assert "wavering" in played.page(tail)
