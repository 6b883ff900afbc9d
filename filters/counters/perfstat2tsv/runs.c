#include "filters/counters/perfstat2tsv/runs.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/number/parse.h"
#include "filters/counters/perfstat2tsv/words.h"

struct total {
	size_t counter;
	uint64_t runtime; /* nanoseconds; 0 if not given */
};

static struct text key_of(struct run *run, const struct line *line)
{
	buffer_set(&run->key, line->place);
	buffer_add_byte(&run->key, '\n');
	buffer_add(&run->key, line->cgroup);
	buffer_add_byte(&run->key, '\n');
	buffer_add(&run->key, line->event);
	return buffer_text(&run->key);
}

bool run_knows(struct run *run, const struct line *line)
{
	return dictionary_find(&run->counters, key_of(run, line)) != DICTIONARY_ABSENT;
}

/* Notes one more line of this counter, and gives the counter's number. */
static size_t add_counter(struct run *run, const struct line *line)
{
	size_t count = run->counters.count;
	size_t counter = dictionary_add(&run->counters, key_of(run, line));

	if (counter == count) {
		run->listings = grow(run->listings, &run->listing_capacity, count + 1,
		                     sizeof *run->listings);
		run->listings[counter] = 0;
	}
	run->listing = ++run->listings[counter];
	run->shares_events |= run->listing > 1;
	return counter;
}

static struct number number_in(struct text text)
{
	struct number number = {0};

	if (text.size > 0 && !parse_plain(text, &number))
		parse_number(text, '.', &number);
	return number;
}

static bool is_multiplexed(const struct line *line)
{
	return line->running.size > 0 && !text_starts(line->running, "100");
}

static void forget_counters(struct run *run)
{
	dictionary_free(&run->counters);
	run->total_count = 0;
	run->shares_events = false;
}

static enum run_step begin(struct run *run, enum run_stage stage)
{
	forget_counters(run);
	run->stage = stage;
	run->intervals = run->rows = 0;
	run->first_sum = number_integer(0);
	run->first_is_estimate = false;
	return RUN_BEGINS;
}

/*
 * The columns are named before each run, and with --interval-clear before each interval. A whole
 * interval ends just after a round time, and the next one at twice that.
 */
static bool follows_whole_interval(double first, double second)
{
	double lateness = fmod(first, 0.05);

	return (lateness > 20e-6 && lateness < 2e-3 + first * 2e-3) ||
	       (second > 1.7 * first && second < 2.3 * first);
}

static bool is_next_interval(const struct run *run, struct number seconds)
{
	if (run->stage != RUN_INTERVALS || number_compare(seconds, run->seconds) < 0)
		return false;
	return !run->headed ||
	       follows_whole_interval(number_to_double(run->seconds), number_to_double(seconds));
}

static enum run_step begin_interval(struct run *run, const struct line *line)
{
	struct number seconds = number_in(line->time), value = number_in(line->value);
	enum run_step step = RUN_CONTINUES;

	if (!is_next_interval(run, seconds))
		step = begin(run, RUN_INTERVALS);
	for (size_t i = 0; run->shares_events && i < run->counters.count; i++)
		run->listings[i] = 0;
	buffer_set(&run->time, line->time);
	run->seconds = seconds;
	run->intervals++;
	run->rows_before = run->rows;
	run->rows = 0;
	if (number_present(value))
		run->first_sum = number_add(run->first_sum, value);
	run->first_is_estimate |= is_multiplexed(line);
	return step;
}

static enum run_step place_interval(struct run *run, const struct line *line)
{
	enum run_step step = RUN_CONTINUES;

	if (run->headed && text_equal(line->time, buffer_text(&run->time)))
		run->stage = RUN_NONE;
	if (run->stage != RUN_INTERVALS || !text_equal(line->time, buffer_text(&run->time)))
		step = begin_interval(run, line);
	run->rows++;
	if (run->intervals == 1 || run->shares_events) {
		add_counter(run, line);
		run->has_threads =
			place_kind(line->place) == PLACE_SINGLE && text_find_byte(line->place, '-');
	}
	return step;
}

/* Only -x marks a summary. Elsewhere it differs from a next run in that it adds up. */
static bool begins_summary(struct run *run, const struct line *line)
{
	struct number value = number_in(line->value);

	if (line->traits.summary)
		return true;
	if (!run_knows(run, line))
		return false;
	if (!number_present(value) || run->first_is_estimate ||
	    dictionary_find(&run->counters, key_of(run, line)) > 0)
		return true;
	double total = number_to_double(value), sum = number_to_double(run->first_sum);
	double rounding = (double)(run->intervals + 1) * pow(10, value.exponent) / 2;
	return fabs(total - sum) <= rounding + total / 1000;
}

static uint64_t runtime_of(const struct line *line)
{
	uint64_t runtime;

	return text_to_unsigned(line->runtime, &runtime) ? runtime : 0;
}

