#include <stdlib.h>

#include "filters/logpyle/value.h"
#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct value value = {0};

	value_unpickle(&value, (struct text){(const char *)data, size});
	if (value.text.size > 70 * size + sizeof VALUE_PLACEHOLDER)
		abort();
	if (value.kind == VALUE_BYTES)
		value_spell_bytes(&value);
	value_free(&value);
	return 0;
}
