#!/usr/bin/env bats
load ../helpers

@test "on aarch64 the scanner uses NEON, and finds what its portable twin does" {
	needs_command aarch64-linux-gnu-gcc
	needs_command qemu-aarch64
	aarch64-linux-gnu-gcc -std=c11 -D_GNU_SOURCE -O2 -Wall -Wextra -Wconversion -Werror -static \
		-I "$ROOT" -o scan "$ROOT/test/neon/scan.c" "$ROOT/common/base/scan.c"
	aarch64-linux-gnu-objdump --disassemble=main scan | grep -cE 'addp\sv[0-9]+\.16b'
	qemu-aarch64 scan | is baseline portable
}
