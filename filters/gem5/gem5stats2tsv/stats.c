#include "filters/gem5/gem5stats2tsv/stats.h"

#include "common/base/report.h"
#include "common/number/format.h"

/* How far we look for the first dump before calling the input something else. */
enum { MOST_LEADING_LINES = 10000 };

static bool ends_well(struct stats_reader *reader, struct words *words)
{
	struct text after;

	return line_percentages(words, &reader->stat, &after) &&
	       line_note(words, after, &reader->stat);
}

static bool not_understood(struct stats_reader *reader, struct text line)
{
	return input_fail(reader->input, "expected NAME VALUE [# DESCRIPTION], not %s",
	                  quote(text_trim(line)).string);
}

/* Names the stat BASE::LABEL. */
static void rename_stat(struct stats_reader *reader, struct text base, struct text label)
{
	buffer_set(&reader->name, base);
	buffer_add_string(&reader->name, "::");
	buffer_add(&reader->name, label);
	reader->stat.name = buffer_text(&reader->name);
}

/* One-line vectors and histograms: NAME | VALUE [PDF% CDF%] | ... [NOTE] */

/* True if the stat gives the bounds of a one-line histogram. */
static inline bool watch_for_buckets(struct stats_reader *reader)
{
	struct text name = reader->stat.name;
	struct number *bound;

	if (text_take_end(&name, "::bucket_size")) {
		buffer_set(&reader->histogram, name);
		reader->min_bucket = number_integer(0); /* left out when it is zero */
		reader->max_bucket = (struct number){.kind = NUMBER_MISSING};
		bound = &reader->bucket_size;
	} else if (text_take_end(&name, "::min_bucket")) {
		bound = &reader->min_bucket;
	} else if (text_take_end(&name, "::max_bucket")) {
		bound = &reader->max_bucket;
	} else {
		return false;
	}
	if (text_equal(name, buffer_text(&reader->histogram)))
		parse_number(reader->stat.value, '.', bound);
	return true;
}

/* Labels the next bucket as gem5 does those that get a line each: 8-15, or 7 for one value. */
static char *put_bucket(struct stats_reader *reader, char *out)
{
	struct number low = reader->min_bucket;

	reader->min_bucket = number_add(low, reader->bucket_size);
	struct number high = number_subtract(reader->min_bucket, number_integer(1));

	if (number_present(reader->max_bucket) && number_compare(high, reader->max_bucket) > 0)
		high = reader->max_bucket;
	out = format_number(out, low);
	if (number_compare(low, high) >= 0)
		return out;
	*out++ = '-';
	return format_number(out, high);
}

__attribute__((noinline)) static bool next_cell(struct stats_reader *reader)
{
	char label[2 * FORMAT_SIZE];
	struct text note = reader->stat.note;

	reader->in_bars = text_find_byte(reader->bars, '|') != NULL;
	struct text cell = text_cut(&reader->bars, '|');
	struct words words = words_of(cell);
	reader->stat.value = words_next(&words);
	if (!line_value(&reader->stat.value) || !ends_well(reader, &words))
		return input_fail(reader->input, "cell %zu of %s is not a number: %s",
		                  reader->bar_index, quote(reader->bar_name).string,
		                  quote(text_trim(cell)).string);
	reader->stat.note = note;

	bool is_histogram = text_equal(reader->bar_name, buffer_text(&reader->histogram));
	char *end = is_histogram ? put_bucket(reader, label)
	                         : format_unsigned(label, reader->bar_index);
	rename_stat(reader, reader->bar_name, text_between(label, end));
	reader->bar_index++;
	if (!reader->in_bars)
		reader->histogram.size = 0;
	catalog_add(reader->catalog, &reader->stat);
	return true;
}

static struct text before(struct text text, char byte)
{
	return text_cut(&text, byte);
}

