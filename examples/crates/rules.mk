# build/crates  is built only where there is Box2D 2.4, and has a window only where there is SDL2
# make test-crates  plays its demo on a few seeds, and holds it to its figures

BOX2D_LIBS := $(call package,--libs 'box2d >= 2.4' 'box2d < 3')
CRATES_SOURCES := $(wildcard examples/crates/*.cpp)
CRATES_OBJECTS := $(CRATES_SOURCES:%.cpp=$(BUILD)/obj/%.o)
CRATES_FLAGS = $(call headers_of,box2d) $(if $(SDL_LIBS),-DCRATES_HAS_SDL $(call headers_of,sdl2))
CXXFLAGS ?= $(CFLAGS)

.PHONY: test-crates
test-crates:
	@.ci/need cc c++ pkg-config $(PACKAGES) box2d sdl2
	@$(MAKE) $(AGAIN) $(BUILD)/crates
	@tests/crates/check $(BUILD)/crates

ifeq ($(origin FILES),file)
FILES += $(wildcard examples/crates/*.hpp)
endif

ifneq ($(BOX2D_LIBS),)
all: $(if $(NO_UDP),,$(BUILD)/crates)

$(BUILD)/crates: $(CRATES_OBJECTS) $(STATIC)
	$(call say,LD,$@) $(CXX) $(CXXFLAGS) $(LDFLAGS) -o $@ $^ $(BOX2D_LIBS) $(SDL_LIBS) $(LIBS) $(LDLIBS)

$(CRATES_OBJECTS): $(BUILD)/obj/%.o: %.cpp $(BUILD)/settings $(BUILD)/sdl-settings
	$(call say,CXX,$<) $(CXX) $(CPP_FLAGS) -Iinclude $(CRATES_FLAGS) $(CPPFLAGS) $(CXXFLAGS) \
	    -MMD -MP -c -o $@ $<

-include $(CRATES_OBJECTS:.o=.d)

$(CRATES_SOURCES:%=tidy-cpp/%): CPP_TEST_FLAGS += $(CRATES_FLAGS)
else
$(BUILD)/crates $(CRATES_SOURCES:%=tidy-cpp/%):
	@echo 'crates needs Box2D 2.4: run .ci/need box2d' >&2; exit 1
endif
