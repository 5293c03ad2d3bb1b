import csv
import io
import re
from html.parser import HTMLParser

import pytest

from kampfrunde.formats.spreadsheets.csv_safety import csv_bytes
from kampfrunde.reports.pieces import assumptions, binned
from kampfrunde.systems import SYSTEMS
from support.fights import WORDS

QUICK = "--fights", 8, "--seed", 1, "--jobs", 1
HOSTILE = "=1;'<img src=x>[/b]{{7*7}}\"&"


def commands(path, hero="Hedda", weapon="Chopper"):
    return {
        "odds": ("odds", path, hero, "Imp"),
        "simulate": ("simulate", path, *QUICK),
        "vary": ("balance", "vary", path, f"{hero}.weapon", weapon, "Pricker", *QUICK),
        "opponents": ("balance", "opponents", path, "Imp", "--chance", 90, *QUICK),
        "weapons": ("balance", "weapons", path, weapon, "Crusher", *QUICK),
    }


every_report = pytest.mark.parametrize("kind", commands(None))


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.source, self.tags, self.attributes, self.text = source, set(), {}, ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= dict(attributes)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def outputs(printed, tmp_path):
    """What a command prints, its page, and the rows of its CSV."""

    def run_command(*arguments):
        page, sheet = tmp_path / "out.html", tmp_path / "out.csv"
        out = printed(*arguments, "--report", page, "--csv", sheet)
        content = sheet.read_bytes()
        assert content.startswith(b"\xef\xbb\xbf")
        rows = list(csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=";"))
        assert len({len(row) for row in rows}) == 1
        return out, Page(page.read_text(encoding="utf-8")), rows

    return run_command


@every_report
@pytest.mark.parametrize("system", ["ennya", "trauma"])
def test_every_report_in_both_languages(outputs, fight_file, system, kind):
    arguments = commands(fight_file(system))[kind]
    names = {"de": "Hauer|Helden", "en": "Chopper|Heroes"}
    for language, other, point in (("de", "en", ","), ("en", "de", ".")):
        out, page, rows = outputs(*arguments, "--lang", language, "--set", "Malmer.damage=2W8")
        for text in (out, page.text):
            assert re.search(names[language], text)
            # The values of `vary` are shown as they were typed.
            assert kind == "vary" or not re.search(names[other], text)
            assert WORDS[language].say("report.assumptions") in text
            assert WORDS[other].say("report.assumptions") not in text
            assert "Malmer.damage=2W8" in text
        assert page.attributes["lang"] == language
        numbers = [cell for row in rows[1:] for cell in row if re.fullmatch(r"\d+[.,]\d+", cell)]
        assert {re.sub(r"\d", "", number) for number in numbers} == {point}


@every_report
def test_hostile_names_stay_text_and_the_page_needs_nothing_else(outputs, fight_file, kind):
    name = HOSTILE.replace('"', '\\"')
    path = fight_file(Hedda=name, Heroes=f"{name}s", Chopper=f"{name}w", jetty=name)
    out, page, rows = outputs(*commands(path, HOSTILE, f"{HOSTILE}w")[kind])
    assert HOSTILE in page.text
    assert "[/b]" in out
    assert "svg" in page.tags
    assert not page.tags & {"img", "script", "link", "iframe", "object"}
    assert not page.attributes.keys() & {"src", "href"}
    assert not re.search(r"url\(|@import|https?:", page.source)
    assert not [cell for row in rows for cell in row if cell.startswith("=")]
    if kind == "simulate":
        assert rows[1][:2] == [f"'{HOSTILE}", f"'{HOSTILE}s"]


def test_every_form_of_a_simulation_has_the_same_figures(outputs, answer, fight_file):
    arguments = (
        *commands(fight_file())["simulate"],
        "--set",
        "Hedda.count=2",
        "--set",
        "Imp.count=5",
    )
    result, (out, page, rows) = answer(*arguments), outputs(*arguments)
    side, first = result["sides"]["Heroes"], dict(zip(rows[0], rows[1], strict=True))
    assert 0 < side["chance"] < 1
    assert (first["Fights"], float(first["Wins"])) == ("8", side["chance"])
    assert float(first["Down"]) == result["fighters"]["hedda-1"]["down"]["chance"]
    assert float(first["Damage dealt"]) == result["fighters"]["hedda-1"]["damage_dealt"]
    for text in (out, page.text):
        assert f"victory for Heroes: {side['chance'] * 100:.1f}" in text
        assert f"({side['low'] * 100:.1f}–{side['high'] * 100:.1f})" in text
        assert f"party falls: --seed 1 --replay {result['examples']['party_fell']}" in text
        assert 'Tactics "Aggressive": Hedda 1, Hedda 2, Imp 1' in text
        assert "W100 table results: Do not roll" in text


@pytest.mark.parametrize("clash", ["attacker", "defender"])
def test_stopping_a_critical_is_named_as_a_house_rule(answer, fight_file, clash):
    change = "--set", f"rules.critical_clash={clash}"
    named = answer(*commands(fight_file())["simulate"], *change)["house_rules"]
    assert any("stops a critical" in each for each in named) == (clash == "defender")


@pytest.mark.parametrize("system", ["ennya", "trauma"])
def test_the_assumptions_hold_no_code_words(system):
    rules = SYSTEMS.find(system).file_model.model_fields["rules"].default.model_dump()
    tactics, switches, readings = assumptions(WORDS["de"], {"balanced": ["Ada"]}, rules, []).lines
    assert "Lesart von Kampfrunde" in readings
    assert tactics == "Taktik „Ausgewogen“: Ada."
    assert switches.count(" · ") == len(rules) - 1
    code_words = {*rules, *(each for each in rules.values() if isinstance(each, str)), "true"}
    assert not code_words & set(re.findall(r"\w+", switches))


@pytest.mark.parametrize("kind", ["odds", "simulate"])
def test_a_report_on_a_harmless_fight(outputs, fight_file, kind):
    out, _, _ = outputs(*commands(fight_file())[kind], "--set", "all.damage_bonus=-50")
    assert ("0.00 damage" if kind == "odds" else "A draw: --seed 1 --replay 1") in out


def test_csv_cells():
    row = ["=A1", "+1", "-x", "@a", " =b", "\tc", "-3", "a;b", "Fuß", -2, -0.25, None]
    text = "\ufeff'=A1;'+1;'-x;'@a;' =b;'\tc;-3;\"a;b\";Fuß;-2;-0,250000;\r\n"
    assert csv_bytes([row], "de") == text.encode()
    assert csv_bytes([row], "en") == text.replace(",", ".").encode()


@pytest.mark.parametrize("open_ended", [False, True])
@pytest.mark.parametrize("values", [[3], range(1, 25), range(2, 27), [*range(300), 10_000]])
def test_a_histogram_counts_every_value_once(values, open_ended):
    bars = binned(WORDS["en"], dict.fromkeys(values, 1 / len(values)), open_ended)
    assert len(bars) <= 24
    assert sum(bar.value for bar in bars) == pytest.approx(1)
    assert bars[-1].label.endswith("+") == (open_ended and 10_000 in values)


def test_only_figures_that_use_the_w100_tables_name_them(command):
    odds = command("odds", "ennya-duell", "Isaura", "Gernot")[1]
    simulation = command("simulate", "ennya-duell", "--fights", 2, "--jobs", 1)[1]
    assert ["house table" in each for each in (odds, simulation)] == [False, True]
