/* A sweep as a wide table. */
#include "filters/craypat/tsvsets/tables.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/axis.h"
#include "common/number/sum.h"
#include "common/table/names.h"
#include "filters/craypat/tsvsets/grouping.h"

struct writer {
	const struct sweep *sweep;
	const struct sample_options *options;
	struct buffer *row;
	struct run_groups configurations;
	struct number *divisors; /* for each run; NULL without --per */
	size_t *folds;           /* for each configuration; NULL without --folds */
	struct buffer units;     /* the cells that end every row */
};

static struct number *find_divisors(const struct sweep *sweep, const char *name)
{
	struct number *divisors = allocate(sweep->run_index.count, sizeof *divisors);
	size_t metric = names_find(&sweep->metric_names, name), lacking = 0;

	if (metric == SWEEP_ABSENT && sweep->run_index.count > 0)
		die("no run has the metric %s for --per; the metrics are %s",
		    quote(text_of(name)).string, names_list(&sweep->metric_names).string);
	for (size_t run = 0; run < sweep->run_index.count; run++) {
		divisors[run] = sweep_value(sweep, run, metric);
		lacking += !sweep->runs[run].dropped && number_sign(divisors[run]) == 0;
	}
	if (lacking > 0)
		warn("%zu %s no %s to divide by, and so no counters; --require drops such runs",
		     lacking, lacking == 1 ? "run has" : "runs have", quote(text_of(name)).string);
	return divisors;
}

/* Dealt out in the order of their names, so that the order of the input makes no difference. */
static size_t *deal_folds(const struct writer *writer)
{
	const struct dictionary *names = &writer->sweep->configurations;
	uint32_t *order = axis_sort_keys(names);
	size_t *folds = allocate(names->count, sizeof *folds);
	size_t wanted = (size_t)writer->options->folds, dealt = 0;

	for (size_t i = 0; i < names->count; i++)
		if (run_groups_get(&writer->configurations, order[i]).count > 0)
			folds[order[i]] = 1 + dealt++ % wanted;
	if (dealt < wanted)
		warn("only %zu of the %zu folds can have a configuration", dealt, wanted);
	free(order);
	return folds;
}

static void add_column(struct dictionary *header, struct text name)
{
	if (!dictionary_add_new(header, name))
		die("two columns would be called %s; rename the key or the metric",
		    quote(name).string);
}

/* A metric that came in several scales is in their base, and a column NAME_unit says so. */
static void add_unit_column(struct writer *writer, struct dictionary *header, size_t metric)
{
	const struct sweep *sweep = writer->sweep;

	if (metric == SWEEP_ABSENT || !sweep->metrics[metric].mix.is_mixed)
		return;
	struct text name = dictionary_key(&sweep->metric_names, metric);
	char *column = string_format("%.*s_unit", (int)name.size, name.data);
	add_column(header, text_of(column));
	free(column);
	buffer_add(&writer->units, sweep->metrics[metric].mix.unit->name);
	if (writer->divisors && metric != sweep->time) {
		buffer_add_byte(&writer->units, '/');
		cell_escape(&writer->units, text_of(writer->options->per));
	}
	row_empty(&writer->units);
}

static void write_header(struct writer *writer)
{
	const struct sweep *sweep = writer->sweep;
	bool merge = writer->options->merge;
	struct dictionary header = {0};

	for (size_t i = 0; i < sweep->heading.count - merge; i++)
		add_column(&header, dictionary_key(&sweep->heading, i));
	add_column(&header, sweep->time_name);
	for (size_t i = 0; i < sweep->counter_count; i++)
		add_column(&header, dictionary_key(&sweep->metric_names, sweep->counters[i]));
	if (merge) {
		add_column(&header, text_of("sets"));
		add_column(&header, text_of("time_spread"));
	}
	if (writer->folds)
		add_column(&header, text_of("fold"));
	add_unit_column(writer, &header, sweep->time);
	for (size_t i = 0; i < sweep->counter_count; i++)
		add_unit_column(writer, &header, sweep->counters[i]);
	row_header(writer->row, &header);
	dictionary_free(&header);
}

