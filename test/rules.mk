# make test [ONLY=REGEX]        unit, command and property tests, and the fuzzers' saved inputs
# make test-asan, test-tsan     the same under sanitizers
# make mutants [ONLY=REGEX]     plant each fault of test/mutants/, and see that a test fails
# make lint [ONLY=REGEX]        layout, static analysis and strict warnings
# make format                   lay the C files out
# make fuzz [ONLY=REGEX]        run each fuzzer for FUZZ_SECONDS
# make bench [ONLY=REGEX]       speed and memory, as ratios to peers
# make bench-scale [ONLY=REGEX] the same on ten times the input, and on awkward shapes

CORPUS ?= ../shared/corpus
FUZZ_SECONDS ?= 300
ONLY ?=
TEST_ENVIRONMENT = BUILD='$(abspath $(BUILD))' CORPUS='$(abspath $(CORPUS))'
export ONLY

# test/unit/ and test/fuzz/ have the folders of filters/, whose code they link with, and common/.
TESTED := common $(patsubst filters/%,%,$(call buildable,$(patsubst %/.,%,$(wildcard filters/*/.))) $(COMMANDS))
UNITS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard $(TESTED:%=test/unit/%/*.c))))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard $(TESTED:%=test/fuzz/%/*.c))))
tested_by = $(if $(filter common,$1),$(COMMON),$(call modules_of,filters/$1))
# Programs that make inputs or measure: build/tools/NAME.
TOOL_SOURCES := $(wildcard test/tools/*.c)
TOOLS := $(TOOL_SOURCES:test/tools/%.c=$(BUILD)/tools/%) $(BUILD)/tools/pairs2tsv
FUZZ_DRIVER ?= $(BUILD)/obj/test/fuzz/replay.o

$(UNITS): $(BUILD)/test/unit/%: $(BUILD)/obj/test/unit/%.o $$(call tested_by,$$(*D))
	@mkdir -p $(@D)
	$(call say,LD) $(LINK) -o $@ $^ -lcmocka $(LIBRARIES)

$(FUZZERS): $(BUILD)/test/fuzz/%: $(BUILD)/obj/test/fuzz/%.o $(filter %.o,$(FUZZ_DRIVER)) \
    $$(call tested_by,$$(*D))
	@mkdir -p $(@D)
	$(call say,LD) $(LINK) -o $@ $^ $(filter -%,$(FUZZ_DRIVER)) $(LIBRARIES)

$(TOOLS): $(BUILD)/tools/%: $(BUILD)/obj/test/tools/%.o $(COMMON)
	@mkdir -p $(@D)
	$(call say,LD) $(LINK) -o $@ $^ $(LIBRARIES)

# The extractor that the architecture page shows.
$(BUILD)/obj/test/tools/pairs2tsv.o: share/doc/architecture.md $(COMMON)
	@mkdir -p $(@D)
	$(call say,CC) sed -n '/^```c$$/,/^```$$/{/^```/d;p}' $< | $(COMPILE) -x c -c -o $@ -

.PHONY: test mutants test-asan test-tsan lint format fuzzers fuzz bench bench-scale
chosen = $(shell printf '%s\n' $1 | grep -E -- '$(subst ','\'',$(or $(value ONLY),.))')
CHOSEN := $(call chosen,$(UNITS:$(BUILD)/%=%) $(FUZZERS:$(BUILD)/%=%))
test: all $(CHOSEN:%=$(BUILD)/%) $(TOOLS)
	@$(TEST_ENVIRONMENT) test/run $(CHOSEN:%=$(BUILD)/%)

mutants:
	@$(TEST_ENVIRONMENT) python3 test/mutants/run.py test/mutants/*.tsv

# These builds run once, on small inputs, so optimizing would cost more time than it saves. clang's
# sanitizers check more than gcc's, and a command at a fixed address starts sooner.
SANITIZE = -g1 -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
test-asan:
	@SANITIZED=yes $(MAKE) --no-print-directory test BUILD=$(BUILD)/asan CC=clang STRICT= \
	    CFLAGS='-O0 -fno-pie $(SANITIZE)' LDFLAGS=-no-pie

# Unless ONLY asks for other suites, it builds just the commands that those of threads name.
THREADED = $(shell cat test/cli/threads*.bats | grep -owF $(patsubst %,-e %,$(notdir $(COMMANDS))))
test-tsan:
	@SANITIZED=yes $(MAKE) --no-print-directory test BUILD=$(BUILD)/tsan STRICT= CFLAGS='-O0 -g1 -fsanitize=thread' \
	    $(if $(value ONLY),,ONLY=threads COMMANDS='$(filter $(addprefix %/,$(THREADED)),$(COMMANDS))')

lint: export LINT_FLAGS = $(subst ',,$(LANGUAGE)) $(WARNINGS) $(CPPFLAGS)
lint: export STRICT_WARNINGS := $(STRICT_WARNINGS)
# Some of gcc's warnings come from its optimizer, so they take a build. A strict one has had them.
lint: STRICT_BUILD = $(BUILD)$(if $(STRICT),,/strict)
lint:
	@$(MAKE) -s -k STRICT=1 BUILD=$(STRICT_BUILD) $(STRICT_BUILD)/flags \
	    $(patsubst %.c,$(STRICT_BUILD)/obj/%.o,$(call chosen,$(shell find common filters -name '*.c'))); \
	    status=$$?; test/lint && exit $$status

format:
	@find common filters test -name '*.[ch]' -exec clang-format -i {} +

fuzzers: $(FUZZERS)
fuzz:
	@$(MAKE) --no-print-directory fuzzers BUILD=$(BUILD)/fuzz CC=clang \
	    STRICT= CFLAGS='-O1 $(SANITIZE) -fsanitize=fuzzer-no-link' FUZZ_DRIVER=-fsanitize=fuzzer
	@test/fuzz/run $(FUZZ_SECONDS) $(FUZZERS:$(BUILD)/%=$(BUILD)/fuzz/%)

bench: all $(TOOLS)
	@$(TEST_ENVIRONMENT) test/bench/run test/bench/*.sh

bench-scale: all $(TOOLS)
	@$(TEST_ENVIRONMENT) test/bench/run test/bench/scale/*.sh
