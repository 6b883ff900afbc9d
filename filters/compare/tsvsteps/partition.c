/*
 * Optimal partitioning, by dynamic programming over the start of the last stretch. Every night is
 * tried as a start, but only the CANDIDATES cheapest stay in the running.
 */
#include "filters/compare/tsvsteps/partition.h"

#include <stdbool.h>
#include <stdint.h>

#include "common/base/memory.h"

enum {
	CANDIDATES = 12,
	GRACE = 4, /* nights that a candidate gets to prove itself */
};
static const double cap = 9, cut_cost = 19;

struct candidate {
	size_t start;
	double cost;            /* of all nights so far */
	double level, variance; /* the mean of its nights that cost less than the cap */
};

struct field {
	struct candidate candidates[CANDIDATES];
	size_t count;
};

/* Recursive least squares: the costs add up to the squares around the final mean. */
static void take_night(struct candidate *candidate, double value, double variance)
{
	double error = value - candidate->level, weight = 1 / (variance + candidate->variance);
	double cost = error * error * weight;

	if (cost >= cap) {
		candidate->cost += cap;
		return;
	}
	candidate->cost += cost;
	candidate->level += error * candidate->variance * weight;
	candidate->variance *= variance * weight;
}

static void enter(struct field *field, struct candidate newcomer)
{
	struct candidate *all = field->candidates;
	size_t place = field->count;

	if (place < CANDIDATES) {
		all[field->count++] = newcomer;
		return;
	}
	double worst = -1;
	for (size_t i = 0; i < CANDIDATES; i++)
		if (all[i].start + GRACE <= newcomer.start && all[i].cost > worst) {
			worst = all[i].cost;
			place = i;
		}
	all[place] = newcomer;
}

static const struct candidate *cheapest(const struct field *field)
{
	const struct candidate *best = field->candidates;

	for (size_t i = 1; i < field->count; i++)
		if (field->candidates[i].cost < best->cost)
			best = &field->candidates[i];
	return best;
}

/* A stretch that begins within the first two nights is the first: those before it were bad. */
static size_t start_of(const struct candidate *candidate)
{
	return candidate->start <= 2 ? 0 : candidate->start;
}

/* `lasts` has, for each night, the last stretch if the series ends there. */
static struct stretches trace_back(const struct stretch *lasts, size_t count)
{
	struct stretches stretches = {0};

	for (size_t end = count; end > 0; end = lasts[end - 1].start)
		stretches.count++;
	stretches.items = allocate(stretches.count, sizeof *stretches.items);
	for (size_t end = count, i = stretches.count; end > 0; end = lasts[end - 1].start)
		stretches.items[--i] = lasts[end - 1];
	return stretches;
}

struct stretches partition(const double *values, const double *deviations, size_t count)
{
	struct stretch *lasts = reallocate(NULL, count, sizeof *lasts);
	struct field field = {0};
	double least = 0;

	for (size_t night = 0; night < count; night++) {
		double variance = deviations[night] * deviations[night];
		double cost = night <= 2 ? (double)night * cap : least + cut_cost;

		for (size_t i = 0; i < field.count; i++)
			take_night(&field.candidates[i], values[night], variance);
		enter(&field, (struct candidate){night, cost, values[night], variance});
		const struct candidate *best = cheapest(&field);
		least = best->cost;
		lasts[night] = (struct stretch){start_of(best), night + 1, best->level};
	}
	struct stretches stretches = trace_back(lasts, count);
	free(lasts);
	return stretches;
}
