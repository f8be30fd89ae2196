"""Adds what C's types do not say: a value's enum, what may be NULL, and what a pointer points to.

All of it is read from the headers' names and comments, so people and programs are told the same.
The patterns below are the wordings that count, and whatever they leave in doubt is refused.
"""

import re
from dataclasses import dataclass

from .api import Api, Function, Refusal, Type, named_enums, names

# A member's comment is about that member, and a function's puts a parameter's name in backquotes.
MEMBER_ENUM = r"^(?:An|A set of) (onrep_\w+)"
PARAMETER_ENUM = r"`{}`(?: is|,) (?:an |a set of )?(\w+)"
RESULT_ENUM = r"^Returns an (onrep_\w+)"
MEMBER_NEVER_NULL = r"\b[Nn]ever NULL|^Required[.:]"
MEMBER_NULL = r"\bNULL\b|\bOptional\b"
PARAMETER_NULL = (r"`{0}`(?:(?:,| and) `\w+`)*(?:,| unless that)? (?:which )?(?:may be|is) NULL"
                  r"|\b[Aa] NULL `{0}`")
OBJECT_NULL = r"Does nothing with NULL"
RESULT_NEVER_NULL = r"[Nn]ever NULL|is static"
RESULT_NULL = r"\b(?:[Rr]eturns|or) NULL"
FIXED_COUNT = r"\b(ONREP_KEY_BYTES|ONREP_MAX_VIEWPOINTS)\b"

# The names that a uint32_t has when it holds an enum's value, and an integer when it is a length.
ENUM_NAME = r"(?:\w+_)?(?:type|kind|mode|flags|format|reason|status|role|condition|level|axes)"
LENGTH_NAME = r"sizes?|count|capacity|length|depth|\w+_(?:size|count)"
# What the name of a pointer to void says of it, where no length does.
TARGETS = {"opaque": r"(?:\w+_)?(?:user|context)(?:_of)?|work|started|loop|memory|reserved_ptr"
                     r"|onrep_(?:allocator_allocate|start_jobs)_fn",
           "declared": r"(?:old_)?(?:state|value)|count|defaults|args|input|data|after|elements?"
                       r"|onrep_(?:read|write|predict|view|rewind)"}


@dataclass
class Value:
    """A member, a parameter, or a function's result, which has the function's name."""

    name: str
    type: Type
    doc: str
    place: str

    def refusal(self, why: str) -> Refusal:
        return Refusal(f"{self.place}: {why}; generator/meanings.py has the wordings")


def is_pointer(api: Api, value: Value) -> bool:
    return bool(value.type["pointers"]) or value.type["base"] in names(api["callbacks"])


def set_enum(api: Api, value: Value, pattern: str) -> None:
    """The comment names the enum, or one of its values."""
    enums = {each["name"]: enum["name"] for enum in named_enums(api)
             for each in (enum, *enum["values"])}
    said = re.search(pattern, value.doc)
    if value.type["base"] == "onrep_result":
        value.type["enum"] = "onrep_result_code"
    elif value.type["base"] != "uint32_t" or value.type["pointers"]:
        return
    elif said and said[1] in enums:
        value.type["enum"] = enums[said[1]]
    elif re.fullmatch(ENUM_NAME, value.name.removesuffix("_of")):
        raise value.refusal("its comment names no enum")


def set_target(api: Api, value: Value, length: Value | None) -> None:
    c_type, base = value.type, value.type["base"]
    named = next((kind for kind, pattern in TARGETS.items() if re.fullmatch(pattern, value.name)),
                 None)
    if length:
        c_type["target"] = "declared" if value.name == "elements" else "array"
        c_type["counted_by"] = length.name
    elif base == "void":
        if not named:
            raise value.refusal("it has no length, and its name does not say what it points to")
        c_type["target"] = named
    elif base == "char" and c_type["const"]:
        c_type["target"] = "text"
    elif base in ("char", "uint8_t") or re.match(FIXED_COUNT, value.doc):
        fixed = re.search(FIXED_COUNT, value.doc)
        if not fixed:
            raise value.refusal("it has no length, and its comment gives no fixed one")
        c_type["target"], c_type["count"] = "array", fixed[1]
    else:
        c_type["target"] = "opaque" if base in names(api["opaques"]) else "one"


def length_of_member(member: Value, members: list[Value]) -> Value | None:
    """Either comment names the other member, or `items` has an `item_count` or an `items_size`."""
    for each in members:
        if re.fullmatch(LENGTH_NAME, each.name) and (
                each.name in (f"{member.name}_size", f"{member.name.removesuffix('s')}_count")
                or f"`{each.name}`" in member.doc or f"number of `{member.name}`" in each.doc):
            return each
    return None


