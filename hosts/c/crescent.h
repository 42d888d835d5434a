/* Crescent's embedding interface. Generated from the engine's source: do not edit.
 *
 * Make all calls for a game on the thread that created it, which on phones is the main thread.
 * Pointers are null or valid, and text is UTF-8 that ends in NUL. Text that a call hands back is
 * valid until the next call that hands back text. No call panics or throws. Every setting is
 * optional: a game needs only a surface, a size and frames.
 */

#ifndef CRESCENT_H
#define CRESCENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What a call did. After any but the first, `crescent_last_error` says why.
typedef enum {
  // It worked.
  CRESCENT_STATUS_OK = 0,
  // The handle is 0, destroyed, or from another thread.
  CRESCENT_STATUS_INVALID_HANDLE = 1,
  // A pointer is null, text is not UTF-8, or a value is out of range.
  CRESCENT_STATUS_INVALID_ARGUMENT = 2,
  // The library has no game with that id.
  CRESCENT_STATUS_UNKNOWN_GAME = 3,
  // The call needs a surface.
  CRESCENT_STATUS_NO_SURFACE = 4,
  // The call does not fit what came before it.
  CRESCENT_STATUS_OUT_OF_ORDER = 5,
  // No GPU can draw to the surface.
  CRESCENT_STATUS_NO_GPU = 6,
  // The game could not start, or panicked. It now shows a notice and a Play button.
  CRESCENT_STATUS_GAME_FAILED = 7,
} CrescentStatus;

// What a game asks of its host. Every one may be ignored, unless the host has offered it, and later versions may add more.
typedef enum {
  // There are no more for now.
  CRESCENT_REQUEST_KIND_NONE = 0,
  // The game has started.
  CRESCENT_REQUEST_KIND_READY = 1,
  // The game could not start, or panicked; `text` says why.
  CRESCENT_REQUEST_KIND_ERROR = 2,
  // Log `text`.
  CRESCENT_REQUEST_KIND_LOG = 3,
  // Log `text` as a warning.
  CRESCENT_REQUEST_KIND_WARNING = 4,
  // Vibrate: `number` is 0 for light, 1 for medium and 2 for heavy.
  CRESCENT_REQUEST_KIND_HAPTIC = 5,
  // Start calling `crescent_tilt`.
  CRESCENT_REQUEST_KIND_WATCH_TILT = 6,
  // Raise the keyboard to edit `text`, with the caret `number` bytes in.
  CRESCENT_REQUEST_KIND_SHOW_KEYBOARD = 7,
  // Put the keyboard away.
  CRESCENT_REQUEST_KIND_HIDE_KEYBOARD = 8,
  // The player left the game, for a host that would rather not have a callback act on it.
  CRESCENT_REQUEST_KIND_EXIT = 9,
  // Show an ad between rounds, or none. The game waits for `crescent_end_ad`.
  CRESCENT_REQUEST_KIND_SHOW_BREAK = 10,
  // Show an ad that the player has asked for, for the reward named `text`. The game waits for `crescent_end_ad`.
  CRESCENT_REQUEST_KIND_SHOW_REWARD = 11,
  // `number` is 1 when a round begins or goes on, and 0 in a menu or a pause.
  CRESCENT_REQUEST_KIND_PLAYING = 12,
  // Offer `text` in the share sheet. It ends with a link, which starts `number` bytes in.
  CRESCENT_REQUEST_KIND_SHARE = 13,
} CrescentRequestKind;

// What `crescent_attach_surface` is given.
typedef enum {
  // `window` is an `ANativeWindow *`.
  CRESCENT_SURFACE_KIND_ANDROID_WINDOW = 0,
  // `window` is a `CAMetalLayer *`.
  CRESCENT_SURFACE_KIND_METAL_LAYER = 1,
  // `display` is a `Display *`, and `window` a `Window` cast to a pointer.
  CRESCENT_SURFACE_KIND_XLIB_WINDOW = 2,
} CrescentSurfaceKind;

// What a finger did.
typedef enum {
  // It touched the view.
  CRESCENT_TOUCH_PHASE_DOWN = 0,
  // It moved.
  CRESCENT_TOUCH_PHASE_MOVE = 1,
  // It lifted.
  CRESCENT_TOUCH_PHASE_UP = 2,
  // The system or a parent view took it away.
  CRESCENT_TOUCH_PHASE_CANCEL = 3,
} CrescentTouchPhase;

