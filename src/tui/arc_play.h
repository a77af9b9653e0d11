// Playing the jump in real time, with the mouse button as the jump button.
#ifndef JUMPTUNE_TUI_ARC_PLAY_H
#define JUMPTUNE_TUI_ARC_PLAY_H

#include <stdbool.h>

typedef struct App App;

typedef struct {
    bool is_running;
    bool by_mouse; // stays set after landing, so that the played jump is still shown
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

// Advances the playback to app->now.
void play_advance(App *app);

// The time of the next redraw; INFINITY if nothing is playing.
double play_deadline(const App *app);

#endif
