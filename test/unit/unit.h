/* cmocka, with the headers that it needs before it. */
#ifndef TEST_UNIT_H
#define TEST_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/base/text.h"

static inline void assert_text(struct text text, const char *expected)
{
	if (!text_is(text, expected))
		fail_msg("'%.*s' is not '%s'", (int)text.size, text.data, expected);
}

#endif