static bool begin_bars(struct stats_reader *reader, struct text bars)
{
	reader->bar_name = reader->stat.name;
	reader->bars = before(before(bars, '#'), '(');
	reader->stat.note = text_after(bars, reader->bars.size);
	reader->bar_index = 0;
	return next_cell(reader);
}

/* Markers: ---------- Begin Simulation Statistics [: MESSAGE] ---------- */

/* A quick test, which every marker passes. It may be indented. */
static inline bool starts_with_rule(struct text line)
{
	if ((unsigned char)line.data[0] > '-')
		return false;
	struct words words = words_of(line);
	return text_starts(words_next(&words), "-");
}

__attribute__((noinline)) static bool is_marker(struct text line, const char *verb,
                                                struct text *message)
{
	static const char rule[] = "----------";
	const char *const expected[] = {rule, verb, "Simulation", "Statistics"};

	line = text_trim(line);
	if (!text_take_end(&line, rule))
		return false;
	for (int i = 0; i < 4; i++)
		if (!text_equal_folded(text_word(&line), text_of(expected[i])))
			return false;
	line = text_trim(line);
	text_take(&line, ":");
	*message = text_trim(line);
	return true;
}

static bool no_end_marker(struct stats_reader *reader)
{
	return input_fail_cut(reader->input, "dump %zu, from line %zu, has no end marker",
	                      reader->dumps, reader->dump_line);
}

static void warn_of_strays(struct stats_reader *reader)
{
	if (reader->stray_line > 0)
		input_warn(reader->input,
		           "skipped line %zu, which looks like a stat but is in no dump",
		           reader->stray_line);
	reader->stray_line = 0;
}

__attribute__((noinline)) static enum stats_event begin_dump(struct stats_reader *reader)
{
	if (reader->dump_line > 0 && !reader->forgives_cuts) {
		no_end_marker(reader);
		return STATS_DONE;
	}
	if (reader->dump_line > 0)
		input_warn(reader->input, "dump %zu, from line %zu, has no end marker; left it out",
		           reader->dumps, reader->dump_line);
	warn_of_strays(reader);
	reader->dumps++;
	reader->dump_line = reader->input->line;
	reader->distribution.size = reader->histogram.size = 0;
	return STATS_BEGIN;
}

__attribute__((noinline)) static void pass_over(struct stats_reader *reader, struct text line)
{
	struct input *input = reader->input;
	struct words words = words_of(line);
	struct text name = words_next(&words), value = words_next(&words);

	reader->has_preamble |= name.size > 0;
	if (is_marker(line, "End", &reader->message))
		input_fail(input,
		           "an end marker with no dump begun: the start is cut off or damaged; to "
		           "follow a file, use tail -n +1 -f");
	else if (input->unterminated && text_starts(name, "-"))
		input_fail_cut(input, "the input stops inside a dump's begin marker");
	else if (reader->stray_line == 0 && line_value(&value) && ends_well(reader, &words))
		reader->stray_line = input->line;
}

static enum stats_event finish(struct stats_reader *reader)
{
	struct input *input = reader->input;

	if (reader->dump_line > 0) {
		no_end_marker(reader);
	} else if (reader->dumps > 0) {
		warn_of_strays(reader);
	} else if (input->line == 0) {
		input_fail(input, "the input is empty: gem5 has dumped no stats to it");
	} else if (!reader->has_preamble) {
		input_fail_cut(input, "the input is blank: gem5 has dumped no stats to it");
	} else if (!input->failure) {
		input->line = 0;
		input_fail(input, "not gem5 stats: no line says 'Begin Simulation Statistics'");
	}
	return STATS_DONE;
}

/* Lines inside a dump. */

/* The oldest layout: NAME.start_dist, rows with a label in place of a name, NAME.end_dist. */
static bool is_distribution_marker(struct stats_reader *reader)
{
	struct text name = reader->stat.name;

	if (text_take_end(&name, ".start_dist"))
		buffer_set(&reader->distribution, name);
	else if (text_take_end(&name, ".end_dist"))
		reader->distribution.size = 0;
	return name.size < reader->stat.name.size;
}

