#include "filters/gem5/gem5stats2tsv/dumps.h"

#include "common/base/memory.h"
#include "filters/gem5/gem5stats2tsv/note.h"
#include "filters/gem5/gem5stats2tsv/split.h"
#include "filters/gem5/gem5stats2tsv/stats.h"
#include "filters/gem5/gem5stats2tsv/tally.h"

struct dump {
	bool chosen;
	uint64_t rows;
	struct number tick, ticks_since_reset;
};

struct conversion {
	struct extraction *job;
	struct dump_settings *settings;
	struct stats_reader reader;
	enum units units;
	struct splitter *splitter;
	struct tally tally; /* with no picker unless --stat was given */
	bool copies_all;    /* every stat gives a row of the usual columns */

	struct dump dump;
	struct buffer prefix;       /* the cells that its rows share: labels, dump, tick */
	struct buffer ended_prefix; /* with --stat: that of a dump whose row is still to come */
	struct buffer message, scratch;
	size_t held; /* with --dump last: the size of the dump before, which is not committed yet */
	size_t complete_dumps;
	uint64_t usual_rows;
};

struct dump_tools *dump_tools_new(const struct dump_settings *settings)
{
	struct dump_tools *tools = allocate(1, sizeof *tools);

	if (settings->splits.count > 0)
		tools->splitter = splitter_new(&settings->splits);
	tools->params = params_compile(&settings->params);
	tools->picker = picker_compile(&settings->definitions);
	return tools;
}

void dump_tools_free(void *argument)
{
	struct dump_tools *tools = argument;

	if (tools->splitter)
		splitter_free(tools->splitter);
	params_free(&tools->params);
	picker_free(&tools->picker);
	free(tools);
}

static size_t dump_start(const struct conversion *conversion)
{
	return conversion->job->committed + conversion->held;
}

__attribute__((noinline)) static void begin_dump(struct conversion *conversion)
{
	const struct dump_settings *settings = conversion->settings;
	size_t number = conversion->reader.dumps;

	conversion->job->rows.size = dump_start(conversion);
	conversion->dump =
		(struct dump){.chosen = number >= settings->first && number <= settings->last};
	buffer_set(&conversion->message, conversion->reader.message);
	buffer_set(&conversion->prefix, buffer_text(&conversion->job->labels));
	row_unsigned(&conversion->prefix, number);
	row_empty(&conversion->prefix);
	if (conversion->tally.picker)
		picker_start_dump(conversion->tally.picker);
}

/* The tick is seldom the first stat, so the rows before it are written again. */
__attribute__((noinline)) static void learn_tick(struct conversion *conversion, struct text tick)
{
	struct buffer *rows = &conversion->job->rows, *prefix = &conversion->prefix;
	size_t old_size = prefix->size;

	parse_number(tick, '.', &conversion->dump.tick);
	prefix->size--;
	row_cell(prefix, tick);
	buffer_set(&conversion->scratch, text_after(buffer_text(rows), dump_start(conversion)));
	rows->size = dump_start(conversion);
	for (struct text rest = buffer_text(&conversion->scratch); rest.size > 0;) {
		buffer_add(rows, buffer_text(prefix));
		buffer_add(rows, text_after(text_cut(&rest, '\n'), old_size));
		buffer_add_byte(rows, '\n');
	}
}

static void watch_globals(struct conversion *conversion, const struct stat_line *stat)
{
	if (stat->name.size > strlen("final_tick"))
		return;
	if (text_is(stat->name, "finalTick") || text_is(stat->name, "final_tick")) {
		if (conversion->dump.tick.kind == NUMBER_MISSING)
			learn_tick(conversion, stat->value);
	} else if (text_is(stat->name, "simTicks") || text_is(stat->name, "sim_ticks")) {
		parse_number(stat->value, '.', &conversion->dump.ticks_since_reset);
		conversion->units = note_units(stat);
	}
}

