import pytest

from kampfrunde.core.model.questions import choice
from support.fights import Scene
from support.history import duel
from support.scripted_host import ScriptError


def test_a_script_that_is_not_used_up_fails():
    with pytest.raises(ScriptError, match="ended before"):
        Scene(duel()).play(choice("yield"), 7)


@pytest.mark.parametrize("script", [[7], [choice("attack"), choice("dodge"), choice("dodge")]])
def test_a_script_that_is_out_of_step_fails(script):
    with pytest.raises(ScriptError, match="does not answer"):
        Scene(duel()).play(*script)