static void name_distribution_row(struct stats_reader *reader)
{
	struct text base = buffer_text(&reader->distribution), name = reader->stat.name;

	if (name.size < base.size || memcmp(name.data, base.data, base.size) != 0)
		rename_stat(reader, base, name);
}

/* A line whose second word is no value. False if it gives no stat, whether or not it failed. */
__attribute__((noinline)) static bool read_odd_line(struct stats_reader *reader, struct text line)
{
	struct text rest = text_trim(text_between(text_end(reader->stat.name), text_end(line)));

	if (reader->stat.name.size == 0 || is_distribution_marker(reader))
		return false;
	if (text_take(&rest, "|"))
		return begin_bars(reader, rest);
	reader->stat.value = (struct text){rest.data, strlen("<err: div-0>")};
	if (!text_take(&rest, "<err: div-0>"))
		return not_understood(reader, line);
	struct words words = words_of(rest);
	if (!line_value(&reader->stat.value) || !ends_well(reader, &words))
		return not_understood(reader, line);
	catalog_add(reader->catalog, &reader->stat);
	return true;
}

static inline bool read_stat(struct stats_reader *reader, struct text line)
{
	struct catalog *catalog = reader->catalog;
	struct stat_line *stat = &reader->stat;
	struct words words = words_of(line);
	struct text after;

	stat->name = words_next(&words);
	stat->value = words_next(&words);
	if (line.data[0] == '\033') /* the rest of the code would pass for a part of the name */
		return input_fail(reader->input, "the line starts with a terminal's colour code");
	if (!line_value(&stat->value))
		return read_odd_line(reader, line);
	if (!line_percentages(&words, stat, &after) || !line_note(&words, after, stat))
		return not_understood(reader, line);
	bool bounds_buckets = watch_for_buckets(reader);
	if (reader->distribution.size > 0)
		name_distribution_row(reader);
	uint32_t number = catalog_add(catalog, stat);
	catalog->stats[number].is_plain = !bounds_buckets && !reader->keeps_percentages;
	return true;
}

static bool read_plain_lines(struct stats_reader *reader)
{
	if (reader->dump_line == 0 || reader->distribution.size > 0 ||
	    reader->input->unterminated || reader->catalog->is_last_new)
		return false;
	size_t lines = plain_take(reader->catalog, &reader->block, &reader->readings);
	reader->input->line += lines;
	return lines > 0;
}

static struct text take_line(struct stats_reader *reader)
{
	struct text line = text_cut(&reader->block, '\n');

	reader->input->line++;
	line.size -= text_ends(line, "\r");
	return line;
}

__attribute__((flatten)) enum stats_event stats_next(struct stats_reader *reader)
{
	struct input *input = reader->input;

	if (reader->in_bars)
		return next_cell(reader) ? STATS_STAT : STATS_DONE;
	while (!input->failure && (reader->block.size > 0 || input_block(input, &reader->block))) {
		if (read_plain_lines(reader))
			return STATS_PLAIN;
		struct text line = take_line(reader);

		if (starts_with_rule(line)) {
			if (reader->dump_line > 0 && is_marker(line, "End", &reader->message)) {
				reader->dump_line = 0;
				return STATS_END;
			}
			if (is_marker(line, "Begin", &reader->message))
				return begin_dump(reader);
		}
		if (reader->dump_line == 0)
			pass_over(reader, line);
		else if (!input->unterminated && read_stat(reader, line))
			return STATS_STAT;
		if (reader->dumps == 0 && input->line > MOST_LEADING_LINES)
			break;
	}
	return finish(reader);
}

void stats_free(struct stats_reader *reader)
{
	buffer_free(&reader->name);
	buffer_free(&reader->distribution);
	buffer_free(&reader->histogram);
}
