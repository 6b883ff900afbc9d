#include "common/base/scan.h"

#include "common/base/buffer.h"
#include "test/unit/unit.h"

enum { SIZE = 700 };

static char bytes[SIZE + 2 * SCAN_WIDTH];

/* Every byte value occurs, and every third stretch is all tabs and newlines. */
static int fill(void **state)
{
	uint32_t random = 1;

	(void)state;
	for (size_t i = 0; i < sizeof bytes; i++) {
		random = random * 1664525 + 1013904223;
		bytes[i] = (char)(i / 100 % 3 == 0 ? '\t' + (random >> 31) : i * 37 % 256);
	}
	return 0;
}

static void masks_equal_the_portable_twin(void **state)
{
	(void)state;
	for (size_t at = 0; at < SIZE; at++) {
		const char *data = bytes + at;

		assert_int_equal(scan_range(data, '\0', ' '), scan_range_portable(data, '\0', ' '));
		assert_int_equal(scan_range(data, '0', '9'), scan_range_portable(data, '0', '9'));
		assert_int_equal(scan_range_short(data, '0', '9'),
		                 scan_range_portable(data, '0', '9') & UINT16_MAX);
		assert_int_equal(scan_byte(data, data[5]),
		                 scan_range_portable(data, data[5], data[5]));
	}
}

static void check_offsets(const struct scanner *scanner, struct text text)
{
	uint32_t offsets[SIZE + SCAN_WIDTH];
	size_t count = scanner->offsets(text, '\t', '\n', offsets), seen = 0;

	for (size_t i = 0; i < text.size; i++)
		if (text.data[i] == '\t' || text.data[i] == '\n')
			assert_int_equal(offsets[seen++], i);
	assert_int_equal(count, seen);
}

static void every_scanner_finds_the_bytes_at_any_length(void **state)
{
	(void)state;
	for (const struct scanner *scanner = scan_implementations(); scanner->name; scanner++)
		for (size_t size = 0; size <= SIZE; size++)
			check_offsets(scanner, (struct text){bytes + size % 33, size});
}

enum { LONGEST_TABLE = 9000 };

static void check_cells(const struct scanner *scanner, struct text text)
{
	static uint32_t offsets[LONGEST_TABLE + SCAN_WIDTH];
	struct scan_counts counts = scanner->cells(text, offsets), seen = {0};

	for (size_t i = 0; i < text.size; i++) {
		if (text.data[i] == '\t' || text.data[i] == '\n')
			assert_int_equal(offsets[seen.cells++], i);
		seen.lines += text.data[i] == '\n';
	}
	assert_int_equal(counts.cells, seen.cells);
	assert_int_equal(counts.lines, seen.lines);
}

/* From cells of no bytes to cells of some forty, since each density takes its own path. */
static void every_scanner_finds_cells_of_any_size(void **state)
{
	static char table[LONGEST_TABLE + BUFFER_PADDING];
	uint32_t random = 1;

	(void)state;
	for (size_t least = 0; least < 40; least++) {
		for (size_t i = 0; i < sizeof table; i++)
			table[i] = (char)('\v' + i % 254);
		for (size_t i = 0; i < sizeof table;
		     i += 1 + least + (random >> 16) % (1 + least % 4)) {
			random = random * 1664525 + 1013904223;
			table[i] = least == 0 || random >> 31 ? '\n' : '\t';
		}
		for (const struct scanner *scanner = scan_implementations(); scanner->name;
		     scanner++)
			for (size_t size = least; size <= LONGEST_TABLE; size += 449)
				check_cells(scanner, (struct text){table, size});
	}
}

static void every_scanner_finds_a_word_or_an_indent(void **state)
{
	static const char *const planted[] = {"name\t", "name\n", "name ", "\n\t", "\n\n", "\n "};
	char lines[4 * SCAN_WIDTH + BUFFER_PADDING];
	struct text text = {lines, 4 * SCAN_WIDTH - 9}, word = text_of("name");

	(void)state;
	for (const struct scanner *scanner = scan_implementations(); scanner->name; scanner++)
		for (size_t at = 0; at < 4 * SCAN_WIDTH; at++) {
			for (size_t i = 0; i < sizeof lines; i++)
				lines[i] = "\nname1\tx"[i < at / 8 * 8 ? i % 8 : 7];
			memcpy(lines + at, planted[at % 6], strlen(planted[at % 6]));
			assert_int_equal(scanner->word_or_indent(text, word),
			                 at < text.size ? at : text.size);
		}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(masks_equal_the_portable_twin),
		cmocka_unit_test(every_scanner_finds_the_bytes_at_any_length),
		cmocka_unit_test(every_scanner_finds_cells_of_any_size),
		cmocka_unit_test(every_scanner_finds_a_word_or_an_indent),
	};

	return cmocka_run_group_tests(tests, fill, NULL);
}
