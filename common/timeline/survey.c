#include "common/timeline/survey.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/table/names.h"
#include "common/timeline/moments.h"
#include "common/timeline/stat_kind.h"

struct survey {
	struct counters *counters;
	const struct samples *samples;
	bool *absent; /* for each counter: from some dump */
	bool cumulative, continues;
};

void counter_list(struct dictionary *list, const struct counter *counter)
{
	dictionary_add(list, text_of(counter->name));
}

static void note_value(struct counter *counter, struct number value)
{
	value.digits = (int128)magnitude_of(value.digits);
	if (!number_present(counter->largest) || number_compare(value, counter->largest) > 0)
		counter->largest = value;
	for (; - value.exponent > counter->decimals; value.exponent++, value.digits /= 10)
		if (value.digits % 10 != 0)
			counter->decimals = -value.exponent;
}

static void note_reading(struct survey *survey, const struct reading *reading)
{
	const struct series *series = reading->series;
	struct counter *counter = &survey->counters->items[series->counter];

	survey->absent[series->counter] |= reading->absent;
	survey->cumulative |= reading->surely;
	survey->continues |= reading->continues;
	if (!counter->model && !reading->absent)
		counter->model = &survey->samples->metrics[series->metric];
	if (reading->value.kind != NUMBER_FINITE)
		return;
	note_value(counter, reading->value);
	if (reading->continues && !counter->falls && number_present(reading->before))
		counter->falls = number_compare(reading->value, reading->before) < 0;
}

/* An entry that matches nothing at all has had its own warning. */
static void warn_of_absences(const struct survey *survey)
{
	const struct counters *counters = survey->counters;
	struct dictionary names = {0};

	for (size_t i = 0; i < counters->series_count; i++) {
		const struct series *series = &counters->series[i];

		if (survey->absent[series->counter] && series->metric != NO_METRIC)
			counter_list(&names, &counters->items[series->counter]);
	}
	if (names.count > 0)
		warn("absent from some dumps, and 0 there: %s", names_list(&names).string);
	dictionary_free(&names);
}

static bool is_count(const struct counter *counter)
{
	return counter->model && stat_is_count(counter->model->name, metric_unit(counter->model),
	                                       counter->decimals > 0);
}

static void choose_counts(struct counters *counters)
{
	struct dictionary names = {0};

	for (size_t i = 0; i < counters->count; i++) {
		struct counter *counter = &counters->items[i];

		counter->differenced = !counter->falls && is_count(counter);
		if (counter->differenced)
			counter_list(&names, counter);
	}
	if (names.count > 0)
		report("--delta took differences of %zu counter%s: %s", names.count,
		       names.count == 1 ? "" : "s", names_list(&names).string);
	else
		warn("--delta changed nothing: no counter is a count that only grows");
	dictionary_free(&names);
}

uint64_t survey_counters(struct counters *counters, struct samples *samples, uint64_t end,
                         bool delta, bool fills_ratios)
{
	struct survey survey = {counters, samples, allocate(counters->count, sizeof(bool))};
	struct moments moments = moments_open(samples, counters);
	uint64_t later = 0;

	while (moments_next(&moments)) {
		later += moments.time > end;
		for (size_t i = 0; later == 0 && i < moments.count; i++)
			note_reading(&survey, &moments.readings[i]);
	}
	if (moments.repeated != NO_METRIC)
		warn("%s has several values at one time; took the first",
		     quote(text_of(samples->metrics[moments.repeated].name)).string);
	for (struct counter *at = counters->items; at < counters->items + counters->count; at++)
		at->fills_gaps = fills_ratios || is_count(at);
	if (fills_ratios)
		warn_of_absences(&survey);
	if (delta && survey.continues)
		choose_counts(counters);
	else if (delta)
		warn("--delta changed nothing: no dump carries on from the one before");
	else if (survey.cumulative)
		warn("the dumps are cumulative, with no reset between; --delta takes differences");
	moments_close(&moments);
	free(survey.absent);
	return later;
}
