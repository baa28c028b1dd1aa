import io
import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from threetwofive.cli.app import main

pytest_plugins = ["browsers"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "fresh", settings.get_profile("seeded"), derandomize=False, print_blob=True
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--times", type=int, default=1, help="Multiply each property's examples.")
    parser.addoption("--site", type=Path, help="Run the browser tests on this built site.")


def pytest_collection_modifyitems(config, items):
    """The site runs the app's own screens, so it is not tested by keyboard again."""

    def is_wanted(item):
        needs = set(item.fixturenames)
        if not config.option.site:
            return "hosted" not in needs
        return needs & {"hosted", "running_site"} and "keyboard" not in item.name.partition("[")[2]

    items[:] = filter(is_wanted, items)


def pytest_collection_finish(session):
    """A profile cannot do this, since a test's own `max_examples` wins over it."""
    places, times = set(), session.config.option.times
    for item in filter(lambda item: item.get_closest_marker("hypothesis"), session.items):
        is_a_machine = hasattr(item.cls, "settings")
        own = "_hypothesis_internal_use_settings"
        places.add((item.cls, "settings") if is_a_machine else (item.function, own))
    for holder, name in places:
        usual = getattr(holder, name)
        setattr(holder, name, settings(usual, max_examples=usual.max_examples * times))


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command in this process."""

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8"))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def no_long_wait_for_a_lock(monkeypatch):
    monkeypatch.setattr("threetwofive.common.safe_files._SECONDS_TO_WAIT", 0.02)


def forget_the_spec():
    """Empty every cache of the package, since each takes the clauses to be fixed."""
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("threetwofive") else ():
            if hasattr(type(value), "cache_clear"):
                value.cache_clear()


@pytest.fixture
def edit_spec():
    """A monkeypatch for clauses, with the caches emptied before and after."""
    forget_the_spec()
    with pytest.MonkeyPatch.context() as patch:
        yield patch
    forget_the_spec()


@pytest.fixture
def solve_file(cli, tmp_path):
    """The guarantees of each position in a file with this text or these bytes, as JSON."""

    def solve(data, *flags):
        path = tmp_path / "positions"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return cli("solve", "--file", path, "--only", "guaranteed", "--json", "--jobs", 1, *flags)

    return solve
