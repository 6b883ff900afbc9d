/* Any series gets levels that are in order, long enough, and within its values. */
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
	for (size_t i = 0; i < size; i++)
		values[i] = value_of(data[i]);
	struct detection found = detect(values, size);

	for (size_t i = 0; i < found.count; i++) {
		struct plateau plateau = found.plateaus[i];
		size_t end = i + 1 < found.count ? found.plateaus[i + 1].start : size;
		double low = HUGE_VAL, high = -HUGE_VAL;

		for (size_t night = plateau.start; night < end; night++) {
			low = fmin(low, values[night]);
			high = fmax(high, values[night]);
		}
		if (!(plateau.mean >= low && plateau.mean <= high && plateau.noise >= 0) ||
		    (found.count > 1 && end < plateau.start + 3) || (i == 0 && plateau.start > 0))
			abort();
	}
	free(found.plateaus);
	free(values);
	return 0;
}
