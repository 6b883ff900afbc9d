#include "filters/perfstat2tsv/runs.h"

#include <math.h>

#include "common/number/parse.h"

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

static struct number number_in(struct text text)
{
	struct number number = {0};

	if (text.size > 0 && !parse_plain(text, &number) && !parse_number(text, '.', &number))
		number.kind = NUMBER_MISSING;
	return number;
}

static bool is_multiplexed(const struct line *line)
{
	return line->running.size > 0 && !text_starts(line->running, "100");
}

static enum run_step begin(struct run *run, enum run_stage stage)
{
	dictionary_free(&run->counters);
	run->stage = stage;
	run->intervals = 0;
	run->first_sum = number_integer(0);
	run->first_is_estimate = false;
	return RUN_BEGINS;
}

static enum run_step begin_interval(struct run *run, const struct line *line)
{
	struct number seconds = number_in(line->time), value = number_in(line->value);
	enum run_step step = RUN_CONTINUES;

	if (run->stage != RUN_INTERVALS || number_compare(seconds, run->seconds) < 0)
		step = begin(run, RUN_INTERVALS);
	buffer_set(&run->time, line->time);
	run->seconds = seconds;
	run->intervals++;
	if (number_present(value))
		run->first_sum = number_add(run->first_sum, value);
	run->first_is_estimate |= is_multiplexed(line);
	return step;
}

static enum run_step place_interval(struct run *run, const struct line *line)
{
	enum run_step step = RUN_CONTINUES;

	if (run->stage != RUN_INTERVALS || !text_equal(line->time, buffer_text(&run->time)))
		step = begin_interval(run, line);
	if (run->intervals == 1)
		dictionary_add(&run->counters, key_of(run, line));
	return step;
}

/* Only -x marks a summary. Elsewhere it differs from a next run in that it adds up. */
static bool begins_summary(struct run *run, const struct line *line)
{
	struct number value = number_in(line->value);

	if (line->summary)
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

/* With no title to go by, a run ends at other text or where a counter comes again. */
static bool ends_totals(struct run *run, const struct line *line, const struct context *context)
{
	if (run->titled || context->in_report)
		return run->titled;
	if (context->last != LINE_COUNTER)
		return true;
	size_t number = dictionary_find(&run->counters, key_of(run, line));
	/* Groups that take turns often share an event. */
	return number == 0 || (number != DICTIONARY_ABSENT && !is_multiplexed(line));
}

static enum run_step place_total(struct run *run, const struct line *line,
                                 const struct context *context)
{
	enum run_step step = RUN_CONTINUES;

	if (run->stage == RUN_INTERVALS && begins_summary(run, line)) {
		run->stage = RUN_SUMMARY;
		dictionary_free(&run->counters);
	} else if ((run->stage != RUN_TOTALS && run->stage != RUN_SUMMARY) ||
	           (!(line->summary && run->stage == RUN_SUMMARY) &&
	            ends_totals(run, line, context))) {
		step = begin(run, RUN_TOTALS);
	}
	dictionary_add(&run->counters, key_of(run, line));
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
	if (form != run->form)
		run->stage = RUN_NONE;
	enum run_step step = kind == LINE_FOOTER   ? place_footer(run, line)
	                     : line->time.size > 0 ? place_interval(run, line)
	                                           : place_total(run, line, context);
	run->form = form;
	run->titled = false;
	return step;
}

void run_free(struct run *run)
{
	dictionary_free(&run->counters);
	buffer_free(&run->key);
	buffer_free(&run->time);
}
