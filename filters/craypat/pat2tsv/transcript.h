/* What one report says, held until it is whole. A zeroed transcript is empty and ready. */
#ifndef PAT2TSV_TRANSCRIPT_H
#define PAT2TSV_TRANSCRIPT_H

#include "common/base/buffer.h"
#include "filters/craypat/pat2tsv/values.h"

enum kind { KIND_INFO, KIND_COUNTER, KIND_TIME, KIND_DERIVED };

/* A piece of the transcript's `text`, which moves as it grows. */
struct span {
	size_t offset, size;
};

/* The table and the row that an entry stands in. */
struct section {
	uint64_t table; /* 0 for the header */
	struct span title, scope;
	bool is_program; /* the scope is the whole program */
};

struct entry {
	struct section section;
	struct span metric, value, unit;
	enum kind kind;
};

struct transcript {
	bool program_only;    /* keep nothing but the whole program's entries */
	bool keeps_bare_rows; /* a row of empty cells gets one entry, with no metric */

	struct entry *entries;
	size_t count, capacity;
	struct buffer text;
	struct section section; /* of the entries that are added next */
};

static inline struct text transcript_text(const struct transcript *transcript, struct span span)
{
	return (struct text){buffer_text(&transcript->text).data + span.offset, span.size};
}

/* Whether entries that are added now will be kept. */
static inline bool transcript_is_keeping(const struct transcript *transcript)
{
	return transcript->section.is_program || !transcript->program_only;
}

/* A hardware event's name has no space, and holds _ or :. */
bool names_an_event(struct text name);

/* Total, or one of its other names, such as "Avg of PE values". */
bool names_the_program(struct text label);

void transcript_enter_table(struct transcript *transcript, uint64_t number, struct text title);

/* `is_root` is for the top of a table's tree: a function may be called Total too. */
void transcript_enter_scope(struct transcript *transcript, struct text scope, bool is_root);

void transcript_add(struct transcript *transcript, struct text metric, struct value value);

/* The values of one line: the main one as NAME, and the others as NAME [UNIT]. */
void transcript_add_values(struct transcript *transcript, struct text name,
                           const struct values *values);

/* Empties the transcript, and keeps its memory for the next report. */
void transcript_clear(struct transcript *transcript);
void transcript_free(struct transcript *transcript);

#endif
