// A host that embeds games through the real header, as a phone's feed would.

#include "host.h"
#include <math.h>

static const char *storage;

static void count_exit(CrescentGame game, void *card) {
    CHECK(game == ((Card *)card)->game);
    ((Card *)card)->exits++;
}

static void destroy_on_exit(CrescentGame game, void *card) {
    count_exit(game, card);
    OK(crescent_destroy(game));
}

static void tap(const Card *card, float x, float y) {
    OK(crescent_touch(card->game, 7, CRESCENT_TOUCH_PHASE_DOWN, x, y));
    frames(card, 1, 1);
    OK(crescent_touch(card->game, 7, CRESCENT_TOUCH_PHASE_UP, x, y));
    frames(card, 1, 2);
}

// Waits for the element's entrance to end, then taps its middle.
static void tap_label(const Card *card, const char *label) {
    char key[100];
    const char *json;
    float rect[4];
    frames(card, 1, 45);
    snprintf(key, sizeof key, "\"label\":\"%s\",\"rect\":[", label);
    CHECK(says(card, key));
    OK(crescent_describe(card->game, &json));
    CHECK(sscanf(strstr(json, key) + strlen(key), "%f,%f,%f,%f", rect, rect + 1, rect + 2, rect + 3) == 4);
    tap(card, rect[0] + rect[2] / 2, rect[1] + rect[3] / 2);
}

static void press(const Card *card, const char *code) {
    OK(crescent_key(card->game, code, true));
    OK(crescent_key(card->game, code, false));
}

// Takes requests up to the first of this kind.
static CrescentRequest request(const Card *card, CrescentRequestKind kind) {
    CrescentRequest next;
    do {
        OK(crescent_next_request(card->game, &next));
        CHECK(next.kind != CRESCENT_REQUEST_KIND_NONE);
    } while (next.kind != kind);
    return next;
}

static void swipe_through_three_games(void) {
    Card cards[] = {open_card(GUEST, 0), open_card(GUEST, 1), open_card("com.example.islandsgame", 2)};
    OK(crescent_set_launch_link(cards[1].game, "feed://open?color=e04020"));
    OK(crescent_set_share_link(cards[1].game, "https://example.com/g"));
    for (int index = 1; index < 3; index++) OK(crescent_set_active(cards[index].game, false));
    frames(cards, 3, 10);
    CHECK(turns(&cards[0], 0x2080e0) && turns(&cards[1], 0xe04020));
    CHECK(number_after(&cards[0], "\"steps\":") == 10 && says(&cards[1], "\"heard\":\"Inactive \""));
    CHECK(says(&cards[1], "\"share\":\"https://example.com/g\"") && says(&cards[0], "\"can_exit\":false"));
    request(&cards[2], CRESCENT_REQUEST_KIND_READY);

    // A swipe takes the finger away from the card that it began on.
    OK(crescent_touch(cards[0].game, 1, CRESCENT_TOUCH_PHASE_DOWN, 50, 150));
    OK(crescent_set_active(cards[0].game, false));
    OK(crescent_set_active(cards[1].game, true));
    frames(cards, 3, 5);
    CHECK(number_after(&cards[0], "\"steps\":") == 10 && number_after(&cards[1], "\"steps\":") == 5);

    OK(crescent_set_active(cards[1].game, false));
    OK(crescent_set_active(cards[2].game, true));
    OK(crescent_key(cards[2].game, "KeyW", true));
    frames(cards, 3, 50);
    CHECK(number_after(&cards[2], "\"score\":") == 1);
    unsigned long sky = pixel(&cards[2], WIDTH / 2, 2), lawn = pixel(&cards[2], WIDTH / 2 - 25, HEIGHT - 30);
    CHECK((sky & 0xff) > (sky >> 16) && (lawn >> 8 & 0xff) > (lawn & 0xff));

    OK(crescent_set_active(cards[0].game, true));
    frames(cards, 1, 2);
    CHECK(says(&cards[0], "\"heard\":\"Active Inactive Active \"") && says(&cards[0], "\"fingers\":0") && says(&cards[0], "\"taps\":0"));
    for (int index = 0; index < 3; index++) close_card(&cards[index]);
}

static void keep_the_game_when_the_surface_goes(void) {
    Card card = open_card(GUEST, 0);
    frames(&card, 1, 3);
    for (int round = 1; round <= 3; round++) {
        OK(crescent_set_visible(card.game, false));
        OK(crescent_detach_surface(card.game));
        XDestroyWindow(display, card.window);
        GIVES(NO_SURFACE, crescent_frame(card.game, 0));
        card.window = open_window(round % 3);
        OK(attach(&card));
        OK(crescent_set_visible(card.game, true));
        frames(&card, 1, 3);
        CHECK(turns(&card, 0x2080e0) && number_after(&card, "\"steps\":") == 3 + 2 * round);
    }
    close_card(&card);
}

