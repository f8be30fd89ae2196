"""Builds classes from a schema's JSON, which docs/patches.md specifies."""

import collections
import contextlib
import inspect
import json
import keyword
import os
import re
import types
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from pathlib import Path
from typing import Any, TypeVar

from . import _types
from ._actor import RESERVED, Actor
from ._collection import collection
from ._members import Field, rpc
from ._mistakes import HANDLERS, nearest
from ._native import Error
from ._references import actor_ref, peer_ref
from ._types import Struct, Type
from .raw import (ClassFlag, Condition, FieldFlag, FieldType, Relevancy, ResultCode, RpcFlag,
                  RpcKind)

E = TypeVar("E", bound=Enum)
Json = dict[str, Any]

FORMAT = 1
REFERENCES: dict[FieldType, Type[Any]] = {FieldType.ACTOR: actor_ref(), FieldType.PEER: peer_ref()}


@contextlib.contextmanager
def _within(place: str) -> Iterator[None]:
    """Turns whatever a wrong shape causes into an Error that names the place."""
    try:
        yield
    except KeyError as error:
        raise Error(ResultCode.ERROR_SCHEMA, f'{place}: "{error.args[0]}" is missing') from None
    except (Error, ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
        raise Error(ResultCode.ERROR_SCHEMA, f"{place}: {error}") from None


def _enumerator(kind: type[E], c_name: str) -> E:
    name = c_name.removeprefix("ONREP_")
    for each in (name, name.partition("_")[2]):
        if each in kind.__members__:
            return kind[each]
    raise ValueError(f"{c_name} is no {kind.__name__} that this version knows")


def _flags(kind: Any, item: Json) -> Any:
    return kind(sum({_enumerator(kind, name) for name in item.get("flags", [])}))


def _attributes(items: list[Json], reserved: Iterable[str] = ()) -> list[str]:
    """Returns a distinct name in Python for each. One that is fit as it stands keeps it."""
    taken = {*reserved, *keyword.kwlist}
    given = {item["name"] for item in items}
    names = []
    for item in items:
        name = "".join(each if f"_{each}".isidentifier() else "_"
                       for each in unicodedata.normalize("NFKC", item["name"]))
        if not name.isidentifier() or re.match("_|on_", name):
            name = f"x_{name}"
        while name in taken or name != item["name"] and name in given:
            name += "_"
        taken.add(name)
        names.append(name)
    return names


def _members(layout: Json, reserved: Iterable[str] = ()) -> dict[str, Type[Any]]:
    fields = layout["fields"]
    return {name: _type(field)._with(name=field["name"]).formerly(field.get("former_names", ()))
            for name, field in zip(_attributes(fields, reserved), fields)}


def _struct(layout: Json) -> Struct[Any]:
    members = _members(layout)
    [name] = _attributes([{"name": layout.get("name") or "Struct"}])
    return Struct(collections.namedtuple(name, members), members)


def _element_type(field: Json) -> Type[Any]:
    code = _enumerator(FieldType, field["type"])
    if code in (FieldType.STRUCT, FieldType.COLLECTION):
        return _struct(field["members"])
    if code in REFERENCES:
        return REFERENCES[code]
    if code == FieldType.BOOL:
        return _types.boolean()
    if code == FieldType.STRING:
        return _types.string(field["element_size"] - 1)
    if code == FieldType.BYTES:
        is_counted = field.get("is_counted") and not field.get("capacity")
        return _types.blob(field["element_size"], fixed=not is_counted)
    if code == FieldType.QUAT:
        return _types.quat(float(field.get("step", 0)))
    make = getattr(_types, code.name.lower())
    if isinstance(make, _types.Integers):
        return make(*(int(str(field.get(name, 0))) for name in ("int_min", "int_max")))
    kind: Type[Any] = make(*(float(field.get(name, 0)) for name in ("min", "max", "step")))
    return kind


def _type(field: Json) -> Type[Any]:
    with _within(f'field "{field["name"]}"'):
        element = _element_type(field)
        if field["type"] == "ONREP_COLLECTION":
            return collection(element, key=field["key"])
        if field.get("capacity"):
            return _types.array(element, field["capacity"], fixed=not field.get("is_counted"),
                                key=field.get("key"))
        return element


def _value(field: Json, value: Any, is_element: bool = False) -> Any:
    code = _enumerator(FieldType, field["type"])
    if field.get("capacity") and not is_element:
        return [_value(field, each, True) for each in value]
    if code == FieldType.STRUCT:
        return tuple(_value(each, value[each["name"]]) for each in field["members"]["fields"])
    if code == FieldType.BYTES:
        return bytes.fromhex(value)
    if code in REFERENCES:
        return None
    if code in (FieldType.BOOL, FieldType.STRING):
        return value
    if isinstance(getattr(_types, code.name.lower()), _types.Integers):
        return int(str(value))
    return [float(each) for each in value] if isinstance(value, list) else float(value)


def _field(field: Json) -> Field[Any]:
    kind = _type(field)
    with _within(f'field "{field["name"]}"'):
        return Field(kind, name=field["name"], flags=_flags(FieldFlag, field),
                     default=_value(field, field["default"]) if "default" in field else None,
                     condition=_enumerator(Condition, field.get("condition", "NONE")),
                     former_names=field.get("former_names", ()))


def _rpc(attribute: str, item: Json) -> Any:
    def body(self: Actor, /, **arguments: object) -> None:
        if handler := getattr(self, f"on_{attribute}", None):
            handler(*arguments.values())

    with _within(f'RPC "{item["name"]}"'):
        members = _members(item.get("args", {"fields": []}), ["self"])
        body.__name__ = attribute
        setattr(body, "__signature__", inspect.Signature(
            [inspect.Parameter(name, inspect.Parameter.POSITIONAL_OR_KEYWORD)
             for name in ("self", *members)]))
        return rpc(_enumerator(RpcKind, item["kind"]), *members.values(), name=item["name"],
                   flags=_flags(RpcFlag, item), former_names=item.get("former_names", ()),
                   max_per_second=float(item.get("max_per_second", 0)))(body)


def _check_methods(given: type[Actor], fields: list[str], rpcs: list[str]) -> None:
    handlers = HANDLERS + [f"on_rep_{name}" for name in fields] + [f"on_{name}" for name in rpcs]
    for name in (name for base in given.__mro__ if base is not Actor for name in vars(base)):
        member = getattr(given, name, None)
        if isinstance(member, Field) or hasattr(member, "_rpc"):
            raise ValueError(f'{given.__name__} declares "{name}", but only the JSON may')
        if name in rpcs:
            raise ValueError(f'"{name}" calls the RPC; name its handler on_{name}')
        if name.startswith("on_") and name not in handlers:
            meant = nearest(name, handlers)
            raise ValueError(f"{name} is no handler" + f"; did you mean {meant}?" * bool(meant))


def _class(item: Json, given: type[Actor] | None, base: type[Actor] | None) -> type[Actor]:
    fields, rpcs = item.get("state", {"fields": []})["fields"], item.get("rpcs", [])
    field_names = _attributes(fields, RESERVED)
    # An RPC's handler must not be one of Actor's, or a field's.
    rpc_names = _attributes(rpcs, [*RESERVED, *field_names, *(name[3:] for name in HANDLERS),
                                   *(f"rep_{name}" for name in field_names)])
    if given:
        _check_methods(given, field_names, rpc_names)
    members: dict[str, object] = {"_is_from_json": True}
    members.update(zip(field_names, map(_field, fields)))
    members.update(zip(rpc_names, map(_rpc, rpc_names, rpcs)))
    options = {
        "name": item["name"], "former_names": item.get("former_names", ()),
        "flags": _flags(ClassFlag, item),
        "relevancy": _enumerator(Relevancy, item.get("relevancy", "TO_ALL")),
        "input": _struct(item["input"]) if "input" in item else None,
        **{name: float(item.get(name, 0)) for name in ("radius", "priority", "update_rate")}}
    return types.new_class(given.__name__ if given else item["name"],
                           tuple(filter(None, (given, base))) or (Actor,), options,
                           lambda namespace: namespace.update(members))


def _parse(text: str | bytes | os.PathLike[str]) -> Any:
    if isinstance(text, os.PathLike):
        text = Path(text).read_bytes()
    if isinstance(text, str):
        text = text.removeprefix("\ufeff").rstrip("\0")
        if not text.lstrip().startswith("{"):
            raise ValueError("the text is no JSON object; for a file, pass a pathlib.Path")
    # A default of minus zero counts in the hash.
    return json.loads(text, parse_int=lambda digits: -0.0 if digits == "-0" else int(digits))


def classes_from_json(text: str | bytes | os.PathLike[str],
                      classes: Sequence[type[Actor]]) -> dict[str, type[Actor]]:
    """Returns each class by its name, derived from the one of `classes` that has that name."""
    made: dict[str, type[Actor]] = {}
    given: dict[str, type[Actor]] = {}
    with _within("the schema's JSON"):
        for each in classes:
            if not (isinstance(each, type) and Actor in each.__mro__[1:]):
                raise ValueError(f"{each!r} does not derive from Actor")
            if given.setdefault(each._name, each) is not each:
                raise ValueError(f'two classes were given for "{each._name}"')
        schema = _parse(text)
        if schema["format"] != FORMAT:
            raise ValueError(f"its format is {schema['format']!r}, but this version reads {FORMAT}")
        for item in schema["classes"]:
            with _within(f'class "{item["name"]}"'):
                if item["name"] in made:
                    raise ValueError("the name is used twice")
                base = made[item["base"]] if "base" in item else None
                made[item["name"]] = _class(item, given.pop(item["name"], None), base)
        for name, each in given.items():
            raise ValueError(f'it has no class "{name}"; give {each.__name__} a name= that it has')
    return made
