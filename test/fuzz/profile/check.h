/* What the targets for the readers of profiles share. */
#ifndef TEST_FUZZ_PROFILE_CHECK_H
#define TEST_FUZZ_PROFILE_CHECK_H

#include <stdlib.h>

#include "common/extract/profile.h"
#include "test/fuzz/fuzz.h"

/* No name may be empty, or part a path, a cell or a row. */
static inline void check_profile(const struct profile *profile)
{
	struct call_visit *visits = call_tree_walk(&profile->tree, NULL);

	for (uint32_t at = 1; at < call_tree_count(&profile->tree); at++) {
		struct text name = call_tree_cell(&profile->tree, visits[at].node);

		if (name.size == 0 || text_find_byte(name, ';') || text_find_byte(name, '\t') ||
		    text_find_byte(name, '\n'))
			abort();
	}
	free(visits);
}

#endif
