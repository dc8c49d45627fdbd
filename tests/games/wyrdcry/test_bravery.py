import pytest
from games.wyrdcry.scenes import CAPTAIN, HANS, THUG, activate, marks, scene
from kit import fighter, rolled

import wavering

PRIEST = fighter("Priest", profile="warrior-priest")


@pytest.mark.rule("bravery.test", "waver.test")
def test_a_wavering_fighter_tests_on_activating():
    assert (marks(activate(4)), marks(activate(5)), activate(keys={})["tests"]) == (["panicked"], [], [])


@pytest.mark.rule("bravery.leader")
@pytest.mark.parametrize(("gap", "status", "need"), [(6, "standing", 3), (6.1, "standing", 5), (1, "out", 5)])
def test_the_leader_lends_his_bravery(gap, status, need):
    result = activate(6, friends=[CAPTAIN | {"status": status}], near=[["Hans", "Captain", gap]])
    assert rolled(result) == [("bravery", "Hans", need)]


@pytest.mark.rule("immune.tests", "immune.zeal", "talent.warcry", "sisters.hearts")
def test_those_who_need_not_roll():
    for trait in ("thrall", "hollowed", "unshakeable", "immune-to-panic"):
        assert marks(activate(hans={"traits": [trait]})) == []
    assert marks(activate(keys={"conditions": ["wavering", "zeal"]})) == []
    assert marks(activate(hans={"conditions": ["panicked", "warcry"]})) == ["warcry"]
    assert marks(activate(hans={"conditions": ["wyrd-die"]})) == []
    assert "wyrd-die" in activate(1, hans={"profile": "sister"})["assumed"][0]


@pytest.mark.rule("merc.unyielding", "ability.command", "injury.nervous-tick")
def test_modifiers_add_up_and_are_all_named():
    hans = {"traits": ["nervous-tick"], "conditions": ["command"]}
    result = activate(4, hans=hans, keys={"conditions": ["wavering", "unyielding"]})
    assert rolled(result) == [("bravery", "Hans", 4)]
    assert all(name in result["log"][0]["text"] for name in ("nervous tick", "command", "unyielding"))


@pytest.mark.rule("ability.voice-of-sigmar")
@pytest.mark.parametrize(
    ("near", "need"),
    [
        ([["Hans", "Priest", 3]], 4),
        ([["Hans", "Priest", 3], ["Hans", "Captain", 6]], 3),
        ([["Captain", "Priest", 3], ["Hans", "Captain", 6]], 2),
    ],
)
def test_the_voice_of_sigmar_improves_the_number_of_whoever_hears_it(near, need):
    assert activate(6, friends=[CAPTAIN, PRIEST], near=near)["tests"][0]["target"] == need


@pytest.mark.rule("item.lantern")
def test_a_lantern_rerolls_a_friends_failure():
    (test,) = activate(1, 5, friends=[fighter("Ulf", gear=["lantern"])], near=[["Hans", "Ulf", 3]])["tests"]
    assert (test["chance"], test["roll"], test["passed"]) == ("5/9", 5, True)


@pytest.mark.rule("injury.hallucinations", "injury.claustrophobic", "injury.paranoid")
def test_injuries_that_bring_panic():
    assert marks(activate(1, hans={"traits": ["hallucinations"]}, near=[["Hans", "Thug", 1]], keys={})) == ["panicked"]
    assert marks(activate(hans={"traits": ["hallucinations", "claustrophobic"]}, keys={})) == []
    twice = activate(1, 1, hans={"traits": ["claustrophobic"], "conditions": ["enclosed"]})
    assert marks(twice) == ["enclosed", "panicked"]
    crowded = activate(hans={"traits": ["paranoid"]}, friends=[CAPTAIN], near=[["Hans", "Captain", 1]], keys={})
    assert marks(crowded) == ["panicked"]


@pytest.mark.rule("trait.stupidity")
def test_stupidity():
    assert marks(activate(4, hans={"traits": ["stupid"]}, keys={})) == ["idle"]
    assert marks(activate(5, hans={"gear": ["mad-cap-mushrooms"]}, keys={})) == []
    assert marks(activate(hans={"traits": ["stupid"]}, near=[["Hans", "Thug", 3]], keys={})) == []


@pytest.mark.rule("ability.glare", "spell.puppet-master", "spell.touch-of-chaos")
@pytest.mark.parametrize(("spell", "left"), [("glare", []), ("puppet-master", []), ("touch-of-chaos", ["mutated"])])
def test_a_spell_forces_one_test(spell, left):
    result = activate(4, hans={"conditions": [spell]}, step="test")
    assert (marks(result), result["tests"][0]["rule"].split(".")[1]) == (left, spell)


@pytest.mark.rule("ability.chilling-howl")
def test_a_howl_puts_a_test_on_the_cards_of_foes_within_six_inches():
    howled = scene("end", [HANS], [THUG | {"conditions": ["chilling-howl"]}], [["Hans", "Thug", 6]])
    battle, guide = howled.battle(), wavering.game_named("wyrdcry").guide
    (test,) = guide.tests(battle, battle.fighters["Hans"])
    assert test.due(howled.tape()).rule == "ability.chilling-howl"
    assert guide.tests(battle, battle.fighters["Thug"]) == []


@pytest.mark.rule("ability.denounce")
@pytest.mark.parametrize(("face", "words"), [(5, "stands"), (6, "is cancelled")])
def test_denounce_has_to_beat_the_number(face, words):
    assert words in activate(face, hans={"traits": ["denounce"]}, step="denounce")["log"][0]["text"]


@pytest.mark.rule("twist.prowler")
def test_the_prowler_takes_the_lone_and_the_hurt():
    def fate(*dice, **keys):
        return activate(*dice, step="prowler", **keys)["fighters"]["Hans"]["status"]

    assert (fate(5), fate(6), fate(5, hans={"damage": 1})) == ("standing", "out", "out")
    assert fate(near=[["Hans", "Thug", 3]]) == "standing"
