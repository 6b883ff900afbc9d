/* Dates along a plot's x. */
#include "common/number/date.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const double before_1900 = -2.21e9, after_2199 = 7.26e9;
	double seconds;

	if (date_parse((struct text){(const char *)data, size}, &seconds) &&
	    !(seconds > before_1900 && seconds < after_2199))
		abort();
	return 0;
}
