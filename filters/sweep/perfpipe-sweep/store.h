/*
 * The saved tables of the runs. Each is a part (see extract/parts.h), and many make one file of the
 * cache, a pack. A pack ends in one more part, its index, with a line KEY OFFSET SIZE for each,
 * which its reads follow (see reads.h). It is named by the hash of that index, so one that a crash
 * has cut counts as absent.
 */
#ifndef PERFPIPE_SWEEP_STORE_H
#define PERFPIPE_SWEEP_STORE_H

#include "common/extract/parts.h"
#include "common/io/output.h"
#include "filters/sweep/perfpipe-sweep/plan.h"

struct store {
	const char *cache;
	struct pack *packs;
	size_t pack_count, pack_capacity;
	struct dictionary keys;
	struct slot *slots; /* for each key */
	size_t slot_capacity;
	size_t touched; /* bytes, since the packs' pages were last given back */
};

/* Maps the packs that the cache has now. */
struct store store_open(const char *cache);
void store_close(struct store *store);

/*
 * Which files a run's extraction reads is known only afterwards, so its key cannot cover them at
 * first. This gives each run the key of a saved table whose reads are current, or else a key that
 * no outdated table has. Only a key's last digits change. Returns whether every run has its table.
 */
bool store_choose_keys(const struct store *store, struct runs runs);

bool store_has(const struct store *store, const struct run *run);

/* The part of a run that it has. With `is_checked`, a damaged one is removed, and is fatal. */
struct part store_take(struct store *store, const struct run *run, bool is_checked);

/* Adds to `kept` the packs that these runs need, after merging those that are mostly waste. */
void store_tidy(struct store *store, struct runs runs, struct dictionary *kept);

/* A pack being written. Zeroed but for `cache`, it is ready, and so it is after a commit. */
struct packer {
	const char *cache;
	struct path draft;
	struct output output;
	struct buffer index;
	uint64_t size; /* of what has been written; keep it so if you write to `output` */
};

/* The open draft. */
struct output *packer_output(struct packer *packer);

/* Enters a part that is in the draft already. */
void packer_enter(struct packer *packer, struct key key, uint64_t offset, uint64_t size,
                  struct text reads);

/* Writes a part and enters it. */
void packer_add(struct packer *packer, struct key key, struct part part, struct text reads);

/* Makes the draft a pack, if it has any part, and returns its name. */
struct key packer_commit(struct packer *packer);

#endif
