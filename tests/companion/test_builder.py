"""Building a warband by taps, and entering fighters and the club's effects at set-up."""

import json
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest
from shelf_kit import Home, profile_form
from table_kit import Played

from wavering.catalogue import game_named
from wavering.companion.groups import all_gear, left_to_players, what_he_is
from wavering.model.roster import Role
from wavering.reading import files
from wavering.web.rendering import left_to_right

MORDHEIM = game_named("mordheim").lists
OFFICIAL = [key for key, faction in MORDHEIM.factions.items() if not faction.unofficial]


class Buttons(HTMLParser):
    """Each action on a page, with how many shut folds it lies behind."""

    def __init__(self, text):
        super().__init__()
        self.found, self._shut = [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "details":
            self._shut.append("open" not in attrs)
        elif tag == "button" and "data-do" in attrs:
            self.found.append((json.loads(attrs["data-do"]), sum(self._shut)))

    def handle_endtag(self, tag):
        if tag == "details":
            self._shut.pop()


def _has(action, fields):
    return all(action.get(key) == value for key, value in fields.items())


class Builder(Played):
    taps = 1  # the game's

    def press(self, **fields):
        buttons = Buttons(self.client.get(self.path).text).found
        action, folds = next((action, folds) for action, folds in buttons if _has(action, fields))
        assert self.send(action | {"number": self.match.number}).status_code == 204
        self.taps += 1 + folds

    @property
    def fighters(self):
        return self.match.position.rosters[0].fighters

    @property
    def gear(self):
        return {entry.name: entry.gear for entry in self.fighters}

    def arm(self, name, *items):
        for item in items:
            self.press(do="arm", fighter=self.match.position.ids.fighter(name), item=item)


def building(club, game, faction):
    built = Builder(club, game)
    built.press(do="faction", side=0, faction=faction)
    return built


def test_the_official_lists_are_all_there():
    assert len(OFFICIAL) >= 15


@pytest.mark.parametrize("faction", OFFICIAL)
def test_ten_models_with_two_things_each_take_25_taps(club, faction):
    """A leader, four Heroes and five henchmen in two groups, from the front page."""
    types = [MORDHEIM.profiles[key] for key in MORDHEIM.factions[faction].profiles]
    heroes, henchmen = ([e.profile for e in types if e.role is role] for role in (Role.HERO, Role.HENCHMAN))
    built, wanted = building(club, "mordheim", faction), []
    for key, many in ((None, 1), *((key, 1) for key in (heroes * 4)[:4]), (henchmen[0], 3), (henchmen[-1], 2)):
        if key:
            again = key == built.fighters[-1].profile and many > 1
            built.press(do="add", side=0, profile=key, apart=1 if again else None)
        first = built.fighters[-1]
        if many > 1:
            built.press(do="resize", fighter=first.id, count=many)
        bought = [item for item in MORDHEIM.takes(first.profile) if item not in first.gear][1:3]
        built.arm(first.name, *bought)
        wanted += [(first.profile, sorted((*first.gear, *bought)))] * many
    assert [(entry.profile, sorted(entry.gear)) for entry in built.fighters] == wanted
    assert (len(wanted), [entry.role for entry in built.fighters].count(Role.LEADER)) == (10, 1)
    assert built.taps <= 25


def test_choosing_a_list_reads_no_other(tmp_path):
    script = f"""
import sys
from pathlib import Path
from table_kit import Played, club_in
opened = set()
sys.addaudithook(lambda event, args: event == "open" and opened.add(Path(str(args[0]))))
played = Played(club_in(Path({str(tmp_path)!r})), "mordheim")
played.page()
opened.clear()
played.do("faction", side=0, faction="dwarf-treasure-hunters", led=1)
assert "Ogre Bodyguard" in played.page() and "Sisters of Sigmar" in played.page()
print(*(path.stem for path in opened if path.parent.name == "warbands"))
"""
    ran = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parent, capture_output=True, text=True)
    assert ran.stdout.split() == ["dwarf-treasure-hunters"], ran.stderr


def test_a_group_is_armed_counted_and_joined_as_one(club):
    built = building(club, "mordheim", "reikland")
    built.do("add", side=0, profile="marksman")
    built.arm("Marksman", "dagger", "bow")
    built.do("add", side=0, profile="marksman")
    built.do("add", side=0, profile="marksman", apart=1)
    built.do("resize", fighter="Marksman B", count=3)
    built.arm("Marksman B", "crossbow", "club", "club", "sword", "sword", "sword")
    built.do("resize", fighter="Marksman B", count=2)
    assert list(built.gear.items())[1:] == [
        *((name, ("bow", "dagger")) for name in ("Marksman", "Marksman 2")),
        *((name, ("crossbow", "club", "club")) for name in ("Marksman B", "Marksman B 2")),
    ]
    assert {entry.stats["bs"] for entry in built.fighters[1:]} == {4}  # Reikland's


