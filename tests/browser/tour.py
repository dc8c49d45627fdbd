"""Every screen of the companion, for the checks that each one must pass."""

import json

from club_kit import FENS

from wavering.reading import files

WARDENS, COURT = "The Ash Wardens", "The Tallow Court"
_HANDED = ("rules", "warband", "battle")
SHEET = files.examples()["river-watch"].read_text(encoding="utf-8")

# Only one card can be open at a time, and backwards that is the first.
_UNFOLD = """(folds) =>
    [...document.querySelectorAll(folds)].reverse().filter((fold) => !fold.open && (fold.open = true))"""


def each_screen(phone, home):
    """Gives the name of each in turn while it is on the phone, with its folds open."""
    for part in (_newcomer, _lab, _battle, _wyrdcry, _shelf, _handing):
        _go(phone, home)
        for name in part(phone, home):
            folds = "#menu" if name == "the menu" else "main details"
            opened = phone.page.evaluate_handle(_UNFOLD, folds)
            yield name
            opened.evaluate("(folds) => folds.forEach((fold) => (fold.open = false))")


def _go(phone, address):
    phone.page.goto(address)
    phone.settle()


def _visit(phone, under, *pages):
    for page in pages:
        _go(phone, under + page)
        yield page


def _wait_for(phone, selector):
    phone.page.wait_for_selector(selector, timeout=90_000)


def _newcomer(phone, home):
    yield "a new front page"
    yield from _visit(phone, home, "rules?words=rout", "members", "b/gone")


def _battle(phone, home):
    phone.choose_game("Mordheim")
    battle = phone.page.url
    yield "empty sides"
    phone.tap(WARDENS, "Side 1")
    phone.tap(COURT, "Side 2")
    yield "chosen sides"
    phone.tap("Start: The Ash")
    yield "the board"
    yield "the menu"
    phone.tap("Fear tests")
    yield "a batch of tests"
    phone.tap("Enter or roll")
    yield "a batch with dice"
    phone.fail("Ewald")
    phone.tap("Done")
    yield "news"
    phone.touch(phone.page.get_by_role("link", name="Attack with Old Benno").first)
    yield "whom to attack"
    phone.tap("Master Wick", phone.page.locator("main"))
    _wait_for(phone, ".shares-key")
    yield "an attack"
    phone.tap("Roll for me")
    yield "a rolled attack"
    _go(phone, battle + phone.page.locator("a[href*='/fighter?']").first.evaluate("(a) => '/fighter' + a.search"))
    yield "a fighter"
    pages = ("/attack", "/sides", "/log", "/sheet", "/rules", "/rules?words=afraid", "/guide", "/share", "/melee")
    yield from _visit(phone, battle, *pages)
    for words in ("Liesl", "Snuff", "Work it out"):
        phone.tap(words)
    _wait_for(phone, ".shares-key")
    yield "a melee's odds"
    _go(phone, battle)
    phone.tap("Round 1")
    phone.tap(f"{COURT} won")
    phone.tap("Correct the casualties", f"{WARDENS}: afterwards")
    for name in ("Ewald", "Old Benno"):
        phone.touch(phone.page.get_by_role("button", name=f"{name} is a casualty"))
    yield "injuries to roll"
    for name, faces in (("Ewald", "241"), ("Old Benno", "351")):
        for face in faces:
            phone.touch(phone.page.get_by_role("button", name=f"{name} rolled {face}", exact=True))
    yield "injuries rolled"
    phone.tap("Keep for the next battle", f"{WARDENS}: afterwards")
    yield "an injured warband"


def _wyrdcry(phone, home):
    phone.choose_game("Wyrdcry 1.0")
    phone.tap("Build one from the lists", "Side 1")
    yield "the lists"
    _go(phone, home)
    phone.choose_game("Wyrdcry 1.0")
    for side in (1, 2):
        phone.touch(phone.within(f"Side {side}").locator("[data-do*=example]").nth(side - 1))
    phone.pick("Which scenario", "hunt")
    phone.tap("Start: ")
    yield "activations and a score"
    _go(phone, home)
    phone.begin("Wyrdcry, early edition", "The Lamplighters", "The Barrow Court")
    for card in ("Pim", "Brandt", "Warrior", "Warrior"):
        phone.mark(card)
    yield "a board with Health"
    phone.tap("End round:")
    yield "a lone test"
    export = json.dumps({"name": "Tollmen", "fighters": [{"fighterId": "captain", "statOverrides": {"defense": 4}}]})
    _go(phone, home + phone.page.request.post(f"{home}shelve", data={"pasted": export}).headers["location"][1:])
    yield "which edition"


def _shelf(phone, home):
    def upload(label, text):
        phone.page.get_by_label(label).set_input_files({"name": "w.md", "mimeType": "", "buffer": text.encode()})

    phone.tap("Add a roster")
    upload("Upload a roster", SHEET)
    phone.sees("Wim", "Fighters")
    warband = phone.page.url
    yield "a warband"
    upload("Take in a newer export", SHEET.replace("Wim", "Odo"))
    phone.sees("Odo", "What would change")
    yield "a newer export"
    yield from _visit(phone, warband, "/versions")


def _handing(phone, home):
    phone.tap("Add a club's rules")
    phone.fill("Or paste its text or link", FENS)
    phone.tap("Keep them")
    yield "a club's rules"
    _go(phone, home)
    yield "a front page in use"
    kept = {kind: phone.page.locator(f"main a[href^='/{kind[0]}/']").last.get_attribute("href") for kind in _HANDED}
    for kind, path in kept.items():
        _go(phone, f"{home}{path[1:]}/give")
        yield f"giving {kind}"
        _go(phone, home + phone.page.get_by_label("The link").input_value().partition("#/")[2])
        _wait_for(phone, "#holds")
        yield f"taking {kind}"


def _lab(phone, home):
    phone.tap("Is this rule fair")
    yield "a rule to try"
    yield from _visit(phone, home, "lab?game=coreheim")
    _go(phone, f"{home}lab/answer?game=coreheim&within=1&seed=1")
    _wait_for(phone, ".conclusion")
    phone.tap("Stop")
    yield "the lab's answer"
    phone.tap("Watch a battle")
    _wait_for(phone, ".map")
    yield "a replay"