// One game. It is never 0, and never used twice.
typedef uint64_t CrescentGame;

// Told that the player left the game. It may call any function here, `crescent_destroy` included.
typedef void (*CrescentExitCallback)(CrescentGame game, void *user);

// One request from a game.
typedef struct {
  // Which it is.
  CrescentRequestKind kind;
  // See the kind.
  uint32_t number;
  // See the kind. Never null.
  const char *text;
} CrescentRequest;

// Told of a request, which is valid during the call. It may call any function here.
typedef void (*CrescentListener)(const CrescentRequest *request, void *user);

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The id of the library's game at `index`, or null past the last.
const char *crescent_game_id(size_t index);

// Why this thread's last failed call failed. It is valid until the next one fails.
const char *crescent_last_error(void);

// Makes a game, by the id in its `crescent.toml`; null means the library's first. It starts in the first
// `crescent_frame` that has a surface and a size, with whatever has been set by then.
CrescentStatus crescent_create(const char *id,
                               CrescentGame *game);

// Closes the game, lets it save, and frees all that it holds, its surface included.
CrescentStatus crescent_destroy(CrescentGame game);

// Where games keep their saves; each makes a folder of its own there. With none, saves last only while the game runs.
CrescentStatus crescent_set_storage_folder(CrescentGame game,
                                           const char *path);

// Fixes the seed of the game's random numbers, which is otherwise fresh for each run.
CrescentStatus crescent_set_seed(CrescentGame game, uint64_t seed);

// The link that opened the game, or null. A running game is told of a new one.
CrescentStatus crescent_set_launch_link(CrescentGame game, const char *link);

// The game's public link, or null. It is read when the game starts.
CrescentStatus crescent_set_share_link(CrescentGame game, const char *link);

// The player's language as a BCP 47 tag, or null for the device's. It is read when the game starts.
CrescentStatus crescent_set_language(CrescentGame game, const char *tag);

// Which ads the host shows; at first, none. It must then answer each request for one with `crescent_end_ad`.
CrescentStatus crescent_set_ads(CrescentGame game,
                                bool breaks,
                                bool rewards);

// The ad is over, or none was shown, and the game goes on. `earned` is true when a reward's was watched to its end.
CrescentStatus crescent_end_ad(CrescentGame game,
                               bool earned);

// Whether the host has a share sheet; at first, it has not. A game also needs a share link to offer sharing.
CrescentStatus crescent_set_can_share(CrescentGame game,
                                      bool can_share);

// Whether the GPU is opened, and the game started and its shaders compiled, on another thread; at first, they are not.
// Frames then do nothing until it is ready, and it is a frame that finds that there is no GPU. Call it before attaching.
CrescentStatus crescent_set_background_loading(CrescentGame game,
                                               bool on);

// Sets or clears the exit callback. A game that starts without one hides its exit button.
CrescentStatus crescent_set_exit_callback(CrescentGame game,
                                          CrescentExitCallback callback,
                                          void *user);

// Gives the game a surface to draw on, which must stay valid until it is detached or the game is
// destroyed. `kind` is a `CrescentSurfaceKind`.
CrescentStatus crescent_attach_surface(CrescentGame game,
                                       uint32_t kind,
                                       void *display,
                                       void *window);

// Takes the surface away. The game is kept, and goes on when it gets another.
CrescentStatus crescent_detach_surface(CrescentGame game);

// The view's size in logical pixels, and the physical pixels for each.
CrescentStatus crescent_resize(CrescentGame game, float width, float height, float scale);

// The logical pixels at each edge that notches and system bars cover.
CrescentStatus crescent_set_insets(CrescentGame game,
                                   float top,
                                   float right,
                                   float bottom,
                                   float left);

// Whether this is the card on screen, as it is at first. An inactive game takes no steps, is silent,
// and redraws twice a second.
CrescentStatus crescent_set_active(CrescentGame game,
                                   bool active);

// Whether the app is in front, as it is at first. While it is not, the game is inactive and draws nothing.
CrescentStatus crescent_set_visible(CrescentGame game,
                                    bool visible);

// Whether the player has asked the system for less motion.
CrescentStatus crescent_set_reduced_motion(CrescentGame game, bool reduced);

