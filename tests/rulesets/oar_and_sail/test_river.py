"""The bundled river is a river."""

import navalsim


def test_the_river_raid_is_fought_between_the_banks_and_either_side_may_win_it():
    logs = [navalsim.run("river-raiders", seed=seed) for seed in range(12)]
    chart = logs[0].header["chart"]
    grounds = {
        (chart["at"][0] + column, chart["at"][1] + row): chart["legend"][ord(mark) - ord("0")]["ground"]
        for row, marks in enumerate(chart["rows"])
        for column, mark in enumerate(marks)
    }
    for column, row in {tuple(sheet["at"]) for log in logs for record in log.rounds for sheet in record["ships"]}:
        assert grounds[column, row] != "land"
        assert all(any(grounds.get((column, row + way * step)) == "land" for step in range(30)) for way in (1, -1))
    assert {log.result["winner"] for log in logs} == {"Raiders", "Traders"}
