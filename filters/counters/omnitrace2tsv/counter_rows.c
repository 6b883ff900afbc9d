#include "filters/counters/omnitrace2tsv/counter_rows.h"

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/spill_buffer.h"
#include "filters/counters/omnitrace2tsv/digits.h"
#include "filters/counters/omnitrace2tsv/meters.h"
#include "filters/counters/omnitrace2tsv/timemory.h"
#include "filters/counters/omnitrace2tsv/trace.h"
#include "filters/counters/omnitrace2tsv/track_name.h"

/* Differences that rise this often and never fall are unlikely: one chance in 9!. */
enum { SUSPECT_RISES = 8 };

/* What is kept for each counter. */
struct series {
	struct buffer before; /* the cells between the time and the value */
	struct buffer after;  /* the cells after the value, and the newline */
	bool is_wanted;

	bool is_closed_by_zero;
	bool holds_zero; /* which is a sample only if another value follows */
	struct trace_sample zero;

	struct number tick; /* if it counts energy */
	struct number previous;
	uint64_t rises;
	bool has_fallen;

	bool waits;   /* a GPU's power does too, to keep its place among the rows of energy */
	size_t meter; /* or NO_METER */
	bool has_rows;
	struct period period;
	int128 ticks;         /* the sum of its plain counts */
	struct number joules; /* the sum of the others */
};

/*
 * Rows of energy wait until we know which series of each meter is the longest. Nearly all are plain
 * counts, which wait as numbers. For any other, the series is FINISHED and the row follows.
 */
enum { SERIES_BITS = 64 - TICKS_MOST_BITS, FINISHED = (1 << SERIES_BITS) - 1 };

struct held_count {
	uint64_t nanoseconds;
	uint64_t ticks_and_series;
};

struct finished_row {
	size_t series, size; /* and then its bytes */
};

struct conversion {
	struct extraction *job;
	struct energy *energy;
	struct trace trace;
	struct series *series;
	size_t count, capacity;
	struct buffer metric;
	struct stamp stamp; /* of the last row */
	struct meters meters;
	struct spill_buffer held;
};

static inline void period_extend(struct period *period, uint64_t nanoseconds)
{
	period->first = nanoseconds < period->first ? nanoseconds : period->first;
	period->last = nanoseconds > period->last ? nanoseconds : period->last;
}

static void add_id(struct buffer *row, int32_t id)
{
	if (id != 0)
		row_integer(row, id);
	else
		row_empty(row);
}

static void add_place(struct conversion *conversion, struct series *series, struct track_name name)
{
	struct text metric = buffer_text(&conversion->metric);
	size_t start = series->before.size;

	series->tick = energy_place(conversion->energy, metric, &series->before);
	if (series->waits)
		series->meter = meters_find(&conversion->meters, metric,
		                            text_after(buffer_text(&series->before), start));
	if (number_present(series->tick))
		return;
	buffer_add(&series->before, name.kind);
	row_cell(&series->before, name.device);
}

__attribute__((noinline)) static struct series begin_series(struct conversion *conversion,
                                                            size_t number)
{
	const struct tracks *tracks = &conversion->trace.tracks;
	struct counter counter = tracks_counter(tracks, number);
	struct track_name name = track_name_split(dictionary_key(&tracks->strings, counter.name),
	                                          &conversion->metric);
	struct text metric = buffer_text(&conversion->metric);
	struct series series = {.is_wanted = extract_matches(conversion->job, metric),
	                        .meter = NO_METER,
	                        .period.first = UINT64_MAX,
	                        .joules = number_integer(0)};
	struct energy_event event;

	if (!series.is_wanted)
		return series;
	bool is_energy = energy_event_find(metric, &event);
	series.is_closed_by_zero = name.ends_in_zero || is_energy;
	series.waits = is_energy && !conversion->energy->settings->all;
	add_id(&series.before, counter.pid);
	if (name.thread.size > 0)
		row_cell(&series.before, name.thread);
	else
		add_id(&series.before, counter.tid);
	add_place(conversion, &series, name);
	row_empty(&series.before);
	row_text(&series.before, metric);

	row_text(&series.after, number_present(series.tick)
	                                ? text_of("Joules")
	                                : dictionary_key(&tracks->strings, counter.unit));
	for (size_t i = 0; conversion->energy->settings->statistics && i < TIMEMORY_STATISTICS; i++)
		row_empty(&series.after);
	if (!conversion->energy->settings->all)
		row_empty(&series.after);
	row_end(&series.after);
	return series;
}

