"""A report as HTML with SVG charts: a self-contained page, or sections for another page."""

from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from kampfrunde.reports.model import Report, Section
from kampfrunde.wording.words import Words

_ENVIRONMENT = Environment(
    loader=PackageLoader("kampfrunde.reports", "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_ENVIRONMENT.filters["kind"] = lambda section: type(section).__name__
_ENVIRONMENT.filters["share"] = lambda value: f"{value * 100:.2f}%"


def page(report: Report, words: Words) -> str:
    template = _ENVIRONMENT.get_template("report.html")
    return template.render(report=report, sections=report.sections, words=words)


def charts(sections: Sequence[Section]) -> str:
    """The sections as HTML without styles, for a page that has its own."""
    return _ENVIRONMENT.get_template("charts.html").render(sections=sections)
