"""Long calculations and house rules, served and static."""

WATCH, SHIFT = "The River Watch", "The Grave Shift"


def test_melee_odds_do_not_hold_up_taps(phone):
    phone.begin("Coreheim", WATCH, WATCH)
    phone.mark("Wim")
    phone.tap("Melee odds")
    for name in ("Griet", "Griet (2)"):
        phone.page.get_by_role("checkbox", name=name, exact=True).check()
    phone.tap("Work it out")
    phone.sees(f"Who wins {WATCH}", "The melee")
    for box in phone.page.get_by_role("checkbox").all():
        box.check()
    phone.tap("Work it out")
    phone.tap("Stop")
    phone.tap("Work it out")
    phone.tap("Undo")
    phone.sees("Wim", "The melee")
    phone.lacks("Who wins")


def test_a_house_rule_and_the_choice_to_stay_or_go(phone):
    phone.begin("Coreheim", WATCH, SHIFT)
    phone.tap("Add a fighter")
    phone.tap("House rules")
    phone.page.locator("[name=leader_range]").select_option("3")
    phone.tap("‹ Battle")
    for card in ("Wim", "Griet", "Marksman", "Marksman"):
        phone.mark(card)
    phone.tap("Joost")
    phone.sees("within 3 inches of Captain Aldert")
    phone.tap("Next turn: test")
    phone.tap(f"{WATCH} may rout")
    phone.sees("75% this turn 56% the next too")
    phone.tap("Estimate")
    phone.sees("Captain Aldert falls")
