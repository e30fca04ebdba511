from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from everylastcity.host.ai_match_farm import farm_commands, series_runner, series_spec
from everylastcity.host.ai_match_farm.play_game import play_farm_game
from everylastcity.host.cli import main
from everylastcity.protocol.game_setup import Setup

LAST_TURN = 14


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    def in_this_process(*arguments):
        try:
            status = main(arguments)
        except SystemExit as exit_:
            status = exit_.code
        return status, *capsys.readouterr()

    return in_this_process


@pytest.fixture
def short(monkeypatch):
    """Cut the farm's games short."""
    monkeypatch.setattr(series_spec, "Setup", lambda *a, **k: Setup(*a, **k, last_turn=LAST_TURN))


@pytest.fixture
def played(monkeypatch, short):
    """The specs of the games played. Games run in this process, so tests can observe them."""
    specs = []

    @contextmanager
    def one_thread(_):
        with ThreadPoolExecutor(1) as executor:
            yield series_runner.WorkerPool(executor, 1)

    monkeypatch.setattr(farm_commands, "local_pool", one_thread)
    monkeypatch.setattr(
        series_runner, "play_farm_game", lambda spec: specs.append(spec) or play_farm_game(spec)
    )
    return specs
