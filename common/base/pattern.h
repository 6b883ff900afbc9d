/*
 * Users' regular expressions, through PCRE2 with JIT. A subject that is UTF-8 is matched by
 * characters, so that \w takes a name in any script; any other is matched by bytes.
 * A pattern holds its last match, so each thread needs its own.
 */
#ifndef COMMON_BASE_PATTERN_H
#define COMMON_BASE_PATTERN_H

#include "common/base/text.h"

struct pattern;

/* A faulty expression is a usage error, which names `option`. */
struct pattern *pattern_compile(const char *option, const char *expression);
void pattern_free(struct pattern *pattern);

/* Running into PCRE2's limits is fatal: it must not pass for "no match". */
bool pattern_matches(struct pattern *pattern, struct text subject);

/* The named groups, in the order in which they open. */
size_t pattern_group_count(const struct pattern *pattern);
const char *pattern_group_name(const struct pattern *pattern, size_t group);

/* What a named group took of the last subject that matched; `data` is NULL if it took no part. */
struct text pattern_group(const struct pattern *pattern, size_t group);

#endif
