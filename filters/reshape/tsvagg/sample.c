#include "filters/reshape/tsvagg/sample.h"

#include <sys/param.h>

#include "common/base/memory.h"
#include "common/number/quantile.h"

/* Values in blocks are copied once more at the end, so a very large sample grows as one array. */
enum { MOST_IN_BLOCKS = 1 << 16 };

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
	sample->exponent = (int16_t)exponent;
	return true;
}

/* The number's digits at the sample's scale, or false if the two have none in common. */
static bool narrow_down(struct sample *sample, const struct number *number, int128 *digits)
{
	*digits = number->digits;
	if (number->kind != NUMBER_FINITE)
		return false;
	if (sample->count == 0)
		sample->exponent = (int16_t)number->exponent;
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

/* Empties the array into a block, if it fits in one. */
static bool move_to_block(struct sample *sample)
{
	if (sample->is_wide || sample->count > BLOCK_VALUES ||
	    blocks_total(sample->blocks) >= MOST_IN_BLOCKS)
		return false;
	if (sample->count > 0)
		sample->blocks =
			blocks_join(sample->blocks,
		                    blocks_new(sample->narrow, sample->count, sample->exponent));
	sample->count = 0;
	return true;
}

static void make_room_for_one(struct sample *sample)
{
	if (sample->capacity < BLOCK_VALUES)
		make_room(sample, MIN(3 * sample->capacity + 5, BLOCK_VALUES));
	else if (!move_to_block(sample))
		make_room(sample, 2 * sample->capacity);
}

static void append(struct sample *sample, const struct number *number)
{
	int128 digits;

	if (sample->count == sample->capacity)
		make_room_for_one(sample);
	if (!sample->is_wide && narrow_down(sample, number, &digits)) {
		sample->narrow[sample->count++] = (int64_t)digits;
		return;
	}
	if (!sample->is_wide)
		make_wide(sample);
	sample->wide[sample->count++] = *number;
}

static inline bool append_quickly(void *state, int64_t digits, int scale)
{
	struct sample *sample = state;

	if (sample->count == sample->capacity || sample->is_wide ||
	    !rescale(&digits, scale, sample->exponent + SCALE_BIAS))
		return false;
	/* Thousands of groups are too many streams for the processor to see. */
	__builtin_prefetch((const char *)(sample->narrow + sample->count) + 64, 1);
	sample->narrow[sample->count++] = digits;
	return true;
}

static void sample_add(void *state, const struct value *value, const struct value *other)
{
	(void)other;
	append(state, &value->number);
}

static void sample_add_rows(const struct rows *rows)
{
	add_each(append_quickly, sample_add, *rows);
}

static void append_array(struct sample *sample, const struct sample *rest)
{
	if (rest->count > BLOCK_VALUES && sample->capacity < sample->count + rest->count)
		make_room(sample, sample->count + sample->count / 8 + rest->count);
	if (!sample->is_wide && !rest->is_wide && sample->exponent == rest->exponent &&
	    rest->count > 0 && sample->capacity >= sample->count + rest->count) {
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

static struct sample view_of(struct block *block)
{
	return (struct sample){
		.narrow = block->values, .count = block->count, .exponent = block->exponent};
}

static void append_blocks(struct sample *sample, const struct block *list)
{
	for (struct block *block = NULL; (block = blocks_next(list, block));) {
		struct sample view = view_of(block);

		__builtin_prefetch(block->next);
		append_array(sample, &view);
	}
}

static void sample_merge(void *state, void *later)
{
	struct sample *sample = state, *rest = later;

	if (rest->blocks && move_to_block(sample)) {
		sample->blocks = blocks_join(sample->blocks, rest->blocks);
		rest->blocks = NULL;
	}
	append_blocks(sample, rest->blocks);
	append_array(sample, rest);
}

static void save_array(const struct sample *sample, struct cell_writer *writer)
{
	for (size_t i = 0; i < sample->count; i++)
		put_number(writer, sample_at(sample, i));
}

static void sample_save(const void *state, struct cell_writer *writer)
{
	const struct sample *sample = state;

	put_count(writer, blocks_total(sample->blocks) + sample->count);
	for (struct block *block = NULL; (block = blocks_next(sample->blocks, block));) {
		struct sample view = view_of(block);

		save_array(&view, writer);
	}
	save_array(sample, writer);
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
	struct sample *sample = state;

	blocks_free(sample->blocks);
	free(sample->narrow);
}

static void gather(struct sample *sample)
{
	struct sample whole = {.exponent = sample->exponent};

	make_room(&whole, blocks_total(sample->blocks) + sample->count);
	append_blocks(&whole, sample->blocks);
	append_array(&whole, sample);
	sample_release(sample);
	*sample = whole;
}

static void sample_scale(void *state, struct factors factors)
{
	struct sample *sample = state, scaled = {0};

	if (sample->blocks)
		gather(sample);
	for (size_t i = 0; i < sample->count; i++) {
		struct number product = number_multiply(sample_at(sample, i), factors.value);

		append(&scaled, &product);
	}
	sample_release(sample);
	*sample = scaled;
}

const struct part part_sample = {sizeof(struct sample), sample_add,  sample_merge,
                                 sample_save,           sample_load, sample_release,
                                 sample_add_rows,       sample_scale};

struct number sample_quantile(struct sample *sample, struct number share)
{
	if (sample->count == 0)
		return (struct number){.kind = NUMBER_MISSING};
	if (sample->blocks)
		gather(sample);
	if (sample->is_wide) {
		if (!sample->is_sorted)
			quantile_sort(sample->wide, sample->count);
		sample->is_sorted = true;
		return quantile_of_sorted(sample->wide, sample->count, share);
	}
	size_t split = sample->split;
	struct number quantile = quantile_of_integers(sample->narrow, sample->count,
	                                              sample->exponent, share, &split);
	sample->split = (uint32_t)(split <= UINT32_MAX ? split : 0);
	return quantile;
}
