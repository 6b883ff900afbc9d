# Every folder filters/SUBJECT/NAME is a command. V=1 shows how each file is made.
# STRICT=1 adds the warnings that make lint asks for, as errors.

.DEFAULT_GOAL = all
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.SECONDARY:
.SUFFIXES:

include share/make/libraries.mk

# A command's folder has a main.c, or else a script of the command's name.
ALL_COMMANDS := $(patsubst %/.,%,$(wildcard filters/*/*/.))
COMMANDS := $(call buildable,$(ALL_COMMANDS))
FILTERS := $(notdir $(patsubst %/main.c,%,$(wildcard $(COMMANDS:%=%/main.c))))
RECIPES := $(filter-out $(FILTERS),$(notdir $(COMMANDS))) perfpipe
LEFT_OUT = $(filter-out $(call buildable,$(ALL_COMMANDS)),$(ALL_COMMANDS))
MANUALS = $(wildcard $(COMMANDS:%=%/*.1)) share/perfpipe.1
folder_of = $(filter %/$1,$(COMMANDS))

WARNINGS = -Wall -Wextra -Wno-missing-field-initializers
STRICT_WARNINGS = -Werror -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes -Wundef \
    -Wmissing-prototypes -Wvla -Wwrite-strings -Wimplicit-fallthrough
LANGUAGE = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I. -DPERFPIPE_VERSION='"$(VERSION)"' \
    $(foreach name,$(PRESENT),-D$($(name)_macro))
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -pthread $(CPPFLAGS) $(CFLAGS)

# --as-needed leaves each command with only the libraries that it calls.
LINK = $(CC) -pthread $(CFLAGS) $(LDFLAGS) $(if $(IS_STATIC),-static) $(SEARCH) -Wl,--as-needed
LIBRARIES = $(foreach name,$(PRESENT),$($(name)_flags)) -lm $(LDLIBS)

# $(call say,VERB) starts a line of a rule: it prints the verb and the target, or with V=1 the line.
IS_SILENT = $(findstring s,$(filter-out --%,$(firstword -$(MAKEFLAGS))))
say = $(if $(filter 1,$(V)),,@$(if $(IS_SILENT),,printf '  %-4s %s\n' $1 '$(@:$(BUILD)/%=%)';))

sources = $(wildcard $(foreach folder,$(call buildable,$1),$(folder)/*.c $(folder)/*.css $(folder)/*.js))
objects = $(patsubst %,$(BUILD)/obj/%.o,$(patsubst %.c,%,$(call sources,$1)))
COMMON = $(BUILD)/lib/common.a

# What the code of filters/SUBJECT or filters/SUBJECT/NAME links with, but for a main.o.
modules_of = $(if $(word 3,$(subst /, ,$1)),$(filter-out %/main.o,$(call objects,$1))) \
    $(BUILD)/lib/filters/$(word 2,$(subst /, ,$1)).a $(COMMON)

.PHONY: all
all: $(FILTERS:%=$(BUILD)/bin/%) $(RECIPES:%=$(BUILD)/bin/%)
	$(if $(ABSENT),@echo 'Built without these libraries: $(ABSENT).')
	$(if $(LEFT_OUT),@echo 'Left out for lack of them: $(sort $(notdir $(LEFT_OUT))).')

$(FILTERS:%=$(BUILD)/bin/%): $(BUILD)/bin/%: $(BUILD)/obj/$$(call folder_of,$$*)/main.o \
    $$(call modules_of,$$(call folder_of,$$*))
	@mkdir -p $(@D)
	$(call say,LD) $(LINK) -o $@ $^ $(LIBRARIES)

# paste LINE,FILE: the part of a sed command that puts the file in place of that line.
paste = -e '\|^$1$$|{r $2' -e 'd;}'

# A recipe gets the files that it sources pasted in, so that it is one file wherever it goes.
SOURCED = common/prelude.sh $(wildcard filters/*/*.sh)
$(RECIPES:%=$(BUILD)/bin/%): $(BUILD)/bin/%: $$(or $$(call folder_of,$$*),share)/% $(SOURCED) \
    $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,SED) sed $(foreach file,$(SOURCED),$(call paste,source $(file),$(file))) \
	    $(call paste,@SUMMARIES@,$(BUILD)/summaries) $< | \
	    sed 's/@VERSION@/$(VERSION)/; s/@PRESENT@/$(PRESENT)/' >$@
	@chmod +x $@

# The build folder is laid out like an installed tree, so that commands find their files in either.
SWEEP_FILES = $(BUILD)/share/perfpipe/sweep.mk $(BUILD)/share/perfpipe/sweep-slurm
DATA_FILES = $(patsubst share/data/%,$(BUILD)/share/perfpipe/%,$(wildcard share/data/*/*))
all $(BUILD)/bin/perfpipe: $(SWEEP_FILES) $(DATA_FILES)
$(SWEEP_FILES): $(BUILD)/share/perfpipe/%: share/%
	@mkdir -p $(@D)
	$(call say,CP) cp $< $@
$(DATA_FILES): $(BUILD)/share/perfpipe/%: share/data/%
	@mkdir -p $(@D)
	$(call say,CP) cp $< $@

# A line for each command: its subject, then its name and purpose from its manual page.
$(BUILD)/bin/perfpipe: $(BUILD)/summaries
$(BUILD)/summaries: $(MANUALS) $(BUILD)/flags
	@awk '/^\.SH NAME/ { getline; gsub(/\\-/, "-"); gsub(/\\\(aq/, "\047"); gsub(/\\&/, ""); \
	    split(FILENAME, path, "/"); subject = path[1] == "filters" ? path[2] : "perfpipe"; \
	    printf "%s %-25s %s\n", subject, $$1, substr($$0, length($$1) + 4) }' $(MANUALS) | LC_ALL=C sort >$@

define archive
@mkdir -p $(@D) && rm -f $@
$(call say,AR) $(AR) rcs $@ $^
endef
$(COMMON): $(call objects,$(patsubst %/.,%,$(wildcard common/*/. common/*/*/.)))
	$(archive)
$(BUILD)/lib/filters/%.a: $$(call objects,filters/$$*)
	$(archive)

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(call say,CC) $(COMPILE) $(if $(STRICT),$(if $(filter test/%,$<),,$(STRICT_WARNINGS))) \
	    -MMD -MP -c -o $@ $<

# A style sheet or a script, such as page.js, is linked in as a string: const char page_js[].
define embed
@mkdir -p $(@D)
$(call say,CC) { echo 'const char $(subst .,_,$(<F))[] = {'; od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; \
    echo '0};'; } | $(COMPILE) -x c -c -o $@ -
endef
$(BUILD)/obj/%.css.o: %.css $(BUILD)/flags
	$(embed)
$(BUILD)/obj/%.js.o: %.js $(BUILD)/flags
	$(embed)

# Rewritten only when the commands change, which then rebuilds everything.
.PHONY: always
$(BUILD)/flags: export FLAGS = $(COMPILE) $(LINK) $(LDLIBS) $(STRICT)
$(BUILD)/flags: always
	$(if $(LACKING),@echo "Cannot build without $(LACKING); 'make setup' says how to get that." >&2; exit 1)
	@mkdir -p $(@D)
	@echo "$$FLAGS" | cmp -s - $@ || echo "$$FLAGS" >$@

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
