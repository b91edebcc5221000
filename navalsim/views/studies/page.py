"""A report as one page that needs no other file."""

from pathlib import Path

import jinja2
from markupsafe import Markup

from navalsim.inputs.arguments import checked
from navalsim.inputs.files import check_outputs, replacing
from navalsim.studies.result import Result
from navalsim.version import VERSION
from navalsim.views.studies.charts import Charts
from navalsim.views.studies.report import Chart, Report, report_of


def page_of(report: Report) -> str:
    def drawn(chart: Chart, phone: bool) -> Markup:
        return Markup(chart(Charts(phone)))  # matplotlib has escaped its text

    pages = jinja2.Environment(loader=jinja2.FileSystemLoader(Path(__file__).parent), autoescape=True)
    return pages.get_template("report.html").render(report=report, drawn=drawn, version=VERSION)


@checked
def write_report(result: Result, path: str | Path, force: bool = False) -> None:
    """Write any study's result as a page with charts. Only `force` lets it replace a game or a scenario."""
    check_outputs([Path(path)], force=force)
    page = page_of(report_of(result))
    with replacing(Path(path)) as draft:
        draft.write_text(page, encoding="utf-8", errors="replace")
