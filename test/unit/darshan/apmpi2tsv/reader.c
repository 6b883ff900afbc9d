#include "filters/darshan/apmpi2tsv/reader.h"
#include "common/base/memory.h"
#include "test/unit/unit.h"

enum { EXAMPLE_RANKS = 8 };

struct reading {
	struct rank ranks[EXAMPLE_RANKS];
	size_t count;
	bool failed, cut;
};

static struct input example;
static struct text log_bytes;
static struct reading whole, reading;

static void read_log(struct reading *result, struct text bytes)
{
	struct input input;
	struct reader reader;

	input_open_memory(&input, "log", bytes);
	reader_start(&reader, &input);
	for (result->count = 0; reader_next(&reader); result->count++) {
		assert_in_range(result->count, 0, EXAMPLE_RANKS - 1);
		memcpy(&result->ranks[result->count], &reader.rank, sizeof reader.rank);
	}
	result->failed = input.failure || result->count == 0;
	result->cut = input.cut;
	reader_free(&reader);
	input_close(&input);
}

static void assert_same_ranks(size_t count)
{
	for (size_t i = 0; i < count; i++) {
		assert_int_equal(reading.ranks[i].number, i);
		assert_string_equal(reading.ranks[i].node, whole.ranks[i].node);
		assert_true(memcmp((const char *)reading.ranks[i].tallies,
		                   (const char *)whole.ranks[i].tallies,
		                   sizeof whole.ranks[i].tallies) == 0);
	}
}

static void every_prefix_is_cut_or_whole(void **state)
{
	(void)state;
	for (size_t size = sizeof "3.41"; size < log_bytes.size; size++) {
		read_log(&reading, (struct text){log_bytes.data, size});
		assert_true(reading.failed ? reading.cut : reading.count == EXAMPLE_RANKS);
		assert_same_ranks(reading.count);
	}
}

static void no_flipped_bit_changes_a_number(void **state)
{
	char *damaged = text_copy(log_bytes);

	(void)state;
	for (size_t at = 0; at < log_bytes.size; at++) {
		damaged[at] = (char)(damaged[at] ^ 1 << at % 8);
		read_log(&reading, (struct text){damaged, log_bytes.size});
		if (!reading.failed)
			assert_same_ranks(EXAMPLE_RANKS);
		assert_true(reading.failed || reading.count == EXAMPLE_RANKS);
		damaged[at] = log_bytes.data[at];
	}
	free(damaged);
}

static void bytes_must_lie_between_the_edges_of_their_bins(void **state)
{
	static const struct {
		struct tally tally;
		bool fits;
	} cases[] = {
		{{.bytes = 0, .bins = {2}}, true},
		{{.bytes = 512, .bins = {2}}, true},
		{{.bytes = 513, .bins = {2}}, false},
		{{.bytes = 257 + 8193, .bins = {0, 1, 0, 1}}, true},
		{{.bytes = 257 + 8192, .bins = {0, 1, 0, 1}}, false},
		{{.bytes = 8192 + 1048576, .bins = {0, 0, 1, 0, 1}}, true},
		{{.bytes = 8193 + 1048576, .bins = {0, 0, 1, 0, 1}}, false},
		{{.bytes = 1048576, .bins = {[5] = 1}}, false},
		{{.bytes = UINT32_MAX - 1, .bins = {[5] = 1}}, true},
		{{.bytes = UINT64_MAX, .bins = {1, [5] = 1}}, false},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		assert_int_equal(tally_bytes_fit_bins(&cases[i].tally), cases[i].fits);
}

static void the_calls_fill_a_record(void **state)
{
	size_t words = 2 + 2; /* id and rank; the totals */

	(void)state;
	for (size_t i = 0; i < CALL_COUNT; i++)
		words += (calls[i].sized ? 2 + BIN_COUNT : 1) + 3 + calls[i].synced;
	assert_int_equal(8 * words + NODE_SIZE, RANK_RECORD_SIZE);
}

static int load_example(void **state)
{
	(void)state;
	input_open(&example, "share/examples/darshan/job.darshan");
	log_bytes = input_peek(&example, SIZE_MAX);
	read_log(&whole, log_bytes);
	return whole.failed || whole.count != EXAMPLE_RANKS;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_prefix_is_cut_or_whole),
		cmocka_unit_test(no_flipped_bit_changes_a_number),
		cmocka_unit_test(bytes_must_lie_between_the_edges_of_their_bins),
		cmocka_unit_test(the_calls_fill_a_record),
	};

	return cmocka_run_group_tests(tests, load_example, NULL);
}