def test_heroes_are_armed_one_by_one_and_a_halberd_only_once(club):
    built = building(club, "mordheim", "marienburg")
    for _ in range(2):
        built.do("add", side=0, profile="champion")
    built.arm("Champion", "halberd", "halberd", "axe")
    assert (built.gear["Champion"], built.gear["Champion 2"]) == (("axe",), ())


def test_a_profile_is_saved_for_one_or_for_his_group(coreheim):
    def zombies():
        return [(e.stats["ws"], e.gear) for e in coreheim.match.position.rosters[1].fighters if e.profile == "zombie"]

    form = profile_form(coreheim.fighter("Zombie 1").entry, ws=9, gear="2 clubs")
    coreheim.do("edit", fighter="Zombie 1", group=1, **form)
    assert zombies() == [(9, ("club", "club"))] * 3
    coreheim.do("edit", fighter="Zombie 1", **form | {"ws": 8})
    assert [ws for ws, _ in zombies()] == [8, 9, 9]


def test_defense_follows_armour_that_is_tapped_or_typed(club):
    built = building(club, "wyrdcry", "mercenaries")  # a Captain has Defense 3
    built.arm("Captain", "heavy-armour")
    assert built.fighters[0].stats["defense"] == 5
    built.do("edit", fighter="Captain", **profile_form(built.fighters[0], gear="shield"))
    assert built.fighters[0].stats["defense"] == 4
    built.do("edit", fighter="Captain", **profile_form(built.fighters[0], gear="light armour, shield", defense=6))
    assert built.fighters[0].stats["defense"] == 6


def test_a_typed_name_that_is_a_type_brings_its_numbers_and_psychology(club):
    played = Played(club, "mordheim")
    played.do("add", side=0, name="Vampire", ld=9)
    played.do("add", side=0, name="zombies", count=2)
    vampire = played.fighter("Vampire")
    assert (vampire.entry.role, vampire.stats["ld"], vampire.stats["s"]) == (Role.LEADER, 9, 4)
    assert vampire.counts_as("fear") and played.fighter("zombies 2").counts_as("fear")


def test_a_changed_rout_threshold_outlasts_a_change_of_province(club):
    built = building(club, "coreheim", "reikland")  # whose own is 5
    built.do("faction", side=0, faction="middenheim")
    assert built.battle.warbands[0].settings["rout_threshold"] == 4
    built.do("settings", side=0, entered={"rout_threshold": 6})
    built.do("faction", side=0, faction="reikland")
    assert built.battle.warbands[0].settings["rout_threshold"] == 6


def test_a_warband_named_for_its_province_follows_a_second_thought(club):
    built = building(club, "mordheim", "reikland")
    built.do("faction", side=0, faction="middenheim")
    assert (built.match.position.rosters[0].name, built.fighters[0].stats["s"]) == ("Middenheim Mercenaries", 4)


def test_quick_taps_count_though_the_other_side_is_being_built(club):
    built = building(club, "mordheim", "reikland")
    taps = [built.tap_on_this_page("add", side=0, profile="champion") for _ in range(2)]
    taps += [built.tap_on_this_page("arm", fighter="Mercenary Captain", item=item, times=1) for item in ("axe", "bow")]
    built.do("faction", side=1, faction="undead", led=1)
    assert [built.send(tap).status_code for tap in taps] == [204] * 4
    assert list(built.gear.values()) == [("axe", "bow"), (), ()]


def test_a_group_on_the_shelf_is_armed_as_one(club):
    played = Played(club, "coreheim")
    home = Home(club, played.client.post("/shelve", json={"example": "river-watch"}))
    marksman = next(entry for entry in home.roster.fighters if entry.profile == "marksman")
    for action in ({"do": "resize", "count": 5}, {"do": "arm", "item": "axe", "times": 1}):
        home.client.post(f"{home.path}/do", json=action | {"fighter": marksman.id, "number": home.history.number})
    assert ["axe" in entry.gear for entry in home.roster.fighters if entry.profile == "marksman"] == [True] * 5


def test_a_bearer_keeps_the_clubs_effect_when_his_roster_is_mended(club):
    played, sheet = Played(club, "coreheim"), files.examples()["river-watch"].read_text()
    played.do("upload", side=0, pasted=sheet)
    played.do("effect", name="Banner", does="modify", amount=1, within=6, bearer="Joost")
    played.do("upload", side=0, pasted=sheet.replace("Wim", "Willem"))
    assert "Borne by Joost." in played.page()
    played.do("upload", side=0, pasted=sheet.replace("Joost", "Jost"))
    assert "Nobody bears it." in played.page()


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"does": "modify"}, "Say how much better"),
        ({"does": "grant", "amount": 1}, "Pick the trait"),
        ({"does": "immune", "on": "hit"}, 'Change "What it does"'),
        ({"does": "lend"}, 'Under "For"'),
    ],
)
def test_a_slip_in_an_effect_is_named_in_the_forms_words(coreheim, fields, said):
    assert said in coreheim.attempt("effect", name="Drum", **fields).text


