"""What a player types, taps or pastes on one screen is what gets recorded, in whatever order it is done."""

import pytest
from playwright.sync_api import expect

from wavering.reading import files

WATCH, SHIFT = "The River Watch", "The Grave Shift"
LAMPS, COURT = "The Lamplighters", "The Barrow Court"
SHEET = files.examples()["river-watch"].read_text()


@pytest.fixture
def phone(server, pick_up):
    return pick_up(server.url)


@pytest.fixture
def panicking(phone):
    """Four panic tests are open, with the offer to withdraw."""
    phone.begin("Wyrdcry, early edition", LAMPS, COURT)
    for card in ("Pim", "Brandt", "Warrior", "Warrior"):
        phone.mark(card)
    phone.tap("End round:")
    phone.tap("Failed")
    phone.tap("Enter or roll")
    return phone


def panicked(phone):
    return phone.page.locator(".card summary .tag.bad").count()


def test_done_takes_dice_and_taps_together(panicking):
    for name, face in (("Captain Orsolya", 1), ("Tilde", 2)):  # each needs 4+
        panicking.fill(f"{name}'s dice", face)
    panicking.fail("Marksman 1")
    expect(panicking.page.get_by_label("Tilde's dice")).to_have_value("2")
    panicking.fill("Marksman 2's dice", 6)
    panicking.tap("Done")
    panicking.sees("Round 2")
    assert panicked(panicking) == 3


def test_a_mistyped_die_stays_in_view_with_the_offer_to_withdraw(panicking):
    for name, face in (("Captain Orsolya", 6), ("Tilde", 1), ("Marksman 1", 6), ("Marksman 2", 77)):
        panicking.fill(f"{name}'s dice", face)
    panicking.page.keyboard.press("Enter")
    panicking.sees("Round 1")
    panicking.tap("Done")
    expect(panicking.page.get_by_text("A D6 has no 77")).to_be_in_viewport()
    expect(panicking.page.get_by_label("Marksman 2's dice")).to_have_value("77")
    panicking.sees(f"{LAMPS} may withdraw now")
    panicking.fill("Marksman 2's dice", 1)
    panicking.tap("Use the dice")
    assert panicked(panicking) == 2


def test_enter_in_a_lone_die_uses_the_die(phone):
    phone.begin("Coreheim", WATCH, SHIFT)
    for card in ("Wim", "Griet", "Marksman", "Marksman"):
        phone.mark(card)
    phone.tap("Next turn: test")
    phone.fill("Captain Aldert's dice", 11)
    phone.page.keyboard.press("Enter")
    phone.sees(f"11 needed 4+ {WATCH} holds", "What just happened")


def test_two_fear_tests_for_one_fighter_are_taken_with_dice(phone):
    phone.begin("Coreheim", WATCH, SHIFT)
    phone.tap("Fear tests")
    phone.tap("Enter or roll")
    phone.lacks("Roll the blank ones")  # nobody has said who tests
    phone.touch(phone.page.get_by_role("button", name="Wim takes one more test"))
    phone.fill("Wim's dice", 2)
    phone.fill("Wim, test 2's dice", 3)
    phone.tap("Done")
    phone.sees("afraid ×2", phone.card("Wim"))


def test_house_rules_and_rulings_count_as_soon_as_they_are_picked(phone):
    phone.touch(phone.page.get_by_role("button", name="Coreheim", exact=True))
    phone.tap(WATCH, "Side 1")
    phone.tap(SHIFT, "Side 2")
    phone.tap("Rulings")
    phone.page.locator("[name=highest]").select_option("biggest")
    phone.tap("House rules")
    phone.page.locator("[name=leader_range]").select_option("3")
    phone.fill("Rout threshold", 6, "Side 1")
    phone.page.get_by_role("button", name=f"Start: {WATCH}").dispatch_event("click")  # an iPhone's tap blurs nothing
    phone.sees("Rout test after 6 more losses", f"{WATCH}: morale")
    phone.tap("Wim")
    phone.sees("within 3 inches of Captain Aldert")
    phone.tap("Add a fighter")
    phone.sees("Rulings: 1 changed")


