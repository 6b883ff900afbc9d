# make [V=1]      every command, in build/bin; V=1 shows the commands that make them
# make setup ...  first install what the other goals need
# make demo       run a pipeline on an example
# make STATIC=1   commands that need no library where they run
# make LIBS_FROM=DIR   with the libraries of a conda environment, or of any other prefix
# The goals that install and package are in share/make/install.mk.
# The goals for tests, lint and benchmarks are in test/rules.mk.

VERSION = 0.3.0
BUILD ?= build
CFLAGS ?= -O2 -g

# Commands remember where those libraries are, and those that a module put on LIBRARY_PATH.
comma = ,
LIBRARY_FOLDERS := $(wildcard $(foreach prefix,$(abspath $(LIBS_FROM)),$(prefix)/lib64 $(prefix)/lib) \
    $(filter /%,$(subst :, ,$(LIBRARY_PATH))))
override CPPFLAGS += $(patsubst %,-isystem %/include,$(abspath $(LIBS_FROM)))
SEARCH = $(foreach folder,$(LIBRARY_FOLDERS),-L$(folder) -Wl$(comma)-rpath$(comma)$(folder))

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
demo:
	@echo 'Building ...' && $(MAKE) -s --no-print-directory all && echo
	@cd share/examples && PATH='$(abspath $(BUILD))/bin':"$$PATH" bash -o pipefail -vc \
	    "gem5stats2tsv -m '\.ipc$$' gem5/stats.txt | tsvagg -g metric -a mean,max | tsv2yaml"

clean:
	rm -rf $(BUILD)

endif
