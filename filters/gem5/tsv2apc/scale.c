#include "filters/gem5/tsv2apc/scale.h"

enum fit scale_apply(struct scale scale, struct number value, int64_t *scaled)
{
	int128 digits = value.digits, rest = 0;
	int shift = value.exponent + scale.places;

	if (value.kind != NUMBER_FINITE || (shift > 0 && !digits_shift(&digits, shift)))
		return FIT_NONE;
	if (-shift > NUMBER_DIGITS) {
		rest = digits;
		digits = 0;
	} else if (shift < 0) {
		uint128 divisor = power_of_ten(-shift);

		rest = digits % (int128)divisor;
		digits /= (int128)divisor;
		if (!scale.is_ipc && 2 * magnitude_of(rest) >= divisor)
			digits += number_sign(value);
	}
	if (digits < INT64_MIN || digits > INT64_MAX)
		return FIT_NONE;
	*scaled = (int64_t)digits;
	return rest == 0 || (scale.is_ipc && digits != 0) ? FIT_EXACT : FIT_ROUNDED;
}

struct scale scale_choose(const struct counter *counter)
{
	struct scale scale = {counter->decimals};
	int64_t unused;

	if (counter->cpu && charts_entry(counter)->stat &&
	    text_equal_folded(text_of(charts_entry(counter)->stat), text_of("ipc")))
		return (struct scale){3, true};
	while (scale.places > 0 && scale_apply(scale, counter->largest, &unused) == FIT_NONE)
		scale.places--;
	return scale;
}
