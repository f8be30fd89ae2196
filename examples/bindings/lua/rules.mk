# make test-lua  the LuaJIT binding
# make lint-lua  luacheck

LUA_BOT = luajit examples/bindings/lua/mana_bot.lua

.PHONY: test-lua lint-lua
test-bindings: test-lua
lint-bindings: lint-lua

test-lua: check-bindings $(SHARED)
	@.ci/need luajit
	$(call run_binding_tests,tests/bindings/lua)

lint-lua:
	@.ci/need luacheck
	luacheck --quiet --no-color --std luajit --max-line-length 100 examples/bindings tests/bindings
