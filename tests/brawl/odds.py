"""The `AttackStudy`: the exact host runs the rule for every face."""

from fractions import Fraction

from brawl.fight import Brawl
from kampfrunde.core.base.records import Label
from kampfrunde.core.hosts.exact import ExactHost
from kampfrunde.core.system.odds import Odds, damage_figures


class Study:
    weapon = Label(de="Faust", en="fist")
    defences = {"none": None}
    usual_defence = "none"
    aims = zones = {}
    remarks = []
    unused_house_rules = ()

    def __init__(self, snapshot, attacker, defender):
        fight = Brawl(snapshot)
        host, pair = ExactHost(), (fight.by_id[attacker], fight.by_id[defender])
        self._damage = host.chances(lambda: fight.roll_damage(host, *pair))
        self._life = pair[1].life

    def _at_least(self, points):
        return sum((c for damage, c in self._damage.items() if damage >= points), Fraction(0))

    def hit_and_knock_out(self, defence, aim):
        return self._at_least(1), self._at_least(self._life)

    def odds(self, defence, aim):
        hit, knock_out = self.hit_and_knock_out(defence, aim)
        figures = damage_figures(self._damage.items())
        return Odds(defence=defence, hit=hit, knock_out=knock_out, critical=0, fumble=0, **figures)

    def chance_to_stop(self, defence, prompt):
        return 1 - self._at_least(1)

    def further_chances(self):
        return {}
