#include "filters/compare/tsvsteps/news.h"

#include <math.h>

#include "common/base/memory.h"

/* A rise is for the worse, unless the gate is against falls alone. */
static enum urgency urgency_of(const struct gate *gate, const struct level *step)
{
	bool is_worse = number_compare(step->value, step[-1].value) > 0
	                        ? number_present(gate->above) || !gate_is_set(gate)
	                        : number_present(gate->below);

	if (!step->is_recent)
		return NEWS_EARLIER;
	if (level_fails(step))
		return NEWS_FAILS;
	return is_worse && step->status == STATUS_PLAIN ? NEWS_WORSE : NEWS_RECENT;
}

static void add(struct news *news, struct story story)
{
	news->stories = grow(news->stories, &news->capacity, news->count + 1, sizeof story);
	news->stories[news->count++] = story;
	news->counts[story.urgency]++;
}

static double size_of(const struct story *story)
{
	return fabs(number_to_double(story->after) / number_to_double(story->before) - 1);
}

static int most_urgent_first(const void *left, const void *right)
{
	const struct story *a = left, *b = right;

	if (a->urgency != b->urgency)
		return (int)a->urgency - (int)b->urgency;
	if (a->urgency == NEWS_EARLIER && a->age != b->age)
		return a->age < b->age ? -1 : 1;
	if (size_of(a) != size_of(b))
		return size_of(a) > size_of(b) ? -1 : 1;
	if (a->finding != b->finding)
		return a->finding < b->finding ? -1 : 1;
	return (a->age > b->age) - (a->age < b->age);
}

struct news news_gather(const struct finding *findings, size_t count, const struct gate *gate)
{
	struct news news = {0};

	for (const struct finding *it = findings; it < findings + count; it++) {
		for (size_t i = 1; i < it->count; i++) {
			const struct level *step = &it->levels[i];

			if (step->status != STATUS_HIDDEN)
				add(&news, (struct story){it, step->first, step, step[-1].value,
				                          step->value, it->nights - step->night,
				                          urgency_of(gate, step)});
		}
		if (it->leap)
			add(&news,
			    (struct story){it, it->leap, NULL, it->levels[it->count - 1].value,
			                   it->latest, it->leap_nights, NEWS_UNCONFIRMED});
	}
	if (news.count > 0)
		qsort(news.stories, news.count, sizeof *news.stories, most_urgent_first);
	return news;
}
