// Stands in for AAudio: a thread asks each started stream for samples, and notes the loudest.

#include <jni.h>
#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

enum { BURST = 240, FLOAT = 2, STARTED = 4, LOW_LATENCY = 12, UNIMPLEMENTED = -890 };

// A builder is the stream that it will open.
typedef struct Stream {
    int (*fill)(struct Stream *stream, void *user, void *samples, int32_t frames);
    void *user;
    int channels, rate, format, mode;
    pthread_t thread;
    atomic_bool plays;
} Stream;

static atomic_int open_streams, last_mode;
static _Atomic float peak;

static void *play(void *opened) {
    Stream *stream = opened;
    float samples[BURST * stream->channels];
    while (stream->plays && stream->fill(stream, stream->user, samples, BURST) == 0) {
        for (int index = 0; index < BURST * stream->channels; index++) peak = fmaxf(peak, fabsf(samples[index]));
        usleep(1000000 * BURST / stream->rate);
    }
    return NULL;
}

int AAudio_createStreamBuilder(Stream **builder) { return !(*builder = calloc(1, sizeof **builder)); }
int AAudioStreamBuilder_delete(Stream *builder) { return free(builder), 0; }
void AAudioStreamBuilder_setChannelCount(Stream *builder, int channels) { builder->channels = channels; }
void AAudioStreamBuilder_setSampleRate(Stream *builder, int rate) { builder->rate = rate; }
void AAudioStreamBuilder_setFormat(Stream *builder, int format) { builder->format = format; }
void AAudioStreamBuilder_setPerformanceMode(Stream *builder, int mode) { builder->mode = mode; }
void AAudioStreamBuilder_setDataCallback(Stream *builder, void *fill, void *user) { builder->fill = fill, builder->user = user; }
void AAudioStreamBuilder_setErrorCallback(Stream *builder, void *report, void *user) {}
void AAudioStreamBuilder_setDirection(Stream *builder, int direction) {}
void AAudioStreamBuilder_setDeviceId(Stream *builder, int device) {}
void AAudioStreamBuilder_setBufferCapacityInFrames(Stream *builder, int frames) {}
void AAudioStreamBuilder_setFramesPerDataCallback(Stream *builder, int frames) {}

int AAudioStreamBuilder_openStream(Stream *builder, Stream **stream) {
    if (builder->format != FLOAT) return UNIMPLEMENTED;
    *(*stream = malloc(sizeof **stream)) = *builder;
    last_mode = builder->mode;
    open_streams++;
    return 0;
}

int AAudioStream_requestStart(Stream *stream) {
    stream->plays = true;
    return pthread_create(&stream->thread, NULL, play, stream);
}

int AAudioStream_close(Stream *stream) {
    if (atomic_exchange(&stream->plays, false)) pthread_join(stream->thread, NULL);
    free(stream);
    open_streams--;
    return 0;
}

int AAudioStream_waitForStateChange(Stream *stream, int from, int *to, int64_t nanoseconds) { return *to = STARTED, 0; }
int AAudioStream_getPerformanceMode(Stream *stream) { return stream->mode; }
int AAudioStream_getBufferCapacityInFrames(Stream *stream) { return 8 * BURST; }
int AAudioStream_getBufferSizeInFrames(Stream *stream) { return 2 * BURST; }
int AAudioStream_setBufferSizeInFrames(Stream *stream, int frames) { return frames; }
int AAudioStream_getFramesPerBurst(Stream *stream) { return BURST; }
int AAudioStream_getXRunCount(Stream *stream) { return 0; }
int64_t AAudioStream_getFramesWritten(Stream *stream) { return 0; }
int AAudioStream_getTimestamp(Stream *stream, int clock, int64_t *frame, int64_t *time) { return UNIMPLEMENTED; }

jint Java_phone_Device_openStreams(JNIEnv *env, jclass class) { return open_streams; }
jboolean Java_phone_Device_isLowLatency(JNIEnv *env, jclass class) { return last_mode == LOW_LATENCY; }
jfloat Java_phone_Device_takePeak(JNIEnv *env, jclass class) { return atomic_exchange(&peak, 0); }
