/* Quickselect, with pivots from a sample as Floyd and Rivest take them. */
#include "filters/reshape/tsvagg/select.h"

#include <math.h>

#include "common/number/number.h"

enum { LEAST_SAMPLED = 128 };

static size_t select_rank(int64_t *values, size_t count, size_t rank);

static void swap(int64_t *a, int64_t *b)
{
	int64_t kept = *a;

	*a = *b;
	*b = kept;
}

static size_t draw(uint64_t *random, size_t count)
{
	*random = *random * 6364136223846793005U + 1442695040888963407U;
	return (size_t)((uint128)*random * count >> 64);
}

/* A little past the rank, on the side of the middle, so that the rank lands in the smaller part. */
static int64_t choose_pivot(int64_t *values, size_t count, size_t rank, uint64_t *random)
{
	if (count < LEAST_SAMPLED)
		return values[draw(random, count)];
	size_t size = (size_t)sqrt((double)count), place = rank / (count / size + 1);
	size_t edge = place < size / 2 ? place : size - 1 - place;
	size_t margin = 1 + (size_t)sqrt((double)edge) / 2;

	for (size_t i = 0; i < size; i++)
		swap(&values[i], &values[i + draw(random, count - i)]);
	place = place < size / 2 ? place + margin : place - margin;
	select_rank(values, size, place);
	return values[place];
}

/* Moves the values up to `limit` to the front, with no branch to mispredict, and counts them. */
static size_t partition(int64_t *values, size_t count, int64_t limit)
{
	size_t front = 0;

#pragma GCC unroll 4
	for (size_t i = 0; i < count; i++) {
		int64_t value = values[i];

		values[i] = values[front];
		values[front] = value;
		front += value <= limit;
	}
	return front;
}

/* Returns a place past `rank + 1`, or `count`, before which the next value by rank lies. */
static size_t select_rank(int64_t *values, size_t count, size_t rank)
{
	size_t from = 0, to = count, bound = count;

	for (uint64_t random = count; to - from > 1;) {
		int64_t pivot = choose_pivot(values + from, to - from, rank - from, &random);
		size_t split = from + partition(values + from, to - from, pivot - 1);

		if (rank < split) {
			to = split;
			bound = rank + 1 < to ? to : bound;
			continue;
		}
		if (split == from) { /* the pivot is the least: pass over it and its equals */
			split += partition(values + from, to - from, pivot);
			if (rank < split)
				break;
		}
		from = split;
	}
	return bound;
}

void select_pair(int64_t *values, size_t count, size_t rank)
{
	size_t bound = select_rank(values, count, rank), least = rank + 1;

	if (least == count)
		return;
	for (size_t i = least + 1; i < bound; i++)
		least = values[i] < values[least] ? i : least;
	swap(&values[rank + 1], &values[least]);
}
