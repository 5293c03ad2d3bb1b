"""Which targets keep their buttons when room is short."""

from kampfrunde.campaign.visibility.fighters import GM, ViewerKnowledge
from kampfrunde.core.model.questions import Candidate
from kampfrunde.web.views.buttons import ranked
from support.web import Script

FILE = """
system = "ennya"
map = { grid = "hex", width = 12, height = 12 }
fighters = [
  { template = "Ritter", name = "Ada", side = "Us", position = [4, 4] },
  { template = "Ork", name = "Five", side = "Them", position = [9, 4] },
  { template = "Ork", name = "Four", side = "Them", position = [6, 8] },
  { template = "Ork", name = "Three", side = "Them", position = [7, 4] },
  { template = "Ork", name = "Two", side = "Them", position = [1, 4], size = 3 },
  { template = "Ork", name = "Slanting", side = "Them", position = [7, 7] },
]
"""


def test_targets_rank_by_the_metres_that_the_map_shows(client, campaign):
    checkpoint = campaign.open(Script(client, None, encounter=FILE).fight["id"]).checkpoint
    ids = ["five", "slanting", "four", "three", "two"]
    targets = [Candidate(value=each, label=each) for each in ids]
    order = ranked(targets, ViewerKnowledge(checkpoint, GM), "ada")
    assert order == ["two", "three", "four", "five", "slanting"]
