/*
 * One name for a kernel or a copy, whichever tool saw it. These are both scale<4, float const*>:
 *
 *	void scale<(int)4, const float *>(T2, int)
 *	void scale<4, float const*>(float const*, int)
 *
 * The return type and the parameters go, since the vendors' types differ and NVIDIA's demangler
 * leaves placeholders there. Template arguments stay, since they tell kernels apart.
 */
#ifndef COMMON_EXTRACT_GPU_NAMES_H
#define COMMON_EXTRACT_GPU_NAMES_H

#include "common/base/dictionary.h"
#include "common/io/input.h"

/* The names of one run. Zeroed, it is empty and ready. What it lends lasts until the next call. */
struct gpu_names {
	struct dictionary spelt, common; /* a kernel has the same number in both */
	struct buffer scratch;
};

/*
 * Two kernels never get one name: the second of two overloads keeps the tool's spelling, and
 * draws a warning on `input`.
 */
struct text gpu_name_of_kernel(struct gpu_names *names, struct text spelt, struct input *input);

/* Such as "memcpy Host-to-Device". A name that shows no direction stays as it is. */
struct text gpu_name_of_copy(struct gpu_names *names, struct text spelt);

void gpu_names_free(struct gpu_names *names);

#endif
