#include "filters/counters/perfstat2tsv/rows.h"

#include "common/base/memory.h"
#include "common/base/scan.h"
#include "filters/counters/perfstat2tsv/derived.h"
#include "filters/counters/perfstat2tsv/reader.h"
#include "filters/counters/perfstat2tsv/words.h"

const char *const *rows_columns(const struct row_settings *settings)
{
	static const char *const always[] = {"time",   "place", "running", "variance",
	                                     "metric", "value", "unit",    NULL};
	static struct strings names;

	strings_add(&names, "run");
	if (settings->with_rank)
		strings_add(&names, "rank");
	if (settings->with_command)
		strings_add(&names, "command");
	if (settings->with_repeats)
		strings_add(&names, "repeats");
	for (size_t i = 0; i < COUNT_OF(always); i++)
		strings_add(&names, always[i]);
	return names.items;
}

struct conversion {
	struct extraction *job;
	const struct row_settings *settings;
	struct buffer prefix; /* the cells that a run's rows share, up to `time` */
	struct buffer repeat; /* the name of an event that was listed before */
	struct buffer tail;
	size_t tail_size; /* of the last row, from `metric` on; 0 if it was not written */

	struct derived derived;
	struct buffer figures; /* their rows, which wait while the counter's may still change */
	bool has_early_run;    /* a figure has begun the run whose first count is yet to come */
};

static inline void add_number(struct buffer *row, struct text number)
{
	if (number.size > 0)
		row_padded_cell(row, number);
	else
		row_empty(row);
}

/* A footer's names are constants, so they are not padded. */
static inline void add_name(struct buffer *row, struct text name, bool padded)
{
	if (name.size == 0)
		row_empty(row);
	else if (padded && scan_first(scan_byte(name.data, '\\') |
	                              scan_range(name.data, '\t', '\r')) >= name.size)
		row_padded_cell(row, name);
	else
		row_text(row, name);
}

static inline void add_place(struct buffer *row, const struct line *line)
{
	if (line->traits.bare_cpu)
		buffer_add_string(row, "CPU");
	add_name(row, line->place, true);
	if (line->cgroup.size == 0)
		return;
	row->size--;
	if (line->place.size > 0)
		buffer_add_byte(row, ' ');
	row_text(row, line->cgroup);
}

/* Half of what copy_padded() moves is enough for nearly every cell here. */
static inline char *put_cell(char *out, struct text cell)
{
	memcpy(out, cell.data, 32);
	if (cell.size > 32)
		memcpy(out, cell.data, cell.size);
	out[cell.size] = '\t';
	return out + cell.size + 1;
}

/* For a line of a known shape: its parts are padded, and are cells as they stand. */
static void copy_row(struct conversion *conversion, const struct line *line)
{
	struct buffer *row = &conversion->job->rows;
	char *out = buffer_reserve(row, conversion->prefix.size + SHAPE_LONGEST);

	out = put_cell(out, buffer_text(&conversion->prefix));
	out = put_cell(out, line->time);
	if (line->traits.bare_cpu)
		out = mempcpy(out, "CPU", strlen("CPU"));
	out = put_cell(put_cell(put_cell(out, line->place), line->running), line->variance);
	char *end = put_cell(put_cell(put_cell(out, line->event), line->value), line->unit);

	end[-1] = '\n';
	row->size = (size_t)(end - row->data);
	conversion->tail_size = (size_t)(end - out);
}

static void write_row(struct conversion *conversion, const struct line *line, bool is_footer)
{
	struct buffer *row = &conversion->job->rows;

	row_padded_cell(row, buffer_text(&conversion->prefix));
	add_number(row, line->time);
	add_place(row, line);
	add_number(row, line->running);
	add_number(row, line->variance);
	size_t tail_start = row->size;
	add_name(row, line->event, !is_footer);
	add_number(row, line->value);
	add_name(row, line->unit, !is_footer);
	row_end(row);
	conversion->tail_size = row->size - tail_start;
}

/* Fills in the two empty cells of the last row, which is not committed yet. */
static void write_percentages(struct conversion *conversion, const struct line *line)
{
	struct buffer *row = &conversion->job->rows;

	buffer_set(&conversion->tail,
	           text_after(buffer_text(row), row->size - conversion->tail_size));
	row->size -= conversion->tail_size + strlen("\t\t");
	add_number(row, line->running);
	add_number(row, line->variance);
	buffer_add(row, buffer_text(&conversion->tail));
}

static void begin_run(struct conversion *conversion, const struct perf_reader *reader)
{
	struct buffer *prefix = &conversion->prefix;

	buffer_set(prefix, buffer_text(&conversion->job->labels));
	row_unsigned(prefix, extract_next_number(conversion->job));
	if (conversion->settings->with_rank)
		row_cell(prefix, reader->streams.rank);
	if (conversion->settings->with_command)
		row_text(prefix, title_command(&reader->title));
	if (conversion->settings->with_repeats)
		row_cell(prefix, title_repeats(&reader->title));
	prefix->size--;
}

