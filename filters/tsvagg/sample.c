#include "filters/tsvagg/sample.h"

#include "common/base/memory.h"
#include "common/number/statistics.h"

static struct number sample_at(const struct sample *sample, size_t index)
{
	return sample->is_wide ? sample->wide[index]
	                       : number_finite(sample->narrow[index], sample->exponent);
}

static void make_wide(struct sample *sample)
{
	struct number *wide = reallocate(NULL, sample->capacity, sizeof *wide);

	for (size_t i = 0; i < sample->count; i++)
		wide[i] = sample_at(sample, i);
	free(sample->narrow);
	sample->wide = wide;
	sample->is_wide = true;
}

static bool stays_narrow(int128 *digits, int places)
{
	return digits_shift(digits, places) && magnitude_of(*digits) <= INT64_MAX;
}

/* Moves the narrow values to a finer scale, if all of them fit there. */
static bool refine(struct sample *sample, int exponent)
{
	int places = sample->exponent - exponent;
	int128 largest = 1;

	for (size_t i = 0; i < sample->count; i++)
		if ((int128)magnitude_of(sample->narrow[i]) > largest)
			largest = (int128)magnitude_of(sample->narrow[i]);
	if (!stays_narrow(&largest, places))
		return false;
	for (size_t i = 0; i < sample->count; i++)
		sample->narrow[i] *= (int64_t)small_powers_of_ten[places];
	sample->exponent = exponent;
	return true;
}

/* The number's digits at the sample's scale, or false if the two have none in common. */
static bool narrow_down(struct sample *sample, const struct number *number, int128 *digits)
{
	*digits = number->digits;
	if (number->kind != NUMBER_FINITE)
		return false;
	if (sample->count == 0)
		sample->exponent = number->exponent;
	if (number->exponent == sample->exponent)
		return magnitude_of(*digits) <= INT64_MAX;
	return (number->exponent > sample->exponent || refine(sample, number->exponent)) &&
	       stays_narrow(digits, number->exponent - sample->exponent);
}

static void make_room(struct sample *sample, size_t capacity)
{
	sample->capacity = capacity;
	sample->narrow =
		reallocate(sample->narrow, capacity,
	                   sample->is_wide ? sizeof *sample->wide : sizeof *sample->narrow);
}

__attribute__((noinline)) static void append_any(struct sample *sample, const struct number *number)
{
	int128 digits;

	if (sample->count == sample->capacity)
		make_room(sample, 2 * sample->capacity + 3);
	if (!sample->is_wide && narrow_down(sample, number, &digits)) {
		sample->narrow[sample->count++] = (int64_t)digits;
		return;
	}
	if (!sample->is_wide)
		make_wide(sample);
	sample->wide[sample->count++] = *number;
}

static inline void append(struct sample *sample, const struct number *number)
{
	if (sample->count == sample->capacity || sample->is_wide || number->kind != NUMBER_FINITE ||
	    number->exponent != sample->exponent || (uint128)number->digits > INT64_MAX) {
		append_any(sample, number);
		return;
	}
	/* Thousands of groups are too many streams for the processor to see. */
	__builtin_prefetch((const char *)(sample->narrow + sample->count) + 64, 1);
	sample->narrow[sample->count++] = (int64_t)number->digits;
}

static void sample_add(void *state, const struct value *value, const struct value *other)
{
	(void)other;
	append(state, &value->number);
}

__attribute__((flatten)) static void sample_add_rows(const struct rows *rows)
{
	add_each(sample_add, *rows);
}

static void sample_merge(void *state, const void *later)
{
	struct sample *sample = state;
	const struct sample *rest = later;

	if (sample->capacity < sample->count + rest->count)
		make_room(sample, sample->count + sample->count / 8 + rest->count);
	if (!sample->is_wide && !rest->is_wide && sample->exponent == rest->exponent &&
	    rest->count > 0) {
		memcpy(sample->narrow + sample->count, rest->narrow,
		       rest->count * sizeof *rest->narrow);
		sample->count += rest->count;
		return;
	}
	for (size_t i = 0; i < rest->count; i++) {
		struct number number = sample_at(rest, i);

		append(sample, &number);
	}
}

static void sample_save(const void *state, struct cell_writer *writer)
{
	const struct sample *sample = state;

	put_count(writer, sample->count);
	for (size_t i = 0; i < sample->count; i++)
		put_number(writer, sample_at(sample, i));
}

static void sample_load(void *state, struct cell_reader *reader)
{
	for (uint64_t left = take_count(reader); left > 0 && !reader->input->failure; left--) {
		struct number number = take_number(reader);

		if (number_present(number))
			append(state, &number);
		else
			cell_is_damaged(reader, text_of(""));
	}
}

static void sample_release(void *state)
{
	free(((struct sample *)state)->narrow);
}

const struct part part_sample = {sizeof(struct sample), sample_add,     sample_merge,   sample_save,
                                 sample_load,           sample_release, sample_add_rows};

/* Moves the values up to `limit` to the front, with no branch to mispredict, and counts them. */
static size_t partition(int64_t *values, size_t count, int64_t limit)
{
	size_t front = 0;

	for (size_t i = 0; i < count; i++) {
		int64_t value = values[i];

		values[i] = values[front];
		values[front] = value;
		front += value <= limit;
	}
	return front;
}

/* Quickselect: puts the value of that rank in its place, with none less after it. */
static void select_rank(int64_t *values, size_t count, size_t rank)
{
	for (uint64_t random = count; count > 1;) {
		random = random * 6364136223846793005U + 1442695040888963407U;
		int64_t pivot = values[(size_t)((uint128)random * count >> 64)];
		size_t front = partition(values, count, pivot - 1);

		if (rank < front) {
			count = front;
			continue;
		}
		if (front == 0) { /* the pivot is the least: pass over it and its equals */
			front = partition(values, count, pivot);
			if (rank < front)
				return;
		}
		values += front;
		count -= front;
		rank -= front;
	}
}

static void put_least_first(int64_t *values, size_t count)
{
	int64_t least = values[0];
	size_t place = 0;

	for (size_t i = 1; i < count; i++)
		if (values[i] < least)
			least = values[place = i];
	values[place] = values[0];
	values[0] = least;
}

struct number sample_quantile(struct sample *sample, struct number share)
{
	if (sample->count == 0)
		return (struct number){.kind = NUMBER_MISSING};
	struct number position = number_multiply(share, number_integer(sample->count - 1));
	size_t rank = (size_t)((uint128)position.digits / power_of_ten(-position.exponent));
	size_t next = rank + 1 < sample->count ? rank + 1 : rank;

	if (!sample->is_wide) {
		select_rank(sample->narrow, sample->count, rank);
		put_least_first(sample->narrow + next, sample->count - next);
	} else if (!sample->is_sorted) {
		qsort(sample->wide, sample->count, sizeof *sample->wide, number_order);
		sample->is_sorted = true;
	}
	return statistics_interpolate(sample_at(sample, rank), sample_at(sample, next),
	                              number_subtract(position, number_integer(rank)));
}
