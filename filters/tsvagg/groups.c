#include "filters/tsvagg/groups.h"

#include "common/memory.h"

void groups_init(struct groups *groups, size_t width)
{
	*groups = (struct groups){.width = width,
	                          .columns = allocate(width, sizeof *groups->columns),
	                          .tuple = allocate(width, sizeof *groups->tuple)};
}

void groups_free(struct groups *groups)
{
	for (size_t i = 0; i < groups->width; i++)
		dictionary_free(&groups->columns[i]);
	dictionary_free(&groups->tuples);
	free(groups->columns);
	free(groups->tuple);
}

struct text groups_key(const struct groups *groups, size_t group, size_t column)
{
	uint32_t number = (uint32_t)group;

	if (groups->width > 1)
		memcpy(&number,
		       dictionary_key(&groups->tuples, group).data + column * sizeof number,
		       sizeof number);
	return dictionary_key(&groups->columns[column], number);
}

size_t groups_import(struct groups *groups, const struct groups *others, size_t group)
{
	for (size_t i = 0; i < groups->width; i++)
		groups_set_key(groups, i, groups_key(others, group, i));
	return groups_find(groups);
}
