/* Any text as a date, in each layout. */
#include "common/number/date.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const double before_1900 = -2.21e9, after_2199 = 7.26e9;
	struct text text = {(const char *)data, size};
	struct number seconds;

	for (enum date_layout layout = DATE_PLAIN; layout < DATE_LAYOUTS; layout++)
		if (date_read(text, layout, &seconds) &&
		    !(number_to_double(seconds) > before_1900 &&
		      number_to_double(seconds) < after_2199))
			abort();
	date_read_as(text, "%d/%m/%Y %T", &seconds);
	return 0;
}
