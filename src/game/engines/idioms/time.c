// Clocks, and the calls that set a game's frame rate.
#include "game/engines/idioms/idiom.h"

// A number outside this range is not believed to be frames a second.
enum { MIN_FRAME_RATE = 5, MAX_FRAME_RATE = 1000 };

Datum clock_now(Walker *walker, double scale) {
    // The clock starts late, so that any cooldown measured from time 0 has ended.
    enum { FRAMES_BEFORE = 1024 };
    double frames = FRAMES_BEFORE + walker->game->drawn_frames;
    return number_of_term(walker, term_scaled(&walker->terms, walker->game->step, frames * scale));
}

static void record_rate(Walker *walker, Datum rate) {
    if (rate.kind == DATUM_NUMBER && rate.number >= MIN_FRAME_RATE && rate.number <= MAX_FRAME_RATE)
        walker->game->found_rate = rate.id;
}

static Datum frame_time(Walker *walker, double scale) {
    return number_of_term(walker, term_scaled(&walker->terms, walker->game->delta, scale));
}

static Datum follow_tick(Walker *walker, const Call *call) {
    if (call->receiver.kind != DATUM_UNKNOWN || !walker_has_syntax(walker, SYNTAX_INDENTS))
        return datum_absent();
    // Each tick waits, so a clock that is ticked twice in a frame halves the rate.
    Game *game = walker->game;
    if (walker->frame >= 0 && call->count > 0) {
        game->ticks = game->ticking_clock == call->receiver.id ? game->ticks + 1 : 1;
        game->ticking_clock = call->receiver.id;
        Datum rate = call->argument[0];
        rate.flags = 0;
        record_rate(walker, operate(walker, OP_DIVIDE, rate, number_constant(walker, game->ticks)));
    }
    return frame_time(walker, 1000.0 / max_int(1, game->ticks_per_frame));
}

static Datum follow_set_rate(Walker *walker, const Call *call) {
    record_rate(walker, call_argument(call, 0));
    return datum_nil();
}

static Datum seconds_of(Walker *walker, Datum milliseconds) {
    return operate(walker, OP_MULTIPLY, milliseconds, number_constant(walker, 1e-3));
}

// A timer that calls the frame sets the rate.
static Datum follow_interval(Walker *walker, const Call *call) {
    const Datum callback = call_argument(call, 0), milliseconds = call_argument(call, 1);
    if (!datum_is(&walker->heap, callback, OBJECT_FUNCTION))
        return datum_nil();
    if (object_at(&walker->heap, callback.id)->node->marks & MARK_TO_MOTION)
        record_rate(walker,
                    operate(walker, OP_DIVIDE, number_constant(walker, 1000), milliseconds));
    else if (symbol_is(call->name, "settimeout"))
        waiting_add(walker, seconds_of(walker, milliseconds), callback);
    return datum_nil();
}

// Phaser's time.delayedCall(milliseconds, function).
static Datum follow_delayed_call(Walker *walker, const Call *call) {
    waiting_add(walker, seconds_of(walker, call_argument(call, 0)), call_argument(call, 1));
    return opaque_new(walker, NULL);
}

static Datum follow_timer(Walker *walker, const Call *call) {
    const Datum time = call_argument(call, 0);
    return waiting_timer(walker, symbol_is(call->name, "delay") ? seconds_of(walker, time) : time);
}

static Datum follow_frame_seconds(Walker *walker, const Call *call) {
    return frame_time(walker, symbol_is(call->name, "asmilliseconds") ? 1000 : 1);
}

static Datum follow_milliseconds(Walker *walker, const Call *call) {
    (void)call;
    return clock_now(walker, 1000);
}

// get_time gives the last frame's milliseconds in pygame, the clock's seconds in LOVE and raylib,
// and a date's milliseconds in JavaScript.
static Datum follow_time(Walker *walker, const Call *call) {
    if (symbol_is(call->name, "gettime") && walker_has_syntax(walker, SYNTAX_INDENTS))
        return frame_time(walker, 1000);
    return clock_now(walker, walker_has_syntax(walker, SYNTAX_JAVASCRIPT) ? 1000 : 1);
}

static Datum follow_frequency(Walker *walker, const Call *call) {
    (void)call;
    return number_constant(walker, 1000);
}

// MonoGame's gameTime.ElapsedGameTime, which is a fixed step, and its TotalGameTime.
Datum time_member(Walker *walker, Datum object, Symbol name) {
    const double scale = symbol_is(name, "TotalSeconds") ? 1 : 1000;
    if (!symbol_among(name, "TotalSeconds TotalMilliseconds"))
        return datum_absent();
    if (symbol_is(object.text, "TotalGameTime"))
        return clock_now(walker, scale);
    if (!symbol_is(object.text, "ElapsedGameTime"))
        return datum_absent();
    return number_of_term(walker, term_scaled(&walker->terms, walker->game->step, scale));
}

const Idiom TIME_IDIOMS[] = {
    {"tick tickbusyloop", follow_tick},
    {"settargetfps setframeratelimit framerate", follow_set_rate},
    {"setinterval settimeout", follow_interval},
    {"delayedcall", follow_delayed_call},
    {"createtimer waitforseconds waitforsecondsrealtime delay", follow_timer},
    {"getframetime getdelta getdeltatime asseconds asmilliseconds deltaseconds deltasecs assecsf32 "
     "assecsf64 getphysicsprocessdeltatime getprocessdeltatime getstep",
     follow_frame_seconds},
    {"now millis getticks sdlgetticks sdlgetticks64 sdlgetperformancecounter getticksmsec",
     follow_milliseconds},
    {"gettime time t glfwgettime perfcounter", follow_time},
    {"sdlgetperformancefrequency", follow_frequency},
    {NULL, NULL},
};
