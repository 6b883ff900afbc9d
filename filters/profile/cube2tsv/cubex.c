#include "filters/profile/cube2tsv/cubex.h"

#include <inttypes.h>

#include "common/base/memory.h"
#include "common/base/report.h"
#include "common/io/archive.h"
#include "common/io/signature.h"
#include "filters/profile/cube2tsv/values.h"

enum { TAR_NAME_SIZE = 100, TAR_MAGIC_AT = 257 };

struct cubex {
	struct input *input;
	struct archive *archive;
	struct anchor anchor;
	struct profile *profile;
	struct buffer unread; /* the names of metrics of compound types */
};

static bool is_needed(struct text path)
{
	text_take(&path, "./");
	if (text_digits(&path).size == 0)
		return text_is(path, "anchor.xml");
	return text_is(path, ".index") || text_is(path, ".data");
}

bool cubex_is_next(struct input *input)
{
	struct text header = input_peek(input, TAR_BLOCK);
	struct text first = {header.data, strnlen(header.data, TAR_NAME_SIZE)};

	return is_needed(first) || text_is(first, "remapping.spec") ||
	       text_ends(signature_plain_name(text_of(input->name)), ".cubex");
}

/* The anchor comes last, so from a pipe the rest must be kept. */
static enum interest choose(const char *path, const void *context)
{
	(void)context;
	return is_needed(text_of(path)) ? INTEREST_LATER : INTEREST_NONE;
}

/* A file's failure, which names the archive too, becomes the archive's. */
static void close_file(struct cubex *cubex, struct input *file)
{
	if (!cubex->input->failure) {
		cubex->input->failure = file->failure;
		file->failure = NULL;
	}
	input_close(file);
}

static bool open_part(struct cubex *cubex, uint64_t id, const char *ending, struct input *file)
{
	char *path = string_format("%" PRIu64 ".%s", id, ending);
	bool exists = archive_open_file(cubex->archive, path, file);

	free(path);
	if (!exists)
		input_open_memory(file, "", (struct text){0});
	return exists;
}

/* Old files give the extremes of a visit's time the type of any other time. */
static bool is_extreme(const struct cube_metric *metric)
{
	struct text name = buffer_text(&metric->name), type = buffer_text(&metric->type);

	return text_starts(type, "MIN") || text_starts(type, "MAX") || text_is(name, "min_time") ||
	       text_is(name, "max_time");
}

/* A metric with no files was not measured. */
static void read_metric(struct cubex *cubex, const struct cube_metric *metric,
                        struct matcher *matcher)
{
	struct text name = buffer_text(&metric->name);
	struct input index, data;
	bool has_index = open_part(cubex, metric->id, "index", &index);
	bool has_data = open_part(cubex, metric->id, "data", &data);

	if (has_index != has_data) {
		input_fail(cubex->input, "%" PRIu64 ".%s, of the metric %s, is missing", metric->id,
		           has_index ? "data" : "index", quote(name).string);
	} else if (has_data && matcher_accepts(matcher, name)) {
		if (name.size == 0 ||
		    dictionary_find(&cubex->profile->metric_names, name) != DICTIONARY_ABSENT)
			input_fail(cubex->input, "the metric %" PRIu64 " has no name of its own",
			           metric->id);
		else if (values_width(metric) > 0)
			values_read(&cubex->anchor, metric, &index, &data, cubex->profile);
		else
			buffer_printf(&cubex->unread, ", %s", quote(name).string);
	}
	close_file(cubex, &index);
	close_file(cubex, &data);
}

static bool read_anchor(struct cubex *cubex)
{
	const struct anchor *anchor = &cubex->anchor;
	struct input file;

	if (!archive_open_file(cubex->archive, "anchor.xml", &file))
		return input_fail(cubex->input, "not a .cubex file: the archive has no anchor.xml");
	anchor_read(&cubex->anchor, &file, cubex->profile);
	close_file(cubex, &file);
	if (cubex->profile->per_rank &&
	    (uint64_t)anchor->node_count * anchor->location_count > CUBEX_MOST_VALUES)
		input_fail(cubex->input,
		           "%zu call paths on %zu threads are past the limit of %d values that "
		           "--per-rank has",
		           anchor->node_count, anchor->location_count, CUBEX_MOST_VALUES);
	return !cubex->input->failure;
}

static bool check_start(struct input *input)
{
	struct text start = input_peek(input, TAR_BLOCK);

	if (start.size == 0)
		return input_fail(input, "the input is empty");
	if (input_is_archive(input) ||
	    (start.size >= TAR_BLOCK && text_starts(text_after(start, TAR_MAGIC_AT), "ustar")))
		return true;
	if (text_find(start, "<cube version=\"3"))
		return input_fail(input,
		                  "this is a file of Cube 3; convert it with: cube3to4 FILE");
	return input_fail(input, "not a .cubex file: it is no tar archive");
}

bool cubex_read(struct input *input, struct matcher *matcher, struct profile *profile)
{
	struct cubex cubex = {input, .profile = profile};
	struct input none;

	if (!check_start(input))
		return false;
	input->has_wrong_checksums = true; /* as CubeWriter 4.8 leaves them */
	cubex.archive = archive_start(input, choose, NULL);
	archive_next(cubex.archive, &none); /* which wants none, and so reads to the end */
	if (!input->failure && read_anchor(&cubex))
		for (size_t i = 0; i < cubex.anchor.metric_count && !input->failure; i++) {
			const struct cube_metric *metric = &cubex.anchor.metrics[i];

			if (!metric->is_formula && !is_extreme(metric))
				read_metric(&cubex, metric, matcher);
		}
	if (cubex.unread.size > 0 && !input->failure)
		input_warn(input, "left out metrics whose values are not plain numbers: %s",
		           buffer_string(&cubex.unread) + strlen(", "));
	buffer_free(&cubex.unread);
	anchor_free(&cubex.anchor);
	archive_free(cubex.archive);
	return !input->failure;
}
