/*
 * Compares the NEON scanner with its portable twin, and checks the reading of digits without SSE2.
 * It needs no library, so it cross-compiles.
 */
#include <stdio.h>
#include <stdlib.h>

#include "common/number/parse.h"

enum { LONGEST = 5 * SCAN_WIDTH, ROUNDS = 20000 };

static char data[LONGEST + 2 * SCAN_WIDTH];

static uint32_t random_below(uint32_t limit)
{
	static uint64_t state = 1;

	state = state * 6364136223846793005U + 1442695040888963407U;
	return (uint32_t)(state >> 33) % limit;
}

static void check(bool holds, const char *what, int low, int high)
{
	if (holds)
		return;
	fprintf(stderr, "%s differs for the bytes %d to %d\n", what, low, high);
	exit(EXIT_FAILURE);
}

/* Every byte meets every range, in a lane that moves with the range. */
static void compare_masks(void)
{
	for (size_t i = 0; i < sizeof data; i++)
		data[i] = (char)(i * 37);
	for (int low = 0; low < 256; low++)
		for (int high = low; high < 256 && high - low < 127; high++)
			for (int at = high % SCAN_WIDTH; at < 256 + high % SCAN_WIDTH;
			     at += SCAN_WIDTH)
				check(scan_range(data + at, (char)low, (char)high) ==
				              scan_range_portable(data + at, (char)low, (char)high),
				      "scan_range", low, high);
}

static void compare_offsets(const struct scanner *scanner)
{
	uint32_t found[LONGEST + SCAN_WIDTH], expected[LONGEST];
	int low = (int)random_below(250), high = low + (int)random_below(6);
	uint32_t spread = 1 + random_below(256);
	struct text text = {data + random_below(SCAN_WIDTH), random_below(LONGEST + 1)};
	size_t count = 0;

	for (size_t i = 0; i < sizeof data; i++)
		data[i] = (char)((uint32_t)low + random_below(spread));
	for (uint32_t i = 0; i < text.size; i++)
		if ((uint8_t)text.data[i] >= low && (uint8_t)text.data[i] <= high)
			expected[count++] = i;
	check(scanner->offsets(text, (char)low, (char)high, found) == count &&
	              memcmp(found, expected, count * sizeof *found) == 0,
	      scanner->name, low, high);
}

static void read_digits(int count, int whole)
{
	uint64_t expected = 0;

	for (int i = 0; i <= 16; i++)
		data[i] = (char)(i == whole ? '.' : '0' + random_below(10));
	for (int i = 0; i < count; i++)
		expected = expected * 10 + (uint64_t)(data[i + (i >= whole)] - '0');
	check(parse_digits(data, (size_t)count, (size_t)whole) == expected, "parse_digits", 0,
	      count);
}

int main(void)
{
	compare_masks();
	for (int count = 1; count <= 16; count++)
		for (int whole = 1; whole <= count; whole++)
			read_digits(count, whole);
	for (const struct scanner *scanner = scan_implementations(); scanner->name; scanner++) {
		for (int round = 0; round < ROUNDS; round++)
			compare_offsets(scanner);
		puts(scanner->name);
	}
	return EXIT_SUCCESS;
}
