"""Objects that have outlived their class, as happens when a notebook's cell is run again."""

import sys


def is_outdated(instance: object) -> bool:
    """Whether another class has since taken the name of `instance`'s."""
    kind = type(instance)
    current = getattr(sys.modules.get(kind.__module__), kind.__qualname__, kind)
    return isinstance(current, type) and current is not kind


def outdated_note(*instances: object) -> str:
    """A sentence to end an error with, if one of `instances` is outdated."""
    for each in filter(is_outdated, instances):
        name = type(each).__name__
        return (
            f" This was made before the class {name} was defined again, so it mixes the old rules "
            "with the new. Make it again, by running the cells that made it."
        )
    return ""
