#include "common/timeline/samples.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "common/timeline/clock_column.h"

enum { MOST_IN_MEMORY = 256 * 1024 };

/* Columns that describe a sample. Any other says whose it is: file, run, place, rank... */
static const char *const sample_columns[] = {"dump",    "tick",     "time", "step",
                                             "metric",  "value",    "unit", "description",
                                             "running", "variance", "pdf",  "cdf"};

struct reader {
	struct samples *samples;
	struct table *table;
	struct clock_column clock; /* for `time` */
	size_t time, dump, metric, value, unit, description;
	size_t *keys; /* the source's columns, then the metric's and any unit's */
	size_t source_width, key_width;
	struct buffer key, scratch;
	struct buffer time_cell; /* of the row before, which mostly has the same */
	struct sample sample;
};

/* The header. */

static bool describes_sample(struct text name)
{
	for (size_t i = 0; i < COUNT_OF(sample_columns); i++)
		if (text_equal_folded(name, text_of(sample_columns[i])))
			return true;
	return false;
}

static bool find_keys(struct reader *reader)
{
	const struct strings *group = &reader->samples->group;
	const struct table *table = reader->table;
	bool *is_source = allocate(table->width, sizeof *is_source);
	size_t count = 0;

	for (size_t i = 0, column; i < group->count; i++)
		if (table_require(reader->table, group->items[i], &column))
			is_source[column] = true;
	reader->keys = allocate(table->width + 2, sizeof *reader->keys);
	for (size_t i = 0; i < table->width; i++)
		if (group->count > 0 ? is_source[i]
		                     : i != reader->clock.unit_column &&
		                               !describes_sample(table_name(table, i))) {
			dictionary_add(&reader->samples->source_columns, table_name(table, i));
			reader->keys[count++] = i;
		}
	reader->source_width = count;
	reader->keys[count++] = reader->metric;
	if (reader->unit != TABLE_ABSENT)
		reader->keys[count++] = reader->unit;
	reader->key_width = count;
	free(is_source);
	return !table->input.failure;
}

static bool find_columns(struct reader *reader)
{
	struct table *table = reader->table;
	size_t tick = table_find(table, "tick");

	reader->time = tick != TABLE_ABSENT ? tick : table_find(table, "time");
	reader->dump = table_find(table, "dump");
	reader->unit = table_find(table, "unit");
	reader->description = table_find(table, "description");
	reader->samples->in_ticks = tick != TABLE_ABSENT;
	reader->samples->in_dumps = tick != TABLE_ABSENT || reader->dump != TABLE_ABSENT;
	if (reader->time == TABLE_ABSENT)
		return input_fail(&table->input, "no column 'tick' or 'time'; the header has: %s",
		                  names_list(&table->names).string);
	reader->clock = clock_column_of(table, reader->time);
	return table_require(table, "metric", &reader->metric) &&
	       table_require(table, "value", &reader->value) && find_keys(reader);
}

/* Rows. */

static char *copy_cell(struct reader *reader, size_t column)
{
	if (column == TABLE_ABSENT)
		return text_copy(text_of(""));
	return text_copy(cell_unescape(table_key(reader->table, column), &reader->scratch));
}

static void learn_tick_rate(struct reader *reader)
{
	struct samples *samples = reader->samples;
	struct number value;
	uint64_t rate;

	if (!table_read_number(reader->table, reader->value, &value) ||
	    !number_to_unsigned(value, 0, &rate) || rate == 0)
		return;
	if (samples->tick_rate != 0 && samples->tick_rate != rate)
		input_fail(&reader->table->input,
		           "this run has another tick rate than the one before; pick one with -w");
	samples->tick_rate = rate;
}

static void add_metric(struct reader *reader)
{
	struct samples *samples = reader->samples;
	struct metric metric = {copy_cell(reader, reader->metric)};
	struct text name = text_of(metric.name);

	metric.kept = !samples->keeps || metric_is_span(&metric) ||
	              samples->keeps(samples->context, name);
	metric.description = copy_cell(reader, metric.kept ? reader->description : TABLE_ABSENT);
	table_join_keys(reader->table, reader->keys, reader->source_width, &reader->key);
	metric.source = (uint32_t)dictionary_add(&samples->sources, buffer_text(&reader->key));
	samples->metrics =
		grow(samples->metrics, &samples->capacity, samples->count + 1, sizeof metric);
	samples->metrics[samples->count++] = metric;
	if (text_is(name, "simFreq") || text_is(name, "sim_freq"))
		learn_tick_rate(reader);
}

