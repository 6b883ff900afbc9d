/* Any series gets changes that are in order, and levels that are long enough and finite. */
#include "filters/compare/tsvsteps/detect.h"

#include <math.h>

#include "common/base/memory.h"
#include "test/fuzz/fuzz.h"

/* Mostly plain timings, but the upper bytes span all that a double holds. */
static double value_of(uint8_t byte)
{
	return byte < 192 ? byte - 8 : ldexp(byte % 2 ? 1 : -1.9, (byte - 224) * 33);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	if (size == 0)
		return 0;
	double *values = allocate(size, sizeof *values);
	double low = HUGE_VAL, high = -HUGE_VAL;
	for (size_t i = 0; i < size; i++) {
		values[i] = value_of(data[i]);
		low = fmin(low, values[i]);
		high = fmax(high, values[i]);
	}
	struct detection found = detect(values, size);

	for (const struct change *it = found.changes; it < found.changes + found.count; it++) {
		bool is_step = !change_is_drift(it);

		if (it->left >= it->reached || it->reached >= size ||
		    (it > found.changes && it->reached < it[-1].reached) ||
		    (is_step && (it->reached < 3 || it->reached + 3 > size)))
			abort();
	}
	for (size_t night = 0; night < size; night++) {
		struct level level = detection_level(&found, night);

		if (!isfinite(level.mean) || !(level.noise >= 0) ||
		    (!found.trend && (level.mean < low || level.mean > high)))
			abort();
	}
	detection_free(&found);
	free(values);
	return 0;
}
