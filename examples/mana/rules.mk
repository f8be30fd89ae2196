# play/ is the window, and is built only where there is SDL2. SDL=0 leaves it out.

SDL_LIBS := $(if $(filter 0,$(SDL)),,$(call package,--libs sdl2))
SDL_FLAGS := $(if $(SDL_LIBS),-DMANA_HAS_SDL -Iexamples/mana $(call headers_of,sdl2))
PLAY_SOURCES := $(if $(SDL_LIBS),$(wildcard examples/mana/play/*.c))
PLAY_OBJECTS := $(call objects_of,$(PLAY_SOURCES))
PLAY_TEST := $(BUILD)/tests/mana/test_play
SDL_USERS := $(PLAY_SOURCES) examples/mana/main.c tests/mana/test_play.c

$(BUILD)/sdl-settings: always
	$(call remember,$(SDL_FLAGS))

$(call objects_of,$(SDL_USERS)): $(BUILD)/sdl-settings
$(call objects_of,$(SDL_USERS)) $(SDL_USERS:%=tidy/%): PART_FLAGS += $(SDL_FLAGS)
-include $(PLAY_OBJECTS:.o=.d)

# These objects come last in the link, so the archives that they use must follow once more.
objects $(BUILD)/mana $(PLAY_TEST): $(PLAY_OBJECTS)
$(BUILD)/mana: PART_LIBS = $(STATIC) $(SDL_LIBS) $(FLEET_LIBS)
$(PLAY_TEST): PART_LIBS += $(call archive_of,mana) $(STATIC) $(SDL_LIBS)

ifeq ($(origin FILES),file)
FILES += $(wildcard examples/mana/play/*.[ch])
lint-tidy: $(PLAY_SOURCES:%=tidy/%)
endif

# Where there may be a display, play still has the last word: its status 3 says that it has no window.
MAY_HAVE_DISPLAY = $(DISPLAY)$(WAYLAND_DISPLAY)$(filter-out Linux,$(shell uname -s))

.PHONY: run
run:
	@.ci/need cc pkg-config $(PACKAGES)
	@$(if $(filter 0,$(SDL)),,.ci/need sdl2 || echo 'Going on without the window.')
	@$(MAKE) $(AGAIN) $(BUILD)/mana
	@if [ -n '$(MAY_HAVE_DISPLAY)' ]; then \
	    $(BUILD)/mana play --side-by-side --lag 100 --jitter 10 --loss 5; \
	    status=$$?; [ $$status = 3 ] || exit $$status; \
	fi; $(BUILD)/mana demo

include examples/mana/page/rules.mk
