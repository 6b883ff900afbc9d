# Tests that need more than make test does. Each runs the .bats files in test/NAME/.
#
# make test-install   the tarball, the package, a clone, static linking, clang, no optional library
# make test-slurm     sweeps on a one-node Slurm, which it starts and stops
# make test-neon      the scanner's NEON path, cross-compiled and run under qemu

# Tests of sweeps and of installation run make, which must not take itself for a part of this one.
TEST_ENVIRONMENT += MAKEFLAGS= MAKELEVEL= MFLAGS=

.PHONY: test-install test-slurm test-neon
test-install test-slurm: all
test-slurm: WITHIN = test/slurm/cluster
test-install test-slurm test-neon: test-%:
	@$(TEST_ENVIRONMENT) ONLY='^test/$*/' $(WITHIN) test/run test/$*/*.bats
