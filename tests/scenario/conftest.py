import pytest

from tests.support.driving import Driver


@pytest.fixture
def navalsim(tmp_path, monkeypatch, capsys):
    return Driver(tmp_path, monkeypatch, capsys)
