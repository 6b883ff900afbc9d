/* omnitrace packs a thread or a device into a track's name: "Thread Page Faults [3] (S)". */
#ifndef OMNITRACE2TSV_TRACK_NAME_H
#define OMNITRACE2TSV_TRACK_NAME_H

#include "common/base/buffer.h"

struct track_name {
	struct text thread;       /* digits, or empty */
	struct text kind, device; /* "GPU" or "CPU" and digits, or both empty */
	bool ends_in_zero;        /* omnitrace closes such a track with a 0 that nothing measured */
};

/* Replaces `metric` with what is left of the name: "Page Faults". Other names stay whole. */
struct track_name track_name_split(struct text name, struct buffer *metric);

#endif
