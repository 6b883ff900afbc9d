#include "filters/compare/tsvsteps/findings.h"

#include <math.h>

#include "common/base/memory.h"
#include "common/number/percent.h"
#include "filters/compare/tsvsteps/detect.h"

enum {
	NOISE_DIGITS = 3,
	RATIO_DIGITS = 4,
	DOUBLE_DIGITS = 15,
	TELLING_NIGHTS = 10, /* fewer may look like a counter, or like a mixture, by chance */
	SLACK = 2,           /* nights by which a step may move as more of them come */
};

const char *const status_names[STATUS_HIDDEN] = {
	[STATUS_PLAIN] = "",        [STATUS_ABOVE] = "above",
	[STATUS_BELOW] = "below",   [STATUS_ACCEPTED] = "accepted",
	[STATUS_UNDONE] = "undone",
};

static int whole_digits(struct number number)
{
	return digit_count(magnitude_of(number.digits)) + number.exponent;
}

/* Rounds `number` where so many digits of `guide` end, but keeps as many of its own. */
static struct number round_like(struct number number, struct number guide, int digits)
{
	int extra = whole_digits(number) - whole_digits(guide);

	if (guide.digits == 0 || guide.kind != NUMBER_FINITE)
		return number;
	return number_round(number, digits + (extra > 0 ? extra : 0));
}

struct number ratio_between(struct number before, struct number after)
{
	struct number ratio = number_divide(after, before);

	return round_like(ratio, number_subtract(ratio, number_integer(1)), RATIO_DIGITS);
}

struct number percent_between(struct number before, struct number after)
{
	struct number size = number_sign(before) < 0 ? number_negate(before) : before;

	size.exponent -= 2;
	return number_round(number_divide(number_subtract(after, before), size), NOISE_DIGITS);
}

struct change_text change_between(struct number before, struct number after)
{
	struct number percent = percent_between(before, after);
	struct change_text text = {"+"};

	if (!number_present(percent))
		return (struct change_text){"from 0"};
	memcpy(format_number(text.string + (percent.digits > 0), percent), "%", 2);
	return text;
}

/* Without the error that taking a mean leaves in a double's last digit. */
static struct number decimal_of(double value)
{
	struct number number = number_from_double(value);

	return number.exponent < 0 ? number_round(number, DOUBLE_DIGITS) : number;
}

static struct level describe(const struct plateau *plateau, size_t end, const struct series *series,
                             const struct nights *nights)
{
	struct level level = {
		&series->samples[nights->starts[plateau->start]], plateau->start,
		.noise = number_round(number_from_double(plateau->noise), NOISE_DIGITS),
		.drifted = plateau->drifted};

	level.value = round_like(decimal_of(plateau->mean), level.noise, NOISE_DIGITS - 1);
	for (const struct sample *it = level.first; it < series->samples + nights->starts[end];
	     it++)
		level.rows += isnan(it->value) == 0;
	return level;
}

static int compare_change(struct number before, struct number after, struct number percent)
{
	return percent_compare(number_subtract(after, before), before, percent);
}

static enum status judge(const struct gate *gate, struct number before, struct number after)
{
	int direction = number_compare(after, before);
	struct number limit = direction > 0 ? gate->above : gate->below;

	if (direction == 0 ||
	    (number_present(gate->least) && compare_change(before, after, gate->least) < 0))
		return STATUS_HIDDEN;
	if (!number_present(limit) || compare_change(before, after, limit) <= 0)
		return STATUS_PLAIN;
	return direction > 0 ? STATUS_ABOVE : STATUS_BELOW;
}

/* A later step has brought the series back to within the limit, or within its noise. */
static bool is_undone(const struct gate *gate, const struct level *step, const struct level *last)
{
	const struct level *before = step - 1;
	double left = number_to_double(number_subtract(last->value, before->value));

	return step != last && (judge(gate, before->value, last->value) != step->status ||
	                        fabs(left) <= number_to_double(before->noise));
}

static void judge_steps(const struct gate *gate, struct finding *finding)
{
	struct level *last = &finding->levels[finding->count - 1];

	finding->levels[0].status = STATUS_HIDDEN;
	for (struct level *step = finding->levels + 1; step <= last; step++) {
		step->is_recent = finding->nights - step->night <= (size_t)gate->recent;
		step->status = judge(gate, step[-1].value, step->value);
		if (level_fails(step) && !step->is_recent)
			step->status = STATUS_PLAIN;
		if (level_fails(step) && is_undone(gate, step, last))
			step->status = STATUS_UNDONE;
	}
}

/* The one step nearest to a night, if it is within SLACK. */
static struct level *step_near(const struct finding *finding, size_t night)
{
	struct level *nearest = NULL;
	size_t least = SLACK + 1;

	for (struct level *it = finding->levels + 1; it < finding->levels + finding->count; it++) {
		size_t distance = it->night > night ? it->night - night : night - it->night;

		if (distance < least) {
			least = distance;
			nearest = it;
		}
	}
	return nearest;
}

static void accept_steps(struct accepted *accepted, const struct history *history,
                         struct finding *finding, const struct nights *nights)
{
	struct buffer keys = {0};

	history_add_keys(history, finding->series, &keys);
	for (size_t i = 0; i < accepted->count; i++) {
		struct acceptance *entry = &accepted->entries[i];
		size_t night =
			accepted_night(entry, buffer_text(&keys), history, finding->series, nights);
		struct level *step = night == SIZE_MAX ? NULL : step_near(finding, night);

		if (step && step->status != STATUS_HIDDEN)
			step->status = STATUS_ACCEPTED;
		/* One that comes ahead of its step must not be taken for a mistake. */
		if (night != SIZE_MAX && finding->leap && night + SLACK >= finding->nights) {
			finding->leap = NULL;
			entry->was_used = true;
		}
		entry->was_used |= step != NULL;
	}
	buffer_free(&keys);
}

/* Levels with only hidden steps between them are drawn as one, at the mean of their rows. */
static void join_hidden(struct finding *finding)
{
	struct level *end = finding->levels + finding->count;

	for (struct level *first = finding->levels, *next; first < end; first = next) {
		struct number total = number_integer(0), drawn = first->value;
		size_t rows = 0;

		next = first;
		do {
			total = number_add(
				total, number_multiply(next->value, number_integer(next->rows)));
			rows += next->rows;
		} while (++next < end && next->status == STATUS_HIDDEN);
		if (next > first + 1)
			drawn = round_like(number_divide(total, number_integer(rows)),
			                   number_subtract(first[1].value, drawn), NOISE_DIGITS);
		for (struct level *it = first; it < next; it++)
			it->drawn = drawn;
	}
}

static bool leap_matters(const struct gate *gate, const struct finding *finding)
{
	enum status status =
		judge(gate, finding->levels[finding->count - 1].value, finding->latest);

	return status != STATUS_HIDDEN && (status != STATUS_PLAIN || !gate_is_set(gate));
}

static void find_levels(const struct gate *gate, struct finding *finding,
                        const struct nights *nights)
{
	struct detection found = detect(nights->values, nights->count);

	finding->count = found.count;
	finding->levels = allocate(found.count, sizeof *finding->levels);
	for (size_t i = 0; i < found.count; i++)
		finding->levels[i] =
			describe(&found.plateaus[i],
		                 i + 1 < found.count ? found.plateaus[i + 1].start : nights->count,
		                 finding->series, nights);
	finding->latest = decimal_of(nights->values[nights->count - 1]);
	finding->leap_nights = found.leap;
	if (found.leap > 0 && leap_matters(gate, finding))
		finding->leap =
			&finding->series->samples[nights->starts[nights->count - found.leap]];
	free(found.plateaus);
}

/* Such as a build's number, or the time of the run: a column of numbers that measures nothing. */
static bool is_counter(const struct nights *nights)
{
	for (size_t i = 1; i < nights->count; i++)
		if (nights->values[i] <= nights->values[i - 1])
			return false;
	return nights->count >= TELLING_NIGHTS;
}

/* True repeats differ about as much as nights do, once their median has averaged them. */
static bool is_mixed(const struct finding *finding, const struct nights *nights)
{
	double repeats = (double)finding->series->count / (double)nights->count;

	for (const struct level *it = finding->levels; it < finding->levels + finding->count; it++)
		if (nights->scatter <= 5 * sqrt(repeats) * number_to_double(it->noise) ||
		    nights->scatter <= fabs(number_to_double(it->value)) / 10)
			return false;
	return nights->count >= TELLING_NIGHTS;
}

struct finding *findings_make(struct history *history, struct gate *gate)
{
	struct finding *findings = allocate(history->count, sizeof *findings);
	struct nights nights = {0};

	for (size_t i = 0; i < history->count; i++) {
		nights_gather(&nights, &history->axis, &history->series[i]);
		findings[i] = (struct finding){&history->series[i], .nights = nights.count};
		findings[i].is_counter = history->value_names.count == 0 && is_counter(&nights);
		if (nights.count == 0 || findings[i].is_counter)
			continue;
		find_levels(gate, &findings[i], &nights);
		findings[i].is_mixed = is_mixed(&findings[i], &nights);
		judge_steps(gate, &findings[i]);
		accept_steps(&gate->accepted, history, &findings[i], &nights);
		join_hidden(&findings[i]);
	}
	nights_free(&nights);
	return findings;
}
