/* Two cells, cut at a tab: their keys must compare as the cells themselves do. */
#include "common/number/sort_key.h"

#include <stdlib.h>

#include "common/number/parse.h"
#include "test/fuzz/fuzz.h"

static int sign_of(int order)
{
	return (order > 0) - (order < 0);
}

/* Empties the keys. */
static void check(struct buffer keys[2], int expected)
{
	for (int turn = 0; turn < 2; turn++, expected = -expected) {
		if (sign_of(text_compare(buffer_text(&keys[0]), buffer_text(&keys[1]))) != expected)
			abort();
		sort_key_reverse(&keys[0], 0);
		sort_key_reverse(&keys[1], 0);
	}
	keys[0].size = keys[1].size = 0;
}

static bool read_number(struct text cell, struct number *number)
{
	return parse_number(cell, '.', number) && number_present(*number);
}

static void compare(struct text a, struct text b, struct buffer keys[2])
{
	struct number x, y;

	sort_key_add_bytes(&keys[0], a);
	sort_key_add_bytes(&keys[1], b);
	check(keys, sign_of(text_compare(a, b)));

	/* Names have no second order to compare with, but only equal ones may tie. */
	sort_key_add_name(&keys[0], a, VERSIONS_FIRST);
	sort_key_add_name(&keys[1], b, VERSIONS_FIRST);
	int order = sign_of(text_compare(buffer_text(&keys[0]), buffer_text(&keys[1])));
	if ((order == 0) != text_equal(a, b))
		abort();
	check(keys, order);
	if (read_number(a, &x) && read_number(b, &y)) {
		sort_key_add_number(&keys[0], x);
		sort_key_add_number(&keys[1], y);
		check(keys, sign_of(number_compare(x, y)));
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct buffer padded = {0}, keys[2] = {{0}};

	buffer_reserve(&padded, 0);
	buffer_add(&padded, (struct text){(const char *)data, size});
	struct text second = buffer_text(&padded), first = text_cut(&second, '\t');
	if (!text_find_byte(buffer_text(&padded), '\0'))
		compare(first, second, keys);
	buffer_free(&padded);
	buffer_free(&keys[0]);
	buffer_free(&keys[1]);
	return 0;
}