static void pass_on_touches_text_tilt_and_back(void) {
    Card card = open_card(GUEST, 0);
    bool handled;
    frames(&card, 1, 1);
    request(&card, CRESCENT_REQUEST_KIND_WATCH_TILT);
    OK(crescent_set_insets(card.game, 24, 0, 0, 0));
    OK(crescent_tilt(card.game, -0.8f, -0.6f, 1));
    for (int finger = 0; finger < 3; finger++) OK(crescent_touch(card.game, finger, CRESCENT_TOUCH_PHASE_DOWN, 50 * finger, 200));
    frames(&card, 1, 1);
    CHECK(says(&card, "\"fingers\":3") && says(&card, "\"safe_top\":24") && says(&card, "\"tilt\":1"));
    OK(crescent_back(card.game, &handled));
    CHECK(!handled);

    tap(&card, 160, 200);
    CHECK(request(&card, CRESCENT_REQUEST_KIND_HAPTIC).number == 1);
    tap_label(&card, "Name");
    request(&card, CRESCENT_REQUEST_KIND_SHOW_KEYBOARD);
    OK(crescent_edit_text(card.game, "Zoé", 4, 4, false));
    OK(crescent_type_text(card.game, " 😀"));
    OK(crescent_end_text(card.game, true));
    frames(&card, 1, 2);
    CHECK(says(&card, "\"name\":\"Zoé 😀\""));

    OK(crescent_back(card.game, &handled));
    frames(&card, 1, 2);
    CHECK(handled && says(&card, "\"paused\":true"));
    close_card(&card);
}

static void pass_on_gamepads_language_ads_and_sharing(void) {
    const uint32_t right_trigger = 1 << 7;
    Card card = open_card(GUEST, 0);
    OK(crescent_set_language(card.game, "pt-BR"));
    OK(crescent_set_share_link(card.game, "https://example.com/g?a=1#top"));
    frames(&card, 1, 1);
    OK(crescent_gamepad(card.game, 5, right_trigger, 0, 1, 0, 0));
    OK(crescent_gamepad(card.game, 9, right_trigger, 0, 0.1f, 0, 0));
    frames(&card, 1, 1);
    CHECK(says(&card, "\"language\":\"pt-BR\"") && says(&card, "\"fire\":true") && says(&card, "\"stick\":1"));
    OK(crescent_gamepad(card.game, 5, 0, 0, 0, 0, 0));
    frames(&card, 1, 1);
    CHECK(says(&card, "\"fire\":true") && says(&card, "\"stick\":0"));

    // What is not offered is passed over.
    press(&card, "KeyR");
    press(&card, "KeyS");
    frames(&card, 1, 2);
    CHECK(says(&card, "\"shared\":\"Impossible\"") && says(&card, "\"gems\":0"));
    GIVES(OUT_OF_ORDER, crescent_end_ad(card.game, true));

    OK(crescent_set_ads(card.game, true, true));
    OK(crescent_set_can_share(card.game, true));
    press(&card, "KeyR");
    frames(&card, 1, 1);
    double steps = number_after(&card, "\"steps\":");
    CHECK(!strcmp(request(&card, CRESCENT_REQUEST_KIND_SHOW_REWARD).text, "gem"));
    frames(&card, 1, 5);
    CHECK(number_after(&card, "\"steps\":") == steps);
    OK(crescent_end_ad(card.game, true));
    GIVES(OUT_OF_ORDER, crescent_end_ad(card.game, true));
    press(&card, "KeyS");
    frames(&card, 1, 3);
    CrescentRequest share = request(&card, CRESCENT_REQUEST_KIND_SHARE);
    CHECK(!strncmp(share.text, "Zoé won ", share.number) && !strcmp(share.text + share.number, "https://example.com/g?a=1&level=3+%26+4"));
    CHECK(says(&card, "\"gems\":1") && says(&card, "\"shared\":\"Offered\""));
    press(&card, "KeyB");
    frames(&card, 1, 1);
    request(&card, CRESCENT_REQUEST_KIND_SHOW_BREAK);
    close_card(&card);
}

// Loading cards compile shaders on their own threads, while one that plays is fitted to a new size in each frame.
static void load_in_the_background(void) {
    Card cards[] = {open_card(GUEST, 0), open_card(GUEST, 1), open_card("com.example.islandsgame", 2)};
    frames(cards, 1, 1);
    for (int index = 1; index < 3; index++) OK(crescent_set_background_loading(cards[index].game, true));
    frames(cards, 3, 1);
    CHECK(says(&cards[2], "\"stage\":\"waiting\""));
    OK(crescent_set_active(cards[1].game, false));
    for (int index = 1, round = 0; index < 3; round++) {
        const char *json;
        CHECK(round < 100000);
        OK(crescent_resize(cards[0].game, WIDTH - round % 2, HEIGHT, 1));
        frames(cards, 3, 1);
        OK(crescent_describe(cards[index].game, &json));
        index += strstr(json, "\"stage\":\"playing\"") != NULL;
        usleep(2000);
    }
    frames(cards, 3, 40);
    CHECK(turns(&cards[1], 0x2080e0) && says(&cards[1], "Inactive \""));
    // The game logs lines of its own, and running out of lines fails.
    while (!strstr(request(&cards[2], CRESCENT_REQUEST_KIND_LOG).text, "first frame shown after")) continue;
    for (int index = 0; index < 3; index++) close_card(&cards[index]);
}

