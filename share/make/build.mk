# Every folder in filters/ is a command, and so is every script in share/recipes/.

.DEFAULT_GOAL = all
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.SECONDARY:
.SUFFIXES:

include share/make/libraries.mk

ALL_FILTERS := $(patsubst %/main.c,%,$(wildcard filters/*/main.c))
ALL_RECIPES := $(basename $(wildcard share/recipes/*.1))
FILTERS := $(notdir $(call buildable,$(ALL_FILTERS)))
RECIPES := $(notdir $(call buildable,$(ALL_RECIPES)))
PROGRAMS = $(FILTERS) $(RECIPES)
LEFT_OUT = $(filter-out $(PROGRAMS),$(notdir $(ALL_FILTERS) $(ALL_RECIPES)))
MANUALS = $(wildcard $(foreach name,$(FILTERS),filters/$(name)/$(name).1)) $(RECIPES:%=share/recipes/%.1)
COMMON_FOLDERS := $(call buildable,$(patsubst %/.,%,$(wildcard common/*/.)))
COMMON_SOURCES := $(wildcard $(COMMON_FOLDERS:%=%/*.c))

WARNINGS = -Wall -Wextra -Wno-missing-field-initializers
LANGUAGE = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -DPERFPIPE_VERSION='"$(VERSION)"' \
    $(foreach name,$(PRESENT),-D$($(name)_macro))
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -pthread $(CPPFLAGS) $(CFLAGS)

# --as-needed leaves each command with only the libraries that it calls.
libraries_of = $(call flags_of,$(COMMON_FOLDERS) $(wildcard filters/$1)) -lm $(LDLIBS)
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS) $(if $(IS_STATIC),-static) $(SEARCH) -Wl,--as-needed

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
modules_of = $(call objects,$(filter-out %/main.c,$(wildcard filters/$1/*.c)))
COMMON = $(BUILD)/libcommon.a

.PHONY: all
all: $(PROGRAMS:%=$(BUILD)/bin/%)
	$(if $(ABSENT),@echo 'Built without these libraries: $(ABSENT).')
	$(if $(LEFT_OUT),@echo 'Left out for lack of them: $(LEFT_OUT).')

$(FILTERS:%=$(BUILD)/bin/%): $(BUILD)/bin/%: $(BUILD)/obj/filters/%/main.o $$(call modules_of,$$*) $(COMMON)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(call libraries_of,$*)

# paste LINE,FILE: the part of a sed command that puts the file in place of that line.
paste = -e '\|^$1$$|{r $2' -e 'd;}'

# A recipe gets its prelude pasted in, so that it is one file wherever it goes.
$(RECIPES:%=$(BUILD)/bin/%): $(BUILD)/bin/%: share/recipes/% share/recipes/prelude.sh $(BUILD)/flags
	@mkdir -p $(@D)
	sed $(call paste,source share/recipes/prelude.sh,share/recipes/prelude.sh) \
	    $(call paste,@SUMMARIES@,$(BUILD)/summaries) $< | \
	    sed 's/@VERSION@/$(VERSION)/; s/@PRESENT@/$(PRESENT)/' >$@
	@chmod +x $@

# The build folder is laid out like an installed tree, so that commands find their files in either.
SWEEP_FILES = $(BUILD)/share/perfpipe/sweep.mk $(BUILD)/share/perfpipe/sweep-slurm
DATA_FILES = $(patsubst share/data/%,$(BUILD)/share/perfpipe/%,$(wildcard share/data/*/*))
all $(BUILD)/bin/perfpipe: $(SWEEP_FILES) $(DATA_FILES)
$(SWEEP_FILES): $(BUILD)/share/perfpipe/%: share/%
	@mkdir -p $(@D)
	cp $< $@
$(DATA_FILES): $(BUILD)/share/perfpipe/%: share/data/%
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
$(BUILD)/flags: export FLAGS = $(COMPILE) $(LINK) $(LDLIBS)
$(BUILD)/flags: always
	$(if $(LACKING),@echo "Cannot build without $(LACKING); 'make setup' says how to get that." >&2; exit 1)
	@mkdir -p $(@D)
	@echo "$$FLAGS" | cmp -s - $@ || echo "$$FLAGS" >$@

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
