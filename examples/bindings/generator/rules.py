"""Refuses what some foreign function interface could not follow, and lays out the structs."""

from .api import PRIMITIVES, Api, Member, Refusal, Struct, Type, base_of, names


def check_type(api: Api, c_type: Type, place: str, may_be_void: bool = False) -> None:
    base = base_of(api, c_type)
    if base in names(api["structs"]) | names(api["opaques"]):
        if not c_type["pointers"]:
            raise Refusal(f"{place}: {base} is passed or nested by value; use a pointer")
    elif base == "void":
        if not c_type["pointers"] and not may_be_void:
            raise Refusal(f"{place}: void is no value")
    elif base not in PRIMITIVES and base not in names(api["callbacks"]):
        raise Refusal(f"{place}: {base} is not a type of fixed width")


def element_size(api: Api, member: Member, pointer: int) -> int:
    c_type = member["type"]
    return pointer if c_type["pointers"] else PRIMITIVES.get(base_of(api, c_type)) or pointer


def lay_out(api: Api, struct: Struct, pointer: int) -> list[int]:
    """Returns each member's offset, then the size. With no padding, every compiler agrees."""
    place = f"{struct['header']}: {struct['name']}"
    advice = f"on {8 * pointer}-bit targets; reorder the members or add a reserved one"
    offsets, widest = [0], 1
    for member in struct["members"]:
        size = element_size(api, member, pointer)
        if offsets[-1] % size:
            raise Refusal(f"{place} has padding before {member['name']} {advice}")
        offsets.append(offsets[-1] + size * (member["length"] or 1))
        widest = max(widest, size)
    if offsets[-1] % widest:
        raise Refusal(f"{place} has padding at its end {advice}")
    return offsets


def check_rules(api: Api) -> None:
    public = [*api["constants"], *api["aliases"], *api["opaques"], *api["enums"],
              *api["callbacks"], *api["structs"], *api["functions"],
              *(value for enum in api["enums"] for value in enum["values"])]
    for item in public:
        if not item["name"].startswith(("onrep_", "ONREP_")):
            raise Refusal(f"{item['name']} lacks the prefix onrep_")
    for function in api["callbacks"] + api["functions"]:
        place = f"{function['header']}: {function['name']}"
        check_type(api, function["returns"], place, may_be_void=True)
        for parameter in function["parameters"]:
            check_type(api, parameter["type"], f"{place}, parameter {parameter['name']}")
    for struct in api["structs"]:
        for member in struct["members"]:
            place = f"{struct['header']}: {struct['name']}, member {member['name']}"
            check_type(api, member["type"], place)
        *wide, struct["size64"] = lay_out(api, struct, 8)
        *narrow, struct["size32"] = lay_out(api, struct, 4)
        for member, offset64, offset32 in zip(struct["members"], wide, narrow):
            member["offset64"], member["offset32"] = offset64, offset32