static struct series *find_series(struct conversion *conversion, size_t counter)
{
	if (counter == conversion->count) {
		conversion->series = grow(conversion->series, &conversion->capacity, counter + 1,
		                          sizeof *conversion->series);
		conversion->series[conversion->count++] = begin_series(conversion, counter);
	}
	return &conversion->series[counter];
}

/* Starts a row, and returns where its value goes. */
static inline char *begin_row(struct conversion *conversion, const struct series *series,
                              const struct trace_sample *sample)
{
	struct extraction *job = conversion->job;
	char *out = buffer_reserve(&job->rows, job->labels.size + series->before.size +
	                                               series->after.size + 2 * (FORMAT_SIZE + 1));

	if (job->labels.size > 0)
		out = copy_padded(out, buffer_text(&job->labels));
	if (sample->has_time)
		out = put_time(out, &conversion->stamp, sample->nanoseconds);
	*out++ = '\t';
	return copy_padded(out, (struct text){series->before.data, series->before.size});
}

static inline void end_row(struct extraction *job, const struct series *series, char *out)
{
	*out++ = '\t';
	out = copy_padded(out, (struct text){series->after.data, series->after.size});
	job->rows.size = (size_t)(out - job->rows.data);
}

static inline void hold(struct conversion *conversion, struct series *series,
                        const struct trace_sample *sample, uint64_t ticks_and_series)
{
	struct buffer *tail = &conversion->held.tail;
	struct held_count held = {sample->nanoseconds, ticks_and_series};

	buffer_add(tail, TEXT_OF_OBJECT(held));
	spill_buffer_advance(&conversion->held);
	series->has_rows = true;
	if (sample->has_time)
		period_extend(&series->period, sample->nanoseconds);
}

/* Takes back the row that was just written from `start`, if it must wait. */
static void hold_last_row(struct conversion *conversion, struct series *series,
                          const struct trace_sample *sample, size_t start)
{
	struct buffer *rows = &conversion->job->rows;

	if (!series->waits)
		return;
	struct finished_row row = {sample->counter, rows->size - start};
	hold(conversion, series, sample, FINISHED);
	buffer_add(&conversion->held.tail, TEXT_OF_OBJECT(row));
	buffer_add(&conversion->held.tail, text_after(buffer_text(rows), start));
	rows->size = start;
}

__attribute__((noinline)) static void write_energy(struct conversion *conversion,
                                                   struct series *series,
                                                   const struct trace_sample *sample)
{
	struct number count = sample->is_real ? number_from_double(sample->real)
	                                      : number_integer(sample->integer);
	struct number previous = series->previous;
	bool cumulative = conversion->energy->settings->cumulative;

	series->previous = count;
	if (cumulative && previous.kind != NUMBER_MISSING) {
		count = number_subtract(count, previous);
	} else if (!series->has_fallen && number_present(count) && number_present(previous)) {
		series->rises += number_compare(count, previous) > 0;
		series->has_fallen = number_compare(count, previous) < 0;
	}
	struct number joules = energy_joules(conversion->energy, count, series->tick);
	/* A running total makes up for lost values; a difference does not. */
	if (sample->follows_loss && !cumulative)
		joules.kind = NUMBER_MISSING;
	series->joules = number_add(series->joules, joules);
	size_t start = conversion->job->rows.size;
	char *out = begin_row(conversion, series, sample);
	end_row(conversion->job, series, format_number(out, joules));
	hold_last_row(conversion, series, sample, start);
}

/* Nearly every energy sample: one of the kernel's counts, in a track that has shown differences. */
static inline bool is_plain_count(const struct series *series, const struct trace_sample *sample)
{
	return series->has_fallen && series->tick.exponent == -TICK_BITS && !sample->is_real &&
	       sample->has_time && !sample->follows_loss && sample->integer >> TICKS_MOST_BITS == 0;
}

static inline void write_sample(struct conversion *conversion, struct series *series,
                                const struct trace_sample *sample)
{
	bool is_plain = is_plain_count(series, sample);

	if (!is_plain && number_present(series->tick)) {
		write_energy(conversion, series, sample);
		return;
	}
	if (is_plain && series->waits && sample->counter < FINISHED) {
		series->ticks += sample->integer;
		hold(conversion, series, sample,
		     (uint64_t)sample->integer << SERIES_BITS | sample->counter);
		return;
	}
	size_t start = conversion->job->rows.size;
	char *out = begin_row(conversion, series, sample);

	series->ticks += is_plain ? sample->integer : 0;
	if (is_plain)
		out = put_ticks(out, (uint64_t)sample->integer);
	else if (sample->is_real)
		out = format_double(out, sample->real);
	else
		out = format_number(out, number_integer(sample->integer));
	end_row(conversion->job, series, out);
	hold_last_row(conversion, series, sample, start);
}

