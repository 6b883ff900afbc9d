#include "common/base/buffer.h"
#include "filters/gem5/gem5stats2tsv/note.h"
#include "filters/gem5/gem5stats2tsv/plain.h"
#include "test/unit/unit.h"

static void words_are_found_wherever_the_vectors_end(void **state)
{
	struct buffer line = {0};

	(void)state;
	for (int name = 1; name < 140; name++)
		for (int gap = 1; gap < 140; gap++) {
			line.size = 0;
			buffer_printf(&line, "%0*d%*s42 past the end", name, 0, gap, "");
			struct words words =
				words_of((struct text){line.data, (size_t)(name + gap + 2)});
			assert_int_equal(words_next(&words).size, name);
			assert_text(words_next(&words), "42");
			assert_text(words_next(&words), "");
		}
	buffer_free(&line);
}

static void only_units_are_taken_for_units(void **state)
{
	static const struct {
		const char *name, *note;
		enum units units;
		const char *description, *unit;
	} cases[] = {
		{"a", "# hits (Count)", UNITS_UNKNOWN, "hits", "Count"},
		{"a", "(Unspecified)", UNITS_UNKNOWN, "", "Unspecified"},
		{"a", "# rate (inst/s) ((Count/Second))  ", UNITS_PRINTED, "rate (inst/s)",
	         "Count/Second"},
		{"a", "# x (((Byte/Tick)/Watt))", UNITS_UNKNOWN, "x", "(Byte/Tick)/Watt"},
		{"a", "# rate (inst/s)", UNITS_UNKNOWN, "rate (inst/s)", ""},
		{"a", "# time (Tick)", UNITS_ABSENT, "time (Tick)", ""},
		{"a", "# clock (Hertz)", UNITS_PRINTED, "clock", "Hertz"},
		{"a::mean", "# fetched (Total)", UNITS_PRINTED, "fetched (Total)", ""},
		{"a", "# misses (read + write)", UNITS_PRINTED, "misses (read + write)", ""},
	};
	struct buffer padded = {0};

	(void)state;
	for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
		buffer_set(&padded, text_of(cases[i].note));
		struct stat_line stat = {text_of(cases[i].name), .note = buffer_text(&padded)};
		struct note note = note_split(&stat, cases[i].units);

		assert_text(note.description, cases[i].description);
		assert_text(note.unit, cases[i].unit);
	}
	buffer_free(&padded);
}

/* 1 if the line is plain, after a name of that size and a gap; else 0. */
static size_t take_plain(const char *line, int name, int gap, bool is_baseline)
{
	struct buffer text = {0};
	struct plain_lines lines;
	struct input input;
	struct text first;

	buffer_printf(&text, "first\n%0*d%*s%s\n", name, 0, gap, "", line);
	input_open_memory(&input, "test", buffer_text(&text));
	assert_true(input_line(&input, &first));
	(is_baseline ? plain_take_baseline : plain_take)(&lines, &input);
	assert_true((lines.count == 0) == (lines.other.data != NULL));
	if (lines.count > 0) {
		assert_int_equal(lines.stats->name.size, name);
		assert_text(lines.stats->value, "12.5");
		assert_text(lines.stats->note, line + strcspn(line, "#("));
	}
	input_close(&input);
	buffer_free(&text);
	return lines.count;
}

static void only_sound_lines_are_plain_wherever_the_vectors_end(void **state)
{
	static const char *const sound[] = {"12.5", "12.5 # a", "12.5 (Count)", "12.5 1% 2.5% #"};
	static const char *const others[] = {"1.2.5",      "12x",           "12.5 7",  "12.5 7 #",
	                                     "12.5 1x% #", "12.5 1% 2% 3%", "12.5 (a", "12.5 a",
	                                     "12%",        "| 1",           ""};

	(void)state;
	for (int name = 1; name < 140; name += 7)
		for (int gap = 1; gap < 70; gap++) {
			for (size_t i = 0; i < sizeof sound / sizeof *sound; i++)
				assert_true(take_plain(sound[i], name, gap, name % 2) == 1 ||
				            gap > 48);
			for (size_t i = 0; i < sizeof others / sizeof *others; i++)
				assert_int_equal(take_plain(others[i], name, gap, name % 2), 0);
		}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(words_are_found_wherever_the_vectors_end),
		cmocka_unit_test(only_sound_lines_are_plain_wherever_the_vectors_end),
		cmocka_unit_test(only_units_are_taken_for_units),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
