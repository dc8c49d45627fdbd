import pytest
from table_kit import Played

FOUR = ("Wim", "Griet", "Marksman 1", "Marksman 2")
HALF = ("Pim", "Brandt", "Warrior 1", "Warrior 2")


def test_the_button_leads_through_fear_and_panic_to_the_next_turn(coreheim):
    asked = []
    while coreheim.clock.active == 0:
        coreheim.do("onward")
        if coreheim.clock.asking:
            asked.append(coreheim.rows[0].test.kind)
            coreheim.done()
    assert asked == ["fear", "panic"]


def test_a_step_with_nothing_to_do_is_skipped(club):
    mirror = Played(club, "wyrdcry-early", "lamplighters", "lamplighters")
    mirror.do("onward")
    assert (mirror.clock.round, mirror.clock.asking) == (2, "")


def test_fear_stacks_and_ends_with_the_turn(coreheim):
    coreheim.do("onward")
    coreheim.enter("Wim", "more", 1)
    coreheim.tap("Wim", "Wim, test 2")
    coreheim.done()
    assert coreheim.fighter("Wim").conditions == ["afraid", "charged", "afraid"]
    assert coreheim.fighter("Griet").conditions == []
    coreheim.do("onward", quiet=1)
    assert coreheim.fighter("Wim").conditions == []


@pytest.mark.parametrize(("face", "afraid"), [(3, True), (9, False)])
def test_a_die_that_settles_it_either_way_needs_no_tape(coreheim, face, afraid):
    coreheim.do("onward")
    coreheim.rolled({"Wim": face})  # 9+, or the Captain's 4+
    assert (bool(coreheim.clock.asking), coreheim.fighter("Wim").has("afraid")) == (False, afraid)


@pytest.mark.parametrize("near", [0, 1])
def test_a_die_between_the_numbers_asks_the_distance(coreheim, near):
    coreheim.do("onward")
    coreheim.rolled({"Wim": 8})
    coreheim.done("yes" if near else "no")
    assert coreheim.fighter("Wim").has("afraid") == (not near)


def test_a_face_that_the_die_lacks_is_asked_again(early):
    early.lose(*HALF)
    early.do("onward")
    early.rolled(7)
    assert "A D6 has no 7" in early.page()
    early.rolled(3)
    assert early.battle.warband("The Lamplighters").conditions == ("wavering",)


def test_undoing_buys_no_fresh_roll(coreheim):
    coreheim.lose(*FOUR)
    coreheim.do("due", side=0)
    rolls = set()
    for _ in range(8):
        coreheim.do("answer", roll=1)
        rolls.add(coreheim.match.events[-1].facts[0].test.roll)
        coreheim.do("undo")
    assert len(rolls) == 1


def test_a_casualty_with_a_question_open_changes_who_rolls(early):
    early.lose(*HALF)
    early.do("onward")
    early.lose("Captain Orsolya")
    assert [row.who for row in early.rows] == ["Tilde"]
    early.lose("Tilde")
    early.done()
    assert early.battle.warband("The Lamplighters").conditions == ("wavering",)
    assert [row.who for row in early.rows] == ["Marksman 1", "Marksman 2"]


def test_a_jump_offers_what_is_due(early):
    early.do("condition", fighter="Tilde", condition="panicked")
    early.lose(*HALF)
    early.do("jump", round=4, side=1)
    assert early.rows[0].test.kind == "morale"
    early.done("passed")
    early.done()
    assert (early.clock.round, early.clock.active, early.fighter("Tilde").conditions) == (4, 1, [])


def test_leaving_is_refused_until_the_rules_offer_it(early, coreheim):
    early.lose(*HALF)
    early.do("onward")
    assert early.attempt("leave", side=0).status_code == 422  # the morale test comes first
    early.done("passed")
    assert early.attempt("leave", side=1).status_code == 422
    early.do("leave", side=0)
    assert early.battle.winner == "The Barrow Court"

    coreheim.lose(*FOUR[:3])
    assert coreheim.attempt("leave", side=0).status_code == 422  # only as its turn opens
    coreheim.do("due", side=0)
    coreheim.do("leave", side=0)
    assert coreheim.battle.winner == "The Grave Shift"


def test_the_chance_to_withdraw_ends_with_the_panic_tests(early):
    early.lose(*HALF)
    early.do("onward")
    early.done("failed")
    early.done()
    assert early.attempt("leave", side=0).status_code == 422


