// Playing the jump in real time, with the mouse button as the jump button.
#ifndef JUMPTUNE_TUI_ARC_PLAY_H
#define JUMPTUNE_TUI_ARC_PLAY_H

#include <stdbool.h>

typedef struct App App;

typedef struct {
    bool is_running;
    bool by_mouse; // stays set after landing, while the jump that was made is on show
    double started;
    int frame;
    int hold;
    int last_frame;
} Play;

// An action: plays the jump as it is set, or stops it.
void play_toggle(App *app, int amount);
void play_press(App *app);
void play_release(App *app);
void play_stop(App *app);

// Catches up with the app's clock.
void play_advance(App *app);

// When the picture next changes; INFINITY if nothing is moving.
double play_deadline(const App *app);

#endif
