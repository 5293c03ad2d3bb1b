"""Files as people save and type them."""

import re

import pytest

from kampfrunde.cli.main import run
from kampfrunde.formats.encounter.reading import examples
from kampfrunde.formats.text import decode

ORKS = examples().find("ennya-orks")


def _upper_keys(text):
    return re.sub(r"\b\w+ =|^\[.*\]$", lambda match: match[0].upper(), text, flags=re.MULTILINE)


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be-bare": lambda text: text.encode("utf-16-be"),
    "ctrl-z": lambda text: text + "\x1a",
    "decomposed": lambda text: text.replace("ä", "a\u0308").replace("ü", "u\u0308"),
    "no-break-spaces": lambda text: text.replace(" = ", "\u00a0=\u00a0"),
    "quoted-numbers": lambda text: re.sub(r"= (\d+)", r'= "\1"', text),
    "upper-case-keys": _upper_keys,
}


@pytest.mark.parametrize("name", ["ennya-orks", "trauma-hinterhalt"])
@pytest.mark.parametrize("saved", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(files, name, saved):
    text = examples().find(name)
    assert files.load(SAVED[saved](text)) == files.load(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "Ork", "ä", "Säbel", "5 €", "„Held“", "a;b\n" * 100_000 + "Säbel"], ids=len
)
def test_a_single_letter_tells_the_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_short_file_may_end_with_ctrl_z():
    assert decode(b"Name;AK\r\nDolch;2\r\n\x1a") == "Name;AK\nDolch;2\n"


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"W8"', '"w8"'),
        ('"W12+1"', '"1d12 + 1"'),
        ('"1W8+1"', '"1d8 + 1"'),
        ('"1W8+1"', '"w8+1"'),
        ('"ennya"', '"Ennya"'),
        ('"Langschwert"', '" LANGSCHWERT "'),
        ('"Langschwert"', '"long-sword"'),
        ('"Langschwert"', '"Lang\u00adschwert\u200b"'),
        ('["Krummsäbel"]', '"krummsaebel"'),
        ("right_arm", '"Rechter Arm"'),
        ("damage_bonus", "damage-bonus"),
        ("morale = 60", 'morale = 60\ntactics = "Balanced"'),
        ('pk = "B"', 'pk = "b"'),
        ("player = true", 'player = "Ja"'),
        ("player = true", "player = 1"),
        ("life = 36", "life = 36.0"),
    ],
)
def test_other_spellings(files, clean, typed):
    assert clean in ORKS
    assert files.load(ORKS.replace(clean, typed)) == files.load(ORKS)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("alias = „Held“", "straight quotes"),
        ("alias = Held", 'text needs quotes: "Held"'),
        ("life = 3", "given twice"),
        ('skills = { Säbel = "W8" }', 'needs quotes: "Säbel"'),
        ("wounds = 1,5", "decimal point"),
        ("player = True", "lower case"),
        ('alias = "maps\\cave"', "backslash"),
        ("```", "remove the lines"),
        ('alias = "Held', "the parser says"),
        pytest.param("a" * 100_000 + " b", "the parser says", id="long line"),
        pytest.param("wounds = " + "9" * 5000, "too many digits", id="decimal"),
        pytest.param("wounds = 0x" + "f" * 5000, "too many digits", id="hexadecimal"),
        pytest.param("a." * 100_000 + "a = 1", "too deeply", id="dotted key"),
        pytest.param("a = { " + '"a".' * 10_000 + "a = 1 }", "too deeply", id="inline key"),
    ],
)
def test_a_syntax_error_names_the_line_and_the_cure(files, line, hint):
    text = files.duel(line)
    message = files.refusal(text)
    assert message.startswith(f", line {len(text.splitlines())}: ")
    assert hint in message


@pytest.mark.parametrize(
    "value", ["[" * 5000 + "]" * 5000, "{a.a.a.a.a.a.a.a=" * 200 + "1" + "}" * 200], ids=len
)
def test_deep_nesting(files, value):
    assert "too deeply" in files.refusal(files.duel(f"player = {value}"))


def test_prose_is_not_taken_for_keys_or_numbers(files):
    prose = "Es regnet. Ja." * 30 + "1" * 200
    text = f'# {"a." * 30}\ntitle = """\n{prose}"""\n' + files.duel()
    assert files.load(text).title.en == prose


@pytest.mark.parametrize("content", [b"\x89PNG\r\n\x1a\n\0\0\0\r", b"PK\x03\x04\x81\x8d"])
def test_binary_files(files, content):
    assert "not a text file" in files.refusal(content)


def test_the_size_limit(files):
    text = files.duel().ljust(5_000_000, "#")
    assert len(files.load(text).fighters) == 2
    assert "limit of 5 MB" in files.refusal(text + "#")


def test_check_gives_one_message_and_status_2(files, capsys):
    files.write(ORKS.replace('["Langschwert"', '["Langschwret"'))
    assert run(["check", str(files.path), "--json", "--lang", "en"]) == 2
    assert capsys.readouterr() == (
        "",
        f"{files.path}, fighter 'Hedda', key 'weapons': "
        "unknown weapon 'Langschwret'; did you mean 'Langschwert'?\n",
    )


@pytest.mark.parametrize(
    ("source", "words"),
    [(".", "a folder"), ("no/file.toml", "no such file"), ("ennya-orcs", "mean 'ennya-orks'")],
)
def test_a_source_that_is_no_file(source, words, capsys):
    assert run(["check", source, "--lang", "en"]) == 2
    assert words in capsys.readouterr().err
