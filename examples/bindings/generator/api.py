"""The shape of api.json, and the facts about C that every language's writer needs."""

import json
import textwrap
from typing import NotRequired, TypedDict

FORMAT = 1
NOTICE = "Made by `make bindings` from include/onrep/api.json. Do not edit."

# The types that the API may use, with their sizes. None is a pointer's size.
PRIMITIVES: dict[str, int | None] = {
    "char": 1, "int8_t": 1, "uint8_t": 1, "int16_t": 2, "uint16_t": 2, "int32_t": 4, "uint32_t": 4,
    "int64_t": 8, "uint64_t": 8, "float": 4, "double": 8, "size_t": None,
}


class Refusal(Exception):
    """Something that the generator cannot read or must not write, with its place."""


class Type(TypedDict):
    """The type of a member, a parameter or a result, and what the headers say of its values."""

    base: str
    const: bool
    pointers: int
    #: The enum whose value, or set of flags, this integer holds.
    enum: NotRequired[str]
    #: For every pointer and callback: whether it may be NULL in a correct call or its result.
    nullable: NotRequired[bool]
    #: For every pointer: "one" value; an "array", of bytes if the base is void; terminated "text";
    #: a struct or field that the schema "declared"; or something "opaque".
    target: NotRequired[str]
    #: The member or parameter that holds the number of items, or points to where it is left. If
    #: that is an array itself, the number is its sum.
    counted_by: NotRequired[str]
    #: In place of that, the name of a constant.
    count: NotRequired[str]
    #: The parameter that points to where the number of items that the call wrote is left.
    filled: NotRequired[str]


class Parameter(TypedDict):
    name: str
    type: Type


class Item(TypedDict):
    name: str
    doc: str


class Declaration(Item):
    header: str


class Constant(Declaration):
    value: int | str


class Alias(Declaration):
    base: str


class Enumerator(Item):
    value: int


class Enum(Declaration):
    #: "choice", "flags", or "limits" for unrelated numbers.
    kind: str
    values: list[Enumerator]


class Member(Item):
    type: Type
    #: Zero unless it is an array.
    length: int
    offset64: int
    offset32: int


class Struct(Declaration):
    size64: int
    size32: int
    members: list[Member]


class Function(Declaration):
    returns: Type
    parameters: list[Parameter]


class Api(TypedDict):
    format: int
    constants: list[Constant]
    aliases: list[Alias]
    opaques: list[Declaration]
    enums: list[Enum]
    callbacks: list[Function]
    structs: list[Struct]
    functions: list[Function]


def to_json(value: object, depth: int = 0) -> str:
    """Gives each member, parameter and enumerator one line, so that a diff is easy to read."""
    indent = "  " * depth
    if isinstance(value, dict) and depth < 3:
        lines = [f'"{key}": {to_json(item, depth + 1)}' for key, item in value.items()]
        brackets = "{}"
    elif isinstance(value, list) and value:
        lines = [to_json(item, depth + 1) for item in value]
        brackets = "[]"
    else:
        return json.dumps(value)
    body = ",\n".join(f"{indent}  {line}" for line in lines)
    return f"{brackets[0]}\n{body}\n{indent}{brackets[1]}"


def names(items: list[Declaration] | list[Struct] | list[Function]) -> set[str]:
    return {item["name"] for item in items}


def base_of(api: Api, c_type: Type) -> str:
    """Returns the type's base, with an alias replaced by what it stands for."""
    return {each["name"]: each["base"] for each in api["aliases"]}.get(c_type["base"],
                                                                       c_type["base"])


def declare(c_type: Type, name: str) -> str:
    """Returns a declaration in C."""
    return f"{'const ' * c_type['const']}{c_type['base']} {'*' * c_type['pointers']}{name}"


def prototype(function: Function, name: str) -> str:
    parameters = ", ".join(declare(each["type"], each["name"]) for each in function["parameters"])
    return f"{declare(function['returns'], name)}({parameters or 'void'})"


def pascal_case(name: str) -> str:
    return name.title().replace("_", "")


def enum_name(enum: Enum) -> str:
    # "Type" alone would hide the language's own.
    return "FieldType" if enum["name"] == "onrep_type" else pascal_case(enum["name"][6:])


def short_name(enum: Enum, value: Enumerator) -> str:
    """Drops ONREP_, and a word that repeats the enum's name. No later value can change this."""
    first, _, rest = value["name"][6:].partition("_")
    repeats = first[:4] == enum["name"].split("_")[1][:4].upper()
    return rest if repeats and rest else value["name"][6:]


def plain_constants(api: Api) -> list[tuple[str, int | str]]:
    """Returns the macros and the limits, without ONREP_."""
    macros = [(each["name"][6:], each["value"]) for each in api["constants"]]
    return macros + [(each["name"][6:], each["value"])
                     for enum in api["enums"] if enum["kind"] == "limits"
                     for each in enum["values"]]


def named_enums(api: Api) -> list[Enum]:
    return [enum for enum in api["enums"] if enum["kind"] != "limits"]


def wrap(text: str, first: str, later: str) -> list[str]:
    return textwrap.wrap(text, 100, initial_indent=first, subsequent_indent=later,
                         break_long_words=False, break_on_hyphens=False)
