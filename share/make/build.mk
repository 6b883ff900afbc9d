# Every folder in filters/ is a command, and so is every script in share/recipes/.

.DEFAULT_GOAL = all
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.SECONDARY:
.SUFFIXES:

has_header = $(shell $(CC) $(CPPFLAGS) $(CFLAGS) -include $1 -E -x c /dev/null >/dev/null 2>&1 && echo yes)
WITH_SQLITE := $(call has_header,common/logpyle_sqlite.h)
WITH_BZIP2 := $(call has_header,bzlib.h)

# Whatever has one of these in its path needs SQLite.
NEEDS_SQLITE = logpyle get_timing_data_from_log
buildable = $(if $(WITH_SQLITE),$1,$(foreach path,$1,$(if \
    $(strip $(foreach word,$(NEEDS_SQLITE),$(findstring $(word),$(path)))),,$(path))))

FILTERS := $(call buildable,$(patsubst filters/%/main.c,%,$(wildcard filters/*/main.c)))
RECIPES := $(call buildable,$(patsubst share/recipes/%.1,%,$(wildcard share/recipes/*.1)))
PROGRAMS = $(FILTERS) $(RECIPES)
MANUALS = $(wildcard $(foreach name,$(FILTERS),filters/$(name)/$(name).1)) $(RECIPES:%=share/recipes/%.1)
COMMON_SOURCES := $(call buildable,$(wildcard common/*.c))
SOURCES := $(COMMON_SOURCES) $(wildcard $(FILTERS:%=filters/%/*.c))

WARNINGS = -Wall -Wextra -Wno-missing-field-initializers
LANGUAGE = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -DPERFPIPE_VERSION='"$(VERSION)"' \
    $(if $(WITH_BZIP2),-DHAVE_BZIP2)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -pthread $(CPPFLAGS) $(CFLAGS)

# --as-needed leaves each command with only the libraries that it calls.
LIBRARIES = -lpcre2-8 -lcsv -lyaml -lz $(if $(WITH_BZIP2),-lbz2) $(if $(WITH_SQLITE),-lsqlite3) -lm
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS) $(if $(filter-out 0 no,$(STATIC)),-static) -Wl,--as-needed

# A filter that needs another library adds it there.
-include $(FILTERS:%=filters/%/build.mk)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
modules_of = $(call objects,$(filter-out %/main.c,$(wildcard filters/$1/*.c)))
COMMON = $(BUILD)/libcommon.a

.PHONY: all
all: $(PROGRAMS:%=$(BUILD)/bin/%)
	$(if $(WITH_SQLITE),,@echo 'No SQLite 3.36 or later: left out logpyle2tsv, logpyle-gather and get_timing_data_from_log.')
	$(if $(WITH_BZIP2),,@echo 'No bzlib.h: left out bzip2 regions in apmpi2tsv.')

$(FILTERS:%=$(BUILD)/bin/%): $(BUILD)/bin/%: $(BUILD)/obj/filters/%/main.o $$(call modules_of,$$*) $(COMMON)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIBRARIES) $(LDLIBS)

# paste LINE,FILE: the part of a sed command that puts the file in place of that line.
paste = -e '\|^$1$$|{r $2' -e 'd;}'

# A recipe gets its prelude pasted in, so that it is one file wherever it goes.
$(RECIPES:%=$(BUILD)/bin/%): $(BUILD)/bin/%: share/recipes/% share/recipes/prelude.sh $(BUILD)/flags
	@mkdir -p $(@D)
	sed $(call paste,source share/recipes/prelude.sh,share/recipes/prelude.sh) \
	    $(call paste,@SUMMARIES@,$(BUILD)/summaries) $< | sed 's/@VERSION@/$(VERSION)/' >$@
	@chmod +x $@

# The build folder is laid out like an installed tree, so that sweeps work from either.
SWEEP_FILES = $(BUILD)/share/perfpipe/sweep.mk $(BUILD)/share/perfpipe/sweep-slurm
all $(BUILD)/bin/perfpipe: $(SWEEP_FILES)
$(SWEEP_FILES): $(BUILD)/share/perfpipe/%: share/%
	@mkdir -p $(@D)
	cp $< $@

# A line for each command, from the NAME section of its manual page.
$(BUILD)/bin/perfpipe: $(BUILD)/summaries
$(BUILD)/summaries: $(MANUALS) $(BUILD)/flags
	@awk '/^\.SH NAME/ { getline; gsub(/\\-/, "-"); gsub(/\\\(aq/, "\047"); gsub(/\\&/, ""); \
	    printf "%-25s %s\n", $$1, substr($$0, length($$1) + 4) }' $(MANUALS) | LC_ALL=C sort >$@

$(COMMON): $(call objects,$(COMMON_SOURCES))
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

# Rewritten only when the commands change, which then rebuilds everything.
.PHONY: always
$(BUILD)/flags: export FLAGS = $(COMPILE) $(LINK) $(LIBRARIES) $(LDLIBS)
$(BUILD)/flags: always
	@mkdir -p $(@D)
	@echo "$$FLAGS" | cmp -s - $@ || echo "$$FLAGS" >$@

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
