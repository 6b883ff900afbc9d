/* Runs a fuzz target on the files named, as they are stored, without libFuzzer. */
#include <stdio.h>

#include "common/base/memory.h"
#include "test/fuzz/fuzz.h"

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		FILE *file = fopen(argv[i], "rb");

		if (!file || fseek(file, 0, SEEK_END) != 0)
			return EXIT_FAILURE;
		size_t size = (size_t)ftell(file);
		uint8_t *data = allocate(size, 1);
		rewind(file);
		LLVMFuzzerTestOneInput(data, fread(data, 1, size, file));
		free(data);
		fclose(file);
	}
	printf("1..1\nok 1 - %d saved inputs\n", argc - 1);
	return EXIT_SUCCESS;
}
