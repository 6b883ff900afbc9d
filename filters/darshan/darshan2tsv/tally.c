#include "filters/darshan/darshan2tsv/tally.h"

#include <math.h>

#include "common/base/memory.h"

double *tally_at(struct tally *tally, uint64_t key)
{
	size_t number = dictionary_add(&tally->keys, TEXT_OF_OBJECT(key));

	tally->values = grow(tally->values, &tally->capacity, number + 1, sizeof *tally->values);
	return &tally->values[number];
}

double tally_find(const struct tally *tally, uint64_t key)
{
	size_t number = dictionary_find(&tally->keys, TEXT_OF_OBJECT(key));

	return number == DICTIONARY_ABSENT ? 0 : tally->values[number];
}

uint64_t tally_key(const struct tally *tally, size_t number)
{
	uint64_t key;

	memcpy(&key, dictionary_key(&tally->keys, number).data, sizeof key);
	return key;
}

double tally_greatest(const struct tally *tally)
{
	double greatest = 0;

	for (size_t i = 0; i < tally->keys.count; i++)
		greatest = fmax(greatest, tally->values[i]);
	return greatest;
}

void tally_free(struct tally *tally)
{
	dictionary_free(&tally->keys);
	free(tally->values);
}
