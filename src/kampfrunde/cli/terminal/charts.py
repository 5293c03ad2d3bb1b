"""A report in the terminal."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from kampfrunde.reports.model import Bars, Histogram, Listing, Matrix, Notes, Report, Span

_BAR_WIDTH = 24
_SPAN_WIDTH = 50
_HISTOGRAM_HEIGHT = 4


def print_report(report: Report, console: Console) -> None:
    console.print(report.title, style="bold")
    for line in report.headline:
        console.print(line)
    for section in report.sections:
        if isinstance(section, Matrix):
            continue
        console.print(f"\n{section.title}", style="bold cyan")
        match section:
            case Bars():
                console.print(_bars(section))
            case Span():
                console.print(_span(section))
            case Histogram():
                console.print(_histogram(section), soft_wrap=True)
            case Listing():
                console.print(_table(section))
            case Notes():
                console.print("\n".join(f"- {line}" for line in section.lines), soft_wrap=True)
        if section.note:
            console.print(section.note, style="dim")


def _bars(section: Bars) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(overflow="fold")
    for bar in section.bars:
        full, eighths = divmod(round(bar.value * _BAR_WIDTH * 8), 8)
        filled = "█" * full + " ▏▎▍▌▋▊▉"[eighths].strip()
        drawn = Text.assemble(
            (filled, "yellow" if bar.marked else "cyan"), ("·" * (_BAR_WIDTH - len(filled)), "dim")
        )
        grid.add_row(Text(bar.label), drawn, Text(bar.text), style="bold" if bar.marked else None)
    return grid


def _span(section: Span) -> Text:
    first, last = (round(end.value * (_SPAN_WIDTH - 1)) for end in (section.low, section.high))
    cells = [("█", "cyan") if first <= at <= last else ("·", "dim") for at in range(_SPAN_WIDTH)]
    legend = " – ".join(f"{end.label} {end.text}" for end in (section.low, section.high))
    if other := section.other:
        cells[round(other.value * (_SPAN_WIDTH - 1))] = ("●", "yellow")
        legend += f"   ● {other.label} {other.text}"
    return Text.assemble(("0 % ", "dim"), *cells, (" 100 %\n", "dim"), legend)


def _histogram(section: Histogram) -> Text:
    tallest = max(section.bars, key=lambda bar: bar.value)
    heights = [round(bar.value / tallest.value * _HISTOGRAM_HEIGHT * 8) for bar in section.bars]
    chart = Text()
    for level in reversed(range(_HISTOGRAM_HEIGHT)):
        cells = (" ▁▂▃▄▅▆▇█"[max(0, min(8, height - level * 8))] for height in heights)
        chart.append("".join(f"{cell}{cell} " for cell in cells), "cyan")
        chart.append(f"{tallest.text}\n" if level == _HISTOGRAM_HEIGHT - 1 else "\n", "dim")
    every = max(len(bar.label) for bar in section.bars) // 3 + 1
    chart.append(
        "".join(f"{bar.label:<{3 * every}}" for bar in section.bars[::every]).rstrip(), "dim"
    )
    return chart


def _table(section: Listing) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for number, column in enumerate(section.columns):
        table.add_column(Text(column), justify="right" if number else "left", overflow="fold")
    for row in section.rows:
        table.add_row(*map(Text, row))
    return table
