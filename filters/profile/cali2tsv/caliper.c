/* Which of Caliper's quantities can be added, and what each is called. Only its name tells. */
#include "filters/profile/cali2tsv/caliper.h"

#include "common/base/memory.h"
#include "common/table/names.h"

enum verdict { NOT_ADDED, UNKNOWN, EXCLUSIVE, INCLUSIVE };

/* One way in which the file has a measurement. It may have it both exclusive and inclusive. */
struct candidate {
	struct buffer measurement; /* such as time.duration or papi.PAPI_TOT_CYC */
	bool is_inclusive, is_clock;
};

static bool is_any_of(struct text text, const char *const *names)
{
	while (*names && !text_is(text, *names))
		names++;
	return *names;
}

static bool holds_any_of(struct text text, const char *const *parts)
{
	while (*parts && !text_find(text, *parts))
		parts++;
	return *parts;
}

/* A sum of maxima is no sum, nor is a sum of ratios. Leaves what the operations work on. */
static enum verdict judge_operations(struct text *name)
{
	enum verdict verdict = EXCLUSIVE;

	while (text_find_byte(*name, '#')) {
		struct text operation = text_cut(name, '#');

		if (is_any_of(operation, (const char *[]){"inclusive", "iscale", NULL}))
			verdict = INCLUSIVE;
		else if (!is_any_of(operation, (const char *[]){"sum", "scale", "scount", NULL}))
			return NOT_ADDED;
	}
	return text_find_byte(*name, '/') || text_is(*name, "aggregate.slot") ? NOT_ADDED : verdict;
}

/* json-split calls a column by its alias alone. Leaves that without its mark. */
static enum verdict judge_alias(struct text *alias)
{
	static const char *const not_sums[] = {"Min",  "Max",  "Avg",  "min)",       "max)",
	                                       "avg)", "min ", "max ", "avg ",       "ariance",
	                                       "%",    "/",    "HWM",  "Node order", NULL};
	static const struct {
		const char *mark;
		enum verdict verdict;
	} marks[] = {{" (E)", EXCLUSIVE},
	             {" (exc)", EXCLUSIVE},
	             {" (I)", INCLUSIVE},
	             {" (inc)", INCLUSIVE}};

	if (holds_any_of(*alias, not_sums))
		return NOT_ADDED;
	for (size_t i = 0; i < COUNT_OF(marks); i++)
		if (text_take_end(alias, marks[i].mark))
			return marks[i].verdict;
	return is_any_of(*alias, (const char *[]){"Total time", "Time (total)", "Host Time",
	                                          "GPU Time", NULL})
	               ? INCLUSIVE
	               : EXCLUSIVE;
}

/* With no operation, as in a trace of events, an attribute may as well be a key or a timestamp. */
static enum verdict judge_plain(struct text name)
{
	static const char *const keys[] = {
		CALIPER_RANK,     "aggregate.slot", "time.offset",          "time.offset.ns",
		"time.timestamp", "loop.iteration", "loop.start_iteration", NULL};

	if (is_any_of(name, keys) || caliper_names_thread(name) || text_starts(name, "timeseries."))
		return NOT_ADDED;
	if (text_starts(name, "time.duration") || text_ends(name, ".activity.duration") ||
	    text_starts(name, "papi.") ||
	    is_any_of(name,
	              (const char *[]){"count", "scount", "region.count", "loop.iterations", NULL}))
		return EXCLUSIVE;
	return UNKNOWN;
}

/* Sets `measurement` to what the quantity measures. */
static enum verdict judge(const struct quantity *quantity, struct text *measurement)
{
	*measurement = quantity->name;
	if (text_equal(quantity->name, quantity->alias))
		return judge_alias(measurement);

	/* time.inclusive.duration only repeats time.duration, and a sum of peaks means nothing. */
	if (holds_any_of(*measurement, (const char *[]){".inclusive.", "highwatermark", NULL}))
		return NOT_ADDED;
	return text_find_byte(*measurement, '#') ? judge_operations(measurement)
	                                         : judge_plain(*measurement);
}

static bool is_clock(struct text measurement, struct text alias)
{
	return text_starts(measurement, "time.duration") ||
	       (judge_alias(&alias) != NOT_ADDED &&
	        is_any_of(alias,
	                  (const char *[]){"time", "Time", "Total time", "Time (total)", NULL}));
}

