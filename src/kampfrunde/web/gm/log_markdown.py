"""A fight's log as a Markdown file."""

import re

from kampfrunde.campaign.history.journal import Journal
from kampfrunde.wording.words import Words

# Signs with a meaning anywhere, those that make a bare address a link, and those that begin a list.
_MARKUP = re.compile(r"[\\`*_\[\]<>&#|~$@]|:(?=\S)|(?<=www)\.|(?<==)=|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^([0-9]+)([.)])")


def as_markdown(journal: Journal, words: Words) -> str:
    snapshot = journal.checkpoint.snapshot
    names = snapshot.names()
    lines = [f"# {_as_text(words.show(snapshot.title))}", ""]
    round_number, open_indents = 0, list[int]()
    for event in journal.events():
        if event.round and event.round != round_number:
            round_number, open_indents = event.round, []
            lines += ["", f"## {words.say('cli.round', number=round_number)}", ""]
        # An item that is indented by more than one step would be read as code.
        open_indents = [each for each in open_indents if each < event.indent()]
        text = words.event(event, names) + (f" ({event.rule})" if event.rule else "")
        lines.append(f"{'  ' * len(open_indents)}- {_as_text(text)}")
        open_indents.append(event.indent())
    return "\n".join([*lines, "", _as_text(words.say("page.unofficial")), ""])


def _as_text(text: str) -> str:
    one_line = " ".join(text.split())
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", one_line))
