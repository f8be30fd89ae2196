# What depends on the system that CC compiles for.

TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
IS_WINDOWS := $(findstring mingw,$(TARGET))$(findstring windows,$(TARGET))

# A fused multiply-add, or the x87's wider registers, would round a quantised value differently
# from one machine to the next.
IS_I386 := $(filter 1,$(shell echo __i386__ | $(CC) $(CFLAGS) -E -P - 2>/dev/null))
MATH_FLAGS := -ffp-contract=off $(if $(IS_I386),-msse2 -mfpmath=sse)
# In strict C, gcc for s390x works out floats as doubles.
ifneq ($(filter s390x-%,$(TARGET)),)
MATH_FLAGS += -fexcess-precision=fast
endif
# Fast maths would also drop the checks for NaN. This goes after CFLAGS.
NO_FAST_MATH := $(if $(filter -Ofast -ffast-math -ffinite-math-only,$(CFLAGS)), \
                     -fno-fast-math -ffp-contract=off)

# SONAME is the file that a program loads, and SHARED the one that it is linked with.
SYSTEM_LIBS := -lm -pthread
EXPORTS := -Wl,--version-script,lib/package/exports.map
link_to_shared = ln -sf $(SONAME) $(1)

ifneq ($(IS_WINDOWS),)
SHARED := $(BUILD)/libonrep.dll.a
SONAME := libonrep.dll
SHARED_FLAGS := -shared $(EXPORTS) -Wl,--out-implib,$(SHARED)
SYSTEM_LIBS := -lws2_32
# MinGW's own isfinite and isnan set this off.
WARNINGS += -Wno-float-conversion
link_to_shared = touch -c $(1)
else ifneq ($(findstring apple,$(TARGET)),)
SHARED := $(BUILD)/libonrep.dylib
SONAME := libonrep.$(ABI_VERSION).dylib
SHARED_FLAGS := -dynamiclib -install_name @rpath/$(SONAME)
else
SHARED := $(BUILD)/libonrep.so
SONAME := libonrep.so.$(ABI_VERSION)
# A name lookup's thread may outlast its socket, so dlclose must leave its code in place.
SHARED_FLAGS := -shared $(EXPORTS) -Wl,-soname,$(SONAME) -Wl,-z,nodelete
endif
