#include "filters/darshan/apmpi2tsv/profile.h"

#include "common/number/number.h"

const char *const bin_titles[BIN_COUNT] = {"to 256 B",   "to 1 KiB", "to 8 KiB",
                                           "to 256 KiB", "to 1 MiB", "larger"};

void profile_add_module(struct profile *profile, enum fact list, struct text name)
{
	if (profile->facts[list].size > 0)
		buffer_add_byte(&profile->facts[list], ',');
	buffer_add(&profile->facts[list], name);
	if (text_is(name, "APMPI")) {
		profile->has_apmpi = true;
		profile->partial |= list == FACT_PARTIAL_MODULES;
	}
}

void profile_free(struct profile *profile)
{
	for (size_t i = 0; i < FACT_COUNT; i++)
		buffer_free(&profile->facts[i]);
}

struct totals rank_add_up(const struct rank *rank, const bool chosen[CALL_COUNT])
{
	struct totals totals = {0};

	for (size_t i = 0; i < CALL_COUNT; i++)
		if (!chosen || chosen[i]) {
			totals.time += rank->tallies[i].total_time;
			totals.sync_time += rank->tallies[i].sync_time;
		}
	totals.time += totals.sync_time;
	return totals;
}

bool tally_bytes_fit_bins(const struct tally *tally)
{
	static const uint64_t starts[BIN_COUNT] = {0, 257, 1025, 8193, 262145, 1048577};
	uint128 least = 0, most = 0;

	for (size_t i = 1; i < BIN_COUNT; i++) {
		least += (uint128)tally->bins[i] * starts[i];
		most += (uint128)tally->bins[i - 1] * (starts[i] - 1);
	}
	bool is_negative = tally->bytes > INT64_MAX, is_bounded = tally->bins[BIN_COUNT - 1] == 0;
	return !is_negative && tally->bytes >= least && (!is_bounded || tally->bytes <= most);
}
