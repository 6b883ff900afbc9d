/* JSON escapes a character past U+FFFF as two halves, \ud83d\ude00, as UTF-16 would store it. */
#ifndef COMMON_FORMAT_JSON_SURROGATE_H
#define COMMON_FORMAT_JSON_SURROGATE_H

#include "common/base/text.h"

enum { ESCAPE_SIZE = sizeof "\\u0000" - 1 };

/* The character of the pair that starts `text`, or 0 if no pair does. */
uint32_t surrogate_pair(struct text text);

/* Whether `text` starts with the escape of either half. */
bool surrogate_starts(struct text text);

#endif
