/* Seeded wide TSV: wide_table ROWS COLUMNS gives a run and so many counters, m1 and up. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
	if (argc != 3)
		return EXIT_FAILURE;
	long rows = strtol(argv[1], NULL, 10), columns = strtol(argv[2], NULL, 10);
	uint64_t state = 20261225;

	fputs("run", stdout);
	for (long column = 1; column <= columns; column++)
		printf("\tm%ld", column);
	for (long row = 1; row <= rows; row++) {
		printf("\nrun%ld", row);
		for (long column = 0; column < columns; column++) {
			state = state * 6364136223846793005U + 1442695040888963407U;
			printf("\t%" PRIu64, 1 + (state >> (28 + column % 5 * 6)));
		}
	}
	putchar('\n');
}
