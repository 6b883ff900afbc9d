#include "filters/gpu/ncu2tsv/launch.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/row.h"
#include "filters/gpu/numeral.h"

/* Where a key last stood. */
struct key_use {
	size_t serial; /* of the launch */
	size_t metric, repeats;
};

void launch_start(struct launch *launch)
{
	launch_finish(launch);
	launch->kernel.size = launch->values.size = launch->count = 0;
	launch->id = launch->pid = launch->device = launch->stream = (struct number){0};
	memset(launch->grid, 0, sizeof launch->grid);
	memset(launch->block, 0, sizeof launch->block);
	launch->invocations = 1;
	launch->serial++;
	launch->line = launch->input->line;
	launch->is_open = true;
}

bool launch_take_size(struct text *text, uint64_t size[3])
{
	if (!text_take(text, "("))
		return false;
	for (size_t i = 0; i < 3; i++)
		if (!text_to_unsigned(text_trim(text_cut(text, i < 2 ? ',' : ')')), &size[i]))
			return false;
	return true;
}

void launch_set_invocations(struct launch *launch, struct text text)
{
	struct number count;

	if (!numeral_read(text, 0, &count) || !number_to_unsigned(count, 0, &launch->invocations) ||
	    launch->invocations > MOST_INVOCATIONS)
		input_fail(launch->input, "%s is not a count of invocations up to %d",
		           quote(text).string, MOST_INVOCATIONS);
}

static struct text todays_name(struct text name)
{
	if (text_is(name, "Memory [%]"))
		return text_of("Memory Throughput");
	return text_is(name, "Compute (SM) [%]") ? text_of("Compute (SM) Throughput") : name;
}

static struct key_use *use_of(struct launch *launch, size_t *key)
{
	*key = dictionary_add_next(&launch->keys, buffer_text(&launch->scratch));
	if (*key >= launch->use_capacity)
		launch->uses =
			grow(launch->uses, &launch->use_capacity, *key + 1, sizeof *launch->uses);
	return &launch->uses[*key];
}

/* A section's tables may each list a metric. One that only shares another's label gets a number. */
void launch_add(struct launch *launch, struct text section, struct text name, struct text unit,
                struct text value)
{
	struct metric metric = {.unit = unit_look_up(&launch->units, unit),
	                        .offset = launch->values.size,
	                        .size = value.size};

	launch->scratch.size = 0;
	row_text(&launch->scratch, section);
	cell_escape(&launch->scratch, todays_name(name));
	struct key_use *use = use_of(launch, &metric.key);
	if (use->serial == launch->serial) {
		const struct metric *first = &launch->metrics[use->metric];

		use->repeats++;
		if (first->unit == metric.unit && text_equal(metric_text(launch, first), value))
			return;
		buffer_printf(&launch->scratch, " #%zu", use->repeats + 1);
		use = use_of(launch, &metric.key);
	}
	*use = (struct key_use){launch->serial, launch->count};
	buffer_add(&launch->values, value);
	if (launch->count == launch->capacity)
		launch->metrics =
			grow(launch->metrics, &launch->capacity, launch->count + 1, sizeof metric);
	launch->metrics[launch->count++] = metric;
}

/* Without the mark of a doubtful value, and without the instances in "288 (24; 24; ...)". */
static struct text bare_value(struct text value)
{
	text_take(&value, "(!)");
	return text_trim(value.size > 0 && is_digit(value.data[0]) ? text_cut(&value, '(') : value);
}

static void convert(struct launch *launch, struct metric *metric)
{
	struct text spelt = metric_text(launch, metric), value = bare_value(spelt);
	struct number number = {0};
	char point = 0;

	if (launch->dot_lead != 0)
		point = (char)(launch->dot_lead > 0 ? '.' : ',');
	if (!text_equal_folded(value, text_of("n/a")) && !text_is(value, "no data"))
		metric->is_text = !numeral_read(value, point, &number);
	if (!metric->is_text && number_present(number))
		metric->value = unit_to_base(number, metric->unit);
	if (metric->is_text && metric->unit && value.size > 0 && is_digit(value.data[0]))
		input_fail(launch->input, "the value %s of %s is not a number", quote(spelt).string,
		           quote(metric_name(launch, metric)).string);
	metric->unit = metric->unit ? metric->unit->base : NULL;
	if (text_starts(spelt, "(!)") && !number_present(metric->value) && !launch->has_warned) {
		input_warn(launch->input,
		           "ncu has no value for %s of %s, so it is empty, as are others like it; "
		           "the launch may have failed",
		           quote(metric_name(launch, metric)).string,
		           quote(buffer_text(&launch->kernel)).string);
		launch->has_warned = true;
	}
}

/* Missing if there is no such metric. */
static struct number value_of(const struct launch *launch, const char *name)
{
	const struct metric *metric = launch_find(launch, name);

	return metric ? metric->value : (struct number){0};
}

/* Old reports have only the number of blocks and of threads, as metrics. */
static void supply_size(const struct launch *launch, const char *name, uint64_t size[3])
{
	if (size[0] == 0 && number_to_unsigned(value_of(launch, name), 0, &size[0]))
		size[1] = size[2] = 1;
}

void launch_finish(struct launch *launch)
{
	if (!launch->is_open || launch->input->failure)
		return;
	size_t line = launch->input->line;
	launch->input->line = launch->line; /* for messages */
	launch->is_open = false;
	if (launch->count == 0)
		input_fail(launch->input, "the launch of %s has no table of metrics",
		           quote(buffer_text(&launch->kernel)).string);
	for (size_t i = 0; i < launch->count; i++) {
		char point = numeral_point(bare_value(metric_text(launch, &launch->metrics[i])));

		launch->dot_lead += (point == '.') - (point == ',');
	}
	for (size_t i = 0; i < launch->count; i++)
		convert(launch, &launch->metrics[i]);
	supply_size(launch, "Grid Size", launch->grid);
	supply_size(launch, "Block Size", launch->block);
	if (!launch->input->failure)
		launch->sink->take(launch->sink->context, launch);
	launch->starts_run = false;
	launch->input->line = line;
}

void launch_free(struct launch *launch)
{
	buffer_free(&launch->kernel);
	buffer_free(&launch->values);
	buffer_free(&launch->scratch);
	dictionary_free(&launch->keys);
	unit_cache_free(&launch->units);
	free(launch->metrics);
	free(launch->uses);
}

const struct metric *launch_find(const struct launch *launch, const char *name)
{
	struct text wanted = text_of(name);

	for (size_t i = 0; i < launch->count; i++)
		if (text_equal(metric_name(launch, &launch->metrics[i]), wanted))
			return &launch->metrics[i];
	return NULL;
}

/* The twins .avg, .max and .min of the first are the same time again. */
bool launch_seconds(const struct launch *launch, struct number *seconds)
{
	static const char *const names[] = {"gpu__time_duration.sum", "Duration",
	                                    "gpu__time_duration.avg", "gpu__time_duration.max",
	                                    "gpu__time_duration.min"};

	for (size_t i = 0; i < COUNT_OF(names); i++) {
		const struct metric *metric = launch_find(launch, names[i]);

		if (metric && text_is(unit_name(metric->unit), "s")) {
			*seconds = metric->value;
			return true;
		}
	}
	*seconds = number_divide(value_of(launch, "sm__cycles_elapsed.avg"),
	                         value_of(launch, "sm__cycles_elapsed.avg.per_second"));
	return number_present(*seconds);
}