uint32_t caliper_metric(struct caliper *caliper, const struct quantity *quantity)
{
	struct text measurement, unit = quantity->unit;
	enum verdict verdict = judge(quantity, &measurement);

	if (verdict == UNKNOWN)
		dictionary_add(&caliper->unknown, quantity->name);
	if (verdict < EXCLUSIVE || measurement.size == 0)
		return CALIPER_NO_METRIC;
	if (unit.size == 0 && text_ends(measurement, ".ns") && !text_find(quantity->name, "scale#"))
		unit = text_of("ns");
	uint32_t metric =
		profile_metric(&caliper->profile, quantity->name, unit,
	                       verdict == INCLUSIVE ? PROFILE_INCLUSIVE : PROFILE_EXCLUSIVE);

	caliper->candidates = grow(caliper->candidates, &caliper->candidate_capacity, metric + 1,
	                           sizeof *caliper->candidates);
	struct candidate *candidate = &caliper->candidates[metric];
	candidate->is_inclusive = verdict == INCLUSIVE;
	candidate->is_clock = is_clock(measurement, quantity->alias);
	if (text_starts(measurement, "time.duration") ||
	    (candidate->is_clock && text_equal(quantity->name, quantity->alias)))
		measurement = text_of("time.duration");
	buffer_set(&candidate->measurement, measurement);
	return metric;
}

/* Each measurement is written once: as the file has it exclusive, if it does. */
static void name_metrics(struct caliper *caliper)
{
	struct dictionary written = {0};
	bool has_clock = false;

	for (int pass = 0; pass < 2; pass++)
		for (uint32_t i = 0; i < caliper->profile.metric_names.count; i++) {
			const struct candidate *candidate = &caliper->candidates[i];
			struct text name = buffer_text(&candidate->measurement);

			if (candidate->is_inclusive != (pass == 1))
				continue;
			if (!dictionary_add_new(&written, name)) {
				name.size = 0;
			} else if (candidate->is_clock && !has_clock) {
				name = text_of("time");
				has_clock = true;
			}
			profile_rename(&caliper->profile, i, name);
		}
	dictionary_free(&written);
}

void caliper_add_global(struct caliper *caliper, struct text name, struct text value)
{
	size_t count = caliper->global_names.count;

	if (!dictionary_add_new(&caliper->global_names, name))
		return;
	caliper->globals = grow(caliper->globals, &caliper->global_capacity, count + 1,
	                        sizeof *caliper->globals);
	buffer_set(&caliper->globals[count], value);
}

static struct text first_content(struct input *input)
{
	enum { ENOUGH = 1024 };

	input_begin_text(input);
	struct text start = input_peek(input, ENOUGH);
	while (start.size > 0 && strchr(" \t\r\n", start.data[0]))
		start = text_after(start, 1);
	return start;
}

void caliper_read(struct caliper *caliper, struct input *input)
{
	struct text start = first_content(input);

	if (text_starts(start, "{"))
		json_split_read(caliper, input);
	else if (text_starts(start, "__rec="))
		cali_stream_read(caliper, input);
	else if (text_starts(start, "Path ") || text_starts(start, "["))
		input_fail(input, "this form of Caliper's output has lost its paths; write a .cali "
		                  "file, or with cali-query -q 'SELECT * FORMAT json-split'");
	else
		input_fail(input,
		           start.size == 0
		                   ? "the input is empty"
		                   : "not from Caliper: neither a .cali file nor json-split");
	input->line = 0;
	if (caliper->unknown.count > 0 && !input->failure)
		input_warn(input, "left out numbers that are not known to add up: %s",
		           names_list(&caliper->unknown).string);
	if (caliper->profile.metric_names.count == 0)
		input_fail(input, "it has no sum, only values that cannot be added, such as the "
		                  "minimum, mean and maximum over ranks");
	name_metrics(caliper);
}

void caliper_free(struct caliper *caliper)
{
	for (size_t i = 0; i < caliper->global_names.count; i++)
		buffer_free(&caliper->globals[i]);
	for (size_t i = 0; i < caliper->profile.metric_names.count; i++)
		buffer_free(&caliper->candidates[i].measurement);
	free(caliper->globals);
	free(caliper->candidates);
	dictionary_free(&caliper->global_names);
	dictionary_free(&caliper->unknown);
	profile_free(&caliper->profile);
}
