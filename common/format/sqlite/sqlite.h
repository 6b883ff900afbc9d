/* SQLite, in a version that has a defensive mode. */
#ifndef COMMON_FORMAT_SQLITE_SQLITE_H
#define COMMON_FORMAT_SQLITE_SQLITE_H

#include <sqlite3.h>

#if SQLITE_VERSION_NUMBER < 3026000
#error "SQLite 3.26 or later is needed"
#endif

#endif
