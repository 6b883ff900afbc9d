#include "filters/compare/tsvnorm/keys.h"

#include "common/base/memory.h"
#include "common/base/report.h"

void keys_init(struct keys *keys, struct table *table, const struct strings *names)
{
	*keys = (struct keys){table, table_columns(table, names)};
	groups_init(&keys->groups, names->count);
	keys->finders = allocate(names->count, sizeof *keys->finders);
	for (size_t i = 0; i < names->count; i++)
		keys->finders[i] = (struct key_finder){table, &keys->columns[i], 1,
		                                       &keys->groups.columns[i], .is_bare = true};
}

void keys_free(struct keys *keys)
{
	free(keys->columns);
	free(keys->finders);
	groups_free(&keys->groups);
	buffer_free(&keys->description);
}

const char *keys_describe(struct keys *keys, size_t key)
{
	struct buffer *description = &keys->description;

	description->size = 0;
	for (size_t i = 0; i < keys->groups.width; i++) {
		buffer_add_string(description, i > 0 ? ", " : "");
		buffer_add(description, table_name(keys->table, keys->columns[i]));
		buffer_printf(description, " %s", quote(groups_key(&keys->groups, key, i)).string);
	}
	return description->size > 0 ? buffer_string(description) : "the table";
}
