# Tests that need more than make test does. Each runs the .bats files in test/NAME/.
#
# make test-install   the tarball, the package, a clone, static linking, clang, no optional library
# make test-slurm     sweeps on a Slurm of three nodes, which it starts and stops
# make test-neon      the scanner's NEON path, cross-compiled and run under qemu
# make test-browser   the HTML pages in headless Chromium and Firefox
#
# These take their tools from conda-forge; see test/old/within.
# make test-old       make test on the oldest system that we support
# make build-old      only compile that way, and for glibc 2.17 too

# Tests of sweeps and of installation run make, which must not take itself for a part of this one.
TEST_ENVIRONMENT += MAKEFLAGS= MAKELEVEL= MFLAGS=

.PHONY: test-install test-slurm test-neon test-browser test-old build-old
test-install test-slurm test-browser: all
test-slurm: WITHIN = test/slurm/cluster
test-install test-slurm test-neon test-browser: test-%:
	@$(TEST_ENVIRONMENT) ONLY='^test/$*/' $(WITHIN) test/run test/$*/*.bats

OLD_TOOLS ?= $(BUILD)/old/tools
old = MAKEFLAGS="-s -j$${TEST_JOBS:-$$(nproc)}" test/old/within '$(abspath $(OLD_TOOLS))' $1 \
    BUILD=$(BUILD)/old/$1 STRICT= CORPUS='$(CORPUS)'
test-old:
	@$(call old,2.28) test
build-old:
	@$(call old,2.28) all CFLAGS='-O0 -Werror'
	@$(call old,2.17) all CFLAGS='-O0 -Werror'

include test/nsight/nsight.mk
