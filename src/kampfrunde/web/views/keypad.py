"""The keys that a phone or tablet offers for a field."""

from kampfrunde.core.schema.field_tags import Shape


def keypad_for(shape: Shape) -> str:
    """The `inputmode`, or nothing for all keys: an iPhone's keypads have no minus and no W."""
    if not (shape.numeric and shape.never_negative):
        return ""
    return "decimal" if shape.fractional else "numeric"
