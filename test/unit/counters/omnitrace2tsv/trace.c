#include "filters/counters/omnitrace2tsv/trace.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#include "common/base/memory.h"

/* A process with a uuid above 2^63 and pid 7, its counter "x", and the value -1 at 5 ns. */
static const char packets[] = "\x0a\x12\xe2\x03\x0f\x08\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"
			      "\x1a\x02\x08\x07"
			      "\x0a\x13\xe2\x03\x10\x08\x02\x12\x01x"
			      "\x28\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"
			      "\x0a\x14\x40\x05\x5a\x10\x48\x04\x58\x02"
			      "\xf0\x01\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01";

struct reading {
	struct input input;
	struct trace trace;
	struct trace_sample last;
	size_t count;
};

static void take(void *context, const struct trace_sample *sample)
{
	struct reading *reading = context;

	reading->last = *sample;
	reading->count++;
}

static void read_all(struct reading *reading)
{
	reading->trace = (struct trace){&reading->input, take, reading};
	reading->count = 0;
	trace_read(&reading->trace);
}

static void finish(struct reading *reading)
{
	trace_free(&reading->trace);
	input_close(&reading->input);
}

static void a_value_finds_its_process(void **state)
{
	struct reading reading;

	(void)state;
	input_open_memory(&reading.input, "test", (struct text){packets, sizeof packets - 1});
	assert_true(trace_is_next(&reading.input));
	read_all(&reading);
	assert_null(reading.input.failure);
	assert_int_equal(reading.count, 1);
	assert_true(reading.last.integer == -1);
	assert_true(reading.last.has_time);
	assert_int_equal(reading.last.nanoseconds, 5);
	assert_int_equal(tracks_counter(&reading.trace.tracks, reading.last.counter).pid, 7);
	finish(&reading);
}

static void only_a_cut_between_packets_goes_unnoticed(void **state)
{
	struct reading reading;

	(void)state;
	for (size_t size = 1; size < sizeof packets - 1; size++) {
		input_open_memory(&reading.input, "test", (struct text){packets, size});
		read_all(&reading);
		assert_int_equal(reading.input.cut, size != 20 && size != 41);
		assert_int_equal(reading.count, 0);
		finish(&reading);
	}
}

static void text_after_an_empty_line_is_no_trace(void **state)
{
	struct input input;

	(void)state;
	input_open_memory(&input, "test", text_of("\n|----|\r\n\t| LABEL |\n"));
	assert_false(trace_is_next(&input));
	input_close(&input);
}

static void corpus_has_a_process_uuid_above_two_to_the_63(void **state)
{
	const uint64_t uuid = UINT64_C(16810093356498764219);
	char *path = string_format("%s/energy/perfetto/sdk-counter.pftrace",
	                           getenv("CORPUS") ? getenv("CORPUS") : "../shared/corpus");
	struct reading reading;
	bool found = input_open(&reading.input, path);

	(void)state;
	read_all(&reading);
	if (found) {
		assert_int_equal(reading.count, 588);
		assert_int_equal(tracks_find(&reading.trace.tracks, uuid)->own.pid, 82114);
	}
	finish(&reading);
	free(path);
	if (!found)
		skip();
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_value_finds_its_process),
		cmocka_unit_test(only_a_cut_between_packets_goes_unnoticed),
		cmocka_unit_test(text_after_an_empty_line_is_no_trace),
		cmocka_unit_test(corpus_has_a_process_uuid_above_two_to_the_63),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