static void write_stat(struct conversion *conversion, const struct stat_line *stat,
                       struct split split)
{
	struct buffer *row = &conversion->job->rows;
	struct note note = note_split(stat, conversion->units);

	buffer_add(row, buffer_text(&conversion->prefix));
	buffer_add(row, split.cells);
	if (text_find_byte(split.name, '\\')) /* a word has nothing else to escape */
		row_text(row, split.name);
	else
		row_padded_cell(row, split.name);
	row_padded_cell(row, stat->value);
	row_text(row, note.unit);
	if (conversion->settings->describe)
		row_text(row, note.description);
	if (conversion->settings->percent) {
		row_cell(row, stat->pdf);
		row_cell(row, stat->cdf);
	}
	row_end(row);
}

static void take_stat(struct conversion *conversion, const struct stat_line *stat)
{
	struct extraction *job = conversion->job;
	struct split split = {.name = stat->name};

	watch_globals(conversion, stat);
	bool wanted = extract_matches(job, stat->name);
	if (conversion->tally.picker) {
		if (wanted)
			picker_take(conversion->tally.picker, stat->name, stat->value);
		return;
	}
	if (conversion->splitter) {
		split = splitter_apply(conversion->splitter, stat->name);
		wanted = wanted || extract_matches(job, split.name);
	}
	conversion->dump.rows += wanted;
	if (wanted && !conversion->settings->list)
		write_stat(conversion, stat, split);
}

static inline char *put_cell(char *out, struct text cell, char after)
{
	out = copy_padded(out, cell);
	*out = after;
	return out + 1;
}

/* take_stat() with `copies_all`, for a name that needs no escapes. */
static inline void copy_stat(struct conversion *conversion, const struct stat_line *stat)
{
	struct buffer *row = &conversion->job->rows;
	struct text unit;

	watch_globals(conversion, stat);
	conversion->dump.rows++;
	struct text prefix = {conversion->prefix.data, conversion->prefix.size};
	bool is_plain = note_plain_unit(stat, conversion->units, &unit);
	char *out = buffer_reserve(row, prefix.size + stat->name.size + stat->value.size +
	                                        unit.size + 3);

	out = put_cell(put_cell(copy_padded(out, prefix), stat->name, '\t'), stat->value, '\t');
	row->size = (size_t)((is_plain ? put_cell(out, unit, '\n') : out) - row->data);
	if (is_plain)
		return;
	row_text(row, note_split(stat, conversion->units).unit);
	row_end(row);
}

static void take_plain_stats(struct conversion *conversion)
{
	const struct stat_line *first = conversion->reader.plain.stats;
	const struct stat_line *end = first + conversion->reader.plain.count;

	if (conversion->copies_all &&
	    !text_find_byte(text_between(first->name.data, end[-1].value.data), '\\'))
		for (const struct stat_line *stat = first; stat < end; stat++)
			copy_stat(conversion, stat);
	else
		for (const struct stat_line *stat = first; stat < end; stat++)
			take_stat(conversion, stat);
}

static void write_summary(struct conversion *conversion)
{
	struct buffer *row = &conversion->job->rows;
	const struct dump *dump = &conversion->dump;

	buffer_add(row, buffer_text(&conversion->prefix));
	row_number(row, number_subtract(dump->tick, dump->ticks_since_reset));
	row_unsigned(row, dump->rows);
	row_text(row, buffer_text(&conversion->message));
	row_end(row);
}

/* The row of the last complete dump. A warning may move the job's rows, so it is built apart. */
static void write_tally(struct conversion *conversion)
{
	struct buffer *row = &conversion->ended_prefix;

	if (row->size > 0 && tally_write(&conversion->tally, row)) {
		row_end(row);
		buffer_add(&conversion->job->rows, buffer_text(row));
		extract_commit(conversion->job);
	}
	row->size = 0;
	picker_reset(conversion->tally.picker);
}

