#include "filters/compare/tsvsteps/news.h"

#include "common/base/memory.h"

bool event_is_worse(const struct inquiry *inquiry, const struct finding *finding,
                    const struct event *event)
{
	const struct series *series = &inquiry->history.set.series[finding->series];

	if (event->shape == SHAPE_STOPPED)
		return true;
	if (gate_is_set(&inquiry->gate))
		return gate_limit(&inquiry->gate, series, event_is_rise(event)) != NULL;
	return event_is_rise(event) != (series_direction(series) == MORE_IS_BETTER);
}

static enum urgency urgency_of(const struct inquiry *inquiry, const struct finding *finding,
                               const struct event *event)
{
	if (!event->is_recent)
		return NEWS_EARLIER;
	if (event_fails(event))
		return NEWS_FAILS;
	return event->status == STATUS_PLAIN && event_is_worse(inquiry, finding, event)
	               ? NEWS_WORSE
	               : NEWS_RECENT;
}

static void add(struct news *news, struct story story)
{
	news->stories = grow(news->stories, &news->capacity, news->count + 1, sizeof story);
	news->stories[news->count++] = story;
	news->counts[story.urgency]++;
}

static double size_of(const struct story *story)
{
	double size = fabs(number_to_double(story->after) / number_to_double(story->before) - 1);

	return isnan(size) ? 0 : size;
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

static struct story story_of_leap(const struct finding *finding)
{
	const struct sample *last = finding->leap - 1;

	while (!isfinite(last->value))
		last--;
	return (struct story){finding,
	                      NULL,
	                      last,
	                      finding->leap,
	                      finding->level,
	                      finding->latest,
	                      finding->detection.leap - 1,
	                      NEWS_UNCONFIRMED};
}

struct news news_gather(const struct inquiry *inquiry)
{
	struct news news = {0};

	for (const struct finding *it = inquiry->findings; it < inquiry->findings + inquiry->count;
	     it++) {
		for (size_t i = 0; i < it->count; i++) {
			const struct event *event = &it->events[i];
			size_t age = event->shape == SHAPE_STOPPED ? it->missed
			                                           : it->nights - 1 - event->night;

			if (event->status != STATUS_HIDDEN)
				add(&news, (struct story){it, event, event->last, event->first,
				                          event->before, event->after, age,
				                          urgency_of(inquiry, it, event)});
		}
		if (it->leap)
			add(&news, story_of_leap(it));
	}
	if (news.count > 0)
		qsort(news.stories, news.count, sizeof *news.stories, most_urgent_first);
	return news;
}
