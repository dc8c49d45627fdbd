"""All against all, what may be called real, and what a change is worth."""

import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random

import pytest
from lab_kit import matchup, rosters

from wavering import lab
from wavering.cli import main
from wavering.lab import club_digest, report, study
from wavering.lab.alteration import altered
from wavering.lab.conclusion import doubts
from wavering.lab.enquiry import Enquiry
from wavering.lab.evenness import gap
from wavering.lab.tally import Tally

WATCH, SHIFT = rosters("coreheim")
USUAL = matchup("coreheim")
RULES = [USUAL, USUAL.under({"rout_at": 1})]
THREE = [replace(WATCH, name=name) for name in ("Ash", "Birch", "Cedar")]
COMMAND = ["simulate", "example:river-watch", "example:grave-shift", "--seed", "1", "-n", "4"]


@pytest.fixture
def coins(monkeypatch):
    """Battles become tosses, which the first side wins with the chance that a function of the match-up gives."""

    def use(chance, common=True):
        class Coin:
            def __init__(self, match):
                self.chance, self.own = chance(match), 0 if common else len(match.options)

            def play(self, seed, number):
                toss = Random((seed << 33) + 2 * number + self.own).random()
                return Counter({("wins", int(toss >= self.chance)): 1})

        monkeypatch.setattr(study, "Fight", Coin)

    return use


def favours_ash(match):
    return 0.7 if match.options and match.names[0] == "Ash" else 0.5


def test_each_warbands_change_is_pooled_over_its_opponents(coins):
    coins(favours_ash)
    club = lab.all_play_all(THREE, RULES, within=2, seed=1)
    found = lab.findings(club)
    assert [f.change.value for f in found] == pytest.approx([0.2, -0.1, -0.1], abs=0.03)
    assert all(f.real and f.change.margin <= 0.02 for f in found) and not club.interrupted
    assert club.battles == pytest.approx(1.96**2 * 0.2 * 0.8 / 0.02**2 / 2, rel=0.15)
    assert re.match(r"With rout_at = 1, Ash gains (18|19|20|21|22)\.\d points", lab.conclusion(club)[0])
    assert club.grid(1)[2][0] == pytest.approx(0.3, abs=0.05) and club.grid(1)[1][1] is None


def test_where_it_stops_does_not_depend_on_who_plays(coins):
    coins(favours_ash)
    alone = lab.all_play_all(THREE, RULES, within=4, seed=2)
    with ThreadPoolExecutor(3) as pool:
        shared = lab.all_play_all(THREE, RULES, within=4, seed=2, executor=pool, jobs_ahead=17)
    assert club_digest.to_json(alone) == club_digest.to_json(shared)


def test_ctrl_c_leaves_every_pair_with_as_many_battles(coins):
    def interrupt(played, of):
        if played > 100:
            raise KeyboardInterrupt

    coins(favours_ash)
    club = lab.all_play_all(THREE, RULES, within=1, seed=1, progress=interrupt)
    assert club.interrupted and {s.battles for s in club.studies} == {club.battles} != {0}
    assert "It stopped before every figure was known to within 1 point." in lab.doubts(club)


def test_a_rule_compared_with_itself_is_seldom_called_real():
    """Different luck on each side of the comparison, and stopping by the club's own rule."""
    blank = lab.all_play_all([replace(WATCH, name=name) for name in "ABCDE"], RULES, 1, within=8, seed=1)
    bits, trials, called, uncorrected = Random(1).getrandbits, 400, 0, 0
    for _ in range(trials):
        club = replace(
            blank, studies=[replace(s, tallies=[Tally()], differences=[Tally(), Tally()]) for s in blank.studies]
        )
        while not club.battles or club.battles < club.needed():
            for pair in club.studies:
                before, after = bits(20), bits(20)
                net, differed = after.bit_count() - before.bit_count(), (before ^ after).bit_count()
                sums = Counter({("wins", 0): net, ("wins", 1): -net})
                pair.differences[1].merge(Tally(20, sums, Counter(dict.fromkeys(sums, differed))))
                pair.tallies[0].battles += 20
        found = lab.findings(club)
        called += any(f.real for f in found)
        uncorrected += any(f.change.beyond_noise for f in found)
    assert 0 < called <= 0.05 * trials and uncorrected > 0.15 * trials


