# Keeps the tables of a sweep up to date; see perfpipe(1). In the Makefile of a study:
#
#	RUNS    = runs/*/stats.txt
#	EXTRACT = gem5stats2tsv -m 'ipc|simSeconds' -p 'runs/(?<bench>\w+)-(?<l2>\w+)/'
#	REDUCE  = -g bench,l2,metric -a mean,max
#	include $(shell perfpipe --sweep-mk)
#
# Make never sees the name of a run, so no character in one can mean anything to it. While this file
# is read, perfpipe-sweep looks at the runs and says which of the steps below are due.

# This file is PREFIX/share/perfpipe/sweep.mk. Where that has a blank, the PATH must serve.
sweep.program := $(or $(abspath $(wildcard \
    $(dir $(lastword $(MAKEFILE_LIST)))../../bin/perfpipe-sweep)),perfpipe-sweep)

JOINED ?= joined.tsv
REDUCED ?= reduced.tsv
SHARDS ?= 100
SWEEP_CACHE ?= .sweep/$(notdir $(JOINED))

$(if $(filter 3.%,$(MAKE_VERSION)),$(error sweep.mk needs GNU make 4.0 or later))
$(foreach name,RUNS EXTRACT,$(if $(value $(name)),,$(error set $(name) above the include of sweep.mk)))

sweep.quote = '$(subst ','\'',$1)'

# To make, the end of the pattern 'ipc$' is an empty variable called '. Give those their own text.
sweep.ends := ' " | )
$(foreach end,$(sweep.ends),$(eval $$(end) := $$$$$$(end)))

sweep.step := $(call sweep.quote,$(sweep.program)) --shards $(call sweep.quote,$(strip $(SHARDS))) \
    --cache $(call sweep.quote,$(abspath $(SWEEP_CACHE)))

# RUNS goes through a file, since it may be longer than any command line.
sweep.runs := $(shell mktemp)
$(file >$(sweep.runs),$(RUNS))
sweep.due := $(shell $(sweep.step) plan <$(call sweep.quote,$(sweep.runs)) \
    --extract $(call sweep.quote,$(EXTRACT)) --reduce $(call sweep.quote,$(REDUCE)) \
    --joined $(call sweep.quote,$(JOINED)) --reduced $(call sweep.quote,$(REDUCED)); \
    rm -f $(call sweep.quote,$(sweep.runs)))
sweep.plan := $(or $(firstword $(sweep.due)),$(error the sweep could not be planned))
sweep.lanes := $(addprefix sweep-,$(filter lane-%,$(sweep.due)))
sweep.tables := $(JOINED) $(if $(strip $(REDUCE)),$(REDUCED))

.PHONY: all clean sweep-clean sweep-retire sweep-slurm $(sweep.lanes)
all: $(sweep.tables)

sweep-retire:
	@$(sweep.step) retire $(sweep.plan)

ifeq ($(filter-out 0 no,$(SLURM)),)

$(sweep.lanes): sweep-lane-%: sweep-retire
	@$(sweep.step) lane $(sweep.plan) $*

$(JOINED): $(if $(filter join,$(sweep.due)),sweep-retire $(sweep.lanes))
	@$(sweep.step) join $(sweep.plan)

$(REDUCED): $(if $(filter reduce,$(sweep.due)),sweep-retire) | $(JOINED)
	@$(sweep.step) reduce $(sweep.plan)

else

sweep-slurm: sweep-retire
	@perfpipe=$$(readlink -f "$$(command -v $(call sweep.quote,$(sweep.program)))") && \
	    "$${perfpipe%/bin/*}/share/perfpipe/sweep-slurm" "$$perfpipe" \
	    $(call sweep.quote,$(abspath $(SWEEP_CACHE))) $(SHARDS) $(sweep.plan) $(SBATCH_FLAGS)

$(sweep.tables): $(if $(filter join reduce,$(sweep.due)),sweep-slurm)
	@:

endif

clean: sweep-clean
sweep-clean:
	@$(sweep.step) clean
	rm -f -- $(foreach table,$(sweep.tables),$(call sweep.quote,$(table)) $(call sweep.quote,$(table).stale))