__attribute__((flatten)) static void take_sample(void *context, const struct trace_sample *sample)
{
	struct conversion *conversion = context;
	struct extraction *job = conversion->job;
	struct series *series = find_series(conversion, sample->counter);

	if (!series->is_wanted || job->input.failure)
		return;
	/* PAPI's counts are integers, so among them a 0.0 closed an earlier trace of this pid. */
	if (series->holds_zero && !(series->zero.is_real && number_present(series->tick)))
		write_sample(conversion, series, &series->zero);
	series->holds_zero = series->is_closed_by_zero &&
	                     (sample->is_real ? sample->real == 0 : sample->integer == 0);
	if (series->holds_zero)
		series->zero = *sample;
	else
		write_sample(conversion, series, sample);
	/* By the batch, so that a fault near the start leaves no rows for a later filter to add. */
	if (job->rows.size >= job->committed + OUTPUT_BATCH)
		extract_commit(job);
}

static void refuse_running_totals(struct conversion *conversion)
{
	const struct tracks *tracks = &conversion->trace.tracks;
	struct input *input = &conversion->job->input;

	for (size_t i = 0; i < conversion->count; i++) {
		if (conversion->series[i].has_fallen || conversion->series[i].rises < SUSPECT_RISES)
			continue;
		/* A cut would be forgiven by --allow-truncated, and this must not be. */
		if (input->cut) {
			free(input->failure);
			input->failure = NULL;
			input->cut = false;
		}
		input_fail(
			input,
			"%s only ever rises, like the running totals of omnitrace before 1.10.0; "
			"give --cumulative if it is one, and else --differences",
			quote(dictionary_key(&tracks->strings, tracks_counter(tracks, i).name))
				.string);
		return;
	}
}

static void choose_series(struct conversion *conversion)
{
	struct period *whole = &conversion->energy->period;

	whole->first = UINT64_MAX;
	for (size_t i = 0; i < conversion->count; i++) {
		const struct series *series = &conversion->series[i];
		struct meter_series offer = {
			i,
			(size_t)tracks_counter(&conversion->trace.tracks, i).pid,
			{.joules = number_add(
				 series->joules,
				 number_multiply(number_integer(series->ticks), series->tick))}};

		if (series->period.first <= series->period.last) {
			offer.cover.nanoseconds =
				(int64_t)(series->period.last - series->period.first);
			period_extend(whole, series->period.first);
			period_extend(whole, series->period.last);
		}
		if (series->has_rows && series->meter != NO_METER)
			meters_offer(&conversion->meters, series->meter, offer);
	}
	meters_warn(&conversion->meters, &conversion->job->input);
}

static void write_held(struct conversion *conversion)
{
	struct extraction *job = conversion->job;
	struct spill_reader reader = {&conversion->held};
	struct held_count held;

	choose_series(conversion);
	while (spill_reader_copy(&reader, &held, sizeof held)) {
		struct finished_row row = {held.ticks_and_series & FINISHED};
		struct trace_sample sample = {.nanoseconds = held.nanoseconds, .has_time = true};
		struct text bytes = {0};

		if (row.series == FINISHED && spill_reader_copy(&reader, &row, sizeof row))
			spill_reader_take(&reader, row.size, &bytes);
		const struct series *series = &conversion->series[row.series];
		if (series->meter != NO_METER &&
		    !meters_chose(&conversion->meters, series->meter, row.series))
			continue;
		if (row.size > 0)
			buffer_add(&job->rows, bytes);
		else
			end_row(job, series,
			        put_ticks(begin_row(conversion, series, &sample),
			                  held.ticks_and_series >> SERIES_BITS));
		if (job->rows.size >= job->committed + OUTPUT_BATCH)
			extract_commit(job);
	}
	spill_reader_close(&reader);
}

void counter_rows_write(struct energy *energy)
{
	struct input *input = &energy->job->input;
	struct conversion conversion = {energy->job, energy, {input, take_sample, &conversion}};

	trace_read(&conversion.trace);
	if (!input->failure && conversion.count == 0)
		input_warn(input,
		           "the trace has no counter values; omnitrace writes them only with "
		           "sampling on");
	if (!energy->settings->differences)
		refuse_running_totals(&conversion);
	if (energy_is_usable(energy))
		write_held(&conversion);
	spill_buffer_free(&conversion.held);
	meters_free(&conversion.meters);
	for (size_t i = 0; i < conversion.count; i++) {
		buffer_free(&conversion.series[i].before);
		buffer_free(&conversion.series[i].after);
	}
	free(conversion.series);
	buffer_free(&conversion.metric);
	trace_free(&conversion.trace);
}
