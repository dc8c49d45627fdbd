"""An organiser with no terminal, served and on a phone alone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

SLOW = 180_000  # Python has to start, and then play


def shelve_trios(phone, *names):
    for name in names:
        phone.tap("Add a roster")
        phone.pick("Game", "coreheim")
        roles = {"Boss": "leader", "Hand": "henchman", "Lad": "henchman"}
        rows = (f"{name} {who},{role},{name},7,8+,7+,7+" for who, role in roles.items())
        phone.fill("Or paste it", "\n".join(("name,role,warband,m,ws,i,ld", *rows)))
        phone.tap("Read it")
        phone.tap("wavering")


def comes_to(phone, words):
    expect(phone.page.locator("#page")).to_contain_text(words, use_inner_text=True, timeout=SLOW)


def conclusion(phone):
    return phone.within("Conclusion").inner_text()


def fits(phone):
    return phone.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_club_tries_a_rule_watches_a_battle_and_saves_the_report(phone):
    shelve_trios(phone, "Ash", "Birch", "Cedar")
    with phone.within_taps(2):
        phone.tap("Is this rule fair")
        phone.tap("Tick the whole shelf")
    phone.sees("Set a house rule to try.")
    phone.page.locator("[name='rule.flight']").select_option("gradual")
    phone.tap("The battles")
    phone.pick("How exact", "10")
    phone.tap("Play the battles")
    comes_to(phone, "Finished.")
    phone.sees("With gradual flight,", "Conclusion")
    phone.sees("What changes, in points")
    answer = conclusion(phone)
    phone.tap("The figures")
    assert fits(phone) and phone.page.locator(".figures").evaluate("(table) => table.offsetWidth") < 330

    with phone.page.expect_download() as saved:
        phone.tap("Save the report")
    page = Path(saved.value.path()).read_text(encoding="utf-8")
    assert answer.splitlines()[0] in page and page.count("<svg") == 4 and not re.search("src=|href=|<script", page)

    phone.tap("Watch a battle")
    comes_to(phone, "Step 1 of")
    deployed = phone.page.locator(".map").inner_html()
    phone.tap("Next")
    phone.sees("Step 2 of")
    assert phone.page.locator(".map").inner_html() != deployed and fits(phone)
    phone.page.reload()
    comes_to(phone, "Step 2 of")

    phone.page.go_back()
    phone.sees("Finished.")
    assert conclusion(phone) == answer
    phone.page.go_back()
    expect(phone.page.locator("[name='rule.flight']")).to_have_value("gradual")
    expect(phone.page.get_by_label("Cedar")).to_be_checked()


def battles(phone):
    """So far, or in all if it has finished meanwhile."""
    heading = re.search(r"([\d,]+) battles( so far)? \(seed", phone.page.locator("#assumed").text_content())
    return int(heading[1].replace(",", ""))


def test_a_study_is_stopped_with_what_it_has_and_goes_on_from_there(phone):
    shelve_trios(phone, "Ash", "Birch")
    phone.tap("Who wins?")
    phone.tap("Ash")
    phone.tap("Birch")
    phone.tap("The battles")
    phone.pick("How exact", "1")
    phone.tap("Play the battles")
    comes_to(phone, "each margin is widened")
    phone.tap("Stop")
    phone.sees("Stopped. This answer is unfinished.")
    answer, played = conclusion(phone), battles(phone)
    phone.sees("Play on to sharpen it.")
    phone.page.reload()
    comes_to(phone, "Stopped.")
    assert conclusion(phone) == answer
    phone.tap("Play on")
    comes_to(phone, "of about")
    expect(phone.page.locator("#assumed")).not_to_contain_text(f"{played:,} battles so far", timeout=SLOW)
    assert battles(phone) > played
    phone.tap("The question")  # a tap does not wait for the battles
    phone.sees("Play the battles")


@pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="it lists a process's children as Linux does")
def test_leaving_the_page_ends_the_process_that_plays(server, pick_up):
    def children():
        return [
            pid
            for task in Path(f"/proc/{server.process.pid}/task").glob("*/children")
            for pid in task.read_text().split()
        ]

    phone = pick_up(f"{server.url}lab/answer?game=coreheim&within=1&seed=1")
    comes_to(phone, "battles played")
    assert len(children()) == 1
    phone.tap("wavering")
    for _ in range(50):
        if children():
            phone.page.wait_for_timeout(100)
    assert not children()


def test_a_change_is_picked_from_what_the_fighter_has_and_a_lost_link_keeps_the_answer(server, pick_up):
    phone = pick_up(f"{server.url}lab?ask=worth")
    phone.pick("Game", "coreheim")
    phone.pick("In which warband", "example:grave-shift")
    phone.pick("For whom", "Zombie")
    phone.pick("What changes", "-fear")
    phone.tap("Play the battles")
    comes_to(phone, "With no fear for Zombie")
    server.kill()
    comes_to(phone, "The link was lost. This answer is unfinished.")
    assert phone.page.locator("progress").is_hidden()
    server.start()
    phone.tap("Play on")
    comes_to(phone, "battles played.")
    phone.page.goto("about:blank")  # leaving breaks the link too, but Back plays on
    phone.page.go_back()
    expect(phone.page.locator("progress")).to_be_visible()
    phone.lacks("The link was lost")