static void add_total(struct run *run, const struct line *line)
{
	size_t counter = add_counter(run, line);

	run->totals =
		grow(run->totals, &run->total_capacity, run->total_count + 1, sizeof *run->totals);
	run->totals[run->total_count++] = (struct total){counter, runtime_of(line)};
}

/* No two runs last the same number of nanoseconds, but all the events of one command do. */
static bool shares_runtime(const struct total *total, const struct line *line)
{
	enum { LEAST_TELLING = 1000 };

	return total->runtime >= LEAST_TELLING && total->runtime == runtime_of(line);
}

bool run_is_in_doubt(struct run *run, const struct line *line, const struct context *context)
{
	if ((run->stage != RUN_TOTALS && run->stage != RUN_SUMMARY) || run->titled ||
	    context->in_report || context->last != LINE_COUNTER ||
	    dictionary_find(&run->counters, key_of(run, line)) != 0)
		return false;
	/* With -a the events are started one after another, which takes some microseconds. */
	double first = (double)run->totals[0].runtime, again = (double)runtime_of(line);
	return is_multiplexed(line) ||
	       (line->runtime.size > 0 && fabs(first - again) <= first / 1000);
}

/* The number of the next counter ahead. False where the counters end. */
static bool peek_counter(struct run *run, struct input *input, size_t *ahead,
                         const struct context *context, size_t *counter)
{
	enum line_kind kind = LINE_REMARK;
	struct line line;
	struct text text;
	char form;

	while ((kind == LINE_REMARK || kind == LINE_SEQUEL) && input_peek_line(input, ahead, &text))
		kind = forms_parse(forms_strip(text, context), context, &line, &form);
	if (kind != LINE_COUNTER || line.time.size > 0)
		return false;
	*counter = dictionary_find(&run->counters, key_of(run, &line));
	return true;
}

/* A next run has the same counters in the same order, and then ends or starts again. */
void run_look_ahead(struct run *run, const struct line *line, struct input *input,
                    const struct context *context)
{
	size_t ahead = 0, counter;

	for (size_t i = 1; i <= run->total_count && !run->goes_on; i++) {
		if (!peek_counter(run, input, &ahead, context, &counter)) {
			run->goes_on = i < run->total_count && shares_runtime(run->totals, line);
			return;
		}
		run->goes_on = counter != run->totals[i % run->total_count].counter;
	}
	if (run->goes_on && !is_multiplexed(line) && run->totals[0].runtime != runtime_of(line))
		input_warn(input,
		           "%s comes again, counted for nearly as long, and is taken to be of the "
		           "same run; perf stat -o FILE --append marks where each run starts",
		           quote(line->event).string);
}

/* With no title to go by, a run ends at other text or where a counter comes again. */
static bool ends_totals(struct run *run, const struct line *line, const struct context *context)
{
	if (run->titled || context->in_report)
		return run->titled;
	if (context->last != LINE_COUNTER)
		return true;
	size_t number = dictionary_find(&run->counters, key_of(run, line));
	if (number == 0 || number == DICTIONARY_ABSENT)
		return number == 0 && !run->goes_on;
	return !is_multiplexed(line) && !run->shares_events &&
	       !shares_runtime(&run->totals[run->total_count - 1], line);
}

static enum run_step place_total(struct run *run, const struct line *line,
                                 const struct context *context)
{
	enum run_step step = RUN_CONTINUES;

	if (run->stage == RUN_INTERVALS && begins_summary(run, line)) {
		run->stage = RUN_SUMMARY;
		forget_counters(run);
	} else if ((run->stage != RUN_TOTALS && run->stage != RUN_SUMMARY) ||
	           (!(line->traits.summary && run->stage == RUN_SUMMARY) &&
	            ends_totals(run, line, context))) {
		step = begin(run, RUN_TOTALS);
	}
	add_total(run, line);
	return run->stage == RUN_SUMMARY ? RUN_REPEATS : step;
}

static enum run_step place_footer(struct run *run, const struct line *line)
{
	enum run_step step = RUN_CONTINUES;

	if (run->stage == RUN_NONE || run->titled ||
	    (run->stage == RUN_FOOTER && run_knows(run, line)))
		step = begin(run, RUN_FOOTER);
	run->stage = RUN_FOOTER;
	dictionary_add(&run->counters, key_of(run, line));
	return step;
}

enum run_step run_place(struct run *run, const struct line *line, enum line_kind kind, char form,
                        const struct context *context)
{
	run->listing = 1;
	if (form != run->form)
		run->stage = RUN_NONE;
	enum run_step step = kind == LINE_FOOTER   ? place_footer(run, line)
	                     : line->time.size > 0 ? place_interval(run, line)
	                                           : place_total(run, line, context);
	run->form = form;
	run->titled = run->headed = run->goes_on = false;
	return step;
}

void run_free(struct run *run)
{
	dictionary_free(&run->counters);
	free(run->totals);
	free(run->listings);
	buffer_free(&run->key);
	buffer_free(&run->time);
}
