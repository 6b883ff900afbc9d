/*
 * XML as a stream of elements, through expat. Text comes as UTF-8, with its entities resolved. A
 * document that declares entities of its own is refused, since they can expand without bound.
 */
#ifndef COMMON_FORMAT_XML_STREAM_H
#define COMMON_FORMAT_XML_STREAM_H

#include "common/io/input.h"

/* Set the first four fields. A handler stops the reading with input_fail(), which has the line. */
struct xml_stream {
	struct input *input;
	void (*open)(struct xml_stream *stream, struct text element);

	/* `content` is the text since the last tag: all of it, for an element with no children. */
	void (*close)(struct xml_stream *stream, struct text element, struct text content);
	void *context;

	const char **attributes;
	struct buffer content;
	size_t pending; /* bytes since the last tag */
	struct XML_ParserStruct *parser;
};

/* Gives the handlers the whole document. False if the input has failed. */
bool xml_stream_read(struct xml_stream *stream);

/* For open(): the value of an attribute of this element, or empty text. */
struct text xml_attribute(const struct xml_stream *stream, const char *name);

#endif
