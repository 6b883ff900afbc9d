#include "common/table/groups.h"

#include "test/unit/unit.h"

enum { SIDE = 1500 };

static size_t find(struct groups *groups, uint32_t first, uint32_t second)
{
	groups_set_key(groups, 0, (struct text){(const char *)&first, sizeof first});
	groups_set_key(groups, 1, (struct text){(const char *)&second, sizeof second});
	groups_set_key(groups, 2, text_of("same"));
	return groups_find(groups);
}

/* So many groups make the index leap a size, and some 600 pairs share their 32 bits of hash. */
static void groups_of_equal_hash_stay_apart(void **state)
{
	struct groups groups;

	(void)state;
	groups_init(&groups, 3);
	for (uint32_t i = 0; i < SIDE * SIDE; i++)
		if (find(&groups, i / SIDE, i % SIDE) != i)
			fail_msg("group %u was taken for an earlier one", i);
	for (uint32_t i = SIDE * SIDE; i > 3; i -= 3)
		if (find(&groups, (i - 1) / SIDE, (i - 1) % SIDE) != i - 1)
			fail_msg("group %u was not found again", i - 1);
	assert_int_equal(groups.count, SIDE * SIDE);
	groups_free(&groups);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(groups_of_equal_hash_stay_apart)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
