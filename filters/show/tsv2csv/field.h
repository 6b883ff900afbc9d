/* A table's cells as the fields of RFC 4180. */
#ifndef TSV2CSV_FIELD_H
#define TSV2CSV_FIELD_H

#include "common/base/buffer.h"

struct field_writer {
	bool raw; /* write formulas as they are; set this, and zero the rest */
	struct buffer unescaped, guarded;
};

/* Appends a padded cell, in quotes if it needs them, and with nothing after it. */
void field_write(struct field_writer *writer, struct text cell, struct buffer *out);
void field_writer_free(struct field_writer *writer);

#endif
