/* What one report says, held until it is whole. A zeroed profile is empty and ready. */
#ifndef PAT2TSV_PROFILE_H
#define PAT2TSV_PROFILE_H

#include "common/base/buffer.h"
#include "filters/craypat/pat2tsv/values.h"

enum kind { KIND_INFO, KIND_COUNTER, KIND_TIME, KIND_DERIVED };

/* A piece of the profile's `text`, which moves as it grows. */
struct span {
	size_t offset, size;
};

struct place {
	uint64_t table; /* 0 for the header */
	struct span title, scope;
	bool is_program; /* the scope is the whole program */
};

struct entry {
	struct place place;
	struct span metric, value, unit;
	enum kind kind;
};

struct profile {
	bool program_only; /* keep nothing but the whole program's entries */

	struct entry *entries;
	size_t count, capacity;
	struct buffer text;
	struct place place; /* of the entries that are added next */
};

static inline struct text profile_text(const struct profile *profile, struct span span)
{
	return (struct text){buffer_text(&profile->text).data + span.offset, span.size};
}

/* Whether entries that are added now will be kept. */
static inline bool profile_is_keeping(const struct profile *profile)
{
	return profile->place.is_program || !profile->program_only;
}

/* A hardware event's name has no space, and holds _ or :. */
bool names_an_event(struct text name);

/* Total, or one of its other names, such as "Avg of PE values". */
bool names_the_program(struct text label);

void profile_enter_table(struct profile *profile, uint64_t number, struct text title);

/* `is_root` is for the top of a table's tree: a function may be called Total too. */
void profile_enter_scope(struct profile *profile, struct text scope, bool is_root);

void profile_add(struct profile *profile, struct text metric, struct value value);

/* The values of one line: the main one as NAME, and the others as NAME [UNIT]. */
void profile_add_values(struct profile *profile, struct text name, const struct values *values);

/* Empties the profile, and keeps its memory for the next report. */
void profile_clear(struct profile *profile);
void profile_free(struct profile *profile);

#endif
