#include "filters/counters/omnitrace2tsv/region_rows.h"

#include "common/base/memory.h"
#include "common/number/parse.h"
#include "filters/counters/omnitrace2tsv/meters.h"
#include "filters/counters/omnitrace2tsv/own_values.h"

#define NO_OWN_VALUE SIZE_MAX

/* A row that waits for the regions inside its own, and for the other readers of its meter. */
struct held_row {
	size_t start, value, unit, end; /* where its cells start in `cells`, and where they end */
	size_t own_value;
	size_t meter, series;
};

struct conversion {
	struct energy *energy;
	struct buffer cells;
	struct held_row *rows;
	size_t count, capacity;

	struct own_values own;
	struct dictionary metrics;
	struct use {
		uint64_t region, repeats;
	} * uses; /* the last of each metric */
	size_t use_capacity;

	struct meters meters;
	struct dictionary processes, series_keys;
	struct meter_series *series;
	size_t series_capacity;
};

static struct number parsed(struct text text)
{
	struct number number = {0};

	parse_number(text, '.', &number);
	return number;
}

/* What a statistic of counts must be multiplied by, to be one of joules. */
static struct number scale_of(enum timemory_statistic statistic, struct number tick)
{
	if (statistic == TIMEMORY_DEPTH || statistic == TIMEMORY_COUNT ||
	    statistic == TIMEMORY_SELF)
		return (struct number){.kind = NUMBER_MISSING};
	return statistic == TIMEMORY_VARIANCE ? number_multiply(tick, tick) : tick;
}

static void add_statistics(struct buffer *row, const struct timemory_entry *entry,
                           struct number tick)
{
	for (enum timemory_statistic i = 0; i < TIMEMORY_STATISTICS; i++) {
		struct number scale = scale_of(i, tick);

		if (number_present(scale) && entry->statistics[i].size > 0)
			row_number(row, number_multiply(parsed(entry->statistics[i]), scale));
		else
			row_text(row, entry->statistics[i]);
	}
}

/* timemory shortens the names of events, so one region may have a name twice. */
static uint64_t number_metric(struct conversion *conversion, const struct timemory_entry *entry)
{
	size_t metric = dictionary_add(&conversion->metrics, entry->metric);

	conversion->uses = grow(conversion->uses, &conversion->use_capacity, metric + 1,
	                        sizeof *conversion->uses);
	struct use *use = &conversion->uses[metric];
	*use = (struct use){entry->region, use->region == entry->region ? use->repeats + 1 : 0};
	return metric | use->repeats << 32;
}

static size_t number_series(struct conversion *conversion, size_t process, size_t thread,
                            uint64_t metric)
{
	const uint64_t key[] = {process, thread, metric};
	size_t count = conversion->series_keys.count;
	size_t number = dictionary_add(&conversion->series_keys, TEXT_OF_OBJECT(key));

	conversion->series = grow(conversion->series, &conversion->series_capacity, number + 1,
	                          sizeof *conversion->series);
	if (number == count)
		conversion->series[number] =
			(struct meter_series){number, process, {.joules = number_integer(0)}};
	return number;
}

/* Adds the row's cells to `cells`, and returns its sum. */
static struct number add_cells(struct conversion *conversion, const struct timemory_entry *entry,
                               struct held_row *row)
{
	struct energy *energy = conversion->energy;
	struct buffer *cells = &conversion->cells;
	struct number sum = parsed(entry->sum);

	row->start = cells->size;
	row_empty(cells);
	row_text(cells, entry->process);
	row_text(cells, entry->thread);
	size_t place = cells->size;
	struct number tick = energy_place(energy, entry->metric, cells);
	bool is_energy = number_present(tick);
	if (!is_energy)
		row_empty(cells);
	row->meter = meters_find(&conversion->meters, entry->metric,
	                         text_after(buffer_text(cells), place));
	row_text(cells, buffer_text(&entry->path->text));
	row_text(cells, entry->metric);

	row->value = cells->size;
	if (is_energy) {
		sum = energy_joules(energy, sum, tick);
		row_number(cells, sum);
	} else {
		row_text(cells, entry->sum);
	}
	row->unit = cells->size;
	row_text(cells, is_energy ? text_of("Joules") : entry->unit);
	if (energy->settings->statistics)
		add_statistics(cells, entry, tick);
	row->end = cells->size;
	return sum;
}

