import csv
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
import tomli_w

from navalsim.views.studies.figures import fixed, percent, rough
from tests.support.harness import scenario, ship


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("src", "href"))]

    def handle_data(self, text):
        self.texts += [text.strip()] * bool(text.strip())


@pytest.mark.parametrize(
    ("line", "charts"),
    [
        ("balance frigate brig -n 60", 4),
        ("matrix frigate brig cog -n 20 --measure casualties", 3),
        ("sweep frigate brig -n 20 --vary wind.force=3..4", 2),
        ("sweep frigate brig -n 20 --vary wind.force=3,4 --vary sides.Red.crew=poor,good", 2),
        ("compare frigate brig -n 20 --with types.brig.hull=9", 1),
        ("compare frigate brig cog -n 20 --with types.brig.hull=9", 2),
        ("tune frigate brig -n 20 --vary sides.Red.crew=poor,good", 1),
        ("price frigate brig cog -n 4 --matchups 20", 2),
        ("best-fleet brig cog --budget 30000 -n 20", 1),
    ],
)
def test_a_page_stands_alone_and_leads_with_the_verdict(command, line, charts):
    title, _, _, verdict, *_ = command(f"{line} --seed 1 --set max_rounds=60 --html report.html").splitlines()
    page = Page("report.html")
    assert page.texts[2:4] == [title, verdict]
    assert re.fullmatch(r"\S.+\.", verdict)
    assert page.tags.count("svg") == 2 * charts  # each is drawn for a desk and for a phone
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert any(text.startswith("navalsim run ") for text in page.texts)
    assert not any("--html" in text or "--json" in text for text in page.texts)


@pytest.mark.parametrize(
    ("share", "places", "told"),
    [
        (0.125, 0, "13%"),
        (0.135, 0, "14%"),
        (0.285, 0, "29%"),
        (0.0125, 1, "1.3%"),
        (0.5005, 1, "50.1%"),
        (0.9996, 1, "99.96%"),
        (0.002, 0, "0.2%"),
    ],
)
def test_a_half_rounds_up_and_a_near_certainty_is_not_a_certainty(share, places, told):
    assert percent(share, places) == told


def test_amounts_round_the_same_way():
    assert [fixed(2.5), fixed(-2.5), fixed(2.675, 2), fixed(-0.04, 1, "+")] == ["3", "-3", "2.68", "+0.0"]
    assert [rough(number) for number in (12_250, 122.5, 12.25, 0.125)] == ["12,300", "123", "12.3", "0.13"]


def test_markup_in_a_name_stays_text_in_the_terminal_the_page_its_charts_and_a_spreadsheet(command):
    name = '=</script>"[bold]$x^$<b>'
    document = scenario(ship("first-rate", name), ship("cog", at=(9, 0)), name=name, max_rounds=60)
    document["sides"][0]["name"] = name
    Path("odd.toml").write_text(tomli_w.dumps(document))
    assert f"{name} won" in command("balance odd.toml -n 20 --seed 1 --html report.html --out rows.csv")
    page = Page("report.html")
    assert not {"script", "b"} & set(page.tags)
    assert page.texts.count(f"{name} won") >= 2  # in the chart and in the table
    with Path("rows.csv").open(newline="") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert {f"'{name}", f"'{name}_sunk"} <= cells
    assert not any(cell.startswith("=") for cell in cells)
