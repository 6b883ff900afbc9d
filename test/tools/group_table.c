/*
 * The table of H2O's group-by benchmark, in its shape: keys in random order, from 100 to rows/100
 * of each. usage: group_table [ROWS [SEPARATOR]]       10,000,000 rows make 510 MB
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t state = 108;

/* 1 to most, by splitmix64. */
static uint64_t pick(uint64_t most)
{
	uint64_t z = state += 0x9e3779b97f4a7c15;

	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
	z = (z ^ z >> 27) * 0x94d049bb133111eb;
	return (z ^ z >> 31) % most + 1;
}

int main(int argc, char **argv)
{
	uint64_t rows = argc > 1 ? strtoull(argv[1], NULL, 10) : 10000000;
	uint64_t many = rows / 100 + 1;
	char s = *(argc > 2 ? argv[2] : "\t");

	printf("id1%cid2%cid3%cid4%cid5%cid6%cv1%cv2%cv3\n", s, s, s, s, s, s, s, s);
	for (uint64_t row = 0; row < rows; row++) {
		const uint64_t limits[] = {100, 100, many, 100, 100, many, 5, 15};
		const char *const forms[] = {"id%03" PRIu64, "id%03" PRIu64, "id%010" PRIu64};

		for (int i = 0; i < 8; i++) {
			printf(i < 3 ? forms[i] : "%" PRIu64, pick(limits[i]));
			putchar(s);
		}
		printf("%.9g\n",
		       (double)pick(100000000) / 1e6); /* trailing zeros drop, as R writes them */
	}
	return fflush(stdout) != 0;
}
