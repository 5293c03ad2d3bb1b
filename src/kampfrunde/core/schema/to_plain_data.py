"""Records as users would write them: the reverse of `validation.read`."""

from typing import Any

from kampfrunde.core.base.records import Label, Record


def as_written(value: Any) -> Any:
    """Plain data for JSON or TOML. Keys that were left out stay so, for a template to fill."""
    if isinstance(value, Label):
        return value.de if value.de == value.en else dict(value)
    if isinstance(value, Record):
        given = value.model_fields_set
        return {key: as_written(each) for key, each in value if key in given and each is not None}
    if isinstance(value, dict):
        return {key: as_written(each) for key, each in value.items()}
    if isinstance(value, tuple | list):
        return [as_written(each) for each in value]
    return value
