/* The three files of a capture. */
#ifndef TSV2APC_CAPTURE_H
#define TSV2APC_CAPTURE_H

#include "filters/gem5/run_timeline.h"

struct capture {
	struct run_timeline run;
	bool inflates_images, verbose;
};

/* 0000000000: the names, switches, counters and images. */
void capture_write_data(struct capture *capture, struct output *output);

/* captured.xml: what the counters' keys mean. */
void capture_write_counters(struct capture *capture, struct output *output);

/* session.xml, which is always the same. */
void capture_write_session(struct capture *capture, struct output *output);

#endif