/* The mean over the runs that have a metric, each value first divided by its run's divisor. */
static void write_mean(const struct writer *writer, struct group group, size_t metric,
                       const struct number *divisors)
{
	struct sum sum = {0};
	size_t count = 0, last = 0;

	for (size_t i = 0; i < group.count; i++) {
		struct number value = sweep_value(writer->sweep, group.runs[i], metric);

		if (divisors)
			value = number_divide(value, divisors[group.runs[i]]);
		if (number_present(value)) {
			sum_add(&sum, &value);
			last = group.runs[i];
			count++;
		}
	}
	struct number mean = number_divide(sum_total(&sum), number_integer(count));
	if (count == 1 && !divisors)
		row_cell(writer->row, sweep_digits(writer->sweep, last, metric));
	else
		row_number(writer->row, mean);
	sum_free(&sum);
}

/* (max - min) / mean, as one division. */
static struct number time_spread(const struct sweep *sweep, struct group group)
{
	struct number low = {0}, high = {0}, total = number_integer(0);
	size_t count = 0;

	for (size_t i = 0; i < group.count; i++) {
		struct number time = sweep_value(sweep, group.runs[i], sweep->time);

		if (!number_present(time))
			continue;
		if (count == 0 || number_compare(time, low) < 0)
			low = time;
		if (count == 0 || number_compare(time, high) > 0)
			high = time;
		total = number_add(total, time);
		count++;
	}
	return number_divide(number_multiply(number_subtract(high, low), number_integer(count)),
	                     total);
}

static void write_cell(const struct writer *writer, struct group group, size_t metric,
                       const struct number *divisors)
{
	if (group.count == 1 && !divisors)
		row_cell(writer->row, sweep_digits(writer->sweep, group.runs[0], metric));
	else
		write_mean(writer, group, metric, divisors);
}

/* One row from runs of one configuration: all of them if they are merged, else just one. */
static void write_sample(const struct writer *writer, struct group group)
{
	const struct sweep *sweep = writer->sweep;
	const struct run *first = &sweep->runs[group.runs[0]];

	buffer_add(writer->row, dictionary_key(&sweep->configurations, first->configuration));
	if (!writer->options->merge)
		row_cell(writer->row, dictionary_key(&sweep->sets, first->set));
	write_cell(writer, group, sweep->time, NULL);
	for (size_t i = 0; i < sweep->counter_count; i++)
		write_cell(writer, group, sweep->counters[i], writer->divisors);
	if (writer->options->merge) {
		row_unsigned(writer->row, group.count);
		row_number(writer->row, time_spread(sweep, group));
	}
	if (writer->folds)
		row_unsigned(writer->row, writer->folds[first->configuration]);
	buffer_add(writer->row, buffer_text(&writer->units));
}

void samples_write(const struct sweep *sweep, const struct sample_options *options,
                   struct output *output)
{
	struct writer writer = {sweep, options, &output->buffer,
	                        run_groups_make(sweep, BY_CONFIGURATION)};

	if (options->per)
		writer.divisors = find_divisors(sweep, options->per);
	if (options->folds > 0)
		writer.folds = deal_folds(&writer);
	write_header(&writer);
	for (size_t i = 0; i < sweep->configurations.count; i++) {
		struct group group = run_groups_get(&writer.configurations, i);
		size_t step = options->merge ? group.count : 1;

		for (size_t at = 0; at < group.count; at += step) {
			write_sample(&writer, (struct group){group.runs + at, step});
			output_end_row(output);
		}
	}
	run_groups_free(&writer.configurations);
	free(writer.divisors);
	free(writer.folds);
	buffer_free(&writer.units);
}
