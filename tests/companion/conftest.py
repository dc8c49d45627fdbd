import pytest
from table_kit import Played, club_in


@pytest.fixture
def club(tmp_path):
    return club_in(tmp_path)


@pytest.fixture
def coreheim(club):
    return Played(club, "coreheim", "river-watch", "grave-shift")


@pytest.fixture
def early(club):
    return Played(club, "wyrdcry-early", "lamplighters", "barrow-court")


@pytest.fixture
def wyrdcry(club):
    return Played(club, "wyrdcry", "lamplighters", "barrow-court")


@pytest.fixture
def mordheim(club):
    return Played(club, "mordheim", "ash-wardens", "tallow-court")
