"""From a battle's end, through the injury rolls and the shelf, to next week's battle."""

from playwright.sync_api import expect

WARDENS, COURT = "The Ash Wardens", "The Tallow Court"
AFTER = f"{WARDENS}: afterwards"


def rolls(phone, name, *faces):
    for face in faces:
        phone.touch(phone.page.get_by_role("button", name=f"{name} rolled {face}", exact=True))


def test_injuries_reach_next_weeks_battle(phone):
    phone.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.begin("Mordheim", WARDENS, COURT)
    phone.tap("Round 1")
    phone.tap(f"{COURT} won")
    phone.tap("Correct the casualties", AFTER)
    for name in ("Ewald", "Old Benno", "Liesl", "Roofer 1"):
        phone.touch(phone.page.get_by_role("button", name=f"{name} is a casualty"))

    with phone.within_taps(11):
        rolls(phone, "Ewald", 2, 4, 1)
        rolls(phone, "Old Benno", 5, 6, 2)
        phone.tap("Master Wick", phone.page.get_by_role("group", name="Who felled Old Benno?"))
        rolls(phone, "Liesl", 3, 5, 1)
        rolls(phone, "Roofer 1", 5)
    phone.sees("Hates Master Wick.", AFTER)
    phone.touch(phone.page.get_by_role("button", name="Change Roofer 1's Recovered"))
    rolls(phone, "Roofer 1", 2)
    phone.pick("Roofer 1 was felled by", "Snuff")
    with phone.within_taps(1):
        phone.tap("Copy the summary")
    expect(phone.page.locator("#toast")).to_contain_text("The summary is copied.")
    copied = phone.page.evaluate("navigator.clipboard.readText()")
    assert "Roofer 1, felled by Snuff: Dead (2)." in copied and "Master Wick felled 1: Old Benno." in copied
    phone.tap("OK")

    phone.tap("Keep for the next battle", AFTER)
    phone.sees("Misses the next battle.", "Injuries")
    phone.tap("‹ Shelf")
    phone.choose_game("Mordheim")
    phone.tap(WARDENS, "Side 1")
    phone.sees("Misses 1 battle", "Side 1")
    phone.tap(COURT, "Side 2")
    phone.tap(f"Start: {WARDENS}")
    phone.sees("Ewald", phone.page.locator("#question"))
    phone.sees("Stupidity", phone.page.locator("#question"))
    phone.lacks("Roofer 1")
    assert not phone.errors


def test_a_warband_picked_from_the_shelf_is_shown_from_its_top(phone):
    phone.begin("Wyrdcry 1.0", "The Ferrymen", "The Pale Household")
    phone.mark("Osric")
    for words in ("Menu", "End the battle", "A draw", "Keep for the next battle"):
        phone.tap(words)
    phone.touch(phone.page.get_by_role("link", name="Shelf"))
    phone.choose_game("Wyrdcry 1.0")
    phone.tap("The Ferrymen", "Side 1")
    expect(phone.page.get_by_text("Osric owes an injury roll")).to_be_in_viewport()


def test_a_type_is_put_right_and_the_rematch_is_one_tap(phone):
    phone.begin("Mordheim", WARDENS, COURT)
    for words in ("Menu", "End the battle", "A draw"):
        phone.tap(words)
    with phone.within_taps(1):
        phone.tap("Another battle")
    phone.sees(COURT, "Side 2")
    phone.tap("Liesl", "Side 1")
    phone.tap("Profile, more gear", "Side 1")
    phone.pick("Type", "vampire")
    phone.tap("Save")
    phone.sees("Vampire · fear", "Side 1")
    assert not phone.errors and not phone.asked


def test_two_quick_taps_on_one_face_are_a_double(phone):
    phone.begin("Mordheim", WARDENS, COURT)
    phone.mark("Ewald")
    phone.tap("Round 1")
    phone.tap(f"{COURT} won")
    four = phone.page.get_by_role("button", name="Ewald rolled 4", exact=True)
    phone.touch(four)
    phone.page.wait_for_timeout(150)  # longer than a finger's bounce
    four.tap()
    phone.sees("Full Recovery", AFTER)
