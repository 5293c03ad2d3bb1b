"""Small fights for tests, played with scripted dice."""

import copy

from kampfrunde.api import Fight, start_journal
from kampfrunde.core.content.roster import sheet_directory
from kampfrunde.core.model.questions import choice
from kampfrunde.core.overrides.apply import apply_override
from kampfrunde.formats.encounter.reading import build_encounter
from kampfrunde.wording.words import Words
from support.scripted_host import ScriptedHost

WORDS = {language: Words(language) for language in ("de", "en")}


def encounter(system, *fighters, **keys):
    """The encounter that a file with these keys would give."""
    data = {"system": system, "fighters": list(fighters), **keys}
    return build_encounter(copy.deepcopy(data), "Test", "en")


def at_table(an_encounter, dice="typed", opponents="person", seed=1):
    return Fight(start_journal(an_encounter, seed, dice, opponents))


class Scene:
    """A fight whose dice and decisions come from a script, which must be used up exactly.

    A script holds numbers (or grades) for rolls, `choice(...)` or `Standing()` for decisions,
    and `Lot(n)` for lots. After each `play`, `question` is what the rules ask next.
    """

    def __init__(self, an_encounter, attended=True):
        self.encounter = an_encounter
        self._attended = attended
        self._start = an_encounter.start
        self._script = []
        self._earlier_events = []
        self.play()

    def play(self, *script):
        """Go on with these answers. A refused one raises, and leaves the scene as it was."""
        state = self.encounter.system.restore(self._start)
        host = ScriptedHost(state, [*self._script, *script], self._attended)
        self.question = host.run()
        self._script += script
        self._host = host
        self.state = state.snapshot()
        self.events = self._earlier_events + host.events
        self._put_into_words()
        return self

    def override(self, verb, **details):
        """Step in as the GM, at the start of the step that is waiting."""
        host = self._host
        mid_step = bool(host.step_answers)
        start, told = apply_override(
            self.encounter, host.step_start, choice(verb, **details), mid_step
        )
        self._earlier_events += host.events[: host.events_before_step] + told
        self._start, self._script = start, list(host.step_answers)
        return self.play()

    def __getitem__(self, name):
        return sheet_directory(self.state.fighters).find(name)

    @property
    def asked(self):
        """Who is asked what: `("hedda", "turn")`. None once the fight is over."""
        return self.question and (self.question.fighter, self.question.purpose)

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]

    def option(self, verb):
        return next(option for option in self.question.options if option.verb == verb)

    def log(self, language="en"):
        names = self.state.names()
        return [WORDS[language].event(event, names) for event in self.events]

    def _put_into_words(self):
        """So that every scripted test also finds a missing or broken template."""
        for language, words in WORDS.items():
            self.log(language)
            if self.question:
                words.question(self.question, {})
