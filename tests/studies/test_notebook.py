"""Python, as it is written in a notebook."""

import html
import signal
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import tomli_w

import navalsim
from navalsim import InputError

SHORT = {"max_rounds": 30}
HOUSE = {
    "extends": "historical",
    "tables": {"ending": {"escape_rounds": 20}},
    "types": {"razee": {"based_on": "frigate", "hull": 90}},
}


def timid(hull):
    def decide(seen):
        return {"strike": np.less(seen.me.hull, hull)}

    return decide


def test_a_plain_function_is_the_bot_that_its_file_would_be_on_every_worker(small_jobs):
    Path("bot.py").write_text("def decide(seen):\n    return {'strike': seen.me.hull < 30}")
    study = {"battles": 200, "seed": 5, "keep_rows": True, "settings": SHORT}
    filed = navalsim.balance("frigate", "brig", workers=1, bots=[navalsim.Bot.from_file("Red", "bot.py")], **study)
    plain = navalsim.balance("frigate", "brig", workers=2, bots={"Red": timid(30)}, **study)
    assert plain.rows == filed.rows
    assert plain.summary()["typical"]["command"] is None
    assert navalsim.run("frigate-duel", bots={"Red": timid(999)}).result["reason"] == "struck"


def test_resuming_takes_the_same_function_from_another_cell_but_not_with_other_values(small_jobs):
    def defined(cell, hull):
        scope = {"__name__": "__main__", "HULL": hull}
        exec(compile("def decide(seen):\n    return {'strike': seen.me.hull < HULL}", cell, "exec"), scope)
        return {"Red": scope["decide"]}

    def stop_halfway(done, asked):
        return done >= 100 and signal.raise_signal(signal.SIGINT)

    study = {"battles": 200, "seed": 1, "settings": SHORT, "workers": 1, "out": "rows.csv"}
    with pytest.raises(KeyboardInterrupt):
        navalsim.balance("frigate", "brig", bots=defined("cell-1", 30), progress=stop_halfway, **study)
    with pytest.raises(InputError, match=r"different inputs \(bots\)"):
        navalsim.balance("frigate", "brig", bots=defined("cell-1", 31), resume=True, **study)
    assert navalsim.balance("frigate", "brig", bots=defined("cell-2", 30), resume=True, **study).run.resumed == 100


def test_rules_as_a_dict_are_those_of_the_file_and_their_commands_replay(command):
    Path("house.toml").write_text(tomli_w.dumps(HOUSE))
    given, filed = (
        navalsim.balance("razee", "brig", rules=rules, battles=20, seed=1, keep_rows=True)
        for rules in (HOUSE, "house.toml")
    )
    assert given.rows == filed.rows
    assert given.cell.setup.document["tables"] == filed.cell.setup.document["tables"]
    typical = given.summary()["typical"]
    assert command(typical["command"] + " --json")["rounds"] == given.rows["rounds"][typical["battle"]].as_py()


def test_rules_to_compare_with_take_the_place_of_the_first():
    frail, other = {"types": {"frigate": {"hull": 9}}}, {"name": "Other", "types": {"brig": {"hull": 8}}}
    result = navalsim.compare("frigate", "brig", rules=frail, with_rules=other, battles=2, settings=SHORT)
    cells = result.pairings[0].before, result.pairings[0].after
    assert [[ship.vessel.hull for ship in cell.setup.ships] for cell in cells] == [[9, 42], [60, 8]]
    assert result.change == "Other"


def test_a_type_made_in_settings_can_be_named_in_a_fleet():
    settings = {"types.razee": HOUSE["types"]["razee"]} | SHORT
    assert [ship.vessel.hull for ship in navalsim.load("2 razees", "brig", settings=settings).ships] == [90, 90, 42]
    assert navalsim.matrix("razee", "brig", settings=settings, battles=4).fleets == ["razee", "brig"]