def is_the_games(value: Value) -> bool:
    """The library only hands such a pointer on."""
    return value.type["base"] == "void" and value.type.get("target") == "opaque"


def read_members(api: Api, members: list[Value]) -> None:
    for member in members:
        set_enum(api, member, MEMBER_ENUM)
        if not is_pointer(api, member):
            continue
        if member.type["pointers"]:
            set_target(api, member, length_of_member(member, members))
        if re.search(MEMBER_NEVER_NULL, member.doc):
            member.type["nullable"] = False
        elif re.search(MEMBER_NULL, member.doc) or is_the_games(member) or (
                "counted_by" in member.type):
            member.type["nullable"] = True
        else:
            raise member.refusal("its comment does not say whether it may be NULL")


def length_of_parameter(parameter: Value, later: list[Value]) -> Value | None:
    """A length follows its pointer, unless the comment says "`a` and `b` have `count` items"."""
    listed = re.search(r"((?:`\w+`(?:,| and) )*`\w+`) have `(\w+)` items", parameter.doc)
    if listed and f"`{parameter.name}`" in listed[1]:
        return next((each for each in later if each.name == listed[2]), None)
    if parameter.type["base"].startswith("onrep_"):
        may_be_many = parameter.name.endswith("s")
    else:
        may_be_many = not re.fullmatch(TARGETS["opaque"], parameter.name)
    if may_be_many and later and later[0].type["base"] != "void":
        return later[0] if re.fullmatch(LENGTH_NAME, later[0].name) else None
    return None


def read_parameters(api: Api, parameters: list[Value]) -> list[str]:
    """Returns the words of the comment that let one of them be NULL."""
    phrases = []
    for index, each in enumerate(parameters):
        set_enum(api, each, PARAMETER_ENUM.format(each.name))
        if not is_pointer(api, each):
            continue
        if each.type["pointers"]:
            set_target(api, each, length_of_parameter(each, parameters[index + 1:]))
        if f"its length in `*{each.name}_size`" in each.doc:
            each.type["filled"] = f"{each.name}_size"
        said = re.findall(PARAMETER_NULL.format(each.name) + f"|{OBJECT_NULL}" * (index == 0),
                          each.doc)
        phrases += said
        is_optional = each.type["base"] == "onrep_error" or is_the_games(each)
        is_required = re.search(f"`{each.name}`, which is never NULL", each.doc)
        each.type["nullable"] = bool(said or is_optional and not is_required)
    return phrases


def read_result(api: Api, result: Value, parameters: list[Value]) -> None:
    set_enum(api, result, RESULT_ENUM)
    if not result.type["pointers"]:
        return
    set_target(api, result,
               next((each for each in parameters if f"`*{each.name}` bytes" in result.doc), None))
    result.type["nullable"] = bool(re.search(RESULT_NULL, result.doc) or is_the_games(result))
    if not result.type["nullable"] and not re.search(RESULT_NEVER_NULL, result.doc):
        raise result.refusal("its comment does not say whether it may return NULL")


def read_function(api: Api, function: Function) -> None:
    place, doc = f"{function['header']}: {function['name']}", function["doc"]
    parameters = [Value(each["name"], each["type"], doc, f"{place}, parameter {each['name']}")
                  for each in function["parameters"]]
    result = Value(function["name"], function["returns"], doc, place)
    phrases = [re.escape(each) for each in read_parameters(api, parameters)]
    read_result(api, result, parameters)
    understood = [*phrases, RESULT_NEVER_NULL, *[RESULT_NULL] * result.type["pointers"]]
    if doubt := re.search(r".{0,30}\bNULL\b.{0,30}", re.sub("|".join(understood), "", doc)):
        raise result.refusal(f'cannot tell what may be NULL in "{doubt[0]}"')


def add_meanings(api: Api) -> None:
    for struct in api["structs"]:
        read_members(api, [Value(each["name"], each["type"], each["doc"],
                                 f"{struct['header']}: {struct['name']}, member {each['name']}")
                           for each in struct["members"]])
    functions = api["callbacks"] + api["functions"]
    for function in functions:
        read_function(api, function)

    # This finds a value that has an unusual name, and whose comment does not name its new enum.
    types = [each["type"] for struct in api["structs"] for each in struct["members"]]
    types += [each["type"] for function in functions for each in function["parameters"]]
    used = {each.get("enum") for each in types + [function["returns"] for function in functions]}
    for enum in named_enums(api):
        if enum["name"] not in used:
            raise Refusal(f"{enum['header']}: no comment says what holds an {enum['name']}")
