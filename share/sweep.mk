# Keeps the tables of a sweep up to date; see perfpipe(1). In the Makefile of a study:
#
#	RUNS    = runs/*/stats.txt
#	EXTRACT = gem5stats2tsv -m 'ipc|simSeconds' -p 'runs/(?<bench>\w+)-(?<l2>\w+)/'
#	REDUCE  = -g bench,l2,metric -a mean,max
#	include $(shell perfpipe --sweep-mk)
#
# Make never sees the name of a run, so no character in one can mean anything to it. While this file
# is read, or else once BEFORE is made, perfpipe-sweep looks at the runs and says which of the steps
# below are due.

# This file is PREFIX/share/perfpipe/sweep.mk. Where that has a blank, the PATH must serve.
sweep.program := $(or $(realpath \
    $(dir $(lastword $(MAKEFILE_LIST)))../../bin/perfpipe-sweep),perfpipe-sweep)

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
sweep.survey = $(file >$1,$(RUNS))$(shell $(sweep.step) plan <$(call sweep.quote,$1) \
    --extract $(call sweep.quote,$(EXTRACT)) --reduce $(call sweep.quote,$(REDUCE)) \
    --joined $(call sweep.quote,$(JOINED)) --reduced $(call sweep.quote,$(REDUCED)) \
    --watch $(call sweep.quote,$(WATCH)) --expect $(call sweep.quote,$(EXPECT)); \
    rm -f $(call sweep.quote,$1))
sweep.look = $(eval sweep.due := $(or $(call sweep.survey,$(shell mktemp)),$(error \
    the sweep could not be planned)))
sweep.plan = $(firstword $(sweep.due))
sweep.tables := $(JOINED) $(if $(strip $(REDUCE)),$(REDUCED))

# Until BEFORE is made, any step may turn out to be due. No plan has more than 64 lanes.
ifneq ($(strip $(BEFORE)),)
sweep.due := join reduce $(addprefix lane-,$(shell seq 0 63))
.DEFAULT_GOAL := all
else ifneq ($(filter-out clean sweep-clean,$(or $(MAKECMDGOALS),all)),)
$(sweep.look)
endif
sweep.lanes := $(addprefix sweep-,$(filter lane-%,$(sweep.due)))
sweep.if_due = $(if $(filter $1,$(sweep.due)),$2,$3)

.PHONY: all clean sweep-clean sweep-retire sweep-slurm $(sweep.lanes)
all: $(sweep.tables)

sweep-retire: $(BEFORE)
	$(if $(strip $(BEFORE)),$(sweep.look))
	@$(sweep.step) retire $(sweep.plan)

ifeq ($(filter-out 0 no,$(SLURM)),)

$(sweep.lanes): sweep-lane-%: sweep-retire
	@$(call sweep.if_due,lane-$*,$(sweep.step) lane $(sweep.plan) $*)

$(JOINED): $(call sweep.if_due,join,sweep-retire $(sweep.lanes))
	@$(sweep.step) join $(sweep.plan)

$(REDUCED): $(call sweep.if_due,reduce,sweep-retire) | $(JOINED)
	@$(sweep.step) reduce $(sweep.plan)

else

sweep-slurm: sweep-retire
	@$(call sweep.if_due,join reduce,,exit 0;) perfpipe=$$(readlink -f "$$(command -v $(call sweep.quote,$(sweep.program)))") && \
	    "$${perfpipe%/bin/*}/share/perfpipe/sweep-slurm" "$$perfpipe" \
	    $(call sweep.quote,$(abspath $(SWEEP_CACHE))) $(SHARDS) $(sweep.plan) $(SBATCH_FLAGS)

$(sweep.tables): $(call sweep.if_due,join reduce,sweep-slurm)
	@:

endif

clean: sweep-clean
sweep-clean:
	@$(sweep.step) clean
	rm -f -- $(foreach table,$(sweep.tables),$(call sweep.quote,$(table)) $(call sweep.quote,$(table).stale))
