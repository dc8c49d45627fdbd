"""Runs, their intervals, and the command."""

import json
from collections import Counter
from concurrent.futures import Executor, Future
from dataclasses import replace
from statistics import mean, stdev

import pytest
from lab_kit import matchup, rosters

import wavering
from wavering import lab
from wavering.cli import main
from wavering.lab import report
from wavering.lab.tally import Tally
from wavering.model.faults import BadInput

PAIR = ["simulate", "example:river-watch", "example:grave-shift", "--seed", "1"]


def answer(capsys, *words):
    assert main([*words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_intervals():
    tally, other, numbers = Tally(), Tally(), [3, 0, 7, 1, 1, 4, 0, 9, 2, 5]
    for n, number in enumerate(numbers):
        tally.add([Counter({("x",): number, ("won",): int(n < 8)})])
        other.add([Counter()], less=[Counter({("x",): number})])
    spread = 1.96 * stdev(numbers) / 10**0.5
    assert tally.mean("x") == pytest.approx((mean(numbers), mean(numbers) - spread, mean(numbers) + spread), abs=1e-3)
    assert other.mean("x").high == pytest.approx(-tally.mean("x").low)
    assert tally.share("won") == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)  # Wilson's, for 8 of 10


def test_a_seed_gives_the_same_result_for_any_jobs(capsys):
    one, two = (answer(capsys, *PAIR, "-n", "410", "--jobs", jobs) for jobs in "12")
    assert one == two and sum(one["wins"]) + one["draws"] == sum(one["endings"].values()) == one["battles"] == 410


def test_ctrl_c_keeps_what_was_finished_and_few_jobs_wait():
    class Lazy(Executor):
        submitted = 0

        def submit(self, work, *args):
            self.submitted += 1
            future = Future()
            future.result = lambda: work(*args)
            return future

    def interrupt(played, of):
        raise KeyboardInterrupt

    pool, match = Lazy(), matchup("mordheim")
    study = lab.simulate(match, 10**9, seed=1, executor=pool, progress=interrupt)
    assert study.interrupted and pool.submitted < 1000
    assert study.tallies == lab.simulate(match, study.battles, seed=1).tallies


def test_a_comparison_tells_a_real_change_from_none(capsys):
    result = answer(capsys, *PAIR, "-n", "100", "--compare", "rout_at=1", "--compare", "daemon_robes=6+")
    sooner, same = ({(d["topic"], d["label"]): d for d in c["differences"]} for c in result["compared"])
    assert sooner["Length", "rounds"]["high"] < 0 and sooner["Length", "rounds"]["beyond_noise"]
    assert {(d["low"], d["high"], d["beyond_noise"]) for d in same.values()} == {(0, 0, False)}  # nobody wears robes


def test_a_sweep_is_measured_from_the_usual_rule(capsys):
    result = answer(capsys, *PAIR, "-n", "4", "--sweep", "leader_range=6..8")
    assert [part["label"][-1] for part in (result, *result["compared"])] == ["7", "6", "8"]


@pytest.mark.parametrize("extra", [["-n", "4"], ["-n", "4", "--compare", "flight=gradual"], ["--replay", "2"]])
def test_every_report_says_what_was_left_out(extra, capsys, tmp_path):
    assert main([*PAIR, *extra, "--report", str(tmp_path / "r.html")]) == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "<svg" in page and "src=" not in page and "href=" not in page
    for words in (capsys.readouterr().out, page):
        assert "Left out" in words and "do not predict" in words


def test_names_stay_text_in_a_report():
    roster, name = rosters("coreheim")[0], "<script>alert(1)</script>"
    roster = replace(roster, name=name, fighters=(replace(roster.fighters[0], name=name), *roster.fighters[1:]))
    match = lab.Matchup([roster, roster])
    for page in (report.report_of(lab.simulate(match, 4, seed=1)).page, report.replay_page(lab.replay(match, 1))):
        assert "<script" not in page and "&lt;script&gt;" in page


@pytest.mark.parametrize(
    ("extra", "words"),
    [
        (["--tactics", "rash"], "Did you mean 'rush'?"),
        (["--compare", "leader_rang=3"], "Did you mean 'leader_range'?"),
        (["--compare", "wyrdcry"], "do not fit wyrdcry"),
        (["--house-rules", "missing.toml"], "missing.toml"),
        (["--sweep", "leader_range=7"], "too few"),
        (["--sweep", "leader_range=40..49"], "from 0 to 48"),
        (["--sweep", "game=1,2"], "Unknown key"),
        (["--report", "no/such/folder.html"], "folder does not exist"),
    ],
)
def test_bad_input(extra, words, capsys):
    assert main([*PAIR, *extra]) == 2
    assert words in capsys.readouterr().err


def test_missing_numbers_are_all_named_before_any_battle():
    roster = rosters("coreheim")[0]
    bare = replace(roster, fighters=(replace(roster.fighters[1], stats={"ld": 7}),))
    with pytest.raises(wavering.BadInput) as refusal:
        lab.simulate(lab.Matchup([bare, rosters("coreheim")[1]]))
    assert len(refusal.value.faults) == 3  # M, WS and I


def test_warbands_are_carried_over_to_be_compared_with_a_later_edition():
    old = lab.Matchup([wavering.read_roster(f"example:{name}", "wyrdcry") for name in ("lamplighters", "barrow-court")])
    new = old.under({}, "wyrdcry-1")
    assert new.game.name == "wyrdcry-1" and new.names == old.names
    assert all("armour" in entry.stats and "defense" not in entry.stats for r in new.rosters for entry in r.fighters)
    assert lab.compare([old, new], 4, seed=1).battles == 4
    with pytest.raises(BadInput, match="do not fit"):
        new.under({}, "wyrdcry")


def test_a_scenario_that_only_the_companion_keeps_is_refused():
    rosters = [wavering.read_roster(f"example:{name}") for name in ("ash-wardens", "tallow-court")]
    with pytest.raises(BadInput, match=r"cannot play .street"):
        lab.Matchup(rosters, {"scenario": "street"})
