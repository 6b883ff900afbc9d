/*
 * Several calls in one. With the hidden option --as-parts, an extractor treats each operand as a
 * call of its own and writes a part for it: the table, then notes, then a footer with the size of
 * both. Whoever joins the parts does what spans inputs. A note is a line of cells:
 *
 *     run IDENTITY      a number was given out; also `report`. See extract_next_named_number().
 *     labels CELL...    the labels of an input that has any
 *     failed            the table is not whole, and a message has said why
 */
#ifndef COMMON_EXTRACT_PARTS_H
#define COMMON_EXTRACT_PARTS_H

#include "common/base/buffer.h"

struct part {
	struct text table, notes;
	struct text whole; /* with the footer */
};

void part_note_number(struct buffer *notes, const char *column, struct text identity);

/* Each of `cells` is followed by its tab. */
void part_note_labels(struct buffer *notes, struct text cells);

/* Appends what follows a table of that size. */
void part_finish(struct buffer *tail, uint64_t table_size, struct text notes, bool has_failed);

/* Takes the last part off `parts`. False if they do not end in a footer that fits. */
bool part_take_last(struct text *parts, struct part *part);

bool part_has_failed(const struct part *part);

/*
 * A script around an extractor cannot be given --as-parts. Its caller may name a file for the notes
 * instead, in PERFPIPE_NUMBERS. These say whether one has, and write the notes there if so.
 */
bool part_notes_are_wanted(void);
void part_notes_save(struct text notes);

#endif
