"""What can be typed at the prompt."""

from kampfrunde.core.model.questions import Candidate, Decision, Field, Option, Question, open_verbs
from kampfrunde.wording import phrases
from kampfrunde.wording.words import Words


def short_options(decision: Decision, words: Words) -> str:
    suggestion = phrases.choice_as_words(decision.suggestion, decision.options, words)
    verbs = [words.say(f"verb.{each}") for each in open_verbs(decision.options)]
    return words.say("cli.options", suggestion=suggestion, verbs=verbs)


def question_help(question: Question, words: Words) -> str:
    if not isinstance(question, Decision):
        return words.say("cli.help_roll", words=getattr(question, "words", ())) + "\n"
    lines = []
    for option in question.options:
        forbidden = words.say("cli.forbidden", reason=option.forbidden) if option.forbidden else ""
        lines.append(f"  {phrases.usage(option, words)} {forbidden}".rstrip())
        lines += [_candidates(field, words) for field in option.fields if field.kind == "pick"]
        if words.has(f"explain.{option.verb}"):
            lines.append("      " + words.say(f"explain.{option.verb}"))
    return "\n".join([words.say("cli.help_decision"), *lines, ""])


def _candidates(field: Field, words: Words) -> str:
    def shown(candidate: Candidate) -> str:
        name = words.show(candidate.label)
        return f"{name} ({words.message(candidate.forbidden)})" if candidate.forbidden else name

    name = words.say(f"detail.{field.name}").upper()
    return f"      {name}: {', '.join(map(shown, field.candidates))}"


def commands_help(overrides: tuple[Option, ...], words: Words) -> str:
    lines = [words.say("cli.help_table"), "", words.say("cli.help_gm")]
    for option in overrides:
        lines += [
            f"  {phrases.usage(option, words)}",
            "      " + words.say(f"override.{option.verb}"),
        ]
    return "\n".join(lines)
