from navalsim.cli.progress import showing_progress
from navalsim.engine.modes import report_compiling


def test_a_terminal_shows_a_bar_while_the_rules_are_compiled(monkeypatch, capsys):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    with showing_progress():
        report_compiling(3, 10)
    told = capsys.readouterr().err
    assert "━" in told and "compiling" in told


def test_a_pipe_is_told_of_the_wait_once_and_only_if_there_is_one(capsys):
    with showing_progress() as played:
        played(5, 10)
        assert capsys.readouterr().err == ""
        report_compiling(3, 10)
        report_compiling(4, 10)
    told = capsys.readouterr().err
    assert told.startswith("Compiling the rules") and told.count("\n") == 1
