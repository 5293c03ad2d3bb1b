"""The order of an editor's fields where the model's is not the user's, and what is folded away."""

from kampfrunde.web.forms.fields import Field, Group, Input

# By kind, or by the key of a list. Keys that are not named here follow in the model's order.
_FIRST = {
    "abilities": "name at targets radius range skill against rounds recharge swing effects cost",
    "conditions": "name rounds modifier applies every on_tick prevents ended_by",
    "effects": "kind name dice part armour item to amount value rounds text",
    "hits": "zones defence life dead_at wounds",
    "fighter": "name life level attributes dodge weapons skills abilities pools",
}
_RARE = {
    "abilities": "uses needs delay text",
    "conditions": "again lasting secret text on_end",
    "effects": "who",
    "rows": "when",
    "weapons": "type pierce parry modes",
    "hits": "add multiply",
    "fighter": "notes conditions protection",
}


def arranged(fields: list[Field], scope: str) -> list[Field]:
    """Single values come before lists."""
    order = [*_FIRST.get(scope, "").split()]
    rare = _RARE.get(scope, "").split()
    for each in fields:
        each.rare = each.stored_key in rare

    def place(field: Field) -> tuple[bool, int]:
        keys = rare if field.rare else order
        single = isinstance(field, Input) or (isinstance(field, Group) and field.inline)
        return not single, keys.index(field.stored_key) if field.stored_key in keys else len(keys)

    return sorted(fields, key=place)
