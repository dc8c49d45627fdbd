"""Whole battles on one screen, served and static, within the tap budget."""

from wavering.reading import files

WATCH, SHIFT = "The River Watch", "The Grave Shift"
LAMPS, COURT = "The Lamplighters", "The Barrow Court"
EARLY = "Wyrdcry, early edition"


def test_a_wyrdcry_battle_walked_round_by_round(phone):
    phone.begin(EARLY, LAMPS, COURT)
    phone.sees("Morale test after 4 more losses", f"{LAMPS}: morale")
    with phone.within_taps(1):
        phone.tap("No tests")
        phone.sees("Round 2")
    with phone.within_taps(2):
        phone.mark("Pim")
        phone.sees("1 of 8 lost", f"{LAMPS}: morale")
    for card in ("Warrior", "Warrior", "Captain Orsolya"):
        phone.mark(card)
    phone.sees("Brandt rolls: 4+ (50%)", f"{LAMPS}: morale")
    phone.lacks("may withdraw now")
    # A fighter who joins makes five to test, and nine in all, which the next loss then halves.
    phone.tap("Add a fighter")
    phone.tap("Add from the list", "Side 1")
    for _ in range(2):
        phone.tap("+ Youngblood", "Side 1")
    phone.tap("‹ Battle")
    phone.mark("Youngblood")
    with phone.within_taps(8):
        phone.tap("End round:")
        phone.tap("Failed")
        row = phone.page.locator(".tick").first
        top = row.evaluate("(row) => row.offsetTop")
        phone.fail("Brandt", "Tilde", "Marksman 1", "Marksman 2", "Youngblood 2")
        assert row.evaluate("(row) => row.offsetTop") == top  # or a quick finger would fail the wrong one
        phone.tap("Done")
    phone.sees("Round 3")
    phone.sees("-1 to hit", phone.card("Tilde"))
    phone.tap("End round:")
    phone.lacks("Tilde panicked")
    phone.tap(f"{LAMPS} may withdraw")
    phone.tap("What leaving means")
    phone.sees("risk no injury")
    phone.tap("Withdraw and lose")
    phone.sees(f"{COURT} wins")
    phone.sees("5 casualties", f"{LAMPS}: afterwards")
    phone.touch(phone.page.get_by_role("button", name="Captain Orsolya: dead"))
    phone.tap("Tilde leads")
    phone.sees("Tilde now leads")


def test_a_coreheim_battle_by_casualties_alone(phone):
    with phone.within_taps(40):
        phone.begin("Coreheim", WATCH, SHIFT)
        for card in ("Zombie", "Wim", "Zombie", "Free Company", "Nits", "Free Company", "Crypt Ghoul"):
            phone.mark(card)
        phone.tap("Next turn: test", f"{SHIFT}: morale")
        phone.sees("4+ 75%", "Rout test")
        phone.tap("Passed")
        phone.mark("Captain Aldert")
        phone.mark("Marksman")
        phone.tap("Next turn: test", f"{WATCH}: morale")
        phone.sees("Griet", "Rout test")
        phone.sees("6+ 58%", "Rout test")
        phone.tap("Failed")
    phone.sees(f"{SHIFT} wins")
    phone.sees("the player chooses Griet or Joost", f"{WATCH}: afterwards")


def test_an_untidy_coreheim_turn(phone):
    phone.begin("Coreheim", WATCH, SHIFT)
    phone.tap("Wim")
    phone.sees("9+ (33%), or 4+ within 7 inches of Captain Aldert (75%)", phone.page.locator(".card[open]"))
    with phone.within_taps(3):
        phone.tap("Round 1")
        phone.tap("4")
        phone.tap(f"{SHIFT}'s turn")
    phone.sees(f"Round 4, {SHIFT}'s turn")
    phone.tap("Fear tests")
    phone.fail("Griet")
    phone.mark("Joost")
    phone.tap("Enter or roll")
    phone.fill("Wim's dice", 5)
    phone.fill("Griet's dice", 2)
    phone.tap("Done")
    phone.sees("Wim is within 7 inches of Captain Aldert?")  # a 5 passes only on his Ld; a 2 fails on either
    phone.tap("Yes")
    phone.sees("Fear test passed Wim rolled 5 needed 4+", "What just happened")
    for words in ("Menu", "Attack", "Griet", "Crypt Ghoul 1"):
        phone.tap(words, phone.page.locator(".menu") if words == "Attack" else None)
    phone.sees("Hit 10+", "The numbers")  # WS 8, +1 great weapon, -2 afraid, -1 Toughness
    phone.tap("Undo")
    phone.sees("Hit 8+", "The numbers")
    phone.tap("Redo")
    phone.tap("Menu")
    phone.tap("Log")
    phone.sees("Joost is out of action")
    phone.tap("Menu")
    phone.tap("Printable page")
    phone.sees("With 4 lost of 11, a rout test is due")


def test_setting_up_from_a_paste_and_a_count(phone):
    name = "<img src=x onerror=alert(1)>"
    phone.touch(phone.page.get_by_role("button", name="Coreheim", exact=True))
    phone.tap("Paste a roster", "Side 1")
    phone.fill("roster's text", "not a roster", "Side 1")
    phone.tap("Read it", "Side 1")
    phone.sees("not a roster that wavering reads")
    phone.tap("OK")
    phone.fill("roster's text", files.examples()["river-watch"].read_text().replace("Wim", name), "Side 1")
    phone.tap("Read it", "Side 1")
    phone.tap("Reikland", "Side 1")
    phone.touch(phone.page.get_by_role("button", name="Joost is absent"))
    phone.tap("Just a count", "Side 2")
    phone.fill("Models", 9, "Side 2")
    phone.fill("Leader's Ld", 6, "Side 2")
    phone.tap("Use these")
    phone.tap("Start: Side 2")
    phone.sees("0 of 10 lost Rout test after 5 more losses", f"{WATCH}: morale")
    phone.sees("Leader would roll: 6+ (58%)", "Side 2: morale")
    phone.sees(name)
    assert phone.page.locator("main img").count() == 0


def test_every_screen_fits_a_small_phone_with_targets_of_44_pixels(phone):
    faults = """() => [
        ...(document.documentElement.scrollWidth > 360 ? ["the page is too wide"] : []),
        ...[...document.querySelectorAll("#page :is(button, a, summary, select, label, input:not(label input))")]
            .filter((control) => control.checkVisibility() && control.offsetHeight < 44)
            .map((control) => control.outerHTML),
    ]"""
    phone.begin("Coreheim", WATCH, SHIFT)
    for taps in (
        ["Zombie"],
        ["More"],
        ["‹ Battle", "Fear tests"],
        ["Done", "Menu"],
        ["Warbands"],
        ["Menu", "Log"],
        ["wavering"],
    ):
        for words in taps:
            phone.tap(words)
        assert phone.page.evaluate(faults) == []


def test_a_double_tap_counts_once_and_the_keyboard_works(phone):
    phone.begin("Coreheim", WATCH, SHIFT)
    phone.page.wait_for_timeout(450)
    box = phone.page.get_by_role("button", name="No tests").bounding_box()
    phone.page.mouse.click(box["x"] + 40, box["y"] + 20, click_count=2, delay=40)
    phone.settle()
    phone.sees(f"Round 1, {SHIFT}'s turn")
    phone.card("Griet").locator("summary").focus()
    for key in ("Enter", "Tab", "Enter"):
        phone.page.keyboard.press(key)
    phone.sees("1 of 11 lost", f"{WATCH}: morale")
    assert "Griet" in phone.page.evaluate("document.activeElement.textContent")[:60]
