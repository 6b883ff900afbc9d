#include "common/extract/ranks.h"

#include "common/base/memory.h"

enum { MOST_DIGITS = 7, CHANNELS = 2 };

struct tag {
	struct text rank;
	bool is_error;
};

void ranks_add_option(struct command *command, bool *wanted)
{
	options_add(command, (struct option_spec[]){
				     {0, "ranks", NULL,
	                              "add a rank column, from the prefixes of srun -l or mpirun",
	                              .flag = wanted},
				     {0}});
}

static bool take_rank(struct text *rest, struct text *rank)
{
	*rank = text_digits(rest);
	if (rank->size == 0 || rank->size > MOST_DIGITS)
		return false;
	while (rank->size > 1 && rank->data[0] == '0')
		*rank = text_after(*rank, 1);
	return true;
}

/* "12: " or "[12] ". An editor may have trimmed the blank from an empty line. */
static bool take_label(struct text *rest, struct text *rank)
{
	bool bracketed = text_take(rest, "[");

	while (!bracketed && text_take(rest, " "))
		continue;
	return take_rank(rest, rank) && text_take(rest, bracketed ? "]" : ":") &&
	       (rest->size == 0 || text_take(rest, " "));
}

static void skip_word(struct text *rest, const char *stops)
{
	while (rest->size > 0 && !strchr(stops, rest->data[0]))
		*rest = text_after(*rest, 1);
}

/* "[JOB,RANK]<CHANNEL>:", with "[HOST:PID]" before the channel in the detailed form. */
static bool take_tag(struct text *line, struct tag *tag)
{
	struct text rest = *line;

	if (!text_take(&rest, "["))
		return false;
	skip_word(&rest, ",[] ");
	if (!text_take(&rest, ",") || !take_rank(&rest, &tag->rank) || !text_take(&rest, "]"))
		return false;
	if (text_take(&rest, "[")) {
		skip_word(&rest, "[] ");
		text_take(&rest, "]");
	}
	tag->is_error = text_take(&rest, "<stderr>:") || text_take(&rest, "<stddiag>:");
	if (!tag->is_error && !text_take(&rest, "<stdout>:"))
		return false;
	*line = rest;
	return true;
}

/* Takes `rest` up to and including its next tag. If it has none, the piece is all of it. */
static bool take_piece(struct text *rest, struct text *piece, struct tag *next)
{
	*piece = *rest;
	for (const char *bracket; (bracket = text_find_byte(*rest, '['));) {
		*rest = text_between(bracket, text_end(*rest));
		if (take_tag(rest, next)) {
			*piece = text_between(piece->data, bracket);
			return true;
		}
		*rest = text_after(*rest, 1);
	}
	return false;
}

static void join_pieces(struct ranks *ranks, struct tag tag, struct text rest,
                        struct rank_line *split)
{
	struct buffer *line = NULL;

	for (bool more = true; more;) {
		struct text piece;

		split->rank = dictionary_add_next(&ranks->names, tag.rank);
		ranks->unfinished = grow(ranks->unfinished, &ranks->capacity,
		                         CHANNELS * ranks->names.count, sizeof *ranks->unfinished);
		line = &ranks->unfinished[CHANNELS * split->rank + tag.is_error];
		ranks->tags_touch_text = ranks->tags_touch_text || !text_take(&rest, " ");
		more = take_piece(&rest, &piece, &tag);
		buffer_add(line, piece);
	}
	split->text = buffer_text(line);
	line->size = 0;
}

bool ranks_split(struct ranks *ranks, struct text line, struct rank_line *split)
{
	struct tag tag;

	if (take_tag(&line, &tag)) {
		join_pieces(ranks, tag, line, split);
		return true;
	}
	if (!take_label(&line, &tag.rank))
		return false;
	*split = (struct rank_line){dictionary_add_next(&ranks->names, tag.rank), line};
	return true;
}

bool ranks_unfinished(struct ranks *ranks, struct rank_line *split)
{
	while (ranks->next_unfinished < ranks->capacity) {
		size_t i = ranks->next_unfinished++;

		*split = (struct rank_line){i / CHANNELS, buffer_text(&ranks->unfinished[i])};
		if (split->text.size > 0)
			return true;
	}
	return false;
}

void ranks_free(struct ranks *ranks)
{
	for (size_t i = 0; i < ranks->capacity; i++)
		buffer_free(&ranks->unfinished[i]);
	free(ranks->unfinished);
	dictionary_free(&ranks->names);
	*ranks = (struct ranks){0};
}
