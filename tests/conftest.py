def pytest_configure(config):
    config.addinivalue_line("markers", "rule(*ids): the rules of a game's rulebook that the test checks")
