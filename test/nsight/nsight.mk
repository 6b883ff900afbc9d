# make test-nsight   compare ncu2tsv and nsys2tsv with the real ncu and nsys, which need no GPU to
#                    read a report. NSIGHT is a conda environment with nsight-compute in it. If it
#                    is not there, it is installed from conda-forge: 373 MB, under NVIDIA's licence.

NSIGHT ?= $(BUILD)/nsight
CONDA = $(firstword $(shell command -v micromamba mamba conda))

.PHONY: test-nsight
test-nsight: all $(NSIGHT)/bin/ncu
	@$(TEST_ENVIRONMENT) NSIGHT='$(abspath $(NSIGHT))' ONLY='^test/nsight/' test/run test/nsight/*.bats

$(NSIGHT)/bin/ncu:
	$(or $(CONDA),$(error test-nsight needs micromamba, mamba or conda)) create --quiet --yes \
	    --prefix '$(abspath $(NSIGHT))' --override-channels --channel conda-forge nsight-compute >/dev/null