def test_a_pairs_many_figures_share_the_risk():
    """30 figures that differ by luck alone."""
    blank, bits, trials, called = lab.compare(RULES, 1, seed=1), Random(1).getrandbits, 200, 0
    measures = [("wins", 0), ("wins", 1), *(("became", 0, f"mark {n}") for n in range(28))]
    own = Tally(400, Counter(dict.fromkeys(measures, 200)), Counter(dict.fromkeys(measures, 200)))
    for _ in range(trials):
        luck = {measure: (bits(400), bits(400)) for measure in measures}
        sums = Counter({m: a.bit_count() - b.bit_count() for m, (a, b) in luck.items()})
        squares = Counter({m: (a ^ b).bit_count() for m, (a, b) in luck.items()})
        played = replace(blank, tallies=[own, own], differences=[Tally(), Tally(400, sums, squares)])
        called += any(figure.real[1] for figure in lab.figures(played))
    assert 0 < called <= 0.05 * trials


def test_a_finding_that_reverses_under_another_tactic_is_flagged(coins):
    coins(lambda match: 1 - favours_ash(match) if match.tactics[0] == "rush" else favours_ash(match))
    club = lab.all_play_all(THREE, RULES, 200, seed=1)
    assert "No other tactic has been tried" in lab.doubts(club)[0]
    club = lab.check_tactics(club)
    assert list(lab.findings(club)[0].reversals) == ["rush"]
    assert lab.doubts(club)[0].startswith(
        "This reverses if everyone uses the tactic rush: then with rout_at = 1 Ash loses"
    )
    page = report.report_of(club).page
    assert page.index("Ash gains") < page.index("This reverses") < page.index("<svg") < page.index("real, but reverses")


def test_a_check_that_is_cut_short_says_which_tactics_are_left(coins):
    def interrupt(played, of):
        counts.append((played, of))
        if played > of / 2:
            raise KeyboardInterrupt

    coins(favours_ash)
    counts = []
    club = lab.check_tactics(lab.all_play_all(THREE, RULES, 400, seed=1), progress=interrupt)
    assert club.interrupted and counts == sorted(counts) and len({of for _, of in counts}) == 1
    assert lab.doubts(club)[0].startswith("The check under the tactics rush and hold is unfinished")
    assert lab.doubts(club)[1].startswith("Nothing clearly reversed with everyone on the tactic mixed,")


@pytest.mark.parametrize("clubs", [THREE, THREE[:2]])
@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        (0.5, 0.7, "are less evenly"),
        (0.6, 0.7, "are less evenly"),
        (0.8, 0.7, "are more evenly"),
        (0.55, 0.2, "are less evenly"),
        # Ash goes from worst to best, and the gap is as wide as it was. Luck alone moves it by 3.5 points between two
        # warbands: 2 * sqrt((0.21 + 0.21 + 2 * 0.09) / 2000). These tosses move it by 3.1, and among three by 0.4.
        (0.3, 0.7, "That looks about as fair as before"),
    ],
)
def test_the_conclusion_says_whether_a_rule_evens_the_club_out(coins, clubs, before, after, verdict):
    coins(lambda match: (after if match.options else before) if match.names[0] == "Ash" else 0.5)
    club = lab.all_play_all(clubs, RULES, 2000, seed=1)
    (sentence,) = [line for line in lab.conclusion(club) if "the gap between" in line]
    # Ash wins p of its battles. Each of the others wins 1 - p against it, and half against the other.
    gaps = [100 * abs(p - 0.5) * (1.5 if clubs[2:] else 2) for p in (before, after)]
    assert verdict in sentence
    assert [float(number) for number in re.findall(r"\d+\.\d", sentence)] == pytest.approx(gaps, abs=5)


def test_a_wide_change_in_the_gap_that_is_not_yet_sure_is_not_passed_off_as_none(coins):
    """Nobody is clearly best to begin with. The gap grows from nothing to 22.5 points."""
    coins(lambda match: 0.65 if match.options and match.names[0] == "Ash" else 0.5)
    clubs = [lab.all_play_all(THREE, RULES, 80, seed=3 * seed) for seed in range(12)]
    said = [
        line for club in clubs if gap(club, 1).growth.value > 0.12 for line in lab.conclusion(club) if "gap" in line
    ]
    assert all("less fair" in line for line in said) and any("more battles to be sure" in line for line in said)


