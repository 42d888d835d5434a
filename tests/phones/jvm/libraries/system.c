// Stands in for what Android's C library has and glibc lacks, for its log, and for its windows, which here are X11's.

#include "window.h"
#include <errno.h>
#include <X11/Xutil.h>
#include <jni.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEVICE(name) Java_phone_Device_##name

static pthread_mutex_t logging = PTHREAD_MUTEX_INITIALIZER;
static char logcat[1 << 20];
static atomic_int held_windows;

int *__errno(void) {
    return &errno;
}

int __system_property_get(const char *name, char *value) {
    return *value = 0;
}

static void append(const char *start, const char *line) {
    pthread_mutex_lock(&logging);
    size_t used = strlen(logcat);
    snprintf(logcat + used, sizeof logcat - used, "%s%s\n", start, line);
    fprintf(stderr, "%s%s\n", start, line);
    pthread_mutex_unlock(&logging);
}

int __android_log_write(int priority, const char *tag, const char *line) {
    char start[100];
    snprintf(start, sizeof start, "%c/%s: ", "??VDIWEF"[priority], tag);
    append(start, line);
    return 1;
}

jint DEVICE(log)(JNIEnv *env, jclass class, jstring line) {
    const char *text = (*env)->GetStringUTFChars(env, line, NULL);
    append("", text);
    (*env)->ReleaseStringUTFChars(env, line, text);
    return 1;
}

jstring DEVICE(logcat)(JNIEnv *env, jclass class) {
    pthread_mutex_lock(&logging);
    jstring all = (*env)->NewStringUTF(env, logcat);
    pthread_mutex_unlock(&logging);
    return all;
}

static Display *display(void) {
    static Display *opened;
    if (!opened && XInitThreads()) opened = XOpenDisplay(NULL);
    if (!opened) abort();
    return opened;
}

ANativeWindow *ANativeWindow_fromSurface(JNIEnv *env, jobject surface) {
    ANativeWindow *window = malloc(sizeof *window);
    jfieldID id = (*env)->GetFieldID(env, (*env)->GetObjectClass(env, surface), "window", "J");
    *window = (ANativeWindow){display(), (*env)->GetLongField(env, surface, id)};
    held_windows++;
    return window;
}

void ANativeWindow_release(ANativeWindow *window) {
    held_windows--;
    free(window);
}

int ANativeWindow_setBuffersGeometry(ANativeWindow *window, int width, int height, int format) {
    return 0;
}

jint DEVICE(heldWindows)(JNIEnv *env, jclass class) {
    return held_windows;
}

jlong DEVICE(openWindow)(JNIEnv *env, jclass class, jint left) {
    Window window = XCreateSimpleWindow(display(), DefaultRootWindow(display()), left, 0, 1, 1, 0, 0, 0);
    XMapWindow(display(), window);
    XSync(display(), False);
    return window;
}

void DEVICE(resizeWindow)(JNIEnv *env, jclass class, jlong window, jint width, jint height) {
    XResizeWindow(display(), window, width, height);
    XSync(display(), False);
}

void DEVICE(closeWindow)(JNIEnv *env, jclass class, jlong window) {
    XDestroyWindow(display(), window);
    XSync(display(), False);
}

jint DEVICE(pixel)(JNIEnv *env, jclass class, jlong window, jint x, jint y) {
    XImage *image = XGetImage(display(), window, x, y, 1, 1, AllPlanes, ZPixmap);
    jint color = XGetPixel(image, 0, 0) & 0xffffff;
    XDestroyImage(image);
    return color;
}
