/// Recordings: the packets that a client was sent, each with its time. The first is a welcome, which has the class
/// tables, and the map follows it. A file is only ever appended to, so one that is cut short plays up to the cut.
#pragma once

#include "net/link.h"

#include <stdio.h>

/// Zeroed is closed.
typedef struct {
    FILE *file;
    char *path;
    int64_t start; ///< When it was created.
    bool full;     ///< It has reached the longest time that a packet can carry.
} wk_demo;

/// Never replaces a file.
bool wk_demo_create(wk_demo *demo, const char *path, int64_t now, wk_error *err);
/// Appends `header` and `body`, which may be nullptr, as one packet. Does nothing if it is closed.
void wk_demo_write(wk_demo *demo, int64_t now, const wk_buffer *header, const wk_buffer *body);
/// Call often: a crash loses what has not been flushed. A failure is logged, and closes the recording.
void wk_demo_flush(wk_demo *demo);

/// Fails, naming both versions, if the file is of another.
bool wk_demo_open(wk_demo *demo, const char *path, wk_error *err);
/// Where the next packet to be read is, for wk_demo_return.
long wk_demo_place(const wk_demo *demo);
void wk_demo_return(wk_demo *demo, long place);
/// Replaces the buffer's contents with the next packet, and gives its time since the start. False at the end.
bool wk_demo_read(wk_demo *demo, int64_t *time, wk_buffer *packet);

void wk_demo_close(wk_demo *demo);
