# make            every command, in build/bin
# make setup ...  first install what the other goals need
# make demo       run a pipeline on an example
# make STATIC=1   commands that need no library where they run
# The goals that install and package are in share/make/install.mk.
# The goals for tests, lint and benchmarks are in test/rules.mk.

VERSION = 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g

ifneq ($(filter setup,$(MAKECMDGOALS)),)

# What is installed decides what is built, so the other goals get a fresh make.
LATER = $(filter-out setup,$(MAKECMDGOALS))
.PHONY: $(MAKECMDGOALS)
setup:
	@CC='$(CC)' CPPFLAGS='$(CPPFLAGS) $(CFLAGS)' share/make/setup $(or $(LATER),test)
	$(if $(LATER),@$(MAKE) --no-print-directory $(LATER))
$(LATER): setup
	@:

else

include share/make/build.mk
include share/make/install.mk
include test/rules.mk
include share/make/trials.mk

.PHONY: demo clean
demo: all
	@cd share/examples && PATH='$(abspath $(BUILD))/bin':"$$PATH" bash -o pipefail -vc \
	    "gem5stats2tsv -m '\.ipc$$' gem5/stats.txt | tsvagg -g metric -a mean,max | tsv2yaml"

clean:
	rm -rf $(BUILD)

endif
