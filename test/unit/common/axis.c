#include "common/number/axis.h"

#include "common/base/memory.h"
#include "test/unit/unit.h"

enum arrival { AS_LISTED, REVERSED, SHUFFLED };

/* The cells have | between them. */
static struct axis axis_of(const char *cells, enum arrival arrival, const char *suffix)
{
	struct text list[32], name = text_of(suffix);
	struct axis axis = {0};
	size_t count = 0;

	for (struct text rest = text_of(cells); rest.size > 0;)
		list[count++] = text_cut(&rest, '|');
	order_take_suffix(&axis.order, &name);
	for (size_t i = 0; i < count; i++)
		dictionary_add(&axis.cells, list[arrival == AS_LISTED  ? i
		                                 : arrival == REVERSED ? count - 1 - i
		                                                       : (i + count / 2) % count]);
	return axis;
}

static void assert_order(struct axis *axis, const char *expected)
{
	struct buffer cells = {0};

	assert_string_equal(axis->fault ? axis->fault : "", "");
	for (size_t i = 0; i < axis->cells.count; i++) {
		buffer_add_string(&cells, i > 0 ? "|" : "");
		buffer_add(&cells, dictionary_key(&axis->cells, axis->sorted[i]));
	}
	assert_text(buffer_text(&cells), expected);
	assert_int_equal(axis->rank_count, axis->cells.count);
	buffer_free(&cells);
	axis_free(axis);
}

static void a_column_has_one_order_however_it_comes(void **state)
{
	static const char *const columns[][2] = {
		{"-inf|-2|1e-3|1.10|1.9|10|r9|r10|NA", ""},
		{"900ms|1.25s|1.5s|1m2s|5m|1:00:00|1-00:00:00|timeout", ""},
		{"512|4k|256kB|1m|1.5 MiB|2G", ""},
		{"-5%|9%|10.5%|100%", ""},
		{"1a|1b|2d|3d|24h", ""},
		{"dt0.05|dt0.25|dt0.5|dt1_a|dt1.5_a|dt10", ""},
		{"v0.9|v0.10|v1.9.2|v1.10.0-rc1|v1.10.0|v1.10.1", ""},
		{"1.9|1.9.2|1.10|2", ""},
		{"r|r009|r09|r9|r9a|r10|ra|\xc3\xa9", ""},
		{"py3.9|py3.10|py3.11", ""},
		{"2026-03-01T00:30+01:00|2026-02-28 23:45Z|2026-03-01|Mar 2, 2026", ""},
		{"28/02/2026|01/03/2026|02/03/2026", ""},
		{"02/03/2026|02/28/2026|03/01/2026", ""},
		{"27022026|28022026|01032026", ""},
		{"1.9|1.10", ":version"},
		{"1MB|1025kB", ":size"},
		{"r10|r9", ":text"},
		{"04/03/2026|03/04/2026", ":date=%d/%m/%Y"},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(columns); i++)
		for (enum arrival arrival = AS_LISTED; arrival <= SHUFFLED; arrival++) {
			struct axis axis = axis_of(columns[i][0], arrival, columns[i][1]);

			axis_order(&axis, text_of("x"));
			assert_order(&axis, columns[i][0]);
		}
}

static void a_history_runs_oldest_first_either_way_round(void **state)
{
	static const char *const histories[] = {
		"2026.02.27|2026.02.28|2026.03.01",
		"20260228-2300|20260301-0200|20260301-1000",
		"2026-02-28_23-00|2026-03-01_02-00|2026-03-01_10-00",
		"02/28/2026|03/01/2026|03/02/2026",
		"03/01/2026|03/02/2026|03/03/2026",
		"03/10/2026|03/11/2026|04/01/2026",
		"12/31/25|1/1/26|1/2/26",
		"28.02.2026|01.03.2026|02.03.2026",
		"28-Feb-2026|01-Mar-2026|01-Apr-2026",
		"Sat Feb 28 23:00:00 CET 2026|Sun Mar  1 02:00:00 2026 +0100",
		"Sun, 1 Mar 2026 3:00 PM|Mon, 2 Mar 2026 2:00 PM",
		"27022026|28022026|01032026|02032026",
		"01032026|02032026|03032026",
		"Dec 30|Dec 31|Jan 01|Jan 02",
		"30/12|31/12|01/01",
		"1.2|1.8|1.10|1.17",
		"0.25|0.5|0.75",
		"v1.9|v1.10|v1.11",
		"nightly-2026-02-28|nightly-2026-03-01",
		"2026-02-28_ffe12ab|2026-03-01_0a1b2c3",
		"build9|build10|build11",
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(histories); i++)
		for (enum arrival arrival = AS_LISTED; arrival <= REVERSED; arrival++) {
			struct axis axis = axis_of(histories[i], arrival, "");

			axis_order_history(&axis, text_of("x"));
			assert_order(&axis, histories[i]);
		}
}

static void commits_stay_as_they_came(void **state)
{
	static const char commits[] = "f00dabc|1234567|0a1b2c3|12e4567|a000001";
	struct axis axis = axis_of(commits, AS_LISTED, "");

	(void)state;
	assert_true(axis_order_history(&axis, text_of("x")) && axis.is_given);
	assert_order(&axis, commits);
}

static void an_order_in_doubt_is_a_fault(void **state)
{
	static const struct {
		const char *cells, *suffix, *fault;
		bool is_history;
	} doubts[] = {
		{"1.9|1.10", "", ":version", true},
		{"03/04/2026|04/03/2026", "", ":date=FORMAT", true},
		{"latest|2026-03-03|2026-03-02|2026-03-01", "", "'latest'", true},
		{"03/04/2026|04/03/2026", "", ":date=%d/%m/%Y"},
		{"1,5|1,25", "", "--decimal-comma"},
		{"1|one", ":number", "'one'"},
		{"30/02/2026", ":date=%d/%m/%Y", "does not fit"},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(doubts); i++) {
		struct axis axis = axis_of(doubts[i].cells, AS_LISTED, doubts[i].suffix);

		assert_false((doubts[i].is_history ? axis_order_history
		                                   : axis_order)(&axis, text_of("x")));
		assert_non_null(strstr(axis.fault, doubts[i].fault));
		axis_free(&axis);
	}
}

static void a_night_outside_a_history_is_read_as_the_others_are(void **state)
{
	struct axis axis = axis_of("v1.2|v1.8|v1.10", AS_LISTED, "");
	int order = 0;

	(void)state;
	assert_true(axis_order_history(&axis, text_of("x")));
	assert_true(axis_compare_night(&axis, text_of("v1.9"), 1, &order) && order > 0);
	assert_true(axis_compare_night(&axis, text_of("v1.9"), 2, &order) && order < 0);
	assert_false(axis_compare_night(&axis, text_of("main"), 2, &order));
	axis_free(&axis);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_column_has_one_order_however_it_comes),
		cmocka_unit_test(a_history_runs_oldest_first_either_way_round),
		cmocka_unit_test(commits_stay_as_they_came),
		cmocka_unit_test(an_order_in_doubt_is_a_fault),
		cmocka_unit_test(a_night_outside_a_history_is_read_as_the_others_are)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
