/* Knowing a database by its first bytes, which a build without SQLite must be able to do too. */
#ifndef COMMON_FORMAT_SQLITE_MAGIC_H
#define COMMON_FORMAT_SQLITE_MAGIC_H

#include "common/base/text.h"

enum { SQLITE_MAGIC_SIZE = 16 };

static inline bool starts_as_sqlite(struct text start)
{
	return start.size >= SQLITE_MAGIC_SIZE &&
	       memcmp(start.data, "SQLite format 3", SQLITE_MAGIC_SIZE) == 0;
}

#endif
