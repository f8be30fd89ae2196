"""That the thin layer has all of the C API, and the annotations all of the thin layer."""

import re
import unittest

from languages import API
from programs import EXAMPLES, run

FOLDER = EXAMPLES / "lua/onrep"
SOURCE = "".join(path.read_text() for path in FOLDER.glob("*.lua"))
ANNOTATIONS = "".join(path.read_text() for path in FOLDER.glob("meta/*.lua"))

# The functions that only onrep.raw has, by the reason.
UNWRAPPED = {
    "C must not call back into Lua: the layer polls, and a socket has `threads`":
        "dispatch run_steps set_jobs",
    "Lua's tables hold what a game keeps": "user_of set_user peer_user_of set_peer_user world_user",
    "a game in Lua has no structs of its own": "bind bind_field",
    "the layer lays out its classes itself, and `write` gives a schema as JSON":
        "schema_class_count class_rpc struct_field get_int set_int get_real set_real get_bytes "
        "set_bytes get_count set_count",
    "a call for each actor costs little in LuaJIT": "copy_actors",
    "codes and reasons are strings already": "result_name reason_name",
    "onrep.transport does the same": "receive next_datagram",
    "the game has the table that it made the world from": "world_settings",
    "a rock has its own copy of the library": "version",
}


class Coverage(unittest.TestCase):
    def test_each_function_is_wrapped_or_listed_with_a_reason(self) -> None:
        functions = {each["name"] for each in API["functions"]}
        wrapped = set(re.findall(r"\bC\.(onrep_\w+)", SOURCE))
        listed = {f"onrep_{name}" for names in UNWRAPPED.values() for name in names.split()}
        self.assertEqual(functions - wrapped, listed, f"wrap it in {FOLDER}, or list it here")
        self.assertEqual(wrapped - functions, set())

    def test_each_method_is_annotated(self) -> None:
        method = r"^(?:function )?([A-Z]\w+)[:.]([a-z]\w*)"
        defined = {("Actor" if owner == "Extra" else owner, name)
                   for owner, name in re.findall(method, SOURCE, re.M)}
        self.assertEqual(defined, set(re.findall(method, ANNOTATIONS, re.M)))

    def test_each_property_and_function_is_annotated(self) -> None:
        names = run("luajit", "-e", "for key in pairs(require('onrep')) do print(key) end").split()
        names += re.findall(r"^function \w*(?:properties|getters):(\w+)", SOURCE, re.M)
        annotated = re.findall(r"^(?:---@field |function onrep\.)(\w+)", ANNOTATIONS, re.M)
        self.assertEqual(set(names) - set(annotated), set())
