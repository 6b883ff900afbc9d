#include "filters/craypat/tsvsets/sweep.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/format.h"
#include "common/number/parse.h"
#include "common/table/names.h"

const char *const usual_times[USUAL_TIMES] = {"Thread Time", "Time", "Process Time"};

/* Two numbers as a dictionary's key. */
struct pair {
	size_t first, second;
};

static struct text key_of(const struct pair *pair)
{
	return TEXT_OF_OBJECT(*pair);
}

size_t sweep_add_metric(struct sweep *sweep, struct text name)
{
	size_t metric = dictionary_add_next(&sweep->metric_names, name);

	if (metric == sweep->metric_capacity)
		sweep->metrics = grow(sweep->metrics, &sweep->metric_capacity, metric + 1,
		                      sizeof *sweep->metrics);
	return metric;
}

size_t sweep_add_run(struct sweep *sweep, size_t configuration, size_t set)
{
	size_t count = sweep->run_index.count;
	size_t run =
		dictionary_add_next(&sweep->run_index, key_of(&(struct pair){configuration, set}));

	if (run < count)
		return run;
	sweep->runs = grow(sweep->runs, &sweep->run_capacity, run + 1, sizeof *sweep->runs);
	sweep->runs[run].configuration = configuration;
	sweep->runs[run].set = set;
	if (run > 0) /* runs tend to be alike */
		readings_reserve(&sweep->runs[run].readings, sweep->runs[run - 1].readings.count);
	return run;
}

static void store(struct sweep *sweep, struct reading *reading, struct text digits)
{
	const uint64_t last_offset = (UINT64_C(1) << READING_OFFSET_BITS) - 1;

	if (sweep->digits.size == 0)
		buffer_add_byte(&sweep->digits, '\0');
	if (sweep->digits.size > last_offset)
		die("the values take more than 256 GiB");
	reading->offset = sweep->digits.size & last_offset;
	buffer_add(&sweep->digits, digits);
	buffer_add_byte(&sweep->digits, '\0');
}

bool sweep_add_reading(struct sweep *sweep, size_t run, size_t metric, struct text digits)
{
	struct reading *reading = readings_add(&sweep->runs[run].readings, metric);

	if (reading && digits.size > 0)
		store(sweep, reading, digits);
	return reading != NULL;
}

size_t sweep_find_run(const struct sweep *sweep, size_t configuration, size_t set)
{
	size_t run = dictionary_find(&sweep->run_index, key_of(&(struct pair){configuration, set}));

	return run == SWEEP_ABSENT || sweep->runs[run].dropped ? SWEEP_ABSENT : run;
}

static struct text digits_of(const struct sweep *sweep, const struct reading *reading)
{
	return text_of(reading && reading->offset > 0 ? sweep->digits.data + reading->offset : "");
}

static struct number value_of(struct text digits)
{
	struct number number;

	parse_cell(digits, '.', &number);
	return number;
}

struct text sweep_digits(const struct sweep *sweep, size_t run, size_t metric)
{
	return digits_of(sweep, readings_find(&sweep->runs[run].readings, metric));
}

struct number sweep_value(const struct sweep *sweep, size_t run, size_t metric)
{
	return value_of(sweep_digits(sweep, run, metric));
}

void sweep_convert(struct sweep *sweep, size_t metric, const struct unit *unit)
{
	for (size_t run = 0; run < sweep->run_index.count; run++) {
		struct reading *reading = readings_find(&sweep->runs[run].readings, metric);
		struct number value = unit_to_base(value_of(digits_of(sweep, reading)), unit);
		char digits[FORMAT_SIZE];

		if (number_present(value))
			store(sweep, reading, text_between(digits, format_number(digits, value)));
	}
}

/* Makes each 0 of a time missing, and returns whether any run still has it. */
static bool clear_zero_times(struct sweep *sweep, size_t metric)
{
	bool any = false;

	for (size_t run = 0; run < sweep->run_index.count; run++) {
		struct reading *reading = readings_find(&sweep->runs[run].readings, metric);

		if (number_sign(value_of(digits_of(sweep, reading))) != 0)
			any = true;
		else if (reading)
			reading->offset = 0;
	}
	return any;
}

