# make rock      the LuaJIT binding with the library, as a rock for this platform, in $(BUILD)/lua/
# make rockspec  there, a rockspec that builds it from ROCK_URL, which is this checkout by default
# make test-lua  the binding, installed in both ways, and under LÖVE
# make lint-lua  luacheck

LUA := examples/bindings/lua
LUA_BOT = luajit $(LUA)/mana_bot.lua
ROCK_URL ?= git+file://$(CURDIR)
ROCKSPEC := $(BUILD)/lua/onrep-$(VERSION)-1.rockspec

.PHONY: rock rockspec rock-library need-lua test-lua lint-lua
test-bindings: test-lua
test-bindings-together: need-lua
lint-bindings: lint-lua

rockspec:
	$(call say,GEN,$(ROCKSPEC)) mkdir -p $(BUILD)/lua; \
	    sed '/^-- Run/,/^-- and/d; /^source =/d; s/"dev-1"/"$(VERSION)-1"/' \
	        $(LUA)/onrep-dev-1.rockspec >$(ROCKSPEC)
	@echo 'source = {url = [[$(call escaped,$(ROCK_URL))]]}' >>$(ROCKSPEC)

rock: rockspec $(SHARED)
	@.ci/need luarocks
	+luarocks --lua-version 5.1 make --pack-binary-rock $(ROCKSPEC) CC='$(CC)'
	mv onrep-$(VERSION)-1.*.rock $(BUILD)/lua/

# What LuaRocks runs. The rockspec names the copy.
rock-library:
	@$(MAKE) $(AGAIN) shared
	mkdir -p build/rock && cp $(BUILD)/$(SONAME) build/rock/libonrep.so

need-lua:
	@.ci/need luajit dkjson

test-lua: check-bindings need-lua rock $(STATIC)
	@.ci/need love git
	$(call run_binding_tests,tests/bindings/lua)

lint-lua:
	@.ci/need luacheck
	luacheck --quiet --no-color --std luajit --max-line-length 100 examples/bindings tests/bindings
