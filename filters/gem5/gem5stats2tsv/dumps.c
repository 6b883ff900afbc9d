#include "filters/gem5/gem5stats2tsv/dumps.h"

#include "common/base/memory.h"
#include "filters/gem5/gem5stats2tsv/held.h"
#include "filters/gem5/gem5stats2tsv/split.h"
#include "filters/gem5/gem5stats2tsv/stats.h"
#include "filters/gem5/gem5stats2tsv/tally.h"

struct conversion {
	struct extraction *job;
	const struct dump_settings *settings;
	struct selection *selection;
	struct stats_reader reader;
	struct tally tally; /* with no picker unless --stat was given */
	struct spill_buffer held;
	size_t complete_dumps;

	/* The dump that is being read. */
	struct buffer readings, tick, message;
	struct number ticks_since_reset;
	bool writes_at_once; /* its readings become rows as they come */

	struct buffer prefix; /* the cells that a dump's rows share: labels, dump, tick */
	struct buffer scratch;
};

struct dump_tools *dump_tools_new(const struct dump_settings *settings)
{
	struct dump_tools *tools = allocate(1, sizeof *tools);

	tools->params = params_compile(&settings->params);
	tools->picker = picker_compile(&settings->definitions);
	tools->selection = (struct selection){
		settings->splits.count > 0 ? splitter_new(&settings->splits) : NULL,
		settings->definitions.column_count > 0 ? &tools->picker : NULL, settings->describe};
	return tools;
}

void dump_tools_free(void *argument)
{
	struct dump_tools *tools = argument;

	if (tools->selection.splitter)
		splitter_free(tools->selection.splitter);
	selection_free(&tools->selection);
	params_free(&tools->params);
	picker_free(&tools->picker);
	free(tools);
}

/* Writing a complete dump. With --percent, a reading's value is followed by its two percentages. */

static inline void write_stat(struct conversion *conversion, const struct stat_use *use,
                              struct text value)
{
	struct buffer *rows = &conversion->job->rows;
	struct text prefix = {conversion->prefix.data, conversion->prefix.size};
	const char *cells = conversion->selection->cells.data + use->cells;
	char *out = buffer_reserve(rows, prefix.size + use->head + value.size + use->tail);

	out = copy_ahead(copy_ahead(out, prefix, 32), (struct text){cells, use->head}, 96);
	out = copy_ahead(copy_ahead(out, value, 16), (struct text){cells + use->head, use->tail},
	                 16);
	rows->size = (size_t)(out - rows->data);
}

static void write_with_percentages(struct conversion *conversion, const struct stat_use *use,
                                   struct text cells)
{
	struct buffer *row = &conversion->job->rows;

	write_stat(conversion, use, text_cut(&cells, '\t'));
	row->size--;
	row_empty(row);
	row_cell(row, text_cut(&cells, '\t'));
	row_cell(row, cells);
	row_end(row);
}

static inline void use_value(struct conversion *conversion, const struct stat_use *use,
                             struct text value, bool is_omitted)
{
	if (conversion->tally.picker)
		picker_take(conversion->tally.picker, use->pick, value, is_omitted);
	else if (conversion->settings->percent)
		write_with_percentages(conversion, use, value);
	else
		write_stat(conversion, use, value);
}

static void use_zeros(struct conversion *conversion, uint64_t dump)
{
	static const char zero[BUFFER_PADDING] = "0";
	struct selection *selection = conversion->selection;

	for (size_t i = 0; i < selection->name_count; i++) {
		struct kept_name *name = &selection->names[i];

		if (name->printed_in != dump && selection_omits_zero(selection, name))
			use_value(conversion, &selection->uses[name->stat], text_of(zero), true);
	}
}

/* A warning may move the job's rows, so this row is built apart. */
static void write_tally(struct conversion *conversion)
{
	struct buffer *row = &conversion->prefix;

	if (tally_write(&conversion->tally, row)) {
		row_end(row);
		buffer_add(&conversion->job->rows, buffer_text(row));
	}
	conversion->tally.picker->hit_count = 0;
}

