"""A report as one self-contained HTML page with SVG charts."""

from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from kampfrunde.reports.model import Report
from kampfrunde.wording.words import Words


def page(report: Report, words: Words) -> str:
    source = (files("kampfrunde.reports") / "report.html").read_text(encoding="utf-8")
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["kind"] = lambda section: type(section).__name__
    environment.filters["share"] = lambda value: f"{value * 100:.2f}%"
    return environment.from_string(source).render(report=report, words=words)