static void write_figure(struct conversion *conversion, const struct line *line)
{
	const struct derived *derived = &conversion->derived;
	struct buffer *row = &conversion->figures;

	row_cell(row, buffer_text(&conversion->prefix));
	add_number(row, line->time);
	add_place(row, &(struct line){.place = buffer_text(&derived->place),
	                              .cgroup = buffer_text(&derived->cgroup),
	                              .traits.bare_cpu = derived->is_bare_cpu});
	row_empty(row);
	row_empty(row);
	row_text(row, buffer_text(&derived->metric));
	row_cell(row, buffer_text(&derived->value));
	row_text(row, buffer_text(&derived->unit));
	row_end(row);
}

__attribute__((noinline)) static void take_figure(struct conversion *conversion,
                                                  const struct perf_reader *reader)
{
	struct derived *derived = &conversion->derived;
	char form = reader->context.form;

	if ((reader->run.stage == RUN_SUMMARY && !reader->run.titled) || reader->input->failure ||
	    !derived_read(derived, reader->text, &reader->line, form) ||
	    !extract_matches(conversion->job, buffer_text(&derived->metric)))
		return;
	if (form != FORM_HUMAN && form != FORM_JSON && reader->locale.mark == ',') {
		input_fail(reader->input,
		           "in a locale with decimal commas, perf stat -x cuts the fraction off "
		           "what it derives; run it with LC_ALL=C, or leave out --derived");
		return;
	}
	if (reader->input->unterminated && !reader->line.traits.whole) {
		input_fail_cut(reader->input,
		               "the last line has no newline, so its figure may be cut");
		return;
	}
	if (reader->run.titled && !conversion->has_early_run) {
		begin_run(conversion, reader);
		conversion->has_early_run = true;
	}
	write_figure(conversion, &reader->line);
}

static void commit(struct conversion *conversion)
{
	buffer_add(&conversion->job->rows, buffer_text(&conversion->figures));
	conversion->figures.size = 0;
	extract_commit(conversion->job);
}

/*
 * Whether lines of this name count the same thing again. Those of unmerged uncore units are parts
 * of a sum, and have one name in old versions of perf, or if the user chose it with name=.
 */
static bool is_counted_whole(struct text event)
{
	if (text_starts(event, "unc") || text_starts(event, "UNC"))
		return false;
	return is_known_event(event) || text_find_byte(event, '.') || text_find_byte(event, '/') ||
	       text_find_byte(event, ':');
}

/* As cycles#2, so that no sum by name counts it twice. */
__attribute__((noinline)) static void write_repeat(struct conversion *conversion, struct line line,
                                                   size_t listing)
{
	buffer_set(&conversion->repeat, line.event);
	buffer_printf(&conversion->repeat, "#%zu", listing);
	line.event = buffer_text(&conversion->repeat);
	if (extract_matches(conversion->job, line.event))
		write_row(conversion, &line, false);
}

static void take_row(struct conversion *conversion, const struct perf_reader *reader)
{
	struct extraction *job = conversion->job;

	commit(conversion);
	if (reader->begins_run && !conversion->has_early_run)
		begin_run(conversion, reader);
	conversion->has_early_run = false;
	conversion->tail_size = 0;
	if (reader->run.listing > 1 && is_counted_whole(reader->line.event)) {
		write_repeat(conversion, reader->line, reader->run.listing);
		return;
	}
	if (!extract_matches(job, reader->line.event))
		return;
	if (reader->line.traits.clean_names && reader->line.cgroup.size == 0)
		copy_row(conversion, &reader->line);
	else
		write_row(conversion, &reader->line, reader->run.stage == RUN_FOOTER);
}

/* Flattened, since a call costs as much as a short cell. */
__attribute__((flatten)) void rows_extract(struct extraction *job, void *argument)
{
	const struct row_settings *settings = argument;
	struct perf_reader reader = {{&job->input},
	                             settings->extract.allow_truncated,
	                             {.given = settings->decimal_mark},
	                             settings->with_derived};
	struct conversion conversion = {job, settings};

	for (enum perf_event event; (event = perf_next(&reader)) != PERF_DONE;) {
		if (event == PERF_ROW)
			take_row(&conversion, &reader);
		else if (event == PERF_PERCENTAGES && conversion.tail_size > 0)
			write_percentages(&conversion, &reader.line);
		if (settings->with_derived)
			take_figure(&conversion, &reader);
		if (!reader.is_open)
			commit(&conversion);
	}
	commit(&conversion);
	derived_free(&conversion.derived);
	buffer_free(&conversion.figures);
	perf_free(&reader);
	buffer_free(&conversion.prefix);
	buffer_free(&conversion.repeat);
	buffer_free(&conversion.tail);
}
