"""An attack from the board, served and static."""

from wavering import catalogue

NUMBERS = "The numbers"


def attack(phone, by, on):
    phone.touch(phone.page.get_by_role("link", name=f"Attack with {by}").filter(visible=True).first)
    phone.tap(on, phone.page.locator("main"))


def bar(phone):
    return phone.page.locator(".shares-key").inner_text(timeout=90_000).split()  # a phone starts Python for it


def test_an_attack_is_read_in_two_taps_and_marked_with_a_third(phone):
    phone.begin("Coreheim", "The River Watch", "The Grave Shift")
    with phone.within_taps(2):
        attack(phone, "Griet", "Crypt Ghoul 1")
        phone.sees("1 attack Hit 8+ Save none", NUMBERS)  # WS 8+, +1 for a great weapon, -1 for Toughness
        assert bar(phone)[-3:] == ["No", "effect", "58%"]
    with phone.within_taps(1):
        phone.tap("Failed fear test")
        phone.sees("Afraid: -2 to hit", NUMBERS)
        assert bar(phone)[-1] == "75%"
    assert phone.page.get_by_role("button", name="Roll for me").bounding_box()["y"] < 740
    with phone.within_taps(1):
        phone.tap("Out of action", "The result")
    phone.sees("Griet attacks Crypt Ghoul 1: out of action", "What just happened")


def test_the_numbers_follow_another_phone_and_a_roll_shows_on_both(server, pick_up):
    phone = pick_up(server.url)
    phone.begin(catalogue.TITLES["wyrdcry"], "The Lamplighters", "The Barrow Court")
    other = pick_up(phone.page.url)
    attack(phone, "Brandt", "Grub")
    phone.tap("How many attacks")
    # Two dice at Fight 5 against Defense 3; 10 damage takes a critical (6) with a hit (3 to 5) or another: 7/36.
    phone.sees("falls within so many attacks 1 19%")
    assert bar(phone)[:4] == ["Out", "of", "action", "19%"]
    attack(other, "Pim", "Grub")
    other.tap("9", "The result")
    phone.sees("1 of 10 Health left")
    phone.lacks("falls within")
    assert bar(phone)[:4] == ["Out", "of", "action", "89%"]  # either die hits
    with phone.within_taps(1):
        phone.tap("Roll for me")
    for each in (phone, other):
        each.sees("Brandt attacks Grub", "What just happened")
        assert each.page.locator(".news .die").count() == 2


def test_second_thoughts_about_a_terrifying_test_leave_no_panic(phone):
    phone.begin("Wyrdcry 1.0", "The Ferrymen", "The Pale Household")
    phone.touch(phone.page.get_by_role("link", name="Attack with Osric"))
    phone.tap("Baron Veit")
    passed, panicked = (phone.page.get_by_label(words, exact=True) for words in ("Passed Terrifying", "Panicked"))
    phone.tap("Passed Terrifying")
    phone.tap("Failed Terrifying")
    assert (passed.is_checked(), passed.is_enabled(), panicked.is_checked()) == (False, True, True)
    phone.sees("Damage", "The numbers")
    phone.tap("Failed Terrifying")
    assert not panicked.is_checked()
    phone.tap("Passed Terrifying")
    phone.sees("Damage", "The numbers")
    phone.tap("No effect")
    phone.lacks("panicked")
    phone.lacks("Skipped")


def test_a_terrifying_test_is_one_choice_and_is_not_left_behind_unasked(phone):
    phone.begin("Wyrdcry 1.0", "The Ferrymen", "The Pale Household")
    phone.touch(phone.page.get_by_role("link", name="Attack with Nip"))
    phone.tap("Baron Veit")
    for words in ("Failed Terrifying", "Passed Terrifying", "Failed Terrifying"):
        phone.tap(words)
        ticked = phone.page.locator(".switches label:has(:checked:enabled)").all_inner_texts()
        assert [each.strip() for each in ticked] == [words]
    phone.agrees = False
    phone.tap("‹ Battle")
    assert phone.asked == ["What you ticked for Nip's attack is not on the board. Go on without it?"]
    phone.tap("Mark it now")
    phone.sees("panicked", phone.card("Nip"))
