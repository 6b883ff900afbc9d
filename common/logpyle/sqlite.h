/* SQLite, in a version that has sqlite3_deserialize() and every defensive setting. */
#ifndef COMMON_LOGPYLE_SQLITE_H
#define COMMON_LOGPYLE_SQLITE_H

#include <sqlite3.h>

#if SQLITE_VERSION_NUMBER < 3036000
#error "SQLite 3.36 or later is needed"
#endif

#endif
