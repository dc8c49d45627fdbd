import re

from wavering.companion.views.log import news
from wavering.companion.views.outcomes import outcomes
from wavering.model.facts import Fact

WATCH = ("Wim", "Griet", "Marksman 1", "Marksman 2")
HALF = ("Pim", "Brandt", "Warrior 1", "Warrior 2")


def test_the_log_says_whose_number_was_used_and_why(coreheim):
    coreheim.do("onward")
    coreheim.rolled({"Wim": 8})
    coreheim.done("yes")
    assert re.search(r"Wim tests for fear .* Needs 4\+, Captain Aldert's Ld \(within 7 inches", coreheim.page("/log"))


def test_the_log_says_why_the_leaders_number_was_not_used(coreheim):
    coreheim.do("onward")
    coreheim.rolled({"Wim": 8})
    coreheim.done("no")
    assert "Needs 9+, own Ld: 33%. Not within 7 inches of Captain Aldert." in coreheim.page("/log")


def test_the_log_marks_what_was_undone_until_it_is_redone(coreheim):
    coreheim.lose("Wim")
    coreheim.do("undo")
    assert "undone Wim is out of action" in coreheim.page("/log")
    coreheim.do("redo")
    assert "undone Wim" not in coreheim.page("/log")


def test_the_log_names_what_was_skipped(coreheim):
    coreheim.lose(*WATCH)
    coreheim.do("due", side=0)
    coreheim.do("skip")
    assert "Skipped: the rout test of Captain Aldert (The River Watch has lost 4)" in coreheim.page("/log")
    assert "Its rout test in round 2 was skipped" in coreheim.page()


def test_the_tests_that_close_a_round_are_filed_under_it(early):
    early.lose(*HALF)
    early.do("onward")
    early.done("failed")
    early.done()
    second, first = early.page("/log").split(" Round 1 ", 1)
    assert (early.clock.round, second.count("tests for panic"), first.count("tests for panic")) == (2, 0, 4)


def test_the_news_puts_failures_before_passes(early):
    early.lose(*HALF)
    early.do("onward")
    early.done("failed")
    early.tap("Marksman 2")
    early.done()
    told = [(each.when, each.verdict, [result.who for result in each.results]) for each in news(early.match).outcomes]
    assert told == [
        ("Round 1", "failed", ["Marksman 2"]),
        ("Round 1", "passed", ["Captain Orsolya", "Tilde", "Marksman 1"]),
    ]


def test_the_news_dates_what_was_skipped_and_says_it_once(coreheim):
    coreheim.lose(*WATCH)
    coreheim.do("jump", round=4, side=0)
    told = [(each.when, each.verdict, "rout" in each.words) for each in news(coreheim.match).outcomes]
    assert told == [*[("Rounds 1, 2 and 3", "skipped", False)] * 2, ("Rounds 2 and 3", "skipped", True)]
    assert coreheim.page().count("Skipped: the rout test") == 1


def test_a_skipped_test_does_not_look_like_a_pass(coreheim):
    coreheim.lose(*WATCH)
    coreheim.do("due", side=0)
    coreheim.do("skip")
    assert not re.search(r'class="[^"]*\b(taken|passed)\b', coreheim.client.get(coreheim.path).text)


def test_each_die_is_drawn_beside_its_fighter_and_the_number_that_was_used(mordheim):
    mordheim.do("onward")
    mordheim.tap("Ewald")
    mordheim.rolled({"Liesl": "3 5", "Gateman 1": "6 5"})  # Ld 6 and 7, under a Captain of Ld 8
    mordheim.done("yes")
    failed, passed = news(mordheim.match).outcomes
    assert failed.results == [("Ewald", (0, ()), "", False), ("Gateman 1", (6, (6, 5)), "\u22647", False)]
    assert passed.results == [("Liesl", (6, (3, 5)), "\u22648", True)]


def test_a_roll_that_is_no_test_is_drawn_as_a_die(wyrdcry):
    wyrdcry.do("jump", round=5, side=0)
    wyrdcry.rolled(4)
    (outcome,) = news(wyrdcry.match).outcomes
    assert (outcome.dice, outcome.words) == ((6, (4,)), "A fifth round is played on a 3+. Play on.")


def test_the_log_names_rules_by_their_titles(coreheim):
    coreheim.lose(*WATCH)
    coreheim.do("due", side=0)
    coreheim.done("passed")
    assert f"Rule: {coreheim.match.game.rulebook.clauses['rout.trigger'].title}" in coreheim.page("/log")
    assert "rout.trigger" not in coreheim.page("/log")


def test_the_log_shows_that_animosity_was_rolled_for_though_all_behaved(mordheim):
    mordheim.do("add", side=1, name="Lout", count=2, traits=["animosity"], ld=5)
    mordheim.do("due", side=1)
    mordheim.done()
    assert "for animosity? Not Lout 1 or Lout 2." in mordheim.page("/log")


def test_answers_that_change_nothing_are_logged_though_the_clock_jumps_on(mordheim):
    mordheim.do("add", side=1, name="Lout", count=2, traits=["animosity"], ld=5)
    mordheim.do("due", side=1)
    mordheim.tap("Lout 1")
    mordheim.done()
    mordheim.do("jump", round=2, side=0)
    assert re.search(r"Lout 1 takes offence\..* Not Lout 2\.", mordheim.page("/log"))


def test_what_happens_twice_in_a_round_is_said_twice(coreheim):
    told = outcomes(coreheim.match.position, [(round_, Fact("players", "Wim misses.")) for round_ in (1, 1, 2)])
    assert [outcome.when for outcome in told] == ["Rounds 1 and 2", "Round 1"]


def test_those_who_need_not_roll_for_one_reason_share_a_line(coreheim):
    excused = [("Zombie 1", "thrall"), ("Pim", "unbreakable"), ("Zombie 2", "thrall"), ("Zombie 3", "thrall")]
    facts = [Fact("players", f"{who} need not roll for panic (wavering): {why}.") for who, why in excused]
    assert [outcome.words for outcome in outcomes(coreheim.match.position, [(0, fact) for fact in facts])] == [
        "Zombie 1, Zombie 2 and Zombie 3 need not roll for panic (wavering): thrall.",
        "Pim need not roll for panic (wavering): unbreakable.",
    ]