static void write_readings(struct conversion *conversion, struct dump_values dump)
{
	struct selection *selection = conversion->selection;
	struct kept_name *names = selection->name_count > 0 ? selection->names : NULL;

	buffer_set(&conversion->prefix, buffer_text(&conversion->job->labels));
	row_unsigned(&conversion->prefix, dump.number);
	row_cell(&conversion->prefix, dump.tick);
	if (conversion->settings->list) {
		buffer_add(&conversion->job->rows, buffer_text(&conversion->prefix));
		buffer_add(&conversion->job->rows, dump.readings);
		dump.readings.size = 0;
	}
	while (dump.readings.size > 0) {
		struct reading reading = reading_unpack(&dump.readings);
		const struct stat_use *use = &selection->uses[reading.stat];

		if (names)
			names[use->name].printed_in = dump.number;
		use_value(conversion, use, (struct text){reading.value, reading.size}, false);
	}
}

static void write_dump(struct conversion *conversion, struct dump_values dump)
{
	write_readings(conversion, dump);
	use_zeros(conversion, dump.number);
	if (conversion->tally.picker)
		write_tally(conversion);
	extract_commit(conversion->job);
}

/* Reading. */

static bool adds_zeros(const struct dump_settings *settings)
{
	return !settings->sparse && !settings->list;
}

static bool must_wait(const struct dump_settings *settings)
{
	return adds_zeros(settings) || settings->final_only;
}

static bool is_chosen(const struct dump_settings *settings, uint64_t dump)
{
	return dump >= settings->first && dump <= settings->last;
}

static void begin_dump(struct conversion *conversion)
{
	conversion->job->rows.size = conversion->job->committed; /* those of a dump that was cut */
	conversion->writes_at_once = false;
	conversion->readings.size = conversion->tick.size = 0;
	conversion->ticks_since_reset = (struct number){.kind = NUMBER_MISSING};
	buffer_set(&conversion->message, conversion->reader.message);
}

/* Every row has the tick, so none can be written before it. */
static void take_tick(struct conversion *conversion, struct text tick)
{
	const struct dump_settings *settings = conversion->settings;
	uint64_t dump = conversion->reader.dumps;

	buffer_set(&conversion->tick, tick);
	if (must_wait(settings) || !is_chosen(settings, dump) || settings->list ||
	    conversion->tally.picker)
		return;
	write_readings(conversion,
	               (struct dump_values){dump, tick, buffer_text(&conversion->readings)});
	conversion->readings.size = 0;
	conversion->writes_at_once = true;
}

__attribute__((noinline)) static void take_global(struct conversion *conversion,
                                                  struct reading reading, enum global global)
{
	struct text value = {reading.value, reading.size};
	struct stat_line stat = catalog_stat(&conversion->selection->catalog, reading.stat);

	if (global == GLOBAL_SIM_TICKS) {
		parse_number(value, '.', &conversion->ticks_since_reset);
		conversion->selection->units = note_units(&stat);
	} else if (conversion->tick.size == 0) {
		take_tick(conversion, value);
	}
}

/* The use of the reading's stat. */
static inline const struct stat_use *note_reading(struct conversion *conversion,
                                                  struct reading reading)
{
	struct stat_use *use = selection_use(conversion->selection, conversion->job, reading.stat);

	if (use->global != GLOBAL_NONE)
		take_global(conversion, reading, use->global);
	use->is_whole &= reading.is_whole;
	return use;
}

static void take_plain(struct conversion *conversion)
{
	const struct readings *readings = &conversion->reader.readings;
	const struct reading *reading = readings->items, *end = reading + readings->count;

	for (; reading < end; reading++) {
		const struct stat_use *use = note_reading(conversion, *reading);

		if (use->is_kept && conversion->writes_at_once)
			write_stat(conversion, use, (struct text){reading->value, reading->size});
		else if (use->is_kept)
			reading_pack(&conversion->readings, *reading);
	}
}

