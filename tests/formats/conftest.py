import pytest

from kampfrunde.core.base.errors import InputError
from kampfrunde.formats.encounter.reading import load_encounter
from support.fights import WORDS

_HEDDA = {"ennya": "", "trauma": "attributes = { RA = 60, SE = 50 }"}
_FOE = {"ennya": "Ork", "trauma": "Thug"}


class Files:
    """Writes encounter files, and reads them."""

    def __init__(self, folder):
        self.folder = folder
        self.path = folder / "fight.toml"

    def duel(self, keys="", system="ennya"):
        """Two fighters. The text ends in Hedda's entry, so `keys` may go on with other tables."""
        return (
            f'system = "{system}"\n'
            f'[[fighters]]\ntemplate = "{_FOE[system]}"\nname = "Foe"\nside = "Foes"\n'
            f'[[fighters]]\nname = "Hedda"\nside = "Friends"\nlife = 30\n{_HEDDA[system]}\n{keys}\n'
        )

    def write(self, content, name="fight.toml"):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)

    def load(self, content, language="en"):
        self.write(content)
        return load_encounter(self.path, language).start

    def hedda(self, keys, system="ennya"):
        return self.load(self.duel(keys, system)).fighters[1]

    def refusal(self, content):
        """The English message, which like the German one is a line that names the file."""
        with pytest.raises(InputError) as refused:
            self.load(content)
        messages = {language: words.error(refused.value) for language, words in WORDS.items()}
        for message in messages.values():
            assert message.startswith(str(self.path))
            assert message.isprintable()
        return messages["en"].removeprefix(str(self.path))


@pytest.fixture
def files(tmp_path):
    return Files(tmp_path)
