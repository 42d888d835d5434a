#include "host.h"
#include <dirent.h>
#include <limits.h>
#include <malloc.h>
#include <math.h>

static int entries(const char *folder) {
    DIR *listing = opendir(folder);
    int count = 0;
    while (readdir(listing)) count++;
    closedir(listing);
    return count;
}

static long heap(void) {
    struct mallinfo2 info = mallinfo2();
    return (long)(info.uordblks + info.hblkhd);
}

static void rounds(int count) {
    while (count-- > 0) {
        Card card = open_card(GUEST, 0);
        frames(&card, 1, 2);
        close_card(&card);
    }
}

// The driver's threads free megabytes a little late on a busy machine. A leak also raises the lowest reading.
static long lowest_heap(int count) {
    long lowest = LONG_MAX;
    while (count-- > 0) {
        rounds(1);
        long bytes = heap();
        if (bytes < lowest) lowest = bytes;
    }
    return lowest;
}

void leak_nothing(void) {
    // The driver's caches fill first.
    rounds(30);
    long before = lowest_heap(20);
    int files = entries("/proc/self/fd"), threads = entries("/proc/self/task");
    rounds(480);
    long growth = lowest_heap(20) - before;
    printf("500 rounds changed the heap by %ld bytes\n", growth);
    CHECK(growth < 500 * 100);
    CHECK(entries("/proc/self/fd") <= files && entries("/proc/self/task") <= threads);
}

static float wild_number(void) {
    const float odd[] = {0, -1, NAN, INFINITY, 1e30f, 1e-30f};
    return rand() % 8 ? rand() % WIDTH : odd[rand() % 6];
}

static const char *wild_text(void) {
    const char *texts[] = {NULL, "", "KeyQ", "KeyP", "Enter", "Escape", "\xc3", "é😀", "a://b?color=ff00ff", "a://b?color=zz"};
    return texts[rand() % 10];
}

static CrescentStatus random_call(Card *card, double clock) {
    CrescentGame game = rand() % 30 ? card->game : (CrescentGame)(rand() % 3) << 40;
    CrescentRequest request;
    const char *json;
    bool yes = rand() % 4, handled;
    switch (rand() % 36) {
    case 0: return rand() % 6 ? CRESCENT_STATUS_OK : crescent_destroy(game);
    case 1: return crescent_describe(card->game, &json) ? crescent_create(yes ? GUEST : wild_text(), &card->game) : CRESCENT_STATUS_OK;
    case 2:
    case 3: return attach(card);
    case 4: return yes ? CRESCENT_STATUS_OK : crescent_detach_surface(game);
    case 5: return crescent_resize(game, wild_number(), wild_number(), yes ? 1 : wild_number() / 100);
    case 6: return crescent_resize(game, WIDTH, HEIGHT, 1);
    case 7: return crescent_set_insets(game, wild_number(), wild_number(), wild_number(), wild_number());
    case 8: return crescent_set_active(game, yes);
    case 9: return crescent_set_visible(game, yes);
    case 10: return crescent_set_launch_link(game, wild_text());
    case 11: return crescent_set_share_link(game, wild_text());
    case 12: return yes ? crescent_release_input(game) : crescent_close(game);
    case 13:
    case 14: return crescent_key(game, wild_text(), yes);
    case 15: return crescent_back(game, yes ? &handled : NULL);
    case 16: return crescent_type_text(game, wild_text());
    case 17: return crescent_edit_text(game, wild_text(), rand() % 9, yes ? rand() % 9 : -1, yes);
    case 18: return crescent_end_text(game, yes);
    case 19: return crescent_set_keyboard_cover(game, wild_number());
    case 20: return crescent_tilt(game, wild_number(), wild_number(), rand());
    case 21: return crescent_next_request(game, yes ? &request : NULL);
    case 22: return crescent_frame(game, wild_number());
    case 23: return yes ? crescent_gamepad(game, rand() % 3, rand(), wild_number(), wild_number(), wild_number(), 0) : crescent_end_ad(game, yes);
    case 24 ... 29: return crescent_touch(game, rand() % 3 - 1, rand() % 5, wild_number(), wild_number());
    default: return crescent_frame(game, clock);
    }
}

void survive_random_calls(void) {
    Card cards[] = {open_card(GUEST, 0), open_card(GUEST, 1)};
    int seen[8] = {0};
    srand(1);
    for (int call = 0; call < 10000; call++) {
        CrescentStatus status = random_call(&cards[rand() % 2], call * 4.0);
        CHECK(status < 8);
        seen[status]++;
        // The game fails when it is asked to, and the engine never does.
        const char *error = crescent_last_error();
        CHECK(status != CRESCENT_STATUS_GAME_FAILED || strstr(error, "asked to") || strstr(error, "invalid digit"));
    }
    for (int status = 0; status < 8; status++) CHECK((seen[status] > 0) == (status != CRESCENT_STATUS_NO_GPU));
    for (int index = 0; index < 2; index++) crescent_destroy(cards[index].game);
}
