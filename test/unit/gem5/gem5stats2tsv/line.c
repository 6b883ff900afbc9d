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

/* Whether `numbers` make a plain line, after a name of that size and a gap, and before a note. */
static bool is_plain(const char *numbers, int name, int gap, const char *note, bool is_baseline)
{
	struct buffer line = {0};
	struct catalog catalog = {.round = 1};
	struct readings readings;

	buffer_printf(&line, "%0*d%*s%s%s%s\n", name, 0, gap, "", numbers, *note ? " " : "", note);
	struct text block = buffer_text(&line);
	catalog_add(&catalog,
	            &(struct stat_line){{line.data, (size_t)name}, .note = text_of(note)});
	catalog.stats->is_plain = true;
	size_t lines =
		(is_baseline ? plain_take_baseline : plain_take)(&catalog, &block, &readings);
	assert_int_equal(block.size, lines == 1 ? 0 : line.size);
	if (lines == 1)
		assert_text(((struct text){readings.items->value, readings.items->size}), "12.5");
	catalog_free(&catalog);
	buffer_free(&line);
	return lines == 1;
}

static void only_sound_lines_are_plain_wherever_the_vectors_end(void **state)
{
	static const char *const notes[] = {"", "# a", "(Count)"};
	static const char *const sound[] = {"12.5", "12.5 1%", "12.5 1% 2.5%"};
	static const char *const others[] = {"1.2.5",    "12x",           "12.5 7", "12.5 %",
	                                     "12.5 1x%", "12.5 1% 2% 3%", "12.5 a", "12%",
	                                     "| 1",      "nanx",          ".",      ""};

	(void)state;
	for (int name = 1; name < 220; name += 7)
		for (int gap = 1; gap < 70; gap++) {
			const char *note = notes[gap % 3];

			for (size_t i = 0; i < sizeof sound / sizeof *sound; i++)
				assert_true(is_plain(sound[i], name, gap, note, name % 2) ||
				            gap > 48);
			for (size_t i = 0; i < sizeof others / sizeof *others; i++)
				assert_false(is_plain(others[i], name, gap, note, name % 2));
		}
	assert_false(is_plain("12.5", 5, 0, "", true));
}

static void assert_slow_reader_agrees(struct text line, struct reading reading)
{
	struct words words = words_of((struct text){line.data, line.size - 1});
	struct stat_line stat;
	struct text after;

	assert_text(words_next(&words), "a");
	stat.value = words_next(&words);
	assert_ptr_equal(stat.value.data, reading.value);
	assert_int_equal(stat.value.size, reading.size);
	assert_true(line_value(&stat.value) && line_percentages(&words, &stat, &after) &&
	            line_note(&words, after, &stat));
	assert_int_equal(reading.is_whole, text_digits(&stat.value).size == reading.size);
}

/* Puts every byte in each place of a line, and holds both twins to the slow reader. */
static void a_plain_line_is_one_that_the_slow_reader_takes(void **state)
{
	static const char *const sound[] = {"a 12.5 1% 2.5% # b\n", "a                  nan # b\n"};
	struct buffer line = {0};
	struct catalog catalog = {.round = 1};
	struct readings quick, baseline;

	(void)state;
	catalog_add(&catalog, &(struct stat_line){text_of("a"), .note = text_of("# b")});
	catalog.stats->is_plain = true;
	for (size_t i = 0; i < 2; i++)
		for (size_t at = 1; sound[i][at] != '#'; at++)
			for (int byte = 0; byte < 256; byte++) {
				buffer_set(&line, text_of(sound[i]));
				line.data[at] = (char)byte;
				struct text first = buffer_text(&line), second = first;
				size_t lines = plain_take(&catalog, &first, &quick);

				assert_int_equal(plain_take_baseline(&catalog, &second, &baseline),
				                 lines);
				assert_true(lines == 1 || byte != sound[i][at]);
				if (lines == 1)
					assert_slow_reader_agrees(buffer_text(&line),
					                          quick.items[0]);
			}
	catalog_free(&catalog);
	buffer_free(&line);
}

static void a_line_with_any_other_byte_in_its_name_or_note_is_not_plain(void **state)
{
	struct buffer line = {0};
	struct catalog catalog = {.round = 1};
	struct readings readings;

	(void)state;
	buffer_printf(&line, "%0200d 1 #%0200d\n", 0, 0);
	catalog_add(&catalog,
	            &(struct stat_line){{line.data, 200}, .note = {line.data + 203, 201}});
	catalog.stats->is_plain = true;
	for (size_t i = 0; i < line.size - 1; i++) {
		struct text block = buffer_text(&line);
		char kept = line.data[i];

		line.data[i] = 'x';
		assert_int_equal(plain_take(&catalog, &block, &readings), 0);
		line.data[i] = kept;
		assert_int_equal(plain_take(&catalog, &block, &readings), 1);
	}
	catalog_free(&catalog);
	buffer_free(&line);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(words_are_found_wherever_the_vectors_end),
		cmocka_unit_test(only_sound_lines_are_plain_wherever_the_vectors_end),
		cmocka_unit_test(a_plain_line_is_one_that_the_slow_reader_takes),
		cmocka_unit_test(a_line_with_any_other_byte_in_its_name_or_note_is_not_plain),
		cmocka_unit_test(only_units_are_taken_for_units),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