/* Another kind of time is not comparable, so it fills no gap; but the user should know of it. */
static void warn_of_other_time(const struct sweep *sweep, size_t other)
{
	size_t count = 0;

	for (size_t run = 0; run < sweep->run_index.count; run++)
		count += !sweep_has(sweep, run, sweep->time) && sweep_has(sweep, run, other);
	if (count > 0)
		warn("%zu %s %s but no %s, which is the time of this table", count,
		     count == 1 ? "run has" : "runs have",
		     quote(dictionary_key(&sweep->metric_names, other)).string,
		     quote(sweep->time_name).string);
}

static void choose_usual_time(struct sweep *sweep)
{
	sweep->time = SWEEP_ABSENT;
	sweep->time_name = text_of(usual_times[USUAL_TIMES - 1]);
	for (size_t i = 0; i < USUAL_TIMES; i++) {
		size_t metric = names_find(&sweep->metric_names, usual_times[i]);

		if (metric == SWEEP_ABSENT || !clear_zero_times(sweep, metric))
			continue;
		if (sweep->time != SWEEP_ABSENT) {
			warn_of_other_time(sweep, metric);
			continue;
		}
		sweep->time = metric;
		sweep->time_name = dictionary_key(&sweep->metric_names, metric);
	}
}

static void choose_named_time(struct sweep *sweep, const char *name)
{
	sweep->time = names_find(&sweep->metric_names, name);
	sweep->time_name = sweep->time == SWEEP_ABSENT
	                           ? text_of(name)
	                           : dictionary_key(&sweep->metric_names, sweep->time);
	if (!clear_zero_times(sweep, sweep->time))
		warn("no run has the time %s; the metrics are %s", quote(text_of(name)).string,
		     names_list(&sweep->metric_names).string);
}

static void require(struct sweep *sweep, const char *name)
{
	size_t metric = names_find(&sweep->metric_names, name), had = 0, dropped = 0;

	for (size_t run = 0; run < sweep->run_index.count; run++) {
		if (sweep->runs[run].dropped)
			continue;
		had++;
		sweep->runs[run].dropped = !sweep_has(sweep, run, metric);
		dropped += sweep->runs[run].dropped;
	}
	if (dropped > 0)
		report("dropped %zu of %zu runs, for lack of %s", dropped, had,
		       quote(text_of(name)).string);
}

static void mark_metrics(const struct readings *readings, bool *in_use)
{
	for (size_t i = 0; i < readings->slot_count; i++)
		if (readings->slots[i].key != 0)
			in_use[readings->slots[i].key - 1] = true;
}

static void list_counters(struct sweep *sweep)
{
	size_t count = sweep->metric_names.count;
	bool *in_use = allocate(count, sizeof *in_use);

	for (size_t run = 0; run < sweep->run_index.count; run++)
		if (!sweep->runs[run].dropped)
			mark_metrics(&sweep->runs[run].readings, in_use);
	sweep->counters = allocate(count, sizeof *sweep->counters);
	for (size_t metric = 0; metric < count; metric++)
		if (in_use[metric] && sweep->metrics[metric].is_counter && metric != sweep->time)
			sweep->counters[sweep->counter_count++] = metric;
	free(in_use);
}

void sweep_settle(struct sweep *sweep, const char *time, const struct strings *required)
{
	if (time)
		choose_named_time(sweep, time);
	else
		choose_usual_time(sweep);
	for (size_t i = 0; i < required->count; i++)
		require(sweep, required->items[i]);
	list_counters(sweep);
}

struct text sweep_name_configuration(const struct sweep *sweep, size_t configuration,
                                     struct buffer *scratch)
{
	buffer_set(scratch, dictionary_key(&sweep->configurations, configuration));
	scratch->size--;
	for (size_t i = 0; i < scratch->size; i++)
		if (scratch->data[i] == '\t')
			scratch->data[i] = ',';
	return buffer_text(scratch);
}

void sweep_free(struct sweep *sweep)
{
	for (size_t run = 0; run < sweep->run_index.count; run++)
		free(sweep->runs[run].readings.slots);
	dictionary_free(&sweep->heading);
	dictionary_free(&sweep->configurations);
	dictionary_free(&sweep->sets);
	dictionary_free(&sweep->metric_names);
	dictionary_free(&sweep->run_index);
	buffer_free(&sweep->digits);
	free(sweep->metrics);
	free(sweep->runs);
	free(sweep->counters);
}