def test_a_field_that_the_effects_form_has_hidden_is_no_fault(coreheim):
    coreheim.do("effect", name="Drum", does="reroll", amount=2, gives="fear")
    assert [(effect.amount, effect.gives) for effect in coreheim.match.position.effects] == [(0, "")]


def offered(built):
    return {action["item"] for action, _ in Buttons(built.client.get(built.path).text).found if action["do"] == "arm"}


@pytest.mark.parametrize(
    ("game", "faction", "sold", "not_sold"),
    [
        ("coreheim", "sisters", {"sigmarite-hammer", "sigmarite-great-hammer", "steel-whip"}, {"sword", "pistol"}),
        ("coreheim", "skaven", {"weeping-blade", "fighting-claw"}, {"club", "shield"}),
        ("wyrdcry", "sisters-of-sigmar", {"sigmarite-warhammer", "steel-whip"}, {"sword", "bow"}),
        ("wyrdcry", "possessed", {"sword", "great-weapon"}, {"light-armour", "pistol"}),
        ("wyrdcry-1", "sisters-of-sigmar", {"sigmarite-warhammer", "steel-whip"}, {"sword", "bow"}),
    ],
)
def test_a_leader_is_offered_what_his_list_sells_him(club, game, faction, sold, not_sold):
    assert offered(building(club, game, faction)) & (sold | not_sold) == sold


def test_rare_materials_and_limbs_are_listed_apart_from_ordinary_gear():
    ordinary, special = (all_gear(MORDHEIM, MORDHEIM.gear, special) for special in (False, True))
    assert next(iter(ordinary)) == "melee" and "sword" in ordinary["melee"]
    assert not {"gromril-sword", "spines"} & {*ordinary["melee"]} and "gromril-armour" in ordinary["armour"]
    assert "gromril-sword" in special["gromril"] and {"great-claw", "spines"} <= {*special["mutations and limbs"]}


def test_a_row_shows_the_type_behind_a_name_and_the_fear_that_it_brings():
    vampire = MORDHEIM.profile("vampire", "undead")
    assert "fear" in what_he_is(MORDHEIM, vampire) and "Vampire" not in what_he_is(MORDHEIM, vampire)
    assert what_he_is(MORDHEIM, replace(vampire, name="Orsk"))[0] == "Vampire"
    assert "animosity" not in what_he_is(MORDHEIM, MORDHEIM.profile("orc-boss"))


def test_what_is_left_to_the_players_is_in_words_and_names_a_group_once():
    ignored = {"scaly-skin": ["Tik", "Brave", "Brave 2", "Brave 3"], "Tea-Leaf!": ["Brave 2"]}
    assert left_to_players(ignored) == "scaly skin (Tik and Brave \u00d73); Tea-Leaf! (Brave 2)"


@pytest.mark.parametrize("between", ["&#39;", "-", " (2) ", " &#34;"])
def test_a_right_to_left_name_is_not_cut_at_its_punctuation(between):
    name = f"\u05d2{between}\u05d5\u05df"
    assert left_to_right(f"{name}, {name} (58%)") == f"{name}\u200e, {name}\u200e (58%)"


def test_a_fighters_page_shows_the_gear_that_was_just_picked(club):
    built = building(club, "mordheim", "undead")
    vampire = built.fighters[0].id
    built.send({"do": "arm", "fighter": vampire, "item": "gromril-sword", "times": 1, "number": built.match.number})
    assert "Carries: gromril sword" in built.page(f"/fighter?id={vampire}")


@pytest.mark.rule("beasts.kept")
def test_a_bear_sits_out_until_its_tamer_is_picked(club):
    built = building(club, "mordheim", "kislevites")
    built.do("add", side=0, profile="trained-bear")
    assert built.match.position.rosters[0].absent == ("Trained Bear",)
    built.do("add", side=0, profile="bear-tamer")
    assert built.match.position.rosters[0].absent == ()


@pytest.mark.parametrize("typed", ["Blackblood", "Great Claw", "great claw", "Spines", "scorpion tail", "Frenzy"])
def test_a_mutation_or_a_trait_that_is_typed_among_the_gear_is_kept(club, typed):
    played, key = Played(club, "mordheim"), typed.lower().replace(" ", "-")
    played.do("add", side=0, name="Hans", type="Mutant", gear=f"axe, Mutations: {typed}")
    played.do("add", side=0, name="Otto", ld=7)
    played.do("edit", fighter="Otto", name="Otto", ld=7, gear=f"{typed}, axe")
    for name in ("Hans", "Otto"):
        assert played.fighter(name).counts_as(key) and "axe" in played.fighter(name).gear
