#include "filters/counters/perfstat2tsv/reader.h"

#include <setjmp.h>
#include <stdarg.h>
#include <unistd.h>

#include <cmocka.h>

#include "common/base/memory.h"

static void assert_text(struct text text, const char *expected)
{
	char *copy = text.size > 0 ? text_copy(text) : NULL;

	assert_string_equal(copy ? copy : "", expected);
	free(copy);
}

static void cleans_the_numbers_of_every_locale(void **state)
{
	static const struct {
		const char *text, *clean; /* NULL if it is refused */
		char mark, learnt;
	} cases[] = {
		{"8277", "8277", 0, 0},
		{"1,234.56", "1234.56", 0, '.'},
		{"1.234,56", "1234.56", 0, ','},
		{"1.234.567", "1234567", 0, ','},
		{"4,62,83,073", "46283073", 0, '.'},
		{"1\u202f234,56", "1234.56", 0, ','},
		{"8\u2019276", "8276", 0, 0},
		{"8\240276", "8276", 0, 0},
		{"0.277", "0.277", 0, '.'},
		{"1234,277", "1234.277", 0, ','},
		{"8,277", "8277", 0, 0},
		{"8.277", "8277", ',', ','},
		{"8.277", "8.277", '.', '.'},
		{"8.277", NULL},
		{"1,2,3", NULL},
		{"1.234,567.8", NULL},
		{"12.", NULL, '.'},
		{"1e5", NULL},
	};

	(void)state;
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		struct numeral padded = {0}, room;
		struct text number = {padded.digits, strlen(cases[i].text)};
		char mark = cases[i].mark;

		memcpy(padded.digits, cases[i].text, number.size);
		bool sound = numeral_clean(&number, &mark, &room) == NUMERAL_SOUND;
		assert_int_equal(sound, cases[i].clean != NULL);
		if (sound) {
			assert_text(number, cases[i].clean);
			assert_int_equal(mark, cases[i].learnt);
		}
	}
}

static void keeps_its_line_while_looking_far_ahead(void **state)
{
	struct buffer log = {0};
	struct input input;
	struct perf_reader reader = {{&input}};

	(void)state;
	for (int second = 1; second < 10000; second++)
		buffer_printf(&log, "%6d.000000001              8.277      page-faults\n", second);
	buffer_add_string(&log, " 10000.000000001          1.000.000      page-faults\n");
	input_open_memory(&input, "log", buffer_text(&log));
	assert_int_equal(perf_next(&reader), PERF_ROW);
	assert_text(reader.line.time, "1.000000001");
	assert_text(reader.line.value, "8277");
	assert_text(reader.line.event, "page-faults");
	perf_free(&reader);
	input_close(&input);
	buffer_free(&log);
}

/* The facts of corpus/energy/expected.tsv that have no column. */
static void finds_run_times_and_notes_in_the_corpus(void **state)
{
	static const struct {
		const char *file;
		size_t row;
		const char *time, *runtime, *note;
	} facts[] = {
		{"deater-old-na-unit.csv", 1, "0.100190044", "", ""},
		{"deater-newline-in-unit.csv", 1, "0.100135972", "200288559", ""},
		{"cloudlab-overhead.csv", 4, "", "32185170636", "1.239,/sec"},
		{"cloudlab-idle-pasted.txt", 1, "", "20005559241", ","},
		{"peakler-interval.csv", 30, "30.001688646", "1933622135", ","},
	};
	const char *corpus = getenv("CORPUS");

	(void)state;
	if (!corpus || access(corpus, F_OK) != 0)
		skip();
	for (size_t i = 0; i < COUNT_OF(facts); i++) {
		char *path = string_format("%s/energy/perf/%s", corpus, facts[i].file);
		struct input input;
		struct perf_reader reader = {{&input}};

		assert_true(input_open(&input, path));
		for (size_t row = 0; row < facts[i].row; row++)
			assert_int_equal(perf_next(&reader), PERF_ROW);
		assert_text(reader.line.time, facts[i].time);
		assert_text(reader.line.runtime, facts[i].runtime);
		assert_text(reader.line.note, facts[i].note);
		perf_free(&reader);
		input_close(&input);
		free(path);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(cleans_the_numbers_of_every_locale),
		cmocka_unit_test(keeps_its_line_while_looking_far_ahead),
		cmocka_unit_test(finds_run_times_and_notes_in_the_corpus)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
