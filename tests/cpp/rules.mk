# make test-cpp  the C++ headers: their tests, their compile errors, and hello.cpp from an installed
#                copy with gcc, clang and MinGW
# make bench-cpp the instructions that the headers take, beside C's; it fails if they have grown
#
# `make lint` takes in the C++ too.

MINGW_CXX ?= x86_64-w64-mingw32-g++
CPP := $(BUILD)/tests/cpp
CPP_FLAGS := -std=c++17 $(filter-out -Wstrict-prototypes,$(WARNINGS)) -Wold-style-cast
CPP_TEST_FLAGS := $(CPP_FLAGS) -Iinclude $(call headers_of,cmocka)
CPP_FILES := $(wildcard include/onrep/*.hpp examples/*/*.cpp tests/cpp/*.[ch]pp)
CPP_NAMES := $(patsubst tests/cpp/%.cpp,%,$(wildcard tests/cpp/test_*.cpp))
WITHOUT_EXCEPTIONS := -fno-exceptions -fno-rtti

# Each test is built in two ways: by gcc as most games are, and by clang under the sanitizers.
CPP_TESTS := $(CPP_NAMES:%=$(CPP)/gcc/%) $(CPP_NAMES:%=$(CPP)/clang/%)
$(CPP)/gcc/%: CPP_COMPILER = g++ -O1
$(CPP)/clang/%: CPP_COMPILER = clang++ $(SANITIZERS) \
    $(if $(findstring test_exceptions,$@),,$(WITHOUT_EXCEPTIONS))

ifeq ($(origin FILES),file)
FILES += $(CPP_FILES)
endif

.PHONY: test-cpp bench-cpp run-cpp-tests cpp-mistakes cpp-coverage cpp-installed $(CPP_TESTS:=.run)

test-cpp:
	@.ci/need cc c++ clang clang-runtime pkg-config $(PACKAGES) cmocka $(MINGW_CXX)
	@$(MAKE) $(AGAIN) --keep-going run-cpp-tests cpp-mistakes cpp-coverage cpp-installed

run-cpp-tests: $(CPP_TESTS:=.run)

$(CPP_TESTS:=.o): %.o: tests/cpp/$$(notdir $$*).cpp $(wildcard include/onrep/*.h* tests/cpp/*.hpp)
	$(call say,CXX,$@) $(CPP_COMPILER) $(CPP_TEST_FLAGS) -Werror -c -o $@ $<

$(CPP_TESTS): %: %.o $(CHECKED)
	$(call say,LD,$@) $(CPP_COMPILER) -o $@ $^ $(TEST_LIBS) $(LIBS)

$(CPP_TESTS:=.run): %.run: %
	@if $< >$<.log 2>&1; then echo "ok $(<:$(BUILD)/%=%)"; else cat $<.log; echo "FAILED $<"; exit 1; fi

cpp-mistakes:
	@tests/cpp/mistakes g++ && tests/cpp/mistakes clang++ -ferror-limit=0

cpp-coverage:
	@tests/cpp/coverage

cpp-installed: $(STATIC) $(SHARED)
	@rm -rf $(CPP)/prefix
	@$(MAKE) -s install PREFIX='$(abspath $(CPP))/prefix' DESTDIR= >/dev/null
	@MINGW_CXX=$(MINGW_CXX) tests/cpp/installed '$(abspath $(CPP))/prefix' $(CPP_FLAGS) -Werror

# The headers are checked through the sources that include them. The static analyser spends half a
# minute on a test's templates, so it gets only the example.
lint-tidy: $(patsubst %,tidy-cpp/%,$(filter-out %/mistakes.cpp,$(filter %.cpp,$(FILES))))

tidy-cpp/%: always
	@echo 'TIDY $*'; $(CLANG_TIDY) --quiet $(if $(filter tests/%,$*),'--checks=-clang-analyzer-*') \
	    $* -- $(CPP_TEST_FLAGS) -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=10000

$(CPP)/cost-plain: CPP_COST_FLAGS := $(WITHOUT_EXCEPTIONS)
$(CPP)/cost $(CPP)/cost-plain: tests/cpp/cost.cpp $(STATIC) always
	@.ci/need c++ valgrind
	$(call say,CXX,$@) mkdir -p $(CPP); $(CXX) $(CPP_FLAGS) $(CPP_COST_FLAGS) -Iinclude $(CFLAGS) -g0 \
	    -o $@ $< $(STATIC) $(LIBS)

bench-cpp: $(CPP)/cost $(CPP)/cost-plain
	@tests/cpp/cost $^
