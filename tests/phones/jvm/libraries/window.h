#include <X11/Xlib.h>

typedef struct ANativeWindow {
    Display *display;
    Window id;
} ANativeWindow;
