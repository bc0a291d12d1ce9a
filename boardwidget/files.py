"""Reading and writing the files that users save."""

import json
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike, fsync
from pathlib import Path
from typing import Any

Schema = dict[str, Any]  # JSON Schema

TEXT: Schema = {"type": "string"}
TEXT_OR_NULL: Schema = {"type": ["string", "null"]}
INTEGER: Schema = {"type": "integer"}
BOOLEAN: Schema = {"type": "boolean"}


def object_with(**fields: Schema) -> Schema:
    """The schema of an object that has all of these fields, and perhaps others."""
    return {"type": "object", "properties": fields, "required": list(fields)}


def list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def dict_of(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


@dataclass(frozen=True)
class Format:
    """A kind of versioned JSON file. Every stored format is read through one of these.

    Reading raises a ValueError that says whether the data is of another kind, newer or damaged.
    """

    name: str | None  # the value of the "format" field, in a format that has one
    what: str  # as in "This match file is damaged"
    schemas: Mapping[int, Schema]  # one for each version that was ever released
    megabytes: int = 5

    @property
    def header(self) -> dict[str, Any]:
        """The fields that a newly written file starts with."""
        return ({"format": self.name} if self.name else {}) | {"version": max(self.schemas)}

    @property
    def max_bytes(self) -> int:
        return self.megabytes * 1_000_000

    @property
    def too_big(self) -> str:
        return f"This {self.what} is over the limit of {self.megabytes} MB."

    def read(self, path: str | PathLike[str]) -> dict[str, Any]:
        return self.loads(read_at_most(path, self.max_bytes, self.too_big), Path(path).name)

    def loads(self, text: str | bytes, source: str = "") -> dict[str, Any]:
        """`source` names the file in errors."""
        if len(text) > self.max_bytes:
            raise ValueError(self.too_big)
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            problem = f"{source or 'This'} is damaged, or is not a boardwidget {self.what}"
            raise ValueError(f"{problem}: {error}.") from None
        return self.check(data, source)

    def check(self, data: Any, source: str = "") -> dict[str, Any]:
        """`data` itself, if it fits the schema of its version."""
        if not isinstance(data, dict) or data.get("format") != self.name:
            raise ValueError(f"{source or 'This'} is not a boardwidget {self.what}.")
        subject, version = source or f"This {self.what}", data.get("version")
        refuse_newer(subject, version, max(self.schemas))
        if type(version) is not int or version not in self.schemas:
            raise ValueError(f"{subject} is damaged: it has no valid version.")
        try:
            self._validators[version](data, name_prefix="file")
        except ValueError as error:
            raise ValueError(f"{subject} is damaged: {error}.") from None
        return data

    @cached_property
    def _validators(self) -> dict[int, Callable[..., object]]:
        import fastjsonschema

        return {version: fastjsonschema.compile(each) for version, each in self.schemas.items()}


def read_at_most(path: str | PathLike[str], limit: int, too_big: str) -> bytes:
    """The file's bytes. One that is over `limit` is refused without being read whole."""
    with Path(path).expanduser().open("rb") as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        raise ValueError(too_big)
    return data


def write_whole(path: str | PathLike[str], data: str | bytes, *, private: bool = False) -> None:
    """Write beside the target, then rename, so that a failure leaves the earlier file whole.

    Only its owner can read a `private` file.
    """
    target = Path(path).expanduser().resolve()
    if target.is_dir():
        raise IsADirectoryError(f"{target} is a folder. Give the name of a file.")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder {target.parent} to save in.")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        with draft.open("wb") as stream:
            stream.write(data.encode() if isinstance(data, str) else data)
            stream.flush()
            fsync(stream.fileno())
        draft.replace(target)
    except OSError as error:  # name the user's file, not the draft
        raise OSError(error.errno, error.strerror, str(target)) from None
    finally:
        draft.unlink(missing_ok=True)


class NewerVersion(ValueError):
    """The data is sound, but a later release wrote it. It must be left as it is."""


def refuse_newer(what: object, version: object, newest: int) -> None:
    """Raise NewerVersion if `version`, as read from a file, is later than this release knows."""
    if isinstance(version, int) and version > newest:
        raise NewerVersion(
            f"{what} has version {version}, newer than the {newest} that this boardwidget reads. "
            "Upgrade boardwidget to open it."
        )
