"""The rules."""

from kampfrunde.core.base.records import updated
from kampfrunde.core.live import question_builders, rulings
from kampfrunde.core.live.combatant import Combatant, Status
from kampfrunde.core.live.fight import LiveFight
from kampfrunde.core.model.events import Event
from kampfrunde.core.model.questions import Option, choice, pick


class Swung(Event):
    OUTCOME = ("damage",)
    kind: str = "swung"
    damage: int


class Brawler(Combatant):
    def __init__(self, sheet, index, side, board):
        super().__init__(sheet, index, side, board)
        self.sheet = sheet
        self.guard = sheet.guard


class Brawl(LiveFight):
    def __init__(self, snapshot):
        super().__init__(snapshot)
        self._snapshot = snapshot
        self.ties_hit = snapshot.rules.ties_hit
        self.turn = snapshot.turn
        for index, sheet in enumerate(snapshot.fighters):
            self.enlist(Brawler(sheet, index, self.sides.index(sheet.side), self.board))

    def snapshot(self):
        sheets = (updated(each.sheet, each.shared_values(self.board)) for each in self.combatants)
        own = {"fighters": tuple(sheets), "turn": self.turn}
        return updated(self._snapshot, self.shared_values() | own)

    def step_name(self):
        return f"turn/{self.turn}" if self.begun else "begin"

    def step(self, host):
        if not self.begun:
            self.begin(host)
            self.reconcile(host)
            self.begin_round(host, 1)
        elif self.sides_standing <= 1:
            self.end_as_decided(host)
        elif self.turn < len(self.combatants):
            self._take_turn(host, self.combatants[self.turn])
            self.turn += 1
        elif not rulings.end_if_stuck(self, host):
            self.begin_round(host, self.round + 1)
            self.turn = 0

    def reconcile(self, host):
        for each in self.combatants:
            if each.active and each.life <= 0:
                self.set_status(host, each, Status.DOWN, None)
            elif each.status is Status.DOWN and each.life > 0 and not each.status_ruled:
                self.set_status(host, each, Status.FIGHTING, None)

    def anyone_can_be_hurt(self, host):
        standing = [each for each in self.combatants if each.active]
        return any(self._hits(6, a, b) for a in standing for b in standing if a.side != b.side)

    def roll_damage(self, host, attacker, target):
        """It changes nothing, so the odds can run it for every face."""
        face = host.roll(attacker, "swing", 1, 6)
        return face if self._hits(face, attacker, target) else 0

    def _hits(self, face, attacker, target):
        total = face + attacker.modifier("attack")
        return total > target.guard or (self.ties_hit and total == target.guard)

    def _take_turn(self, host, attacker):
        if not attacker.active:
            return
        self.reveal(host, attacker)
        target = self._choose_target(host, attacker)
        if target is None:
            return
        damage = self.roll_damage(host, attacker, target)
        target.life = max(0, target.life - damage)
        target.damage_taken += damage
        attacker.damage_dealt += damage
        self.attacks_made += 1
        if host.listening:
            self.tell(host, Swung(fighter=attacker.id, target=target.id, damage=damage))
        self.reconcile(host)

    def _choose_target(self, host, attacker):
        """The standing tactics take the first enemy in sight."""
        first = next(filter(attacker.sees_as_enemy, self.combatants), None)
        if first is None or not host.asking:
            return first
        attack = Option(
            verb="attack", fields=(pick("target", question_builders.targets(self, attacker)),)
        )
        standing = choice("attack", target=first.id)
        question = question_builders.decision(attacker, "swing", "action", [attack], standing)
        return host.decide(question, lambda given: self.by_id[given.details["target"]])
