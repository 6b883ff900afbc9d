#include "common/timeline/moments.h"

#include "common/base/memory.h"

enum { BATCH = 1024 };
#define NO_SERIES UINT32_MAX

struct metric_state {
	struct number value;
	uint64_t serial; /* of the moment that gave it */
};

struct series_state {
	struct number value;
	bool has_reading, knows_reset;
	uint64_t time, reset;
	uint32_t next; /* of the same owner */
};

/*
 * What makes a series part of a moment. In a table of dumps that is its source, so that absent
 * stats become 0; in any other, its metric. Work thus follows the readings, not all the series.
 */
struct owner {
	uint32_t first;  /* series */
	uint32_t span;   /* a source's simTicks, or NO_METRIC */
	uint64_t serial; /* of the last moment that it took part in */
};

static uint32_t source_of(const struct moments *moments, uint32_t metric)
{
	return metric == NO_METRIC ? 0 : moments->samples->metrics[metric].source;
}

static struct owner *owner_of(const struct moments *moments, uint32_t metric)
{
	return &moments->owners[moments->samples->in_dumps ? source_of(moments, metric) : metric];
}

static void link_series(struct moments *moments)
{
	for (uint32_t i = (uint32_t)moments->counters->series_count; i-- > 0;) {
		uint32_t metric = moments->counters->series[i].metric;

		if (metric == NO_METRIC && !moments->samples->in_dumps)
			continue;
		moments->series[i].next = owner_of(moments, metric)->first;
		owner_of(moments, metric)->first = i;
	}
}

struct moments moments_open(struct samples *samples, const struct counters *counters)
{
	size_t metrics = samples->count; /* no fewer than the sources */
	struct moments moments = {
		.readings = allocate(counters->series_count, sizeof *moments.readings),
		.repeated = NO_METRIC,
		.samples = samples,
		.counters = counters,
		.batch = allocate(BATCH, sizeof *moments.batch),
		.metrics = allocate(metrics, sizeof *moments.metrics),
		.series = allocate(counters->series_count, sizeof *moments.series),
		.owners = allocate(metrics, sizeof *moments.owners),
		.any_span = NO_METRIC};

	for (size_t i = 0; i < metrics; i++)
		moments.owners[i] = (struct owner){NO_SERIES, NO_METRIC};
	for (uint32_t i = 0; i < metrics; i++)
		if (samples->in_ticks && metric_is_span(&samples->metrics[i]))
			moments.any_span = owner_of(&moments, i)->span = i;
	link_series(&moments);
	return moments;
}

static const struct sample *peek(struct moments *moments)
{
	if (moments->next == moments->batch_size) {
		moments->batch_size =
			samples_fetch(moments->samples, moments->fetched, moments->batch, BATCH);
		moments->fetched += moments->batch_size;
		moments->next = 0;
	}
	return moments->next < moments->batch_size ? &moments->batch[moments->next] : NULL;
}

/* True if it brings another owner's series into the moment. */
static bool take_sample(struct moments *moments, const struct sample *sample)
{
	struct metric_state *state = &moments->metrics[sample->metric];
	struct owner *owner = owner_of(moments, sample->metric);

	if (state->serial != moments->serial)
		*state = (struct metric_state){sample->value, moments->serial};
	else if (moments->samples->metrics[sample->metric].kept)
		moments->repeated = sample->metric;
	if (owner->serial == moments->serial)
		return false;
	owner->serial = moments->serial;
	for (uint32_t i = owner->first; i != NO_SERIES; i = moments->series[i].next)
		moments->readings[moments->count++].series = &moments->counters->series[i];
	return true;
}

static const struct number *value_now(const struct moments *moments, uint32_t metric)
{
	if (metric == NO_METRIC || moments->metrics[metric].serial != moments->serial)
		return NULL;
	return &moments->metrics[metric].value;
}

/* Nothing marks a reset, but simTicks counts from the last one. */
static bool find_reset(const struct moments *moments, uint32_t metric, uint64_t *reset)
{
	uint32_t own = owner_of(moments, metric)->span;
	const struct number *span = value_now(moments, own != NO_METRIC ? own : moments->any_span);
	uint64_t ticks;

	if (!span || !number_to_unsigned(*span, 0, &ticks) || ticks > moments->time)
		return false;
	*reset = moments->time - ticks;
	return true;
}

static void fill_reading(const struct moments *moments, struct reading *reading)
{
	struct series_state *state = &moments->series[reading->series - moments->counters->series];
	const struct number *value = value_now(moments, reading->series->metric);
	uint64_t reset = 0;
	bool knows_reset = find_reset(moments, reading->series->metric, &reset);
	bool can_tell = knows_reset && state->knows_reset;

	reading->absent = !value;
	reading->value = value ? *value : number_integer(0);
	reading->surely = can_tell && reset == state->reset && reset != state->time;
	reading->continues = can_tell ? reading->surely : state->has_reading;
	reading->before = state->value;
	reading->start = state->has_reading ? state->time : moments->time;
	if (knows_reset && !reading->continues)
		reading->start = state->has_reading && state->time > reset ? state->time : reset;
	*state = (struct series_state){reading->value, true,  knows_reset,
	                               moments->time,  reset, state->next};
}

static int compare_readings(const void *first, const void *second)
{
	const struct reading *a = first, *b = second;

	return (a->series > b->series) - (a->series < b->series);
}

bool moments_next(struct moments *moments)
{
	const struct sample *sample = peek(moments);
	size_t owners = 0;

	if (!sample)
		return false;
	uint32_t dump = sample->dump;
	moments->time = sample->time;
	moments->serial++;
	moments->count = 0;
	do {
		owners += take_sample(moments, sample);
		moments->next++;
	} while ((sample = peek(moments)) && sample->time == moments->time && sample->dump == dump);
	if (owners > 1)
		qsort(moments->readings, moments->count, sizeof *moments->readings,
		      compare_readings);
	for (size_t i = 0; i < moments->count; i++)
		fill_reading(moments, &moments->readings[i]);
	return true;
}

void moments_close(struct moments *moments)
{
	free(moments->readings);
	free(moments->batch);
	free(moments->metrics);
	free(moments->series);
	free(moments->owners);
}