def test_a_gap_that_only_changes_hands_is_seldom_said_to_move(coins):
    """Ash and Birch change places, by little more than the study can see."""
    coins(lambda match: 0.5 + 0.1 * (match.names == ["Ash", "Birch"]) * (-1 if match.options else 1))
    growths = [gap(lab.all_play_all(THREE, RULES, 200, seed=3 * seed), 1).growth for seed in range(60)]
    assert sum(growth.beyond_noise for growth in growths) <= 3 < sum(abs(growth.value) > 0.03 for growth in growths)


def test_a_change_is_priced_in_henchmen(coins):
    def chance(match):  # a fighter is worth 5 points, and the Baron's sword 15
        ours = match.rosters[0].fighters
        return 0.05 * len(ours) - 0.15 * ("sword" not in ours[0].gear)

    coins(chance)
    worth = lab.worth_of("leader:-sword", [SHIFT, WATCH], USUAL, within=2, seed=1)
    assert worth.henchman == "Zombie" and worth.change.value == pytest.approx(-0.15, abs=0.03)
    assert -5 < worth.henchmen.low < -3 < worth.henchmen.high < -2
    assert "It is like losing" in worth.conclusion[-1]


def test_henchmen_who_do_not_help_give_no_price(coins):
    coins(lambda match: 0.5)
    worth = lab.worth_of("leader:ld+1", [SHIFT, WATCH], USUAL, 100, seed=1)
    assert worth.henchmen is None and "altered no battle" in worth.doubts[0]


def test_an_alteration_changes_only_what_it_names():
    changed, words = altered(SHIFT, "zombies: -fear, ld-1, +club", USUAL)
    before, after = (lab.Matchup([roster, WATCH]).battle().fighters for roster in (SHIFT, changed))
    zombie = after["Zombie 2"]
    assert not zombie.counts_as("fear") and zombie.counts_as("undead") and zombie.counts_as("no-pain")
    assert (zombie.stat("ld"), zombie.gear) == (8, ("club",))
    assert after["Dire Wolf 1"].traits == before["Dire Wolf 1"].traits >= {"fear"}
    assert words == "no fear, Ld 8+ in place of 9+ and club for zombies (3 fighters)"


def test_the_command_plays_all_against_all(capsys):
    assert main([*COMMAND[:3], "example:river-watch", *COMMAND[3:], "--json"]) == 0
    club = json.loads(capsys.readouterr().out)
    assert main([*COMMAND, "--json"]) == 0
    wins = json.loads(capsys.readouterr().out)["wins"]
    assert [club["grid"][0][1], club["grid"][1][0]] == [wins[0] / 4, wins[1] / 4]
    assert [club["grid"][n][n] for n in range(3)] == [None] * 3 and len(set(club["warbands"])) == 3
    assert club["battles"] == 4 and sum(club["wins"]) + club["draws"] == 12


@pytest.mark.parametrize("extra", [[], ["--compare", "rout_at=1"], ["--worth", "Zombie:-fear"]])
@pytest.mark.parametrize("third", [[], ["example:grave-shift"]])
def test_every_report_opens_with_its_conclusion(extra, third, capsys, tmp_path):
    file = tmp_path / "r.html"
    both = ["example:grave-shift", "example:river-watch"]
    assert main(["simulate", *both, *third, "-n", "2", *extra, "--report", str(file)]) == 0
    lines, page = capsys.readouterr().out.splitlines(), file.read_text(encoding="utf-8")
    assert "too few battles" in lines[1] and lines[3] == "What could change this"
    assert page.index("too few battles") < page.index("Left out") < page.index("<svg")


def test_names_stay_text_in_a_clubs_report(coins):
    coins(favours_ash)
    page = report.report_of(lab.all_play_all([replace(WATCH, name="<script>"), *THREE], RULES, 40, seed=1)).page
    assert "<script" not in page and "&lt;script&gt;" in page


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        (["--worth", "fear"], "does not say who"),
        (["--worth", "leeder:+fear"], "Did you mean 'leader'?"),
        (["--worth", "leader:+feer"], "Did you mean 'fear'?"),
        (["--worth", "leader:-fear"], "changes nothing"),
        (["--worth", "leader:ld-19"], "from 1 to 20"),
        (["--worth", "leader:ld+1,ld-1"], "undo one another"),
        (["--within", "nan"], "0.1 to 50"),
    ],
)
def test_bad_input(extra, words, capsys):
    assert main([*COMMAND, *extra]) == 2
    assert words in capsys.readouterr().err


