"""A game's classes as one schema, which can be written, read back and compared."""

from __future__ import annotations

import ctypes
import os
from typing import NamedTuple

from . import raw
from ._actor import Actor
from ._class import Class
from ._json import classes_from_json
from ._native import Error, Wrapper, attempt, bytes_of, describe, need
from ._rows import Table
from .raw import ResultCode, SchemaFormat

REPORT_BYTES = 1 << 20


class Comparison(NamedTuple):
    can_join: bool
    #: A line for each difference. Those that keep the client out start with "refused: ".
    report: str


def _write(schema: int, form: SchemaFormat) -> bytes:
    data = ctypes.create_string_buffer(attempt(raw.onrep_schema_write, schema, form, None, 0))
    attempt(raw.onrep_schema_write, schema, form, data, len(data))
    return data.raw.removesuffix(b"\0") if form == SchemaFormat.JSON else data.raw


class Schema(Wrapper):
    """A game's classes, in the same order on every machine. Any number of worlds can share it.

    A derived class inherits as in Python. With `bases`, the library is told each class's base too,
    so that the schema's JSON, saves and the raw layer know it. C's rules then hold: a base comes
    earlier, and an override keeps its type. The hash is the same either way."""

    def __init__(self, *classes: type[Actor], bases: bool = False) -> None:
        self._classes = [Class(each) for each in classes]
        self._ids = {each: index for index, each in enumerate(classes)}
        self._tables: dict[type[Actor], Table] = {}
        for each in self._classes if bases else ():
            if base := next((b for b in each.python_class.__mro__[1:] if b in self._ids), None):
                each.derive_from(self._classes[self._ids[base]])
        descs = [each.describe() for each in self._classes]
        desc = describe(raw.onrep_schema_desc, class_count=len(classes),
                        classes=(raw.onrep_class_desc * len(classes))(*descs))
        super().__init__("schema", attempt(raw.onrep_schema_create, desc), raw.onrep_schema_destroy)

    @staticmethod
    def from_json(json: str | bytes | os.PathLike[str], *classes: type[Actor]) -> Schema:
        """Builds the classes that a schema's JSON describes, from its text or its Path.

        Each of `classes` gives its methods to the class of its name, and declares no Field or rpc:

            class Enemy(onrep.Actor):
                life: int                                 # only for a type checker
                def on_rep_life(self, old: int) -> None: ...
                def on_taunt(self, words: str) -> None: ...   # handles the RPC `taunt`

        `schema["enemy"]` gives any class. A struct reads as a named tuple, and takes any tuple. A
        name that Python or Actor has already, such as `owner`, gets an underscore at its end."""
        made = classes_from_json(json, classes)
        schema = Schema(*made.values(), bases=True)
        schema._ids |= {each: schema._ids[made[each._name]] for each in classes}
        return schema

    @staticmethod
    def from_bytes(data: bytes, *classes: type[Actor]) -> Schema:
        """Likewise, from `to_bytes` or the `schema` of `peek_file`."""
        data = bytes_of(data, "a schema", 32)
        stored = attempt(raw.onrep_schema_read, data, len(data), None)
        try:
            return Schema.from_json(_write(stored, SchemaFormat.JSON), *classes)
        finally:
            raw.onrep_schema_destroy(stored)

    def to_json(self) -> str:
        return _write(self.pointer, SchemaFormat.JSON).decode()

    def to_bytes(self) -> bytes:
        """Returns the form to keep with a release, which every later version reads."""
        return _write(self.pointer, SchemaFormat.BYTES)

    def compare(self, client: Schema) -> Comparison:
        """Says whether a client can join a server with this schema and WorldFlag.ALLOW_PATCHES."""
        report = ctypes.create_string_buffer(REPORT_BYTES)
        try:
            attempt(raw.onrep_schema_compare, self.pointer, need(Schema, client).pointer, report,
                    len(report))
        except Error as error:
            if error.code != ResultCode.ERROR_SCHEMA:
                raise
            return Comparison(False, report.value.decode(errors="replace"))
        return Comparison(True, report.value.decode(errors="replace"))

    @property
    def hash(self) -> int:
        """A client joins only a server with the same, unless that allows patches."""
        return raw.onrep_schema_hash(self.pointer)

    def __getitem__(self, name: str) -> type[Actor]:
        """Returns the class that travels under this name."""
        return {each.name: each.python_class for each in self._classes}[name]

    def _ids_under(self, python_class: type[Actor]) -> list[int]:
        """Returns the ids under which the library lists a class and those derived from it."""
        return [index for index, each in enumerate(self._classes)
                if issubclass(each.python_class, python_class)
                and not (each.base and issubclass(each.base.python_class, python_class))]

    def _class_id(self, python_class: type[Actor]) -> int:
        if not isinstance(python_class, type) or python_class not in self._ids:
            raise Error(ResultCode.ERROR_ARGUMENT, f"{python_class!r} is not in the world's schema")
        return self._ids[python_class]

    def _table_of(self, python_class: type[Actor]) -> Table:
        if python_class not in self._tables:
            members = {index: self._classes[index] for index in self._ids_under(python_class)}
            is_listed = python_class in self._ids or not members
            self._tables[python_class] = Table(
                self._classes[self._class_id(python_class)] if is_listed else Class(python_class),
                members)
        return self._tables[python_class]