/* Values of one name whose units are of another kind than the first are another metric. */
static struct metric_spelling spell_metric(struct reader *reader)
{
	struct samples *samples = reader->samples;
	char *name = copy_cell(reader, reader->unit);
	const struct unit *unit = *name ? unit_of(text_of(name)) : NULL;

	table_join_keys(reader->table, reader->keys, reader->source_width + 1, &reader->key);
	size_t metric = dictionary_add(&samples->metric_keys, buffer_text(&reader->key));
	if (unit && metric < samples->count &&
	    !unit_fits(samples->metrics[metric].mix.unit, unit)) {
		buffer_add(&reader->key, unit->base->name);
		metric = dictionary_add(&samples->metric_keys, buffer_text(&reader->key));
	}
	if (metric == samples->count)
		add_metric(reader);
	unit_mix_add(&samples->metrics[metric].mix, unit);
	free(name);
	return (struct metric_spelling){(uint32_t)metric, unit};
}

static uint32_t find_spelling(struct reader *reader)
{
	struct samples *samples = reader->samples;
	size_t known = samples->spelling_keys.count;

	table_join_keys(reader->table, reader->keys, reader->key_width, &reader->key);
	size_t number = dictionary_add_next(&samples->spelling_keys, buffer_text(&reader->key));
	if (number == known) {
		samples->spellings = grow(samples->spellings, &samples->spelling_capacity,
		                          known + 1, sizeof *samples->spellings);
		samples->spellings[known] = spell_metric(reader);
	}
	return (uint32_t)number;
}

/* False if the row has no time, or on failure. */
static bool read_time(struct reader *reader)
{
	struct table *table = reader->table;
	struct text cell = table->cells[reader->time];
	struct number time;

	if (cell.size > 0 && reader->clock.unit_column == TABLE_ABSENT &&
	    text_equal(cell, buffer_text(&reader->time_cell)))
		return true;
	bool is_read = reader->samples->in_ticks ? table_read_number(table, reader->time, &time)
	                                         : clock_column_read(&reader->clock, table, &time);
	if (!is_read || time.kind == NUMBER_MISSING)
		return false;
	buffer_set(&reader->time_cell, cell);
	return number_to_unsigned(time, reader->samples->in_ticks ? 0 : 9, &reader->sample.time) ||
	       input_fail(&table->input, "the time %s is negative or too large",
	                  quote(cell).string);
}

static bool read_dump(struct reader *reader)
{
	struct number dump = {0};
	uint64_t number = 0;

	if (reader->dump != TABLE_ABSENT && !table_read_number(reader->table, reader->dump, &dump))
		return false;
	number_to_unsigned(dump, 0, &number);
	reader->sample.dump = (uint32_t)number;
	return true;
}

static bool read_value(struct reader *reader, struct number *value)
{
	struct table *table = reader->table;

	table->nan_count = 0;
	bool read = table_read_number(table, reader->value, value);
	if (table->nan_count > 0) /* the warning comes later, with the counter's name */
		value->kind = NUMBER_NAN;
	table->nan_count = 0;
	return read;
}

static int compare_moments(const struct sample *a, const struct sample *b)
{
	if (a->time != b->time)
		return a->time < b->time ? -1 : 1;
	return (a->dump > b->dump) - (a->dump < b->dump);
}

static void spool_sample(struct spill_buffer *spool, const struct sample *sample)
{
	spool->most_memory = MOST_IN_MEMORY;
	buffer_add(&spool->tail, TEXT_OF_OBJECT(*sample));
	spill_buffer_advance(spool);
}

static void read_row(struct reader *reader)
{
	struct samples *samples = reader->samples;
	struct sample *sample = &reader->sample;

	sample->metric = find_spelling(reader);
	if (!read_time(reader) || !read_dump(reader)) {
		samples->timeless_rows++;
		return;
	}
	int order = samples->rows++ > 0 ? compare_moments(sample, &samples->last) : 1;
	bool kept = samples->metrics[samples->spellings[sample->metric].metric].kept;
	sample->value = (struct number){.kind = NUMBER_MISSING};
	if (kept ? !read_value(reader, &sample->value) : order == 0)
		return;
	spool_sample(&samples->spool, sample);
	samples->unordered |= order < 0;
	samples->last = *sample;
	if (samples->rows == 1 || sample->time < samples->earliest)
		samples->earliest = sample->time;
	if (sample->time > samples->latest)
		samples->latest = sample->time;
}