def test_a_club_plays_one_game(capsys):
    assert main([*COMMAND[:3], "example:ash-wardens"]) == 2
    assert "rosters of one game" in capsys.readouterr().err


def test_stopping_at_the_first_exciting_look_is_still_seldom_wrong(coins):
    """Nothing differs, and the watcher stops as soon as anything is called real, or else lets it finish."""
    coins(lambda match: 0.5, common=False)
    trials, called, strayed, tempted = 100, 0, 0, 0
    for seed in range(trials):
        looks = []
        enquiry = Enquiry([WATCH, SHIFT], RULES, battles=1000, seed=seed, tactic_check=False)
        club, _ = enquiry.answer(lambda look, looks=looks: looks.append(lab.Club.of(look.answer)))
        called += any(found.real for look in (*looks, club) for found in lab.findings(look))
        strayed += any(lab.findings(look)[0].change.beyond_noise for look in looks)
        tempted += any(replace(look.gains(0, 1), peeked=False).change("wins").beyond_noise for look in looks)
    assert called <= 0.05 * trials and strayed <= 0.05 * trials and tempted > 0.1 * trials


def test_a_run_that_goes_on_from_any_look_comes_to_the_same(coins):
    coins(favours_ash)
    enquiry, looks = Enquiry(THREE, RULES, within=5, seed=3), []
    whole = club_digest.to_json(enquiry.answer(looks.append)[0])
    checking = [look for look in looks if look.club.unchecked]
    for look in (looks[0], looks[2], checking[0], checking[len(checking) // 2], checking[-1]):
        again = []
        assert club_digest.to_json(enquiry.answer(again.append, look.place)[0]) == whole
        assert again[0].place == look.place
    assert club_digest.to_json(enquiry.answer(place="torn")[0]) == whole


def test_a_range_that_leaves_out_zero_and_is_not_real_is_explained(coins):
    coins(lambda _: 0.5, common=False)
    explained = []
    for seed in range(40):
        club = lab.all_play_all(THREE, RULES, 100, seed=3 * seed)
        nearly = any(not f.real and not f.change.low <= 0 <= f.change.high for f in lab.findings(club))
        explained.append(any("leaves out zero" in line for line in doubts(club)))
        assert explained[-1] == nearly
    assert any(explained)


def test_a_range_that_is_nearly_real_names_its_comparison(coins):
    coins(lambda _: 0.5, common=False)
    rules = [*RULES, USUAL.under({"rout_at": 2, "fear_penalty": 1})]
    clubs = (lab.all_play_all(THREE, rules, 60, seed=3 * seed) for seed in range(30))
    said = [line for club in clubs for line in doubts(club) if "leaves out zero" in line]
    assert said and all(re.match(r"The range for \w+ with rout_at = \d", line) for line in said)


def test_draws_are_told_so_that_the_shares_add_up(monkeypatch):
    class Cycle:  # the first side wins two in four, loses one and draws one
        def __init__(self, _):
            pass

        def play(self, _, number):
            return Counter([[("wins", 0), ("wins", 0), ("wins", 1), ("draws",)][number % 4]])

    monkeypatch.setattr(study, "Fight", Cycle)
    club = lab.all_play_all(THREE, [USUAL], 200, seed=1)
    assert lab.conclusion(club)[-1].startswith("25% of the battles were drawn")
    name, won, *rest = club_digest.standings(club)[1]
    assert (name, won[:5], rest) == ("Ash", "50.0%", ["25.0%", "25.0%"])


def test_a_trait_that_a_roster_only_hints_at_is_a_doubt_until_it_is_added(coins):
    coins(lambda _: 0.5)
    first = WATCH.fighters[0]
    hinted = replace(WATCH, notes=(f"{first.name} may cause fear, going by the notes.",))
    added = replace(hinted, fighters=(replace(first, traits=("fear",)), *WATCH.fighters[1:]))
    custom = lab.all_play_all([replace(WATCH, notes=("Custom abilities are not applied: Glare.",)), SHIFT], RULES, 4)
    assert any("on the roster of The River Watch is not applied" in line for line in lab.doubts(custom))
    pages = (report.report_of(lab.all_play_all([roster, SHIFT], RULES, 4, seed=1)) for roster in (hinted, added))
    assert [("may cause" in " ".join(r.doubts), "may cause" in r.page) for r in pages] == [(True, True), (False, False)]
