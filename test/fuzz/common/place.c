/* Two cells, cut at a tab: their places must compare as the cells themselves do. */
#include "common/table/place.h"

#include <stdlib.h>

#include "common/number/parse.h"
#include "test/fuzz/fuzz.h"

static int sign_of(int order)
{
	return (order > 0) - (order < 0);
}

/* Empties the places. */
static void check(struct buffer places[2], int expected)
{
	for (int turn = 0; turn < 2; turn++, expected = -expected) {
		if (sign_of(text_compare(buffer_text(&places[0]), buffer_text(&places[1]))) !=
		    expected)
			abort();
		place_reverse(&places[0], 0);
		place_reverse(&places[1], 0);
	}
	places[0].size = places[1].size = 0;
}

static bool read_number(struct text cell, struct number *number)
{
	return parse_number(cell, '.', number) && number_present(*number);
}

static void compare(struct text a, struct text b, struct buffer places[2])
{
	struct number x, y;

	place_add_bytes(&places[0], a);
	place_add_bytes(&places[1], b);
	check(places, sign_of(text_compare(a, b)));

	/* The two orders of names break a tie between r0 and r00 differently. */
	if (!text_find(a, "00") && !text_find(b, "00")) {
		place_add_name(&places[0], a);
		place_add_name(&places[1], b);
		check(places, sign_of(text_compare_names(a, b)));
	}
	if (read_number(a, &x) && read_number(b, &y)) {
		place_add_number(&places[0], x);
		place_add_number(&places[1], y);
		check(places, sign_of(number_compare(x, y)));
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct buffer padded = {0}, places[2] = {{0}};

	buffer_reserve(&padded, 0);
	buffer_add(&padded, (struct text){(const char *)data, size});
	struct text second = buffer_text(&padded), first = text_cut(&second, '\t');
	if (!text_find_byte(buffer_text(&padded), '\0'))
		compare(first, second, places);
	buffer_free(&padded);
	buffer_free(&places[0]);
	buffer_free(&places[1]);
	return 0;
}
