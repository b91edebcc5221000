"""What the commands print reads cleanly."""

import pytest

from navalsim.cli.main import COMMANDS


def test_a_piped_table_has_no_spaces_after_its_rows(cli):
    lines = cli("scenarios").splitlines()
    assert len(lines) > 10 and lines == [line.rstrip() for line in lines]


@pytest.mark.parametrize("command", ["", *(name for names in COMMANDS.values() for name in names)])
def test_help_gives_no_type_for_a_switch_and_no_bare_limits(cli, command):
    printed = cli(f"{command} --help")
    assert "--help" in printed and "<bool>" not in printed and "<=x" not in printed and "x>=" not in printed


def test_with_nothing_to_repair_the_accounts_show_only_prizes(cli):
    printed = cli("run frigate-duel --seed 1 --set 'ships.Heron.orders=[{round=1,strike=true}]'")
    assert "Prize money" in printed and "Repairs" not in printed