// Ends this run of the game after letting it save. The view then shows a Play button that starts a fresh one.
CrescentStatus crescent_close(CrescentGame game);

// Steps and draws the game. Call it at each refresh of the display, with any steady clock's milliseconds.
CrescentStatus crescent_frame(CrescentGame game,
                              double milliseconds);

// A finger, in logical pixels from the view's top left. `phase` is a `CrescentTouchPhase`.
CrescentStatus crescent_touch(CrescentGame game, uint32_t finger, uint32_t phase, float x, float y);

// A key by its W3C code, such as `KeyW`, without repeats. Keys that games do not know are ignored.
CrescentStatus crescent_key(CrescentGame game, const char *code, bool down);

// The whole state of one gamepad, under any number. `buttons` has a bit for each that is held, from the lowest, in the
// order of the W3C standard gamepad. Sticks are raw, from -1 to 1, with Y up. Give all zeros when it is unplugged.
CrescentStatus crescent_gamepad(CrescentGame game,
                                uint32_t pad,
                                uint32_t buttons,
                                float left_x,
                                float left_y,
                                float right_x,
                                float right_y);

// Lets go of every key and finger, for when the view loses focus.
CrescentStatus crescent_release_input(CrescentGame game);

// The back gesture. `handled` turns false when the game has no use for it, and the host should go back.
CrescentStatus crescent_back(CrescentGame game,
                             bool *handled);

// Puts text in at the caret, for a host that has only keystrokes.
CrescentStatus crescent_type_text(CrescentGame game, const char *text);

// The whole text being edited, for a host with a text field of its own. The selection's ends are in
// bytes; `composing` is true while an input method has yet to commit.
CrescentStatus crescent_edit_text(CrescentGame game,
                                  const char *text,
                                  size_t start,
                                  size_t end,
                                  bool composing);

// The keyboard went away; `submitted` when by its Enter key.
CrescentStatus crescent_end_text(CrescentGame game, bool submitted);

// The logical pixels at the view's bottom that the keyboard hides.
CrescentStatus crescent_set_keyboard_cover(CrescentGame game, float height);

// Gravity in g along the device's own right and top, so (0, -1) when it is upright. `quarter_turns` is how
// far the device has been turned anticlockwise for the screen's present rotation.
CrescentStatus crescent_tilt(CrescentGame game,
                             float x,
                             float y,
                             uint32_t quarter_turns);

// Takes the game's oldest request. Call it after each frame until the kind is none; only the last 256 are kept.
CrescentStatus crescent_next_request(CrescentGame game,
                                     CrescentRequest *request);

// A JSON object with the game's `stage` (`waiting`, `playing`, `ended` or `failed`) and, once something is
// running, `state` (what it has reported) and `hud`, as `crescent play` prints them.
CrescentStatus crescent_describe(CrescentGame game,
                                 const char **json);

// On iOS: a retained `UIView *` that draws the game and gives it its size, touches, keys, keyboard,
// gamepads, storage, share sheet, haptics and tilt, and loads it in the background.
// Null off the main thread. Destroy the game when done with the view.
void *crescent_ios_view(CrescentGame game);

// On iOS: runs the library's first game as the whole app, and never returns. Call it from `main`.
void crescent_ios_main(void);

// On iOS: sets or clears who hears a view's requests, after the view has done its own part. They are how a
// host learns that a game is ready, has failed, wants an ad or, in a web view, has been left.
void crescent_ios_listen(void *view,
                         CrescentListener listener,
                         void *user);

// On iOS: a retained `UIView *` that shows the web export at `url`, with its saves held by the app. They go by `id`,
// or by the address if that is null. Null when it fails. Call `crescent_ios_web_destroy` when done with the view.
void *crescent_ios_web_view(const char *url,
                            const char *id);

// On iOS: whether a web view is the card on screen, whether its game shows an exit button, and its links, which
// may be null. A new launch link starts the game again; the rest but `active` are read when it starts.
CrescentStatus crescent_ios_web_set(void *view,
                                    bool active,
                                    bool can_exit,
                                    const char *launch_link,
                                    const char *share_link);

// On iOS: as `crescent_close`, for a web view.
CrescentStatus crescent_ios_web_close(void *view);

// On iOS: closes a web view's game, lets it save, and then frees its page. The host still releases the view.
CrescentStatus crescent_ios_web_destroy(void *view);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CRESCENT_H */
