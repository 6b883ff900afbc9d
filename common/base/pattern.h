/*
 * Users' regular expressions, through PCRE2 with JIT. They match by characters of UTF-8, so that
 * \w takes a name in any script. A byte that is no UTF-8 counts as one character.
 * A pattern holds its last match, so each thread needs its own.
 */
#ifndef COMMON_BASE_PATTERN_H
#define COMMON_BASE_PATTERN_H

#include "common/base/buffer.h"

struct pattern;

/* A faulty expression is a usage error, which names `option`. */
struct pattern *pattern_compile(const char *option, const char *expression);

/*
 * For a subject of many lines: ^ and $ match at each line, whether LF, CRLF or CR ends it.
 * \s and [^x] still take a line's end, so a match may span lines.
 */
struct pattern *pattern_compile_lines(const char *option, const char *expression);

void pattern_free(struct pattern *pattern);

/* Running into PCRE2's limits is fatal: it must not pass for "no match". */
bool pattern_matches(struct pattern *pattern, struct text subject);

/*
 * Several searches of one subject, which is borrowed, and whose encoding is examined only once.
 * pattern_find() seeks the first match at or after `offset`; ^ and lookbehinds see what precedes.
 */
void pattern_start(struct pattern *pattern, struct text subject);
bool pattern_find(struct pattern *pattern, size_t offset);

/*
 * The part of the subject that a group took in the last match; `data` is NULL if it took no part.
 * Groups count from 1, named or not, and 0 is the whole match.
 */
size_t pattern_capture_count(const struct pattern *pattern);
struct text pattern_capture(const struct pattern *pattern, size_t number);

/*
 * Adds `subject` to `result`, with up to `most` matches replaced, and returns how many were.
 * In `replacement`, $1, ${1} and ${name} stand for groups, $0 for the match, and $$ for a dollar
 * sign; any other $ is a usage error.
 */
size_t pattern_replace(struct pattern *pattern, struct text subject, struct text replacement,
                       size_t most, struct buffer *result);

/* The named groups, in the order in which they open. */
size_t pattern_group_count(const struct pattern *pattern);
const char *pattern_group_name(const struct pattern *pattern, size_t group);

/* What a named group took of the last subject that matched; `data` is NULL if it took no part. */
struct text pattern_group(const struct pattern *pattern, size_t group);

#endif
