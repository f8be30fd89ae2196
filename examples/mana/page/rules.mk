# make run-web    a mana server on loopback, and the address at which it plays in a browser
# make mana-page  the page alone, in $(BUILD)/browser/mana, where the server looks for it
#
# WEB_PORT is that address's port; 0 takes any free one.

WEB_PORT ?= 8080

ifneq ($(HAS_WEB),)
$(call objects_of,examples/mana/web_port.c) tidy/examples/mana/web_port.c: PART_FLAGS += -DMANA_HAS_WEB
$(BUILD)/mana: $(WEB_STATIC)
$(BUILD)/mana: PART_LIBS += $(WEB_LIBS)
endif
$(call objects_of,examples/mana/web_port.c): $(BUILD)/web-settings

.PHONY: run-web mana-page

run-web:
	@$(MAKE) --no-print-directory need-web
	@$(MAKE) --no-print-directory mana-page
	@$(MAKE) $(AGAIN) $(BUILD)/mana
	$(BUILD)/mana server --port 0 --web $(WEB_PORT)

mana-page: need-browser
	+@$(call in_browser,$(addprefix $(BROWSER)/mana/,mana.js index.html page.js))

ifeq ($(BUILD),$(BROWSER))
# The rules and the drawing, without what needs a system: flags, sockets and the window.
PAGE_SOURCES := $(wildcard examples/mana/page/*.c) \
    $(patsubst %,examples/mana/%.c,bot character dice drain enemy game level life_mana movement \
        narrator referee report score_mana sword text) \
    $(filter-out %/play.c %window.c,$(wildcard examples/mana/play/*.c))
PAGE_OBJECTS := $(call objects_of,$(PAGE_SOURCES))
-include $(PAGE_OBJECTS:.o=.d)

# Every pixel is drawn here, which is worth the larger code.
$(PAGE_OBJECTS): PART_FLAGS = -Iexamples/mana
$(PAGE_OBJECTS): COMPILE += -O3

$(BROWSER)/mana/mana.js: $(PAGE_OBJECTS) examples/mana/page/screen.js $(BROWSER)/flags
	$(call say,LD,$@) emcc $(CFLAGS) -o $@ $(PAGE_OBJECTS) @$(BROWSER)/flags -sENVIRONMENT=web \
	    --js-library examples/mana/page/screen.js -sMODULARIZE -sEXPORT_NAME=createMana

$(BROWSER)/mana/index.html $(BROWSER)/mana/page.js: $(BROWSER)/mana/%: examples/mana/page/%
	$(call say,CP,$@) cp $< $@
endif
