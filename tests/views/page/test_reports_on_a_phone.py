"""The reports of studies, in Chromium at the width of a phone."""

import pytest

STUDIES = [
    "balance frigate '2 brig + corvette' -n 8 --every-doctrine --find 'rounds > 3'",
    "matrix cog brig corvette frigate caravel carrack galleon packet clipper lorca third-rate naval-cutter boat -n 4",
    "sweep frigate brig -n 4 --vary wind.force=3,4 --vary sides.Red.crew=very-poor,acceptable,excellent",
    "compare frigate brig -n 4 --with types.brig.hull=9",
    "tune frigate brig -n 4 --vary sides.Red.crew=poor,good",
    "price frigate brig -n 2 --matchups 20 --doctrine auto",
    "best-fleet brig cog --budget 30000 -n 4 --doctrine auto",
]
MEASURE = """() => {
  document.querySelectorAll("details").forEach((each) => { each.open = true; });
  const lettered = [...document.body.querySelectorAll("*")].filter(
    (each) => each.checkVisibility() && [...each.childNodes].some((n) => n.nodeType === 3 && n.data.trim()));
  const size = (each, part) => {
    const drawn = each.getScreenCTM?.();
    return parseFloat(getComputedStyle(each, part).fontSize) * (drawn ? Math.hypot(drawn.a, drawn.b) : 1);
  };
  const cutOff = (each) => {
    const own = each.getBoundingClientRect(), chart = each.ownerSVGElement.getBoundingClientRect();
    return own.left < chart.left - 2 || own.right > chart.right + 2;
  };
  const inCharts = lettered.filter((each) => each.ownerSVGElement);
  return {
    smallest: Math.min(...lettered.flatMap((each) => [size(each), size(each, "::before")])),
    in_charts: inCharts.length,
    cut_off: inCharts.filter(cutOff).map((each) => each.textContent),
    widest: Math.max(document.documentElement.scrollWidth,
                     ...[...document.querySelectorAll("table")].map((each) => each.getBoundingClientRect().right)),
  };
}"""


@pytest.mark.parametrize("line", STUDIES, ids=lambda line: line.split()[0])
def test_no_text_is_under_11_pixels_and_no_table_is_wider_than_the_screen(shell, tab, tmp_path, line):
    shell.prints(f"{line} --seed 1 --workers 1 --range 6 --set max_rounds=15 --html report.html")
    tab.set_viewport_size({"width": 390, "height": 800})
    tab.goto((tmp_path / "report.html").as_uri())
    found = tab.evaluate(MEASURE)
    assert found["smallest"] >= 11
    assert found["in_charts"] or line.startswith("best-fleet")
    assert found["cut_off"] == []
    assert found["widest"] <= 390