static void take_stat(struct conversion *conversion, const struct stat_line *stat)
{
	const struct catalog *catalog = &conversion->selection->catalog;
	struct text rest = stat->value;
	struct reading reading = {rest.data, (uint32_t)rest.size, catalog->last};
	struct buffer *cells = &conversion->scratch;

	if (catalog->stats[reading.stat].ignored_in == catalog->round)
		return;
	reading.is_whole = text_digits(&rest).size == reading.size;
	const struct stat_use *use = note_reading(conversion, reading);
	if (!use->is_kept)
		return;
	if (conversion->settings->percent) {
		cells->size = 0;
		row_cell(cells, stat->value);
		row_cell(cells, stat->pdf);
		buffer_add(cells, stat->cdf);
		reading = (struct reading){cells->data, (uint32_t)cells->size, reading.stat};
	}
	if (conversion->writes_at_once)
		use_value(conversion, use, (struct text){reading.value, reading.size}, false);
	else
		reading_pack(&conversion->readings, reading);
}

/* With --dumps, the rest of the dump's one row takes the place of its readings. */
static struct text summarize(struct conversion *conversion)
{
	struct buffer *row = &conversion->scratch;
	struct number tick = {.kind = NUMBER_MISSING};
	uint64_t count = 0;

	for (struct text rest = buffer_text(&conversion->readings); rest.size > 0; count++)
		reading_unpack(&rest);
	parse_number(buffer_text(&conversion->tick), '.', &tick);
	row->size = 0;
	row_number(row, number_subtract(tick, conversion->ticks_since_reset));
	row_unsigned(row, count);
	row_text(row, buffer_text(&conversion->message));
	row_end(row);
	return buffer_text(row);
}

static void end_dump(struct conversion *conversion)
{
	const struct dump_settings *settings = conversion->settings;
	struct dump_values dump = {conversion->reader.dumps, buffer_text(&conversion->tick),
	                           settings->list ? summarize(conversion)
	                                          : buffer_text(&conversion->readings)};

	conversion->complete_dumps++;
	if (settings->final_only)
		spill_buffer_free(&conversion->held);
	if (is_chosen(settings, dump.number) && must_wait(settings))
		held_add(&conversion->held, dump);
	else if (is_chosen(settings, dump.number))
		write_dump(conversion, dump);
	if (!must_wait(settings) && selection_is_large(conversion->selection))
		selection_restart(conversion->selection);
}

/* The complete dumps of a bad input are written too, but none of them passes for its last. */
static void end_input(struct conversion *conversion)
{
	const struct dump_settings *settings = conversion->settings;
	struct input *input = &conversion->job->input;
	size_t dumps = conversion->reader.dumps;
	uint64_t needed = settings->last == UINT64_MAX ? settings->first : settings->last;
	bool is_good = !input->failure || (input->cut && settings->extract.allow_truncated);
	struct spill_reader held = {&conversion->held};

	input->line = 0;
	if (adds_zeros(settings) && conversion->complete_dumps > 1)
		selection_list_names(conversion->selection);
	for (struct dump_values dump; (is_good || !settings->final_only) &&
	                              !conversion->tally.has_failed && held_take(&held, &dump);)
		write_dump(conversion, dump);
	spill_reader_close(&held);
	if (dumps < needed)
		input_fail(input, "there is no dump %llu: the last is %zu",
		           (unsigned long long)needed, dumps);
}

__attribute__((flatten)) void dumps_extract(struct extraction *job, void *argument)
{
	const struct dump_settings *settings = argument;

	if (!job->local)
		job->local = dump_tools_new(settings);
	struct dump_tools *tools = job->local;
	struct selection *selection = &tools->selection;
	struct conversion conversion = {job, settings, selection,
	                                .reader = {&job->input, &selection->catalog,
	                                           settings->extract.allow_truncated,
	                                           settings->percent},
	                                .tally = {selection->picker, selection, &job->input}};

	if (!params_label(&tools->params, job))
		return;
	selection_restart(selection);
	selection->units = UNITS_UNKNOWN;
	for (enum stats_event event; (event = stats_next(&conversion.reader)) != STATS_DONE;)
		if (event == STATS_PLAIN)
			take_plain(&conversion);
		else if (event == STATS_STAT)
			take_stat(&conversion, &conversion.reader.stat);
		else if (event == STATS_BEGIN)
			begin_dump(&conversion);
		else
			end_dump(&conversion);
	end_input(&conversion);
	tally_finish(&conversion.tally);
	stats_free(&conversion.reader);
	buffer_free(&conversion.readings);
	buffer_free(&conversion.tick);
	buffer_free(&conversion.message);
	buffer_free(&conversion.prefix);
	buffer_free(&conversion.scratch);
}
