"""The layer keeps up with the C API."""

import inspect
import re
import unittest

import onrep
from languages import API
from onrep._settings import SETTINGS
from programs import EXAMPLES

# The functions that the layer leaves to onrep.raw, by the reason.
LEFT = {
    "an attribute of the object holds the game's data":
        "user_of set_user peer_user_of set_peer_user world_user",
    "Python's objects have no C struct to lend": "bind bind_field",
    "they need callbacks, so the layer polls": "dispatch run_steps",
    "Udp(threads=) starts threads that need no Python": "set_jobs",
    "a Transport does this, for any number of datagrams":
        "receive transport_receive next_datagram",
    "the layer lays out the structs, and Schema.to_json describes them":
        "get_int set_int get_real set_real get_bytes set_bytes get_count set_count "
        "schema_class_count class_rpc struct_field",
    "Python has this: isinstance, an enum's name, secrets, importlib.metadata":
        "is_a result_name reason_name random_bytes version",
}


class Coverage(unittest.TestCase):
    def test_each_function_is_wrapped_or_left_for_a_reason(self) -> None:
        source = "".join(path.read_text() for path in (EXAMPLES / "python/onrep").glob("*.py"))
        functions = {each["name"] for each in API["functions"]}
        wrapped = set(re.findall(r"raw\.(onrep_\w+)", source)) & functions
        left = [f"onrep_{name}" for names in LEFT.values() for name in names.split()]
        self.assertCountEqual([*wrapped, *left], functions)

    def test_each_setting_is_a_typed_keyword(self) -> None:
        self.assertEqual(SETTINGS - inspect.signature(onrep.World).parameters.keys(), set())

    def test_each_option_of_a_socket_is_a_keyword(self) -> None:
        [desc] = [each for each in API["structs"] if each["name"] == "onrep_udp_desc"]
        options = {each["name"] for each in desc["members"] if "reserved" not in each["name"]}
        # Python has no libuv loop to share.
        self.assertEqual(options - inspect.signature(onrep.Udp).parameters.keys(), {"size", "loop"})
