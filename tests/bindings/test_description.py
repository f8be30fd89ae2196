"""api.json says what C's types cannot, and still holds all that a reader of 0.1.0's expects."""

import json
import unittest

from languages import API
from programs import PYTHON, ROOT, first_release, run

TYPES = {f"{struct['name'][6:]}.{member['name']}": member["type"]
         for struct in API["structs"] for member in struct["members"]}
for function in API["functions"] + API["callbacks"]:
    TYPES[f"{function['name'][6:]}()"] = function["returns"]
    TYPES |= {f"{function['name'][6:]}({each['name']})": each["type"]
              for each in function["parameters"]}


class Meanings(unittest.TestCase):
    def expect(self, key: str, values: dict[str, object]) -> None:
        self.assertEqual({place: TYPES[place].get(key) for place in values}, values)

    def test_enums(self) -> None:
        self.expect("enum", {
            "field_desc.type": "onrep_type", "event.type": "onrep_event_type",
            "world_desc.flags": "onrep_world_flag", "error.code": "onrep_result_code",
            "set_override(mode)": "onrep_override", "key_generate(kind)": "onrep_key_kind",
            "role_of()": "onrep_role", "close()": "onrep_result_code", "event.index": None})

    def test_what_may_be_null(self) -> None:
        self.expect("nullable", {
            "world_desc.schema": False, "world_desc.password": True, "event.text": False,
            "rpc_desc.handler": True, "ticket_desc.secret_key": False, "spawn(desc)": True,
            "world_create(desc)": False, "world_create(error)": True, "world_destroy(world)": True,
            "list_elements(after)": True, "list_elements(elements)": False, "poll(world)": False,
            "simulator_set_faults(to_client)": True, "schema_class()": True, "last_error()": False,
            "allocator_release_fn(memory)": False, "spawn()": None})

    def test_lengths(self) -> None:
        self.expect("counted_by", {
            "world_desc.ticket": "ticket_size", "schema_desc.classes": "class_count",
            "path.steps": "depth", "connect(addresses)": "count", "save()": "size",
            "transport_receive_many(from)": "count", "transport_receive_many(data)": "sizes",
            "list_elements(elements)": "capacity", "set_count(path)": None,
            "bind_field(value)": None, "start_jobs_fn(work)": None})
        self.expect("count", {"world_desc.pinned_key": "ONREP_KEY_BYTES",
                              "peer_settings.viewpoints": "ONREP_MAX_VIEWPOINTS"})
        self.expect("filled", {"ticket_issue(ticket)": "ticket_size"})

    def test_every_pointer_is_classified(self) -> None:
        for place, c_type in TYPES.items():
            if c_type["pointers"]:
                self.assertLessEqual({"nullable", "target"}, c_type.keys(), place)
            if c_type.get("target") == "array":
                self.assertEqual(len({"count", "counted_by"} & c_type.keys()), 1, place)


class FirstRelease(unittest.TestCase):
    def setUp(self) -> None:
        self.old = self.enterContext(first_release())

    def expect_kept(self, old: object, new: object, place: str) -> None:
        if isinstance(old, dict) and isinstance(new, dict):
            # Words may change, and a struct may grow.
            for key in old.keys() - {"doc", "size32", "size64"}:
                self.expect_kept(old[key], new[key], f"{place}.{key}")
        elif isinstance(old, list) and isinstance(new, list):
            by_name = {each["name"]: each for each in new}
            for each in old:
                if not each["name"].startswith(("reserved", "ONREP_MAX_", "ONREP_VERSION")):
                    self.expect_kept(each, by_name[each["name"]], f"{place}.{each['name']}")
        else:
            self.assertEqual(new, old, place)

    def test_its_description_has_only_been_added_to(self) -> None:
        self.expect_kept(json.loads((self.old / "include/onrep/api.json").read_text()), API, "api")

    def test_its_reader_makes_a_working_binding_from_todays_file(self) -> None:
        write = ("import json, pathlib, sys; from generator import python\n"
                 "for name, lines in python.write(json.load(open(sys.argv[1]))).items():\n"
                 "    pathlib.Path(name).write_text('\\n'.join(lines))")
        run(*PYTHON, "-c", write, ROOT / "include/onrep/api.json",
            cwd=self.old / "examples/bindings")
        use = "import onrep; print(onrep.__file__, onrep.raw.onrep_save.__name__)"
        self.assertEqual(run(*PYTHON, "-c", use, cwd=self.old / "examples/bindings/python"),
                         f"{self.old}/examples/bindings/python/onrep/__init__.py onrep_save\n")
