/* Lines as the cells of a column, and as units. Their order must not depend on how they come. */
#include "common/number/axis.h"

#include <stdlib.h>

#include "test/fuzz/fuzz.h"

static void check_reversed(const struct axis *axis)
{
	size_t count = axis->cells.count;
	struct axis reversed = {0};

	for (size_t i = count; i-- > 0;)
		dictionary_add(&reversed.cells, dictionary_key(&axis->cells, i));
	if (axis_order(&reversed, text_of("x")))
		for (size_t i = 0; i < count; i++)
			if (reversed.ranks[count - 1 - i] != axis->ranks[i])
				abort();
	axis_free(&reversed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct text rest = {(const char *)data, size};
	struct axis column = {0}, history = {0};

	while (rest.size > 0 && !text_find_byte(rest, '\0')) {
		struct text cell = text_trim(text_cut(&rest, '\n'));

		dictionary_add(&column.cells, cell);
		dictionary_add(&history.cells, cell);
		/* Units are kept for good, so only the few that are known. */
		if (unit_is_known(cell) &&
		    !unit_agrees(unit_of(cell)->base, unit_of(cell)->base->base))
			abort();
	}
	if (axis_order(&column, text_of("x")))
		check_reversed(&column);
	axis_order_history(&history, text_of("x"));
	axis_free(&column);
	axis_free(&history);
	return 0;
}
