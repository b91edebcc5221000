import csv
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
import tomli_w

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
        ("price frigate brig cog -n 10 --matchups 20", 1),
    ],
)
def test_a_page_stands_alone_and_leads_with_the_verdict(command, line, charts):
    title, _, _, verdict, *_ = command(f"{line} --seed 1 --set max_rounds=60 --html report.html").splitlines()
    page = Page("report.html")
    assert page.texts[2:4] == [title, verdict]
    assert re.fullmatch(r"\S.+\.", verdict)
    assert page.tags.count("svg") == charts
    assert all(link.startswith(("#", "data:")) for link in page.links)
    assert any(text.startswith("navalsim run ") for text in page.texts)


def test_markup_in_a_name_stays_text_in_the_terminal_the_page_its_charts_and_a_spreadsheet(command):
    name = '=</script>"[bold]$x^$<b>'
    document = scenario(ship("first-rate", name), ship("cog", at=(9, 0)), name=name, max_rounds=60)
    document["sides"][0]["name"] = name
    Path("odd.toml").write_text(tomli_w.dumps(document))
    assert f"{name} won" in command("balance odd.toml -n 20 --seed 1 --html report.html --out rows.csv")
    page = Page("report.html")
    assert not {"script", "b"} & set(page.tags)
    assert page.texts.count(f"{name} won") == 2  # in the chart and in the table
    with Path("rows.csv").open(newline="") as file:
        cells = {cell for row in csv.reader(file) for cell in row}
    assert {f"'{name}", f"'{name}_sunk"} <= cells
    assert not any(cell.startswith("=") for cell in cells)
