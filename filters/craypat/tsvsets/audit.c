/* Whether a sweep is complete. */
#include "filters/craypat/tsvsets/tables.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/axis.h"
#include "filters/craypat/tsvsets/grouping.h"

/* A wrong --set can make nearly every pair of configuration and set a missing run. */
enum { MOST_MISSING_NAMED = 1000 };

struct audit {
	const struct sweep *sweep;
	struct run_groups sets;
	uint32_t *set_order;
	struct buffer scratch;
};

static const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

static struct quoted quote_configuration(struct audit *audit, size_t configuration)
{
	return quote(sweep_name_configuration(audit->sweep, configuration, &audit->scratch));
}

static void write_set(const struct audit *audit, size_t set, size_t cycles, struct buffer *row)
{
	const struct sweep *sweep = audit->sweep;
	struct group group = run_groups_get(&audit->sets, set);
	size_t counters = 0;

	for (size_t i = 0; i < sweep->counter_count; i++)
		counters += group_count_having(sweep, group, sweep->counters[i]);
	row_cell(row, dictionary_key(&sweep->sets, set));
	row_unsigned(row, sweep->configurations.count);
	row_unsigned(row, group.count);
	row_unsigned(row, group_count_having(sweep, group, sweep->time));
	row_unsigned(row, group_count_having(sweep, group, cycles));
	row_number(row, number_divide(number_integer(counters), number_integer(group.count)));
}

static void report_missing_runs(struct audit *audit)
{
	const struct sweep *sweep = audit->sweep;
	size_t configurations = sweep->configurations.count, named = 0;
	size_t missing = configurations * sweep->sets.count - audit->sets.starts[sweep->sets.count];

	for (size_t configuration = 0; configuration < configurations; configuration++)
		for (size_t i = 0; i < sweep->sets.count && named < MOST_MISSING_NAMED; i++) {
			size_t set = audit->set_order[i];

			if (sweep_find_run(sweep, configuration, set) != SWEEP_ABSENT)
				continue;
			report("missing: %s has no run with set %s",
			       quote_configuration(audit, configuration).string,
			       quote(dictionary_key(&sweep->sets, set)).string);
			named++;
		}
	if (missing > named)
		report("missing: %zu more run%s", missing - named, plural(missing - named));
}

/* Names a run on the smaller side, which is the one to look at. */
static void report_odd_counter(struct audit *audit, size_t set, size_t counter)
{
	const struct sweep *sweep = audit->sweep;
	struct group group = run_groups_get(&audit->sets, set);
	size_t having = group_count_having(sweep, group, counter);
	bool is_rare = having * 2 < group.count;
	const size_t *odd = group.runs;

	if (having == 0 || having == group.count)
		return;
	while (sweep_has(sweep, *odd, counter) != is_rare)
		odd++;
	report("set %s differs between configurations: %s is in %zu of %zu runs, %s %s",
	       quote(dictionary_key(&sweep->sets, set)).string,
	       quote(dictionary_key(&sweep->metric_names, counter)).string, having, group.count,
	       is_rare ? "such as" : "but not in",
	       quote_configuration(audit, sweep->runs[*odd].configuration).string);
}

static void report_verdict(const struct sweep *sweep)
{
	struct run_groups groups = run_groups_make(sweep, BY_CONFIGURATION);
	size_t samples = 0, configurations = 0;

	for (size_t i = 0; i < sweep->configurations.count; i++) {
		size_t timed = group_count_having(sweep, run_groups_get(&groups, i), sweep->time);

		samples += timed;
		configurations += timed > 0;
	}
	report("%zu timed sample%s from %zu configuration%s", samples, plural(samples),
	       configurations, plural(configurations));
	run_groups_free(&groups);
}

void audit_write(const struct sweep *sweep, size_t cycles, struct output *output)
{
	struct audit audit = {sweep, run_groups_make(sweep, BY_SET), axis_sort_keys(&sweep->sets)};

	buffer_add_string(&output->buffer,
	                  "set\texpected\truns\twith_time\twith_cycles\tmean_counters\n");
	for (size_t i = 0; i < sweep->sets.count; i++) {
		write_set(&audit, audit.set_order[i], cycles, &output->buffer);
		output_end_row(output);
	}
	output_flush(output);

	report_missing_runs(&audit);
	for (size_t i = 0; i < sweep->sets.count; i++)
		for (size_t j = 0; j < sweep->counter_count; j++)
			report_odd_counter(&audit, audit.set_order[i], sweep->counters[j]);
	report_verdict(sweep);

	run_groups_free(&audit.sets);
	buffer_free(&audit.scratch);
	free(audit.set_order);
}