static struct text cells_between(const struct conversion *conversion, size_t start, size_t end)
{
	return (struct text){conversion->cells.data + start, end - start};
}

static void write_row(const struct conversion *conversion, const struct held_row *row)
{
	struct extraction *job = conversion->energy->job;
	struct text sum = cells_between(conversion, row->value, row->unit);

	if (job->input.failure && row->own_value != NO_OWN_VALUE &&
	    own_values_is_open(&conversion->own, row->own_value))
		return;
	struct buffer *out = extract_row(job);
	buffer_add(out, cells_between(conversion, row->start, row->value));
	if (row->own_value == NO_OWN_VALUE)
		buffer_add(out, sum);
	else
		row_number(out, own_values_get(&conversion->own, row->own_value));
	buffer_add(out, cells_between(conversion, row->unit, row->end));
	if (!conversion->energy->settings->all)
		buffer_add(out, sum);
	row_end(out);
	if (!job->input.failure && job->rows.size >= job->committed + OUTPUT_BATCH)
		extract_commit(job);
}

static void take_as_it_is(void *context, const struct timemory_entry *entry)
{
	struct conversion *conversion = context;
	struct held_row row = {.own_value = NO_OWN_VALUE};

	if (!extract_matches(conversion->energy->job, entry->metric))
		return;
	conversion->cells.size = 0;
	add_cells(conversion, entry, &row);
	write_row(conversion, &row);
}

static void hold(void *context, const struct timemory_entry *entry)
{
	struct conversion *conversion = context;
	size_t thread = own_values_enter(&conversion->own, entry, entry->region);
	struct held_row row = {.own_value = NO_OWN_VALUE};

	if (!extract_matches(conversion->energy->job, entry->metric))
		return;
	struct number sum = add_cells(conversion, entry, &row);
	uint64_t metric = number_metric(conversion, entry);
	if (sum.kind == NUMBER_FINITE && own_values_apply(entry))
		row.own_value = own_values_add(&conversion->own, metric, sum);
	if (row.meter != NO_METER)
		row.series = number_series(conversion,
		                           dictionary_add(&conversion->processes, entry->process),
		                           thread, metric);
	conversion->rows =
		grow(conversion->rows, &conversion->capacity, conversion->count + 1, sizeof row);
	conversion->rows[conversion->count++] = row;
}

static struct number held_joules(const struct conversion *conversion, const struct held_row *row)
{
	return row->own_value == NO_OWN_VALUE ? (struct number){.kind = NUMBER_MISSING}
	                                      : own_values_get(&conversion->own, row->own_value);
}

static void write_held(struct conversion *conversion)
{
	const struct held_row *rows = conversion->rows;

	for (size_t i = 0; i < conversion->count; i++)
		if (rows[i].meter != NO_METER) {
			struct cover *cover = &conversion->series[rows[i].series].cover;

			cover->joules =
				number_add(cover->joules, held_joules(conversion, &rows[i]));
		}
	for (size_t i = 0; i < conversion->count; i++)
		if (rows[i].meter != NO_METER)
			meters_offer(&conversion->meters, rows[i].meter,
			             conversion->series[rows[i].series]);
	meters_warn(&conversion->meters, &conversion->energy->job->input);
	for (size_t i = 0; i < conversion->count; i++)
		if (rows[i].meter == NO_METER ||
		    meters_chose(&conversion->meters, rows[i].meter, rows[i].series))
			write_row(conversion, &rows[i]);
}

void region_rows_write(struct energy *energy)
{
	struct conversion conversion = {energy};
	struct timemory profile = {&energy->job->input,
	                           energy->settings->all ? take_as_it_is : hold, &conversion};

	timemory_read(&profile);
	if (energy_is_usable(energy))
		write_held(&conversion);
	timemory_free(&profile);
	buffer_free(&conversion.cells);
	free(conversion.rows);
	own_values_free(&conversion.own);
	dictionary_free(&conversion.metrics);
	free(conversion.uses);
	dictionary_free(&conversion.processes);
	meters_free(&conversion.meters);
	dictionary_free(&conversion.series_keys);
	free(conversion.series);
}
