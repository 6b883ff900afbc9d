/* Numbers as Fortran prints them. */
#ifndef LOG2TSV_FORTRAN_H
#define LOG2TSV_FORTRAN_H

#include "common/base/buffer.h"

/* A field of stars, which stands for a number that did not fit. One star alone is a mere mark. */
bool fortran_overflowed(struct text field);

/* Whether it is such stars, or a number that only Fortran would spell so. */
bool fortran_is_number(struct text field);

/*
 * 1.5D+03 as 1.5e+03, and 0.150-100, which has no room for its letter, as 0.150e-100; both in
 * `scratch`. Any other field comes back as it is.
 */
struct text fortran_number(struct text field, struct buffer *scratch);

/* Takes the first of the fields that fill their widths and so touch: 1.5-2.5, or 1.5*****. */
struct text fortran_take_field(struct text *word);

#endif