bool samples_read(struct samples *samples, struct table *table)
{
	struct reader reader = {samples, table};

	if (find_columns(&reader))
		while (table_read_row(table))
			read_row(&reader);
	free(reader.keys);
	buffer_free(&reader.key);
	buffer_free(&reader.scratch);
	buffer_free(&reader.time_cell);
	unit_cache_free(&reader.clock.units);
	return !table->input.failure;
}

/* Afterwards. */

size_t samples_fetch(struct samples *samples, uint64_t first, struct sample *to, size_t count)
{
	uint64_t left = spill_buffer_size(&samples->spool) / sizeof *to - first;

	count = count < left ? count : (size_t)left;
	spill_buffer_read(&samples->spool, first * sizeof *to, to, count * sizeof *to);
	for (struct sample *sample = to; sample < to + count; sample++) {
		struct metric_spelling spelling = samples->spellings[sample->metric];

		sample->metric = spelling.metric;
		if (samples->metrics[spelling.metric].mix.is_mixed)
			sample->value = unit_to_base(sample->value, spelling.unit);
	}
	return count;
}

static int compare_stably(const void *first, const void *second)
{
	const struct sample *a = *(const struct sample *const *)first;
	const struct sample *b = *(const struct sample *const *)second;
	int order = compare_moments(a, b);

	return order != 0 ? order : (a > b) - (a < b);
}

void samples_sort(struct samples *samples)
{
	if (!samples->unordered)
		return;
	size_t count = spill_buffer_size(&samples->spool) / sizeof(struct sample);
	struct sample *all = allocate(count, sizeof *all);
	const struct sample **order = allocate(count, sizeof(struct sample *));

	spill_buffer_read(&samples->spool, 0, all, count * sizeof *all);
	spill_buffer_free(&samples->spool);
	for (size_t i = 0; i < count; i++)
		order[i] = &all[i];
	qsort(order, count, sizeof(struct sample *), compare_stably);
	for (size_t i = 0; i < count; i++)
		spool_sample(&samples->spool, order[i]);
	free(order);
	free(all);
}

static bool *find_differing_columns(const struct samples *samples)
{
	bool *differs = allocate(samples->source_columns.count, sizeof *differs);

	for (size_t source = 1; source < samples->sources.count; source++) {
		struct text first = dictionary_key(&samples->sources, 0);
		struct text other = dictionary_key(&samples->sources, source);

		for (size_t i = 0; first.size > 0; i++)
			differs[i] |= !text_equal(text_cut(&first, '\t'), text_cut(&other, '\t'));
	}
	return differs;
}

char **samples_labels(const struct samples *samples)
{
	char **labels = allocate(samples->sources.count, sizeof *labels);
	bool *differs = find_differing_columns(samples);
	struct buffer label = {0}, scratch = {0};

	for (size_t source = 0; source < samples->sources.count; source++) {
		struct text cells = dictionary_key(&samples->sources, source);

		label.size = 0;
		for (size_t i = 0; cells.size > 0; i++) {
			struct text cell = text_cut(&cells, '\t');

			if (!differs[i] || cell.size == 0)
				continue;
			buffer_add(&label, dictionary_key(&samples->source_columns, i));
			buffer_add_byte(&label, '=');
			buffer_add(&label, cell);
			buffer_add_byte(&label, ' ');
		}
		labels[source] = text_copy(cell_unescape(text_trim(buffer_text(&label)), &scratch));
	}
	buffer_free(&label);
	buffer_free(&scratch);
	free(differs);
	return labels;
}

void samples_free(struct samples *samples)
{
	for (size_t i = 0; i < samples->count; i++) {
		free(samples->metrics[i].name);
		free(samples->metrics[i].description);
	}
	free(samples->metrics);
	free(samples->spellings);
	dictionary_free(&samples->metric_keys);
	dictionary_free(&samples->spelling_keys);
	dictionary_free(&samples->sources);
	dictionary_free(&samples->source_columns);
	spill_buffer_free(&samples->spool);
}
