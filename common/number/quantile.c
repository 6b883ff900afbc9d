/* The selection is quickselect, with pivots from a sample as Floyd and Rivest take them. */
#include "common/number/quantile.h"

#include <math.h>
#include <stdlib.h>

#include "common/number/statistics.h"

enum { LEAST_SAMPLED = 128 };

/* An integer, or the bits of a double. */
typedef int64_t __attribute__((may_alias)) sort_key;

static size_t select_rank(sort_key *values, size_t count, size_t rank);

static void swap(sort_key *a, sort_key *b)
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
static int64_t choose_pivot(sort_key *values, size_t count, size_t rank, uint64_t *random)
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
static size_t partition(sort_key *values, size_t count, int64_t limit)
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
static size_t select_rank(sort_key *values, size_t count, size_t rank)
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

/* Puts the values of `rank` and of the next rank, if there is one, where a sort would. */
static void select_pair(sort_key *values, size_t count, size_t rank)
{
	size_t bound = select_rank(values, count, rank), least = rank + 1;

	if (least == count)
		return;
	for (size_t i = least + 1; i < bound; i++)
		least = values[i] < values[least] ? i : least;
	swap(&values[rank + 1], &values[least]);
}

/* A quantile lies `fraction` of the way from the value of rank `low` to that of `high`. */
struct position {
	size_t low, high;
	struct number fraction;
};

static struct position position_of(struct number share, size_t count)
{
	struct number exact = number_multiply(share, number_integer(count - 1));
	uint64_t rank = 0;

	number_to_unsigned(exact, 0, &rank);
	return (struct position){rank, rank + 1 < count ? rank + 1 : rank,
	                         number_subtract(exact, number_integer(rank))};
}

struct number quantile_of_integers(int64_t *values, size_t count, int exponent, struct number share,
                                   size_t *split)
{
	struct position at = position_of(share, count);
	size_t from = at.low >= *split ? *split : 0, to = at.high < *split ? *split : count;

	select_pair(values + from, to - from, at.low - from);
	*split = at.low;
	return statistics_interpolate(number_finite(values[at.low], exponent),
	                              number_finite(values[at.high], exponent), at.fraction);
}

void quantile_sort(struct number *values, size_t count)
{
	qsort(values, count, sizeof *values, number_order);
}

struct number quantile_of_sorted(const struct number *values, size_t count, struct number share)
{
	struct position at = position_of(share, count);

	return statistics_interpolate(values[at.low], values[at.high], at.fraction);
}

struct number quantile_median(struct number *values, size_t count)
{
	quantile_sort(values, count);
	return statistics_interpolate(values[(count - 1) / 2], values[count / 2],
	                              number_finite(count % 2 ? 0 : 5, -1));
}

struct number quantile_at_rank(struct number *values, size_t count, size_t rank)
{
	quantile_sort(values, count);
	return values[rank];
}

/* A double's bits order as an integer's do once a negative one's magnitude is inverted. */
static void invert_negatives(sort_key *bits, size_t count)
{
	for (size_t i = 0; i < count; i++)
		bits[i] ^= bits[i] < 0 ? INT64_MAX : 0;
}

static void select_doubles(double *values, size_t count, size_t rank)
{
	invert_negatives((sort_key *)values, count);
	select_pair((sort_key *)values, count, rank);
	invert_negatives((sort_key *)values, count);
}

double quantile_median_double(double *values, size_t count)
{
	select_doubles(values, count, (count - 1) / 2);
	double low = values[(count - 1) / 2], high = values[count / 2];

	return low == high ? low : low / 2 + high / 2; /* halves cannot overflow */
}

double quantile_at_rank_double(double *values, size_t count, size_t rank)
{
	select_doubles(values, count, rank);
	return values[rank];
}
