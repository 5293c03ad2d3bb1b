"""What a tab has already is not sent again."""

from kampfrunde.web.gm.known_parts import without_known_entries, without_known_forms


def form(name, content="<input>"):
    return f'<form data-region data-command="{name}">{content}</form>'


def entry(key, content):
    return f'<article data-region data-key="{key}">{content}</article>'


def test_only_an_unchanged_form_arrives_empty():
    known = form("a") + form("b")
    changed, new = form("b", '<input value="3">'), form("c")
    assert without_known_forms(form("a") + changed + new, known) == form("a", "") + changed + new


def test_an_entry_that_has_grown_keeps_its_earlier_dice():
    known = entry(2, form("a")) + entry(1, "<p>Hit</p>")
    log = entry(2, form("a") + form("b")) + entry(1, "<p>Hit</p>")
    assert without_known_entries(log, known) == entry(2, form("a", "") + form("b")) + entry(1, "")


def test_a_die_that_has_moved_to_another_entry_is_sent_whole():
    log = entry(1, "<p>Hit</p>" + form("a"))
    assert without_known_entries(log, entry(2, form("a")) + entry(1, "<p>Hit</p>")) == log