def test_ships_and_tables_can_be_listed(command):
    assert navalsim.ships("powder")[0]["type"] == command("ships --rules powder --json")[0]["type"]
    assert pd.DataFrame(navalsim.ships(HOUSE)).set_index("type").hull[["frigate", "razee"]].tolist() == [60, 90]
    tables = {line["path"]: line for line in navalsim.tables(HOUSE)}
    assert tables["tables.ending.escape_rounds"]["value"] == 20


def test_results_logs_battles_and_lists_draw_themselves_and_names_stay_text():
    name = '"><script>alert(1)</script>'
    setup = navalsim.load("frigate-duel", settings={"name": name, "max_rounds": 2})
    for shown in (navalsim.balance(setup, battles=2), navalsim.run(setup), navalsim.Battle(setup)):
        outside, _, rest = shown._repr_html_().partition('srcdoc="')
        page, _, end = rest.partition('"')
        assert "<iframe" in outside and end == "></iframe></div>"
        assert html.unescape(page).lower().startswith("<!doctype html>") and name not in html.unescape(page)
        assert len(repr(shown)) < 100
    table = navalsim.ships({"types": {"<b>": {"based_on": "brig"}}})._repr_html_()
    assert "<td>frigate</td>" in table and "<td>&lt;b&gt;</td>" in table


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: navalsim.balance("brig", "cog", bots=[timid(1)]), '{"Blue": decide}'),
        (lambda: navalsim.run("frigate-duel", bots=timid(1)), '{"Blue": decide}'),
        (lambda: navalsim.run("frigate-duel", bots={"Bleu": timid(1)}), 'did you mean "Blue"'),
        (lambda: navalsim.run("frigate-duel", bots={"Red": lambda: 0}), "TypeError"),
        (lambda: navalsim.run("frigate-duel", bots={"Red": timid(threading.Lock())}), "cannot be sent"),
        (lambda: navalsim.matrix(["brig", "cog"]), r"put \* before it"),
        (lambda: navalsim.balance("brig", "cog", batles=3), 'did you mean "battles"'),
        (lambda: navalsim.balance("brig", "cog", battles="3"), "battles must be a whole number"),
        (lambda: navalsim.balance("brig", "cog", battles=1e4), "battles must be a whole number"),
        (lambda: navalsim.balance("brig", "cog", settings=["wind.force=3"]), "settings must be a dict"),
        (lambda: navalsim.balance("brig", "cog", settings={"wind.force": object()}), "wind.force"),
        (lambda: navalsim.balance("brig", "cog", rules={"typs": {}}), 'did you mean "types"'),
        (lambda: navalsim.balance("brig", "cog", rules={"types": {"brig": {"hul": 3}}}), 'did you mean "hull"'),
        (lambda: navalsim.balance("brig", "cog", progress=True), "progress must be a function"),
        (lambda: navalsim.sweep("brig", "cog"), "vary"),
        (lambda: navalsim.sweep("brig", "cog", vary={"wind.force": 3}), "vary must be"),
        (lambda: navalsim.tune("brig", "cog", vary={"wind.force": (1, 2, 3)}), "two numbers"),
        (lambda: navalsim.matrix("brig", "cog", measures="rounds"), "measures must be a list"),
        (lambda: navalsim.price("brig", "cog", anchor="brig"), "anchor must be a dict"),
        (lambda: navalsim.best_fleet("brig", "cog"), "budget"),
        (lambda: navalsim.load("brig", 2), "must be text or a path"),
        (lambda: navalsim.build("frigate-duel"), "must be a dict"),
        (lambda: navalsim.story("duel.jsonl"), "must be a Log"),
        (lambda: navalsim.write_report("result", "page.html"), "must be a Result"),
        (lambda: navalsim.Battle("frigate-duel").step({"Valiant": "SE"}), "orders must be"),
    ],
)
def test_a_wrong_argument_is_an_input_error(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_numpys_numbers_are_numbers():
    result = navalsim.balance("brig", "cog", battles=np.int64(2), settings={"max_rounds": np.int32(1)}, seed=np.int8(3))
    assert (result.run.battles, result.run.seed) == (2, 3)