def test_stupidity_is_one_question_and_lasts(club):
    played = Played(club, "coreheim", "river-watch", start=False)
    played.do("faction", side=1, faction="night-goblins")
    for profile in ("boss", "river-troll", "cave-squig", "runt", "runt"):
        played.do("add", side=1, profile=profile)
    played.do("start", side=1)
    assert [row.who for row in played.rows] == ["River Troll", "Cave Squig"]
    played.tap("River Troll")
    played.done()
    played.do("onward", quiet=1)
    assert (played.fighter("River Troll").conditions, played.fighter("Cave Squig").conditions) == (["idle"], [])


def test_a_sketch_asks_for_heroes_before_it_fails_for_want_of_one(club):
    played = Played(club, "wyrdcry-early", "lamplighters", start=False)
    played.do("sketch", side=1, models=4, leader=3)
    played.do("start", side=0)
    played.lose("Leader", "Fighter 1")
    played.do("onward")
    assert "Is a Hero still standing?" in played.page()
    played.do("heroes", side=1, value=4)
    assert (played.rows[0].who, played.rows[0].needs) == ("Hero", "4+ (50%)")
    played.done("failed")
    assert "Fighter \u00d72 Bravery" in played.page()
    played.do("numbers", **{played.missing[0].field("bravery"): 5})
    assert [row.needs for row in played.rows] == ["4+ (50%)", "5+ (33%)"]


def test_a_wavering_side_may_withdraw_in_place_of_a_fifth_round(wyrdcry):
    wyrdcry.lose(*HALF)
    wyrdcry.do("jump", round=4, side=0)
    wyrdcry.do("onward")
    wyrdcry.rolled(3)
    assert "Round 5" in wyrdcry.page()
    assert "may withdraw now" in wyrdcry.page()
    wyrdcry.do("leave", side=0)
    assert wyrdcry.battle.winner == "The Barrow Court"


@pytest.mark.parametrize(("action", "fields"), [("condition", {"condition": "panicked"}), ("damage", {"damage": 1})])
def test_the_chance_to_withdraw_ends_once_the_round_is_being_played(wyrdcry, action, fields):
    wyrdcry.lose(*HALF)
    wyrdcry.do("onward")
    wyrdcry.do(action, fighter="Tilde", **fields)
    assert wyrdcry.attempt("leave", side=0).status_code == 422


def test_a_jump_does_not_ask_a_rounds_morale_test_again(early):
    early.lose(*HALF)
    early.do("onward")
    early.done("passed")
    early.do("jump", round=2, side=0)
    assert {row.test.kind for row in early.rows} == {"panic"}


def test_a_quiet_turn_still_asks_a_test_that_is_certainly_due(coreheim):
    coreheim.do("condition", fighter="Wim", condition="warpscorch")
    coreheim.do("onward", quiet=1)
    assert [(row.who, row.test.kind) for row in coreheim.rows if row.certain] == [("Wim", "panic")]


def test_each_called_test_has_dice_of_its_own(coreheim):
    def rolled():
        coreheim.do("call", fighter="Zombie 1")
        coreheim.do("answer", roll=1)
        return coreheim.match.events[-1].facts[0].test.roll

    coreheim.lose(*(e.name for e in coreheim.match.position.rosters[1].leaders))  # so that no distance matters
    rolls = [rolled() for _ in range(10)]
    coreheim.do("undo")
    coreheim.do("undo")
    assert len(set(rolls)) > 1
    assert rolled() == rolls[-1]


def test_a_tapped_failure_outlasts_a_nickname_and_others_dice(coreheim):
    coreheim.do("onward")
    coreheim.tap("Wim")
    coreheim.do("edit", fighter="Wim", name="Lefty", ld=9)
    coreheim.rolled({"Griet": 12})
    assert coreheim.fighter("Lefty").has("afraid")


@pytest.mark.parametrize(
    ("game", "example", "status"), [("wyrdcry", "lamplighters", "out"), ("mordheim", "ash-wardens", "knocked-down")]
)
def test_a_sketch_is_not_asked_for_a_hero_who_would_not_roll(club, game, example, status):
    played = Played(club, game, example, start=False)
    played.do("sketch", side=1, models=8, leader=5, others=5)
    played.do("start", side=0)
    played.lose("Leader", status=status)
    played.do("onward", quiet=1)
    assert not played.clock.asking
    assert "Is a Hero" not in played.page()


@pytest.mark.parametrize("game", ["coreheim", "mordheim"])
def test_a_count_stands_its_fallen_up_with_no_number_asked_for(club, game):
    played = Played(club, game)
    for side in (0, 1):
        played.do("sketch", side=side, models=8, leader=7)
    played.do("start", side=1)
    played.lose("Leader", status="stunned")
    played.lose("Fighter 1", status="knocked-down")
    played.do("due", side=0)
    assert (played.clock.active, played.clock.asking) == (0, "")
    assert [played.fighter(name).status for name in ("Leader", "Fighter 1")] == ["knocked-down", "standing"]
