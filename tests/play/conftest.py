import pytest

from tests.support.driving import Driver


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    return Driver(tmp_path, monkeypatch, capsys)