def test_what_is_half_typed_outlasts_the_other_side_and_a_paste_can_be_mended(phone):
    phone.touch(phone.page.get_by_role("button", name="Coreheim", exact=True))
    phone.tap("Paste a roster", "Side 1")
    phone.fill("roster's text", SHEET, "Side 1")
    phone.tap("Type the fighters in", "Side 1")
    phone.fill("Name", "Half-typed", phone.page.locator("#type-0"))
    phone.tap(SHIFT, "Side 2")
    phone.tap("Read it", "Side 1")
    expect(phone.page.locator("#type-0").get_by_label("Name", exact=True)).to_have_value("Half-typed")
    phone.tap("Mend what was pasted")
    text = phone.within("Side 1").get_by_label("roster's text")
    expect(text).to_have_value(SHEET)
    text.fill(SHEET.replace("Wim", "Willem"))
    phone.tap("Read it", "Side 1")
    phone.sees("Willem", "Side 1")

    phone.agrees = False
    phone.tap(f"Start: {WATCH}")
    assert "Add someone else" in phone.asked[-1]
    expect(phone.page.locator("#type-0").get_by_label("Name", exact=True)).to_have_value("Half-typed")


def test_four_taps_on_one_spot_add_four_of_one_kind(phone):
    phone.touch(phone.page.get_by_role("button", name="Coreheim", exact=True))
    phone.tap("Build one from the lists", "Side 1")
    phone.tap("Mercenaries", "Side 1")
    phone.page.wait_for_timeout(450)
    button = phone.page.get_by_role("button", name="+ Marksman")
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    for pause in (60, 500, 150, 300):
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.page.wait_for_timeout(pause)
    phone.settle()
    side = phone.within("Side 1")
    assert side.locator(".rows summary b").all_inner_texts() == ["Captain", "Marksman"]
    assert side.locator(".rows .count").all_inner_texts() == ["\u00d74"]


def test_an_answer_goes_when_its_question_or_the_board_changes(phone):
    phone.begin("Coreheim", WATCH, SHIFT)
    phone.mark("Joost")
    phone.tap("Melee odds")
    for change in (lambda: phone.tap("Wim"), lambda: phone.tap("Undo")):
        for name in ("Griet", "Nits"):
            phone.page.get_by_label(name).check()
        phone.tap("Work it out")
        phone.sees("Who wins")
        change()
        phone.lacks("Who wins")


def test_long_and_right_to_left_names_leave_the_page_whole(phone):
    long, hebrew = "W" * 100, "\u05d0\u05d1\u05d9 \u202e\u05d2\u05d3"
    phone.touch(phone.page.get_by_role("button", name="Coreheim", exact=True))
    phone.tap("Paste a roster", "Side 1")
    rows = f"Name,Type,Count,Warband\n{hebrew},Captain,1,{long}\n{long},Marksman,5,{long}\n"
    phone.fill("roster's text", rows, "Side 1")
    phone.tap("Read it", "Side 1")
    phone.tap(SHIFT, "Side 2")
    for words in ("Start: WWW", "Fear tests"):
        assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360
        phone.tap(words)
    phone.mark("WWW")
    phone.sees("1 of 6 lost")
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert "\u202e" not in phone.page.locator("#page").inner_text()


def test_a_second_quick_tap_on_undo_says_that_it_did_not_count(phone):
    phone.begin("Coreheim", WATCH, SHIFT)
    for _ in range(2):
        phone.tap("No tests")
    # With the page's clock stopped, the next tap comes at once however slow the machine is.
    phone.page.evaluate("{ const now = performance.now() + 1000; performance.now = () => now; }")
    undo = phone.page.get_by_role("button", name="Undo")
    phone.touch(undo)
    undo.tap()
    phone.sees("Two quick taps count as one")
    phone.sees(f"Round 1, {SHIFT}'s turn")


def test_a_felling_blow_waits_for_the_die_of_a_phylactery(phone):
    phone.choose_game("Wyrdcry 1.0")
    phone.tap("The Ferrymen", "Side 1")
    phone.tap("Paste", "Side 2")
    sheet = "Name,Move,Fight,Shoot,Armour,Health,Bravery,Role,Gear\nMould,5,3,3,0,4,4,leader,phylactery\n"
    phone.within("Side 2").locator("textarea").fill(sheet)
    phone.touch(phone.within("Side 2").locator("form:has(textarea) button").last)
    phone.tap("Start: The Ferrymen")
    phone.touch(phone.page.get_by_role("link", name="Attack with Osric"))
    phone.tap("Mould")
    phone.tap("Out of action")
    phone.tap("5", phone.page.get_by_role("dialog"))
    phone.sees("Mould keeps 1 Health")
    expect(phone.card("Mould").locator(".health")).to_contain_text("1/4")


def test_saving_a_profile_at_the_set_up_returns_to_that_fighter(phone):
    phone.choose_game("Coreheim")
    phone.tap(WATCH, "Side 1")
    phone.tap(SHIFT, "Side 2")
    row = phone.within("Side 2").locator("details:has(a[href*='/fighter?'])").first
    phone.touch(row.locator("summary").first)
    phone.tap("Profile", row)
    phone.tap("Save")
    expect(row.locator("summary").first).to_be_in_viewport()
