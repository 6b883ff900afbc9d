/*
 * Users' text inside another language, where it must stay text. Everything here appends to `out`.
 */
#ifndef COMMON_FORMAT_ESCAPE_H
#define COMMON_FORMAT_ESCAPE_H

#include "common/base/buffer.h"

/*
 * For XML, SVG and HTML: inside an element, or an attribute in double quotes. What XML cannot hold
 * even as an entity, such as a control character or a byte that is not UTF-8, becomes U+FFFD.
 */
void escape_xml(struct buffer *out, struct text text);

/* A JSON string, with its quotes. A byte that is not UTF-8 becomes U+FFFD. */
void escape_json(struct buffer *out, struct text text);

/* A language that only one command writes gives its own rules to escape(). */

struct character {
	struct text bytes; /* a UTF-8 character, or else one stray byte */
	bool is_stray;
	struct text before, after; /* the rest of the text */
};

/* ASCII letters and digits always stand for themselves. */
struct escape_rules {
	const char *ascii[128]; /* what stands for each of these characters, or NULL */
	void (*write_other)(struct buffer *out, struct character character);
};

void escape(struct buffer *out, struct text text, const struct escape_rules *rules);

/* Whether XML forbids it: a stray byte, a control character, U+FFFE or U+FFFF. */
bool escape_is_unfit(struct character character);

#endif
