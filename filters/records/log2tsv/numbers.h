/* Patterns that take only part of a number, as [\d.]+ does of 1.5e-03. */
#ifndef LOG2TSV_NUMBERS_H
#define LOG2TSV_NUMBERS_H

#include "common/base/pattern.h"

/*
 * The number in `line` of which the capture is a mere part, or empty text. A pattern may part a
 * number on purpose: another of its groups then takes some of the rest, or it matches the whole
 * number and has no wildcard that could do so by accident.
 */
struct text number_parted(struct text line, struct text capture, const struct pattern *match,
                          bool has_wildcard);

#endif