static void watch_for_gaps(struct conversion *conversion)
{
	uint64_t rows = conversion->dump.rows, usual = conversion->usual_rows;

	if (conversion->complete_dumps == 1)
		conversion->usual_rows = rows;
	if (conversion->complete_dumps == 1 || rows == usual)
		return;
	extract_take_turn(conversion->job);
	if (!conversion->settings->warned_of_gaps)
		input_warn(
			&conversion->job->input,
			"dumps differ in their number of rows (%llu, then %llu): gem5 leaves out "
			"zeros, so use tsvagg --pivot metric --fill 0 before a mean over dumps",
			(unsigned long long)usual, (unsigned long long)rows);
	conversion->settings->warned_of_gaps = true;
}

__attribute__((noinline)) static void end_dump(struct conversion *conversion)
{
	struct extraction *job = conversion->job;

	conversion->complete_dumps++;
	if (conversion->settings->list)
		write_summary(conversion);
	if (conversion->tally.picker) {
		picker_end_dump(conversion->tally.picker);
		buffer_set(&conversion->ended_prefix, buffer_text(&conversion->prefix));
		if (!conversion->settings->final_only)
			write_tally(conversion);
		return;
	}
	if (conversion->settings->final_only) {
		size_t size = job->rows.size - dump_start(conversion);

		if (size > 0)
			memmove(job->rows.data + job->committed,
			        job->rows.data + dump_start(conversion), size);
		conversion->held = size;
		job->rows.size = dump_start(conversion);
		return;
	}
	extract_commit(job);
	if (!conversion->settings->list)
		watch_for_gaps(conversion);
}

static void end_input(struct conversion *conversion)
{
	const struct dump_settings *settings = conversion->settings;
	struct input *input = &conversion->job->input;
	size_t dumps = conversion->reader.dumps;
	uint64_t needed = settings->last == UINT64_MAX ? settings->first : settings->last;

	conversion->job->rows.size = dump_start(conversion);
	input->line = 0;
	if (!input->failure || (input->cut && settings->extract.allow_truncated)) {
		if (conversion->tally.picker)
			write_tally(conversion);
		extract_commit(conversion->job);
	}
	if (dumps < needed)
		input_fail(input, "there is no dump %llu: the last is %zu",
		           (unsigned long long)needed, dumps);
}

__attribute__((flatten)) void dumps_extract(struct extraction *job, void *argument)
{
	struct dump_settings *settings = argument;
	struct conversion conversion = {
		job, settings,
		.reader = {&job->input, settings->extract.allow_truncated, settings->percent}};

	if (!job->local)
		job->local = dump_tools_new(settings);
	struct dump_tools *tools = job->local;

	if (!params_label(&tools->params, job))
		return;
	conversion.splitter = tools->splitter;
	conversion.copies_all = settings->extract.matches.count == 0 && !tools->splitter &&
	                        settings->definitions.column_count == 0 && !settings->list &&
	                        !settings->describe;
	picker_reset(&tools->picker);
	tools->picker.input++;
	if (settings->definitions.column_count > 0)
		conversion.tally = (struct tally){&tools->picker, &job->input};
	for (enum stats_event event; (event = stats_next(&conversion.reader)) != STATS_DONE;)
		if (event == STATS_BEGIN)
			begin_dump(&conversion);
		else if (conversion.dump.chosen && event == STATS_STAT)
			take_stat(&conversion, &conversion.reader.stat);
		else if (conversion.dump.chosen && event == STATS_PLAIN)
			take_plain_stats(&conversion);
		else if (conversion.dump.chosen)
			end_dump(&conversion);
	end_input(&conversion);
	tally_finish(&conversion.tally);
	stats_free(&conversion.reader);
	buffer_free(&conversion.prefix);
	buffer_free(&conversion.ended_prefix);
	buffer_free(&conversion.message);
	buffer_free(&conversion.scratch);
}
