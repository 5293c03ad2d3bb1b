"""Imports as tests make them, and workbooks written by hand."""

import datetime
import io
import zipfile
from xml.sax.saxutils import escape

from kampfrunde.formats.spreadsheets.importing import read_import
from kampfrunde.systems import SYSTEMS
from support.fights import WORDS

_SHEETS = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_OPEN = "urn:oasis:names:tc:opendocument:xmlns"


class Raw(str):
    """A cell's XML."""


def imported(content, kind="ennya weapons", **options):
    system, key = kind.split()
    data = content.encode() if isinstance(content, str) else content
    return read_import(data, SYSTEMS.find(system), key, **options)


def entries(content, kind="ennya weapons", **options):
    result = imported(content, kind, **options)
    assert problems(result) == []
    return result.entries


def problems(result):
    return [WORDS["en"].error(each.error) for each in result.problems]


def notes(result):
    return [WORDS["en"].message(each) for each in result.notes]


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def xlsx(sheets, merged=None, shared=""):
    def cell(value, address):
        if value is None or isinstance(value, Raw):
            return value or ""
        if isinstance(value, datetime.date):
            days = (value - datetime.date(1899, 12, 30)).days
            return f'<c r="{address}" s="1"><v>{days}</v></c>'
        if isinstance(value, str):
            return f'<c r="{address}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f'<c r="{address}"><v>{value}</v></c>'

    parts, listed, links = {}, "", ""
    merges = f'<mergeCells><mergeCell ref="{merged}"/></mergeCells>' if merged else ""
    for index, (name, rows) in enumerate(sheets.items(), 1):
        data = ""
        for number, row in enumerate(rows, 1):
            cells = (cell(each, f"{chr(65 + at)}{number}") for at, each in enumerate(row))
            data += f'<row r="{number}">{"".join(cells)}</row>'
        path = f"worksheets/sheet{index}.xml"
        parts[f"xl/{path}"] = (
            f'<worksheet xmlns="{_SHEETS}"><sheetData>{data}</sheetData>{merges}</worksheet>'
        )
        listed += f'<sheet name="{name}" sheetId="{index}" r:id="r{index}"/>'
        links += f'<Relationship Id="r{index}" Type="{_LINKS}/worksheet" Target="{path}"/>'
    book = f'<Relationship Id="r" Type="{_LINKS}/officeDocument" Target="xl/workbook.xml"/>'
    formats = '<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
    parts |= {
        "_rels/.rels": f"<Relationships>{book}</Relationships>",
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/workbook.xml": f'<workbook xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>',
        "xl/styles.xml": f"<styleSheet>{formats}</styleSheet>",
        "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
    }
    return zipped(parts)


def ods(sheets, repeated=1):
    """Each row ends in empty cells and each sheet in empty rows, as LibreOffice writes them."""

    def cell(value):
        if value is None or isinstance(value, Raw):
            return value or "<table:table-cell/>"
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        if isinstance(value, datetime.date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    def line(row, times):
        cells = "".join(map(cell, row)) + '<table:table-cell table:number-columns-repeated="1000"/>'
        return f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'

    tables = ""
    for name, rows in sheets.items():
        lines = "".join(line(row, repeated) for row in rows) + line([], 1_000_000)
        tables += f'<table:table table:name="{name}">{lines}</table:table>'
    spaces = " ".join(f'xmlns:{each}="{_OPEN}:{each}:1.0"' for each in ("office", "table", "text"))
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )
