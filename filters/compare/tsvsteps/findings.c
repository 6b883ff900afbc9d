#include "filters/compare/tsvsteps/findings.h"

#include "common/base/memory.h"
#include "filters/compare/tsvsteps/recency.h"

enum {
	SLACK = 2,        /* nights by which a step may move as more of them come */
	DRIFT_SLACK = 20, /* the same for the end of a drift */
};

const char *const shape_names[] = {"step", "drift", "stopped"};
const char *const status_names[STATUS_HIDDEN] = {"",        "above",    "below",
                                                 "missing", "accepted", "undone"};

static bool is_hidden(const struct inquiry *inquiry, struct number before, struct number after)
{
	return number_compare(after, before) == 0 ||
	       (inquiry->least.argument &&
	        limit_compare(&inquiry->least, number_subtract(after, before), before) < 0);
}

const struct limit *limit_passed(const struct inquiry *inquiry, size_t series, struct number before,
                                 struct number after)
{
	const struct limit *limit = gate_limit(&inquiry->gate, &inquiry->history.set.series[series],
	                                       number_compare(after, before) > 0);

	if (!limit || is_hidden(inquiry, before, after))
		return NULL;
	return limit_compare(limit, number_subtract(after, before), before) > 0 ? limit : NULL;
}

/* A run that gave no value says nothing of its commit. */
static const struct sample *last_of_night(const struct nights *nights, size_t night)
{
	const struct sample *sample = nights->firsts[night + 1] - 1;

	while (!isfinite(sample->value))
		sample--;
	return sample;
}

/* Those that a drift took, or those at a step's level until the series leaves it. */
static size_t count_rows(const struct change *change, const struct nights *nights,
                         const bool *is_left)
{
	size_t last = change->reached, rows = 0;

	while (!change_is_drift(change) && last + 1 < nights->count && !is_left[last])
		last++;
	for (const struct sample *it = nights->firsts[change->left + 1];
	     it < nights->firsts[last + 1]; it++)
		rows += isfinite(it->value) != 0;
	return rows;
}

static void list_events(const struct inquiry *inquiry, struct finding *finding,
                        const struct nights *nights)
{
	const struct detection *found = &finding->detection;
	bool *is_left = allocate(nights->count, sizeof *is_left);

	for (size_t i = 0; i < found->count; i++)
		is_left[found->changes[i].left] = true;
	for (const struct change *it = found->changes; it < found->changes + found->count; it++) {
		struct event event = {last_of_night(nights, it->left),
		                      nights->firsts[it->reached],
		                      it->reached,
		                      count_rows(it, nights, is_left),
		                      round_level(found, it->before),
		                      round_level(found, it->after),
		                      round_noise(it->before),
		                      .shape = change_is_drift(it) ? SHAPE_DRIFT : SHAPE_STEP};

		event.counted_from = event.last;
		event.counted_level = event.before;
		event.limit = limit_passed(inquiry, finding->series, event.before, event.after);
		event.status = is_hidden(inquiry, event.before, event.after) ? STATUS_HIDDEN
		                                                             : STATUS_PLAIN;
		finding->events[finding->count++] = event;
	}
	free(is_left);
}

/* Other changes have brought the series back to within the limit, or within its noise. */
static bool is_undone(const struct inquiry *inquiry, const struct finding *finding,
                      const struct event *event)
{
	double left = number_to_double(number_subtract(finding->level, event->before));

	return !limit_passed(inquiry, finding->series, event->before, finding->level) ||
	       (left > 0) != event_is_rise(event) ||
	       (number_compare(finding->level, event->after) != 0 &&
	        fabs(left) <= number_to_double(event->noise));
}

static void judge_changes(const struct inquiry *inquiry, struct finding *finding,
                          const struct nights *nights)
{
	recency_find(inquiry, finding, nights);
	for (struct event *it = finding->events; it < finding->events + finding->count; it++)
		if (it->limit && it->is_recent)
			it->status = is_undone(inquiry, finding, it) ? STATUS_UNDONE
			             : event_is_rise(it)             ? STATUS_ABOVE
			                                             : STATUS_BELOW;
}

static void search(const struct inquiry *inquiry, struct finding *finding,
                   const struct nights *nights)
{
	const struct detection *found = &finding->detection;
	size_t last = nights->count - 1;

	finding->detection = detect(nights->values, nights->count);
	finding->events = allocate(found->count + 1, sizeof *finding->events);
	finding->latest = decimal_of(nights->values[last]);
	finding->level = round_level(found, detection_level(found, last));
	list_events(inquiry, finding, nights);
	judge_changes(inquiry, finding, nights);
	if (found->leap > 0 &&
	    (gate_is_set(&inquiry->gate) ? limit_passed(inquiry, finding->series, finding->level,
	                                                finding->latest) != NULL
	                                 : !is_hidden(inquiry, finding->level, finding->latest)))
		finding->leap = nights->firsts[nights->count - found->leap];
	while (last > 0 && nights->values[last - 1] < nights->values[last])
		last--;
	finding->only_rises = last == 0;
}

/* The one step nearest to a night, if it is within SLACK. */
static bool accept_step(struct finding *finding, size_t night)
{
	struct event *nearest = NULL;
	size_t least = SLACK + 1;

	for (struct event *it = finding->events; it < finding->events + finding->count; it++) {
		size_t distance = it->night > night ? it->night - night : night - it->night;

		if (it->shape == SHAPE_STEP && distance < least) {
			least = distance;
			nearest = it;
		}
	}
	if (nearest && nearest->status != STATUS_HIDDEN)
		nearest->status = STATUS_ACCEPTED;
	return nearest != NULL;
}

/* A drift is then counted from its level on that night. */
static bool accept_drifts(const struct inquiry *inquiry, struct finding *finding,
                          const struct nights *nights, size_t night)
{
	const struct detection *found = &finding->detection;
	bool is_used = false;

	for (size_t i = 0; i < found->count; i++) {
		const struct change *change = &found->changes[i];
		struct event *event = &finding->events[i];
		size_t until = night < change->reached ? night : change->reached;

		if (event->shape != SHAPE_DRIFT || night < change->left ||
		    night > change->reached + DRIFT_SLACK)
			continue;
		is_used = true;
		if (nights->firsts[until] <= event->counted_from || event->status == STATUS_HIDDEN)
			continue;
		event->counted_from = nights->firsts[until];
		event->counted_level =
			round_level(found, detection_drifted(found, change->left, until));
		if (!limit_passed(inquiry, finding->series, event->counted_level, event->after) &&
		    (event->limit || until == change->reached))
			event->status = STATUS_ACCEPTED;
	}
	return is_used;
}

static void accept(const struct inquiry *inquiry, struct finding *finding,
                   const struct nights *nights, struct acceptance *entry)
{
	const uint32_t *ages = inquiry->calendar.ages;
	size_t night = acceptance_night(entry, &inquiry->history, ages, nights);
	struct event *last = finding->count > 0 ? &finding->events[finding->count - 1] : NULL;

	entry->was_used |= night < nights->count && accept_step(finding, night);
	entry->was_used |= accept_drifts(inquiry, finding, nights, night);
	/* One that comes ahead of its step must not be taken for a mistake. */
	if (finding->leap && night < nights->count && night + SLACK >= nights->count) {
		finding->leap = NULL;
		entry->was_used = true;
	}
	if (finding->unchecked && acceptance_follows(entry, ages, finding->unchecked)) {
		finding->unchecked = NULL;
		entry->was_used = true;
	}
	if (last && last->shape == SHAPE_STOPPED && night + 1 >= nights->count) {
		last->status = STATUS_ACCEPTED;
		entry->was_used = true;
	}
}

static void add_stop(const struct inquiry *inquiry, struct finding *finding)
{
	const struct samples *samples = &inquiry->history.samples[finding->series];
	const struct sample *last = last_measured(samples);
	bool is_recent = finding->missed <= (size_t)inquiry->recent;
	bool fails = is_recent && gate_is_set(&inquiry->gate) && !inquiry->gate.allows_missing;

	last = last ? last : &samples->items[samples->count - 1];
	if (!finding->events)
		finding->events = allocate(1, sizeof *finding->events);
	finding->events[finding->count++] =
		(struct event){last,
	                       last,
	                       finding->nights,
	                       .before = finding->level,
	                       .shape = SHAPE_STOPPED,
	                       .status = fails ? STATUS_MISSING : STATUS_PLAIN,
	                       .is_recent = is_recent};
}

/*
 * It ages by the nights with a value that follow, so a series that never recovers goes on failing.
 */
static void find_unchecked(const struct inquiry *inquiry, struct finding *finding,
                           const struct nights *nights)
{
	const struct samples *samples = &inquiry->history.samples[finding->series];
	size_t recent = (size_t)inquiry->recent;

	for (const struct sample *it = samples->items; it < samples->items + samples->count; it++)
		finding->unchecked = isinf(it->value) ? it : finding->unchecked;
	finding->unchecked_is_recent =
		finding->unchecked && finding->missed <= recent &&
		(nights->count < recent ||
	         finding->unchecked > nights->firsts[nights->count - recent]);
}

void findings_make(struct inquiry *inquiry)
{
	const struct history *history = &inquiry->history;
	struct nights nights = {0};

	inquiry->calendar = calendar_of(history);
	inquiry->findings = allocate(history->set.keys.count, sizeof *inquiry->findings);
	for (size_t series = 0; series < history->set.keys.count; series++) {
		if (!series_is_measured(&history->set, series))
			continue;
		struct finding *finding = &inquiry->findings[inquiry->count++];

		nights_gather(&nights, history, series);
		*finding = (struct finding){series, nights.count,
		                            .missed = inquiry->calendar.missed[series]};
		if (nights.count < history->samples[series].count)
			find_unchecked(inquiry, finding, &nights);
		if (nights.count > 0)
			search(inquiry, finding, &nights);
		if (finding->missed > 0)
			add_stop(inquiry, finding);
		for (size_t i = 0; i < inquiry->accepted.count; i++)
			if (acceptance_fits(&inquiry->accepted.entries[i],
			                    dictionary_key(&history->set.keys, series)))
				accept(inquiry, finding, &nights, &inquiry->accepted.entries[i]);
	}
	nights_free(&nights);
}

static void join_levels(struct number *levels, size_t start, size_t end)
{
	struct number total = number_integer(0), gap = total;

	for (size_t i = start; i < end; i++) {
		total = number_add(total, levels[i]);
		gap = gap.digits == 0 ? number_subtract(levels[i], levels[start]) : gap;
	}
	struct number mean =
		round_like(number_divide(total, number_integer(end - start)), gap, NOISE_DIGITS);
	for (size_t i = start; gap.digits != 0 && i < end; i++)
		levels[i] = mean;
}

struct number *finding_levels(const struct finding *finding)
{
	const struct detection *found = &finding->detection;
	struct number *levels = allocate(finding->nights, sizeof *levels);
	bool *is_new = allocate(finding->nights + 1, sizeof *is_new);
	struct level previous = {0};

	for (size_t night = 0; night < finding->nights; night++) {
		struct level level = detection_level(found, night);

		levels[night] = night > 0 && level.mean == previous.mean
		                        ? levels[night - 1]
		                        : round_level(found, level);
		previous = level;
	}
	for (size_t i = 0; i < found->count; i++)
		for (size_t night = found->changes[i].left + 1; night <= found->changes[i].reached;
		     night++)
			is_new[night] |= finding->events[i].status != STATUS_HIDDEN;
	is_new[finding->nights] = true;
	for (size_t start = 0, end = 1; end <= finding->nights; end++)
		if (is_new[end]) {
			join_levels(levels, start, end);
			start = end;
		}
	free(is_new);
	return levels;
}