static void exit_close_and_play_again(void) {
    Card card = open_card(GUEST, 0);
    OK(crescent_set_exit_callback(card.game, count_exit, &card));
    OK(crescent_set_storage_folder(card.game, storage));
    frames(&card, 1, 5);
    CHECK(says(&card, "\"can_exit\":true") && says(&card, "\"goodbyes\":0"));
    press(&card, "KeyQ");
    frames(&card, 1, 3);
    CHECK(card.exits == 1 && says(&card, "\"stage\":\"ended\""));
    tap_label(&card, "Play");
    CHECK(says(&card, "\"stage\":\"playing\"") && number_after(&card, "\"steps\":") < 3 && says(&card, "\"goodbyes\":1"));
    OK(crescent_close(card.game));
    tap_label(&card, "Play");
    CHECK(card.exits == 1 && says(&card, "\"goodbyes\":2"));

    OK(crescent_set_exit_callback(card.game, destroy_on_exit, &card));
    press(&card, "KeyQ");
    frames(&card, 1, 1);
    CHECK(card.exits == 2);
    GIVES(INVALID_HANDLE, crescent_frame(card.game, 0));
    XDestroyWindow(display, card.window);
}

static void keep_a_panic_to_its_own_game(void) {
    Card cards[] = {open_card(GUEST, 0), open_card(GUEST, 1)};
    OK(crescent_set_launch_link(cards[1].game, "feed://open?color=none"));
    GIVES(GAME_FAILED, crescent_frame(cards[1].game, 0));
    CHECK(strstr(request(&cards[1], CRESCENT_REQUEST_KIND_ERROR).text, "invalid digit"));
    frames(cards, 2, 2);
    press(&cards[0], "KeyP");
    GIVES(GAME_FAILED, crescent_frame(cards[0].game, 1e9));
    CHECK(strstr(crescent_last_error(), "asked to") && says(&cards[0], "\"stage\":\"failed\""));
    tap_label(&cards[0], "Play");
    CHECK(turns(&cards[0], 0x2080e0));
    for (int index = 0; index < 2; index++) close_card(&cards[index]);
}

static void refuse_bad_calls(void) {
    Card card = {.window = open_window(0), .game = 99};
    CHECK(!strcmp(crescent_game_id(0), GUEST) && crescent_game_id(1) && !crescent_game_id(2));
    GIVES(UNKNOWN_GAME, crescent_create("absent", &card.game));
    CHECK(card.game == 0 && strstr(crescent_last_error(), GUEST));
    GIVES(INVALID_ARGUMENT, crescent_create(GUEST, NULL));
    GIVES(INVALID_HANDLE, crescent_frame(0, 0));
    OK(crescent_create(NULL, &card.game));
    GIVES(NO_SURFACE, crescent_frame(card.game, 0));
    GIVES(NO_SURFACE, crescent_detach_surface(card.game));
    GIVES(INVALID_ARGUMENT, crescent_attach_surface(card.game, CRESCENT_SURFACE_KIND_XLIB_WINDOW, display, NULL));
    GIVES(INVALID_ARGUMENT, crescent_attach_surface(card.game, CRESCENT_SURFACE_KIND_METAL_LAYER, NULL, &card));
    GIVES(INVALID_ARGUMENT, crescent_attach_surface(card.game, 77, display, &card));
    OK(attach(&card));
    GIVES(OUT_OF_ORDER, attach(&card));
    GIVES(INVALID_ARGUMENT, crescent_resize(card.game, NAN, 1, 1));
    GIVES(INVALID_ARGUMENT, crescent_touch(card.game, 0, 9, 0, 0));
    GIVES(INVALID_ARGUMENT, crescent_type_text(card.game, "\xff"));
    GIVES(INVALID_ARGUMENT, crescent_key(card.game, NULL, true));
    frames(&card, 1, 1);
    CHECK(says(&card, "\"stage\":\"waiting\""));
    close_card(&card);
    GIVES(INVALID_HANDLE, crescent_destroy(card.game));
}

int main(int count, char **arguments) {
    CHECK(count == 2 && XInitThreads() && (display = XOpenDisplay(NULL)));
    storage = arguments[1];
    void (*tests[])(void) = {
        refuse_bad_calls,          swipe_through_three_games,    keep_the_game_when_the_surface_goes, pass_on_touches_text_tilt_and_back,
        exit_close_and_play_again, keep_a_panic_to_its_own_game, leak_nothing,                        survive_random_calls,
        load_in_the_background,    pass_on_gamepads_language_ads_and_sharing,
    };
    size_t passed = 0;
    for (; passed < sizeof tests / sizeof *tests; passed++) tests[passed]();
    printf("%zu passed, 0 failed\n", passed);
}
