#include "filters/compare/tsvsteps/recency.h"

#include "filters/compare/tsvsteps/evidence.h"

enum {
	MOST_REPLAYS = 30,
	MOST_REPLAYED = 100000, /* nights, in all the replays of a series but its first */
};

/* Once its window is full, a clear step has nothing more to gain from later nights. */
static bool is_settled(const struct change *change, size_t nights)
{
	return !change_is_drift(change) && change->reached + EVIDENCE_WINDOW <= nights &&
	       fabs(change->after.mean - change->before.mean) >=
	               2 * fmax(change->before.noise, change->after.noise);
}

/* How many nights lie between them; of those that overlap, the one that ends nearer is nearer. */
static double distance(const struct change *a, const struct change *b)
{
	double gap =
		fmax((double)a->left - (double)b->reached, (double)b->left - (double)a->reached);
	double ends = fabs((double)a->reached - (double)b->reached);

	return fmax(gap, 0) + ends / (1 + ends);
}

/* The event that an earlier search's change has become, if any. */
static struct event *successor(const struct finding *finding, const struct change *change)
{
	struct event *nearest = NULL;
	double least = EVIDENCE_REACH;

	for (size_t i = 0; i < finding->detection.count; i++) {
		const struct change *it = &finding->detection.changes[i];

		if ((it->after.mean > it->before.mean) ==
		            (change->after.mean > change->before.mean) &&
		    distance(it, change) < least) {
			least = distance(it, change);
			nearest = &finding->events[i];
		}
	}
	return nearest;
}

/*
 * Whether a change is in doubt that the first so many nights may have shown. One that ends after
 * the first `old` nights is recent for sure.
 */
static bool is_in_doubt(const struct finding *finding, size_t nights, size_t old)
{
	for (size_t i = 0; i < finding->detection.count; i++) {
		const struct change *it = &finding->detection.changes[i];

		if (finding->events[i].is_recent && it->reached < old &&
		    it->left + LEAST_NIGHTS < nights)
			return true;
	}
	return false;
}

static void replay(const struct inquiry *inquiry, struct finding *finding, const double *values,
                   size_t nights)
{
	struct detection then = detect(values, nights);

	for (const struct change *it = then.changes; it < then.changes + then.count; it++) {
		struct event *event = successor(finding, it);

		/* A drift that has gone on since is still news. */
		if (!event || (event->shape == SHAPE_DRIFT &&
		               event->night + (size_t)inquiry->recent >= finding->nights))
			continue;
		if (!event->limit ||
		    limit_passed(inquiry, finding->series, round_level(&then, it->before),
		                 round_level(&then, it->after)))
			event->is_recent = false;
	}
	detection_free(&then);
}

void recency_find(const struct inquiry *inquiry, struct finding *finding,
                  const struct nights *nights)
{
	size_t then = nights->count > (size_t)inquiry->recent
	                      ? nights->count - (size_t)inquiry->recent
	                      : 0;

	for (size_t i = 0; i < finding->detection.count; i++)
		finding->events[i].is_recent =
			(finding->events[i].limit || inquiry->needs_recency) &&
			!is_settled(&finding->detection.changes[i], then);
	/* A weak change may come and go for some nights. */
	for (size_t i = 0;
	     i < MOST_REPLAYS && i * then <= MOST_REPLAYED && is_in_doubt(finding, then - i, then);
	     i++)
		replay(inquiry, finding, nights->values, then - i);
}
