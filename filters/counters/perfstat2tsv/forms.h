/* Finds perf's lines amid other text, in whichever form they are. */
#ifndef PERFSTAT2TSV_FORMS_H
#define PERFSTAT2TSV_FORMS_H

#include "filters/counters/perfstat2tsv/line.h"

/* Any other form is the separator that -x was given. */
enum { FORM_NONE, FORM_HUMAN = 'h', FORM_JSON = 'j' };

/* What the lines above say of this one. */
struct context {
	char form;           /* of the last counter */
	enum line_kind last; /* LINE_COUNTER, LINE_FOOTER or LINE_FOREIGN, whichever came last */
	bool in_report;      /* between a title and its footer */
	bool is_indented;    /* its title is, so pasting has not taken the blanks off its lines */
	bool has_columns;    /* a count of it has stood in perf's column */
	struct text margin;  /* what stood before the title, as in a log or a comment */
};

/* Without the margin, and without the > of quoted mail. */
struct text forms_strip(struct text text, const struct context *context);

/* Whether this is the line that starts each run in a file written with -o. */
bool forms_is_file_start(struct text text);

/* Whether this names the columns of -I, as it does before every 25th interval. */
bool forms_is_interval_header(struct text text);

/* Whether this says that a signal ended a program, as perf, a shell or srun would. */
bool forms_tells_of_signal(struct text text);

/* Parses padded `text`, and gives its form. What other programs might print is LINE_FOREIGN. */
enum line_kind forms_parse(struct text text, const struct context *context, struct line *line,
                           char *form);

#endif
