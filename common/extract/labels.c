#include "common/extract/labels.h"

#include "common/base/report.h"
#include "common/table/row.h"

static void add_name(struct dictionary *names, struct text name)
{
	struct buffer cell = {0};

	cell_escape(&cell, name);
	bool is_new = dictionary_add_new(names, buffer_text(&cell));
	buffer_free(&cell);
	if (!is_new)
		die_usage("two columns would be called %s; give the label another name",
		          quote(name).string);
}

void labels_header(const struct labels *labels, const char *const *columns, struct buffer *row)
{
	struct dictionary names = {0};

	if (labels->file)
		add_name(&names, text_of("file"));
	for (size_t i = 0; i < labels->constants.count; i++) {
		struct text label = text_of(labels->constants.items[i]), rest = label;
		struct text key = text_trim(text_cut(&rest, '='));

		if (key.size == 0 || !text_find_byte(label, '='))
			die_usage("--label needs KEY=VALUE, not %s", quote(label).string);
		add_name(&names, key);
	}
	if (labels->path && pattern_group_count(labels->path) == 0)
		die_usage("--path-labels needs a named group, such as (?<run>[^/]+)");
	for (size_t i = 0; labels->path && i < pattern_group_count(labels->path); i++)
		add_name(&names, text_of(pattern_group_name(labels->path, i)));
	for (; *columns; columns++)
		add_name(&names, text_of(*columns));
	if (names.count > 0)
		row_header(row, &names);
	dictionary_free(&names);
}

bool labels_cells(const struct labels *labels, const char *path, struct buffer *row)
{
	if (labels->path && !pattern_matches(labels->path, text_of(path)))
		return false;
	if (labels->file)
		row_string(row, path);
	for (size_t i = 0; i < labels->constants.count; i++)
		row_string(row, strchr(labels->constants.items[i], '=') + 1);
	for (size_t i = 0; labels->path && i < pattern_group_count(labels->path); i++)
		row_text(row, pattern_group(labels->path, i));
	return true;
}
