import pytest

from navalsim.logs.read import read_log
from navalsim.logs.verify import verify
from navalsim.views.battle import print_battle
from tests.logs.make_samples import SAMPLES


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.jsonl*")), ids=lambda path: path.name)
def test_a_log_from_an_earlier_day_still_opens_and_verifies(path, capsys):
    log = read_log(path)
    print_battle(log)
    assert log.header["ships"][0]["name"] in capsys.readouterr().out
    assert verify(log).values > 20 * log.last_round
